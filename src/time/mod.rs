//! The campaign's clock: instants, durations, and calendars to read them by.

mod calendar;
mod duration;
mod lookalike;

use std::fmt::{self, Display};
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

pub use calendar::{Almanac, Calendar, DateError};
pub use duration::{Duration, DurationError, Span};
pub use lookalike::Lookalike;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::words::Malformed;

/// Whole seconds since the midnight that began day 1.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeOfDay(i64);

impl TimeOfDay {
    pub const MIDNIGHT: Self = Self(0);
    /// When a day's natural healing comes, and where `d` lands.
    pub const DAWN: Self = Self(6 * 3600);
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
        let lower = typed.trim().to_lowercase();
        let clock = || {
            let half_day = [("am", 0), ("pm", 12)]
                .into_iter()
                .find_map(|(suffix, start)| Some((lower.strip_suffix(suffix)?.trim_end(), start)));
            let figures = half_day.map_or(&*lower, |(figures, _)| figures);
            let (hour, minute) = figures.split_once(':').or(half_day.and(Some((figures, "0"))))?;
            let (hour, minute) = (hour.parse::<u8>().ok()?, minute.parse::<u8>().ok()?);
            let hour = match half_day {
                Some((_, start)) => (1..=12).contains(&hour).then(|| start + hour % 12)?,
                None => hour,
            };
            (hour < 24 && minute < 60).then(|| i64::from(hour) * 3600 + i64::from(minute) * 60)
        };
        match &*lower {
            "morning" | "tomorrow" => Ok(Self::MORNING),
            "noon" => Ok(Self(12 * 3600)),
            "midnight" => Ok(Self::MIDNIGHT),
            _ => clock().map(Self).ok_or_else(|| Malformed::new(typed, "a time like 14:30 or 8pm")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_reads_on_either_clock() {
        for (typed, shown) in [
            ("8pm", "20:00"),
            ("7:30 AM", "07:30"),
            ("12am", "00:00"),
            ("12:05pm", "12:05"),
            ("23:59", "23:59"),
            ("tomorrow", "08:00"),
        ] {
            assert_eq!(typed.parse::<TimeOfDay>().unwrap().to_string(), shown);
        }
        assert!(
            ["8", "13pm", "0am", "24:00", "7:60"]
                .iter()
                .all(|typed| typed.parse::<TimeOfDay>().is_err())
        );
    }

    #[test]
    fn the_next_morning_is_strictly_later() {
        assert_eq!(Instant::START.next(TimeOfDay::MORNING), Instant::START + Duration::DAY);
        assert_eq!(Instant::START.next(TimeOfDay::MIDNIGHT) - Instant::START, Duration::HOUR * 16);
    }
}
