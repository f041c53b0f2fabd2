//! A creature: its sheet, the harm it has taken, and the figures that follow from both.

mod ability;
mod arithmetic;
mod corpse;
mod effect;
mod figures;
mod harm;
mod orders;
mod sheet;
mod terms;

use std::sync::Arc;

pub use ability::{Ability, Save, modifier};
pub use arithmetic::{Arithmetic, Rulebook};
pub use corpse::{Body, Corpse, Revival};
pub use effect::{ActiveEffect, Bar, Condition, Effect, Lift, Roll, Tests, Until};
pub use harm::{Energy, Harm, Hurt, Loss};
pub use orders::Orders;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use sheet::{Edge, Edit, Field, FieldError, Immune, OwnKind, Sheet, Slot};

pub use terms::Terms;

pub use crate::ids::{Cause, CreatureId, DiseaseId, Helper};
use crate::words::Text;

/// What a past bout left behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Immunity {
    /// Never again, by any means.
    Lifelong,
    /// To every variety, unless a spell inflicts it.
    Complete,
    Variety(u8),
    /// +2 on saves against one variety.
    Resistance(u8),
}

impl Immunity {
    /// `variety` is what the disease's ruleset calls one.
    pub fn words(self, variety: &str) -> String {
        match self {
            Self::Lifelong => "immune for life".into(),
            Self::Complete => format!("immune to every {variety}"),
            Self::Variety(number) => format!("immune to {variety} {number}"),
            Self::Resistance(number) => format!("+2 against {variety} {number}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Creature {
    pub id: CreatureId,
    pub game: Rulebook,
    /// Shared, because it changes far less often than the creature is copied.
    pub sheet: Arc<Sheet>,
    pub harm: Harm,
    /// The hit points that a loss of Con would have taken, had they not been the last.
    pub spared_hp: i32,
    pub active_effects: Vec<ActiveEffect>,
    pub orders: Orders,
    pub immunities: Vec<(DiseaseId, Immunity)>,
    pub corpse: Option<Box<Corpse>>,
}

impl Creature {
    pub fn new(id: CreatureId, game: Rulebook, sheet: impl Into<Arc<Sheet>>) -> Self {
        let (harm, spared_hp, active_effects, orders, immunities, corpse) = Default::default();
        let sheet = sheet.into();
        Self { id, game, sheet, harm, spared_hp, active_effects, orders, immunities, corpse }
    }

    /// The same sheet, with nothing wrong.
    pub fn in_health(&self) -> Self {
        Self::new(self.id, self.game, self.sheet.clone())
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
