//! A PF2 disease in words.

use itertools::Itertools;

use super::definition::{
    Bleed, Definition, Lock, Mending, Operation, Reaction, Remains, Spreading, Stage, Then, Trait,
};
use crate::games::pf2::magic::rank_of;
use crate::rules::CardRow;
use crate::time::Span;
use crate::words::{capitalised, counted};

pub(super) const CURSE: &str = "Until cleanse affliction of rank 4 counteracts the curse, the case \
    cannot drop under stage 1 or be cured, and its damage cannot heal.";

impl Definition {
    pub(super) fn rows(&self) -> Vec<CardRow> {
        let level = match self.level {
            Some(level) => format!("{level}, so counteract rank {}", rank_of(level)),
            None => "the caster's or the carrier's".into(),
        };
        let dc = self.dc.map_or("at the caster's DC".into(), |dc| format!("DC {dc}"));
        let mut rows = vec![CardRow::new("Level", level)];
        if !self.traits.is_empty() {
            rows.push(CardRow::new("Traits", self.traits.iter().format(", ")));
        }
        rows.push(CardRow::new("Save", format_args!("{} {dc}", self.save)));
        if self.onset != Span::default() || !self.onset_from.is_empty() {
            let others =
                self.onset_from.iter().map(|(who, onset)| format!(", or {onset} from a {who}"));
            rows.push(CardRow::new("Onset", format_args!("{}{}", self.onset, others.format(""))));
        }
        rows.extend(self.maximum.map(|maximum| CardRow::new("At most", maximum)));
        for (stage, number) in self.stages.iter().zip(1..) {
            let length = if stage.then == Then::Saves {
                format!(" ({})", stage.lasts)
            } else {
                String::new()
            };
            let asides = stage.asides().map(|aside| format!(". {}", aside.trim_end_matches('.')));
            let text = format!("{}{length}{}", stage.summary(), asides.format(""));
            rows.push(CardRow::new(format_args!("Stage {number}"), text));
            rows.extend(stage.say.as_deref().map(CardRow::said));
        }
        rows.extend(self.curse.then(|| CardRow::new("Curse", CURSE)));
        rows.extend(locks(&self.locks).map(|locks| CardRow::new("Lock", locks)));
        rows.extend(self.peculiarities().map(|rule| CardRow::new("Also", rule)));
        rows.extend(self.fate().map(|fate| CardRow::new("The dead", fate)));
        rows
    }

    /// The rules that few diseases have, a sentence each.
    pub(super) fn peculiarities(&self) -> impl Iterator<Item = String> {
        let kinds = self.kind_saves.iter().map(|(kind, by)| format!("A {kind} saves at {by:+}."));
        let rules = [
            self.is(Trait::Virulent).then(|| {
                "Virulent: a stage takes two successes in a row, or one critical success.".into()
            }),
            self.is(Trait::Incapacitation)
                .then(|| "A creature of a higher level saves one degree better.".into()),
            self.cold_save.map(|bonus| format!("Cold damage gives a save at {bonus:+}, which cannot worsen it.")),
            self.daylight_halts.then(|| "Sunlight, or a light of rank 3, stops its clock.".into()),
            self.operation.as_ref().map(|operation| match operation {
                Operation::Amputation { before: None } => "Amputation cures it.".into(),
                Operation::Amputation { before: Some(stage) } => {
                    format!("Amputation cures it before stage {stage}.")
                }
                Operation::Surgery { dc, damage } => {
                    format!("Surgery cures it at Medicine DC {dc}, and deals {damage} damage.")
                }
            }),
            self.immune_for.map(|lasts| format!("A passed first save or a cure gives immunity for {lasts}.")),
            self.recurs.as_ref().map(|it| {
                format!("Once it has reached stage {}, it calls for a new save every {} until magic cures it.", it.from, it.every)
            }),
        ];
        rules.into_iter().flatten().chain(kinds)
    }

    pub(super) fn fate(&self) -> Option<String> {
        let sentences = [
            self.rises.as_ref().map(ToString::to_string),
            self.rises_from.map(|stage| format!("From stage {stage}, any death will do.")),
            self.remains.as_ref().map(|Remains { body, rank }| match body {
                Some(body) => {
                    format!("A dead victim turns to {body}, and needs resurrect at rank {rank}.")
                }
                None => format!("A dead victim needs resurrect at rank {rank}."),
            }),
        ];
        Some(sentences.into_iter().flatten().join(" ")).filter(|fate| !fate.is_empty())
    }
}

pub(super) fn locks(locks: &[Lock]) -> Option<String> {
    let mut barred = locks.iter().map(|lock| match lock {
        Lock::Damage => "its damage".into(),
        Lock::ColdDamageFrom(stage) => format!("cold damage, once it has reached stage {stage}"),
        Lock::Condition(condition) => format!("being {condition}"),
        Lock::SickenedAt(value) => format!("being sickened {value}"),
    });
    (!locks.is_empty()).then(|| format!("No recovery from {}.", barred.join(" or ")))
}

impl Stage {
    /// All that arriving here does.
    pub(super) fn summary(&self) -> String {
        let damage = self.damage.iter().map(|(dice, kind)| format!("{dice} {kind} damage"));
        let effects = self.effects.iter().map(ToString::to_string);
        let brief = self.briefly.iter().map(|(effect, lasts)| format!("{effect} for {lasts}"));
        let lasting = self.for_good.iter().map(|effect| format!("{effect} for good"));
        let others = [
            (self.drains > 0).then(|| format!("drained {} more", self.drains)),
            self.bleed.as_ref().map(Bleed::words),
            (self.senses > 0).then(|| format!("{} lost", counted(self.senses, "sense"))),
            match self.healing {
                Mending::Usual => None,
                Mending::Halved => Some("half healing".into()),
                Mending::Stopped => Some("no healing".into()),
            },
            self.spawns.as_ref().map(|spawn| format!("{spawn} comes out")),
            match &self.then {
                Then::Saves => None,
                Then::Dies => Some("death".into()),
                Then::Ends => Some("the case ends".into()),
                Then::Becomes(form) => Some(format!("the host becomes {form}, and is immune")),
                Then::Stage(next) => Some(format!("back to stage {next}")),
            },
        ];
        let mut parts =
            damage.chain(effects).chain(brief).chain(lasting).chain(others.into_iter().flatten());
        match parts.join(", ") {
            nothing if nothing.is_empty() => "no symptoms".into(),
            parts => parts,
        }
    }

    /// The rules that hold while the case is here, a sentence each.
    pub(super) fn asides(&self) -> impl Iterator<Item = String> {
        let spreads = self.spreads.map(|spreads| match spreads {
            Spreading::Every(every) => format!("It exposes those nearby {}.", every.every()),
            Spreading::Bite => "The patient's bite passes it on.".into(),
        });
        [locks(&self.locks), self.when_hurt.as_ref().map(Reaction::words), spreads]
            .into_iter()
            .flatten()
    }
}

impl Bleed {
    pub(super) fn words(&self) -> String {
        let every = self.every.as_ref().map(|every| format!(" every {every}")).unwrap_or_default();
        format!("{} persistent bleed{every}", self.dice)
    }
}

impl Reaction {
    fn words(&self) -> String {
        let cause = if self.by.is_empty() { "any".into() } else { self.by.iter().join(" or ") };
        let near =
            self.within.map(|feet| format!(", as are those within {feet} feet who fail Fort"));
        capitalised(format_args!(
            "on {cause} damage: {}{}.",
            self.outcome(),
            near.unwrap_or_default()
        ))
    }
}
