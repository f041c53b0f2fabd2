//! One case of a PF2 disease.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stage::Sense;
use crate::time::{Duration, Instant};
use crate::words::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseState {
    pub(super) step: Step,
    /// When the step is over.
    pub(super) due: Instant,
    /// When the maximum duration is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ends: Option<Instant>,
    /// Since when daylight has stopped the clock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) halted: Option<Instant>,
    /// The last save against a virulent disease was the first of two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) passed: bool,
    /// Treat Disease since the last save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) treated: Option<Treated>,
    /// Someone with Inoculation has treated it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) inoculated: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cursed: bool,
    /// Cleanse affliction has dropped its one stage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cleansed: bool,
    /// When a legendary medic last tried.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) attended: Option<Instant>,
    /// How much of this stage's sickened value is gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) retched: i32,
    /// In the order that they go.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) senses: Vec<Sense>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) enum Step {
    /// Waiting to arrive at a stage.
    Onset(u8, Arrival),
    /// At a stage, for so long.
    Stage(u8, Duration),
    /// Over for now, but it recurs.
    Dormant,
}

/// How much of a stage's damage lands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) enum Arrival {
    Full,
    Halved,
    Harmless,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Treated {
    pub bonus: i32,
    /// A success on the save is a critical one.
    pub robust: bool,
}

impl CaseState {
    pub(super) fn new(cursed: bool, now: Instant) -> Self {
        let (ends, halted, passed, treated, inoculated, cleansed, attended, retched, senses) =
            Default::default();
        let step = Step::Onset(1, Arrival::Full);
        Self {
            step,
            due: now,
            ends,
            halted,
            passed,
            treated,
            inoculated,
            cursed,
            cleansed,
            attended,
            retched,
            senses,
        }
    }

    /// 0 when it is at none.
    pub(super) fn stage(&self) -> u8 {
        if let Step::Stage(stage, _) = self.step { stage } else { 0 }
    }

    /// The end of the maximum duration, if that comes no later than the next save.
    pub(super) fn ends_first(&self) -> Option<Instant> {
        self.ends.filter(|ends| *ends <= self.due)
    }

    pub(super) fn delay(&mut self, by: Duration) {
        self.due += by;
        [&mut self.ends, &mut self.halted].into_iter().flatten().for_each(|at| *at += by);
    }
}
