//! What is left when a creature dies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ActiveEffect, Cause};
use crate::time::Instant;
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Corpse {
    pub since: Instant,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Cause,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Body,
    #[serde(default, skip_serializing_if = "is_default")]
    pub revival: Revival,
    /// When it gets up, and as what.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rises: Option<(Instant, Text)>,
    /// Whether the remains pass the disease on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contagious: bool,
    /// When they begin to, if they do not yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub festers: Option<Instant>,
    /// Whether being raised calls for a save against the same disease.
    #[serde(default, skip_serializing_if = "is_default")]
    pub relapses: bool,
    /// The effects of the magical diseases that it died with, which raise dead brings back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dormant: Vec<ActiveEffect>,
}

impl Corpse {
    pub fn new(since: Instant, cause: Cause) -> Self {
        Self {
            since,
            cause,
            body: Body::Intact,
            revival: Revival::Possible,
            rises: None,
            contagious: false,
            festers: None,
            relapses: false,
            dormant: Vec::new(),
        }
    }

    /// What it would take to bring the creature back.
    pub fn prospect(&self) -> Text {
        match (self.revival, &self.body) {
            (Revival::Possible, Body::Risen(_)) => "cannot be brought back while it walks".into(),
            (Revival::Possible, Body::Burned | Body::Rotted | Body::Slain(_)) => {
                "needs resurrection".into()
            }
            (Revival::Possible, Body::Destroyed | Body::Dust | Body::Slime) => {
                crate::text!("{}", Revival::TrueResurrection)
            }
            (revival, _) => crate::text!("{revival}"),
        }
    }

    /// Nothing of the disease outlasts the body.
    pub fn destroy(&mut self, body: Body) {
        let body = match (&self.body, body) {
            (Body::Risen(form), Body::Destroyed) => Body::Slain(form.clone()),
            (_, body) => body,
        };
        (self.body, self.rises, self.contagious, self.relapses) = (body, None, false, false);
        self.festers = None;
    }
}

#[derive(
    Debug, Clone, Default, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema,
)]
#[strum(serialize_all = "lowercase")]
pub enum Body {
    #[default]
    Intact,
    Burned,
    Rotted,
    Destroyed,
    Dust,
    Slime,
    #[strum(to_string = "turned to {0}")]
    Turned(Text),
    #[strum(to_string = "risen as {0}")]
    Risen(Text),
    #[strum(to_string = "slain as {0}")]
    Slain(Text),
}

/// What stands between a corpse and a spell that revives.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema,
)]
pub enum Revival {
    #[default]
    #[strum(to_string = "can be raised")]
    Possible,
    #[strum(to_string = "cannot be raised until the soul is freed")]
    SoulHeld,
    #[strum(
        to_string = "needs remove curse or break enchantment (caster level DC {0}), then true resurrection"
    )]
    Cursed(i32),
    /// Resurrection will do, though the body is dust or slime.
    #[strum(to_string = "needs resurrection")]
    Resurrection,
    #[strum(to_string = "needs true resurrection")]
    TrueResurrection,
    #[strum(to_string = "needs magic of rank {0} or higher")]
    Rank(i32),
    #[strum(to_string = "cannot be brought back by any means")]
    Never,
}
