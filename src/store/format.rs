//! The campaign file: a version, the settings, the definitions in use, the roster and the log.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::{Log, Patient, Settings, Snapshot, State};
use crate::library::{Problem, notation};
use crate::limits;
use crate::rules::Disease;

pub const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flaw {
    Damaged(Problem),
    Newer(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<D> {
    version: u32,
    settings: Settings,
    /// A copy of each definition that a case runs on, so that no edit or upgrade can break one.
    diseases: Vec<D>,
    /// Each case gives its disease's place in `diseases`.
    roster: Vec<Patient<usize>>,
    log: Log,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

pub fn encode(snapshot: &Snapshot) -> Result<String, ron::Error> {
    let mut diseases: Vec<Arc<Disease>> = Vec::new();
    let mut place_of = |disease: &Arc<Disease>| {
        let known =
            diseases.iter().position(|known| Arc::ptr_eq(known, disease) || known == disease);
        known.unwrap_or_else(|| {
            diseases.push(disease.clone());
            diseases.len() - 1
        })
    };
    let roster =
        snapshot.state.roster.iter().map(|patient| patient.stored(&mut place_of)).collect();
    let (settings, log) = (snapshot.state.settings.clone(), snapshot.log.clone());
    // At this depth each disease, patient and log entry has a line of its own.
    notation::write(&Document { version: VERSION, settings, diseases, roster, log }, 2)
        .map(|text| text + "\n")
}

pub fn decode(bytes: &[u8]) -> Result<Snapshot, Flaw> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count();
        Flaw::Damaged(Problem {
            line,
            field: String::new(),
            cause: "this is not UTF-8 text".into(),
        })
    })?;
    let text = text.trim_start_matches('\u{feff}');
    let document: Document<Disease> =
        notation::read(text).map_err(|problem| match notation::read(text) {
            Ok(Versioned { version }) if version > VERSION => Flaw::Newer(version),
            _ => Flaw::Damaged(problem),
        })?;
    if document.version > VERSION {
        return Err(Flaw::Newer(document.version));
    }
    checked(document)
        .map_err(|(field, cause)| Flaw::Damaged(Problem::at_field(text, &field, cause)))
}

/// Holds a file, which anyone may have edited, to what the engine takes for granted.
fn checked(document: Document<Disease>) -> Result<Snapshot, (String, String)> {
    let Document { version, settings, diseases, roster, log } = document;
    let require = |holds: bool, field: &str, cause: &str| {
        holds.then_some(()).ok_or((field.into(), cause.into()))
    };
    require(version == VERSION, "version", "there has never been such a format")?;
    require(
        (1..=limits::CAMPAIGN_DAYS + 1).contains(&settings.now.day()),
        "settings.now",
        "is out of range",
    )?;
    if let Some((field, cause)) =
        settings.almanac.as_ref().and_then(|almanac| almanac.calendar.flaw())
    {
        return Err((format!("settings.almanac.calendar.{field}"), cause.into()));
    }
    let ids = || roster.iter().map(|patient| patient.creature.id.0).chain([settings.next_id]);
    require(ids().is_sorted_by(|a, b| a < b), "roster", "ids must rise, and stay under next_id")?;

    let diseases = diseases.into_iter().enumerate().map(|(place, disease)| {
        disease.validated().map(Arc::new).map_err(|faults| {
            let first = faults.into_iter().next();
            first
                .map(|fault| (format!("diseases[{place}].{}", fault.field), fault.cause))
                .unwrap_or_default()
        })
    });
    let diseases = diseases.collect::<Result<Vec<_>, _>>()?;
    let roster = roster.into_iter().enumerate().map(|(place, patient)| {
        let fault = |cause: String| (format!("roster[{place}]"), cause);
        patient.creature.sheet.check().map_err(|error| fault(error.to_string()))?;
        let patient = patient.map_diseases(|index, course| {
            let disease = diseases.get(index).filter(|disease| disease.rules.runs(course));
            disease
                .cloned()
                .ok_or_else(|| fault("a case does not match any disease in the file".into()))
        });
        patient.map(Arc::new)
    });
    Ok(Snapshot { state: State { settings, roster: roster.collect::<Result<_, _>>()? }, log })
}
