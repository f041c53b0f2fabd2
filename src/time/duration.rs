//! Lengths of time, exact or rolled.

use std::fmt::{self, Display};
use std::ops::{Add, Div, Mul};
use std::str::FromStr;

use itertools::Itertools;
use winnow::ascii::{alpha1, digit1, space0};
use winnow::combinator::{repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::Lookalike;
use crate::dice::{Dice, DiceError};
use crate::limits;
use crate::words::{Malformed, Unknown, counted};

/// An exact length of time, in whole seconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Duration(i64);

/// Each unit, longest first, with its name and then its short forms.
const UNITS: [(Duration, &[&str]); 8] = [
    (Duration::YEAR, &["year", "y", "yr"]),
    (Duration::MONTH, &["month", "mo"]),
    (Duration::WEEK, &["week", "w", "wk"]),
    (Duration::DAY, &["day", "d"]),
    (Duration::HOUR, &["hour", "h", "hr"]),
    (Duration::MINUTE, &["minute", "m", "min"]),
    (Duration::ROUND, &["round", "r", "rd"]),
    (Duration(1), &["second", "s", "sec"]),
];

impl Duration {
    pub const ZERO: Self = Self(0);
    pub const ROUND: Self = Self(6);
    pub const MINUTE: Self = Self(60);
    pub const HOUR: Self = Self(3600);
    pub const DAY: Self = Self(24 * 3600);
    pub const WEEK: Self = Self::days(7);
    pub const MONTH: Self = Self::days(30);
    pub const YEAR: Self = Self::days(365);
    pub const LONGEST: Self = Self::days(limits::DAYS);

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds)
    }

    pub const fn minutes(minutes: i64) -> Self {
        Self(minutes * Self::MINUTE.0)
    }

    pub const fn days(days: i64) -> Self {
        Self(days * Self::DAY.0)
    }

    pub const fn seconds(self) -> i64 {
        self.0
    }

    /// The unit that is this long, if one is.
    pub(super) fn name(self) -> Option<&'static str> {
        UNITS.iter().find(|(unit, _)| *unit == self).map(|(_, names)| names[0])
    }

    /// As an interval: "every day", "every 12 hours".
    pub fn every(self) -> String {
        let spelt = self.to_string();
        let single = spelt.strip_prefix("1 ").filter(|_| self.parts().count() == 1);
        format!("every {}", single.unwrap_or(&spelt))
    }

    /// The two largest units only, for a line with little room: "2 d 6 h".
    pub fn brief(self) -> String {
        if self < Self::MINUTE || self.parts().count() == 1 && self >= Self::DAY {
            return self.to_string();
        }
        let short = |name: &'static str| if name == "minute" { "min" } else { &name[..1] };
        let parts = self.parts().take(2).filter(|(_, name)| !["round", "second"].contains(name));
        parts.map(|(count, name)| format!("{count} {}", short(name))).join(" ")
    }

    /// Days and below, since those are what a GM counts in.
    fn parts(self) -> impl Iterator<Item = (i64, &'static str)> {
        let split = UNITS[3..].iter().scan(self.0, |left, (unit, names)| {
            let count = *left / unit.0;
            *left %= unit.0;
            Some((count, names[0]))
        });
        split.filter(|(count, _)| *count > 0)
    }
}

impl Add for Duration {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Mul<i32> for Duration {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul(i64::from(times)))
    }
}

/// How many whole times the other duration fits.
impl Div for Duration {
    type Output = i32;

    fn div(self, unit: Self) -> i32 {
        self.0.checked_div(unit.0).map_or(0, |times| times.try_into().unwrap_or(i32::MAX))
    }
}

