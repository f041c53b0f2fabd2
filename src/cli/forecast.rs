//! The forecast call.

use std::io::Write;
use std::time::{Duration, Instant};

use color_eyre::eyre::Result;
use indicatif::ProgressBar;

use super::args::Forecast;
use super::{Place, print, warn};
use crate::campaign::parse;
use crate::creature::Sheet;
use crate::forecast::{Fate, Nursing, Plan, Scenario, Tally};
use crate::rules::{Exposure, Ruleset};
use crate::view::{Phrase, Row, chart, json, odds};
use crate::words::plain;

/// Runs between updates of the progress bar.
const STRIDE: u64 = 16_384;
/// A forecast quicker than this shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn run(place: &Place, request: &Forecast, out: &mut impl Write) -> Result<()> {
    let library = place.library();
    let disease = place.disease(&library, &request.disease.join(" "))?;
    let sheet = Sheet::with(&parse::fields(&request.patient)?);
    let exposure =
        Exposure { dc: request.dc, cr: request.cr, strain: request.strain, ..Exposure::default() };
    let nursing = Nursing { rest: request.rest, carer: request.carer };
    let scenario = Scenario::stranger(sheet, disease.clone(), exposure, nursing);
    scenario.shield().iter().for_each(|why| warn(format_args!("the patient {why}")));

    let plan = Plan { seed: request.seed, days: request.days };
    let (bar, started) = (ProgressBar::new(request.runs), Instant::now());
    let mut tally = Tally::new(plan.days);
    while tally.runs < request.runs {
        let runs = tally.runs..request.runs.min(tally.runs + STRIDE);
        tally = tally.merged(scenario.tally(plan, runs));
        if started.elapsed() > PATIENCE {
            bar.set_position(tally.runs);
        }
    }
    bar.finish_and_clear();

    let stages = *disease.rules.stages().end();
    if request.json {
        return Ok(print::json(&json::forecast(&tally, stages), out)?);
    }
    let (name, system) = (plain(&disease.name), disease.rules.system().title());
    writeln!(
        out,
        "{name} ({system}): {} runs, each followed for {}\n",
        tally.runs,
        odds::horizon(&tally)
    )?;
    let row = |label: &str, share| Row::new(label, Phrase::plain(odds::percent(&tally, share)));
    let mut rows = vec![row("Catches it", tally.infected())];
    if scenario.shield().is_some() {
        return Ok(print::rows(&rows, 0, out)?);
    }
    rows.push(Phrase::plain("Once it is caught:").into());
    rows.extend([row("Recovers", tally.of(Fate::Recovered)), row("Dies", tally.of(Fate::Dead))]);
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
        odds::length(&tally).map(|length| Row::new("Mean, if it ends", Phrase::plain(length))),
    );
    print::rows(&rows, 0, out)?;
    writeln!(out)?;
    Ok(chart::outcomes(&tally, odds::span([&tally]), 65, 10)
        .iter()
        .try_for_each(|line| writeln!(out, "{line}"))?)
}
