//! How a Staged case moves with the clock.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Definition, Drain, Exit, Saves, ending, remedy};
use crate::creature::{Ability, Condition, Creature, Effect, Hurt, Save};
use crate::rules::{Agenda, CaseContext};
use crate::time::{Duration, Instant};
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseState {
    /// 0 while incubating.
    pub(super) stage: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) entered: Option<Instant>,
    pub(super) successes: u8,
    /// Failed saves in this stage.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) failures: u8,
    /// The stage's time is up, so the next failure ends it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) gate_open: bool,
    /// Steps that a mounting penalty has taken.
    #[serde(skip_serializing_if = "is_default")]
    mounted: u8,
    /// Undamaged scores at infection.
    pub(super) baseline: [i32; 6],
    /// The abilities that have been at 0.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) emptied: Vec<Ability>,
    /// The first step of a two-step cure is done.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) prepared: bool,
    /// When each remedy, by its place in the file, was last tried.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tried: Vec<(usize, Instant)>,
    /// The log has said that a daily poultice waits for a carer.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unaided: bool,
    pub(super) agenda: Agenda<Timer>,
}

/// In the order that they run when due together.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum Timer {
    Onset,
    Rest,
    Poultice,
    Gate,
    Interval,
    Expiry,
    Overdose,
}

impl CaseState {
    pub(super) fn new(host: &Creature) -> Self {
        let undamaged = |index: usize| {
            let ability = Ability::VARIANTS[index];
            host.sheet.score(ability).unwrap_or(0) - host.harm.total(Hurt::Drain(ability))
        };
        Self { baseline: std::array::from_fn(undamaged), ..Self::default() }
    }

    pub(super) fn ring(&mut self, rules: &Definition, timer: Timer, cx: &mut CaseContext) {
        match timer {
            Timer::Onset => {
                self.enter(rules, 1, cx);
                self.strike(rules, false, cx);
            }
            Timer::Rest if cx.governs().abilities => cx.mend_abilities(1),
            Timer::Rest => {}
            Timer::Poultice => remedy::daily_poultice(rules, self, cx),
            Timer::Gate => {
                // The closing save and an interval save that falls with it are one roll.
                self.gate_open = true;
                self.agenda.set(Timer::Interval, cx.now());
            }
            Timer::Interval => self.interval(rules, cx),
            Timer::Expiry => match rules.stage(self.stage).until {
                Exit::Death(_) => cx.kill(),
                Exit::Blindness(_) => ending::blind(cx),
                _ => self.worsen(rules, cx),
            },
            Timer::Overdose => cx.kill(),
        }
    }

    pub(super) fn enter(&mut self, rules: &Definition, number: u8, cx: &mut CaseContext) {
        let stage = rules.stage(number);
        (self.stage, self.entered) = (number, Some(cx.now()));
        (self.failures, self.gate_open) = (0, false);
        if stage.mounting.is_some() {
            self.mounted = 0;
        }
        for timer in [Timer::Onset, Timer::Gate, Timer::Interval, Timer::Expiry] {
            self.agenda.cancel(timer);
        }
        cx.enter(number, format_args!("stage {number}"));
        cx.show(&stage.say);
        if stage.saves != Saves::None || !stage.damage.is_empty() {
            self.agenda.set(Timer::Interval, cx.now() + stage.every);
        }
        match &stage.until {
            Exit::Gate(span) | Exit::GateOrFailures(span, _) => {
                self.agenda.set(Timer::Gate, cx.now() + cx.time("earliest worsening", span));
            }
            Exit::Timer(span) => {
                self.agenda.set(Timer::Expiry, cx.now() + cx.time("time until it worsens", span));
            }
            Exit::Blindness(span) => {
                self.agenda.set(Timer::Expiry, cx.now() + cx.time("time until blindness", span));
            }
            Exit::Death(span) => {
                let left = cx.time("time left to live", span);
                self.agenda.set(Timer::Expiry, cx.countdown(left));
            }
            Exit::Failure | Exit::Score(..) | Exit::Half(_) => {}
        }
        self.impose(rules, cx);
    }

    fn worsen(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if !rules.is_last(self.stage) && !cx.is_over() {
            self.enter(rules, self.stage + 1, cx);
        }
    }

