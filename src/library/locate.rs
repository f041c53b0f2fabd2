//! Finds the line of a field, by having the parser stop there and say where it is.

use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::notation;

/// The line of `field`, a path such as `rules.stages[1].every`, or else of its nearest parent.
pub fn line_of(text: &str, field: &str) -> usize {
    let path: Vec<&str> = field.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect();
    let stop = |steps| notation::options().from_str_seed(text, Seek(&path[..steps])).err();
    (1..=path.len()).rev().find_map(stop).map_or(1, |error| error.span.end.line)
}

struct Seek<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if self.0.is_empty() {
            Err(de::Error::custom("found"))
        } else {
            input.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a set of fields")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for index in 0.. {
            let more = match self.0[0].parse() == Ok(index) {
                true => items.next_element_seed(Seek(&self.0[1..]))?.is_some(),
                false => items.next_element::<IgnoredAny>()?.is_some(),
            };
            if !more {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<ron::Value>()? {
            match key {
                ron::Value::String(key) if key == self.0[0] => {
                    fields.next_value_seed(Seek(&self.0[1..]))?
                }
                _ => fields.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_found_through_variants_and_lists() {
        let text = "(\nname: \"x\",\nrules: Staged(\nstages: [\n(every: 1),\n(\nevery: 0),\n]))";
        assert_eq!(line_of(text, "name"), 2);
        assert_eq!(line_of(text, "rules.stages[1].every"), 7);
        assert_eq!(line_of(text, "rules.stages[0].absent"), 5);
    }
}
