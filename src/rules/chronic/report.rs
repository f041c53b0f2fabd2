//! A case for the detail pane.

use super::course::Timer;
use super::early::Timeline;
use super::{Course, Definition, factors};
use crate::creature::Routine;
use crate::rules::{Chart, Gauge, Next, Report};
use crate::text;
use crate::time::Duration;
use crate::words::{Text, percent};

pub fn report(rules: &Definition, course: &Course, chart: &Chart) -> Report {
    let stages = (1..=rules.last_stage()).map(|number| text!("stage {number}"));
    let track: Vec<_> = ["early".into(), "latent".into()]
        .into_iter()
        .chain(stages)
        .chain(["dying".into()])
        .collect();
    let at = match course.early {
        Some(_) => 0,
        None if course.is_dying() => track.len() - 1,
        None => 1 + usize::from(course.stage()),
    };
    let (next, gauges) = match course.agenda.due(Timer::Death) {
        Some(death) => (Some(Next::new("dies", death)), Vec::new()),
        None => (next(rules, course, chart), gauges(rules, course, chart)),
    };
    Report { track, at, next, gauges, reminders: reminders(rules, course, chart) }
}

fn next(rules: &Definition, course: &Course, chart: &Chart) -> Option<Next> {
    let due = |timer| course.agenda.due(timer);
    let status = [due(Timer::Status), due(Timer::Strain)].into_iter().flatten().min().map(|at| {
        let stakes = match course.stage() < rules.last_stage() {
            true => text!("stage {} on a failure", course.stage() + 1),
            false => text!("more wasting on a failure"),
        };
        Next { what: "makes a status roll", ..Next::saves(at, course.status_test(chart), stakes) }
    });
    let treatment = due(Timer::Treatment).and_then(|at| match course.round(rules, chart) {
        Ok(round) => Some(Next { test: Some(round.doctor), ..Next::new("is treated", at) }),
        Err(_) if !course.ledger.open => None,
        Err(_) if course.ledger.credit == 0 => Some(Next::new("relapses", at)),
        Err(_) => Some(Next::new("loses credit", at)),
    });
    let turn = course.early.and_then(|timeline| next_turn(rules, course, timeline, chart));
    [treatment, turn, status].into_iter().flatten().min_by_key(|next| next.at)
}

/// The next change in the early illness, if it is left to itself.
fn next_turn(
    rules: &Definition,
    course: &Course,
    timeline: Timeline,
    chart: &Chart,
) -> Option<Next> {
    let (early, tomorrow) = (&rules.early, course.agenda.due(Timer::Timeline)?);
    let on = |day: i32| tomorrow + Duration::DAY * (day - timeline.day - 1);
    let felt = early.timeline.iter().find(|turn| turn.day > timeline.day && !timeline.silent);
    let day = felt.map_or(early.ends, |turn| turn.day);
    let gate = early.rest.filter(|gate| timeline.day <= gate.holds_at() && gate.holds_at() < day);
    Some(match (felt, gate.filter(|_| !timeline.silent)) {
        (Some(_), _) if timeline.day == 0 => Next::falls_ill(tomorrow),
        (_, Some(gate)) if timeline.day < gate.from => Next::new("needs bed rest", on(gate.from)),
        (_, Some(gate)) if !timeline.stalled => {
            let rested = timeline.rested(early, chart.creature);
            let rested = rested.unwrap_or(chart.now + Duration::DAY * gate.days);
            let eases = rested + Duration::DAY * (day - gate.holds_at() - 1);
            Next::new("mends, if kept in bed,", eases.max(on(day)))
        }
        (Some(_), _) => Next::new("has a change of symptoms", on(day)),
        (None, _) if course.ledger.open => Next::new("is past the early symptoms", on(day)),
        (None, _) => Next::new("turns latent", on(day)),
    })
}

fn gauges(rules: &Definition, course: &Course, chart: &Chart) -> Vec<Gauge> {
    let (therapy, ledger, balance) =
        (course.therapy(rules), course.ledger, factors::balance(chart));
    let (regimen, needed) = (chart.creature.orders.regimen, percent(therapy.break_even()));
    let mut gauges = Vec::new();
    if regimen.is_some() || ledger.open {
        gauges.push(Gauge::Bar("credit", ledger.credit, course.target(rules, chart)));
    }
    gauges.push(match course.round(rules, chart) {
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
    if let Some(timeline) = course.early {
        gauges.extend(early_gauges(rules, timeline, chart));
    }
    gauges
}

fn early_gauges(rules: &Definition, timeline: Timeline, chart: &Chart) -> Vec<Gauge> {
    let day = match timeline.day {
        _ if timeline.silent => Some(Gauge::Figure("symptoms", Text::new_static("none"))),
        day if (1..rules.early.ends).contains(&day) => Some(Gauge::Figure("day", text!("{day}"))),
        _ => None,
    };
    let rest = rules.early.rest.filter(|_| timeline.needs_rest()).map(|gate| {
        let rested = timeline.rested(&rules.early, chart.creature);
        let days =
            rested.map_or(0, |at| (chart.now + Duration::DAY * gate.days - at) / Duration::DAY);
        Gauge::Pips("days in bed", days.min(gate.days), gate.days)
    });
    day.into_iter().chain(rest).collect()
}

fn reminders(rules: &Definition, course: &Course, chart: &Chart) -> Vec<Text> {
    if !course.is_ill(rules) {
        return Vec::new();
    }
    let reached = rules.stages.iter().take(course.stage().into());
    let outbreak = rules.outbreak.as_ref().filter(|_| !chart.creature.orders.has(Routine::Masks));
    let outbreak =
        outbreak.map(|dice| text!("Contagious: an outbreak scene infects {dice} nearby."));
    reached
        .filter_map(|stage| stage.reminder.clone())
        .chain(outbreak)
        .chain(rules.lore.clone())
        .collect()
}
