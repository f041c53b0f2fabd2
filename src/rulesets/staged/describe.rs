//! A Staged disease's card, and a case's report.

use itertools::Itertools;

use super::{
    Aftermath, CaseState, Definition, Drain, Exit, Fate, Remedy, Saves, Stage, Timer, Works, remedy,
};
use crate::creature::{Ability, Revival, Save};
use crate::rules::{ActionId, CardRow, CaseView, Damage, Gauge, Next, Report, Ruleset};
use crate::time::Duration;
use crate::words::{Text, capitalised};
use crate::{rulesets, text};

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let recovery = match rules.counts_saves() {
        true => format!("{} passed saves in all recover", rules.successes()),
        false => "that one save is all, and nobody recovers unaided".into(),
    };
    let mut rows = vec![
        CardRow::new("Rating", format_args!("{}, {}", rules.frequency, rules.severity)),
        CardRow::new("Save", format_args!("Fort DC {}; {recovery}", rules.dc())),
        CardRow::new("Incubation", &rules.incubation),
    ];
    for (number, stage) in (1..).zip(&rules.stages) {
        rows.push(CardRow::new(format_args!("Stage {number}"), stage_text(rules, number, stage)));
        rows.push(CardRow::said(&stage.say));
    }
    let drain = match rules.drain {
        Drain::Never => None,
        Drain::UnlessSaved => Some("After each damaging failure, save again or 1 point is drain."),
        Drain::Always => Some("1 point of each hit is drain."),
    };
    rows.extend(drain.map(|drain| CardRow::new("Drain", drain)));
    rows.extend(rules.contagious.then(|| CardRow::new("Spread", "By touch, from onset.")));
    rows.push(CardRow::new("Spells", spell_text(rules)));
    rows.extend(rules.remedies.iter().map(|remedy| CardRow::new("Remedy", remedy_text(remedy))));
    rows.extend(
        rules.aftermath.iter().map(|after| CardRow::new("Aftermath", aftermath_text(after))),
    );
    rows.push(CardRow::new("The dead", fate_text(&rules.fate)));
    rows
}

fn stage_text(rules: &Definition, number: u8, stage: &Stage) -> String {
    let (every, damage) = (stage.every.every(), Damage::list(&stage.damage));
    let mut parts = vec![match (stage.saves, stage.damage.is_empty()) {
        (Saves::None, true) => "No saves.".into(),
        (Saves::None, false) => format!("No saves: {damage} {every}."),
        (Saves::Counted, true) => format!("Save {every}."),
        (Saves::Counted, false) => format!("Save {every} or take {damage}."),
        (Saves::Uncounted, _) => {
            format!("Save {every} or take {damage}; passes do not count.")
        }
    }];
    if number == 1 && !stage.damage.is_empty() {
        parts.push("The damage also lands once at onset.".into());
    }
    if !stage.effects.is_empty() {
        parts.push(format!("{}.", capitalised(stage.effects.iter().join(", "))));
    }
    parts.extend(stage.mounting.iter().map(|mounting| {
        let when = if mounting.always { "interval" } else { "failure" };
        let from = match mounting.after {
            0 => "on entry".into(),
            after => format!("after {when} {after}"),
        };
        format!(
            "{:+} {} {from}, and {:+} more each {when}.",
            mounting.start, mounting.skill, mounting.step
        )
    }));
    parts.extend(stage.coma_at.map(|(ability, score)| format!("Coma at {ability} {score}.")));
    parts.extend(stage.episode.iter().map(ToString::to_string));
    parts.extend(stage.marks.iter().map(|(scene, effects)| {
        format!(
            "If {}: {}.",
            rulesets::action_name(ActionId::Scene(*scene)),
            effects.iter().join(", ")
        )
    }));
    parts.extend(stage.patch.map(|inches| format!("The patch grows {inches} inches a day.")));
    parts.push(match &stage.until {
        Exit::Death(span) => format!("Death after {span}."),
        Exit::Blindness(span) => {
            format!("After {span} it ends, blinding one eye (d20 1-10) or both.")
        }
        _ if rules.is_last(number) => "Lasts to the end.".into(),
        Exit::Failure => "Worsens at the first failure.".into(),
        Exit::Gate(span) => format!("After {span}, a failure worsens."),
        Exit::GateOrFailures(span, most) => {
            format!("Worsens at {most} failures, or at any after {span}.")
        }
        Exit::Timer(span) => format!("Worsens after {span}."),
        Exit::Score(ability, score) => format!("Worsens at {ability} {score} or less."),
        Exit::Half(ability) => format!("Worsens at half {ability}."),
    });
    parts.extend(stage.reminders.iter().map(ToString::to_string));
    parts.join(" ")
}

fn spell_text(rules: &Definition) -> String {
    let cures = match rules.needs_heal_from {
        None => "Remove disease or heal cures".into(),
        Some(1) => "Only heal cures".into(),
        Some(from) => format!("Remove disease cures before stage {from}, and heal at any time"),
    };
    let Some(first) = &rules.first else { return format!("{cures}.") };
    let check = first.check.map(|dc| format!(" (caster level DC {dc})")).unwrap_or_default();
    let until = first.effects.iter().map(|effect| format!(" Until then, {effect}.")).join("");
    format!("{cures}, but only after {}{check}.{until}", first.choices())
}

