//! What spells do to the living, beyond what each case makes of them.

use strum::VariantArray;

use super::condition::FATIGUED;
use super::spell::{ABILITY, AMOUNT};
use super::{Spell, rest};
use crate::creature::{Ability, ActiveEffect, Creature, Effect, Energy, Hurt, Lift, Roll, Until};
use crate::dice::Dice;
use crate::rules::{ActionRequest, CreatureContext, Healing, PatientView, Verdict, WholePatient};
use crate::text;
use crate::time::Duration;

pub fn judge(spell: Spell, patient: &PatientView) -> Verdict {
    let creature = patient.creature;
    let mends = |kind| worst_hit(creature, kind).is_some();
    let mark = creature.active_effects.iter().find(|active| is_lifted_by(spell, active));
    let restores = spell.lifts(Lift::Restoration);
    match (spell, mark, spell.cure_dice(0)) {
        _ if spell.revives() => Verdict::unfit("is for the dead"),
        (_, Some(mark), _) => Verdict::helps(text!("lifts “{}”", mark.effect)),
        (_, _, Some(dice)) if creature.has_healable_hp() => {
            Verdict::helps(text!("heals {dice} + caster level"))
        }
        (Spell::LesserRestoration, ..) if mends(Hurt::Damage) => {
            Verdict::helps("heals 1d4 of one ability")
        }
        _ if restores && mends(Hurt::Drain) => Verdict::helps("restores drain and ability damage"),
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
        _ => match conditions_ended(spell, patient).first() {
            Some(ended) => Verdict::helps(text!("relieves “{}”", ended.effect)),
            None => Verdict::Unrelated,
        },
    }
}

fn is_lifted_by(spell: Spell, active: &ActiveEffect) -> bool {
    matches!(active.until, Until::Lifted(lift) if spell.lifts(lift))
}

fn conditions_ended(spell: Spell, patient: &PatientView) -> Vec<ActiveEffect> {
    let ends = |active: &&ActiveEffect| {
        patient.free_condition(active).is_some_and(|condition| spell.ends().contains(&condition))
    };
    patient.creature.active_effects.iter().filter(ends).cloned().collect()
}

/// The ability with the most points of this kind that magic could take away. Con wins a tie.
fn worst_hit(creature: &Creature, kind: fn(Ability) -> Hurt) -> Option<Ability> {
    let mendable = |ability| creature.unbarred(kind(ability));
    let hit = Ability::VARIANTS.iter().copied().filter(|&ability| mendable(ability) > 0);
    hit.max_by_key(|&ability| (mendable(ability), ability == Ability::Con))
}

pub fn cast(spell: Spell, act: &ActionRequest, patient: &mut dyn WholePatient) {
    let (level, typed) = (act.caster_level(), act.args.number(AMOUNT));
    if let Some(dice) = spell.cure_dice(level) {
        let points = typed.unwrap_or_else(|| patient.context().roll("the cure", &dice));
        let left = patient.absorb_cure(points);
        patient.context().heal_hp(left, Healing::Cure);
    }
    if spell == Spell::Regenerate {
        let (mut cx, dice) = (patient.context(), Spell::regenerate_dice(level));
        let points = typed.unwrap_or_else(|| cx.roll("the regeneration", &dice));
        cx.heal(Hurt::Nonlethal, i32::MAX);
        cx.heal_hp(points, Healing::Cure);
    }
    end_conditions(spell, patient);
    restore(spell, act, patient);
    let mut cx = patient.context();
    if spell.heals() {
        cx.heal_hp(typed.unwrap_or(spell.heal_points(level)), Healing::Cure);
    }
    ward_off(spell, typed.unwrap_or(0), &mut cx);
}

fn end_conditions(spell: Spell, patient: &mut dyn WholePatient) {
    let mut ended = conditions_ended(spell, &patient.view());
    let fatigued = Effect::Condition(FATIGUED);
    let exhaustion = ended.iter().find(|it| it.effect != fatigued).map(|it| it.until);
    let eased = if spell == Spell::LesserRestoration { exhaustion } else { None };
    if eased.is_some() {
        ended.retain(|active| active.effect != fatigued);
    }
    patient.lift(&|active| ended.contains(active));
    let mut cx = patient.context();
    match eased {
        Some(_) if cx.creature().has(&fatigued) => {}
        Some(until @ Until::Time(_)) => cx.add_effect(fatigued, until),
        Some(_) => rest::tire(FATIGUED, &mut cx),
        None => {}
    }
}

/// Lifts lasting marks, and mends ability damage and drain.
fn restore(spell: Spell, act: &ActionRequest, patient: &mut dyn WholePatient) {
    let marks = patient.view().creature.active_effects.iter();
    let marks = marks.filter(|active| active.until == Until::Lifted(Lift::Restoration));
    let marked: Vec<_> = marks.map(|active| active.cause.clone()).collect();
    patient.lift(&|active| is_lifted_by(spell, active));

    let (mut cx, chosen) = (patient.context(), act.args.choice::<Ability>(ABILITY));
    let damaged = chosen.or(worst_hit(cx.creature(), Hurt::Damage));
    let drained = chosen.or(worst_hit(cx.creature(), Hurt::Drain));
    if let (Spell::LesserRestoration, Some(ability)) = (spell, damaged) {
        let typed = act.args.number(AMOUNT);
        let points = typed.unwrap_or_else(|| cx.roll("the restoration", &Dice::d(4)));
        cx.heal(Hurt::Damage(ability), points);
    }
    for &ability in Ability::VARIANTS {
        if spell.heals() || spell.lifts(Lift::Restoration) {
            cx.heal(Hurt::Damage(ability), i32::MAX);
        }
        if spell.lifts(Lift::Restoration) {
            // A loss that left a mark goes with the mark, whichever ability was chosen.
            let chosen = spell == Spell::GreaterRestoration || drained == Some(ability);
            cx.heal_from(Hurt::Drain(ability), i32::MAX, |cause| chosen || marked.contains(cause));
        }
    }
}

fn ward_off(spell: Spell, amount: i32, cx: &mut CreatureContext) {
    match spell {
        Spell::EndureElements => cx.add_effect_for(Effect::EnduresElements, Duration::DAY),
        Spell::ProtectionFromDisease => {
            cx.lift_own(|active| matches!(active.effect, Effect::Modifier(Roll::Exposure, _)));
            cx.add_effect_for(Effect::Modifier(Roll::Exposure, amount), Duration::DAY);
        }
        Spell::ChillMetal => _ = cx.hit(Energy::Cold, amount),
        _ => {}
    }
}
