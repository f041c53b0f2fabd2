//! What the screen keeps for a town's pane: the log read so far, and the questions being asked.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::MainScreen;
use crate::campaign::{Command, Log, State};
use crate::creature::CreatureId;
use crate::tui::COUNTED_SLICE;
use crate::tui::forecaster::Question;
use crate::view::detail::Detail;
use crate::view::roster::Group;
use crate::view::town::casebook::Casebook;
use crate::view::town::pane::{Pane, Prospects};
use crate::view::town::{self, measures};
use crate::words::Text;

#[derive(Default)]
pub struct Annals {
    log: Log,
    read: usize,
    casebook: Casebook,
    asked: RefCell<Option<Asked>>,
}

/// For one group, as the campaign stands.
struct Asked {
    of: Text,
    as_now: Option<Arc<Question>>,
    without_orders: Option<Arc<Question>>,
}

impl Annals {
    /// Follows a change to the campaign. What has been read is kept if the log has only grown.
    pub fn refresh(&mut self, log: &Log) {
        if self.read > 0 && !log.starts_with(&self.log) {
            *self = Self::default();
        }
        (self.log, self.asked) = (log.clone(), RefCell::default());
        if self.read > 0 {
            self.work();
        }
    }

    /// Reads another slice, and says whether there was one.
    pub fn work(&mut self) -> bool {
        let slice = self.read..self.log.len().min(self.read + COUNTED_SLICE);
        self.log.range(slice.clone()).for_each(|(_, entry)| self.casebook.note_truth(entry));
        self.read = slice.end;
        !slice.is_empty()
    }

    /// The ill on each day of the outbreak, once the log has been read.
    pub fn curve(&self, state: &State, people: &BTreeSet<CreatureId>) -> Vec<u32> {
        if self.read < self.log.len() {
            Vec::new()
        } else {
            self.casebook.curve(people, state.now().day())
        }
    }
}

impl MainScreen {
    /// The group whose line is selected, if orders can be given to it as a place.
    pub fn place(&self) -> Option<&Group> {
        let (state, roster) = (self.state(), &self.panes.roster);
        let group = roster.whole_group().filter(|group| state.group_name(&group.name).is_some())?;
        let has_npcs =
            group.members.iter().any(|&index| !state.roster[index].creature.sheet.is_watched());
        (has_npcs || state.settings.places.named(&group.name).is_some()).then_some(group)
    }

    /// The same, if it is forecast as a whole.
    pub fn town(&self) -> Option<&Group> {
        let state = self.state();
        self.place().filter(|group| {
            state.settings.places.named(&group.name).is_some()
                || town::is_crowd(group.members.iter().map(|&index| &*state.roster[index]))
        })
    }

    /// What comes of `who` if these commands are run now.
    pub fn question(&self, who: Vec<CreatureId>, tried: Vec<Command>) -> Arc<Question> {
        let (state, library) = (self.state().clone(), self.library_cache.library.clone().into());
        Arc::new(Question { state, library, who, tried })
    }

    pub fn curve(&self, people: &BTreeSet<CreatureId>) -> Vec<u32> {
        self.panes.annals.curve(self.state(), people)
    }

    pub(super) fn town_detail(&self, group: &Group, width: usize, height: usize) -> Detail {
        let state = self.state();
        let people: BTreeSet<_> =
            group.members.iter().map(|&index| state.roster[index].creature.id).collect();
        let mut asked = self.panes.annals.asked.borrow_mut();
        asked.take_if(|asked| asked.of != group.name);
        let asked = asked.get_or_insert_with(|| {
            let ask = |tried| self.question(people.iter().copied().collect(), tried);
            let as_now = measures::is_threatened(state, group).then(|| ask(Vec::new()));
            let lifted = measures::lifted(state, group);
            let without_orders = (as_now.is_some() && !lifted.is_empty()).then(|| ask(lifted));
            Asked { of: group.name.clone(), as_now, without_orders }
        });
        let prospects = asked.as_now.as_ref().map(|as_now| Prospects {
            as_now: self.forecaster.ask_of_many(as_now),
            without_orders: asked
                .without_orders
                .as_ref()
                .and_then(|it| self.forecaster.ask_of_many(it)),
        });
        let (wards, past) = (self.panes.roster.wards().collect(), self.curve(&people));
        Pane { state, group, wards, past: &past, prospects }.detail(width, height)
    }
}
