//! What follows from a creature's harm and effects in any game.

use super::{
    Ability, ActiveEffect, Bar, Cause, Condition, Creature, Effect, Field, Hurt, OwnKind, Slot,
    Until,
};

impl Creature {
    fn in_force(&self) -> impl Iterator<Item = &ActiveEffect> + Clone {
        self.active_effects.iter().filter(|active| active.suppressed.is_none())
    }

    /// The effects in force now.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.in_force().map(|active| &active.effect)
    }

    /// The same, less the passing effects of one disease, such as an episode.
    pub fn effects_sparing(&self, disease: &Cause) -> impl Iterator<Item = &Effect> + Clone {
        let is_spared = |active: &ActiveEffect| {
            active.until != Until::Stage && active.cause.is_some() && active.cause == *disease
        };
        self.in_force().filter(move |active| !is_spared(active)).map(|active| &active.effect)
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.effects().any(|other| other == effect)
    }

    /// The highest value at which a condition is borne: 1 if it takes none, and 0 if it is not.
    pub fn value_of(&self, condition: Condition) -> i32 {
        let values = self.effects().map(|effect| match *effect {
            Effect::Valued(borne, value) if borne == condition => value,
            Effect::Condition(borne) => i32::from(borne == condition),
            _ => 0,
        });
        values.max().unwrap_or(0)
    }

    fn sum(&self, points: impl Fn(&Effect) -> Option<i32>) -> i32 {
        self.effects().filter_map(points).sum()
    }

    /// The score less damage and drain alone: what thresholds and death go by.
    pub fn natural(&self, ability: Ability) -> Option<i32> {
        self.sheet.score(ability).map(|score| (score - self.harm.lost(ability)).max(0))
    }

    /// Takes away just enough damage, and then drain, to leave the score at 1 or more.
    pub fn spare_last_point(&mut self, ability: Ability) {
        let mut excess = self.harm.lost(ability) + 1 - self.sheet.score(ability).unwrap_or(1);
        for hurt in [Hurt::Damage(ability), Hurt::Drain(ability)] {
            excess -= self.harm.remove(hurt, excess, |_| true);
        }
    }

    /// The points that effects have taken off a score for as long as they last.
    pub fn lowered(&self, ability: Ability) -> i32 {
        self.sum(|effect| match effect {
            Effect::Lowers(of, points, _) if *of == ability => Some(*points),
            _ => None,
        })
    }

    /// What effects leave of maximum hit points that would otherwise be `whole`.
    pub fn lowered_maximum(&self, whole: i32) -> i32 {
        let (mut all_but_one, mut all) = (0, 0);
        for effect in self.effects() {
            match effect {
                Effect::MaxHp(points) => all_but_one += points,
                Effect::MaxHpToNone(points) => all += points,
                _ => {}
            }
        }
        ((whole - all_but_one).max(1) - all).max(0)
    }

    /// The hit points missed in a fight: wounds, and half of all [`Hurt::Sickness`].
    pub fn wounds(&self) -> i32 {
        self.harm.total(Hurt::Hp) + (self.harm.total(Hurt::Sickness) + 1) / 2
    }

    pub fn nonlethal(&self) -> i32 {
        self.harm.sum(|loss| matches!(loss.hurt, Hurt::Nonlethal | Hurt::Starvation))
    }

    pub fn has_healable_hp(&self) -> bool {
        self.harm.iter().any(|loss| match loss.hurt {
            Hurt::Sickness => !self.is_barred(loss.hurt, &loss.cause),
            Hurt::Hp => self.healable_wounds() > 0 && !self.is_barred(loss.hurt, &loss.cause),
            _ => false,
        })
    }

    pub fn has_healable_damage(&self) -> bool {
        let mut losses = self.harm.iter();
        losses.any(|loss| {
            matches!(loss.hurt, Hurt::Damage(_)) && !self.is_barred(loss.hurt, &loss.cause)
        })
    }

    /// The points of this kind that nothing locks against healing.
    pub fn unbarred(&self, hurt: Hurt) -> i32 {
        self.harm.sum(|loss| loss.hurt == hurt && !self.is_barred(hurt, &loss.cause))
    }

    /// Each pool on the sheet, with its name and its maximum now.
    pub fn pools(&self) -> impl Iterator<Item = (Field, &'static str, i32)> {
        self.sheet.own_numbers().filter_map(|(field, whole)| {
            let Slot::Own(OwnKind::Pool(name)) = field.slot else { return None };
            let lost = self.sum(|effect| match effect {
                Effect::Pool(of, points) if of == name => Some(*points),
                _ => None,
            });
            Some((field, name, (whole - lost).max(0)))
        })
    }

    /// Whether any damage from `cause` remains to this ability, or with `None` to any.
    pub fn is_damaged_by(&self, cause: &Cause, ability: Option<Ability>) -> bool {
        self.harm.iter().any(|loss| {
            matches!(loss.hurt, Hurt::Damage(hit) if ability.is_none_or(|wanted| wanted == hit))
                && loss.cause == *cause
        })
    }

    /// Whether only magic heals the harm of this cause.
    pub fn needs_magic(&self, cause: &Cause) -> bool {
        self.in_force().any(|active| {
            matches!(active.effect, Effect::Bars(Bar::OwnRest)) && active.cause == *cause
        })
    }

    /// Whether there is harm of a `wanted` kind that rest is not locked out of.
    pub fn rest_reaches(&self, wanted: impl Fn(Hurt) -> bool) -> bool {
        self.harm.iter().any(|loss| wanted(loss.hurt) && !self.needs_magic(&loss.cause))
    }

    /// Whether harm of this kind and cause is locked against all healing.
    pub fn is_barred(&self, hurt: Hurt, cause: &Cause) -> bool {
        self.in_force().any(|active| match (&active.effect, hurt) {
            (Effect::Bars(Bar::AbilityHealing), Hurt::Damage(_))
            | (Effect::Bars(Bar::HitPoints), Hurt::Hp) => true,
            (Effect::Bars(Bar::OwnDamage), Hurt::Damage(_))
            | (Effect::Bars(Bar::OwnWounds), Hurt::Hp | Hurt::Nonlethal)
            | (Effect::Bars(Bar::OwnDrain), Hurt::Drain(_))
            | (Effect::Bars(Bar::Sickness), Hurt::Sickness) => active.cause == *cause,
            _ => false,
        })
    }
}
