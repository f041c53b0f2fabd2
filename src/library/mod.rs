//! Diseases, calendars and reference cards, read from text and checked.

mod disease;
mod licence;
mod locate;
pub mod notation;
mod reference;
mod search;

use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

pub use disease::Disease;
use include_dir::{Dir, include_dir};
use itertools::Itertools;
pub use licence::Licence;
pub use notation::Problem;
pub use reference::{Reference, Topic};
pub use search::Search;

use crate::creature::DiseaseId;
use crate::games::GameId;
use crate::rulesets::RulesetId;
use crate::time::Calendar;
use crate::words::{self, Text, Unknown, slug};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

fn asset(path: &str) -> Option<&'static str> {
    ASSETS.get_file(path)?.contents_utf8()
}

/// Every embedded RON file under `folder`, in the order of their paths.
fn assets(folder: &str) -> Vec<(&'static Path, &'static str)> {
    let mut folders = Vec::from_iter(ASSETS.get_dir(folder));
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().filter_map(|file| Some((file.path(), file.contents_utf8()?))));
    }
    files.retain(|(path, _)| path.extension().is_some_and(|it| it == "ron"));
    files.sort();
    files
}

/// Whether homebrew may not take this id. The list is that of the first release and never grows,
/// since a GM may have used any other id before the program did.
fn is_reserved(id: &DiseaseId) -> bool {
    include_str!("../../assets/reserved-ids.txt").lines().any(|reserved| id.0 == reserved)
}

/// The commented file from which a new disease of a ruleset starts.
pub fn template(ruleset: RulesetId) -> &'static str {
    asset(&format!("templates/{ruleset}.ron")).unwrap_or_default()
}

/// The command lines that play a game's demo. The file is named for the ruleset that it prefers.
pub fn demo(game: GameId) -> &'static str {
    let mut own = RulesetId::in_game(game).filter(|ruleset| ruleset.game() == game);
    own.find_map(|ruleset| asset(&format!("demos/{ruleset}.txt"))).unwrap_or_default()
}

/// A disease with the text that it was read from.
#[derive(Debug, Clone)]
pub struct DiseaseFile {
    pub disease: Arc<Disease>,
    pub text: Arc<str>,
    /// The user's file, for homebrew.
    pub file: Option<Text>,
    /// For a built-in disease whose figures are licensed.
    pub licence: Option<Licence>,
}

impl DiseaseFile {
    fn read(text: &str, file: Option<Text>) -> Result<Self, Vec<Problem>> {
        Ok(Self {
            disease: Arc::new(Library::read_disease(text)?),
            text: text.into(),
            file,
            licence: None,
        })
    }
}

/// What ships in the program, and whatever the user has added.
#[derive(Debug, Clone)]
pub struct Library {
    homebrew: Vec<DiseaseFile>,
    /// With the built-in ones, which are not read until wanted: the first frame needs none.
    entries: OnceLock<Vec<DiseaseFile>>,
    calendars: Vec<Calendar>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("several rulesets have that disease: {}; name one, or set `prefer`", .0.iter().join(", "))]
    Ambiguous(Vec<DiseaseId>),
    #[error("{0} does not run in a {game} campaign", game = .1.title())]
    OtherGame(DiseaseId, GameId),
}

impl Default for Library {
    /// Only what ships in the program. A test holds every embedded file to be sound.
    fn default() -> Self {
        let calendars =
            assets("calendars").into_iter().flat_map(|(_, text)| notation::read(text)).collect();
        Self { homebrew: Vec::new(), entries: OnceLock::new(), calendars }
    }
}

