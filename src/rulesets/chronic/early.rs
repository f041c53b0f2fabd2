//! The early illness: a count of days that rest lets on and treatment hurries.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::Timer;
use super::{CaseState, Definition, Early, Turn, factors};
use crate::creature::Creature;
use crate::rules::{CaseContext, Exposure};
use crate::time::{Duration, Instant};
use crate::words::is_default;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Timeline {
    /// 0 while it incubates.
    #[serde(skip_serializing_if = "is_default")]
    pub day: i32,
    /// The days pass with nothing to feel.
    #[serde(skip_serializing_if = "is_default")]
    pub silent: bool,
    /// When bed rest began to count, for as long as it is needed.
    #[serde(skip_serializing_if = "is_default")]
    rest_counts: Option<Instant>,
    /// It is waiting for that rest, with no clock but the rest's own.
    #[serde(skip_serializing_if = "is_default")]
    pub stalled: bool,
}

impl Timeline {
    /// The symptoms of today, if there are any.
    pub fn turn(self, early: &Early) -> Option<&Turn> {
        early.turn(self.day).filter(|_| !self.silent)
    }

    pub fn needs_rest(self) -> bool {
        self.rest_counts.is_some()
    }

    /// When the rest that is needed will be complete, if the patient stays in bed.
    pub fn rested(self, early: &Early, creature: &Creature) -> Option<Instant> {
        let since = creature.orders.resting_since?.max(self.rest_counts?);
        Some(since + Duration::DAY * early.rest?.days)
    }

    pub fn delay(&mut self, by: Duration) {
        self.rest_counts.iter_mut().for_each(|at| *at += by);
    }
}

impl CaseState {
    /// The exposure check decides only whether the early illness is felt.
    pub(super) fn incubate(
        &mut self,
        rules: &Definition,
        exposure: &Exposure,
        cx: &mut CaseContext,
    ) {
        let check = factors::endurance(cx.creature(), cx.dc(), "to be spared the early symptoms");
        let check = cx.view().exposed(check, exposure);
        let silent = !exposure.forced && cx.check(check).passed();
        cx.infected();
        self.early = Some(Timeline { silent, ..Timeline::default() });
        self.agenda.set(Timer::Timeline, cx.now() + cx.time("incubation", &rules.early.incubation));
    }

    pub(super) fn pass_day(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let Some(timeline) = &mut self.early else { return };
        let rested = timeline.rested(&rules.early, cx.creature()).is_some_and(|at| at <= cx.now());
        match rules.early.rest.filter(|gate| gate.holds_at() == timeline.day) {
            Some(gate) if timeline.needs_rest() && !rested => {
                timeline.stalled = true;
                cx.remark(format_args!("gets no better without {} days in bed", gate.days));
            }
            _ => self.move_on(rules, 1, cx),
        }
    }

    /// A good day of treatment, which needs no rest but cannot bring day 1 any sooner.
    pub(super) fn hasten(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if self.early.is_some_and(|timeline| (1..rules.early.ends).contains(&timeline.day)) {
            self.move_on(rules, rules.early.pace, cx);
        }
    }

    fn move_on(&mut self, rules: &Definition, days: i32, cx: &mut CaseContext) {
        let (Some(timeline), early) = (&mut self.early, &rules.early) else { return };
        let before = *timeline;
        let day = before.day.saturating_add(days).min(early.ends);
        let gate = early.rest.filter(|gate| (gate.from..=gate.holds_at()).contains(&day));
        let rest_counts =
            gate.filter(|_| !before.silent).map(|_| before.rest_counts.unwrap_or(cx.now()));
        *timeline = Timeline { day, rest_counts, stalled: false, ..before };

        let is_new = |turn: &&Turn| turn.day > before.day;
        if let Some(turn) = timeline.turn(early).filter(is_new) {
            cx.show(&turn.say);
            cx.impose(&turn.effects);
        }
        if let Some(gate) = gate.filter(|_| timeline.needs_rest() && !before.needs_rest()) {
            cx.remark(format_args!("now needs {} days in bed, unbroken, to mend", gate.days));
        }
        if day < early.ends {
            self.agenda.set(Timer::Timeline, cx.now() + Duration::DAY);
        } else if self.ledger.open {
            // Latency waits on how the course turns out.
            self.agenda.cancel(Timer::Timeline);
            cx.subside();
            cx.impose(&[]);
        } else {
            self.move_to(rules, 0, cx);
        }
    }

    /// Times a stalled timeline by the patient's present stay in bed.
    pub(super) fn watch_rest(&mut self, rules: &Definition, cx: &CaseContext) {
        let Some(timeline) = self.early.filter(|timeline| timeline.stalled) else { return };
        match timeline.rested(&rules.early, cx.creature()) {
            Some(at) => self.agenda.set(Timer::Timeline, at.max(cx.now())),
            None => self.agenda.cancel(Timer::Timeline),
        }
    }
}
