//! Reading the verbs for what is done to creatures within the rules.

use itertools::Itertools;

use super::Parsed;
use super::args::{Args, BONUS, DC};
use crate::campaign::{CreatureCommand, Order, Weapon};
use crate::creature::{CreatureId, Edit, Field, Helper, Regimen, Save};
use crate::limits;
use crate::rules::{Act, Coating, Exposure, Measure, RulesetId, Scene, Spell};
use crate::words::{self, number, pick, slug};

const POINTS: std::ops::RangeInclusive<i32> = 0..=limits::NUMBER;

pub fn points(args: &mut Args) -> Parsed<i32> {
    Ok(number(&args.word("the number")?, POINTS)?)
}

pub fn set(args: &mut Args, _: &[CreatureId]) -> Parsed<CreatureCommand> {
    Some(args.edits()?)
        .filter(|edits| !edits.is_empty())
        .map(CreatureCommand::Set)
        .ok_or(args.missing("a field=value"))
}

pub fn expose(args: &mut Args, forced: bool) -> Parsed<CreatureCommand> {
    let disease = args.disease()?;
    let mut exposure = Exposure {
        dc: args.number("dc", DC)?,
        cr: args.number("cr", 0..=999)?,
        modifier: args.number("mod", -99..=99)?,
        strain: args.small("strain", 1..=10)?,
        manner: args.choice("how")?.unwrap_or_default(),
        forced,
        ..Exposure::default()
    };
    // A prefix may name a roster member, but never in place of a carrier on the card.
    exposure.source = args.text("from").map(|typed| {
        let carriers =
            args.scope.library.get(&disease).into_iter().flat_map(|disease| &disease.carriers);
        let listed = { carriers }.any(|carrier| carrier.is_called(&typed));
        let member = args.scope.creature(&typed).ok().filter(|_| !listed);
        member.map_or(typed.as_str(), |id| args.scope.state.name_of(id)).into()
    });
    if forced {
        exposure.stage = args.small("stage", 0..=99)?;
    } else {
        exposure.bonus = args.number("bonus", BONUS)?.unwrap_or(0);
        exposure.total = args.number("total", BONUS)?;
    }
    Ok(CreatureCommand::Expose(disease, exposure))
}

pub fn save(args: &mut Args, who: &[CreatureId]) -> Parsed<CreatureCommand> {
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

pub fn helper_or_off(args: &mut Args) -> Parsed<Option<Helper>> {
    if args.flag("off") {
        Ok(None)
    } else {
        args.helper()?.map(Some).ok_or(args.missing("by=NAME or heal=N"))
    }
}

pub fn routine(args: &mut Args) -> Parsed<Order> {
    if args.flag("comfortable") {
        return Ok(Order::Comfortable);
    }
    if args.flag("squalid") {
        return Ok(Order::Squalid);
    }
    let on = args.on();
    Ok(Order::Routine(pick("order", &args.phrase("the order")?)?, on))
}

pub fn course(args: &mut Args) -> Parsed<Order> {
    let Some(doctor) = helper_or_off(args)? else { return Ok(Order::Course(None)) };
    let brewer = args.text("brewer").map(|typed| match number(&typed, BONUS) {
        Ok(bonus) => Ok(Helper::Bonus(bonus)),
        Err(_) => args.scope.creature(&typed).map(Helper::Member),
    });
    let (drug, budget) =
        (args.choice("drug")?.unwrap_or_default(), args.number("budget", 0..=i32::MAX)?);
    Ok(Order::Course(Some(Regimen { doctor, brewer: brewer.transpose()?, drug, budget })))
}

pub fn treat(args: &mut Args, _: &[CreatureId]) -> Parsed<CreatureCommand> {
    let treatment = pick("treatment", &args.phrase("the treatment")?)?;
    Ok(CreatureCommand::act(Measure::Treat(treatment), args.helper()?))
}

pub fn cast(args: &mut Args, _: &[CreatureId]) -> Parsed<CreatureCommand> {
    let typed = slug(&args.phrase("the spell")?);
    let spell = match typed.trim_start_matches("potion-of-") {
        "cure-disease" => Spell::RemoveDisease,
        "remove-blindness-deafness" => Spell::RemoveBlindness,
        name => pick("spell", name)?,
    };
    let (by, dc) = (args.member("by")?, args.number("dc", DC)?);
    let list = args.choice("class")?.unwrap_or_default();
    if spell == Spell::Contagion {
        let typed = args.text("disease").ok_or(args.missing("disease=NAME"))?;
        // Only these two rulesets have the spell.
        let ruleset = match args.scope.state.settings.preferred {
            Some(RulesetId::Srd) => RulesetId::Srd,
            _ => RulesetId::Tracks,
        };
        let disease = args.scope.library.find(&typed, Some(ruleset))?.id().clone();
        let slot = args.number("slot", 1..=99)?;
        return Ok(CreatureCommand::Conjure { disease, list, slot, by, dc });
    }
    let act = Act {
        caster_level: args.number("cl", 0..=999)?,
        amount: args.number("amount", POINTS)?.or(args.number("bonus", 0..=99)?),
        ability: args.choice("ability")?,
        dc,
        list,
        ..Measure::Cast(spell).into()
    };
    Ok(CreatureCommand::Act { act, by: by.map(Helper::Member), near: None })
}

pub fn scene(args: &mut Args, _: &[CreatureId]) -> Parsed<CreatureCommand> {
    let amount = args.last_number(POINTS)?;
    let scene: Scene = pick("scene", &args.phrase("what happened")?)?;
    let act = Act {
        amount,
        previous: args.number("last", POINTS)?,
        bonus: args.number("bonus", BONUS)?,
        condition: args.choice("condition")?,
        ..Measure::Scene(scene).into()
    };
    let near = args.text("near").map(|typed| args.scope.creatures(&typed)).transpose()?;
    Ok(CreatureCommand::Act { act, by: None, near })
}

pub fn coat(args: &mut Args) -> Parsed<Weapon> {
    let (sure, missile) = (args.flag("sure"), args.flag("missile"));
    let (source, library) = (args.phrase("the source")?, args.scope.library);
    let carried = library.diseases().filter(|disease| {
        disease.rules.ruleset() == RulesetId::Onset
            && Coating::suits(disease)
            && disease.carriers.iter().any(|carrier| carrier.is_called(&source))
    });
    let mut diseases = carried.map(|disease| disease.id().clone()).collect_vec();
    if diseases.is_empty() {
        diseases.push(library.find(&source, Some(RulesetId::Onset))?.id().clone());
    }
    let weapon =
        args.text("weapon").unwrap_or_else(|| if missile { "arrows" } else { "weapon" }.into());
    let weapon = Edit::new(Field::Name, &words::plain(&weapon))?.value().into();
    Ok(Weapon::Coat { diseases, weapon, sure, missile })
}
