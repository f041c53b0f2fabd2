//! Forecasts that sharpen in the background for as long as the screen keeps asking for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;

use super::Message;
use crate::campaign::{Command, State};
use crate::creature::CreatureId;
use crate::forecast::{Census, Outlook, Sampling, Scenario, Tally};
use crate::library::Library;
use crate::view::town::pane::HORIZON;

/// Runs before any figure is shown, and after which a forecast rests.
const ROUGH: u64 = 100;
const SHARP: u64 = 10_000;
/// Timers in one batch, so that an abandoned forecast is soon dropped.
const BATCH_STEPS: u64 = 50_000;
/// Timers in all, after which a very long disease settles for fewer runs.
const MOST_STEPS: u64 = 4_000_000;

/// The same two for a whole campaign played on, and the creatures in all its runs, past which a
/// large roster settles for fewer.
const ROUGH_PLAYS: u64 = 8;
const SHARP_PLAYS: u64 = 200;
const MOST_PLAYED: u64 = 100_000;

/// Work that is done a batch at a time.
trait Task: Send + Sync {
    /// Says whether there is then anything to show.
    fn advance(&self) -> bool;
    fn is_done(&self) -> bool;
}

/// What comes of many creatures if some commands are run now. It is known by its address, since
/// comparing campaigns on every frame would be slow.
pub struct Question {
    pub state: State,
    pub library: Arc<Library>,
    pub who: Vec<CreatureId>,
    pub tried: Vec<Command>,
}

struct Survey {
    question: Arc<Question>,
    /// Made in the background, since it runs the commands.
    outlook: OnceLock<Outlook>,
    census: Mutex<Census>,
}

struct Job {
    scenario: Scenario,
    tally: Mutex<Tally>,
}

pub struct Forecaster {
    /// Those asked for in the frame being drawn, and in the one before.
    wanted: RefCell<Vec<Arc<Job>>>,
    kept: Vec<Arc<Job>>,
    surveys_wanted: RefCell<Vec<Arc<Survey>>>,
    surveys_kept: Vec<Arc<Survey>>,
    fresh: RefCell<Vec<Weak<dyn Task>>>,
    queue: Sender<Weak<dyn Task>>,
}

impl Forecaster {
    pub fn spawn(post: Sender<Message>) -> Self {
        let (queue, jobs) = mpsc::channel();
        thread::spawn(move || work(&jobs, &post));
        let (wanted, kept, surveys_wanted, surveys_kept, fresh) = Default::default();
        Self { wanted, kept, surveys_wanted, surveys_kept, fresh, queue }
    }

    /// The odds so far, once there are enough runs to show.
    pub fn ask(&self, scenario: &Scenario) -> Option<Tally> {
        let mut wanted = self.wanted.borrow_mut();
        let known = wanted.iter().chain(&self.kept).find(|job| job.scenario == *scenario);
        let job = known.cloned().unwrap_or_else(|| {
            let tally = Tally::new(Sampling::YEAR.days).into();
            let job = Arc::new(Job { scenario: scenario.clone(), tally });
            self.fresh.borrow_mut().push(Arc::<Job>::downgrade(&job));
            job
        });
        let tally = Some(job.tally().clone()).filter(is_showable);
        wanted.push(job);
        tally
    }

    /// The same for a town.
    pub fn ask_of_many(&self, question: &Arc<Question>) -> Option<Census> {
        let mut wanted = self.surveys_wanted.borrow_mut();
        let known =
            wanted.iter().chain(&self.surveys_kept).find(|it| Arc::ptr_eq(&it.question, question));
        let survey = known.cloned().unwrap_or_else(|| {
            let census = Census::new(HORIZON, question.who.len()).into();
            let survey =
                Arc::new(Survey { question: question.clone(), outlook: OnceLock::new(), census });
            self.fresh.borrow_mut().push(Arc::<Survey>::downgrade(&survey));
            survey
        });
        let census = Some(survey.census().clone()).filter(|it| it.runs() >= ROUGH_PLAYS);
        wanted.push(survey);
        census
    }

    /// Drops whatever the frame just drawn did not ask for.
    pub fn end_frame(&mut self) {
        self.kept = self.wanted.take();
        self.surveys_kept = self.surveys_wanted.take();
    }

    /// Starts the new forecasts. That is left until the frame is out.
    pub fn dispatch(&mut self) {
        self.fresh.take().into_iter().for_each(|job| _ = self.queue.send(job));
    }

    pub fn is_busy(&self) -> bool {
        self.kept.iter().any(|job| !job.is_done())
            || self.surveys_kept.iter().any(|it| !it.is_done())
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

impl Task for Job {
    fn advance(&self) -> bool {
        is_showable(&self.run_batch())
    }

    fn is_done(&self) -> bool {
        is_done(&self.tally())
    }
}

impl Survey {
    fn census(&self) -> MutexGuard<'_, Census> {
        self.census.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn runs_wanted(&self) -> u64 {
        (MOST_PLAYED / self.question.state.roster.len().max(1) as u64)
            .clamp(ROUGH_PLAYS, SHARP_PLAYS)
    }
}

impl Task for Survey {
    fn advance(&self) -> bool {
        let Question { state, library, who, tried } = &*self.question;
        let outlook = self.outlook.get_or_init(|| {
            let outlook = Outlook::new(state, library.clone()).of(who.iter().copied());
            // An earlier command may have left a later one with nothing to do.
            tried
                .iter()
                .fold(outlook, |it, command| it.clone().trying(command.clone()).unwrap_or(it))
        });
        let so_far = self.census().clone();
        let batch = (self.runs_wanted() / 50).max(rayon::current_num_threads() as u64);
        let runs = so_far.runs()..self.runs_wanted().min(so_far.runs() + batch);
        let census =
            so_far.merged(outlook.tally(Sampling { days: HORIZON, ..Sampling::YEAR }, runs));
        self.census().clone_from(&census);
        census.runs() >= ROUGH_PLAYS
    }

    fn is_done(&self) -> bool {
        self.census().runs() >= self.runs_wanted()
    }
}

fn is_done(tally: &Tally) -> bool {
    tally.runs >= SHARP || tally.steps >= MOST_STEPS
}

fn is_showable(tally: &Tally) -> bool {
    tally.runs >= ROUGH || is_done(tally)
}

/// Gives each live job a batch in turn.
fn work(jobs: &Receiver<Weak<dyn Task>>, post: &Sender<Message>) {
    // One core is left free, so that a key never queues behind a forecast.
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(cores).build() else { return };
    let mut turns = VecDeque::new();
    while let Some(next) = turns.pop_front().or_else(|| jobs.recv().ok()) {
        turns.extend(jobs.try_iter());
        let Some(job) = next.upgrade() else { continue };
        if pool.install(|| job.advance()) {
            _ = post.send(Message::Odds);
        }
        turns.extend((!job.is_done()).then_some(next));
    }
}
