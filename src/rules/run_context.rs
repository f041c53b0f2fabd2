//! What every patient shares while one action runs: the clock, the log, and dice given in advance.

use serde::{Deserialize, Serialize};

use super::{Alarm, CheckSpec, Entry, Game};
use crate::creature::{Cause, CreatureId};
use crate::dice::Loaded;
use crate::time::Instant;
use crate::words::Text;

#[derive(Clone)]
pub struct RunContext {
    pub game: &'static dyn Game,
    pub now: Instant,
    /// Whether an encounter is open.
    pub encounter: bool,
    pub overrides: DiceOverrides,
    /// `None` in a forecast, which then builds no events at all.
    pub entries: Option<Vec<Entry>>,
    /// The gravest turn that a watched creature has taken.
    pub alarm: Option<(Alarm, CreatureId)>,
    /// The first die that was wanted from the table and not yet given.
    pub question: Option<Question>,
    /// The answers that have been used, each with its roll.
    pub heard: Vec<(RollId, Answer)>,
    /// Whether another run of the same action asks the table, and this one uses what it `heard`.
    pub overhears: bool,
    /// What treatment has cost, for a forecast to add up.
    pub silver: i64,
}

impl RunContext {
    /// One that keeps no log.
    pub fn silent(game: &'static dyn Game, now: Instant, encounter: bool) -> Self {
        Self {
            game,
            now,
            encounter,
            overrides: DiceOverrides::default(),
            entries: None,
            alarm: None,
            question: None,

            heard: Vec::new(),
            overhears: false,
            silver: 0,
        }
    }

    pub fn new(
        game: &'static dyn Game,
        now: Instant,
        encounter: bool,
        overrides: DiceOverrides,
    ) -> Self {
        Self { overrides, entries: Some(Vec::new()), ..Self::silent(game, now, encounter) }
    }

    pub fn lines(&self) -> usize {
        self.entries.as_ref().map_or(0, Vec::len)
    }

    /// The roll that the next line will record.
    pub(super) fn next_roll(&self, who: CreatureId, cause: &Cause) -> RollId {
        RollId::after(self.entries.iter().flatten(), self.now, Some(who), cause)
    }

    /// The GM's ruling on that roll.
    pub(super) fn ruling(&self, who: CreatureId, cause: &Cause) -> Option<Ruling> {
        let mut rulings = self.overrides.rulings.iter().filter(|ruled| ruled.roll.who == Some(who));
        rulings.rfind(|ruled| ruled.roll == self.next_roll(who, cause)).map(|ruled| ruled.ruling)
    }
}

/// Picks out a roll of an action in a way that holds when other creatures' rolls go otherwise.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollId {
    at: Instant,
    pub who: Option<CreatureId>,
    cause: Cause,
    /// The rolls before it with all of the above the same.
    earlier: usize,
}

impl RollId {
    /// The roll that follows these lines of its action.
    pub fn after<'a>(
        lines: impl DoubleEndedIterator<Item = &'a Entry>,
        at: Instant,
        who: Option<CreatureId>,
        cause: &Cause,
    ) -> Self {
        let at_once = lines.rev().take_while(|line| line.at == at);
        let alike = |line: &&Entry| line.who == who && line.disease == *cause && line.is_roll();
        Self { at, who, cause: cause.clone(), earlier: at_once.filter(alike).count() }
    }
}

/// The GM's word on one roll.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruled {
    /// Its line in the action, which puts rulings in order.
    pub line: usize,
    pub roll: RollId,
    pub ruling: Ruling,
}

/// Everything that decides a roll other than the campaign's own dice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceOverrides {
    pub loaded: Loaded,
    /// The table's dice so far, in the order asked for.
    pub answers: Vec<Answer>,
    /// Whether there is anyone to ask for more.
    pub asks: bool,
    pub rulings: Vec<Ruled>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Face(u8),
    Total(i32),
    /// The program rolls it after all.
    Roll,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    Pass,
    Fail,
    /// Roll again, on dice from this seed.
    Reroll(u64),
}

/// A d20 that a player is to roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub at: Instant,
    pub roller: Text,
    /// Whom the roll is for, who may be the roller.
    pub patient: CreatureId,
    /// The disease that calls for it, if one does.
    pub disease: Cause,
    pub check: Box<CheckSpec>,
}

impl Question {
    /// The total that an answer comes to and whether it passes, unless it is left to the program.
    pub fn result(&self, answer: Answer) -> Option<(i32, bool)> {
        match answer {
            Answer::Face(face) => {
                Some((i32::from(face) + self.check.bonus, self.check.outcome(face.into()).passed()))
            }
            Answer::Total(total) => Some((total, self.check.graded(None, total).passed())),
            Answer::Roll => None,
        }
    }
}