impl Library {
    /// One shared [`Self::default`].
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(Library::default);
        &BUILTIN
    }

    /// Reads one disease file, or gives everything that is wrong with it.
    pub fn read_disease(text: &str) -> Result<Disease, Vec<Problem>> {
        let disease: Disease = notation::read(text).map_err(|problem| vec![problem])?;
        let located =
            |fault: crate::rules::Fault| Problem::at_field(text, &fault.field, fault.cause);
        disease.validated().map_err(|faults| faults.into_iter().map(located).collect())
    }

    pub fn add_disease(
        &mut self,
        text: &str,
        file: Option<Text>,
    ) -> Result<&DiseaseFile, Vec<Problem>> {
        let entry = DiseaseFile::read(text, file)?;
        let id = entry.disease.id();
        let owner = match self.homebrew.iter().find(|twin| twin.disease.id() == id) {
            Some(twin) => Some(twin.file.as_deref().unwrap_or("another disease")),
            None => is_reserved(id).then_some("a built-in disease"),
        };
        if let Some(owner) = owner {
            let cause = format!("duplicate id {id}, taken by {owner}; give it another name");
            return Err(vec![Problem::at_field(text, "name", cause)]);
        }
        self.entries.take();
        Ok(self.homebrew.push_mut(entry))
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

    /// By name, then by ruleset. Homebrew takes the place of a built-in disease with its id.
    pub fn entries(&self) -> &[DiseaseFile] {
        static BUILTIN: LazyLock<Vec<DiseaseFile>> = LazyLock::new(|| {
            let read = |(path, text)| {
                Some(DiseaseFile {
                    licence: Licence::of(path),
                    ..DiseaseFile::read(text, None).ok()?
                })
            };
            assets("diseases").into_iter().filter_map(read).collect()
        });
        self.entries.get_or_init(|| {
            let all = self.homebrew.iter().chain(&*BUILTIN).unique_by(|v| v.disease.id());
            let sorted = all.sorted_by_key(|v| (v.disease.id().slug(), v.disease.rules.ruleset()));
            sorted.cloned().collect()
        })
    }

    pub fn diseases(&self) -> impl Iterator<Item = &Arc<Disease>> + Clone {
        self.entries().iter().map(|entry| &entry.disease)
    }

    pub fn calendars(&self) -> &[Calendar] {
        &self.calendars
    }

    pub fn calendar(&self, name: &str) -> Result<&Calendar, Unknown> {
        let found = self.calendars.iter().find(|calendar| slug(&calendar.name) == slug(name));
        found
            .ok_or_else(|| Unknown::among("calendar", name, self.calendars.iter().map(|c| &c.name)))
    }

    pub fn entry(&self, id: &DiseaseId) -> Result<&DiseaseFile, Unknown> {
        let found = self.entries().iter().find(|entry| entry.disease.id() == id);
        found.ok_or_else(|| Unknown::among("disease", &id.0, self.diseases().map(|d| d.id())))
    }

    pub fn get(&self, id: &DiseaseId) -> Result<&Arc<Disease>, Unknown> {
        self.entry(id).map(|entry| &entry.disease)
    }

    pub fn diseases_of(&self, game: GameId) -> impl Iterator<Item = &Arc<Disease>> + Clone {
        self.diseases().filter(move |disease| disease.rules.ruleset().games().contains(&game))
    }

    /// Finds a disease of any game by id, name or nickname. The preferred ruleset's game comes first.
    pub fn find(
        &self,
        typed: &str,
        preferred: Option<RulesetId>,
    ) -> Result<&Arc<Disease>, LookupError> {
        match self.find_in(preferred.map(RulesetId::game).unwrap_or_default(), typed, preferred) {
            Err(LookupError::OtherGame(..) | LookupError::Unknown(_)) => {
                find_among(self.diseases(), "disease", typed, preferred)
            }
            found => found,
        }
    }

    /// The same among the diseases that run in a game.
    pub fn find_in(
        &self,
        game: GameId,
        typed: &str,
        preferred: Option<RulesetId>,
    ) -> Result<&Arc<Disease>, LookupError> {
        let miss = match find_among(self.diseases_of(game), "disease", typed, preferred) {
            Err(LookupError::Unknown(miss)) => miss,
            found => return found,
        };
        Err(match find_among(self.diseases(), "disease", typed, None) {
            Ok(foreign) => LookupError::OtherGame(foreign.id().clone(), game),
            Err(LookupError::Ambiguous(mut ids)) => {
                LookupError::OtherGame(ids.swap_remove(0), game)
            }
            Err(_) => miss.into(),
        })
    }
}

/// The one of `diseases` that `typed` names; the `preferred` ruleset settles a shared name.
pub fn find_among<'a>(
    diseases: impl Iterator<Item = &'a Arc<Disease>> + Clone,
    kind: &'static str,
    typed: &str,
    preferred: Option<RulesetId>,
) -> Result<&'a Arc<Disease>, LookupError> {
    let (ruleset, name) = match typed.split_once('/') {
        Some((ruleset, name)) => (Some(words::pick::<RulesetId>("ruleset", ruleset)?), slug(name)),
        None => (None, slug(typed)),
    };
    let in_system = |disease: &&Arc<Disease>| ruleset.is_none_or(|s| s == disease.rules.ruleset());
    let mut found = diseases.clone().filter(in_system).filter(|d| d.is_called(&name)).collect_vec();
    // A real name outranks a nickname.
    if found.iter().any(|disease| disease.id().slug() == name) {
        found.retain(|disease| disease.id().slug() == name);
    }
    match (found.iter().find(|disease| Some(disease.rules.ruleset()) == preferred), &found[..]) {
        (Some(disease), _) | (_, [disease]) => Ok(disease),
        (_, []) => {
            let spelt = |d: &Arc<Disease>| {
                if ruleset.is_some() { d.id().0.clone() } else { d.id().slug().into() }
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
    fn every_embedded_disease_is_sound_and_filed_under_its_id() {
        for (path, text) in assets("diseases") {
            let disease = Library::read_disease(text).unwrap_or_else(|why| panic!("{why:?}{text}"));
            assert!(path.ends_with(format!("{}.ron", disease.id())), "{path:?} is misnamed");
            assert!(!disease.seen.is_empty(), "{path:?} says nothing of what an onlooker sees");
        }
    }

    #[test]
    fn every_embedded_calendar_is_sound() {
        for (_, text) in assets("calendars") {
            assert_eq!(notation::read::<Calendar>(text).unwrap().flaw(), None);
        }
    }

    #[test]
    fn the_preferred_ruleset_settles_a_shared_name() {
        let find = |typed, preferred| {
            Library::builtin().find(typed, preferred).map(|d| d.id().to_string())
        };
        assert_eq!(find("Filth Fever", Some(RulesetId::Srd)).unwrap(), "srd/filth-fever");
        assert_eq!(find("staged/hag's kiss", None).unwrap(), "staged/demon-fever");
        assert!(matches!(find("filth fever", None), Err(LookupError::Ambiguous(_))));
    }
}
