//! PF2 afflictions: a save at the end of each stage, whose degree moves the case up or down.

mod actions;
mod card;
mod counteract;
mod definition;
mod reaction;
mod report;
mod saving;
mod stage;
mod state;
mod treatment;
mod validate;

use std::ops::RangeInclusive;

use actions::Act;
pub use definition::{
    Bleed, Definition, Lock, Mending, Operation, Reaction, Recurrence, Remains, Spreading, Stage,
    Then, Trait, Wound,
};
pub use state::CaseState;
use state::{Arrival, Step};

use crate::creature::{Body, Revival};
use crate::games::pf2::magic::AGAINST;
use crate::games::pf2::{Remedy, remedy};
use crate::rules::{
    ActionRequest, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Common, Covers,
    DamageTaken, Ending, Event, Exposure, Faults, NO_SAVE_YET, Phase, Report, Ruleset, RulesetInfo,
    Spread, Verdict,
};
use crate::time::{Duration, Instant};

/// For a disease that gives neither a level nor a DC.
const ASSUMED_LEVEL: i32 = 5;

/// The DC that is usual for a level.
fn usual_dc(level: i32) -> i32 {
    14 + level + level / 3
}

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: actions::VOCABULARY,
        exposure: &[Exposure::LEVEL],
        ..RulesetInfo::new("pf2", "PF2", "Stages that rise and fall by four degrees of success")
    };

    fn validate(&self, faults: &mut Faults) {
        self.find_faults(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        self.rows()
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=self.last()
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        let dc = exposure.dc.or(self.dc);
        let suiting = |dc| (-1..99).find(|&level| usual_dc(level) >= dc).unwrap_or(99);
        let level = exposure.cr.or(self.level).unwrap_or_else(|| dc.map_or(ASSUMED_LEVEL, suiting));
        CaseParams { cr: Some(level), ..CaseParams::dc(dc.unwrap_or(usual_dc(level))) }
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        self.meet(exposure, cx)
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        let phase = match state.step {
            Step::Onset(..) => Phase::Incubating,
            Step::Stage(..) => Phase::Active,
            Step::Dormant => Phase::Dormant,
        };
        let spread = match self.stage(state.stage()).and_then(|stage| stage.spreads) {
            Some(Spreading::Every(every)) => Some(Spread { every, respite: None }),
            _ => None,
        };
        CaseStatus { stage: state.stage(), phase, covers: Covers::NOTHING, spread }
    }

    fn is_cursed(&self, state: &CaseState) -> bool {
        state.cursed
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.halted.is_none().then(|| state.ends_first().unwrap_or(state.due))
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        match state.step {
            _ if state.ends_first().is_some() => cx.end(Ending::Recovered),
            Step::Onset(first, arrival) => self.arrive(first, arrival, state, cx),
            Step::Stage(..) => self.roll_save(state, cx),
            Step::Dormant => self.recur(state, cx),
        }
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.delay(by);
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        match state.step {
            Step::Onset(..) => return Err(NO_SAVE_YET),
            Step::Stage(..) => self.roll_save(state, cx),
            Step::Dormant => self.recur(state, cx),
        }
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        if stage != state.stage() {
            self.arrive(stage, Arrival::Full, state, cx);
        }
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        if act.args.disease(AGAINST).is_some_and(|named| view.cause.as_ref() != Some(named)) {
            return Verdict::Unrelated;
        }
        if let Some(spell) = act.among() {
            return self.judge_spell(spell, state, act, view);
        }
        match (act.among(), act.among(), act.among(), &act.by) {
            (Some(Remedy::TreatDisease), ..) => state.judge_treatment(act, view),
            (Some(Remedy::LegendaryMedic), ..) => state.judge_medic(act, view),
            (Some(Remedy::Antiplague), ..) => self.judge_antiplague(state, act, view),
            (Some(Remedy::Panacea), ..) => self.judge_panacea(state, view),
            (_, Some(Act::Amputation), ..) => self.judge_amputation(state),
            (_, Some(Act::Surgery), ..) => self.judge_surgery(state, act),
            (_, Some(Act::Daylight), ..) if self.daylight_halts => {
                Verdict::helps("stops its clock")
            }
            (_, Some(Act::Retched), ..) => self.judge_retching(state, view),
            (_, Some(Act::Slashed), ..) => self.judge_wound(Wound::Slashing, state),
            (_, Some(Act::Pierced), ..) => self.judge_wound(Wound::Piercing, state),
            (_, Some(Act::Bit), ..) => self.judge_bite(state),
            (.., Some(Common::Care), Some(carer)) => {
                Verdict::helps("+2 or +4 to each save").on(&remedy::treat_disease(carer, view.dc()))
            }
            _ => Verdict::Unrelated,
        }
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        if let Some(spell) = act.among() {
            return self.cast(spell, state, act, cx);
        }
        match (act.among(), act.among(), act.by.as_ref()) {
            (Some(Remedy::TreatDisease), _, Some(healer)) => state.treat(healer, cx),
            (Some(Remedy::LegendaryMedic), _, Some(healer)) => state.attend(healer, cx),
            (Some(Remedy::Antiplague), ..) => self.major_antiplague(state, cx),
            (Some(Remedy::Panacea), ..) => self.panacea(state, cx),
            (_, Some(Act::Amputation | Act::Surgery), surgeon) => self.operate(surgeon, cx),
            (_, Some(Act::Retched), _) => self.retch(state, cx),
            (_, Some(Act::Slashed | Act::Pierced), _) => self.take_wound(state, cx),
            (_, Some(Act::Bit), _) => reaction::bite(cx),
            _ => {}
        }
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        self.describe(state, view)
    }

    fn review(&self, state: &mut CaseState, cx: &mut CaseContext) {
        match (self.daylight_halts && cx.creature().orders.has(Act::Daylight), state.halted) {
            (true, None) => state.halted = Some(cx.now()),
            (false, Some(since)) => {
                state.delay(cx.now() - since);
                state.halted = None;
            }
            _ => {}
        }
        // A stage with no symptoms looks like a recovery, once what the others left has gone.
        if cx.info().symptoms.is_some()
            && self.stage(state.stage()).is_none_or(|it| it.say.is_none())
        {
            let mut effects = cx.creature().active_effects.iter();
            if !effects.any(|active| active.cause == *cx.cause() && active.effect.is_felt()) {
                cx.subside();
            }
        }
    }

    fn struck(&self, state: &mut CaseState, blow: DamageTaken, cx: &mut CaseContext) {
        self.take_blow(state, blow, cx);
    }

    fn conclude(&self, state: &CaseState, ending: Ending, cx: &mut CaseContext) {
        match ending {
            Ending::Died => self.leave_remains(state, cx),
            Ending::Recovered | Ending::Cured => {
                self.protect(cx);
                if state.inoculated {
                    saving::inoculate(cx);
                }
            }
            _ => {}
        }
    }
}

impl Definition {
    fn leave_remains(&self, state: &CaseState, cx: &mut CaseContext) {
        let killed = cx.victim().is_some();
        if let Some(Remains { body, rank }) = &self.remains
            && killed
        {
            cx.change_corpse(|corpse| corpse.revival = Revival::Rank(*rank));
            if let Some(body) = body.clone().map(Body::Turned) {
                cx.change_corpse(|corpse| corpse.destroy(body.clone()));
                cx.log(|| Event::Remains(body));
            }
        }
        if let Some(rising) = &self.rises
            && self.rises_from.map_or(killed, |stage| state.stage() >= stage)
        {
            rising.schedule(cx);
        }
    }
}
