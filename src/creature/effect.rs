//! Penalties, conditions and marks: everything about a creature that is not counted in points lost.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Cause, Save};
use crate::time::{Duration, Instant, TimeOfDay};
use crate::words::{Text, Word, is_default};

/// The vocabulary in which every disease says what it does to its host.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Effect {
    Modifier(Roll, i32),
    /// A modifier to skills or checks that only the players roll.
    Skill(Text, i32),
    Condition(Condition),
    /// A condition with a value, in a game that has them.
    Valued(Condition, i32),
    /// Two d20s for some rolls of one ability, of which the worse counts.
    Disadvantage(Ability, Tests),
    /// A condition of another game: named, but with none of the usual figures.
    Label(Condition),
    /// Free text that the players may read, so it must not name the disease.
    Note(Text),
    /// Points off a score while it lasts, and what they are lost to. Only Int can reach 0 this way.
    Lowers(Ability, i32, Text),
    /// Points off maximum hit points, never taking the last.
    MaxHp(i32),
    /// Points off maximum hit points, down to none.
    MaxHpToNone(i32),
    /// Points off the maximum of a pool on the sheet, by its name.
    Pool(Text, i32),
    Bars(Bar),
    /// Divides the hit points that rest restores.
    SlowHealing(i32),
    /// Divides the hit points that any other healing restores.
    WeakCures(i32),
    /// Strips cold resistance, and adds half again to cold damage.
    ColdVulnerable,
    /// Halves cold damage.
    HalvesCold,
    EnduresElements,
    /// A figure that a ruleset leaves on a creature for its own later use, and how the GM reads it.
    Token(Word, i32, Text),
}

impl Effect {
    /// Whether the creature notices it, so that its player may be told.
    pub fn is_felt(&self) -> bool {
        match self {
            Self::Modifier(roll, _) => *roll != Roll::Exposure,
            Self::Bars(_) | Self::SlowHealing(_) | Self::WeakCures(_) | Self::HalvesCold => false,
            Self::Token(..) => false,
            _ => true,
        }
    }

    /// A figure of 0, which is there only to take an earlier one away.
    pub fn is_void(&self) -> bool {
        matches!(self, Self::Modifier(_, 0) | Self::Skill(_, 0))
    }

    /// What is in force after each of `effects` in turn. A later figure for the same roll is a
    /// new total, not an addition.
    pub fn layered<'a>(effects: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let mut layers: Vec<Self> = Vec::new();
        for effect in effects {
            layers.retain(|earlier| earlier != effect && !earlier.modifies_same(effect));
            layers.extend((!effect.is_void()).then(|| effect.clone()));
        }
        layers
    }

    /// The modifiers among `effects`, added up by what they apply to.
    pub fn summed(effects: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut totals: Vec<Self> = Vec::new();
        for effect in effects {
            let Some(by) = effect.figure() else { continue };
            match totals.iter_mut().find(|total| total.modifies_same(&effect)) {
                Some(Self::Modifier(_, total) | Self::Skill(_, total)) => *total += by,
                _ => totals.push(effect),
            }
        }
        totals.retain(|total| !total.is_void());
        totals
    }

    /// The size of a modifier.
    pub fn figure(&self) -> Option<i32> {
        if let Self::Modifier(_, by) | Self::Skill(_, by) = self { Some(*by) } else { None }
    }

    /// What a modifier applies to: the "attack" of "-2 attack".
    pub fn modified(&self) -> Option<&dyn Display> {
        match self {
            Self::Modifier(roll, _) => Some(roll),
            Self::Skill(skill, _) => Some(skill),
            _ => None,
        }
    }

    /// Whether both are modifiers to the one thing.
    pub fn modifies_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Modifier(one, _), Self::Modifier(another, _)) => one == another,
            (Self::Skill(one, _), Self::Skill(another, _)) => one == another,
            _ => false,
        }
    }

    pub fn condition(&self) -> Option<Condition> {
        match self {
            Self::Condition(condition) | Self::Valued(condition, _) | Self::Label(condition) => {
                Some(*condition)
            }
            _ => None,
        }
    }
}

/// A condition with its value, if it has one.
impl From<(Condition, Option<i32>)> for Effect {
    fn from((condition, value): (Condition, Option<i32>)) -> Self {
        value.map_or(Self::Condition(condition), |value| Self::Valued(condition, value))
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Modifier(roll, by) => write!(f, "{by:+} {roll}"),
            Self::Skill(skill, by) => write!(f, "{by:+} {skill}"),
            Self::Condition(condition) | Self::Label(condition) => condition.fmt(f),
            Self::Note(note) => note.fmt(f),
            Self::Disadvantage(ability, on) => write!(f, "disadvantage on {ability} {on}"),
            Self::Valued(condition, value) => write!(f, "{condition} {value}"),
            Self::Lowers(ability, points, to) => write!(f, "{:+} {ability} from {to}", -points),
            Self::MaxHp(points) | Self::MaxHpToNone(points) => write!(f, "{:+} max hp", -points),
            Self::Pool(name, points) => write!(f, "{:+} max {name}", -points),
            Self::Bars(bar) => bar.fmt(f),
            Self::SlowHealing(by) => write!(f, "rest heals 1/{by} of the usual hp"),
            Self::WeakCures(by) => write!(f, "cures heal 1/{by} of the usual hp"),
            Self::ColdVulnerable => f.write_str("vulnerable to cold"),
            Self::HalvesCold => f.write_str("takes half damage from cold"),
            Self::EnduresElements => f.write_str("endures the elements"),
            Self::Token(_, _, words) => words.fmt(f),
        }
    }
}

