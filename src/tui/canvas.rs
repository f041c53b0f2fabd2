//! Drawing phrases. Everything is clipped to its area, so any size of terminal is safe.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::input::TextField;
use super::theme;
use crate::tui::ThemeName;
use crate::view::{Ink, Phrase};

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    theme: ThemeName,
    /// Where the text cursor shows, if anywhere.
    pub cursor: Option<Position>,
}

/// A count of lines or columns, as the terminal measures them.
pub fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// One line of an area, which is empty past the last.
pub fn row(area: Rect, row: usize) -> Rect {
    Rect { y: area.y.saturating_add(cells(row)), height: 1, ..area }.intersection(area)
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: ThemeName) -> Self {
        Self { buffer, theme, cursor: None }
    }

    /// Writes on the first line of the area.
    pub fn write(&mut self, area: Rect, phrase: Phrase) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for (ink, text) in phrase.cut(area.width.into()).spans() {
            let room = usize::from(area.right() - x);
            (x, _) = self.buffer.set_stringn(x, area.y, text, room, theme::style(self.theme, ink));
        }
    }

    /// The same, against the right edge.
    pub fn write_right(&mut self, area: Rect, phrase: Phrase) {
        let width = cells(phrase.width()).min(area.width);
        self.write(Rect { x: area.right() - width, width, ..area }, phrase);
    }

    pub fn write_lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Phrase>) {
        area.rows().zip(lines).for_each(|(row, line)| self.write(row, line));
    }

    /// Lines from `scroll` on, which is kept within them. The `frame` says if there are more.
    pub fn write_page(&mut self, frame: Rect, area: Rect, lines: Vec<Phrase>, scroll: &mut usize) {
        let hidden = lines.len().saturating_sub(area.height.into());
        *scroll = hidden.min(*scroll);
        self.write_lines(area, lines.into_iter().skip(*scroll));
        self.more(frame, hidden - *scroll);
    }

    /// Says on a frame's lower edge how many lines are out of sight below.
    pub fn more(&mut self, frame: Rect, lines: usize) {
        if lines > 0 {
            let words = Phrase::new(Ink::Faint, format_args!(" ↓ {lines} more "));
            self.write_right(lower_edge(frame), words);
        }
    }

    /// Shows an area as selected, in a way that needs no colour.
    pub fn highlight(&mut self, area: Rect) {
        self.buffer.set_style(area, Style::new().fg(Color::Reset).not_dim().reversed());
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
    }

    /// Draws a titled border, and returns the room inside it.
    pub fn frame(&mut self, area: Rect, title: Phrase, focused: bool) -> Rect {
        let (border, ink) = match focused {
            true if self.theme == ThemeName::Plain => (BorderType::Thick, Ink::Plain),
            true => (BorderType::Rounded, Ink::Key),
            false => (BorderType::Rounded, Ink::Faint),
        };
        let block = Block::bordered().border_type(border);
        block.border_style(theme::style(self.theme, ink).not_bold()).render(area, self.buffer);
        let edge = row(area, 0).inner(Margin::new(1, 0));
        self.label(edge, title.cut(usize::from(edge.width).saturating_sub(2)));
        area.inner(Margin::new(2, 1))
    }

    /// Writes over a border, with a space on each side.
    pub fn label(&mut self, edge: Rect, words: Phrase) {
        if !words.is_empty() {
            self.clear(Rect { width: cells(words.width() + 2).min(edge.width), ..edge });
            self.write(edge.inner(Margin::new(1, 0)), words);
        }
    }

    /// A frame over the middle of `within`, with room inside for so many columns and lines.
    /// Returns the frame and that room.
    pub fn popup(&mut self, within: Rect, size: (usize, usize), title: Phrase) -> (Rect, Rect) {
        let (width, height) = (cells(size.0 + 4), cells(size.1 + 2));
        let frame = within.centered(Constraint::Length(width), Constraint::Length(height));
        self.buffer.set_style(within, Style::new().dim().not_bold());
        // A sliver of the table at each side would only be clutter.
        let sides = Some(frame.x - within.x + 1).filter(|side| *side < 8).unwrap_or(1);
        self.clear(frame.outer(Margin::new(sides, 0)).intersection(within));
        (frame, self.frame(frame, title, true))
    }

    /// A line being typed, after `lead`, with `hint` standing in while it is empty.
    pub fn field(&mut self, area: Rect, lead: Phrase, field: &TextField, hint: &str) {
        let indent = cells(lead.width()).min(area.width);
        self.write(area, lead);
        let area = Rect { x: area.x + indent, width: area.width - indent, ..area };
        let (shown, column) = field.window(area.width.into());
        let words =
            if shown.is_empty() { Phrase::new(Ink::Faint, hint) } else { Phrase::plain(shown) };
        self.write(area, words);
        self.cursor = (!area.is_empty()).then(|| Position::new(area.x + cells(column), area.y));
    }
}

/// A frame's bottom border, between its corners.
pub fn lower_edge(frame: Rect) -> Rect {
    row(frame, usize::from(frame.height).saturating_sub(1)).inner(Margin::new(1, 0))
}
