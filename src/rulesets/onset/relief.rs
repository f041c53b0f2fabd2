//! Magic against a condition, which here only holds it off.

use crate::creature::Effect;
use crate::games::d35::condition::{EXHAUSTED, FATIGUED};
use itertools::Itertools;

use crate::creature::{ActiveEffect, Cause, Condition};
use crate::games::d35::Spell;
use crate::params::{Holds, Param};
use crate::rules::{ActionRequest, ActionSpec, CaseContext, CaseView, Verdict};
use crate::time::Duration;
use crate::{actions, text};

const LASTS: Duration = Duration::MINUTE;

const CONDITION: Param = Param::new("condition", "condition", Holds::Condition);

actions! {
    pub(super) enum Scene {
        Relieved = ActionSpec::scene("relieved", "had a condition removed by magic").takes(&[CONDITION]),
    }
}

/// The effect's condition, if it is this disease's and the act would remove it.
fn reached(act: &ActionRequest, cause: &Cause, active: &ActiveEffect) -> Option<Condition> {
    let removes = |condition: &Condition| match act.among::<Spell>() {
        None if act.among() == Some(Scene::Relieved) => {
            act.args.word(CONDITION).is_none_or(|named| named.0 == condition.word())
        }
        Some(spell) => spell.ends().contains(condition),
        _ => false,
    };
    active.effect.condition().filter(removes).filter(|_| active.cause == *cause)
}

fn conditions(act: &ActionRequest, view: &CaseView) -> Option<String> {
    let active_effects = view.creature.active_effects.iter();
    let mut names = active_effects.filter_map(|a| reached(act, view.cause, a)).sorted().dedup();
    Some(names.join(" and ")).filter(|names| !names.is_empty())
}

pub fn judge(act: &ActionRequest, view: &CaseView) -> Verdict {
    match (conditions(act, view), act.among()) {
        (Some(names), _) => Verdict::helps(text!("holds off {names} for {LASTS}")),
        (None, Some(Scene::Relieved)) if view.info.symptoms.is_some() => {
            Verdict::unfit("finds no such condition to hold off")
        }
        (None, _) => Verdict::Unrelated,
    }
}

pub fn apply(act: &ActionRequest, cx: &mut CaseContext) {
    let (cause, until) = (cx.cause().clone(), cx.now() + LASTS);

    let mut active_effects = cx.creature().active_effects.iter();
    let is_eased = act.among() == Some(Spell::LesserRestoration)
        && active_effects.any(|active| reached(act, &cause, active) == Some(EXHAUSTED));
    cx.suppress_own(until, |active| reached(act, &cause, active).is_some());
    if is_eased {
        cx.add_effect_for(Effect::Condition(FATIGUED), LASTS);
    }
    cx.remark(format_args!("has that relief for only {LASTS}"));
}
