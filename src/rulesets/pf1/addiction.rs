//! An addiction's DC, which doses raise and clean days lower.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::{Step, Timer};
use super::{CaseState, Definition};
use crate::rules::{CaseContext, CaseView};
use crate::time::{Duration, Instant};

const STEP: i32 = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Habit {
    /// How far the DC stands over the drug's own, and the furthest that it has.
    excess: i32,
    peak: i32,
    /// Until when the drug is working.
    pub high: Option<Instant>,
}

impl Habit {
    fn move_to(&mut self, excess: i32, cx: &mut CaseContext) {
        let by = excess - std::mem::replace(&mut self.excess, excess);
        if by != 0 {
            cx.change_params(|params| params.dc = (params.dc + by).clamp(1, 999));
            let dc = cx.dc();
            cx.remark(format_args!("now saves against DC {dc}"));
        }
    }

    pub fn pass_a_day(&mut self, cx: &mut CaseContext) {
        self.move_to((self.excess - STEP).max(0), cx);
    }

    /// How far over the drug's own DC another dose would put it. The last dose's damage is
    /// whatever ability damage the GM has given.
    fn after_dose(&self, view: &CaseView) -> i32 {
        self.peak + if view.creature.is_damaged_by(&None, None) { STEP } else { 0 }
    }

    pub fn dc_after_dose(&self, view: &CaseView) -> i32 {
        view.dc() - self.excess + self.after_dose(view)
    }
}

impl CaseState {
    pub(super) fn dose(&mut self, rules: &Definition, works_for: Duration, cx: &mut CaseContext) {
        self.habit.peak = self.habit.after_dose(&cx.view());
        self.habit.move_to(self.habit.peak, cx);
        self.habit.high = Some(cx.now() + works_for);
        self.time_relief();
        self.passes = 0;
        // Otherwise daily doses would put the craving off for ever, along with the save.
        if self.step == Step::Incubating {
            self.reach_onset(rules, cx);
        }
        self.agenda.set(Timer::Course, cx.now() + rules.every);
    }
}
