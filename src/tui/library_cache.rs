//! The library as the screen holds it: kept in step with the user's files, with its cards ready.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::library::Library;
use crate::store::{self, Home, homebrew};
use crate::view::card::Card;

pub struct LibraryCache {
    pub library: Library,
    /// Why some of the user's files were left out.
    pub faults: Vec<store::Error>,
    read: Vec<(Option<SystemTime>, PathBuf)>,
    cards: Arc<OnceLock<Arc<[Card]>>>,
    warmed: bool,
}

fn stamps(home: &Home) -> Vec<(Option<SystemTime>, PathBuf)> {
    homebrew::files(home).into_iter().map(|path| (store::modified(&path), path)).collect()
}

impl LibraryCache {
    pub fn load(home: &Home) -> Self {
        let read = stamps(home);
        let (library, faults) = homebrew::load(home);
        Self { library, faults, read, cards: Arc::default(), warmed: false }
    }

    /// Whether a file has been changed, added or removed since they were read.
    pub fn is_stale(&self, home: &Home) -> bool {
        stamps(home) != self.read
    }

    pub fn cards(&self) -> Arc<[Card]> {
        self.cards.get_or_init(|| Card::all(&self.library).into()).clone()
    }

    /// The first frame needs no cards, and the first key that does should find them made.
    pub fn warm(&mut self) {
        if !std::mem::replace(&mut self.warmed, true) {
            let (cards, library) = (self.cards.clone(), self.library.clone());
            std::thread::spawn(move || _ = cards.get_or_init(|| Card::all(&library).into()));
        }
    }
}
