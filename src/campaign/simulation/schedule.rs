//! Moving the clock, and running everything that falls due on the way, in order and exactly once.

use super::policy::Rounds;
use super::queue::Owner;
use super::{Pair, Simulation};
use crate::campaign::state::Atlas;
use crate::campaign::{Advance, Command, Pause, Refusal};
use crate::limits;
use crate::rules::{Alarm, Event, Visibility};
use crate::time::{Duration, Instant, TimeOfDay};

/// An advance this long first ends the encounter.
pub(super) const LULL: Duration = Duration::minutes(10);

impl Pair<'_> {
    pub(super) fn advance(&mut self, advance: Advance) -> Result<Option<Pause>, Refusal> {
        let now = self.real.shared.now;
        let target = match advance {
            Advance::By(duration) => now + duration,
            Advance::To(time) => now.next(time),
            Advance::Until(target) => target,
            Advance::Next => return self.advance_to_news().map(|()| None),
        };
        if target - now > Duration::LONGEST || target.day() > limits::CAMPAIGN_DAYS {
            return Err(Refusal::TooFar);
        }
        if target - now >= LULL {
            self.end_encounter()?;
        }
        let pauses = self.real.pauses;
        self.run_until(target.max(now), |run| pauses && run.shared.alarm.is_some())?;
        let to_morning =
            !matches!(advance, Advance::By(_)) && target.time_of_day() == TimeOfDay::MORNING;
        let stopped = self.real.shared.now < target
            || pauses && to_morning && !self.take_in_morning(target + Duration::HOUR)?;
        let alarm = if stopped { self.real.shared.alarm } else { None };
        Ok(alarm.map(|(alarm, who)| Pause { alarm, who, target }))
    }

    /// Runs on through whatever is due to the watched before `end`, so that a bite in the second
    /// round of a fight is not reported a day late ever after. Says whether it got that far.
    fn take_in_morning(&mut self, end: Instant) -> Result<bool, Refusal> {
        loop {
            // Going by the players' side keeps a concealed case from showing on the clock.
            let roster = self.public().state.roster.iter();
            let watched = roster.filter(|patient| patient.creature.sheet.is_watched());
            let next = watched.filter_map(|patient| patient.next_due()).min();
            let Some(due) = next.filter(|due| *due < end && !self.is_asking()) else {
                return Ok(true);
            };
            if self.real.shared.alarm.is_some_and(|(alarm, _)| alarm >= Alarm::Collapse) {
                return Ok(false);
            }
            self.run_queue(due.max(self.real.shared.now), |_| false)?;
        }
    }

    fn advance_to_news(&mut self) -> Result<(), Refusal> {
        let start = self.real.shared.now;
        if self.real.shared.encounter {
            self.run_until(start + Duration::from_seconds(LULL.seconds() - 1), |run| {
                run.shared.lines() > 0
            })?;
            if self.real.shared.lines() > 0 {
                return Ok(());
            }
            // Nothing happened, but the encounter should be seen to end before the wait, not after.
            self.set_clock(start)?;
            self.end_encounter()?;
        }
        let quiet = self.real.shared.lines();
        self.run_until(start + Duration::YEAR, |run| run.shared.lines() > quiet)?;
        let found = self.real.shared.lines() > quiet || self.is_asking();
        if found { Ok(()) } else { Err(Refusal::NothingDue) }
    }

    /// Runs whatever a command has made due at once, such as an incubation of zero.
    pub(super) fn catch_up(&mut self, command: &Command) -> Result<(), Refusal> {
        let now = self.real.shared.now;
        match command {
            // It has timed the one creature that it could affect, so a long roster costs it nothing.
            Command::Add { .. } => self.run_queue(now, |_| false),
            _ => self.run_until(now, |_| false),
        }
    }

    /// Runs the clock to `target`, or to the end of the first instant after which `enough` holds.
    pub(super) fn run_until(
        &mut self,
        target: Instant,
        enough: impl Fn(&Simulation) -> bool,
    ) -> Result<(), Refusal> {
        self.both(|run| {
            run.queue.clear();
            (run.atlas, run.rounds) = (Atlas::of(&run.state).into(), Rounds::default());
            run.time_wells();
            (0..run.state.roster.len()).for_each(|index| run.enqueue(index));
            Ok(())
        })?;
        self.run_queue(target, enough)
    }

    pub(super) fn run_queue(
        &mut self,
        target: Instant,
        enough: impl Fn(&Simulation) -> bool,
    ) -> Result<(), Refusal> {
        self.keep_policies()?;
        while let Some(at) = self.next_due().filter(|at| *at <= target) {
            if at > self.real.shared.now && enough(&self.real) || self.is_asking() {
                return Ok(());
            }
            self.both(|run| run.run_instant(at))?;
            self.keep_policies()?;
            if !self.is_asking() {
                self.wake_casters()?;
                self.keep_policies()?;
            }
        }
        if enough(&self.real) { Ok(()) } else { self.set_clock(target) }
    }

    fn next_due(&self) -> Option<Instant> {
        let timers = [&self.real, self.public()].into_iter().filter_map(|run| run.queue.next_due());
        timers.chain(self.public().rounds.due).min()
    }

    fn is_asking(&self) -> bool {
        self.public().shared.question.is_some()
    }

    fn set_clock(&mut self, now: Instant) -> Result<(), Refusal> {
        self.both(|run| {
            run.shared.now = now;
            Ok(())
        })
    }

    pub(super) fn end_encounter(&mut self) -> Result<(), Refusal> {
        self.both(|run| {
            run.end_encounter();
            Ok(())
        })
    }
}

