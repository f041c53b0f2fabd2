//! RON as every Plaguebook file writes it, with errors that name the place and the cause.

use std::fmt::{self, Display};

use itertools::Itertools;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::locate;
use crate::words::{nearest, plain};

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
        cause: match text.trim() {
            "" => "the file is empty".into(),
            _ => cause(&error.code),
        },
    })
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
    let unknown = |kind: &str, found: &str, known: &[&str]| match nearest(found, known) {
        Some(word) => format!("unknown {kind} “{found}”; did you mean “{word}”?"),
        None => format!("unknown {kind} “{found}”; try {}", known.iter().join(", ")),
    };
    let advice = match error {
        NoSuchStructField { expected, found, .. } => return unknown("field", found, expected),
        NoSuchEnumVariant { expected, found, .. } => return unknown("word", found, expected),
        MissingStructField { field, .. } => return format!("the field “{field}” is missing"),
        DuplicateStructField { field, .. } => return format!("the field “{field}” is given twice"),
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
