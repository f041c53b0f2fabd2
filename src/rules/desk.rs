//! What every patient shares while one action runs: the clock, the log, and dice given in advance.

use super::{Alarm, Entry, Test};
use crate::creature::{Cause, CreatureId};
use crate::dice::Loaded;
use crate::time::Instant;
use crate::words::Text;

#[derive(Debug)]
pub struct Desk {
    pub now: Instant,
    /// Whether an encounter is open.
    pub encounter: bool,
    pub script: Script,
    /// `None` in a forecast, which then builds no events at all.
    pub entries: Option<Vec<Entry>>,
    /// The gravest turn that a watched creature has taken.
    pub alarm: Option<(Alarm, CreatureId)>,
    /// The first die that was wanted from the table and not yet given.
    pub question: Option<Question>,
    /// Damage that the patient's other cases have yet to hear of.
    pub blow: Option<Blow>,
    pub spill: Option<Spill>,
    pub(super) answered: usize,
}

impl Desk {
    /// A desk that keeps no log.
    pub fn silent(now: Instant, encounter: bool) -> Self {
        Self {
            now,
            encounter,
            script: Script::default(),
            entries: None,
            alarm: None,
            question: None,
            blow: None,
            spill: None,
            answered: 0,
        }
    }

    pub fn new(now: Instant, encounter: bool, script: Script) -> Self {
        Self { script, entries: Some(Vec::new()), ..Self::silent(now, encounter) }
    }

    pub fn lines(&self) -> usize {
        self.entries.as_ref().map_or(0, Vec::len)
    }

    /// The GM's ruling on the roll that the next line will record.
    pub(super) fn ruling(&self) -> Option<Ruling> {
        let mut rulings = self.script.rulings.iter();
        rulings.rfind(|(line, _)| *line == self.lines()).map(|(_, ruling)| *ruling)
    }
}

/// Everything that decides a roll other than the campaign's own dice.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Script {
    pub loaded: Loaded,
    /// The table's dice so far, in the order asked for.
    pub answers: Vec<Answer>,
    /// Whether there is anyone to ask for more.
    pub asks: bool,
    /// Rulings, each on the line of the action that records the roll.
    pub rulings: Vec<(usize, Ruling)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Face(u8),
    Total(i32),
    /// The program rolls it after all.
    Roll,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// The disease that calls for it, if one does.
    pub disease: Cause,
    pub test: Box<Test>,
}

impl Question {
    /// The total that an answer comes to and whether it passes, unless it is left to the program.
    pub fn result(&self, answer: Answer) -> Option<(i32, bool)> {
        match answer {
            Answer::Face(face) => {
                Some((i32::from(face) + self.test.bonus, self.test.outcome(face.into()).passed))
            }
            Answer::Total(total) => Some((total, total >= self.test.dc)),
            Answer::Roll => None,
        }
    }
}

/// Hit points lost at one go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Blow {
    pub points: i32,
    /// How many of them were cold damage.
    pub cold: i32,
}

/// Something that a scene does to those near the patient.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spill {
    /// This many, picked at random among those who could catch it, are exposed.
    Outbreak(i32),
    /// Each takes this much damage, and is exposed at most once a day.
    Burn(i32),
}
