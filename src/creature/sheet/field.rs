//! The sheet's fields by name, for whatever reads or writes them as text.

use std::fmt::Display;

use strum::{EnumMessage, VariantArray};

use super::Sheet;
use super::value::{immunity, is_npc, label, mean_die, resistance, score};
use crate::creature::{Ability, Save};
use crate::words::{Malformed, Text, number, yes_or_no};
use crate::{limits, text};

/// A field of the sheet. The doc lines are shown in forms and in the manual.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Field {
    /// What the creature is called
    Name,
    /// yes for an NPC; a PC by default
    Npc,
    /// Level or Hit Dice; 1 by default
    Level,
    /// Maximum hit points; 4 a level by default
    Hp,
    /// Strength; 10 by default, - for none
    Str,
    /// Dexterity; 10 by default, - for none
    Dex,
    /// Constitution; 10 by default, - for none and so no disease
    Con,
    /// Intelligence; 10 by default, - for none
    Int,
    /// Wisdom; 10 by default, - for none
    Wis,
    /// Charisma; 10 by default, - for none
    Cha,
    /// Fortitude total as on the sheet; 0 by default
    Fort,
    /// Reflex total as on the sheet; 0 by default
    Ref,
    /// Will total as on the sheet; 0 by default
    Will,
    /// Heal skill total; the Wis modifier by default
    Heal,
    /// Caster level; the level by default
    Cl,
    /// Hit die, or a mix such as 8d6+4d10; 8 by default
    HitDie,
    /// no, mundane (all but supernatural diseases) or all
    Immune,
    /// Words such as humanoid,elf; humanoid by default
    Kind,
    /// Cold resistance, or immune; 0 by default
    Cold,
    /// Endurance bonus for Chronic; Fort by default
    End,
    /// Medicine bonus for Chronic; Heal by default
    Medicine,
    /// Alchemy bonus for Chronic; none by default
    Alchemy,
    /// Maximum spell points for Chronic; none by default
    Sp,
    /// Maximum Essence for Chronic; none by default
    Essence,
    /// Who shares quarters and food; Party for a PC
    Group,
    /// Pause an advance for this creature; yes for a PC
    Watch,
    /// The players have met this creature; yes for a PC
    Known,
    /// The player rolls this creature's saves and checks; no by default
    Rolls,
}

impl From<Ability> for Field {
    fn from(ability: Ability) -> Self {
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha][ability as usize]
    }
}

