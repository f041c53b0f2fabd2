//! How a disease is passed on, and by what.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::Ability;
use crate::dice::Dice;
use crate::text;
use crate::words::{Text, is_default, slug};

#[derive(Debug, Clone, Copy)]
pub struct Transmission<'a> {
    pub routes: &'a [Route],
    pub supernatural: bool,
}

impl Transmission<'_> {
    /// A file that gives no route rules none out.
    pub fn allows(self, route: Route) -> bool {
        self.routes.is_empty() || self.routes.contains(&route)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
#[strum(serialize_all = "lowercase")]
pub enum Route {
    Contact,
    Ingested,
    #[serde(alias = "Airborne")]
    Inhaled,
    Injury,
    Implanted,
    Drug,
    Dream,
}

/// A creature or thing known to pass the disease on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Carrier {
    pub name: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nicknames: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<i32>,
    /// Challenge rating, or Hit Dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cr: Option<i32>,
    /// Con modifier, or Cha if it has no Con.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: Option<i32>,
}

impl Carrier {
    pub fn names(&self) -> impl Iterator<Item = &Text> + Clone {
        std::iter::once(&self.name).chain(&self.nicknames)
    }

    pub fn is_called(&self, typed: &str) -> bool {
        self.names().any(|name| slug(name) == slug(typed))
    }
}

/// Ability damage, written `(Con, "1d3")`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Damage(pub Ability, pub Dice);

impl Damage {
    /// "1d3 Dex and 1d3 Con", or "no damage".
    pub fn list(damage: &[Self]) -> Text {
        match damage {
            [] => Text::new_static("no damage"),
            _ => text!("{}", itertools::join(damage, " and ")),
        }
    }
}

impl Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.1, self.0)
    }
}
