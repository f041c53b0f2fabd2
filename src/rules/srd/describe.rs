//! An SRD disease's card, and a case's report.

use itertools::Itertools;

use super::{Course, Cure, Definition, Timer};
use crate::creature::Save;
use crate::rules::{CardRow, Chart, Damage, Gauge, Next, Report};
use crate::words::Text;

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let damage = Damage::list(&rules.damage);
    let mut rows = vec![
        CardRow::new("Save", format_args!("Fort DC {}, every {}", rules.dc, rules.every)),
        CardRow::new("Incubation", &rules.incubation),
        CardRow::new("Damage", format_args!("{damage}, at onset and on each failed save")),
        match rules.cure {
            Cure::InARow(1) => CardRow::new("Cure", "One save"),
            Cure::InARow(saves) => CardRow::new("Cure", format_args!("{saves} saves in a row")),
            Cure::MagicOnly => CardRow::new("Cure", "Only magic; a save just avoids the damage"),
        },
    ];
    if !rules.effects.is_empty() {
        rows.push(CardRow::new("Effects", rules.effects.iter().join(", ")));
    }
    rows.extend(side_saves(rules).map(|note| CardRow::new("Also", note)));
    rows.push(CardRow::new("Say", &rules.say));
    rows
}

fn side_saves(rules: &Definition) -> impl Iterator<Item = Text> {
    let blinds = rules.blinds_from.map(|least| {
        crate::text!("A hit of {least} or more calls for another Fort save, or blinds for good.")
    });
    let drains = "Each hit calls for another Fort save, or 1 point of it is drain.";
    blinds.into_iter().chain(rules.drains.then(|| Text::new_static(drains)))
}

pub fn report(rules: &Definition, course: &Course, chart: &Chart) -> Report {
    let save = course.agenda.due(Timer::Save).map(|at| {
        let stakes = format_args!("{} on a failure", Damage::list(&rules.damage));
        Next::saves(at, chart.save(Save::Fort, ""), stakes)
    });
    let progress = match rules.cure {
        Cure::InARow(needed) => Gauge::Pips("saves in a row", course.run.into(), needed.into()),
        Cure::MagicOnly => Gauge::Figure("cure", Text::new_static("only by magic")),
    };
    Report {
        track: ["incubating", "ill"].map(Text::new_static).into(),
        at: usize::from(!course.is_incubating()),
        next: save.or(course.agenda.due(Timer::Onset).map(Next::falls_ill)),
        gauges: vec![progress],
        reminders: side_saves(rules).collect(),
    }
}
