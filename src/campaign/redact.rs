//! Lines that the players once could read, and that the GM has taken back.

use serde::{Deserialize, Serialize};

use crate::creature::DiseaseId;
use crate::rules::Entry;
use crate::time::Instant;

/// One creature's hidden stretches of the log: each a case, by its disease and its beginning,
/// and the line at which it was hidden.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Redactions(Vec<(DiseaseId, Instant, usize)>);

impl Redactions {
    /// Takes back a case's lines before `line`.
    pub(super) fn add(&mut self, disease: &DiseaseId, since: Instant, line: usize) {
        self.0.retain(|(of, from, _)| (of, *from) != (disease, since));
        self.0.push((disease.clone(), since, line));
    }

    pub(super) fn covers(&self, line: usize, entry: &Entry) -> bool {
        self.0.iter().any(|(disease, since, end)| {
            entry.disease.as_ref() == Some(disease) && entry.at >= *since && line < *end
        })
    }
}
