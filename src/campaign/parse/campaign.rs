//! The verbs for the campaign as a whole: its clock, its log and its history.

use super::Parsed;
use super::line::Line;
use crate::campaign::{Advance, Command, Revision, Rewind};
use crate::limits;
use crate::params::{Holds, Param};
use crate::words::{Text, same};

pub const START_OR_END: Param =
    Param::new("choice", "start or end", Holds::Choice(&["start", "end"])).bare().required();
pub const ROLL: Param = Param::new("roll", "the roll's number", Holds::Number(1, i32::MAX)).bare();
pub const ACTION: Param =
    Param::new("action", "the action's number", Holds::Number(0, i32::MAX)).bare().required();
pub const BY_DAY: Param = Param::new("day", "by the day", Holds::Flag).required();
pub const DAY: Param =
    Param::new("morning", "the day", Holds::Number(1, limits::CAMPAIGN_DAYS as i32))
        .bare()
        .required();
pub const DATE: Param = Param::new("date", "date", Holds::Text);

pub fn text(line: &Line) -> Parsed<Text> {
    let quoted = line.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = quoted.filter(|inside| !inside.contains('"')).unwrap_or(line.raw);
    if text.is_empty() { Err(line.missing("the text")) } else { Ok(text.into()) }
}

pub fn note(line: &Line, public: bool) -> Parsed {
    Ok(Command::Note { text: text(line)?, public })
}

pub fn advance(line: &Line) -> Parsed {
    let typed = line.phrase();
    let typed = typed.strip_prefix("to ").unwrap_or(&typed);
    Ok(Command::Advance(match typed.parse() {
        _ if same(typed, "next") => Advance::Next,
        Ok(time) => Advance::To(time),
        Err(malformed) if typed.contains(':') || typed.ends_with("am") || typed.ends_with("pm") => {
            return Err(malformed.into());
        }
        Err(_) => Advance::By(line.scope.duration(typed)?),
    }))
}

pub fn encounter(line: &Line) -> Parsed {
    Ok(Command::Encounter(line.chosen(START_OR_END, &[true, false]) == Some(true)))
}

pub fn revise(line: &Line, revision: Revision) -> Parsed {
    Ok(Command::Revise { roll: line.args.number(ROLL).map(|roll| roll as usize), revision })
}

pub fn rewind(line: &Line) -> Parsed {
    Ok(Command::Rewind(Rewind::Action(line.number(ACTION)? as usize)))
}

pub fn rewind_day(line: &Line) -> Parsed {
    Ok(Command::Rewind(Rewind::Day(line.number(DAY)?.into())))
}

pub fn calendar(line: &Line) -> Parsed {
    let name = Some(line.phrase()).filter(|name| !same(name, "days"));
    Ok(Command::Calendar { name: name.map(Into::into), date: line.args.text(DATE).cloned() })
}
