//! What an Onset disease file states, and the checks on it.

use std::slice;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Ability, Effect, Save};
use crate::dice::Dice;
use crate::rules::{Cure, Exposure, Faults, Rising};
use crate::time::{Duration, Span};
use crate::words::{Text, is_default};

/// What a DC adds to a bonus in place of a d20.
pub(super) const BASE_DC: i32 = 10;
/// Any more would leave no room for the quiet hour between two saves.
const MOST_A_DAY: i32 = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub against: Against,
    #[serde(default = "fort")]
    pub save: Save,
    /// From exposure to the first save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub onset: Span,
    pub say: Text,
    /// Lands before the first save, whatever comes of that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_onset: Vec<Symptom>,
    pub frequency: Frequency,
    #[serde(default, skip_serializing_if = "is_default")]
    pub say_on_failure: Option<Text>,
    pub on_failure: Vec<Symptom>,
    pub cure: Cure,
    /// How one patient gives it to another, if they do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spreads: Option<Vector>,
    /// What becomes of those whom it kills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rises: Option<Rising>,
    /// Follows from the disease's routes.
    #[serde(skip)]
    pub inhaled: bool,
}

fn fort() -> Save {
    Save::Fort
}

/// What a save has to beat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Against {
    Dc(i32),
    /// A DC that follows from the carrier, or this one if none is named.
    CarrierDc(i32),
    /// A d20 plus the carrier's bonus, or plus this one if none is named.
    Opposed(i32),
}

impl Against {
    /// A case's DC. For an opposed roll it stands for [`BASE_DC`] plus the bonus.
    pub(super) fn dc(self, exposure: &Exposure) -> i32 {
        let of_carrier = exposure.carriers_dc(BASE_DC, None);
        exposure.dc.unwrap_or(match self {
            Self::Dc(dc) => dc,
            Self::CarrierDc(usual) => of_carrier.unwrap_or(usual),
            Self::Opposed(usual) => of_carrier.unwrap_or(BASE_DC + usual),
        })
    }

    pub(super) fn is_opposed(self) -> bool {
        matches!(self, Self::Opposed(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Frequency {
    /// So many saves a day, each at an unknown hour of its own window.
    PerDay(u8),
    /// One save at a fixed interval, for a slower disease.
    Every(Duration),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Vector {
    Touch,
    Air,
}

/// One thing that the onset, or a failed save, does to the patient.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Symptom {
    Damage(Ability, Dice),
    Drain(Ability, Dice),
    Hp(Dice),
    Nonlethal(Dice),
    UntilCured(Effect),
    Timed(Effect, Span),
    /// Timed effects, each beginning as the one before it ends.
    Sequence(Vec<(Effect, Span)>),
}

impl Symptom {
    fn check(&self, field: &str, faults: &mut Faults) {
        match self {
            Self::Damage(_, dice)
            | Self::Drain(_, dice)
            | Self::Hp(dice)
            | Self::Nonlethal(dice) => {
                faults.require(*dice.range().end() > 0, field, "can never deal a point");
            }
            Self::UntilCured(effect) => faults.effects(field, slice::from_ref(effect)),
            Self::Timed(effect, lasts) => check_timed(field, effect, lasts, faults),
            Self::Sequence(steps) => {
                faults.require(!steps.is_empty(), field, "needs at least one effect");
                steps.iter().for_each(|(effect, lasts)| check_timed(field, effect, lasts, faults));
            }
        }
    }
}

fn check_timed(field: &str, effect: &Effect, lasts: &Span, faults: &mut Faults) {
    faults.effects(field, slice::from_ref(effect));
    faults.require(lasts.shortest() >= Duration::ROUND, field, "must last at least 1 round");
}

impl Definition {
    pub(super) fn check(&self, faults: &mut Faults) {
        match self.against {
            Against::Dc(dc) | Against::CarrierDc(dc) => faults.dc("against", dc),
            Against::Opposed(bonus) => faults.range("against", bonus, 1 - BASE_DC..=99),
        }
        match self.frequency {
            Frequency::PerDay(saves) => faults.range("frequency", saves.into(), 1..=MOST_A_DAY),
            Frequency::Every(interval) => faults.require(
                interval >= Duration::DAY,
                "frequency",
                "a fixed interval must be a day or more; use PerDay for anything faster",
            ),
        }
        self.cure.validate(faults);
        faults.say("say", &self.say);
        self.say_on_failure.iter().for_each(|line| faults.shown("say_on_failure", line));
        for (list, symptoms) in [("at_onset", &self.at_onset), ("on_failure", &self.on_failure)] {
            for (index, symptom) in symptoms.iter().enumerate() {
                symptom.check(&format!("{list}[{index}]"), faults);
            }
        }
        if let Some(rising) = &self.rises {
            faults.within("rises", |faults| rising.validate(faults));
        }
    }
}
