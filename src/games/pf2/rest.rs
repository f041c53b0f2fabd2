//! A night's rest, which ends each morning.

use super::Feat;
use super::condition::{DOOMED, DRAINED, FATIGUED, WOUNDED};
use crate::creature::{Ability, ActiveEffect, Bar, Cause, Condition, Creature, Effect, Until};
use crate::rules::{CreatureContext, Healing};
use crate::time::Duration;

/// The diseases that forbid recovery from a condition.
fn locking(creature: &Creature, condition: Condition) -> impl Iterator<Item = &Cause> {
    let lock = Effect::Bars(Bar::Easing(condition));
    let locks = creature.active_effects.iter().filter(move |active| active.effect == lock);
    locks.filter(|active| active.suppressed.is_none()).map(|active| &active.cause)
}

fn is_eased(creature: &Creature, active: &ActiveEffect) -> bool {
    active.until == Until::Removed
        && match active.effect.condition() {
            Some(condition @ (DRAINED | DOOMED | FATIGUED)) => {
                locking(creature, condition).all(|cause| *cause != active.cause)
            }
            Some(WOUNDED) => creature.hp() == creature.max_hp(),
            _ => false,
        }
}

pub fn would_help(creature: &Creature) -> bool {
    creature.active_effects.iter().any(|it| is_eased(creature, it)) || creature.has_healable_hp()
}

/// The maximum returns before the healing, so that the night can fill it.
pub fn night(cx: &mut CreatureContext) {
    let pace = if Feat::FastRecovery.of(cx.creature()) { 2 } else { 1 };
    for (condition, by) in [(DRAINED, pace), (DOOMED, 1), (FATIGUED, 1)] {
        ease(condition, by, cx);
    }
    let creature = cx.creature();
    if creature.has_healable_hp() {
        let in_bed = creature.orders.resting_since.is_some_and(|at| cx.now() - at >= Duration::DAY);
        let points = creature.modifier(Ability::Con).max(1) * creature.sheet.level() * pace;
        cx.heal_hp(if in_bed { 2 * points } else { points }, Healing::Rest);
    }
    ease(WOUNDED, i32::MAX, cx);
}

fn ease(condition: Condition, by: i32, cx: &mut CreatureContext) {
    let creature = cx.creature();
    let mut copies =
        creature.active_effects.iter().filter(|it| it.effect.condition() == Some(condition));
    if copies.any(|active| is_eased(creature, active)) {
        let locked: Vec<_> = locking(creature, condition).cloned().collect();
        cx.ease(condition, by, |it| it.until == Until::Removed && !locked.contains(&it.cause));
    }
}
