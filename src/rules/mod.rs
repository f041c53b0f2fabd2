//! The [`Game`] and [`Ruleset`] traits, and the vocabulary that their implementations share.

mod action;
mod agenda;
mod attendant;
mod carrier;
mod case;
mod check;
mod coating;
mod common;
mod context;
mod cure;
mod episode;
mod event;
mod exposure;
mod faults;
mod game;
mod report;
mod rising;
mod ruleset;
mod run_context;
mod verdict;
mod vocabulary;

pub use action::{ActionId, ActionKind, ActionRequest, ActionSet, ActionSpec};
pub use agenda::Agenda;
pub use attendant::{Attendant, Staff};
pub use carrier::{Carrier, Damage, Route, Transmission};
pub use case::{CaseInfo, CaseStatus, Covers, Ending, Knowledge, Phase, Spread};
pub use check::{CheckKind, CheckRecord, CheckSpec, Outcome, Source};
pub use coating::Coating;
pub use common::{Common, MINUTES, SharedScene};
pub use context::{
    AreaEffect, CaseContext, CaseView, CreatureContext, DamageTaken, Healing, Pending,
};
pub use cure::{Cure, Severity};
pub use episode::Episode;
pub use event::{Alarm, Entry, EntryId, Event, Visibility};
pub use exposure::{CaseParams, Exposure, Inflicted, Manner};
pub use faults::{Fault, Faults};
pub use game::{Game, PatientView, Revive, WholePatient};
pub use report::{CardRow, Gauge, Next, Report};
pub use rising::Rising;
pub use ruleset::{Premise, Ruleset, RulesetInfo};
pub use run_context::{Answer, DiceOverrides, Question, RollId, Ruled, Ruling, RunContext};
pub use verdict::{Offer, Tone, Verdict};
pub use vocabulary::{Catalog, Vocabulary};

use crate::time::Duration;

/// Why a case that is still incubating cannot be made to save.
pub const NO_SAVE_YET: &str = "is still incubating, and has no save to roll";

/// The default interval in disease files.
pub fn daily() -> Duration {
    Duration::DAY
}
