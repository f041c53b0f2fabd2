//! How a disease passes within a group.

use std::sync::Arc;

use super::Simulation;
use super::queue::Owner;
use crate::campaign::state::{GroupId, Paged};
use crate::campaign::{Case, Refusal};
use crate::creature::{Energy, Helper};
use crate::library::Disease;
use crate::params::Param;
use crate::rules::{ActionRequest, AreaEffect, CaseParams, Exposure, Manner, Verdict};
use crate::time::{Duration, Instant, Span};

/// In a group up to this size everyone meets everyone.
const HOUSEHOLD: usize = 8;
/// From turning contagious to the first exposure, which also leaves the GM time to isolate.
const FIRST_CONTACT: Duration = Duration::minutes(10);
/// Picks in a crowd that may land on the dead or the isolated before the day's contacts are given up.
const PICKS: usize = 32;

/// A case as others meet it.
struct Source {
    disease: Arc<Disease>,
    exposure: Exposure,
    params: CaseParams,
    every: Duration,
    respite: Option<Span>,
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
            let wanted =
                contagious && (has_carer || self.state.groups().of(index).members.len() > 1);
            let due = wanted.then(|| case.spreads.unwrap_or(self.shared.now + FIRST_CONTACT));
            if due != case.spreads {
                self.case_mut(index, place).spreads = due;
            }
            next = next.into_iter().chain(due).min();
        }
        if next.is_some() {
            let group = self.state.groups().id_of(index);
            self.queue.set(Owner::Group { group, source: index }, next);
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

    fn mixes(&self, index: usize) -> bool {
        self.creature(index).is_alive() && !self.creature(index).orders.isolated
    }

    /// Has a group meet the case that is due to spread from one of its members.
    pub(super) fn mix(&mut self, group: GroupId, index: usize) {
        let now = self.shared.now;
        let is_due = |case: &Case| case.spreads.is_some_and(|at| at <= now);
        let Some(place) = self.state.roster[index].cases.iter().position(is_due) else { return };
        let (source, groups) = (self.source(index, place), self.state.roster.groups().clone());
        let group = &groups[group].members;
        let orders = &self.creature(index).orders;
        let isolated = orders.isolated;
        let carer = match orders.carer {
            Some(Helper::Member(id)) => {
                self.state.index_of(id).filter(|&c| self.creature(c).can_act())
            }
            _ => None,
        };
        let is_household = group.len() <= HOUSEHOLD;
        let case = self.case_mut(index, place);
        let mingles = case.mingles.is_none_or(|at| at <= now);
        if mingles && !is_household {
            case.mingles = Some(now + Duration::DAY);
        }
        let paced = now + source.every;
        case.spreads = if is_household || carer.is_some() { Some(paced) } else { case.mingles };
        let met = match (isolated, is_household) {
            (false, true) => group.iter().copied().filter(|&other| self.mixes(other)).collect(),
            (false, false) if mingles => self.contacts(index, group),
            _ => Vec::new(),
        };
        for other in carer.into_iter().chain(met).filter(|&other| other != index) {
            let manner = if Some(other) == carer { Manner::TENDING } else { Manner::ORDINARY };
            self.meet(other, &source, manner);
        }
    }

    /// The 1d4 others whom one member of a crowd meets in a day, on the member's own dice.
    fn contacts(&mut self, index: usize, group: &Paged<usize>) -> Vec<usize> {
        let wanted = self.open(index, |px| px.context().die(4)) as usize;
        let mut met = Vec::new();
        for _ in 0..PICKS {
            if met.len() == wanted {
                break;
            }
            let other = group[self.pick(index, group.len())];
            if other != index && self.mixes(other) && !met.contains(&other) {
                met.push(other);
            }
        }
        met
    }

    fn pick(&mut self, index: usize, among: usize) -> usize {
        self.state.roster.patient_mut(index).dice.die(among as u32) as usize - 1
    }

    /// One automatic exposure, unless the creature's window is shut.
    fn meet(&mut self, index: usize, source: &Source, manner: Manner) {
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
                let members = self.state.groups().of(index).members.iter().copied();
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
