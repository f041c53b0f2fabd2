//! Steps and states, into records and out again.
//!
//! A state is kept as its difference from the one that it was made from, and now and then whole.
//! A full page of the log is kept once, and names the step that holds the page before it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::image::{Difference, Image, Memo};
use super::records::{Key, Kind, Records, decode};
use crate::campaign::{Log, Moment, Present, Recipe, Roster, Snapshot, State, Step};
use crate::library::notation;
use crate::store::Result;
use crate::store::campaign_file::Fingerprint;
use crate::time::Instant;
use crate::words::Text;

/// The step that a campaign is at, and the one that redoing leads towards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub at: usize,
    pub tip: usize,
}

impl From<&Present> for Standing {
    fn from(present: &Present) -> Self {
        Self { at: present.moment.step.number, tip: present.tip }
    }
}

/// Where the campaign file stands in the history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub standing: Standing,
    pub next_number: usize,
    pub file: Fingerprint,
}

#[derive(Serialize, Deserialize)]
struct StoredStep {
    parent: Option<usize>,
    source: Option<usize>,
    base: Option<usize>,
    start: usize,
    played: bool,
    clock: Instant,
    /// As RON, which names its variants.
    pause: Option<String>,
    label: Text,
    saved_at: Option<i64>,
    opens_sitting: bool,
}

impl StoredStep {
    fn of(step: Step) -> Result<Self> {
        let Step { parent, source, base, start, played, clock, label, saved_at, .. } = step;
        let pause = step.pause.map(|pause| notation::write(&pause, 0)).transpose()?;
        let opens_sitting = step.opens_sitting;
        Ok(Self {
            parent,
            source,
            base,
            start,
            played,
            clock,
            pause,
            label,
            saved_at,
            opens_sitting,
        })
    }

