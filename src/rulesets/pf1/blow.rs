//! The things that a failed save can do.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Ability, Condition, Effect, Lift};
use crate::dice::Dice;
use crate::rules::Faults;
use crate::time::Duration;
use crate::words::Text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Blow {
    Damage(Ability, Dice),
    Drain(Ability, Dice),
    Wounds(Dice),
    Nonlethal(Dice),
    /// These three hold while the latest save is a failure.
    Condition(Condition),
    Penalty(Ability, i32),
    Bears(Effect),
    /// A modifier that adds up with each failure, so many times at most, until the cure.
    Stacks(Effect, u16),
    /// Feet off speed with each failure, until the cure. With none left it paralyzes for good.
    Slows(i32),
    For(Effect, Duration),
    UntilCured(Effect),
    /// Until the magic named.
    Lasting(Effect, Lift),
    /// Only so many times in a hundred.
    Chance(u8, Box<Blow>),
}

impl Blow {
    /// What it has its patient bear for as long as it holds.
    pub(super) fn held(&self) -> Option<Effect> {
        match self {
            Self::Condition(condition) => Some(Effect::Condition(*condition)),
            Self::Penalty(ability, points) => {
                Some(Effect::Lowers(*ability, *points, Text::new_static("sickness")))
            }
            Self::Bears(effect) => Some(effect.clone()),
            _ => None,
        }
    }

    /// What it adds up to after so many failures.
    pub(super) fn stacked(&self, failures: u16) -> Option<Effect> {
        let times = |most: &u16| i32::from(failures.min(*most));
        match self {
            Self::Stacks(Effect::Modifier(roll, by), most) => {
                Some(Effect::Modifier(*roll, by * times(most)))
            }
            Self::Stacks(Effect::Skill(name, by), most) => {
                Some(Effect::Skill(name.clone(), by * times(most)))
            }
            Self::Slows(feet) => {
                Some(Effect::Skill(Text::new_static("feet of speed"), -feet * times(&u16::MAX)))
            }
            _ => None,
        }
    }

    /// `can_hold` says whether it stands where something says how long a condition lasts.
    pub(super) fn validate(&self, field: &str, can_hold: bool, faults: &mut Faults) {
        let holds = self.held().is_some() || matches!(self, Self::Stacks(..) | Self::Slows(_));
        let cause = "has no end here; write it with For, UntilCured or Lasting";
        faults.require(can_hold || !holds, field, cause);
        match self {
            Self::Damage(_, dice) | Self::Drain(_, dice) => faults.harm(field, dice),
            Self::Wounds(dice) | Self::Nonlethal(dice) => faults.harm(field, dice),
            Self::Condition(condition) => faults.condition(field, *condition),
            Self::Penalty(_, points) | Self::Slows(points) => faults.range(field, *points, 1..=99),
            Self::Stacks(effect, most) => {
                faults.require(
                    effect.figure().is_some(),
                    field,
                    "can stack only a Modifier or a Skill",
                );
                faults.range(field, (*most).into(), 1..=99);
                faults.effects(field, std::slice::from_ref(effect));
            }
            Self::Bears(effect)
            | Self::For(effect, _)
            | Self::UntilCured(effect)
            | Self::Lasting(effect, _) => faults.effects(field, std::slice::from_ref(effect)),
            Self::Chance(percent, blow) => {
                faults.range(field, (*percent).into(), 1..=99);
                blow.validate(field, false, faults);
            }
        }
    }
}

impl Display for Blow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(ability, dice) => write!(f, "{dice} {ability}"),
            Self::Drain(ability, dice) => write!(f, "{dice} {ability} drain"),
            Self::Wounds(dice) => write!(f, "{dice} damage"),
            Self::Nonlethal(dice) => write!(f, "{dice} nonlethal"),
            Self::Condition(condition) => condition.fmt(f),
            Self::Penalty(ability, points) => write!(f, "{} {ability}", -points),
            Self::Bears(effect) => effect.fmt(f),
            Self::Stacks(effect, most) => write!(f, "{effect} (adding up, to {most} times)"),
            Self::Slows(feet) => write!(f, "{} feet of speed (adding up, to paralysis)", -feet),
            Self::For(effect, lasts) => write!(f, "{effect} for {lasts}"),
            Self::UntilCured(effect) => write!(f, "{effect} until the cure"),
            Self::Lasting(effect, _) => write!(f, "{effect} for good"),
            Self::Chance(percent, blow) => write!(f, "{percent}% chance: {blow}"),
        }
    }
}
