//! A Virulence disease as its file states it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Strain;
use crate::dice::Dice;
use crate::rules::{Damage, Faults};
use crate::time::{Duration, Span};
use crate::words::{Text, is_default};

/// The percentage of survivors whom a disease scars, before its own modifier.
const SCARRED: i32 = 50;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub dc: Dc,
    /// Without one, each outbreak rolls its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strain: Option<u8>,
    #[serde(default = "usual_incubation")]
    pub incubation: Span,
    /// Dealt on each failed save. A common disease has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Vec<Damage>,
    /// Without it, the routes decide.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contagious: Option<Contagion>,
    /// Follows from the disease's routes.
    #[serde(skip)]
    pub passes_by_company: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scar_modifier: i32,
    /// It scars only the wound that let it in, which costs no Cha.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local_scar: bool,
    /// What an onlooker sees, fever or not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symptoms: Text,
    /// Read out when it turns active.
    pub say: Text,
    /// Read out when recovery begins.
    #[serde(default = "usual_mending")]
    pub mending: Text,
}

fn usual_incubation() -> Span {
    Span::new(Dice::d(3), Duration::DAY)
}

fn usual_mending() -> Text {
    Text::new_static("The worst has passed. You are wrung out, and for the first time hungry.")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Dc {
    /// The same for every strain.
    Fixed(i32),
    /// 20 - `d12` + the strain + `modifier`.
    Rolled {
        d12: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        modifier: i32,
    },
}

impl Dc {
    pub(super) fn of(self, strain: Strain) -> i32 {
        match self {
            Self::Fixed(dc) => dc,
            Self::Rolled { d12, modifier } => 20 - d12 + strain.number() + modifier,
        }
    }
}

/// When a host passes the disease on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Contagion {
    pub incubation: Share,
    pub active: Share,
    pub corpse: bool,
}

impl Contagion {
    const NEVER: Self = Self { incubation: Share::Never, active: Share::Never, corpse: false };
}

impl Default for Contagion {
    fn default() -> Self {
        Self { incubation: Share::Half, active: Share::Whole, corpse: false }
    }
}

/// How much of a stage is contagious: the end of incubation, the start of the active stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Share {
    Never,
    Half,
    Whole,
}

impl Definition {
    pub(super) fn check(&self, faults: &mut Faults) {
        match self.dc {
            Dc::Fixed(dc) => faults.dc("dc", dc),
            Dc::Rolled { d12, modifier } => faults.within("dc", |faults| {
                faults.range("d12", d12, 1..=12);
                faults.range("modifier", modifier, -8..=2);
            }),
        }
        if let Some(strain) = self.strain {
            faults.range(
                "strain",
                strain.into(),
                Strain::MILDEST.number()..=Strain::WORST.number(),
            );
        }
        faults.damage(&self.damage);
        faults.range("scar_modifier", self.scar_modifier, -SCARRED..=100 - SCARRED);
        faults.say("say", &self.say);
        faults.say("mending", &self.mending);
    }

    /// Whether any host can pass it on, if only a carrier.
    pub(super) fn spreads(&self) -> bool {
        self.passes_by_company || self.contagious.is_some_and(|when| when != Contagion::NEVER)
    }

    pub(super) fn contagion(&self) -> Contagion {
        if self.spreads() { self.contagious.unwrap_or_default() } else { Contagion::NEVER }
    }

    pub(super) fn saps_abilities(&self) -> bool {
        !self.damage.is_empty()
    }

    /// The total that Relief must exceed.
    pub(super) fn relief_target(&self, strain: Strain, dc: i32) -> i32 {
        if self.saps_abilities() { dc + 20 - strain.number() } else { 50 - 3 * strain.number() }
    }

    /// As a percentage.
    pub(super) fn scar_chance(&self) -> i32 {
        SCARRED + self.scar_modifier
    }
}
