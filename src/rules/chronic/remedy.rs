//! What spells, scenes and standing orders are worth to a case.

use super::treatment::Round;
use super::{CaseState, Definition, factors};
use crate::creature::{Helper, Regimen, Routine};
use crate::rules::{
    Act, AreaEffect, Attendant, CaseContext, CaseView, Ending, Measure, Offer, Scene, Spell, Staff,
    Tone, Verdict,
};
use crate::text;
use crate::words::percent;

pub fn judge(rules: &Definition, state: &CaseState, act: &Act, view: &CaseView) -> Verdict {
    match act.measure {
        Measure::Cast(spell) if spell.cures() => {
            let mut reached = rules.stages.iter().take(view.facts.worst.into());
            let scarred = reached.any(|stage| stage.legacy.is_some());
            Verdict::helps(if scarred { "cures, leaving lasting harm" } else { "cures" })
        }
        Measure::Cast(Spell::GreaterRestoration) if state.stage() > 0 => {
            match state.wasting.restoration(rules, view) {
                Some((hp, _)) => Verdict::helps(text!("raises max hp to {hp}")),
                None => Verdict::unfit(text!("raises max hp only to {}", rules.dying.restored)),
            }
        }
        Measure::Scene(Scene::Outbreak) => outbreak(rules, state, view),
        Measure::Course(_) if state.is_dying() => {
            Verdict::fits(Tone::Neutral, "can do nothing until greater restoration")
        }
        Measure::Course(regimen) => prospect(rules, state, regimen, act, view),
        Measure::Rest => match state.early.zip(rules.early.rest) {
            // The disease cannot go latent, and so cannot kill, until the patient has rested.
            Some((timeline, gate))
                if !timeline.silent
                    && timeline.day <= gate.holds_at()
                    && view.creature.orders.regimen.is_none() =>
            {
                Verdict::fits(Tone::Harms, "untreated, lets it turn latent")
            }
            Some((timeline, gate)) if timeline.needs_rest() => {
                Verdict::helps(text!("{} days unbroken let the symptoms ease", gate.days))
            }
            _ => factor(1),
        },
        Measure::Routine(Routine::Masks) if rules.outbreak.is_some() => {
            Verdict::fits(Tone::Neutral, "stop an outbreak")
        }
        Measure::Routine(routine) => factor(factors::sway(routine)),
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
        Some(_) if view.creature.orders.has(Routine::Masks) => {
            Verdict::unfit("is stopped by the patient's mask")
        }
        Some(dice) => Verdict::fits(Tone::Harms, text!("infects {dice} of those nearby")),
    }
}

/// A course under the doctor in `act`, with its chance of a good day beside the chance needed.
fn prospect(
    rules: &Definition,
    state: &CaseState,
    regimen: Regimen,
    act: &Act,
    view: &CaseView,
) -> Verdict {
    let brewer = match regimen.brewer {
        None => act.by.clone(),
        Some(Helper::Bonus(bonus)) => Some(Attendant::bare(bonus)),
        Some(Helper::Member(_)) => view.staff.brewer.clone(),
    };
    let (therapy, staff) =
        (state.therapy(rules), Staff { carer: None, doctor: act.by.clone(), brewer });
    let round = match Round::plan(therapy, Some(regimen), &staff, state.ledger.spent, view) {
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
    Verdict::Fits(Offer { does, tone, dc: Some(round.doctor.dc), chance: Some(chance) })
}

pub fn apply(rules: &Definition, state: &mut CaseState, act: &Act, cx: &mut CaseContext) {
    match (act.measure, &rules.outbreak) {
        (Measure::Cast(Spell::GreaterRestoration), _) => state.wasting.restore(rules, cx),
        (Measure::Cast(_), _) => cx.end(Ending::Cured),
        (Measure::Scene(_), Some(dice)) => {
            let reached = cx.roll("people reached", dice).max(0);
            cx.reach(AreaEffect::Outbreak(reached));
        }
        _ => {}
    }
}
