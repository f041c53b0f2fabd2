//! Text with emphasis, and no notion of colour.

use std::fmt::{self, Display};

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
}

impl Row {
    pub fn new(label: &str, body: Phrase) -> Self {
        Self { label: Some(plain(label).into_owned()), body }
    }

    /// The same, unless there is nothing to say.
    pub fn unless_empty(label: &str, body: Phrase) -> Option<Self> {
        (!body.is_empty()).then(|| Self::new(label, body))
    }
}

impl From<Phrase> for Row {
    fn from(body: Phrase) -> Self {
        Self { label: None, body }
    }
}
