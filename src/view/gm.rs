//! What the GM knows: the campaign as it really is. The GM's JSON, recap and printed or exported
//! log are made from these types alone.

use std::ops::Range;

use super::{Figures, Phrase, Row, clock, log, roster};
use crate::campaign::{Case, Patient, Snapshot, State};
use crate::creature::DiseaseId;
use crate::games::GameId;
use crate::rules::{ActionSpec, CaseInfo, CheckRecord, Entry, Event, Visibility};
use crate::time::{Duration, Instant};
use crate::words::Text;

#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub game: GameId,
    pub campaign: Text,
    pub date: String,
    pub elapsed: Duration,
    pub encounter: bool,
    pub creatures: Vec<Known>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Known {
    pub name: Text,
    pub group: Text,
    pub alive: bool,
    hit_points: Phrase,
    pub figures: Figures,
    healthy: Figures,
    pub cases: Vec<KnownCase>,
    /// Each prepared spell or pool, with what is left of it and how much there is a day.
    pub casts: Vec<(&'static ActionSpec, u16, u16)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct KnownCase {
    pub disease: DiseaseId,
    pub name: Text,
    /// False once only an aftermath is left.
    pub running: bool,
    pub stage: u8,
    pub info: CaseInfo,
}

#[derive(Debug, Clone, PartialEq)]
pub struct KnownLine<'a> {
    pub at: Instant,
    pub line: log::Line,
    pub disease: Option<&'a DiseaseId>,
    pub check: Option<&'a CheckRecord>,
}

/// How much of the log is wanted. Each holds all of the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Story,
    Dice,
    /// With the rolls that a quiet day folds away.
    Everything,
}

impl Scene {
    pub fn of(state: &State) -> Self {
        Self {
            game: state.settings.game,
            campaign: state.settings.name.clone(),
            date: clock::in_full(&state.settings, state.now()),
            elapsed: state.now() - Instant::START,
            encounter: state.settings.encounter,
            creatures: state.roster.iter().map(|patient| Known::of(patient)).collect(),
        }
    }
}

impl Known {
    fn of(patient: &Patient) -> Self {
        let creature = &patient.creature;
        let known = |case: &Case| KnownCase {
            disease: case.disease.id().clone(),
            name: case.disease.name.clone(),
            running: case.is_running(),
            stage: case.status().stage,
            info: case.info.clone(),
        };
        Self {
            name: creature.name().clone(),
            group: creature.sheet.group().into(),
            alive: creature.is_alive(),
            hit_points: roster::hit_points(patient),
            figures: Figures::of(creature),
            healthy: Figures::healthy(creature),
            cases: patient.cases().iter().map(known).collect(),
            casts: patient.casts().map(|(spell, it)| (spell, it.left(), it.daily)).collect(),
        }
    }

    /// The name and how they are, then a row for each illness.
    pub fn rows(&self) -> Vec<Row> {
        let how = [Phrase::plain(&self.name), self.hit_points.clone()];
        let how = how.into_iter().chain(self.figures.changes(&self.healthy));
        let cases = self.cases.iter().map(|KnownCase { name, stage, info, .. }| {
            let stage = if *stage == 0 { "no symptoms".into() } else { format!("stage {stage}") };
            let (dc, knowledge) = (info.params.dc, info.knowledge);
            Row::new("", Phrase::plain(format_args!("{name}: {stage}, DC {dc}, {knowledge}")))
        });
        let casts = self
            .casts
            .iter()
            .map(|(spell, left, daily)| Phrase::plain(format_args!("{spell} {left}/{daily}")));
        [Phrase::dotted(how.chain(casts)).into()].into_iter().chain(cases).collect()
    }
}

impl Depth {
    fn of(entry: &Entry) -> Self {
        match entry.event {
            _ if entry.visibility == Visibility::Folded => Self::Everything,
            Event::Check(_) | Event::Rolled(..) | Event::Timed(..) | Event::Tally(..) => Self::Dice,
            _ => Self::Story,
        }
    }
}

impl<'a> KnownLine<'a> {
    fn of(snapshot: &Snapshot, entry: &'a Entry) -> Self {
        let check: Option<&CheckRecord> =
            if let Event::Check(check) = &entry.event { Some(check) } else { None };
        Self {
            at: entry.at,
            line: log::Line::of(snapshot, entry),
            disease: entry.disease.as_ref(),
            check,
        }
    }
}

/// One stretch of the log, oldest first.
pub fn lines_among(
    snapshot: &Snapshot,
    among: Range<usize>,
    depth: Depth,
) -> impl Iterator<Item = KnownLine<'_>> {
    let wanted = snapshot.log.range(among).filter(move |(_, entry)| Depth::of(entry) <= depth);
    wanted.map(|(_, entry)| KnownLine::of(snapshot, entry))
}

/// The log from a day of the campaign on.
pub fn lines_since(
    snapshot: &Snapshot,
    day: i64,
    depth: Depth,
) -> impl Iterator<Item = KnownLine<'_>> {
    let wanted = snapshot
        .log
        .iter()
        .filter(move |(_, entry)| entry.at.day() >= day && Depth::of(entry) <= depth);
    wanted.map(|(_, entry)| KnownLine::of(snapshot, entry))
}
