//! The character sheet as the GM typed it, untouched by harm.

mod field;
mod names;
mod value;

pub use field::{Edit, Field, FieldError};
use serde::{Deserialize, Serialize};
use value::{Rating, mean_die};

use super::{Ability, Save, modifier};
use crate::words::{self, Text, is_default};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Immune {
    No,
    /// To all but supernatural diseases, like a monk.
    Mundane,
    All,
}

/// Declares the sheet with every field but the name optional, and absent from files when unset.
macro_rules! sheet {
    ($($field:ident: $type:ty),+ $(,)?) => {
        /// Only the name is required. An unset field reads as its default, and is known to be assumed.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Sheet {
            pub name: Text,
            $(#[serde(default, skip_serializing_if = "is_default")] $field: Option<$type>,)+
        }
    };
}

sheet! {
    npc: bool, level: i32, hp: i32,
    str: Rating, dex: Rating, con: Rating, int: Rating, wis: Rating, cha: Rating,
    fort: i32, reflex: i32, will: i32, heal: i32, cl: i32,
    hit_die: Text, immune: Immune, kind: Text, cold: Rating,
    end: i32, medicine: i32, alchemy: i32, sp: i32, essence: i32,
    group: Text, watch: bool, known: bool, rolls: bool,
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
        let typed = match ability {
            Ability::Str => self.str,
            Ability::Dex => self.dex,
            Ability::Con => self.con,
            Ability::Int => self.int,
            Ability::Wis => self.wis,
            Ability::Cha => self.cha,
        };
        typed.map_or(Some(10), |rating| rating.0)
    }

    /// The total that the GM typed, if any.
    pub fn typed_save(&self, save: Save) -> Option<i32> {
        [self.fort, self.reflex, self.will][save as usize]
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

    /// The highest face of the average hit die, rounded down.
    pub fn hit_die(&self) -> i32 {
        self.hit_die.as_deref().and_then(|mix| mean_die(mix).ok()).unwrap_or(8)
    }

    pub fn immune(&self) -> Immune {
        self.immune.unwrap_or(Immune::No)
    }

    pub fn is_kind(&self, kind: &str) -> bool {
        let kinds = self.kind.as_deref().unwrap_or("humanoid");
        kinds.split(',').any(|own| words::same(own.trim(), kind))
    }

    /// Cold resistance, or `None` for immunity.
    pub fn cold(&self) -> Option<i32> {
        self.cold.map_or(Some(0), |rating| rating.0)
    }

    /// Endurance, where it is given apart from Fort.
    pub fn end(&self) -> Option<i32> {
        self.end
    }

    /// Medicine, where it is given apart from Heal.
    pub fn medicine(&self) -> Option<i32> {
        self.medicine
    }

    pub fn alchemy(&self) -> Option<i32> {
        self.alchemy
    }

    pub fn sp(&self) -> Option<i32> {
        self.sp
    }

    pub fn essence(&self) -> Option<i32> {
        self.essence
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
