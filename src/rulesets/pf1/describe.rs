//! A PF1 disease's card, and a case's report.

use itertools::Itertools;

use super::blow::Blow;
use super::definition::{AtZero, Climax, Spreads};
use super::infection::Origin;
use super::state::{Step, Timer};
use super::treatment::BONUS;
use super::{CaseState, Definition};
use crate::creature::Body;
use crate::rules::{CardRow, CaseView, Cure, Gauge, Next, Report};
use crate::text;
use crate::time::Span;
use crate::words::{Text, counted, percent};

fn list(blows: &[Blow]) -> String {
    blows.iter().join(", ")
}

fn onset(onset: &Span) -> String {
    if *onset == Span::default() { "none".into() } else { onset.to_string() }
}

fn frequency(rules: &Definition) -> String {
    let every = rules.every.every();
    match (rules.times, rules.then) {
        (None, _) => format!("A save {every}"),
        (Some(0), None) => "Once".into(),
        (Some(times), None) => format!("{}, {every}", counted(times, "save")),
        (Some(times), Some((then, more))) => {
            format!("{}, {every}; then {more}, {}", counted(times, "save"), then.every())
        }
    }
}

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let save = match (rules.dc, rules.later_dc) {
        (None, _) => "None".into(),
        (Some(dc), None) => format!("Fort DC {dc}"),
        (Some(dc), Some(later)) => format!("Fort DC {dc} to catch it, and DC {later} after that"),
    };
    let mut rows = vec![CardRow::new("Save", save), CardRow::new("Onset", onset(&rules.onset))];
    rows.extend(rules.dc.map(|_| CardRow::new("Frequency", frequency(rules))));
    if !rules.first.is_empty() {
        rows.push(CardRow::new("At first", list(&rules.first)));
    }
    rows.push(CardRow::new("Effect", list(&rules.effect)));
    rows.extend([&rules.say].into_iter().chain(&rules.again).map(|say| CardRow::said(say)));
    let cure = match rules.cure {
        Cure::MagicOnly if rules.times.is_some() => "No save cures it, but it runs out".into(),
        Cure::MagicOnly if !rules.other_cures.is_empty() => "No save cures it".into(),
        cure => cure.to_string(),
    };
    rows.push(CardRow::new("Cure", cure));
    let paragraphs = [
        ("Other cures", rules.other_cures.iter().join(" ")),
        ("Also", harms(rules).join(" ")),
        ("Nature", nature(rules, rules.curse).join(" ")),
        ("Varies", variations(rules).join(" ")),
        ("Spreads", rules.spreads.iter().map(spreading).join(" ")),
        ("The dead", the_dead(rules).join(" ")),
    ];
    let filled = paragraphs.into_iter().filter(|(_, text)| !text.is_empty());
    rows.extend(filled.map(|(label, text)| CardRow::new(label, text)));
    rows
}

/// What it does besides its effect.
fn harms(rules: &Definition) -> Vec<Text> {
    let mut lines = Vec::new();
    lines.extend(rules.floor.iter().map(|ability| text!("It never takes {ability} under 1.")));
    if !rules.drain_save.is_empty() {
        let abilities = rules.drain_save.iter().format(" and ");
        lines.push(text!(
            "A point of each hit to {abilities} is drain, unless a second save passes."
        ));
    }
    lines.extend(rules.part_drain.iter().map(|it| text!("A point of each hit to {it} is drain.")));
    lines.extend(
        rules.blinds_from.map(|least| {
            text!("Losing {least} or more at once blinds, unless a second save passes.")
        }),
    );
    lines.extend(rules.no_heal.then(|| text!("Not even magic mends its harm before the cure.")));
    lines.extend(rules.while_damaged.iter().map(|holds| {
        let ability = holds.ability.map_or(String::new(), |ability| format!("{ability} "));
        text!("While any of its {ability}damage remains: {}.", holds.effects.iter().format(", "))
    }));
    lines.extend(rules.worsens.iter().map(|worsens| {
        let each = if worsens.steps.len() > 1 { "With every" } else { "After" };
        let run = if worsens.in_a_row { " in a row" } else { "" };
        let (failures, steps) = (counted(worsens.failures, "failure"), worsens.steps.iter());
        text!("{each} {failures}{run}: {}.", steps.format("; then "))
    }));
    if let Some(table) = &rules.table {
        let rows = table.rows.iter().zip(1..).map(|(row, face)| format!("{face}, {row}"));
        let top = table.rows.len() + 1;
        lines.push(text!(
            "Each failure rolls a d{top}: {}; {top}, all. A repeat moves up.",
            rows.format("; ")
        ));
        lines.extend(
            (!table.then.is_empty()).then(|| text!("With none left: {}.", list(&table.then))),
        );
    }
    if !rules.on_natural_1.is_empty() {
        lines.push(text!("On a natural 1: {}.", list(&rules.on_natural_1)));
    }
    lines.extend(rules.on_hurt.iter().map(|effect| {
        text!("A wound calls for a Fort save, or the patient is {effect} for the encounter.")
    }));
    lines.extend(rules.at_zero.iter().map(at_zero));
    lines.extend(rules.deadline.iter().map(|deadline| text!("It kills after {deadline}.")));
    lines
}

