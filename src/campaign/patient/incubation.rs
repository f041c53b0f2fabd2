//! An incubation that the GM has set, under any ruleset.

use std::sync::Arc;

use super::{Case, PatientContext};
use crate::library::Disease;
use crate::rules::{CaseParams, Event, Exposure, Phase};
use crate::text;
use crate::time::Duration;

impl Case {
    /// Whether it has yet to reach a stage or show a symptom.
    pub fn is_incubating(&self) -> bool {
        matches!(self.status().phase, Phase::Pending | Phase::Incubating)
            && self.info.worst == 0
            && self.info.symptoms.is_none()
    }
}

impl PatientContext<'_> {
    /// [`Self::expose`], with the incubation that the exposure gives, if it gives one.
    pub fn expose_as_given(
        &mut self,
        disease: &Arc<Disease>,
        exposure: &Exposure,
        params: CaseParams,
    ) {
        self.pending.incubation = exposure.incubation;
        let began = self.expose(disease, exposure, params);
        let unused = self.pending.incubation.take();
        let (true, Some(length)) = (began, exposure.incubation) else { return };
        let place = self.patient.cases.len() - 1;
        if unused.is_none() || self.set_incubation(place, length) {
            self.with_case(place, |_, cx| {
                cx.log(|| Event::Overruled(text!("incubation {length}")))
            });
        }
    }

    /// Puts the onset so long after the exposure, or now if that has passed. Says whether the case
    /// had an onset to come.
    pub fn set_incubation(&mut self, place: usize, length: Duration) -> bool {
        let case = &self.patient.cases[place];
        let onset = self.shared.now.max(case.info.since + length);
        case.is_incubating() && self.with_case(place, |illness, cx| illness.move_onset(onset, cx))
    }
}
