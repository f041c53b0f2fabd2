//! The six abilities and the three saves.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize, JsonSchema,
)]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize, JsonSchema,
)]
pub enum Save {
    Fort,
    Ref,
    Will,
}

impl Save {
    pub fn ability(self) -> Ability {
        match self {
            Self::Fort => Ability::Con,
            Self::Ref => Ability::Dex,
            Self::Will => Ability::Wis,
        }
    }
}

/// A missing score has a modifier of 0.
pub fn modifier(score: Option<i32>) -> i32 {
    score.map_or(0, |score| (score - 10).div_euclid(2))
}