fn at_zero(zero: &AtZero) -> Text {
    let reaches = if zero.past { "passes" } else { "reaches" };
    let who = zero.only.as_ref().map_or("the patient".into(), |kind| format!("any {kind}"));
    let then = match &zero.then {
        Climax::Becomes(form) => format!("becomes {form}, which only wish or miracle undoes"),
        Climax::Bursts(dice) => format!("takes {dice} damage, and the case ends"),
        Climax::SeemsDead { lasts, heal_dc } => {
            format!(
                "seems dead for {lasts} (Heal DC {heal_dc} sees through it), then wakes restored"
            )
        }
    };
    text!("When the loss of {} {reaches} the score, {who} {then}.", zero.ability)
}

fn nature(rules: &Definition, cursed: bool) -> Vec<Text> {
    let lines = [
        cursed.then(|| {
            text!("A curse: nothing cures it until remove curse passes a caster level check.")
        }),
        rules
            .healing_dc
            .map(|dc| text!("Any healing spell needs a caster level check of {dc}, or is lost.")),
        rules.infestation.then(|| {
            text!(
                "An infestation: remove disease needs no check, and immunity to disease is no help."
            )
        }),
        rules
            .parasites
            .as_ref()
            .map(|dice| text!("Parasites get in {dice} at a time, and each deals the damage.")),
        rules.addiction.then(|| {
            text!(
                "An addiction: the penalty lasts, but for when the drug is working. A dose starts \
                 the saves over at the highest DC so far, and adds 2 if the last one's damage \
                 remains. A clean day takes 2 off."
            )
        }),
    ];
    lines.into_iter().flatten().collect()
}

fn variations(rules: &Definition) -> Vec<Text> {
    let carriers = rules.from.iter().map(|from| {
        let changes = [
            from.onset.as_ref().map(|span| format!("onset {}", onset(span))),
            from.later_dc.map(|dc| format!("DC {dc} throughout")),
        ];
        text!("From the {}: {}.", from.carrier, changes.iter().flatten().format(", "))
    });
    let kinds = rules.kinds.iter().map(|kind| {
        let changes = [
            (kind.saves != 0).then(|| format!("{:+} on saves", kind.saves)),
            kind.cure.map(|cure| format!("cure: {cure}")),
        ];
        text!("For the kind “{}”: {}.", kind.kind, changes.iter().flatten().format("; "))
    });
    carriers.chain(kinds).collect()
}

fn spreading(spreads: &Spreads) -> Text {
    let when = spreads.only_when.as_ref().map_or(String::new(), |when| format!(", only {when}"));
    let dc = spreads.dc.map_or(String::new(), |dc| format!(", at DC {dc}"));
    let ways = [
        spreads.touch.then(|| format!("A patient's touch passes it on{dc}{when}.")),
        spreads.corpse.as_ref().map(|wait| match *wait == Span::default() {
            true => "A victim's corpse passes it on.".into(),
            false => format!("A victim's corpse passes it on after {wait}."),
        }),
    ];
    text!("{}", ways.iter().flatten().format(" "))
}

fn the_dead(rules: &Definition) -> Vec<Text> {
    let remains = rules.remains.map(|remains| {
        text!("A dead victim turns to {}, and needs resurrection or better.", Body::from(remains))
    });
    rules.rises.iter().map(|rising| text!("{rising}")).chain(remains).collect()
}

