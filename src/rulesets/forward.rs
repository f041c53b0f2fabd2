//! Passes each call of [`Ruleset`] on to whichever ruleset is in hand. The trait documents them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Illness, Rules, RulesetId};
use crate::creature::Creature;
use crate::rules::{
    ActionRequest, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, CheckSpec,
    CreatureContext, DamageTaken, Ending, Exposure, Faults, Inflicted, Premise, Report, Ruleset,
    RulesetInfo, Transmission, Verdict,
};
use crate::time::{Duration, Instant};

impl RulesetId {
    pub fn info(self) -> &'static RulesetInfo {
        each!(self, type Definition => &Definition::INFO)
    }

    pub fn judge_alone(self, act: &ActionRequest, creature: &Creature) -> Verdict {
        each!(self, type Definition => Definition::judge_alone(act, creature))
    }

    pub fn apply_alone(self, act: &mut ActionRequest, cx: &mut CreatureContext) -> bool {
        each!(self, type Definition => Definition::apply_alone(act, cx))
    }
}

impl Rules {
    pub fn validate(&self, faults: &mut Faults) {
        each!(self, |rules| rules.validate(faults))
    }

    pub fn learn_routes(&mut self, routes: Transmission) {
        each!(self, |rules| Arc::make_mut(rules).learn_routes(routes))
    }

    /// Makes the definition this value's own, so that no other thread shares its count.
    pub fn unshare(&mut self) {
        each!(self, |rules| _ = Arc::make_mut(rules))
    }

    pub fn card(&self) -> Vec<CardRow> {
        each!(self, |rules| rules.card())
    }

    pub fn stages(&self) -> RangeInclusive<u8> {
        each!(self, |rules| rules.stages())
    }

    pub fn counts_saves(&self) -> bool {
        each!(self, |rules| rules.counts_saves())
    }

    pub fn is_disease(&self) -> bool {
        each!(self, |rules| rules.is_disease())
    }

    pub fn premise(&self) -> Option<Premise> {
        each!(self, |rules| rules.premise())
    }

    pub fn inflict(&self, act: &ActionRequest) -> Option<Result<Inflicted, &'static str>> {
        each!(self, |rules| rules.inflict(act))
    }

    pub fn params(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        each!(self, |rules| rules.params(exposure, die))
    }
}

impl Illness {
    pub fn status(&self) -> CaseStatus<'_> {
        each!(self, |rules, state| rules.status(state))
    }

    pub fn is_cursed(&self) -> bool {
        each!(self, |rules, state| rules.is_cursed(state))
    }

    pub fn next_due(&self) -> Option<Instant> {
        each!(self, |rules, state| rules.next_due(state))
    }

    pub fn tick(&mut self, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.tick(state, cx))
    }

    pub fn delay(&mut self, by: Duration) {
        each!(self, |rules, state| rules.delay(state, by))
    }

    pub fn move_onset(&mut self, to: Instant, cx: &mut CaseContext) -> bool {
        each!(self, |rules, state| rules.move_onset(state, to, cx))
    }

    pub fn save_now(&mut self, cx: &mut CaseContext) -> Result<(), &'static str> {
        each!(self, |rules, state| rules.save_now(state, cx))
    }

    pub fn set_stage(&mut self, stage: u8, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.set_stage(state, stage, cx))
    }

    pub fn obstructs(&self, act: &ActionRequest, view: &CaseView) -> Option<CheckSpec> {
        each!(self, |rules, state| rules.obstructs(state, act, view))
    }

    pub fn judge(&self, act: &ActionRequest, view: &CaseView) -> Verdict {
        each!(self, |rules, state| rules.judge(state, act, view))
    }

    pub fn apply(&mut self, act: &ActionRequest, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.apply(state, act, cx))
    }

    pub fn report(&self, view: &CaseView) -> Report {
        each!(self, |rules, state| rules.report(state, view))
    }

    pub fn review(&mut self, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.review(state, cx))
    }

    pub fn struck(&mut self, taken: DamageTaken, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.struck(state, taken, cx))
    }

    pub fn absorb_cure(&mut self, points: i32, cx: &mut CaseContext) -> i32 {
        each!(self, |rules, state| rules.absorb_cure(state, points, cx))
    }

    pub fn end_encounter(&mut self, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.end_encounter(state, cx))
    }

    pub fn conclude(&self, ending: Ending, cx: &mut CaseContext) {
        each!(self, |rules, state| rules.conclude(state, ending, cx))
    }
}
