//! Forecasts in words, with no more digits than their runs support.

use super::{Ink, Phrase};
use crate::forecast::{Fate, Scenario, Tally};
use crate::words::counted;

/// An exact chance, such as that of one roll.
pub fn chance(share: f64) -> String {
    to_nearest(share, 1.0)
}

fn to_nearest(share: f64, step: f64) -> String {
    let percent = (share * 100.0 / step).round() * step;
    let digits = usize::from(step < 1.0);
    match percent {
        _ if percent <= 0.0 && share > 0.0 => format!("<{step:.digits$}%"),
        _ if percent >= 100.0 && share < 1.0 => format!(">{:.digits$}%", 100.0 - step),
        _ => format!("{percent:.digits$}%"),
    }
}

pub fn percent(tally: &Tally, share: f64) -> String {
    let margin = tally.margin() * 100.0;
    let step = [0.1, 1.0, 5.0].into_iter().find(|step| margin <= step * 2.0 + f64::EPSILON);
    to_nearest(share, step.unwrap_or(10.0))
}

/// The mean length of the runs that ended: "6.3 days", "4 hours".
pub fn length(tally: &Tally) -> Option<String> {
    tally.mean_days().map(|days| match days {
        _ if days < 1.0 / 48.0 => "no time".into(),
        _ if days < 1.0 => counted((days * 24.0).round() as i64, "hour"),
        _ if days < 10.0 && tally.margin() <= 0.01 => format!("{days:.1} days"),
        _ => counted(days.round() as i64, "day"),
    })
}

/// The mean cost of treatment, to two figures: "4200 sc".
pub fn cost(tally: &Tally) -> String {
    let silver = tally.cost();
    if silver <= 0.0 {
        return String::new();
    }
    let step = 10f64.powf((silver.log10().floor() - 1.0).max(0.0));
    format!("{:.0} sc", (silver / step).round() * step)
}

pub fn horizon(tally: &Tally) -> String {
    if tally.days == 365 { "a year".into() } else { counted(tally.days, "day") }
}

/// "recovers 91% · dies 9% · ~2 days". The horizon is named wherever a run reached it.
pub fn outlook(tally: &Tally) -> Phrase {
    let part = |ink, what: &str, share: f64| {
        (share > 0.0)
            .then(|| Phrase::plain(what).and(ink, format_args!(" {}", percent(tally, share))))
    };
    let ongoing = tally.of(Fate::Ongoing);
    let parts = [
        part(Ink::Good, "recovers", tally.of(Fate::Recovered)),
        part(Ink::Bad, "dies", tally.of(Fate::Dead)),
        part(Ink::Bad, "transforms", tally.of(Fate::Transformed)),
        part(Ink::Warning, "lasting harm", tally.lasting_harm()),
        part(Ink::Warning, &format!("still ill after {}", horizon(tally)), ongoing),
        // A mean over the few that end would mislead.
        length(tally)
            .filter(|_| ongoing < 0.5)
            .map(|length| Phrase::plain(format_args!("~{}", length.replace(' ', "\u{a0}")))),
    ];
    Phrase::dotted(parts.into_iter().flatten())
}

/// The outlook from such tallies as `ask` has ready, both ways where one assumption decides it.
pub fn outlooks(scenario: &Scenario, ask: impl Fn(&Scenario) -> Option<Tally>) -> Phrase {
    let worded = |scenario| ask(scenario).map_or(Phrase::new(Ink::Faint, "…"), |it| outlook(&it));
    let premises = scenario.premises();
    let Some(premises) = &premises else { return worded(scenario) };
    let side = premises.iter().map(|(premise, scenario)| {
        Phrase::new(Ink::Strong, format_args!("{premise}: ")).then(worded(scenario))
    });
    Phrase::joined(side, "; ")
}

/// The same for a fresh exposure.
pub fn prospect(scenario: &Scenario, ask: impl Fn(&Scenario) -> Option<Tally>) -> Phrase {
    let Some(tally) = ask(scenario) else { return Phrase::new(Ink::Faint, "…") };
    Phrase::plain("catches it ")
        .and(Ink::Warning, percent(&tally, tally.infected()))
        .and(Ink::Plain, ", and then ")
        .then(outlooks(scenario, ask))
}

/// The days that a chart should span: the whole horizon if most cases outlast it, and otherwise
/// nearly every ending, short of the stragglers that would squeeze the rest into one column.
pub fn span(tally: &Tally) -> usize {
    if tally.of(Fate::Ongoing) >= 0.5 {
        return tally.days as usize;
    }
    tally.days_until(0.98).min(3 * tally.days_until(0.75)).max(2)
}
