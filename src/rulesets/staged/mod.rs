//! Staged: a disease worsens through written stages, and ends after a count of passed saves.

mod actions;
mod definition;
mod describe;
mod ending;
mod remedy;
mod state;

use crate::rules::NO_SAVE_YET;
use std::ops::RangeInclusive;

pub use definition::*;
pub use state::CaseState;
use state::Timer;

use crate::rules::{
    ActionRequest, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Covers, Ending,
    Exposure, Faults, Phase, Report, Ruleset, RulesetInfo, Spread, Verdict,
};
use crate::time::{Duration, Instant};

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: actions::VOCABULARY,
        ..RulesetInfo::new(
            "staged",
            "Staged",
            "Three written stages, and a count of saves to recover",
        )
    };

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=self.stages.len() as u8
    }

    fn counts_saves(&self) -> bool {
        self.stages.iter().any(|stage| stage.saves == Saves::Counted)
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        CaseParams::dc(exposure.dc.unwrap_or_else(|| self.dc()))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        cx.catches(exposure).then(|| {
            let mut state = CaseState::new(cx.creature());
            match exposure.stage {
                Some(stage) => self.set_stage(&mut state, stage, cx),
                None => state
                    .agenda
                    .set(Timer::Onset, cx.now() + cx.time("incubation", &self.incubation)),
            }
            state
        })
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        match state.stage {
            0 => CaseStatus::default(),
            stage => CaseStatus {
                stage,
                phase: Phase::Active,
                covers: Covers::ABILITIES,
                spread: self.contagious.then_some(Spread::DAILY),
            },
        }
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.agenda.next_due()
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        if let Some(timer) = state.agenda.pop() {
            state.ring(self, timer, cx);
        }
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.agenda.delay(by);
    }

    fn move_onset(&self, state: &mut CaseState, to: Instant, _: &mut CaseContext) -> bool {
        state.agenda.shift(Timer::Onset, to)
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        match self.stage(state.stage).saves {
            _ if state.stage == 0 => return Err(NO_SAVE_YET),
            Saves::None => return Err("allows no save at this stage"),
            _ => state.ring(self, Timer::Interval, cx),
        }
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        match (state.stage, stage) {
            (0, 1) => state.ring(self, Timer::Onset, cx),
            _ => state.enter(self, stage, cx),
        }
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        remedy::judge(self, state, act, view)
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        remedy::apply(self, state, act, cx);
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        describe::report(self, state, view)
    }

    fn review(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.review(self, cx);
    }

    fn conclude(&self, state: &CaseState, ending: Ending, cx: &mut CaseContext) {
        match ending {
            Ending::Died => ending::leave_corpse(&self.fate, cx),
            Ending::Dismissed => {}
            _ => self.aftermath.iter().for_each(|aftermath| ending::leave(aftermath, state, cx)),
        }
    }
}
