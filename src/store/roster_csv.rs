//! Rosters as spreadsheets save them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use itertools::Itertools;

use super::{Error, read_text, roster_cell};
use crate::campaign::Command;
use crate::creature::{Edit, Field};
use crate::limits;
use crate::words::{Malformed, counted, plain, slug};

/// Rows in which the header is looked for, under any title.
const PREAMBLE: usize = 30;

/// Bad cells that one message names.
const LISTED: usize = 8;

/// What a row of sums has in place of a name.
const TOTALS: [&str; 5] = ["total", "totals", "grand-total", "sum", "average"];

/// A heading, and the field that it names.
type Column = (String, Option<Field>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roster {
    /// An empty cell makes no edit.
    pub sheets: Vec<Vec<Edit>>,
    /// The headings that name no field.
    pub skipped: Vec<String>,
    /// The heading that gave way to one for maximum hit points.
    pub current_hp: Option<String>,
    /// The rows that add up the others, and so are nobody.
    pub totals: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error("no row has a heading called Name or Character")]
    NoHeader,
    #[error("this is a workbook; have the spreadsheet save it as CSV")]
    Workbook,
    #[error("there is nobody under the headings")]
    Empty,
    #[error("a roster holds at most {} creatures", limits::ROSTER)]
    TooMany,
    #[error("the columns “{0}” and “{1}” could both be {2}; remove or rename one")]
    Ambiguous(String, String, Field),
    #[error("each creature has a column, and needs a row; have the spreadsheet transpose it")]
    Sideways,
    #[error("{}", listed(.0))]
    Cells(Vec<BadCell>),
    #[error("row {0} has no name")]
    Nameless(usize),
    #[error("row {0} has more cells than there are headings; a name with a comma needs quotes")]
    Overlong(usize),
    #[error("rows {0} and {1} have the same name")]
    Twins(usize, usize),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("row {row}, column “{column}”: {cause}")]
pub struct BadCell {
    row: usize,
    column: String,
    cause: Malformed,
}

fn listed(cells: &[BadCell]) -> String {
    let first = cells.iter().take(LISTED).join("; ");
    match cells.len() {
        1 => first,
        count @ ..=LISTED => format!("{count} bad cells: {first}"),
        count => format!("{count} bad cells: {first}; and {} more", count - LISTED),
    }
}

/// The rows that hold anything, each with its number as a spreadsheet shows it.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let numbered = reader.into_records().flatten().scan(0, |row, record| {
        // The reader passes over blank lines, which a spreadsheet counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        *row += 1 + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        Some((*row, record))
    });
    numbered.filter(|(_, record)| record.iter().any(|cell| !cell.is_empty()))
}

pub fn load(path: &Path) -> super::Result<Roster> {
    read(&read_text(path)?).map_err(|error| Error::Roster(path.into(), error))
}

impl Roster {
    pub fn command(&self) -> Command {
        Command::Import(self.sheets.clone())
    }

    /// What its [`Self::command`] did, given how many the roster grew by.
    pub fn outcome(&self, added: usize) -> String {
        let updated = self.sheets.len() - added;
        format!("Added {} and updated {updated}", counted(added as i64, "creature"))
    }

    /// What was left out, if anything was.
    pub fn skipped_note(&self) -> Option<String> {
        let columns = match &self.skipped[..] {
            [] => None,
            [column] => Some(format!("the unknown column {column}")),
            columns => Some(format!("the unknown columns {}", columns.join(", "))),
        };
        let totals = self.totals.iter().map(|row| format!("the totals in row {row}"));
        let current = self.current_hp.iter().map(|hp| format!("the current hit points under {hp}"));
        let skipped = columns.into_iter().chain(current).chain(totals).join(" and ");
        (!skipped.is_empty()).then(|| format!("skipped {skipped}"))
    }
}

