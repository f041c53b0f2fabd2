//! The [`Ruleset`] trait: how one system of diseases runs.
//!
//! A ruleset is a definition type that a disease file fills in, a state type that one case moves
//! through, and one implementation of the trait. It acts on its patient only through a
//! [`CaseContext`], and describes itself only in neutral events, [`Report`]s and [`Verdict`]s.

use std::ops::RangeInclusive;

use super::{
    ActionRequest, ActionSpec, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, CheckSpec,
    CreatureContext, DamageTaken, Ending, Exposure, Faults, Inflicted, Report, Transmission,
    Verdict, Vocabulary,
};
use crate::creature::Creature;
use crate::params::Param;
use crate::time::{Duration, Instant};

/// What is true of a ruleset, whichever of its diseases is in hand.
#[derive(Debug)]
pub struct RulesetInfo {
    /// The first part of its diseases' ids.
    pub word: &'static str,
    pub title: &'static str,
    /// Shown when a table picks one.
    pub about: &'static str,
    pub vocabulary: Vocabulary,
    /// The options of an exposure that it heeds, besides those of [`Exposure::params`].
    pub exposure: &'static [Param],
    /// The option that picks one variety of a disease, where it tells them apart.
    pub variety: Option<Param>,
    /// Whether general magic leaves its conditions alone, since it has a rule of its own for that.
    pub keeps_conditions: bool,
    /// Whether a case that has killed can carry on if its victim is raised, and need not start anew.
    pub resumes_after_death: bool,
    /// Whether its diseases are the ones that a smeared weapon picks up.
    pub coats_weapons: bool,
    /// Whether an active case kills when hit points run out with all of its own damage counted.
    pub kills_by_sickness: bool,
    pub generator: Option<Generator>,
}

/// Writes the file of a random disease, given its name and a die of any size to roll.
pub type Generator = fn(&str, &mut dyn FnMut(u32) -> u32) -> String;

impl RulesetInfo {
    pub const fn new(word: &'static str, title: &'static str, about: &'static str) -> Self {
        Self {
            word,
            title,
            about,
            vocabulary: Vocabulary::NONE,
            exposure: &[],
            variety: None,
            keeps_conditions: false,
            resumes_after_death: false,
            coats_weapons: false,
            kills_by_sickness: false,
            generator: None,
        }
    }

    /// What it calls one variety of a disease.
    pub fn variety_word(&self) -> &'static str {
        self.variety.map_or("variety", |param| param.word.0)
    }

    /// What it calls the figure that rates a carrier.
    pub fn rating_word(&self) -> &'static str {
        if self.exposure.contains(&Exposure::LEVEL) { "level" } else { "CR" }
    }

    /// Whether it works a DC out from a carrier's figures, and does not take a printed one.
    pub fn derives_dcs(&self) -> bool {
        self.exposure.contains(&Exposure::CR)
    }
}

/// The one assumption that decides how a disease ends, so that a forecast can give both sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Premise {
    /// The order or the scene that makes the difference.
    pub action: &'static ActionSpec,
    pub with: &'static str,
    pub without: &'static str,
}

/// One system of disease rules, implemented by its definition type.
///
/// The engine stops calling a case once it has ended or its host has died, but a method that
/// deals harm should itself return early when [`CaseContext::is_over`].
pub trait Ruleset {
    /// The state of one case.
    type CaseState;

    const INFO: RulesetInfo;

    /// Reports whatever in the definition could not be run, or would never be reached.
    fn validate(&self, faults: &mut Faults);

    /// Takes note of how the disease is passed on, once, as its file is read.
    fn learn_routes(&mut self, _routes: Transmission) {}

    /// The rows of the reference card, made from the same data that runs.
    fn card(&self) -> Vec<CardRow>;

    /// The stages that the GM may start a case at, or move it to.
    fn stages(&self) -> RangeInclusive<u8>;

    /// Whether a count of passed saves ends a case, so that the GM may change the count.
    fn counts_saves(&self) -> bool {
        false
    }

    /// Whether a creature that is immune to disease is immune to this, which may be a curse.
    fn is_disease(&self) -> bool {
        true
    }

    fn premise(&self) -> Option<Premise> {
        None
    }

