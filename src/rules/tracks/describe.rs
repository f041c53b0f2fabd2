//! A Tracks disease's card, and a case's report.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::cycle::{DRAWN, IMPROVES_BY, REST_EASES, Step, rot_dice};
use super::fight::{MATERIALS, break_free, least_move, scorching};
use super::{BASE_DC, Contagion, Course, Definition, Last, Stage, Symptom, Timer};
use crate::rules::{CardRow, Chart, Gauge, Next, Report};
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

pub fn report(rules: &Definition, course: &Course, chart: &Chart) -> Report {
    let track = (0..=rules.last_stage()).map(|number| match number {
        0 => Text::new_static("cured"),
        _ if number == course.stage => text!("stage {number}"),
        _ if !rules.cycles_at(number) => text!("{number} one-way"),
        _ => text!("{number}"),
    });
    Report {
        track: track.collect(),
        at: course.stage.min(rules.last_stage()).into(),
        next: next(rules, course, chart),
        gauges: gauges(rules, course, chart),
        reminders: reminders(rules, course, chart),
    }
}

fn next(rules: &Definition, course: &Course, chart: &Chart) -> Option<Next> {
    let chill = course.agenda.due(Timer::Chill).map(|at| Next {
        stakes: Some(text!("{} cold, then Will to end it", chart.dc())),
        ..Next::new("freezes", at)
    });
    let cycle = course.agenda.due(Timer::Cycle).map(|at| match course.skips_cycle() {
        true => Next::new("skips a cycle", at),
        false => Next::saves(at, course.cycle_save(rules, chart), stakes(rules, course, chart)),
    });
    chill.into_iter().chain(cycle).min_by_key(|next| next.at)
}

/// The chance of each move, with the carer, the curse and Slow Disease counted.
fn stakes(rules: &Definition, course: &Course, chart: &Chart) -> String {
    let up_to = |step| course.chance_up_to(step, rules, chart);
    let worse = if course.stage < rules.last_stage() { up_to(Step::Worse) } else { 0.0 };
    let better = if course.stage <= 1 { "cured" } else { "better" };
    let moves = [(better, 1.0 - up_to(Step::Hold)), ("worse", worse)];
    let possible = moves.into_iter().filter(|(_, chance)| *chance > 0.0);
    let worded = |(way, chance): (_, f64)| format!("{way} {}", percent(chance));
    let odds = possible.map(worded).join(", ");
    if odds.is_empty() { "holds either way".into() } else { odds }
}

fn gauges(rules: &Definition, course: &Course, chart: &Chart) -> Vec<Gauge> {
    if rules.is_final(course.stage) {
        return Vec::new();
    }
    let figure = |label, text: &'static str| Gauge::Figure(label, Text::new_static(text));
    let (fight, symptoms) = (&course.fight, rules.symptoms(course.stage));
    let trigger = fight.pending(symptoms, chart.creature.max_hp()).map(|(.., needs)| needs).min();
    let gauges = [
        rules.near_cycle.map(|_| figure("mummy", if course.near { "near" } else { "far" })),
        rules.cursed.then(|| figure("curse", if course.cursed { "holds" } else { "lifted" })),
        course.slowed.then(|| figure("slowed", "for one save")),
        trigger.map(|needs| {
            Gauge::Figure("snaps after", text!("{} damage", (needs - fight.lost).max(1)))
        }),
        Some(least_move(fight.momentum(chart.now)))
            .filter(|feet| *feet > 0 && rules.has(course.stage, &Symptom::Momentum))
            .map(|feet| Gauge::Figure("must move", text!("{feet} ft"))),
        rules
            .has(course.stage, &Symptom::Rot)
            .then(|| Gauge::Figure("rot", text!("{}", rot_dice(chart)))),
        break_free(None, chart).map(|test| Gauge::Figure("ropes", text!("Str DC {}", test.dc))),
        rules
            .has(course.stage, &Symptom::Flames)
            .then(|| Gauge::Figure("aura", text!("{} fire a round", course.stage))),
        course
            .unfed_since
            .map(|since| Gauge::Figure("unfed for", (chart.now - since).brief().into())),
    ];
    gauges.into_iter().flatten().collect()
}

/// What the clock does not see to by itself, the latest stage first.
fn reminders(rules: &Definition, course: &Course, chart: &Chart) -> Vec<Text> {
    const COMPELLED: &str =
        "Heads straight for the carrier at top speed, needs no guide, and turns violent if held.";
    let mut lines: Vec<Text> = Vec::new();
    lines.extend(no_return(rules, course.stage).map(Text::new_static));
    if chart.creature.has(&DRAWN) && rules.has(course.stage, &Symptom::Compulsion) {
        lines.push(Text::new_static(COMPELLED));
    }
    if rules.has(course.stage, &Symptom::Flames) {
        lines.push(text!("Fire each round to objects within 5 ft: {}.", scorching(course.stage)));
    }
    lines.extend(rules.stage(course.stage).contagious.iter().map(|spread| text!("{spread}")));
    lines.extend(rules.episode(course.stage).map(|episode| text!("{episode}")));
    for stage in rules.in_force(course.stage).iter().rev() {
        let automatic = |symptom: &&Symptom| {
            symptom.is_cyclic() || matches!(symptom, Symptom::Withering | Symptom::Fatigue)
        };
        let symptoms = stage.symptoms.iter().filter(|symptom| !automatic(symptom));
        lines.extend(symptoms.map(|symptom| text!("{symptom}")));
        lines.extend(stage.reminders.iter().cloned());
    }
    lines
}
