//! The log, kept in shared pages so that a snapshot of it costs next to nothing.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::Entry;

const PAGE: usize = 256;

/// Every page but the last is full, and none is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Log(Vec<Arc<Vec<Entry>>>);

impl Log {
    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * PAGE + last.len())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&Entry> {
        self.0.get(index / PAGE)?.get(index % PAGE)
    }

    /// The entries in `lines`, each with its index.
    pub fn range(
        &self,
        lines: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = (usize, &Entry)> + Clone {
        (lines.start..lines.end.min(self.len())).filter_map(|index| Some((index, self.get(index)?)))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &Entry)> + Clone {
        self.range(0..self.len())
    }

    /// Removes and returns everything from `index` on.
    pub(super) fn split_off(&mut self, index: usize) -> Vec<Entry> {
        let tail: Vec<_> = self.range(index..self.len()).map(|(_, entry)| entry.clone()).collect();
        self.0.truncate(index.div_ceil(PAGE));
        if let Some(last) =
            self.0.last_mut().filter(|_| !tail.is_empty() && !index.is_multiple_of(PAGE))
        {
            Arc::make_mut(last).truncate(index % PAGE);
        }
        tail
    }
}

impl Extend<Entry> for Log {
    fn extend<I: IntoIterator<Item = Entry>>(&mut self, entries: I) {
        let mut entries = entries.into_iter().peekable();
        while entries.peek().is_some() {
            match self.0.last_mut().filter(|last| last.len() < PAGE) {
                Some(last) => {
                    let room = PAGE - last.len();
                    Arc::make_mut(last).extend(entries.by_ref().take(room));
                }
                None => self.0.push(Arc::new(Vec::with_capacity(PAGE))),
            }
        }
    }
}

impl FromIterator<Entry> for Log {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut log = Self::default();
        log.extend(entries);
        log
    }
}

impl Serialize for Log {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().flat_map(|page| page.iter()))
    }
}

impl<'de> Deserialize<'de> for Log {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(Self::from_iter)
    }
}
