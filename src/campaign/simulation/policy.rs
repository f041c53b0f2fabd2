//! Standing orders for whoever shows symptoms.
//!
//! Each is decided on the players' side and carried out on both, so that none can follow from a
//! case that nobody knows of. Deciding twice over changes nothing, so time can be cut anywhere.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Pair, Simulation};
use crate::campaign::{Case, Order, Policies, Refusal};
use crate::creature::{CreatureId, Helper};
use crate::rules::{ActionSet, Common};
use crate::time::{Instant, TimeOfDay};

/// What the policies have seen so far of the roster. It is built up afresh for each command.
#[derive(Debug, Clone, Default)]
pub(super) struct Rounds {
    /// Those who have changed since they were last looked at.
    pub stirred: Vec<usize>,
    /// Those who have a carer from the roster, or whom a policy gave one.
    tended: BTreeSet<usize>,
    /// Those for whom a policy has yet to find one.
    waiting: BTreeSet<usize>,
    /// The morning on which the carers next choose their patients afresh.
    pub due: Option<Instant>,
}

#[derive(Debug, Clone, Copy)]
enum Change {
    Isolate(bool),
    Rest(bool),
    Care(Option<CreatureId>),
}

impl Case {
    /// Whether anyone could see that it is there.
    pub fn shows(&self) -> bool {
        self.info.knowledge.is_open() && self.info.symptoms.is_some()
    }
}

impl Pair<'_> {
    /// Brings the orders of everyone who has changed into line with their group's policies.
    pub(super) fn keep_policies(&mut self) -> Result<(), Refusal> {
        while !self.public().rounds.stirred.is_empty() || self.public().is_time_for_rounds() {
            let public = self.apparent.as_mut().unwrap_or(&mut self.real);
            let mut changes = public.review();
            if changes.is_empty() {
                changes = public.share_out_carers();
            }
            if changes.is_empty() {
                break;
            }
            self.both(|run| {
                changes.iter().for_each(|&(index, change)| run.enforce(index, change));
                run.steps = run.steps.saturating_add(changes.len() as u32);
                if run.is_overworked() { Err(Refusal::TooMuchWork) } else { Ok(()) }
            })?;
        }
        self.real.rounds.stirred.clear();
        Ok(())
    }
}

