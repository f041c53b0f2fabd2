//! Text with emphasis, and no notion of colour.

use std::fmt::{self, Display};
use std::ops::Range;

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::words::plain;

/// What a stretch of text is, for a theme to style.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Warning,
    /// A key to press.
    Key,
    /// Words to read aloud.
    Speech,
    Secret,
}

/// A run of inked text. Nothing that a terminal would obey can get into one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Phrase(Vec<(Ink, String)>);

impl Phrase {
    pub fn new(ink: Ink, text: impl Display) -> Self {
        Self::default().and(ink, text)
    }

    pub fn plain(text: impl Display) -> Self {
        Self::new(Ink::Plain, text)
    }

    pub fn and(mut self, ink: Ink, text: impl Display) -> Self {
        let mut text = text.to_string();
        if let std::borrow::Cow::Owned(defused) = plain(&text) {
            text = defused;
        }
        if !text.is_empty() {
            self.0.push((ink, text));
        }
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Joins the parts that are not empty.
    pub fn joined(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|all, part| all.and(Ink::Faint, between).then(part)).unwrap_or_default()
    }

    pub fn dotted(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, " · ")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn spans(&self) -> impl Iterator<Item = (Ink, &str)> {
        self.0.iter().map(|(ink, text)| (*ink, text.as_str()))
    }

    /// The columns that it takes on a terminal.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// Cut to `width` columns, with an ellipsis where anything is lost.
    pub fn cut(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut used = 0;
        let kept = self.0.iter().flat_map(|(_, text)| text.chars()).take_while(|letter| {
            used += letter.width().unwrap_or(0);
            used < width
        });
        let bytes = kept.map(char::len_utf8).sum();
        self.slice(0..bytes).and(Ink::Faint, if width > 0 { "…" } else { "" })
    }

    /// A name cut to `width` columns. One that ends in a number keeps it.
    pub fn name(name: &str, width: usize) -> Self {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = Self::plain(&name[stem.len()..]);
        Self::plain(stem).cut(width.saturating_sub(number.width())).then(number).cut(width)
    }

    /// Cut or padded to exactly `width` columns.
    pub fn fitted(self, width: usize) -> Self {
        let cut = self.cut(width);
        let spare = width.saturating_sub(cut.width());
        cut.and(Ink::Plain, " ".repeat(spare))
    }

    /// Wrapped to `width` columns after `lead`, with later lines hung under the first.
    pub fn hung(self, lead: Self, width: usize) -> Vec<Self> {
        let indent = lead.width();
        let room = width.saturating_sub(indent).max(1);
        if self.width() <= room {
            return vec![lead.then(self)];
        }
        let text = self.to_string();
        let options = Options::new(room)
            .wrap_algorithm(WrapAlgorithm::FirstFit)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation);
        let (mut lead, mut end) = (Some(lead), 0);
        let line = |line: std::borrow::Cow<str>| {
            let start = end + text[end..].find(&*line).unwrap_or(0);
            end = start + line.len();
            let lead = lead.take().unwrap_or_else(|| Self::plain(" ".repeat(indent)));
            lead.then(self.slice(start..end))
        };
        textwrap::wrap(&text, options).into_iter().map(line).collect()
    }

    pub fn wrapped(self, width: usize) -> Vec<Self> {
        self.hung(Self::default(), width)
    }

    fn slice(&self, bytes: Range<usize>) -> Self {
        let mut start = 0;
        let parts = self.0.iter().filter_map(|(ink, text)| {
            let within = |at: usize| at.saturating_sub(start).min(text.len());
            let part = text.get(within(bytes.start)..within(bytes.end));
            start += text.len();
            part.filter(|part| !part.is_empty()).map(|part| (*ink, part.to_owned()))
        });
        Self(parts.collect())
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| f.write_str(text))
    }
}

/// A paragraph, hung under its label if it has one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    pub label: Option<String>,
    pub body: Phrase,
    /// Whether it is the last to be cut short.
    pub precious: bool,
}

impl Row {
    pub fn new(label: &str, body: Phrase) -> Self {
        Self { label: Some(plain(label).into_owned()), ..body.into() }
    }

    pub fn precious(self) -> Self {
        Self { precious: true, ..self }
    }

    /// The same, unless there is nothing to say.
    pub fn unless_empty(label: &str, body: Phrase) -> Option<Self> {
        (!body.is_empty()).then(|| Self::new(label, body))
    }

    /// The rows as lines of at most `width` columns, their labels in one gutter.
    pub fn lines(rows: &[Self], width: usize) -> impl Iterator<Item = Phrase> {
        Self::paragraphs(rows, width).flatten()
    }

    /// The same, with the longest of the first `vital` rows cut short until all of those fit
    /// in `height` lines.
    pub fn abridged(rows: &[Self], vital: usize, width: usize, height: usize) -> Vec<Phrase> {
        let mut paragraphs: Vec<_> = Self::paragraphs(rows, width).collect();
        let lines: usize = paragraphs.iter().take(vital).map(Vec::len).sum();
        for _ in height..lines {
            let long =
                paragraphs.iter_mut().zip(rows).take(vital).filter(|(lines, _)| lines.len() > 1);
            // A precious row gives way only to one that is already down to half its length.
            let weight = |lines: usize, row: &Row| if row.precious { lines } else { 2 * lines };
            let Some((longest, _)) = long.max_by_key(|(lines, row)| weight(lines.len(), row))
            else {
                break;
            };
            longest.pop();
            let last = longest.pop().unwrap_or_default();
            let said = last.to_string().ends_with('…');
            longest.push(last.and(Ink::Faint, if said { "" } else { " …" }).cut(width));
        }
        paragraphs.concat()
    }

    fn paragraphs(rows: &[Self], width: usize) -> impl Iterator<Item = Vec<Phrase>> {
        let labels = rows.iter().filter_map(|row| row.label.as_deref());
        let gutter = labels.map(|label| label.width() + 1).max().unwrap_or(0).min(width / 3);
        rows.iter().map(move |row| {
            let Some(label) = &row.label else { return row.body.clone().wrapped(width) };
            let label = Phrase::new(Ink::Faint, label);
            if label.width() < gutter {
                return row.body.clone().hung(label.fitted(gutter), width);
            }
            [label.wrapped(width), row.body.clone().hung(Phrase::default().fitted(gutter), width)]
                .concat()
        })
    }
}

impl From<Phrase> for Row {
    fn from(body: Phrase) -> Self {
        Self { label: None, body, precious: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_each_word_in_its_ink() {
        let phrase = Phrase::plain("one two ").and(Ink::Bad, "three four");
        let lines = phrase.hung(Phrase::plain("> "), 15);
        assert_eq!(
            lines[0],
            Phrase::plain("> ").and(Ink::Plain, "one two ").and(Ink::Bad, "three")
        );
        assert_eq!(lines[1..], [Phrase::plain("  ").and(Ink::Bad, "four")]);
    }

    #[test]
    fn abridging_shortens_the_longest_vital_row() {
        let rows =
            ["aa bb cc dd ee ff", "gg hh ii", "jj kk ll"].map(|text| Phrase::plain(text).into());
        let lines: Vec<_> = Row::abridged(&rows, 2, 7, 4).iter().map(Phrase::to_string).collect();
        assert_eq!(lines, ["aa bb", "cc dd …", "gg hh", "ii", "jj kk", "ll"]);
    }

    #[test]
    fn wide_letters_are_cut_by_their_columns() {
        assert_eq!(Phrase::plain("疫病の書").fitted(6).to_string(), "疫病… ");
    }
}
