//! Treatments, spells and scenes against a Staged case.

use itertools::Itertools;
use strum::VariantArray;

use super::actions::Own;
use super::{CaseState, Definition, Prerequisite, Remedy, Saves, Timer, Works};
use crate::creature::{Ability, Bar, Effect, Hurt, Lift, Save, Until};
use crate::dice::Dice;
use crate::games::d35::Spell;
use crate::rules::{
    ActionId, ActionRequest, ActionSet, CaseContext, CaseView, CheckSpec, Common, Ending, Episode,
    SharedScene, Tone, Verdict,
};
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::Text;

/// The part of a definition that answers to an act.
enum Answer<'a> {
    Remedy(usize, &'a Remedy),
    FirstStep(&'a Prerequisite),
    Cure(Spell),
    Antidote,
    Episode(&'a Episode),
    Mark(&'a [Effect]),
}

fn answer<'a>(rules: &'a Definition, state: &CaseState, action: ActionId) -> Option<Answer<'a>> {
    let first = rules.first.as_ref().filter(|first| first.any_of.contains(&action));
    let remedies = || rules.remedies.iter().enumerate().filter(|(_, remedy)| remedy.by == action);
    let remedy = remedies().find(|(_, remedy)| too_soon_or_late(remedy, state).is_none());
    let remedy = remedy.or_else(|| remedies().next());
    let stages = rules.through(state.stage);
    match (first, remedy, Spell::of(action), action) {
        (Some(first), ..) if !state.prepared || remedy.is_none() => Some(Answer::FirstStep(first)),
        (_, Some((index, remedy)), ..) => Some(Answer::Remedy(index, remedy)),
        (.., Some(spell), _) if spell.cures() => Some(Answer::Cure(spell)),
        (.., Some(Spell::NeutralizePoison), _) => {
            state.agenda.due(Timer::Overdose).map(|_| Answer::Antidote)
        }
        _ if action == SharedScene::Episode.spec().id => {
            stages.last()?.episode.as_ref().map(Answer::Episode)
        }
        (.., ActionId::Scene(scene)) => {
            let mut marks = stages.iter().flat_map(|stage| &stage.marks);
            marks.find(|(part, _)| *part == scene).map(|(_, effects)| Answer::Mark(effects))
        }
        _ => None,
    }
}

fn too_soon_or_late(remedy: &Remedy, state: &CaseState) -> Option<Text> {
    match (remedy.from, remedy.to, state.stage.max(1)) {
        (Some(from), _, stage) if stage < from => Some(text!("is no use before stage {from}")),
        (_, Some(to), stage) if stage > to => Some(text!("is no use after stage {to}")),
        _ => None,
    }
}

/// Whether a remedy could still give a save that counts.
pub fn offers_save(rules: &Definition, state: &CaseState) -> bool {
    rules.remedies.iter().any(|remedy| {
        matches!(remedy.works, Works::ExtraSave { .. }) && too_soon_or_late(remedy, state).is_none()
    })
}

fn last_tried(state: &CaseState, index: usize) -> Option<Instant> {
    state.tried.iter().find(|(tried, _)| *tried == index).map(|(_, at)| *at)
}

fn tried_today(state: &CaseState, index: usize, now: Instant) -> bool {
    last_tried(state, index).is_some_and(|at| now - at < Duration::DAY)
}

fn heal_check(act: &ActionRequest, view: &CaseView) -> Option<CheckSpec> {
    act.by.as_ref().map(|healer| healer.heal_check(view.dc(), "to clean the wound"))
}

fn caster_check(first: &Prerequisite, act: &ActionRequest, view: &CaseView) -> Option<CheckSpec> {
    first.check.map(|dc| act.caster_check(view.creature, dc))
}

pub fn judge(
    rules: &Definition,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    let Some(answer) = answer(rules, state, act.spec.id) else {
        return judge_order(rules, state, act, view);
    };
    match answer {
        Answer::Remedy(index, remedy) => judge_remedy(index, remedy, state, act, view),
        Answer::FirstStep(_) if state.prepared => {
            Verdict::unfit("has been done; a cure can follow")
        }
        Answer::FirstStep(first) => {
            let verdict = Verdict::helps("lets a spell cure");
            caster_check(first, act, view).iter().fold(verdict, Verdict::on)
        }
        Answer::Cure(spell) => {
            match (rules.needs_heal_from.filter(|_| !spell.heals()), &rules.first) {
                (Some(from), _) if state.stage.max(1) >= from => {
                    Verdict::unfit("is too weak; it takes heal")
                }
                (_, Some(first)) if !state.prepared => {
                    Verdict::unfit(text!("needs {} first", first.choices()))
                }
                (Some(from), _) => Verdict::helps_before(from, "cures"),
                (None, _) => Verdict::helps("cures"),
            }
        }
        Answer::Antidote => Verdict::helps("stops the overdose"),
        Answer::Episode(episode) => episode.judge(view),
        Answer::Mark(effects) if effects.iter().all(|effect| view.creature.has(effect)) => {
            Verdict::unfit("is marked already")
        }
        Answer::Mark(effects) => Verdict::fits(Tone::Harms, effects.iter().join(", ")),
    }
}

fn judge_remedy(
    index: usize,
    remedy: &Remedy,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    if let Some(why) = too_soon_or_late(remedy, state) {
        return Verdict::Unfit(why);
    }
    let helps = |does: &str| match remedy.to {
        Some(to) => Verdict::helps_before(to + 1, does),
        None => Verdict::helps(does),
    };
    let today = tried_today(state, index, view.now);
    match &remedy.works {
        Works::Cures => helps("cures"),
        Works::Restores => helps("cures, and clears ability damage"),
        Works::Amputation => helps("cures, if the wound is on a limb"),
        Works::HealCheck if today => Verdict::unfit("can be tried only once a day"),
        Works::HealCheck => match heal_check(act, view) {
            Some(check) => helps("cures").on(&check),
            None => Verdict::unfit("needs a healer"),
        },
        Works::Chance(_) if last_tried(state, index).is_some() => {
            Verdict::unfit("has been tried, and gets no second roll")
        }
        Works::Chance(percent) => helps("cures").with_chance(f64::from(*percent) / 100.0),
        Works::ExtraSave { overdose: Some(span), .. } if today => {
            Verdict::fits(Tone::Kills, text!("a second dose within a day kills in {span}"))
        }
        Works::ExtraSave { .. } if today => Verdict::unfit("can be given only once a day"),
        Works::ExtraSave { bonus, .. } => {
            helps("an extra save").on(&view.save(Save::Fort, "").plus("remedy", *bonus))
        }
    }
}

fn judge_order(
    rules: &Definition,
    state: &CaseState,
    act: &ActionRequest,
    view: &CaseView,
) -> Verdict {
    let bars = |bar| view.creature.has(&Effect::Bars(bar));
    match (act.among(), &act.by) {
        (Some(Common::Rest), _) if bars(Bar::NaturalHealing) || bars(Bar::AbilityHealing) => {
            Verdict::unfit("heals no ability damage before the cure")
        }
        (Some(Common::Rest), _) => Verdict::helps("heals 1 point of each ability a day"),
        (Some(Common::Care), Some(carer)) if rules.stage(state.stage).saves == Saves::Counted => {
            Verdict::helps("rolls Heal at each save").on(&view.care(carer))
        }
        _ if act.among() == Some(Own::DailyPoultice) && poultice(rules, state).is_some() => {
            match act.by.as_ref().or(view.staff.carer.as_ref()) {
                Some(carer) => {
                    Verdict::helps("the carer's daily Heal check cures").on(&view.care(carer))
                }
                None => Verdict::fits(Tone::Neutral, "needs a carer, whose daily Heal check cures"),
            }
        }
        _ => Verdict::Unrelated,
    }
}

pub fn apply(rules: &Definition, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
    match answer(rules, state, act.spec.id) {
        Some(Answer::Remedy(index, remedy)) => try_remedy(index, remedy, rules, state, act, cx),
        Some(Answer::FirstStep(first)) => {
            state.prepared =
                caster_check(first, act, &cx.view()).is_none_or(|check| cx.check(check).passed());
            if state.prepared {
                cx.remark("can now be cured by a spell");
                state.impose(rules, cx);
            }
        }
        Some(Answer::Cure(_)) => cx.end(Ending::Cured),
        Some(Answer::Antidote) => {
            state.agenda.cancel(Timer::Overdose);
            cx.remark("is out of danger from the overdose");
        }
        Some(Answer::Episode(episode)) => episode.strike(cx),
        Some(Answer::Mark(effects)) => {
            effects.iter().for_each(|effect| cx.add_effect(effect.clone(), Until::Cure));
        }
        None => {}
    }
}

fn try_remedy(
    index: usize,
    remedy: &Remedy,
    rules: &Definition,
    state: &mut CaseState,
    act: &ActionRequest,
    cx: &mut CaseContext,
) {
    let again = tried_today(state, index, cx.now());
    state.tried.retain(|(tried, _)| *tried != index);
    state.tried.push((index, cx.now()));
    state.agenda.cancel(Timer::Poultice);
    let cured = match &remedy.works {
        Works::Cures => true,
        Works::Restores => {
            for &ability in Ability::VARIANTS {
                cx.heal(Hurt::Damage(ability), i32::MAX);
            }
            true
        }
        Works::Amputation => {
            cx.add_effect(
                Effect::Note(Text::new_static("a lost limb")),
                Until::Lifted(Lift::Regenerate),
            );
            true
        }
        Works::HealCheck => {
            heal_check(act, &cx.view()).is_some_and(|check| cx.check(check).passed())
        }
        Works::Chance(percent) => {
            let cured = cx.roll("the chance of a cure", &Dice::d(100)) <= i32::from(*percent);
            if !cured {
                cx.remark(format_args!("is not helped: it took {percent} or less"));
            }
            cured
        }
        Works::ExtraSave { overdose: Some(span), .. } if again => {
            let left = cx.time("the overdose", span);
            if state.agenda.due(Timer::Overdose).is_none_or(|due| cx.now() + left < due) {
                state.agenda.set(Timer::Overdose, cx.countdown(left));
            }
            false
        }
        Works::ExtraSave { bonus, .. } => {
            state.counting_save(rules, *bonus, cx);
            false
        }
    };
    if cured {
        cx.end(Ending::Cured);
    }
}

/// The place in the file of a poultice that works at this stage.
fn poultice(rules: &Definition, state: &CaseState) -> Option<usize> {
    rules.remedies.iter().position(|remedy| {
        remedy.by == Own::Poultice.spec().id
            && remedy.works == Works::HealCheck
            && too_soon_or_late(remedy, state).is_none()
    })
}

/// Times the next poultice that a standing order calls for, or says that nobody will apply it.
pub fn plan_poultice(rules: &Definition, state: &mut CaseState, cx: &mut CaseContext) {
    let (now, orders) = (cx.now(), &cx.creature().orders);
    let ordered = orders.has(Own::DailyPoultice).then(|| poultice(rules, state)).flatten();
    let unaided = ordered.is_some() && orders.carer.is_none();
    if !std::mem::replace(&mut state.unaided, unaided) && unaided {
        cx.remark("gets no daily poultice without a carer");
    }
    let last = ordered.and_then(|index| last_tried(state, index));
    let next = last.map_or(now, |last| now.max(last + Duration::DAY));
    state.agenda.keep(Timer::Poultice, ordered.is_some() && !unaided, next);
}

pub fn daily_poultice(rules: &Definition, state: &mut CaseState, cx: &mut CaseContext) {
    match cx.staff.carer.clone().zip(poultice(rules, state)) {
        Some((carer, index)) => {
            let act = ActionRequest { by: Some(carer), ..Own::Poultice.into() };
            try_remedy(index, &rules.remedies[index], rules, state, &act, cx);
        }
        None => state.agenda.set(Timer::Poultice, cx.now() + Duration::DAY),
    }
}
