//! Reading the values that are more than a plain number.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;

use super::Immune;
use crate::creature::modifier;
use crate::words::{self, Malformed, Text, number, plain, yes_or_no};
use crate::{limits, text};

/// A number, or the lack that the sheet shows in its place: no score, no limit to resistance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rating(pub Option<i32>);

impl Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(rating) => rating.fmt(f),
            None => f.write_str("-"),
        }
    }
}

impl FromStr for Rating {
    type Err = Malformed;

    fn from_str(typed: &str) -> Result<Self, Malformed> {
        match typed {
            "-" | "–" | "—" | "--" => Ok(Self(None)),
            _ => number(typed, 0..=999).map(|rating| Self(Some(rating))),
        }
    }
}

/// What a creature always has on its side against disease.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Bonus(i32),
    Advantage,
}

impl Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bonus(bonus) => bonus.fmt(f),
            Self::Advantage => f.write_str("advantage"),
        }
    }
}

pub fn edge(typed: &str) -> Result<Edge, Malformed> {
    if words::same(typed, "advantage") || words::same(typed, "adv") {
        return Ok(Edge::Advantage);
    }
    let bonus = number(typed, -99..=99).map(Edge::Bonus);
    bonus.map_err(|_| Malformed::new(typed, "a bonus from -99 to 99, or advantage"))
}

pub fn label(typed: &str) -> Result<Text, Malformed> {
    let label: Text = plain(typed).split_whitespace().join(" ").into();
    if (1..=limits::NAME).contains(&label.chars().count()) {
        return Ok(label);
    }
    Err(Malformed::new(typed, text!("1 to {} characters long", limits::NAME)))
}

pub fn score(typed: &str) -> Result<Rating, Malformed> {
    if !typed.starts_with(char::is_numeric) && number(typed, -99..=999).is_ok() {
        return Err(Malformed::new(typed, "a score, which has no sign: write 14 for a +2"));
    }
    let score = typed.parse().ok().filter(|score| *score != Rating(Some(0)));
    score.ok_or_else(|| Malformed::new(typed, "a score from 1 to 999, or - for none"))
}

const LEAST_SCORE: i32 = 8;

/// A score, given as itself or as its modifier. A spreadsheet drops a plus sign, so a small number
/// is a modifier too.
pub fn score_or_modifier(typed: &str) -> Result<Rating, Malformed> {
    let read = match number(typed, -5..=99) {
        Ok(score @ LEAST_SCORE..) if typed.starts_with(char::is_numeric) => {
            Some(modifier(Some(score)))
        }
        Ok(modifier) => Some(modifier),
        Err(_) if typed.parse().ok() == Some(Rating(None)) => None,
        Err(_) => {
            return Err(Malformed::new(
                typed,
                "a modifier such as +2, a score such as 14, or - for none",
            ));
        }
    };
    Ok(Rating(read.map(|modifier| (10 + 2 * modifier).max(1))))
}

/// A score's modifier, with a plus sign only where it would otherwise be read as a score.
pub fn as_modifier(rating: Rating) -> Text {
    match rating.0.map(|score| modifier(Some(score))) {
        Some(large @ LEAST_SCORE..) => text!("{large:+}"),
        small => text!("{}", Rating(small)),
    }
}

/// Some of the `known` words, as a bit for each and as they are written back.
pub fn some_of(typed: &str, known: &[&str]) -> Result<(i32, Text), Malformed> {
    let mut bits = 0;
    for word in typed.split(',') {
        let place = known.iter().position(|known| *known == words::slug(word));
        let wanted = || Malformed::new(word.trim(), text!("one of {}", known.join(", ")));
        bits |= 1 << place.ok_or_else(wanted)?;
    }
    let listed = known.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
    Ok((bits, listed.map(|(_, word)| word).join(",").into()))
}

pub fn resistance(typed: &str) -> Result<Rating, Malformed> {
    if words::same(typed, "immune") {
        return Ok(Rating(None));
    }
    let points =
        number(typed, 0..=999).map_err(|_| Malformed::new(typed, "0 to 999, or immune"))?;
    Ok(Rating(Some(points)))
}

pub fn is_npc(typed: &str) -> Result<bool, Malformed> {
    match typed.to_lowercase().as_str() {
        "npc" => Ok(true),
        "pc" => Ok(false),
        _ => yes_or_no(typed),
    }
}

pub fn immunity(typed: &str) -> Result<Immune, Malformed> {
    match (typed.to_lowercase().as_str(), yes_or_no(typed)) {
        ("mundane", _) => Ok(Immune::Mundane),
        ("all", _) | (_, Ok(true)) => Ok(Immune::All),
        ("none", _) | (_, Ok(false)) => Ok(Immune::No),
        _ => Err(Malformed::new(typed, "no, mundane or all")),
    }
}

/// The level-weighted size of `8`, `d10` or `8d6+4d10`.
pub fn mean_die(mix: &str) -> Result<i32, Malformed> {
    let (mut levels, mut faces) = (0, 0);
    for term in mix.to_lowercase().split('+').take(limits::NAME) {
        let (count, sides) = term.trim().split_once('d').unwrap_or(("", term));
        let count = if count.is_empty() { Ok(1) } else { number(count, 1..=999) };
        let (Ok(count), Ok(sides)) = (count, number(sides, 1..=100)) else {
            return Err(Malformed::new(mix, "a hit die like 8, d10 or 8d6+4d10"));
        };
        levels += count;
        faces += count * sides;
    }
    Ok(faces / levels)
}
