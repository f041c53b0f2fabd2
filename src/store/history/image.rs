//! A state as separate pieces of RON, and the difference between two such.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::EitherOrBoth;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::patch::Patch;
use crate::campaign::{Patient, Recipe, Roster, Settings, Snapshot, State, StoredPatient};
use crate::games::GameId;
use crate::library::{Disease, notation};

/// Differences in a row, after which a state is written whole. A large roster waits for one
/// to each creature, so that its share of the cost is no greater for being large.
const LONGEST_CHAIN: usize = 320;
/// It is also written whole once they come to this many times its own size.
const HEAVIEST_CHAIN: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Part {
    Settings,
    Recipe,
    /// The rows of the log after its last full page.
    Rows,
    /// By the length and checksum of its text.
    Disease(u64),
    Patient(u32),
}

#[derive(Debug, Clone, Default)]
pub struct Image {
    parts: BTreeMap<Part, Vec<u8>>,
    size: usize,
    /// The differences since it was last whole, and the bytes that they rewrote.
    chain: usize,
    rewritten: usize,
}

/// Each part that changed, as a patch on what it was, or with nothing if it went.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Difference(Vec<(Part, Option<Patch>)>);

/// What has been turned to or from text already, so that it need not be again.
#[derive(Debug, Default)]
pub struct Memo {
    diseases: Vec<(u64, Arc<Disease>, String)>,
    /// The game that the patients were read in.
    game: Option<GameId>,
    patients: BTreeMap<u32, (Vec<u8>, Arc<Patient>)>,
}

impl Memo {
    fn key_of(&mut self, disease: &Arc<Disease>) -> Result<(u64, &str), ron::Error> {
        let same = |known: &Arc<Disease>| Arc::ptr_eq(known, disease) || known == disease;
        let place = match self.diseases.iter().position(|(_, known, _)| same(known)) {
            Some(place) => place,
            None => {
                let text = notation::write(disease, 0)?;
                let key = (text.len() as u64) << 32 | u64::from(crc32fast::hash(text.as_bytes()));
                self.diseases.push((key, disease.clone(), text));
                self.diseases.len() - 1
            }
        };
        let (key, _, text) = &self.diseases[place];
        Ok((*key, text))
    }

    fn disease(&mut self, key: u64, image: &Image) -> Option<Arc<Disease>> {
        if let Some((_, disease, _)) = self.diseases.iter().find(|(known, ..)| *known == key) {
            return Some(disease.clone());
        }
        let text = image.text(Part::Disease(key))?;
        let disease = Arc::new(notation::read::<Disease>(text).ok()?.runnable().ok()?);
        self.diseases.push((key, disease.clone(), text.into()));
        Some(disease)
    }
}

impl Image {
    pub fn is_due_whole(&self) -> bool {
        self.chain >= LONGEST_CHAIN.max(self.parts.len())
            || self.rewritten > HEAVIEST_CHAIN * self.size.max(64 << 10)
    }

    /// Starts a new chain. The definitions are carried over, since they pack best together.
    pub fn restart(&mut self, difference: &mut Difference) {
        for (part, text) in std::mem::take(self).parts {
            if let (Part::Disease(_), Ok(text)) = (part, std::str::from_utf8(&text)) {
                self.change(part, Some(text), difference);
            }
        }
    }

    fn replace(&mut self, part: Part, text: Option<Vec<u8>>) {
        let added = text.as_ref().map_or(0, Vec::len);
        let old = match text {
            Some(text) => self.parts.insert(part, text),
            None => self.parts.remove(&part),
        };
        self.size = self.size + added - old.map_or(0, |old| old.len());
        self.rewritten += added;
    }

    fn change(&mut self, part: Part, text: Option<&str>, difference: &mut Difference) {
        let (old, new) = (self.parts.get(&part).map(Vec::as_slice), text.map(str::as_bytes));
        if old != new {
            difference.0.push((part, new.map(|new| Patch::between(old.unwrap_or_default(), new))));
            self.replace(part, new.map(Vec::from));
        }
    }

    /// Becomes the image of `snapshot`, having been that of a state with the roster `was`.
    pub fn update(
        &mut self,
        was: &Roster,
        snapshot: &Snapshot,
        recipe: Option<&Recipe>,
        memo: &mut Memo,
        difference: &mut Difference,
    ) -> Result<(), ron::Error> {
        let Snapshot { state, log } = snapshot;
        let recipe = recipe.map(|recipe| notation::write(recipe, 0)).transpose()?;
        self.change(Part::Settings, Some(&notation::write(&state.settings, 0)?), difference);
        self.change(Part::Recipe, recipe.as_deref(), difference);
        self.change(Part::Rows, Some(log.page(log.full_pages())?), difference);
        for pair in state.roster.changes(was) {
            let patient = match pair {
                EitherOrBoth::Both(_, new) | EitherOrBoth::Right(new) => new,
                EitherOrBoth::Left(gone) => {
                    self.change(Part::Patient(gone.creature.id.0), None, difference);
                    continue;
                }
            };
            let (mut diseases, mut keys) = (Vec::new(), Vec::new());
            let stored = patient.stored(state.settings.game, &mut |disease| {
                diseases.push(disease.clone());
                diseases.len() - 1
            });
            for disease in &diseases {
                let (key, text) = memo.key_of(disease)?;
                self.change(Part::Disease(key), Some(text), difference);
                keys.push(key);
            }
            let text = notation::write(&(keys, stored), 0)?;
            self.change(Part::Patient(patient.creature.id.0), Some(&text), difference);
        }
        self.chain += 1;
        Ok(())
    }

    pub fn apply(&mut self, difference: Difference) -> Option<()> {
        for (part, patch) in difference.0 {
            let old = self.parts.get(&part).map_or(&[][..], Vec::as_slice);
            let new = match patch {
                Some(patch) => Some(patch.apply(old)?),
                None => None,
            };
            self.replace(part, new);
        }
        self.chain += 1;
        Some(())
    }

    fn text(&self, part: Part) -> Option<&str> {
        std::str::from_utf8(self.parts.get(&part)?).ok()
    }

    fn read<T: DeserializeOwned>(&self, part: Part) -> Option<T> {
        notation::read(self.text(part)?).ok()
    }

    pub fn recipe(&self) -> Option<Recipe> {
        self.read(Part::Recipe)
    }

    pub fn rows(&self) -> Option<&str> {
        self.text(Part::Rows)
    }

    pub fn state(&self, memo: &mut Memo) -> Option<State> {
        let settings: Settings = self.read(Part::Settings)?;
        if memo.game.replace(settings.game) != Some(settings.game) {
            memo.patients.clear();
        }
        let mut roster = Roster::default();
        for (&part, text) in &self.parts {
            let Part::Patient(id) = part else { continue };
            if memo.patients.get(&id).is_none_or(|(known, _)| known != text) {
                let (keys, stored): (Vec<u64>, StoredPatient) = self.read(part)?;
                let diseases: Vec<_> =
                    keys.into_iter().map(|key| memo.disease(key, self)).collect::<Option<_>>()?;
                let patient = stored.restore(settings.game, &diseases).ok()?;
                memo.patients.insert(id, (text.clone(), Arc::new(patient)));
            }
            roster.push(memo.patients.get(&id)?.1.clone());
        }
        Some(State { settings, roster })
    }
}
