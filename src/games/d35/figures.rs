//! Scores, hit points and conditions, as 3.5 works them out.

use strum::VariantArray;

use super::condition::{self, DISABLED, EXHAUSTED, FATIGUED, HELPLESS, PARALYZED};
use super::{COLD, D35};
use crate::creature::{
    Ability, Arithmetic, Cause, Condition, Creature, Effect, Energy, Hurt, Roll, modifier,
};
use crate::dice::Degree;
use crate::words::Text;

/// Hit points at which a creature dies of wounds.
const DEAD_AT: i32 = -10;

/// Maximum hit points at this Con score.
fn hardiness_at(creature: &Creature, con: Option<i32>) -> i32 {
    let (hp, level) = (creature.sheet.hp(), creature.sheet.level());
    let shift = modifier(con) - modifier(creature.sheet.score(Ability::Con));
    (hp + level * shift).max(hp.min(level))
}

/// Maximum hit points with only Con loss taken off.
fn hardiness(creature: &Creature) -> i32 {
    hardiness_at(creature, D35.score(creature, Ability::Con))
}

fn natural_hardiness(creature: &Creature) -> i32 {
    hardiness_at(creature, creature.natural(Ability::Con))
}

/// The hit points that Con loss is not taking. They count only while that Con is lost.
fn spared(creature: &Creature) -> i32 {
    if creature.spared_hp == 0 {
        return 0;
    }
    let lost = creature.sheet.hp() - natural_hardiness(creature);
    creature.spared_hp.min(lost).min(creature.wounds())
}

/// Hit points with only damage and drain to Con counted.
fn natural_hp(creature: &Creature) -> i32 {
    natural_hardiness(creature) - creature.wounds() + spared(creature)
}

fn unclipped_hp(creature: &Creature) -> i32 {
    hardiness(creature) - creature.wounds() + spared(creature)
}

fn is_knocked_out(creature: &Creature) -> bool {
    creature.nonlethal() > D35.hp(creature)
}

fn is_empty(creature: &Creature, abilities: &[Ability]) -> bool {
    abilities.iter().any(|&ability| D35.score(creature, ability) == Some(0))
}

