//! What a Chronic disease file states, and the checks on it.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::Drug;
use crate::creature::Effect;
use crate::dice::Dice;
use crate::rules::Faults;
use crate::time::{Duration, Span};
use crate::words::{Text, is_default};

const MOST_STAGES: usize = 20;
/// What any count of days in a file may be.
const DAYS: RangeInclusive<i32> = 1..=999;
const POINTS: RangeInclusive<i32> = 0..=999;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// For the exposure check, and for status rolls before the stage is added.
    pub dc: i32,
    /// From one status roll to the next.
    pub every: Duration,
    /// One stranger in this many carries it, latent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endemic: Option<u16>,
    /// How many catch it in one outbreak, if it passes from the sick at all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outbreak: Option<Dice>,
    pub early: Early,
    /// The treatment at stage 0.
    pub latent: Therapy,
    /// Each adds to those before it.
    pub stages: Vec<Stage>,
    pub dying: Dying,
    /// The parts of the body where pain may settle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Vec<Text>,
    /// What folk make of it, for the GM to keep in mind while there are symptoms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lore: Option<Text>,
}

/// The first illness, which runs by a calendar and not by rolls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Early {
    /// From exposure to day 1.
    pub incubation: Span,
    pub timeline: Vec<Turn>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest: Option<RestGate>,
    /// The first day with no symptoms.
    pub ends: i32,
    /// The days that the timeline moves on a good day of treatment.
    pub pace: i32,
    pub treatment: Therapy,
}

/// How the patient is from one day of the timeline until the next turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub day: i32,
    pub say: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

/// The timeline waits for so many `days` of unbroken bed rest, counted from day `from`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RestGate {
    pub from: i32,
    pub days: i32,
}

impl RestGate {
    /// The day on which the timeline waits.
    pub(super) fn holds_at(self) -> i32 {
        self.from + self.days - 1
    }
}

/// What it takes to treat one stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Therapy {
    /// For the doctor's daily check.
    pub dc: i32,
    /// For the brewing of each dose.
    pub brew_dc: i32,
    /// Silver for each attempt at a dose.
    pub cost: i32,
    pub doses: i32,
    /// The credit that finishes the stage.
    pub days: i32,
    /// The sides of the die of credit that a bad day costs.
    pub setback: u16,
}

impl Therapy {
    pub(super) fn days_on(&self, drug: Drug) -> i32 {
        if drug == Drug::Penicillin { (self.days + 1) / 2 } else { self.days }
    }

    /// The share of good days at which credit neither grows nor shrinks.
    pub(super) fn break_even(&self) -> f64 {
        let mean_setback = (f64::from(self.setback) + 1.0) / 2.0;
        mean_setback / (mean_setback + 1.0)
    }

    fn check(&self, faults: &mut Faults) {
        faults.dc("dc", self.dc);
        faults.dc("brew_dc", self.brew_dc);
        faults.range("cost", self.cost, 0..=crate::limits::NUMBER);
        faults.range("doses", self.doses, 0..=12);
        faults.range("days", self.days, DAYS);
        faults.range("setback", self.setback.into(), 1..=100);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub toll: Toll,
    pub treatment: Therapy,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminder: Option<Text>,
    /// What stays, after the cure, with whoever has been this far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legacy: Option<Toll>,
}

/// What a stage takes from the patient, for a time or for good.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Toll {
    pub say: Text,
    /// Off the maximum, like the two that follow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: Option<Dice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub essence: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// What befalls one of the disease's `parts`: "agony" reads as "agony in the back".
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_part: Option<Text>,
}

impl Toll {
    fn check(&self, has_parts: bool, faults: &mut Faults) {
        faults.say("say", &self.say);
        let sane =
            |hp: &Dice| POINTS.contains(hp.range().start()) && POINTS.contains(hp.range().end());
        faults.require(self.hp.iter().all(sane), "hp", "must always roll from 0 to 999");
        faults.range("sp", self.sp, POINTS);
        faults.range("essence", self.essence, POINTS);
        faults.effects("effects", &self.effects);
        faults.require(has_parts || self.in_part.is_none(), "in_part", "needs a list of parts");
        self.in_part.iter().for_each(|pain| faults.shown("in_part", pain));
    }
}

/// The end, once maximum hit points are gone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dying {
    pub say: Text,
    pub lasts: Duration,
    /// The maximum hit points that greater restoration brings a patient back to.
    pub restored: i32,
}

impl Early {
    /// The turn in force on a day of the timeline.
    pub(super) fn turn(&self, day: i32) -> Option<&Turn> {
        self.timeline.iter().rfind(|turn| turn.day <= day).filter(|_| day < self.ends)
    }

    fn check(&self, faults: &mut Faults) {
        faults.range("ends", self.ends, 2..=*DAYS.end());
        faults.range("pace", self.pace, DAYS);
        let starts = self.timeline.first().is_some_and(|turn| turn.day == 1);
        faults.require(starts, "timeline", "must begin with day 1");
        let mut before = 0;
        for (index, turn) in self.timeline.iter().enumerate() {
            faults.within(format_args!("timeline[{index}]"), |faults| {
                faults.require(turn.day > before, "day", "must be later than the one before");
                faults.require(turn.day < self.ends, "day", "is never reached: `ends` comes first");
                faults.say("say", &turn.say);
                faults.effects("effects", &turn.effects);
            });
            before = turn.day;
        }
        if let Some(RestGate { from, days }) = self.rest {
            faults.range("rest.from", from, DAYS);
            faults.range("rest.days", days, DAYS);
            faults.require(
                from.saturating_add(days) <= self.ends,
                "rest",
                "must be over by `ends`",
            );
        }
        faults.within("treatment", |faults| self.treatment.check(faults));
    }
}

impl Definition {
    pub(super) fn check(&self, faults: &mut Faults) {
        faults.dc("dc", self.dc);
        faults.require(self.every >= Duration::DAY, "every", "must be at least 1 day");
        faults.range("endemic", self.endemic.unwrap_or(1).into(), 1..=crate::limits::SIDES as i32);
        let reaches = self.outbreak.iter().all(|dice| *dice.range().end() > 0);
        faults.require(reaches, "outbreak", "can never reach anyone");
        faults.within("early", |faults| self.early.check(faults));
        faults.within("latent", |faults| self.latent.check(faults));
        faults.stages(self.stages.len(), MOST_STAGES);
        self.parts.iter().for_each(|part| faults.shown("parts", part));
        let has_parts = !self.parts.is_empty();
        for (index, stage) in self.stages.iter().enumerate() {
            faults.within(format_args!("stages[{index}]"), |faults| {
                faults.within("toll", |faults| stage.toll.check(has_parts, faults));
                faults.within("treatment", |faults| stage.treatment.check(faults));
                if let Some(legacy) = &stage.legacy {
                    faults.within("legacy", |faults| legacy.check(has_parts, faults));
                }
            });
        }
        faults.within("dying", |faults| {
            faults.say("say", &self.dying.say);
            faults.range("restored", self.dying.restored, 1..=*POINTS.end());
        });
    }

    /// An active stage by its number, and nothing for 0.
    pub(super) fn stage(&self, number: u8) -> Option<&Stage> {
        self.stages.get(usize::from(number).checked_sub(1)?)
    }

    pub(super) fn last_stage(&self) -> u8 {
        self.stages.len() as u8
    }
}
