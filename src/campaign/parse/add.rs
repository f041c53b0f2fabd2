//! Reading `add`, whose bare words hold a name, and may hold a count and fields as well.

use itertools::Itertools;

use super::line::{Line, field_edit};
use super::tokens::Token;
use super::{ParseError, Parsed};
use crate::campaign::Command;
use crate::creature::{Edit, Field};
use crate::limits;
use crate::params::{Holds, Param};
use crate::rules::Catalog;

pub const COUNT: Param = Param::new("count", "how many", Holds::Number(1, limits::ROSTER as i32));

pub const HOUSEHOLDS: Param =
    Param::new("households", "people to a household", Holds::Number(1, limits::HOUSEHOLD as i32));

const TIMES: [char; 3] = ['x', 'X', '×'];

/// What some of the words say, other than the name.
enum Detail<'a> {
    Count(&'a str),
    Field(Field, &'a str),
}

pub fn add(line: &Line) -> Parsed {
    let words = &line.subject;
    let (mut details, mut rest) = match leading_count(words) {
        Some((count, rest)) => (vec![Detail::Count(count)], rest),
        None => (Vec::new(), &words[..]),
    };
    let mut name = Vec::new();
    let mut name_is_over = false;
    while let [word, after @ ..] = rest {
        rest = match detail(rest, line.scope.catalog()) {
            // "the kind stranger" is as likely a name.
            Some((Detail::Field(field @ (Field::KIND | Field::GROUP), _), _))
                if !name.is_empty() && !name_is_over && !word.value.contains(':') =>
            {
                return Err(ParseError::NameOrField(field.word));
            }
            Some((detail, after)) if !name.is_empty() => {
                details.push(detail);
                name_is_over = true;
                after
            }
            _ if name_is_over => return Err(line.extra(&word.value)),
            _ => {
                name.push(word.value.as_str());
                after
            }
        };
    }
    let name = name.join(" ");
    let name = if name_is_over { name.trim_end_matches([',', ':']) } else { &name };
    if name.is_empty() {
        return Err(line.missing("the name"));
    }

    let (mut args, mut edits) = (line.args.clone(), line.edits.clone());
    for detail in details {
        match detail {
            Detail::Count(_) if args.has(COUNT) => return Err(ParseError::Twice("count".into())),
            Detail::Count(typed) => args = args.with(COUNT, line.scope.value(COUNT, typed)?),
            Detail::Field(field, _) if edits.iter().map(Edit::field).contains(&field) => {
                return Err(ParseError::Twice(crate::text!("{field}")));
            }
            Detail::Field(field, value) => edits.push(field_edit(field, value)?),
        }
    }
    edits.insert(0, Edit::new(Field::NAME, name)?);
    let [count, households] = [COUNT, HOUSEHOLDS].map(|it| args.number(it).map(|n| n as usize));
    let has_group = edits.iter().any(|it| it.field() == Field::GROUP && !it.value().is_empty());
    if households.is_some() && !(count.is_some() && has_group) {
        return Err(line.missing(if has_group { "count=N" } else { "group=GROUP" }));
    }
    Ok(Command::Add { edits, count, households })
}

fn is_whole(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_digit())
}

/// The count of `5 goblins`, `5x goblin` or `5 x goblin`, and the words after it.
fn leading_count(words: &[Token]) -> Option<(&str, &[Token])> {
    let (first, rest) = words.split_first()?;
    let count = first.bare()?.trim_end_matches(TIMES);
    let rest = match rest {
        [times, rest @ ..] if matches!(times.bare(), Some("x" | "×")) => rest,
        rest => rest,
    };
    (is_whole(count) && !rest.is_empty()).then_some((count, rest))
}

/// Reads `x5`, `con 14`, `con:14` or `con = 14` off the front of the words.
fn detail<'a>(words: &'a [Token], catalog: &Catalog) -> Option<(Detail<'a>, &'a [Token])> {
    let (first, mut rest) = words.split_first()?;
    let word = first.bare()?.trim_end_matches(',');
    if let Some(count) = word.strip_prefix(TIMES).filter(|count| is_whole(count)) {
        return Some((Detail::Count(count), rest));
    }
    let (key, mut value) = word.split_once(':').unwrap_or((word, ""));
    let mut is_marked = word.contains(':');
    if let [mark, after @ ..] = rest
        && matches!(mark.bare(), Some(":" | "="))
    {
        (is_marked, rest) = (true, after);
    }
    if value.is_empty() {
        let (next, after) = rest.split_first()?;
        (value, rest) = (next.value.trim_end_matches(','), after);
    }
    if matches!(key, "count" | "x" | "×") && is_whole(value) {
        return Some((Detail::Count(value), rest));
    }
    let field = catalog.field(key).ok().filter(|field| *field != Field::NAME)?;
    let is_figure = value.trim_start_matches(['+', '-', '−']).starts_with(char::is_numeric);
    // A capital makes "Will" or "Kind" part of a name, unless a figure follows.
    let fits = key.starts_with(char::is_lowercase) && Edit::new(field, value).is_ok();
    (is_marked || is_figure || fits).then_some((Detail::Field(field, value), rest))
}
