//! Carrying out one command, on a copy of the state that is thrown away if it is refused.

mod care;
mod casts;
mod commands;
mod contagion;
mod expose;
mod game;
mod late;
mod mixing;
mod overrule;
mod pair;
mod places;
mod policy;
mod queue;
mod rehearsal;
mod roster;
mod round;
mod schedule;
mod secrecy;
mod solo;
mod weapon;

use std::fmt::Display;
use std::sync::Arc;

pub use pair::Pair;
pub use rehearsal::Rehearsal;
pub use round::Supply;
pub use solo::Solo;

use super::history::Action;
use super::state::Atlas;
use super::{Command, PatientContext, Refusal, State};
use crate::creature::{Creature, CreatureId, DiseaseId, Helper};
use crate::dice::Loaded;
use crate::library::Library;
use crate::rules::{Entry, EntryId, Event, Ruled, Ruling, RunContext, Staff, Visibility};
use crate::text;
use crate::time::{Almanac, Instant};
use crate::words::plain;

#[derive(Clone)]
struct Simulation<'a> {
    state: State,
    shared: RunContext,
    library: &'a Library,
    pauses: bool,
    /// The id that this command's first line will have.
    start: EntryId,
    /// Those who attend a [`Solo`] patient, since they are not on its roster.
    staff: Option<Staff>,
    /// The casts that are assigned to a [`Solo`] patient.
    visitors: Vec<Supply>,
    /// The spells that assignments have cast, in a run that keeps no log.
    cast: Vec<crate::rules::ActionId>,
    queue: queue::Queue,
    /// As of when the queue was last filled.
    atlas: Arc<Atlas>,
    rounds: policy::Rounds,
    /// Timers that have fallen due.
    steps: u32,
    /// Those whose truth the players have just learned.
    unmasked: Vec<CreatureId>,
    /// Lines that the GM has told the players, whatever they believed.
    announced: Vec<Entry>,
    /// When the exposure in hand happened, if it is entered late.
    late: Option<Instant>,
}

impl<'a> Simulation<'a> {
    fn new(action: &Action, state: State, library: &'a Library) -> Self {
        let settings = &state.settings;
        let shared = RunContext::new(
            settings.game.rules(),
            settings.now,
            settings.encounter,
            action.options.overrides.clone(),
        );
        Self {
            pauses: action.options.pauses,
            start: action.first,
            ..Self::of(state, shared, library)
        }
    }

    fn of(state: State, shared: RunContext, library: &'a Library) -> Self {
        let (pauses, start, staff, queue, steps, unmasked, announced, late) = Default::default();
        Self {
            state,
            shared,
            library,
            pauses,
            start,
            staff,
            visitors: Vec::new(),
            cast: Vec::new(),
            queue,
            atlas: Arc::default(),
            rounds: policy::Rounds::default(),
            steps,
            unmasked,
            announced,
            late,
        }
    }

    fn command(&mut self, command: &Command) -> Result<(), Refusal> {
        self.late = None;
        let settings = &mut self.state.settings;
        match command {
            Command::Add { edits, count, households } => {
                self.add(edits, *count)?;
                if let (Some(people), Some(size)) = (count, households) {
                    self.house(*people, *size);
                }
            }
            Command::Place(name, command) => self.arrange(name, command)?,
            Command::Import(sheets) => self.import(sheets)?,
            Command::For(who, deed) => self.deed(who, deed)?,
            Command::Encounter(true) => self.shared.encounter = true,
            Command::Encounter(false) => self.end_encounter(),
            Command::Prefer(ruleset) => self.prefer(*ruleset)?,
            Command::Contagion(on) => {
                settings.contagion = *on;
                self.clerical(None, if *on { "Contagion is on" } else { "Contagion is off" });
            }
            Command::Calendar { name: None, .. } => settings.almanac = None,
            Command::Calendar { name: Some(name), date } => {
                let calendar = self.library.calendar(name)?.clone();
                settings.almanac =
                    Some(Arc::new(Almanac::new(calendar, date.as_deref(), settings.now)?));
            }
            Command::Date(date) => {
                let almanac =
                    settings.almanac.as_ref().ok_or(Refusal::Needs("set a calendar first"))?;
                settings.almanac = Some(Arc::new(almanac.redated(date, settings.now)?));
            }
            Command::Note { text, public } => {
                let visibility = if *public { Visibility::Public } else { Visibility::Secret };
                self.log(None, visibility, Event::Note(plain(text).as_ref().into()));
            }
            // The pair takes these apart and keeps the clock.
            Command::Several(_) | Command::Advance(_) => {}
            Command::Undo | Command::Redo | Command::Rewind(_) | Command::Revise { .. } => {
                return Err(Refusal::Needs("a step through history must be an action of its own"));
            }
        }
        Ok(())
    }

