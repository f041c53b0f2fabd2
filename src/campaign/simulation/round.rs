//! The casters' round: which cast goes to whom, one after another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use itertools::Itertools;

use super::Simulation;
use crate::campaign::{Danger, Patient, Prepared, State};
use crate::creature::{Creature, CreatureId, Harm, Helper};
use crate::games::GameId;
use crate::params::Args;
use crate::rules::{ActionId, ActionRequest, ActionSpec, Attendant, Offer, Staff, Tone, Verdict};
use crate::rulesets;
use crate::time::Instant;

/// One caster's casts of one spell.
#[derive(Debug, Clone, PartialEq)]
pub struct Supply {
    pub act: ActionRequest,
    /// Uses, which for a pool are fewer than its points.
    daily: u16,
    left: u16,
    /// For one patient's forecast, the casts that needier patients will take first.
    ahead: usize,
    /// Its place among the game's spells, which run from the curse to the humblest cure and up.
    place: usize,
}

impl Supply {
    /// So many casts a day, none of them spent.
    pub fn new(caster: &Creature, spell: &'static ActionSpec, daily: u16) -> Self {
        let args = Args::default().by(Some(Helper::Member(caster.id)));
        let mut spells = rulesets::catalog(GameId::of(caster.game)).preparable();
        let place = spells.position(|it| it.id == spell.id).unwrap_or(0);
        let act = ActionRequest { spec: spell, args, by: Some(Attendant::of(caster)) };
        Self { act, daily, left: daily, ahead: 0, place }
    }

    pub fn of(caster: &Creature, spell: &'static ActionSpec, prepared: &Prepared) -> Self {
        let mut supply = Self::new(caster, spell, prepared.daily / spell.cost());
        supply.act.args = prepared.args.clone().by(supply.act.args.doer());
        Self { left: prepared.left() / spell.cost(), ..supply }
    }

    /// The same, with so many spent today.
    pub fn less(self, spent: u16) -> Self {
        Self { left: self.left.saturating_sub(spent), ..self }
    }

    pub fn caster(&self) -> Option<&Creature> {
        self.act.by.as_ref()?.creature()
    }

    /// Takes today's casts out, less those that go to the patients who are ahead.
    pub(super) fn draw(&mut self) -> Self {
        let taken = self.ahead.min(self.left.into());
        let drawn = Self { left: self.left - taken as u16, ..self.clone() };
        (self.left, self.ahead) = (0, self.ahead - taken);
        drawn
    }

    pub(super) fn refill(&mut self) {
        self.left = self.daily;
    }
}

impl State {
    /// Everything that those who can act have prepared.
    pub fn prepared(&self) -> impl Iterator<Item = (&Creature, &'static ActionSpec, &Prepared)> {
        self.roster.iter().flat_map(|patient| {
            let casts = patient.casts().filter(|_| patient.creature.can_act());
            casts.map(|(spell, prepared)| (&patient.creature, spell, prepared))
        })
    }

    /// The casts that are assigned to a patient.
    pub fn supplies(&self, patient: &Patient) -> Vec<Supply> {
        let own = self.prepared().filter(|(.., it)| it.is_assigned_to(patient.creature.id));
        own.map(|(caster, spell, prepared)| self.supply(caster, spell, prepared, patient)).collect()
    }

    /// What a patient can look for from one caster's spell, once assigned to it.
    pub fn supply(
        &self,
        caster: &Creature,
        spell: &'static ActionSpec,
        prepared: &Prepared,
        patient: &Patient,
    ) -> Supply {
        let (supply, now) = (Supply::of(caster, spell, prepared), self.now());
        let need = |it: &Patient| (it.danger(), Reverse(it.creature.id));
        let own = need(patient);
        let ahead = prepared.assigned().iter().filter_map(|&id| self.patient(id)).filter(|other| {
            !other.cases().is_empty()
                && need(other) > own
                && help(&other.as_known(now), &supply.act, &self.staff(&other.creature), now)
                    .is_some()
        });
        Supply { ahead: if spell.for_many { 0 } else { ahead.count() }, ..supply }
    }
}

