//! Rosters as spreadsheets save them.

mod cell;
mod row;

use std::cmp::Reverse;
use std::collections::HashMap;

pub use cell::guarded;
use csv::{ReaderBuilder, StringRecord, Trim};
use itertools::Itertools;
use row::{Place, Row, filled};

use crate::campaign::Command;
use crate::creature::{Edit, Field};
use crate::limits;
use crate::words::{Malformed, counted, plain, same, slug};

/// Rows in which the header is looked for, under any title.
const PREAMBLE: usize = 30;

/// Bad cells that one message names.
const LISTED: usize = 8;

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
    /// The rows that are a footer, and what each says.
    pub notes: Vec<(usize, String)>,
    /// The file's encoding, if that had to be guessed.
    pub guessed: Option<&'static str>,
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
    #[error(
        "row {0}, “{1}”, could be a heading or a creature; \
         write PCs or NPCs for a heading, or give the creature a level"
    )]
    Unclear(usize, String),
    #[error("line {0} has a letter that cannot be read; type it again, and save as CSV UTF-8")]
    Garbled(usize),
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

impl Roster {
    pub fn command(&self) -> Command {
        Command::Import(self.sheets.clone())
    }

    /// What its [`Self::command`] did, given how many the roster grew by.
    pub fn outcome(&self, added: usize) -> String {
        let updated = self.sheets.len() - added;
        format!("Added {} and updated {updated}", counted(added as i64, "creature"))
    }

    /// What the GM should look over, if anything.
    pub fn caveat(&self) -> Option<String> {
        let caveats = self.skipped_note().into_iter().chain(self.encoding_note()).join("; ");
        (!caveats.is_empty()).then_some(caveats)
    }

    /// The words that another guess at the encoding would have spelt otherwise.
    fn encoding_note(&self) -> Option<String> {
        let encoding = self.guessed?;
        let values = self.sheets.iter().flatten().map(Edit::value);
        let lettered =
            values.filter(|value| value.chars().any(|c| !c.is_ascii() && !"–—".contains(c)));
        let words = lettered.unique().take(LISTED).map(plain).join(", ");
        (!words.is_empty()).then(|| {
            format!(
                "the file is not UTF-8, and was read as {encoding}: check the spelling of {words}, \
                 and if it is wrong, go back and import a copy saved as CSV UTF-8"
            )
        })
    }

    fn skipped_note(&self) -> Option<String> {
        let columns = match &self.skipped[..] {
            [] => None,
            [column] => Some(format!("the unknown column {column}")),
            columns => Some(format!("the unknown columns {}", columns.join(", "))),
        };
        let totals = self.totals.iter().map(|row| format!("the totals in row {row}"));
        let current = self.current_hp.iter().map(|hp| format!("the current hit points under {hp}"));
        let notes =
            self.notes.iter().map(|(row, note)| format!("the note in row {row} (“{note}”)"));
        let skipped = columns.into_iter().chain(current).chain(totals).chain(notes).join(" and ");
        (!skipped.is_empty()).then(|| format!("skipped {skipped}"))
    }
}

/// `fields` are those that a heading may name.
pub fn read(text: &str, fields: &[Field]) -> Result<Roster, RosterError> {
    let named = |heading: &str| Field::named(heading, fields.iter().copied());
    // Excel, Numbers and LibreOffice all keep their own formats in a zip archive.
    if text.starts_with("PK\x03\x04") {
        return Err(RosterError::Workbook);
    }
    // The header is the row, under any delimiter, that names the most fields.
    let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|delimiter| {
        rows(text, delimiter).take(PREAMBLE).map(move |(row, header)| (delimiter, row, header))
    });
    let (delimiter, start, header) = candidates
        .filter(|(.., header)| header.iter().any(|heading| named(heading) == Some(Field::NAME)))
        .min_by_key(|(.., header)| Reverse((header.iter().filter_map(named).count(), header.len())))
        .ok_or(RosterError::NoHeader)?;
    let mut columns =
        header.iter().map(|heading| (plain(heading).into_owned(), named(heading))).collect_vec();
    let body = rows(text, delimiter).filter(|(row, cells)| *row > start && *cells != header);
    let body = body.collect_vec();
    find_roles(&mut columns, &body);
    let unknown = columns.iter().filter(|(heading, field)| field.is_none() && !heading.is_empty());
    let skipped = unknown.map(|(heading, _)| heading.clone()).collect();
    let current_hp = set_aside_current_hp(&mut columns);
    let name_column = columns.iter().position(|(_, field)| *field == Some(Field::NAME));
    if is_sideways(&columns, body.iter().filter_map(|(_, cells)| cells.get(name_column?))) {
        return Err(RosterError::Sideways);
    }
    let known =
        columns.iter().filter_map(|(heading, field)| Some((heading, (*field)?))).collect_vec();
    if let Some([(a, field), (b, _)]) = known.iter().array_combinations().find(|[a, b]| a.1 == b.1)
    {
        return Err(RosterError::Ambiguous(a.to_string(), b.to_string(), *field));
    }

    let (mut sheets, mut totals, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    let (mut names, mut bad_cells) = (HashMap::new(), Vec::new());
    // Our own export has nothing but creatures, whatever they are called.
    let is_export = Field::PLACE.iter().all(|place| known.iter().any(|(_, field)| field == place));
    // The title above the headings may be the first section's.
    let title = rows(text, delimiter).take_while(|(row, _)| *row < start).last();
    let mut section = title.and_then(|(_, cells)| row::is_npc(filled(&cells).exactly_one().ok()?));
    for ((row, cells), place) in body.iter().zip(places(start, &body)) {
        let (row, name) = (*row, name_column.and_then(|column| cells.get(column)));
        let label = || plain(&filled(cells).join(" ")).chars().take(limits::NAME).collect();
        let kind = match is_export {
            true => Row::Creature,
            false => Row::of(cells, &header, name.unwrap_or_default(), place),
        };
        match kind {
            Row::Section { npc } => section = Some(npc),
            Row::Totals => totals.push(row),
            Row::Note => notes.push((row, label())),
            Row::Unclear => return Err(RosterError::Unclear(row, label())),
            Row::Creature | Row::Ornament => {}
        }
        if kind != Row::Creature {
            continue;
        }
        if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            return Err(RosterError::Overlong(row));
        }
        let (mut edits, bad) = sheet(row, cells, &columns);
        if !bad.is_empty() {
            bad_cells.extend(bad);
            continue;
        }
        let name = edits
            .iter()
            .find(|edit| edit.field() == Field::NAME)
            .ok_or(RosterError::Nameless(row))?;
        if let Some(first) =
            names.insert(name.value().to_lowercase().split_whitespace().join(" "), row)
        {
            return Err(RosterError::Twins(first, row));
        }
        if sheets.len() == limits::ROSTER {
            return Err(RosterError::TooMany);
        }
        // As under Player, where the others have a person's name.
        let is_marked = filled(cells).any(|cell| same(cell, "npc"));
        if let Some(npc) = is_marked.then_some(true).or(section)
            && !edits.iter().any(|edit| edit.field() == Field::NPC)
        {
            edits.extend(Edit::new(Field::NPC, if npc { "yes" } else { "no" }));
        }
        sheets.push(edits);
    }
    if !bad_cells.is_empty() {
        return Err(RosterError::Cells(bad_cells));
    }
    let roster = Roster { sheets, skipped, current_hp, totals, notes, guessed: None };
    if roster.sheets.is_empty() { Err(RosterError::Empty) } else { Ok(roster) }
}

