//! A creature: its sheet, the harm it has taken, and the figures that follow from both.

mod ability;
mod corpse;
mod effect;
mod figures;
mod harm;
mod orders;
mod sheet;

use std::fmt::{self, Display};
use std::sync::Arc;

pub use ability::{Ability, Save, modifier};
pub use corpse::{Body, Corpse, Revival};
pub use effect::{ActiveEffect, Bar, Condition, Effect, Lift, Roll, Until};
pub use harm::{Harm, Hurt};
pub use orders::{Drug, Helper, Orders, Regimen, Routine};
use serde::{Deserialize, Serialize};
pub use sheet::{Edit, Field, FieldError, Immune, Sheet};

use crate::words::{Text, is_default};

/// Stays with a creature through renames, and is never given to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CreatureId(pub u32);

/// A disease under one ruleset, such as `staged/filth-fever`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DiseaseId(pub Text);

impl DiseaseId {
    /// The part after the ruleset.
    pub fn slug(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(_, slug)| slug)
    }
}

impl Display for DiseaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The disease behind some harm, if one was.
pub type Cause = Option<DiseaseId>;

/// What a past bout left behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Immunity {
    /// Never again, by any means.
    Lifelong,
    /// To every strain, unless a spell inflicts it.
    Complete,
    Strain(u8),
    /// +2 on saves against one strain.
    Resistance(u8),
}

impl Display for Immunity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lifelong => f.write_str("immune for life"),
            Self::Complete => f.write_str("immune to every strain"),
            Self::Strain(strain) => write!(f, "immune to strain {strain}"),
            Self::Resistance(strain) => write!(f, "+2 against strain {strain}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub id: CreatureId,
    /// Shared, because it changes far less often than the creature is copied.
    pub sheet: Arc<Sheet>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub harm: Harm,
    /// The hit points that a loss of Con would have taken, had they not been the last.
    #[serde(default, skip_serializing_if = "is_default")]
    spared_hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub afflictions: Vec<ActiveEffect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: Orders,
    #[serde(default, skip_serializing_if = "is_default")]
    pub immunities: Vec<(DiseaseId, Immunity)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub corpse: Option<Box<Corpse>>,
}

impl Creature {
    pub fn new(id: CreatureId, sheet: Sheet) -> Self {
        Self {
            id,
            sheet: Arc::new(sheet),
            harm: Harm::default(),
            spared_hp: 0,
            afflictions: Vec::new(),
            orders: Orders::default(),
            immunities: Vec::new(),
            corpse: None,
        }
    }

    /// The same sheet, with nothing wrong.
    pub fn in_health(&self) -> Self {
        Self { sheet: self.sheet.clone(), ..Self::new(self.id, Sheet::default()) }
    }

    pub fn name(&self) -> &Text {
        &self.sheet.name
    }

    pub fn is_alive(&self) -> bool {
        self.corpse.is_none()
    }

    pub fn is_resting(&self) -> bool {
        self.orders.resting_since.is_some()
    }

    pub fn immunities_to(&self, disease: &DiseaseId) -> impl Iterator<Item = Immunity> {
        self.immunities.iter().filter(move |(to, _)| to == disease).map(|(_, immunity)| *immunity)
    }
}