/// What a cast would do for a patient, if it could do them good.
pub(super) fn help(
    patient: &Patient,
    act: &ActionRequest,
    staff: &Staff,
    now: Instant,
) -> Option<Offer> {
    match patient.verdict(act, staff, now) {
        Verdict::Fits(offer) if offer.tone == Tone::Helps && offer.chance != Some(0.0) => {
            Some(offer)
        }
        _ => None,
    }
}

/// One cast that has been decided on.
pub(super) struct Dose {
    pub patient: usize,
    pub act: ActionRequest,
    /// False where one casting reaches many, and has been paid for.
    pub spends: bool,
}

struct Source {
    supply: Supply,
    /// In order of id.
    patients: Arc<Vec<CreatureId>>,
    has_cast: bool,
}

/// A cast, and how the patient stood before it.
#[derive(PartialEq)]
struct Attempt(usize, ActionId, Offer, Danger, Harm, usize);

pub(super) struct Round {
    sources: Vec<Source>,
    /// Places on the roster, the neediest on top.
    waiting: BinaryHeap<(Danger, Reverse<usize>)>,
    /// Whoever had the last cast, and goes back among the waiting as it has left them.
    served: Option<usize>,
    attempts: Vec<Attempt>,
}

impl Round {
    /// Each supply with those whom it is for.
    pub fn new(run: &Simulation, supplies: Vec<(Supply, Arc<Vec<CreatureId>>)>) -> Self {
        let mut sources = (supplies.into_iter().filter(|(supply, _)| supply.left > 0))
            .map(|(supply, patients)| Source { supply, patients, has_cast: false })
            .collect_vec();
        sources.sort_by_key(|it| (it.supply.place, Reverse(it.supply.act.caster_level())));
        let ails = |&index: &usize| {
            let patient = &run.state.roster[index];
            let creature = &patient.creature;
            !(patient.cases.is_empty()
                && creature.is_alive()
                && creature.active_effects.is_empty()
                && creature.harm == Harm::default())
        };
        let assigned = sources.iter().map(|source| source.patients.iter()).kmerge().dedup();
        let waiting = assigned.filter_map(|&id| run.state.index_of(id)).filter(ails);
        let waiting = waiting.map(|index| (run.danger(index), Reverse(index))).collect();
        Self { sources, waiting, served: None, attempts: Vec::new() }
    }

    /// The next cast, which must be carried out before another is asked for.
    pub fn next(&mut self, run: &Simulation) -> Option<Dose> {
        self.waiting.extend(self.served.take().map(|index| (run.danger(index), Reverse(index))));
        self.sources.retain(|it| it.supply.left > 0 || it.supply.act.spec.for_many);
        while !self.sources.is_empty() && run.shared.question.is_none() {
            let (danger, Reverse(index)) = self.waiting.pop()?;
            if let Some(dose) = self.dose(run, index, danger) {
                self.served = Some(index);
                return Some(dose);
            }
        }
        None
    }

    fn dose(&mut self, run: &Simulation, index: usize, danger: Danger) -> Option<Dose> {
        let now = run.shared.now;
        let patient = run.state.roster[index].as_known(now);
        let staff = run.staff.clone().unwrap_or_else(|| run.state.staff(&patient.creature));
        for source in &mut self.sources {
            let act = &source.supply.act;
            if source.patients.binary_search(&patient.creature.id).is_err() {
                continue;
            }
            let Some(offer) = help(&patient, act, &staff, now) else { continue };
            let may_fail = offer.dc.is_some() || offer.chance.is_some();
            let (harm, cases) = (patient.creature.harm.clone(), patient.cases().len());
            let attempt = Attempt(index, act.spec.id, offer, danger, harm, cases);
            let had_it = self.attempts.iter().any(|it| (it.0, it.1) == (index, act.spec.id));
            let spends = !(act.spec.for_many && source.has_cast) || had_it;
            // A sure spell that changed nothing is still in force, and a second would be wasted.
            if spends && source.supply.left == 0 || !may_fail && self.attempts.contains(&attempt) {
                continue;
            }
            let dose = Dose { patient: index, act: act.clone(), spends };
            source.supply.left -= u16::from(spends);
            source.has_cast = true;
            self.attempts.push(attempt);
            return Some(dose);
        }
        None
    }
}

impl Simulation<'_> {
    pub(super) fn danger(&self, index: usize) -> Danger {
        self.state.roster[index].as_known(self.shared.now).danger()
    }
}
