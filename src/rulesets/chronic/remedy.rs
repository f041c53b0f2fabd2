//! What spells, scenes and standing orders are worth to a case.

use super::actions::{DEATH_POINTS, Order, POINTS, Regimen, Scene};
use super::treatment::Round;
use super::{CaseState, Definition, factors};
use crate::creature::Creature;
use crate::games::d35::Spell;
use crate::rules::{
    ActionRequest, AreaEffect, CaseContext, CaseView, Common, CreatureContext, Ending, Tone,
    Verdict,
};
use crate::text;
use crate::words::percent;

pub fn judge(
    rules: &Definition,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    match (act.among::<Spell>(), act.among(), act.among(), act.among()) {
        (Some(spell), ..) if spell.cures() => {
            let mut reached = rules.stages.iter().take(view.info.worst.into());
            let scarred = reached.any(|stage| stage.legacy.is_some());
            Verdict::helps(if scarred { "cures, leaving lasting harm" } else { "cures" })
        }
        (Some(Spell::GreaterRestoration), ..) if state.stage() > 0 => {
            match state.wasting.restoration(rules, view) {
                Some((hp, _)) => Verdict::helps(text!("raises max hp to {hp}")),
                None => Verdict::unfit(text!("raises max hp only to {}", rules.dying.restored)),
            }
        }
        (.., Some(Scene::Outbreak)) => outbreak(rules, state, view),
        (_, Some(Order::Course), ..) if state.is_dying() => {
            Verdict::fits(Tone::Neutral, "can do nothing until greater restoration")
        }
        (_, Some(Order::Course), ..) => prospect(rules, state, act, view),
        (.., Some(Common::Rest), _) => match state.early.zip(rules.early.rest) {
            // The disease cannot go latent, and so cannot kill, until the patient has rested.
            Some((timeline, gate))
                if !timeline.silent
                    && timeline.day <= gate.holds_at()
                    && Regimen::ordered(view.creature).is_none() =>
            {
                Verdict::fits(Tone::Harms, "untreated, lets it turn latent")
            }
            Some((timeline, gate)) if timeline.needs_rest() => {
                Verdict::helps(text!("{} days unbroken let the symptoms ease", gate.days))
            }
            _ => factor(1),
        },
        (_, Some(Order::Masks), ..) if rules.outbreak.is_some() => {
            Verdict::fits(Tone::Neutral, "stop an outbreak")
        }
        (_, Some(order), ..) => factor(factors::sway(order.into())),
        _ => Verdict::Unrelated,
    }
}

fn factor(sway: i32) -> Verdict {
    let does = text!("{sway:+} on status rolls and treatment");
    match sway {
        0 => Verdict::Unrelated,
        1.. => Verdict::helps(does),
        _ => Verdict::fits(Tone::Harms, does),
    }
}

fn outbreak(rules: &Definition, state: &CaseState, view: &CaseView) -> Verdict {
    match &rules.outbreak {
        None => Verdict::Unrelated,
        Some(_) if !state.is_ill(rules) => Verdict::unfit("needs a patient with symptoms"),
        Some(_) if view.creature.orders.has(Order::Masks) => {
            Verdict::unfit("is stopped by the patient's mask")
        }
        Some(dice) => Verdict::fits(Tone::Harms, text!("infects {dice} of those nearby")),
    }
}

/// A course under the doctor in `act`, with its chance of a good day beside the chance needed.
fn prospect(
    rules: &Definition,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    let Some(regimen) = Regimen::of(&act.args) else { return Verdict::unfit("needs a doctor") };
    let therapy = state.therapy(rules);
    let round = match Round::plan(therapy, regimen, act.by.as_ref(), state.ledger.spent, view) {
        Ok(round) => round,
        Err(miss) => return Verdict::fits(Tone::Neutral, text!("does nothing, as {miss}")),
    };
    let (chance, needed) = (round.chance(), percent(therapy.break_even()));
    let (days, cost) = (therapy.days_on(regimen.drug), round.cost());
    let (tone, does) = match chance > therapy.break_even() {
        true => (Tone::Helps, text!("needs {needed}; {days} days at {cost:.0} sc")),
        // Every relapse forces a status roll, so a poor doctor can be worse than none.
        false => (Tone::Harms, text!("needs {needed}, so it loses ground")),
    };
    Verdict::fits(tone, does).on(&round.doctor).with_chance(chance)
}

pub fn apply(rules: &Definition, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
    match (act.among(), &rules.outbreak) {
        (Some(Spell::GreaterRestoration), _) => state.wasting.restore(rules, cx),
        (Some(_), _) => cx.end(Ending::Cured),
        (None, Some(dice)) => {
            let count = cx.roll("people reached", dice).max(0);
            cx.reach(AreaEffect::Infects { count, guard: Order::Masks.into() });
        }
        (None, None) => {}
    }
}

pub fn judge_death_points(act: &ActionRequest, creature: &Creature) -> Verdict {
    match act.among() {
        Some(Scene::DeathPoints) if creature.is_alive() => {
            Verdict::fits(Tone::Harms, "-1 each on Chronic rolls")
        }
        _ => Verdict::Unrelated,
    }
}

pub fn give_death_points(act: &ActionRequest, cx: &mut CreatureContext) {
    if act.among() == Some(Scene::DeathPoints) {
        cx.harm_by(DEATH_POINTS, act.args.number(POINTS).unwrap_or(1));
    }
}
