//! What spells do to a creature, beyond what each case makes of them.

mod revival;

use strum::VariantArray;

use super::{Patient, PatientContext};
use crate::campaign::Refusal;
use crate::creature::{Ability, ActiveEffect, Condition, Effect, Hurt, Lift, Roll, Save, Until};
use crate::dice::Dice;
use crate::rules::{Act, CheckSpec, Healing, Measure, Ruleset, RulesetId, Spell, Verdict};
use crate::text;
use crate::time::{Duration, Instant};

impl Patient {
    pub(super) fn spell_verdict(&self, spell: Spell, act: &Act, now: Instant) -> Verdict {
        let creature = &self.creature;
        if let Some(corpse) = &creature.corpse {
            return revival::verdict(spell, act, corpse, now);
        }
        let mends = |kind: fn(Ability) -> Hurt| {
            Ability::VARIANTS.iter().any(|&a| self.mendable(kind(a)) > 0)
        };
        let lifted = |until| matches!(until, Until::Lifted(lift) if spell.lifts(lift));
        let mark = creature.afflictions.iter().find(|active| lifted(active.until));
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
            (Spell::Regenerate, ..)
                if creature.has_healable_hp() || creature.harm.total(Hurt::Nonlethal) > 0 =>
            {
                Verdict::helps(text!("heals {} + caster level", Spell::regenerate_dice(0)))
            }
            _ => match self.conditions_ended_by(spell).first() {
                Some(ended) => Verdict::helps(text!("relieves “{}”", ended.effect)),
                None => Verdict::Unrelated,
            },
        }
    }

    /// The conditions that the spell ends and that no disease holds.
    fn conditions_ended_by(&self, spell: Spell) -> Vec<ActiveEffect> {
        // Onset has its own rule, by which magic only holds a condition off.
        let of_onset = |active: &ActiveEffect| {
            let mut diseases = self.cases().iter().map(|case| &case.disease);
            diseases.any(|d| d.rules.ruleset() == RulesetId::Onset && *d.cause() == active.cause)
        };
        let ended = self.creature.afflictions.iter().filter(|active| {
            matches!(active.effect, Effect::Condition(it) if spell.ends().contains(&it))
                && matches!(active.until, Until::Time(_) | Until::Rested { .. } | Until::Removed)
                && !of_onset(active)
        });
        ended.cloned().collect()
    }

    /// The check that a curse asks of a healing spell, if there is one.
    pub(super) fn healing_check(&self, act: &Act) -> Option<CheckSpec> {
        let dcs = self.cases().iter().filter_map(|case| case.state.resists_healing());
        let mut test = act.caster_check(dcs.max()?);
        test.why = "to heal";
        matches!(act.measure, Measure::Cast(spell) if spell.is_healing()).then_some(test)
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

impl PatientContext<'_> {
    /// A spell on the living is never refused for doing nothing: the log says why it did not.
    pub(super) fn cast(&mut self, spell: Spell, act: &Act) -> Result<(), Refusal> {
        let own = self.patient.spell_verdict(spell, act, self.shared.now);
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
        if self.curse_resists(act) {
            return Ok(());
        }
        let meant_for_disease = own == Verdict::Unrelated && spell.cure_dice(0).is_none();
        self.with_each_case(|rules, state, cx| match rules.judge(state, act, &cx.view()) {
            Verdict::Fits(_) => rules.apply(state, act, cx),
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
        let test =
            CheckSpec::save(&self.patient.creature, Save::Fort, &None, dc, "against the spell");
        self.context().check(test).passed
    }

    /// Rolls the caster's check against the strongest curse, and says whether the spell is lost.
    fn curse_resists(&mut self, act: &Act) -> bool {
        let Some(test) = self.patient.healing_check(act) else { return false };
        let place = (self.patient.cases().iter())
            .position(|case| case.state.resists_healing() == Some(test.dc));
        place.is_some_and(|place| {
            self.with_case(place, |_, _, cx| {
                let lost = !cx.check(test).passed;
                if lost {
                    cx.tell(format_args!("is untouched by {}", act.measure));
                }
                lost
            })
        })
    }

    fn end_conditions(&mut self, spell: Spell) {
        let mut ended = self.patient.conditions_ended_by(spell);
        let fatigued = Effect::Condition(Condition::Fatigued);
        let exhaustion = ended.iter().find(|it| it.effect != fatigued).map(|it| it.until);
        let eased = if spell == Spell::LesserRestoration { exhaustion } else { None };
        if eased.is_some() {
            ended.retain(|active| active.effect != fatigued);
        }
        self.lift(|active| ended.contains(active));
        match eased {
            Some(_) if self.patient.creature.has(&fatigued) => {}
            Some(until @ Until::Time(_)) => self.context().add_effect(fatigued, until),
            Some(_) => self.context().tire(Condition::Fatigued),
            None => {}
        }
    }

    fn restore(&mut self, spell: Spell, act: &Act) {
        let level = act.caster_level();
        if let Some(dice) = spell.cure_dice(level) {
            let mut points = act.amount.unwrap_or_else(|| self.context().roll("the cure", &dice));
            self.with_each_case(|rules, state, cx| points = rules.absorb_cure(state, points, cx));
            self.context().heal_hp(points, Healing::Cure);
        }
        if spell == Spell::Regenerate {
            let (mut cx, dice) = (self.context(), Spell::regenerate_dice(level));
            let points = act.amount.unwrap_or_else(|| cx.roll("the regeneration", &dice));
            cx.heal(Hurt::Nonlethal, i32::MAX);
            cx.heal_hp(points, Healing::Cure);
        }
        self.end_conditions(spell);
        let marked: Vec<_> = (self.patient.creature.afflictions.iter())
            .filter(|active| active.until == Until::Lifted(Lift::Restoration))
            .map(|active| active.cause.clone())
            .collect();
        self.lift(|active| matches!(active.until, Until::Lifted(lift) if spell.lifts(lift)));
        let damaged = act.ability.or(self.patient.worst_hit(Hurt::Damage));
        let drained = act.ability.or(self.patient.worst_hit(Hurt::Drain));
        let mut cx = self.context();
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
            cx.heal_hp(act.amount.unwrap_or(spell.heal_points(level)), Healing::Cure);
        }
    }

    fn ward_off(&mut self, spell: Spell, amount: i32) {
        let mut cx = self.context();
        match spell {
            Spell::EndureElements => cx.add_effect_for(Effect::EnduresElements, Duration::DAY),
            Spell::ProtectionFromDisease => {
                cx.lift(|a| {
                    a.cause.is_none() && matches!(a.effect, Effect::Modifier(Roll::Exposure, _))
                });
                cx.add_effect_for(Effect::Modifier(Roll::Exposure, amount), Duration::DAY);
            }
            Spell::ChillMetal => _ = cx.cold(amount),
            _ => {}
        }
    }
}
