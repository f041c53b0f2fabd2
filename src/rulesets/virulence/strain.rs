//! A strain's number, and the figures that follow from it alone.

use std::fmt::{self, Display};

use crate::dice::Dice;
use crate::rules::CaseView;

/// The virulence, from 1 to 10. Higher strains hit harder, run cooler and burn out sooner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strain(u8);

impl Strain {
    pub const MILDEST: Self = Self(1);
    pub const WORST: Self = Self(10);

    pub fn new(number: u8) -> Self {
        Self(number.clamp(Self::MILDEST.0, Self::WORST.0))
    }

    pub fn of(view: &CaseView) -> Self {
        view.info.params.variety.map_or(Self::MILDEST, Self::new)
    }

    /// A disease that saps abilities is twice as likely to be of strain 1 or 2.
    pub fn roll(saps_abilities: bool, die: &mut dyn FnMut(u32) -> u32) -> Self {
        let number = match die(if saps_abilities { 12 } else { 10 }) {
            face @ 3.. if saps_abilities => face - 2,
            face => face,
        };
        Self::new(number as u8)
    }

    pub fn number(self) -> i32 {
        self.0.into()
    }

    /// The strain that a relapse brings.
    pub fn weakened(self) -> Self {
        Self::new(self.0.saturating_sub(2))
    }

    /// A day's hit points for every two levels.
    pub fn die(self) -> Dice {
        let (sides, plus) = match self.0 {
            ..=1 => (4, -3),
            2 => (3, -2),
            3 => return Dice::flat(0),
            4 => (2, -1),
            5 => (3, -1),
            6 => (4, -1),
            7 => (2, 1),
            8 => (3, 1),
            9 => (4, 1),
            10.. => (3, 2),
        };
        Dice::new(1, sides, plus)
    }

    pub fn countdown_dice(self) -> Dice {
        Dice::new(12 - u32::from(self.0), 6, 0)
    }

    /// In quarter-degrees; less than 0 is none.
    pub fn fever_dice(self) -> Dice {
        Dice::new(2, 8, 4 - 2 * self.number())
    }

    pub fn prophylaxis_dc(self) -> i32 {
        30 - self.number()
    }

    pub fn incubation_care_dc(self) -> i32 {
        25 - self.number()
    }
}

impl From<Strain> for u8 {
    fn from(strain: Strain) -> Self {
        strain.0
    }
}

impl Display for Strain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
