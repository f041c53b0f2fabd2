//! Forecasts that sharpen in the background for as long as the screen keeps asking for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::Message;
use crate::forecast::{Plan, Scenario, Tally};

/// Runs before any figure is shown, and after which a forecast rests.
const ROUGH: u64 = 100;
const SHARP: u64 = 10_000;
/// Batches grow until one takes this long, so that an abandoned forecast is soon dropped.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// A very slow disease settles for fewer runs than this would take.
const PATIENCE: Duration = Duration::from_secs(5);

struct Job {
    scenario: Scenario,
    progress: Mutex<Progress>,
}

struct Progress {
    tally: Tally,
    spent: Duration,
    batch: u64,
}

pub struct Oracle {
    /// Those asked for in the frame being drawn, and in the one before.
    wanted: RefCell<Vec<Arc<Job>>>,
    kept: Vec<Arc<Job>>,
    queue: Sender<Weak<Job>>,
}

impl Oracle {
    pub fn spawn(post: Sender<Message>) -> Self {
        let (queue, jobs) = mpsc::channel();
        thread::spawn(move || work(&jobs, &post));
        Self { wanted: RefCell::default(), kept: Vec::new(), queue }
    }

    /// The odds so far, once there are enough runs to show.
    pub fn ask(&self, scenario: &Scenario) -> Option<Tally> {
        let mut wanted = self.wanted.borrow_mut();
        let known = wanted.iter().chain(&self.kept).find(|job| job.scenario == *scenario);
        let job = known.cloned().unwrap_or_else(|| {
            let progress =
                Progress { tally: Tally::new(Plan::YEAR.days), spent: Duration::ZERO, batch: 8 };
            let job = Arc::new(Job { scenario: scenario.clone(), progress: progress.into() });
            _ = self.queue.send(Arc::downgrade(&job));
            job
        });
        let tally = job.progress().showable().cloned();
        wanted.push(job);
        tally
    }

    /// Drops whatever the frame just drawn did not ask for.
    pub fn end_frame(&mut self) {
        self.kept = self.wanted.take();
    }

    pub fn is_busy(&self) -> bool {
        self.kept.iter().any(|job| !job.progress().is_done())
    }
}

impl Job {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_batch(&self) {
        let runs = {
            let progress = self.progress();
            progress.tally.runs..SHARP.min(progress.tally.runs + progress.batch)
        };
        let began = Instant::now();
        let more = self.scenario.tally(Plan::YEAR, runs);
        let took = began.elapsed();
        let mut progress = self.progress();
        progress.tally = more.merged(progress.tally.clone());
        progress.spent += took;
        progress.batch *= if took < BATCH_TIME { 2 } else { 1 };
    }
}

impl Progress {
    fn is_done(&self) -> bool {
        self.tally.runs >= SHARP || self.spent >= PATIENCE
    }

    fn showable(&self) -> Option<&Tally> {
        (self.tally.runs >= ROUGH || self.is_done()).then_some(&self.tally)
    }
}

/// Gives each live job a batch in turn.
fn work(jobs: &Receiver<Weak<Job>>, post: &Sender<Message>) {
    let mut turns = VecDeque::new();
    while let Some(next) = turns.pop_front().or_else(|| jobs.recv().ok()) {
        turns.extend(jobs.try_iter());
        let Some(job) = next.upgrade() else { continue };
        job.run_batch();
        let progress = job.progress();
        if progress.showable().is_some() {
            _ = post.send(Message::Odds);
        }
        turns.extend((!progress.is_done()).then_some(next));
    }
}
