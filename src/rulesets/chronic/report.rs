//! A case for the detail pane.

use super::actions::{Order, Regimen};
use super::early::Timeline;
use super::state::Timer;
use super::{CaseState, Definition, factors};
use crate::rules::{CaseView, Gauge, Next, Report};
use crate::text;
use crate::time::Duration;
use crate::words::{Text, percent};

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let stages = (1..=rules.last_stage()).map(|number| text!("stage {number}"));
    let track: Vec<_> = ["early".into(), "latent".into()]
        .into_iter()
        .chain(stages)
        .chain(["dying".into()])
        .collect();
    let at = match state.early {
        Some(_) => 0,
        None if state.is_dying() => track.len() - 1,
        None => 1 + usize::from(state.stage()),
    };
    let (next, gauges) = match state.agenda.due(Timer::Death) {
        Some(death) => (Some(Next::new("dies", death)), Vec::new()),
        None => (next(rules, state, view), gauges(rules, state, view)),
    };
    Report { track, at, next, gauges, reminders: reminders(rules, state, view) }
}

fn next(rules: &Definition, state: &CaseState, view: &CaseView) -> Option<Next> {
    let due = |timer| state.agenda.due(timer);
    let status = [due(Timer::Status), due(Timer::Strain)].into_iter().flatten().min().map(|at| {
        let stakes = match state.stage() < rules.last_stage() {
            true => text!("stage {} on a failure", state.stage() + 1),
            false => text!("more wasting on a failure"),
        };
        Next { what: "makes a status roll", ..Next::saves(at, state.status_test(view), stakes) }
    });
    let treatment = due(Timer::Treatment).and_then(|at| match state.round(rules, view) {
        Ok(round) => Some(Next { check: Some(round.doctor), ..Next::new("is treated", at) }),
        Err(_) if !state.ledger.open => None,
        Err(_) if state.ledger.credit == 0 => Some(Next::new("relapses", at)),
        Err(_) => Some(Next::new("loses credit", at)),
    });
    let turn = state.early.and_then(|timeline| next_turn(rules, state, timeline, view));
    [treatment, turn, status].into_iter().flatten().min_by_key(|next| next.at)
}

/// The next change in the early illness, if it is left to itself.
fn next_turn(
    rules: &Definition,
    state: &CaseState,
    timeline: Timeline,
    view: &CaseView,
) -> Option<Next> {
    let (early, tomorrow) = (&rules.early, state.agenda.due(Timer::Timeline)?);
    let on = |day: i32| tomorrow + Duration::DAY * (day - timeline.day - 1);
    let felt = early.timeline.iter().find(|turn| turn.day > timeline.day && !timeline.silent);
    let day = felt.map_or(early.ends, |turn| turn.day);
    let gate = early.rest.filter(|gate| timeline.day <= gate.holds_at() && gate.holds_at() < day);
    Some(match (felt, gate.filter(|_| !timeline.silent)) {
        (Some(_), _) if timeline.day == 0 => Next::falls_ill(tomorrow),
        (_, Some(gate)) if timeline.day < gate.from => Next::new("needs bed rest", on(gate.from)),
        (_, Some(gate)) if !timeline.stalled => {
            let rested = timeline.rested(early, view.creature);
            let rested = rested.unwrap_or(view.now + Duration::DAY * gate.days);
            let eases = rested + Duration::DAY * (day - gate.holds_at() - 1);
            Next::new("mends, if kept in bed,", eases.max(on(day)))
        }
        (Some(_), _) => Next::new("has a change of symptoms", on(day)),
        (None, _) if state.ledger.open => Next::new("is past the early symptoms", on(day)),
        (None, _) => Next::new("turns latent", on(day)),
    })
}

fn gauges(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Gauge> {
    let (therapy, ledger, balance) = (state.therapy(rules), state.ledger, factors::balance(view));
    let (regimen, needed) = (Regimen::ordered(view.creature), percent(therapy.break_even()));
    let mut gauges = Vec::new();
    if regimen.is_some() || ledger.open {
        gauges.push(Gauge::Bar("credit", ledger.credit, state.target(rules, view)));
    }
    gauges.push(match state.round(rules, view) {
        Ok(round) => {
            Gauge::Figure("good day", text!("{}, needs {needed}", percent(round.chance())))
        }
        Err(_) if regimen.is_none() => {
            Gauge::Figure("to treat", text!("DC {}", therapy.dc - balance))
        }
        Err(miss) => Gauge::Figure("untreated:", text!("{miss}")),
    });
    match regimen.and_then(|regimen| regimen.budget) {
        Some(budget) => {
            gauges.push(Gauge::Figure("spent", text!("{} of {budget} sc", ledger.spent)))
        }
        None if ledger.spent > 0 => {
            gauges.push(Gauge::Figure("spent", text!("{} sc", ledger.spent)))
        }
        None => {}
    }
    gauges.push(Gauge::Figure("factors", text!("{balance:+}")));
    if let Some(timeline) = state.early {
        gauges.extend(early_gauges(rules, timeline, view));
    }
    gauges
}

fn early_gauges(rules: &Definition, timeline: Timeline, view: &CaseView) -> Vec<Gauge> {
    let day = match timeline.day {
        _ if timeline.silent => Some(Gauge::Figure("symptoms", Text::new_static("none"))),
        day if (1..rules.early.ends).contains(&day) => Some(Gauge::Figure("day", text!("{day}"))),
        _ => None,
    };
    let rest = rules.early.rest.filter(|_| timeline.needs_rest()).map(|gate| {
        let rested = timeline.rested(&rules.early, view.creature);
        let days =
            rested.map_or(0, |at| (view.now + Duration::DAY * gate.days - at) / Duration::DAY);
        Gauge::Pips("days in bed", days.min(gate.days), gate.days)
    });
    day.into_iter().chain(rest).collect()
}

fn reminders(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Text> {
    if !state.is_ill(rules) {
        return Vec::new();
    }
    let reached = rules.stages.iter().take(state.stage().into());
    let outbreak = rules.outbreak.as_ref().filter(|_| !view.creature.orders.has(Order::Masks));
    let outbreak =
        outbreak.map(|dice| text!("Contagious: an outbreak scene infects {dice} nearby."));
    reached
        .filter_map(|stage| stage.reminder.clone())
        .chain(outbreak)
        .chain(rules.lore.clone())
        .collect()
}
