//! The verbs for what is done to creatures within the rules.

use std::sync::Arc;

use itertools::Itertools;

use super::line::Line;
use super::{ParseError, Parsed};
use crate::campaign::{CreatureCommand, Order, Weapon};
use crate::creature::{Edit, Energy, Field};
use crate::library::Disease;
use crate::limits;
use crate::params::{Holds, Param};
use crate::rules::{ActionRequest, ActionSpec, Coating, Exposure};
use crate::words::{self, Text};

pub const SWITCH: Param =
    Param::new("switch", "start or stop it", Holds::Choice(&["on", "off"])).bare();
pub const POINTS: Param = Param::new("points", "the number", Holds::POINTS).bare().required();
pub const HP: Param =
    Param::new("hp", "the number", Holds::Number(-99, limits::NUMBER)).bare().required();
pub const ENERGY: Param =
    Param::new("energy", "kind of damage", Holds::Choice(&["cold", "fire"])).bare();
pub const DC: Param = Param::DC.about("the DC").required();
pub const SYMPTOMS: Param = Param::new("symptoms", "keep the name back", Holds::Flag);
pub const WEAPON: Param = Param::new("weapon", "name", Holds::Text);
pub const SURE: Param = Param::new("sure", "it cannot fail to take", Holds::Flag);
pub const MISSILE: Param = Param::new("missile", "on arrows or the like", Holds::Flag);
pub const TARGET: Param = Param::new("target", "the target", Holds::Creatures).bare().required();
pub const LENGTH: Param = Param::new("length", "the duration", Holds::Duration).bare().required();

/// False for a closing `off`.
pub fn is_on(line: &Line) -> bool {
    line.chosen(SWITCH, &[true, false]).unwrap_or(true)
}

pub fn expose(line: &Line, forced: bool) -> Parsed {
    let disease = line.scope.disease(&line.phrase())?;
    let mut exposure =
        Exposure::from_args(&line.particulars, disease.rules.ruleset().info(), forced);
    // A prefix may name a roster member, but never in place of a carrier on the card.
    exposure.source = exposure.source.map(|typed| match line.scope.creature(&typed) {
        Ok(member) if !disease.carriers.iter().any(|carrier| carrier.is_called(&typed)) => {
            line.scope.state.name_of(member).into()
        }
        _ => typed,
    });
    line.to(CreatureCommand::Expose(disease.id().clone(), exposure))
}

pub fn save(line: &Line) -> Parsed {
    let save = line.scope.save(&line.phrase())?;
    let bonus = line.args.number(Param::BONUS).unwrap_or(0);
    line.to(CreatureCommand::Save { save, dc: line.number(DC)?, bonus })
}

pub fn damage(line: &Line) -> Parsed {
    let energy = line.chosen(ENERGY, &[Energy::Cold, Energy::Fire]);
    line.to(CreatureCommand::Damage { points: line.number(POINTS)?, energy })
}

pub fn hp(line: &Line) -> Parsed {
    let points = line.number(HP)?;
    if line.raw.split_whitespace().next_back().is_some_and(|typed| typed.contains('+')) {
        return Err(ParseError::Gain(points));
    }
    line.to(CreatureCommand::Hp(points))
}

pub fn reveal(line: &Line) -> Parsed {
    let disease = line.case().or_else(|miss| {
        let past = line.scope.past_case(&line.who, &line.phrase());
        past.map(Some).ok_or(miss)
    })?;
    line.to(CreatureCommand::Reveal { named: !line.args.has(SYMPTOMS), disease })
}

pub fn action(line: &Line) -> Parsed<&'static ActionSpec> {
    line.form.action.ok_or_else(|| line.missing("the action"))
}

pub fn order(line: &Line) -> Parsed {
    let (spec, on) = (action(line)?, is_on(line));
    if on && spec.skill.is_some() && line.particulars.doer().is_none() {
        return Err(line.missing("by=NAME or heal=N"));
    }
    line.to(CreatureCommand::Order(Order { spec, args: on.then(|| line.particulars.clone()) }))
}

/// A treatment, a spell or a scene.
pub fn act(line: &Line) -> Parsed {
    let args = line.particulars.clone().with(Param::FREE, line.args.get(Param::FREE).cloned());
    line.to(CreatureCommand::Act(ActionRequest { args, ..action(line)?.into() }))
}

pub fn strike(line: &Line) -> Parsed {
    let targets = line.args.creatures(TARGET).unwrap_or_default();
    line.to(CreatureCommand::Weapon(Weapon::Hit(targets.into())))
}

pub fn preserve(line: &Line) -> Parsed {
    let length = line.args.duration(LENGTH).ok_or_else(|| line.missing(LENGTH.about))?;
    line.to(CreatureCommand::Weapon(Weapon::Preserve(length)))
}

pub fn coat(line: &Line) -> Parsed {
    let (sure, missile) = (line.args.has(SURE), line.args.has(MISSILE));
    let (source, library, game) =
        (line.phrase(), line.scope.library, line.scope.state.settings.game);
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
        line.args.text(WEAPON).map_or(if missile { "arrows" } else { "weapon" }, Text::as_str);
    let weapon = Edit::new(Field::NAME, &words::plain(weapon))?.value().into();
    line.to(CreatureCommand::Weapon(Weapon::Coat { diseases, weapon, sure, missile }))
}
