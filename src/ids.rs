//! How creatures and diseases are referred to.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::words::Text;

/// Stays with a creature through renames, and is never given to another.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct CreatureId(pub u32);

/// A disease under one ruleset, such as `staged/filth-fever`.
#[derive(
    Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct DiseaseId(pub Text);

impl DiseaseId {
    /// The part before the slash.
    pub fn ruleset(&self) -> &str {
        self.0.split_once('/').map_or("", |(ruleset, _)| ruleset)
    }

    /// The part after it.
    pub fn slug(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(_, slug)| slug)
    }
}

impl Display for DiseaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The disease behind some harm, if one was.
pub type Cause = Option<DiseaseId>;

/// Whoever makes a check for a patient.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Helper {
    Member(CreatureId),
    /// Someone off the roster, known only by a skill bonus.
    Bonus(i32),
}
