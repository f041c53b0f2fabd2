//! Durations such as `1d12h`, which could be days and a smaller unit, or dice.

use std::fmt::{self, Display};

use super::duration::{Duration, unit};
use crate::words::Text;

/// The dice that a table owns, which tell `2d6r` from `1d30m`.
const SIDES: [&str; 9] = ["2", "3", "4", "6", "8", "10", "12", "20", "100"];

/// One word that has the shape of dice with a unit straight after them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lookalike {
    typed: Text,
    pub(super) dice: Text,
    pub(super) unit: Duration,
}

impl Lookalike {
    pub fn of(typed: &str) -> Option<Self> {
        let typed = typed.trim();
        let dice = typed.trim_end_matches(char::is_alphabetic);
        let (count, sides) = dice.split_once(['d', 'D'])?;
        let unit = unit(&typed[dice.len()..]).ok()?;
        (count.parse::<u16>().is_ok() && SIDES.contains(&sides)).then(|| Self {
            typed: typed.into(),
            dice: dice.into(),
            unit,
        })
    }

    /// Days and hours is the one such pair that people mean exactly.
    pub fn is_exact(&self) -> bool {
        self.unit == Duration::HOUR
    }
}

/// Both readings, and how to write each beyond doubt.
impl Display for Lookalike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { typed, dice, unit } = self;
        let dice = format!("{dice} {}s", unit.name().unwrap_or_default());
        match typed.parse::<Duration>() {
            Ok(exact) if self.is_exact() => {
                write!(f, "“{typed}” is read as {exact}; dice are written “{dice}”")
            }
            Ok(exact) => write!(f, "“{typed}” could be “{dice}” or “{exact}”"),
            Err(_) => write!(f, "“{typed}” stands for “{dice}”"),
        }
    }
}
