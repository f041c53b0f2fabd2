//! What the GM's hands did, and the two things that nearly every layer does with it:
//! edit a line and move through a list.

use std::ops::Range;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use itertools::Itertools;
use ratatui::layout::Position;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;
use unicode_width::UnicodeWidthChar;

use crate::limits;
use crate::tui::keys::{Action, Key, Keymap};
use crate::words::plain;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Wheel(Position, Motion),
    Click(Position),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Lines(isize),
    Pages(isize),
    Top,
    Bottom,
}

impl Input {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if !key.is_release() => {
                Some(Self::Key(Key::new(key.code, key.modifiers)))
            }
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::ScrollDown => Some(Self::Wheel(at, Motion::Lines(1))),
                    MouseEventKind::ScrollUp => Some(Self::Wheel(at, Motion::Lines(-1))),
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The key, if it was pressed on its own.
    pub fn bare(&self) -> Option<KeyCode> {
        match self {
            Self::Key(Key(code, KeyModifiers::NONE)) => Some(*code),
            _ => None,
        }
    }

    pub fn is_control(&self, letter: char) -> bool {
        *self == Self::Key(Key(KeyCode::Char(letter), KeyModifiers::CONTROL))
    }

    pub fn action(&self, keys: &Keymap) -> Option<Action> {
        match self {
            Self::Key(key) => keys.action(*key),
            _ => None,
        }
    }

    /// A move by the keys that are free while letters are being typed.
    pub fn arrow(&self) -> Option<Motion> {
        match (self, self.bare()) {
            (Self::Wheel(_, motion), _) => Some(*motion),
            (_, Some(KeyCode::Down)) => Some(Motion::Lines(1)),
            (_, Some(KeyCode::Up)) => Some(Motion::Lines(-1)),
            (_, Some(KeyCode::PageDown)) => Some(Motion::Pages(1)),
            (_, Some(KeyCode::PageUp)) => Some(Motion::Pages(-1)),
            _ if self.is_control('n') => Some(Motion::Lines(1)),
            _ if self.is_control('p') => Some(Motion::Lines(-1)),
            _ => None,
        }
    }

    /// A move by any key that is bound to one.
    pub fn motion(&self, keys: &Keymap) -> Option<Motion> {
        self.action(keys).and_then(|action| Motion::of(action, 1)).or_else(|| self.arrow())
    }
}

impl Motion {
    pub fn of(action: Action, count: i32) -> Option<Self> {
        let count = count as isize;
        match action {
            Action::Down => Some(Self::Lines(count)),
            Action::Up => Some(Self::Lines(-count)),
            Action::PageDown => Some(Self::Pages(count)),
            Action::PageUp => Some(Self::Pages(-count)),
            Action::Top => Some(Self::Top),
            Action::Bottom => Some(Self::Bottom),
            _ => None,
        }
    }

    pub fn lines(self, page: usize) -> isize {
        match self {
            Self::Lines(lines) => lines,
            Self::Pages(pages) => pages * page.max(1) as isize,
            Self::Top => -isize::MAX,
            Self::Bottom => isize::MAX,
        }
    }

    pub fn from(self, at: usize, page: usize) -> usize {
        at.saturating_add_signed(self.lines(page))
    }
}

/// A place in a list, and the part of the list that is in view.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cursor {
    pub at: usize,
    top: usize,
    height: usize,
}

impl Cursor {
    pub fn go(&mut self, motion: Motion, len: usize) {
        self.at = motion.from(self.at, self.height).min(len.saturating_sub(1));
    }

    /// Scrolls no further than brings the cursor into view.
    pub fn window(&mut self, len: usize, height: u16) -> Range<usize> {
        self.height = height.into();
        let lowest = (self.at + 1).saturating_sub(self.height);
        self.top = self.top.min(self.at).max(lowest).min(len.saturating_sub(self.height));
        self.top..len.min(self.top + self.height)
    }

    /// The place shown on a line of the window.
    pub fn shown_at(&self, line: u16) -> usize {
        self.top + usize::from(line)
    }
}

/// One line of text being typed.
#[derive(Debug, Clone, Default)]
pub struct TextField(tui_input::Input);

impl TextField {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Returns whether the text changed.
    pub fn edit(&mut self, input: &Input) -> bool {
        let requests = match input {
            Input::Key(Key(code, modifiers)) => {
                Vec::from_iter(to_input_request(&Event::Key(KeyEvent::new(*code, *modifiers))))
            }
            Input::Paste(text) => {
                let line = text.split_whitespace().take(limits::LINE).join(" ");
                plain(&line).chars().map(InputRequest::InsertChar).collect()
            }
            _ => Vec::new(),
        };
        // One past the limit gets in, so that an overlong line is refused and not cut short.
        let room = (limits::LINE + 1).saturating_sub(self.text().chars().count());
        let inserts = matches!(requests.first(), Some(InputRequest::InsertChar(_)));
        let requests = requests.into_iter().take(if inserts { room } else { 1 });
        requests.filter_map(|request| self.0.handle(request)).filter(|did| did.value).count() > 0
    }

    /// The stretch that fits in `width` columns around the cursor, and the cursor's column in it.
    pub fn window(&self, width: usize) -> (&str, usize) {
        let (mut shown, mut column) = (self.text().chars(), self.0.visual_cursor());
        while column >= width
            && let Some(letter) = shown.next()
        {
            column = column.saturating_sub(letter.width().unwrap_or(0));
        }
        (shown.as_str(), column)
    }
}
