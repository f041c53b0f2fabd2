//! Views as plain text.

use std::io::{self, Write};

use crate::view::Row;

pub const WIDTH: usize = 100;

pub fn rows(rows: &[Row], indent: usize, out: &mut impl Write) -> io::Result<()> {
    // There is room here for a wider gutter than the screen's.
    let roomy =
        |row: &Row| Row { label: row.label.clone().map(|label| label + " "), ..row.clone() };
    let rows: Vec<_> = rows.iter().map(roomy).collect();
    Row::lines(&rows, WIDTH - indent).try_for_each(|line| {
        writeln!(out, "{:indent$}{}", "", line.to_string().replace('\u{a0}', " ").trim_end())
    })
}

/// One value on one line.
pub fn json(value: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
