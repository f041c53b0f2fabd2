//! Magic against a condition, which here only holds it off.

use itertools::Itertools;

use crate::creature::{ActiveEffect, Cause, Condition, Effect};
use crate::rules::{Act, CaseContext, CaseView, Event, Measure, Scene, Spell, Verdict};
use crate::text;
use crate::time::Duration;

const LASTS: Duration = Duration::MINUTE;

/// The affliction's condition, if it is this disease's and the act would remove it.
fn reached(act: &Act, cause: &Cause, active: &ActiveEffect) -> Option<Condition> {
    let removes = |condition: &Condition| match act.measure {
        Measure::Scene(Scene::Relieved) => act.condition.is_none_or(|named| named == *condition),
        Measure::Cast(spell) => spell.ends().contains(condition),
        _ => false,
    };
    active.effect.condition().filter(removes).filter(|_| active.cause == *cause)
}

fn conditions(act: &Act, view: &CaseView) -> Option<String> {
    let afflictions = view.creature.afflictions.iter();
    let mut names = afflictions.filter_map(|a| reached(act, view.cause, a)).sorted().dedup();
    Some(names.join(" and ")).filter(|names| !names.is_empty())
}

pub fn judge(act: &Act, view: &CaseView) -> Verdict {
    match (conditions(act, view), act.measure) {
        (Some(names), _) => Verdict::helps(text!("holds off {names} for {LASTS}")),
        (None, Measure::Scene(Scene::Relieved)) if view.facts.symptoms.is_some() => {
            Verdict::unfit("finds no such condition to hold off")
        }
        (None, _) => Verdict::Unrelated,
    }
}

pub fn apply(act: &Act, cx: &mut CaseContext) {
    let (cause, until) = (cx.cause().clone(), cx.now() + LASTS);
    let mut eased = false;
    for index in 0..cx.creature.afflictions.len() {
        let active = &mut cx.creature.afflictions[index];
        if reached(act, &cause, active).is_none() {
            continue;
        }
        let was_felt = active.suppressed.replace(until).is_none();
        let effect = active.effect.clone();
        eased |= effect == Effect::Condition(Condition::Exhausted);
        if was_felt && !cx.creature.has(&effect) {
            cx.log(|| Event::Lost(effect));
        }
    }
    if eased && act.measure == Measure::Cast(Spell::LesserRestoration) {
        cx.add_effect_for(Effect::Condition(Condition::Fatigued), LASTS);
    }
    cx.remark(format_args!("has that relief for only {LASTS}"));
}
