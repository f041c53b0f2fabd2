//! Routes each command for creatures to its handler, and handles the plain ones: saves and hit points.

use super::Simulation;
use crate::campaign::{CreatureCommand, Refusal};
use crate::creature::{CreatureId, DiseaseId, Energy, Hurt, Save};
use crate::rules::{AreaEffect, CheckSpec, Healing, SharedScene};

impl Simulation<'_> {
    pub(super) fn deed(
        &mut self,
        who: &[CreatureId],
        deed: &CreatureCommand,
    ) -> Result<(), Refusal> {
        match deed {
            CreatureCommand::Set(edits) => self.set(who, edits),
            CreatureCommand::Remove => self.remove(who),
            CreatureCommand::Expose(disease, exposure) => self.expose(who, disease, exposure),
            CreatureCommand::Order(order) => self.order(who, order),
            CreatureCommand::Act(act) => self.act_and_pay(who, act),
            CreatureCommand::Casts(casting) => self.casting(who, casting),
            CreatureCommand::SaveNow(disease) => {
                self.each(who, |run, index| run.save_now(index, disease.as_ref()))
            }
            CreatureCommand::Save { save, dc, bonus } => {
                self.each(who, |run, index| run.save(index, *save, *dc, *bonus))
            }
            CreatureCommand::Damage { points, energy } => {
                self.each(who, |run, index| run.damage(index, *points, *energy).map(drop))
            }
            CreatureCommand::Heal(points) => self.each(who, |run, index| run.heal(index, *points)),
            CreatureCommand::Hp(hp) => self.each(who, |run, index| run.correct_hp(index, *hp)),
            CreatureCommand::Diagnose(by) => self.each(who, |run, index| run.diagnose(index, *by)),
            CreatureCommand::Reveal { disease, named } => {
                self.each(who, |run, index| run.reveal(index, disease.as_ref(), *named))
            }
            CreatureCommand::Hide(disease) => {
                self.each(who, |run, index| run.hide(index, disease.as_ref()))
            }
            CreatureCommand::Weapon(weapon) => {
                self.each(who, |run, index| run.weapon(index, weapon))
            }
            CreatureCommand::Overrule(overrule) => {
                self.each(who, |run, index| run.overrule(index, overrule))
            }
        }
    }

    fn save_now(&mut self, index: usize, disease: Option<&DiseaseId>) -> Result<(), Refusal> {
        let places = self.cases(index, disease)?;
        let rolled = self.attend(index, |px| {
            let mut rolled = Err("is dead");
            for place in places {
                if px.patient.creature.is_alive() {
                    rolled = px
                        .with_case(place, |illness, cx| illness.save_now(cx))
                        .or_else(|why| rolled.or(Err(why)));
                }
            }
            rolled
        });
        rolled.map_err(|why| Refusal::about(self.creature(index), why))
    }

    fn save(&mut self, index: usize, save: Save, dc: i32, bonus: i32) -> Result<(), Refusal> {
        let check =
            CheckSpec::save(self.living(index)?, save, &None, dc, "").plus("circumstance", bonus);
        self.attend(index, |px| px.context().in_secret().check(check));
        Ok(())
    }

    /// Returns the points that got through.
    pub(super) fn damage(
        &mut self,
        index: usize,
        points: i32,
        energy: Option<Energy>,
    ) -> Result<i32, Refusal> {
        self.living(index)?;
        self.shared.encounter = true;
        let (taken, area) = self.open(index, |px| {
            let mut cx = px.context();
            let taken = match energy {
                Some(energy) => cx.hit(energy, points),
                None => cx.harm_by(Hurt::Hp, cx.creature().game.taken_plain(cx.creature(), points)),
            };
            if taken == 0 {
                cx.remark("takes no damage");
            }
            px.settle();
            (taken, px.pending.area)
        });
        // A blow may bring on a fit that reaches others, as any other stress would.
        if let Some(area @ AreaEffect::Infects { .. }) = area
            && self.state.settings.contagion
        {
            self.reach(index, area, &SharedScene::Episode.into())?;
        }
        Ok(taken)
    }

    fn heal(&mut self, index: usize, points: i32) -> Result<(), Refusal> {
        self.living(index)?;
        self.attend(index, |px| {
            let mut cx = px.context();
            if cx.heal_hp(points, Healing::Cure) == 0 {
                cx.remark("regains no hit points");
            }
        });
        Ok(())
    }

    /// The figure is the player's own, so harm that they do not know of stays on top of it.
    fn correct_hp(&mut self, index: usize, told: i32) -> Result<(), Refusal> {
        let creature = self.living(index)?;
        let apparent = self.state.roster[index].apparent(self.shared.now);
        let seen = if creature.sheet.is_known() { &apparent.creature } else { creature };
        let (least, most) = (creature.game.least_hp(creature), seen.max_hp());
        if !(least..=most).contains(&told) {
            return Err(Refusal::about(
                creature,
                crate::text!("can have {least} to {most} hit points"),
            ));
        }
        let hp = (told + creature.hp() - seen.hp()).clamp(least, creature.max_hp());
        self.attend(index, |px| {
            let creature = &mut px.patient.creature;
            let wounds = (hp - creature.hp()).min(creature.healable_wounds());
            creature.harm.remove(Hurt::Hp, wounds, |_| true);
            // Only half of disease damage is missed in a fight.
            creature.harm.remove(Hurt::Sickness, 2 * (hp - creature.hp()), |_| true);
            // More than once only while Con is lowered, which hides wounds at 1 hit point.
            while let excess @ 1.. = creature.hp() - hp {
                creature.harm.add(Hurt::Hp, excess, &None);
            }
        });
        let truly =
            if hp == told { String::new() } else { format!(" to the players, and truly {hp}") };
        self.clerical(Some(index), format_args!("now has {told} hit points{truly}"));
        Ok(())
    }
}
