//! How a d20 is thrown, and how well a check went.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Worst first. A game without critical results uses only the middle two.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Degree {
    CriticalFailure,
    #[default]
    Failure,
    Success,
    CriticalSuccess,
}

impl Degree {
    /// Worst first, so that a degree is its own place here.
    pub const ALL: [Self; 4] =
        [Self::CriticalFailure, Self::Failure, Self::Success, Self::CriticalSuccess];

    /// So many degrees better, or worse, as far as there are any.
    pub fn shifted(self, by: i32) -> Self {
        Self::ALL[(self as i32 + by).clamp(0, 3) as usize]
    }

    pub fn of(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }

    pub fn passed(self) -> bool {
        self >= Self::Success
    }
}

/// Whether a second d20 is thrown, and which one counts. Having both is having neither.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RollMode {
    pub advantage: bool,
    pub disadvantage: bool,
}

impl RollMode {
    pub const PLAIN: Self = Self { advantage: false, disadvantage: false };
    pub const BETTER_OF_TWO: Self = Self { advantage: true, disadvantage: false };
    pub const WORSE_OF_TWO: Self = Self { advantage: false, disadvantage: true };

    pub fn and(self, other: Self) -> Self {
        Self {
            advantage: self.advantage || other.advantage,
            disadvantage: self.disadvantage || other.disadvantage,
        }
    }

    /// The face that counts.
    pub fn roll(self, d20: impl FnMut() -> u32) -> i32 {
        self.throw(d20).0
    }

    /// The face that counts, and the other if two were thrown.
    pub fn throw(self, mut d20: impl FnMut() -> u32) -> (i32, Option<i32>) {
        let first = d20() as i32;
        if self.advantage == self.disadvantage {
            return (first, None);
        }
        let second = d20() as i32;
        let (low, high) = (first.min(second), first.max(second));
        if self.advantage { (high, Some(low)) } else { (low, Some(high)) }
    }

    /// What the mode is called, unless it comes to one die.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::BETTER_OF_TWO => Some("advantage"),
            Self::WORSE_OF_TWO => Some("disadvantage"),
            _ => None,
        }
    }

    /// Of the 400 pairs of d20s, those in which `face` is the one that counts.
    pub fn pairs(self, face: i32) -> i32 {
        match self {
            Self::BETTER_OF_TWO => 2 * face - 1,
            Self::WORSE_OF_TWO => 41 - 2 * face,
            _ => 20,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_weighs_a_face_by_the_pairs_that_give_it() {
        let both = RollMode::BETTER_OF_TWO.and(RollMode::WORSE_OF_TWO);
        for mode in [RollMode::PLAIN, RollMode::BETTER_OF_TWO, RollMode::WORSE_OF_TWO, both] {
            let mut counts = [0; 21];
            for (first, second) in itertools::iproduct!(1..=20, 1..=20) {
                let mut dice = [first, second].into_iter();
                counts[mode.roll(|| dice.next().unwrap()) as usize] += 1;
            }
            assert!((1..=20).all(|face| counts[face as usize] == mode.pairs(face)), "{mode:?}");
        }
    }
}
