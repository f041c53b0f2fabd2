//! The PF1 rules that hold under every disease ruleset. What they keep from 3.5 is done by 3.5.

mod figures;
mod magic;
mod remedy;

pub use magic::{OwnSpell, REMOVED_SICKNESS, SICKNESS_BONUS, delayed_until, ends, needs_check};
pub use remedy::{Remedy, kit_bonus};

use super::d35::{self, D35, Spell};
use crate::creature::{Cause, Condition, Creature, Effect, Field, OwnKind, Until};
use crate::rules::{
    ActionRequest, ActionSet, CaseView, CheckSpec, Covers, CreatureContext, Game, Inflicted,
    PatientView, Verdict, Vocabulary, WholePatient,
};
use crate::time::{Duration, Instant};

#[derive(Debug)]
pub struct Pf1;

pub const DYING: Condition = Condition::new("dying");
pub const FRIGHTENED: Condition = d35::condition::FRIGHTENED;
pub const INSANE: Condition = Condition::new("insane");

pub const SPEED: Field = Field::own("speed", "Speed in feet; 30 by default", OwnKind::Bonus);

const FIELDS: [Field; d35::FIELDS.len() + 1] = joined(d35::FIELDS, &[SPEED]);
const CONDITIONS: [Condition; d35::condition::ALL.len() + 3] =
    joined(d35::condition::ALL, &[DYING, FRIGHTENED, INSANE]);

const fn joined<T: Copy, const N: usize>(first: &[T], second: &[T]) -> [T; N] {
    let mut all = [first[0]; N];
    let (head, tail) = all.split_at_mut(first.len());
    head.copy_from_slice(first);
    tail.copy_from_slice(second);
    all
}

pub fn speed(creature: &Creature) -> i32 {
    creature.sheet.number(SPEED).unwrap_or(30)
}

impl Game for Pf1 {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            actions: &[Spell::SPECS, OwnSpell::SPECS, Remedy::SPECS, d35::Scene::SPECS],
            fields: &FIELDS,
            conditions: &CONDITIONS,
            ..D35.vocabulary()
        }
    }

    fn awaits_morning(&self, creature: &Creature, covers: Covers) -> bool {
        D35.awaits_morning(creature, covers)
    }

    fn rest_for_a_day(&self, covers: Covers, cx: &mut CreatureContext) {
        d35::rest::day(covers, kit_bonus(cx.creature()), cx);
    }

    fn awaits_hour(&self, creature: &Creature) -> bool {
        D35.awaits_hour(creature)
    }

    fn rest_for_an_hour(&self, cx: &mut CreatureContext) {
        D35.rest_for_an_hour(cx);
    }

    fn compounds(
        &self,
        creature: &Creature,
        effect: &Effect,
        cause: &Cause,
        now: Instant,
    ) -> Option<(Effect, Until)> {
        D35.compounds(creature, effect, cause, now)
    }

    fn give_condition(&self, effect: Effect, lasts: Option<Duration>, cx: &mut CreatureContext) {
        D35.give_condition(effect, lasts, cx);
    }

    fn inflict(&self, act: &ActionRequest, last_stage: u8) -> Result<Inflicted, &'static str> {
        let level = act.among().and_then(OwnSpell::level).unwrap_or(d35::CONTAGION_LEVEL);
        // The spell's DC is for the first save alone.
        Ok(Inflicted { later_dc: None, ..d35::contagion(act, level, last_stage)? })
    }

    fn foreign_check(&self, act: &ActionRequest, case: &CaseView) -> Option<CheckSpec> {
        needs_check(act, case.creature, case.dc())
    }

    fn judge(&self, act: &ActionRequest, patient: &PatientView) -> Verdict {
        match (remedy::judge(act, patient), magic::judge(act, patient)) {
            (Verdict::Unrelated, Verdict::Unrelated) => D35.judge(act, patient),
            (Verdict::Unrelated, verdict) | (verdict, _) => verdict,
        }
    }

    fn apply(&self, act: &ActionRequest, patient: &mut dyn WholePatient) {
        let was_dead = !patient.view().creature.is_alive();
        D35.apply(act, patient);
        if was_dead {
            return magic::after_revival(act, &mut patient.context());
        }
        remedy::apply(act, &mut patient.context());
        magic::cast(act, patient);
    }
}
