//! Degrees, modifiers, hit points and conditions, as PF2 works them out.

use itertools::Itertools;

use super::condition::{self, CONFUSED, CONTROLLED, OFF_GUARD, PARALYZED, UNCONSCIOUS, stacked};
use super::{Pf2, dying};
use crate::creature::{
    Ability, Arithmetic, Cause, Condition, Creature, Effect, Energy, Hurt, Roll, Terms, modifier,
};
use crate::dice::Degree;
use crate::words::Text;

const TERMS: Terms = Terms {
    abilities: &[Ability::Con],
    modifiers_only: true,
    healing: "Medicine",
    nonlethal: false,
    ..Terms::CLASSIC
};

const OFF_GUARD_PENALTY: i32 = -2;

fn is_down(creature: &Creature) -> bool {
    Pf2.hp(creature) == 0
}

fn has_any(creature: &Creature, conditions: &[Condition]) -> bool {
    creature.effects().filter_map(Effect::condition).any(|borne| conditions.contains(&borne))
}

impl Arithmetic for Pf2 {
    fn word(&self) -> &'static str {
        "pf2"
    }

    fn terms(&self) -> &'static Terms {
        &TERMS
    }

    fn score(&self, creature: &Creature, ability: Ability) -> Option<i32> {
        creature.sheet.score(ability)
    }

    fn modifier(&self, creature: &Creature, ability: Ability) -> i32 {
        modifier(creature.sheet.score(ability))
    }

    /// Every modifier that an effect gives is a status one. Nothing spares a disease's own saves.
    fn adjustment(&self, creature: &Creature, roll: Roll, _: &Cause) -> i32 {
        let down = matches!(roll, Roll::Ac | Roll::Reflex) && is_down(creature);
        let implied = down.then_some(&Effect::Condition(UNCONSCIOUS));
        let status =
            stacked(creature.effects().chain(implied).map(|it| condition::status(it, roll)));
        let off_guard = roll == Roll::Ac
            && (down || has_any(creature, &[OFF_GUARD, UNCONSCIOUS, PARALYZED, CONFUSED]));
        if off_guard { status + OFF_GUARD_PENALTY } else { status }
    }

    fn degree(&self, _: bool, face: Option<i32>, margin: i32) -> Degree {
        let by_total = match margin {
            10.. => Degree::CriticalSuccess,
            0.. => Degree::Success,
            -9.. => Degree::Failure,
            _ => Degree::CriticalFailure,
        };
        match face {
            Some(20) => by_total.shifted(1),
            Some(1) => by_total.shifted(-1),
            _ => by_total,
        }
    }

    /// `spared_hp` holds the drain that is already counted among the wounds.
    fn hp(&self, creature: &Creature) -> i32 {
        let newly_drained = (dying::drain(creature) - creature.spared_hp).max(0);
        (creature.sheet.hp() - creature.wounds() - newly_drained).clamp(0, self.max_hp(creature))
    }

    fn hp_in_full(&self, creature: &Creature) -> i32 {
        self.hp(creature)
    }

    fn max_hp(&self, creature: &Creature) -> i32 {
        creature.lowered_maximum(creature.sheet.hp() - dying::drain(creature))
    }

    fn least_hp(&self, _: &Creature) -> i32 {
        0
    }

    fn healable_wounds(&self, creature: &Creature) -> i32 {
        let locked = creature.harm.total(Hurt::Hp) - creature.unbarred(Hurt::Hp);
        (self.max_hp(creature) - self.hp(creature) - locked).max(0)
    }

    fn taken(&self, _: &Creature, _: Energy, dealt: i32) -> i32 {
        dealt
    }

    fn suffer(&self, creature: &mut Creature, hurt: Hurt, points: i32, cause: &Cause) -> bool {
        self.clip_hp(creature);
        let excess = points - self.hp(creature);
        creature.harm.add(hurt, points, cause);
        if hurt != Hurt::Hp || excess < 0 {
            return false;
        }
        // Hit points stop at 0. Plain wounds give way first, so that a lock keeps its whole tally.
        let plain = creature.harm.remove(hurt, excess, Option::is_none);
        creature.harm.remove(hurt, excess - plain, |other| other == cause);
        points >= 2 * self.max_hp(creature) || dying::fall(creature, cause)
    }

    /// The points lost on being drained become wounds, which stay when the maximum returns.
    fn clip_hp(&self, creature: &mut Creature) {
        if creature.active_effects.is_empty() && creature.wounds() <= creature.sheet.hp() {
            creature.spared_hp = 0;
            return;
        }
        let hp = self.hp(creature);
        match creature.sheet.hp() - hp - creature.wounds() {
            0 => {}
            lost @ 1.. => creature.harm.add(Hurt::Hp, lost, &None),
            below_zero => _ = creature.harm.remove(Hurt::Hp, -below_zero, |_| true),
        }
        creature.spared_hp = dying::drain(creature);
        if hp > 0 {
            dying::get_up(creature);
        }
    }

    fn conditions(&self, creature: &Creature) -> Vec<(Condition, Option<i32>)> {
        if !creature.is_alive() {
            return Vec::new();
        }
        let borne = creature.effects().filter_map(Effect::condition);
        let all = borne.chain(is_down(creature).then_some(UNCONSCIOUS)).sorted().dedup();
        all.map(|it| (it, condition::takes_a_value(it).then(|| creature.value_of(it).max(1))))
            .collect()
    }

    fn can_act(&self, creature: &Creature) -> bool {
        !is_down(creature) && !has_any(creature, &[UNCONSCIOUS, PARALYZED, CONFUSED, CONTROLLED])
    }

    fn totals(&self, creature: &Creature) -> Vec<Effect> {
        let general = [
            Effect::Modifier(Roll::Ac, self.adjustment(creature, Roll::Ac, &None)),
            Effect::Skill(
                Text::new_static("checks"),
                self.adjustment(creature, Roll::Skills, &None),
            ),
        ];
        let named = || {
            creature.effects().filter_map(|effect| match effect {
                Effect::Skill(name, by) => Some((name, *by)),
                _ => None,
            })
        };
        let particular = named().map(|(name, _)| name).unique().map(|name| {
            let alike = named().filter(|(other, _)| *other == name);
            Effect::Skill(name.clone(), stacked(alike.map(|(_, by)| by)))
        });
        general.into_iter().chain(particular).filter(|total| !total.is_void()).collect()
    }
}
