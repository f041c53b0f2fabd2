//! The sheet's fields. Those here are understood in every game; games and rulesets add their own.

use std::fmt::{self, Display};

use crate::creature::{Ability, Save};
use crate::words::slug;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub word: &'static str,
    /// Shown in forms and in the manual.
    pub about: &'static str,
    /// Other names that people and spreadsheets give it, without spaces.
    pub aliases: &'static [&'static str],
    pub slot: Slot,
}

/// Where a field's value is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Name,
    Npc,
    Level,
    Hp,
    Score(Ability),
    /// The same score, in a game that writes only its modifier.
    Modifier(Ability),
    Save(Save),
    Heal,
    CasterLevel,
    Immune,
    Kind,
    Group,
    Watch,
    Known,
    Rolls,
    Edge,
    /// Under its word, for the game or ruleset that declared it.
    Own(OwnKind),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnKind {
    Bonus,
    /// A bonus that a helper may roll, and the ability that moves it.
    Skill(Ability),
    /// A maximum that a disease can lower, by the name that [`Effect::Pool`] gives it.
    ///
    /// [`Effect::Pool`]: crate::creature::Effect::Pool
    Pool(&'static str),
    /// Points off each hit, or `immune`, which reads as the greatest number.
    Resistance,
    /// A die or a mix of dice, which reads as their mean size.
    Die,
    /// Any of these words, with commas between. See [`Sheet::lists`](super::Sheet::lists).
    Words(&'static [&'static str]),
}

impl Field {
    pub const NAME: Self = Self::new("name", "What the creature is called", Slot::Name).also(&[
        "character",
        "charactername",
        "creature",
    ]);
    pub const NPC: Self = Self::new("npc", "yes for an NPC; a PC by default", Slot::Npc);
    pub const LEVEL: Self = Self::new("level", "Level or Hit Dice; 1 by default", Slot::Level)
        .also(&["lvl", "lv", "hd", "hitdice", "levelhd", "characterlevel"]);
    pub const HP: Self = Self::new("hp", "Maximum hit points; 4 a level by default", Slot::Hp)
        .also(&["hitpoints", "maxhp", "hpmax", "maxhitpoints", "maximumhp"]);
    pub const STR: Self =
        Self::new("str", "Strength; 10 by default, - for none", Slot::Score(Ability::Str))
            .also(&["strength"]);
    pub const DEX: Self =
        Self::new("dex", "Dexterity; 10 by default, - for none", Slot::Score(Ability::Dex))
            .also(&["dexterity"]);
    pub const CON: Self = Self::new(
        "con",
        "Constitution; 10 by default, - for none and so no disease",
        Slot::Score(Ability::Con),
    )
    .also(&["constitution"]);
    pub const INT: Self =
        Self::new("int", "Intelligence; 10 by default, - for none", Slot::Score(Ability::Int))
            .also(&["intelligence"]);
    pub const WIS: Self =
        Self::new("wis", "Wisdom; 10 by default, - for none", Slot::Score(Ability::Wis))
            .also(&["wisdom"]);
    pub const CHA: Self =
        Self::new("cha", "Charisma; 10 by default, - for none", Slot::Score(Ability::Cha))
            .also(&["charisma"]);
    pub const FORT: Self =
        Self::new("fort", "Fortitude total as on the sheet; 0 by default", Slot::Save(Save::Fort))
            .also(&["fortitude", "fortsave", "fortitudesave"]);
    pub const REF: Self =
        Self::new("ref", "Reflex total as on the sheet; 0 by default", Slot::Save(Save::Ref))
            .also(&["reflex", "refsave", "reflexsave"]);
    pub const WILL: Self =
        Self::new("will", "Will total as on the sheet; 0 by default", Slot::Save(Save::Will))
            .also(&["willsave"]);
    pub const HEAL: Self =
        Self::new("heal", "Heal skill total; the Wis modifier by default", Slot::Heal)
            .also(&["healskill"]);
    pub const CL: Self = Self::new("cl", "Caster level; the level by default", Slot::CasterLevel)
        .also(&["casterlevel"]);
    pub const IMMUNE: Self =
        Self::new("immune", "no, mundane (all but supernatural diseases) or all", Slot::Immune);
    pub const KIND: Self =
        Self::new("kind", "Words such as humanoid,elf; humanoid by default", Slot::Kind);
    pub const GROUP: Self =
        Self::new("group", "Who shares quarters and food; Party for a PC", Slot::Group);
    pub const WATCH: Self =
        Self::new("watch", "Pause an advance for this creature; yes for a PC", Slot::Watch);
    pub const KNOWN: Self =
        Self::new("known", "The players have met this creature; yes for a PC", Slot::Known);
    pub const ROLLS: Self = Self::new(
        "rolls",
        "The player rolls this creature's saves and checks; no by default",
        Slot::Rolls,
    );

    pub const EDGE: Self = Self::new(
        "edge",
        "A standing bonus against disease, or advantage; none by default",
        Slot::Edge,
    );

    /// Who the creature is, which comes before any game's figures.
    pub const IDENTITY: &[Self] = &[Self::NAME, Self::NPC];
    /// Its place at the table, which comes after them.
    pub const PLACE: &[Self] = &[Self::GROUP, Self::WATCH, Self::KNOWN, Self::ROLLS];

    const fn new(word: &'static str, about: &'static str, slot: Slot) -> Self {
        Self { word, about, aliases: &[], slot }
    }

    /// A field that only one game or ruleset has.
    pub const fn own(word: &'static str, about: &'static str, kind: OwnKind) -> Self {
        Self::new(word, about, Slot::Own(kind))
    }

    /// The same field, as another game explains it.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// The one of `fields` that a heading or a word names, whatever its case and spacing.
    pub fn named(typed: &str, mut fields: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let bare = slug(typed).replace('-', "");
        let spells = |field: &Self| field.word.chars().filter(|c| *c != '-').eq(bare.chars());
        fields.clone().find(spells).or_else(|| fields.find(|it| it.aliases.contains(&&*bare)))
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word.fmt(f)
    }
}

impl From<Ability> for Field {
    fn from(ability: Ability) -> Self {
        [Self::STR, Self::DEX, Self::CON, Self::INT, Self::WIS, Self::CHA][ability as usize]
    }
}

impl From<Save> for Field {
    fn from(save: Save) -> Self {
        [Self::FORT, Self::REF, Self::WILL][save as usize]
    }
}
