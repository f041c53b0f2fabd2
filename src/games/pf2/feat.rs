//! The feats and class features that bear on disease.

use strum::VariantNames;

use crate::creature::{Creature, Field, OwnKind};
use crate::rules::Attendant;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Feat {
    FastRecovery,
    RobustRecovery,
    Inoculation,
    LegendaryMedic,
    WardMedic,
    WardMedicMaster,
    WardMedicLegendary,
    DivineHealth,
    /// Living in the aura of an ally who has Divine Health.
    DivineAura,
    Juggernaut,
    GreaterJuggernaut,
}

impl Feat {
    pub(super) const FIELD: Field = Field::own(
        "feats",
        "Words such as fast-recovery,juggernaut; none by default",
        OwnKind::Words(Self::VARIANTS),
    );

    pub fn of(self, creature: &Creature) -> bool {
        creature.sheet.lists(Self::FIELD, self as usize)
    }

    pub fn of_helper(self, helper: &Attendant) -> bool {
        helper.creature().is_some_and(|creature| self.of(creature))
    }

    /// How many patients a carer can treat at once.
    pub fn ward(carer: &Creature) -> usize {
        let wards =
            [(Self::WardMedicLegendary, 8), (Self::WardMedicMaster, 4), (Self::WardMedic, 2)];
        wards.into_iter().find(|(feat, _)| feat.of(carer)).map_or(1, |(_, patients)| patients)
    }
}
