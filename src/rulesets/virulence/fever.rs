//! What raises and lowers a fever. It is counted in quarter-degrees over normal.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::count::Count;
use super::toll::Toll;
use super::{CaseState, Stage, Strain, harm};
use crate::creature::Creature;
use crate::rules::CaseContext;

/// The most that the course of the illness adds to the first fever.
const ONGOING_AT_MOST: i32 = 60;
const PER_POINT_REGAINED: i32 = 2;
const DAYS_CHARTED: usize = 30;

/// A difference in temperature.
#[derive(Debug, Clone, Copy)]
pub struct Degrees(pub i32);

impl Display for Degrees {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°F", f64::from(self.0) / 4.0)
    }
}

/// What a thermometer would show.
#[derive(Debug, Clone, Copy)]
pub struct Temperature(pub i32);

impl Display for Temperature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In hundredths, so that the quotient prints with no stray digits.
        write!(f, "{}°F", f64::from(9860 + 25 * self.0) / 100.0)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fever {
    /// Rolled at the onset, and halved each day.
    initial: Count,
    ongoing: Count,
    /// Hit points lost, and regained, since the last whole ten of each.
    odd_lost: Count,
    odd_regained: Count,
    /// The disease's harm when last looked at. Any less means that some has been regained.
    sickness: Count,
    ability_damage: Count,
    /// The latest daily readings, oldest first.
    readings: Vec<Count>,
}

impl Fever {
    /// Before any relief that will wear off.
    pub fn underlying(&self) -> i32 {
        self.initial.get() + self.ongoing.get()
    }

    pub fn note_harm(&mut self, cx: &CaseContext) {
        let view = cx.view();
        self.sickness = harm::sickness(&view).into();
        self.ability_damage = harm::ability_damage(&view).into();
    }
}

impl CaseState {
    /// The fever as it is felt.
    pub(super) fn heat(&self) -> i32 {
        (self.fever.underlying() - self.cooling.relief()).max(0)
    }

    pub(super) fn toll(&self, creature: &Creature) -> Toll {
        Toll::of(self.heat(), creature)
    }

    /// The daily readings, with today's as it is now.
    pub(super) fn readings(&self) -> Vec<i32> {
        let earlier = self.fever.readings.split_last().map_or(&[][..], |(_, earlier)| earlier);
        earlier.iter().map(|reading| reading.get()).chain([self.heat()]).collect()
    }

    /// Makes a change to the fever, and logs it if it came to anything.
    fn adjust(&mut self, why: &str, cx: &mut CaseContext, change: impl FnOnce(&mut Fever)) {
        let before = self.fever.underlying();
        change(&mut self.fever);
        let by = self.fever.underlying() - before;
        if by != 0 {
            let (moves, now) = (if by > 0 { "warms" } else { "cools" }, Temperature(self.heat()));
            cx.remark(format_args!("{moves} by {} {why}, to {now}", Degrees(by.abs())));
        }
    }

    fn warm(&mut self, by: i32, why: &str, cx: &mut CaseContext) {
        self.adjust(why, cx, |fever| {
            fever.ongoing = (fever.ongoing.get() + by).min(ONGOING_AT_MOST).into();
        });
    }

    /// A lasting fall, which drains the ongoing fever first.
    pub(super) fn cool(&mut self, by: i32, why: &str, cx: &mut CaseContext) {
        self.adjust(why, cx, |fever| {
            fever.initial -= (by - fever.ongoing.get()).max(0);
            fever.ongoing -= by;
        });
    }

    /// Rolls the first fever, in place of any other.
    pub(super) fn kindle(&mut self, cx: &mut CaseContext) {
        let dice = Strain::of(&cx.view()).fever_dice();
        self.fever.initial = cx.fold(|cx| cx.roll("the fever in quarter-degrees", &dice)).into();
        self.fever.ongoing = Count::default();
        self.fever.note_harm(cx);
    }

    /// An active day's rise. A healer's roll does not stand in for the host's own save here.
    pub(super) fn stoke(&mut self, saved: bool, lost: i32, sapped: i32, cx: &mut CaseContext) {
        self.fever.ability_damage += sapped;
        cx.fold(|cx| {
            let halve = |fever: &mut Fever| fever.initial = (fever.initial.get() / 2).into();
            self.adjust("as the first fever halves", cx, halve);
            self.warm(sapped, "for ability damage", cx);
            self.warm((!saved).into(), "for the failed save", cx);
            self.warm_with_loss(lost, cx);
        });
    }

    pub(super) fn warm_with_loss(&mut self, lost: i32, cx: &mut CaseContext) {
        self.fever.sickness += lost;
        let tens = self.fever.odd_lost.tens_after(lost);
        self.warm(tens, "for hit points lost", cx);
    }

    pub(super) fn halve_fever(&mut self, cx: &mut CaseContext) {
        let fever = self.fever.underlying();
        self.cool(fever - fever / 2, "as the fever halves", cx);
    }

    pub(super) fn cool_with_healing(&mut self, cx: &mut CaseContext) {
        let Fever { sickness, ability_damage, .. } = self.fever;
        self.fever.note_harm(cx);
        let regained = |before: Count, now: Count| (before.get() - now.get()).max(0);
        let points = regained(ability_damage, self.fever.ability_damage);
        let tens = self.fever.odd_regained.tens_after(regained(sickness, self.fever.sickness));
        self.cool(PER_POINT_REGAINED * points, "for ability points regained", cx);
        self.cool(tens, "for hit points regained", cx);
    }

    /// Lets the fever take effect, enters the day's reading on the chart, and sums the day up.
    pub(super) fn take_temperature(&mut self, cx: &mut CaseContext) {
        self.feel(cx);
        let (heat, readings) = (self.heat(), &mut self.fever.readings);
        readings.drain(..readings.len().saturating_sub(DAYS_CHARTED - 1));
        readings.push(heat.into());
        let (count, left) = match self.stage {
            Stage::Active => ("countdown", self.struggle.countdown),
            _ => ("weakness", self.weakness),
        };
        let creature = cx.creature();
        let (now, threshold) = (Temperature(heat), self.toll(creature).threshold());
        let hp = creature.hp_in_full();
        let fever = fmt::from_fn(|f| match heat {
            0 => f.write_str("has no fever"),
            _ => write!(f, "is at {now} (threshold {threshold})"),
        });
        cx.remark(format_args!("{fever}, {hp} sickbed hp, {count} {left}"));
    }
}
