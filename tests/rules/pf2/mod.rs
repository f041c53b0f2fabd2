//! PF2: its worked cases, its rulings, and its diseases.

mod hit_points;
mod homebrew;
mod magic;
mod odds;
mod peculiar;
mod stages;
mod treatment;

use itertools::Itertools;
use plaguebook::creature::Effect;

use crate::support::Table;

const PATIENT: &str = "level=5 hp=60 con=+2 fort=10 ref=8 will=7";

/// The patient of the worked cases at noon, with any more fields.
fn at_noon(more: &str) -> Table {
    let mut table = Table::with("pf2", PATIENT);
    if !more.is_empty() {
        table.run(&format!("set Pat {more}"), "");
    }
    table.run("advance 4h", "");
    table
}

/// The same, newly at a stage of a disease.
#[track_caller]
fn stricken(disease: &str, stage: u8, dice: &str) -> Table {
    let mut table = at_noon("");
    table.run(&format!("infect Pat {disease} stage={stage}"), dice);
    table
}

fn conditions(table: &Table) -> String {
    table.pat().conditions().into_iter().map(Effect::from).join(", ")
}

fn hp(table: &Table) -> (i32, i32) {
    (table.pat().hp(), table.pat().max_hp())
}

/// The bonus to the last check that was rolled.
#[track_caller]
fn bonus(table: &Table) -> i32 {
    table.checks().last().unwrap().bonus
}
