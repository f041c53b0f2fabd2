//! The [`Ruleset`] trait, the vocabulary that rulesets share, and one folder for each of them.
//!
//! A ruleset is a definition type that a disease file fills in, a course type that one case
//! moves through, and one implementation of the trait. It acts on its patient only through a
//! [`Bedside`], and describes itself only in neutral [`Event`]s, [`Report`]s and [`Verdict`]s.

mod agenda;
mod bedside;
mod case;
mod check;
mod coating;
mod cure;
mod desk;
mod disease;
mod dispatch;
mod episode;
mod event;
mod exposure;
mod faults;
mod measure;
mod report;
mod rising;
mod spell;

pub mod chronic;
pub mod onset;
pub mod srd;
pub mod staged;
pub mod tracks;
pub mod virulence;

use std::ops::RangeInclusive;

pub use agenda::Agenda;
pub use bedside::{Bedside, Chart, Healing, Visit};
pub use case::{Covers, Ending, Facts, Knowledge, Phase, Spread, Standing};
pub use check::{Attendant, Check, Outcome, Source, Staff, Test, Trial};
pub use coating::Coating;
pub use cure::Cure;
pub use desk::{Answer, Blow, Desk, Question, RollId, Ruled, Ruling, Script, Spill};
pub use disease::{Carrier, Damage, Disease, Route};
pub use dispatch::{Course, Rules, System};
pub use episode::Episode;
pub use event::{Alarm, Entry, Event, Sight};
pub use exposure::{Exposure, Manner, Terms};
pub use faults::{Fault, Faults};
pub use measure::{Act, Measure, Offer, Scene, Tone, Treatment, Verdict};
pub use report::{CardRow, Gauge, Next, Report};
pub use rising::Rising;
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
/// deals harm should itself return early when [`Bedside::is_over`].
pub trait Ruleset {
    /// The state of one case.
    type Course;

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
    fn terms(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> Terms;

    /// Runs an exposure, and returns the case if one begins.
    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Self::Course>;

    /// Where the case is. Called at every step, so it must be cheap.
    fn standing(&self, course: &Self::Course) -> Standing<'_>;

    /// When [`tick`](Self::tick) must next be called.
    fn next_due(&self, course: &Self::Course) -> Option<Instant>;

    /// Runs the earliest timer, which is due now.
    fn tick(&self, course: &mut Self::Course, cx: &mut Bedside);

    /// Moves every timer later, for a case that the GM has held.
    fn delay(&self, course: &mut Self::Course, by: Duration);

    /// Rolls the next save now and restarts its schedule, or says why there is none.
    fn save_now(&self, course: &mut Self::Course, cx: &mut Bedside) -> Result<(), &'static str>;

    /// Puts the case at one of its [`stages`](Self::stages), on the GM's word.
    fn set_stage(&self, course: &mut Self::Course, stage: u8, cx: &mut Bedside);

    /// Says what an act would do to the case, and changes nothing.
    ///
    /// Menus are made from this, and [`apply`](Self::apply) runs only on [`Verdict::Fits`],
    /// so each precondition is written here alone.
    fn judge(&self, course: &Self::Course, act: &Act, chart: &Chart) -> Verdict;

    /// Carries out a treatment, spell or scene that fits.
    fn apply(&self, course: &mut Self::Course, act: &Act, cx: &mut Bedside);

    /// The case for the detail pane.
    fn report(&self, course: &Self::Course, chart: &Chart) -> Report;

    /// Catches up with any change to the host, from whatever source: scores, harm, orders.
    ///
    /// It must do nothing when nothing has changed, and must not depend on when it is called.
    fn review(&self, _course: &mut Self::Course, _cx: &mut Bedside) {}

    /// Reacts to hit point damage that this case did not deal itself.
    fn struck(&self, _course: &mut Self::Course, _blow: Blow, _cx: &mut Bedside) {}

    /// Takes its share of a cure-wounds spell, and returns what is left to heal as usual.
    fn absorb_cure(&self, _course: &mut Self::Course, points: i32, _cx: &mut Bedside) -> i32 {
        points
    }

    /// Forgets whatever lasts only for an encounter.
    fn end_encounter(&self, _course: &mut Self::Course, _cx: &mut Bedside) {}

    /// Leaves aftermaths, immunities or a changed corpse, once, as the case ends.
    fn conclude(&self, _course: &Self::Course, _ending: Ending, _cx: &mut Bedside) {}
}
