//! Who is due when.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::time::Instant;

/// Whose a timer is. Creatures go by their places on the roster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The next of the fouled wells.
    Wells,
    /// Its healing, its effects and its cases.
    Creature(usize),
    /// The group's next contact with a contagious member.
    Group { source: usize },
}

impl Owner {
    /// Ties fall in roster order, and a group meets a member as that member's own timers left them.
    fn turn(self) -> usize {
        match self {
            Self::Wells => 0,
            Self::Creature(index) => 2 * index + 1,
            Self::Group { source } => 2 * source + 2,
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
    /// The casters' morning. It comes after all else at that instant, so they see the day's saves.
    casters: Option<Instant>,
}

impl Queue {
    /// Keeps its memory, so that a forecast allocates nothing here from run to run.
    pub fn clear(&mut self) {
        self.heap.clear();
        self.due.clear();
        self.casters = None;
    }

    /// Takes note of one caster's timer.
    pub fn wake_casters(&mut self, at: Option<Instant>) {
        self.casters = self.casters.into_iter().chain(at).min();
    }

    pub fn rest_casters(&mut self) {
        self.casters = None;
    }

    /// Whether the casters are due by `end`, with nothing to come before them.
    pub fn are_casters_next(&self, end: Instant) -> bool {
        self.casters.is_some_and(|at| at <= end && self.next_timer().is_none_or(|next| at < next))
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
        self.next_timer().into_iter().chain(self.casters).min()
    }

    fn next_timer(&self) -> Option<Instant> {
        self.heap.peek().map(|Reverse((at, ..))| *at)
    }

    /// Takes the earliest timer, if it is due by `end`.
    pub fn pop(&mut self, end: Instant) -> Option<(Instant, Owner)> {
        if self.next_timer()? > end {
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
