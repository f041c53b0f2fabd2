//! The character sheet as the GM typed it, untouched by harm.

mod edit;
mod field;
mod value;

pub use edit::{Edit, FieldError};
pub use field::{Field, OwnKind, Slot};
pub use value::Edge;
use value::Rating;

use super::{Ability, Save, modifier};
use crate::words::{self, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Immune {
    No,
    /// To all but supernatural diseases, like a monk.
    Mundane,
    All,
}

/// Only the name is required. An unset field reads as its default, and is known to be assumed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    pub name: Text,
    npc: Option<bool>,
    level: Option<i32>,
    hp: Option<i32>,
    scores: [Option<Rating>; 6],
    saves: [Option<i32>; 3],
    heal: Option<i32>,
    cl: Option<i32>,
    immune: Option<Immune>,
    kind: Option<Text>,
    group: Option<Text>,
    watch: Option<bool>,
    known: Option<bool>,
    rolls: Option<bool>,
    pub edge: Option<Edge>,
    /// The fields of games and rulesets, by word.
    own: Vec<OwnValue>,
}

#[derive(Debug, Clone, PartialEq)]
struct OwnValue {
    field: Field,
    number: i32,
    /// As the GM would type it.
    text: Text,
}

impl Sheet {
    pub fn is_npc(&self) -> bool {
        self.npc.unwrap_or(false)
    }

    pub fn level(&self) -> i32 {
        self.level.unwrap_or(1)
    }

    pub fn hp(&self) -> i32 {
        self.hp.unwrap_or(4 * self.level())
    }

    pub fn score(&self, ability: Ability) -> Option<i32> {
        self.scores[ability as usize].map_or(Some(10), |rating| rating.0)
    }

    /// The total that the GM typed, if any.
    pub fn typed_save(&self, save: Save) -> Option<i32> {
        self.saves[save as usize]
    }

    pub fn save(&self, save: Save) -> i32 {
        self.typed_save(save).unwrap_or(0)
    }

    pub fn heal(&self) -> i32 {
        self.heal.unwrap_or_else(|| modifier(self.score(Ability::Wis)))
    }

    pub fn assumes_heal(&self) -> bool {
        self.heal.is_none()
    }

    pub fn assumes_caster_level(&self) -> bool {
        self.cl.is_none()
    }

    pub fn caster_level(&self) -> i32 {
        self.cl.unwrap_or_else(|| self.level())
    }

    pub fn immune(&self) -> Immune {
        self.immune.unwrap_or(Immune::No)
    }

    pub fn is_kind(&self, kind: &str) -> bool {
        let kinds = self.kind.as_deref().unwrap_or("humanoid");
        kinds.split(',').any(|own| words::same(own.trim(), kind))
    }

    fn own_value(&self, field: Field) -> Option<&OwnValue> {
        self.own.iter().find(|own| own.field.word == field.word)
    }

    /// The figure in a game's or a ruleset's own field, if it is set.
    pub fn number(&self, field: Field) -> Option<i32> {
        self.own_value(field).map(|own| own.number)
    }

    /// Whether a field of [`OwnKind::Words`] holds the word at this place in its list.
    pub fn lists(&self, field: Field, place: usize) -> bool {
        self.number(field).is_some_and(|bits| bits >> place & 1 == 1)
    }

    pub fn own_numbers(&self) -> impl Iterator<Item = (Field, i32)> {
        self.own.iter().map(|own| (own.field, own.number))
    }

    pub fn group(&self) -> &str {
        self.group.as_deref().unwrap_or(if self.is_npc() { &self.name } else { "Party" })
    }

    pub fn is_watched(&self) -> bool {
        self.watch.unwrap_or(!self.is_npc())
    }

    pub fn is_known(&self) -> bool {
        self.known.unwrap_or(!self.is_npc())
    }

    pub fn rolls_own(&self) -> bool {
        self.rolls.unwrap_or(false)
    }
}
