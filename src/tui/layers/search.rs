//! Typing a search of the log, which narrows with each letter.

use crossterm::event::KeyCode;
use ratatui::layout::{Margin, Rect};

use super::{Flow, Layer};
use crate::tui::canvas::{Canvas, lower_edge};
use crate::tui::input::{Input, TextField};
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::{Ink, Phrase};

struct Search(TextField);

pub fn open() -> Box<dyn Layer> {
    Box::new(Search(TextField::default()))
}

impl Layer for Search {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match input.bare() {
            Some(KeyCode::Enter) => return Flow::Back,
            Some(KeyCode::Esc) => {
                screen.search_log("");
                return Flow::Back;
            }
            _ if self.0.edit(input) => screen.search_log(self.0.text()),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let line = lower_edge(bounds);
        canvas.clear(line);
        let lead = Phrase::new(Ink::Key, "Search the log: ");
        canvas.field(
            line.inner(Margin::new(1, 0)),
            lead,
            &self.0,
            "a name, a disease, “fails”, “day 3”",
        );
    }

    fn hints(&self, _: &MainScreen) -> Vec<Phrase> {
        vec![hint("Enter", "read the matches"), hint("Esc", "cancel")]
    }
}
