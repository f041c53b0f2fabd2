//! PF1, and the older rulesets in a PF1 campaign.

mod arithmetic;
mod homebrew;
mod magic;
mod odds;
mod older;
mod specials;
mod worked;

use crate::support::Table;

const PAT: &str = "level=5 hp=40 str=12 dex=12 con=14 int=12 wis=12 cha=12 fort=5";

fn table() -> Table {
    Table::with("pf1", PAT)
}

/// Pat, with a disease whose effect has just landed on these dice.
#[track_caller]
fn struck_by(disease: &str, dice: &str) -> Table {
    let mut table = table();
    table.run(&format!("infect Pat {disease} stage=1"), dice);
    table
}

/// The total and the DC of the latest check.
#[track_caller]
fn last_check(table: &Table) -> (i32, i32) {
    let check = *table.checks().last().unwrap();
    (check.die + check.bonus, check.dc)
}
