//! Cards for what is not a disease: spells, conditions, and a summary of each ruleset.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use strum::VariantArray;

use super::{assets, notation};
use crate::creature::Condition;
use crate::games::GameId;
use crate::rules::ActionId;
use crate::rulesets;
use crate::rulesets::RulesetId;
use crate::words::{Text, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Topic {
    Ruleset(RulesetId),
    Spell(Word),
    Condition(Condition),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub topic: Topic,
    /// The games in which it holds.
    #[serde(skip)]
    pub games: Vec<GameId>,
    /// Labelled paragraphs.
    pub rows: Vec<(Text, Text)>,
}

impl Reference {
    /// A test holds these to cover every ruleset, spell and condition.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Reference>> = LazyLock::new(|| {
            let mut all: Vec<Reference> =
                GameId::VARIANTS.iter().flat_map(|&game| Reference::filed_under(game)).collect();
            for &game in GameId::VARIANTS {
                let own = all
                    .iter()
                    .filter(|card| card.games[0] == game)
                    .map(|card| card.topic)
                    .collect_vec();
                let lent = all.iter_mut().filter(|card| Some(card.games[0]) == game.builds_on());
                lent.filter(|card| card.topic.is_in(game) && !own.contains(&card.topic))
                    .for_each(|card| card.games.push(game));
            }
            all
        });
        &ALL
    }

    fn filed_under(game: GameId) -> impl Iterator<Item = Self> {
        let files = assets(&format!("cards/{}", game.word())).into_iter();
        let cards = files.flat_map(|(_, text)| notation::read::<Vec<Self>>(text)).flatten();
        cards.map(move |card| Self { games: vec![game], ..card })
    }
}

impl Topic {
    fn is_in(self, game: GameId) -> bool {
        let catalog = rulesets::catalog(game);
        match self {
            Self::Ruleset(ruleset) => ruleset.games().contains(&game),
            Self::Spell(spell) => catalog.action(ActionId::Cast(spell)).is_some(),
            Self::Condition(condition) => catalog.conditions().contains(&condition),
        }
    }
}
