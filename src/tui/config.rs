//! The optional file that patches the keys and picks a theme.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{MapAccess, Visitor};

use crate::library::{Problem, notation};
use crate::store::{Error, Result, read_text};
use crate::tui::keys::{Action, Key, Keymap};
use crate::words::pick;

/// The actions that the first release did not have.
const LATECOMERS: [Action; 2] = [Action::History, Action::Vigil];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Config {
    pub theme: ThemeName,
    pub keys: Keymap,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum ThemeName {
    /// The terminal's own colours, chosen to read on any background.
    #[default]
    Terminal,
    Dark,
    Light,
    /// No colour at all.
    Plain,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Patch {
    theme: ThemeName,
    keys: Bindings,
}

/// A list and not a map, so that an action given twice is seen.
#[derive(Default)]
struct Bindings(Vec<(String, Vec<String>)>);

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Bindings {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"keys such as { "day": ["d"] }"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(binding) = map.next_entry()? {
            self.0.push(binding);
        }
        Ok(self)
    }
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(&read_text(path)?).map_err(|problem| Error::Faulty(path.into(), problem))
    }

    pub fn read(text: &str) -> std::result::Result<Self, Problem> {
        let Patch { theme, keys: Bindings(bindings) } = notation::read(text)?;
        let fault =
            |name: &str, cause: String| Problem::at_field(text, &format!("keys.{name}"), cause);
        let mut patched = Vec::new();
        for (name, _) in &bindings {
            match pick::<Action>("action", name)
                .map_err(|unknown| fault(name, unknown.to_string()))?
            {
                action if patched.contains(&action) => {
                    return Err(fault(name, "is given twice".into()));
                }
                action => patched.push(action),
            }
        }
        // All are unbound first, so that two actions can swap keys.
        let mut keys = Keymap::default();
        keys.0.retain(|(_, action)| !patched.contains(action));
        // A key that a later version came to use is the GM's, if they have bound it.
        let is_bound = |key| {
            bindings.iter().flat_map(|(_, words)| words).any(|word| Key::parse(word) == Some(key))
        };
        keys.0.retain(|(key, action)| !(LATECOMERS.contains(action) && is_bound(*key)));
        for ((name, words), action) in bindings.iter().zip(patched) {
            if words.is_empty() && matches!(action, Action::Palette | Action::Players) {
                return Err(fault(name, "cannot do without a key".into()));
            }
            for word in words {
                let key = Key::parse(word).ok_or_else(|| {
                    fault(name, format!("“{word}” is not a key like d, D, ctrl-d or f5"))
                })?;
                match keys.action(key) {
                    _ if key.is_reserved() => {
                        return Err(fault(name, format!("{key} cannot be rebound")));
                    }
                    Some(other) if other != action => {
                        return Err(fault(
                            name,
                            format!("{key} clashes with {other}; give {other} another key too"),
                        ));
                    }
                    _ => keys.0.push((key, action)),
                }
            }
        }
        Ok(Self { theme, keys })
    }
}
