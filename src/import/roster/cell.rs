//! One cell of a roster, as people fill it in.

use strum::VariantArray;

use super::row;
use crate::creature::{Ability, Edit, Field, modifier};
use crate::import::stat_block;
use crate::words::{Malformed, number, plain};

/// The edits that a cell makes: none if it is empty, and two for Hit Dice such as `4d8+11`.
pub(super) fn read(field: Field, cell: &str) -> Result<Vec<Edit>, Malformed> {
    if cell.contains('\n') {
        return Err(Malformed::new(cell, "one line; is a quotation mark left open?"));
    }
    let cell = unguarded(cell);
    let is_score = Ability::VARIANTS.iter().any(|&ability| field == ability.into());
    // A dash under a score says that there is none.
    let dashed = cell.chars().all(|c| "-–—".contains(c)) && !is_score && field != Field::NAME;
    if cell.is_empty() || dashed {
        return Ok(Vec::new());
    }
    let value = match field {
        Field::HP => maximum(cell),
        Field::NPC => row::is_npc(cell).map(|npc| if npc { "yes" } else { "no" }),
        _ if is_score => score_beside_modifier(cell),
        _ => None,
    };
    match Edit::new(field, value.unwrap_or(cell)) {
        Ok(edit) => Ok(vec![edit]),
        Err(error) if field == Field::LEVEL => Some(stat_block::read_hit_dice(cell))
            .filter(|edits| edits.iter().any(|edit| edit.field() == field))
            .ok_or(error.cause),
        Err(error) => Err(error.cause),
    }
}

fn figure(typed: &str) -> Option<i32> {
    number(typed, i32::MIN..=i32::MAX).ok()
}

/// The 31 of `12/31`.
fn maximum(cell: &str) -> Option<&str> {
    let (current, maximum) = cell.split_once('/')?;
    (figure(current)? <= figure(maximum)?).then_some(maximum)
}

/// The 14 of `14 (+2)`.
fn score_beside_modifier(cell: &str) -> Option<&str> {
    let (score, bracketed) = cell.strip_suffix(')')?.split_once('(')?;
    (modifier(Some(number(score, 1..=999).ok()?)) == figure(bracketed)?).then_some(score)
}

fn looks_like_a_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// A cell that no spreadsheet will run as a formula.
pub fn guarded(cell: &str) -> String {
    let cell = plain(cell.trim());
    let harmless =
        cell == "-" || cell.parse::<i64>().is_ok_and(|number| number.to_string() == cell);
    if looks_like_a_formula(&cell) && !harmless { format!("'{cell}") } else { cell.into_owned() }
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest)).unwrap_or(cell)
}
