//! Exhaustion, hit points and two-dice rolls, as each edition works them out.

use super::condition::{EXHAUSTION, INCAPACITATING, POISONED, VULNERABLE};
use super::{Edition, Mark, dying, sheet};
use crate::creature::{
    Ability, Arithmetic, Cause, Condition, Creature, Effect, Energy, Hurt, Roll, Save, Terms,
    Tests, modifier,
};
use crate::dice::{Degree, RollMode};
use crate::text;
use crate::words::Text;

pub const DEADLY_EXHAUSTION: i32 = 6;

/// What each level of exhaustion adds in 2014.
const STEPS: [&str; 5] = [
    "disadvantage on ability checks",
    "half speed",
    "disadvantage on attacks and saves",
    "half max hp",
    "speed 0",
];
const HAMPERS_SAVES: i32 = 3;
const HALVES_MAXIMUM: i32 = 4;

/// The harm of this kind, less that of any suppressed disease.
fn felt(creature: &Creature, hurt: Hurt) -> i32 {
    creature.harm.sum(|loss| loss.hurt == hurt && !Mark::Dormant.is_from(&loss.cause, creature))
}

pub fn exhaustion(creature: &Creature) -> i32 {
    felt(creature, Hurt::Exhaustion).min(DEADLY_EXHAUSTION)
}

impl Edition {
    /// Turns hit points above the maximum into wounds, which are put down to `cause`.
    fn clip(self, creature: &mut Creature, cause: &Cause) {
        let excess = creature.sheet.hp() - creature.wounds() - self.max_hp(creature);
        if excess > 0 {
            creature.harm.add(Hurt::Hp, excess, cause);
        }
    }

    /// What exhaustion takes off every d20 test.
    fn penalty(self, creature: &Creature) -> i32 {
        match self {
            Self::Original => 0,
            Self::Revised => -2 * exhaustion(creature),
        }
    }
}

impl Arithmetic for Edition {
    fn word(&self) -> &'static str {
        match self {
            Self::Original => "5e",
            Self::Revised => "5e-2024",
        }
    }

    fn two_dice(&self, mode: RollMode) -> Option<&'static str> {
        mode.name()
    }

    fn terms(&self) -> &'static Terms {
        &sheet::TERMS
    }

    fn printed_save(&self, creature: &Creature, save: Save) -> i32 {
        let sheet = &creature.sheet;
        sheet.typed_save(save).unwrap_or_else(|| modifier(sheet.score(save.ability())))
    }

    fn score(&self, creature: &Creature, ability: Ability) -> Option<i32> {
        Some((creature.sheet.score(ability)? - creature.lowered(ability)).max(1))
    }

    fn modifier(&self, creature: &Creature, ability: Ability) -> i32 {
        modifier(self.score(creature, ability))
    }

    fn adjustment(&self, creature: &Creature, roll: Roll, sparing: &Cause) -> i32 {
        let direct = creature.effects_sparing(sparing).map(|effect| match effect {
            Effect::Modifier(on, by) if on.reaches(roll) => *by,
            _ => 0,
        });
        direct.sum::<i32>() + if Roll::All.reaches(roll) { self.penalty(creature) } else { 0 }
    }

    /// The only save that is rolled here is Con, and the only skill Medicine.
    fn roll_mode(&self, creature: &Creature, roll: Roll) -> RollMode {
        let tired = |level| *self == Self::Original && exhaustion(creature) >= level;
        let hampered = |ability, on| creature.has(&Effect::Disadvantage(ability, on));
        let unwell = || tired(1) || creature.has(&Effect::Condition(POISONED));
        let disadvantage = match roll {
            Roll::Fort => tired(HAMPERS_SAVES) || hampered(Ability::Con, Tests::Saves),
            Roll::Skills => unwell() || hampered(Ability::Wis, Tests::Checks),
            Roll::AbilityChecks => unwell(),
            _ => false,
        };
        RollMode { advantage: false, disadvantage }
    }

    fn degree(&self, _: bool, _: Option<i32>, margin: i32) -> Degree {
        Degree::of(margin >= 0)
    }

    fn hp(&self, creature: &Creature) -> i32 {
        (creature.sheet.hp() - creature.wounds()).clamp(0, self.max_hp(creature))
    }

    fn hp_in_full(&self, creature: &Creature) -> i32 {
        self.hp(creature)
    }

    fn max_hp(&self, creature: &Creature) -> i32 {
        let left = creature.lowered_maximum(creature.sheet.hp()) - felt(creature, Hurt::Maximum);
        match left {
            2.. if *self == Self::Original && exhaustion(creature) >= HALVES_MAXIMUM => left / 2,
            _ => left.max(0),
        }
    }

    fn least_hp(&self, _: &Creature) -> i32 {
        0
    }

    fn healable_wounds(&self, creature: &Creature) -> i32 {
        self.max_hp(creature) - self.hp(creature)
    }

    fn taken(&self, creature: &Creature, _: Energy, dealt: i32) -> i32 {
        self.taken_plain(creature, dealt)
    }

    fn taken_plain(&self, creature: &Creature, dealt: i32) -> i32 {
        if creature.has(&Effect::Condition(VULNERABLE)) { dealt.saturating_mul(2) } else { dealt }
    }

    fn suffer(&self, creature: &mut Creature, hurt: Hurt, points: i32, cause: &Cause) -> bool {
        if hurt != Hurt::Hp {
            creature.harm.add(hurt, points, cause);
            self.clip(creature, cause);
            let withered = *self == Self::Revised && self.max_hp(creature) == 0;
            return withered || exhaustion(creature) == DEADLY_EXHAUSTION;
        }
        let hp = self.hp(creature);
        creature.harm.add(hurt, points.min(hp), cause);
        let massive = points > hp && points - hp >= self.max_hp(creature);
        massive || hp == 0 && dying::is_hit(creature)
    }

    fn clip_hp(&self, creature: &mut Creature) {
        self.clip(creature, &None);
        if !creature.active_effects.is_empty() && self.hp(creature) > 0 {
            dying::forget(creature);
        }
    }

    fn conditions(&self, creature: &Creature) -> Vec<(Condition, Option<i32>)> {
        let borne = creature.effects().filter_map(Effect::condition).filter(|it| *it != EXHAUSTION);
        let mut conditions: Vec<_> = borne.map(|condition| (condition, None)).collect();
        if let level @ 1.. = exhaustion(creature) {
            conditions.push((EXHAUSTION, Some(level)));
        }
        if creature.is_alive() && self.hp(creature) == 0 {
            conditions.push((Condition::UNCONSCIOUS, None));
        }
        conditions.sort();
        conditions.dedup();
        conditions
    }

    fn can_act(&self, creature: &Creature) -> bool {
        let mut borne = creature.effects().filter_map(Effect::condition);
        self.hp(creature) > 0 && !borne.any(|condition| INCAPACITATING.contains(&condition))
    }

    fn totals(&self, creature: &Creature) -> Vec<Effect> {
        let level = exhaustion(creature);
        let steps = if *self == Self::Original { level as usize } else { 0 };
        let implied = STEPS.iter().take(steps).map(|step| Effect::Note(Text::new_static(step)));
        let penalties = [
            Effect::Skill(text!("on d20 tests"), self.penalty(creature)),
            Effect::Skill(text!("ft of speed"), self.penalty(creature) / 2 * 5),
        ];
        let totals = Effect::summed(penalties.into_iter().chain(creature.effects().cloned()));
        totals.into_iter().chain(implied).collect()
    }
}