impl Arithmetic for D35 {
    fn word(&self) -> &'static str {
        "3.5"
    }

    fn score(&self, creature: &Creature, ability: Ability) -> Option<i32> {
        let natural = creature.natural(ability)?;
        if creature.active_effects.is_empty() {
            return Some(natural);
        }
        let floor = if ability == Ability::Int { 0 } else { natural.min(1) };
        let sapped = match ability {
            Ability::Str | Ability::Dex => {
                condition::in_force(creature.effects()).map(|it| it.saps(ability)).sum()
            }
            _ => 0,
        };
        Some(((natural - creature.lowered(ability)).max(floor) - sapped).max(0))
    }

    fn modifier(&self, creature: &Creature, ability: Ability) -> i32 {
        modifier(self.score(creature, ability))
    }

    /// Penalties from different diseases add up.
    fn adjustment(&self, creature: &Creature, roll: Roll, sparing: &Cause) -> i32 {
        if creature.active_effects.is_empty() {
            return 0;
        }
        let effects = creature.effects_sparing(sparing);
        let direct = effects.clone().filter_map(|effect| match effect {
            Effect::Modifier(on, by) => Some((*on, *by)),
            _ => None,
        });
        let implied = condition::in_force(effects).flat_map(|it| it.rolls.iter().copied());
        direct.chain(implied).filter(|(on, _)| on.reaches(roll)).map(|(_, by)| by).sum()
    }

    fn degree(&self, is_save: bool, face: Option<i32>, margin: i32) -> Degree {
        match face {
            Some(natural @ (1 | 20)) if is_save => Degree::of(natural == 20),
            _ => Degree::of(margin >= 0),
        }
    }

    /// Con that is only lowered for a time never costs the last hit point.
    fn hp(&self, creature: &Creature) -> i32 {
        let hp = match unclipped_hp(creature) {
            ..=0 => natural_hp(creature).min(1),
            hp => hp,
        };
        hp.min(self.max_hp(creature))
    }

    fn hp_in_full(&self, creature: &Creature) -> i32 {
        // Nothing is spared of sickness.
        let unspared = (spared(creature) - creature.harm.total(Hurt::Hp)).max(0);
        let hp = (unclipped_hp(creature) - unspared).min(self.max_hp(creature));
        hp - creature.harm.total(Hurt::Sickness) / 2
    }

    fn max_hp(&self, creature: &Creature) -> i32 {
        creature.lowered_maximum(hardiness(creature))
    }

    fn least_hp(&self, _: &Creature) -> i32 {
        DEAD_AT + 1
    }

    fn healable_wounds(&self, creature: &Creature) -> i32 {
        let whole = hardiness(creature);
        let clipped = whole - creature.lowered_maximum(whole);
        (creature.harm.total(Hurt::Hp) - spared(creature) - clipped).max(0)
    }

    fn taken(&self, creature: &Creature, energy: Energy, dealt: i32) -> i32 {
        /// The resistance at which vulnerability adds nothing.
        const WARDED: i32 = 30;
        if energy == Energy::Fire {
            return (dealt - self.adjustment(creature, Roll::FireResistance, &None)).max(0);
        }
        let resists = creature.sheet.number(COLD).unwrap_or(0);
        let taken = match (creature.has(&Effect::ColdVulnerable), resists) {
            (false, _) => dealt.saturating_sub(resists).max(0),
            (true, 0) => dealt + dealt / 2,
            (true, _) => dealt + (dealt / 2).min(WARDED - resists).max(0),
        };
        if creature.has(&Effect::HalvesCold) { (taken + 1) / 2 } else { taken }
    }

    /// A loss of Con leaves a hit point a Hit Die, or what there was if less.
    fn suffer(&self, creature: &mut Creature, hurt: Hurt, points: i32, cause: &Cause) -> bool {
        if !matches!(hurt, Hurt::Damage(Ability::Con) | Hurt::Drain(Ability::Con)) {
            creature.harm.add(hurt, points, cause);
            return matches!(hurt, Hurt::Hp | Hurt::Sickness) && self.hp(creature) <= DEAD_AT;
        }
        creature.spared_hp = spared(creature);
        let least = natural_hp(creature).min(creature.sheet.level());
        creature.harm.add(hurt, points, cause);
        creature.spared_hp += (least - natural_hp(creature)).max(0);
        creature.natural(Ability::Con) == Some(0)
    }

    fn clip_hp(&self, creature: &mut Creature) {
        creature.spared_hp = spared(creature);
        let whole = hardiness(creature);
        let excess =
            whole - creature.wounds() + creature.spared_hp - creature.lowered_maximum(whole);
        if excess > 0 {
            creature.harm.add(Hurt::Hp, excess, &None);
        }
    }

    fn conditions(&self, creature: &Creature) -> Vec<(Condition, Option<i32>)> {
        let mut conditions: Vec<_> = creature.effects().filter_map(Effect::condition).collect();
        if creature.is_alive() {
            let senseless = is_empty(creature, &[Ability::Int, Ability::Wis, Ability::Cha])
                && !conditions.contains(&Condition::COMATOSE);
            if is_knocked_out(creature) || senseless {
                conditions.push(Condition::UNCONSCIOUS);
            } else if self.hp(creature) == 0 {
                conditions.push(DISABLED);
            }
            conditions.extend(is_empty(creature, Ability::VARIANTS).then_some(HELPLESS));
        }
        conditions.sort();
        conditions.dedup();
        if conditions.contains(&EXHAUSTED) {
            conditions.retain(|condition| *condition != FATIGUED);
        }
        conditions.into_iter().map(|condition| (condition, None)).collect()
    }

    fn can_act(&self, creature: &Creature) -> bool {
        let stops =
            |it| matches!(it, Condition::COMATOSE | Condition::UNCONSCIOUS | HELPLESS | PARALYZED);
        !is_knocked_out(creature)
            && !is_empty(creature, Ability::VARIANTS)
            && !creature.effects().filter_map(Effect::condition).any(stops)
    }

    fn totals(&self, creature: &Creature) -> Vec<Effect> {
        let implied = condition::in_force(creature.effects()).flat_map(|it| {
            let rolls = it.rolls.iter().map(|&(roll, by)| Effect::Modifier(roll, by));
            rolls.chain(it.skill.map(|(name, by)| Effect::Skill(Text::new_static(name), by)))
        });
        Effect::summed(implied.chain(creature.effects().cloned()))
    }
}
