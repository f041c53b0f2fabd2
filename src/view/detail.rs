//! One creature in full: where each case is, what is rolled next, what to say, what applies
//! now, and what would help.

use std::cmp::Reverse;

use itertools::Itertools;
use strum::VariantArray;

use super::menus::{Subject, helps};
use super::players::Seen;
use super::{Figures, Ink, Phrase, Row, chart, clock, odds, roster};
use crate::campaign::{Case, Patient, State};
use crate::creature::{Corpse, Creature, Effect, Hurt, Loss, Roll, Save};
use crate::dice::Degree;
use crate::forecast::upcoming;
use crate::rules::{
    ActionKind, ActionSet, CaseParams, CheckKind, CheckSpec, Common, Gauge, Knowledge, Next, Report,
};
use crate::rulesets;
use crate::time::Instant;
use crate::words::capitalised;

/// The room that the rows will be drawn in.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub width: usize,
    /// Whether there is height to spare.
    pub tall: bool,
}

#[derive(Debug, Clone)]
pub struct Detail {
    pub title: Phrase,
    pub rows: Vec<Row>,
    /// How many of the rows should be on view without a key.
    pub vital: usize,
}

impl Detail {
    /// `odds` gives the forecast row of each case.
    pub fn of(
        state: &State,
        patient: &Patient,
        room: Room,
        odds: impl Fn(&Case) -> Phrase,
    ) -> Self {
        let creature = &patient.creature;
        let mut title = Phrase::new(Ink::Strong, creature.name());
        let mut rows = Vec::new();
        let mut notes = Vec::new();
        let staff = state.staff(creature);
        let mut vital = None;
        let worst_first =
            patient.cases().iter().sorted_by_key(|case| Reverse(roster::progress(case)));
        for (place, case) in worst_first.enumerate() {
            match patient.cases().len() {
                1 => title = Phrase::dotted([title, heading(case)]),
                _ => {
                    let name = Phrase::new(Ink::Strong, &case.disease.name);
                    title = Phrase::joined([title, name], if place == 0 { " · " } else { ", " });
                    rows.push(heading(case).into());
                }
            }
            let report = case.report(creature, &staff, state.now());
            rows.extend(course(state, patient, case, &report, room));
            if place == 0 {
                rows.extend(now(creature));
                rows.extend(Row::unless_empty(
                    "Helps",
                    helps(&Subject::new(state, &[creature.id]), room.tall),
                ));
            }
            rows.extend(Row::unless_empty("Odds", odds(case)));
            vital.get_or_insert(rows.len());
            notes.extend(Row::unless_empty(
                "Mind",
                Phrase::plain(report.reminders.iter().join(" ")),
            ));
            notes.push(Row::new("Case", history(state, creature, case)));
        }
        match &creature.corpse {
            Some(corpse) => rows.extend(remains(state, corpse)),
            None if patient.cases().is_empty() => rows.extend(now(creature)),
            None => {}
        }
        rows.extend(believed(state, patient));
        let vital = vital.unwrap_or(rows.len());
        rows.extend(orders(state, patient));
        rows.extend(super::casts::rows(state, patient));
        rows.extend(notes);
        rows.extend(background(state, patient));
        Self { title, rows, vital }
    }
}

fn heading(case: &Case) -> Phrase {
    let (ink, knowledge) = match case.info.knowledge {
        Knowledge::Hidden => (Ink::Secret, "hidden"),
        Knowledge::Concealed => (Ink::Secret, "kept hidden"),
        Knowledge::Showing => (Ink::Plain, "undiagnosed"),
        Knowledge::Diagnosed => (Ink::Plain, "diagnosed"),
    };
    let held = case.held.map(|_| Phrase::new(Ink::Warning, "held"));
    let name = Phrase::new(Ink::Strong, &case.disease.name);
    Phrase::dotted([name, Phrase::new(ink, knowledge)].into_iter().chain(held))
}

