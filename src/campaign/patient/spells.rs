//! What spells do to a creature, beyond what each case makes of them.

use strum::VariantArray;

use super::{Patient, Ward};
use crate::campaign::Refusal;
use crate::creature::{Ability, Body, Corpse, Effect, Hurt, Lift, Revival, Roll, Save, Until};
use crate::dice::Dice;
use crate::rules::{Act, Event, Exposure, Healing, Ruleset, Spell, Test, Tone, Verdict};
use crate::text;
use crate::time::Duration;

const HEAL_PER_LEVEL: i32 = 10;
const HEAL_AT_MOST: i32 = 150;

impl Patient {
    pub(super) fn spell_verdict(&self, spell: Spell) -> Verdict {
        let creature = &self.creature;
        if let Some(corpse) = &creature.corpse {
            return verdict_on_corpse(spell, corpse);
        }
        let mends = |kind: fn(Ability) -> Hurt| {
            Ability::VARIANTS.iter().any(|&a| self.mendable(kind(a)) > 0)
        };
        let lifted = |until| matches!(until, Until::Lifted(lift) if spell.lifts(lift));
        let mark = creature.afflictions.iter().find(|affliction| lifted(affliction.until));
        let restores = matches!(spell, Spell::Restoration | Spell::GreaterRestoration);
        match (spell, mark, spell.cure_dice(0)) {
            _ if spell.revives() => Verdict::unfit("is for the dead"),
            (_, Some(mark), _) => Verdict::helps(text!("lifts “{}”", mark.effect)),
            (_, _, Some(dice)) if creature.has_healable_hp() => {
                Verdict::helps(text!("heals {dice} + caster level"))
            }
            (Spell::LesserRestoration, ..) if mends(Hurt::Damage) => {
                Verdict::helps("heals 1d4 of one ability")
            }
            _ if restores && mends(Hurt::Drain) => {
                Verdict::helps("restores drain and ability damage")
            }
            _ if (restores || spell.heals()) && mends(Hurt::Damage) => {
                Verdict::helps("heals all ability damage")
            }
            _ if spell.heals() && creature.has_healable_hp() => {
                Verdict::helps("heals 10 hp a caster level")
            }
            _ => Verdict::Unrelated,
        }
    }

    /// The points of this kind that magic could take away.
    fn mendable(&self, hurt: Hurt) -> i32 {
        let losses = self.creature.harm.iter();
        losses
            .filter(|loss| loss.0 == hurt && !self.creature.is_barred(hurt, &loss.2))
            .map(|loss| loss.1)
            .sum()
    }

    fn worst_hit(&self, kind: fn(Ability) -> Hurt) -> Option<Ability> {
        let hit =
            Ability::VARIANTS.iter().copied().filter(|&ability| self.mendable(kind(ability)) > 0);
        hit.max_by_key(|&ability| (self.mendable(kind(ability)), ability == Ability::Con))
    }
}

fn verdict_on_corpse(spell: Spell, corpse: &Corpse) -> Verdict {
    let whole_enough = match corpse.body {
        Body::Intact => true,
        Body::Burned | Body::Rotted | Body::Risen(_) => spell != Spell::RaiseDead,
        Body::Destroyed | Body::Dust | Body::Slime => spell == Spell::TrueResurrection,
    };
    match corpse.revival {
        Revival::Cursed(dc) if spell.breaks_curses() => {
            Verdict::helps(text!("allows true resurrection, on a caster level check of {dc}"))
        }
        _ if !spell.revives() => Verdict::unfit("does nothing for the dead"),
        Revival::Possible | Revival::TrueResurrection if !whole_enough => {
            Verdict::unfit(text!("is too weak for a body that is {}", corpse.body))
        }
        Revival::TrueResurrection if spell != Spell::TrueResurrection => {
            Verdict::unfit(text!("is too weak: the victim {}", corpse.revival))
        }
        Revival::Possible if corpse.relapses => {
            Verdict::fits(Tone::Helps, "revives, with a save against relapse")
        }
        Revival::Possible | Revival::TrueResurrection => Verdict::helps("revives"),
        bar => Verdict::unfit(text!("fails: the victim {bar}")),
    }
}