impl From<Save> for Field {
    fn from(save: Save) -> Self {
        [Self::Fort, Self::Ref, Self::Will][save as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FieldError {
    pub field: Field,
    pub cause: Malformed,
}

/// A value that is known to suit its field. An empty one restores the default.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    field: Field,
    value: Text,
}

impl Edit {
    pub fn new(field: Field, value: &str) -> Result<Self, FieldError> {
        Sheet::default().write(field, value).map_err(|cause| FieldError { field, cause })?;
        Ok(Self { field, value: value.trim().into() })
    }

    pub fn field(&self) -> Field {
        self.field
    }

    pub fn value(&self) -> &str {
        &self.value
    }
}

impl Sheet {
    pub fn with(edits: &[Edit]) -> Self {
        let mut sheet = Self::default();
        edits.iter().for_each(|edit| sheet.apply(edit));
        sheet
    }

    pub fn apply(&mut self, edit: &Edit) {
        let written = self.write(edit.field, &edit.value);
        debug_assert!(written.is_ok(), "an Edit is checked when it is made");
    }

    fn write(&mut self, field: Field, typed: &str) -> Result<(), Malformed> {
        fn set<T>(
            slot: &mut Option<T>,
            typed: &str,
            read: impl Fn(&str) -> Result<T, Malformed>,
        ) -> Result<(), Malformed> {
            *slot = (!typed.is_empty()).then(|| read(typed)).transpose()?;
            Ok(())
        }
        let typed = typed.trim();
        let bonus = |typed: &str| number(typed, -99..=999);
        let pool = |typed: &str| number(typed, 0..=limits::NUMBER);
        let level = |typed: &str| number(typed, 1..=999);
        match field {
            Field::Name => label(typed).map(|name| self.name = name),
            Field::Npc => set(&mut self.npc, typed, is_npc),
            Field::Level => set(&mut self.level, typed, level),
            Field::Hp => set(&mut self.hp, typed, |typed| number(typed, 1..=limits::NUMBER)),
            Field::Str => set(&mut self.str, typed, score),
            Field::Dex => set(&mut self.dex, typed, score),
            Field::Con => set(&mut self.con, typed, score),
            Field::Int => set(&mut self.int, typed, score),
            Field::Wis => set(&mut self.wis, typed, score),
            Field::Cha => set(&mut self.cha, typed, score),
            Field::Fort => set(&mut self.fort, typed, bonus),
            Field::Ref => set(&mut self.reflex, typed, bonus),
            Field::Will => set(&mut self.will, typed, bonus),
            Field::Heal => set(&mut self.heal, typed, bonus),
            Field::Cl => set(&mut self.cl, typed, |typed| number(typed, 0..=999)),
            Field::HitDie => set(&mut self.hit_die, typed, |t| mean_die(t).and_then(|_| label(t))),
            Field::Immune => set(&mut self.immune, typed, immunity),
            Field::Kind => set(&mut self.kind, typed, label),
            Field::Cold => set(&mut self.cold, typed, resistance),
            Field::End => set(&mut self.end, typed, bonus),
            Field::Medicine => set(&mut self.medicine, typed, bonus),
            Field::Alchemy => set(&mut self.alchemy, typed, bonus),
            Field::Sp => set(&mut self.sp, typed, pool),
            Field::Essence => set(&mut self.essence, typed, pool),
            Field::Group => set(&mut self.group, typed, label),
            Field::Watch => set(&mut self.watch, typed, yes_or_no),
            Field::Known => set(&mut self.known, typed, yes_or_no),
            Field::Rolls => set(&mut self.rolls, typed, yes_or_no),
        }
    }

    /// The field as the GM would type it, or `None` where the default stands.
    pub fn read(&self, field: Field) -> Option<Text> {
        fn shown(value: Option<impl Display>) -> Option<Text> {
            value.map(|value| text!("{value}"))
        }
        let flag = |flag: Option<bool>| shown(flag.map(|on| if on { "yes" } else { "no" }));
        match field {
            Field::Name => Some(self.name.clone()),
            Field::Npc => flag(self.npc),
            Field::Level => shown(self.level),
            Field::Hp => shown(self.hp),
            Field::Str => shown(self.str),
            Field::Dex => shown(self.dex),
            Field::Con => shown(self.con),
            Field::Int => shown(self.int),
            Field::Wis => shown(self.wis),
            Field::Cha => shown(self.cha),
            Field::Fort => shown(self.fort),
            Field::Ref => shown(self.reflex),
            Field::Will => shown(self.will),
            Field::Heal => shown(self.heal),
            Field::Cl => shown(self.cl),
            Field::HitDie => self.hit_die.clone(),
            Field::Immune => shown(self.immune),
            Field::Kind => self.kind.clone(),
            Field::Cold if self.cold().is_none() => shown(Some("immune")),
            Field::Cold => shown(self.cold),
            Field::End => shown(self.end),
            Field::Medicine => shown(self.medicine),
            Field::Alchemy => shown(self.alchemy),
            Field::Sp => shown(self.sp),
            Field::Essence => shown(self.essence),
            Field::Group => self.group.clone(),
            Field::Watch => flag(self.watch),
            Field::Known => flag(self.known),
            Field::Rolls => flag(self.rolls),
        }
    }

    /// Holds a sheet read from a file to the same limits as a typed one.
    pub fn check(&self) -> Result<(), FieldError> {
        let mut set = Field::VARIANTS.iter().filter_map(|&field| Some((field, self.read(field)?)));
        set.try_for_each(|(field, value)| Edit::new(field, &value).map(drop))
    }
}
