//! Every verb: how it is written, what it does, and how it is read.

use itertools::Itertools;
use strum::VariantArray;

use super::ParseError;
use super::args::{Args, BONUS, DC};
use crate::campaign::{Advance, Command, Deed, Order, Overrule, Revision, Weapon};
use crate::creature::{
    Ability, CreatureId, Edit, Effect, Field, Helper, Hurt, Immunity, Regimen, Routine, Save,
};
use crate::limits;
use crate::rules::staged::Severity;
use crate::rules::{Act, Coating, Exposure, Measure, Scene, Spell, System};
use crate::words::{self, Unknown, number, pick, same, slug};

type Parsed<T = Command> = Result<T, ParseError>;

const POINTS: std::ops::RangeInclusive<i32> = 0..=limits::NUMBER;

/// One table gives the parser, the palette and the manual their verbs.
#[derive(Debug)]
pub struct Verb {
    pub usage: &'static str,
    pub about: &'static str,
    pub(super) read: fn(&mut Args) -> Parsed,
}

impl Verb {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// Whether the rest of the line is free text.
    pub(super) fn takes_text(&self) -> bool {
        self.usage.ends_with(" TEXT")
    }
}

const fn verb(usage: &'static str, about: &'static str, read: fn(&mut Args) -> Parsed) -> Verb {
    Verb { usage, about, read }
}

/// Reads WHO, and then what is to be done to them.
fn to(args: &mut Args, read: impl FnOnce(&mut Args, &[CreatureId]) -> Parsed<Deed>) -> Parsed {
    let who = args.who()?;
    let deed = read(args, &who)?;
    Ok(Command::to(who, deed))
}

fn order(args: &mut Args, read: impl FnOnce(&mut Args) -> Parsed<Order>) -> Parsed {
    to(args, |args, _| read(args).map(Deed::Order))
}

fn overrule(
    args: &mut Args,
    read: impl FnOnce(&mut Args, &[CreatureId]) -> Parsed<Overrule>,
) -> Parsed {
    to(args, |args, who| read(args, who).map(Deed::Overrule))
}

fn weapon(args: &mut Args, read: impl FnOnce(&mut Args) -> Parsed<Weapon>) -> Parsed {
    to(args, |args, _| read(args).map(Deed::Weapon))
}

