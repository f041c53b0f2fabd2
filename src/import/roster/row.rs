//! Telling a creature's row from the headings, sums and notes that share a sheet with it.

use csv::StringRecord;
use itertools::Itertools;

use crate::words::slug;

/// What a row of sums has in place of a name.
const TOTALS: [&str; 5] = ["total", "totals", "grand-total", "sum", "average"];

const PCS: [&str; 8] =
    ["pc", "pcs", "party", "player", "players", "player-characters", "heroes", "adventurers"];
const NPCS: [&str; 12] = [
    "npc",
    "npcs",
    "non-player-characters",
    "nonplayer-characters",
    "monsters",
    "enemies",
    "foes",
    "villains",
    "allies",
    "hirelings",
    "followers",
    "townsfolk",
];

/// Words that open or close a footer.
const FOOTER_OPENS: [&str; 10] = [
    "exported",
    "generated",
    "printed",
    "created",
    "updated",
    "last-updated",
    "source",
    "note",
    "notes",
    "end-of",
];
const FOOTER_ENDS: [&str; 3] = ["rows", "records", "entries"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Creature,
    /// Says whose rows follow.
    Section {
        npc: bool,
    },
    Totals,
    Note,
    /// A rule, or a Markdown fence.
    Ornament,
    /// Could be a heading or a creature.
    Unclear,
}

/// Where a row stands in the sheet.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    /// Whether a gap sets it apart, in a sheet whose other rows have figures and no gaps.
    pub apart: bool,
    pub first: bool,
    /// Whether no row after it has figures.
    pub closing: bool,
}

/// Whether a heading or a cell speaks of NPCs or of PCs, if of either.
pub fn is_npc(label: &str) -> Option<bool> {
    let label = slug(label);
    let label = label.trim_start_matches("the-");
    (NPCS.contains(&label) || PCS.contains(&label)).then(|| NPCS.contains(&label))
}

pub fn filled(cells: &StringRecord) -> impl Iterator<Item = &str> {
    cells.iter().filter(|cell| !cell.is_empty())
}

impl Row {
    pub fn of(cells: &StringRecord, header: &StringRecord, name: &str, place: Place) -> Self {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=_:*~".contains(c));
        if filled(cells).all(|cell| is_rule(cell) || cell.starts_with("```")) {
            return Self::Ornament;
        }
        if TOTALS.contains(&slug(name).as_str()) && !place.first {
            return Self::Totals;
        }
        // A section may repeat the headings beside its own.
        let own = filled(cells).filter(|cell| !header.iter().contains(cell));
        if let Some(npc) = own.exactly_one().ok().and_then(is_npc) {
            return Self::Section { npc };
        }
        let Ok(label) = filled(cells).exactly_one() else { return Self::Creature };
        let words = slug(label);
        let is_footer = FOOTER_OPENS.iter().any(|word| words.starts_with(&format!("{word}-")))
            || FOOTER_ENDS.iter().any(|word| words.ends_with(&format!("-{word}")))
            || words.starts_with("page-") && words.contains("-of-")
            || label.starts_with(['#', '*', '(', '©'])
            || place.apart && place.closing && words.split('-').count() > 2;
        match label {
            _ if is_footer && place.closing => Self::Note,
            _ if is_footer || place.apart || label.ends_with(':') => Self::Unclear,
            _ => Self::Creature,
        }
    }
}
