//! Calendars, which change how a day is named and nothing else.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Instant;
use crate::words::{Malformed, Text, Unknown, is_default, number, slug};

const LAST_YEAR: i32 = 99_999;

/// Months, weeks, festivals and leap years, as a calendar file states them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    pub name: Text,
    /// Days in a week, for a calendar that does not name them.
    #[serde(default, skip_serializing_if = "is_default")]
    week: Option<u16>,
    /// The first of these is the first day of year 1.
    #[serde(default, skip_serializing_if = "is_default")]
    weekdays: Vec<Text>,
    months: Vec<Month>,
    #[serde(default, skip_serializing_if = "is_default")]
    leap: Option<Leap>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Month {
    name: Text,
    days: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    leap_days: u16,
    /// Festival days stand outside the week.
    #[serde(default, skip_serializing_if = "is_default")]
    festival: bool,
}

impl Month {
    /// Whether a lone figure beside this month's name is a year, and not a day of it.
    fn takes_as_year(&self, figure: &str) -> bool {
        let days = u32::from(self.days) + u32::from(self.leap_days);
        let is_day = figure.parse().is_ok_and(|figure: u32| figure <= days.max(99));
        !is_day || self.festival && self.days <= 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Leap {
    every: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    except: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    unless: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error(transparent)]
    Form(#[from] Malformed),
    #[error(transparent)]
    Month(#[from] Unknown),
    #[error("{month} has {days} days in {year}")]
    NoSuchDay { month: Text, days: i64, year: i64 },
    #[error("the first date in a calendar needs its year, as in 15 March 1492")]
    NoYear,
    #[error("a calendar begins with year 1, so a date cannot have a minus sign")]
    Negative,
}

impl Calendar {
    /// The field at fault and the cause, if dates could not be counted by this calendar.
    pub fn flaw(&self) -> Option<(&'static str, &'static str)> {
        let divides =
            |a: u16, b: Option<u16>| a > 0 && b.is_none_or(|b| b > 0 && b.is_multiple_of(a));
        let leap_works = self.leap.is_none_or(|leap| {
            divides(leap.every, leap.except) && divides(leap.except.unwrap_or(1), leap.unless)
        });
        let has_leap_days = self.months.iter().any(|month| month.leap_days > 0);
        let named = self.weekdays.len();
        let flaws = [
            (slug(&self.name).is_empty(), "name", "needs a letter or a digit"),
            (self.months.iter().all(|m| m.days == 0), "months", "a year needs at least one day"),
            (!self.months.iter().map(|m| slug(&m.name)).all_unique(), "months", "two share a name"),
            (self.week == Some(0), "week", "a week needs at least one day"),
            (
                named > 0 && self.week.is_some_and(|week| usize::from(week) != named),
                "week",
                "differs from the number of weekdays",
            ),
            (!leap_works, "leap", "each figure must be a multiple of the one before, and not 0"),
            (
                self.leap.is_some_and(|l| l.unless.is_some() && l.except.is_none()),
                "leap",
                "unless needs except",
            ),
            (has_leap_days != self.leap.is_some(), "leap", "a leap rule and leap_days go together"),
        ];
        flaws.into_iter().find(|(flawed, ..)| *flawed).map(|(_, field, cause)| (field, cause))
    }

    fn leaps_before(&self, year: i64) -> i64 {
        let among = |every: Option<u16>| every.map_or(0, |n| (year - 1).div_euclid(n.into()));
        self.leap
            .map_or(0, |leap| among(Some(leap.every)) - among(leap.except) + among(leap.unless))
    }

    fn length(&self, month: &Month, year: i64) -> i64 {
        let leap = self.leaps_before(year + 1) - self.leaps_before(year);
        i64::from(month.days) + leap * i64::from(month.leap_days)
    }

    /// Days from the start of year 1 to the start of a month, in the months that `count`.
    fn days_before(&self, year: i64, month: usize, count: impl Fn(&Month) -> bool) -> i64 {
        let months = self.months.iter().enumerate().filter(|(_, m)| count(m));
        months
            .map(|(index, m)| {
                i64::from(m.days) * (year - 1)
                    + i64::from(m.leap_days) * self.leaps_before(year)
                    + if index < month { self.length(m, year) } else { 0 }
            })
            .sum()
    }

    /// The year, month index and day of a day counted from 0 at the start of year 1.
    fn date(&self, day: i64) -> (i64, usize, i64) {
        let start = |year, month| self.days_before(year, month, |_| true);
        let (mut low, mut high) = (-day.abs() - 1, day.abs() + 2);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if start(middle, 0) <= day { low = middle } else { high = middle }
        }
        let month = (0..self.months.len()).rfind(|&month| start(low, month) <= day).unwrap_or(0);
        (low, month, day - start(low, month) + 1)
    }

    /// Reads "15 March 1492", "March 15, 1492", "1492-03-15" or "Midwinter 1492", and
    /// "15 March" where there is a `present` year.
    fn day_of(&self, typed: &str, present: Option<i64>) -> Result<i64, DateError> {
        let is_minus = |(before, sign, after): (char, char, char)| {
            !before.is_alphanumeric() && "-−–".contains(sign) && after.is_ascii_digit()
        };
        if std::iter::once(' ').chain(typed.chars()).tuple_windows().any(is_minus) {
            return Err(DateError::Negative);
        }
        let spelt = slug(typed);
        let (numbers, name): (Vec<_>, Vec<_>) =
            spelt.split('-').partition(|word| word.chars().all(|c| c.is_ascii_digit()));
        let named = || {
            let index = self.months.iter().position(|month| slug(&month.name) == name.join("-"));
            index.ok_or_else(|| {
                Unknown::among("month", &name.join(" "), self.months.iter().map(|m| &m.name))
            })
        };
        let (day, month, year) = match (&numbers[..], name.is_empty()) {
            (&[year, month, day], true) if typed.contains('-') && year.len() > 2 => {
                let months = self.months.iter().positions(|month| !month.festival).collect_vec();
                (day, months[number(month, 1..=months.len() as i32)? as usize - 1], Some(year))
            }
            (&[day, year], false) => (day, named()?, Some(year)),
            (&[figure], false) => match named()? {
                month if self.months[month].takes_as_year(figure) => ("1", month, Some(figure)),
                month => (figure, month, None),
            },
            _ => return Err(Malformed::new(typed, "a date like 15 March 1492").into()),
        };
        let year = match year {
            Some(year) => number(year, 1..=LAST_YEAR)?.into(),
            None => present.ok_or(DateError::NoYear)?,
        };
        let day = i64::from(number(day, 1..=99_999)?);
        let days = self.length(&self.months[month], year);
        if day > days {
            return Err(DateError::NoSuchDay {
                month: self.months[month].name.clone(),
                days,
                year,
            });
        }
        Ok(self.days_before(year, month, |_| true) + day - 1)
    }
}

/// A calendar pinned to the campaign's clock.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Almanac {
    pub calendar: Calendar,
    /// The calendar's day on which the campaign's day 0 falls.
    offset: i32,
}

impl Almanac {
    /// Pins a sound `calendar` so that `now` reads as `date`, or else as the first day of year 1.
    pub fn new(calendar: Calendar, date: Option<&str>, now: Instant) -> Result<Self, DateError> {
        Self::pinned(calendar, date, None, now)
    }

