//! An SRD disease's card, and a case's report.

use itertools::Itertools;

use super::{CaseState, Definition, Fate, Timer};
use crate::creature::Save;
use crate::rules::{CardRow, CaseView, Damage, Next, Report};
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
    rows.extend(rules.curse.map(|dc| CardRow::new("Curse", curse(dc))));
    rows.extend(fate(&rules.fate).map(|fate| CardRow::new("The dead", fate)));
    if let Some(rules) = &rules.from_carriers {
        rows.push(CardRow::new("Carried", "Caught from a carrier, it runs as follows instead."));
        rows.extend(card(rules));
    }
    rows
}

fn curse(dc: i32) -> Text {
    crate::text!(
        "Nothing cures it until remove curse or break enchantment passes a caster level check of \
         {dc}. Until then every healing spell needs the same check."
    )
}

fn fate(fate: &Fate) -> Option<Text> {
    match fate {
        Fate::Corpse => None,
        Fate::Dust => Some(Text::new_static("A dead victim crumbles to dust.")),
        Fate::Rises(rising) => Some(crate::text!("{rising}")),
    }
}

fn side_saves(rules: &Definition) -> impl Iterator<Item = Text> {
    let blinds = rules.blinds_from.map(|least| {
        crate::text!("Losing {least} or more at once blinds, unless a second Fort save passes.")
    });
    let drains = "A point of each hit is permanent unless a second Fort save passes.";
    blinds.into_iter().chain(rules.drains.then(|| Text::new_static(drains)))
}

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let save = state.agenda.due(Timer::Save).map(|at| {
        let stakes = format_args!("{} on a failure", Damage::list(&rules.damage));
        Next::saves(at, view.save(Save::Fort, ""), stakes)
    });
    Report {
        track: ["incubating", "ill"].map(Text::new_static).into(),
        at: usize::from(!state.is_incubating()),
        next: save.or(state.agenda.due(Timer::Onset).map(Next::falls_ill)),
        gauges: vec![rules.cure.gauge(state.passes, view.info)],
        reminders: side_saves(rules)
            .chain(state.curse.map(curse))
            .chain(fate(&rules.fate))
            .collect(),
    }
}