fn course(state: &State, patient: &Patient, case: &Case, report: &Report, room: Room) -> Vec<Row> {
    let now = state.now();
    let roll = |label: &str, next| {
        let next = upcoming(state, patient, case, next);
        let others = next.check.iter().filter_map(|check| other_saves(&patient.creature, check));
        let words = Phrase::dotted([next_words(&next, now)].into_iter().chain(others));
        [Row::new(label, words)].into_iter().chain(leads(&next))
    };
    let mut rows = vec![track(report, room.width).into()];
    rows.extend(report.next.iter().flat_map(|next| roll("Next", next)));
    for gauge in &report.gauges {
        if let Gauge::Save(label, next) = gauge {
            rows.extend(roll(&capitalised(label), next));
        }
        let Gauge::Chart { label, readings, threshold, caption } = gauge else { continue };
        let width = room.width.saturating_sub(caption.chars().count() + 9).clamp(6, 30);
        let mut lines =
            chart::columns(readings, *threshold, width, if room.tall { 3 } else { 2 }).into_iter();
        let first = lines.next().unwrap_or_default().and(Ink::Plain, format_args!(" {caption}"));
        rows.push(Row::new(&capitalised(label), first));
        rows.extend(lines.map(|line| Row::new("", line)));
    }
    rows.extend(Row::unless_empty(
        "",
        Phrase::dotted(report.gauges.iter().filter_map(|gauge| gauge_words(gauge, now))),
    ));
    rows.extend(
        case.as_seen(&patient.creature)
            .map(|say| Row::new("Say", Phrase::new(Ink::Speech, say)).precious()),
    );
    rows
}

/// The whole course if it fits, or else as much as fits around the present step.
fn track(report: &Report, width: usize) -> Phrase {
    let draw = |(reach, link): (usize, &str)| {
        let steps = report.track.iter().enumerate().filter_map(|(step, name)| {
            match step.abs_diff(report.at) {
                0 => Some(Phrase::new(Ink::Strong, format_args!("[{}]", name.to_uppercase()))),
                away if away <= reach => Some(Phrase::new(Ink::Faint, name)),
                away if away == reach + 1 => Some(Phrase::new(Ink::Faint, "…")),
                _ => None,
            }
        });
        Phrase::joined(steps, link)
    };
    let mut drawn = (1..=report.track.len()).rev().cartesian_product([" ─ ", "─"]).map(draw);
    drawn.find(|track| track.width() <= width).unwrap_or_else(|| draw((0, "─")))
}

fn next_words(next: &Next, now: Instant) -> Phrase {
    let wait = clock::wait(now, next.at);
    let event = match &next.check {
        Some(check) => {
            let mode = check.two_dice().map(|mode| format!(" with {mode}")).unwrap_or_default();
            Phrase::plain(format_args!(
                "{} {:+}{mode} vs DC {} (",
                check.kind, check.bonus, check.dc
            ))
            .and(Ink::Strong, odds::chance(check.chance()))
            .and(Ink::Plain, format_args!(") {wait}"))
        }
        None => Phrase::new(Ink::Warning, format_args!("{} {wait}", next.what)),
    };
    Phrase::dotted([event].into_iter().chain(next.stakes.iter().map(Phrase::plain)))
}

/// The chance of each degree of a check, best first, and where it leads.
fn leads(next: &Next) -> Option<Row> {
    let (check, leads) = (next.check.as_ref()?, next.leads.as_ref()?);
    let names = ["crit fail", "fail", "pass", "crit pass"];
    let degrees = Degree::ALL.into_iter().zip(names).zip(leads).rev();
    let parts = degrees.filter_map(|((degree, name), leads)| {
        let chance = check.chance_of(|outcome| outcome.degree == degree);
        let ink = if degree.passed() { Ink::Good } else { Ink::Warning };
        let unbroken = |words: String| words.replace(' ', "\u{a0}");
        (chance > 0.0).then(|| {
            Phrase::plain(unbroken(format!("{name} ")))
                .and(Ink::Strong, odds::chance(chance))
                .and(ink, unbroken(format!(" {leads}")))
        })
    });
    Some(Row::new("Leads", Phrase::dotted(parts)))
}

