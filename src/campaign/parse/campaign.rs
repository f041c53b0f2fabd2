//! Reading the verbs for the campaign as a whole: its clock and its log.

use super::Parsed;
use super::args::Line;
use crate::campaign::{Advance, Command, Revision, Rewind};
use crate::limits;
use crate::words::{self, Unknown, number, same};

pub fn text(args: &mut Line) -> Parsed<words::Text> {
    let quoted = args.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = quoted.filter(|inside| !inside.contains('"')).unwrap_or(args.raw);
    if text.is_empty() { Err(args.missing("the text")) } else { Ok(text.into()) }
}

pub fn advance(args: &mut Line) -> Parsed {
    let typed = args.phrase("how long")?;
    let typed = typed.strip_prefix("to ").unwrap_or(&typed);
    Ok(Command::Advance(match typed.parse() {
        _ if same(typed, "next") => Advance::Next,
        Ok(time) => Advance::To(time),
        Err(malformed) if typed.contains(':') || typed.ends_with("am") || typed.ends_with("pm") => {
            return Err(malformed.into());
        }
        Err(_) => Advance::By(args.scope.duration(typed)?),
    }))
}

pub fn encounter(args: &mut Line) -> Parsed {
    let word = args.word("start or end")?;
    let open = [("start", true), ("end", false)].into_iter().find(|(name, _)| same(name, &word));
    let (_, open) = open.ok_or_else(|| Unknown::among("choice", &word, ["start", "end"]))?;
    Ok(Command::Encounter(open))
}

pub fn revise(args: &mut Line, revision: Revision) -> Parsed {
    let roll = args.last_number(1..=i32::MAX)?.map(|roll| roll as usize);
    Ok(Command::Revise { roll, revision })
}

pub fn rewind(args: &mut Line) -> Parsed {
    Ok(Command::Rewind(if args.flag("day") {
        Rewind::Day(number(&args.word("the day")?, 1..=limits::CAMPAIGN_DAYS as i32)?.into())
    } else {
        Rewind::Action(number(&args.word("the action's number")?, 0..=i32::MAX)? as usize)
    }))
}

pub fn calendar(args: &mut Line) -> Parsed {
    let name = Some(args.phrase("the calendar")?).filter(|name| !same(name, "days"));
    Ok(Command::Calendar { name: name.map(Into::into), date: args.text("date").map(Into::into) })
}
