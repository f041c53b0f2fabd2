//! The Onset rules.

mod bouts;
mod first_save;
mod homebrew;
mod odds;
mod relief;
mod shipped;
mod weapons;

use crate::support::Table;

fn table() -> Table {
    Table::with("onset", "level=1 hp=20 fort=0")
}

/// Pat at the hour of a failed onset save.
fn ill(disease: &str) -> Table {
    let mut table = table();
    table.run(&format!("infect Pat {disease} stage=1"), "");
    table
}

/// So many hourly dice of one face.
fn hours(face: u8, count: usize) -> String {
    format!("d100={}", itertools::join(vec![face; count], ","))
}
