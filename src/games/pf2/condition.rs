//! The conditions, their figures, and how those with an ending of their own are given.

use super::dying;
use crate::creature::{Condition, Creature, Effect, Roll, Until};
use crate::rules::{CaseContext, CreatureContext};
use crate::time::Duration;

pub const BLINDED: Condition = Condition::new("blinded");
pub const CLUMSY: Condition = Condition::new("clumsy");
pub const CONFUSED: Condition = Condition::new("confused");
pub const CONTROLLED: Condition = Condition::new("controlled");
pub const DAZZLED: Condition = Condition::new("dazzled");
pub const DEAFENED: Condition = Condition::new("deafened");
pub const DOOMED: Condition = Condition::new("doomed");
pub const DRAINED: Condition = Condition::new("drained");
pub const DYING: Condition = Condition::new("dying");
pub const ENFEEBLED: Condition = Condition::new("enfeebled");
pub const FATIGUED: Condition = Condition::new("fatigued");
pub const FRIGHTENED: Condition = Condition::new("frightened");
pub const OFF_GUARD: Condition = Condition::new("off-guard");
pub const PARALYZED: Condition = Condition::new("paralyzed");
pub const SICKENED: Condition = Condition::new("sickened");
pub const SLOWED: Condition = Condition::new("slowed");
pub const STUPEFIED: Condition = Condition::new("stupefied");
pub const UNCONSCIOUS: Condition = Condition::UNCONSCIOUS;
pub const WOUNDED: Condition = Condition::new("wounded");

pub const ALL: &[Condition] = &[
    BLINDED,
    CLUMSY,
    CONFUSED,
    CONTROLLED,
    DAZZLED,
    DEAFENED,
    DOOMED,
    DRAINED,
    DYING,
    ENFEEBLED,
    FATIGUED,
    FRIGHTENED,
    OFF_GUARD,
    PARALYZED,
    SICKENED,
    SLOWED,
    STUPEFIED,
    UNCONSCIOUS,
    WOUNDED,
];

pub fn takes_a_value(condition: Condition) -> bool {
    matches!(
        condition,
        CLUMSY
            | DOOMED
            | DRAINED
            | DYING
            | ENFEEBLED
            | FRIGHTENED
            | SICKENED
            | SLOWED
            | STUPEFIED
            | WOUNDED
    )
}

/// Whether it ends in its own way, and not with the stage that gave it.
pub fn lingers(condition: Condition) -> bool {
    matches!(condition, DRAINED | DOOMED | FATIGUED | FRIGHTENED | WOUNDED)
}

/// The condition that an effect gives, with its value, which is 1 if it takes none.
pub fn valued(effect: &Effect) -> Option<(Condition, i32)> {
    match *effect {
        Effect::Condition(condition) => Some((condition, 1)),
        Effect::Valued(condition, value) => Some((condition, value)),
        _ => None,
    }
}

fn effect_of(condition: Condition, value: i32) -> Effect {
    (condition, takes_a_value(condition).then_some(value)).into()
}

/// The status bonus or penalty that one effect puts on a roll.
pub(super) fn status(effect: &Effect, roll: Roll) -> i32 {
    use Roll::{AbilityChecks, AbilityDcs, Ac, Attack, Fort, Reflex, Skills, Will};
    if let Effect::Modifier(on, by) = *effect {
        return if on.reaches(roll) { by } else { 0 };
    }
    let Some((condition, value)) = valued(effect) else { return 0 };
    match (roll, condition) {
        (Fort, DRAINED)
        | (Will, STUPEFIED)
        | (Ac | Reflex, CLUMSY)
        | (Ac | Fort | Reflex | Will, FATIGUED)
        | (
            Ac | Fort | Reflex | Will | Attack | Skills | AbilityChecks | AbilityDcs,
            SICKENED | FRIGHTENED,
        ) => -value,
        (Ac | Reflex, UNCONSCIOUS) => -4,
        _ => 0,
    }
}

/// Bonuses and penalties of one type together: the best of the one and the worst of the other.
pub fn stacked(modifiers: impl IntoIterator<Item = i32>) -> i32 {
    let extremes = |(best, worst): (i32, i32), by: i32| (best.max(by), worst.min(by));
    let (best, worst) = modifiers.into_iter().fold((0, 0), extremes);
    best + worst
}

/// The status modifier to a roll of Int, Wis or Cha.
pub(super) fn on_the_mind(creature: &Creature) -> i32 {
    let general = creature.effects().map(|effect| status(effect, Roll::Skills));
    stacked(general.chain([-creature.value_of(STUPEFIED)]))
}

/// Raises a condition that [`lingers`] to `value`. It never lowers one.
pub fn raise<C>(condition: Condition, value: i32, cx: &mut CaseContext<C>) {
    if condition == FRIGHTENED {
        return frighten(value, cx);
    }
    let effects = cx.creature().active_effects.iter();
    let own = effects.filter(|it| it.until == Until::Removed && it.cause == *cx.cause());
    let before = own.filter_map(|it| valued(&it.effect)).find(|(borne, _)| *borne == condition);
    match before {
        Some((_, before)) if before >= value => return,
        Some((_, before)) => _ = cx.remove_quietly(&effect_of(condition, before)),
        None => {}
    }
    cx.add_effect(effect_of(condition, value), Until::Removed);
    if dying::is_past_saving(cx.creature()) {
        cx.kill();
    }
}

/// Each lower value outlasts the one above it by a round.
fn frighten<C>(value: i32, cx: &mut CaseContext<C>) {
    cx.add_effect_for(Effect::Valued(FRIGHTENED, value), Duration::ROUND);
    for lower in 1..value {
        let until = cx.now() + Duration::ROUND * (value - lower + 1);
        cx.add_quietly(Effect::Valued(FRIGHTENED, lower), Until::Time(until));
    }
}

/// Gives a condition on the GM's word, in place of whatever value they gave it before.
pub(super) fn give(effect: Effect, lasts: Option<Duration>, cx: &mut CreatureContext) {
    let Some((condition, value)) = valued(&effect) else {
        return cx.add_effect(effect, Until::Removed);
    };
    if let Some(lasts) = lasts {
        return cx.add_effect_for(effect_of(condition, value), lasts);
    }
    if condition == DYING {
        cx.wound_unheeded(cx.creature().hp());
    }
    let given = cx.creature().effects().filter(|it| it.condition() == Some(condition));
    for earlier in given.cloned().collect::<Vec<_>>() {
        cx.remove_quietly(&earlier);
    }
    raise(condition, value, cx);
}
