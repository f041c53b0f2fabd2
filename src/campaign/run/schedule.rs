//! Moving the clock, and running everything that falls due on the way, in order and exactly once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::Run;
use crate::campaign::{Advance, Pause, Refusal};
use crate::limits;
use crate::rules::{Event, Ruleset, Sight};
use crate::time::{Duration, Instant};

/// An advance this long first ends the encounter.
const LULL: Duration = Duration::minutes(10);

/// Who is due when, earliest first and then in roster order. An entry may be stale.
pub(super) type Queue = BinaryHeap<Reverse<(Instant, usize)>>;

impl Run<'_> {
    pub(super) fn advance(&mut self, advance: Advance) -> Result<Option<Pause>, Refusal> {
        let now = self.desk.now;
        let target = match advance {
            Advance::By(duration) => now + duration,
            Advance::To(time) => now.next(time),
            Advance::Until(target) => target.max(now),
            Advance::Next => return self.advance_to_news().map(|()| None),
        };
        if target - now > Duration::LONGEST || target.day() > limits::CAMPAIGN_DAYS {
            return Err(Refusal::TooFar);
        }
        if target - now >= LULL {
            self.end_encounter();
        }
        let pauses = self.pauses;
        self.run_until(target, |run| pauses && run.desk.alarm.is_some())?;
        let stopped = self.desk.alarm.filter(|_| self.desk.now < target);
        Ok(stopped.map(|(alarm, who)| Pause { alarm, who, target }))
    }

    fn advance_to_news(&mut self) -> Result<(), Refusal> {
        let start = self.desk.now;
        if self.desk.encounter {
            self.run_until(start + Duration::from_seconds(LULL.seconds() - 1), |run| {
                run.desk.lines() > 0
            })?;
            if self.desk.lines() > 0 {
                return Ok(());
            }
            // Nothing happened, but the encounter should be seen to end before the wait, not after.
            self.desk.now = start;
            self.end_encounter();
        }
        let quiet = self.desk.lines();
        self.run_until(start + Duration::YEAR, |run| run.desk.lines() > quiet)?;
        if self.desk.lines() > quiet { Ok(()) } else { Err(Refusal::NothingDue) }
    }

    /// Runs whatever a command has made due at once, such as an incubation of zero.
    pub(super) fn catch_up(&mut self) -> Result<(), Refusal> {
        self.run_until(self.desk.now, |_| false)
    }

    /// Runs the clock to `target`, or to the end of the first instant after which `enough` holds.
    fn run_until(
        &mut self,
        target: Instant,
        enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Refusal> {
        let mut queue = Queue::new();
        (0..self.state.roster.len()).for_each(|index| self.enqueue(index, &mut queue));
        let mut steps = 0;
        while let Some(Reverse((at, index))) = queue.pop().filter(|Reverse((at, _))| *at <= target)
        {
            if at > self.desk.now && enough(self) || self.desk.question.is_some() {
                return Ok(());
            }
            steps += 1;
            if steps > limits::STEPS || self.desk.lines() > limits::ACTION_LINES {
                return Err(Refusal::TooMuchWork);
            }
            let due = |next: Option<Instant>| next.is_some_and(|next| next <= at);
            let patient = &self.state.roster[index];
            let (steps_itself, spreading) =
                (due(patient.next_due()), patient.cases.iter().position(|case| due(case.spreads)));
            if !steps_itself && spreading.is_none() {
                continue;
            }
            self.desk.now = self.desk.now.max(at);
            match spreading.filter(|_| !steps_itself) {
                Some(place) => self.spread(index, place, &mut queue),
                None => self.open(index, |ward| ward.step()),
            }
            self.enqueue(index, &mut queue);
        }
        if !enough(self) {
            self.desk.now = target;
        }
        Ok(())
    }

    pub(super) fn enqueue(&mut self, index: usize, queue: &mut Queue) {
        self.time_contagion(index);
        let patient = &self.state.roster[index];
        let spreads = patient.cases.iter().filter_map(|case| case.spreads);
        queue.extend(spreads.chain(patient.next_due()).min().map(|at| Reverse((at, index))));
    }

    pub(super) fn end_encounter(&mut self) {
        if !std::mem::take(&mut self.desk.encounter) {
            return;
        }
        self.log(None, Sight::Secret, Event::EncounterEnded);
        for index in 0..self.state.roster.len() {
            let patient = &mut self.state.roster[index];
            if patient.coating.as_ref().is_some_and(|coating| coating.wielded) {
                Arc::make_mut(patient)
                    .coating
                    .iter_mut()
                    .for_each(|coating| coating.wielded = false);
            }
            if !patient.cases().is_empty() {
                self.attend(index, |ward| {
                    ward.visit_all(|rules, course, cx| rules.end_encounter(course, cx))
                });
            }
        }
    }
}
