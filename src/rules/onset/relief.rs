//! Magic against a condition, which here only holds it off.

use itertools::Itertools;

use crate::creature::{Affliction, Cause, Condition, Effect};
use crate::rules::{Act, Bedside, Chart, Event, Measure, Scene, Spell, Verdict};
use crate::text;
use crate::time::Duration;

const LASTS: Duration = Duration::MINUTE;

/// The affliction's condition, if it is this disease's and the act would remove it.
fn reached(act: &Act, cause: &Cause, affliction: &Affliction) -> Option<Condition> {
    let removes = |condition: &Condition| match act.measure {
        Measure::Scene(Scene::Relieved) => act.condition.is_none_or(|named| named == *condition),
        Measure::Cast(spell) => spell.ends().contains(condition),
        _ => false,
    };
    affliction.effect.condition().filter(removes).filter(|_| affliction.cause == *cause)
}

fn conditions(act: &Act, chart: &Chart) -> Option<String> {
    let afflictions = chart.creature.afflictions.iter();
    let mut names = afflictions.filter_map(|a| reached(act, chart.cause, a)).sorted().dedup();
    Some(names.join(" and ")).filter(|names| !names.is_empty())
}

pub fn judge(act: &Act, chart: &Chart) -> Verdict {
    match (conditions(act, chart), act.measure) {
        (Some(names), _) => Verdict::helps(text!("holds off {names} for {LASTS}")),
        (None, Measure::Scene(Scene::Relieved)) if chart.facts.symptoms.is_some() => {
            Verdict::unfit("finds no such condition to hold off")
        }
        (None, _) => Verdict::Unrelated,
    }
}

pub fn apply(act: &Act, cx: &mut Bedside) {
    let (cause, until) = (cx.cause().clone(), cx.now() + LASTS);
    let mut eased = false;
    for index in 0..cx.creature.afflictions.len() {
        let affliction = &mut cx.creature.afflictions[index];
        if reached(act, &cause, affliction).is_none() {
            continue;
        }
        let was_felt = affliction.suppressed.replace(until).is_none();
        let effect = affliction.effect.clone();
        eased |= effect == Effect::Condition(Condition::Exhausted);
        if was_felt && !cx.creature.has(&effect) {
            cx.log(|| Event::Lost(effect));
        }
    }
    if eased && act.measure == Measure::Cast(Spell::LesserRestoration) {
        cx.afflict_for(Effect::Condition(Condition::Fatigued), LASTS);
    }
    cx.remark(format_args!("has that relief for only {LASTS}"));
}
