//! The spells that touch disease, and what each does where no ruleset says otherwise.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::creature::{Ability, Lift};
use crate::dice::Dice;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum Spell {
    RemoveDisease,
    Heal,
    RemoveCurse,
    BreakEnchantment,
    Bless,
    CureLightWounds,
    CureModerateWounds,
    CureSeriousWounds,
    CureCriticalWounds,
    LesserRestoration,
    Restoration,
    GreaterRestoration,
    RemoveBlindness,
    Regenerate,
    NeutralizePoison,
    EndureElements,
    ProtectionFromDisease,
    ChillMetal,
    SlowDisease,
    ImproveDiseaseRecovery,
    AccelerateDisease,
    Contagion,
    HeroesFeast,
    LimitedWish,
    MassHeal,
    Wish,
    Miracle,
    RaiseDead,
    Resurrection,
    TrueResurrection,
}

impl Spell {
    /// Remove disease, or a spell that acts as it.
    pub fn removes_disease(self) -> bool {
        matches!(self, Self::RemoveDisease | Self::LimitedWish | Self::HeroesFeast)
    }

    /// Heal, or a spell that acts as it.
    pub fn heals(self) -> bool {
        matches!(self, Self::Heal | Self::MassHeal | Self::Wish | Self::Miracle)
    }

    /// Whether it ends a case whose ruleset has no objection.
    pub fn cures(self) -> bool {
        self.removes_disease() || self.heals()
    }

    pub fn breaks_curses(self) -> bool {
        matches!(self, Self::RemoveCurse | Self::BreakEnchantment)
    }

    pub fn revives(self) -> bool {
        matches!(self, Self::RaiseDead | Self::Resurrection | Self::TrueResurrection)
    }

    pub fn lifts(self, lift: Lift) -> bool {
        match lift {
            Lift::RemoveBlindness => self == Self::RemoveBlindness || self.heals(),
            Lift::Regenerate => self == Self::Regenerate,
            Lift::Restoration => matches!(self, Self::Restoration | Self::GreaterRestoration),
            Lift::GreaterRestoration => self == Self::GreaterRestoration,
            Lift::Heal => self.heals(),
        }
    }

    /// The level at which a cleric first casts it, for when no caster is named.
    pub fn least_caster_level(self) -> i32 {
        match self {
            Self::CureModerateWounds => 3,
            Self::CureSeriousWounds | Self::RemoveCurse => 5,
            Self::CureCriticalWounds => 7,
            Self::BreakEnchantment => 9,
            Self::Heal => 11,
            Self::MassHeal | Self::Wish | Self::Miracle => 17,
            _ => 1,
        }
    }

    /// The hit points that a cure-wounds spell restores.
    pub fn cure_dice(self, caster_level: i32) -> Option<Dice> {
        let rank = match self {
            Self::CureLightWounds => 1,
            Self::CureModerateWounds => 2,
            Self::CureSeriousWounds => 3,
            Self::CureCriticalWounds => 4,
            _ => return None,
        };
        Some(Dice::new(rank, 8, caster_level.min(5 * rank as i32)))
    }
}

/// Whose spell list a harmful disease spell is cast from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Casters {
    #[default]
    Cleric,
    Druid,
    Blackguard,
    Wizard,
    Sorcerer,
}

impl Casters {
    /// The level of Contagion on this list.
    pub fn contagion_level(self) -> i32 {
        if matches!(self, Self::Wizard | Self::Sorcerer) { 2 } else { 1 }
    }

    /// The DC of Accelerate Disease, one level higher, before the caster's modifier.
    pub fn accelerate_dc(self) -> i32 {
        10 + self.contagion_level() + 1
    }

    pub fn ability(self) -> Ability {
        match self {
            Self::Wizard => Ability::Int,
            Self::Sorcerer => Ability::Cha,
            _ => Ability::Wis,
        }
    }
}
