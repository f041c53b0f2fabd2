//! Scores, hit points and conditions, as 3.5 and the games built on it work them out.

use strum::VariantArray;

use super::condition::{self, DISABLED, EXHAUSTED, FATIGUED, HELPLESS, PARALYZED};
use super::{COLD, D35};
use crate::creature::{
    Ability, Arithmetic, Cause, Condition, Creature, Effect, Energy, Hurt, Roll, modifier,
};
use crate::dice::Degree;
use crate::words::Text;

/// The few points on which those games differ. The rest of their [`Arithmetic`] follows from these.
pub trait Scoring: Sync {
    const WORD: &'static str;
    /// The skills of noticing things by eye.
    const SIGHT: &'static str;

    fn written_score(creature: &Creature, ability: Ability) -> Option<i32>;

    /// The damage that the written score leaves out, if the game keeps any apart.
    fn unwritten_damage(_creature: &Creature, _ability: Ability) -> Option<i32> {
        None
    }

    fn working_modifier(creature: &Creature, ability: Ability) -> i32;

    /// The Con modifier with only damage and drain counted.
    fn natural_con(creature: &Creature) -> i32;

    /// The hit points at which a creature dies of wounds.
    fn dead_at(creature: &Creature) -> i32;

    /// The conditions that follow from its scores alone, any of which stops it acting.
    fn collapse(creature: &Creature) -> [Option<Condition>; 2];

    /// How much of this nonlethal damage is lethal after all.
    fn overflow(_creature: &Creature, _points: i32) -> i32 {
        0
    }

    /// What its game makes of nonlethal damage that equals its hit points.
    const WINDED: Option<Condition> = None;

    /// What abilities add to rolls that the written scores do not show.
    fn unwritten_modifiers(_creature: &Creature) -> Vec<Effect> {
        Vec::new()
    }
}

/// The points that conditions take off a score.
pub fn sapped(creature: &Creature, ability: Ability) -> i32 {
    match ability {
        Ability::Str | Ability::Dex => {
            condition::in_force(creature.effects()).map(|it| it.saps(ability)).sum()
        }
        _ => 0,
    }
}

impl Scoring for D35 {
    const WORD: &'static str = "3.5";
    const SIGHT: &'static str = "Search and Spot";

    fn written_score(creature: &Creature, ability: Ability) -> Option<i32> {
        let natural = creature.natural(ability)?;
        if creature.active_effects.is_empty() {
            return Some(natural);
        }
        let floor = if ability == Ability::Int { 0 } else { natural.min(1) };
        Some(((natural - creature.lowered(ability)).max(floor) - sapped(creature, ability)).max(0))
    }

    fn working_modifier(creature: &Creature, ability: Ability) -> i32 {
        modifier(Self::written_score(creature, ability))
    }

    fn natural_con(creature: &Creature) -> i32 {
        modifier(creature.natural(Ability::Con))
    }

    fn dead_at(_: &Creature) -> i32 {
        -10
    }

    fn collapse(creature: &Creature) -> [Option<Condition>; 2] {
        let is_empty = |abilities: &[Ability]| {
            abilities.iter().any(|&ability| Self::written_score(creature, ability) == Some(0))
        };
        [
            is_empty(&[Ability::Int, Ability::Wis, Ability::Cha]).then_some(Condition::UNCONSCIOUS),
            is_empty(Ability::VARIANTS).then_some(HELPLESS),
        ]
    }
}

/// Maximum hit points at this Con modifier.
fn hardiness_at(creature: &Creature, con: i32) -> i32 {
    let (hp, level) = (creature.sheet.hp(), creature.sheet.level());
    let shift = con - modifier(creature.sheet.score(Ability::Con));
    (hp + level * shift).max(hp.min(level))
}

/// Maximum hit points with only Con loss taken off.
fn hardiness<G: Scoring>(creature: &Creature) -> i32 {
    hardiness_at(creature, G::working_modifier(creature, Ability::Con))
}

fn natural_hardiness<G: Scoring>(creature: &Creature) -> i32 {
    hardiness_at(creature, G::natural_con(creature))
}

/// The hit points that Con loss is not taking. They count only while that Con is lost.
fn spared<G: Scoring>(creature: &Creature) -> i32 {
    if creature.spared_hp == 0 {
        return 0;
    }
    let lost = creature.sheet.hp() - natural_hardiness::<G>(creature);
    creature.spared_hp.min(lost).min(creature.wounds())
}

/// Hit points with only damage and drain to Con counted.
fn natural_hp<G: Scoring>(creature: &Creature) -> i32 {
    natural_hardiness::<G>(creature) - creature.wounds() + spared::<G>(creature)
}

