//! An Onset disease's card, and a case's report.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::definition::BASE_DC;
use super::state::Timer;
use super::window::Windows;
use super::{Against, CaseState, Definition, Frequency, Symptom, Vector};
use crate::rules::{CardRow, CaseView, CheckSpec, Gauge, Next, Report};
use crate::text;
use crate::time::Span;
use crate::words::{Text, capitalised, counted};

const BY_CARRIER: &str = "the carrier's Con modifier + half its Hit Dice";

impl Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(ability, dice) => write!(f, "{dice} {ability}"),
            Self::Drain(ability, dice) => write!(f, "{dice} {ability} drain"),
            Self::Hp(dice) => write!(f, "{dice} damage"),
            Self::Nonlethal(dice) => write!(f, "{dice} nonlethal"),
            Self::UntilCured(effect) => write!(f, "{effect} until cured"),
            Self::Timed(effect, lasts) => write!(f, "{effect} for {lasts}"),
            Self::Sequence(steps) => {
                let steps = steps.iter().map(|(effect, lasts)| format!("{effect} for {lasts}"));
                steps.format(", then ").fmt(f)
            }
        }
    }
}

impl Vector {
    fn reminder(self) -> &'static str {
        match self {
            Self::Touch => "Passes by bare skin, by a wound, or by a cough at close quarters.",
            Self::Air => {
                "Hangs in the air for 10 ft at least; held breath keeps it out 50% a round."
            }
        }
    }
}

fn list(symptoms: &[Symptom], between: &str) -> String {
    if symptoms.is_empty() { "nothing".into() } else { symptoms.iter().join(between) }
}

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let against = match rules.against {
        Against::Dc(dc) => format!("DC {dc}"),
        Against::CarrierDc(usual) => format!("DC {BASE_DC} + {BY_CARRIER}, or else {usual}"),
        Against::Opposed(usual) => {
            format!("against d20 + {BY_CARRIER}, or else d20{usual:+}; the disease wins ties")
        }
    };
    let at_once = rules.onset == Span::default();
    let onset = if at_once { "At once".into() } else { format!("After {}", rules.onset) };
    let frequency = match rules.frequency {
        Frequency::PerDay(saves) => {
            format!("{} a day, at {}% an hour", counted(saves, "save"), Windows(saves).percent())
        }
        Frequency::Every(interval) => format!("A save every {interval}"),
    };
    let mut rows = vec![
        CardRow::new("Save", format_args!("{} {against}", rules.save)),
        CardRow::new("Onset", format_args!("{onset}; a pass on that first save ends it")),
        CardRow::new("At onset", capitalised(list(&rules.at_onset, "; "))),
        CardRow::said(&rules.say),
        CardRow::new("Frequency", frequency),
        CardRow::new("On a failure", capitalised(list(&rules.on_failure, "; "))),
    ];
    rows.extend(rules.say_on_failure.as_deref().map(CardRow::said));
    rows.push(CardRow::new("Cure", rules.cure));
    rows.extend(rules.spreads.map(|vector| CardRow::new("Spread", vector.reminder())));
    rows.extend(rules.rises.as_ref().map(|rising| CardRow::new("The dead", rising)));
    rows
}

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let (pending, check) = (state.is_pending(), state.check(rules, view));
    let mut gauges = vec![rules.cure.gauge(state.passes, view.info)];
    if rules.against.is_opposed() {
        let (bonus, percent) = (check.dc - BASE_DC, 100.0 * opposed_chance(&check));
        gauges.push(Gauge::Figure("opposed", text!("by d20{bonus:+}, {percent:.0}% to pass")));
    }
    if let (Frequency::PerDay(saves), false) = (rules.frequency, pending) {
        gauges.push(Gauge::Figure("early bout", text!("{}% an hour", Windows(saves).percent())));
    }
    // An opposed save has no DC until it is rolled.
    let check = (!rules.against.is_opposed() && !state.is_doomed()).then_some(check);
    let (what, when) = match rules.frequency {
        _ if pending => ("falls ill", "at the onset; "),
        Frequency::PerDay(_) => ("saves at the latest", "or sooner; "),
        Frequency::Every(_) => ("saves", ""),
    };
    // The pane shows a test in place of `what`, so the stakes must then say when it falls.
    let when = if check.is_some() { when } else { "" };
    let stakes = Some(text!("{when}{} on a failure", list(&rules.on_failure, " and ")));
    let next =
        state.agenda.due(Timer::Onset).or(state.deadline(rules)).map(|at| Next::new(what, at));
    let spreads = rules.spreads.filter(|_| !pending);
    Report {
        track: ["exposed", "ill"].map(Text::new_static).into(),
        at: usize::from(!pending),
        next: next.map(|next| Next { check, stakes, ..next }),
        gauges,
        reminders: spreads.iter().map(|vector| Text::new_static(vector.reminder())).collect(),
    }
}

/// The chance to beat the disease's d20 outright.
fn opposed_chance(check: &CheckSpec) -> f64 {
    let against = |face| check.clone().against(check.dc - BASE_DC + face + 1).chance();
    (1..=20).map(against).sum::<f64>() / 20.0
}
