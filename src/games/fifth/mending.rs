//! What cures do to the living, beyond what each case makes of them.

use strum::VariantArray;

use super::actions::{AMOUNT, ENDS, Of2024};
use super::cure::Restores;
use super::{AGAINST, Cure, Edition, Spell, rest};
use crate::creature::{ActiveEffect, Condition, Creature, Hurt, Lift, Until};
use crate::rules::{ActionRequest, Healing, PatientView, Tone, Verdict, WholePatient};
use crate::text;

const LASTING: Until = Until::Lifted(Lift::GreaterRestoration);

/// The conditions on the patient that the cure ends.
fn ended(cure: &Cure, act: &ActionRequest, patient: &PatientView) -> Vec<Condition> {
    let free = patient.creature.active_effects.iter().filter_map(|it| free_condition(it, patient));
    let ended = free.filter(|condition| cure.conditions.contains(condition));
    let most = match (act.spec.once, act.args.get(AGAINST)) {
        (false, _) => usize::MAX,
        (true, None) => 1,
        (true, Some(_)) => 0,
    };
    ended.take(most).collect()
}

fn free_condition(active: &ActiveEffect, patient: &PatientView) -> Option<Condition> {
    match active.until {
        Until::Lifted(Lift::RemoveBlindness) => active.effect.condition(),
        _ => patient.free_condition(active),
    }
}

/// What greater restoration would end, when no curse has taken it.
fn restores(act: &ActionRequest, creature: &Creature) -> Option<Restores> {
    let is_there = |it: &Restores| match it {
        Restores::Curse => false,
        Restores::Exhaustion => rest::removable_exhaustion(creature) > 0,
        Restores::Maximum => creature.harm.total(Hurt::Maximum) > 0,
        Restores::Mark => creature.active_effects.iter().any(|it| it.until == LASTING),
    };
    match act.args.choice(ENDS) {
        _ if act.among() != Some(Spell::GreaterRestoration) => None,
        Some(chosen) => Some(chosen).filter(is_there),
        None => Restores::VARIANTS.iter().copied().find(is_there),
    }
}

pub fn judge(edition: Edition, act: &ActionRequest, patient: &PatientView) -> Verdict {
    if act.among() == Some(Of2024::Psychic) {
        return Verdict::fits(Tone::Neutral, "sets off no fit");
    }
    let Some(cure) = Cure::of(act, edition) else { return Verdict::Unrelated };
    match (restores(act, patient.creature), ended(&cure, act, patient).first()) {
        (Some(Restores::Exhaustion), _) => Verdict::helps("lifts a level of exhaustion"),
        (Some(Restores::Maximum), _) => Verdict::helps("restores max hp"),
        (Some(_), _) => Verdict::helps("lifts a lasting mark"),
        (None, Some(condition)) => Verdict::helps(text!("ends “{condition}”")),
        _ if cure.hit_points.is_some() && patient.creature.has_healable_hp() => {
            Verdict::helps("restores hit points")
        }
        _ => Verdict::Unrelated,
    }
}

pub fn apply(edition: Edition, act: &ActionRequest, patient: &mut dyn WholePatient) {
    if act.among() == Some(Of2024::Psychic) {
        let (mut cx, dealt) = (patient.context(), act.args.number(AMOUNT).unwrap_or(0));
        return cx.wound_unheeded(cx.creature().game.taken_plain(cx.creature(), dealt));
    }
    let Some(cure) = Cure::of(act, edition) else { return };
    let view = patient.view();
    let (conditions, restores) = (ended(&cure, act, &view), restores(act, view.creature));
    let effects = view.creature.active_effects.iter();
    let mark = effects.clone().find(|it| restores == Some(Restores::Mark) && it.until == LASTING);
    let is_ended =
        |it: &&ActiveEffect| free_condition(it, &view).is_some_and(|it| conditions.contains(&it));
    let lifted: Vec<_> = effects.filter(is_ended).chain(mark).cloned().collect();
    patient.lift(&|active| lifted.contains(active));

    let mut cx = patient.context();
    if restores == Some(Restores::Exhaustion) {
        rest::shed_exhaustion(&mut cx);
    } else if restores == Some(Restores::Maximum) {
        let losses = cx.creature().harm.iter().filter(|loss| loss.hurt == Hurt::Maximum);
        let worst = losses.max_by_key(|loss| loss.points).map(|loss| loss.cause.clone());
        cx.heal_from(Hurt::Maximum, i32::MAX, |cause| Some(cause) == worst.as_ref());
    }
    if let Some(dice) = &cure.hit_points {
        let points = cx.roll("the cure", dice);
        if cx.heal_hp(points, Healing::Cure) == 0 && cx.creature().healable_wounds() > 0 {
            cx.tell("regains no hit points");
        }
    }
}
