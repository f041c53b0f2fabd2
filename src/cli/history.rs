//! The call that lists every action.

use std::io::Write;

use color_eyre::eyre::Result;
use serde::Serialize;

use super::{Place, print, warn};
use crate::campaign::Step;
use crate::store::{self, CampaignFile, HistoryFile, local_time};
use crate::time::Instant;
use crate::view::history::{clock, in_effect, label};

#[derive(Serialize)]
struct Listed<'a> {
    number: usize,
    label: &'a str,
    elapsed_seconds: i64,
    saved_at: Option<String>,
    parent: Option<usize>,
    current: bool,
}

/// Every step, and the one that the campaign is at. A hand edit is taken in if it can be.
fn read(place: &Place) -> store::Result<(Vec<Step>, Option<usize>)> {
    let path = place.path()?;
    match CampaignFile::lock(&path).and_then(|mut file| Ok((file.load()?, file))) {
        Ok((campaign, mut file)) => {
            let steps = campaign.steps(label);
            file.warnings()
                .into_iter()
                .next()
                .or_else(|| file.history_damage())
                .into_iter()
                .for_each(warn);
            Ok((steps, Some(campaign.step().number)))
        }
        Err(store::Error::Locked(_) | store::Error::Io { .. }) if path.is_file() => {
            HistoryFile::list(&path)
        }
        Err(fault) => Err(fault),
    }
}

pub fn list(place: &Place, json: bool, out: &mut impl Write) -> Result<()> {
    let (steps, present) = read(place)?;
    if json {
        // Step 0 is where the first action began, and not an action itself.
        let actions = steps.iter().filter(|step| step.number > 0).map(|step| Listed {
            number: step.number,
            label: &step.label,
            elapsed_seconds: (step.clock - Instant::START).seconds(),
            saved_at: step
                .saved_at
                .and_then(|at| Some(jiff::Timestamp::from_second(at).ok()?.to_string())),
            parent: step.parent,
            current: Some(step.number) == present,
        });
        return Ok(print::json(&actions.collect::<Vec<_>>(), out)?);
    }
    let standing = in_effect(&steps, present.unwrap_or_default());
    for step in &steps {
        if let (true, Some(at)) = (step.opens_sitting, step.saved_at) {
            writeln!(out, "{}", local_time(at))?;
        }
        let mark = if Some(step.number) == present { '*' } else { ' ' };
        let aside = if standing.contains(&step.number) { "" } else { " (taken back)" };
        writeln!(out, "{mark}{:>6}  {:<15} {}{aside}", step.number, clock(step), step.label)?;
    }
    Ok(())
}
