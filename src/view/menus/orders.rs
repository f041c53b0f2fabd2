//! Standing orders.

use itertools::Itertools;
use std::fmt::Display;

use super::{Choice, OnChoice, Subject};
use crate::campaign::{Command, CreatureCommand, Order};
use crate::creature::{CreatureId, Field, Helper};
use crate::params::{Arg, Args, Holds, Param};
use crate::rules::{ActionKind, ActionRequest, ActionSet, ActionSpec, Common, Tone, Verdict};
use crate::words::{Word, uncapitalised};

const CANDIDATES: usize = 4;

impl Subject<'_> {
    /// Whether every living patient is under an order whose particulars are `wanted`.
    fn all_under(&self, order: &ActionSpec, wanted: impl Fn(&Args) -> bool) -> bool {
        let mut living = self.patients.iter().filter(|patient| patient.creature.is_alive());
        living.all(|patient| patient.creature.orders.standing(order).is_some_and(|it| wanted(&it)))
    }

    pub(super) fn any_under(&self, order: &ActionSpec) -> bool {
        self.patients.iter().any(|patient| patient.creature.orders.standing(order).is_some())
    }

    /// The particulars of an order as the first patient has it.
    pub(super) fn particulars(&self, order: &ActionSpec) -> Option<Args> {
        self.patients.first()?.creature.orders.standing(order)
    }

    /// Starts an order, unless all are under it already.
    pub fn toggled(&self, order: &'static ActionSpec) -> Order {
        Order::switch(order, !self.all_under(order, |_| true))
    }

    /// A row that is ticked if `on`, and that is judged by these particulars.
    fn switch(&self, on: bool, label: impl Display, args: Args, order: Order) -> Choice {
        let verdict = match self.verdict_on(&ActionRequest { args, ..order.spec.into() }) {
            Verdict::Unrelated => Verdict::fits(Tone::Neutral, uncapitalised(order.spec.about)),
            verdict => verdict,
        };
        let tick = if on { 'x' } else { ' ' };
        Choice::judged(
            format_args!("[{tick}] {label}"),
            verdict,
            self.run(CreatureCommand::Order(order)),
        )
    }
}

/// Each order keeps its place as others change, so that the menu can stay open.
pub fn orders(subject: &Subject) -> Vec<Choice> {
    let mut choices = Vec::new();
    for spec in subject.catalog.actions(ActionKind::Order) {
        if Common::of(spec.id).is_none() && !subject.is_related(spec) && !subject.any_under(spec) {
            continue;
        }
        if spec.skill.is_some() {
            choices.extend(helpers(subject, spec));
            choices.extend(options(subject, spec));
        } else if spec.order.stands_for.is_empty() {
            let order = subject.toggled(spec);
            choices.push(subject.switch(order.args.is_none(), spec, Args::default(), order));
            choices.extend(options(subject, spec));
        } else {
            let start = subject.run(CreatureCommand::Order(Order::switch(spec, true)));
            choices.push(Choice::new(format_args!("    {spec}"), uncapitalised(spec.about), start));
        }
    }
    choices.extend(subject.assignments());
    choices.extend(quarantine(subject));
    choices
}

/// Who could carry out an order that needs a skill.
pub(super) fn helpers(subject: &Subject, spec: &'static ActionSpec) -> Vec<Choice> {
    let (role, present) = (spec.role(), subject.particulars(spec).unwrap_or_default());
    let mut helpers = subject.healers(CANDIDATES, spec.skill.unwrap_or(Field::HEAL));
    helpers.extend(present.doer().filter(|helper| !helpers.contains(helper)));
    let row = |helper| {
        let (on, args) = (
            subject.all_under(spec, |it| it.doer() == Some(helper)),
            present.clone().by(Some(helper)),
        );
        let label = format_args!("{role}: {}", subject.state.helper_name(helper));
        subject.switch(on, label, args.clone(), Order { spec, args: (!on).then_some(args) })
    };
    let hire = subject.with_number("bonus", move |bonus| {
        CreatureCommand::Order(Order::by(spec, Helper::Bonus(bonus)))
    });
    let hired =
        Choice::new(format_args!("    {role}: a healer at"), "someone off the roster", hire)
            .bonus();
    helpers.into_iter().map(row).chain([hired]).collect()
}

/// A row for each word that an order in force could take, and one for the rest of its particulars.
fn options(subject: &Subject, spec: &'static ActionSpec) -> Vec<Choice> {
    let (mut choices, mut others) = (Vec::new(), Vec::new());
    for &param in
        spec.params.iter().filter(|it| ![Param::BY.word, Param::HEAL.word].contains(&it.word))
    {
        match (param.holds, subject.particulars(spec)) {
            (Holds::Choice(words), Some(present)) => choices.extend(words.iter().map(|&word| {
                let on = present.word(param).map_or(words[0], |chosen| chosen.0) == word;
                let args = present.clone().with(param, Arg::Word(Word(word)));
                subject.switch(
                    on,
                    format_args!("{}: {word}", param.about),
                    args.clone(),
                    Order { spec, args: Some(args) },
                )
            })),
            (Holds::Choice(_), None) => {}
            _ => others.push(param.word),
        }
    }
    if !others.is_empty() {
        let (word, note) = (spec.id.word(), format!("with a {}", others.iter().join(" or a ")));
        choices.push(Choice::new(
            format_args!("    {word} in full…"),
            note,
            OnChoice::Line(format!("order . {word} by=")),
        ));
    }
    choices
}

/// For a crowd, orders for only those who show symptoms.
fn quarantine(subject: &Subject) -> Vec<Choice> {
    let shows = |id: &CreatureId| {
        let mut cases = subject.state.patient(*id).into_iter().flat_map(|patient| patient.cases());
        cases.any(|case| case.info.symptoms.is_some())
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
    let orders = [
        ("isolate", Order::switch(Common::Isolation.spec(), true)),
        ("rest", Order::switch(Common::Rest.spec(), true)),
    ];
    let some_are_sick = (1..subject.who.len()).contains(&sick.len());
    if some_are_sick { orders.map(choice).into() } else { Vec::new() }
}
