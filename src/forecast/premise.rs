//! The one assumption that decides how some diseases end, so that a forecast can give both sides.

use super::{Scenario, Subject};
use crate::library::Disease;
use crate::rules::{ActionSet, Common, Premise};

impl Scenario {
    /// What this scenario assumes, and then the other way that it could be, if that decides it.
    pub fn premises(&self) -> Option<[(&'static str, Self); 2]> {
        let Premise { action, with, without } = self.disease()?.rules.premise()?;
        let (mut other, is_rest) = (self.clone(), Common::of(action.id) == Some(Common::Rest));
        if is_rest {
            other.set_rest(!self.rests());
        } else {
            other.opening = Some(action);
        }
        let (assumed, otherwise) =
            if is_rest && self.rests() { (with, without) } else { (without, with) };
        Some([(assumed, self.clone()), (otherwise, other)])
    }

    fn disease(&self) -> Option<&Disease> {
        match &self.subject {
            Subject::Fresh(disease, ..) => Some(disease),
            Subject::Running(id, _) => {
                Some(&self.patient.cases()[self.patient.case_of(id)?].disease)
            }
        }
    }

    fn rests(&self) -> bool {
        self.patient.creature.is_resting()
            || matches!(&self.subject, Subject::Fresh(.., nursing) if nursing.rest)
    }

    fn set_rest(&mut self, rest: bool) {
        self.patient.creature.orders.resting_since = match &mut self.subject {
            Subject::Running(..) => rest.then_some(self.now),
            Subject::Fresh(.., nursing) => {
                nursing.rest = rest;
                None
            }
        };
    }
}
