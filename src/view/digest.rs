//! One action in a few lines: what changed, and what to tell the players.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::census::Census;
use super::{Figures, Ink, Phrase, log, players};
use crate::campaign::{Done, Patient, Snapshot, State};
use crate::creature::{Body, CreatureId};
use crate::rules::{Ending, Entry, Event, Visibility};

/// Lines of one kind for one creature, past which only the latest are kept.
const MOST: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Digest {
    /// For the GM alone.
    pub secret: Vec<Phrase>,
    pub tell: Vec<Phrase>,
}

/// What befell the unwatched members of one group.
#[derive(Default)]
struct Toll {
    caught: usize,
    fell_ill: BTreeSet<CreatureId>,
    recovered: usize,
    died: usize,
    rose: usize,
}

impl Digest {
    pub fn of(snapshot: &Snapshot, done: &Done) -> Self {
        let state = &snapshot.state;
        let lines = snapshot.log.range(done.lines.clone());
        // One creature is named though unwatched. Only what the players see decides that for them.
        let alone = |public: bool| {
            let seen = lines.clone().filter(|(_, entry)| !public || snapshot.is_public(entry));
            seen.filter_map(|(_, entry)| entry.who).all_equal()
        };
        let (alone_in_truth, alone_in_sight) = (alone(false), alone(true));
        let mut named: BTreeMap<CreatureId, Vec<(bool, &Entry)>> = BTreeMap::new();
        let mut tolls: BTreeMap<(bool, &str), Toll> = BTreeMap::new();
        for (_, entry) in lines.filter(|(_, entry)| is_news(&entry.event)) {
            let Some(index) = entry.who.and_then(|who| state.index_of(who)) else { continue };
            let patient = &state.roster[index];
            let (sheet, public) = (&patient.creature.sheet, snapshot.is_public(entry));
            let alone = if public { alone_in_sight } else { alone_in_truth };
            if alone || sheet.is_watched() {
                named.entry(patient.creature.id).or_default().push((public, entry));
            } else {
                let before = done.before.patient(patient.creature.id);
                let was_well =
                    before.is_none_or(|before| players::looks_well(before, done.before.now()));
                tolls.entry((public, group_of(state, index))).or_default().count(entry, was_well);
            }
        }
        let mut digest = Self::default();
        for (id, entries) in named {
            let Some(patient) = state.patient(id) else { continue };
            let name = || Phrase::new(Ink::Strong, format_args!("{} ", patient.creature.name()));
            // One who joined during the action began it in good health.
            let newcomer = || Patient::new(patient.creature.in_health(), 0);
            let before =
                &done.before.patient(id).map_or_else(|| Cow::Owned(newcomer()), Cow::Borrowed);
            let told = players::news(patient, before, &entries, state.now());
            let secrets = secrets(state, &entries, !patient.cases().is_empty());
            let secrets = Phrase::joined([secrets, unseen_harm(patient, before, &entries)], ", ");
            digest.tell.extend((!told.is_empty()).then(|| name().then(told)));
            digest.secret.extend((!secrets.is_empty()).then(|| name().then(secrets)));
        }
        for ((public, group), toll) in tolls {
            let Some(words) = toll.words(group) else { continue };
            match public {
                true => digest.tell.push(words),
                false => digest
                    .secret
                    .push(words.and(Ink::Plain, ". Now ").then(census(state, group).words())),
            }
        }
        digest
    }

    pub fn is_empty(&self) -> bool {
        self.secret.is_empty() && self.tell.is_empty()
    }
}

fn group_of(state: &State, index: usize) -> &str {
    let group = state.groups().of(index);
    if group.is_loner { "Others" } else { &group.name }
}

fn census(state: &State, group: &str) -> Census {
    let members = (0..state.roster.len()).filter(|&index| group_of(state, index) == group);
    members.fold(Census::default(), |census, index| census.with(state.roster[index].cases().iter()))
}

fn is_news(event: &Event) -> bool {
    !matches!(
        event,
        Event::Check(_)
            | Event::Rolled(..)
            | Event::Timed(..)
            | Event::Tally(..)
            | Event::Clerical(_)
    )
}

fn latest<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items.tail(MOST)
}

/// How the creature really stands, when it has been hurt out of the players' sight.
fn unseen_harm(patient: &Patient, before: &Patient, entries: &[(bool, &Entry)]) -> Phrase {
    let harmed = |entry: &Entry| matches!(entry.event, Event::Harmed(..));
    // With a case concealed, even a wound in plain view leaves other figures than the players think.
    let hurt = entries.iter().any(|(public, entry)| {
        harmed(entry) && (!public || patient.deceives()) || entry.event == Event::Unmasked
    });
    if !hurt || !patient.creature.is_alive() {
        return Phrase::default();
    }
    let (was, is) = (Figures::of(&before.creature), Figures::of(&patient.creature));
    let hp = (was.hp != is.hp).then(|| Phrase::plain(format_args!("hp {}→{}", was.hp, is.hp)));
    Phrase::joined(hp.into_iter().chain(is.changes(&was)), ", ")
}

/// For one who is `still_ill`, the GM is told which illness ended.
fn secrets(state: &State, entries: &[(bool, &Entry)], still_ill: bool) -> Phrase {
    let mut by_disease = BTreeMap::new();
    let mut parts = Vec::new();
    for (public, entry) in
        entries.iter().filter(|(_, entry)| entry.visibility != Visibility::Apparent)
    {
        match (&entry.event, &entry.disease) {
            (Event::Infected(_) | Event::Countdown(_), _) => parts.push(log::words(state, entry)),
            (Event::Stage(..), Some(disease)) => {
                _ = by_disease.insert(disease, log::words(state, entry))
            }
            (Event::Ended(ending), Some(disease)) if !public || still_ill => {
                by_disease.insert(
                    disease,
                    Phrase::new(
                        Ink::Good,
                        log::ending_words(*ending, &state.settings.disease_name(disease)),
                    ),
                );
            }
            (Event::Ended(_), Some(disease)) => _ = by_disease.remove(disease),
            (Event::Died, _) => {
                by_disease.clear();
                parts = Vec::from_iter((!public).then(|| log::words(state, entry)));
            }
            _ => {}
        }
    }
    Phrase::joined(latest(parts.into_iter()).chain(by_disease.into_values()), ", ")
}

impl Toll {
    fn count(&mut self, entry: &Entry, was_well: bool) {
        match &entry.event {
            Event::Say(_) if was_well => self.fell_ill.extend(entry.who),
            Event::Infected(_) => self.caught += 1,
            Event::Ended(ending) if *ending != Ending::Resisted => self.recovered += 1,
            Event::Died => self.died += 1,
            Event::Remains(Body::Risen(_)) => self.rose += 1,
            _ => {}
        }
    }

    fn words(self, group: &str) -> Option<Phrase> {
        let counts = [
            (self.caught, "newly infected", Ink::Warning),
            (self.fell_ill.len(), "fell ill", Ink::Warning),
            (self.recovered, "recovered", Ink::Good),
            (self.died, "died", Ink::Bad),
            (self.rose, "rose again", Ink::Bad),
        ];
        let counts = counts.into_iter().filter(|(count, ..)| *count > 0);
        let toll = Phrase::joined(
            counts.map(|(n, what, ink)| Phrase::new(ink, format_args!("{n} {what}"))),
            ", ",
        );
        (!toll.is_empty()).then(|| Phrase::new(Ink::Strong, format_args!("{group}: ")).then(toll))
    }
}
