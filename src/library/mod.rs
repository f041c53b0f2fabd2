//! Diseases, calendars and reference cards, read from text and checked.

mod locate;
pub mod notation;
mod reference;
mod search;

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use itertools::Itertools;
pub use notation::Problem;
pub use reference::{Reference, Topic};
pub use search::Search;

use crate::creature::DiseaseId;
use crate::rules::{Disease, System};
use crate::time::Calendar;
use crate::words::{self, Text, Unknown, slug};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every embedded file under `folder`, in the order of their paths.
fn assets(folder: &str) -> Vec<&'static str> {
    let mut folders = Vec::from_iter(ASSETS.get_dir(folder));
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files());
    }
    files.sort_by_key(|file| file.path());
    files.iter().filter_map(|file| file.contents_utf8()).collect()
}

/// The commented file from which a new disease of a ruleset starts.
pub fn template(system: System) -> &'static str {
    let file = ASSETS.get_file(format!("templates/{system}.ron"));
    file.and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// A disease with the text that it was read from.
#[derive(Debug, Clone)]
pub struct Volume {
    pub disease: Arc<Disease>,
    pub text: Arc<str>,
    /// The user's file, for homebrew.
    pub file: Option<Text>,
}

#[derive(Debug, Clone, Default)]
pub struct Library {
    /// By name, then by ruleset.
    volumes: Vec<Volume>,
    calendars: Vec<Calendar>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("several rulesets have that disease: {}; name one, or set `prefer`", .0.iter().join(", "))]
    Ambiguous(Vec<DiseaseId>),
}

impl Library {
    /// What ships in the program. A test holds every embedded file to be sound.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| {
            let mut library = Library::default();
            let diseases = assets("diseases")
                .into_iter()
                .map(|text| library.add_disease(text, None).map(drop));
            let sound = diseases.filter(Result::is_err).count() == 0;
            let calendars = assets("calendars").into_iter().map(|text| library.add_calendar(text));
            let sound = calendars.filter(Result::is_err).count() == 0 && sound;
            debug_assert!(sound, "a built-in file is at fault; run the library's tests");
            library
        });
        &BUILTIN
    }

    /// Reads one disease file, or gives everything that is wrong with it.
    pub fn read_disease(text: &str) -> Result<Disease, Vec<Problem>> {
        let disease: Disease = notation::read(text).map_err(|problem| vec![problem])?;
        let located =
            |fault: crate::rules::Fault| Problem::at_field(text, &fault.field, fault.cause);
        disease.validated().map_err(|faults| faults.into_iter().map(located).collect())
    }

    pub fn add_disease(&mut self, text: &str, file: Option<Text>) -> Result<&Volume, Vec<Problem>> {
        let disease = Self::read_disease(text)?;
        fn key(disease: &Disease) -> (&str, System) {
            (disease.id().slug(), disease.rules.system())
        }
        match self.volumes.binary_search_by(|volume| key(&volume.disease).cmp(&key(&disease))) {
            Ok(twin) => {
                let owner = self.volumes[twin].file.as_deref().unwrap_or("a built-in disease");
                let cause = format!(
                    "duplicate id {}, taken by {owner}; give it another name",
                    disease.id()
                );
                Err(vec![Problem::at_field(text, "name", cause)])
            }
            Err(place) => {
                self.volumes
                    .insert(place, Volume { disease: Arc::new(disease), text: text.into(), file });
                Ok(&self.volumes[place])
            }
        }
    }

    pub fn add_calendar(&mut self, text: &str) -> Result<(), Problem> {
        let calendar: Calendar = notation::read(text)?;
        let taken = self.calendar(&calendar.name).is_ok();
        match calendar.flaw().or(taken.then_some(("name", "another calendar has this name"))) {
            Some((field, cause)) => Err(Problem::at_field(text, field, cause.into())),
            None => {
                self.calendars.push(calendar);
                Ok(())
            }
        }
    }

    pub fn volumes(&self) -> &[Volume] {
        &self.volumes
    }

    pub fn diseases(&self) -> impl Iterator<Item = &Arc<Disease>> + Clone {
        self.volumes.iter().map(|volume| &volume.disease)
    }

    pub fn calendars(&self) -> &[Calendar] {
        &self.calendars
    }

    pub fn calendar(&self, name: &str) -> Result<&Calendar, Unknown> {
        let found = self.calendars.iter().find(|calendar| slug(&calendar.name) == slug(name));
        found
            .ok_or_else(|| Unknown::among("calendar", name, self.calendars.iter().map(|c| &c.name)))
    }

    pub fn volume(&self, id: &DiseaseId) -> Result<&Volume, Unknown> {
        let found = self.volumes.iter().find(|volume| volume.disease.id() == id);
        found.ok_or_else(|| Unknown::among("disease", &id.0, self.diseases().map(|d| d.id())))
    }

    pub fn get(&self, id: &DiseaseId) -> Result<&Arc<Disease>, Unknown> {
        self.volume(id).map(|volume| &volume.disease)
    }

    /// Finds a disease by id, name or nickname.
    pub fn find(
        &self,
        typed: &str,
        preferred: Option<System>,
    ) -> Result<&Arc<Disease>, LookupError> {
        find_among(self.diseases(), "disease", typed, preferred)
    }
}

/// The one of `diseases` that `typed` names; the `preferred` ruleset settles a shared name.
pub fn find_among<'a>(
    diseases: impl Iterator<Item = &'a Arc<Disease>> + Clone,
    kind: &'static str,
    typed: &str,
    preferred: Option<System>,
) -> Result<&'a Arc<Disease>, LookupError> {
    let (system, name) = match typed.split_once('/') {
        Some((system, name)) => (Some(words::pick::<System>("ruleset", system)?), slug(name)),
        None => (None, slug(typed)),
    };
    let in_system = |disease: &&Arc<Disease>| system.is_none_or(|s| s == disease.rules.system());
    let mut found = diseases.clone().filter(in_system).filter(|d| d.is_called(&name)).collect_vec();
    // A real name outranks a nickname.
    if found.iter().any(|disease| disease.id().slug() == name) {
        found.retain(|disease| disease.id().slug() == name);
    }
    match (found.iter().find(|disease| Some(disease.rules.system()) == preferred), &found[..]) {
        (Some(disease), _) | (_, [disease]) => Ok(disease),
        (_, []) => {
            let spelt = |d: &Arc<Disease>| {
                if system.is_some() { d.id().0.clone() } else { d.id().slug().into() }
            };
            Err(Unknown::among(kind, typed, diseases.map(spelt)).into())
        }
        _ => {
            Err(LookupError::Ambiguous(found.iter().map(|disease| disease.id().clone()).collect()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_disease_is_sound() {
        let mut library = Library::default();
        for text in assets("diseases") {
            if let Err(problems) = library.add_disease(text, None) {
                panic!("{problems:?} in\n{text}");
            }
        }
        assert_eq!(library.volumes.len(), Library::builtin().volumes.len());
    }

    #[test]
    fn the_preferred_ruleset_settles_a_shared_name() {
        let find = |typed, preferred| {
            Library::builtin().find(typed, preferred).map(|d| d.id().to_string())
        };
        assert_eq!(find("Filth Fever", Some(System::Srd)).unwrap(), "srd/filth-fever");
        assert_eq!(find("staged/hag's kiss", None).unwrap(), "staged/demon-fever");
        assert!(matches!(find("filth fever", None), Err(LookupError::Ambiguous(_))));
    }
}
