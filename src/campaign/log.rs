//! The log, kept in shared pages so that a snapshot of it costs next to nothing.
//!
//! A page is parsed only when it is looked at, and written out only once, so neither
//! opening nor saving a campaign pays for years of play that nobody is reading.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use crate::library::{Problem, notation};
use crate::rules::{Entry, EntryId, Event, Visibility};
use crate::time::Instant;

const PAGE: usize = 128;

/// Every page but the last is full, and none is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Log(Vec<Arc<Page>>);

/// The same entries in two forms, either of which is made from the other on demand.
#[derive(Debug, Clone, Default)]
struct Page {
    /// With the first row that could not be read, by its place on the page.
    entries: OnceLock<(Vec<Entry>, Option<Problem>)>,
    rows: OnceLock<String>,
}

impl Page {
    /// A row that cannot be read keeps its text, and the GM is shown its fault in its place.
    fn read(&self) -> &(Vec<Entry>, Option<Problem>) {
        self.entries.get_or_init(|| {
            let (mut entries, mut first_fault) = (Vec::<Entry>::new(), None);
            for (row, line) in self.rows.get().map_or("", String::as_str).lines().zip(1..) {
                let entry = notation::read(row.trim_end_matches(',')).unwrap_or_else(|fault| {
                    let why = crate::text!("This line cannot be read: {}", fault.cause);
                    first_fault.get_or_insert(Problem { line, field: "log".into(), ..fault });
                    Entry {
                        id: EntryId::default(),
                        at: entries.last().map_or(Instant::START, |last| last.at),
                        who: None,
                        disease: None,
                        visibility: Visibility::Secret,
                        event: Event::Note(why),
                    }
                });
                entries.push(entry);
            }
            (entries, first_fault)
        })
    }

    fn entries(&self) -> &[Entry] {
        &self.read().0
    }

    fn rows(&self) -> Result<&str, ron::Error> {
        if let Some(rows) = self.rows.get() {
            return Ok(rows);
        }
        let row = |entry| notation::write(entry, 0).map(|row| format!("    {row},\n"));
        let rows = self.entries().iter().map(row).collect::<Result<_, _>>()?;
        Ok(self.rows.get_or_init(|| rows))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Vec<Entry>)) {
        self.entries();
        if let Some((entries, _)) = self.entries.get_mut() {
            change(entries);
        }
        self.rows.take();
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.entries() == other.entries()
    }
}

impl Log {
    /// Takes back exactly what [`Self::rows`] gave. Only the last page, which is the one that
    /// will be written out anew, is parsed now. A fault's line counts rows.
    pub fn from_rows(rows: &str) -> Result<Self, Problem> {
        let mut ends = memchr::memchr_iter(b'\n', rows.as_bytes());
        let (mut pages, mut start) = (Vec::new(), 0);
        while start < rows.len() {
            let end = ends.nth(PAGE - 1).map_or(rows.len(), |newline| newline + 1);
            let rows = rows[start..end].to_owned().into();
            pages.push(Arc::new(Page { rows, entries: OnceLock::new() }));
            start = end;
        }
        let log = Self(pages);
        log.check(log.len().saturating_sub(1)..log.len()).map(|()| log)
    }

    /// Fails on the first row that cannot be read in the pages of `lines`.
    pub fn check(&self, lines: Range<usize>) -> Result<(), Problem> {
        let pages = self.0.iter().enumerate().take(lines.end.div_ceil(PAGE));
        for (number, page) in pages.skip(lines.start / PAGE) {
            if let Some(fault) = &page.read().1 {
                return Err(Problem { line: number * PAGE + fault.line, ..fault.clone() });
            }
        }
        Ok(())
    }

    pub fn next_id(&self) -> EntryId {
        let last = self.iter().next_back();
        EntryId(last.map_or(0, |(_, entry)| entry.id.0.saturating_add(1)))
    }

    /// The inside of a RON list with an entry on each line, a page at a time.
    pub fn rows(&self) -> impl Iterator<Item = Result<&str, ron::Error>> {
        self.0.iter().map(|page| page.rows())
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * PAGE + last.entries().len())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&Entry> {
        self.0.get(index / PAGE)?.entries().get(index % PAGE)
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
            Arc::make_mut(last).edit(|entries| entries.truncate(index % PAGE));
        }
        tail
    }
}

impl Extend<Entry> for Log {
    fn extend<I: IntoIterator<Item = Entry>>(&mut self, entries: I) {
        let mut entries = entries.into_iter().peekable();
        while entries.peek().is_some() {
            match self.0.last_mut().filter(|last| last.entries().len() < PAGE) {
                Some(last) => Arc::make_mut(last)
                    .edit(|page| page.extend(entries.by_ref().take(PAGE - page.len()))),
                None => self.0.push(Arc::default()),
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

impl<'de> Deserialize<'de> for Log {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(Self::from_iter)
    }
}
