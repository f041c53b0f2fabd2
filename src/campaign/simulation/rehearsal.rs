//! The whole campaign played on with other dice, to see what may come of it.

use super::Pair;
use crate::campaign::history::Action;
use crate::campaign::{Advance, Command, Refusal, RunOptions, State};
use crate::dice::Stream;
use crate::library::Library;
use crate::rules::EntryId;
use crate::time::Duration;

/// A copy of a campaign with fresh dice throughout.
#[derive(Debug, Clone)]
pub struct Rehearsal(State);

impl Rehearsal {
    pub fn new(state: &State, seed: u64) -> Self {
        let mut state = state.clone();
        (state.settings.seed, state.settings.dice) = (seed, Stream::new(seed));
        for index in 0..state.roster.len() {
            let patient = state.roster.patient_mut(index);
            patient.reseed_both(Stream::branch(seed, patient.creature.id.0.into()));
        }
        Self(state)
    }

    pub fn state(&self) -> &State {
        &self.0
    }

    fn action(&self, command: Command) -> Action {
        let (before, first) = (self.0.clone(), EntryId::default());
        Action { before, first, command, options: RunOptions::default() }
    }

    /// Runs a command. On a refusal nothing has changed.
    pub fn run(&mut self, command: &Command, library: &Library) -> Result<(), Refusal> {
        let action = self.action(command.clone());
        let mut pair = Pair::new(&action, library);
        pair.command()?;
        (self.0, ..) = pair.finish()?;
        Ok(())
    }

    /// Plays as one advance would, and shows the truth at the end of each day, along with
    /// whether anything has happened since the last.
    pub fn play(self, days: i32, library: &Library, mut see: impl FnMut(&State, bool)) {
        let (start, mut action) = (self.0.now(), self.action(Command::Advance(Advance::Next)));
        drop(self);
        // With no other copy left, a patient is changed where they lie.
        let state = std::mem::replace(&mut action.before, State::new("", 0));
        let mut pair = Pair::rehearsing(&action, state, library);
        let mut going = pair.end_encounter().and_then(|()| pair.run_until(start, |_| false));
        for day in 1..=days {
            pair.forget();
            going = going.and_then(|()| pair.run_queue(start + Duration::DAY * day, |_| false));
            see(&pair.real.state, day == 1 || pair.real.steps > 0);
        }
    }
}
