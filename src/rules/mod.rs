//! The [`Ruleset`] trait, the vocabulary that rulesets share, and one folder for each of them.
//!
//! A ruleset is a definition type that a disease file fills in, a course type that one case
//! moves through, and one implementation of the trait. It acts on its patient only through a
//! [`CaseContext`], and describes itself only in neutral [`Event`]s, [`Report`]s and [`Verdict`]s.

mod agenda;
mod case;
mod check;
mod coating;
mod context;
mod cure;
mod disease;
mod dispatch;
mod episode;
mod event;
mod exposure;
mod faults;
mod measure;
mod report;
mod rising;
mod run_context;
mod spell;

pub mod chronic;
pub mod onset;
pub mod srd;
pub mod staged;
pub mod tracks;
pub mod virulence;

use std::ops::RangeInclusive;

pub use agenda::Agenda;
pub use case::{CaseInfo, CaseStatus, Covers, Ending, Knowledge, Phase, Spread};
pub use check::{Attendant, CheckKind, CheckRecord, CheckSpec, Outcome, Source, Staff};
pub use coating::Coating;
pub use context::{CaseContext, CaseInHand, CaseView, Healing};
pub use cure::Cure;
pub use disease::{Carrier, Damage, Disease, Route};
pub use dispatch::{CaseState, Rules, RulesetId};
pub use episode::Episode;
pub use event::{Alarm, Entry, EntryId, Event, Visibility};
pub use exposure::{CaseParams, Exposure, Manner};
pub use faults::{Fault, Faults};
pub use measure::{Act, Measure, Offer, Scene, Tone, Treatment, Verdict};
pub use report::{CardRow, Gauge, Next, Report};
pub use rising::Rising;
pub use run_context::{
    Answer, AreaEffect, DamageTaken, DiceOverrides, Question, RollId, Ruled, Ruling, RunContext,
};
pub use spell::{Casters, Spell};

use crate::time::{Duration, Instant};

/// Why a case that is still incubating cannot be made to save.
const NO_SAVE_YET: &str = "is still incubating, and has no save to roll";

/// The default interval in disease files.
fn daily() -> Duration {
    Duration::DAY
}

/// One system of disease rules, implemented by its definition type.
///
/// The engine stops calling a case once it has ended or its host has died, but a method that
/// deals harm should itself return early when [`CaseContext::is_over`].
pub trait Ruleset {
    /// The state of one case.
    type CaseState;

    /// Reports whatever in the definition could not be run, or would never be reached.
    fn validate(&self, faults: &mut Faults);

    /// The rows of the reference card, made from the same data that runs.
    fn card(&self) -> Vec<CardRow>;

    /// The stages that the GM may start a case at, or move it to.
    fn stages(&self) -> RangeInclusive<u8>;

    /// Whether a count of passed saves ends a case, so that the GM may change the count.
    fn counts_saves(&self) -> bool {
        false
    }

    /// Settles the DC and the like, once for everyone whom one command exposes.
    fn terms(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> CaseParams;

    /// Runs an exposure, and returns the case if one begins.
    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<Self::CaseState>;

    /// Where the case is. Called at every step, so it must be cheap.
    fn status(&self, state: &Self::CaseState) -> CaseStatus<'_>;

    /// When [`tick`](Self::tick) must next be called.
    fn next_due(&self, state: &Self::CaseState) -> Option<Instant>;

    /// Runs the earliest timer, which is due now.
    fn tick(&self, state: &mut Self::CaseState, cx: &mut CaseContext);

    /// Moves every timer later, for a case that the GM has held.
    fn delay(&self, state: &mut Self::CaseState, by: Duration);

    /// Rolls the next save now and restarts its schedule, or says why there is none.
    fn save_now(
        &self,
        state: &mut Self::CaseState,
        cx: &mut CaseContext,
    ) -> Result<(), &'static str>;

    /// Puts the case at one of its [`stages`](Self::stages), on the GM's word.
    fn set_stage(&self, state: &mut Self::CaseState, stage: u8, cx: &mut CaseContext);

    /// Says what an act would do to the case, and changes nothing.
    ///
    /// Menus are made from this, and [`apply`](Self::apply) runs only on [`Verdict::Fits`],
    /// so each precondition is written here alone.
    fn judge(&self, state: &Self::CaseState, act: &Act, view: &CaseView) -> Verdict;

    /// Carries out a treatment, spell or scene that fits.
    fn apply(&self, state: &mut Self::CaseState, act: &Act, cx: &mut CaseContext);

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
