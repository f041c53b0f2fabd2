//! Why a command was not carried out.

use crate::creature::{Creature, FieldError};
use crate::limits;
use crate::rules::Question;
use crate::time::DateError;
use crate::words::{Text, Unknown};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A creature's name, and the rest of a sentence about it.
    #[error("{0} {1}")]
    About(Text, Text),
    /// A creature, a measure, and the rest of a sentence about the measure.
    #[error("{0}: {1} {2}")]
    Unfit(Text, Text, Text),
    #[error("{0} needs the {1}")]
    Lacks(Text, &'static str),
    #[error("nobody is selected")]
    Nobody,
    #[error("a creature needs a name")]
    Nameless,
    #[error("there is already a creature called {0}")]
    NameTaken(Text),
    #[error("the roster holds at most {} creatures", limits::ROSTER)]
    RosterFull,
    #[error("{disease} has stages {first} to {last}")]
    NoSuchStage { disease: Text, first: u8, last: u8 },
    #[error("{0}")]
    Needs(&'static str),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error(transparent)]
    Date(#[from] DateError),
    #[error("nothing is due; advance by a duration instead")]
    NothingDue,
    #[error(
        "a campaign lasts at most {} days, and one advance {}",
        limits::CAMPAIGN_DAYS,
        limits::DAYS
    )]
    TooFar,
    #[error(
        "that is too much for one advance (over {} timers or {} log lines); take shorter steps",
        limits::STEPS,
        limits::ACTION_LINES
    )]
    TooMuchWork,
    #[error("the log holds at most {} lines; carry on in a new campaign", limits::LOG_LINES)]
    LogFull,
    #[error("there is nothing to {0}")]
    NothingTo(&'static str),
    #[error("no action led to the campaign as it stands, so there is no roll to change")]
    NoLastAction,
    #[error("there is no action {0} in the history")]
    NoSuchAction(usize),
    #[error("action {0} is missing from the history, or damaged; rewind to another")]
    Lost(usize),
    #[error("action {0} cannot be run again; undo it and do it afresh")]
    CannotRerun(usize),
    #[error("the history does not reach the morning of day {0}")]
    NoSuchDay(i64),
    #[error(
        "day {day} began during action {during}, which cannot be played again as it happened; \
         `rewind {before}` goes to just before it"
    )]
    Unrecorded { day: i64, during: usize, before: usize },
    #[error("the last action made {0} rolls, and that is not one of them")]
    NoSuchRoll(usize),
    #[error("that roll neither passes nor fails; reroll it instead")]
    NotACheck,
    /// Not a fault: run the command again with the answer.
    #[error("{} must roll a d20", .0.roller)]
    NeedsDie(Question),
}

impl Refusal {
    pub(super) fn about(creature: &Creature, rest: impl Into<Text>) -> Self {
        Self::About(creature.name().clone(), rest.into())
    }
}
