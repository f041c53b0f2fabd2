//! Filtering and searching the log, a slice at a time so that no key waits on a long one.

use crate::campaign::Snapshot;
use crate::creature::CreatureId;
use crate::tui::LOG_SLICE;
use crate::view::log::Line;
use crate::view::{Ink, Phrase};
use crate::words::counted;

#[derive(Default)]
pub struct LogFilter {
    /// What to call them, and their ids in order.
    who: Option<(String, Vec<CreatureId>)>,
    words: Vec<String>,
    /// The lines that pass, newest first.
    hits: Vec<usize>,
    /// The lines before this one have yet to be read.
    unread: usize,
}

impl LogFilter {
    pub fn is_on(&self) -> bool {
        self.who.is_some() || self.is_searching()
    }

    pub fn is_searching(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn hits(&self) -> &[usize] {
        &self.hits
    }

    /// Keeps only these creatures' lines, unless it did so already.
    pub fn toggle(&mut self, name: String, mut who: Vec<CreatureId>) {
        who.sort_unstable();
        let same = self.who.as_ref().is_some_and(|(_, kept)| *kept == who);
        self.who = (!same).then_some((name, who));
    }

    pub fn search(&mut self, words: &str) {
        self.words = words.split_whitespace().map(str::to_lowercase).collect();
    }

    pub fn restart(&mut self, snapshot: &Snapshot) {
        self.hits.clear();
        self.unread = if self.is_on() { snapshot.log.len() } else { 0 };
        self.work(snapshot);
    }

    /// Reads one more slice, and says whether there was any.
    pub fn work(&mut self, snapshot: &Snapshot) -> bool {
        let lines = self.unread.saturating_sub(LOG_SLICE)..self.unread;
        self.unread = lines.start;
        for (index, entry) in snapshot.log.range(lines.clone()).rev() {
            let theirs = self.who.as_ref().is_none_or(|(_, kept)| {
                entry.who.is_some_and(|who| kept.binary_search(&who).is_ok())
            });
            let worded = || {
                let text = Line::of(snapshot, entry).to_string().to_lowercase();
                self.words.iter().all(|word| text.contains(word))
            };
            if theirs && (self.words.is_empty() || worded()) {
                self.hits.push(index);
            }
        }
        !lines.is_empty()
    }

    /// For the pane's title.
    pub fn describe(&self) -> Phrase {
        if !self.is_on() {
            return Phrase::default();
        }
        let who =
            self.who.iter().map(|(name, _)| Phrase::new(Ink::Key, format_args!("only {name}")));
        let words = self.is_searching().then(|| format!("“{}”", self.words.join(" ")));
        let so_far = if self.unread > 0 { "…" } else { "" };
        let found = Phrase::plain(counted(self.hits.len() as i64, "line")).and(Ink::Faint, so_far);
        Phrase::dotted(who.chain(words.map(|words| Phrase::new(Ink::Key, words))).chain([found]))
    }
}
