//! A list to choose from. Typing filters it, and a number typed among the words goes with the choice.

use std::fmt::Display;
use std::rc::Rc;

use crossterm::event::KeyCode;
use itertools::{Either, Itertools};
use ratatui::layout::Rect;

use super::prompt::Prompt;
use super::{Flow, Layer, popup_width};
use crate::library::Search;
use crate::limits;
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Cursor, Input, TextField};
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::menus::Blank;
use crate::view::{Ink, Phrase};
use crate::words::{capitalised, number};

/// Lines under the list, for a note too long for its own.
const NOTE_LINES: usize = 3;

type Handler = Rc<dyn Fn(&mut MainScreen, Option<i32>) -> Flow>;
type Build = Box<dyn Fn(&MainScreen) -> Vec<Item>>;

#[derive(Clone)]
pub struct Item {
    pub label: String,
    pub note: Phrase,
    /// Whether it would come to nothing.
    pub idle: bool,
    pub number: Option<Wanted>,
    pub handler: Handler,
}

/// A number that a choice takes.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    pub what: &'static str,
    pub optional: bool,
    pub blank: Option<Blank>,
}

impl Item {
    pub fn new(
        label: impl Display,
        note: impl Display,
        handler: impl Fn(&mut MainScreen) -> Flow + 'static,
    ) -> Self {
        let (label, note) = (label.to_string(), Phrase::new(Ink::Faint, note));
        Self {
            label,
            note,
            idle: false,
            number: None,
            handler: Rc::new(move |screen, _| handler(screen)),
        }
    }

    fn choose(&self, screen: &mut MainScreen, typed: Option<i32>) -> Flow {
        let Some(wanted) = self.number.filter(|wanted| typed.is_none() && !wanted.optional) else {
            return (self.handler)(screen, typed);
        };
        let handler = self.handler.clone();
        let title = Phrase::new(Ink::Strong, self.label.trim());
        Flow::Open(Prompt::new(
            title,
            &capitalised(wanted.what),
            move |screen, typed| match number(typed, -limits::NUMBER..=limits::NUMBER) {
                Ok(number) => handler(screen, Some(number)),
                Err(why) => screen.refuse(why),
            },
        ))
    }

    /// The label, with the typed number in its place.
    fn label(&self, typed: Option<i32>) -> Phrase {
        let ink = if self.idle { Ink::Faint } else { Ink::Plain };
        let (Some(wanted), Some(typed)) = (self.number, typed) else {
            return Phrase::new(ink, &self.label);
        };
        match wanted.blank {
            Some(blank) => Phrase::new(ink, blank.fill(&self.label, typed)),
            None => Phrase::new(ink, format_args!("{}, {} {typed}", self.label, wanted.what)),
        }
    }
}

pub struct Menu {
    title: Phrase,
    intro: Phrase,
    items: Vec<Item>,
    /// Where the menu stays open after a choice, what makes its items again.
    rebuild: Option<Build>,
    query: TextField,
    typed_number: Option<i32>,
    shown: Vec<usize>,
    cursor: Cursor,
}

impl Menu {
    pub fn new(title: Phrase, items: Vec<Item>) -> Box<Self> {
        Box::new(Self {
            title,
            intro: Phrase::default(),
            shown: (0..items.len()).collect(),
            items,
            rebuild: None,
            query: TextField::default(),
            typed_number: None,
            cursor: Cursor::default(),
        })
    }

    pub fn titled(title: &str, items: Vec<Item>) -> Box<Self> {
        Self::new(Phrase::new(Ink::Strong, title), items)
    }

    /// A menu of switches, which stays open.
    pub fn of_switches(title: Phrase, screen: &MainScreen, build: Build) -> Box<Self> {
        let mut menu = Self::new(title, build(screen));
        menu.rebuild = Some(build);
        menu
    }

    /// Asks before something grave. The safe answer comes first, so a second Enter does no harm.
    pub fn confirm(question: Phrase, go_ahead: Item) -> Box<Self> {
        let items = vec![Item::new("no, go back", "", |_| Flow::Back), go_ahead];
        Self::titled("Are you sure?", items).introduced(question)
    }

    pub fn introduced(mut self: Box<Self>, intro: Phrase) -> Box<Self> {
        self.intro = intro;
        self
    }

