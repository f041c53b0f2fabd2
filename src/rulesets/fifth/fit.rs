//! What damage and stress set off.

use super::course::wound;
use super::state::{CaseState, Timer};
use super::{Rules, Spreads};
use crate::creature::Effect;
use crate::games::fifth::condition::{INCAPACITATED, STUNNED};
use crate::games::fifth::{Mark, Order};
use crate::rules::{AreaEffect, CaseContext, Exposure};
use crate::text;
use crate::time::Duration;

/// The turns in a minute.
const LONGEST_FIT: u8 = 10;

impl Rules<'_> {
    pub(super) fn struck(self, state: &mut CaseState, cx: &mut CaseContext) {
        if !state.is_felt() {
            return;
        }
        if self.stuns {
            cx.add_effect_for(Effect::Condition(STUNNED), Duration::ROUND);
        }
        self.risk_fit(state, cx);
    }

    pub(super) fn risk_fit(self, state: &mut CaseState, cx: &mut CaseContext) {
        let Some(fit) = &self.fit else { return };
        if state.fit_rounds == 0 {
            if cx.creature().hp() == 0
                || cx.check(self.later_save(state, &cx.view(), "against a fit")).passed()
            {
                return;
            }
            cx.tell(&fit.seen);
            wound(&fit.damage, cx);
            if cx.is_over() {
                return;
            }
            cx.add_effect_for(Effect::Condition(INCAPACITATED), Duration::MINUTE);
            state.fit_rounds = LONGEST_FIT;
            state.agenda.set(Timer::Fit, cx.now() + Duration::ROUND);
        }
        if self.spreads == Spreads::InFits {
            cx.reach(AreaEffect::Infects { count: i32::MAX, guard: Order::Periapt.into() });
        }
    }

    /// What a passed save leaves for a day, where one patient's fits called for it.
    pub(super) fn respite(self, exposure: &Exposure) -> Option<Effect> {
        match &exposure.source {
            Some(patient) if self.spreads == Spreads::InFits && !exposure.carried => {
                Some(Mark::Respite.worded(1, text!("safe from {patient}'s fits")))
            }
            _ => None,
        }
    }

    /// The end of a turn in a fit.
    pub(super) fn ride_fit(self, state: &mut CaseState, cx: &mut CaseContext) {
        state.fit_rounds = state.fit_rounds.saturating_sub(1);
        let goes_on = state.fit_rounds > 0 && state.is_felt();
        if goes_on && !cx.check(self.later_save(state, &cx.view(), "to end the fit")).passed() {
            return state.agenda.set(Timer::Fit, cx.now() + Duration::ROUND);
        }
        state.fit_rounds = 0;
        cx.lift_own(|active| active.effect == Effect::Condition(INCAPACITATED));
    }
}
