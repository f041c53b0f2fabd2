//! Breaking a fever: cloths, baths and drugs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::Order;
use super::count::Count;
use super::fever::{Degrees, Temperature};
use super::healer::heal_check;
use super::{CaseState, Timer, harm};
use crate::creature::{Effect, Energy};
use crate::dice::Dice;
use crate::rules::{Attendant, CaseContext, CaseView, CheckSpec};
use crate::time::{Duration, Instant};

pub const CLOTH: i32 = 2;
/// A bath is run in steps of half an hour.
const STEP: Duration = Duration::minutes(30);
const STEPS: u8 = 6;
const COLD_DC: i32 = 15;
/// The highest d100 for each strength of drug, and its quarter-degrees for each degree rolled.
const POTENCY: [(i32, i32); 3] = [(30, 4), (45, 2), (DRUG_ACTS, 8)];
/// The percentage of doses that do anything at all.
pub const DRUG_ACTS: i32 = 50;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Cooling {
    pub bath: Option<Bath>,
    /// What time in the water has already taken off today.
    bathed: Count,
    /// A cloth has been on long enough to work.
    cloth: bool,
    drug: Count,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bath {
    pub water: Water,
    /// A healer stands by, to end an ice bath once it has done its work.
    watched: bool,
    steps: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Water {
    Tepid,
    Ice,
}

impl Bath {
    /// When its three hours are up, given when the present `step` ends.
    pub fn ends(self, step: Instant) -> Instant {
        step + STEP * (i32::from(STEPS) - i32::from(self.steps) - 1).max(0)
    }

    /// When the next whole hour in the water ends, and how many came before it.
    pub fn next_chill(self, step: Instant) -> (Instant, u8) {
        (if self.steps.is_multiple_of(2) { step + STEP } else { step }, self.steps / 2)
    }
}

impl Water {
    /// The cooling in all, after so many half hours.
    fn cooling(self, steps: u8) -> i32 {
        let tepid = match steps {
            0 => 0,
            1..3 => 2,
            3..STEPS => 4,
            STEPS.. => 6,
        };
        if self == Self::Ice { (tepid * 5 + 3) / 4 } else { tepid }
    }

    pub fn full_cooling(self) -> i32 {
        self.cooling(STEPS)
    }
}

impl Cooling {
    /// The relief that will wear off. A cloth adds nothing to the day's bath.
    pub fn relief(&self) -> i32 {
        self.drug.get() + if self.cloth { (CLOTH - self.bathed.get()).max(0) } else { 0 }
    }

    /// What a whole bath could still take off today.
    pub fn left_in(&self, water: Water) -> i32 {
        (water.full_cooling() - self.bathed.get()).max(0)
    }

    pub fn is_on_ice(&self) -> bool {
        self.bath.is_some_and(|bath| bath.water == Water::Ice)
    }
}

pub fn drug_check(healer: &Attendant, view: &CaseView) -> CheckSpec {
    heal_check(healer, view, view.dc(), "to choose a safe drug")
}

impl CaseState {
    /// Whether a standing order is being carried out, which in a coma takes a carer.
    pub(super) fn is_nursed(&self, order: Order, view: &CaseView) -> bool {
        view.creature.orders.has(order) && (!self.mind.is_comatose() || self.carer(view).is_some())
    }

    /// Starts a new day's allowance of bathing, and gives the daily bath if one is ordered.
    pub(super) fn nurse(&mut self, cx: &mut CaseContext) {
        self.cooling.bathed = Count::default();
        if self.fever.underlying() > 0 && self.is_nursed(Order::Bath, &cx.view()) {
            self.bathe(Water::Tepid.full_cooling(), cx);
        }
    }

    fn bathe(&mut self, by: i32, cx: &mut CaseContext) {
        self.cooling.bathed += by;
        self.cool(by, "in the bath", cx);
    }

    pub(super) fn draw_bath(&mut self, water: Water, watched: bool, cx: &mut CaseContext) {
        self.cooling.bath = Some(Bath { water, watched, steps: 0 });
        self.wait(Timer::Bath, STEP, cx);
    }

    pub(super) fn cold_save(&self, view: &CaseView, earlier_checks: u8) -> CheckSpec {
        self.fort(view, COLD_DC + i32::from(earlier_checks), "against the cold")
    }

    /// Half an hour in the water.
    pub(super) fn soak(&mut self, cx: &mut CaseContext) {
        let Some(bath) = &mut self.cooling.bath else { return };
        bath.steps = bath.steps.saturating_add(1);
        let Bath { water, steps, .. } = *bath;
        self.wait(Timer::Bath, STEP, cx);
        let already = water.cooling(steps - 1).max(self.cooling.bathed.get());
        self.bathe((water.cooling(steps) - already).max(0), cx);
        // Cold bites in full as soon as the fever stops doing harm.
        self.feel(cx);
        self.watch_bath(cx);
        if self.cooling.is_on_ice() && steps.is_multiple_of(2) {
            self.chill(steps / 2 - 1, cx);
        }
        if steps >= STEPS && !cx.is_over() {
            self.end_bath(cx);
        }
    }

    fn chill(&mut self, earlier_checks: u8, cx: &mut CaseContext) {
        if self.roll_fort(self.cold_save(&cx.view(), earlier_checks), cx) {
            return;
        }
        let halved = cx.creature().has(&Effect::HalvesCold);
        let dealt =
            cx.roll(if halved { "the cold, to be halved" } else { "the cold" }, &Dice::d(6));
        let taken = cx.hit(Energy::Cold, dealt);
        if taken > 0 {
            self.cool(taken, "from the cold", cx);
            harm::die_if_spent(cx);
        }
    }

    pub(super) fn watch_bath(&mut self, cx: &mut CaseContext) {
        let watched = self.cooling.bath.is_some_and(|bath| bath.watched);
        if watched && self.cooling.is_on_ice() && self.toll(cx.creature()).points == 0 {
            cx.remark("has had all the good that the ice can do");
            self.end_bath(cx);
        }
    }

    pub(super) fn end_bath(&mut self, cx: &mut CaseContext) {
        self.agenda.cancel(Timer::Bath);
        if self.cooling.bath.take().is_some() {
            cx.tell("comes out of the bath");
        }
    }

    /// One cloth takes an hour to work, and dries an hour after that.
    pub(super) fn wet_cloth(&mut self, cx: &mut CaseContext) {
        self.wait(Timer::ClothDries, Duration::HOUR * 2, cx);
    }

    pub(super) fn tend_cloth(&mut self, cx: &mut CaseContext) {
        let damp = self.awaits(Timer::ClothDries) || self.is_nursed(Order::Cloth, &cx.view());
        if !(damp && self.is_ill()) {
            self.agenda.cancel(Timer::ClothCools);
            self.set_cloth(false, cx);
        } else if !self.cooling.cloth && !self.awaits(Timer::ClothCools) {
            self.wait(Timer::ClothCools, Duration::HOUR, cx);
        }
    }

    pub(super) fn set_cloth(&mut self, working: bool, cx: &mut CaseContext) {
        if std::mem::replace(&mut self.cooling.cloth, working) != working {
            let how = if working { "under" } else { "without" };
            cx.remark(format_args!("is at {} {how} the damp cloth", Temperature(self.heat())));
        }
    }

    pub(super) fn dose(&mut self, healer: Option<&Attendant>, cx: &mut CaseContext) {
        let check = healer.map(|healer| drug_check(healer, &cx.view()));
        let safe = check.is_some_and(|check| cx.check(check).passed());
        let degrees = cx.roll("the drug's degrees", &Dice::new(3, 4, 0).over(Dice::new(2, 4, 1)));
        let luck = cx.roll("whether the drug acts", &Dice::d(100));
        let quarters = POTENCY.iter().find(|(up_to, _)| luck <= *up_to).map_or(0, |row| row.1);
        let relief = degrees * quarters;
        self.cooling.drug = relief.into();
        self.wait(Timer::DrugWearsOff, Duration::DAY, cx);
        match (relief, Temperature(self.heat())) {
            (0, _) => cx.remark("gets no relief from the drug"),
            (_, now) => cx.remark(format_args!("has {} off for a day, to {now}", Degrees(relief))),
        }
        if !safe {
            cx.remark("may suffer side effects, of the GM's choosing");
        }
    }

    pub(super) fn end_drug(&mut self, cx: &mut CaseContext) {
        if std::mem::take(&mut self.cooling.drug).get() > 0 {
            cx.remark(format_args!("is at {} as the drug wears off", Temperature(self.heat())));
        }
    }
}
