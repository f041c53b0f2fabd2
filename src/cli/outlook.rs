//! The outlook call.

use std::io::Write;
use std::time::Instant;

use color_eyre::eyre::{Result, eyre};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::forecast::PATIENCE;
use super::{Place, args, print};
use crate::campaign::parse::{Scope, parse};
use crate::forecast::{Census, Counts, Outlook, Sampling};
use crate::words::counted;

/// Runs that each core plays between updates of the progress bar.
const STRIDE: u64 = 8;
/// The most days that the table lists.
const ROWS: usize = 15;

pub fn run(place: &Place, request: &args::Outlook, out: &mut impl Write) -> Result<()> {
    let library = std::sync::Arc::new(place.library());
    let mut outlook = Outlook::new(&place.read()?.state, library.clone());
    for line in &request.tried {
        let refused = |why: &dyn std::fmt::Display| eyre!("--try '{line}': {why}");
        let scope = Scope { state: outlook.state(), library: &library, selected: &[] };
        let command = parse(line, scope).map_err(|why| refused(&why))?;
        outlook = outlook.trying(command).map_err(|why| refused(&why))?;
    }
    let scope = Scope { state: outlook.state(), library: &library, selected: &[] };
    let who = scope.creatures(&request.who.join(" "))?;
    let census = play(&outlook.of(who), request);
    if request.json { Ok(print::json(&as_json(&census), out)?) } else { table(&census, out) }
}

fn play(outlook: &Outlook, request: &args::Outlook) -> Census {
    let sampling = Sampling { seed: request.seed, days: request.days };
    let (bar, started) = (ProgressBar::new(request.runs), Instant::now());
    let stride = STRIDE * rayon::current_num_threads() as u64;
    let mut census = outlook.tally(sampling, 0..0);
    while census.runs() < request.runs {
        let runs = census.runs()..request.runs.min(census.runs() + stride);
        census = census.merged(outlook.tally(sampling, runs));
        if started.elapsed() > PATIENCE {
            bar.set_position(census.runs());
        }
    }
    bar.finish_and_clear();
    census
}

fn as_json(census: &Census) -> Value {
    let band = |counts: &Counts| <[u32; 2]>::from(counts.band().into_inner());
    let by_day = census.by_day.iter().zip(1..).map(|(day, number)| {
        json!({
            "day": number,
            "ill": day.ill.mean(),
            "dead": day.dead.mean(),
            "ill_band": band(&day.ill),
            "dead_band": band(&day.dead),
        })
    });
    json!({
        "runs": census.runs(),
        "days": census.by_day.len(),
        "creatures": census.creatures,
        "infected": census.infected.mean(),
        "dead": census.dead.mean(),
        "infected_band": band(&census.infected),
        "dead_band": band(&census.dead),
        "by_day": by_day.collect::<Vec<_>>(),
    })
}

fn table(census: &Census, out: &mut impl Write) -> Result<()> {
    let figure = |counts: &Counts| match (census.creatures, counts.band().into_inner()) {
        (1, _) => format!("{:.1}%", 100.0 * counts.mean()),
        (_, (low, high)) => format!("{:.1} ({low} to {high})", counts.mean()),
    };
    let days = census.by_day.len();
    let [who, length, runs] = [
        (census.creatures as i64, "creature"),
        (days as i64, "day"),
        (census.runs() as i64, "run"),
    ]
    .map(|(count, noun)| counted(count, noun));
    writeln!(out, "{who}, over {length} and {runs}")?;
    if census.creatures != 1 {
        writeln!(out, "Each figure is a mean, with the range of eight runs in ten.")?;
    }
    writeln!(out, "\nInfected  {}\nDead      {}", figure(&census.infected), figure(&census.dead))?;
    writeln!(out, "\n{:>7}  {:<24}Dead", "In days", "Ill")?;
    let step = days.div_ceil(ROWS);
    for (day, number) in census.by_day.iter().zip(1..) {
        if number % step == 0 || number == days {
            writeln!(out, "{number:>7}  {:<24}{}", figure(&day.ill), figure(&day.dead))?;
        }
    }
    Ok(())
}