    fn interval(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let stage = rules.stage(self.stage);
        self.agenda.set(Timer::Interval, cx.now() + stage.every);
        let passed = match stage.saves {
            Saves::Counted => self.counting_save(rules, 0, cx),
            Saves::Uncounted => cx.save(Save::Fort, "against damage"),
            Saves::None => false,
        };
        if cx.is_over() {
            return;
        }
        if self.mounting(rules).is_some_and(|mounting| mounting.always || !passed) {
            self.mounted = self.mounted.saturating_add(1);
            self.impose(rules, cx);
        }
        if passed {
            return;
        }
        self.strike(rules, stage.saves != Saves::None, cx);
        if self.would_worsen(rules, cx.now()) {
            self.worsen(rules, cx);
        } else {
            self.failures = self.failures.saturating_add(1);
        }
    }

    /// Whether one more failure, at that time, ends the stage.
    pub(super) fn would_worsen(&self, rules: &Definition, at: Instant) -> bool {
        let gate_open = self.gate_open || self.agenda.due(Timer::Gate).is_some_and(|due| due <= at);
        match rules.stage(self.stage).until {
            _ if rules.is_last(self.stage) => false,
            Exit::Failure => true,
            Exit::GateOrFailures(_, most) => gate_open || self.failures.saturating_add(1) >= most,
            _ => gate_open,
        }
    }

    /// A save toward recovery, backed up by the carer.
    pub(super) fn counting_save(
        &mut self,
        rules: &Definition,
        bonus: i32,
        cx: &mut CaseContext,
    ) -> bool {
        let own = cx.check(cx.view().save(Save::Fort, "to recover").plus("remedy", bonus)).passed();
        let passed = cx.carer_saves() || own;
        rules.cure().count(passed, &mut self.successes, cx);
        passed
    }

    fn strike(&mut self, rules: &Definition, failed_save: bool, cx: &mut CaseContext) {
        for damage in &rules.stage(self.stage).damage {
            let points = cx.damage(damage);
            if cx.is_over() {
                return;
            }
            let permanent = points > 0
                && match rules.drain {
                    Drain::Never => false,
                    Drain::UnlessSaved => failed_save && !cx.save(Save::Fort, "against drain"),
                    Drain::Always => true,
                };
            if permanent {
                cx.drain_instead(damage.0, 1);
            }
        }
    }

    /// The score at which the present stage ends, if it ends that way.
    pub(super) fn threshold(&self, rules: &Definition) -> Option<(Ability, i32)> {
        match rules.stage(self.stage).until {
            _ if rules.is_last(self.stage) => None,
            Exit::Score(ability, at) => Some((ability, at)),
            Exit::Half(ability) => Some((ability, self.baseline[ability as usize] / 2)),
            _ => None,
        }
    }

    pub(super) fn review(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if self.stage == 0 {
            return;
        }
        while self.threshold(rules).is_some_and(|at| has_fallen(cx.creature(), at)) && !cx.is_over()
        {
            self.worsen(rules, cx);
        }
        for ability in rules.aftermath.iter().filter_map(ending::watches) {
            if has_fallen(cx.creature(), (ability, 0)) && !self.emptied.contains(&ability) {
                self.emptied.push(ability);
            }
        }
        if rules.stage(self.stage).coma_at.is_some() {
            self.impose(rules, cx);
        }
        self.agenda.keep(Timer::Rest, cx.creature().is_resting(), cx.now() + Duration::DAY);
        remedy::plan_poultice(rules, self, cx);
    }

    fn mounting<'a>(&self, rules: &'a Definition) -> Option<&'a super::Mounting> {
        rules.through(self.stage).iter().rev().find_map(|stage| stage.mounting.as_ref())
    }

    pub(super) fn impose(&self, rules: &Definition, cx: &mut CaseContext) {
        if self.stage == 0 {
            return;
        }
        let mut effects =
            Effect::layered(rules.through(self.stage).iter().flat_map(|stage| &stage.effects));
        effects.extend(self.mounting(rules).and_then(|mounting| {
            let steps = i32::from(self.mounted.checked_sub(mounting.after)?);
            Some(Effect::Skill(mounting.skill.clone(), mounting.start + mounting.step * steps))
        }));
        if let Some(first) = rules.first.as_ref().filter(|_| !self.prepared) {
            effects.extend_from_slice(&first.effects);
        }
        if rules.stage(self.stage).coma_at.is_some_and(|at| has_fallen(cx.creature(), at)) {
            effects.push(Effect::Condition(Condition::COMATOSE));
        }
        cx.impose(&effects);
    }
}

fn has_fallen(host: &Creature, (ability, to): (Ability, i32)) -> bool {
    host.natural(ability).is_some_and(|score| score <= to)
}
