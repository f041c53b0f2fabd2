//! Forecasts that sharpen in the background for as long as the screen keeps asking for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;

use super::Message;
use crate::forecast::{Sampling, Scenario, Tally};

/// Runs before any figure is shown, and after which a forecast rests.
const ROUGH: u64 = 100;
const SHARP: u64 = 10_000;
/// Timers in one batch, so that an abandoned forecast is soon dropped.
const BATCH_STEPS: u64 = 50_000;
/// Timers in all, after which a very long disease settles for fewer runs.
const MOST_STEPS: u64 = 4_000_000;

struct Job {
    scenario: Scenario,
    tally: Mutex<Tally>,
}

pub struct Forecaster {
    /// Those asked for in the frame being drawn, and in the one before.
    wanted: RefCell<Vec<Arc<Job>>>,
    kept: Vec<Arc<Job>>,
    fresh: RefCell<Vec<Weak<Job>>>,
    queue: Sender<Weak<Job>>,
}

impl Forecaster {
    pub fn spawn(post: Sender<Message>) -> Self {
        let (queue, jobs) = mpsc::channel();
        thread::spawn(move || work(&jobs, &post));
        Self { wanted: RefCell::default(), kept: Vec::new(), fresh: RefCell::default(), queue }
    }

    /// The odds so far, once there are enough runs to show.
    pub fn ask(&self, scenario: &Scenario) -> Option<Tally> {
        let mut wanted = self.wanted.borrow_mut();
        let known = wanted.iter().chain(&self.kept).find(|job| job.scenario == *scenario);
        let job = known.cloned().unwrap_or_else(|| {
            let tally = Tally::new(Sampling::YEAR.days).into();
            let job = Arc::new(Job { scenario: scenario.clone(), tally });
            self.fresh.borrow_mut().push(Arc::downgrade(&job));
            job
        });
        let tally = Some(job.tally().clone()).filter(is_showable);
        wanted.push(job);
        tally
    }

    /// Drops whatever the frame just drawn did not ask for.
    pub fn end_frame(&mut self) {
        self.kept = self.wanted.take();
    }

    /// Starts the new forecasts. That is left until the frame is out.
    pub fn dispatch(&mut self) {
        self.fresh.take().into_iter().for_each(|job| _ = self.queue.send(job));
    }

    pub fn is_busy(&self) -> bool {
        self.kept.iter().any(|job| !is_done(&job.tally()))
    }
}

impl Job {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At most doubles the runs, and returns the new tally.
    fn run_batch(&self) -> Tally {
        let so_far = self.tally().clone();
        let affordable = BATCH_STEPS * so_far.runs / so_far.steps.max(1);
        let batch = affordable.min(so_far.runs.max(ROUGH)).max(1);
        let more = self.scenario.tally(Sampling::YEAR, so_far.runs..SHARP.min(so_far.runs + batch));
        let tally = so_far.merged(more);
        self.tally().clone_from(&tally);
        tally
    }
}

fn is_done(tally: &Tally) -> bool {
    tally.runs >= SHARP || tally.steps >= MOST_STEPS
}

fn is_showable(tally: &Tally) -> bool {
    tally.runs >= ROUGH || is_done(tally)
}

/// Gives each live job a batch in turn.
fn work(jobs: &Receiver<Weak<Job>>, post: &Sender<Message>) {
    // One core is left free, so that a key never queues behind a forecast.
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(cores).build() else { return };
    let mut turns = VecDeque::new();
    while let Some(next) = turns.pop_front().or_else(|| jobs.recv().ok()) {
        turns.extend(jobs.try_iter());
        let Some(job) = next.upgrade() else { continue };
        let tally = pool.install(|| job.run_batch());
        if is_showable(&tally) {
            _ = post.send(Message::Odds);
        }
        turns.extend((!is_done(&tally)).then_some(next));
    }
}
