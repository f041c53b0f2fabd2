//! A Virulence disease's card, and a case's report.

use itertools::Itertools;

use super::actions::Order;
use super::coma::{Mind, STARVES_FROM};
use super::cooling::Water;
use super::fever::Temperature;
use super::healer::is_botch;
use super::recovery::{INTIMIDATE_PER_POINT, SCAR, weakness_limit};
use super::{CaseState, Dc, Definition, Share, Stage, Strain, Timer, harm};
use crate::rules::{CardRow, CaseView, Damage, Gauge, Next, Report};
use crate::text;
use crate::words::{Text, capitalised, percent};

const TRACK: &[&str] = &["incubating", "active", "recovery", "immunity"];

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let strain = rules.strain.map(Strain::new);
    // A figure for the disease's own strain, or its span over all ten.
    let by_strain = |figure: &dyn Fn(Strain) -> String| {
        let ends = strain.map_or([Strain::MILDEST, Strain::WORST], |strain| [strain; 2]);
        ends.map(figure).iter().dedup().join(" to ")
    };
    let dc = by_strain(&|strain| rules.dc.of(strain).to_string());
    let formula = match rules.dc {
        Dc::Fixed(_) => String::new(),
        Dc::Rolled { d12, modifier } => {
            let sign = if modifier < 0 { '-' } else { '+' };
            format!(" (20 - {d12} + strain {sign} {})", modifier.abs())
        }
    };
    let hp = by_strain(&|strain| strain.die().to_string());
    let relief = by_strain(&|strain| rules.relief_target(strain, rules.dc.of(strain)).to_string());
    let countdown = by_strain(&|strain| strain.countdown_dice().to_string());
    let plus_dc = if rules.saps_abilities() { ", plus the DC" } else { "" };
    let rows = [
        ("Save", format!("Fort DC {dc}{formula}, every day")),
        ("Strain", strain_row(rules)),
        ("Incubation", rules.incubation.to_string()),
        ("Hit points", format!("{hp} a day for every two levels; a passed save halves a loss")),
        match rules.saps_abilities() {
            true => ("Damage", format!("{} on each failed save", Damage::list(&rules.damage))),
            false => ("Damage", "None to abilities".into()),
        },
        ("Fever", by_strain(&|strain| strain.fever_dice().to_string()) + " quarter-degrees"),
        ("Relief", format!("1d6 + Con modifier for each pass, to exceed {relief}")),
        (
            "Countdown",
            format!(
                "{countdown} days, or what that falls short of its maximum if less, \
                 minus Con modifier{plus_dc}"
            ),
        ),
        ("Contagious", contagion_row(rules)),
        ("Scars", scar_row(rules)),
        ("Symptoms", rules.symptoms.to_string()),
        ("Say", rules.say.to_string()),
        ("Recovering", rules.mending.to_string()),
    ];
    let filled = rows.into_iter().filter(|(_, text)| !text.is_empty());
    filled.map(|(label, text)| CardRow::new(label, text)).collect()
}

fn strain_row(rules: &Definition) -> String {
    match rules.strain {
        Some(strain) => strain.to_string(),
        None if rules.saps_abilities() => "1d12 for each outbreak, less 2 from 3 up".into(),
        None => "1d10 for each outbreak".into(),
    }
}

fn contagion_row(rules: &Definition) -> String {
    if !rules.spreads() {
        return "Never".into();
    }
    let contagion = rules.contagion();
    let part = |share, half, whole| match share {
        Share::Never => None,
        Share::Half => Some(half),
        Share::Whole => Some(whole),
    };
    let parts = [
        part(contagion.incubation, "the last half of incubation", "all of incubation"),
        part(contagion.active, "the first half of the countdown", "all of the active stage"),
        contagion.corpse.then_some("the corpse"),
    ];
    match parts.iter().flatten().join(", ") {
        none if none.is_empty() => "Only a carrier".into(),
        parts => capitalised(parts),
    }
}

fn scar_row(rules: &Definition) -> String {
    match rules.scar_chance() {
        0 => "None".into(),
        chance if rules.local_scar => format!("{chance}%, at the wound alone"),
        chance => format!(
            "{chance}%: {SCAR} Cha for good, and {INTIMIDATE_PER_POINT:+} Intimidate a point"
        ),
    }
}

pub fn report(rules: &Definition, state: &CaseState, view: &CaseView) -> Report {
    let (track, at): (&[_], _) = match state.stage {
        Stage::Carrier => (&["carrier"], 0),
        Stage::Incubation => (TRACK, 0),
        Stage::Active => (TRACK, 1),
        Stage::Recovery => (TRACK, 2),
        Stage::Lingering => (TRACK, 3),
    };
    Report {
        track: track.iter().map(|step| Text::new_static(step)).collect(),
        at,
        next: next(rules, state, view),
        gauges: gauges(rules, state, view),
        reminders: reminders(rules, state, view),
    }
}

