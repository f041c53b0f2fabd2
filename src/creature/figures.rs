//! A creature's current numbers, worked out from its sheet, harm and afflictions.

use strum::VariantArray;

use super::{
    Ability, ActiveEffect, Bar, Cause, Condition, Creature, Effect, Hurt, Roll, Save, Until,
    modifier,
};
use crate::words::Text;

/// Each condition with figures once, however many causes it has.
fn in_force<'a>(effects: impl Iterator<Item = &'a Effect>) -> impl Iterator<Item = Condition> {
    let bit = |condition: Condition| 1u32 << condition as u32;
    let mut set = effects.fold(0, |set, effect| match effect {
        Effect::Condition(condition) => set | bit(*condition),
        _ => set,
    });
    if set & bit(Condition::Exhausted) != 0 {
        set &= !bit(Condition::Fatigued);
    }
    std::iter::from_fn(move || {
        let condition = *Condition::VARIANTS.get(set.trailing_zeros() as usize)?;
        set &= !bit(condition);
        Some(condition)
    })
}

impl Creature {
    /// Hit points at which a creature dies of wounds.
    pub const DEAD_AT: i32 = -10;

    fn active(&self) -> impl Iterator<Item = &ActiveEffect> + Clone {
        self.afflictions.iter().filter(|active| active.suppressed.is_none())
    }

