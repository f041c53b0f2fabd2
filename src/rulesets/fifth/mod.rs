//! The diseases of 5E, each its own small machine, built from parts that both editions share.

mod card;
mod course;
mod definition;
mod fit;
mod remedy;
mod report;
mod state;

use std::ops::RangeInclusive;

pub use definition::{
    Catch, Clock, Course, Fit, Healing, Lock, Nature, Ointment, Recovery, Spreads, Strike, Toll,
    Trigger,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use state::CaseState;

use crate::games::fifth::Edition;
use crate::rules::{
    ActionRequest, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, DamageTaken, Ending,
    Exposure, Faults, Report, Ruleset, RulesetInfo, Verdict,
};
use crate::time::{Duration, Instant};

/// A disease under one edition's rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct InEdition<const REVISED: bool>(pub Course);

pub type Definition = InEdition<false>;

/// The same ruleset, for the 2024 edition.
pub mod revised {
    pub use super::CaseState;

    pub type Definition = super::InEdition<true>;
}

/// A definition with the edition that it runs in.
#[derive(Clone, Copy)]
struct Rules<'a> {
    course: &'a Course,
    edition: Edition,
}

impl std::ops::Deref for Rules<'_> {
    type Target = Course;

    fn deref(&self) -> &Course {
        self.course
    }
}

impl<const REVISED: bool> InEdition<REVISED> {
    fn rules(&self) -> Rules<'_> {
        Rules {
            course: &self.0,
            edition: if REVISED { Edition::Revised } else { Edition::Original },
        }
    }
}

impl<const REVISED: bool> Ruleset for InEdition<REVISED> {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: remedy::VOCABULARY,
        exposure: if REVISED { &[course::WEAKENS] } else { &[] },
        resumes_after_death: true,
        ..if REVISED {
            RulesetInfo::new(
                "5e-2024",
                "5E 2024",
                "Contagions, poisons and curses of the 2024 rules",
            )
        } else {
            RulesetInfo::new("5e", "5E", "The diseases of the 2014 rules, each with its own course")
        }
    };

    fn validate(&self, faults: &mut Faults) {
        self.0.validate(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        self.rules().card()
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=self.0.last_stage()
    }

    fn counts_saves(&self) -> bool {
        matches!(self.0.recovery, Recovery::Passes(_))
    }

    fn is_disease(&self) -> bool {
        self.0.nature == Nature::Disease
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        CaseParams::dc(exposure.dc.unwrap_or(self.0.dc))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        self.rules().expose(exposure, cx)
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        state.status(&self.0)
    }

    fn is_cursed(&self, _: &CaseState) -> bool {
        self.0.nature == Nature::Curse
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.agenda.next_due()
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        self.rules().tick(state, cx);
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.agenda.delay(by);
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        self.rules().save_now(state, cx)
    }

    fn set_stage(&self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        self.rules().set_stage(state, stage, cx);
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        self.rules().judge(state, act, view)
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        self.rules().apply(state, act, cx);
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        self.rules().report(state, view)
    }

    fn review(&self, state: &mut CaseState, cx: &mut CaseContext) {
        self.rules().review(state, cx);
    }

    fn struck(&self, state: &mut CaseState, _: DamageTaken, cx: &mut CaseContext) {
        self.rules().struck(state, cx);
    }

    fn conclude(&self, _: &CaseState, ending: Ending, cx: &mut CaseContext) {
        self.rules().conclude(ending, cx);
    }
}