fn next(rules: &Definition, state: &CaseState, view: &CaseView) -> Option<Next> {
    let due = |timer| state.agenda.due(timer);
    if state.stage == Stage::Active {
        let times = harm::multiplier(view.creature);
        let (die, damage) = (Strain::of(view).die(), Damage::list(&rules.damage));
        let (least, most) = (die.range().start() * times, die.range().end() * times);
        let hp = (most > 0).then(|| match least {
            1.. => format!("loses {least} to {most} hp, half on a pass"),
            _ => format!("loses up to {most} hp, half on a pass"),
        });
        let sapped = rules.saps_abilities().then(|| format!("fail: {damage}"));
        let stakes = hp.into_iter().chain(sapped).join("; ");
        let stakes = if stakes.is_empty() { "more fever on a failure" } else { &stakes };
        let check = state.daily_save(view, state.rests(view));
        return Some(Next::saves(due(Timer::Day)?, check, stakes));
    }
    let waking = due(Timer::Coma).zip(state.mind.waking_save(view));
    (waking.map(|(at, check)| Next::saves(at, check, "wakes on a pass")))
        .or(due(Timer::Onset).map(Next::falls_ill))
        .or(due(Timer::Day).map(|at| Next::new("mends", at)))
}

/// The bath under way, if there is one: its next save, and its end.
fn bath(state: &CaseState, view: &CaseView) -> Vec<Gauge> {
    let Some((bath, step)) = state.cooling.bath.zip(state.agenda.due(Timer::Bath)) else {
        return Vec::new();
    };
    if bath.water == Water::Tepid {
        return vec![Gauge::Timer("bath ends", bath.ends(step))];
    }
    let (at, earlier_checks) = bath.next_chill(step);
    let save = Next::saves(at, state.cold_save(view, earlier_checks), "1d6 cold on a failure");
    vec![Gauge::Timer("ice bath ends", bath.ends(step)), Gauge::Save("ice", Box::new(save))]
}

fn gauges(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Gauge> {
    let creature = view.creature;
    let mut gauges = bath(state, view);
    if state.stage == Stage::Active {
        let target = rules.relief_target(Strain::of(view), view.dc());
        gauges.push(Gauge::Bar("relief", state.struggle.relief.get(), target));
        gauges.push(Gauge::Figure("countdown", text!("{}", state.struggle.countdown.get().max(1))));
    } else if state.stage == Stage::Recovery {
        let limit = weakness_limit(view);
        gauges.push(Gauge::Figure("weakness", text!("{}, to fall under {limit}", state.weakness)));
        let to_heal = harm::sickness(view) - state.convalescence.bearable.get();
        gauges.extend((to_heal > 0).then(|| Gauge::Figure("to heal", text!("{to_heal}"))));
    }
    if state.is_ill() {
        let toll = state.toll(creature);
        gauges.push(Gauge::Chart {
            label: "fever",
            readings: state.readings(),
            threshold: toll.tolerated,
            caption: text!("{}, threshold {}", Temperature(state.heat()), toll.threshold()),
        });
        let (sickbed, combat) = (creature.hp_in_full(), creature.hp());
        let both = || Gauge::Figure("hp", text!("{sickbed} sickbed, {combat} combat"));
        gauges.extend((sickbed != combat).then(both));
    }
    if let Mind::Comatose { days, .. } = state.mind {
        gauges.push(Gauge::Figure("coma", text!("day {}", days.get() + 1)));
    }
    let timers = [
        ("contagious", Timer::ContagionBegins),
        ("contagion ends", Timer::ContagionEnds),
        ("drug wears off", Timer::DrugWearsOff),
    ];
    let running = |(label, timer)| Some(Gauge::Timer(label, state.agenda.due(timer)?));
    gauges.extend(timers.into_iter().filter_map(running));
    gauges
}

fn reminders(rules: &Definition, state: &CaseState, view: &CaseView) -> Vec<Text> {
    let mut notes = Vec::new();
    let mut note = |applies: bool, text| notes.extend(applies.then(|| Text::new_static(text)));
    let (comatose, active) = (state.mind.is_comatose(), state.stage == Stage::Active);
    let bath = state.cooling.bath.map(|bath| bath.water);
    note(
        state.is_ill() && view.creature.hp_in_full() <= 0,
        "Any more damage from the illness or its treatment kills.",
    );
    note(
        bath == Some(Water::Ice),
        "Frostbite may take fingers and toes; a healer lowers the risk.",
    );
    note(bath == Some(Water::Tepid), "The bath water must be changed every hour.");
    let lapsed = |order| view.creature.orders.has(order) && !state.is_nursed(order, view);
    note(
        state.is_ill() && (lapsed(Order::Cloth) || lapsed(Order::Bath)),
        "In a coma, cloths and baths stop until there is a carer.",
    );
    note(comatose, "No healer or cure ends a coma; telepathy may, once the fever is down.");
    note(comatose, "Water from a wet cloth can choke.");
    note(
        active && state.carer(view).is_some() && !state.rests(view),
        "The carer cannot roll until the patient rests.",
    );
    note(
        state.stage == Stage::Incubation && rules.spreads(),
        "Cures put off the symptoms but not the contagion: a potion habit spreads it.",
    );
    note(state.stage == Stage::Carrier, "Mundane care does nothing; only heal or wish clears it.");
    if comatose && !view.creature.orders.has(Order::MagicalFeeding) {
        notes.push(text!("Starves from day {STARVES_FROM} of the coma, unless fed by magic."));
    }
    if active {
        notes.extend(state.carers_check(view).map(|check| {
            let (good, botch) = (percent(check.chance()), percent(check.chance_of(is_botch)));
            text!("The carer passes {good} of days, and botches {botch}.")
        }));
        notes.extend(Some(rules.symptoms.clone()).filter(|symptoms| !symptoms.is_empty()));
        notes.push(Text::new_static("Cures heal by half, cost Relief, and do not cool a fever."));
    }
    notes
}
