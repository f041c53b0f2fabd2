//! Ability damage by twos, and the other figures in which PF1 departs from 3.5.

use strum::VariantArray;

use super::Pf1;
use crate::creature::{Ability, Condition, Creature, Effect, Hurt, modifier};
use crate::games::d35::condition::STAGGERED;
use crate::games::d35::figures::{Scoring, sapped};
use crate::text;

fn damage(creature: &Creature, ability: Ability) -> i32 {
    creature.harm.total(Hurt::Damage(ability))
}

/// What damage and penalties together take off everything that the ability feeds.
fn penalty(creature: &Creature, ability: Ability) -> i32 {
    (damage(creature, ability) + creature.lowered(ability) + sapped(creature, ability)) / 2
}

impl Scoring for Pf1 {
    const WORD: &'static str = "pf1";
    const SIGHT: &'static str = "Perception by sight";
    const WINDED: Option<Condition> = Some(STAGGERED);

    /// Only drain changes the score.
    fn written_score(creature: &Creature, ability: Ability) -> Option<i32> {
        let score = creature.sheet.score(ability)?;
        Some((score - creature.harm.total(Hurt::Drain(ability))).max(0))
    }

    fn unwritten_damage(creature: &Creature, ability: Ability) -> Option<i32> {
        creature.sheet.score(ability).map(|_| damage(creature, ability))
    }

    fn working_modifier(creature: &Creature, ability: Ability) -> i32 {
        let score = Self::written_score(creature, ability);
        score.map_or(0, |_| modifier(score) - penalty(creature, ability))
    }

    fn natural_con(creature: &Creature) -> i32 {
        modifier(Self::written_score(creature, Ability::Con)) - damage(creature, Ability::Con) / 2
    }

    fn dead_at(creature: &Creature) -> i32 {
        -Self::written_score(creature, Ability::Con).unwrap_or(0)
    }

    /// A penalty never knocks anyone out.
    fn collapse(creature: &Creature) -> [Option<Condition>; 2] {
        let spent = Ability::VARIANTS.iter().any(|&ability| creature.natural(ability) == Some(0));
        [spent.then_some(Condition::UNCONSCIOUS), None]
    }

    fn overflow(creature: &Creature, points: i32) -> i32 {
        (creature.nonlethal() + points - creature.max_hp()).clamp(0, points)
    }

    fn unwritten_modifiers(creature: &Creature) -> Vec<Effect> {
        // Con feeds only Fort and hit points, which are shown already.
        let shown = Ability::VARIANTS
            .iter()
            .filter(|&&ability| ability != Ability::Con && creature.sheet.score(ability).is_some());
        let fed = |ability| match ability {
            Ability::Dex => text!("Dex rolls and AC"),
            _ => text!("{ability} rolls"),
        };
        shown.map(|&it| Effect::Skill(fed(it), -penalty(creature, it))).collect()
    }
}
