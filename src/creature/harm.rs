//! Points lost, each kept with its cause.

use serde::{Deserialize, Serialize};

use super::{Ability, Cause};

/// A kind of loss that is counted in points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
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
    #[strum(to_string = "Death Points")]
    DeathPoints,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Harm(Vec<(Hurt, i32, Cause)>);

impl Harm {
    /// No tally grows past this, however long a disease gnaws.
    const CEILING: i32 = 1_000_000;

    pub fn total(&self, hurt: Hurt) -> i32 {
        self.iter().filter(|loss| loss.0 == hurt).map(|loss| loss.1).sum()
    }

    pub fn from(&self, cause: &Cause, hurt: Hurt) -> i32 {
        self.iter().find(|loss| loss.0 == hurt && loss.2 == *cause).map_or(0, |loss| loss.1)
    }

    /// Damage and drain together.
    pub fn lost(&self, ability: Ability) -> i32 {
        let hits = |hurt| matches!(hurt, Hurt::Damage(a) | Hurt::Drain(a) if a == ability);
        self.iter().filter(|loss| hits(loss.0)).map(|loss| loss.1).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Hurt, i32, Cause)> {
        self.0.iter()
    }

    pub fn add(&mut self, hurt: Hurt, points: i32, cause: &Cause) {
        match self.0.iter_mut().find(|loss| loss.0 == hurt && loss.2 == *cause) {
            Some(loss) => loss.1 = (loss.1 + points).min(Self::CEILING),
            None if points > 0 => self.0.push((hurt, points.min(Self::CEILING), cause.clone())),
            None => {}
        }
    }

    pub fn forget(&mut self, cause: &Cause) {
        self.0.retain(|loss| loss.2 != *cause);
    }

    /// Takes away up to `points`, oldest first, from the causes that `may` heal.
    /// Returns how many went.
    pub fn remove(&mut self, hurt: Hurt, points: i32, may: impl Fn(&Cause) -> bool) -> i32 {
        let mut removed = 0;
        self.0.retain_mut(|(kind, lost, cause)| {
            if *kind == hurt && may(cause) {
                let step = (points - removed).min(*lost).max(0);
                *lost -= step;
                removed += step;
            }
            *lost > 0
        });
        removed
    }
}
