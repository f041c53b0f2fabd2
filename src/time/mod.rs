//! The campaign's clock: instants, durations, and calendars to read them by.

mod calendar;
mod duration;

use std::fmt::{self, Display};
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

pub use calendar::{Almanac, Calendar, DateError};
pub use duration::{Duration, DurationError, Span};
use serde::{Deserialize, Serialize};

use crate::words::Malformed;

/// Whole seconds since the midnight that began day 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Instant(i64);

impl Instant {
    /// Day 1 at 08:00, when every campaign begins.
    pub const START: Self = Self(TimeOfDay::MORNING.0);

    pub fn day(self) -> i64 {
        self.0.div_euclid(Duration::DAY.seconds()) + 1
    }

    pub fn time_of_day(self) -> TimeOfDay {
        TimeOfDay(self.0.rem_euclid(Duration::DAY.seconds()))
    }

    /// The first time that the clock shows `time`, strictly after this instant.
    pub fn next(self, time: TimeOfDay) -> Self {
        Self(self.0 + 1 + (time.0 - self.0 - 1).rem_euclid(Duration::DAY.seconds()))
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.seconds()))
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, duration: Duration) {
        *self = *self + duration;
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::from_seconds(self.0.saturating_sub(earlier.0))
    }
}

/// What a 24-hour clock shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeOfDay(i64);

impl TimeOfDay {
    pub const MIDNIGHT: Self = Self(0);
    /// When a day's natural healing comes, and where `d` lands.
    pub const MORNING: Self = Self(8 * 3600);
}

/// Hours and minutes; `{:#}` adds the seconds when there are any.
impl Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 3600, self.0 / 60 % 60)?;
        match self.0 % 60 {
            seconds @ 1.. if f.alternate() => write!(f, ":{seconds:02}"),
            _ => Ok(()),
        }
    }
}

impl FromStr for TimeOfDay {
    type Err = Malformed;

    fn from_str(typed: &str) -> Result<Self, Malformed> {
        let clock = || {
            let (hour, minute) = typed.trim().split_once(':')?;
            let (hour, minute) = (hour.parse::<u8>().ok()?, minute.parse::<u8>().ok()?);
            (hour < 24 && minute < 60).then(|| i64::from(hour) * 3600 + i64::from(minute) * 60)
        };
        match typed.trim().to_lowercase().as_str() {
            "morning" => Ok(Self::MORNING),
            "noon" => Ok(Self(12 * 3600)),
            "midnight" => Ok(Self::MIDNIGHT),
            _ => clock().map(Self).ok_or_else(|| Malformed::new(typed, "a time like 14:30")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_morning_is_strictly_later() {
        assert_eq!(Instant::START.next(TimeOfDay::MORNING), Instant::START + Duration::DAY);
        assert_eq!(Instant::START.next(TimeOfDay::MIDNIGHT) - Instant::START, Duration::HOUR * 16);
    }
}
