//! Lines that the players once could read, and that the GM has taken back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Snapshot;
use crate::creature::DiseaseId;
use crate::rules::{Entry, EntryId, Visibility};
use crate::time::Instant;

/// One creature's hidden stretches of the log: each a case, by its disease and its beginning,
/// and the id of the first line after it was hidden.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Redactions(Vec<(DiseaseId, Instant, EntryId)>);

impl Redactions {
    /// Takes back a case's lines before `line`.
    pub(super) fn add(&mut self, disease: &DiseaseId, since: Instant, line: EntryId) {
        self.0.retain(|(of, from, _)| (of, *from) != (disease, since));
        self.0.push((disease.clone(), since, line));
    }

    pub(super) fn covers(&self, entry: &Entry) -> bool {
        self.0.iter().any(|(disease, since, end)| {
            entry.disease.as_ref() == Some(disease) && entry.at >= *since && entry.id < *end
        })
    }
}

impl Snapshot {
    /// Whether a bystander would have seen it, whether the players know the creature or not.
    pub fn is_in_plain_view(&self, entry: &Entry) -> bool {
        let patient = || self.state.patient(entry.who?);
        matches!(entry.visibility, Visibility::Public | Visibility::Apparent)
            && patient().is_some_and(|patient| !patient.redactions.covers(entry))
    }
}
