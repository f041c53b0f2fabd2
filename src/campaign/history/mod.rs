//! Every state that a campaign has been in, as a tree, and the ways to move about in it.
//!
//! The latest states are in memory. The rest are in an [`Archive`], if the campaign has one.

mod recent;
mod rerun;

use std::fmt::Debug;
use std::sync::Arc;

use recent::Recent;
use serde::{Deserialize, Serialize};

use super::{Campaign, Command, Done, Pause, Refusal, RunOptions, Snapshot, State};
use crate::rules::EntryId;
use crate::time::Instant;
use crate::words::Text;

/// An action's place in the tree. A number stands for the state just after that action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub number: usize,
    /// Where an undo leads.
    pub parent: Option<usize>,
    /// The state that this one was made from. For a rewind, that is the one it went to.
    pub source: Option<usize>,
    /// The state that its rolls began from, and the length of the log there.
    pub base: Option<usize>,
    pub start: usize,
    /// Whether a command made it, and not an edit or a restore.
    pub played: bool,
    pub clock: Instant,
    /// The pause that is waiting after it.
    pub pause: Option<Pause>,
    /// What it did. This and the rest are for the archive to fill in.
    pub label: Text,
    /// In seconds since 1970.
    pub saved_at: Option<i64>,
    pub opens_sitting: bool,
}

impl Step {
    /// A state that no command made, such as the first.
    pub fn found(number: usize, parent: Option<usize>, snapshot: &Snapshot, label: Text) -> Self {
        Self {
            number,
            parent,
            source: parent,
            base: parent,
            start: snapshot.log.len(),
            played: false,
            clock: snapshot.state.now(),
            pause: None,
            label,
            saved_at: None,
            opens_sitting: false,
        }
    }
}

/// A step, with the whole campaign as it left it.
#[derive(Debug)]
pub struct Moment {
    pub step: Step,
    pub snapshot: Snapshot,
    pub recipe: Option<Arc<Recipe>>,
    /// None for one that was read from the archive.
    pub origin: Option<Origin>,
}

/// What the GM asked for, and the campaign at the step's source.
#[derive(Debug)]
pub struct Origin {
    pub asked: Command,
    pub before: Snapshot,
}

/// How to run an action again from its base. That makes a new step, and never alters an old one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub command: Command,
    pub options: RunOptions,
}

/// A command about to be run.
#[derive(Debug, Clone)]
pub struct Action {
    pub before: State,
    /// The id of its first line.
    pub first: EntryId,
    pub command: Command,
    pub options: RunOptions,
}

/// Where every step is kept. Each method gives nothing for what has been lost.
pub trait Archive: Debug + Send + Sync {
    /// A number that no step has had.
    fn next_number(&self) -> usize;
    /// `weight` is about how many bytes of memory it holds that earlier moments did not.
    fn keep(&self, moment: Arc<Moment>, weight: usize);
    fn step(&self, number: usize) -> Option<Step>;
    /// Oldest first.
    fn steps(&self) -> Vec<Step>;
    fn state(&self, number: usize) -> Option<State>;
    fn recipe(&self, number: usize) -> Option<Recipe>;
    fn snapshot(&self, number: usize) -> Option<Snapshot>;
}

/// What a save needs: the present, and the step that redoing leads towards.
#[derive(Debug, Clone)]
pub struct Present {
    pub moment: Arc<Moment>,
    pub tip: usize,
}

#[derive(Debug)]
pub struct History {
    recent: Recent,
    archive: Option<Arc<dyn Archive>>,
}

/// A copy goes its own way, so it must not write to the same archive.
impl Clone for History {
    fn clone(&self) -> Self {
        Self { recent: self.recent.clone(), archive: None }
    }
}

impl From<Snapshot> for Campaign {
    fn from(snapshot: Snapshot) -> Self {
        let step = Step::found(0, None, &snapshot, "the campaign begins".into());
        Self::resume(step, snapshot, 0, None)
    }
}

impl Campaign {
    /// Carries on from `step` of an archive.
    pub fn resume(
        step: Step,
        snapshot: Snapshot,
        tip: usize,
        archive: Option<Arc<dyn Archive>>,
    ) -> Self {
        let moment = Arc::new(Moment { step, snapshot, recipe: None, origin: None });
        let mut recent = Recent::default();
        recent.hold(moment.clone(), 0);
        Self { present: Present { moment, tip }, history: History { recent, archive } }
    }

    pub fn present(&self) -> &Present {
        &self.present
    }

    /// The step that the campaign stands at.
    pub fn step(&self) -> &Step {
        &self.present.moment.step
    }

    /// Every step, oldest first. `label` words those that no archive has.
    pub fn steps(&self, label: impl Fn(&Moment) -> Text) -> Vec<Step> {
        let labelled = |moment: &Arc<Moment>| Step { label: label(moment), ..moment.step.clone() };
        match &self.history.archive {
            Some(archive) => archive.steps(),
            None => self.history.recent.by_number().map(labelled).collect(),
        }
    }