#[rustfmt::skip]
pub static VERBS: &[Verb] = &[
    verb("add NAME [field=value…] [count=N]", "Add a creature, or N numbered NPCs", add),
    verb("set WHO field=value…", "Edit sheets; an empty value restores the default", |a| to(a, set)),
    verb("remove WHO", "Take creatures off the roster", |a| to(a, |_, _| Ok(Deed::Remove))),
    verb("expose WHO DISEASE [dc=N] [from=CARRIER] [cr=N] [mod=N] [strain=N] [bonus=N] [total=N] [how=MANNER]",
        "Expose to a disease, with its hidden save", |a| to(a, |a, _| expose(a, false))),
    verb("infect WHO DISEASE [dc=N] [from=CARRIER] [cr=N] [mod=N] [strain=N] [stage=N] [how=MANNER]",
        "The same with the save failed; stage= starts there", |a| to(a, |a, _| expose(a, true))),
    verb("advance DURATION|HH:MM|morning|next", "Move the clock: 3d, 8h, 10m, 2r, 1w, 3mo, 1d12h", advance),
    verb("save WHO [DISEASE] | save WHO fort|ref|will dc=N [bonus=N]",
        "Roll a case's next save now, or a plain hidden save", |a| to(a, save)),
    verb("rest WHO [off]", "Order bed rest", |a| order(a, |a| Ok(Order::Rest(a.on())))),
    verb("isolate WHO [off]", "Keep apart from the group",
        |a| order(a, |a| Ok(Order::Routine(Routine::Isolation, a.on())))),
    verb("care WHO by=NAME|heal=N|off", "Assign a carer", |a| order(a, |a| helper_or_off(a).map(Order::Care))),
    verb("order WHO ORDER|comfortable|squalid [off]", "Give any other standing order", |a| order(a, routine)),
    verb("course WHO by=NAME|heal=N|off [brewer=NAME|N] [drug=herbs|antibiotics|penicillin] [budget=N]",
        "Start or stop a doctor's daily course of treatment", |a| order(a, course)),
    verb("treat WHO TREATMENT [by=NAME|heal=N]", "Apply a treatment", |a| to(a, treat)),
    verb("cast WHO SPELL [by=NAME|cl=N] [amount=N] [ability=STR…] [dc=N] [disease=NAME] [slot=N] [class=CLASS]",
        "Cast a spell", |a| to(a, cast)),
    verb("damage WHO N [cold]", "Deal hit point damage, with all that it sets off",
        |a| to(a, |a, _| Ok(Deed::Damage { cold: a.flag("cold"), points: points(a)? }))),
    verb("heal WHO N", "Restore hit points", |a| to(a, |a, _| points(a).map(Deed::Heal))),
    verb("hp WHO N", "Correct current hit points, setting nothing off",
        |a| to(a, |a, _| Ok(Deed::Hp(number(&a.word("the number")?, -99..=limits::NUMBER)?)))),
    verb("scene WHO SCENE [N] [last=N] [near=WHO] [bonus=N] [condition=NAME]",
        "Report something that happened", |a| to(a, scene)),
    verb("encounter start|end", "Open or close an encounter", encounter),
    verb("coat WHO filth|CARRIER|DISEASE [weapon=NAME] [sure] [missile]",
        "Smear a weapon; sure if the source is known to be infected", |a| weapon(a, coat)),
    verb("wield WHO", "Take up the coated weapon, at the wielder's risk", |a| weapon(a, |_| Ok(Weapon::Wield))),
    verb("strike WHO TARGET", "Wound with the coated weapon", |a| weapon(a, |a| a.who().map(Weapon::Hit))),
    verb("preserve WHO DURATION", "Make a coating last longer",
        |a| weapon(a, |a| Ok(Weapon::Preserve(a.phrase("the duration")?.parse()?)))),
    verb("clean WHO", "Wipe a coating off", |a| weapon(a, |_| Ok(Weapon::Clean))),
    verb("diagnose WHO by=NAME|heal=N", "Name a showing disease with a Heal check",
        |a| to(a, |a, _| a.helper().map(Deed::Diagnose))),
    verb("reveal WHO [DISEASE] [symptoms]", "Tell the players the name, or only the symptoms",
        |a| to(a, |a, who| Ok(Deed::Reveal { named: !a.flag("symptoms"), disease: a.case(who)? }))),
    verb("hide WHO [DISEASE]", "Take a case out of the players' view and log",
        |a| to(a, |a, who| a.case(who).map(Deed::Hide))),
    verb("overrule WHO [DISEASE] [stage=N] [dc=N] [severity=WORD]", "Set a case's stage, DC or severity",
        |a| overrule(a, case)),
    verb("end WHO [DISEASE]", "End a case, with no aftermath", |a| overrule(a, |a, who| a.case(who).map(Overrule::End))),
    verb("hold WHO [DISEASE] [off]", "Stop a case's clock where it is", |a| overrule(a, hold)),
    verb("harm WHO KIND N", "Give harm, or with -N take it away: con, con-drain, hp, nonlethal…",
        |a| overrule(a, harm)),
    verb("condition WHO CONDITION [off] [for=DURATION]", "Give or remove a condition", |a| overrule(a, condition)),
    verb("lift WHO [EFFECT]", "Remove an effect by a word of it, or all that no stage causes", |a| overrule(a, lift)),
    verb("immunity WHO DISEASE [off] [strain=N]", "Grant or take away immunity", |a| overrule(a, immunity)),
    verb("kill WHO", "Declare a death", |a| overrule(a, |_, _| Ok(Overrule::Kill))),
    verb("revive WHO", "Bring back the dead, whatever the rules say", |a| overrule(a, |_, _| Ok(Overrule::Revive))),
    verb("flip [N]", "Turn the last action's Nth roll, or its last check, the other way", |a| revise(a, Revision::Flip)),
    verb("reroll [N]", "Roll the last action's Nth roll, or its last check, again", |a| revise(a, Revision::Reroll)),
    verb("undo", "Take back the last action", |_| Ok(Command::Undo)),
    verb("redo", "Do it again", |_| Ok(Command::Redo)),
    verb("prefer RULESET", "Choose the ruleset that bare disease names follow",
        |a| Ok(Command::Prefer(pick("ruleset", &a.word("the ruleset")?)?))),
    verb("contagion on|off", "Turn automatic spread on or off",
        |a| Ok(Command::Contagion(words::yes_or_no(&a.word("on or off")?)?))),
    verb("calendar NAME|days [date=DATE]", "Read dates by a calendar, or as a day count", calendar),
    verb("date TEXT", "Say what today's date is", |a| Ok(Command::Date(text(a)?))),
    verb("note TEXT", "Write a secret line in the log", |a| Ok(Command::Note { text: text(a)?, public: false })),
    verb("announce TEXT", "Write a line that the players may read",
        |a| Ok(Command::Note { text: text(a)?, public: true })),
];