fn remedy_text(remedy: &Remedy) -> String {
    let when = match (remedy.from, remedy.to) {
        (None, None) => String::new(),
        (Some(from), None) => format!(", from stage {from}"),
        (None, Some(to)) => format!(", up to stage {to}"),
        (Some(from), Some(to)) => format!(", at stages {from} to {to}"),
    };
    let works = match &remedy.works {
        Works::Cures => "cures".into(),
        Works::Restores => "cures, and clears ability damage".into(),
        Works::Amputation => "cures, at the cost of the limb".into(),
        Works::HealCheck => "cures on a Heal check against the DC, once a day".into(),
        Works::Chance(percent) => format!("cures {percent}% of cases, with one try"),
        Works::ExtraSave { bonus, overdose: None } => format!("a save at {bonus:+}, once a day"),
        Works::ExtraSave { bonus, overdose: Some(span) } => {
            format!("a save at {bonus:+}; a second dose within a day kills in {span}")
        }
    };
    format!("{}{when}: {works}.", capitalised(rulesets::action_name(remedy.by)))
}

fn aftermath_text(aftermath: &Aftermath) -> String {
    match aftermath {
        Aftermath::Lingering { from, effect, lasts } => {
            format!("If it reached stage {from}: {effect} for {lasts}.")
        }
        Aftermath::Drain { ability, dice, crippling } => {
            let crippled =
                if *crippling { ", and crippled; heal must come before restoration" } else { "" };
            format!("If {ability} ever fell to 0: {dice} {ability} drain{crippled}.")
        }
    }
}

fn fate_text(fate: &Fate) -> String {
    const RELAPSE: &str = "Raised from an intact body, they save or catch it again.";
    match fate {
        Fate::Corpse => RELAPSE.into(),
        Fate::SoulHeld => format!("The victim {}. {RELAPSE}", Revival::SoulHeld),
        Fate::Dust(dc) => format!("The body is dust, and {}.", Revival::Cursed(*dc)),
        Fate::Slime => format!("The body is infectious slime, and {}.", Revival::Never),
        Fate::Rises(rising) => format!("{rising} {RELAPSE}"),
    }
}

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let stage = rules.stage(state.stage);
    let mut track = vec![Text::new_static("incubating")];
    track.extend((1..=rules.stages.len()).map(|number| text!("stage {number}")));
    track.extend(rules.stages.last().and_then(|last| match last.until {
        Exit::Death(_) => Some(Text::new_static("death")),
        Exit::Blindness(_) => Some(Text::new_static("blindness")),
        _ => last.damage.iter().any(|hit| hit.0 == Ability::Con).then(|| Text::new_static("death")),
    }));
    Report {
        track,
        at: state.stage.into(),
        next: next(rules, state, view),
        gauges: gauges(rules, stage, state, view),
        reminders: if state.stage == 0 { Vec::new() } else { stage.reminders.clone() },
    }
}

fn next(rules: &Definition, state: &CaseState, view: &CaseView) -> Option<Next> {
    let stage = rules.stage(state.stage);
    let due = |timer| state.agenda.due(timer);
    let damage = Damage::list(&stage.damage);
    let interval = due(Timer::Interval).into_iter().chain(due(Timer::Gate)).min().map(|at| {
        if stage.saves == Saves::None {
            return Next {
                stakes: Some(text!("{damage}, with no save")),
                ..Next::new("wastes", at)
            };
        }
        let worsens = state.would_worsen(rules, at).then(|| text!("stage {}", state.stage + 1));
        let loss = match (worsens, stage.damage.is_empty()) {
            (Some(next), true) => next,
            (Some(next), false) => text!("{damage} and {next}"),
            (None, _) => damage,
        };
        Next::saves(at, view.save(Save::Fort, ""), format_args!("{loss} on a failure"))
    });
    let expiry = due(Timer::Expiry).map(|at| match stage.until {
        Exit::Death(_) => Next::new("dies", at),
        Exit::Blindness(_) => Next::new("goes blind", at),
        _ => Next::new("worsens", at),
    });
    let overdose = due(Timer::Overdose).map(|at| Next::new("dies", at));
    let onset = due(Timer::Onset).map(Next::falls_ill);
    [onset, interval, expiry, overdose].into_iter().flatten().min_by_key(|next| next.at)
}

fn gauges(rules: &Definition, stage: &Stage, state: &CaseState, view: &CaseView) -> Vec<Gauge> {
    let due = |timer| state.agenda.due(timer);
    let mut gauges = Vec::new();
    gauges.extend(due(Timer::Overdose).map(|at| Gauge::Timer("overdose kills", at)));
    if stage.saves == Saves::Counted || remedy::offers_save(rules, state) {
        gauges.push(rules.cure().gauge(state.successes, view.info));
    }
    if state.stage == 0 {
        return gauges;
    }
    let worsens = |when: Text| Some(Gauge::Figure("worsens", when));
    gauges.extend(match (&stage.until, state.threshold(rules)) {
        (Exit::Death(_), _) => None,
        (Exit::Blindness(_), _) => due(Timer::Expiry).map(|at| Gauge::Timer("blindness", at)),
        _ if rules.is_last(state.stage) => None,
        (_, Some((ability, score))) => worsens(text!("at {ability} {score}")),
        (Exit::Timer(_), _) => due(Timer::Expiry).map(|at| Gauge::Timer("worsens", at)),
        // The stakes of the next save already say so.
        _ if due(Timer::Interval).is_some_and(|at| state.would_worsen(rules, at)) => None,
        _ => due(Timer::Gate).map(|at| Gauge::Timer("can worsen", at)),
    });
    if let (Some(inches), Some(entered)) = (stage.patch, state.entered) {
        let grown = ((view.now - entered) * i32::from(inches)) / Duration::DAY;
        gauges.push(Gauge::Figure("patch", text!("{grown} in")));
    }
    gauges
}
