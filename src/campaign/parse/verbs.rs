//! Every verb: how it is written, and what it does.

use super::add::{COUNT, HOUSEHOLDS, add};
use super::campaign::{self, ACTION, BY_DAY, DATE, DAY, ROLL, START_OR_END};
use super::casts::{self, DAILY, NOW, PATIENTS};
use super::deeds::{self, DC, ENERGY, HP, MISSILE, POINTS, SURE, SWITCH, SYMPTOMS, TARGET, WEAPON};
use super::form::{Options, Subject, Verb};
use super::overrules::{self, CONDITION, FOR, HARM, SEVERITY, STAGE, VALUE, rule};
use super::places::{self, CARERS, IN, OFF, PACE, POLICY, WITH};
use crate::campaign::{Command, CreatureCommand, Overrule, Revision, Weapon};
use crate::params::Param;
use crate::rules::{ActionKind, ActionSet, ActionSpec, Catalog, Common, Exposure};
use crate::words::{pick, yes_or_no};

const fn act(name: &'static str, about: &'static str, kind: ActionKind) -> Verb {
    Verb::new(name, about, deeds::act).who().of(Subject::Action(kind))
}

const fn order(name: &'static str, about: &'static str, spec: &'static ActionSpec) -> Verb {
    Verb::new(name, about, deeds::order).who().of(Subject::Order(spec)).takes(&[SWITCH])
}

const fn common(order: Common) -> &'static ActionSpec {
    &Common::SPECS[order as usize]
}

/// The orders that a game or a ruleset makes verbs of.
pub fn own_verbs(catalog: &Catalog) -> impl Iterator<Item = Verb> + Clone {
    let orders = catalog.actions(ActionKind::Order);
    let own = orders.filter(|spec| spec.order.is_verb && Common::of(spec.id).is_none());
    own.map(|spec| order(spec.id.word().0, spec.about, spec))
}

/// Every verb of a campaign with this catalog.
pub fn verbs(catalog: &Catalog) -> impl Iterator<Item = Verb> + Clone {
    VERBS.iter().copied().chain(own_verbs(catalog))
}