fn text(args: &mut Args) -> Parsed<words::Text> {
    let quoted = args.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = quoted.filter(|inside| !inside.contains('"')).unwrap_or(args.raw);
    if text.is_empty() { Err(args.missing("the text")) } else { Ok(text.into()) }
}

fn points(args: &mut Args) -> Parsed<i32> {
    Ok(number(&args.word("the number")?, POINTS)?)
}

fn add(args: &mut Args) -> Parsed {
    let name = Edit::new(Field::Name, &args.word("the name")?)?;
    let count = args.number("count", 1..=limits::ROSTER as i32)?.map(|count| count as usize);
    Ok(Command::Add { edits: [vec![name], args.edits()?].concat(), count })
}

fn set(args: &mut Args, _: &[CreatureId]) -> Parsed<Deed> {
    Some(args.edits()?)
        .filter(|edits| !edits.is_empty())
        .map(Deed::Set)
        .ok_or(args.missing("a field=value"))
}

fn expose(args: &mut Args, forced: bool) -> Parsed<Deed> {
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
        let listed = { carriers }.any(|carrier| slug(&carrier.name) == slug(&typed));
        let member = args.scope.creature(&typed).ok().filter(|_| !listed);
        member.map_or(typed.as_str(), |id| args.scope.state.name_of(id)).into()
    });
    if forced {
        exposure.stage = args.small("stage", 0..=99)?;
    } else {
        exposure.bonus = args.number("bonus", BONUS)?.unwrap_or(0);
        exposure.total = args.number("total", BONUS)?;
    }
    Ok(Deed::Expose(disease, exposure))
}

fn advance(args: &mut Args) -> Parsed {
    let typed = args.phrase("how long")?;
    let typed = typed.strip_prefix("to ").unwrap_or(&typed);
    Ok(Command::Advance(match typed.parse() {
        _ if same(typed, "next") => Advance::Next,
        Ok(time) => Advance::To(time),
        Err(malformed) if typed.contains(':') => return Err(malformed.into()),
        Err(_) => Advance::By(typed.parse()?),
    }))
}

fn save(args: &mut Args, who: &[CreatureId]) -> Parsed<Deed> {
    let names = [
        ("fort", Save::Fort),
        ("fortitude", Save::Fort),
        ("ref", Save::Ref),
        ("reflex", Save::Ref),
        ("will", Save::Will),
    ];
    let Some((_, save)) = names.into_iter().find(|(name, _)| args.flag(name)) else {
        return args.case(who).map(Deed::SaveNow);
    };
    let dc = args.number("dc", DC)?.ok_or(args.missing("dc=N"))?;
    Ok(Deed::Save { save, dc, bonus: args.number("bonus", BONUS)?.unwrap_or(0) })
}

fn helper_or_off(args: &mut Args) -> Parsed<Option<Helper>> {
    if args.flag("off") {
        Ok(None)
    } else {
        args.helper()?.map(Some).ok_or(args.missing("by=NAME or heal=N"))
    }
}

fn routine(args: &mut Args) -> Parsed<Order> {
    if args.flag("comfortable") {
        return Ok(Order::Comfortable);
    }
    if args.flag("squalid") {
        return Ok(Order::Squalid);
    }
    let on = args.on();
    Ok(Order::Routine(pick("order", &args.phrase("the order")?)?, on))
}

fn course(args: &mut Args) -> Parsed<Order> {
    let Some(doctor) = helper_or_off(args)? else { return Ok(Order::Course(None)) };
    let brewer = args.text("brewer").map(|typed| match number(&typed, BONUS) {
        Ok(bonus) => Ok(Helper::Bonus(bonus)),
        Err(_) => args.scope.creature(&typed).map(Helper::Member),
    });
    let (drug, budget) =
        (args.choice("drug")?.unwrap_or_default(), args.number("budget", 0..=i32::MAX)?);
    Ok(Order::Course(Some(Regimen { doctor, brewer: brewer.transpose()?, drug, budget })))
}

fn treat(args: &mut Args, _: &[CreatureId]) -> Parsed<Deed> {
    let treatment = pick("treatment", &args.phrase("the treatment")?)?;
    Ok(Deed::act(Measure::Treat(treatment), args.helper()?))
}