/// Where a disease's save has a bonus of its own, a word on why the other rows give another.
fn other_saves(creature: &Creature, check: &CheckSpec) -> Option<Phrase> {
    let terms = creature.game.terms();
    let is_it = |save: &&Save| check.kind == CheckKind::from(**save).in_terms(terms);
    let save = Save::VARIANTS.iter().find(is_it)?;
    let (kind, usual) = (&check.kind, creature.save(*save));
    (usual != check.bonus)
        .then(|| Phrase::new(Ink::Faint, format_args!("{usual:+} is for other {kind} saves")))
}

/// A gauge that shares a line with others. A chart or a save has rows of its own.
fn gauge_words(gauge: &Gauge, now: Instant) -> Option<Phrase> {
    let labelled = |label: &str| Phrase::plain(format_args!("{label} "));
    Some(match gauge {
        Gauge::Pips(label, have, of) => labelled(label).and(Ink::Good, roster::pips(*have, *of)),
        Gauge::Bar(label, value, target) => labelled(label)
            .then(chart::bar(*value, *target, 8))
            .and(Ink::Plain, format_args!(" {value}/{target}")),
        Gauge::Timer(label, at) => labelled(label).and(Ink::Warning, clock::wait(now, *at)),
        Gauge::Figure(label, text) => labelled(label).and(Ink::Strong, text),
        Gauge::Chart { .. } | Gauge::Save(..) => return None,
    })
}

/// Every penalty in total, from all cases together.
fn now(creature: &Creature) -> Option<Row> {
    let figures = Figures::of(creature);
    let mut parts = figures.changes(&Figures::healthy(creature));
    let unfelt = creature.effects().filter(|effect| {
        !effect.is_felt() || matches!(effect, Effect::Modifier(Roll::Exposure, _))
    });
    parts.extend(unfelt.map(ToString::to_string).unique().map(Phrase::plain));
    let lasting =
        creature.harm.iter().filter(|loss| matches!(loss.hurt, Hurt::Drain(_) | Hurt::Tally(_)));
    parts.extend(
        lasting.map(|Loss { hurt, points, .. }| Phrase::plain(format_args!("{points} {hurt}"))),
    );
    let none = Phrase::new(Ink::Faint, "no penalties");
    Some(Row::new("Now", if parts.is_empty() { none } else { Phrase::dotted(parts) }).precious())
}

/// What the players think, where a hidden case has made that differ from the truth.
fn believed(state: &State, patient: &Patient) -> Option<Row> {
    let (seen, real) = (Seen::of(patient, state.now()).figures, Figures::of(&patient.creature));
    let hp = Phrase::plain(format_args!("the players believe {}/{} hp", seen.hp, seen.max_hp));
    let penalties = seen.changes(&Figures::healthy(&patient.creature));
    (seen != real).then(|| Row::new("Seen", Phrase::dotted([hp].into_iter().chain(penalties))))
}

fn history(state: &State, host: &Creature, case: &Case) -> Phrase {
    let (info, ruleset) = (&case.info, case.disease.rules.ruleset().info());
    let parts = [
        Some(ruleset.title.into()),
        (info.params.dc != CaseParams::NO_DC).then(|| format!("DC {}", info.params.dc)),
        info.params.variety.map(|number| format!("{} {number}", ruleset.variety_word())),
        Some(format!("since {}", clock::date(&state.settings, info.since))),
        info.source.as_ref().map(|source| format!("from {source}")),
    ];
    let contagious = case.spread(host).map(|_| Phrase::new(Ink::Warning, "contagious"));
    Phrase::dotted(contagious.into_iter().chain(parts.into_iter().flatten().map(Phrase::plain)))
}

