//! Recovery by a count of passed saves, which more than one ruleset uses.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CaseContext, CaseInfo, Ending, Faults, Gauge};
use crate::words::{Text, counted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Cure {
    Saves(u8),
    InARow(u8),
    MagicOnly,
}

impl Default for Cure {
    fn default() -> Self {
        Self::InARow(2)
    }
}

impl Cure {
    pub fn validate(self, faults: &mut Faults) {
        let curable = !matches!(self, Self::Saves(0) | Self::InARow(0));
        faults.require(curable, "cure", "needs at least 1 save");
    }

    /// What the count is called and where it ends, for a case whose severity the GM may have changed.
    fn target(self, info: &CaseInfo) -> Option<(&'static str, u8)> {
        let (name, usual) = match self {
            Self::Saves(saves) => ("successes", saves),
            Self::InARow(saves) => ("saves in a row", saves),
            Self::MagicOnly => return None,
        };
        Some((name, info.params.successes.unwrap_or(usual)))
    }

    /// Whether one more pass would end the case.
    pub fn is_one_short(self, passes: u8, info: &CaseInfo) -> bool {
        self.target(info).is_some_and(|(_, needed)| passes.saturating_add(1) >= needed)
    }

    /// Counts a save among the case's `passes`, and ends the case once there are enough.
    pub fn count(self, passed: bool, passes: &mut u8, cx: &mut CaseContext) {
        match self.target(cx.info()) {
            Some((name, needed)) if passed => {
                *passes = passes.saturating_add(1);
                cx.tally(name, (*passes).into(), needed.into());
                if *passes >= needed {
                    cx.end(Ending::Recovered);
                }
            }
            Some((name, needed)) if matches!(self, Self::InARow(_)) && *passes > 0 => {
                *passes = 0;
                cx.tally(name, 0, needed.into());
            }
            _ => {}
        }
    }

    pub fn gauge(self, passes: u8, info: &CaseInfo) -> Gauge {
        match self.target(info) {
            Some((name, needed)) => Gauge::Pips(name, passes.into(), needed.into()),
            None => Gauge::Figure("cure", Text::new_static("only by magic")),
        }
    }
}

impl Display for Cure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Saves(saves) | Self::InARow(saves @ 1) => counted(saves, "save").fmt(f),
            Self::InARow(saves) => write!(f, "{saves} saves in a row"),
            Self::MagicOnly => f.write_str("Only magic"),
        }
    }
}

/// A word for the count of saves that ends a case.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum::Display,
    strum::VariantArray,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Mild,
    Moderate,
    Severe,
    Fatal,
}

impl Severity {
    pub fn successes(self) -> u8 {
        [2, 3, 4, 4][self as usize]
    }
}
