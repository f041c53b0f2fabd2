//! Reading the verbs for what is done to creatures within the rules.

use std::sync::Arc;

use itertools::Itertools;

use super::Parsed;
use super::args::{BONUS, DC, Line};
use crate::campaign::{CreatureCommand, Order, Weapon};
use crate::creature::{CreatureId, Edit, Field, Save};
use crate::library::Disease;
use crate::limits;
use crate::rules::{ActionKind, ActionRequest, ActionSpec, Coating, Exposure};
use crate::words::{self, number};

const POINTS: std::ops::RangeInclusive<i32> = 0..=limits::NUMBER;

pub fn points(args: &mut Line) -> Parsed<i32> {
    Ok(number(&args.word("the number")?, POINTS)?)
}

pub fn set(args: &mut Line, _: &[CreatureId]) -> Parsed<CreatureCommand> {
    Some(args.edits()?)
        .filter(|edits| !edits.is_empty())
        .map(CreatureCommand::Set)
        .ok_or(args.missing("a field=value"))
}

pub fn expose(args: &mut Line, forced: bool) -> Parsed<CreatureCommand> {
    let disease = args.disease()?;
    let ruleset = args.scope.library.get(&disease)?.rules.ruleset().info();
    let given = args.params(Exposure::params(ruleset, forced))?;
    let mut exposure = Exposure::from_args(&given, ruleset, forced);
    // A prefix may name a roster member, but never in place of a carrier on the card.
    exposure.source = exposure.source.map(|typed| {
        let carriers =
            args.scope.library.get(&disease).into_iter().flat_map(|disease| &disease.carriers);
        let listed = { carriers }.any(|carrier| carrier.is_called(&typed));
        let member = args.scope.creature(&typed).ok().filter(|_| !listed);
        member.map_or(typed.as_str(), |id| args.scope.state.name_of(id)).into()
    });
    Ok(CreatureCommand::Expose(disease, exposure))
}

pub fn save(args: &mut Line, who: &[CreatureId]) -> Parsed<CreatureCommand> {
    let names = [
        ("fort", Save::Fort),
        ("fortitude", Save::Fort),
        ("ref", Save::Ref),
        ("reflex", Save::Ref),
        ("will", Save::Will),
    ];
    let Some((_, save)) = names.into_iter().find(|(name, _)| args.flag(name)) else {
        return args.case(who).map(CreatureCommand::SaveNow);
    };
    let dc = args.number("dc", DC)?.ok_or(args.missing("dc=N"))?;
    Ok(CreatureCommand::Save { save, dc, bonus: args.number("bonus", BONUS)?.unwrap_or(0) })
}

/// `order WHO ORDER`.
pub fn named_order(args: &mut Line) -> Parsed<Order> {
    let on = args.on();
    let spec = args.action(ActionKind::Order, "the order")?;
    particulars(args, spec, on)
}

/// An order whose word is the verb.
pub fn order_of(args: &mut Line, spec: &'static ActionSpec, verb: &str) -> Parsed<Order> {
    args.narrow(format!(
        "{verb} WHO {}[off]",
        spec.params.iter().map(|it| format!("{it} ")).join("")
    ));
    let on = args.on();
    particulars(args, spec, on)
}

fn particulars(args: &mut Line, spec: &'static ActionSpec, on: bool) -> Parsed<Order> {
    let given = args.params(spec.all_params())?;
    if on && spec.skill.is_some() && given.doer().is_none() {
        return Err(args.missing("by=NAME or heal=N"));
    }
    Ok(Order { spec, args: on.then_some(given) })
}

/// A treatment, a spell or a scene, after its `verb`.
pub fn act(
    args: &mut Line,
    verb: &str,
    kind: ActionKind,
    what: &'static str,
) -> Parsed<CreatureCommand> {
    let spec = args.action(kind, what)?;
    args.narrow(format!("{verb} WHO {} {}", spec.id.word(), spec.all_params().join(" ")));
    Ok(CreatureCommand::Act(ActionRequest {
        spec,
        args: args.params(spec.all_params())?,
        by: None,
    }))
}

pub fn coat(args: &mut Line) -> Parsed<Weapon> {
    let (sure, missile) = (args.flag("sure"), args.flag("missile"));
    let (source, library) = (args.phrase("the source")?, args.scope.library);
    let game = args.scope.state.settings.game;
    let coats = |disease: &&Arc<Disease>| disease.rules.ruleset().info().coats_weapons;
    let carried = library.diseases_of(game).filter(coats).filter(|disease| {
        Coating::suits(&disease.routes)
            && disease.carriers.iter().any(|carrier| carrier.is_called(&source))
    });
    let mut diseases = carried.map(|disease| disease.id().clone()).collect_vec();
    if diseases.is_empty() {
        let usual = library.diseases_of(game).find(coats).map(|disease| disease.rules.ruleset());
        diseases.push(library.find_in(game, &source, usual)?.id().clone());
    }
    let weapon =
        args.text("weapon").unwrap_or_else(|| if missile { "arrows" } else { "weapon" }.into());
    let weapon = Edit::new(Field::NAME, &words::plain(&weapon))?.value().into();
    Ok(Weapon::Coat { diseases, weapon, sure, missile })
}
