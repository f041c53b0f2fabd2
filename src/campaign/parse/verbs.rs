//! Every verb: how it is written, what it does, and what reads it.

use super::add::add;
use super::args::Line;
use super::campaign::{advance, calendar, encounter, revise, rewind, text};
use super::deeds::{act, coat, expose, named_order, order_of, points, save, set};
use super::overrules::{case, condition, harm, hold, immunity, lift};
use super::{ParseError, Parsed};
use crate::campaign::{Command, CreatureCommand, Order, Overrule, Revision, Weapon};
use crate::creature::{CreatureId, Energy};
use crate::limits;
use crate::rules::{ActionKind, ActionSet, Common};
use crate::words::{self, number, pick};

/// One table gives the parser, the palette and the manual their verbs.
#[derive(Debug)]
pub struct Verb {
    pub usage: &'static str,
    pub about: &'static str,
    pub(super) read: fn(&mut Line) -> Parsed,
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

const fn verb(usage: &'static str, about: &'static str, read: fn(&mut Line) -> Parsed) -> Verb {
    Verb { usage, about, read }
}

/// Reads WHO, and then what is to be done to them.
fn to(
    args: &mut Line,
    read: impl FnOnce(&mut Line, &[CreatureId]) -> Parsed<CreatureCommand>,
) -> Parsed {
    let who = args.who()?;
    let deed = read(args, &who)?;
    Ok(Command::to(who, deed))
}

pub(super) fn order(args: &mut Line, read: impl FnOnce(&mut Line) -> Parsed<Order>) -> Parsed {
    to(args, |args, _| read(args).map(CreatureCommand::Order))
}

fn overrule(
    args: &mut Line,
    read: impl FnOnce(&mut Line, &[CreatureId]) -> Parsed<Overrule>,
) -> Parsed {
    to(args, |args, who| read(args, who).map(CreatureCommand::Overrule))
}

fn weapon(args: &mut Line, read: impl FnOnce(&mut Line) -> Parsed<Weapon>) -> Parsed {
    to(args, |args, _| read(args).map(CreatureCommand::Weapon))
}

fn energy(args: &mut Line) -> Option<Energy> {
    let kinds = [("cold", Energy::Cold), ("fire", Energy::Fire)];
    kinds.into_iter().find(|(word, _)| args.flag(word)).map(|(_, energy)| energy)
}

fn hp(args: &mut Line, _: &[CreatureId]) -> Parsed<CreatureCommand> {
    let typed = args.word("the number")?;
    let points = number(&typed, -99..=limits::NUMBER)?;
    if typed.starts_with('+') {
        Err(ParseError::Gain(points))
    } else {
        Ok(CreatureCommand::Hp(points))
    }
}

fn preserve(args: &mut Line) -> Parsed<Weapon> {
    let typed = args.phrase("the duration")?;
    args.scope.duration(&typed).map(Weapon::Preserve)
}

pub(super) const ORDER: Verb =
    verb("order WHO ORDER [off]", "Give any other standing order", |a| order(a, named_order));

#[rustfmt::skip]
pub static VERBS: &[Verb] = &[
    verb("add NAME [field=value…] [count=N]", "Add a creature, or N numbered NPCs", add),
    verb("set WHO field=value…", "Edit sheets; an empty value restores the default", |a| to(a, set)),
    verb("remove WHO", "Take creatures off the roster", |a| to(a, |_, _| Ok(CreatureCommand::Remove))),
    verb("expose WHO DISEASE [dc=N] [from=CARRIER] [bonus=N] [total=N] [option=value…]",
        "Expose to a disease, with its hidden save", |a| to(a, |a, _| expose(a, false))),
    verb("infect WHO DISEASE [dc=N] [from=CARRIER] [stage=N] [option=value…]",
        "Infect with no save; with stage=, skip to that stage", |a| to(a, |a, _| expose(a, true))),
    verb("advance DURATION|HH:MM|morning|next", "Move the clock: 3d, 8h, 10m, 2r, 1w, 3mo, 1d12h", advance),
    verb("save WHO [DISEASE] | save WHO fort|ref|will dc=N [bonus=N]",
        "Roll a case's next save now, or a plain hidden save", |a| to(a, save)),
    verb("rest WHO [off]", "Order bed rest", |a| order(a, |a| order_of(a, Common::Rest.spec(), "rest"))),
    verb("isolate WHO [off]", "Keep apart from the group",
        |a| order(a, |a| order_of(a, Common::Isolation.spec(), "isolate"))),
    verb("care WHO by=NAME|heal=N|off", "Assign a carer", |a| order(a, |a| order_of(a, Common::Care.spec(), "care"))),
    ORDER,
    verb("treat WHO TREATMENT [by=NAME|heal=N]", "Apply a treatment",
        |a| to(a, |a, _| act(a, "treat", ActionKind::Treatment, "the treatment"))),
    verb("cast WHO SPELL [by=NAME|cl=N] [option=value…]", "Cast a spell",
        |a| to(a, |a, _| act(a, "cast", ActionKind::Spell, "the spell"))),
    verb("damage WHO N [cold|fire]", "Deal hit point damage, with all that it sets off",
        |a| to(a, |a, _| Ok(CreatureCommand::Damage { energy: energy(a), points: points(a)? }))),
    verb("heal WHO N", "Restore hit points", |a| to(a, |a, _| points(a).map(CreatureCommand::Heal))),
    verb("hp WHO N", "Correct current hit points, setting nothing off", |a| to(a, hp)),
    verb("scene WHO SCENE [N] [option=value…]",
        "Report something that happened", |a| to(a, |a, _| act(a, "scene", ActionKind::Scene, "what happened"))),
    verb("encounter start|end", "Open or close an encounter", encounter),
    verb("coat WHO filth|CARRIER|DISEASE [weapon=NAME] [sure] [missile]",
        "Smear a weapon; with sure, the coating cannot fail to take", |a| weapon(a, coat)),
    verb("wield WHO", "Take up the coated weapon, at the wielder's risk", |a| weapon(a, |_| Ok(Weapon::Wield))),
    verb("strike WHO TARGET", "Wound with the coated weapon", |a| weapon(a, |a| a.who().map(Weapon::Hit))),
    verb("preserve WHO DURATION", "Make a coating last longer",
        |a| weapon(a, preserve)),
    verb("clean WHO", "Wipe a coating off", |a| weapon(a, |_| Ok(Weapon::Clean))),
    verb("diagnose WHO by=NAME|heal=N", "Name a showing disease with a Heal check",
        |a| to(a, |a, _| a.helper().map(CreatureCommand::Diagnose))),
    verb("reveal WHO [DISEASE] [symptoms]", "Tell the players the name, or only the symptoms",
        |a| to(a, |a, who| Ok(CreatureCommand::Reveal { named: !a.flag("symptoms"), disease: a.case(who)? }))),
    verb("hide WHO [DISEASE]", "Take a case out of the players' view and log",
        |a| to(a, |a, who| a.case(who).map(CreatureCommand::Hide))),
    verb("overrule WHO [DISEASE] [stage=N] [dc=N] [severity=WORD]", "Set a case's stage, DC or severity",
        |a| overrule(a, case)),
    verb("end WHO [DISEASE]", "End a case, with no aftermath", |a| overrule(a, |a, who| a.case(who).map(Overrule::End))),
    verb("hold WHO [DISEASE] [off]", "Stop a case's clock where it is", |a| overrule(a, hold)),
    verb("harm WHO KIND N", "Give harm, or with -N take it away: con, con-drain, hp, nonlethal…",
        |a| overrule(a, harm)),
    verb("condition WHO CONDITION [off] [for=DURATION]", "Give or remove a condition", |a| overrule(a, condition)),
    verb("lift WHO [EFFECT]", "Remove an effect by a word of it, or all that no stage causes", |a| overrule(a, lift)),
    verb("immunity WHO DISEASE [off] [option=value…]", "Grant or take away immunity", |a| overrule(a, immunity)),
    verb("kill WHO", "Declare a death", |a| overrule(a, |_, _| Ok(Overrule::Kill))),
    verb("revive WHO", "Bring back the dead, whatever the rules say", |a| overrule(a, |_, _| Ok(Overrule::Revive))),
    verb("flip [N]", "Turn the last action's Nth roll, or its last check, the other way", |a| revise(a, Revision::Flip)),
    verb("reroll [N]", "Roll the last action's Nth roll, or its last check, again", |a| revise(a, Revision::Reroll)),
    verb("undo", "Take back the last action", |_| Ok(Command::Undo)),
    verb("redo", "Do it again", |_| Ok(Command::Redo)),
    verb("rewind N | rewind day N", "Go to just after action N of the history, or to the morning of day N", rewind),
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
