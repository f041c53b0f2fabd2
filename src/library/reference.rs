//! Cards for what is not a disease: spells, conditions, and a summary of each ruleset.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{assets, notation};
use crate::creature::Condition;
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
    /// Labelled paragraphs.
    pub rows: Vec<(Text, Text)>,
}

impl Reference {
    /// A test holds these to cover every ruleset, spell and condition.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Reference>> = LazyLock::new(|| {
            let files = assets("cards").into_iter().flat_map(notation::read::<Vec<Reference>>);
            files.flatten().collect()
        });
        &ALL
    }
}
