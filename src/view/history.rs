//! Each action in a few words, for the history and for an undo to say what it took back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Phrase, log};
use crate::campaign::{Campaign, Command, CreatureCommand, Moment, Revision, Rewind, State, Step};
use crate::creature::CreatureId;
use crate::rules::{Ending, Entry, Event, Visibility};
use crate::words::{Text, capitalised, counted, plain};

/// Columns past which a label is cut.
const LONGEST: usize = 100;
/// Creatures whose news an advance's label has room for.
const NAMED: usize = 2;

/// One or two names, or else a count.
pub fn names(state: &State, who: &[CreatureId]) -> String {
    match who {
        [one] => state.name_of(*one).into(),
        [one, other] => format!("{} and {}", state.name_of(*one), state.name_of(*other)),
        many => counted(many.len() as i64, "creature"),
    }
}

/// "removed Pippa", "3 days: Hroald worsens".
pub fn label(moment: &Moment) -> Text {
    let Some(origin) = &moment.origin else { return moment.step.label.clone() };
    let (state, before) = (&moment.snapshot.state, &origin.before.state);
    let lines = moment.snapshot.log.range(origin.before.log.len()..usize::MAX);
    let lines = lines.map(|(_, entry)| entry).filter(|it| it.visibility != Visibility::Apparent);
    let words = match &origin.asked {
        Command::Rewind(Rewind::Action(number)) => format!("rewound to action {number}"),
        Command::Rewind(Rewind::Day(day)) => format!("rewound to day {day}"),
        Command::Revise { revision, .. } => {
            let again =
                moment.recipe.iter().map(|it| deed(&it.command, before, state, lines.clone()));
            let verb = if *revision == Revision::Flip { "flipped" } else { "rerolled" };
            format!("{verb} a roll ({})", again.format(""))
        }
        command => deed(command, before, state, lines),
    };
    Phrase::plain(plain(&words)).cut(LONGEST).to_string().into()
}

fn deed<'a>(
    command: &Command,
    before: &State,
    state: &State,
    lines: impl Iterator<Item = &'a Entry> + Clone,
) -> String {
    // What came of it says more than the dice that led there.
    let telling = lines.clone().find(|entry| !entry.is_roll()).or_else(|| lines.clone().next());
    let logged = |entry: &Entry| {
        let who = entry.who.map(|who| Phrase::plain(state.name_of(who))).unwrap_or_default();
        Phrase::joined([who, log::words(state, entry)], " ").to_string()
    };
    match command {
        Command::Add { .. } => {
            let newest = state.roster.iter().rev().map(|patient| patient.creature.id);
            let added = newest.take_while(|id| id.0 >= before.settings.next_id).collect_vec();
            format!("added {}", names(state, &added))
        }
        Command::Import(sheets) => format!("imported {}", counted(sheets.len() as i64, "sheet")),
        Command::For(who, deed) => match (&**deed, telling) {
            (CreatureCommand::Remove, _) => format!("removed {}", names(state, who)),
            (CreatureCommand::Expose(disease, exposure), _) => {
                let (who, disease) = (names(state, who), state.settings.disease_name(disease));
                match exposure.forced {
                    true => format!("infected {who} with {disease}"),
                    false => format!("exposed {who} to {disease}"),
                }
            }
            (_, Some(entry)) if who.len() > 1 && entry.who.is_some() => {
                format!("{} (and {} more)", logged(entry), who.len() - 1)
            }
            (_, Some(entry)) => logged(entry),
            (_, None) => format!("attended to {}", names(state, who)),
        },
        Command::Note { text, public: false } => format!("noted “{text}”"),
        Command::Note { text, public: true } => format!("announced “{text}”"),
        Command::Encounter(true) => "began an encounter".into(),
        Command::Encounter(false) => "ended the encounter".into(),
        Command::Calendar { .. } | Command::Date(_) => "set the date".into(),
        _ if matches!(command, Command::Advance(_)) || state.now() > before.now() => {
            let length = Phrase::plain(state.now() - before.now());
            Phrase::joined([length, Phrase::plain(news(state, lines))], ": ").to_string()
        }
        Command::Several(_) => format!("a plan: {}", telling.map(logged).unwrap_or_default()),
        _ => telling.map_or("changed a setting".into(), logged),
    }
}

/// The gravest thing that befell each creature, the watched first.
fn news<'a>(state: &State, lines: impl Iterator<Item = &'a Entry>) -> String {
    let mut gravest = BTreeMap::new();
    for entry in lines {
        let turn = match entry.event {
            Event::Died => (6, "dies"),
            Event::Ended(Ending::Recovered | Ending::Cured | Ending::Resisted) => (5, "recovers"),
            Event::Infected(_) => (4, "is infected"),
            Event::Harmed(..) | Event::Countdown(_) => (3, "worsens"),
            Event::Say(_) => (2, "has new symptoms"),
            Event::Healed(..) => (1, "heals"),
            _ => continue,
        };
        if let Some(who) = entry.who {
            let known = gravest.entry(who).or_insert(turn);
            *known = turn.max(*known);
        }
    }
    let is_watched = |who| state.patient(who).is_some_and(|it| it.creature.sheet.is_watched());
    let first = gravest
        .iter()
        .k_smallest_by_key(NAMED, |(who, (rank, _))| (!is_watched(**who), Reverse(*rank), **who));
    let named = first.map(|(who, (_, turn))| format!("{} {turn}", state.name_of(*who)));
    let others = gravest.len().saturating_sub(NAMED);
    named.chain((others > 0).then(|| format!("and news of {others} more"))).join(", ")
}

/// What to say of a move through history, from the moment that it `left`.
pub fn retraced(command: &Command, left: &Moment, campaign: &Campaign) -> Option<String> {
    let here = &campaign.present().moment;
    match command {
        Command::Undo => Some(format!("Undid: {}.", label(left))),
        Command::Redo => Some(format!("Redid: {}.", label(here))),
        Command::Rewind(_) => Some(format!("{}; undo comes back.", capitalised(label(here)))),
        _ => None,
    }
}

/// The steps that made the `present` one, as against those that were undone or left behind.
pub fn in_effect(steps: &[Step], present: usize) -> BTreeSet<usize> {
    let mut wanted = Some(present);
    let line = steps.iter().rev().filter(|step| {
        let is_wanted = wanted == Some(step.number);
        if is_wanted {
            wanted = step.source;
        }
        is_wanted
    });
    line.map(|step| step.number).collect()
}

/// "Day 4 08:00". Days are counted, since the calendar may have changed along the way.
pub fn clock(step: &Step) -> String {
    format!("Day {} {}", step.clock.day(), step.clock.time_of_day())
}
