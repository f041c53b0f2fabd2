//! Both editions of 5E.

mod cures;
mod homebrew;
mod odds;
mod rests;
mod spells;
mod worked;

use plaguebook::games::fifth::exhaustion;

use crate::support::Table;

const SHEET: &str = "level=5 hp=38 fort=2";
const EDITIONS: [&str; 2] = ["5e", "5e-2024"];

/// Pat, at the onset of a disease.
#[track_caller]
fn stricken(edition: &str, disease: &str) -> Table {
    let mut table = Table::with(edition, SHEET);
    table.run(&format!("infect Pat {disease} stage=1"), "");
    table
}

fn tired(table: &Table) -> i32 {
    exhaustion(table.pat())
}

fn hp(table: &Table) -> (i32, i32) {
    (table.pat().hp(), table.pat().max_hp())
}
