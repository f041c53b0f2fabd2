//! Labelled fields in columns. Enter submits from any of them.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::{Flow, Layer, popup_width};
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Cursor, Input, Motion, TextField};
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::{Ink, Phrase};

/// A longer form takes two columns.
const COLUMN: usize = 16;

#[derive(Clone)]
pub struct Entry {
    label: String,
    about: String,
    field: TextField,
    initial: String,
}

impl Entry {
    pub fn new(label: impl ToString, about: &str, initial: &str) -> Self {
        let (label, about) = (label.to_string(), about.into());
        Self { label, about, field: TextField::new(initial), initial: initial.into() }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn text(&self) -> &str {
        self.field.text().trim()
    }

    pub fn is_changed(&self) -> bool {
        self.text() != self.initial
    }

    pub fn fill(&mut self, text: &str) {
        self.field = TextField::new(text);
    }
}

/// The place of the entry at fault, and what is wrong with it.
pub type Mistake = (usize, String);

/// What a form is for.
pub trait Purpose {
    fn submit(&self, entries: &[Entry], screen: &mut MainScreen) -> Result<Flow, Mistake>;

    /// Takes a paste for the whole form, or returns nothing to leave it to the field.
    fn paste(&self, _text: &str, _entries: &mut [Entry], _table: &mut MainScreen) -> Option<Flow> {
        None
    }
}

pub struct Form<P> {
    title: Phrase,
    entries: Vec<Entry>,
    purpose: P,
    cursor: Cursor,
    /// Until a key touches the field, typing replaces what it holds.
    fresh: bool,
}

impl<P: Purpose> Form<P> {
    pub fn new(title: Phrase, entries: Vec<Entry>, purpose: P) -> Box<Self> {
        Box::new(Self { title, entries, purpose, cursor: Cursor::default(), fresh: true })
    }

    fn go(&mut self, by: isize) {
        let len = self.entries.len() as isize;
        (self.cursor.at, self.fresh) =
            ((self.cursor.at as isize + by).rem_euclid(len) as usize, true);
    }
}

impl<P: Purpose> Layer for Form<P> {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        if let Input::Paste(text) = input
            && let Some(flow) = self.purpose.paste(text, &mut self.entries, screen)
        {
            return flow;
        }
        match (input.bare(), input.arrow()) {
            (Some(KeyCode::Esc), _) => return Flow::Back,
            (Some(KeyCode::Enter), _) => {
                return self.purpose.submit(&self.entries, screen).unwrap_or_else(
                    |(place, why)| {
                        (self.cursor.at, self.fresh) = (place, true);
                        screen.refuse(why)
                    },
                );
            }
            (Some(KeyCode::Tab), _) => self.go(1),
            (Some(KeyCode::BackTab), _) => self.go(-1),
            (_, Some(motion @ (Motion::Lines(_) | Motion::Pages(_)))) => {
                self.go(motion.lines(COLUMN))
            }
            (key, _) => {
                let entry = &mut self.entries[self.cursor.at];
                let types =
                    matches!(key, Some(KeyCode::Char(_))) || matches!(input, Input::Paste(_));
                if std::mem::take(&mut self.fresh) && types {
                    entry.fill("");
                }
                entry.field.edit(input);
            }
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let columns = self.entries.len().div_ceil(COLUMN);
        let rows = self.entries.len().min(COLUMN);
        let (_, area) =
            canvas.popup(bounds, (popup_width(bounds).min(68), rows + 2), self.title.clone());
        let labels = self.entries.iter().map(|entry| entry.label.len());
        let (gutter, width) = (labels.max().unwrap_or(0) + 2, area.width / cells(columns));
        // A short screen shows the rows around the cursor.
        let height = usize::from(area.height).saturating_sub(2).max(1);
        let top = (self.cursor.at % COLUMN + 1).saturating_sub(height);
        for (place, entry) in self.entries.iter().enumerate() {
            let Some(line) = (place % COLUMN).checked_sub(top).filter(|line| *line < height) else {
                continue;
            };
            let x = area.x + width * cells(place / COLUMN);
            let cell = row(Rect { x, width: width.saturating_sub(1), ..area }, line);
            let label = |ink| Phrase::new(ink, &entry.label).fitted(gutter);
            if place == self.cursor.at {
                canvas.field(cell, label(Ink::Key), &entry.field, "");
                canvas.highlight(Rect { width: cells(gutter - 1).min(cell.width), ..cell });
            } else if entry.text().is_empty() {
                canvas.write(cell, label(Ink::Plain).and(Ink::Faint, "·"));
            } else {
                canvas.write(cell, label(Ink::Plain).and(Ink::Strong, entry.text()));
            }
        }
        let about = Phrase::new(Ink::Faint, &self.entries[self.cursor.at].about);
        canvas.write(row(area, height + 1), about);
    }

    fn hints(&self, _: &MainScreen) -> Vec<Phrase> {
        let columns = (self.entries.len() > COLUMN).then(|| hint("PgDn", "other column"));
        let hints = [hint("Enter", "done"), hint("Tab ↑↓", "move"), hint("Esc", "cancel")];
        hints.into_iter().chain(columns).collect()
    }
}
