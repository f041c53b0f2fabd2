//! The rulesets, a folder each, and the one list of them.

mod dispatch;

use std::sync::LazyLock;

use strum::VariantArray;

use crate::creature::DiseaseId;
use crate::games::GameId;
use crate::params::Param;
use crate::rules::{ActionId, ActionSpec, Catalog};

pub mod chronic;
pub mod fifth;
pub mod onset;
pub mod pf1;
pub mod pf2;
pub mod srd;
pub mod staged;

#[cfg(test)]
pub mod toy;
pub mod tracks;
pub mod virulence;

use fifth::revised as fifth_2024;

dispatch::rulesets! { $
    Staged in staged for [D35, Pf1],
    Tracks in tracks for [D35, Pf1],
    Onset in onset for [D35, Pf1],
    Virulence in virulence for [D35, Pf1],
    Chronic in chronic for [D35, Pf1],
    Srd in srd for [D35, Pf1],
    Pf1 in pf1 for [Pf1],
    Pf2 in pf2 for [Pf2],
    Fifth in fifth for [Fifth],
    Fifth2024 in fifth_2024 for [Fifth2024],
    #[cfg(test)]
    Toy in toy for [D35],
}

// After the list, which gives it `each!`.
mod forward;

impl RulesetId {
    /// The ruleset that a disease's id names.
    pub fn of(disease: &DiseaseId) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|ruleset| ruleset.info().word == disease.ruleset())
    }

    /// The game that it was written for.
    pub fn game(self) -> GameId {
        self.games()[0]
    }

    pub fn in_game(game: GameId) -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied().filter(move |ruleset| ruleset.games().contains(&game))
    }

    /// The name as prose writes it.
    pub fn title(self) -> &'static str {
        self.info().title
    }
}

impl std::fmt::Display for RulesetId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.info().word.fmt(f)
    }
}

/// The words of a game and of these rulesets.
pub fn catalog_with(game: GameId, rulesets: impl IntoIterator<Item = RulesetId>) -> Catalog {
    let rulesets = rulesets.into_iter().map(|ruleset| ruleset.info().vocabulary);
    [game.rules().vocabulary()].into_iter().chain(rulesets).collect()
}

/// Every word that a campaign of this game understands.
pub fn catalog(game: GameId) -> &'static Catalog {
    static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
        GameId::VARIANTS.iter().map(|&game| catalog_with(game, RulesetId::in_game(game))).collect()
    });
    &CATALOGS[game as usize]
}

/// An action of any game. The log may hold one from a game that the campaign has since left.
pub fn action(id: ActionId) -> Option<&'static ActionSpec> {
    GameId::VARIANTS.iter().find_map(|&game| catalog(game).action(id))
}

/// What an action is called.
pub fn action_name(id: ActionId) -> String {
    action(id).map_or_else(|| crate::words::spaced(id.word()), ToString::to_string)
}

/// What a disease's ruleset calls one variety of it.
pub fn variety_word(disease: &DiseaseId) -> &'static str {
    RulesetId::of(disease).map_or("variety", |ruleset| ruleset.info().variety_word())
}

/// Every option that picks a variety, under whichever ruleset.
pub fn varieties() -> impl Iterator<Item = Param> + Clone {
    RulesetId::VARIANTS.iter().filter_map(|ruleset| ruleset.info().variety)
}