impl Simulation<'_> {
    /// Moves the clock to `now`, and runs all that is due by then, up to the casters' round.
    fn run_instant(&mut self, now: Instant) -> Result<(), Refusal> {
        self.shared.now = self.shared.now.max(now);
        while self.shared.question.is_none() && !self.queue.are_casters_next(now) && self.step(now)
        {
            if self.is_overworked() {
                return Err(Refusal::TooMuchWork);
            }
        }
        Ok(())
    }

    /// Moves the clock to the next timer that is due by `end` and runs it, if there is one.
    /// All time passes through here, in play and in forecasts.
    pub(super) fn step(&mut self, end: Instant) -> bool {
        if self.queue.are_casters_next(end)
            && let Some(at) = self.queue.next_due()
        {
            self.shared.now = self.shared.now.max(at);
            self.steps += 1;
            self.refill();
            self.make_round(None);
            return true;
        }
        let Some((at, owner)) = self.queue.pop(end) else { return false };
        self.shared.now = self.shared.now.max(at);
        self.steps += 1;
        match owner {
            Owner::Creature(index) => {
                self.open(index, |px| px.step());
                self.enqueue(index);
            }
            Owner::Wells => {
                self.draw_water();
                self.time_wells();
            }
            Owner::Group { source } => {
                self.mix(source);
                self.time_contagion(source);
            }
        }
        true
    }

    pub(super) fn is_overworked(&self) -> bool {
        self.steps > limits::STEPS || self.shared.lines() > limits::ACTION_LINES
    }

    /// Brings the queue up to date with a change to one creature.
    pub(super) fn enqueue(&mut self, index: usize) {
        self.queue.set(Owner::Creature(index), self.state.roster[index].next_due());
        self.queue.wake_casters(self.state.roster[index].casts.morning());
        self.time_contagion(index);
        self.stir(index);
    }

    pub(super) fn end_encounter(&mut self) {
        if !std::mem::take(&mut self.shared.encounter) {
            return;
        }
        self.log(None, Visibility::Secret, Event::EncounterEnded);
        for index in 0..self.state.roster.len() {
            if self.state.roster[index].coating.as_ref().is_some_and(|coating| coating.wielded)
                && let Some(coating) = &mut self.state.roster.patient_mut(index).coating
            {
                coating.wielded = false;
            }
            if !self.state.roster[index].cases().is_empty() {
                self.attend(index, |px| px.with_each_case(|illness, cx| illness.end_encounter(cx)));
            }
        }
    }
}
