//! One patient apart from the roster, on the same clock as everyone else.

use std::sync::Arc;

use super::{Simulation, Supply};
use crate::campaign::{Patient, PatientContext, State};
use crate::games::GameId;
use crate::library::Library;
use crate::rules::{RunContext, Staff};
use crate::time::Instant;

/// A simulation whose roster is one patient, who infects nobody and whose helpers stay as they are.
pub struct Solo(Simulation<'static>);

impl Solo {
    pub fn new(patient: Patient, staff: Staff, shared: RunContext) -> Self {
        let mut state = State::new("", 0);
        (state.settings.game, state.settings.contagion) =
            (GameId::of(patient.creature.game), false);
        state.roster.push(Arc::new(patient));
        let mut run = Simulation::of(state, shared, Library::builtin());
        run.staff = Some(staff);
        run.enqueue(0);
        Self(run)
    }

    /// Begins again with fresh dice, in the memory that the last run used.
    pub fn restart(&mut self, patient: &Patient, staff: &Staff, now: Instant, seed: u64) {
        let run = &mut self.0;
        let own = run.state.roster.patient_mut(0);
        own.clone_from(patient);
        own.reseed(seed);
        run.staff.get_or_insert_default().clone_from(staff);
        (run.shared.now, run.shared.encounter, run.steps) = (now, false, 0);
        run.queue.clear();
        run.visitors.clear();
        run.enqueue(0);
    }

    /// Has these casts spent on the patient each morning, until the next restart.
    pub fn assign(&mut self, supplies: &[Supply]) {
        supplies.clone_into(&mut self.0.visitors);
        self.0.time_visitors();
    }

    /// Spends what is left of today's casts.
    pub fn spend_casts(&mut self) {
        self.0.make_round(None);
    }

    /// The spells that have been cast in any run.
    pub fn spells_cast(&self) -> &[crate::rules::ActionId] {
        &self.0.cast
    }

    pub fn patient(&self) -> &Patient {
        &self.0.state.roster[0]
    }

    pub fn staff_mut(&mut self) -> &mut Staff {
        self.0.staff.get_or_insert_default()
    }

    pub fn shared(&mut self) -> &mut RunContext {
        &mut self.0.shared
    }

    pub fn now(&self) -> Instant {
        self.0.shared.now
    }

    /// The timers that have fallen due in this run.
    pub fn steps(&self) -> u32 {
        self.0.steps
    }

    /// Changes the patient, and lets their cases catch up.
    pub fn attend<T>(&mut self, change: impl FnOnce(&mut PatientContext) -> T) -> T {
        let result = self.0.attend(0, change);
        self.0.enqueue(0);
        result
    }

    /// Lets the cases forget an encounter, if one is open.
    pub fn end_encounter(&mut self) {
        if std::mem::take(&mut self.0.shared.encounter) {
            self.attend(|px| px.with_each_case(|illness, cx| illness.end_encounter(cx)));
        }
    }

    /// Runs all that is due by `end`, unless a die is wanted from the table first.
    pub fn run_until(&mut self, end: Instant) {
        while self.0.shared.question.is_none() && self.step(end) {}
        self.0.shared.now = end;
    }

    /// Runs the next timer that is due by `end`, and says whether it did. A run that has been
    /// too much work goes no further.
    pub fn step(&mut self, end: Instant) -> bool {
        !self.0.is_overworked() && self.0.step(end)
    }
}
