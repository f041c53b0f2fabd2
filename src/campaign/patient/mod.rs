//! A creature with its cases, and everything that can happen to it alone.

mod acts;
mod apparent;
mod casts;
mod clock;
mod context;
mod danger;
mod incubation;
mod late;
mod revival;
mod stored;

use std::sync::Arc;

use casts::Casts;
pub use casts::Prepared;
pub use context::PatientContext;
pub use danger::Danger;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use stored::{StoredFault, StoredPatient};

use super::redact::Redactions;
use crate::creature::{Creature, DiseaseId, Edit, Sheet};
use crate::dice::Stream;
use crate::games::GameId;
use crate::library::Disease;
use crate::rules::{
    CaseInfo, CaseStatus, CaseView, Coating, Covers, Ending, Phase, Report, Spread, Staff,
};
use crate::rulesets;
use crate::rulesets::Illness;
use crate::time::Instant;
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq)]
pub struct Patient {
    pub creature: Creature,
    /// Oldest first. Of the dead, only the case that killed them and any magical ones.
    pub(super) cases: Vec<Case>,
    pub coating: Option<Box<Coating>>,
    records: Vec<Record>,
    pub(super) timers: OwnTimers,
    pub(super) casts: Casts,
    pub(super) redactions: Redactions,
    /// The patient as the players believe them to be, where a concealed case makes that differ.
    apparent: Option<Box<Patient>>,
    seed: u64,
    pub(super) dice: Stream,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// The definition as it was at infection, whatever has become of its file.
    pub disease: Arc<Disease>,
    pub info: CaseInfo,
    pub illness: Illness,
    /// The GM has stopped its clock, and its timers were last moved at this time.
    pub held: Option<Instant>,
    /// Its host is dead, and it is kept only for what the corpse may do or bring back.
    fatal: bool,
    /// When it next exposes those nearby.
    pub(super) spreads: Option<Instant>,
    /// When it may next reach into a crowd.
    pub(super) mingles: Option<Instant>,
    dice: Stream,
    /// Set only between a step and the settling that follows it.
    ending: Option<Ending>,
}

/// A creature's history with one disease.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub disease: DiseaseId,
    /// Numbers each exposure's dice.
    exposures: u32,
    /// Until when contagion passes the creature by.
    #[serde(skip_serializing_if = "is_default")]
    pub safe_until: Option<Instant>,
    /// When and how the last case ended, and its worst stage.
    #[serde(skip_serializing_if = "is_default")]
    pub last: Option<(Instant, Ending, u8)>,
}

/// The creature's own timers. They are stored, not derived, so that a tie cannot skip one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OwnTimers {
    #[serde(skip_serializing_if = "is_default")]
    morning: Option<Instant>,
    #[serde(skip_serializing_if = "is_default")]
    hourly: Option<Instant>,
    /// The log has already said that the carer cannot help.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) untended: bool,
}

impl Patient {
    pub fn new(creature: Creature, seed: u64) -> Self {
        let (cases, coating, records, timers, casts, redactions) = Default::default();
        let (apparent, dice) = (None, Stream::new(seed));
        Self { creature, cases, coating, records, timers, casts, redactions, apparent, seed, dice }
    }

    /// The cases that are running, oldest first.
    /// Puts the creature under another game's arithmetic, less any field that its sheet lacks.
    pub(crate) fn move_to(&mut self, game: GameId) {
        let (known, old) = (rulesets::catalog(game).fields(), self.creature.sheet.clone());
        let kept = known.iter().filter_map(|&field| Edit::new(field, &old.read(field)?).ok());
        self.creature.sheet = Arc::new(Sheet::with(&kept.collect::<Vec<_>>()));
        self.creature.game = game.rulebook();
        if let Some(apparent) = &mut self.apparent {
            apparent.move_to(game);
        }
    }

    pub fn cases(&self) -> &[Case] {
        if self.creature.is_alive() { &self.cases } else { &[] }
    }

    pub fn case_of(&self, disease: &DiseaseId) -> Option<usize> {
        self.cases().iter().position(|case| case.disease.id() == disease)
    }

    pub fn record(&self, disease: &DiseaseId) -> Option<&Record> {
        self.records.iter().find(|record| record.disease == *disease)
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub(super) fn record_mut(&mut self, disease: &DiseaseId) -> &mut Record {
        let known = self.records.iter().position(|record| record.disease == *disease);
        let index = known.unwrap_or_else(|| {
            self.records.push(Record { disease: disease.clone(), ..Record::default() });
            self.records.len() - 1
        });
        &mut self.records[index]
    }

    /// Gives the patient and every case fresh dice.
    pub fn reseed(&mut self, seed: u64) {
        (self.seed, self.dice) = (seed, Stream::new(seed));
        for (case, number) in self.cases.iter_mut().zip(1..) {
            case.dice = Stream::new(Stream::branch(seed, number));
        }
    }
}

impl Case {
    pub fn status(&self) -> CaseStatus<'_> {
        self.illness.status()
    }

    /// A lingering coma keeps a case in hand after its disease is over.
    /// What to read out: to a player, what their character feels, and of an NPC, how they look.
    pub fn as_seen(&self, host: &Creature) -> Option<&Text> {
        let felt = self.info.symptoms.as_ref()?;
        let is_watched_from_outside = host.sheet.is_npc() && !self.disease.seen.is_empty();
        Some(if is_watched_from_outside { &self.disease.seen } else { felt })
    }

    pub fn is_running(&self) -> bool {
        self.status().phase != Phase::Lingering
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.held.is_none().then(|| self.illness.next_due()).flatten()
    }

    fn covers(&self) -> Covers {
        if self.held.is_some() { Covers::NOTHING } else { self.status().covers }
    }

    /// How it passes to others now, from a living or a dead host.
    pub fn spread(&self, host: &Creature) -> Option<Spread<'_>> {
        match &host.corpse {
            Some(corpse) => (corpse.contagious && corpse.cause == *self.disease.cause())
                .then_some(Spread::DAILY),
            None => self.status().spread,
        }
    }

    pub fn view<'a>(
        &'a self,
        creature: &'a Creature,
        staff: &'a Staff,
        now: Instant,
    ) -> CaseView<'a> {
        CaseView { now, creature, staff, info: &self.info, cause: self.disease.cause() }
    }

    pub fn report(&self, creature: &Creature, staff: &Staff, now: Instant) -> Report {
        let mut case = std::borrow::Cow::Borrowed(self);
        if self.held.is_some() {
            case.to_mut().keep_holding(now);
        }
        case.illness.report(&case.view(creature, staff, now))
    }

    /// Moves a held case's timers on by however long it has been held.
    fn keep_holding(&mut self, now: Instant) {
        if let Some(since) = &mut self.held {
            self.illness.delay(now - std::mem::replace(since, now));
        }
    }
}
