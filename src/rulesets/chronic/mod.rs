//! Chronic: a wasting disease that lies latent, worsens by the fortnight, and yields only to
//! months of daily treatment.

mod actions;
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

use crate::creature::Creature;
use crate::dice::Dice;
use crate::rules::{
    ActionRequest, ActionSet, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Common,
    CreatureContext, Ending, Exposure, Faults, Manner, Phase, Premise, Report, Ruleset,
    RulesetInfo, Verdict,
};
use crate::time::{Duration, Instant};
use crate::words::Word;

/// A stranger who may have carried it for years.
const ENDEMIC: Manner = Manner(Word("endemic"));

impl Definition {
    /// Why an exposure comes to nothing, if it does. No check keeps the disease out.
    fn escape(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<&'static str> {
        match exposure.manner {
            _ if exposure.forced => None,
            Manner::SPELL => None,
            ENDEMIC => {
                let carries = |one_in: u16| cx.roll("latent on a 1", &Dice::d(one_in.into())) == 1;
                (!self.endemic.is_some_and(carries)).then_some("does not carry it")
            }
            _ => {
                cx.creature().orders.has(actions::Order::Masks).then_some("is kept safe by a mask")
            }
        }
    }
}

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: actions::VOCABULARY,
        exposure: &[Exposure::how(&["ordinary", "spell", ENDEMIC.0.0])],
        ..RulesetInfo::new(
            "chronic",
            "Chronic",
            "Tuberculosis: months of wasting, and a costly cure",
        )
    };

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        card::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        0..=self.last_stage()
    }

    fn premise(&self) -> Option<Premise> {
        let action = Common::Rest.spec();
        self.early.rest.map(|_| Premise {
            action,
            with: "on bed rest",
            without: "without bed rest",
        })
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        CaseParams::dc(exposure.dc.unwrap_or(self.dc))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        if let Some(why) = self.escape(exposure, cx) {
            cx.remark(why);
            return None;
        }
        let mut state = CaseState::new(&cx.view());
        match exposure.stage.or((exposure.manner == ENDEMIC).then_some(0)) {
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

    fn move_onset(&self, state: &mut CaseState, to: Instant, _: &mut CaseContext) -> bool {
        state.early.is_some_and(|it| it.day == 0) && state.agenda.shift(state::Timer::Timeline, to)
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        state.respite().map_or(Ok(()), Err)?;
        state.roll_afresh(self, cx);
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        state.move_to(self, stage, cx);
    }

    fn judge_alone(act: &ActionRequest, creature: &Creature) -> Verdict {
        remedy::judge_death_points(act, creature)
    }

    fn apply_alone(act: &mut ActionRequest, cx: &mut CreatureContext) -> bool {
        remedy::give_death_points(act, cx);
        true
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        remedy::judge(self, state, act, view)
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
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
