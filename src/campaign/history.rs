//! Undo, redo, and running the last action again under the GM's ruling.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Campaign, Command, Done, Refusal, Revision, RunOptions, State};
use crate::dice::Stream;
use crate::library::Library;
use crate::limits;
use crate::rules::{Entry, EntryId, Event, RollId, Ruled, Ruling};

/// Enough to run a command a second time.
#[derive(Debug, Clone)]
pub struct Action {
    pub before: State,
    /// The length of the log before it.
    pub start: usize,
    /// The id of its first line.
    pub first: EntryId,
    pub command: Command,
    pub options: RunOptions,
}

/// A campaign as it differs from the present one: its state, and its log from line `keep` on.
#[derive(Debug, Clone)]
struct Version {
    state: State,
    keep: usize,
    tail: Vec<Entry>,
    last: Option<Arc<Action>>,
}

#[derive(Debug, Clone, Default)]
pub struct History {
    undo: VecDeque<Version>,
    redo: Vec<Version>,
    last: Option<Arc<Action>>,
}

impl Campaign {
    /// Makes `version` the present, and returns the way back.
    fn swap(&mut self, version: Version) -> Version {
        let tail = self.now.log.split_off(version.keep);
        self.now.log.extend(version.tail);
        Version {
            state: std::mem::replace(&mut self.now.state, version.state),
            keep: version.keep,
            tail,
            last: std::mem::replace(&mut self.history.last, version.last),
        }
    }

    pub(super) fn commit(&mut self, action: Action, state: State, tail: Vec<Entry>) {
        let back =
            self.swap(Version { state, keep: action.start, tail, last: Some(Arc::new(action)) });
        if self.history.undo.len() == limits::UNDO {
            self.history.undo.pop_front();
        }
        self.history.undo.push_back(back);
        self.history.redo.clear();
    }

    pub(super) fn undo(&mut self) -> Result<Done, Refusal> {
        let version = self.history.undo.pop_back().ok_or(Refusal::NothingTo("undo"))?;
        let forward = self.swap(version);
        self.history.redo.push(forward);
        Ok(self.done_since(self.now.state.clone(), self.now.log.len()))
    }

    pub(super) fn redo(&mut self) -> Result<Done, Refusal> {
        let version = self.history.redo.pop().ok_or(Refusal::NothingTo("redo"))?;
        let back = self.swap(version);
        let before = self.history.last.as_ref().map_or(&back.state, |action| &action.before);
        let done = self.done_since(before.clone(), back.keep);
        self.history.undo.push_back(back);
        Ok(done)
    }

    fn done_since(&self, before: State, line: usize) -> Done {
        Done { before, lines: line..self.now.log.len(), pause: None, unused: None }
    }

    /// The command that an undo would take back.
    pub fn last_command(&self) -> Option<&Command> {
        self.history.last.as_ref().map(|action| &action.command)
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// The rolls of the last action, each with its line in the log.
    pub fn last_rolls(&self) -> impl DoubleEndedIterator<Item = (usize, &Entry)> {
        let start = self.history.last.as_ref().map_or(usize::MAX, |action| action.start);
        self.now.log.range(start..usize::MAX).filter(|(_, entry)| entry.is_roll())
    }

    /// Runs the last action again with a ruling on its `roll`th roll, or else on its last check.
    pub(super) fn revise(
        &mut self,
        roll: Option<usize>,
        revision: Revision,
        library: &Library,
    ) -> Result<Done, Refusal> {
        let mut action = Action::clone(self.history.last.as_ref().ok_or(Refusal::NoLastAction)?);
        let chosen = match roll {
            Some(number) => number.checked_sub(1).and_then(|index| self.last_rolls().nth(index)),
            None => (self.last_rolls().rfind(|(_, entry)| matches!(entry.event, Event::Check(_))))
                .or_else(|| self.last_rolls().next_back()),
        };
        let (index, entry) =
            chosen.ok_or_else(|| Refusal::NoSuchRoll(self.last_rolls().count()))?;
        let (line, overrides) = (index - action.start, &mut action.options.overrides);
        let ruling = match (revision, &entry.event) {
            (Revision::Reroll, _) => {
                let salt = (index as u64) << 16 | overrides.rulings.len() as u64;
                Ruling::Reroll(Stream::branch(!self.now.state.settings.seed, salt))
            }
            (Revision::Flip, Event::Check(check)) if check.passed() => Ruling::Fail,
            (Revision::Flip, Event::Check(_)) => Ruling::Pass,
            (Revision::Flip, _) => return Err(Refusal::NotACheck),
        };
        // What came after this roll may now go otherwise, so rulings on it no longer mean anything.
        overrides.rulings.retain(|ruled| ruled.line <= line);
        let earlier = self.now.log.range(action.start..index).map(|(_, entry)| entry);
        let roll = RollId::after(earlier, entry.at, entry.who, &entry.disease);
        overrides.rulings.push(Ruled { line, roll, ruling });
        overrides.asks = false;
        self.perform(action, library)
    }
}
