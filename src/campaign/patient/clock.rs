//! What the passing of time does to one patient.

use super::{Case, Patient, PatientContext};
use crate::creature::{ActiveEffect, Body};
use crate::rules::{Covers, Event, Game};
use crate::time::{Instant, TimeOfDay};

impl Patient {
    /// When [`PatientContext::step`] next has something to do. Contagion is not counted.
    pub fn next_due(&self) -> Option<Instant> {
        let cases = self.cases().iter().filter_map(Case::next_due);
        cases.chain(self.next_own_timer()).min()
    }

    fn next_own_timer(&self) -> Option<Instant> {
        let creature = &self.creature;
        // Asked at every step, where a plain loop is much quicker than a chain of iterators.
        let mut next = self.timers.morning;
        let mut note = |at: Option<Instant>| {
            if at.is_some() && (next.is_none() || at < next) {
                next = at;
            }
        };
        note(self.timers.hourly);
        note(self.coating.as_ref().map(|coating| coating.until));
        if let Some(corpse) = &creature.corpse {
            note(corpse.rises.as_ref().map(|(at, _)| *at));
            note(corpse.festers);
        }
        for active in &creature.active_effects {
            note(active.until.expiry(creature.orders.resting_since));
            note(active.suppressed);
        }
        next
    }

    /// The daily healing that no case's own rule replaces.
    fn uncovered(&self) -> Covers {
        self.cases.iter().fold(Covers::ALL, |left, case| left.without(case.covers()))
    }

    /// Keeps the healing timers running only while there is something for them to heal.
    pub(super) fn set_own_timers(&mut self, game: &dyn Game, now: Instant) {
        let creature = &self.creature;
        let (mends, winded) =
            (game.awaits_morning(creature, self.uncovered()), game.awaits_hour(creature));
        let keep = |timer: Option<Instant>, wanted: bool, next| {
            (wanted && creature.is_alive()).then(|| timer.unwrap_or(next))
        };
        self.timers.morning = keep(self.timers.morning, mends, now.next(TimeOfDay::MORNING));
        let soon = now + game.short_wait(creature);
        self.timers.hourly = keep(self.timers.hourly.map(|at| at.min(soon)), winded, soon);
    }
}

impl PatientContext<'_> {
    /// Runs one thing that is due by now: the creature's own timers first, then its cases by age.
    pub fn step(&mut self) {
        let now = self.shared.now;
        let due = |at: Option<Instant>| at.is_some_and(|at| at <= now);
        if due(self.patient.next_own_timer()) {
            self.run_own_timers();
        } else if let Some(index) =
            self.patient.cases().iter().position(|case| due(case.next_due()))
        {
            self.with_case(index, |illness, cx| illness.tick(cx));
        }
        self.settle();
    }

    fn run_own_timers(&mut self) {
        let now = self.shared.now;
        self.expire_afflictions();
        if let Some(coating) = self.patient.coating.take_if(|coating| coating.until <= now) {
            self.context().remark(format_args!("has an inert coating on the {}", coating.weapon));
        }
        if let Some(corpse) = &mut self.patient.creature.corpse
            && let Some((_, form)) = corpse.rises.take_if(|(at, _)| *at <= now)
        {
            corpse.destroy(Body::Risen(form.clone()));
            self.context().log(|| Event::Remains(Body::Risen(form)));
        }
        if let Some(corpse) = &mut self.patient.creature.corpse
            && corpse.festers.take_if(|at| *at <= now).is_some()
        {
            corpse.contagious = true;
            self.context().remark("is now a contagious corpse");
        }
        if self.patient.timers.hourly.take_if(|at| *at <= now).is_some() {
            self.shared.game.rest_for_an_hour(&mut self.context());
        }
        if self.patient.timers.morning.take_if(|at| *at <= now).is_some() {
            let covers = self.patient.uncovered();
            self.context().heal_for_a_day(covers);
        }
    }

    fn expire_afflictions(&mut self) {
        let (now, resting) = (self.shared.now, self.patient.creature.orders.resting_since);
        let over = |a: &ActiveEffect| a.until.expiry(resting).is_some_and(|at| at <= now);
        self.lift(over);
        if self.patient.creature.active_effects.iter().any(|a| a.resumes_by(now)) {
            self.with_each_case(|_, cx| cx.resume_own());
            self.context().resume(|_| true);
        }
    }

    /// Lifts afflictions, each in its own case's name, so that a hidden case stays hidden.
    pub fn lift(&mut self, matches: impl Fn(&ActiveEffect) -> bool) -> bool {
        let any = self.patient.creature.active_effects.iter().any(&matches);
        if any {
            self.with_each_case(|_, cx| _ = cx.lift_own(&matches));
            self.context().lift(&matches);
        }
        any
    }
}
