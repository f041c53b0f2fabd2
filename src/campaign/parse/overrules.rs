//! The verbs for the GM's word over the rules.

use super::ParseError;
use super::Parsed;
use super::deeds::is_on;
use super::line::Line;
use crate::campaign::{CreatureCommand, Overrule};
use crate::creature::{Effect, Immunity};
use crate::limits;
use crate::params::{Holds, Param};
use crate::rules::{Exposure, Severity};
use crate::words::{Malformed, Unknown, slug};

pub const STAGE: Param = Param::new("stage", "stage", Holds::Number(0, 99));
pub const SEVERITY: Param =
    Param::new("severity", "severity", Holds::Choice(&["mild", "moderate", "severe", "fatal"]));
pub const HARM: Param =
    Param::new("points", "the number", Holds::Number(-limits::NUMBER, limits::NUMBER))
        .bare()
        .required();
pub const CONDITION: Param =
    Param::new("condition", "the condition", Holds::Condition).bare().required();
pub const VALUE: Param =
    Param::new("value", "its value, in a game that has them", Holds::Number(1, 99));
pub const FOR: Param = Param::new("for", "how long it lasts", Holds::Duration);

pub fn rule(line: &Line, overrule: Overrule) -> Parsed {
    line.to(CreatureCommand::Overrule(overrule))
}

pub fn case(line: &Line) -> Parsed {
    let (stage, dc) =
        (line.args.number(STAGE).map(|stage| stage as u8), line.args.number(Param::DC));
    let successes = line.args.choice(SEVERITY).map(Severity::successes);
    let incubation = line.args.duration(Exposure::INCUBATION);
    if stage.is_none() && dc.is_none() && successes.is_none() && incubation.is_none() {
        return Err(line.missing("stage=, dc=, severity= or incubation="));
    }
    rule(line, Overrule::Case { disease: line.case()?, stage, dc, successes, incubation })
}

pub fn hold(line: &Line) -> Parsed {
    rule(line, Overrule::Hold(line.case()?, is_on(line)))
}

pub fn harm(line: &Line) -> Parsed {
    let (typed, kinds) = (slug(&line.phrase()), line.scope.catalog().harms());
    let found = kinds.iter().find(|(name, _)| *name == typed.trim_end_matches("-damage"));
    let (_, hurt) =
        found.ok_or_else(|| Unknown::among("harm", &typed, kinds.iter().map(|(name, _)| name)))?;
    rule(line, Overrule::Harm(*hurt, line.number(HARM)?))
}

pub fn condition(line: &Line) -> Parsed {
    let word = line.args.word(CONDITION).ok_or_else(|| line.missing(CONDITION.about))?;
    let condition = line.scope.catalog().condition(word.0)?;
    let value = line.args.number(VALUE);
    if value.is_some() && !line.scope.state.settings.game.rules().takes_a_value(condition) {
        return Err(ParseError::Option(
            "value",
            Malformed::new(word.0, "a condition that takes a value"),
        ));
    }
    match is_on(line) {
        true => rule(line, Overrule::Condition((condition, value).into(), line.args.duration(FOR))),
        false => rule(line, Overrule::Lift(Some(Effect::Condition(condition)))),
    }
}

pub fn lift(line: &Line) -> Parsed {
    if line.subject.is_empty() {
        return rule(line, Overrule::Lift(None));
    }
    let typed = line.phrase();
    let effects = line.scope.patients(&line.who).flat_map(|patient| patient.creature.effects());
    let found = effects.clone().find(|effect| slug(&effect.to_string()).contains(&slug(&typed)));
    let found = found.ok_or_else(|| Unknown::among("effect", &typed, effects))?;
    rule(line, Overrule::Lift(Some(found.clone())))
}

pub fn immunity(line: &Line) -> Parsed {
    let disease = line.scope.disease(&line.phrase())?;
    let param = disease.rules.ruleset().info().variety;
    let variety = param.and_then(|param| u8::try_from(line.particulars.number(param)?).ok());
    let immunity = is_on(line).then(|| variety.map_or(Immunity::Lifelong, Immunity::Variety));
    rule(line, Overrule::Immunity(disease.id().clone(), immunity))
}
