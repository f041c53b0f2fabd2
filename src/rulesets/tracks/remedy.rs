//! Spells, orders and the mummy's comings and goings, against a Tracks case.

use super::actions::{OwnSpell, Scene};
use super::cycle::REST_EASES;
use super::{CaseState, Definition, Last};
use crate::games::d35::Spell;
use crate::rules::{
    ActionRequest, CaseContext, CaseView, Common, Ending, SharedScene, Tone, Verdict,
};
use crate::text;

/// What an act asks of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Answer {
    Cure,
    Improve,
    Accelerate,
    Slow,
    LiftCurse,
    Near(bool),
    /// A mummy is destroyed, which may be the one that gave the disease.
    Reset {
        carrier: bool,
    },
    Episode,
    Symptom(Scene),
}

fn answer(rules: &Definition, act: &ActionRequest) -> Option<Answer> {
    let has_mummy = rules.near_cycle.is_some();
    Some(match (act.among::<Spell>(), act.among(), act.among(), act.among()) {
        (Some(spell), ..) if spell.cures() => Answer::Cure,
        (Some(spell), ..) if spell.breaks_curses() && rules.cursed => Answer::LiftCurse,
        (_, Some(OwnSpell::Improve), ..) => Answer::Improve,
        (_, Some(OwnSpell::Accelerate), ..) => Answer::Accelerate,
        (_, Some(OwnSpell::Slow), ..) => Answer::Slow,
        (.., Some(Scene::MummyNear), _) if has_mummy => Answer::Near(true),
        (.., Some(Scene::MummyFar), _) if has_mummy => Answer::Near(false),
        (.., Some(Scene::MummyDestroyed), _) if has_mummy => Answer::Reset { carrier: false },
        (.., Some(scene), _) => Answer::Symptom(scene),
        (.., Some(SharedScene::CarrierSlain)) if has_mummy => Answer::Reset { carrier: true },
        (.., Some(SharedScene::Episode)) => Answer::Episode,
        _ => return None,
    })
}

pub fn judge(
    rules: &Definition,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    let Some(answer) = answer(rules, act) else {
        return judge_order(rules, state, act, view);
    };
    let (stage, last) = (state.stage, rules.last_stage());
    let in_time = |does: &str| match rules.last {
        Last::Final => Verdict::helps_before(last, does),
        _ => Verdict::helps(does),
    };
    match answer {
        Answer::Episode => {
            rules.episode(stage).map_or(Verdict::Unrelated, |episode| episode.judge(view))
        }
        Answer::Symptom(scene) => state.judge_scene(rules, scene, act, view),
        _ if rules.is_final(stage) => Verdict::unfit("comes too late: the change is complete"),
        Answer::Cure | Answer::Improve if state.cursed => {
            Verdict::unfit("needs remove curse or break enchantment first")
        }
        Answer::Cure => in_time("cures"),
        Answer::Improve if stage <= 1 => in_time("cures"),
        Answer::Improve => Verdict::helps(text!("back to stage {}", stage - 1)),
        Answer::Accelerate if stage >= last => Verdict::unfit("can make it no worse"),
        Answer::Accelerate => {
            Verdict::fits(Tone::Harms, text!("Fort or on to stage {}", stage + 1))
        }
        Answer::Slow if !rules.cycles_at(stage) => Verdict::unfit("has no save left to guard"),
        Answer::Slow if state.slowed => Verdict::unfit("is in force already, and does not stack"),
        Answer::Slow => Verdict::helps("the next save cannot worsen it"),
        Answer::LiftCurse if state.cursed => in_time("allows a cure"),
        Answer::LiftCurse => Verdict::unfit("is not needed: the curse is lifted"),
        Answer::Near(near) if near == state.near => Verdict::unfit("is marked already"),
        Answer::Near(true) => {
            let every = rules.near_cycle.unwrap_or(rules.cycle);
            Verdict::fits(Tone::Harms, text!("a save every {every}"))
        }
        Answer::Near(false) => Verdict::helps(text!("a save every {}", rules.cycle)),
        Answer::Reset { carrier } if stage <= 1 && !(carrier && state.near) => {
            Verdict::unfit("changes nothing at stage 1")
        }
        Answer::Reset { carrier: true } => Verdict::helps("back to stage 1, if within 300 ft"),
        Answer::Reset { carrier: false } => Verdict::helps("back to stage 1"),
    }
}

fn judge_order(
    rules: &Definition,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    match (act.among(), &act.by) {
        _ if !rules.cycles_at(state.stage) => Verdict::Unrelated,
        (Some(Common::Rest | Common::Care), _) if !state.allows_nursing(rules) => {
            Verdict::unfit("is no use on a cycle of 1 round")
        }
        (Some(Common::Rest), _) => Verdict::helps(text!("lowers each cycle's DC by {REST_EASES}")),
        (Some(Common::Care), Some(carer)) => {
            Verdict::helps("rolls Heal at each cycle; the better counts")
                .on(&state.cycle_care(rules, view, carer))
        }
        _ => Verdict::Unrelated,
    }
}

pub fn apply(rules: &Definition, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
    let Some(answer) = answer(rules, act) else { return };
    match answer {
        Answer::Cure => cx.end(Ending::Cured),
        Answer::Improve => state.improve(rules, Ending::Cured, cx),
        Answer::Accelerate => {
            state.enter(rules, state.stage + 1, cx);
            state.flare(rules, &rules.stage(state.stage).symptoms, false, cx);
        }
        Answer::Slow => {
            state.slowed = true;
            cx.remark("cannot worsen at the next save");
        }
        Answer::LiftCurse => {
            state.cursed = false;
            cx.remark("is free of the curse, and can now improve");
        }
        Answer::Near(near) => {
            if near {
                cx.open_encounter();
            }
            state.set_near(rules, near, cx);
        }
        Answer::Reset { carrier } => {
            state.enter(rules, 1, cx);
            state.set_near(rules, state.near && !carrier, cx);
        }
        Answer::Episode => {
            if let Some(episode) = rules.episode(state.stage) {
                episode.strike(cx);
            }
        }
        Answer::Symptom(scene) => state.play_scene(rules, scene, act, cx),
    }
}
