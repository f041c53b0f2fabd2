//! Every state that a campaign has been in, in a file beside it.

mod image;
mod journal;
mod patch;
mod records;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use jiff::tz::TimeZone;
pub(super) use journal::Standing;
use journal::{Journal, Mark};
use records::Kind;

use super::campaign_file::Fingerprint;
use super::{Error, Result, beside};
use crate::campaign::{Archive, Campaign, Moment, Recipe, Snapshot, State, Step};
use crate::limits;
use crate::view::history::label;
use crate::words::Text;

/// Seconds without an action, after which the next begins another sitting.
const BREAK: i64 = 3 * 3600;

/// "Mon 4 Jan 2027, 19:30", by the local clock.
pub fn local_time(seconds: i64) -> String {
    let time = TimeZone::system().to_datetime(Timestamp::from_second(seconds).unwrap_or_default());
    time.strftime("%a %-d %b %Y, %H:%M").to_string()
}

/// The screen adds to it and reads from it, while the saver writes it.
#[derive(Debug)]
pub struct HistoryFile {
    /// Never held for long, so that an action does not wait for the one before it to be written.
    queue: Mutex<Queue>,
    journal: Mutex<Journal>,
}

#[derive(Debug, Default)]
struct Queue {
    /// Each with its weight and when it was made.
    moments: VecDeque<(Arc<Moment>, usize, i64)>,
    weight: usize,
    next_number: usize,
    new_sitting: bool,
    /// Why a step could not be put into words for the file.
    fault: Option<Error>,
}

fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl HistoryFile {
    pub fn path_of(campaign: &Path) -> PathBuf {
        beside(campaign, "history")
    }

    /// Every number under `lowest` has been given before.
    pub(super) fn open(campaign: &Path, lowest: usize) -> Result<Arc<Self>> {
        let path = Self::path_of(campaign);
        let mut journal = Journal::open(&path).map_err(|_| Error::NewerHistory(path))?;
        let marked = journal.marks.iter().map(|mark| mark.next_number);
        let reached = marked.fold(journal.next_number, usize::max);
        journal.torn |= reached < lowest;
        let queue = Queue { next_number: reached.max(lowest), ..Queue::default() };
        Ok(Arc::new(Self { queue: queue.into(), journal: journal.into() }))
    }

    /// The steps of a campaign whose lock cannot be had, and the one that it is at.
    pub fn list(campaign: &Path) -> Result<(Vec<Step>, Option<usize>)> {
        let history = Self::open(campaign, 0)?;
        Ok((history.steps(), history.last_played().map(|standing| standing.at)))
    }

    /// The journal, with every step so far in it.
    fn journal(&self) -> MutexGuard<'_, Journal> {
        let mut journal = held(&self.journal);
        loop {
            let mut queue = held(&self.queue);
            let Some((moment, weight, now)) = queue.moments.pop_front() else { return journal };
            queue.weight -= weight;
            let asked = std::mem::take(&mut queue.new_sitting);
            drop(queue);
            let opens_sitting = journal.newest().is_none_or(|last| {
                asked && last.parent.is_some() || last.saved_at.is_none_or(|at| now - at > BREAK)
            });
            let (label, saved_at) = (label(&moment), Some(now));
            let step = Step { label, saved_at, opens_sitting, ..moment.step.clone() };
            let before = moment.origin.as_ref().map(|origin| &origin.before);
            if let Err(fault) = journal.add(step, &moment, before) {
                held(&self.queue).fault = Some(fault);
            }
        }
    }

    pub(super) fn begin_sitting(&self) {
        held(&self.queue).new_sitting = true;
    }

    /// Reads the whole file's index ahead of need, a little at a time.
    pub(super) fn warm(&self) {
        while held(&self.journal).look_back() {
            std::thread::yield_now();
        }
    }

    pub(super) fn move_to(&self, campaign: &Path) {
        held(&self.journal).records.move_to(Self::path_of(campaign));
    }

    /// What is wrong with as much of the file as has been read, or with only its `end`.
    pub(super) fn damage(&self, end: bool) -> Option<Error> {
        let journal = held(&self.journal);
        let damaged = if end { journal.torn } else { journal.records.damaged > 0 };
        damaged.then(|| Error::DamagedHistory(journal.records.path().into()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.journal().newest().is_none()
    }

    /// Carries on from the last save, if that is what the campaign's file holds.
    pub(super) fn resume(
        self: &Arc<Self>,
        snapshot: &Snapshot,
        file: Fingerprint,
    ) -> Option<Campaign> {
        let mut journal = self.journal();
        let Standing { at, tip } = journal.marks.iter().find(|mark| mark.file == file)?.standing;
        let step = journal.step(at)?;
        journal.log = Some((at, snapshot.log.clone()));
        Some(Campaign::resume(step, snapshot.clone(), tip, Some(self.clone())))
    }

    /// Where the file says that play had got to.
    pub(super) fn last_played(&self) -> Option<Standing> {
        let journal = self.journal();
        let newest = journal.newest()?.number;
        Some(match journal.marks.first() {
            Some(mark) if newest < mark.next_number => mark.standing,
            _ => Standing { at: newest, tip: newest },
        })
    }

    /// The last state, or else a recent one that can be read and was saved `since` a time.
    pub(super) fn newest_good(&self, since: Option<i64>) -> Option<(Step, Snapshot)> {
        /// Damage that reaches further back than this leaves the backups as the better offer.
        const REACH: usize = 50;
        let last = self.last_played()?.at;
        let mut journal = self.journal();
        (0..=last).rev().take(REACH).find_map(|number| {
            let step =
                journal.step(number).filter(|step| number == last || step.saved_at >= since)?;
            Some((step, journal.snapshot(number)?))
        })
    }

    /// Carries on from a state that no command made. It is a step after the one in `after`, unless
    /// it is the same.
    pub(super) fn adopt(
        self: &Arc<Self>,
        snapshot: Snapshot,
        after: Option<Standing>,
        label: Text,
    ) -> Result<Campaign> {
        let mut journal = self.journal();
        let parent = after.and_then(|after| journal.step(after.at));
        let before = parent.as_ref().and_then(|parent| journal.snapshot(parent.number));
        if let (Some(step), Some(Standing { tip, .. })) = (&parent, after)
            && before.as_ref() == Some(&snapshot)
        {
            return Ok(Campaign::resume(step.clone(), snapshot, tip, Some(self.clone())));
        }
        let (number, now) = (self.next_number(), Timestamp::now().as_second());
        held(&self.queue).next_number += 1;
        let rested = |last: &Step| last.saved_at.is_none_or(|at| now - at > BREAK);
        let step = Step {
            saved_at: Some(now),
            opens_sitting: journal.newest().is_none_or(rested),
            ..Step::found(number, parent.map(|parent| parent.number), &snapshot, label)
        };
        let moment = Moment { step: step.clone(), snapshot, recipe: None, origin: None };
        journal.add(step, &moment, before.as_ref())?;
        Ok(Campaign::resume(moment.step, moment.snapshot, number, Some(self.clone())))
    }

    /// Writes and syncs the new steps, and then has `write` save the campaign, which `saving`
    /// describes. If that fails the steps are taken out again. A fault of the history's
    /// own does not stop it, and is returned beside its outcome.
    pub(super) fn save(
        &self,
        saving: Option<(Standing, Fingerprint)>,
        write: impl FnOnce() -> Result<()>,
    ) -> (Result<()>, Option<Error>) {
        let mut journal = self.journal();
        let next_number = self.next_number();
        let mark = saving.map(|(standing, file)| Mark { standing, next_number, file });
        let line = |kind: Kind| mark.as_ref().map(|mark| (kind.of(mark.standing.at), mark));
        let batch = journal.records.append(line(Kind::Saving));
        let path = journal.records.path().to_owned();
        // The screen may read the past while the disk works.
        drop(journal);
        let (batch, synced) = match batch {
            Ok(batch) => {
                let synced = batch.file.sync_data();
                (Some(batch), synced)
            }
            Err(cause) => (None, Err(cause)),
        };
        let outcome = write();
        let mut journal = held(&self.journal);
        match batch {
            Some(batch) if outcome.is_ok() && synced.is_ok() => {
                journal.records.confirm(batch, line(Kind::Saved));
            }
            Some(batch) => journal.records.retract(batch),
            None => {}
        }
        let fault = synced.map_err(Error::io("write", &path)).err();
        (outcome, fault.or_else(|| held(&self.queue).fault.take()))
    }
}

impl Archive for HistoryFile {
    fn next_number(&self) -> usize {
        held(&self.queue).next_number
    }

    fn keep(&self, moment: Arc<Moment>, weight: usize) {
        let mut queue = held(&self.queue);
        (queue.next_number, queue.weight) = (moment.step.number + 1, queue.weight + weight);
        queue.moments.push_back((moment, weight, Timestamp::now().as_second()));
        // A script has no saver behind it, and a saver can fall behind.
        if queue.weight > limits::HISTORY_MEMORY {
            drop(queue);
            drop(self.journal());
        }
    }

    fn step(&self, number: usize) -> Option<Step> {
        self.journal().step(number)
    }

    fn steps(&self) -> Vec<Step> {
        self.journal().steps()
    }

    fn state(&self, number: usize) -> Option<State> {
        self.journal().state(number)
    }

    fn recipe(&self, number: usize) -> Option<Recipe> {
        self.journal().recipe(number)
    }

    fn snapshot(&self, number: usize) -> Option<Snapshot> {
        self.journal().snapshot(number)
    }
}
