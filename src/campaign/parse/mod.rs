//! Reading lines of the command language into commands.

mod add;
mod campaign;
mod casts;
mod deeds;
mod form;
mod hint;
mod line;
mod overrules;
mod places;
mod scope;
mod tokens;
mod verbs;

use form::Subject;
pub use form::Verb;
pub use hint::{Completion, Hint};
use itertools::Itertools;
use line::Line;
pub use scope::Scope;
use tokens::Token;
pub use tokens::{quote, split};
pub use verbs::{VERBS, own_verbs, verbs};

use super::Command;
use crate::creature::{Edit, FieldError};
use crate::library::LookupError;
use crate::limits;
use crate::rules::Catalog;
use crate::time::{DurationError, Lookalike};
use crate::words::{Malformed, Text, Unknown, plain};

type Parsed<T = Command> = Result<T, ParseError>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("a line may have at most {} characters", limits::LINE)]
    TooLong,
    #[error("a quotation mark is not closed")]
    OpenQuote,
    #[error("{what} is missing; write: {usage}")]
    Missing { what: &'static str, usage: Text },
    #[error("“{}” is one word too many (quote a name with spaces); write: {usage}", plain(word))]
    Extra { word: Text, usage: Text },
    #[error("{0}= is given twice")]
    Twice(Text),
    #[error("“{}” could be {}", plain(.0), .1.iter().format(", "))]
    Ambiguous(Text, Vec<Text>),
    #[error("{0} is no longer on the roster")]
    Gone(Text),
    #[error("hp sets the total; to add to it, write: heal WHO {0}")]
    Gain(i32),
    #[error("write {0}= for the field, or put a name with “{0}” in it in quotation marks")]
    NameOrField(&'static str),
    #[error("{0}: {1}")]
    Option(&'static str, Malformed),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Malformed(#[from] Malformed),
    #[error(transparent)]
    Disease(#[from] LookupError),
    #[error(transparent)]
    Duration(#[from] DurationError),
    #[error(transparent)]
    Field(#[from] FieldError),
}

/// Sheet fields on their own: `level=5 con=14`.
pub fn fields(typed: &str, catalog: &Catalog) -> Result<Vec<Edit>, ParseError> {
    let edit = |token: Token| match token.key {
        Some(key) => line::edit(catalog, &key, &token.value),
        None => Err(Malformed::new(&token.value, "a field=value pair").into()),
    };
    split(typed)?.into_iter().map(edit).collect()
}

/// A duration in the line that was taken as exact, though it looks like dice. The reply says so.
pub fn lookalike(line: &str) -> Option<Lookalike> {
    let words = split(line).ok()?;
    let (first, rest) = words.split_first()?;
    let verb = VERBS.iter().find(|verb| verb.name().eq_ignore_ascii_case(&first.value))?;
    if verb.subject == Some(Subject::Text) {
        return None;
    }
    rest.iter().find_map(|word| Lookalike::of(&word.value))
}

pub fn parse(line: &str, scope: Scope) -> Result<Command, ParseError> {
    if line.chars().nth(limits::LINE).is_some() {
        return Err(ParseError::TooLong);
    }
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let (verb, tokens) = verb_and_words(word, rest, scope)?;
    (verb.build)(&Line::read(verb, rest.trim(), tokens, scope)?)
}

/// The verb that a line's first word names, and the `rest` as that verb splits it.
fn verb_and_words(word: &str, rest: &str, scope: Scope) -> Parsed<(Verb, Vec<Token>)> {
    let all = verbs(scope.catalog());
    let mut named = all.clone().filter(|verb| verb.name().eq_ignore_ascii_case(word));
    let first =
        named.next().ok_or_else(|| Unknown::among("command", word, all.map(|verb| verb.name())))?;
    let tokens = if first.subject == Some(Subject::Text) { Vec::new() } else { split(rest)? };
    Ok((named.find(|verb| verb.is_marked_in(&tokens, scope)).unwrap_or(first), tokens))
}
