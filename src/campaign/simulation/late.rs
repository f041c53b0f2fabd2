//! A forgotten bite: one case, run from when it began until now, with nobody else's past touched.

use std::sync::Arc;

use super::schedule::LULL;
use super::{Simulation, Solo};
use crate::campaign::Refusal;
use crate::creature::CreatureId;
use crate::library::Disease;
use crate::rules::{CaseParams, Ending, Exposure, RunContext, Staff};
use crate::time::{Duration, Instant};

impl Simulation<'_> {
    pub(super) fn expose_late(
        &mut self,
        who: &[CreatureId],
        disease: &Arc<Disease>,
        exposure: &Exposure,
        ago: Duration,
    ) -> Result<(), Refusal> {
        let (then, params) = (self.shared.now + ago * -1, self.params(disease, exposure));
        self.late = Some(then);
        let mut living = Vec::new();
        self.each(who, |run, index| run.living(index).map(|_| living.push(index)))?;
        for index in living {
            let patient = &self.state.roster[index];
            let running = patient.case_of(disease.id()).map(|place| &patient.cases()[place]);
            let last = patient.record(disease.id()).and_then(|record| record.last);
            let ended_since = last.is_some_and(|(at, how, _)| at > then && how != Ending::Resisted);
            match running {
                // To pass over a hidden case would be to run a second one for the players alone.
                Some(case) if case.is_concealed() => {
                    return Err(Refusal::about(
                        &patient.creature,
                        "has a hidden case of it already",
                    ));
                }
                Some(_) => self.attend(index, |px| _ = px.expose(disease, exposure, params)),
                None if ended_since => {
                    return Err(Refusal::about(&patient.creature, "has had it since then"));
                }
                None => self.relive(index, disease, exposure, params, then)?,
            }
        }
        Ok(())
    }

    fn relive(
        &mut self,
        index: usize,
        disease: &Arc<Disease>,
        exposure: &Exposure,
        params: CaseParams,
        then: Instant,
    ) -> Result<(), Refusal> {
        let RunContext { game, now, encounter, alarm, .. } = self.shared;
        let (ago, name) = (now - then, disease.name_in_prose());
        self.attend(index, |px| px.context().remark(format_args!("met {name} {ago} ago")));
        let patient = self.state.roster[index].clone();
        let (orders, staff) = (&patient.creature.orders, self.state.staff(&patient.creature));
        let tend = |past: &mut Solo| {
            *past.staff_mut() = staff.clone();
            past.attend(|px| px.patient.creature.orders = orders.clone());
        };
        // Only bed rest knows when it began, so the other orders are taken to have begun with it.
        let tended = orders.resting_since.filter(|since| *since > then);

        // The past borrows this action's log and its given dice.
        let mut shared =
            std::mem::replace(&mut self.shared, RunContext::silent(game, now, encounter));
        (shared.now, shared.encounter) = (then, encounter && ago < LULL);
        let mut past = Solo::new(patient.timeless(), Staff::default(), shared);
        if tended.is_none() {
            tend(&mut past);
        }
        past.attend(|px| px.expose_as_given(disease, exposure, params));
        if ago >= LULL {
            past.end_encounter();
        }
        if let Some(since) = tended {
            past.run_until(since);
            tend(&mut past);
        }
        past.run_until(now);
        std::mem::swap(&mut self.shared, past.shared());
        self.shared.alarm = alarm;
        if ago >= LULL {
            self.shared.encounter = encounter;
        }

        self.steps = self.steps.saturating_add(past.steps());
        if self.is_overworked() {
            return Err(Refusal::TooMuchWork);
        }
        self.attend(index, |px| px.take_on(past.patient().clone(), disease.id()));
        Ok(())
    }
}
