//! The one assumption that decides how some diseases end, so that a forecast can give both sides.

use super::{Scenario, Subject};
use crate::rules::{Disease, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Premise {
    #[strum(to_string = "without bed rest")]
    Up,
    #[strum(to_string = "on bed rest")]
    Resting,
    #[strum(to_string = "far from the mummy")]
    Far,
    #[strum(to_string = "near the mummy")]
    Near,
}

impl Scenario {
    /// What this scenario assumes, and then the other way that it could be, if that decides it.
    pub fn premises(&self) -> Option<[(Premise, Self); 2]> {
        let mut other = self.clone();
        let (assumed, otherwise) = match &self.disease()?.rules {
            Rules::Chronic(rules) if rules.early.rest.is_some() => {
                other.set_rest(!self.rests());
                if self.rests() {
                    (Premise::Resting, Premise::Up)
                } else {
                    (Premise::Up, Premise::Resting)
                }
            }
            Rules::Tracks(rules) if rules.hinges_on_nearness() => {
                other.near = true;
                (Premise::Far, Premise::Near)
            }
            _ => return None,
        };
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