impl Ward<'_> {
    /// A spell on the living is never refused for doing nothing: the log says why it did not.
    pub(super) fn cast(&mut self, spell: Spell, act: &Act) -> Result<(), Refusal> {
        let own = self.patient.spell_verdict(spell);
        if let Verdict::Unfit(why) = own {
            return Err(self.unfit(act, why));
        }
        let typed = act.amount.or(act.bonus);
        if typed.is_none() && matches!(spell, Spell::ChillMetal | Spell::ProtectionFromDisease) {
            return Err(self.unfit(act, "needs its figure, as amount=N"));
        }
        self.announce(act);
        if !self.patient.creature.is_alive() {
            self.cast_on_corpse(spell, act);
            return Ok(());
        }
        if spell == Spell::AccelerateDisease
            && self.resists(act.dc.unwrap_or(act.list.accelerate_dc()))
        {
            return Ok(());
        }
        let meant_for_disease = own == Verdict::Unrelated && spell.cure_dice(0).is_none();
        self.visit_all(|rules, course, cx| match rules.judge(course, act, &cx.chart()) {
            Verdict::Fits(_) => rules.apply(course, act, cx),
            Verdict::Unfit(why) => cx.remark(format_args!("is not helped: {} {why}", act.measure)),
            Verdict::Unrelated if meant_for_disease => {
                cx.remark(format_args!(
                    "is no different: {} does not touch this disease",
                    act.measure
                ));
            }
            Verdict::Unrelated => {}
        });
        // A cure comes first, since a running disease may bar the healing that follows.
        self.settle();
        if self.patient.creature.is_alive() {
            self.restore(spell, act);
            self.ward_off(spell, typed.unwrap_or(0));
        }
        Ok(())
    }

    pub fn resists(&mut self, dc: i32) -> bool {
        let test = Test::save(&self.patient.creature, Save::Fort, &None, dc, "against the spell");
        self.bedside().check(test).passed
    }

    fn restore(&mut self, spell: Spell, act: &Act) {
        let level = act.caster_level();
        if let Some(dice) = spell.cure_dice(level) {
            let mut points = act.amount.unwrap_or_else(|| self.bedside().roll("the cure", &dice));
            self.visit_all(|rules, course, cx| points = rules.absorb_cure(course, points, cx));
            self.bedside().heal_hp(points, Healing::Cure);
        }
        let marked: Vec<_> = (self.patient.creature.afflictions.iter())
            .filter(|affliction| affliction.until == Until::Lifted(Lift::Restoration))
            .map(|affliction| affliction.cause.clone())
            .collect();
        self.lift(
            |affliction| matches!(affliction.until, Until::Lifted(lift) if spell.lifts(lift)),
        );
        let damaged = act.ability.or(self.patient.worst_hit(Hurt::Damage));
        let drained = act.ability.or(self.patient.worst_hit(Hurt::Drain));
        let mut cx = self.bedside();
        if let (Spell::LesserRestoration, Some(ability)) = (spell, damaged) {
            let points = act.amount.unwrap_or_else(|| cx.roll("the restoration", &Dice::d(4)));
            cx.heal(Hurt::Damage(ability), points);
        }
        for &ability in Ability::VARIANTS {
            if spell.heals() || spell.lifts(Lift::Restoration) {
                cx.heal(Hurt::Damage(ability), i32::MAX);
            }
            if spell.lifts(Lift::Restoration) {
                // A loss that left a mark goes with the mark, whichever ability was chosen.
                let chosen = spell == Spell::GreaterRestoration || drained == Some(ability);
                cx.heal_from(Hurt::Drain(ability), i32::MAX, |cause| {
                    chosen || marked.contains(cause)
                });
            }
        }
        if spell.heals() {
            cx.heal_hp(
                act.amount.unwrap_or((HEAL_PER_LEVEL * level).min(HEAL_AT_MOST)),
                Healing::Cure,
            );
        }
    }

    fn ward_off(&mut self, spell: Spell, amount: i32) {
        let mut cx = self.bedside();
        match spell {
            Spell::EndureElements => cx.afflict_for(Effect::EnduresElements, Duration::DAY),
            Spell::ProtectionFromDisease => {
                cx.lift(|a| {
                    a.cause.is_none() && matches!(a.effect, Effect::Modifier(Roll::Exposure, _))
                });
                cx.afflict_for(Effect::Modifier(Roll::Exposure, amount), Duration::DAY);
            }
            Spell::ChillMetal => _ = cx.cold(amount),
            _ => {}
        }
    }

    fn cast_on_corpse(&mut self, spell: Spell, act: &Act) {
        let Some(corpse) = self.patient.creature.corpse.clone() else { return };
        let Revival::Cursed(dc) = corpse.revival else {
            return self.revive(spell != Spell::RaiseDead, corpse.relapses);
        };
        let mut cx = self.bedside();
        if cx.check(act.caster_check(dc)).passed {
            let revival = Revival::TrueResurrection;
            cx.creature.corpse = Some(Box::new(Corpse { revival, ..*corpse }));
            cx.remark(format_args!("is free of the curse, and {revival}"));
        }
    }

    /// Brings the dead back with every score at 1 or more, and full hit points or one a level.
    pub fn revive(&mut self, fully: bool, relapses: bool) {
        let killer = self.patient.cases.pop();
        let creature = &mut self.patient.creature;
        creature.corpse = None;
        Ability::VARIANTS.iter().for_each(|&ability| creature.spare_last_point(ability));
        for hurt in [Hurt::Hp, Hurt::Sickness, Hurt::Nonlethal, Hurt::Starvation, Hurt::DeathPoints]
        {
            creature.harm.remove(hurt, i32::MAX, |_| true);
        }
        creature.clip_hp();
        if !fully {
            creature.harm.add(Hurt::Hp, (creature.hp() - creature.sheet.level()).max(0), &None);
        }
        self.bedside().log(|| Event::Revived);
        let Some(killer) = killer else { return };
        // Dying of it is not getting over it.
        self.patient.record_mut(killer.disease.id()).safe_until = None;
        if relapses {
            let terms = killer.facts.terms;
            self.expose(&killer.disease, &Exposure::from_case(terms, "a relapse".into()), terms);
        }
    }
}
