//! One case's state, and its course from save to save.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Definition;
use super::addiction::Habit;
use super::infection::{Origin, Waiting};
use super::treatment::Care;
use crate::creature::{Bar, Condition, Effect, Save};
use crate::dice::RollMode;
use crate::games::pf1::{REMOVED_SICKNESS, Remedy, SICKNESS_BONUS};
use crate::rules::{Agenda, CaseContext, CaseView, CheckSpec, Cure, Ending};
use crate::time::{Duration, Instant};
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseState {
    pub(super) step: Step,
    pub(super) agenda: Agenda<Timer>,
    /// The saves of its frequency so far.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rolled: u16,
    /// The passes that count toward the cure.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) passes: u8,
    /// The times that its effect has landed.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) failures: u16,
    /// Whether the latest save was one of them.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) failing: bool,
    /// The steps of worsening taken, and the failures toward the next.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) worsened: (u8, u8),
    /// A bit for each row of the table that has been had.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rows_had: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parasites: i32,
    /// Whether a wound in this encounter has set off its effect.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stung: bool,
    /// The conditions that a spell has lifted until the next failure, or a mercy until then.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lifted: Vec<(Condition, Option<Instant>)>,
    /// Whether its exhaustion is only fatigue until the next failure.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) eased: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) cursed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) origin: Origin,
    /// Whether it is part of an epidemic.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) catching: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) care: Care,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) habit: Habit,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) enum Step {
    /// Delay disease has put off the save against exposure.
    Waiting(Waiting),
    #[default]
    Incubating,
    Ill,
    SeemsDead,
    Transformed,
    /// An epidemic's first victim, recovered and still contagious.
    Carrier,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum Timer {
    /// Something that held an effect off runs out.
    Relief,
    /// Whatever ends the present step, or the next save of one that is ill.
    Course,
    Deadline,
}

/// The time that treating a disease takes, and so the least gap between saves that allows it.
pub(super) const TREATMENT: Duration = Duration::minutes(10);

impl CaseState {
    pub(super) fn cure(&self, rules: &Definition, view: &CaseView) -> Cure {
        if self.cursed || self.origin == Origin::GreaterContagion {
            return Cure::MagicOnly;
        }
        rules.kind_of(view.creature).and_then(|kind| kind.cure).unwrap_or(rules.cure)
    }

    /// Whether there are saves to come, of a case that is caught.
    pub(super) fn has_saves(&self, rules: &Definition) -> bool {
        rules.dc.is_some() && matches!(self.step, Step::Incubating | Step::Ill)
    }

    /// Any Fort save that the case calls for once it is caught.
    pub(super) fn fort(&self, rules: &Definition, view: &CaseView, why: &'static str) -> CheckSpec {
        let host = view.creature;
        let dosed = host.orders.has(Remedy::DailyAntiplague)
            || self.care.antiplague.is_some_and(|until| self.next_save(view) <= until);
        view.save(Save::Fort, why)
            .plus("its kind", rules.kind_of(host).map_or(0, |kind| kind.saves))
            .plus("remove sickness", if host.has(&REMOVED_SICKNESS) { SICKNESS_BONUS } else { 0 })
            .rolled(if dosed { RollMode::BETTER_OF_TWO } else { RollMode::PLAIN })
    }

    /// When the save in question falls. One that is being rolled has no timer.
    fn next_save(&self, view: &CaseView) -> Instant {
        self.agenda.due(Timer::Course).unwrap_or(view.now)
    }

    pub(super) fn tick(&mut self, rules: &Definition, cx: &mut CaseContext) {
        match (self.agenda.pop(), self.step) {
            (Some(Timer::Relief), _) => self.end_relief(cx.now()),
            (Some(Timer::Deadline), _) => cx.kill(),
            (Some(Timer::Course), Step::Waiting(waiting)) => self.stop_waiting(rules, waiting, cx),
            (Some(Timer::Course), Step::Incubating) if rules.dc.is_none() => {
                self.strike_at_once(rules, cx)
            }
            (Some(Timer::Course), Step::Incubating | Step::Ill) => self.save(rules, cx),
            (Some(Timer::Course), Step::SeemsDead) => self.wake(rules, cx),
            (Some(Timer::Course), Step::Carrier) => cx.end(Ending::Recovered),
            (Some(Timer::Course), Step::Transformed) | (None, _) => {}
        }
    }

    pub(super) fn reach_onset(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.step = Step::Ill;
        cx.enter(1, "onset");
        if rules.addiction {
            cx.show(&rules.say);
        }
    }

    /// Skips the onset, so that the save which let the disease in deals its effect.
    pub(super) fn strike_at_once(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.agenda.cancel(Timer::Course);
        self.reach_onset(rules, cx);
        self.fail(rules, cx);
        self.schedule(rules, cx);
    }

    pub(super) fn save(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.agenda.cancel(Timer::Course);
        if self.step == Step::Incubating {
            self.reach_onset(rules, cx);
        }
        self.habit.pass_a_day(cx);
        let treated = self.treatment_bonus(rules, cx);
        let check = self.fort(rules, &cx.view(), "to recover").plus("treatment", treated);
        let (outcome, cure) = (cx.check(check), self.cure(rules, &cx.view()));
        self.rolled = self.rolled.saturating_add(1);
        self.failing = false;
        let recovers = outcome.passed() && cure.is_one_short(self.passes, cx.info());
        if recovers && self.origin == Origin::Epidemic {
            return self.become_carrier(rules, cx);
        }
        cure.count(outcome.passed(), &mut self.passes, cx);
        if !outcome.passed() {
            self.fail(rules, cx);
            if outcome.natural == Some(1) {
                self.land_all(rules, &rules.on_natural_1, cx);
            }
        } else if rules.worsens.as_ref().is_some_and(|worsens| worsens.in_a_row) {
            self.worsened.1 = 0;
        }
        self.schedule(rules, cx);
    }

    fn schedule(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if cx.ending().is_some() || !self.has_saves(rules) {
            return;
        }
        match rules.gap_after(self.rolled) {
            None if cx.creature().is_alive() => cx.end(Ending::Spent),
            // The dead keep their next save, since a curse comes back with them.
            gap => self.agenda.set(Timer::Course, cx.now() + gap.unwrap_or(rules.every)),
        }
    }

    fn become_carrier(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.step = Step::Carrier;
        self.agenda.set(Timer::Course, cx.now() + rules.every);
        cx.impose(&[]);
        for bar in [Bar::OwnRest, Bar::OwnDamage, Bar::OwnDrain, Bar::OwnWounds] {
            cx.remove_quietly(&Effect::Bars(bar));
        }
        cx.subside();
        cx.remark(format_args!("has recovered, but carries the disease for {}", rules.every));
    }

    fn end_relief(&mut self, now: Instant) {
        self.lifted.retain(|(_, until)| until.is_none_or(|until| until > now));
        self.habit.high.take_if(|until| *until <= now);
        self.time_relief();
    }

    pub(super) fn time_relief(&mut self) {
        let ends = self.lifted.iter().filter_map(|(_, until)| *until).chain(self.habit.high);
        if let Some(first) = ends.min() {
            self.agenda.set(Timer::Relief, first);
        }
    }
}
