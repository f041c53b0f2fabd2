//! The verbs for groups as places.

use super::deeds::is_on;
use super::line::Line;
use super::{Parsed, Scope};
use crate::campaign::{Command, Pace, PlaceCommand};
use crate::creature::{Edit, Field};
use crate::params::{Holds, Param};
use crate::words::{Text, Unknown};

pub const IN: Param = Param::new("in", "group", Holds::Text);
pub const WITH: Param = Param::new("with", "disease", Holds::Text);
pub const OFF: Param = Param::new("off", "put an end to it", Holds::Flag);
pub const PACE: Param =
    Param::new("pace", "the pace", Holds::Choice(&["crowded", "village", "scattered"]))
        .bare()
        .required();
pub const POLICY: Param =
    Param::new("policy", "the policy", Holds::Choice(&["isolate", "rest", "care"]))
        .bare()
        .required();
pub const CARERS: Param = Param::new("by", "carers", Holds::Creatures);

impl Scope<'_> {
    /// The name of a group or a town, with or without its `@`.
    pub fn group(&self, typed: &str) -> Parsed<Text> {
        let name = typed.strip_prefix('@').unwrap_or(typed);
        let found = self.state.group_name(typed).or_else(|| self.state.group_name(name));
        Ok(found.ok_or_else(|| Unknown::among("group", name, self.state.group_names()))?.clone())
    }
}

fn to_group(line: &Line, command: PlaceCommand) -> Parsed {
    Ok(Command::Place(line.scope.group(&line.phrase())?, command))
}

pub fn nest(line: &Line) -> Parsed {
    let outer = match (line.args.text(IN), line.args.has(OFF)) {
        (Some(typed), false) => Some(match line.scope.group(typed) {
            Ok(known) => known,
            Err(_) => Edit::new(Field::GROUP, typed.trim_start_matches('@'))?.value().into(),
        }),
        (None, true) => None,
        (Some(_), true) => return Err(line.extra("off")),
        (None, false) => return Err(line.missing("in=GROUP")),
    };
    if outer.as_ref().is_some_and(|name: &Text| name.is_empty()) {
        return Err(line.missing("in=GROUP"));
    }
    to_group(line, PlaceCommand::Nest(outer))
}

pub fn link(line: &Line) -> Parsed {
    match &line.subject[..] {
        [one, other] => {
            let link = PlaceCommand::Link(line.scope.group(&other.value)?, is_on(line));
            Ok(Command::Place(line.scope.group(&one.value)?, link))
        }
        [_, _, extra, ..] => Err(line.extra(&extra.value)),
        _ => Err(line.missing("the second group")),
    }
}

pub fn pace(line: &Line) -> Parsed {
    let pace = line.args.choice::<Pace>(PACE).ok_or_else(|| line.missing(PACE.about))?;
    to_group(line, PlaceCommand::Pace(pace))
}

pub fn quarantine(line: &Line) -> Parsed {
    to_group(line, PlaceCommand::Quarantine(is_on(line)))
}

pub fn policy(line: &Line) -> Parsed {
    let on = is_on(line);
    let switches = [Some(PlaceCommand::Isolate as fn(_) -> _), Some(PlaceCommand::Rest), None];
    let command = match (line.chosen(POLICY, &switches).flatten(), line.args.creatures(CARERS)) {
        (Some(switch), None) => switch(on),
        (None, Some(carers)) if on => PlaceCommand::Care(carers.into()),
        (None, None) if on => return Err(line.missing("by=WHO")),
        (None, None) => PlaceCommand::Care(Vec::new()),
        (_, Some(_)) => return Err(line.extra("by=")),
    };
    to_group(line, command)
}

pub fn foul(line: &Line) -> Parsed {
    let command = match (line.args.text(WITH), line.args.has(OFF)) {
        (Some(typed), false) => PlaceCommand::Foul {
            disease: line.scope.disease(typed)?.id().clone(),
            dc: line.args.number(Param::DC),
        },
        (None, true) => PlaceCommand::Cleanse,
        (Some(_), true) => return Err(line.extra("off")),
        (None, false) => return Err(line.missing("with=DISEASE")),
    };
    to_group(line, command)
}
