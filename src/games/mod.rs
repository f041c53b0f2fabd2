//! The games, a folder each, and the one list of them.

pub mod d35;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::creature::Rulebook;
use crate::rules::Game;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::VariantArray, Serialize, Deserialize,
)]
pub enum GameId {
    #[default]
    D35,
}

impl GameId {
    pub fn rules(self) -> &'static dyn Game {
        match self {
            Self::D35 => &d35::D35,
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
