//! The Staged rules.

mod figures;
mod odds;
mod rulings;
mod worked;

use plaguebook::rules::Gauge;

use crate::support::{COMMONER, Table};

/// A commoner who has just entered `stage` of `disease`.
#[track_caller]
fn commoner_at(stage: u8, disease: &str, dice: &str) -> Table {
    let mut table = Table::with("staged", COMMONER);
    table.run(&format!("infect Pat {disease} stage={stage}"), dice);
    table
}

/// The passed saves that count toward Pat's recovery.
#[track_caller]
fn successes(table: &Table) -> i32 {
    let pips = table.detail().gauges.into_iter().find_map(|gauge| match gauge {
        Gauge::Pips("successes", passed, _) => Some(passed),
        _ => None,
    });
    pips.unwrap()
}
