//! Long rests, nights without one, and Hit Dice.

use super::actions::{AMOUNT, COUNT};
use super::sheet::HIT_DIE;
use super::{Edition, Mark, Order, exhaustion};
use crate::creature::{Ability, Bar, Cause, Creature, Effect, Hurt};
use crate::dice::Dice;
use crate::rules::{ActionRequest, CaseContext, CreatureContext, Healing, Tone, Verdict};
use crate::text;

/// Whether the creature finished a long rest this morning. Ask only at or after 08:00.
pub fn was_taken(creature: &Creature) -> bool {
    !Mark::Unrested.is_on(creature) && !creature.orders.has(Order::Sleepless)
}

fn heals(creature: &Creature) -> bool {
    !creature.has(&Effect::Bars(Bar::NaturalHealing)) && creature.has_healable_hp()
}

fn eases_exhaustion(edition: Edition, creature: &Creature) -> bool {
    let unfed = edition == Edition::Original && creature.orders.has(Order::Unfed);
    removable_exhaustion(creature) > 0 && !unfed && !Mark::RestKeepsExhaustion.is_on(creature)
}

/// The diseases, or the lack of one, whose toll on the maximum a long rest gives back.
fn restored(edition: Edition, creature: &Creature) -> impl Iterator<Item = &Cause> {
    let losses = creature.harm.iter().filter(move |loss| {
        edition == Edition::Revised
            && loss.hurt == Hurt::Maximum
            && !Mark::RestKeepsMaximum.is_from(&loss.cause, creature)
    });
    losses.map(|loss| &loss.cause)
}

/// Whether the next morning would change anything.
pub(super) fn matters(edition: Edition, creature: &Creature) -> bool {
    let marks = [Mark::Vigil, Mark::Unrested, Mark::SpentHitDice];
    creature.effects().any(|effect| marks.iter().any(|mark| mark.is(effect)))
        || creature.hp() == 0
        || eases_exhaustion(edition, creature)
        || heals(creature) && !Mark::PoorHealing.is_on(creature)
        || restored(edition, creature).next().is_some()
}

pub(super) fn morning(edition: Edition, cx: &mut CreatureContext) {
    Mark::Unrested.clear(cx);
    if Mark::Vigil.is_on(cx.creature()) || cx.creature().hp() == 0 {
        Mark::Vigil.clear(cx);
        Mark::Unrested.set(1, cx);
    }
    if !was_taken(cx.creature()) {
        return;
    }
    if eases_exhaustion(edition, cx.creature()) {
        shed_exhaustion(cx);
    }
    let restored: Vec<_> = restored(edition, cx.creature()).cloned().collect();
    if !restored.is_empty() {
        cx.heal_from(Hurt::Maximum, i32::MAX, |cause| restored.contains(cause));
    }
    if heals(cx.creature()) && !Mark::PoorHealing.is_on(cx.creature()) {
        cx.heal_hp(cx.creature().healable_wounds(), Healing::Rest);
    }
    let dice = cx.creature().sheet.level();
    let regained = if edition == Edition::Original { (dice / 2).max(1) } else { dice };
    match Mark::SpentHitDice.count(cx.creature()) - regained {
        left @ 1.. => Mark::SpentHitDice.set(left, cx),
        _ => Mark::SpentHitDice.clear(cx),
    }
}

/// The levels of exhaustion that no disease holds in place.
pub fn removable_exhaustion(creature: &Creature) -> i32 {
    match exhaustion(creature) {
        0 => 0,
        level => (level - Mark::FixedExhaustion.count(creature)).max(0),
    }
}

/// Takes away a level of exhaustion, if any is free to go.
pub fn shed_exhaustion<C>(cx: &mut CaseContext<C>) {
    let creature = cx.creature();
    if removable_exhaustion(creature) == 0 {
        return;
    }
    let felt = creature.harm.iter().filter(|loss| {
        loss.hurt == Hurt::Exhaustion && !Mark::Dormant.is_from(&loss.cause, creature)
    });
    let loosest = felt.min_by_key(|loss| Mark::FixedExhaustion.is_from(&loss.cause, creature));
    if let Some(source) = loosest.map(|loss| loss.cause.clone()) {
        cx.heal_from(Hurt::Exhaustion, 1, |cause| *cause == source);
    }
}

pub(super) fn judge_vigil(creature: &Creature) -> Verdict {
    if Mark::Vigil.is_on(creature) {
        return Verdict::unfit("is settled already");
    }
    Verdict::fits(Tone::Neutral, "no healing at 08:00, and nothing that waits on a rest")
}

pub(super) fn judge_order(edition: Edition, act: &ActionRequest) -> Verdict {
    match (act.among(), edition) {
        (Some(Order::Sleepless), _) => {
            Verdict::fits(Tone::Harms, "no healing, and no save that waits on a rest")
        }
        (Some(Order::Unfed), Edition::Original) => {
            Verdict::fits(Tone::Harms, "long rests lift no exhaustion")
        }
        (Some(Order::Periapt), Edition::Original) => {
            Verdict::fits(Tone::Neutral, "no disease can be caught")
        }
        (Some(Order::Periapt), Edition::Revised) => {
            Verdict::fits(Tone::Neutral, "advantage against being poisoned")
        }
        _ => Verdict::Unrelated,
    }
}

pub(super) fn judge_hit_dice(act: &ActionRequest, creature: &Creature) -> Verdict {
    let left = creature.sheet.level() - Mark::SpentHitDice.count(creature);
    if creature.healable_wounds() == 0 || creature.hp() == 0 {
        Verdict::Unrelated
    } else if act.args.number(COUNT).unwrap_or(1) > left {
        Verdict::unfit(text!("takes more than the {} left", left.max(0)))
    } else {
        Verdict::helps(text!("{left} left, each d{} + Con", hit_die(creature)))
    }
}

fn hit_die(creature: &Creature) -> u32 {
    creature.sheet.number(HIT_DIE).map_or(8, i32::unsigned_abs)
}

pub(super) fn spend_hit_dice(act: &ActionRequest, cx: &mut CreatureContext) {
    let (count, creature) = (act.args.number(COUNT).unwrap_or(1), cx.creature());
    let dice =
        Dice::new(count.unsigned_abs(), hit_die(creature), count * creature.modifier(Ability::Con));
    let spent = Mark::SpentHitDice.count(creature) + count;
    let rolled = act.args.number(AMOUNT).unwrap_or_else(|| cx.roll("Hit Dice", &dice)).max(0);
    Mark::SpentHitDice.set(spent, cx);
    let points = if Mark::PoorHealing.is_on(cx.creature()) { rolled / 2 } else { rolled };
    if cx.heal_hp(points, Healing::Rest) == 0 {
        cx.tell("regains no hit points");
    }
}
