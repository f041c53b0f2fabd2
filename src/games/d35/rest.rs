//! Natural healing, and the fatigue that rest ends.

use super::condition::{EXHAUSTED, FATIGUED};
use crate::creature::{Cause, Condition, Creature, Effect, Hurt, Until};
use crate::rules::{Covers, CreatureContext, Healing};
use crate::time::{Duration, Instant};

/// The Heal DC at which a carer doubles a day's healing.
const LONG_TERM_CARE: i32 = 15;
const ENDS_FATIGUE: Duration = Duration::minutes(8 * 60);
const EASES_EXHAUSTION: Duration = Duration::HOUR;
const TIRED: Effect = Effect::Condition(FATIGUED);

pub fn would_heal(creature: &Creature, covers: Covers) -> bool {
    let is_damage = |hurt| matches!(hurt, Hurt::Damage(_));
    let is_wound = |hurt| matches!(hurt, Hurt::Hp | Hurt::Sickness);
    covers.abilities && creature.rest_reaches(is_damage) && creature.has_healable_damage()
        || covers.hp && creature.rest_reaches(is_wound) && creature.has_healable_hp()
}

/// A point to each ability and a hit point a level, doubled by bed rest and again by a carer.
pub fn day(covers: Covers, kit: i32, cx: &mut CreatureContext) {
    if !would_heal(cx.creature(), covers) || !cx.heals_naturally() {
        return;
    }
    // Nobody gives long-term care to themselves.
    let carer = cx.staff.carer.as_ref().filter(|carer| !carer.is(cx.creature()));
    let care = carer.map(|carer| {
        carer.heal_check(LONG_TERM_CARE, "to speed healing").plus("healer's kit", kit)
    });
    let tended = care.is_some_and(|check| cx.check(check).passed());
    let rate = 1 << (u8::from(cx.creature().is_resting()) + u8::from(tended));
    if covers.abilities {
        cx.mend_abilities(rate);
    }
    if covers.hp {
        cx.heal_hp(rate * cx.creature().sheet.level(), Healing::Rest);
    }
}

fn exhaustion(now: Instant) -> (Effect, Until) {
    (Effect::Condition(EXHAUSTED), Until::rested(now, EASES_EXHAUSTION))
}

/// Fatigue on top of fatigue from another cause makes exhaustion.
pub fn second_fatigue(
    creature: &Creature,
    effect: &Effect,
    cause: &Cause,
    now: Instant,
) -> Option<(Effect, Until)> {
    let mut fatigues = creature.active_effects.iter().filter(|active| active.effect == TIRED);
    let is_second =
        *effect == TIRED && creature.has(&TIRED) && fatigues.all(|active| active.cause != *cause);
    is_second.then(|| exhaustion(now))
}

/// Fatigue or exhaustion that only rest or magic ends.
pub fn tire(condition: Condition, cx: &mut CreatureContext) {
    let exhausts = condition == EXHAUSTED;
    let eased = if exhausts { cx.now() + EASES_EXHAUSTION } else { cx.now() };
    cx.add_effect(TIRED, Until::rested(eased, ENDS_FATIGUE));
    if exhausts {
        let (effect, until) = exhaustion(cx.now());
        cx.add_effect(effect, until);
    }
}
