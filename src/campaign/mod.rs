//! A campaign: its patients, its clock and its log, and the one door through which they change.

mod by_word;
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
use std::sync::Arc;

pub use command::{
    Advance, Casting, Command, CreatureCommand, Order, Overrule, PlaceCommand, Revision, Rewind,
    Weapon,
};
use history::{Action, History};
pub use history::{Archive, Moment, Origin, Present, Recipe, Step};
pub use log::Log;
pub use patient::{
    Case, Danger, Patient, PatientContext, Prepared, Record, StoredFault, StoredPatient,
};
pub use refusal::Refusal;
use serde::{Deserialize, Serialize};
use simulation::Pair;
pub use simulation::Rehearsal;
pub use simulation::{Solo, Supply};
pub use state::{
    Departed, Groups, Households, Pace, Place, Places, Policies, Roster, Settings, State, Well,
};

use crate::creature::CreatureId;
use crate::dice::Loaded;
use crate::library::Library;
use crate::limits;
use crate::rules::{Alarm, DiceOverrides, Entry, Visibility};
use crate::time::Instant;
use crate::words::Text;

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
    present: Present,
    history: History,
}

/// How a command is to be run.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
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
    /// The pause that it ended in, or came back to.
    pub pause: Option<Pause>,
    /// The given dice that it did not use; none for a move through history, which rolls nothing.
    pub unused: Option<Loaded>,
}

/// Why an advance stopped short.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub alarm: Alarm,
    pub who: CreatureId,
    /// Where it was headed.
    pub target: Instant,
}

impl Campaign {
    pub fn new(name: &str, seed: u64) -> Self {
        Snapshot { state: State::new(name, seed), log: Log::default() }.into()
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.present.moment.snapshot
    }

    pub fn state(&self) -> &State {
        &self.snapshot().state
    }

    pub fn log(&self) -> &Log {
        &self.snapshot().log
    }

    /// Runs a command. On a refusal nothing has changed.
    pub fn execute(
        &mut self,
        command: &Command,
        library: &Library,
        options: RunOptions,
    ) -> Result<Done, Refusal> {
        match *command {
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Rewind(Rewind::Action(number)) => self.rewind_to(number, command),
            Command::Rewind(Rewind::Day(day)) => self.rewind_to_day(day, command, library),
            Command::Revise { roll, revision } => self.revise(roll, revision, library),
            _ => {
                let recipe = Recipe { command: command.clone(), options };
                let (moment, done) = self.present.moment.run(recipe, command, library)?;
                self.commit(moment);
                Ok(done)
            }
        }
    }
}

impl Moment {
    /// The moment that a command leads to from this one, which is yet to be given its number.
    fn run(
        &self,
        recipe: Recipe,
        asked: &Command,
        library: &Library,
    ) -> Result<(Self, Done), Refusal> {
        let (Recipe { command, options }, mut log) = (recipe, self.snapshot.log.clone());
        let (before, start) = (self.snapshot.state.clone(), log.len());
        let action = Action { before, first: log.next_id(), command, options };
        let mut run = Pair::new(&action, library);
        let pause = run.command()?;
        let (mut state, entries, unused) = run.finish()?;
        log.append(entries);
        state
            .settings
            .note_late(action.before.now(), log.range(start..log.len()).map(|(_, it)| it));
        if log.len() > limits::LOG_LINES {
            return Err(Refusal::LogFull);
        }
        let Action { before, command, options, .. } = action;
        let goes_on = state.now() != before.now() || matches!(command, Command::Advance(_));
        let done = Done { before, lines: start..log.len(), pause, unused: Some(unused) };
        let (snapshot, here) = (Snapshot { state, log }, Some(self.step.number));
        let step = Step {
            start,
            played: true,
            pause: if goes_on { pause } else { self.step.pause },
            ..Step::found(0, here, &snapshot, Text::default())
        };
        let origin = Some(Origin { asked: asked.clone(), before: self.snapshot.clone() });
        let recipe = Some(Arc::new(Recipe { command, options }));
        Ok((Self { step, snapshot, recipe, origin }, done))
    }
}
