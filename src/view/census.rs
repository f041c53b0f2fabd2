//! How many of a group have a disease, counted one way for the panes and the digest.

use super::{Ink, Phrase};
use crate::campaign::Case;
use crate::rules::Phase;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Census {
    /// Still to make the save that decides whether it takes hold.
    pub exposed: usize,
    pub infected: usize,
    /// Of the infected.
    pub showing: usize,
}

impl Census {
    /// Counts one creature, by the furthest gone of these cases.
    pub fn with<'a>(mut self, mut cases: impl Iterator<Item = &'a Case> + Clone) -> Self {
        let infected = cases.clone().any(|case| case.status().phase != Phase::Pending);
        self.infected += usize::from(infected);
        self.exposed += usize::from(!infected && cases.clone().next().is_some());
        self.showing += usize::from(cases.any(|case| case.info.symptoms.is_some()));
        self
    }

    /// "41 infected, 7 with symptoms".
    pub fn words(self) -> Phrase {
        let Self { exposed, infected, showing } = self;
        let counts = Phrase::plain(format_args!("{infected} infected, {showing} with symptoms"));
        match exposed {
            0 => counts,
            _ => counts.and(Ink::Plain, format_args!(", {exposed} yet to save")),
        }
    }
}
