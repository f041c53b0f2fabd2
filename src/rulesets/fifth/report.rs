//! A case for the detail pane.

use std::fmt::{self, Display};

use super::definition::Ladder;
use super::state::{CaseState, Timer};
use super::{Clock, Recovery, Rules, Toll};
use crate::games::fifth::{self as game, DEADLY_EXHAUSTION, Edition, Mark, exhaustion};
use crate::rules::{CaseView, Gauge, Next, Report};
use crate::text;
use crate::time::{Instant, TimeOfDay};
use crate::words::Text;

/// A stage's name, which is put into words only if it is shown.
pub(super) struct Step(Ladder, u8);

impl Ladder {
    pub(super) fn step(self, stage: u8) -> Step {
        Step(self, stage)
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(_, 0) => f.write_str("incubating"),
            Self(Ladder::Exhaustion, level) => write!(f, "exhaustion {level}"),
            Self(Ladder::Sight(at), stage) if stage == at => f.write_str("blind"),
            Self(Ladder::Sight(_), penalty) => write!(f, "sight -{penalty}"),
            Self(Ladder::Race(_), 1) => f.write_str("fighting it"),
            Self(Ladder::Race(_), _) => f.write_str("taken hold"),
            Self(Ladder::Flat, _) => f.write_str("ill"),
        }
    }
}

impl Rules<'_> {
    pub(super) fn report(self, state: &CaseState, view: &CaseView) -> Report {
        let first = u8::from(self.onset == Default::default() && !state.is_incubating());
        let steps = (first..=self.last_stage()).map(|stage| match self.ladder() {
            // The word is given once, at the present step, so that the whole track fits.
            _ if stage == state.stage || stage == 0 => text!("{}", self.ladder().step(stage)),
            Ladder::Exhaustion => text!("{stage}"),
            Ladder::Sight(at) if stage < at => text!("-{stage}"),
            ladder => text!("{}", ladder.step(stage)),
        });
        let death = (self.ladder() == Ladder::Exhaustion).then(|| text!("dead"));
        let due = |timer| state.agenda.due(timer);
        let turn = due(Timer::Clock).map(|at| self.next_turn(state, at, view));
        let end = due(Timer::End).map(|at| Next::new("recovers", at));
        let dose = due(Timer::Dose).map(|at| match self.ointment {
            Some(ointment) if state.doses >= ointment.doses() => Next::new("is cured", at),
            _ => Next::new("needs another dose", at),
        });
        Report {
            track: steps.chain(death).collect(),
            at: (state.stage - first).into(),
            gauges: self.gauges(state, view, turn.is_some()),
            next: due(Timer::Onset).map(Next::falls_ill).or(turn).or(dose).or(end),
            reminders: self.reminders().map(|(_, words)| words).collect(),
        }
    }

    fn next_turn(self, state: &CaseState, at: Instant, view: &CaseView) -> Next {
        let creature = view.creature;
        let at_rest = self.clock == Some(Clock::LongRest);
        if at_rest && creature.orders.has(game::Order::Sleepless) {
            return Next::new("waits for a long rest, and gets none", at);
        }
        let at =
            if at_rest && Mark::Vigil.is_on(creature) { at.next(TimeOfDay::MORNING) } else { at };
        if !self.saves {
            let stakes = if state.dosed {
                text!("held off by the ointment")
            } else {
                self.danger(view).unwrap_or_else(|| self.toll_words())
            };
            return Next { stakes: Some(stakes), ..Next::new("worsens", at) };
        }
        // The advantage from recuperating may be over by then.
        let mut then = state.clone();
        if then.agenda.due(Timer::Vigour).is_some_and(|until| until <= at) {
            then.agenda.cancel(Timer::Vigour);
        }
        let failure = match (self.danger(view), &self.toll[..]) {
            (Some(danger), _) => Some(text!("a failure {danger}")),
            (None, []) => None,
            (None, _) => Some(text!("{} on a failure", self.toll_words())),
        };
        let stakes = itertools::join(failure.into_iter().chain(self.gain(state, view)), "; ");
        Next::saves(at, self.later_save(&then, view, ""), stakes)
    }

    /// Words for a toll that could be the last.
    fn danger(self, view: &CaseView) -> Option<Text> {
        let kills = self.kills_at_zero || self.edition == Edition::Revised;
        let left = view.creature.max_hp();
        self.toll.iter().find_map(|toll| match toll {
            Toll::Exhaustion if exhaustion(view.creature) + 1 >= DEADLY_EXHAUSTION => {
                Some(text!("kills"))
            }
            Toll::MaxHp(dice) if kills && *dice.range().start() >= left => Some(text!("kills")),
            Toll::MaxHp(dice) if kills && *dice.range().end() >= left => {
                Some(text!("kills on {left} or more of {dice}"))
            }
            _ => None,
        })
    }

    /// What a pass would bring.
    fn gain(self, state: &CaseState, view: &CaseView) -> Option<Text> {
        Some(match (&self.recovery, self.passes_needed(view)) {
            (_, Some(needed)) if state.passes + 1 >= needed => text!("a pass cures"),
            (_, Some(needed)) => text!("{} more passes cure", needed - state.passes),
            (Recovery::DcFalls(dice), _) => text!("a pass takes {dice} off the DC"),
            (Recovery::Never, _) => return None,
            _ if exhaustion(view.creature) <= 1 => text!("a pass cures"),
            _ => text!("a pass lifts a level"),
        })
    }

    fn gauges(self, state: &CaseState, view: &CaseView, ticking: bool) -> Vec<Gauge> {
        let due = |timer| state.agenda.due(timer);
        let pips = |label, have: u8, of: u8| Gauge::Pips(label, have.min(of).into(), of.into());
        let limit = match self.recovery {
            Recovery::Race(count) => Some(count),
            _ => self.after_failures.as_ref().map(|(count, _)| *count),
        };
        let fit = due(Timer::Fit)
            .map(|at| Next::saves(at, self.later_save(state, view, ""), "a pass ends the fit"));
        let gauges = [
            fit.map(|next| Gauge::Save("fit", Box::new(next))),
            self.passes_needed(view)
                .filter(|needed| *needed > 1)
                .map(|needed| pips("passes", state.passes, needed)),
            limit.map(|limit| pips("failures", state.failures, limit)),
            self.ointment.map(|ointment| pips("doses", state.doses, ointment.doses())),
            if ticking { due(Timer::End).map(|at| Gauge::Timer("ends", at)) } else { None },
            due(Timer::Vigour).map(|at| Gauge::Timer("advantage ends", at)),
            due(Timer::Recuperate).map(|at| Gauge::Timer("recuperation save", at)),
        ];
        gauges.into_iter().flatten().collect()
    }
}
