//! What to tell the players of one creature after an action.

use itertools::Itertools;

use super::Seen;
use crate::campaign::{Case, Patient};
use crate::creature::Hurt;
use crate::rules::{Entry, Event};
use crate::time::Instant;
use crate::view::{Ink, Phrase, log};

/// Lines past which only the latest are kept.
const MOST: usize = 3;

/// `entries` are the creature's lines in the action, each with whether it is public.
pub fn news(
    real: &Patient,
    real_before: &Patient,
    entries: &[(bool, &Entry)],
    now: Instant,
) -> Phrase {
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
    let mut parts = notable.dedup().tail(MOST).collect_vec();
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
