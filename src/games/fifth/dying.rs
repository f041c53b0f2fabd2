//! Life at 0 hit points: death saves, first aid, and waking.

use super::Mark;
use crate::creature::{ActiveEffect, Bar, Creature, Effect, Hurt, Until};
use crate::dice::Dice;
use crate::rules::{
    ActionRequest, Alarm, Attendant, CheckKind, CheckSpec, CreatureContext, Verdict,
};

const DC: i32 = 10;
/// The passes that steady, and the failures that kill.
const DECIDING: i32 = 3;

pub fn is_dying(creature: &Creature) -> bool {
    creature.hp() == 0 && !Mark::Stable.is_on(creature)
}

/// Whether time alone will change anything for a creature that is down.
pub fn is_pending(creature: &Creature) -> bool {
    creature.hp() == 0 && (!Mark::Stable.is_on(creature) || can_wake(creature))
}

fn can_wake(creature: &Creature) -> bool {
    creature.has_healable_hp() && !creature.has(&Effect::Bars(Bar::NaturalHealing))
}

/// A round of dying, or an hour of lying stable.
pub fn linger(cx: &mut CreatureContext) {
    if is_dying(cx.creature()) {
        return save(cx);
    }
    match Mark::Stable.count(cx.creature()) {
        hours @ 2.. => Mark::Stable.set(hours - 1, cx),
        _ if cx.creature().hp() == 0 => _ = cx.heal(Hurt::Hp, 1),
        _ => {}
    }
}

fn save(cx: &mut CreatureContext) {
    let outcome =
        cx.check(CheckSpec::new(cx.creature(), CheckKind::other("Death save"), 0, DC, ""));
    if outcome.natural == Some(20) && cx.heal(Hurt::Hp, 1) > 0 {
        return;
    }
    let mark = if outcome.passed() { Mark::DeathSavesPassed } else { Mark::DeathSavesFailed };
    let count = mark.count(cx.creature()) + if outcome.natural == Some(1) { 2 } else { 1 };
    match (outcome.passed(), count >= DECIDING) {
        (true, true) => steady(cx),
        (false, true) => cx.kill(),
        (passed, false) => {
            mark.set(count, cx);
            if !passed {
                cx.alarm(Alarm::Countdown);
            }
        }
    }
    if !cx.creature().is_alive() {
        Mark::DeathSavesPassed.clear(cx);
        Mark::DeathSavesFailed.clear(cx);
    }
}

fn steady(cx: &mut CreatureContext) {
    Mark::DeathSavesPassed.clear(cx);
    Mark::DeathSavesFailed.clear(cx);
    cx.tell("is stable");
    let hours = cx.roll("hours until waking", &Dice::d(4));
    Mark::Stable.set(hours, cx);
}

/// Damage at 0 hit points is a failed death save. Says whether it is the last.
pub fn is_hit(creature: &mut Creature) -> bool {
    let (mark, effects) = (Mark::DeathSavesFailed, &mut creature.active_effects);
    effects.retain(|active| !Mark::Stable.is(&active.effect));
    let failed = mark.count(creature) + 1;
    creature.active_effects.retain(|active| !mark.is(&active.effect));
    creature.active_effects.push(ActiveEffect::new(mark.effect(failed), Until::Removed, &None));
    failed >= DECIDING
}

/// Clears the count of one who is up again.
pub fn forget(creature: &mut Creature) {
    let marks = [Mark::Stable, Mark::DeathSavesPassed, Mark::DeathSavesFailed];
    creature.active_effects.retain(|active| !marks.iter().any(|mark| mark.is(&active.effect)));
}

fn first_aid(healer: &Attendant) -> CheckSpec {
    healer.heal_check(DC, "to stabilise")
}

pub fn judge_aid(act: &ActionRequest, creature: &Creature) -> Verdict {
    match &act.by {
        _ if !is_dying(creature) => Verdict::Unrelated,
        Some(healer) => Verdict::helps("ends the death saves").on(&first_aid(healer)),
        None => Verdict::unfit("needs by=NAME or heal=N"),
    }
}

pub fn aid(act: &ActionRequest, cx: &mut CreatureContext) {
    if act.by.as_ref().is_some_and(|healer| cx.check(first_aid(healer)).passed()) {
        steady(cx);
    }
}