/// What a modifier applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
pub enum Roll {
    #[strum(to_string = "attack")]
    Attack,
    #[strum(to_string = "damage")]
    Damage,
    #[strum(to_string = "AC")]
    Ac,
    #[strum(to_string = "ability DCs")]
    AbilityDcs,
    #[strum(to_string = "saves")]
    Saves,
    Fort,
    Reflex,
    Will,
    #[strum(to_string = "skills")]
    Skills,
    #[strum(to_string = "ability checks")]
    AbilityChecks,
    /// Saves against catching a disease.
    #[strum(to_string = "against infection")]
    Exposure,
    /// Every Fort save against a disease.
    #[strum(to_string = "saves against disease")]
    Disease,
    /// Points off each hit of fire.
    #[strum(to_string = "fire resistance")]
    FireResistance,
    /// Attacks, saves and checks alike.
    #[strum(to_string = "on all rolls")]
    All,
}

impl Roll {
    pub fn reaches(self, roll: Self) -> bool {
        let save = matches!(roll, Self::Fort | Self::Reflex | Self::Will);
        match self {
            Self::Saves => save,
            Self::All => save || matches!(roll, Self::Attack | Self::Skills | Self::AbilityChecks),
            _ => self == roll,
        }
    }
}

impl From<Save> for Roll {
    fn from(save: Save) -> Self {
        match save {
            Save::Fort => Self::Fort,
            Save::Ref => Self::Reflex,
            Save::Will => Self::Will,
        }
    }
}

/// A sort of roll that any ability can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
#[strum(serialize_all = "lowercase")]
pub enum Tests {
    Checks,
    Saves,
    Attacks,
}

/// Healing that cannot happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
pub enum Bar {
    #[strum(to_string = "no natural healing")]
    NaturalHealing,
    #[strum(to_string = "ability damage cannot be restored")]
    AbilityHealing,
    #[strum(to_string = "this disease's ability damage cannot heal")]
    OwnDamage,
    #[strum(to_string = "this disease's drain cannot be restored")]
    OwnDrain,
    #[strum(to_string = "rest does not heal it")]
    OwnRest,
    #[strum(to_string = "disease damage cannot heal")]
    Sickness,
    #[strum(to_string = "no hit points can be regained")]
    HitPoints,
    #[strum(to_string = "this disease's damage cannot heal")]
    OwnWounds,
    /// Rest does not ease this condition, where the same disease gave it.
    #[strum(to_string = "rest does not ease {0}")]
    Easing(Condition),
}

/// A named condition. What it does is for the game to say.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct Condition(Word);

impl Condition {
    pub const COMATOSE: Self = Self::new("comatose");
    /// Kept as [`Hurt::Exhaustion`](super::Hurt::Exhaustion), and not as an effect.
    pub const EXHAUSTION: Self = Self::new("exhaustion");
    pub const UNCONSCIOUS: Self = Self::new("unconscious");

    pub const fn new(word: &'static str) -> Self {
        Self(Word(word))
    }

    pub fn word(self) -> &'static str {
        self.0.0
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word().fmt(f)
    }
}

/// An effect on a creature, with its cause and its end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ActiveEffect {
    pub effect: Effect,
    pub until: Until,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Cause,
    /// Held off by magic until then, while its own clock runs on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suppressed: Option<Instant>,
}

impl ActiveEffect {
    pub fn new(effect: Effect, until: Until, cause: &Cause) -> Self {
        Self { effect, until, cause: cause.clone(), suppressed: None }
    }

    /// Whether it is held off by something that has run out by `now`.
    pub fn resumes_by(&self, now: Instant) -> bool {
        self.suppressed.is_some_and(|until| until <= now)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Until {
    /// Part of the case's present state, and replaced as a whole when that changes.
    Stage,
    /// The case ends.
    Cure,
    Time(Instant),
    /// Bed rest of `needs`, counted no earlier than `from`, or else `latest`.
    Rested {
        from: Instant,
        needs: Duration,
        latest: Instant,
    },
    Lifted(Lift),
    /// Its cause's damage to this ability, or with `None` to every ability, has all healed.
    Mended(Option<Ability>),
    /// The GM takes it away.
    Removed,
}

impl Until {
    /// Rest of `needs`, taken after `from`. A night's sleep is rest enough, with or without orders.
    pub fn rested(from: Instant, needs: Duration) -> Self {
        Self::Rested { from, needs, latest: (from + needs).next(TimeOfDay::MORNING) }
    }

    /// When it runs out by itself, for a creature resting since then.
    pub fn expiry(self, resting_since: Option<Instant>) -> Option<Instant> {
        match self {
            Self::Time(at) => Some(at),
            Self::Rested { from, needs, latest } => {
                Some(resting_since.map_or(latest, |since| latest.min(since.max(from) + needs)))
            }
            _ => None,
        }
    }
}

/// The magic that removes a lasting mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
#[strum(serialize_all = "kebab-case")]
pub enum Lift {
    RemoveBlindness,
    Regenerate,
    Restoration,
    GreaterRestoration,
    Heal,
}
