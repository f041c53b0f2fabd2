//! The state of one case, its timers, and how it keeps up with its host.

use arrayvec::ArrayVec;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::active::{Edge, Struggle};
use super::coma::Mind;
use super::cooling::Cooling;
use super::count::Count;
use super::fever::Fever;
use super::recovery::Convalescence;
use super::{Definition, harm};
use crate::creature::{Condition, Effect, Hurt, Roll};
use crate::rules::{Agenda, CaseContext, CaseView};
use crate::time::Duration;
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseState {
    pub(super) stage: Stage,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) contagious: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) struggle: Struggle,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) edge: Edge,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fever: Fever,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) cooling: Cooling,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) mind: Mind,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) convalescence: Convalescence,
    /// The penalty against infection.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) weakness: Count,
    pub(super) agenda: Agenda<Timer>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Stage {
    #[default]
    Incubation,
    Carrier,
    Active,
    Recovery,
    /// The immunity stage, which ends the case unless the host is still in a coma.
    Lingering,
}

/// The day's end comes before the coma's, so that the save to wake meets the new fever.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Timer {
    ContagionBegins,
    Onset,
    ContagionEnds,
    Bath,
    ClothCools,
    ClothDries,
    DrugWearsOff,
    Rest,
    Day,
    Coma,
}

impl CaseState {
    /// Whether there can be a fever.
    pub(super) fn is_ill(&self) -> bool {
        matches!(self.stage, Stage::Active | Stage::Recovery)
    }

    /// A coma is bed rest, with or without orders.
    pub(super) fn rests(&self, view: &CaseView) -> bool {
        view.creature.is_resting() || self.mind.is_comatose()
    }

    pub(super) fn wait(&mut self, timer: Timer, span: Duration, cx: &CaseContext) {
        self.agenda.set(timer, cx.now() + span);
    }

    pub(super) fn awaits(&self, timer: Timer) -> bool {
        self.agenda.due(timer).is_some()
    }

    pub(super) fn ring(&mut self, rules: &Definition, timer: Timer, cx: &mut CaseContext) {
        match timer {
            Timer::ContagionBegins => self.set_contagious(rules.spreads(), cx),
            Timer::ContagionEnds => self.set_contagious(false, cx),
            Timer::Onset => self.fall_ill(rules, cx),
            Timer::Bath => self.soak(cx),
            Timer::ClothCools => self.set_cloth(true, cx),
            // Its absence from the agenda is all that the review needs.
            Timer::ClothDries => {}
            Timer::DrugWearsOff => self.end_drug(cx),
            Timer::Rest => self.sleep_it_off(cx),
            Timer::Day if self.stage == Stage::Active => self.active_day(rules, cx),
            Timer::Day => self.recovery_day(cx),
            Timer::Coma => self.coma_day(cx),
        }
    }

    pub(super) fn set_contagious(&mut self, contagious: bool, cx: &mut CaseContext) {
        self.agenda.cancel(Timer::ContagionBegins);
        self.agenda.cancel(Timer::ContagionEnds);
        if std::mem::replace(&mut self.contagious, contagious) != contagious {
            cx.remark(if contagious { "is contagious" } else { "is no longer contagious" });
        }
    }

    pub(super) fn review(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if matches!(self.stage, Stage::Incubation | Stage::Carrier) {
            return;
        }
        self.heed_harm(cx);
        if cx.is_over() {
            return;
        }
        self.heed_waking(cx);
        self.reckon(cx);
        self.feel(cx);
        self.watch_bath(cx);
        self.tell_of_mending(rules, cx);
        self.convalesce(cx);
    }

    /// Disease damage that the GM gives counts as the case's own, in every way.
    fn heed_harm(&mut self, cx: &mut CaseContext) {
        let given = if self.is_ill() { cx.adopt(Hurt::Sickness) } else { 0 };
        if given > 0 {
            harm::die_if_spent(cx);
            if self.stage == Stage::Active && !cx.is_over() {
                self.warm_with_loss(given, cx);
            }
        }
    }

    /// Takes in whatever the host has regained since the last look, by any means.
    pub(super) fn reckon(&mut self, cx: &mut CaseContext) {
        self.cool_with_healing(cx);
        if self.stage == Stage::Active {
            self.follow_con(cx);
        }
    }

    /// Lays on the host what the fever, the coma and the weakness now do.
    pub(super) fn feel(&mut self, cx: &mut CaseContext) {
        self.tend_cloth(cx);
        let mut toll = self.toll(cx.creature());
        if self.succumb(&toll, cx) {
            // The comatose cannot wet their own cloth.
            self.tend_cloth(cx);
            toll = self.toll(cx.creature());
        }
        let (comatose, weakness) = (self.mind.is_comatose(), self.weakness.get());
        let others = [
            (toll.points > 0).then_some(Effect::HalvesCold),
            comatose.then_some(Effect::Condition(Condition::COMATOSE)),
            (weakness > 0).then_some(Effect::Modifier(Roll::Exposure, -weakness)),
        ];
        let effects: ArrayVec<_, 8> =
            toll.effects(!comatose).chain(others.into_iter().flatten()).collect();
        cx.impose(&effects);
    }
}
