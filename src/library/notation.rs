//! RON as every Plaguebook file writes it, with errors that name the place and the cause.

use std::fmt::{self, Display};

use itertools::Itertools;
use ron::error::Position;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::locate;
use crate::words::{plain, unknown_in_file};

/// Spares authors `Some(…)` and doubled brackets.
const EXTENSIONS: Extensions = Extensions::IMPLICIT_SOME.union(Extensions::UNWRAP_VARIANT_NEWTYPES);

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(EXTENSIONS)
}

/// A fault in a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    pub line: usize,
    /// The path to the field, or nothing for the file as a whole.
    pub field: String,
    pub cause: String,
}

impl Problem {
    /// A fault in a field of `text`, which must be well-formed RON.
    pub fn at_field(text: &str, field: &str, cause: String) -> Self {
        Self { line: locate::line_of(text, field), field: field.into(), cause }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        if !self.field.is_empty() {
            write!(f, "{}: ", plain(&self.field))?;
        }
        plain(&self.cause).fmt(f)
    }
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    options().from_str(text).map_err(|error| Problem {
        line: error.span.end.line,
        field: failing_field::<T>(text),
        cause: match &error.code {
            _ if text.trim().is_empty() => "the file is empty".into(),
            ron::Error::SuggestRawIdentifier(found) => {
                word_wanted::<T>(text, error.span.end, found).unwrap_or_else(|| cause(&error.code))
            }
            code => cause(code),
        },
    })
}

/// What to write where `found`, such as a number, stands in place of a word. The parser does not
/// say which words it wanted, so it is tried with others there.
fn word_wanted<T: DeserializeOwned>(text: &str, at: Position, found: &str) -> Option<String> {
    let lines: usize = text.split_inclusive('\n').take(at.line - 1).map(str::len).sum();
    let columns: usize = text[lines..].chars().take(at.col - 1).map(char::len_utf8).sum();
    let (before, rest) = text.split_at(lines + columns);
    let after = rest.strip_prefix(found)?;
    let error_with = |word: &str| options().from_str::<T>(&[before, word, after].concat()).err();
    let fits = |form: &String| {
        let end = (at.line, at.col + form.chars().count());
        error_with(form).is_none_or(|error| (error.span.end.line, error.span.end.col) >= end)
    };
    match error_with("_")?.code {
        ron::Error::NoSuchStructField { expected, .. } => {
            Some(unknown_in_file("field", found, expected))
        }
        ron::Error::NoSuchEnumVariant { expected, .. } => {
            let forms = expected.iter().map(|word| format!("{word}({found})")).filter(fits);
            Some(match forms.collect_vec().join(" or ") {
                forms if forms.is_empty() => unknown_in_file("word", found, expected),
                forms => format!("“{found}” needs a word to say what it is; write {forms}"),
            })
        }
        _ => None,
    }
}

/// Tracking the path is slow, so it is done on a second pass, once the first has failed.
fn failing_field<T: DeserializeOwned>(text: &str) -> String {
    let Ok(mut input) = ron::Deserializer::from_str_with_options(text, &options()) else {
        return String::new();
    };
    let Err(error) = serde_path_to_error::deserialize::<_, T>(&mut input) else {
        return String::new();
    };
    let mut field = String::new();
    for segment in error.path() {
        match segment {
            serde_path_to_error::Segment::Seq { index } => field += &format!("[{index}]"),
            serde_path_to_error::Segment::Map { key } => field += &format!(".{key}"),
            _ => {}
        }
    }
    field.trim_start_matches('.').into()
}

/// The parser's complaint, for an author who is not a programmer.
fn cause(error: &ron::Error) -> String {
    use ron::Error::*;
    let advice = match error {
        NoSuchStructField { expected, found, .. } => {
            return unknown_in_file("field", found, expected);
        }
        NoSuchEnumVariant { expected, found, .. } => {
            return unknown_in_file("word", found, expected);
        }
        MissingStructField { field, .. } => return format!("the field “{field}” is missing"),
        DuplicateStructField { field, .. } => return format!("the field “{field}” is given twice"),
        SuggestRawIdentifier(found) => return format!("a word belongs here, not “{found}”"),
        Eof => "the file ends too soon; is a bracket left open?",
        ExpectedComma => "a comma, a bracket or a quotation mark is missing here or just above",
        ExpectedMapColon => "a field's name needs a colon after it",
        ExpectedString => r#"this must be in straight quotation marks, like "1d3""#,
        ExpectedStringEnd => "a quotation mark is left open",
        ExpectedIdentifier => "this must be a bare word, with no quotation marks",
        ExpectedInteger => "this must be a whole number, with no quotation marks",
        IntegerOutOfBounds => "this number is out of range",
        ExpectedBoolean => "this must be true or false",
        ExpectedArray => "this must be a list in [square brackets], even of one thing",
        ExpectedStructLike | ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. } => {
            "an opening bracket ( is missing"
        }
        ExpectedAttribute => "a comment begins with //, not #",
        InvalidEscape(_) => r"a backslash in text must be written \\",
        TrailingCharacters => "there is more after the last bracket; is one closed too early?",
        other => return other.to_string(),
    };
    advice.into()
}

/// Writes `value`, with anything nested deeper than `depth` kept on one line.
pub fn write(value: &impl Serialize, depth: usize) -> Result<String, ron::Error> {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n").indentor("  ");
    options().to_string_pretty(value, style)
}
