//! Standing orders, which hold until the GM changes them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, VariantArray};

use super::CreatureId;
use crate::time::Instant;
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    #[serde(skip_serializing_if = "is_default")]
    pub resting_since: Option<Instant>,
    #[serde(skip_serializing_if = "is_default")]
    pub carer: Option<Helper>,
    #[serde(skip_serializing_if = "is_default")]
    pub regimen: Option<Regimen>,
    #[serde(skip_serializing_if = "is_default")]
    routines: BTreeSet<Routine>,
}

impl Orders {
    pub fn has(&self, routine: Routine) -> bool {
        self.routines.contains(&routine)
    }

    pub fn routines(&self) -> impl Iterator<Item = Routine> {
        self.routines.iter().copied()
    }

    /// Ends every order but the one that still matters for a corpse.
    pub fn keep_only_isolation(&mut self) {
        let isolated = self.has(Routine::Isolation);
        *self = Self::default();
        self.set(Routine::Isolation, isolated);
    }

    /// Starting a routine stops any that it contradicts.
    pub fn set(&mut self, routine: Routine, on: bool) {
        if on {
            self.routines.retain(|other| !routine.contradicts(*other));
            self.routines.insert(routine);
        } else {
            self.routines.remove(&routine);
        }
    }
}

/// Whoever makes a check for a patient.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Helper {
    Member(CreatureId),
    /// Someone off the roster, known only by a skill bonus.
    Bonus(i32),
}

/// A daily course of treatment under a doctor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Regimen {
    pub doctor: Helper,
    /// Who prepares the doses, if not the doctor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brewer: Option<Helper>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drug: Drug,
    /// The most that the case may cost in all, in silver.
    #[serde(default, skip_serializing_if = "is_default")]
    pub budget: Option<i32>,
}

impl Regimen {
    /// Herbs brewed by the doctor, at any cost.
    pub fn under(doctor: Helper) -> Self {
        Self { doctor, brewer: None, drug: Drug::Herbs, budget: None }
    }
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Drug {
    #[default]
    Herbs,
    Antibiotics,
    Penicillin,
}

/// An order that is simply on or off. The doc lines are shown in menus.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumMessage,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Routine {
    /// Kept apart from the group; only a carer is exposed
    Isolation,
    /// The carer applies a poultice every day
    Poultice,
    /// A folk remedy every day, for better or worse
    HomeRemedy,
    /// A damp cloth on the brow, refreshed hourly
    Cloth,
    /// One three-hour tepid bath a day
    Bath,
    /// Fed by magic while in a coma
    MagicalFeeding,
    /// A healer's spare skill goes to hit points
    FocusWounds,
    /// A healer's spare skill goes to ability damage
    FocusAbilities,
    /// A healer's spare skill goes to shortening the illness
    FocusDays,
    /// Plague masks are worn in company
    Masks,
    /// Living in sunlight
    Sunlight,
    /// Living in warm, dry air
    WarmAir,
    /// Enough to eat
    GoodFood,
    /// Clean, airy quarters
    CleanQuarters,
    /// Living in the cold or damp
    Damp,
    /// Too little to eat
    Hunger,
    /// Cramped or crowded quarters
    Crowding,
}

impl Routine {
    pub const COMFORTS: [Self; 4] =
        [Self::Sunlight, Self::WarmAir, Self::GoodFood, Self::CleanQuarters];
    pub const HARDSHIPS: [Self; 3] = [Self::Damp, Self::Hunger, Self::Crowding];

    /// What the log says when the order starts or stops, worded to follow the patient's name.
    pub fn news(self, on: bool) -> &'static str {
        let (starts, stops) = match self {
            Self::Isolation => ("is put in isolation", "comes out of isolation"),
            Self::Poultice => ("is to have a poultice every day", "is to have no more poultices"),
            Self::HomeRemedy => {
                ("is to have a home remedy every day", "is to have no more home remedies")
            }
            Self::Cloth => {
                ("is to have a damp cloth on the brow", "is to have no more damp cloths")
            }
            Self::Bath => ("is to have a tepid bath every day", "is to have no more baths"),
            Self::MagicalFeeding => {
                ("is to be fed by magic in a coma", "is no longer to be fed by magic")
            }
            Self::FocusWounds => (
                "is to be treated for lost hit points first",
                "is no longer treated for lost hit points first",
            ),
            Self::FocusAbilities => (
                "is to be treated for ability damage first",
                "is no longer treated for ability damage first",
            ),
            Self::FocusDays => (
                "is to be treated for a quick recovery",
                "is no longer treated for a quick recovery",
            ),
            Self::Masks => ("starts wearing a plague mask", "stops wearing a plague mask"),
            Self::Sunlight => ("now lives in sunlight", "no longer lives in sunlight"),
            Self::WarmAir => ("now lives in warm, dry air", "no longer lives in warm, dry air"),
            Self::GoodFood => ("now eats well", "no longer eats well"),
            Self::CleanQuarters => ("moves into clean quarters", "leaves the clean quarters"),
            Self::Damp => ("now lives in the cold and damp", "is out of the cold and damp"),
            Self::Hunger => ("now goes hungry", "no longer goes hungry"),
            Self::Crowding => ("moves into crowded quarters", "leaves the crowded quarters"),
        };
        if on { starts } else { stops }
    }

    fn contradicts(self, other: Self) -> bool {
        let rivals: [&[Self]; 4] = [
            &[Self::FocusWounds, Self::FocusAbilities, Self::FocusDays],
            &[Self::WarmAir, Self::Damp],
            &[Self::GoodFood, Self::Hunger],
            &[Self::CleanQuarters, Self::Crowding],
        ];
        rivals.iter().any(|set| set.contains(&self) && set.contains(&other))
    }
}
