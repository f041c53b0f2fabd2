//! What the GM can do to a case, and what a ruleset says of it beforehand.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, VariantArray};

use super::{Attendant, Casters, CheckKind, CheckSpec, Spell};
use crate::creature::{Ability, Condition, Regimen, Routine};
use crate::words::{Text, spaced};

/// Hands-on care. The doc lines are shown in menus and in the manual.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum::Display,
    EnumMessage,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Treatment {
    /// Herbs on the wound, with a Heal check
    Poultice,
    /// A flask of holy water on the wound
    HolyWater,
    /// Tea of diluted frog poison
    FrogTea,
    /// Take off the infected limb
    Amputate,
    /// A folk remedy, which sways the next daily save
    HomeRemedy,
    /// A damp cloth on the brow for an hour or two
    Cloth,
    /// A three-hour tepid bath
    Bath,
    /// A three-hour ice bath
    IceBath,
    /// Take the patient out of the bath
    EndBath,
    /// A drug against fever
    Antipyretic,
    /// A healer's advice on avoiding infection, good for a week
    Prophylaxis,
    /// A healer's care before symptoms begin
    IncubationCare,
    /// A healer's care in recovery, aimed at hit points
    RecoveryCare,
    /// A healer's care in recovery, aimed at weakness
    StrengthCare,
}

impl Treatment {
    /// Whether somebody has to make a Heal check.
    pub fn needs_healer(self) -> bool {
        matches!(
            self,
            Self::Poultice
                | Self::Prophylaxis
                | Self::IncubationCare
                | Self::RecoveryCare
                | Self::StrengthCare
        )
    }
}

/// Something that happened at the table. The doc lines are shown in menus and in the manual.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum::Display,
    EnumMessage,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Scene {
    /// came under stress or strain
    Episode,
    /// sat and rested for a number of minutes
    Rested,
    /// the creature that gave the disease was slain
    CarrierSlain,
    /// was touched by the creature that gave the disease
    CarrierTouch,
    /// the rot reached the hands
    RotHands,
    /// the rot reached the legs
    RotLegs,
    /// the rot reached the ears
    RotEars,
    /// was left paralyzed
    Paralysis,
    /// the mummy came within 60 ft
    MummyNear,
    /// the mummy went beyond 60 ft
    MummyFar,
    /// another mummy was destroyed within 300 ft
    MummyDestroyed,
    /// tried to break free
    BreakFree,
    /// felled a living creature, or made it helpless
    Felled,
    /// took more than a standard action
    Exertion,
    /// moved a number of feet this round
    Moved,
    /// spent a round beside others
    Aura,
    /// moved at over half speed
    Hurried,
    /// landed a blow, shot or threw
    Impact,
    /// was hit by an attack
    Struck,
    /// had a condition removed by magic
    Relieved,
    /// was woken from a coma
    Woken,
    /// coughed among others
    Outbreak,
    /// gained a number of Death Points
    DeathPoints,
    /// the soul was freed
    SoulFreed,
    /// the body was burned
    Burned,
    /// the body rotted
    Rotted,
    /// the body was destroyed
    Destroyed,
}

impl Scene {
    /// What the scene's number counts, if it takes one.
    pub fn counts(self) -> Option<&'static str> {
        match self {
            Self::Rested => Some("minutes"),
            Self::Moved => Some("feet"),
            Self::DeathPoints => Some("Death Points"),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Treat(Treatment),
    Cast(Spell),
    Scene(Scene),
    /// Standing orders are judged, so that menus can show what they are worth, but never applied.
    #[serde(skip)]
    Rest,
    /// With the carer in [`Act::by`].
    #[serde(skip)]
    Care,
    /// With the doctor in [`Act::by`].
    #[serde(skip)]
    Course(Regimen),
    #[serde(skip)]
    Routine(Routine),
}

impl Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Treat(treatment) => spaced(treatment).fmt(f),
            Self::Cast(spell) => spaced(spell).fmt(f),
            Self::Scene(scene) => scene.get_documentation().unwrap_or_default().fmt(f),
            Self::Rest => f.write_str("bed rest"),
            Self::Care => f.write_str("a carer"),
            Self::Course(regimen) => write!(f, "a course of {}", regimen.drug),
            Self::Routine(routine) => spaced(routine).fmt(f),
        }
    }
}

/// A measure with its particulars.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Act {
    pub measure: Measure,
    /// The healer or caster. A treatment falls to the carer when nobody is named.
    pub by: Option<Attendant>,
    pub caster_level: Option<i32>,
    /// The spell list, where it sets the DC.
    pub list: Casters,
    /// The typed result of a cure, a spell's bonus, or a scene's number.
    pub amount: Option<i32>,
    /// The same number for the round before.
    pub previous: Option<i32>,
    pub dc: Option<i32>,
    pub bonus: Option<i32>,
    pub ability: Option<Ability>,
    pub condition: Option<Condition>,
}

impl Act {
    /// The caster level given, or else the least that could cast the spell.
    pub fn caster_level(&self) -> i32 {
        self.caster_level.unwrap_or(match self.measure {
            Measure::Cast(spell) => spell.least_caster_level(),
            _ => 0,
        })
    }

    pub fn caster_check(&self, dc: i32) -> CheckSpec {
        let caster = self.by.clone().unwrap_or_default();
        let test =
            caster.test(CheckKind::CasterLevel, self.caster_level(), dc, "to break the curse");
        test.assumed(self.caster_level.is_none())
    }
}

impl From<Measure> for Act {
    fn from(measure: Measure) -> Self {
        Self {
            measure,
            by: None,
            caster_level: None,
            list: Casters::default(),
            amount: None,
            previous: None,
            dc: None,
            bonus: None,
            ability: None,
            condition: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// It has nothing to do with this disease.
    Unrelated,
    /// It could matter but does not now, and why: "needs remove curse first".
    Unfit(Text),
    Fits(Offer),
}

impl Verdict {
    pub fn unfit(why: impl Into<Text>) -> Self {
        Self::Unfit(why.into())
    }

    pub fn helps(does: impl Into<Text>) -> Self {
        Self::fits(Tone::Helps, does)
    }

    pub fn fits(tone: Tone, does: impl Into<Text>) -> Self {
        Self::Fits(Offer { does: does.into(), tone, dc: None, chance: None })
    }

    /// Hangs the offer on a check.
    pub fn on(self, test: &CheckSpec) -> Self {
        match self {
            Self::Fits(offer) => {
                Self::Fits(Offer { dc: Some(test.dc), chance: Some(test.chance()), ..offer })
            }
            other => other,
        }
    }

    pub fn with_chance(self, chance: f64) -> Self {
        match self {
            Self::Fits(offer) => Self::Fits(Offer { chance: Some(chance), ..offer }),
            other => other,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// What it does, in a few words: "cures, until stage 3".
    pub does: Text,
    pub tone: Tone,
    pub dc: Option<i32>,
    pub chance: Option<f64>,
}

/// In the order that menus list them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Helps,
    Neutral,
    Harms,
    /// The screen asks before doing it.
    Kills,
}
