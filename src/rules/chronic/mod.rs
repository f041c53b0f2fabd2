//! Chronic: a wasting disease that lies latent, worsens by the fortnight, and yields only to
//! months of daily treatment.

mod card;
mod definition;
mod early;
mod factors;
mod remedy;
mod report;
mod state;
mod treatment;
mod wasting;

use std::ops::RangeInclusive;

pub use definition::{Definition, Dying, Early, RestGate, Stage, Therapy, Toll, Turn};
pub use state::CaseState;

use super::{
    Act, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Ending, Exposure, Faults, Manner,
    Phase, Report, Ruleset, Verdict,
};
use crate::creature::Routine;
use crate::dice::Dice;
use crate::time::{Duration, Instant};

impl Definition {
    /// Why an exposure comes to nothing, if it does. No check keeps the disease out.
    fn escape(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<&'static str> {
        match exposure.manner {
            _ if exposure.forced => None,
            Manner::Spell => None,
            Manner::Endemic => {
                let carries = |one_in: u16| cx.roll("latent on a 1", &Dice::d(one_in.into())) == 1;
                (!self.endemic.is_some_and(carries)).then_some("does not carry it")
            }
            _ => cx.creature.orders.has(Routine::Masks).then_some("is kept safe by a mask"),
        }
    }
}

impl Ruleset for Definition {
    type CaseState = CaseState;

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        card::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        0..=self.last_stage()
    }

    fn terms(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        CaseParams::dc(exposure.dc.unwrap_or(self.dc))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        if let Some(why) = self.escape(exposure, cx) {
            cx.remark(why);
            return None;
        }
        let mut state = CaseState::new(&cx.view());
        match exposure.stage.or((exposure.manner == Manner::Endemic).then_some(0)) {
            Some(stage) => {
                cx.infected();
                state.move_to(self, stage, cx);
            }
            None => state.incubate(self, exposure, cx),
        }
        Some(state)
    }

    // It spreads only when the GM calls an outbreak, since nobody who is exposed escapes.
    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        let phase = if state.is_ill(self) { Phase::Active } else { Phase::Incubating };
        CaseStatus { stage: state.stage(), phase, ..CaseStatus::default() }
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
        state.delay(by);
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        state.respite().map_or(Ok(()), Err)?;
        state.roll_afresh(self, cx);
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        state.move_to(self, stage, cx);
    }

    fn judge(&self, state: &CaseState, act: &Act, view: &CaseView) -> Verdict {
        remedy::judge(self, state, act, view)
    }

    fn apply(&self, state: &mut CaseState, act: &Act, cx: &mut CaseContext) {
        remedy::apply(self, state, act, cx);
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        report::report(self, state, view)
    }

    fn review(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.review(self, cx);
    }

    fn conclude(&self, state: &CaseState, ending: Ending, cx: &mut CaseContext) {
        if ending == Ending::Cured {
            state.wasting.bequeath(self, cx);
        }
    }
}
