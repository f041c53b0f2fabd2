//! The things that a plan is made of, and those of them that take no magic.

use super::Subject;
use crate::campaign::{Case, Order, Patient, Supply};
use crate::creature::{Field, Helper};
use crate::rules::{ActionKind, ActionRequest, ActionSet, ActionSpec, Common, Tone, Verdict};

const CARERS: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Step {
    Order(Order),
    /// A treatment, given once.
    Treat(&'static ActionSpec, Option<Helper>),
    /// Casts to assign, and how many a day must first be prepared.
    Cast(Supply, Option<u16>),
}

#[derive(Debug, Clone)]
pub(super) struct Measure {
    pub label: String,
    /// What to call it among others.
    pub word: String,
    pub steps: Vec<Step>,
}

impl Measure {
    fn ordering(
        label: String,
        word: impl ToString,
        orders: impl IntoIterator<Item = Order>,
    ) -> Self {
        Self { label, word: word.to_string(), steps: orders.into_iter().map(Step::Order).collect() }
    }
}

/// What can be done without magic.
#[derive(Default)]
pub(super) struct Mundane {
    /// Each way that is worth a row of its own.
    pub alone: Vec<Measure>,
    /// The best of each kind, which can all be done together.
    pub together: Vec<Measure>,
    /// The remedies that few parties have at hand.
    pub rare: Vec<Measure>,
}

impl Subject<'_> {
    fn tone(&self, spec: &'static ActionSpec, by: Option<Helper>) -> Option<Tone> {
        if let Verdict::Fits(offer) = self.verdict(spec, by) { Some(offer.tone) } else { None }
    }

    /// The best healers who have room for the patient.
    fn carers(&self) -> Vec<Helper> {
        let has_room = |carer: &Helper| match *carer {
            Helper::Member(id) => self.state.patient(id).is_some_and(|carer| {
                let others = self.state.tended_by(id).filter(|it| !self.who.contains(&it.id));
                others.count() < self.state.settings.game.rules().most_tended(&carer.creature)
            }),
            Helper::Bonus(_) => true,
        };
        self.healers(CARERS, Field::HEAL).into_iter().filter(has_room).collect()
    }

    fn does_no_harm(&self, spec: &'static ActionSpec, by: Option<Helper>) -> bool {
        self.tone(spec, by).is_some_and(|tone| tone <= Tone::Neutral)
    }
}

impl Mundane {
    pub fn of(subject: &Subject, patient: &Patient, case: &Case) -> Self {
        let mut found = Self::default();
        found.nursing(subject, patient);
        found.courses(subject);
        found.routines(subject);
        found.treatments(subject, patient, case);
        found
    }

    fn add(&mut self, measure: Measure, joins: bool) {
        if joins {
            self.together.push(measure.clone());
        }
        self.alone.push(measure);
    }

    fn nursing(&mut self, subject: &Subject, patient: &Patient) {
        let (care, present) = (Common::Care.spec(), patient.creature.orders.carer);
        let rest =
            (!patient.creature.is_resting()).then(|| Order::switch(Common::Rest.spec(), true));
        if rest.is_some() {
            self.add(Measure::ordering("bed rest".into(), "rest", rest.clone()), true);
        }
        // Most rulesets let a carer help only a patient in bed.
        let in_bed = if rest.is_some() { "bed rest and " } else { "" };
        for (place, carer) in subject.carers().into_iter().enumerate() {
            if present != Some(carer) && subject.does_no_harm(care, Some(carer)) {
                let label = format!("care by {}", subject.state.helper_name(carer));
                let orders = rest.iter().cloned().chain([Order::by(care, carer)]);
                self.alone.push(Measure::ordering(format!("{in_bed}{label}"), "", orders));
                if place == 0 && present.is_none() {
                    self.together.push(Measure::ordering(label, "care", [Order::by(care, carer)]));
                }
            }
        }
        if present.is_some() {
            self.alone.push(Measure::ordering("no carer".into(), "", [Order::switch(care, false)]));
        }
    }

    fn courses(&mut self, subject: &Subject) {
        for spec in subject.courses() {
            let present = subject.particulars(spec);
            let helpers = subject.healers(CARERS, spec.skill.unwrap_or(Field::HEAL));
            for (place, helper) in helpers.into_iter().enumerate() {
                let args = Some(present.clone().unwrap_or_default().by(Some(helper)));
                if args != present {
                    let (label, order) = (subject.label(spec, Some(helper)), Order { spec, args });
                    let joins = place == 0 && present.is_none();
                    self.add(Measure::ordering(label, spec.role(), [order]), joins);
                }
            }
            if present.is_some() {
                let label = format!("no {}", spec.role());
                self.alone.push(Measure::ordering(label, "", [Order::switch(spec, false)]));
            }
        }
    }

    /// The standing orders that need no skill of their own.
    fn routines(&mut self, subject: &Subject) {
        let orders = subject.catalog.actions(ActionKind::Order);
        let simple =
            orders.filter(|it| it.suggested && it.skill.is_none() && !subject.any_under(it));
        let best = subject.carers().first().copied();
        for spec in simple {
            let (order, word) = (Order::switch(spec, true), spec.id.word());
            let adds_help = |word: &&str| {
                subject.catalog.find(ActionKind::Order, word).is_ok_and(|part| {
                    !subject.any_under(part) && subject.tone(part, None) == Some(Tone::Helps)
                })
            };
            let measure = match (subject.tone(spec, None), best) {
                _ if spec.order.stands_for.iter().any(adds_help) => {
                    Measure::ordering(spec.to_string(), spec, [order])
                }
                (Some(Tone::Helps), _) => Measure::ordering(format!("{word} daily"), word, [order]),
                // It may take a carer to carry it out.
                (Some(_), Some(carer)) if subject.tone(spec, best) == Some(Tone::Helps) => {
                    let label = format!("{word} daily, by {}", subject.state.helper_name(carer));
                    Measure::ordering(label, word, [Order::by(Common::Care.spec(), carer), order])
                }
                _ => continue,
            };
            self.add(measure, true);
        }
    }

    fn treatments(&mut self, subject: &Subject, patient: &Patient, case: &Case) {
        let staff = subject.state.staff(&patient.creature);
        let view = case.view(&patient.creature, &staff, subject.state.now());
        let bears_on_case = |spec: &&'static ActionSpec| {
            spec.pool.is_none()
                && case.illness.judge(&ActionRequest::from(*spec), &view) != Verdict::Unrelated
        };
        for spec in subject.catalog.actions(ActionKind::Treatment).filter(bears_on_case) {
            let word = spec.id.word().to_string();
            let is_daily = self.together.iter().any(|measure| measure.word == word);
            for by in subject.givers(spec, 1) {
                if subject.does_no_harm(spec, by) {
                    let joins = !is_daily && subject.tone(spec, by) == Some(Tone::Helps);
                    let (label, steps) = (subject.label(spec, by), vec![Step::Treat(spec, by)]);
                    let measure = Measure { label, word: spec.to_string(), steps };
                    if spec.suggested {
                        self.add(measure, joins);
                    } else {
                        self.rare.push(measure);
                    }
                }
            }
        }
    }
}