    fn record_rulings(&mut self) {
        for Ruled { roll, ruling, .. } in std::mem::take(&mut self.shared.overrides.rulings) {
            let what = match ruling {
                Ruling::Pass => "a failed roll passes",
                Ruling::Fail => "a passed roll fails",
                Ruling::Reroll(_) => "a roll is made again",
            };
            self.log(roll.who, Visibility::Secret, Event::Overruled(what.into()));
        }
    }

    fn finish(mut self) -> (State, Vec<Entry>, Loaded) {
        (self.state.settings.now, self.state.settings.encounter) =
            (self.shared.now, self.shared.encounter);
        (self.state, self.shared.entries.unwrap_or_default(), self.shared.overrides.loaded)
    }

    fn log(&mut self, who: Option<CreatureId>, visibility: Visibility, event: Event) {
        let entry = Entry {
            id: EntryId::default(),
            at: self.shared.now,
            who,
            disease: None,
            visibility,
            event,
        };
        if let Some(entries) = &mut self.shared.entries {
            entries.push(entry);
        }
    }

    fn clerical(&mut self, index: Option<usize>, what: impl Display) {
        let who = index.map(|index| self.creature(index).id);
        self.log(who, Visibility::Secret, Event::Clerical(text!("{what}")));
    }

    fn creature(&self, index: usize) -> &Creature {
        &self.state.roster[index].creature
    }

    fn index_of(&self, id: CreatureId) -> Result<usize, Refusal> {
        let gone =
            || Refusal::About(self.state.name_of(id).into(), "is no longer on the roster".into());
        self.state.index_of(id).ok_or_else(gone)
    }

    fn living(&self, index: usize) -> Result<&Creature, Refusal> {
        let creature = self.creature(index);
        if creature.is_alive() { Ok(creature) } else { Err(Refusal::about(creature, "is dead")) }
    }

    /// The places of the patient's cases: all of them, or the one of `disease`.
    fn cases(&self, index: usize, disease: Option<&DiseaseId>) -> Result<Vec<usize>, Refusal> {
        let cases = self.state.roster[index].cases().iter().enumerate();
        let wanted = cases.filter(|(_, case)| disease.is_none_or(|id| id == case.disease.id()));
        match wanted.map(|(place, _)| place).collect::<Vec<_>>() {
            none if none.is_empty() => {
                Err(Refusal::about(self.living(index)?, "has no such case running"))
            }
            places => Ok(places),
        }
    }

    /// Opens a patient to change. The caller must settle them afterwards.
    fn open<T>(&mut self, index: usize, change: impl FnOnce(&mut PatientContext) -> T) -> T {
        if let Some(staff) = &self.staff {
            let patient = self.state.roster.patient_mut(index);
            return change(&mut PatientContext::new(patient, staff, &mut self.shared));
        }
        let staff = self.state.staff(self.creature(index));
        let absent = match self.creature(index).orders.carer {
            Some(Helper::Member(carer)) if staff.carer.is_none() => Some(carer),
            _ => None,
        };
        if let Some(carer) = absent.filter(|_| !self.state.roster[index].timers.untended) {
            let what = text!("gets no care, as {} cannot give it", self.state.name_of(carer));
            self.log(Some(self.creature(index).id), Visibility::Secret, Event::Remark(what));
        }
        let patient = self.state.roster.patient_mut(index);
        patient.timers.untended = absent.is_some();
        change(&mut PatientContext::new(patient, &staff, &mut self.shared))
    }

    /// Changes a patient, and lets their cases catch up.
    fn attend<T>(&mut self, index: usize, change: impl FnOnce(&mut PatientContext) -> T) -> T {
        self.open(index, |px| {
            let result = change(px);
            px.settle();
            result
        })
    }

    /// Does `deed` for each creature, and is refused only if it is refused for all of them.
    fn each(
        &mut self,
        who: &[CreatureId],
        mut deed: impl FnMut(&mut Self, usize) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut outcome = Err(Refusal::Nobody);
        for &id in who {
            let done = self.index_of(id).and_then(|index| deed(self, index));
            if done.is_ok() || outcome == Err(Refusal::Nobody) {
                outcome = done;
            }
        }
        outcome
    }
}
