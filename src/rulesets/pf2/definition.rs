//! A PF2 disease as its file states it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Condition, Effect, Save};
use crate::dice::Dice;
use crate::rules::Rising;
use crate::time::{Duration, Span};
use crate::words::{Text, Word, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    #[serde(default = "fortitude")]
    pub save: Save,
    /// None for a spell's, which is the caster's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub onset: Span,
    /// The carriers that give it with another onset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub onset_from: Vec<(Text, Span)>,
    /// The maximum duration, counted from the end of the onset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maximum: Option<Duration>,
    pub stages: Vec<Stage>,
    /// In force at every stage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locks: Vec<Lock>,
    /// Until it is counteracted, a curse keeps the case from ending and its damage from healing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub curse: bool,
    /// Circumstance modifiers to the saves of some kinds of creature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind_saves: Vec<(Text, i32)>,
    /// Cold damage gives a save with this circumstance bonus, which cannot make things worse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cold_save: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub daylight_halts: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub operation: Option<Operation>,
    /// How long a passed first save or a recovery protects.
    #[serde(default, skip_serializing_if = "is_default")]
    pub immune_for: Option<Duration>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub recurs: Option<Recurrence>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rises: Option<Rising>,
    /// From this stage, a host rises whatever it dies of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rises_from: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub remains: Option<Remains>,
}

fn fortitude() -> Save {
    Save::Fort
}

fn a_day() -> Span {
    Span::exact(Duration::DAY)
}

/// Only `Virulent` and `Incapacitation` change the rules. The others are for the card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
#[strum(serialize_all = "lowercase")]
pub enum Trait {
    Arcane,
    Cold,
    Contact,
    Curse,
    Divine,
    Emotion,
    Fungus,
    Incapacitation,
    Mental,
    Occult,
    Poison,
    Primal,
    Virulent,
    Void,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    #[serde(default = "a_day")]
    pub lasts: Span,
    /// Dealt on each arrival, each with its type.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Vec<(Dice, Word)>,
    /// They last as long as the stage, but for conditions with an ending of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// Added to the drained value on each arrival.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drains: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefly: Vec<(Effect, Duration)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub for_good: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bleed: Option<Bleed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub healing: Mending,
    /// How many senses are lost, picked at random.
    #[serde(default, skip_serializing_if = "is_default")]
    pub senses: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locks: Vec<Lock>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when_hurt: Option<Reaction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spreads: Option<Spreading>,
    /// What comes out of the host.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spawns: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Then,
    /// A stage with no line has no symptoms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: Option<Text>,
}

/// What follows the arrival at a stage.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Then {
    #[default]
    Saves,
    Dies,
    Ends,
    /// The case ends, and the host is this from then on, and immune.
    Becomes(Text),
    Stage(u8),
}

/// What cannot be recovered from while the disease lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Lock {
    /// The disease's own.
    Damage,
    /// Any that is taken while ill, once the case has reached this stage.
    ColdDamageFrom(u8),
    Condition(Condition),
    /// Retching cannot take sickened under this value.
    SickenedAt(i32),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Mending {
    #[default]
    Usual,
    Halved,
    Stopped,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bleed {
    pub dice: Dice,
    /// One that keeps coming back is only a reminder. Any other is rolled out to its end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: Option<Span>,
}

/// What being hurt sets off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    /// With none, any damage does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Vec<Wound>,
    /// At the disease's DC, to avoid it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: Option<Save>,
    pub suffers: Effect,
    /// Frightened ends in its own way.
    #[serde(default = "a_round")]
    pub lasts: Duration,
    /// Those within so many feet suffer the same, unless they pass a Fort save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<i32>,
}

fn a_round() -> Duration {
    Duration::ROUND
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
#[strum(serialize_all = "lowercase")]
pub enum Wound {
    Piercing,
    Slashing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Spreading {
    /// Those who share the patient's quarters are exposed this often.
    Every(Duration),
    Bite,
}

/// A cure by the knife.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Operation {
    Amputation {
        #[serde(default, skip_serializing_if = "is_default")]
        before: Option<u8>,
    },
    /// A Medicine check. The damage is dealt either way.
    Surgery { dc: i32, damage: Dice },
}

/// A case that has reached `from` only goes quiet, and calls for a first save again after `every`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recurrence {
    pub from: u8,
    pub every: Span,
}

/// What is left of those whom it kills, and the rank of magic that can bring them back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remains {
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<Text>,
    pub rank: i32,
}

impl Definition {
    pub(super) fn last(&self) -> u8 {
        self.stages.len() as u8
    }

    /// There is none numbered 0, which is the onset.
    pub(super) fn stage(&self, number: u8) -> Option<&Stage> {
        self.stages.get(usize::from(number).checked_sub(1)?)
    }

    pub(super) fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub(super) fn locks_at(&self, stage: u8) -> impl Iterator<Item = Lock> {
        let own = self.stage(stage).into_iter().flat_map(|stage| &stage.locks);
        self.locks.iter().chain(own).copied()
    }
}
