//! A word that a game or a ruleset has declared, such as an action or a condition.

use std::fmt::{self, Display};

use heck::{ToKebabCase, ToUpperCamelCase};
use schemars::JsonSchema;
use serde::de::{DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Typed as `frog-tea`, and written in files as the bare word `FrogTea`.
///
/// Any word can be read from a file. Whether it means anything is for its owner to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(extend("pattern" = "^[A-Z][A-Za-z0-9]*$"))]
pub struct Word(pub &'static str);

/// `{:#}` gives it as a title: "Frog Tea".
impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { heck::AsTitleCase(self.0).fmt(f) } else { self.0.fmt(f) }
    }
}

impl Word {
    /// As a file spells it.
    pub fn in_files(self) -> String {
        self.0.to_upper_camel_case()
    }
}

/// One lasting copy of each word, however often it is read or written.
fn interned(word: &str) -> &'static str {
    internment::Intern::<str>::from(word).as_ref()
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_unit_variant("Word", 0, interned(&self.in_files()))
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_enum("Word", &[], BareWord)
    }
}

struct BareWord;

impl<'de> DeserializeSeed<'de> for BareWord {
    type Value = Word;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Word, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for BareWord {
    type Value = Word;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a bare word")
    }

    fn visit_str<E>(self, word: &str) -> Result<Word, E> {
        Ok(Word(interned(&word.to_kebab_case())))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, input: A) -> Result<Word, A::Error> {
        let (word, rest) = input.variant_seed(self)?;
        rest.unit_variant().map(|()| word)
    }
}