    /// The same calendar, with `now` reading as `date`, which may leave out the present year.
    pub fn redated(&self, date: &str, now: Instant) -> Result<Self, DateError> {
        let (year, ..) = self.calendar.date(now.day() + i64::from(self.offset));
        Self::pinned(self.calendar.clone(), Some(date), Some(year), now)
    }

    fn pinned(
        calendar: Calendar,
        date: Option<&str>,
        year: Option<i64>,
        now: Instant,
    ) -> Result<Self, DateError> {
        let day = date.map_or(Ok(0), |date| calendar.day_of(date, year))?;
        let offset = i32::try_from(day - now.day())
            .map_err(|_| Malformed::new(date.unwrap_or_default(), "a date within reach"))?;
        Ok(Self { calendar, offset })
    }

    pub fn days_in_week(&self) -> i32 {
        match (self.calendar.week, self.calendar.weekdays.len()) {
            (Some(days), _) => days.into(),
            (None, 0) => 7,
            (None, named) => named as i32,
        }
    }

    /// "15 March 1492", or "Midwinter 1492" for a festival of one day.
    pub fn date(&self, at: Instant) -> String {
        let (year, month, day) = self.calendar.date(at.day() + i64::from(self.offset));
        match &self.calendar.months[month] {
            month if month.festival && self.calendar.length(month, year) == 1 => {
                format!("{} {year}", month.name)
            }
            month => format!("{day} {} {year}", month.name),
        }
    }

    pub fn weekday(&self, at: Instant) -> Option<&str> {
        let calendar = &self.calendar;
        let (year, month, day) = calendar.date(at.day() + i64::from(self.offset));
        let counted = calendar.days_before(year, month, |month| !month.festival) + day - 1;
        let index = counted.checked_rem_euclid(calendar.weekdays.len() as i64)?;
        (!calendar.months[month].festival).then(|| calendar.weekdays[index as usize].as_str())
    }
}