fn remains(state: &State, corpse: &Corpse) -> Vec<Row> {
    let cause = corpse
        .cause
        .iter()
        .map(|disease| format!(", of {}", state.settings.disease_name(disease)))
        .join("");
    let body = [
        Some(Phrase::plain(&corpse.body)),
        corpse.contagious.then(|| Phrase::new(Ink::Warning, "infectious")),
        corpse.rises.as_ref().map(|(at, form)| {
            Phrase::new(Ink::Bad, format_args!("rises as {form} {}", clock::wait(state.now(), *at)))
        }),
    ];
    let relapse = if corpse.relapses { ", with a save against relapse" } else { "" };
    vec![
        Row::new(
            "Died",
            Phrase::plain(format_args!("{}{cause}", clock::stamp(&state.settings, corpse.since))),
        ),
        Row::new("Body", Phrase::dotted(body.into_iter().flatten())),
        Row::new("Magic", Phrase::plain(format_args!("{}{relapse}", corpse.prospect()))),
    ]
}

fn orders(state: &State, patient: &Patient) -> Vec<Row> {
    let (creature, orders) = (&patient.creature, &patient.creature.orders);
    let tended = state.tended_by(creature.id).map(Creature::name).join(", ");
    let given = [
        creature.is_resting().then(|| "bed rest".into()),
        orders.carer.map(|carer| format!("tended by {}", state.helper_name(carer))),
        (!tended.is_empty()).then(|| format!("tends {tended}")),
    ];
    let catalog = state.settings.catalog();
    let declared = catalog.actions(ActionKind::Order).filter_map(|order| {
        Some(format!("{order}{}", state.particulars(" from ", orders.get(order.id.word())?)))
    });
    let isolation = orders.isolated.then(|| Common::Isolation.spec().to_string());
    let given = given.into_iter().flatten().chain(isolation).chain(declared).map(Phrase::plain);
    let weapon = patient.coating.as_ref().map(|coating| {
        let (ink, live) = if coating.live {
            (Ink::Warning, "carries")
        } else {
            (Ink::Secret, "failed to pick up")
        };
        let smear = format_args!(
            "{} {live} {}",
            coating.weapon,
            state.settings.disease_name(&coating.disease)
        );
        let inert =
            Phrase::plain(format_args!("inert {}", clock::wait(state.now(), coating.until)));
        Row::new("Armed", Phrase::dotted([Phrase::new(ink, smear), inert]))
    });
    Row::unless_empty("Under", Phrase::dotted(given)).into_iter().chain(weapon).collect()
}

/// The sheet in one line, and what past diseases have left.
fn background(state: &State, patient: &Patient) -> Vec<Row> {
    let creature = &patient.creature;
    let figures = Figures::of(creature);
    let terms = figures.terms;
    let scores = terms.abilities.iter().map(|&ability| match figures.ability(ability) {
        Some(figure) if terms.modifiers_only => format!("{ability}\u{a0}{figure:+}"),
        Some(figure) => format!("{ability}\u{a0}{figure}"),
        None => format!("{ability}\u{a0}-"),
    });
    let saves = (terms.saves.iter()).map(|&(save, name)| {
        format!("{name} {:+}", figures.saves[save as usize]).replace(' ', "\u{a0}")
    });
    let sheet = [
        format!("level {}", creature.sheet.level()),
        format!("{}/{}\u{a0}hp", figures.hp, figures.max_hp),
        saves.format(" ").to_string(),
        scores.format(" ").to_string(),
        format!("{}\u{a0}{:+}", terms.healing, creature.sheet.heal()),
    ];
    let immunities = creature.immunities.iter().map(|(disease, immunity)| {
        let immunity = immunity.words(rulesets::variety_word(disease));
        Phrase::plain(format_args!("{}: {immunity}", state.settings.disease_name(disease)))
    });
    let sheet = Row::new("Sheet", Phrase::dotted(sheet.map(|part| Phrase::new(Ink::Faint, part))));
    Row::unless_empty("Past", Phrase::dotted(immunities)).into_iter().chain([sheet]).collect()
}
