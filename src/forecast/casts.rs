//! The casts that a forecast counts on.

use super::{Playthrough, Scenario, Tally};
use crate::campaign::Supply;
use crate::dice::Stream;
use crate::rules::ActionId;

/// The runs, and the days of each, in which a spell has its chance to come into use.
const TRIALS: u64 = 16;
const TRIAL_DAYS: i32 = 60;

impl Scenario {
    /// The same, with these casts spent on the patient today and every morning.
    pub fn supplied(mut self, supply: Supply) -> Self {
        let caster = |supply: &Supply| supply.caster().map(|caster| caster.id);
        self.supplies
            .retain(|it| (it.act.spec.id, caster(it)) != (supply.act.spec.id, caster(&supply)));
        self.supplies.push(supply);
        Self { casts_today: true, ..self }
    }

    /// The spells that find a use. A few runs tell, where a verdict could not: a cure may wait on
    /// a curse, and a restoration on harm that is still to come.
    pub fn spells_used(&self) -> Vec<ActionId> {
        let (mut run, mut tally) = (Playthrough::new(self), Tally::new(TRIAL_DAYS));
        for number in 0..TRIALS {
            self.play(&mut run, Stream::branch(0, number), &mut tally);
        }
        run.solo.spells_cast().to_vec()
    }
}
