//! Who is due when.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::campaign::state::GroupId;
use crate::time::Instant;

/// Whose a timer is. Creatures go by their places on the roster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// Its healing, its effects and its cases.
    Creature(usize),
    /// The group's next contact with a contagious member.
    Group { group: GroupId, source: usize },
}

impl Owner {
    /// Ties fall in roster order, and a group meets a member as that member's own timers left them.
    fn turn(self) -> usize {
        match self {
            Self::Creature(index) => 2 * index,
            Self::Group { source, .. } => 2 * source + 1,
        }
    }
}

/// The next timer of each owner. The times themselves are kept in the state, so it is never saved.
#[derive(Debug, Clone, Default)]
pub struct Queue {
    /// A timer that has been moved stays here until it comes to the top.
    heap: BinaryHeap<Reverse<(Instant, usize, Owner)>>,
    /// When each owner is really due, by its turn.
    due: Vec<Option<Instant>>,
}

impl Queue {
    /// Keeps its memory, so that a forecast allocates nothing here from run to run.
    pub fn clear(&mut self) {
        self.heap.clear();
        self.due.clear();
    }

    pub fn set(&mut self, owner: Owner, at: Option<Instant>) {
        let turn = owner.turn();
        if self.due.get(turn).copied().flatten() == at {
            return;
        }
        if self.due.len() <= turn {
            self.due.resize(turn + 1, None);
        }
        self.due[turn] = at;
        if let Some(at) = at {
            self.heap.push(Reverse((at, turn, owner)));
        }
        self.drop_moved();
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.heap.peek().map(|Reverse((at, ..))| *at)
    }

    /// Takes the earliest timer, if it is due by `end`.
    pub fn pop(&mut self, end: Instant) -> Option<(Instant, Owner)> {
        if self.next_due()? > end {
            return None;
        }
        let Reverse((at, turn, owner)) = self.heap.pop()?;
        self.due[turn] = None;
        self.drop_moved();
        Some((at, owner))
    }

    fn drop_moved(&mut self) {
        while self.heap.peek().is_some_and(|&Reverse((at, turn, _))| self.due[turn] != Some(at)) {
            self.heap.pop();
        }
    }
}
