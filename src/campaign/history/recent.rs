//! The moments that are kept in memory, as many as fit.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::Moment;
use crate::campaign::{Patient, Snapshot};
use crate::limits;

/// Kept whatever they weigh, so that the last action can always be undone and revised.
const FEWEST: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Recent {
    moments: BTreeMap<usize, Arc<Moment>>,
    /// Each number with its weight, the one last visited at the back.
    order: VecDeque<(usize, usize)>,
    weight: usize,
    next_number: usize,
}

impl Recent {
    pub fn get(&self, number: usize) -> Option<&Arc<Moment>> {
        self.moments.get(&number)
    }

    pub fn by_number(&self) -> impl Iterator<Item = &Arc<Moment>> {
        self.moments.values()
    }

    pub fn next_number(&self) -> usize {
        self.next_number
    }

    pub fn hold(&mut self, moment: Arc<Moment>, weight: usize) {
        let number = moment.step.number;
        self.next_number = self.next_number.max(number + 1);
        if self.moments.insert(number, moment).is_none() {
            self.order.push_back((number, weight));
            self.weight += weight;
        } else if let Some(place) = self.order.iter().rposition(|(held, _)| *held == number) {
            let revisited = self.order.remove(place);
            self.order.extend(revisited);
        }
        while self.weight > limits::HISTORY_MEMORY
            && self.order.len() > FEWEST
            && let Some((oldest, weight)) = self.order.pop_front()
        {
            self.moments.remove(&oldest);
            self.weight -= weight;
        }
    }
}

/// About how many bytes `snapshot` holds that it does not share with `other`.
pub fn weight(snapshot: &Snapshot, other: &Snapshot) -> usize {
    /// With room for a case and some harm.
    const PATIENT: usize = size_of::<Patient>() + 600;
    /// The pages of the roster and its indexes that any action copies.
    const LISTS: usize = 16 << 10;
    let changed = snapshot.state.roster.changes(&other.state.roster).filter(|it| it.has_right());
    size_of::<Moment>() + LISTS + changed.count() * PATIENT + snapshot.log.weight(&other.log)
}
