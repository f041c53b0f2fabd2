//! Weapons smeared with something diseased, as the Onset rules have them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CreatureContext, Route};
use crate::creature::DiseaseId;
use crate::dice::Dice;
use crate::time::{Duration, Instant};
use crate::words::{Text, is_default};

const CARRIES: i32 = 50;
const WIELDERS_RISK: i32 = 10;
const KEEPS: Duration = Duration::days(2);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Coating {
    pub weapon: Text,
    pub disease: DiseaseId,
    /// Whether the smear really held the disease.
    pub live: bool,
    pub until: Instant,
    /// Whether handling it can infect: a contact disease, on anything but arrows or bolts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub risky: bool,
    /// The wielder has run the risk in this encounter.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wielded: bool,
}

impl Coating {
    /// Whether a wound can let in a disease of these routes.
    pub fn suits(routes: &[Route]) -> bool {
        routes.iter().any(|route| matches!(route, Route::Injury | Route::Contact))
    }

    /// Smears a weapon with the disease of this `name`. Unless the source is `sure` to be infected,
    /// it may carry nothing.
    pub fn smear(
        weapon: Text,
        disease: DiseaseId,
        name: &str,
        risky: bool,
        sure: bool,
        cx: &mut CreatureContext,
    ) -> Self {
        let live = sure || cx.roll("whether the smear is infected", &Dice::d(100)) <= CARRIES;
        let carries = if live { "carries" } else { "failed to pick up" };
        cx.remark(format_args!("coats the {weapon}, which {carries} {name}"));
        let until = cx.now() + KEEPS;
        Self { weapon, disease, live, until, risky, wielded: false }
    }

    /// Rolls the wielder's risk, once an encounter, and says whether they are exposed.
    pub fn wield(&mut self, cx: &mut CreatureContext) -> bool {
        cx.open_encounter();
        let first = !std::mem::replace(&mut self.wielded, true);
        first
            && self.live
            && self.risky
            && cx.roll("the wielder's risk", &Dice::d(100)) <= WIELDERS_RISK
    }
}
