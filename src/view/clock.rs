//! Dates and waits, worded the same way everywhere.

use super::{Ink, Phrase};
use crate::campaign::{Settings, State};
use crate::time::{Duration, Instant};
use crate::words::plain;

pub fn date(settings: &Settings, at: Instant) -> String {
    match &settings.almanac {
        Some(almanac) => plain(&almanac.date(at)).into_owned(),
        None => format!("Day {}", at.day()),
    }
}

/// For a line of the log.
pub fn stamp(settings: &Settings, at: Instant) -> String {
    format!("{} {}", date(settings, at), at.time_of_day())
}

/// With the weekday and the seconds, where there are any.
pub fn in_full(settings: &Settings, at: Instant) -> String {
    let weekday = settings.almanac.as_ref().and_then(|almanac| almanac.weekday(at));
    let weekday = weekday.map(|name| format!("{} ", plain(name))).unwrap_or_default();
    format!("{weekday}{}, {:#}", date(settings, at), at.time_of_day())
}

/// "in 6 h", or "now".
pub fn wait(now: Instant, at: Instant) -> String {
    if at - now > Duration::ZERO { format!("in {}", (at - now).brief()) } else { "now".into() }
}

/// The next thing that the clock will bring, to a watched creature if it brings them anything.
pub fn next_up(state: &State) -> Option<Phrase> {
    /// Cases due soonest whose reports are read; the rest cannot be far ahead of them.
    const CANDIDATES: usize = 8;
    let mut cases: Vec<_> = (state.roster.iter())
        .flat_map(|patient| patient.cases().iter().map(move |case| (&patient.creature, case)))
        .filter_map(|(host, case)| Some(((!host.sheet.is_watched(), case.next_due()?), host, case)))
        .collect();
    if cases.len() > CANDIDATES {
        cases.select_nth_unstable_by_key(CANDIDATES, |(order, host, _)| (*order, host.id));
        cases.truncate(CANDIDATES);
    }
    let reports = cases.into_iter().filter_map(|((unwatched, _), host, case)| {
        Some((unwatched, case.report(host, &state.staff(host), state.now()).next?, host))
    });
    let (_, next, host) =
        reports.min_by_key(|(unwatched, next, host)| (*unwatched, next.at, host.id))?;
    let news = format_args!("{} {} {}", host.name(), next.what, wait(state.now(), next.at));
    Some(Phrase::new(Ink::Faint, "next: ").and(Ink::Plain, news))
}
