//! Rosters as spreadsheets save them.

use std::collections::HashMap;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use itertools::Itertools;
use strum::VariantArray;

use super::{Error, read_text};
use crate::campaign::Command;
use crate::creature::{Edit, Field};
use crate::limits;
use crate::words::{Malformed, counted, plain, slug};

/// Rows in which the header is looked for, under any title.
const PREAMBLE: usize = 30;

/// What a row of sums has in place of a name.
const TOTALS: [&str; 5] = ["total", "totals", "grand-total", "sum", "average"];

const ALIASES: [(Field, &[&str]); 16] = [
    (Field::Name, &["character", "charactername", "creature"]),
    (Field::Level, &["lvl", "lv", "hd", "hitdice", "levelhd", "characterlevel"]),
    (Field::Hp, &["hitpoints", "maxhp", "hpmax", "maxhitpoints", "maximumhp"]),
    (Field::Str, &["strength"]),
    (Field::Dex, &["dexterity"]),
    (Field::Con, &["constitution"]),
    (Field::Int, &["intelligence"]),
    (Field::Wis, &["wisdom"]),
    (Field::Cha, &["charisma"]),
    (Field::Fort, &["fortitude", "fortsave", "fortitudesave"]),
    (Field::Ref, &["reflex", "refsave", "reflexsave"]),
    (Field::Will, &["willsave"]),
    (Field::Heal, &["healskill"]),
    (Field::Cl, &["casterlevel"]),
    (Field::Cold, &["coldresistance"]),
    (Field::End, &["endurance"]),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roster {
    /// An empty cell makes no edit.
    pub sheets: Vec<Vec<Edit>>,
    /// The headings that name no field.
    pub skipped: Vec<String>,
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
    #[error("row {row}, column “{column}”: {cause}")]
    Cell { row: usize, column: String, cause: Malformed },
    #[error("row {0} has no name")]
    Nameless(usize),
    #[error("row {0} has more cells than there are headings; a name with a comma needs quotes")]
    Overlong(usize),
    #[error("rows {0} and {1} have the same name")]
    Twins(usize, usize),
}

fn field_of(heading: &str) -> Option<Field> {
    let bare = slug(heading).replace('-', "");
    let own =
        Field::VARIANTS.iter().copied().find(|field| field.to_string().replace('-', "") == bare);
    own.or_else(|| {
        ALIASES
            .iter()
            .find(|(_, aliases)| aliases.contains(&bare.as_str()))
            .map(|(field, _)| *field)
    })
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
        let skipped = columns.into_iter().chain(totals).join(" and ");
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
        .filter(|(.., header)| header.iter().any(|heading| field_of(heading) == Some(Field::Name)))
        .min_by_key(|(.., header)| {
            std::cmp::Reverse((header.iter().filter_map(field_of).count(), header.len()))
        })
        .ok_or(RosterError::NoHeader)?;
    let columns =
        header.iter().map(|heading| (plain(heading).into_owned(), field_of(heading))).collect_vec();
    let known =
        columns.iter().filter_map(|(heading, field)| Some((heading, (*field)?))).collect_vec();
    if let Some([(a, field), (b, _)]) = known.iter().array_combinations().find(|[a, b]| a.1 == b.1)
    {
        return Err(RosterError::Ambiguous(a.to_string(), b.to_string(), *field));
    }

    let (mut sheets, mut totals, mut names) = (Vec::new(), Vec::new(), HashMap::new());
    let name_column = columns.iter().position(|(_, field)| *field == Some(Field::Name));
    for (row, cells) in
        rows(text, delimiter).filter(|(row, cells)| *row > start && *cells != header)
    {
        let label = name_column.and_then(|column| cells.get(column));
        if label.is_some_and(|label| TOTALS.contains(&slug(label).as_str())) && !sheets.is_empty() {
            totals.push(row);
            continue;
        }
        let edits = sheet(row, &cells, &columns)?;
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
    let skipped =
        columns.into_iter().filter(|(heading, field)| field.is_none() && !heading.is_empty());
    let roster = Roster { sheets, totals, skipped: skipped.map(|(heading, _)| heading).collect() };
    if roster.sheets.is_empty() { Err(RosterError::Empty) } else { Ok(roster) }
}

fn sheet(
    row: usize,
    cells: &StringRecord,
    columns: &[(String, Option<Field>)],
) -> Result<Vec<Edit>, RosterError> {
    if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(RosterError::Overlong(row));
    }
    let filled = cells.iter().zip(columns).filter(|(cell, _)| !cell.is_empty());
    let edits = filled.filter_map(|(cell, (heading, field))| {
        let edit = match cell.contains('\n') {
            true => Err(Malformed::new(cell, "one line; is a quotation mark left open?")),
            false => Edit::new((*field)?, unguarded(cell)).map_err(|error| error.cause),
        };
        field.map(|_| {
            edit.map_err(|cause| RosterError::Cell { row, column: heading.clone(), cause })
        })
    });
    edits.collect()
}

fn looks_like_a_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// A cell that no spreadsheet will run as a formula.
pub(super) fn guarded(cell: &str) -> String {
    let cell = plain(cell.trim());
    let harmless =
        cell == "-" || cell.parse::<i64>().is_ok_and(|number| number.to_string() == cell);
    if looks_like_a_formula(&cell) && !harmless { format!("'{cell}") } else { cell.into_owned() }
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest)).unwrap_or(cell)
}