/// The verbs of every campaign. Of two with one name, the second requires a word that marks it.
#[rustfmt::skip]
pub static VERBS: &[Verb] = &[
    Verb::new("add", "Add a creature, or N numbered NPCs", add).of(Subject::NewSheet).takes(&[COUNT, HOUSEHOLDS]),
    Verb::new("set", "Edit sheets; an empty value restores the default",
        |line| line.to(CreatureCommand::Set(line.edits.clone()))).who().of(Subject::Fields),
    Verb::new("remove", "Take creatures off the roster", |line| line.to(CreatureCommand::Remove)).who(),
    Verb::new("expose", "Expose to a disease, with its hidden save", |line| deeds::expose(line, false))
        .who().of(Subject::Disease(Options::Exposure { forced: false })),
    Verb::new("infect", "Infect with no save; with stage=, skip to that stage", |line| deeds::expose(line, true))
        .who().of(Subject::Disease(Options::Exposure { forced: true })),
    Verb::new("advance", "Move the clock: 3d, 8h, 10m, 2r, 1w, 3mo, 1d12h", campaign::advance).of(Subject::Moment),
    Verb::new("save", "Roll a case's next save now", |line| line.to(CreatureCommand::SaveNow(line.case()?)))
        .who().of(Subject::Case),
    Verb::new("save", "Roll a plain hidden save", deeds::save).who().of(Subject::Save).takes(&[DC, Param::BONUS]),
    order("rest", "Order bed rest", common(Common::Rest)),
    order("isolate", "Keep apart from the group", common(Common::Isolation)),
    order("care", "Assign a carer", common(Common::Care)),
    Verb::new("order", "Give any other standing order", deeds::order)
        .who().of(Subject::Action(ActionKind::Order)).takes(&[SWITCH]),
    act("treat", "Apply a treatment", ActionKind::Treatment).takes(&[Param::FREE]),
    act("cast", "Cast a spell; with free, it spends none of the caster's casts", ActionKind::Spell).takes(&[Param::FREE]),
    Verb::new("prepare", "Give a caster N casts of a spell a day, or N points of a pool; 0 takes it off", casts::prepare)
        .who().of(Subject::Daily { cast: false }).takes(&[DAILY]),
    Verb::new("assign", "Spend the first WHO's casts on the second each morning, neediest first", casts::assign)
        .who().of(Subject::Daily { cast: true }).takes(&[PATIENTS, SWITCH, NOW]),
    Verb::new("damage", "Deal hit point damage, with all that it sets off", deeds::damage).who().takes(&[POINTS, ENERGY]),
    Verb::new("heal", "Restore hit points", |line| line.to(CreatureCommand::Heal(line.number(POINTS)?)))
        .who().takes(&[POINTS]),
    Verb::new("hp", "Correct current hit points, setting nothing off", deeds::hp).who().takes(&[HP]),
    act("scene", "Report something that happened", ActionKind::Scene),
    Verb::new("encounter", "Open or close an encounter", campaign::encounter).takes(&[START_OR_END]),
    Verb::new("coat", "Smear a weapon; with sure, the coating cannot fail to take", deeds::coat)
        .who().of(Subject::Smear).takes(&[WEAPON, SURE, MISSILE]),
    Verb::new("wield", "Take up the coated weapon, at the wielder's risk",
        |line| line.to(CreatureCommand::Weapon(Weapon::Wield))).who(),
    Verb::new("strike", "Wound the second WHO with the coated weapon of the first", deeds::strike).who().takes(&[TARGET]),
    Verb::new("preserve", "Make a coating last longer", deeds::preserve).who().takes(&[deeds::LENGTH]),
    Verb::new("clean", "Wipe a coating off", |line| line.to(CreatureCommand::Weapon(Weapon::Clean))).who(),
    Verb::new("diagnose", "Name a showing disease with a Heal check",
        |line| line.to(CreatureCommand::Diagnose(line.args.doer()))).who().takes(&[Param::BY, Param::HEAL]),
    Verb::new("reveal", "Tell the players the name, or only the symptoms", deeds::reveal)
        .who().of(Subject::Case).takes(&[SYMPTOMS]),
    Verb::new("hide", "Take a case out of the players' view and log",
        |line| line.to(CreatureCommand::Hide(line.case()?))).who().of(Subject::Case),
    Verb::new("overrule", "Set a case's stage, DC, severity or incubation", overrules::case)
        .who().of(Subject::Case).takes(&[STAGE, Param::DC, SEVERITY, Exposure::INCUBATION]),
    Verb::new("end", "End a case, with no aftermath", |line| rule(line, Overrule::End(line.case()?)))
        .who().of(Subject::Case),
    Verb::new("hold", "Stop a case's clock where it is", overrules::hold).who().of(Subject::Case).takes(&[SWITCH]),
    Verb::new("harm", "Give harm, or with -N take it away", overrules::harm).who().of(Subject::Harm).takes(&[HARM]),
    Verb::new("condition", "Give or remove a condition", overrules::condition).who().takes(&[CONDITION, SWITCH, VALUE, FOR]),
    Verb::new("lift", "Remove an effect by a word of it, or all that no stage causes", overrules::lift)
        .who().of(Subject::Effect),
    Verb::new("immunity", "Grant or take away immunity", overrules::immunity)
        .who().of(Subject::Disease(Options::Variety)).takes(&[SWITCH]),
    Verb::new("kill", "Declare a death", |line| rule(line, Overrule::Kill)).who(),
    Verb::new("revive", "Bring back the dead, whatever the rules say", |line| rule(line, Overrule::Revive)).who(),
    Verb::new("nest", "Make a group a ward of another, which is made if need be", places::nest)
        .of(Subject::Group).takes(&[IN, OFF]),
    Verb::new("link", "Open or close traffic between two groups", places::link).of(Subject::Groups).takes(&[SWITCH]),
    Verb::new("pace", "Say how much a group's people mix", places::pace).of(Subject::Group).takes(&[PACE]),
    Verb::new("quarantine", "Stop all contact across a group's edge", places::quarantine)
        .of(Subject::Group).takes(&[SWITCH]),
    Verb::new("policy", "Give a standing order for whoever in a group shows symptoms", places::policy)
        .of(Subject::Group).takes(&[POLICY, CARERS, SWITCH]),
    Verb::new("foul", "Foul a group's well, which exposes it daily; off cleans it", places::foul)
        .of(Subject::Group).takes(&[WITH, Param::DC, OFF]),
    Verb::new("flip", "Turn the last action's Nth roll, or its last check, the other way",
        |line| campaign::revise(line, Revision::Flip)).takes(&[ROLL]),
    Verb::new("reroll", "Roll the last action's Nth roll, or its last check, again",
        |line| campaign::revise(line, Revision::Reroll)).takes(&[ROLL]),
    Verb::new("undo", "Take back the last action", |_| Ok(Command::Undo)),
    Verb::new("redo", "Do it again", |_| Ok(Command::Redo)),
    Verb::new("rewind", "Go to just after action N of the history", campaign::rewind).takes(&[ACTION]),
    Verb::new("rewind", "Go to the morning of day N", campaign::rewind_day).takes(&[BY_DAY, DAY]),
    Verb::new("prefer", "Choose the ruleset that bare disease names follow",
        |line| Ok(Command::Prefer(pick("ruleset", &line.phrase())?))).of(Subject::Ruleset),
    Verb::new("contagion", "Turn automatic spread on or off",
        |line| Ok(Command::Contagion(yes_or_no(&line.phrase())?))).of(Subject::Switch),
    Verb::new("calendar", "Read dates by a calendar, or as a day count", campaign::calendar)
        .of(Subject::Calendar).takes(&[DATE]),
    Verb::new("date", "Say what today's date is", |line| campaign::text(line).map(Command::Date)).of(Subject::Text),
    Verb::new("note", "Write a secret line in the log", |line| campaign::note(line, false)).of(Subject::Text),
    Verb::new("announce", "Write a line that the players may read", |line| campaign::note(line, true)).of(Subject::Text),
];
