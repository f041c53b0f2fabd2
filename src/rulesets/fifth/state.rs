//! Where one case has got to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Course, Spreads};
use crate::creature::Ability;
use crate::rules::{Agenda, CaseStatus, Covers, Phase, Spread};
use crate::time::Instant;
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseState {
    /// 0 until onset.
    pub(super) stage: u8,
    pub(super) agenda: Agenda<Timer>,
    /// The DC of the later saves.
    pub(super) dc: i32,
    /// The case's own DC when `dc` was last set, to tell when the GM has changed it.
    pub(super) given_dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) passes: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) failures: u8,
    /// The size of the penalty to sight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) dimmed: u8,
    /// The ability whose saves have disadvantage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) weakened: Option<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) doses: u8,
    /// A dose is waiting to hold off the next toll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) dosed: bool,
    /// The saves that the present fit has left to run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fit_rounds: u8,
    /// The start of the bed rest that recuperation is counted from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) resting_since: Option<Instant>,
    /// Recuperating has ended its limit on healing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) heals: bool,
    /// What its effects were last laid for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) surroundings: Surroundings,
}

/// What outside the case changes its effects.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Surroundings {
    pub suppressed: bool,
    pub submerged: bool,
}

/// Ties fall in this order.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum Timer {
    Onset,
    End,
    /// The advantage from recuperating runs out.
    Vigour,
    Recuperate,
    /// A dose wears off.
    Dose,
    Fit,
    Clock,
}

impl CaseState {
    pub(super) fn is_incubating(&self) -> bool {
        self.stage == 0
    }

    /// Whether its symptoms are at work.
    pub(super) fn is_felt(&self) -> bool {
        !self.is_incubating() && !self.surroundings.suppressed
    }

    pub(super) fn is_running(&self, timer: Timer) -> bool {
        self.agenda.due(timer).is_some()
    }

    pub(super) fn status(&self, course: &Course) -> CaseStatus<'static> {
        if self.is_incubating() {
            return CaseStatus::default();
        }
        let spreads = matches!(course.spreads, Spreads::Near | Spreads::Touch) && self.is_felt();
        // Recuperating serves one disease, so a case claims it as it would a day's healing.
        let covers =
            if self.is_running(Timer::Recuperate) { Covers::ABILITIES } else { Covers::NOTHING };
        CaseStatus {
            stage: self.stage,
            phase: Phase::Active,
            covers,
            spread: spreads.then_some(Spread::DAILY),
        }
    }
}
