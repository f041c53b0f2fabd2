//! What happens at 0 hit points, and the bleeding that can lead there.

use super::condition::{self, DOOMED, DRAINED, DYING, WOUNDED};
use crate::creature::{ActiveEffect, Cause, Creature, Effect, Hurt, Until};
use crate::dice::{Degree, Dice};
use crate::rules::{Alarm, CaseContext, CheckKind, CheckSpec};

/// The dying value that kills someone who is not doomed.
const DEAD_AT: i32 = 4;
const STOPS_BLEEDING: i32 = 15;

fn dead_at(creature: &Creature) -> i32 {
    DEAD_AT - creature.value_of(DOOMED)
}

/// The hit points that being drained takes from the maximum.
pub(super) fn drain(creature: &Creature) -> i32 {
    creature.value_of(DRAINED).saturating_mul(creature.sheet.level())
}

/// Whether its conditions alone are enough to kill it.
pub(super) fn is_past_saving(creature: &Creature) -> bool {
    creature.value_of(DYING) >= dead_at(creature) || drain(creature) >= creature.sheet.hp()
}

/// Records a blow that leaves the creature at 0, and says whether it kills.
pub(super) fn fall(creature: &mut Creature, cause: &Cause) -> bool {
    let dying = match creature.value_of(DYING) {
        0 => 1 + creature.value_of(WOUNDED),
        dying => dying + 1,
    };
    creature.active_effects.retain(|active| active.effect.condition() != Some(DYING));
    let effect = Effect::Valued(DYING, dying);
    creature.active_effects.push(ActiveEffect::new(effect, Until::Removed, cause));
    dying >= dead_at(creature)
}

/// Trades dying for wounded, in a creature that has hit points again.
pub(super) fn get_up(creature: &mut Creature) {
    let is_dying = |active: &&ActiveEffect| active.effect.condition() == Some(DYING);
    let Some(dying) = creature.active_effects.iter().find(is_dying) else { return };
    let wounded = Effect::Valued(WOUNDED, creature.value_of(WOUNDED) + 1);
    let wounded = ActiveEffect { effect: wounded, ..dying.clone() };
    creature.active_effects.retain(|it| !matches!(it.effect.condition(), Some(DYING | WOUNDED)));
    creature.active_effects.push(wounded);
}

fn flat_check(creature: &Creature, dc: i32, why: &'static str) -> CheckSpec {
    CheckSpec::new(creature, CheckKind::other("Flat check"), 0, dc, why)
}

/// Settles at once whether a dying creature lives. A carer steadies it with no roll.
pub fn roll_out<C>(cx: &mut CaseContext<C>) {
    let mut dying = cx.creature().value_of(DYING);
    if dying == 0 || !cx.creature().is_alive() {
        return;
    }
    cx.alarm(Alarm::Collapse);
    cx.tell(format_args!("is down at 0 hit points, and dying {dying}"));
    if cx.staff.carer.as_ref().is_some_and(|carer| !carer.is(cx.creature())) {
        cx.tell("is steadied by the carer");
        dying = 0;
    }
    while dying > 0 {
        dying += match cx.check(flat_check(cx.creature(), 10 + dying, "to pull through")).degree {
            Degree::CriticalSuccess => -2,
            Degree::Success => -1,
            Degree::Failure => 1,
            Degree::CriticalFailure => 2,
        };
        if dying >= dead_at(cx.creature()) {
            return cx.kill();
        }
    }
    cx.ease(DYING, i32::MAX, |_| true);
    condition::raise(WOUNDED, cx.creature().value_of(WOUNDED) + 1, cx);
}

/// Rolls persistent damage until a flat check ends it or the creature is down.
pub fn bleed<C>(dice: &Dice, cx: &mut CaseContext<C>) {
    cx.tell("is bleeding");
    loop {
        cx.harm(Hurt::Hp, dice);
        if !cx.creature().is_alive() || cx.creature().hp() == 0 {
            return;
        }
        let check = flat_check(cx.creature(), STOPS_BLEEDING, "to stop the bleeding");
        if cx.check(check.regraded(|degree| Degree::of(degree.passed()))).passed() {
            return;
        }
    }
}
