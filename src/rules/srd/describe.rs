//! An SRD disease's card, and a case's report.

use itertools::Itertools;

use super::{Course, Definition, Timer};
use crate::creature::Save;
use crate::rules::{CardRow, Chart, Damage, Next, Report};
use crate::words::Text;

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let damage = Damage::list(&rules.damage);
    let mut rows = vec![
        CardRow::new("Save", format_args!("Fort DC {}, {}", rules.dc, rules.every.every())),
        CardRow::new("Incubation", &rules.incubation),
        CardRow::new("Damage", format_args!("{damage}, at onset and on each failed save")),
        CardRow::said(&rules.say),
        CardRow::new("Cure", rules.cure),
    ];
    if !rules.effects.is_empty() {
        rows.push(CardRow::new("Effects", rules.effects.iter().join(", ")));
    }
    rows.extend(side_saves(rules).map(|note| CardRow::new("Also", note)));

    rows
}

fn side_saves(rules: &Definition) -> impl Iterator<Item = Text> {
    let blinds = rules.blinds_from.map(|least| {
        crate::text!("Losing {least} or more at once blinds, unless a second Fort save passes.")
    });
    let drains = "A point of each hit is permanent unless a second Fort save passes.";
    blinds.into_iter().chain(rules.drains.then(|| Text::new_static(drains)))
}

pub fn report(rules: &Definition, course: &Course, chart: &Chart) -> Report {
    let save = course.agenda.due(Timer::Save).map(|at| {
        let stakes = format_args!("{} on a failure", Damage::list(&rules.damage));
        Next::saves(at, chart.save(Save::Fort, ""), stakes)
    });
    Report {
        track: ["incubating", "ill"].map(Text::new_static).into(),
        at: usize::from(!course.is_incubating()),
        next: save.or(course.agenda.due(Timer::Onset).map(Next::falls_ill)),
        gauges: vec![rules.cure.gauge(course.passes, chart.facts)],
        reminders: side_saves(rules).collect(),
    }
}
