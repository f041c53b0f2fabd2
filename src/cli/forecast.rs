//! The forecast call.

use std::io::Write;
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, bail};
use indicatif::ProgressBar;

use super::args::Forecast;
use super::{Place, print, warn};
use crate::campaign::parse;
use crate::creature::Sheet;
use crate::forecast::{Fate, Nursing, Sampling, Scenario, Tally};
use crate::params::Holds;
use crate::rules::Exposure;
use crate::rulesets;
use crate::view::{Phrase, Row, chart, json, odds};
use crate::words::{number, plain};

/// Runs between updates of the progress bar.
const STRIDE: u64 = 16_384;
/// A forecast quicker than this shows no bar at all.
pub(super) const PATIENCE: Duration = Duration::from_millis(300);

pub fn run(place: &Place, request: &Forecast, out: &mut impl Write) -> Result<()> {
    let library = place.library();
    let disease = place.disease(&library, &request.disease.join(" "))?;
    let ruleset = disease.rules.ruleset();
    let sheet = Sheet::with(&parse::fields(&request.patient, rulesets::catalog(ruleset.game()))?);
    let variety = match (&request.variety, ruleset.info().variety.map(|param| param.holds)) {
        (None, _) => None,
        (Some(typed), Some(Holds::Number(least, most))) => {
            u8::try_from(number(typed, least..=most)?).ok()
        }
        (Some(_), _) => bail!("{} comes in only one variety", disease.name),
    };
    let exposure = Exposure { dc: request.dc, cr: request.cr, variety, ..Exposure::default() };
    let nursing = Nursing { rest: request.rest, carer: request.carer };
    let scenario = Scenario::stranger(sheet, disease.clone(), exposure, nursing);
    scenario.shield().iter().for_each(|why| warn(format_args!("the patient {why}")));

    let stages = *disease.rules.stages().end();
    let tally = play(&scenario, request);
    let otherwise = match scenario.premises() {
        Some([(assumed, _), (premise, other)]) if scenario.shield().is_none() => {
            Some((assumed, premise, play(&other, request)))
        }
        _ => None,
    };
    if request.json {
        let mut answer = json::forecast(&tally, stages);
        if let Some((assumed, premise, other)) = &otherwise {
            answer["assumes"] = assumed.to_string().into();
            answer["otherwise"] = json::forecast(other, stages);
            answer["otherwise"]["assumes"] = premise.to_string().into();
        }
        return Ok(print::json(&answer, out)?);
    }
    let (name, ruleset) = (plain(&disease.name), disease.rules.ruleset().title());
    let (runs, horizon) = (tally.runs, odds::horizon(&tally));
    writeln!(out, "{name} ({ruleset}): {runs} runs, each followed for {horizon}")?;
    let rest = if request.rest { "bed rest" } else { "no bed rest" };
    let carer = request.carer.map_or("no carer".into(), |bonus| format!("a carer at {bonus:+}"));
    writeln!(out, "Assumes {rest}, {carer} and no magic.\n")?;
    print::rows(&[share(&tally, "Catches it", tally.infected())], 0, out)?;
    match otherwise {
        _ if scenario.shield().is_some() => Ok(()),
        None => outcomes("Once it is caught:", &tally, stages, out),
        Some((assumed, premise, other)) => {
            outcomes(&format!("\nOnce it is caught, {assumed}:"), &tally, stages, out)?;
            outcomes(&format!("\nOr else, {premise}:"), &other, stages, out)
        }
    }
}

fn play(scenario: &Scenario, request: &Forecast) -> Tally {
    let sampling = Sampling { seed: request.seed, days: request.days };
    let (bar, started) = (ProgressBar::new(request.runs), Instant::now());
    let mut tally = Tally::new(sampling.days);
    while tally.runs < request.runs {
        let runs = tally.runs..request.runs.min(tally.runs + STRIDE);
        tally = tally.merged(scenario.tally(sampling, runs));
        if started.elapsed() > PATIENCE {
            bar.set_position(tally.runs);
        }
    }
    bar.finish_and_clear();
    tally
}

fn share(tally: &Tally, label: &str, share: f64) -> Row {
    Row::new(label, Phrase::plain(odds::percent(tally, share)))
}

fn outcomes(heading: &str, tally: &Tally, stages: u8, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{heading}")?;
    let row = |label: &str, part| share(tally, label, part);
    let mut rows =
        vec![row("Recovers", tally.of(Fate::Recovered)), row("Dies", tally.of(Fate::Dead))];
    let rarer = [
        ("Transforms", tally.of(Fate::Transformed)),
        ("Still ill", tally.of(Fate::Ongoing)),
        ("Lasting harm", tally.lasting_harm()),
    ];
    rows.extend(
        rarer.into_iter().filter(|(_, share)| *share > 0.0).map(|(label, share)| row(label, share)),
    );
    let telling = (2..=stages).filter(|&stage| stage <= 6 || stage == stages);
    rows.extend(telling.map(|stage| row(&format!("Reaches stage {stage}"), tally.reached(stage))));
    rows.extend(
        odds::length(tally).map(|length| Row::new("Mean, if it ends", Phrase::plain(length))),
    );
    print::rows(&rows, 0, out)?;
    writeln!(out)?;
    Ok(chart::outcomes(tally, odds::span(tally), 65, 10)
        .iter()
        .try_for_each(|line| writeln!(out, "{line}"))?)
}
