//! The coma that a fever brings on, and the hunger that comes with it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::Order;
use super::count::Count;
use super::toll::Toll;
use super::{CaseState, Timer, harm};
use crate::creature::{Ability, Condition, Hurt, Save};
use crate::dice::Dice;
use crate::rules::{CaseContext, CaseView, CheckSpec};
use crate::time::Duration;

const WAKING_DC: i32 = 15;
const STARVING_DC: i32 = 10;
/// The first day without food that calls for a check.
pub const STARVES_FROM: i32 = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Mind {
    #[default]
    Awake,
    Comatose {
        days: Count,
        unfed: Count,
    },
    /// Woken while the fever was still too much, and safe until it rises from this.
    Roused(Count),
}

impl Mind {
    pub fn is_comatose(self) -> bool {
        matches!(self, Self::Comatose { .. })
    }

    /// The save at the end of the present day of coma.
    pub fn waking_save(self, view: &CaseView) -> Option<CheckSpec> {
        let Self::Comatose { days, .. } = self else { return None };
        Some(view.save_against(Save::Will, WAKING_DC + (days.get() + 1) / 2, "to wake"))
    }
}

/// Takes away the harm of going without food.
pub fn feed(cx: &mut CaseContext) {
    cx.heal_own(Hurt::Starvation, i32::MAX);
}

fn starve(days: i32, cx: &mut CaseContext) {
    let dc = STARVING_DC + days - STARVES_FROM;
    if cx.check(CheckSpec::ability(cx.creature(), Ability::Con, dc, "against starvation")).passed()
    {
        return;
    }
    let points = cx.roll("starvation", &Dice::d(6));
    let room = cx.creature().max_hp() - cx.creature().harm.total(Hurt::Starvation);
    let nonlethal = cx.harm_by(Hurt::Starvation, points.min(room));
    harm::wound(points - nonlethal, cx);
}

impl CaseState {
    /// Lets the fever's toll tell on the mind, and says whether a coma has just begun.
    pub(super) fn succumb(&mut self, toll: &Toll, cx: &mut CaseContext) -> bool {
        let heat = self.heat();
        self.mind = match self.mind {
            Mind::Comatose { .. } => return false,
            _ if !toll.overwhelms => Mind::Awake,
            Mind::Roused(from) if heat <= from.get() => Mind::Roused(heat.into()),
            _ => {
                self.wait(Timer::Coma, Duration::DAY, cx);
                cx.tell("sinks into a coma");
                Mind::Comatose { days: Count::default(), unfed: Count::default() }
            }
        };
        self.mind.is_comatose()
    }

    pub(super) fn coma_day(&mut self, cx: &mut CaseContext) {
        let Some(check) = self.mind.waking_save(&cx.view()) else { return };
        self.wait(Timer::Coma, Duration::DAY, cx);
        let outcome = cx.check(check);
        if outcome.passed() {
            if outcome.margin == 0 {
                cx.tell("has drifted in and out all day");
            }
            self.wake(cx);
        } else if let Mind::Comatose { days, unfed } = &mut self.mind {
            *days += 1;
            let fed = cx.creature().orders.has(Order::MagicalFeeding);
            *unfed = if fed { 0 } else { unfed.get() + 1 }.into();
            if unfed.get() >= STARVES_FROM {
                starve(unfed.get(), cx);
            }
        }
    }

    pub(super) fn wake(&mut self, cx: &mut CaseContext) {
        self.mind = Mind::Roused(self.heat().into());
        self.agenda.cancel(Timer::Coma);
        cx.tell("wakes");
        feed(cx);
    }

    /// A GM who lifts the condition means the coma to end, and not just its label.
    pub(super) fn heed_waking(&mut self, cx: &mut CaseContext) {
        let lifted = cx.creature().active_effects.iter().any(|active| {
            active.suppressed.is_some()
                && active.cause == *cx.cause()
                && active.effect.condition() == Some(Condition::COMATOSE)
        });
        if lifted && self.mind.is_comatose() {
            self.wake(cx);
        }
    }
}
