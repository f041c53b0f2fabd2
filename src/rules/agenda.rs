//! A case's timers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::time::{Duration, Instant};

/// At most one pending time for each kind of timer. Ties fall in the order of `T`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Agenda<T>(Vec<(Instant, T)>);

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + Ord> Agenda<T> {
    pub fn set(&mut self, timer: T, at: Instant) {
        match self.0.iter_mut().find(|(_, pending)| *pending == timer) {
            Some((due, _)) => *due = at,
            None => self.0.push((at, timer)),
        }
    }

    /// Has a timer run only while it is `wanted`, ringing `at` if it was not running already.
    pub fn keep(&mut self, timer: T, wanted: bool, at: Instant) {
        match (wanted, self.due(timer)) {
            (true, None) => self.set(timer, at),
            (false, Some(_)) => self.cancel(timer),
            _ => {}
        }
    }

    /// Moves a timer if it is running, and says whether it is.
    pub fn shift(&mut self, timer: T, to: Instant) -> bool {
        let is_running = self.due(timer).is_some();
        if is_running {
            self.set(timer, to);
        }
        is_running
    }

    pub fn cancel(&mut self, timer: T) {
        self.0.retain(|(_, pending)| *pending != timer);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn due(&self, timer: T) -> Option<Instant> {
        self.0.iter().find(|(_, pending)| *pending == timer).map(|(at, _)| *at)
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.0.iter().map(|(at, _)| *at).min()
    }

    /// Takes the earliest timer off the agenda.
    pub fn pop(&mut self) -> Option<T> {
        let index = (0..self.0.len()).min_by_key(|&index| self.0[index])?;
        Some(self.0.swap_remove(index).1)
    }

    pub fn delay(&mut self, by: Duration) {
        self.0.iter_mut().for_each(|(at, _)| *at += by);
    }
}
