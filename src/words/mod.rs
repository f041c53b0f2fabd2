//! Text that users type: matching it to known words, and keeping it harmless.

mod word;

use std::borrow::Cow;
use std::fmt::{self, Display};

use itertools::Itertools;
use strum::VariantArray;
pub use word::Word;

/// A string that is cheap to clone, since names and card text end up in many log entries.
pub type Text = smol_str::SmolStr;

/// `format!` for [`Text`].
#[macro_export]
macro_rules! text {
    ($($arg:tt)*) => { smol_str::format_smolstr!($($arg)*) };
}

/// A word that names nothing, with the best help on offer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} “{}”{hint}", plain(typed))]
pub struct Unknown {
    kind: &'static str,
    typed: Text,
    hint: Hint,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Hint {
    Nearest(Text),
    OneOf(Text),
    None,
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nearest(word) => write!(f, "; did you mean “{word}”?"),
            Self::OneOf(words) => write!(f, "; try {words}"),
            Self::None => Ok(()),
        }
    }
}

impl Unknown {
    pub fn among(kind: &'static str, typed: &str, known: impl IntoIterator<Item: Display>) -> Self {
        const LISTED: usize = 8;
        let known = known.into_iter().map(|word| word.to_string()).unique().collect_vec();
        let hint = match nearest(typed, &known) {
            Some(word) => Hint::Nearest(word.into()),
            None if known.is_empty() => Hint::None,
            None => {
                let more = if known.len() > LISTED { "…" } else { "" };
                Hint::OneOf(text!("{}{more}", known.iter().take(LISTED).join(", ")))
            }
        };
        Self { kind, typed: typed.chars().take(crate::limits::NAME).collect(), hint }
    }
}

/// The fault of a file that has `found` where one of `known` belongs.
pub fn unknown_in_file(kind: &str, found: &str, known: &[impl AsRef<str>]) -> String {
    match nearest(found, known) {
        Some(word) => format!("unknown {kind} “{found}”; did you mean “{word}”?"),
        None => {
            format!("unknown {kind} “{found}”; try {}", known.iter().map(AsRef::as_ref).join(", "))
        }
    }
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    const CLOSE: f64 = 0.75;
    let typed = slug(typed);
    // Jaro-Winkler misses one slip in a short word, such as "dya" for "day".
    let likeness = |word: &str| match strsim::jaro_winkler(&typed, word) {
        ..=CLOSE if word.len() > 2 && strsim::osa_distance(&typed, word) == 1 => CLOSE.next_up(),
        likeness => likeness,
    };
    known
        .iter()
        .rev()
        .map(|word| (likeness(&slug(word.as_ref())), word.as_ref()))
        .filter(|(likeness, _)| *likeness > CLOSE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// The variant of `T` that `typed` spells, whatever its case and spacing.
pub fn pick<T: VariantArray + Display + Copy>(
    kind: &'static str,
    typed: &str,
) -> Result<T, Unknown> {
    let wanted = slug(typed);
    let found = T::VARIANTS.iter().find(|variant| slug(&variant.to_string()) == wanted);
    found.copied().ok_or_else(|| Unknown::among(kind, typed, T::VARIANTS))
}

/// Lower-case words joined by hyphens: "Hag's Kiss" is `hags-kiss`.
pub fn slug(name: &str) -> String {
    let bare = name.to_lowercase().replace(['\'', '’'], "");
    bare.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).join("-")
}

/// A hyphenated word as prose: `frog-tea` is "frog tea".
pub fn spaced(word: impl Display) -> String {
    word.to_string().replace('-', " ")
}

pub fn capitalised(text: impl Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A sentence as part of another.
pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// "1 day", "2 days".
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A chance from 0 to 1 as a whole percentage, which never rounds to a certainty.
pub fn percent(chance: f64) -> Text {
    let uncertain = 0.0 < chance && chance < 1.0;
    text!("{:.0}%", (100.0 * if uncertain { chance.clamp(0.01, 0.99) } else { chance }).round())
}

pub fn same(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// One line with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let defuse = |c: char| match (steers(c), c.is_whitespace()) {
        (false, _) => c,
        (true, true) => ' ',
        (true, false) => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(defuse).collect()
}

/// A value that is not of the form asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("“{}” is not {wanted}", plain(typed))]
pub struct Malformed {
    typed: Text,
    wanted: Text,
}

impl Malformed {
    pub fn new(typed: &str, wanted: impl Into<Text>) -> Self {
        Self { typed: typed.chars().take(crate::limits::NAME).collect(), wanted: wanted.into() }
    }
}

/// A whole number as people and spreadsheets write it: `+5`, `−2`, `14.0`.
pub fn number(typed: &str, range: std::ops::RangeInclusive<i32>) -> Result<i32, Malformed> {
    let digits = typed.trim().replace(['−', '–'], "-");
    // Three zeros could be a thousands group, so they are not taken for a fraction.
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| digits.strip_suffix(zeros));
    whole.unwrap_or(&digits).parse().ok().filter(|n| range.contains(n)).ok_or_else(|| {
        Malformed::new(typed, text!("a whole number from {} to {}", range.start(), range.end()))
    })
}

pub fn yes_or_no(typed: &str) -> Result<bool, Malformed> {
    match typed.trim().to_lowercase().as_str() {
        "yes" | "y" | "on" | "true" | "1" | "x" => Ok(true),
        "no" | "n" | "off" | "false" | "0" => Ok(false),
        _ => Err(Malformed::new(typed, "yes or no")),
    }
}

/// Stores a type as the text that its `Display` writes and its `FromStr` reads.
macro_rules! stored_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string" })
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = <$crate::words::Text as serde::Deserialize>::deserialize(input)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use stored_as_text;

/// For `skip_serializing_if`, so that files hold only what differs from the default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_suggests_the_nearest_word() {
        let unknown = Unknown::among("disease", "filht fever", ["red ache", "filth fever"]);
        assert!(unknown.to_string().ends_with("did you mean “filth fever”?"));
        assert_eq!(nearest("cno", &["dex", "con"]), Some("con"));
    }

    #[test]
    fn escape_sequences_and_line_breaks_are_defused() {
        assert_eq!(plain("a\x1b[31m\nb"), "a\u{fffd}[31m b");
    }

    #[test]
    fn numbers_read_as_sheets_print_them() {
        for (typed, value) in [("+5", 5), (" −2 ", -2), ("14.0", 14)] {
            assert_eq!(number(typed, -20..=20), Ok(value));
        }
        assert!(number("1.000", 0..=2000).is_err());
        assert!(number("21", -20..=20).is_err());
    }
}
