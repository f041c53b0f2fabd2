//! Onset: the first save waits for the first symptom, and later ones fall at unknown hours.

mod definition;
mod describe;
mod relief;
mod state;
mod window;

use crate::rules::NO_SAVE_YET;
use std::ops::RangeInclusive;

pub use definition::{Against, Definition, Frequency, Symptom, Vector};
pub use state::CaseState;

use crate::dice::Dice;
use crate::games::d35::Spell;
use crate::rules::{
    ActionRequest, ActionSet, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Covers, Cure,
    Ending, Exposure, Faults, Manner, Phase, Report, Route, Ruleset, RulesetInfo, Spread,
    Transmission, Verdict, Vocabulary,
};
use crate::time::{Duration, Instant};
use crate::words::Word;

/// One round in foul air, breath held.
const HELD_BREATH: Manner = Manner(Word("held-breath"));
/// The highest d100 on which held breath keeps a disease out for a round.
const BREATH_HOLDS: i32 = 50;

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: Vocabulary { actions: &[relief::Scene::SPECS], ..Vocabulary::NONE },
        exposure: &[
            Exposure::CR,
            Exposure::MODIFIER,
            Exposure::how(&["ordinary", HELD_BREATH.0.0]),
        ],
        keeps_conditions: true,
        coats_weapons: true,
        ..RulesetInfo::new("onset", "Onset", "A first save at onset, then bouts at unknown hours")
    };

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn learn_routes(&mut self, routes: Transmission) {
        self.inhaled = routes.allows(Route::Inhaled);
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=1
    }

    fn counts_saves(&self) -> bool {
        self.cure != Cure::MagicOnly
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        CaseParams::dc(self.against.dc(exposure))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        let guarded = exposure.manner == HELD_BREATH && !exposure.forced;
        if guarded && !self.inhaled {
            cx.remark("gains nothing by holding breath, since it is not inhaled");
        } else if guarded && cx.roll("held breath", &Dice::d(100)) <= BREATH_HOLDS {
            cx.remark("breathes none of it this round");
            return None;
        }
        cx.remark("is exposed, with no save until the onset");
        let wait = match exposure.stage {
            Some(_) => Duration::ZERO,
            None => cx.time("onset", &self.onset),
        };
        Some(CaseState::pending(exposure, cx.now() + wait))
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        if state.is_pending() {
            return CaseStatus { phase: Phase::Pending, ..CaseStatus::default() };
        }
        let spread = self.spreads.map(|_| Spread::DAILY);
        CaseStatus { stage: 1, phase: Phase::Active, covers: Covers::ABILITIES, spread }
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

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        if state.is_pending() {
            return Err(NO_SAVE_YET);
        }
        state.save_afresh(self, cx);
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, _: u8, cx: &mut CaseContext) {
        if state.is_pending() {
            state.take_hold(self, cx);
        }
    }

    fn judge(&self, _: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        match act.among::<Spell>() {
            Some(spell) if spell.cures() => Verdict::helps("cures"),
            _ => relief::judge(act, view),
        }
    }

    fn apply(&self, _: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        match act.among::<Spell>() {
            Some(spell) if spell.cures() => cx.end(Ending::Cured),
            _ => relief::apply(act, cx),
        }
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        describe::report(self, state, view)
    }

    fn conclude(&self, _: &CaseState, _: Ending, cx: &mut CaseContext) {
        if let (Some(rising), Some(_)) = (&self.rises, cx.victim()) {
            rising.schedule(cx);
        }
    }
}