    fn filter(&mut self) {
        let counts = self.items.iter().any(|item| item.number.is_some());
        let (numbers, words): (Vec<i32>, Vec<_>) =
            self.query.text().split_whitespace().partition_map(|word| {
                let read = number(word, -limits::NUMBER..=limits::NUMBER).ok().filter(|_| counts);
                read.map_or(Either::Right(word), Either::Left)
            });
        self.typed_number = numbers.last().copied();
        let notes = self
            .items
            .iter()
            .map(|item| format!("{} {}", item.label, item.note).to_lowercase())
            .collect_vec();
        let texts = self.items.iter().zip(&notes).map(|(item, note)| (&*item.label, &**note));
        self.shown = Search::new(&words.join(" ")).rank(texts);
        self.shown
            .retain(|&place| self.typed_number.is_none() || self.items[place].number.is_some());
        self.shown.sort_by_key(|&place| !words.is_empty() && self.items[place].idle);
        self.cursor = Cursor::default();
    }

    fn selected(&self) -> Option<&Item> {
        self.shown.get(self.cursor.at).map(|&place| &self.items[place])
    }

    fn choose(&mut self, screen: &mut MainScreen) -> Flow {
        let Some(item) = self.selected() else { return Flow::Stay };
        match (item.choose(screen, self.typed_number), &self.rebuild) {
            (Flow::Done, Some(build)) => {
                let place = self.shown[self.cursor.at];
                (self.items, self.query) = (build(screen), TextField::default());
                self.filter();
                self.cursor.at = place.min(self.items.len().saturating_sub(1));
                Flow::Stay
            }
            (flow, _) => flow,
        }
    }
}

impl Layer for Menu {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        let toggles = self.rebuild.is_some() && self.query.text().is_empty();
        match (input.bare(), input.arrow()) {
            (Some(KeyCode::Esc), _) => return Flow::Back,
            (Some(KeyCode::Enter), _) => return self.choose(screen),
            (Some(KeyCode::Char(' ')), _) if toggles => return self.choose(screen),
            (_, Some(motion)) => self.cursor.go(motion, self.shown.len()),
            _ if self.query.edit(input) => self.filter(),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let most = popup_width(bounds);
        let widest = |noted: bool| {
            let items = self.items.iter().filter(|item| item.note.is_empty() != noted);
            items.map(|item| item.label(self.typed_number).width()).max().unwrap_or(0)
        };
        let label_width = widest(true).min(most * 3 / 5) + 2;
        let note_width = self.items.iter().map(|item| item.note.width()).max().unwrap_or(0);
        let width =
            (label_width + note_width).max(widest(false)).max(self.intro.width()).max(48).min(most);
        let intro =
            if self.intro.is_empty() { Vec::new() } else { self.intro.clone().wrapped(width) };
        let note_room = width.saturating_sub(label_width);
        let below = if note_width > note_room {
            note_width.div_ceil(width.max(1)).min(NOTE_LINES) + 1
        } else {
            0
        };
        let above = intro.len() + 1;
        let height = above + self.items.len().max(1) + below;
        let (frame, area) = canvas.popup(bounds, (width, height), self.title.clone());

        canvas.write_lines(area, intro);
        let advice = match self.selected().and_then(|item| item.number) {
            Some(wanted) => format!("type to filter; a number is the {}", wanted.what),
            None => "type to filter".into(),
        };
        canvas.field(row(area, above - 1), Phrase::new(Ink::Key, "› "), &self.query, &advice);
        let list_height = area.height.saturating_sub(cells(above + below));
        let list = Rect { y: area.y + cells(above), height: list_height, ..area };
        let window = self.cursor.window(self.shown.len(), list.height);
        let lines = self.shown[window.clone()].iter().map(|&place| {
            let item = &self.items[place];
            match item.label(self.typed_number) {
                label if item.note.is_empty() => label,
                label => label.cut(label_width - 1).fitted(label_width).then(item.note.clone()),
            }
        });
        canvas.write_lines(list, lines);
        canvas.more(frame, self.shown.len() - window.end);
        let Some(item) = self.selected() else {
            return canvas.write(list, Phrase::new(Ink::Faint, "Nothing matches."));
        };
        canvas.highlight(row(list, self.cursor.at.saturating_sub(window.start)));
        if item.note.width() > note_room {
            let rest =
                Rect { y: list.bottom() + 1, height: cells(below), ..area }.intersection(area);
            canvas.write_lines(rest, item.note.clone().wrapped(width));
        }
    }

    fn hints(&self, _: &MainScreen) -> Vec<Phrase> {
        match self.rebuild {
            Some(_) => vec![hint("Enter", "switch"), hint("↑↓", "move"), hint("Esc", "done")],
            None => vec![hint("Enter", "choose"), hint("↑↓", "move"), hint("Esc", "back")],
        }
    }
}