impl Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 <= 0 {
            return f.write_str("0 seconds");
        }
        self.parts().map(|(count, name)| counted(count, name)).format(" ").fmt(f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DurationError {
    #[error(transparent)]
    Form(#[from] Malformed),
    #[error(transparent)]
    Unit(#[from] Unknown),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error("that duration has dice in it; roll them and give an exact one, like 3d or 8h")]
    Rolled,
    #[error("{0}; roll any dice, and write the exact duration")]
    Doubtful(Lookalike),
    #[error("a duration may be at most {} days", limits::DAYS)]
    TooLong,
}

pub(super) fn unit(word: &str) -> Result<Duration, Unknown> {
    let word = word.to_lowercase();
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(&word);
    let found = UNITS.iter().find(|(_, names)| names.contains(&singular));
    found.map(|(unit, _)| *unit).ok_or_else(|| {
        Unknown::among("unit of time", &word, UNITS.iter().map(|(_, names)| names[0]))
    })
}

/// Splits "2d12 hours" into dice and a unit. The space tells it from `2d12h`, which is exact.
fn dice_and_unit(typed: &str) -> Option<(&str, &str)> {
    let (dice, unit) = typed.trim().rsplit_once(' ')?;
    let mut pairs = dice.to_ascii_lowercase().into_bytes().into_iter().tuple_windows();
    let thrown = pairs.any(|(a, b)| a == b'd' && (b.is_ascii_digit() || b == b'%'));
    (thrown && unit.chars().all(char::is_alphabetic)).then_some((dice, unit))
}

/// As the rules and the files have it, where a week is always seven days.
impl FromStr for Duration {
    type Err = DurationError;

    fn from_str(typed: &str) -> Result<Self, DurationError> {
        Self::read(typed, Self::WEEK)
    }
}

impl Duration {
    /// As the GM types it at a table whose calendar has this `week`.
    pub fn typed(typed: &str, week: Self) -> Result<Self, DurationError> {
        match Lookalike::of(typed) {
            Some(dice) if !dice.is_exact() => Err(DurationError::Doubtful(dice)),
            _ => Self::read(typed, week),
        }
    }

    fn read(typed: &str, week: Self) -> Result<Self, DurationError> {
        if dice_and_unit(typed).is_some() {
            return Err(DurationError::Rolled);
        }
        if typed.trim() == "0" {
            return Ok(Self::ZERO);
        }
        let malformed = || Malformed::new(typed, "a duration like 3d, 8h, 10m, 2r or 1d12h");
        let part = (terminated(digit1::<_, EmptyError>, space0), terminated(alpha1, space0));
        let parts: Vec<(&str, &str)> =
            repeat(1.., part).parse(typed.trim()).map_err(|_| malformed())?;
        let (mut total, mut last) = (Self::ZERO, None);
        for (count, word) in parts {
            let unit = unit(word)?;
            // Units must descend, or "1d4days" would pass for five days.
            if last.replace(unit).is_some_and(|last| last <= unit) {
                return Err(malformed().into());
            }
            let unit = if unit == Self::WEEK { week } else { unit };
            total = total + unit * count.parse().unwrap_or(i32::MAX);
        }
        if total > Self::LONGEST { Err(DurationError::TooLong) } else { Ok(total) }
    }
}

/// A duration that may need rolling: `1d4 days`, `3d10+5 days`, `1 minute`, `0`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    dice: Dice,
    unit: Duration,
}

impl Span {
    /// `unit` must be one of [`Duration`]'s named units unless the dice are flat.
    pub const fn new(dice: Dice, unit: Duration) -> Self {
        Self { dice, unit }
    }

    pub const fn exact(duration: Duration) -> Self {
        Self::new(Dice::flat(1), duration)
    }

    pub fn roll(&self, die: &mut impl FnMut(u32) -> u32) -> Duration {
        self.unit * self.dice.roll(die).max(0)
    }

    pub fn shortest(&self) -> Duration {
        self.unit * *self.dice.range().start().max(&0)
    }

    pub fn is_exact(&self) -> bool {
        self.dice.is_flat()
    }
}

impl Default for Span {
    fn default() -> Self {
        Self::exact(Duration::ZERO)
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit.name() {
            Some(name) if !self.is_exact() => write!(f, "{} {name}s", self.dice),
            _ => self.shortest().fmt(f),
        }
    }
}

impl FromStr for Span {
    type Err = DurationError;

    fn from_str(typed: &str) -> Result<Self, DurationError> {
        let span = match (dice_and_unit(typed), Lookalike::of(typed)) {
            (Some((dice, word)), _) => Self::new(dice.parse()?, unit(word)?),
            (_, Some(word)) if !word.is_exact() => Self::new(word.dice.parse()?, word.unit),
            _ => return typed.parse().map(Self::exact),
        };
        if span.unit * *span.dice.range().end() > Duration::LONGEST {
            return Err(DurationError::TooLong);
        }
        Ok(span)
    }
}

crate::words::stored_as_text!(Duration, Span);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_durations_read_in_every_spelling() {
        for (typed, seconds) in [
            ("3d", 259_200),
            ("3 Days", 259_200),
            ("8h", 28_800),
            ("10m", 600),
            ("2r", 12),
            ("1w", 604_800),
            ("3mo", 7_776_000),
            ("1d12h", 129_600),
            ("1 day 12 hours", 129_600),
        ] {
            assert_eq!(typed.parse(), Ok(Duration(seconds)), "{typed}");
        }
    }

    #[test]
    fn an_exact_duration_is_never_dice() {
        assert_eq!("1d4 days".parse::<Duration>(), Err(DurationError::Rolled));
        assert_eq!("1d4 hours".parse::<Duration>(), Err(DurationError::Rolled));
        assert!("1d4days".parse::<Duration>().is_err());
        assert!("1d4".parse::<Duration>().is_err());
        assert_eq!("9999999999d".parse::<Duration>(), Err(DurationError::TooLong));
    }

    #[test]
    fn spans_roll_in_their_unit() {
        for (typed, highest) in [
            ("3d10+5 days", Duration::days(35)),
            ("1d4 days", Duration::days(4)),
            ("1 minute", Duration::MINUTE),
            ("0", Duration::ZERO),
        ] {
            let span: Span = typed.parse().unwrap();
            assert_eq!(span.roll(&mut |sides| sides), highest, "{typed}");
            assert_eq!(span.to_string().parse(), Ok(span));
        }
    }
}