    /// The effects in force now.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.active().map(|active| &active.effect)
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.effects().any(|other| other == effect)
    }

    fn sum(&self, points: impl Fn(&Effect) -> Option<i32>) -> i32 {
        self.effects().filter_map(points).sum()
    }

    /// The score after damage and drain alone: what thresholds and death go by.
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

    /// The points that fever has taken off a score.
    pub fn fever(&self, ability: Ability) -> i32 {
        self.sum(|effect| match effect {
            Effect::Fever(of, points) if *of == ability => Some(*points),
            _ => None,
        })
    }

    pub fn score(&self, ability: Ability) -> Option<i32> {
        let natural = self.natural(ability)?;
        if self.afflictions.is_empty() {
            return Some(natural);
        }
        let floor = if ability == Ability::Int { 0 } else { natural.min(1) };
        let sapped: i32 = in_force(self.effects()).map(|condition| condition.saps(ability)).sum();
        Some(((natural - self.fever(ability)).max(floor) - sapped).max(0))
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        modifier(self.score(ability))
    }

    /// How far the modifier has moved from the one already in the sheet's totals.
    pub fn shift(&self, ability: Ability) -> i32 {
        self.modifier(ability) - modifier(self.sheet.score(ability))
    }

    /// The total of every modifier to `roll`.
    ///
    /// A disease's passing effects (an episode, a timed condition) spare its own saves,
    /// so those of `sparing` are left out.
    pub fn adjustment(&self, roll: Roll, sparing: &Cause) -> i32 {
        let spared =
            |a: &ActiveEffect| a.until != Until::Stage && a.cause.is_some() && a.cause == *sparing;
        let effects = self.active().filter(|a| !spared(a)).map(|a| &a.effect);
        let direct = effects.clone().filter_map(|effect| match effect {
            Effect::Modifier(on, by) => Some((*on, *by)),
            _ => None,
        });
        let implied = in_force(effects).flat_map(|condition| condition.modifiers().iter().copied());
        direct.chain(implied).filter(|(on, _)| on.reaches(roll)).map(|(_, by)| by).sum()
    }

    pub fn save(&self, save: Save) -> i32 {
        self.save_sparing(save, &None)
    }

    pub fn save_sparing(&self, save: Save, sparing: &Cause) -> i32 {
        self.sheet.save(save) + self.shift(save.ability()) + self.adjustment(save.into(), sparing)
    }

    /// A skill's current total, from the one on the sheet.
    pub fn skill(&self, printed: i32, ability: Ability) -> i32 {
        printed + self.shift(ability) + self.adjustment(Roll::Skills, &None)
    }

    /// Maximum hit points at this Con score.
    fn hardiness_at(&self, con: Option<i32>) -> i32 {
        let (hp, level) = (self.sheet.hp(), self.sheet.level());
        let shift = modifier(con) - modifier(self.sheet.score(Ability::Con));
        (hp + level * shift).max(hp.min(level))
    }

    /// Maximum hit points with only Con loss taken off.
    fn hardiness(&self) -> i32 {
        self.hardiness_at(self.score(Ability::Con))
    }

    pub fn max_hp(&self) -> i32 {
        let lost = self.sum(|effect| if let Effect::MaxHp(n) = effect { Some(*n) } else { None });
        let wasted =
            self.sum(|effect| if let Effect::Wasting(n) = effect { Some(*n) } else { None });
        ((self.hardiness() - lost).max(1) - wasted).max(0)
    }

    /// The hit points missed in a fight: wounds, and half of all disease damage.
    pub fn wounds(&self) -> i32 {
        self.harm.total(Hurt::Hp) + (self.harm.total(Hurt::Sickness) + 1) / 2
    }

    /// The hit points that Con loss is not taking. They count only while that Con is lost.
    fn spared(&self) -> i32 {
        if self.spared_hp == 0 {
            return 0;
        }
        let lost = self.sheet.hp() - self.hardiness_at(self.natural(Ability::Con));
        self.spared_hp.min(lost).min(self.wounds())
    }

    /// Hit points with no fever counted.
    fn natural_hp(&self) -> i32 {
        self.hardiness_at(self.natural(Ability::Con)) - self.wounds() + self.spared()
    }

    fn unclipped_hp(&self) -> i32 {
        self.hardiness() - self.wounds() + self.spared()
    }

    /// Records harm. A loss of Con leaves a hit point a Hit Die, or what there was if less.
    pub fn suffer(&mut self, hurt: Hurt, points: i32, cause: &Cause) {
        if !matches!(hurt, Hurt::Damage(Ability::Con) | Hurt::Drain(Ability::Con)) {
            return self.harm.add(hurt, points, cause);
        }
        self.spared_hp = self.spared();
        let least = self.natural_hp().min(self.sheet.level());
        self.harm.add(hurt, points, cause);
        self.spared_hp += (least - self.natural_hp()).max(0);
    }

    /// Hit points in a fight. The Con that fever takes never costs the last of them.
    pub fn hp(&self) -> i32 {
        let hp = match self.unclipped_hp() {
            ..=0 => self.natural_hp().min(1),
            hp => hp,
        };
        hp.min(self.max_hp())
    }

    /// Hit points with all disease damage counted.
    pub fn sickbed_hp(&self) -> i32 {
        // Nothing is spared of disease damage.
        let unspared = (self.spared() - self.harm.total(Hurt::Hp)).max(0);
        (self.unclipped_hp() - unspared).min(self.max_hp()) - self.harm.total(Hurt::Sickness) / 2
    }

    /// Turns hit points above a fallen maximum into wounds, so that they must be healed back.
    pub fn clip_hp(&mut self) {
        self.spared_hp = self.spared();
        let excess = self.unclipped_hp() - self.max_hp();
        if excess > 0 {
            self.harm.add(Hurt::Hp, excess, &None);
        }
    }

    /// The wounds that healing has room to close under the present maximum.
    pub fn healable_wounds(&self) -> i32 {
        (self.harm.total(Hurt::Hp) - self.spared() - (self.hardiness() - self.max_hp())).max(0)
    }

    pub fn has_healable_hp(&self) -> bool {
        self.harm.iter().any(|(hurt, _, cause)| match hurt {
            Hurt::Sickness => !self.is_barred(*hurt, cause),
            Hurt::Hp => self.healable_wounds() > 0,
            _ => false,
        })
    }

    pub fn has_healable_damage(&self) -> bool {
        let mut losses = self.harm.iter();
        losses.any(|(hurt, _, cause)| {
            matches!(hurt, Hurt::Damage(_)) && !self.is_barred(*hurt, cause)
        })
    }

    pub fn max_sp(&self) -> Option<i32> {
        let lost = self.sum(|effect| if let Effect::Sp(n) = effect { Some(*n) } else { None });
        self.sheet.sp().map(|sp| (sp - lost).max(0))
    }

    pub fn max_essence(&self) -> Option<i32> {
        let lost = self.sum(|effect| if let Effect::Essence(n) = effect { Some(*n) } else { None });
        self.sheet.essence().map(|essence| (essence - lost).max(0))
    }

    /// What a hit of fire really deals.
    pub fn fire_taken(&self, dealt: i32) -> i32 {
        (dealt - self.adjustment(Roll::FireResistance, &None)).max(0)
    }

    /// What a hit of cold really deals.
    pub fn cold_taken(&self, dealt: i32) -> i32 {
        const WARDED: i32 = 30;
        let taken = match (self.has(&Effect::ColdVulnerable), self.sheet.cold()) {
            (false, resists) => resists.map_or(0, |resists| (dealt - resists).max(0)),
            (true, Some(0)) => dealt + dealt / 2,
            (true, resists) => dealt + (dealt / 2).min(WARDED - resists.unwrap_or(WARDED)).max(0),
        };
        if self.has(&Effect::BurningUp) { (taken + 1) / 2 } else { taken }
    }

    /// Whether harm of this kind and cause is locked against all healing.
    pub fn is_barred(&self, hurt: Hurt, cause: &Cause) -> bool {
        self.active().any(|active| match (&active.effect, hurt) {
            (Effect::Bars(Bar::AbilityHealing), Hurt::Damage(_)) => true,
            (Effect::Bars(Bar::OwnDamage), Hurt::Damage(_))
            | (Effect::Bars(Bar::OwnDrain), Hurt::Drain(_))
            | (Effect::Bars(Bar::Sickness), Hurt::Sickness) => active.cause == *cause,
            _ => false,
        })
    }

    /// Named conditions, with those that follow from scores and hit points, in order and once each.
    pub fn conditions(&self) -> Vec<Condition> {
        let mut conditions: Vec<_> = self.effects().filter_map(Effect::condition).collect();
        if self.is_alive() {
            let senseless = self.has_empty_mind() && !conditions.contains(&Condition::Comatose);
            if self.is_knocked_out() || senseless {
                conditions.push(Condition::Unconscious);
            } else if self.hp() == 0 {
                conditions.push(Condition::Disabled);
            }
            conditions.extend(self.has_empty_score().then_some(Condition::Helpless));
        }
        conditions.sort();
        conditions.dedup();
        if conditions.contains(&Condition::Exhausted) {
            conditions.retain(|condition| *condition != Condition::Fatigued);
        }
        conditions
    }

    fn is_knocked_out(&self) -> bool {
        let nonlethal = self.harm.total(Hurt::Nonlethal) + self.harm.total(Hurt::Starvation);
        nonlethal > self.hp()
    }

    fn has_empty_mind(&self) -> bool {
        [Ability::Int, Ability::Wis, Ability::Cha].iter().any(|&mind| self.score(mind) == Some(0))
    }

    fn has_empty_score(&self) -> bool {
        Ability::VARIANTS.iter().any(|&ability| self.score(ability) == Some(0))
    }

    /// Alive, awake and able to tend someone.
    pub fn can_act(&self) -> bool {
        use Condition::{Comatose, Helpless, Paralyzed, Unconscious};
        let stops = |c| matches!(c, Comatose | Helpless | Paralyzed | Unconscious);
        self.is_alive()
            && !self.is_knocked_out()
            && !self.has_empty_score()
            && !self.effects().filter_map(Effect::condition).any(stops)
    }

    /// Every modifier in force, conditions included, added up by what it applies to.
    pub fn totals(&self) -> Vec<Effect> {
        let implied = in_force(self.effects()).flat_map(|condition| {
            let rolls = condition.modifiers().iter().map(|&(roll, by)| Effect::Modifier(roll, by));
            rolls.chain(
                condition.skill().map(|(name, by)| Effect::Skill(Text::new_static(name), by)),
            )
        });
        let mut totals: Vec<Effect> = Vec::new();
        for effect in implied.chain(self.effects().cloned()) {
            let merged = totals.iter_mut().any(|total| match (total, &effect) {
                (Effect::Modifier(a, total), Effect::Modifier(b, by)) if a == b => {
                    *total += by;
                    true
                }
                (Effect::Skill(a, total), Effect::Skill(b, by)) if a == b => {
                    *total += by;
                    true
                }
                _ => false,
            });
            if !merged && matches!(effect, Effect::Modifier(..) | Effect::Skill(..)) {
                totals.push(effect);
            }
        }
        totals.retain(|total| !total.is_void());
        totals
    }
}
