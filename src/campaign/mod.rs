//! A campaign: its patients, its clock and its log, and the one door through which they change.

mod command;
mod history;
mod log;
pub mod parse;
mod patient;
mod redact;
mod refusal;
mod simulation;
mod state;

use std::ops::Range;

pub use command::{Advance, Command, CreatureCommand, Order, Overrule, Revision, Rewind, Weapon};
use history::{Action, History};
pub use log::Log;
pub use patient::{Case, Patient, PatientContext, Record, StoredFault, StoredPatient};
pub use refusal::Refusal;
use simulation::Pair;
pub use state::{Departed, Settings, State};

use crate::creature::CreatureId;
use crate::dice::Loaded;
use crate::library::Library;
use crate::limits;
use crate::rules::{Alarm, DiceOverrides, Entry, EntryId, Visibility};
use crate::time::Instant;

/// Everything that is saved. Cloning it shares all but a few pointers.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    pub state: State,
    pub log: Log,
}

impl Snapshot {
    /// Whether the players may see this line of the log.
    pub fn is_public(&self, entry: &Entry) -> bool {
        let seen = |who| match (self.state.patient(who), self.state.departed(who)) {
            (Some(here), _) => here.creature.sheet.is_known() && !here.redactions.covers(entry),
            (None, gone) => gone.is_some_and(|gone| gone.known && !gone.redactions.covers(entry)),
        };
        matches!(entry.visibility, Visibility::Public | Visibility::Apparent)
            && entry.who.is_none_or(seen)
    }
}

#[derive(Debug, Clone)]
pub struct Campaign {
    now: Snapshot,
    history: History,
}

/// How a command is to be run.
#[derive(Debug, Clone, Default)]
pub struct RunOptions {
    pub overrides: DiceOverrides,
    /// Whether an advance stops when a watched creature takes a turn for the worse.
    pub pauses: bool,
}

/// What a command did.
#[derive(Debug, Clone)]
pub struct Done {
    /// The state that its events began from.
    pub before: State,
    /// Its lines in the log.
    pub lines: Range<usize>,
    pub pause: Option<Pause>,
    /// The given dice that it did not use; none for an undo or a redo, which roll nothing.
    pub unused: Option<Loaded>,
}

/// Why an advance stopped short.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pause {
    pub alarm: Alarm,
    pub who: CreatureId,
    /// Where it was headed.
    pub target: Instant,
}

impl From<Snapshot> for Campaign {
    fn from(now: Snapshot) -> Self {
        Self { now, history: History::default() }
    }
}

impl Campaign {
    pub fn new(name: &str, seed: u64) -> Self {
        Snapshot { state: State::new(name, seed), log: Log::default() }.into()
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    pub fn state(&self) -> &State {
        &self.now.state
    }

    pub fn log(&self) -> &Log {
        &self.now.log
    }

    /// Runs a command. On a refusal nothing has changed.
    pub fn execute(
        &mut self,
        command: &Command,
        library: &Library,
        options: RunOptions,
    ) -> Result<Done, Refusal> {
        match command {
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Rewind(_) => Err(Refusal::NothingTo("rewind to")),
            Command::Revise { roll, revision } => self.revise(*roll, *revision, library),
            _ => {
                let (before, start) = (self.now.state.clone(), self.now.log.len());
                let (first, command) = (self.now.log.next_id(), command.clone());
                self.perform(Action { before, start, first, command, options }, library)
            }
        }
    }

    /// Runs an action from its own starting point, replacing whatever followed that.
    fn perform(&mut self, action: Action, library: &Library) -> Result<Done, Refusal> {
        let mut run = Pair::new(&action, library);
        let pause = run.command()?;
        let (state, mut entries, unused) = run.finish()?;
        for (entry, id) in entries.iter_mut().zip(action.first.0..) {
            entry.id = EntryId(id);
        }
        let lines = action.start..action.start + entries.len();
        if lines.end > limits::LOG_LINES {
            return Err(Refusal::LogFull);
        }
        let done = Done { before: action.before.clone(), lines, pause, unused: Some(unused) };
        self.commit(action, state, entries);
        Ok(done)
    }
}