    fn numbered(self, number: usize) -> Step {
        let Self { parent, source, base, start, played, clock, label, saved_at, .. } = self;
        let pause = self.pause.and_then(|pause| notation::read(&pause).ok());
        let opens_sitting = self.opens_sitting;
        Step {
            number,
            parent,
            source,
            base,
            start,
            played,
            clock,
            pause,
            label,
            saved_at,
            opens_sitting,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Change {
    /// None if the state is whole.
    from: Option<usize>,
    pages: Pages,
    /// A [`Difference`], deflated.
    #[serde(with = "serde_bytes")]
    packed: Vec<u8>,
}

/// A log's full pages: how many, and which step holds the last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Pages {
    count: usize,
    holder: usize,
}

#[derive(Serialize, Deserialize)]
struct Page {
    earlier_holder: usize,
    size: usize,
    #[serde(with = "serde_bytes")]
    packed: Vec<u8>,
}

#[derive(Debug)]
pub struct Journal {
    pub records: Records,
    steps: BTreeMap<usize, Step>,
    /// The last save that was finished, after any that were begun since. The latest is first.
    pub marks: Vec<Mark>,
    found_saved: bool,
    /// Whether anything after that save was damaged.
    pub torn: bool,
    /// One past the highest step that any line has named.
    pub next_number: usize,
    /// The last state and the last log to be read or written, from which the next is seldom far.
    image: Option<(usize, Image)>,
    pub log: Option<(usize, Log)>,
    memo: Memo,
}

impl Journal {
    /// Reads as far back as the last save. Fails with the version of a file that is too new.
    pub fn open(path: &Path) -> std::result::Result<Self, u32> {
        let mut journal = Self {
            records: Records::open(path)?,
            steps: BTreeMap::new(),
            marks: Vec::new(),
            found_saved: false,
            torn: false,
            next_number: 0,
            image: None,
            log: None,
            memo: Memo::default(),
        };
        while (!journal.found_saved || journal.steps.is_empty()) && journal.look_back() {}
        journal.found_saved = true;
        Ok(journal)
    }

    /// Reads a little more of the file, and says whether there was any.
    pub fn look_back(&mut self) -> bool {
        self.records.look_back(|line| {
            let Some((Key { step, kind, .. }, record)) = line else {
                self.torn |= !self.found_saved;
                return;
            };
            self.next_number = self.next_number.max(step + 1);
            match kind {
                Kind::Step => {
                    if let Some(stored) = decode::<StoredStep>(record) {
                        self.steps.entry(step).or_insert_with(|| stored.numbered(step));
                    }
                }
                Kind::Saving | Kind::Saved if !self.found_saved => {
                    self.marks.extend(decode::<Mark>(record));
                    self.found_saved = kind == Kind::Saved;
                }
                _ => {}
            }
        })
    }

    fn get<T: DeserializeOwned>(&mut self, key: Key) -> Option<T> {
        while !self.records.has(key) && self.look_back() {}
        self.records.get(key)
    }

    pub fn step(&mut self, number: usize) -> Option<Step> {
        while !self.steps.contains_key(&number) && self.look_back() {}
        self.steps.get(&number).cloned()
    }

    pub fn newest(&self) -> Option<&Step> {
        self.steps.values().next_back()
    }

    pub fn steps(&mut self) -> Vec<Step> {
        while self.look_back() {}
        self.steps.values().cloned().collect()
    }

    /// Makes a step's image the one in hand.
    fn seek(&mut self, number: usize) -> Option<()> {
        let (mut changes, mut wanted) = (Vec::new(), Some(number));
        let in_hand = self.image.as_ref().map(|(number, _)| *number);
        while let Some(step) = wanted.filter(|step| Some(*step) != in_hand) {
            let change: Change = self.get(Kind::Change.of(step))?;
            if change.from.is_some_and(|from| from >= step) {
                return None;
            }
            wanted = change.from;
            changes.push(change.packed);
        }
        let mut image = if wanted.is_some() { self.image.take()?.1 } else { Image::default() };
        for packed in changes.iter().rev() {
            let bytes = miniz_oxide::inflate::decompress_to_vec(packed).ok()?;
            image.apply(postcard::from_bytes(&bytes).ok()?)?;
        }
        self.image = Some((number, image));
        Some(())
    }

    pub fn state(&mut self, number: usize) -> Option<State> {
        self.seek(number)?;
        self.image.as_ref()?.1.state(&mut self.memo)
    }

    pub fn recipe(&mut self, number: usize) -> Option<Recipe> {
        self.seek(number)?;
        self.image.as_ref()?.1.recipe()
    }

    fn pages(&mut self, number: usize) -> Option<Pages> {
        self.get::<Change>(Kind::Change.of(number)).map(|change| change.pages)
    }

    /// The last of `pages`, and those before it.
    fn last_page(&mut self, pages: Pages) -> Option<(Page, Pages)> {
        let count = pages.count.checked_sub(1)?;
        let page: Page = self.get(Key { step: pages.holder, kind: Kind::Page, page: count })?;
        let earlier = Pages { count, holder: page.earlier_holder };
        Some((page, earlier))
    }

    fn first_pages(&mut self, mut pages: Pages, count: usize) -> Option<Pages> {
        while count > 0 && pages.count > count {
            pages = self.last_page(pages)?.1;
        }
        Some(if count == 0 { Pages::default() } else { pages })
    }

    pub fn snapshot(&mut self, number: usize) -> Option<Snapshot> {
        let state = self.state(number)?;
        let mut texts = vec![self.image.as_ref()?.1.rows()?.to_owned()];
        let mut pages = self.pages(number)?;
        // Only the pages that the log in hand lacks are read.
        let (near, near_log) = self.log.clone().unzip();
        let mut held = near.and_then(|near| self.pages(near));
        while pages.count > 0 {
            held = held.and_then(|held| self.first_pages(held, pages.count));
            if held == Some(pages) {
                break;
            }
            let (page, earlier) = self.last_page(pages)?;
            let rows = lz4_flex::block::decompress(&page.packed, page.size).ok()?;
            texts.push(String::from_utf8(rows).ok()?);
            pages = earlier;
        }
        texts.reverse();
        let log = near_log.unwrap_or_default().with_pages(pages.count, texts).ok()?;
        self.log = Some((number, log.clone()));
        Some(Snapshot { state, log })
    }

    /// Adds a step. `before` is the campaign at its source, if that is known.
    pub fn add(&mut self, step: Step, moment: &Moment, before: Option<&Snapshot>) -> Result<()> {
        let (number, source) = (step.number, step.source.zip(before));
        // A source that damage has taken is written again, so that it can be gone back to.
        if let Some((source, before)) = source
            && self.seek(source).is_none()
        {
            self.put_state(source, before, None, None)?;
        }
        self.put_state(number, &moment.snapshot, moment.recipe.as_deref(), source)?;
        self.records.put(Kind::Step.of(number), &StoredStep::of(step.clone())?)?;
        self.steps.insert(number, step);
        self.next_number = self.next_number.max(number + 1);
        Ok(())
    }

    /// The image in hand must be the source's.
    fn put_state(
        &mut self,
        number: usize,
        snapshot: &Snapshot,
        recipe: Option<&Recipe>,
        source: Option<(usize, &Snapshot)>,
    ) -> Result<()> {
        let (log, mut pages) = (&snapshot.log, Pages::default());
        if let Some((source, before)) = source {
            log.borrow_rows(&before.log)?;
            let theirs = self.pages(source);
            let shared = theirs.and_then(|it| self.first_pages(it, log.pages_shared(&before.log)));
            pages = shared.unwrap_or_default();
        }
        for index in pages.count..log.full_pages() {
            let rows = log.page(index)?.as_bytes();
            let packed = lz4_flex::block::compress(rows);
            let page = Page { earlier_holder: pages.holder, size: rows.len(), packed };
            self.records.put(Key { step: number, kind: Kind::Page, page: index }, &page)?;
            pages = Pages { count: index + 1, holder: number };
        }
        let (_, mut image) = self.image.take().unwrap_or_default();
        let mut difference = Difference::default();
        let (from, was) = match source {
            Some((source, before)) if !image.is_due_whole() => (Some(source), &before.state.roster),
            _ => {
                image.restart(&mut difference);
                (None, &Roster::default())
            }
        };
        image.update(was, snapshot, recipe, &mut self.memo, &mut difference)?;
        let packed = miniz_oxide::deflate::compress_to_vec(&postcard::to_stdvec(&difference)?, 6);
        self.records.put(Kind::Change.of(number), &Change { from, pages, packed })?;
        (self.image, self.log) = (Some((number, image)), Some((number, log.clone())));
        Ok(())
    }
}
