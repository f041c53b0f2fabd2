//! Views as plain text.

use std::io::{self, Write};

use crate::view::Row;

pub const WIDTH: usize = 100;

pub fn rows<'a>(
    rows: impl IntoIterator<Item = &'a Row> + Clone,
    indent: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let labels = rows.clone().into_iter().filter_map(|row| row.label.as_ref());
    let gutter = labels.map(|label| label.chars().count() + 2).max().unwrap_or(0);
    for row in rows {
        let label = row.label.as_ref().map(|label| format!("{label:gutter$}")).unwrap_or_default();
        let first = format!("{:indent$}{label}", "");
        let rest = " ".repeat(first.chars().count());
        let options = textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&rest);
        writeln!(out, "{}", textwrap::fill(&row.body.to_string(), options).replace('\u{a0}', " "))?;
    }
    Ok(())
}

/// One value on one line.
pub fn json(value: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
