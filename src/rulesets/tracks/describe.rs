//! A Tracks disease's card, and a case's report.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::cycle::{DRAWN, IMPROVES_BY, REST_EASES, Step, rot_dice};
use super::fight::{MATERIALS, break_free, least_move, scorching};
use super::{BASE_DC, CaseState, Contagion, Definition, Last, Stage, Symptom, Timer};
use crate::rules::{CardRow, CaseView, Gauge, Next, Report};
use crate::text;
use crate::words::{Text, capitalised, percent};

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let assumed = rules.cr.map(|cr| format!(" at CR {cr}")).unwrap_or_default();
    let near = rules.near_cycle.map(|near| format!(", or {near} with the mummy within 60 ft"));
    let mut rows = vec![
        CardRow::new(
            "Save",
            format_args!(
                "Fort DC {}{assumed}, or stage 1 at once. Any monster that carries it passes it \
                 on by injury, at DC {BASE_DC} + half its CR + its Con modifier (Cha, with no Con).",
                rules.dc
            ),
        ),
        CardRow::new(
            "Cycle",
            format_args!(
                "{}{}. A failed save is a stage worse; one passed by {IMPROVES_BY} is a stage \
                 better. Bed rest takes {REST_EASES} off the DC. Each stage keeps the effects of \
                 those before it, and a new figure for the same roll is the total.",
                rules.cycle,
                near.unwrap_or_default()
            ),
        ),
    ];
    for (number, stage) in (1..).zip(&rules.stages) {
        let label = match rules.last_stage() {
            last if usize::from(number) == rules.stages.len() && number < last => {
                format!("Stage {number}-{last}")
            }
            _ => format!("Stage {number}"),
        };
        rows.push(CardRow::new(label, stage_text(rules, number, stage)));
        rows.push(CardRow::said(&stage.say));
    }
    if rules.stages.iter().any(|stage| stage.symptoms.contains(&Symptom::Flames)) {
        let from = MATERIALS.iter().map(|(hardness, name)| match hardness {
            0 => format!("{name} at once"),
            _ => format!("{name} from stage {}", 2 * (hardness + 1)),
        });
        let text = format_args!(
            "Take half the fire, less hardness: {}; mithral and adamantine never.",
            from.format("; ")
        );
        rows.push(CardRow::new("Objects", text.to_string()));
    }
    rows.extend(rules.near_cycle.map(|_| {
        CardRow::new("Mummies", "Destroying any within 300 ft puts the case back to stage 1.")
    }));
    rows.push(CardRow::new("Spells", spell_text(rules)));
    rows
}

fn stage_text(rules: &Definition, number: u8, stage: &Stage) -> String {
    let effects = stage.effects.iter().filter(|effect| !effect.is_void()).join(", ");
    let mut parts = Vec::new();
    parts.extend((!effects.is_empty()).then(|| format!("{}.", capitalised(effects))));
    parts.extend(stage.symptoms.iter().map(ToString::to_string));
    parts.extend(stage.episode.iter().map(ToString::to_string));
    parts.extend(stage.contagious.iter().map(ToString::to_string));
    parts.extend(stage.reminders.iter().map(ToString::to_string));
    parts.extend(no_return(rules, number).map(String::from));
    if parts.is_empty() { "Nothing new.".into() } else { parts.join(" ") }
}

fn no_return(rules: &Definition, number: u8) -> Option<&'static str> {
    match rules.last {
        _ if rules.cycles_at(number) => None,
        Last::Final => Some("Cycles stop, and nothing undoes it."),
        _ => Some("Cycles stop, and only a spell leads back."),
    }
}

fn spell_text(rules: &Definition) -> String {
    let curse = "Neither saves nor spells improve it before remove curse or break enchantment, \
                 which need no check. After that, remove disease";
    format!(
        "{} or heal cures, and improve disease recovery is a stage better. Slow disease keeps \
         the next save from worsening it.",
        if rules.cursed { curse } else { "Remove disease" }
    )
}

impl Display for Contagion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Contagious to {}", self.to)?;
        match &self.respite {
            Some(respite) => write!(f, "; a passed save protects for {respite}."),
            None => write!(f, ", with a save every {}.", self.every),
        }
    }
}

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let track = (0..=rules.last_stage()).map(|number| match number {
        0 => Text::new_static("cured"),
        _ if number == state.stage => text!("stage {number}"),
        _ if !rules.cycles_at(number) => text!("{number} one-way"),
        _ => text!("{number}"),
    });
    Report {
        track: track.collect(),
        at: state.stage.min(rules.last_stage()).into(),
        next: next(rules, state, view),
        gauges: gauges(rules, state, view),
        reminders: reminders(rules, state, view),
    }
}

