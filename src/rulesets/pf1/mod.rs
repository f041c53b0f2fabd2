//! PF1 afflictions: an onset, then a save at each step of a frequency, and an effect on each failure.

mod actions;
mod addiction;
mod blow;
mod definition;
mod describe;
mod harm;
mod infection;
mod other_cure;
mod state;
mod treatment;
mod validate;

use std::ops::RangeInclusive;

pub use definition::Definition;
pub use state::CaseState;
use state::Step;

use crate::games::d35::Spell;
use crate::games::pf1::OwnSpell;
use crate::rules::{
    ActionRequest, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, CheckSpec, Covers, Cure,
    DamageTaken, Ending, Exposure, Faults, Inflicted, Phase, Report, Ruleset, RulesetInfo, Spread,
    Verdict,
};
use crate::time::{Duration, Instant};

/// The most effects that one case can have its patient bear at once.
const MOST_BORNE: usize = 26;

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: actions::VOCABULARY,
        // Not the challenge rating: a listed carrier keeps its printed DC.
        exposure: &[Exposure::CR.about("carrier's Hit Dice").also("hd"), Exposure::MODIFIER],
        resumes_after_death: true,
        ..RulesetInfo::new("pf1", "PF1", "The plain PF1 rules: an onset, then a save a day")
    };

    fn validate(&self, faults: &mut Faults) {
        self.find_faults(faults);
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

    fn is_disease(&self) -> bool {
        !self.infestation
    }

    fn inflict(&self, act: &ActionRequest) -> Option<Result<Inflicted, &'static str>> {
        Some(self.inflicted(act))
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        self.case_params(exposure)
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        self.meet(exposure, cx)
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        let (stage, phase) = match state.step {
            Step::Waiting(_) => (0, Phase::Pending),
            Step::Incubating | Step::Carrier => (0, Phase::Incubating),
            Step::Ill | Step::SeemsDead => (1, Phase::Active),
            Step::Transformed => (1, Phase::Transformed),
        };
        let by_touch = self.spreads.as_ref().is_some_and(|it| it.touch && it.only_when.is_none());
        let spreads = (by_touch || state.catching) && (stage > 0 || state.step == Step::Carrier);
        CaseStatus {
            stage,
            phase,
            covers: Covers::NOTHING,
            spread: spreads.then_some(Spread::DAILY),
        }
    }

    fn is_cursed(&self, state: &CaseState) -> bool {
        state.cursed
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.agenda.next_due()
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.tick(self, cx);
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.agenda.delay(by);
    }

    fn move_onset(&self, state: &mut CaseState, to: Instant, _: &mut CaseContext) -> bool {
        state.step == Step::Incubating && state.agenda.shift(state::Timer::Course, to)
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        match state.step {
            Step::Waiting(waiting) => state.stop_waiting(self, waiting, cx),
            _ if state.has_saves(self) => state.save(self, cx),
            _ => return Err("has no save to roll"),
        }
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, _: u8, cx: &mut CaseContext) {
        state.hasten(self, cx);
    }

    fn obstructs(
        &self,
        state: &CaseState,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Option<CheckSpec> {
        let is_healing = act.among().is_some_and(Spell::is_healing)
            || act.among() == Some(OwnSpell::RemoveParalysis);
        let is_caught = !matches!(state.step, Step::Waiting(_));
        let dc = self.healing_dc?;
        (is_healing && is_caught).then(|| act.caster_check(view.creature, dc).because("to heal"))
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        state.judge(self, act, view)
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        state.apply(self, act, cx);
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        describe::report(self, state, view)
    }

    fn review(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.review(self, cx);
    }

    fn struck(&self, state: &mut CaseState, _: DamageTaken, cx: &mut CaseContext) {
        state.struck(self, cx);
    }

    fn end_encounter(&self, state: &mut CaseState, _: &mut CaseContext) {
        state.stung = false;
    }

    fn conclude(&self, _: &CaseState, ending: Ending, cx: &mut CaseContext) {
        harm::aftermath(self, ending, cx);
    }
}