    /// How a spell inflicts the disease, or why this one cannot, where that is not the game's way.
    fn inflict(&self, _act: &ActionRequest) -> Option<Result<Inflicted, &'static str>> {
        None
    }

    /// Settles the DC and the like, once for everyone whom one command exposes.
    fn params(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> CaseParams;

    /// Runs an exposure, and returns the case if one begins.
    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<Self::CaseState>;

    /// Where the case is. Called at every step, so it must be cheap.
    fn status(&self, state: &Self::CaseState) -> CaseStatus<'_>;

    /// Whether a curse holds the case, so that it outlasts death as a magical disease does.
    fn is_cursed(&self, _state: &Self::CaseState) -> bool {
        false
    }

    /// When [`tick`](Self::tick) must next be called.
    fn next_due(&self, state: &Self::CaseState) -> Option<Instant>;

    /// Runs the earliest timer, which is due now.
    fn tick(&self, state: &mut Self::CaseState, cx: &mut CaseContext);

    /// Moves every timer later, for a case that the GM has held.
    fn delay(&self, state: &mut Self::CaseState, by: Duration);

    /// Moves the end of the incubation, and says whether one was to come. A ruleset needs its own
    /// only if other timers run meanwhile.
    fn move_onset(&self, state: &mut Self::CaseState, to: Instant, _cx: &mut CaseContext) -> bool {
        let Some(onset) = self.next_due(state) else { return false };
        self.delay(state, to - onset);
        true
    }

    /// Rolls the next save now and restarts its schedule, or says why there is none.
    fn save_now(
        &self,
        state: &mut Self::CaseState,
        cx: &mut CaseContext,
    ) -> Result<(), &'static str>;

    /// Puts the case at one of its [`stages`](Self::stages), on the GM's word.
    fn set_stage(&self, state: &mut Self::CaseState, stage: u8, cx: &mut CaseContext);

    /// What one of its own actions would do to a creature, apart from any case.
    fn judge_alone(_act: &ActionRequest, _creature: &Creature) -> Verdict {
        Verdict::Unrelated
    }

    /// Does that, and says whether the action goes on to the creature's cases. It may leave a
    /// figure in `act`, such as one roll for all, which the next creature's turn will find there.
    fn apply_alone(_act: &mut ActionRequest, _cx: &mut CreatureContext) -> bool {
        true
    }

    /// The check that an action must pass to reach the host at all, if the case calls for one.
    fn obstructs(
        &self,
        _state: &Self::CaseState,
        _act: &ActionRequest,
        _view: &CaseView,
    ) -> Option<CheckSpec> {
        None
    }

    /// Says what an act would do to the case, and changes nothing.
    ///
    /// Menus are made from this, and [`apply`](Self::apply) runs only on [`Verdict::Fits`],
    /// so each precondition is written here alone.
    fn judge(&self, state: &Self::CaseState, act: &ActionRequest, view: &CaseView) -> Verdict;

    /// Carries out a treatment, spell or scene that fits.
    fn apply(&self, state: &mut Self::CaseState, act: &ActionRequest, cx: &mut CaseContext);

    /// The case for the detail pane.
    fn report(&self, state: &Self::CaseState, view: &CaseView) -> Report;

    /// Catches up with any change to the host, from whatever source: scores, harm, orders.
    ///
    /// It must do nothing when nothing has changed, and must not depend on when it is called.
    fn review(&self, _course: &mut Self::CaseState, _cx: &mut CaseContext) {}

    /// Reacts to hit point damage that this case did not deal itself.
    fn struck(&self, _course: &mut Self::CaseState, _blow: DamageTaken, _cx: &mut CaseContext) {}

    /// Takes its share of a cure-wounds spell, and returns what is left to heal as usual.
    fn absorb_cure(
        &self,
        _course: &mut Self::CaseState,
        points: i32,
        _cx: &mut CaseContext,
    ) -> i32 {
        points
    }

    /// Forgets whatever lasts only for an encounter.
    fn end_encounter(&self, _course: &mut Self::CaseState, _cx: &mut CaseContext) {}

    /// Leaves aftermaths, immunities or a changed corpse, once, as the case ends.
    fn conclude(&self, _course: &Self::CaseState, _ending: Ending, _cx: &mut CaseContext) {}
}