fn next(rules: &Definition, state: &CaseState, view: &CaseView) -> Option<Next> {
    let chill = state.agenda.due(Timer::Chill).map(|at| Next {
        stakes: Some(text!("{} cold, then Will to end it", view.dc())),
        ..Next::new("freezes", at)
    });
    let cycle = state.agenda.due(Timer::Cycle).map(|at| match state.skips_cycle() {
        true => Next::new("skips a cycle", at),
        false => Next::saves(at, state.cycle_save(rules, view), stakes(rules, state, view)),
    });
    chill.into_iter().chain(cycle).min_by_key(|next| next.at)
}

/// The chance of each move, with the carer, the curse and Slow Disease counted.
fn stakes(rules: &Definition, state: &CaseState, view: &CaseView) -> String {
    let up_to = |step| state.chance_up_to(step, rules, view);
    let worse = if state.stage < rules.last_stage() { up_to(Step::Worse) } else { 0.0 };
    let better = if state.stage <= 1 { "cured" } else { "better" };
    let moves = [(better, 1.0 - up_to(Step::Hold)), ("worse", worse)];
    let possible = moves.into_iter().filter(|(_, chance)| *chance > 0.0);
    let worded = |(way, chance): (_, f64)| format!("{way} {}", percent(chance));
    let odds = possible.map(worded).join(", ");
    if odds.is_empty() { "holds either way".into() } else { odds }
}

fn gauges(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Gauge> {
    if rules.is_final(state.stage) {
        return Vec::new();
    }
    let figure = |label, text: &'static str| Gauge::Figure(label, Text::new_static(text));
    let (fight, symptoms) = (&state.fight, rules.symptoms(state.stage));
    let trigger = fight.pending(symptoms, view.creature.max_hp()).map(|(.., needs)| needs).min();
    let gauges = [
        rules.near_cycle.map(|_| figure("mummy", if state.near { "near" } else { "far" })),
        rules.cursed.then(|| figure("curse", if state.cursed { "holds" } else { "lifted" })),
        state.slowed.then(|| figure("slowed", "for one save")),
        trigger.map(|needs| {
            Gauge::Figure("snaps after", text!("{} damage", (needs - fight.lost).max(1)))
        }),
        Some(least_move(fight.momentum(view.now)))
            .filter(|feet| *feet > 0 && rules.has(state.stage, &Symptom::Momentum))
            .map(|feet| Gauge::Figure("must move", text!("{feet} ft"))),
        rules
            .has(state.stage, &Symptom::Rot)
            .then(|| Gauge::Figure("rot", text!("{}", rot_dice(view)))),
        break_free(None, view).map(|check| Gauge::Figure("ropes", text!("Str DC {}", check.dc))),
        rules
            .has(state.stage, &Symptom::Flames)
            .then(|| Gauge::Figure("aura", text!("{} fire a round", state.stage))),
        state
            .unfed_since
            .map(|since| Gauge::Figure("unfed for", (view.now - since).brief().into())),
    ];
    gauges.into_iter().flatten().collect()
}

/// What the clock does not see to by itself, the latest stage first.
fn reminders(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Text> {
    const COMPELLED: &str =
        "Heads straight for the carrier at top speed, needs no guide, and turns violent if held.";
    let mut lines: Vec<Text> = Vec::new();
    lines.extend(no_return(rules, state.stage).map(Text::new_static));
    if view.creature.has(&DRAWN) && rules.has(state.stage, &Symptom::Compulsion) {
        lines.push(Text::new_static(COMPELLED));
    }
    if rules.has(state.stage, &Symptom::Flames) {
        lines.push(text!("Fire each round to objects within 5 ft: {}.", scorching(state.stage)));
    }
    lines.extend(rules.stage(state.stage).contagious.iter().map(|spread| text!("{spread}")));
    lines.extend(rules.episode(state.stage).map(|episode| text!("{episode}")));
    for stage in rules.in_force(state.stage).iter().rev() {
        let automatic = |symptom: &&Symptom| {
            symptom.is_cyclic() || matches!(symptom, Symptom::Withering | Symptom::Fatigue)
        };
        let symptoms = stage.symptoms.iter().filter(|symptom| !automatic(symptom));
        lines.extend(symptoms.map(|symptom| text!("{symptom}")));
        lines.extend(stage.reminders.iter().cloned());
    }
    lines
}
