//! Catching a disease: the DCs, the save, and the spells that inflict one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::{Step, Timer};
use super::{CaseState, Definition};
use crate::creature::Save;
use crate::games::pf1::{self, OwnSpell, Pf1};
use crate::rules::{
    ActionRequest, CaseContext, CaseParams, Ending, Exposure, Game, Inflicted, Manner,
};
use crate::time::{Duration, Span};
use crate::words::Word;

const GREATER_CONTAGION: Manner = Manner(Word("greater-contagion"));
const EPIDEMIC: Manner = Manner(Word("epidemic"));
const PLAGUE_STORM: Manner = Manner(Word("plague-storm"));

/// The spell that began a case, where it changes the rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) enum Origin {
    #[default]
    Ordinary,
    GreaterContagion,
    Epidemic,
}

/// An exposure whose save is yet to be rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Waiting {
    dc: i32,
    bonus: i32,
    /// Whether a failure skips the onset.
    sudden: bool,
}

impl Definition {
    pub(super) fn inflicted(&self, act: &ActionRequest) -> Result<Inflicted, &'static str> {
        let manner = match act.among() {
            Some(OwnSpell::PlagueStorm) => PLAGUE_STORM,
            _ if self.storm_only => return Err("only plague storm inflicts this disease"),
            Some(OwnSpell::GreaterContagion) => GREATER_CONTAGION,
            Some(OwnSpell::Epidemic) => EPIDEMIC,
            _ => Manner::SPELL,
        };
        let mut inflicted = Pf1.inflict(act, 1)?;
        inflicted.exposure.manner = manner;
        Ok(inflicted)
    }

    /// The DC of the saves, Heal checks and spells of a case that is caught.
    pub(super) fn case_params(&self, exposure: &Exposure) -> CaseParams {
        let later = self.carrier(exposure).and_then(|from| from.later_dc).or(self.later_dc);
        let dc = later.unwrap_or_else(|| self.given_dc(exposure));
        let storm = if exposure.manner == PLAGUE_STORM { 2 } else { 0 };
        CaseParams { catching: exposure.manner == EPIDEMIC, ..CaseParams::dc(dc + storm) }
    }

    fn given_dc(&self, exposure: &Exposure) -> i32 {
        exposure
            .dc
            .or_else(|| exposure.carriers_dc(10, None))
            .or(self.dc)
            .unwrap_or(CaseParams::NO_DC)
    }

    fn catching_dc(&self, exposure: &Exposure) -> i32 {
        // A patient hands on the DC of their own saves, which is not always the one to catch it.
        let is_handed_on = exposure.source.is_some()
            && !exposure.carried
            && matches!(exposure.manner, Manner::ORDINARY | Manner::TENDING)
            && exposure.dc == self.later_dc.or(self.dc);
        let from_patient = self.spreads.as_ref().and_then(|spreads| spreads.dc).or(self.dc);
        match from_patient {
            Some(dc) if is_handed_on => dc,
            _ => self.given_dc(exposure),
        }
    }

    fn onset_for(&self, exposure: &Exposure) -> &Span {
        self.carrier(exposure).and_then(|from| from.onset.as_ref()).unwrap_or(&self.onset)
    }

    fn resists(&self, dc: i32, exposure: &Exposure, cx: &mut CaseContext) -> bool {
        if exposure.forced || self.dc.is_none() {
            return false;
        }
        let view = cx.view();
        let check = view
            .save_against(Save::Fort, dc, "against infection")
            .plus("its kind", self.kind_of(view.creature).map_or(0, |kind| kind.saves));
        cx.check(view.exposed(check, exposure)).passed()
    }

    pub(super) fn meet(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        let origin = match exposure.manner {
            GREATER_CONTAGION => Origin::GreaterContagion,
            EPIDEMIC => Origin::Epidemic,
            _ => Origin::Ordinary,
        };
        let catching = cx.info().params.catching;
        let mut state = CaseState { origin, catching, cursed: self.curse, ..CaseState::default() };
        let dc = self.catching_dc(exposure);
        let is_settled = exposure.forced || exposure.total.is_some();
        if !is_settled && let Some(until) = pf1::delayed_until(cx.creature()) {
            let sudden = exposure.stage.is_some();
            state.step = Step::Waiting(Waiting { dc, bonus: exposure.bonus, sudden });
            state.agenda.set(Timer::Course, until);
            cx.remark("is exposed, and the save waits for delay disease to run out");
        } else if self.resists(dc, exposure, cx) {
            return None;
        } else {
            state.catch(self, exposure, cx);
        }
        Some(state)
    }
}

impl CaseState {
    fn catch(&mut self, rules: &Definition, exposure: &Exposure, cx: &mut CaseContext) {
        cx.infected();
        self.step = Step::Incubating;
        if let Some(dice) = &rules.parasites {
            self.parasites = cx.roll("the parasites", dice);
        }
        let onset = match exposure.stage {
            Some(_) => Duration::ZERO,
            None => cx.time("onset", rules.onset_for(exposure)),
        };
        if onset == Duration::ZERO {
            self.strike_at_once(rules, cx);
        } else {
            self.agenda.set(Timer::Course, cx.now() + onset);
        }
        if !cx.is_over()
            && let Some(deadline) = &rules.deadline
        {
            let left = cx.time("the time left", deadline);
            self.agenda.set(Timer::Deadline, cx.countdown(left));
        }
    }

    pub(super) fn stop_waiting(
        &mut self,
        rules: &Definition,
        waiting: Waiting,
        cx: &mut CaseContext,
    ) {
        let exposure = Exposure {
            bonus: waiting.bonus,
            stage: waiting.sudden.then_some(1),
            source: cx.info().source.clone(),
            ..Exposure::default()
        };
        self.agenda.cancel(Timer::Course);
        if rules.resists(waiting.dc, &exposure, cx) {
            cx.end(Ending::Resisted);
        } else {
            self.catch(rules, &exposure, cx);
        }
    }

    /// Brings on the effect of a case that has not reached its onset, on the GM's word.
    pub(super) fn hasten(&mut self, rules: &Definition, cx: &mut CaseContext) {
        match self.step {
            Step::Waiting(_) => {
                self.catch(rules, &Exposure { stage: Some(1), ..Exposure::default() }, cx)
            }
            Step::Incubating => self.strike_at_once(rules, cx),
            _ => {}
        }
    }
}
