//! The character sheet as the GM typed it, untouched by harm.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{EnumMessage, VariantArray};

use super::{Ability, Save, modifier};
use crate::words::{self, Malformed, Text, is_default, number, plain, yes_or_no};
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Immune {
    No,
    /// To all but supernatural diseases, like a monk.
    Mundane,
    All,
}

/// A number, or the lack that the sheet shows in its place: no score, no limit to resistance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Rating(Option<i32>);

impl Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(rating) => rating.fmt(f),
            None => f.write_str("-"),
        }
    }
}

impl FromStr for Rating {
    type Err = Malformed;

    fn from_str(typed: &str) -> Result<Self, Malformed> {
        match typed {
            "-" | "–" | "—" | "--" => Ok(Self(None)),
            _ => number(typed, 0..=999).map(|rating| Self(Some(rating))),
        }
    }
}

words::stored_as_text!(Rating);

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

fn label(typed: &str) -> Result<Text, Malformed> {
    let label: Text = plain(typed).split_whitespace().join(" ").into();
    if (1..=limits::NAME).contains(&label.chars().count()) {
        return Ok(label);
    }
    Err(Malformed::new(typed, text!("1 to {} characters long", limits::NAME)))
}

fn score(typed: &str) -> Result<Rating, Malformed> {
    let score = typed.parse().ok().filter(|score| *score != Rating(Some(0)));
    score.ok_or_else(|| Malformed::new(typed, "a score from 1 to 999, or - for none"))
}

fn resistance(typed: &str) -> Result<Rating, Malformed> {
    if words::same(typed, "immune") {
        return Ok(Rating(None));
    }
    let points =
        number(typed, 0..=999).map_err(|_| Malformed::new(typed, "0 to 999, or immune"))?;
    Ok(Rating(Some(points)))
}

fn is_npc(typed: &str) -> Result<bool, Malformed> {
    match typed.to_lowercase().as_str() {
        "npc" => Ok(true),
        "pc" => Ok(false),
        _ => yes_or_no(typed),
    }
}

fn immunity(typed: &str) -> Result<Immune, Malformed> {
    match (typed.to_lowercase().as_str(), yes_or_no(typed)) {
        ("mundane", _) => Ok(Immune::Mundane),
        ("all", _) | (_, Ok(true)) => Ok(Immune::All),
        ("none", _) | (_, Ok(false)) => Ok(Immune::No),
        _ => Err(Malformed::new(typed, "no, mundane or all")),
    }
}

/// The level-weighted size of `8`, `d10` or `8d6+4d10`.
fn mean_die(mix: &str) -> Result<i32, Malformed> {
    let (mut levels, mut faces) = (0, 0);
    for term in mix.to_lowercase().split('+').take(limits::NAME) {
        let (count, sides) = term.trim().split_once('d').unwrap_or(("", term));
        let count = if count.is_empty() { Ok(1) } else { number(count, 1..=999) };
        let (Ok(count), Ok(sides)) = (count, number(sides, 1..=100)) else {
            return Err(Malformed::new(mix, "a hit die like 8, d10 or 8d6+4d10"));
        };
        levels += count;
        faces += count * sides;
    }
    Ok(faces / levels)
}
