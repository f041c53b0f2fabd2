//! Reading lines of the command language into commands.

mod add;
mod args;
mod campaign;
mod deeds;
mod overrules;
mod tokens;
mod verbs;

use args::Line;
use itertools::Itertools;
pub use tokens::{quote, split};
pub use verbs::{VERBS, Verb};

use super::{Command, State};
use crate::creature::{CreatureId, Edit, FieldError};
use crate::library::{Library, LookupError};
use crate::limits;
use crate::rules::{ActionKind, Catalog};
use crate::time::{DurationError, Lookalike};
use crate::words::{Malformed, Text, Unknown, plain};

type Parsed<T = Command> = Result<T, ParseError>;

/// What the words of a line can refer to.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub state: &'a State,
    pub library: &'a Library,
    /// Who `.` stands for.
    pub selected: &'a [CreatureId],
}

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
    let edit = |token: tokens::Token| match token.key {
        Some(key) => args::edit(catalog, &key, &token.value),
        None => Err(Malformed::new(&token.value, "a field=value pair").into()),
    };
    split(typed)?.into_iter().map(edit).collect()
}

/// A duration in the line that was taken as exact, though it looks like dice. The reply says so.
pub fn lookalike(line: &str) -> Option<Lookalike> {
    let words = split(line).ok()?;
    let (first, rest) = words.split_first()?;
    let verb = VERBS.iter().find(|verb| verb.name().eq_ignore_ascii_case(&first.value))?;
    if verb.takes_text() {
        return None;
    }
    rest.iter().find_map(|word| Lookalike::of(&word.value))
}

pub fn parse(line: &str, scope: Scope) -> Result<Command, ParseError> {
    if line.chars().nth(limits::LINE).is_some() {
        return Err(ParseError::TooLong);
    }
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let verb = VERBS.iter().find(|verb| verb.name().eq_ignore_ascii_case(word));
    let orders = scope.catalog().actions(ActionKind::Order).filter(|order| order.order.is_verb);
    let Some(verb) = verb else {
        let order = { orders.clone() }.find(|order| order.id.word().0.eq_ignore_ascii_case(word));
        let known = VERBS.iter().map(Verb::name).chain(orders.map(|order| order.id.word().0));
        let order = order.ok_or_else(|| Unknown::among("command", word, known))?;
        let mut args = Line::new(rest, &verbs::ORDER, scope)?;
        let command = verbs::order(&mut args, |args| deeds::order_of(args, order, word))?;
        return args.finish().map(|()| command);
    };
    let mut args = Line::new(rest, verb, scope)?;
    let command = (verb.read)(&mut args)?;
    args.finish().map(|()| command)
}
