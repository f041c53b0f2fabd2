//! The [`Game`] trait: what is true of every creature in a campaign, whatever ails it.

use super::{
    ActionRequest, ActionSpec, CaseView, CheckSpec, Covers, CreatureContext, Inflicted, Verdict,
    Vocabulary,
};
use crate::creature::{ActiveEffect, Arithmetic, Cause, Condition, Creature, Effect, Until};
use crate::time::{Duration, Instant};

pub trait Game: Arithmetic {
    /// Its sheet, conditions, kinds of harm, and general spells and remedies.
    fn vocabulary(&self) -> Vocabulary;

    /// Whether a morning would do anything for the creature. Only then does it have that timer.
    fn awaits_morning(&self, creature: &Creature, covers: Covers) -> bool;

    /// A day's natural healing, of the kinds that it `covers`.
    fn rest_for_a_day(&self, covers: Covers, cx: &mut CreatureContext);

    /// The scene that takes away the coming night's rest, in a game where much hangs on one.
    fn vigil(&self) -> Option<&'static ActionSpec> {
        None
    }

    /// Whether an hour would do anything for the creature.
    fn awaits_hour(&self, _creature: &Creature) -> bool {
        false
    }

    /// How long that hour is for the creature, since one who is dying cannot wait so long.
    fn short_wait(&self, _creature: &Creature) -> Duration {
        Duration::HOUR
    }

    fn rest_for_an_hour(&self, _cx: &mut CreatureContext) {}

    /// The most patients that one carer can tend.
    fn most_tended(&self, _carer: &Creature) -> usize {
        6
    }

    /// Whether being one's own carer is as good as having another.
    fn allows_self_care(&self) -> bool {
        false
    }

    /// What else comes of `effect` from `cause`, asked just before it is added.
    fn compounds(
        &self,
        _creature: &Creature,
        _effect: &Effect,
        _cause: &Cause,
        _now: Instant,
    ) -> Option<(Effect, Until)> {
        None
    }

    /// Whether a condition has a value, as in "drained 2".
    fn takes_a_value(&self, _condition: Condition) -> bool {
        false
    }

    /// Gives a condition on the GM's word. With no length, it ends as the game has it end.
    fn give_condition(&self, effect: Effect, lasts: Option<Duration>, cx: &mut CreatureContext);

    /// How a spell inflicts a disease of so many stages, or why it cannot.
    fn inflict(&self, act: &ActionRequest, last_stage: u8) -> Result<Inflicted, &'static str>;

    /// The check that a spell needs to work on a case whose ruleset was written for another game,
    /// and asks for none.
    fn foreign_check(&self, _act: &ActionRequest, _case: &CaseView) -> Option<CheckSpec> {
        None
    }

    /// What an action would do to the creature itself, apart from what its cases make of it.
    fn judge(&self, act: &ActionRequest, patient: &PatientView) -> Verdict;

    /// Does that, once the cases have had their turn. A spell comes here even if it is unrelated.
    fn apply(&self, act: &ActionRequest, patient: &mut dyn WholePatient);
}

/// A patient as a game may read them.
#[derive(Debug, Clone)]
pub struct PatientView<'a> {
    pub now: Instant,
    pub creature: &'a Creature,
    /// The running diseases that have their own rule for magic against their conditions.
    pub keeping_conditions: Vec<&'a Cause>,
}

impl PatientView<'_> {
    /// The condition, if general magic may end it.
    pub fn free_condition(&self, active: &ActiveEffect) -> Option<Condition> {
        let passing =
            matches!(active.until, Until::Time(_) | Until::Rested { .. } | Until::Removed);
        let free = passing && !self.keeping_conditions.contains(&&active.cause);
        match active.effect {
            Effect::Condition(condition) | Effect::Valued(condition, _) if free => Some(condition),
            _ => None,
        }
    }
}

/// A patient as a game may change them. The cases are out of a game's reach but for this.
pub trait WholePatient {
    fn view(&self) -> PatientView<'_>;

    /// The creature as a whole, on its own dice.
    fn context(&mut self) -> CreatureContext<'_>;

    /// Lifts effects, each in its own case's name, and says whether there were any.
    fn lift(&mut self, matches: &dyn Fn(&ActiveEffect) -> bool) -> bool;

    /// Lets each case take its share of a cure, and returns what is left to heal as usual.
    fn absorb_cure(&mut self, points: i32) -> i32;

    /// Names to the players every case that the GM is not keeping from them.
    fn diagnose(&mut self);

    fn revive(&mut self, how: Revive);
}

/// How much comes back with the dead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Revive {
    /// Barely alive, and still with any magical disease.
    Barely,
    /// In full health.
    Whole,
    /// Barely alive, and free of every disease, on the GM's word.
    Overruled,
}
