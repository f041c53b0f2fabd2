//! How a disease passes within a group.

use std::sync::Arc;

use super::Simulation;
use super::queue::Owner;
use crate::campaign::{Case, Refusal};
use crate::creature::{Energy, Helper};
use crate::library::Disease;
use crate::params::Param;
use crate::rules::{ActionRequest, AreaEffect, CaseParams, Exposure, Manner, Verdict};
use crate::time::{Duration, Instant, Span};
use crate::words::Text;

/// From turning contagious to the first exposure, which also leaves the GM time to isolate.
pub(super) const FIRST_CONTACT: Duration = Duration::minutes(10);

/// A case as others meet it.
pub(super) struct Source {
    disease: Arc<Disease>,
    exposure: Exposure,
    params: CaseParams,
    every: Duration,
    respite: Option<Span>,
}

impl Source {
    pub fn well(disease: Arc<Disease>, params: CaseParams) -> Self {
        // With no source named, the rules do not take it for a patient's touch.
        let exposure = Exposure { source: None, ..Exposure::from_case(params, Text::default()) };
        Self { disease, exposure, params, every: Duration::DAY, respite: None }
    }
}

impl Simulation<'_> {
    /// Starts or stops the group's contact with each of a creature's cases, as the case calls for.
    pub(super) fn time_contagion(&mut self, index: usize) {
        // A solo patient has no group, and a forecast would pay for the search at every step.
        if self.staff.is_some() {
            return;
        }
        let mut next: Option<Instant> = None;
        for place in 0..self.state.roster[index].cases.len() {
            let patient = &self.state.roster[index];
            let case = &patient.cases[place];
            let contagious =
                self.state.settings.contagion && case.spread(&patient.creature).is_some();
            let has_carer = matches!(patient.creature.orders.carer, Some(Helper::Member(_)));
            let wanted = contagious && (has_carer || self.has_company(index));
            let due = wanted.then(|| case.spreads.unwrap_or(self.shared.now + FIRST_CONTACT));
            if due != case.spreads {
                self.case_mut(index, place).spreads = due;
            }
            next = next.into_iter().chain(due).min();
        }
        if next.is_some() {
            self.queue.set(Owner::Group { source: index }, next);
        }
    }

    fn case_mut(&mut self, index: usize, place: usize) -> &mut Case {
        &mut self.state.roster.patient_mut(index).cases[place]
    }

    fn source(&self, index: usize, place: usize) -> Source {
        let (host, case) = (self.creature(index), &self.state.roster[index].cases[place]);
        let spread = case.spread(host);
        Source {
            disease: case.disease.clone(),
            exposure: Exposure::from_case(case.info.params, host.name().clone()),
            params: CaseParams { successes: None, ..case.info.params },
            every: spread.map_or(Duration::DAY, |spread| spread.every),
            respite: spread.and_then(|spread| spread.respite.cloned()),
        }
    }

    fn has_company(&self, index: usize) -> bool {
        let group = self.state.groups().of(index);
        group.members.len() > 1 || self.state.settings.places.has_neighbours(&group.name)
    }

    /// Has a group meet the case that is due to spread from one of its members.
    pub(super) fn mix(&mut self, index: usize) {
        let now = self.shared.now;
        let is_due = |case: &Case| case.spreads.is_some_and(|at| at <= now);
        let Some(place) = self.state.roster[index].cases.iter().position(is_due) else { return };
        let (source, home) = (self.source(index, place), self.home(index));
        let orders = &self.creature(index).orders;
        let isolated = orders.isolated;
        let carer = match orders.carer {
            Some(Helper::Member(id)) => {
                self.state.index_of(id).filter(|&c| self.creature(c).can_act())
            }
            _ => None,
        };
        let goes_out = self.goes_out(index, home.as_deref());
        let case = self.case_mut(index, place);
        let mingles = case.mingles.is_none_or(|at| at <= now);
        if mingles && goes_out {
            case.mingles = Some(now + Duration::DAY);
        }
        let paced = now + source.every;
        case.spreads = if home.is_some() || carer.is_some() { Some(paced) } else { case.mingles };
        let mut met = Vec::new();
        if !isolated {
            met.extend(home.iter().flatten().filter(|&&other| self.mixes(other)));
            if mingles && goes_out {
                met.extend(self.outings(index, home.as_deref()));
            }
        }
        for other in carer.into_iter().chain(met).filter(|&other| other != index) {
            let manner = if Some(other) == carer { Manner::TENDING } else { Manner::ORDINARY };
            self.meet(other, &source, manner);
        }
    }

    /// One automatic exposure, unless the creature's window is shut.
    pub(super) fn meet(&mut self, index: usize, source: &Source, manner: Manner) {
        let (patient, id, now) = (&self.state.roster[index], source.disease.id(), self.shared.now);
        let safe = patient
            .record(id)
            .and_then(|record| record.safe_until)
            .is_some_and(|until| until > now);
        if safe || patient.shield(&source.disease, source.params, manner).is_some() {
            return;
        }
        self.attend(index, |px| {
            let exposure = Exposure { manner, ..source.exposure.clone() };
            let caught = px.expose(&source.disease, &exposure, source.params);
            let window = match &source.respite {
                Some(span) if !caught => span.roll(&mut |sides| px.context().die(sides)),
                _ => source.every,
            };
            px.patient.record_mut(id).safe_until = Some(now + window);
        });
        self.enqueue(index);
    }

    /// Carries what a scene did to one case over to those `near`, or else to the host's group.
    pub(super) fn reach(
        &mut self,
        index: usize,
        area: AreaEffect,
        act: &ActionRequest,
    ) -> Result<(), Refusal> {
        let (patient, staff) = (&self.state.roster[index], self.state.staff(self.creature(index)));
        let fits = |case: &Case| {
            let view = case.view(&patient.creature, &staff, self.shared.now);
            matches!(case.illness.judge(act, &view), Verdict::Fits(_))
        };
        let Some(place) = patient.cases().iter().position(fits) else { return Ok(()) };
        let source = self.source(index, place);
        let mut others: Vec<usize> = match act.args.creatures(Param::NEAR) {
            Some(near) => near.iter().filter_map(|&id| self.state.index_of(id)).collect(),
            None if !self.mixes(index) => Vec::new(),
            None => {
                let group = || self.state.groups().of(index).members.iter().copied().collect();
                let members = self.state.household(index).unwrap_or_else(group).into_iter();
                members.filter(|&other| self.mixes(other)).collect()
            }
        };
        others.retain(|&other| other != index && self.creature(other).is_alive());
        match area {
            AreaEffect::Burns(points) => {
                for other in others {
                    if self.damage(other, points, Some(Energy::Fire))? > 0 {
                        self.meet(other, &source, Manner::ORDINARY);
                    }
                }
            }
            AreaEffect::Infects { count, guard } => {
                others.retain(|&other| {
                    let shield = self.state.roster[other].shield(
                        &source.disease,
                        source.params,
                        Manner::ORDINARY,
                    );
                    shield.is_none() && !self.creature(other).orders.has(guard)
                });
                for _ in 0..others.len().min(count as usize) {
                    let other = others.swap_remove(self.pick(index, others.len()));
                    self.attend(other, |px| {
                        px.expose(&source.disease, &source.exposure, source.params)
                    });
                }
            }
        }
        Ok(())
    }
}
