//! One action in a few lines: what changed, and what to tell the players.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::census::Census;
use super::players::Seen;
use super::{Figures, Ink, Phrase, log};
use crate::campaign::{Case, Done, Patient, Snapshot, State};
use crate::creature::{Body, CreatureId, Hurt};
use crate::rules::{Ending, Entry, Event, Visibility};
use crate::time::Instant;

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
                let was_well = done.before.patient(patient.creature.id).is_none_or(|before| {
                    let cases = before.apparent(done.before.now());
                    cases.cases().iter().all(|case| case.info.symptoms.is_none())
                });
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
            let told = told(patient, before, &entries, state.now());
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

fn told(real: &Patient, real_before: &Patient, entries: &[(bool, &Entry)], now: Instant) -> Phrase {
    let (patient, before) = (&real.without_secrets(now), &real_before.without_secrets(now));
    let public =
        entries.iter().filter(|(public, _)| *public).map(|(_, entry)| *entry).collect_vec();

    let notable = public.iter().filter_map(|entry| match &entry.event {
        // Only how things stand at the end is news.
        event if is_relief(event) && shows(patient, entry) => None,
        event if is_relief(event) && showing(patient).next().is_some() => {
            Some(Phrase::new(Ink::Good, "is over one illness, but still unwell"))
        }
        Event::Tell(_) | Event::Ended(_) | Event::Diagnosed(_) => Some(log::felt(&entry.event)),
        Event::Died | Event::Remains(_) | Event::Revived => Some(log::felt(&entry.event)),
        _ => None,
    });
    let mut parts = latest(notable.dedup()).collect_vec();
    let unmasked = entries.iter().any(|(_, entry)| entry.event == Event::Unmasked);
    if public.is_empty() && !unmasked || !patient.creature.is_alive() {
        return Phrase::joined(parts, ", ");
    }
    parts.splice(..0, hit_points(patient, before, &public, unmasked));
    parts.extend(Seen::of(patient, now).figures.changes(&Seen::of(before, now).figures));
    let says = public.iter().copied().rev().filter(|entry| matches!(entry.event, Event::Say(_)));
    let stands = |say: &&Entry| {
        let own = public.iter().rev().filter(|entry| entry.disease == say.disease);
        !own.take_while(|entry| !matches!(entry.event, Event::Say(_)))
            .any(|entry| is_relief(&entry.event))
    };
    let (standing, past): (Vec<&Entry>, _) =
        says.unique_by(|entry| &entry.disease).partition(stands);
    // An illness that came and went within the action is still worth its line.
    let fleeting = past.into_iter().filter(|entry| !shows(before, entry)).collect();
    let read =
        |says: Vec<&Entry>| Phrase::joined(says.iter().map(|say| log::felt(&say.event)), " ");
    let news = Phrase::joined([Phrase::joined(parts, ", "), read(standing)], ". ");
    let news = Phrase::joined([read(fleeting), news], " Then: ");
    match public.iter().find(|entry| matches!(entry.event, Event::Done(..))) {
        Some(done) if news.is_empty() => {
            log::felt(&done.event).and(Ink::Plain, ", and shows no change")
        }
        _ => news,
    }
}

fn showing(patient: &Patient) -> impl Iterator<Item = &Case> {
    let cases = patient.cases().iter();
    cases.filter(|case| case.info.symptoms.is_some() && case.info.knowledge.is_open())
}

/// Whether the disease that a line is about shows in the patient.
fn shows(patient: &Patient, entry: &Entry) -> bool {
    showing(patient).any(|case| *case.disease.cause() == entry.disease)
}

/// Whether the players would take it for the end of an illness.
fn is_relief(event: &Event) -> bool {
    matches!(event, Event::Ended(_) | Event::Subsided)
}

/// Players keep their own totals, so hit points are given as a change.
fn hit_points(
    patient: &Patient,
    before: &Patient,
    public: &[&Entry],
    unmasked: bool,
) -> Option<Phrase> {
    let wounds = |patient: &Patient| patient.creature.wounds();
    let touched = public.iter().any(|entry| match entry.event {
        Event::Harmed(hurt, ..) | Event::Healed(hurt, _) => {
            matches!(hurt, Hurt::Hp | Hurt::Sickness)
        }
        _ => false,
    });
    match wounds(patient) - wounds(before) {
        lost if lost == 0 || !(touched || unmasked) => None,
        lost @ 1.. => Some(Phrase::new(Ink::Bad, format_args!("takes {lost} damage"))),
        lost => Some(Phrase::new(Ink::Good, format_args!("regains {} hp", -lost))),
    }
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
