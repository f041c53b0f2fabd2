//! Dealing and healing points of harm.

use strum::VariantArray;

use super::CaseContext;
use crate::creature::{
    Ability, ActiveEffect, Bar, Cause, Corpse, Effect, Energy, Harm, Hurt, Until,
};
use crate::dice::Dice;
use crate::rules::{Alarm, Covers, Damage, Event};

/// Where hit points come back from, since a disease may hinder one and not the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Healing {
    Rest,
    Cure,
}

impl<C> CaseContext<'_, C> {
    /// Rolls and deals harm, and returns the points that landed.
    pub fn harm(&mut self, hurt: Hurt, dice: &Dice) -> i32 {
        let rolled = dice.roll(&mut self.next_line_dice());
        self.land(hurt, rolled, (!dice.is_flat()).then_some(dice))
    }

    pub fn harm_by(&mut self, hurt: Hurt, points: i32) -> i32 {
        self.land(hurt, points, None)
    }

    /// Deals damage that none of the creature's cases reacts to.
    pub fn wound_unheeded(&mut self, points: i32) {
        let heeded = self.pending.damage;
        self.harm_by(Hurt::Hp, points);
        self.pending.damage = heeded;
    }

    pub fn damage(&mut self, Damage(ability, dice): &Damage) -> i32 {
        self.harm(Hurt::Damage(*ability), dice)
    }

    /// Deals a hit through the creature's resistances, and returns what it took.
    pub fn hit(&mut self, energy: Energy, dealt: i32) -> i32 {
        let taken = self.harm_by(Hurt::Hp, self.creature.game.taken(self.creature, energy, dealt));
        if let (Energy::Cold, Some(damage)) = (energy, &mut self.pending.damage) {
            damage.cold += taken;
        }
        taken
    }

    fn land(&mut self, hurt: Hurt, points: i32, dice: Option<&Dice>) -> i32 {
        if !self.creature.is_alive() {
            return 0;
        }
        let room = match hurt {
            Hurt::Damage(ability) | Hurt::Drain(ability) => self.creature.room_for(hurt, ability),
            _ => i32::MAX,
        };
        let points = points.clamp(0, room);
        if hurt == Hurt::Sickness {
            self.log_sickness(self.creature.harm.total(hurt), points);
        } else if points > 0 || dice.is_some() {
            self.log(|| Event::Harmed(hurt, points, dice.cloned()));
        }
        if points == 0 {
            return 0;
        }
        let fatal = self.creature.game.0.suffer(self.creature, hurt, points, self.cause);
        if hurt == Hurt::Hp {
            self.pending.damage.get_or_insert_default().points += points;
        }
        if fatal {
            self.kill();
        }
        points
    }

    /// Makes `points` of an ability's loss permanent, using up damage before adding to it.
    pub fn drain_instead(&mut self, ability: Ability, points: i32) {
        let (harm, damage) = (&mut self.creature.harm, Hurt::Damage(ability));
        let own = harm.remove(damage, points, |cause| cause == self.cause);
        let turned = own + harm.remove(damage, points - own, |_| true);
        if turned > 0 {
            harm.add(Hurt::Drain(ability), turned, self.cause);
            self.tell(format_args!("loses {turned} {ability} for good"));
        }
        self.harm_by(Hurt::Drain(ability), points - turned);
    }

    /// Rewrites the creature's harm with no line in the log, for one who has just been raised.
    pub fn restate_harm(&mut self, change: impl FnOnce(&mut Harm)) {
        self.pending.changed = true;
        change(&mut self.creature.harm);
    }

    /// Kills the creature, of the disease in hand if there is one.
    pub fn kill(&mut self) {
        if self.creature.is_alive() {
            self.creature.corpse = Some(Box::new(Corpse::new(self.now(), self.cause.clone())));
            self.log(|| Event::Died);
            self.alarm(Alarm::Death);
        }
    }

    /// Heals whatever no bar protects, and returns the points healed.
    pub fn heal(&mut self, hurt: Hurt, points: i32) -> i32 {
        self.heal_from(hurt, points, |_| true)
    }

    /// The same, for only the harm that the disease in hand dealt.
    pub fn heal_own(&mut self, hurt: Hurt, points: i32) -> i32 {
        let own = self.cause;
        self.heal_from(hurt, points, |cause| cause == own)
    }

    /// The same, for only the causes that are `wanted`.
    pub fn heal_from(&mut self, hurt: Hurt, points: i32, wanted: impl Fn(&Cause) -> bool) -> i32 {
        let creature = &*self.creature;
        // A day's rest asks after every kind of harm, and most are not there.
        if creature.harm.total(hurt) == 0 {
            return 0;
        }
        let barred: Vec<_> = (creature.harm.iter())
            .filter(|loss| loss.hurt == hurt && creature.is_barred(hurt, &loss.cause))
            .map(|loss| loss.cause.clone())
            .collect();
        let locked = self.locked(hurt);
        let room = if hurt == Hurt::Hp { creature.healable_wounds() } else { points };
        let may = |cause: &Cause| wanted(cause) && !barred.contains(cause);
        let points = points.min(room);
        // What rest cannot reach goes first.
        let first = self.creature.harm.remove(hurt, points, |it| may(it) && locked.contains(it));
        let healed = first + self.creature.harm.remove(hurt, points - first, may);
        if hurt == Hurt::Sickness {
            self.log_sickness(self.creature.harm.total(hurt) + healed, -healed);
        } else if healed > 0 {
            self.log(|| Event::Healed(hurt, healed));
            self.lift_mended();
        }
        healed
    }

    /// Natural healing, which leaves what only magic heals.
    pub fn heal_by_rest(&mut self, hurt: Hurt, points: i32) -> i32 {
        let locked = self.locked(hurt);
        self.heal_from(hurt, points, |cause| !locked.contains(cause))
    }

    /// The causes of this kind of harm that only magic heals.
    fn locked(&self, hurt: Hurt) -> Vec<Cause> {
        let losses = self.creature.harm.iter().filter(|loss| loss.hurt == hurt);
        losses.map(|loss| &loss.cause).filter(|it| self.creature.needs_magic(it)).cloned().collect()
    }

    /// Lifts the effects that were waiting for their damage to heal.
    fn lift_mended(&mut self) {
        let creature = &*self.creature;
        let is_over = |it: &&ActiveEffect| matches!(it.until, Until::Mended(ability) if !creature.is_damaged_by(&it.cause, ability));
        let over: Vec<_> = creature.active_effects.iter().filter(is_over).cloned().collect();
        self.lift(|active| over.contains(active));
    }

    /// Gives back the disease's own [`Hurt::Sickness`], even while it is barred from healing.
    pub fn shed_sickness(&mut self, points: i32) {
        let healed = self.creature.harm.remove(Hurt::Sickness, points, |cause| cause == self.cause);
        self.log_sickness(self.creature.harm.total(Hurt::Sickness) + healed, -healed);
    }

    /// Puts harm that has no cause down to the disease in hand, and returns the points.
    pub fn adopt(&mut self, hurt: Hurt) -> i32 {
        self.adopt_up_to(hurt, i32::MAX)
    }

    pub fn adopt_up_to(&mut self, hurt: Hurt, most: i32) -> i32 {
        let points = self.creature.harm.remove(hurt, most, Option::is_none);
        self.creature.harm.add(hurt, points, self.cause);
        points
    }

    /// Logs a change in disease damage. The GM reads all of it, and the players the half that
    /// comes off the hit points on their sheets.
    fn log_sickness(&mut self, before: i32, change: i32) {
        if change == 0 {
            return;
        }
        let verb = if change > 0 { "gains" } else { "sheds" };
        self.remark(format_args!("{verb} {} disease damage, half of it virtual", change.abs()));
        match (before + change + 1) / 2 - (before + 1) / 2 {
            0 => {}
            lost @ 1.. => self.log(|| Event::Harmed(Hurt::Hp, lost, None)),
            lost => self.log(|| Event::Healed(Hurt::Hp, -lost)),
        }
    }

    /// Restores hit points, disease damage first, and returns the points used.
    pub fn heal_hp(&mut self, points: i32, healing: Healing) -> i32 {
        if healing == Healing::Rest && !self.heals_naturally() {
            return 0;
        }
        let divisors = self.creature.effects().filter_map(|effect| match (effect, healing) {
            (Effect::SlowHealing(by), Healing::Rest) | (Effect::WeakCures(by), Healing::Cure) => {
                Some(*by)
            }
            _ => None,
        });
        let points = points / divisors.max().unwrap_or(1).max(1);
        if healing == Healing::Cure {
            self.heal(Hurt::Nonlethal, points);
        }
        let sickness = self.heal(Hurt::Sickness, points);
        sickness
            + match healing {
                Healing::Rest => self.heal_by_rest(Hurt::Hp, points - sickness),
                Healing::Cure => self.heal(Hurt::Hp, points - sickness),
            }
    }

    pub fn heals_naturally(&self) -> bool {
        !self.creature.has(&Effect::Bars(Bar::NaturalHealing))
    }

    /// Natural healing of `points` to each damaged ability.
    pub fn mend_abilities(&mut self, points: i32) {
        if self.heals_naturally() {
            for &ability in Ability::VARIANTS {
                self.heal_by_rest(Hurt::Damage(ability), points);
            }
        }
    }

    /// A day's healing at the game's own rates.
    pub fn heal_for_a_day(&mut self, covers: Covers) {
        self.shared.game.rest_for_a_day(covers, &mut self.for_game());
    }
}