impl Simulation<'_> {
    fn is_time_for_rounds(&self) -> bool {
        self.rounds.due.is_some_and(|at| at <= self.shared.now)
    }

    /// Notes a change to a creature, if a policy may have something to say about it.
    pub(super) fn stir(&mut self, index: usize) {
        if self.atlas.has_policies || self.creature(index).orders.by_policy.is_any() {
            self.rounds.stirred.push(index);
        }
    }

    fn can_tend(&self, carer: CreatureId) -> bool {
        self.state.patient(carer).is_some_and(|carer| carer.creature.can_act())
    }

    /// The orders to start and to stop, but for new carers. One that the GM has given or taken
    /// away by hand is left as it is.
    fn review(&mut self) -> Vec<(usize, Change)> {
        let mut stirred = std::mem::take(&mut self.rounds.stirred);
        // A carer may have fallen, which stirs only the carer.
        stirred.extend(&self.rounds.tended);
        let (mut changes, none) = (Vec::new(), Policies::default());
        for index in stirred.into_iter().sorted_unstable().dedup() {
            let patient = &self.state.roster[index];
            let shows = patient.cases().iter().any(Case::shows);
            let policies = self.atlas.policies(index).filter(|_| shows).unwrap_or(&none);
            let orders = &patient.creature.orders;
            let given = orders.by_policy;
            let differs = |wanted, given, has: bool| wanted != given && (given || !has);
            // A corpse stays apart, since it may be contagious too.
            if patient.creature.is_alive()
                && differs(policies.isolate, given.isolated, orders.isolated)
            {
                changes.push((index, Change::Isolate(policies.isolate)));
            }
            if differs(policies.rest, given.resting, orders.resting_since.is_some()) {
                changes.push((index, Change::Rest(policies.rest)));
            }
            if given.carer.is_some_and(|id| !policies.carers.contains(&id) || !self.can_tend(id)) {
                changes.push((index, Change::Care(None)));
            }
            let tended = given.carer.is_some() || matches!(orders.carer, Some(Helper::Member(_)));
            let waits =
                !policies.carers.is_empty() && orders.carer.is_none() && given.carer.is_none();
            for (set, is_in) in
                [(&mut self.rounds.tended, tended), (&mut self.rounds.waiting, waits)]
            {
                _ = if is_in { set.insert(index) } else { set.remove(&index) };
            }
        }
        changes
    }

    /// A carer with room takes the worst case that waits. Each morning all choose afresh, and
    /// leave a patient only for one who is worse.
    fn share_out_carers(&mut self) -> Vec<(usize, Change)> {
        let now = self.shared.now;
        let anyone_waits = !self.rounds.waiting.is_empty();
        self.rounds.due = None;
        if !anyone_waits {
            return Vec::new();
        }
        let afresh = now.time_of_day() == TimeOfDay::MORNING;
        if !afresh {
            self.rounds.due = Some(now.next(TimeOfDay::MORNING));
        }
        let carers = self.atlas.areas.iter().flat_map(|area| &area.policies.carers);
        let carers = carers.filter_map(|&id| Some(&self.state.patient(id)?.creature));
        let mut room: BTreeMap<_, _> = (carers.filter(|carer| carer.can_act()))
            .map(|carer| (carer.id, self.shared.game.most_tended(carer)))
            .collect();
        let mut pool = Vec::new();
        for &index in &self.rounds.tended {
            let orders = &self.creature(index).orders;
            let Some(Helper::Member(carer)) = orders.carer else { continue };
            if afresh && orders.by_policy.carer == Some(carer) {
                pool.push((index, Some(carer)));
            } else if let Some(left) = room.get_mut(&carer) {
                *left = left.saturating_sub(1);
            }
        }
        if room.values().all(|left| *left == 0) {
            return Vec::new();
        }
        pool.extend(self.rounds.waiting.iter().map(|&index| (index, None)));
        pool.sort_by_cached_key(|&(index, had)| {
            (Reverse(self.state.roster[index].danger()), had.is_none(), index)
        });
        let mut changes = Vec::new();
        for (index, had) in pool {
            let own = self.atlas.policies(index).into_iter().flat_map(|it| &it.carers).copied();
            let is_free = |id: &CreatureId| {
                *id != self.creature(index).id && room.get(id).is_some_and(|left| *left > 0)
            };
            let carer = had.into_iter().chain(own).find(is_free);
            if let Some(left) = carer.and_then(|id| room.get_mut(&id)) {
                *left -= 1;
            }
            if carer != had {
                changes.push((index, Change::Care(carer)));
            }
        }
        changes
    }

    fn enforce(&mut self, index: usize, change: Change) {
        let orders = &mut self.state.roster.patient_mut(index).creature.orders;
        let order = match change {
            Change::Isolate(on) => {
                orders.by_policy.isolated = on;
                (orders.isolated != on).then(|| Order::switch(Common::Isolation.spec(), on))
            }
            Change::Rest(on) => {
                orders.by_policy.resting = on;
                (orders.resting_since.is_some() != on)
                    .then(|| Order::switch(Common::Rest.spec(), on))
            }
            Change::Care(carer) => {
                let had = std::mem::replace(&mut orders.by_policy.carer, carer);
                let stops = had.is_some() && orders.carer == had.map(Helper::Member);
                let spec = Common::Care.spec();
                let starts = carer.map(|carer| Order::by(spec, Helper::Member(carer)));
                starts.or_else(|| stops.then(|| Order::switch(spec, false)))
            }
        };
        if let Some(order) = order {
            if self.shared.entries.is_some() {
                let news = self.news_of(&order);
                self.clerical(Some(index), format_args!("{news}, by policy"));
            }
            self.open(index, |px| px.order(&order));
            self.attend(index, |_| ());
        }
        self.enqueue(index);
    }
}
