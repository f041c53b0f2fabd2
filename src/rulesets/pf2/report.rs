//! A case, for the detail pane.

use super::card;
use super::definition::{Definition, Then, Trait};
use super::state::{CaseState, Step};
use crate::dice::Degree;
use crate::rules::{CaseView, Gauge, Next, Report};
use crate::text;
use crate::time::Span;
use crate::words::Text;

impl Definition {
    pub(super) fn describe(&self, state: &CaseState, view: &CaseView) -> Report {
        let before = match state.step {
            Step::Dormant => Some("dormant"),
            Step::Onset(..) => Some("onset"),
            Step::Stage(..) => (self.onset != Span::default()).then_some("onset"),
        };
        let stages = (1..=self.last()).map(|number| self.stage_name(number));
        Report {
            track: before.map(Text::new_static).into_iter().chain(stages).collect(),
            at: usize::from(state.stage()).saturating_sub(before.is_none().into()),
            next: state.halted.is_none().then(|| self.next(state, view)),
            gauges: self.gauges(state),
            reminders: self.reminders(state, view).map(Text::from).collect(),
        }
    }

    fn stage_name(&self, number: u8) -> Text {
        match self.stage(number).map(|stage| &stage.then) {
            None => text!("cured"),
            Some(Then::Dies) => text!("dead"),
            Some(_) => text!("stage {number}"),
        }
    }

    fn next(&self, state: &CaseState, view: &CaseView) -> Next {
        let before_care = view.staff.carer.is_some() && state.awaits_treatment();
        let saving = |leads| Next {
            before_care,
            stakes: before_care.then(|| text!("before the carer's roll")),
            check: Some(self.plain_check(state, view, "")),
            leads: Some(leads),
            ..Next::new("saves", state.due)
        };
        match (state.step, state.ends_first()) {
            (_, Some(ends)) => Next::new("is over it", ends),
            (Step::Onset(first, _), _) => {
                Next { stakes: Some(text!("at stage {first}")), ..Next::falls_ill(state.due) }
            }
            (Step::Dormant, _) => saving(Degree::ALL.map(|degree| match degree.passed() {
                true => text!("stays well"),
                false => self.stage_name(self.first_stage(degree)),
            })),
            (Step::Stage(stage, _), _) => {
                saving(Degree::ALL.map(|degree| match self.leads(degree, state, view.creature) {
                    same if same == stage => text!("stays"),
                    other => self.stage_name(other),
                }))
            }
        }
    }

    fn gauges(&self, state: &CaseState) -> Vec<Gauge> {
        let counts = self.is(Trait::Virulent) && state.stage() > 0;
        let gauges = [
            state.halted.map(|_| Gauge::Figure("halted by", text!("daylight"))),
            counts.then(|| Gauge::Pips("virulent: successes in a row", state.passed.into(), 2)),
            state.cursed.then(|| Gauge::Figure("held by", text!("a curse"))),
            state.treated.map(|treated| Gauge::Figure("treated", text!("{:+}", treated.bonus))),
            match (state.ends, state.halted, state.ends_first()) {
                (Some(ends), None, None) => Some(Gauge::Timer("ends", ends)),
                _ => None,
            },
        ];
        gauges.into_iter().flatten().collect()
    }

    fn reminders(&self, state: &CaseState, view: &CaseView) -> impl Iterator<Item = String> {
        let stage = self.stage(state.stage());
        let worse = match state.step {
            Step::Onset(first, _) => first,
            Step::Stage(..) => self.leads(Degree::Failure, state, view.creature),
            Step::Dormant => 0,
        };
        let bleed = stage.and_then(|stage| stage.bleed.as_ref()).filter(|it| it.every.is_some());
        let reminders = [
            bleed.map(|bleed| format!("In a scene, roll {}.", bleed.words())),
            self.stage(worse).map(|stage| format!("Stage {worse} brings {}.", stage.summary())),
            state.cursed.then(|| card::CURSE.into()),
            card::locks(&self.locks),
        ];
        let asides = stage.into_iter().flat_map(|stage| stage.asides());
        asides.chain(reminders.into_iter().flatten()).chain(self.peculiarities()).chain(self.fate())
    }
}