fn unclipped_hp<G: Scoring>(creature: &Creature) -> i32 {
    hardiness::<G>(creature) - creature.wounds() + spared::<G>(creature)
}

fn is_knocked_out(creature: &Creature) -> bool {
    creature.nonlethal() > creature.hp()
}

impl<G: Scoring> Arithmetic for G {
    fn word(&self) -> &'static str {
        G::WORD
    }

    fn score(&self, creature: &Creature, ability: Ability) -> Option<i32> {
        G::written_score(creature, ability)
    }

    fn modifier(&self, creature: &Creature, ability: Ability) -> i32 {
        G::working_modifier(creature, ability)
    }

    fn damage_apart(&self, creature: &Creature, ability: Ability) -> Option<i32> {
        G::unwritten_damage(creature, ability)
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
        let hp = match unclipped_hp::<G>(creature) {
            ..=0 => natural_hp::<G>(creature).min(1),
            hp => hp,
        };
        hp.min(self.max_hp(creature))
    }

    fn hp_in_full(&self, creature: &Creature) -> i32 {
        // Nothing is spared of sickness.
        let unspared = (spared::<G>(creature) - creature.harm.total(Hurt::Hp)).max(0);
        let hp = (unclipped_hp::<G>(creature) - unspared).min(self.max_hp(creature));
        hp - creature.harm.total(Hurt::Sickness) / 2
    }

    fn max_hp(&self, creature: &Creature) -> i32 {
        creature.lowered_maximum(hardiness::<G>(creature))
    }

    fn least_hp(&self, creature: &Creature) -> i32 {
        G::dead_at(creature) + 1
    }

    fn healable_wounds(&self, creature: &Creature) -> i32 {
        let whole = hardiness::<G>(creature);
        let clipped = whole - creature.lowered_maximum(whole);
        (creature.harm.total(Hurt::Hp) - spared::<G>(creature) - clipped).max(0)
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
        let lethal = if hurt == Hurt::Nonlethal { G::overflow(creature, points) } else { 0 };
        if lethal > 0 {
            creature.harm.add(hurt, points - lethal, cause);
            return self.suffer(creature, Hurt::Hp, lethal, cause);
        }
        if !matches!(hurt, Hurt::Damage(Ability::Con) | Hurt::Drain(Ability::Con)) {
            creature.harm.add(hurt, points, cause);
            return matches!(hurt, Hurt::Hp | Hurt::Sickness)
                && self.hp(creature) <= G::dead_at(creature);
        }
        creature.spared_hp = spared::<G>(creature);
        let least = natural_hp::<G>(creature).min(creature.sheet.level());
        creature.harm.add(hurt, points, cause);
        creature.spared_hp += (least - natural_hp::<G>(creature)).max(0);
        creature.natural(Ability::Con) == Some(0) || least < 0 && least <= G::dead_at(creature)
    }

    fn clip_hp(&self, creature: &mut Creature) {
        creature.spared_hp = spared::<G>(creature);
        let whole = hardiness::<G>(creature);
        let excess =
            whole - creature.wounds() + creature.spared_hp - creature.lowered_maximum(whole);
        if excess > 0 {
            creature.harm.add(Hurt::Hp, excess, &None);
        }
    }

    fn conditions(&self, creature: &Creature) -> Vec<(Condition, Option<i32>)> {
        let mut conditions: Vec<_> = creature.effects().filter_map(Effect::condition).collect();
        if creature.is_alive() {
            let mut collapse: Vec<_> = G::collapse(creature).into_iter().flatten().collect();
            if conditions.contains(&Condition::COMATOSE) {
                collapse.retain(|condition| *condition != Condition::UNCONSCIOUS);
            }
            if is_knocked_out(creature) || collapse.contains(&Condition::UNCONSCIOUS) {
                conditions.push(Condition::UNCONSCIOUS);
            } else if self.hp(creature) == 0 {
                conditions.push(DISABLED);
            } else if self.hp(creature) == creature.nonlethal() {
                conditions.extend(G::WINDED);
            }
            conditions.extend(collapse);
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
            && G::collapse(creature) == [None; 2]
            && !creature.effects().filter_map(Effect::condition).any(stops)
    }

    fn totals(&self, creature: &Creature) -> Vec<Effect> {
        let implied = condition::in_force(creature.effects()).flat_map(|it| {
            let rolls = it.rolls.iter().map(|&(roll, by)| Effect::Modifier(roll, by));
            rolls.chain(it.sight.map(|by| Effect::Skill(Text::new_static(G::SIGHT), by)))
        });
        let all = implied.chain(creature.effects().cloned());
        Effect::summed(G::unwritten_modifiers(creature).into_iter().chain(all))
    }
}
