//! Tracks: one save a cycle moves a case up or down a track of stages whose effects pile up.

mod actions;
mod cycle;
mod definition;
mod describe;
mod fight;
mod remedy;
mod state;
mod symptom;

use std::ops::RangeInclusive;

pub use definition::{Contagion, Definition, Last, Stage};
pub use state::CaseState;
use state::Timer;
pub use symptom::{Defence, Risk, Symptom, When};

use crate::games::d35;
use crate::games::d35::Casters;
use crate::rules::{
    ActionRequest, ActionSet, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Covers,
    CreatureContext, DamageTaken, Ending, Exposure, Faults, Inflicted, Manner, Phase, Premise,
    Report, Ruleset, RulesetInfo, Spread, Verdict,
};
use crate::time::{Duration, Instant};
use crate::words::Word;

/// A monster's DC before its challenge rating and its Con modifier.
const BASE_DC: i32 = 7;
/// The level at which a cleric casts contagion, which is lower than the core rules have it.
const CONTAGION_LEVEL: i32 = 1;
/// The carrier stays close by.
const NEAR: Manner = Manner(Word("near"));

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: actions::VOCABULARY,
        exposure: &[
            Exposure::CR,
            Exposure::MODIFIER,
            Exposure::how(&["ordinary", "spell", NEAR.0.0]),
        ],
        ..RulesetInfo::new(
            "tracks",
            "Tracks",
            "Up and down a track of penalties that matter in a fight",
        )
    };

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=self.last_stage()
    }

    fn premise(&self) -> Option<Premise> {
        let action = actions::Scene::MummyNear.spec();
        self.hinges_on_nearness().then_some(Premise {
            action,
            with: "near the mummy",
            without: "far from the mummy",
        })
    }

    fn inflict(&self, act: &ActionRequest) -> Option<Result<Inflicted, &'static str>> {
        Some(d35::contagion(act, CONTAGION_LEVEL, self.last_stage()))
    }

    fn apply_alone(act: &mut ActionRequest, cx: &mut CreatureContext) -> bool {
        if act.among() != Some(actions::OwnSpell::Accelerate) {
            return true;
        }
        let dc = Casters::dc(act, Casters::level(act, CONTAGION_LEVEL + 1));
        !cx.resists_spell(dc)
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        let dc = exposure.dc.or(exposure.carriers_dc(BASE_DC, self.cr)).unwrap_or(self.dc);
        CaseParams { cr: exposure.cr.or(self.cr), ..CaseParams::dc(dc) }
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        cx.catches(exposure).then(|| {
            let mut state = CaseState::new(self, cx.now());
            // Only the carrier gives it, so one caught in a fight is caught at the carrier's side.
            let fresh = exposure.source.is_some() || exposure.stage.is_none();
            let in_fight = cx.in_encounter() && exposure.manner == Manner::ORDINARY && fresh;
            state.near = self.near_cycle.is_some() && (in_fight || exposure.manner == NEAR);
            state.enter(self, exposure.stage.unwrap_or(1), cx);
            state.fight.head_start = self.head_start(state.stage);
            // Both last only as long as the encounter does, so there has to be one to end.
            if state.near || state.fight.head_start > 0 {
                cx.open_encounter();
            }
            if exposure.stage.is_none() {
                state.flare(self, &self.stage(1).symptoms, false, cx);
            }
            state
        })
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        let contagion = self.stage(state.stage).contagious.as_ref();
        CaseStatus {
            stage: state.stage,
            phase: if self.cycles_at(state.stage) { Phase::Active } else { Phase::Transformed },
            covers: Covers::NOTHING,
            spread: contagion.map(|c| Spread { every: c.every, respite: c.respite.as_ref() }),
        }
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.agenda.next_due()
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        match state.agenda.pop() {
            Some(Timer::Chill) => state.freeze(cx),
            Some(Timer::NextTurn(place)) => {
                if let Some(Symptom::Risk(risk)) = self.symptoms(state.stage).nth(place) {
                    risk.add_effect(cx);
                }
            }
            Some(Timer::Cycle) if state.skips_cycle() => state.restart_cycle(self, cx.now()),
            Some(Timer::Cycle) => state.cycle(self, cx),
            None => {}
        }
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.cycled += by;
        state.agenda.delay(by);
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        if !self.cycles_at(state.stage) {
            return Err("is at a stage that allows no save");
        }
        state.cycle(self, cx);
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        state.enter(self, stage, cx);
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
        if state.hit_dice != cx.creature().sheet.level() {
            state.impose(self, cx);
        }
    }

    fn struck(&self, state: &mut CaseState, taken: DamageTaken, cx: &mut CaseContext) {
        state.wound(self, taken.points, cx);
    }

    fn end_encounter(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.fight = Default::default();
        state.set_near(self, false, cx);
    }

    fn conclude(&self, state: &CaseState, ending: Ending, cx: &mut CaseContext) {
        if ending != Ending::Died {
            return;
        }
        if let Some(Symptom::Rises(rising)) =
            self.symptoms(state.stage).rfind(|symptom| matches!(symptom, Symptom::Rises(_)))
        {
            rising.schedule(cx);
        }
    }
}