fn next(rules: &Definition, state: &CaseState, view: &CaseView) -> Option<Next> {
    let Some(at) = state.agenda.due(Timer::Course) else {
        return state.agenda.due(Timer::Deadline).map(|at| Next::new("dies", at));
    };
    Some(match state.step {
        Step::Waiting(_) => Next::new("saves against exposure", at),
        Step::SeemsDead => Next::new("wakes", at),
        Step::Carrier => Next::new("stops carrying it", at),
        _ if !state.has_saves(rules) => Next::falls_ill(at),
        _ => {
            let treated = if state.care.treated == Some(true) { BONUS } else { 0 };
            let check = state.fort(rules, view, "").plus("treatment", treated);
            let blows = list(rules.blows(state.failures.saturating_add(1)));
            match (rules.addiction, state.parasites) {
                (true, _) => Next::saves(at, check, "toward breaking the habit"),
                (_, many @ 2..) => {
                    Next::saves(at, check, format_args!("{blows} × {many} on a failure"))
                }
                _ => Next::saves(at, check, format_args!("{blows} on a failure")),
            }
        }
    })
}

fn gauges(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Gauge> {
    let (care, saves) = (&state.care, state.has_saves(rules));
    let figure = |label, text| Gauge::Figure(label, text);
    let cure = match state.cure(rules, view) {
        _ if state.cursed => figure("cure", text!("by magic, after remove curse")),
        Cure::MagicOnly if !rules.other_cures.is_empty() => figure("cure", text!("not by saves")),
        cure => cure.gauge(state.passes, view.info),
    };
    let total =
        rules.times.map(|times| i32::from(times) + rules.then.map_or(0, |(_, more)| more.into()));
    let tending = match (care.treated, &view.staff.carer) {
        (Some(true), _) => Some(text!("+4 on this save")),
        (None, Some(carer)) if state.can_be_tended(rules) => {
            Some(text!("{} for +4", percent(care.tending(carer, view).chance())))
        }
        _ => None,
    };
    let running = |label, until: Option<_>| {
        until.filter(|until| *until > view.now).map(|until| Gauge::Timer(label, until))
    };
    let gauges = [
        (!matches!(state.step, Step::Carrier | Step::Transformed)).then_some(cure),
        total.filter(|total| saves && *total > 0).map(|total| {
            figure("saves left", text!("{}", (total - i32::from(state.rolled)).max(1)))
        }),
        (state.parasites > 0).then(|| figure("parasites", text!("{}", state.parasites))),
        tending.map(|text| figure("treatment", text)),
        running("antiplague ends", care.antiplague),
        running("suspension ends", care.delayed),
        running("drug wears off", state.habit.high),
        running("death", state.agenda.due(Timer::Course).and(state.agenda.due(Timer::Deadline))),
    ];
    gauges.into_iter().flatten().collect()
}

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let last = match (state.step, rules.at_zero.as_ref().map(|zero| &zero.then)) {
        (Step::Carrier, _) => Some("carrier"),
        (_, Some(Climax::Becomes(_))) => Some("transformed"),
        (_, Some(Climax::SeemsDead { .. })) => Some("seems dead"),
        _ => None,
    };
    let (first, at) = match state.step {
        Step::Waiting(_) => ("exposed", 0),
        Step::Incubating => ("incubating", 0),
        Step::Ill => ("incubating", 1),
        Step::SeemsDead | Step::Transformed | Step::Carrier => ("incubating", 2),
    };
    let origin = [
        (state.origin == Origin::GreaterContagion)
            .then(|| text!("No save cures it, and magic needs DC {}.", state.magic_dc(view))),
        state.catching.then(|| text!("An epidemic: touch or close quarters pass it on.")),
    ];
    Report {
        track: [first, "ill"].into_iter().chain(last).map(Text::new_static).collect(),
        at,
        next: next(rules, state, view),
        gauges: gauges(rules, state, view),
        reminders: (origin.into_iter().flatten())
            .chain(harms(rules))
            .chain(nature(rules, state.cursed))
            .chain(rules.spreads.iter().map(spreading))
            .chain(the_dead(rules))
            .collect(),
    }
}
