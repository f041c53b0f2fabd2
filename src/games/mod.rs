//! The games, a folder each, and the one list of them.

pub mod d35;
pub mod fifth;
pub mod pf1;
pub mod pf2;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::creature::Rulebook;
use crate::rules::Game;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    strum::VariantArray,
    Serialize,
    Deserialize,
    JsonSchema,
)]
pub enum GameId {
    #[default]
    D35,
    Pf1,
    Pf2,
    Fifth,
    Fifth2024,
}

impl GameId {
    pub fn rules(self) -> &'static dyn Game {
        match self {
            Self::D35 => &d35::D35,
            Self::Pf1 => &pf1::Pf1,
            Self::Pf2 => &pf2::Pf2,
            Self::Fifth => &fifth::Edition::Original,
            Self::Fifth2024 => &fifth::Edition::Revised,
        }
    }

    /// Its name in JSON, and its folder of cards.
    pub fn word(self) -> &'static str {
        match self {
            Self::D35 => "d35",
            Self::Pf1 => "pf1",
            Self::Pf2 => "pf2",
            Self::Fifth => "5e",
            Self::Fifth2024 => "5e-2024",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::D35 => "3.5",
            Self::Pf1 => "PF1",
            Self::Pf2 => "PF2",
            Self::Fifth => "5E",
            Self::Fifth2024 => "5E 2024",
        }
    }

    /// The game whose cards serve for any spell or condition that this one has no card for.
    pub fn builds_on(self) -> Option<Self> {
        match self {
            Self::D35 | Self::Pf2 => None,
            Self::Pf1 => Some(Self::D35),
            Self::Fifth => None,
            Self::Fifth2024 => Some(Self::Fifth),
        }
    }

    /// The game whose arithmetic this is.
    pub fn of(rulebook: Rulebook) -> Self {
        Self::VARIANTS.iter().copied().find(|game| game.rulebook() == rulebook).unwrap_or_default()
    }

    pub fn rulebook(self) -> Rulebook {
        Rulebook(self.rules())
    }
}
