//! Cards under search: each name once, with its versions in other rulesets a key away.

use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use crate::creature::DiseaseId;
use crate::library::Search;
use crate::rulesets::RulesetId;
use crate::tui::canvas::{Canvas, row};
use crate::tui::input::{Cursor, Input, Motion, TextField};
use crate::tui::main_screen::MainScreen;
use crate::view::card::Card;
use crate::view::{Ink, Phrase};
use crate::words::nearest;

pub struct CardPicker {
    cards: Arc<[Card]>,
    /// The places of the cards on offer, in the order that they show before any search.
    stock: Vec<usize>,
    preferred: Option<RulesetId>,
    pub query: TextField,
    /// The versions of each name that match, the one on show first.
    rows: Vec<Vec<usize>>,
    cursor: Cursor,
}

fn ruleset(card: &Card) -> Option<RulesetId> {
    card.disease().map(|disease| disease.rules.ruleset())
}

impl CardPicker {
    /// The preferred ruleset's diseases come first.
    pub fn new(screen: &MainScreen, offered: impl Fn(&Card) -> bool) -> Self {
        let (mut cards, preferred) =
            (screen.library_cache.cards(), screen.state().settings.preferred);
        let mut lost = Card::of_lost_diseases(screen.state(), &screen.library_cache.library);
        lost.retain(&offered);
        if !lost.is_empty() {
            cards = cards.iter().cloned().chain(lost).collect();
        }
        let mut stock: Vec<_> = (0..cards.len()).filter(|&place| offered(&cards[place])).collect();
        stock.sort_by_key(|&place| preferred.is_some() && ruleset(&cards[place]) != preferred);
        let (query, rows, cursor) = Default::default();
        let mut picker = Self { cards, stock, preferred, query, rows, cursor };
        picker.search();
        picker
    }

    pub fn search(&mut self) {
        let cards = self.stock.iter().map(|&place| &self.cards[place]);
        let rank =
            |query| Search::new(query).rank(cards.clone().map(|card| (&*card.names, &*card.text)));
        let mut ranked = rank(self.query.text());
        if ranked.is_empty() {
            let words: Vec<_> = cards.clone().flat_map(|card| card.title.split(' ')).collect();
            ranked = nearest(self.query.text(), &words).map(rank).unwrap_or_default();
        }
        self.rows.clear();
        for place in ranked.into_iter().map(|rank| self.stock[rank]) {
            let card = &self.cards[place];
            let namesake = |row: &&mut Vec<usize>| {
                let other = &self.cards[row[0]];
                other.title == card.title && other.entry.is_some() == card.entry.is_some()
            };
            match self.rows.iter_mut().find(namesake) {
                Some(row) if ruleset(card) == self.preferred => row.insert(0, place),
                Some(row) => row.push(place),
                None => self.rows.push(vec![place]),
            }
        }
        self.cursor = Cursor::default();
    }

    pub fn selected(&self) -> Option<&Card> {
        self.rows.get(self.cursor.at).map(|row| &self.cards[row[0]])
    }

    /// Selects the first card that is `wanted`, if there is one.
    pub fn point_at(&mut self, wanted: impl Fn(&Card) -> bool) {
        for (at, row) in self.rows.iter_mut().enumerate() {
            if let Some(version) = row.iter().position(|&place| wanted(&self.cards[place])) {
                row.rotate_left(version);
                self.cursor.at = at;
                return;
            }
        }
    }

    pub fn point_at_disease(&mut self, id: &DiseaseId) {
        self.point_at(|card| card.disease().is_some_and(|disease| disease.id() == id));
    }

    pub fn go(&mut self, motion: Motion) {
        self.cursor.go(motion, self.rows.len());
    }

    /// Tab and Shift-Tab step through the versions. Returns whether the input was one of them.
    pub fn turn(&mut self, input: &Input) -> bool {
        match (input.bare(), self.rows.get_mut(self.cursor.at)) {
            (Some(KeyCode::Tab), Some(row)) => row.rotate_left(1),
            (Some(KeyCode::BackTab), Some(row)) => row.rotate_right(1),
            _ => return false,
        }
        true
    }

    /// Takes a key as a step or as part of the search.
    pub fn input(&mut self, input: &Input) {
        match input.arrow() {
            Some(motion) => self.go(motion),
            None if self.turn(input) => {}
            None if self.query.edit(input) => self.search(),
            None => {}
        }
    }

    /// "Staged · also Tracks, SRD".
    pub fn versions(&self) -> Phrase {
        self.rows.get(self.cursor.at).map(|row| self.kinds(row, true)).unwrap_or_default()
    }

    fn kinds(&self, row: &[usize], in_full: bool) -> Phrase {
        let kind = Phrase::plain(&self.cards[row[0]].kind);
        let others = row[1..].iter().map(|&place| &self.cards[place].kind);
        match others.len() {
            0 => kind,
            _ if in_full => {
                kind.and(Ink::Faint, format_args!(" · also {}", itertools::join(others, ", ")))
            }
            more => kind.and(Ink::Faint, format_args!(" +{more}")),
        }
    }

    /// Draws the list, and returns how many rows are out of sight below.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) -> usize {
        let window = self.cursor.window(self.rows.len(), area.height);
        let width = usize::from(area.width);
        let lines = self.rows[window.clone()].iter().map(|row| {
            let title = Phrase::plain(&self.cards[row[0]].title);
            if width >= 60 {
                return title.cut(27).fitted(28).then(self.kinds(row, true));
            }
            let kinds = self.kinds(row, false);
            match width.checked_sub(kinds.width()).filter(|room| *room > title.width()) {
                Some(room) => title.fitted(room).and(Ink::Faint, kinds),
                None => title,
            }
        });
        canvas.write_lines(area, lines);
        match self.rows.is_empty() {
            true => canvas.write(area, Phrase::new(Ink::Faint, "Nothing matches.")),
            false => canvas.highlight(row(area, self.cursor.at.saturating_sub(window.start))),
        }
        self.rows.len() - window.end
    }
}