fn cast(args: &mut Args, _: &[CreatureId]) -> Parsed<Deed> {
    let typed = slug(&args.phrase("the spell")?);
    let spell = match typed.trim_start_matches("potion-of-") {
        "cure-disease" => Spell::RemoveDisease,
        "remove-blindness-deafness" => Spell::RemoveBlindness,
        name => pick("spell", name)?,
    };
    let (by, dc) = (args.member("by")?, args.number("dc", DC)?);
    if spell == Spell::Contagion {
        let typed = args.text("disease").ok_or(args.missing("disease=NAME"))?;
        let disease = args.scope.library.find(&typed, Some(System::Tracks))?.id().clone();
        let (list, slot) =
            (args.choice("class")?.unwrap_or_default(), args.number("slot", 1..=99)?);
        return Ok(Deed::Conjure { disease, list, slot, by, dc });
    }
    let act = Act {
        caster_level: args.number("cl", 0..=999)?,
        amount: args.number("amount", POINTS)?.or(args.number("bonus", 0..=99)?),
        ability: args.choice("ability")?,
        dc,
        ..Measure::Cast(spell).into()
    };
    Ok(Deed::Act { act, by: by.map(Helper::Member), near: None })
}

fn scene(args: &mut Args, _: &[CreatureId]) -> Parsed<Deed> {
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
    Ok(Deed::Act { act, by: None, near })
}

fn encounter(args: &mut Args) -> Parsed {
    let word = args.word("start or end")?;
    let open = [("start", true), ("end", false)].into_iter().find(|(name, _)| same(name, &word));
    let (_, open) = open.ok_or_else(|| Unknown::among("choice", &word, ["start", "end"]))?;
    Ok(Command::Encounter(open))
}

fn coat(args: &mut Args) -> Parsed<Weapon> {
    let (sure, missile) = (args.flag("sure"), args.flag("missile"));
    let (source, library) = (args.phrase("the source")?, args.scope.library);
    let carried = library.diseases().filter(|disease| {
        disease.rules.system() == System::Onset
            && Coating::suits(disease)
            && disease.carriers.iter().any(|carrier| slug(&carrier.name) == slug(&source))
    });
    let mut diseases = carried.map(|disease| disease.id().clone()).collect_vec();
    if diseases.is_empty() {
        diseases.push(library.find(&source, Some(System::Onset))?.id().clone());
    }
    let weapon =
        args.text("weapon").unwrap_or_else(|| if missile { "arrows" } else { "weapon" }.into());
    let weapon = Edit::new(Field::Name, &words::plain(&weapon))?.value().into();
    Ok(Weapon::Coat { diseases, weapon, sure, missile })
}

fn case(args: &mut Args, who: &[CreatureId]) -> Parsed<Overrule> {
    let (stage, dc) = (args.small("stage", 0..=99)?, args.number("dc", DC)?);
    let successes = args.choice("severity")?.map(Severity::successes);
    if stage.is_none() && dc.is_none() && successes.is_none() {
        return Err(args.missing("stage=, dc= or severity="));
    }
    Ok(Overrule::Case { disease: args.case(who)?, stage, dc, successes })
}

fn hold(args: &mut Args, who: &[CreatureId]) -> Parsed<Overrule> {
    let on = args.on();
    Ok(Overrule::Hold(args.case(who)?, on))
}

fn harm(args: &mut Args, _: &[CreatureId]) -> Parsed<Overrule> {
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

fn condition(args: &mut Args, _: &[CreatureId]) -> Parsed<Overrule> {
    let on = args.on();
    let condition = pick("condition", &args.phrase("the condition")?)?;
    let lasts = args.text("for").map(|typed| typed.parse()).transpose()?;
    Ok(if on {
        Overrule::Condition(condition, lasts)
    } else {
        Overrule::Lift(Some(Effect::Condition(condition)))
    })
}

fn lift(args: &mut Args, who: &[CreatureId]) -> Parsed<Overrule> {
    let Some(typed) = args.rest() else { return Ok(Overrule::Lift(None)) };
    let patients = who.iter().filter_map(|&id| args.scope.state.patient(id));
    let effects = patients.flat_map(|patient| patient.creature.effects());
    let found = effects.clone().find(|effect| slug(&effect.to_string()).contains(&slug(&typed)));
    Ok(Overrule::Lift(Some(
        found.ok_or_else(|| Unknown::among("effect", &typed, effects))?.clone(),
    )))
}

fn immunity(args: &mut Args, _: &[CreatureId]) -> Parsed<Overrule> {
    let (on, strain) = (args.on(), args.small("strain", 1..=10)?);
    Ok(Overrule::Immunity(
        args.disease()?,
        on.then(|| strain.map_or(Immunity::Lifelong, Immunity::Strain)),
    ))
}

fn revise(args: &mut Args, revision: Revision) -> Parsed {
    let roll = args.last_number(1..=i32::MAX)?.map(|roll| roll as usize);
    Ok(Command::Revise { roll, revision })
}

fn calendar(args: &mut Args) -> Parsed {
    let name = Some(args.phrase("the calendar")?).filter(|name| !same(name, "days"));
    Ok(Command::Calendar { name: name.map(Into::into), date: args.text("date").map(Into::into) })
}
