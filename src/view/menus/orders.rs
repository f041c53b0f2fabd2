//! Standing orders.

use strum::{EnumMessage, VariantArray};

use super::{Choice, OnChoice, Subject};
use crate::campaign::{Command, CreatureCommand, Order};
use crate::creature::{CreatureId, Drug, Helper, Orders, Regimen, Routine};
use crate::rules::{Measure, Tone, Verdict};
use crate::words::spaced;

const CANDIDATES: usize = 4;

impl Subject<'_> {
    /// Whether every living patient is under an order.
    fn all(&self, under: impl Fn(&Orders) -> bool) -> bool {
        self.patients
            .iter()
            .filter(|patient| patient.creature.is_alive())
            .all(|patient| under(&patient.creature.orders))
    }

    /// The order that `b` gives: bed rest, unless all are on it already.
    pub fn toggled_rest(&self) -> Order {
        Order::Rest(!self.all(|orders| orders.resting_since.is_some()))
    }

    pub(super) fn takes_a_course(&self) -> bool {
        let doctor = Helper::Bonus(0);
        self.verdict(Measure::Course(Regimen::under(doctor)), Some(doctor)) != Verdict::Unrelated
    }

    fn regimen(&self) -> Option<Regimen> {
        self.patients.first().and_then(|patient| patient.creature.orders.regimen)
    }

    fn course_switch(
        &self,
        label: String,
        regimen: Regimen,
        on: bool,
        order: Option<Regimen>,
    ) -> Choice {
        let verdict = self.verdict(Measure::Course(regimen), Some(regimen.doctor));
        self.switch(on, label, verdict, "", Order::Course(order))
    }

    fn switch(
        &self,
        on: bool,
        label: impl std::fmt::Display,
        verdict: Verdict,
        usual: &str,
        order: Order,
    ) -> Choice {
        let verdict = if verdict == Verdict::Unrelated {
            Verdict::fits(Tone::Neutral, usual)
        } else {
            verdict
        };
        Choice::judged(
            format_args!("[{}] {label}", if on { 'x' } else { ' ' }),
            verdict,
            self.run(CreatureCommand::Order(order)),
        )
    }
}

/// Each order keeps its place as others change, so that the menu can stay open.
pub fn orders(subject: &Subject) -> Vec<Choice> {
    let rest = subject.toggled_rest();
    let resting = rest == Order::Rest(false);
    let mut choices = vec![subject.switch(
        resting,
        "bed rest",
        subject.verdict(Measure::Rest, None),
        "doubles healing",
        rest,
    )];

    let present = subject.patients.first().map(|patient| &patient.creature.orders);
    let mut carers = subject.healers(CANDIDATES, |healer| healer.heal);
    carers.extend(present.and_then(|orders| orders.carer).filter(|carer| !carers.contains(carer)));
    for carer in carers {
        let on = subject.all(|orders| orders.carer == Some(carer));
        let label = format_args!("carer: {}", subject.state.helper_name(carer));
        let verdict = subject.verdict(Measure::Care, Some(carer));
        choices.push(subject.switch(
            on,
            label,
            verdict,
            "Heal DC 15 doubles healing",
            Order::Care((!on).then_some(carer)),
        ));
    }
    let hire = subject.with_number("Heal bonus", |bonus| {
        CreatureCommand::Order(Order::Care(Some(Helper::Bonus(bonus))))
    });
    choices.push(Choice::new("    carer: a healer at +N", "someone off the roster", hire));

    if subject.takes_a_course() {
        choices.extend(doctors(subject));
        choices.extend(particulars(subject));
    }
    for &routine in Routine::VARIANTS {
        let on = subject.all(|orders| orders.has(routine));
        let verdict = subject.verdict(Measure::Routine(routine), None);
        if on || routine == Routine::Isolation || verdict != Verdict::Unrelated {
            let usual = routine.get_documentation().unwrap_or_default().to_lowercase();
            choices.push(subject.switch(
                on,
                spaced(routine),
                verdict,
                &usual,
                Order::Routine(routine, !on),
            ));
        }
    }
    choices.extend(quarantine(subject));
    choices
}

/// For a crowd, orders for only those who show symptoms.
fn quarantine(subject: &Subject) -> Vec<Choice> {
    let shows = |id: &CreatureId| {
        let mut cases = subject.state.patient(*id).into_iter().flat_map(|patient| patient.cases());
        cases.any(|case| case.facts.symptoms.is_some())
    };
    let sick: Vec<_> = subject.who.iter().copied().filter(shows).collect();
    let choice = |(verb, order)| {
        let action =
            OnChoice::Run(Command::to(sick.iter().copied(), CreatureCommand::Order(order)));
        Choice::new(
            format_args!("    {verb} only the sick"),
            format_args!("the {} with symptoms now", sick.len()),
            action,
        )
    };
    let orders =
        [("isolate", Order::Routine(Routine::Isolation, true)), ("rest", Order::Rest(true))];
    orders
        .into_iter()
        .filter(|_| (1..subject.who.len()).contains(&sick.len()))
        .map(choice)
        .collect()
}

/// Who could give a course of treatment.
pub(super) fn doctors(subject: &Subject) -> Vec<Choice> {
    let present = subject.regimen();
    let mut doctors = subject.healers(CANDIDATES, |doctor| doctor.medicine);
    doctors.extend(present.map(|course| course.doctor).filter(|doctor| !doctors.contains(doctor)));
    let mut choices = Vec::new();
    for doctor in doctors {
        let regimen = present.map_or(Regimen::under(doctor), |course| Regimen { doctor, ..course });
        let on = present == Some(regimen);
        choices.push(subject.course_switch(
            format!("doctor: {}", subject.state.helper_name(doctor)),
            regimen,
            on,
            (!on).then_some(regimen),
        ));
    }
    let hire =
        |bonus| CreatureCommand::Order(Order::Course(Some(Regimen::under(Helper::Bonus(bonus)))));
    choices.push(Choice::new(
        "    doctor: one at +N",
        "someone off the roster",
        subject.with_number("Medicine bonus", hire),
    ));
    choices
}

fn particulars(subject: &Subject) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (course, &drug) in subject
        .regimen()
        .into_iter()
        .flat_map(|course| std::iter::repeat(course).zip(Drug::VARIANTS))
    {
        let regimen = Regimen { drug, ..course };
        choices.push(subject.course_switch(
            format!("medicine: {drug}"),
            regimen,
            course.drug == drug,
            Some(regimen),
        ));
    }
    choices.extend([
        Choice::new(
            "    course in full…",
            "with a brewer or a budget",
            OnChoice::Line("course . by=".into()),
        ),
        Choice::new(
            "    comfortable",
            "sun, warmth, food and clean quarters",
            subject.run(CreatureCommand::Order(Order::Comfortable)),
        ),
        Choice::new(
            "    squalid",
            "damp, hunger and crowding",
            subject.run(CreatureCommand::Order(Order::Squalid)),
        ),
    ]);
    choices
}
