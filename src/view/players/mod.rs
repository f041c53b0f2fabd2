//! What the players may see. Every output meant for them comes from this module alone,
//! and its types have no room for a secret.

mod bulletin;
mod news;

use std::collections::BTreeSet;
use std::ops::Range;

pub use bulletin::{Bulletin, Hearsay, crowds};
pub use news::news;

use super::{Figures, Ink, Phrase, Row, clock, log, town};
use crate::campaign::{Patient, Snapshot, State};
use crate::creature::{Cause, CreatureId, DiseaseId};
use crate::games::GameId;
use crate::rules::Knowledge;
use crate::time::{Duration, Instant};
use crate::words::{Text, plain};

#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub game: GameId,
    pub campaign: Text,
    pub date: String,
    pub elapsed: Duration,
    pub creatures: Vec<Seen>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Seen {
    pub name: Text,
    pub alive: bool,
    pub figures: Figures,
    healthy: Figures,
    pub cases: Vec<SeenCase>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SeenCase {
    /// Only once diagnosed.
    pub disease: Option<(DiseaseId, Text)>,
    pub stage: u8,
    pub symptoms: Option<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SeenLine {
    pub at: Instant,
    pub line: log::Line,
}

impl Scene {
    pub fn of(state: &State) -> Self {
        Self::without(state, &BTreeSet::new())
    }

    /// Less those whom a bulletin sums up.
    pub fn apart_from_crowds(state: &State) -> Self {
        Self::without(state, &town::summed_up(&crowds(state)))
    }

    fn without(state: &State, left_out: &BTreeSet<CreatureId>) -> Self {
        let known = state.roster.iter().filter(|patient| {
            patient.creature.sheet.is_known() && !left_out.contains(&patient.creature.id)
        });
        Self {
            game: state.settings.game,
            campaign: plain(&state.settings.name).as_ref().into(),
            date: clock::in_full(&state.settings, state.now()),
            elapsed: state.now() - Instant::START,
            creatures: known.map(|patient| Seen::of(patient, state.now())).collect(),
        }
    }
}

impl Seen {
    pub fn of(patient: &Patient, now: Instant) -> Self {
        let patient = patient.without_secrets(now);
        let cases = patient.cases().iter().filter(|case| case.is_running()).map(|case| SeenCase {
            disease: (case.info.knowledge == Knowledge::Diagnosed)
                .then(|| (case.disease.id().clone(), case.disease.name.clone())),
            stage: case.status().stage,
            symptoms: case.as_seen(&patient.creature).cloned(),
        });
        Self {
            name: patient.creature.name().clone(),
            alive: patient.creature.is_alive(),
            figures: Figures::of(&patient.creature),
            healthy: Figures::healthy(&patient.creature),
            cases: cases.collect(),
        }
    }

    /// The name and how they are, then a row for each illness.
    pub fn rows(&self) -> Vec<Row> {
        let Figures { hp, max_hp, .. } = self.figures;
        let mut how = vec![Phrase::new(Ink::Strong, &self.name)];
        match self.alive {
            true => how.push(Phrase::plain(format_args!("{hp}/{max_hp} hp"))),
            false => how.push(Phrase::new(Ink::Bad, "dead")),
        }
        how.extend(self.figures.changes(&self.healthy).into_iter().filter(|_| self.alive));
        let cases = self.cases.iter().map(|case| {
            let name = case.disease.as_ref().map_or("Unwell", |(_, name)| name);
            let symptoms = case.symptoms.as_deref().unwrap_or("No symptoms.");
            Row::new(
                " ",
                Phrase::new(Ink::Warning, format_args!("{name}. ")).and(Ink::Speech, symptoms),
            )
        });
        [Phrase::dotted(how).into()].into_iter().chain(cases).collect()
    }
}

/// Whether the players see no symptom in the patient.
pub fn looks_well(patient: &Patient, now: Instant) -> bool {
    patient.apparent(now).cases().iter().all(|case| case.info.symptoms.is_none())
}

/// The name of the patient's disease, if the players have learned it.
pub fn name_of(cause: &Cause, patient: &Patient, now: Instant) -> Option<Text> {
    let mut diagnosed = Seen::of(patient, now).cases.into_iter().filter_map(|case| case.disease);
    diagnosed.find(|(id, _)| cause.as_ref() == Some(id)).map(|(_, name)| name)
}

/// The lines of the log that the players may read, oldest first.
pub fn lines(snapshot: &Snapshot) -> impl DoubleEndedIterator<Item = SeenLine> {
    lines_among(snapshot, 0..snapshot.log.len())
}

/// Those of one stretch of the log that are about none of `left_out`.
pub fn lines_without(
    snapshot: &Snapshot,
    among: Range<usize>,
    left_out: &BTreeSet<CreatureId>,
) -> impl DoubleEndedIterator<Item = SeenLine> {
    town::lines_without(&snapshot.log, among, left_out)
        .flat_map(|line| lines_among(snapshot, line..line + 1))
}

/// The lines that the players may read in one stretch of the log.
pub fn lines_among(
    snapshot: &Snapshot,
    among: Range<usize>,
) -> impl DoubleEndedIterator<Item = SeenLine> {
    let public = snapshot.log.range(among).filter(|(_, entry)| snapshot.is_public(entry));
    public.map(|(_, entry)| {
        let state = &snapshot.state;
        let line = log::Line {
            when: clock::stamp(&state.settings, entry.at),
            secret: false,
            who: entry.who.map(|who| plain(state.name_of(who)).into_owned()).unwrap_or_default(),
            what: log::marked(log::felt(&entry.event), state, entry),
        };
        SeenLine { at: entry.at, line }
    })
}