    /// Looks in memory, and then in the archive.
    fn find<T>(
        &self,
        number: usize,
        held: impl FnOnce(&Arc<Moment>) -> Option<T>,
        archived: impl FnOnce(&dyn Archive) -> Option<T>,
    ) -> Result<T, Refusal> {
        let History { recent, archive } = &self.history;
        let found = recent.get(number).and_then(held).or_else(|| archived(archive.as_deref()?));
        found.ok_or_else(|| match number < self.next_number() {
            true => Refusal::Lost(number),
            false => Refusal::NoSuchAction(number),
        })
    }

    fn step_at(&self, number: usize) -> Result<Step, Refusal> {
        self.find(number, |moment| Some(moment.step.clone()), |archive| archive.step(number))
    }

    /// The campaign just after an action, without its log.
    pub fn state_at(&self, number: usize) -> Result<State, Refusal> {
        self.find(number, |it| Some(it.snapshot.state.clone()), |archive| archive.state(number))
    }

    fn recipe_at(&self, number: usize) -> Option<Arc<Recipe>> {
        self.find(number, |it| it.recipe.clone(), |it| it.recipe(number).map(Arc::new)).ok()
    }

    fn moment_at(&self, number: usize) -> Result<Arc<Moment>, Refusal> {
        let read = |archive: &dyn Archive| {
            let (step, snapshot) = (archive.step(number)?, archive.snapshot(number)?);
            Some(Arc::new(Moment { step, snapshot, recipe: None, origin: None }))
        };
        self.find(number, |moment| Some(moment.clone()), read)
    }

    fn next_number(&self) -> usize {
        let History { recent, archive } = &self.history;
        archive.as_ref().map_or(recent.next_number(), |archive| archive.next_number())
    }

    /// Makes `moment` the present, and returns its weight.
    fn go_to(&mut self, moment: Arc<Moment>) -> usize {
        let weight = recent::weight(&moment.snapshot, self.snapshot());
        self.history.recent.hold(moment.clone(), weight);
        self.present.moment = moment;
        weight
    }

    /// Adds a step after the present, whatever number and parent it came with.
    pub(super) fn commit(&mut self, mut moment: Moment) {
        (moment.step.number, moment.step.parent) = (self.next_number(), Some(self.step().number));
        self.present.tip = moment.step.number;
        let weight = self.go_to(Arc::new(moment));
        if let Some(archive) = &self.history.archive {
            archive.keep(self.present.moment.clone(), weight);
        }
    }

    pub fn can_undo(&self) -> bool {
        let History { recent, archive } = &self.history;
        self.step().parent.is_some_and(|parent| archive.is_some() || recent.get(parent).is_some())
    }

    pub fn can_redo(&self) -> bool {
        self.present.tip != self.step().number
    }

    pub(super) fn undo(&mut self) -> Result<Done, Refusal> {
        let parent = self.step().parent.ok_or(Refusal::NothingTo("undo"))?;
        self.go_to(self.moment_at(parent)?);
        Ok(self.arrived())
    }

    pub(super) fn redo(&mut self) -> Result<Done, Refusal> {
        let mut next = self.step_at(self.present.tip)?;
        while next.parent != Some(self.step().number) {
            let parent = next.parent.filter(|parent| *parent > self.step().number);
            next = self.step_at(parent.ok_or(Refusal::NothingTo("redo"))?)?;
        }
        self.go_to(self.moment_at(next.number)?);
        Ok(self.since(self.step()).unwrap_or_else(|| self.arrived()))
    }

    /// Adds a step that is just as action `number` left things, so that its rolls can be revised.
    pub(super) fn rewind_to(&mut self, number: usize, asked: &Command) -> Result<Done, Refusal> {
        let target = self.moment_at(number)?;
        self.commit(Moment {
            step: Step { source: Some(number), ..target.step.clone() },
            snapshot: target.snapshot.clone(),
            recipe: self.recipe_at(number),
            origin: Some(Origin { asked: asked.clone(), before: target.snapshot.clone() }),
        });
        Ok(self.arrived())
    }

    /// A move that has nothing to tell.
    fn arrived(&self) -> Done {
        let end = self.log().len();
        Done {
            before: self.state().clone(),
            lines: end..end,
            pause: self.step().pause,
            unused: None,
        }
    }

    /// All from the start of `step` until now.
    fn since(&self, step: &Step) -> Option<Done> {
        let before = self.state_at(step.base?).ok()?;
        Some(Done { before, lines: step.start..self.log().len(), ..self.arrived() })
    }

    /// The last advance and what has been done since, or else the last action.
    pub fn previously(&self) -> Option<Done> {
        /// Actions after which an advance is old news.
        const REACH: usize = 20;
        let earlier = |step: &Step| self.step_at(step.base?).ok();
        let line: Vec<_> =
            std::iter::successors(Some(self.step().clone()), earlier).take(REACH).collect();
        // A log that was changed by hand may not follow on from the one before it.
        let mut played = line.windows(2).take_while(|pair| pair[0].played);
        let advance = played.find(|pair| pair[0].clock > pair[1].clock);
        self.since(advance.map_or(self.step(), |pair| &pair[0]))
    }
}
