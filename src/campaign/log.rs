//! The log, kept in shared pages so that a snapshot of it costs next to nothing.
//!
//! A page is parsed only when it is looked at, and written out only once, so neither
//! opening nor saving a campaign pays for years of play that nobody is reading.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::Deserialize;

use crate::library::{Problem, notation};
use crate::rules::{Entry, EntryId, Event, Visibility};
use crate::time::Instant;

const PAGE: usize = 128;
/// Creatures past which an order or an edit is logged once for them all.
const CROWD: usize = 100;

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
        let rows = rows_of(self.entries())?;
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

fn rows_of(entries: &[Entry]) -> Result<String, ron::Error> {
    entries
        .iter()
        .map(|entry| notation::write(entry, 0).map(|row| format!("    {row},\n")))
        .collect()
}

/// The lines, with one in place of the same clerical line about each of a crowd.
fn gathered(entries: Vec<Entry>) -> impl Iterator<Item = Entry> {
    let clerical = |entry: &Entry| match &entry.event {
        Event::Clerical(what) if entry.who.is_some() => Some(what.clone()),
        _ => None,
    };
    let mut crowds = entries.iter().filter_map(clerical).counts();
    crowds.retain(|_, count| *count > CROWD);
    entries.into_iter().filter_map(move |entry| {
        let Some(what) = clerical(&entry) else { return Some(entry) };
        match crowds.get_mut(&what).map(std::mem::take) {
            None => Some(entry),
            Some(0) => None,
            Some(count) => {
                let event = Event::Clerical(crate::text!("Each of {count} creatures {what}"));
                Some(Entry { who: None, event, ..entry })
            }
        }
    })
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        let written_alike = self.rows.get().is_some() && self.rows == other.rows;
        written_alike || self.entries() == other.entries()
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
            pages.push(rows[start..end].to_owned());
            start = end;
        }
        Self::default().with_pages(0, pages)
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

    /// Adds one action's lines, and gives them their ids.
    pub(super) fn append(&mut self, entries: Vec<Entry>) {
        let numbered = gathered(entries).zip(self.next_id().0..);
        self.extend(numbered.map(|(entry, id)| Entry { id: EntryId(id), ..entry }));
    }

    /// How many pages no later line can change.
    pub fn full_pages(&self) -> usize {
        self.len() / PAGE
    }

    /// The rows of one page, which are none past the last.
    pub fn page(&self, index: usize) -> Result<&str, ron::Error> {
        self.0.get(index).map_or(Ok(""), |page| page.rows())
    }

    /// How many full pages two logs begin with alike.
    pub fn pages_shared(&self, other: &Self) -> usize {
        let pairs = self.0.iter().zip(&other.0).take(self.full_pages().min(other.full_pages()));
        pairs
            .take_while(|(one, other)| Arc::ptr_eq(one, other) || one.rows() == other.rows())
            .count()
    }

    /// Whether it is `earlier`, with or without more lines.
    pub fn starts_with(&self, earlier: &Self) -> bool {
        let mut open_page = earlier.range(earlier.full_pages() * PAGE..earlier.len());
        self.pages_shared(earlier) == earlier.full_pages()
            && open_page.all(|(line, entry)| self.get(line) == Some(entry))
    }

    /// The first `kept` pages of this log, and then pages with these rows.
    pub fn with_pages(&self, kept: usize, pages: Vec<String>) -> Result<Self, Problem> {
        let pages = pages.into_iter().filter(|rows| !rows.is_empty());
        let pages =
            pages.map(|rows| Arc::new(Page { rows: rows.into(), entries: OnceLock::new() }));
        let log = Self(self.0.iter().take(kept).cloned().chain(pages).collect());
        log.check(log.len().saturating_sub(1)..log.len()).map(|()| log)
    }

    /// Spares this log from writing again the rows of the open page of one that it grew from.
    pub fn borrow_rows(&self, earlier: &Self) -> Result<(), ron::Error> {
        let open = earlier.full_pages();
        if let (Some(page), Some(was)) = (self.0.get(open), earlier.0.get(open))
            && page.rows.get().is_none()
            && let Some(added) = page.entries().strip_prefix(was.entries())
        {
            _ = page.rows.set([was.rows()?, &rows_of(added)?].concat());
        }
        Ok(())
    }

    /// About how many bytes it holds that it does not share with `other`.
    pub(super) fn weight(&self, other: &Self) -> usize {
        /// A line is held as an entry and as a row.
        const LINE: usize = size_of::<Entry>() + 120;
        let shared = self.0.iter().zip(&other.0).take_while(|(one, other)| Arc::ptr_eq(one, other));
        2 * size_of_val(&self.0[..]) + self.len().saturating_sub(shared.count() * PAGE) * LINE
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
