//! What is true of a case under any ruleset.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CaseParams;
use crate::time::{Duration, Instant, Span};
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseInfo {
    pub since: Instant,
    pub params: CaseParams,
    /// Who or what passed it on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub knowledge: Knowledge,
    /// The highest stage that it has entered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worst: u8,
    /// The line last read to the player, for as long as there are symptoms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symptoms: Option<Text>,
}

/// What the players know of a case.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema,
)]
#[strum(serialize_all = "lowercase")]
pub enum Knowledge {
    /// Nothing, until the first symptom.
    #[default]
    Hidden,
    /// Nothing, symptoms or no, until the GM reveals it.
    Concealed,
    /// Symptoms and felt penalties, with no name.
    Showing,
    Diagnosed,
}

impl Knowledge {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Showing | Self::Diagnosed)
    }
}

/// Where a case is, in the terms that the engine needs.
#[derive(Debug, Clone, Copy, Default)]
pub struct CaseStatus<'a> {
    /// 0 until the illness is active. A ruleset with no stages then gives 1.
    pub stage: u8,
    pub phase: Phase,
    /// The daily healing that the case's own rule replaces.
    pub covers: Covers,
    /// How it passes to others, while it does.
    pub spread: Option<Spread<'a>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    /// The save that decides whether it takes hold is still to come.
    Pending,
    /// Caught, with nothing to feel.
    #[default]
    Incubating,
    Active,
    /// At a stage that no save leads back from.
    Transformed,
    /// The disease is over, but a coma outlasts it.
    Lingering,
    /// The illness is over, but it may come back.
    Dormant,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Covers {
    pub abilities: bool,
    pub hp: bool,
}

impl Covers {
    pub const NOTHING: Self = Self { abilities: false, hp: false };
    pub const ABILITIES: Self = Self { abilities: true, hp: false };
    pub const ALL: Self = Self { abilities: true, hp: true };

    pub fn without(self, taken: Self) -> Self {
        Self { abilities: self.abilities && !taken.abilities, hp: self.hp && !taken.hp }
    }
}

/// The pace of contagion.
#[derive(Debug, Clone, Copy)]
pub struct Spread<'a> {
    /// How often those nearby are exposed.
    pub every: Duration,
    /// How long a passed save protects, where that is rolled and not simply `every`.
    pub respite: Option<&'a Span>,
}

impl Spread<'_> {
    pub const DAILY: Self = Self { every: Duration::DAY, respite: None };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Ending {
    /// The first save, where it comes late, threw it off.
    Resisted,
    Recovered,
    Cured,
    /// It did its lasting harm and burned out.
    Spent,
    /// The host died, of this or of anything else.
    Died,
    /// The GM struck it out, leaving no aftermath.
    Dismissed,
}