pub fn read(text: &str) -> Result<Roster, RosterError> {
    // Excel, Numbers and LibreOffice all keep their own formats in a zip archive.
    if text.starts_with("PK\x03\x04") {
        return Err(RosterError::Workbook);
    }
    // The header is the row, under any delimiter, that names the most fields.
    let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|delimiter| {
        rows(text, delimiter).take(PREAMBLE).map(move |(row, header)| (delimiter, row, header))
    });
    let (delimiter, start, header) = candidates
        .filter(|(.., header)| {
            header.iter().any(|heading| Field::named(heading) == Some(Field::Name))
        })
        .min_by_key(|(.., header)| {
            Reverse((header.iter().filter_map(Field::named).count(), header.len()))
        })
        .ok_or(RosterError::NoHeader)?;
    let mut columns = header
        .iter()
        .map(|heading| (plain(heading).into_owned(), Field::named(heading)))
        .collect_vec();
    let unknown = columns.iter().filter(|(heading, field)| field.is_none() && !heading.is_empty());
    let skipped = unknown.map(|(heading, _)| heading.clone()).collect();
    let current_hp = set_aside_current_hp(&mut columns);
    let body = rows(text, delimiter).filter(|(row, cells)| *row > start && *cells != header);
    let body = body.collect_vec();
    let name_column = columns.iter().position(|(_, field)| *field == Some(Field::Name));
    if is_sideways(&columns, body.iter().filter_map(|(_, cells)| cells.get(name_column?))) {
        return Err(RosterError::Sideways);
    }
    let known =
        columns.iter().filter_map(|(heading, field)| Some((heading, (*field)?))).collect_vec();
    if let Some([(a, field), (b, _)]) = known.iter().array_combinations().find(|[a, b]| a.1 == b.1)
    {
        return Err(RosterError::Ambiguous(a.to_string(), b.to_string(), *field));
    }

    let (mut sheets, mut totals, mut names) = (Vec::new(), Vec::new(), HashMap::new());
    let mut bad_cells = Vec::new();
    for (row, cells) in body {
        let label = name_column.and_then(|column| cells.get(column));
        let is_first = sheets.is_empty() && bad_cells.is_empty();
        if label.is_some_and(|label| TOTALS.contains(&slug(label).as_str())) && !is_first {
            totals.push(row);
            continue;
        }
        if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            return Err(RosterError::Overlong(row));
        }
        let (edits, bad) = sheet(row, &cells, &columns);
        if !bad.is_empty() {
            bad_cells.extend(bad);
            continue;
        }
        let name = edits
            .iter()
            .find(|edit| edit.field() == Field::Name)
            .ok_or(RosterError::Nameless(row))?;
        if let Some(first) =
            names.insert(name.value().to_lowercase().split_whitespace().join(" "), row)
        {
            return Err(RosterError::Twins(first, row));
        }
        if sheets.len() == limits::ROSTER {
            return Err(RosterError::TooMany);
        }
        sheets.push(edits);
    }
    if !bad_cells.is_empty() {
        return Err(RosterError::Cells(bad_cells));
    }
    let roster = Roster { sheets, skipped, current_hp, totals };
    if roster.sheets.is_empty() { Err(RosterError::Empty) } else { Ok(roster) }
}

/// Of "HP" beside "Max HP", takes the first for current hit points, and gives its heading.
fn set_aside_current_hp(columns: &mut [Column]) -> Option<String> {
    let hit_points = columns.iter_mut().filter(|(_, field)| *field == Some(Field::Hp));
    let (maximum, others): (Vec<_>, Vec<_>) =
        hit_points.partition(|(heading, _)| slug(heading).contains("max"));
    let (heading, field) = others.into_iter().next().filter(|_| !maximum.is_empty())?;
    *field = None;
    Some(heading.clone())
}

/// Whether more fields are named under the Name heading than beside it.
fn is_sideways<'a>(columns: &[Column], names: impl Iterator<Item = &'a str>) -> bool {
    // Not every field, since people are called Will and Dex.
    const TELLING: [Field; 4] = [Field::Level, Field::Hp, Field::Con, Field::Fort];
    let under = names.filter_map(Field::named).filter(|field| TELLING.contains(field)).count();
    let beside = columns.iter().filter(|(_, field)| field.is_some_and(|f| f != Field::Name));
    columns.len() > 1 && under > beside.count()
}

fn sheet(row: usize, cells: &StringRecord, columns: &[Column]) -> (Vec<Edit>, Vec<BadCell>) {
    let known = cells.iter().zip(columns).filter_map(|(cell, (heading, field))| {
        let bad = |cause| BadCell { row, column: heading.clone(), cause };
        Some(roster_cell::read((*field)?, cell).map_err(bad))
    });
    let (mut edits, bad): (Vec<_>, Vec<_>) = known.partition_result();
    // A field's own column is applied last, over what Hit Dice imply.
    edits.sort_by_key(|edits| Reverse(edits.len()));
    (edits.concat(), bad)
}