/// Where each row stands among the others, under a header in row `start`.
fn places(start: usize, body: &[(usize, StringRecord)]) -> Vec<Place> {
    let numbers = std::iter::once(start).chain(body.iter().map(|(row, _)| *row));
    let gaps = numbers.tuple_windows().map(|(above, row)| row > above + 1).collect_vec();
    let full = body.iter().positions(|(_, cells)| filled(cells).nth(1).is_some()).collect_vec();
    let gaps_tell = full.iter().any(|&place| !gaps[place]);
    let place = |(place, gap): (usize, &bool)| Place {
        apart: *gap && gaps_tell,
        first: place == 0,
        closing: full.last().is_none_or(|last| *last < place),
    };
    gaps.iter().enumerate().map(place).collect()
}

/// Takes a column of PC and NPC for `npc`, whatever its heading.
fn find_roles(columns: &mut [Column], body: &[(usize, StringRecord)]) {
    if columns.iter().any(|(_, field)| *field == Some(Field::NPC)) {
        return;
    }
    for (place, (_, field)) in columns.iter_mut().enumerate() {
        let full = body.iter().filter(|(_, cells)| filled(cells).nth(1).is_some());
        let cells = full.filter_map(|(_, cells)| cells.get(place)).filter(|cell| !cell.is_empty());
        let has = |role| cells.clone().any(|cell| same(cell, role));
        let are_roles =
            has("pc") || has("npc") && cells.clone().all(|cell| row::is_npc(cell).is_some());
        if are_roles && *field != Some(Field::NAME) {
            *field = Some(Field::NPC);
        }
    }
}

/// Of "HP" beside "Max HP", takes the first for current hit points, and gives its heading.
fn set_aside_current_hp(columns: &mut [Column]) -> Option<String> {
    let hit_points = columns.iter_mut().filter(|(_, field)| *field == Some(Field::HP));
    let (maximum, others): (Vec<_>, Vec<_>) =
        hit_points.partition(|(heading, _)| slug(heading).contains("max"));
    let (heading, field) = others.into_iter().next().filter(|_| !maximum.is_empty())?;
    *field = None;
    Some(heading.clone())
}

/// Whether more fields are named under the Name heading than beside it.
fn is_sideways<'a>(columns: &[Column], names: impl Iterator<Item = &'a str>) -> bool {
    // Not every field, since people are called Will and Dex.
    const TELLING: [Field; 4] = [Field::LEVEL, Field::HP, Field::CON, Field::FORT];
    let under = names.filter_map(|name| Field::named(name, TELLING.into_iter())).count();
    let beside = columns.iter().filter(|(_, field)| field.is_some_and(|f| f != Field::NAME));
    columns.len() > 1 && under > beside.count()
}

fn sheet(row: usize, cells: &StringRecord, columns: &[Column]) -> (Vec<Edit>, Vec<BadCell>) {
    let known = cells.iter().zip(columns).filter_map(|(cell, (heading, field))| {
        let bad = |cause| BadCell { row, column: heading.clone(), cause };
        Some(cell::read((*field)?, cell).map_err(bad))
    });
    let (mut edits, bad): (Vec<_>, Vec<_>) = known.partition_result();
    // A field's own column is applied last, over what Hit Dice imply.
    edits.sort_by_key(|edits| Reverse(edits.len()));
    (edits.concat(), bad)
}
