//! Reading the verbs for the GM's word over the rules.

use itertools::Itertools;
use strum::VariantArray;

use super::Parsed;
use super::args::{Args, DC};
use crate::campaign::Overrule;
use crate::creature::{Ability, CreatureId, Effect, Hurt, Immunity};
use crate::limits;
use crate::rules::staged::Severity;
use crate::words::{Unknown, pick, slug};

pub fn case(args: &mut Args, who: &[CreatureId]) -> Parsed<Overrule> {
    let (stage, dc) = (args.small("stage", 0..=99)?, args.number("dc", DC)?);
    let successes = args.choice("severity")?.map(Severity::successes);
    if stage.is_none() && dc.is_none() && successes.is_none() {
        return Err(args.missing("stage=, dc= or severity="));
    }
    Ok(Overrule::Case { disease: args.case(who)?, stage, dc, successes })
}

pub fn hold(args: &mut Args, who: &[CreatureId]) -> Parsed<Overrule> {
    let on = args.on();
    Ok(Overrule::Hold(args.case(who)?, on))
}

pub fn harm(args: &mut Args, _: &[CreatureId]) -> Parsed<Overrule> {
    let points =
        args.last_number(-limits::NUMBER..=limits::NUMBER)?.ok_or(args.missing("the number"))?;
    let typed = slug(&args.phrase("the kind of harm")?);
    let pools = [
        ("hp", Hurt::Hp),
        ("disease", Hurt::Sickness),
        ("nonlethal", Hurt::Nonlethal),
        ("starvation", Hurt::Starvation),
        ("death-points", Hurt::DeathPoints),
    ];
    let scores = Ability::VARIANTS.iter().flat_map(|&ability| {
        let name = slug(&ability.to_string());
        [(format!("{name}-drain"), Hurt::Drain(ability)), (name, Hurt::Damage(ability))]
    });
    let kinds =
        pools.into_iter().map(|(name, hurt)| (name.to_owned(), hurt)).chain(scores).collect_vec();
    let found = kinds.iter().find(|(name, _)| name == typed.trim_end_matches("-damage"));
    let (_, hurt) =
        found.ok_or_else(|| Unknown::among("harm", &typed, kinds.iter().map(|(name, _)| name)))?;
    Ok(Overrule::Harm(*hurt, points))
}

pub fn condition(args: &mut Args, _: &[CreatureId]) -> Parsed<Overrule> {
    let on = args.on();
    let condition = pick("condition", &args.phrase("the condition")?)?;
    let lasts = args.text("for").map(|typed| args.scope.duration(&typed)).transpose()?;
    Ok(if on {
        Overrule::Condition(condition, lasts)
    } else {
        Overrule::Lift(Some(Effect::Condition(condition)))
    })
}

pub fn lift(args: &mut Args, who: &[CreatureId]) -> Parsed<Overrule> {
    let Some(typed) = args.rest() else { return Ok(Overrule::Lift(None)) };
    let patients = who.iter().filter_map(|&id| args.scope.state.patient(id));
    let effects = patients.flat_map(|patient| patient.creature.effects());
    let found = effects.clone().find(|effect| slug(&effect.to_string()).contains(&slug(&typed)));
    Ok(Overrule::Lift(Some(
        found.ok_or_else(|| Unknown::among("effect", &typed, effects))?.clone(),
    )))
}

pub fn immunity(args: &mut Args, _: &[CreatureId]) -> Parsed<Overrule> {
    let (on, strain) = (args.on(), args.small("strain", 1..=10)?);
    Ok(Overrule::Immunity(
        args.disease()?,
        on.then(|| strain.map_or(Immunity::Lifelong, Immunity::Strain)),
    ))
}
