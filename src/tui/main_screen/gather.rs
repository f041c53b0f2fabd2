//! The log with each folded group's lines gathered into one a day. It is read from the newest
//! back, a slice at a time, so that no key waits on a long one.

use std::collections::HashMap;

use crate::campaign::Log;
use crate::creature::CreatureId;
use crate::rules::{Ending, Entry, Event, Visibility};
use crate::tui::COUNTED_SLICE;
use crate::view::{Ink, Phrase};
use crate::words::{Text, counted};

/// Who is out of sight on the roster.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Folds {
    pub groups: Vec<Text>,
    /// In order of id, each with the place of its group.
    pub members: Vec<(CreatureId, usize)>,
}

/// One group's day.
#[derive(Default)]
struct Sum {
    group: usize,
    lines: usize,
    caught: usize,
    recovered: usize,
    died: usize,
}

#[derive(Default)]
pub struct Gathering {
    folds: Folds,
    /// The lines that are left, newest first.
    kept: Vec<usize>,
    /// Each under the last line that it stands for.
    sums: HashMap<usize, Sum>,
    /// That line, for each group and day.
    heads: HashMap<(usize, i64), usize>,
    /// The lines before this one have yet to be read.
    unread: usize,
}

impl Gathering {
    pub fn new(folds: Folds, log: &Log) -> Self {
        let unread = if folds.members.is_empty() { 0 } else { log.len() };
        Self { folds, unread, ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        !self.folds.members.is_empty()
    }

    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// Reads another slice, and says whether there was one.
    pub fn work(&mut self, log: &Log) -> bool {
        let slice = self.unread.saturating_sub(COUNTED_SLICE)..self.unread;
        self.unread = slice.start;
        for (line, entry) in log.range(slice.clone()).rev() {
            let members = &self.folds.members;
            let member =
                entry.who.and_then(|who| members.binary_search_by_key(&who, |it| it.0).ok());
            let head = member.map_or(line, |member| {
                let group = members[member].1;
                let head = *self.heads.entry((group, entry.at.day())).or_insert(line);
                self.sums.entry(head).or_insert(Sum { group, ..Sum::default() }).count(entry);
                head
            });
            self.kept.extend((head == line).then_some(line));
        }
        !slice.is_empty()
    }

    /// Whether this line stands for a group's day.
    pub fn sums_up(&self, line: usize) -> bool {
        self.sums.contains_key(&line)
    }

    /// The group and its day, if this line stands for one.
    pub fn words(&self, line: usize) -> Option<(&Text, Phrase)> {
        let sum = self.sums.get(&line)?;
        let counts = [
            (sum.caught, "newly infected", Ink::Warning),
            (sum.recovered, "recovered", Ink::Good),
            (sum.died, "died", Ink::Bad),
        ];
        let counts = counts.into_iter().filter(|(count, ..)| *count > 0);
        let counts =
            counts.map(|(count, what, ink)| Phrase::new(ink, format_args!("{count} {what}")));
        let folded =
            Phrase::new(Ink::Faint, format_args!("({} folded)", counted(sum.lines as i64, "line")));
        Some((
            &self.folds.groups[sum.group],
            Phrase::joined([Phrase::joined(counts, ", "), folded], " "),
        ))
    }
}

impl Sum {
    fn count(&mut self, entry: &Entry) {
        self.lines += 1;
        match entry.event {
            _ if entry.visibility == Visibility::Apparent => {}
            Event::Infected(_) => self.caught += 1,
            Event::Ended(ending) if ending != Ending::Resisted => self.recovered += 1,
            Event::Died => self.died += 1,
            _ => {}
        }
    }
}
