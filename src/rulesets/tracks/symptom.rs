//! What a stage can do beyond a standing penalty, and how a card words it.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::Scene;
use crate::creature::Effect;
use crate::rules::{Faults, Rising};
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Symptom {
    /// Maximum hit points fall by 1 for every 2 Hit Dice, once for each stage that has it.
    Withering,
    /// Fatigued, and exhausted until an hour's rest if fatigued already.
    Fatigue,
    Risk(Risk),
    /// A round of extra damage and pounce, on losing `over` percent of maximum hit points.
    Frenzy {
        over: u8,
        /// The percentage that counts as lost already in the encounter of infection.
        #[serde(default, skip_serializing_if = "is_default")]
        head_start: u8,
    },
    /// Any damage calls for a Will save against cold equal to the DC, each round until saved.
    Chill,
    /// Exertion costs 1 hit point for every 2 Hit Dice.
    Overstrain,
    /// Slowing down too fast deals cold damage.
    Momentum,
    /// A fiery aura and resistance to fire, each as strong as the stage number.
    Flames,
    /// Each cycle deals 1d6 for every 4 CR, or half on a passed save.
    Rot,
    /// Each cycle halves healing for a round.
    WeakHealing,
    /// Each cycle entangles the victim, until a Str check.
    Ropes,
    /// Each cycle calls for a Will save against the carrier's command.
    Compulsion,
    /// The time without food is counted.
    Starvation,
    /// Whatever the cause of death.
    Rises(Rising),
}

/// A roll against the disease's DC that something in a scene calls for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Risk {
    pub when: When,
    pub roll: Defence,
    /// Added to the DC.
    #[serde(default, skip_serializing_if = "is_default")]
    pub harder: i32,
    /// What the table sees on a failure, worded to follow the victim's name.
    pub fails: Text,
    /// Borne for a round after a failure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// That round is the next, not this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next_turn: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum When {
    /// More than this percentage of maximum hit points, once in an encounter.
    Loses(u8),
    Fells,
    Exerts,
    Hurries,
    Strikes,
    IsHit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
pub enum Defence {
    Fort,
    Reflex,
    Will,
    Balance,
}

impl Symptom {
    /// The scene that sets it off.
    pub(super) fn scene(&self) -> Option<Scene> {
        match self {
            Self::Risk(risk) => match risk.when {
                When::Loses(_) => None,
                When::Fells => Some(Scene::Felled),
                When::Exerts => Some(Scene::Exertion),
                When::Hurries => Some(Scene::Hurried),
                When::Strikes => Some(Scene::Impact),
                When::IsHit => Some(Scene::Struck),
            },
            Self::Overstrain => Some(Scene::Exertion),
            Self::Momentum => Some(Scene::Moved),
            Self::Flames => Some(Scene::Aura),
            Self::Ropes => Some(Scene::BreakFree),
            _ => None,
        }
    }

    /// The percentage of maximum hit points past which an encounter's damage sets it off.
    pub(super) fn threshold(&self) -> Option<u8> {
        match *self {
            Self::Risk(Risk { when: When::Loses(over), .. }) | Self::Frenzy { over, .. } => {
                Some(over)
            }
            _ => None,
        }
    }

    pub(super) fn head_start(&self) -> u8 {
        if let Self::Frenzy { head_start, .. } = *self { head_start } else { 0 }
    }

    pub(super) fn is_cyclic(&self) -> bool {
        matches!(self, Self::Rot | Self::WeakHealing | Self::Ropes | Self::Compulsion)
    }

    pub(super) fn needs_cr(&self) -> bool {
        matches!(self, Self::Rot | Self::Ropes)
    }

    pub(super) fn validate(&self, faults: &mut Faults) {
        match self {
            Self::Risk(risk) => {
                faults.range("when", self.threshold().unwrap_or(0).into(), 0..=100);
                faults.range("harder", risk.harder, -99..=99);
                faults.shown("fails", &risk.fails);
                faults.effects("effects", &risk.effects);
            }
            &Self::Frenzy { over, head_start } => {
                faults.range("over", over.into(), 0..=100);
                faults.range("head_start", head_start.into(), 0..=over.into());
            }
            Self::Rises(rising) => rising.validate(faults),
            _ => {}
        }
    }
}

impl Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Risk(risk) => return risk.fmt(f),
            Self::Rises(rising) => return rising.fmt(f),
            &Self::Frenzy { over, head_start } => {
                write!(f, "{}: +1 damage per Hit Die and pounce for a round.", When::Loses(over))?;
                if head_start > 0 {
                    write!(f, " In the encounter of infection, {head_start}% counts as lost.")?;
                }
                return Ok(());
            }
            Self::Withering => "Takes 1 per 2 Hit Dice off maximum hp.",
            Self::Fatigue => "Fatigued, or exhausted if fatigued already.",
            Self::Chill => {
                "On any damage: Will, or cold equal to the DC each round until a Will save ends it."
            }
            Self::Overstrain => {
                "Any turn busier than one standard action costs 1 hp per 2 Hit Dice."
            }
            Self::Momentum => {
                "Moving under half as far as last round deals 2 cold per 5 ft of that round's move."
            }
            Self::Flames => {
                "Each round, 1 fire per stage to gear and anything else in 5 ft. The victim is \
                 spared, and resists that much from other fires."
            }
            Self::Rot => "On arrival and every cycle: 1d6 damage per 4 CR, halved by a passed save.",
            Self::WeakHealing => "On arrival and every cycle: healing is halved for a round.",
            Self::Ropes => {
                "On arrival and every cycle: entangled. Getting loose is a move action, at Str \
                 DC 12 + half the CR."
            }
            Self::Compulsion => {
                "On arrival and every cycle: Will, or dominated for a round if the carrier is near, \
                 which skips the next cycle, and otherwise drawn to it until the next."
            }
            Self::Starvation => "The GM says when hunger kills.",
        })
    }
}

impl Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.when, self.roll)?;
        if self.harder != 0 {
            write!(f, " at the DC {:+}", self.harder)?;
        }
        write!(f, ", or the victim {}.", self.fails)
    }
}

impl Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loses(over) => return write!(f, "On losing over {over}% of hp in an encounter"),
            Self::Fells => "On felling a living creature or making it helpless",
            Self::Exerts => "On a turn busier than one standard action",
            Self::Hurries => "On moving at over half speed",
            Self::Strikes => "On landing a blow, shooting, throwing or any other jolt",
            Self::IsHit => "On being hit",
        })
    }
}
