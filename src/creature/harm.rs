//! Points lost, each kept with its cause.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Cause};
use crate::words::Word;

/// A kind of loss that is counted in points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
pub enum Hurt {
    #[strum(to_string = "{0} damage")]
    Damage(Ability),
    #[strum(to_string = "{0} drain")]
    Drain(Ability),
    #[strum(to_string = "damage")]
    Hp,
    /// Hit points lost to illness, of which only half are missed in a fight.
    #[strum(to_string = "disease damage")]
    Sickness,
    #[strum(to_string = "nonlethal damage")]
    Nonlethal,
    /// Nonlethal damage that time does not heal.
    #[strum(to_string = "starvation damage")]
    Starvation,
    /// Levels of it, in a game that counts them.
    #[strum(to_string = "exhaustion")]
    Exhaustion,
    /// Points off maximum hit points, in a game where those add up as harm does.
    #[strum(to_string = "lost max hp")]
    Maximum,
    /// A count that one ruleset keeps, and that means nothing to the others.
    #[strum(to_string = "{0:#}")]
    Tally(Word),
}

/// A kind of damage that a disease can make its host resist, or suffer more from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Energy {
    Cold,
    Fire,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "(Hurt, i32, Cause)", into = "(Hurt, i32, Cause)")]
pub struct Loss {
    pub hurt: Hurt,
    pub points: i32,
    pub cause: Cause,
}

impl From<(Hurt, i32, Cause)> for Loss {
    fn from((hurt, points, cause): (Hurt, i32, Cause)) -> Self {
        Self { hurt, points, cause }
    }
}

impl From<Loss> for (Hurt, i32, Cause) {
    fn from(Loss { hurt, points, cause }: Loss) -> Self {
        (hurt, points, cause)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Harm(Vec<Loss>);

impl Harm {
    /// No tally grows past this, however long a disease gnaws.
    const CEILING: i32 = 1_000_000;

    /// The points of the losses that are `wanted`.
    pub fn sum(&self, wanted: impl Fn(&Loss) -> bool) -> i32 {
        self.iter().filter(|loss| wanted(loss)).map(|loss| loss.points).sum()
    }

    pub fn total(&self, hurt: Hurt) -> i32 {
        self.sum(|loss| loss.hurt == hurt)
    }

    pub fn from(&self, cause: &Cause, hurt: Hurt) -> i32 {
        self.sum(|loss| loss.hurt == hurt && loss.cause == *cause)
    }

    /// Damage and drain together.
    pub fn lost(&self, ability: Ability) -> i32 {
        self.sum(|loss| matches!(loss.hurt, Hurt::Damage(a) | Hurt::Drain(a) if a == ability))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Loss> {
        self.0.iter()
    }

    pub fn add(&mut self, hurt: Hurt, points: i32, cause: &Cause) {
        match self.0.iter_mut().find(|loss| loss.hurt == hurt && loss.cause == *cause) {
            Some(loss) => loss.points = (loss.points + points).min(Self::CEILING),
            None if points > 0 => {
                self.0.push(Loss { hurt, points: points.min(Self::CEILING), cause: cause.clone() });
            }
            None => {}
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Loss) -> bool) {
        self.0.retain(keep);
    }

    /// Takes away up to `points`, oldest first, from the causes that `may` heal.
    /// Returns how many went.
    pub fn remove(&mut self, hurt: Hurt, points: i32, may: impl Fn(&Cause) -> bool) -> i32 {
        let mut removed = 0;
        self.0.retain_mut(|loss| {
            if loss.hurt == hurt && may(&loss.cause) {
                let step = (points - removed).min(loss.points).max(0);
                loss.points -= step;
                removed += step;
            }
            loss.points > 0
        });
        removed
    }
}
