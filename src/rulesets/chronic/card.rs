//! A Chronic disease's reference card.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::factors::WEAKENING;
use super::treatment::RETRY;
use super::{Definition, Early, Therapy, Toll};
use crate::rules::CardRow;
use crate::words::{capitalised, counted, percent};

impl Display for Toll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = [
            self.in_part.as_ref().map(|what| format!("{what} in one part of the body")),
            self.hp.as_ref().map(|hp| format!("-{hp} max hp")),
            (self.sp > 0).then(|| format!("-{} max SP", self.sp)),
            (self.essence > 0).then(|| format!("-{} max Essence", self.essence)),
        ];
        let effects = self.effects.iter().map(ToString::to_string);
        or_nothing(effects.chain(others.into_iter().flatten())).fmt(f)
    }
}

impl Display for Therapy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dc, brew_dc, cost, doses, days, setback } = *self;
        write!(f, "DC {dc} for {}", counted(days, "day"))?;
        if doses > 0 {
            write!(f, ", with {} a day at DC {brew_dc} and {cost} sc", counted(doses, "dose"))?;
        }
        write!(
            f,
            "; a bad day costs 1d{setback}, so over {} must be good",
            percent(self.break_even())
        )
    }
}

fn or_nothing(mut parts: impl Iterator<Item: Display>) -> String {
    Some(parts.join(", ")).filter(|list| !list.is_empty()).unwrap_or("no penalty".into())
}

fn treated(therapy: &Therapy) -> CardRow {
    CardRow::new("", format_args!("Treatment: {therapy}"))
}

fn early_rows(early: &Early) -> Vec<CardRow> {
    let hastened = format!("a good day of treatment counts as {}", early.pace);
    let mut rows = vec![
        CardRow::new("Early", format_args!("Day 1 comes after {}; {hastened}", early.incubation)),
        treated(&early.treatment),
    ];
    for turn in &early.timeline {
        let effects = capitalised(or_nothing(turn.effects.iter()));
        rows.extend([
            CardRow::new(format_args!("Day {}", turn.day), effects),
            CardRow::said(&turn.say),
        ]);
    }
    rows.extend(early.rest.map(|gate| {
        let rest = format!("{} of unbroken bed rest", counted(gate.days, "day"));
        let (holds, from) = (gate.holds_at(), gate.from);
        CardRow::new(
            "Rest",
            format_args!("Day {holds} lasts until {rest}, counted from day {from}"),
        )
    }));
    let ends = "The symptoms end, and it turns latent unless a course of treatment is open";
    rows.push(CardRow::new(format_args!("Day {}", early.ends), ends));
    rows
}

pub fn card(rules: &Definition) -> Vec<CardRow> {
    let Definition { dc, every, dying, .. } = rules;
    let exposure = "it is caught either way, but a pass makes the early illness silent";
    let mut rows = vec![CardRow::new("Exposure", format_args!("END DC {dc}: {exposure}"))];
    rows.extend(early_rows(&rules.early));
    let status = format!(
        "END + factors against DC {dc} + the stage, every {every}. A failure adds the next stage \
         to those before it; at the last, it repeats the losses and adds 1 to the DC"
    );
    rows.extend([
        CardRow::new("Latent", "No symptoms"),
        treated(&rules.latent),
        CardRow::new("Status roll", status),
    ]);
    for (stage, number) in rules.stages.iter().zip(1..) {
        rows.push(CardRow::new(format_args!("Stage {number}"), capitalised(&stage.toll)));
        rows.extend(stage.reminder.iter().map(|reminder| CardRow::new("", reminder)));
        rows.extend([CardRow::said(&stage.toll.say), treated(&stage.treatment)]);
        let legacy = |legacy| CardRow::new("", format_args!("After the cure: {legacy}"));
        rows.extend(stage.legacy.iter().map(legacy));
    }
    let end = format!(
        "Treatment stops, and death comes in {}. Greater restoration raises max hp to {}",
        dying.lasts, dying.restored
    );
    let factors = format!(
        "+1 each for sunlight, warm air, bed rest, good food and clean quarters. -1 each for damp, \
         hunger, crowding, a Death Point, and any of these from another cause: {}",
        WEAKENING.iter().format(", ")
    );
    let state = format!(
        "Medicine daily, at the DC less factors, with one retry at +{RETRY}. A good day stops \
         status rolls, and a full count steps down a stage. A bad day at no credit is a relapse. \
         Antibiotics replace the doses; penicillin also halves the days"
    );
    rows.extend([
        CardRow::new("At 0 max hp", end),
        CardRow::said(&dying.say),
        CardRow::new("Factors", factors),
        CardRow::new("Treatment", state),
        CardRow::new("Cure", "Immune for life. Greater restoration lifts what it leaves behind"),
    ]);
    rows.extend(rules.outbreak.iter().map(|dice| {
        CardRow::new(
            "Outbreak",
            format_args!("{dice} people near a patient with symptoms, unless masked"),
        )
    }));
    rows.extend(rules.endemic.map(|n| CardRow::new("Endemic", format_args!("Latent in 1 of {n}"))));
    rows.extend(rules.lore.iter().map(|lore| CardRow::new("Lore", lore)));
    rows
}
