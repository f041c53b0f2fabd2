//! Typed parameters, and the values given for them.
//!
//! Whatever takes particulars declares them as [`Param`]s. The parser, the usage line, the menus,
//! the forms and the reference all read that one declaration.

use std::fmt::{self, Display};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::{CreatureId, DiseaseId, Helper};
use crate::limits;
use crate::time::Duration;
use crate::words::{Text, Word, slug};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Param {
    /// The `dc` of `dc=15`.
    pub word: Word,
    /// A noun for the value: "caster level".
    pub about: &'static str,
    pub holds: Holds,
    /// Whether it is written without its word.
    pub bare: bool,
    pub need: Need,
    /// Another word that is taken for it.
    pub alias: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// From the first to the second.
    Number(i32, i32),
    Choice(&'static [&'static str]),
    Creature,
    Creatures,
    /// A creature, or the bare bonus of someone off the roster.
    Helper,
    Disease,
    Condition,
    Duration,
    Text,
    /// The word alone.
    Flag,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Optional,
    /// Optional, and common enough for a menu to take it.
    Usual,
    Required,
}

impl Holds {
    pub const BONUS: Self = Self::Number(-99, 999);
    pub const DC: Self = Self::Number(1, 999);
    pub const POINTS: Self = Self::Number(0, limits::NUMBER);
}

impl Param {
    pub const BY: Self = Self::new("by", "who does it", Holds::Creature);
    pub const HEAL: Self = Self::new("heal", "bonus of someone off the roster", Holds::BONUS);
    pub const CASTER_LEVEL: Self = Self::new("cl", "caster level", Holds::Number(0, 999));
    pub const NEAR: Self = Self::new("near", "who stands close", Holds::Creatures);
    pub const DC: Self = Self::new("dc", "DC", Holds::DC);
    pub const BONUS: Self = Self::new("bonus", "bonus", Holds::BONUS);
    pub const FREE: Self = Self::new("free", "spends none of the casts a day", Holds::Flag);
    /// An action that takes this one inflicts the disease.
    pub const DISEASE: Self = Self::new("disease", "disease", Holds::Disease).required();

    pub const fn new(word: &'static str, about: &'static str, holds: Holds) -> Self {
        Self { word: Word(word), about, holds, bare: false, need: Need::Optional, alias: None }
    }

    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub const fn also(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub const fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    pub const fn usual(self) -> Self {
        Self { need: Need::Usual, ..self }
    }

    pub const fn required(self) -> Self {
        Self { need: Need::Required, ..self }
    }

    /// Whether it is written `word=value`.
    pub fn is_keyed(self) -> bool {
        !self.bare && self.holds != Holds::Flag
    }

    /// The words that give it wherever they stand in a line, if it is given so.
    pub fn keywords(&self) -> &[&'static str] {
        match self.holds {
            Holds::Flag => std::slice::from_ref(&self.word.0),
            Holds::Choice(words) if self.bare => words,
            _ => &[],
        }
    }
}

/// As a usage line has it: `[dc=N]`.
impl Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match self.holds {
            Holds::Number(..) => "N".into(),
            Holds::Choice(words) => words.iter().join("|"),
            Holds::Creature => "NAME".into(),
            Holds::Creatures => "WHO".into(),
            Holds::Helper => "NAME|N".into(),
            Holds::Disease => "DISEASE".into(),
            Holds::Condition => "CONDITION".into(),
            Holds::Duration => "DURATION".into(),
            Holds::Text => slug(self.about).to_uppercase(),
            Holds::Flag => self.word.to_string(),
        };
        let written = if self.is_keyed() { format!("{}={value}", self.word) } else { value };
        if self.need == Need::Required { written.fmt(f) } else { write!(f, "[{written}]") }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Arg {
    Number(i32),
    Word(Word),
    Creature(CreatureId),
    Creatures(Vec<CreatureId>),
    Disease(DiseaseId),
    Duration(Duration),
    Text(Text),
    Flag,
}

impl From<Helper> for Arg {
    fn from(helper: Helper) -> Self {
        match helper {
            Helper::Member(id) => Self::Creature(id),
            Helper::Bonus(bonus) => Self::Number(bonus),
        }
    }
}

/// The values given, in the order of their words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Args(Vec<(Word, Arg)>);

impl Args {
    /// Gives a parameter its value, or with `None` takes it away.
    pub fn with(mut self, param: Param, value: impl Into<Option<Arg>>) -> Self {
        self.0.retain(|(word, _)| *word != param.word);
        let place = self.0.partition_point(|(word, _)| *word < param.word);
        self.0.splice(place..place, value.into().map(|value| (param.word, value)));
        self
    }

    /// Names who does it, as `by=NAME` or `heal=N`.
    pub fn by(self, helper: Option<Helper>) -> Self {
        let others = self.with(Param::BY, None).with(Param::HEAL, None);
        match helper {
            Some(member @ Helper::Member(_)) => others.with(Param::BY, Arg::from(member)),
            bonus => others.with(Param::HEAL, bonus.map(Arg::from)),
        }
    }

    pub fn get(&self, param: Param) -> Option<&Arg> {
        self.0.iter().find(|(word, _)| *word == param.word).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Word, &Arg)> {
        self.0.iter().map(|(word, value)| (*word, value))
    }

    pub fn number(&self, param: Param) -> Option<i32> {
        if let Arg::Number(number) = self.get(param)? { Some(*number) } else { None }
    }

    pub fn word(&self, param: Param) -> Option<Word> {
        if let Arg::Word(word) = self.get(param)? { Some(*word) } else { None }
    }

    /// The value of a [`Holds::Choice`] whose words are in the order of `T`'s variants.
    pub fn choice<T: strum::VariantArray + Copy>(&self, param: Param) -> Option<T> {
        let (Holds::Choice(words), given) = (param.holds, self.word(param)?) else { return None };
        T::VARIANTS.get(words.iter().position(|word| *word == given.0)?).copied()
    }

    pub fn text(&self, param: Param) -> Option<&Text> {
        if let Arg::Text(text) = self.get(param)? { Some(text) } else { None }
    }

    pub fn creatures(&self, param: Param) -> Option<&[CreatureId]> {
        if let Arg::Creatures(who) = self.get(param)? { Some(who) } else { None }
    }

    pub fn disease(&self, param: Param) -> Option<&DiseaseId> {
        if let Arg::Disease(disease) = self.get(param)? { Some(disease) } else { None }
    }

    pub fn duration(&self, param: Param) -> Option<Duration> {
        if let Arg::Duration(length) = self.get(param)? { Some(*length) } else { None }
    }

    pub fn has(&self, param: Param) -> bool {
        self.get(param).is_some()
    }

    pub fn helper(&self, param: Param) -> Option<Helper> {
        match self.get(param)? {
            Arg::Creature(id) => Some(Helper::Member(*id)),
            Arg::Number(bonus) => Some(Helper::Bonus(*bonus)),
            _ => None,
        }
    }

    /// Who does it, by name or by bonus.
    pub fn doer(&self) -> Option<Helper> {
        self.helper(Param::BY).or_else(|| self.helper(Param::HEAL))
    }

    /// Everyone on the roster who is named as a helper.
    pub fn members(&self) -> impl Iterator<Item = CreatureId> {
        self.0
            .iter()
            .filter_map(|(_, arg)| if let Arg::Creature(id) = arg { Some(*id) } else { None })
    }
}
