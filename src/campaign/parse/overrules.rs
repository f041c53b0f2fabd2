//! Reading the verbs for the GM's word over the rules.

use super::Parsed;
use super::args::{DC, Line};
use crate::campaign::Overrule;
use crate::creature::{CreatureId, Effect, Immunity};
use crate::limits;
use crate::rules::Severity;
use crate::rulesets::RulesetId;
use crate::words::{Unknown, slug};

pub fn case(args: &mut Line, who: &[CreatureId]) -> Parsed<Overrule> {
    let (stage, dc) = (args.small("stage", 0..=99)?, args.number("dc", DC)?);
    let successes = args.choice("severity")?.map(Severity::successes);
    if stage.is_none() && dc.is_none() && successes.is_none() {
        return Err(args.missing("stage=, dc= or severity="));
    }
    Ok(Overrule::Case { disease: args.case(who)?, stage, dc, successes })
}

pub fn hold(args: &mut Line, who: &[CreatureId]) -> Parsed<Overrule> {
    let on = args.on();
    Ok(Overrule::Hold(args.case(who)?, on))
}

pub fn harm(args: &mut Line, _: &[CreatureId]) -> Parsed<Overrule> {
    let points =
        args.last_number(-limits::NUMBER..=limits::NUMBER)?.ok_or(args.missing("the number"))?;
    let typed = slug(&args.phrase("the kind of harm")?);
    let kinds = args.scope.catalog().harms();
    let found = kinds.iter().find(|(name, _)| *name == typed.trim_end_matches("-damage"));
    let (_, hurt) =
        found.ok_or_else(|| Unknown::among("harm", &typed, kinds.iter().map(|(name, _)| name)))?;
    Ok(Overrule::Harm(*hurt, points))
}

pub fn condition(args: &mut Line, _: &[CreatureId]) -> Parsed<Overrule> {
    let on = args.on();
    let condition = args.scope.catalog().condition(&args.phrase("the condition")?)?;
    let lasts = args.text("for").map(|typed| args.scope.duration(&typed)).transpose()?;
    Ok(if on {
        Overrule::Condition(Effect::Condition(condition), lasts)
    } else {
        Overrule::Lift(Some(Effect::Condition(condition)))
    })
}

pub fn lift(args: &mut Line, who: &[CreatureId]) -> Parsed<Overrule> {
    let Some(typed) = args.rest() else { return Ok(Overrule::Lift(None)) };
    let patients = who.iter().filter_map(|&id| args.scope.state.patient(id));
    let effects = patients.flat_map(|patient| patient.creature.effects());
    let found = effects.clone().find(|effect| slug(&effect.to_string()).contains(&slug(&typed)));
    Ok(Overrule::Lift(Some(
        found.ok_or_else(|| Unknown::among("effect", &typed, effects))?.clone(),
    )))
}

pub fn immunity(args: &mut Line, _: &[CreatureId]) -> Parsed<Overrule> {
    let (on, disease) = (args.on(), args.disease()?);
    let param = RulesetId::of(&disease).and_then(|ruleset| ruleset.info().variety);
    let given = args.params(param.into_iter())?;
    let variety = param.and_then(|param| u8::try_from(given.number(param)?).ok());
    Ok(Overrule::Immunity(
        disease,
        on.then(|| variety.map_or(Immunity::Lifelong, Immunity::Variety)),
    ))
}
