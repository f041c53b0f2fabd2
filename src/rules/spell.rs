//! The spells that touch disease, and what each does where no ruleset says otherwise.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::RulesetId;
use crate::creature::{Ability, Condition, Lift};
use crate::dice::Dice;
use crate::time::Duration;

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

    /// How long ago a creature may have died for the spell to bring it back.
    pub fn reach(self, caster_level: i32) -> Duration {
        let a_level = if self == Self::RaiseDead { Duration::DAY } else { Duration::YEAR * 10 };
        Duration::from_seconds(a_level.seconds() * i64::from(caster_level))
    }

    /// Whether it is of the healing subschool, which some curses resist.
    pub fn is_healing(self) -> bool {
        self.cure_dice(0).is_some()
            || self.revives()
            || matches!(
                self,
                Self::RemoveDisease
                    | Self::Heal
                    | Self::MassHeal
                    | Self::LesserRestoration
                    | Self::Restoration
                    | Self::GreaterRestoration
                    | Self::RemoveBlindness
                    | Self::Regenerate
                    | Self::NeutralizePoison
            )
    }

    /// The conditions that it ends. Lesser restoration leaves fatigue in place of exhaustion.
    pub fn ends(self) -> &'static [Condition] {
        use Condition::{
            Blinded, Confused, Dazed, Dazzled, Deafened, Exhausted, Fatigued, Nauseated, Sickened,
            Stunned,
        };
        match self {
            _ if self.heals() => &[
                Blinded, Confused, Dazed, Dazzled, Deafened, Exhausted, Fatigued, Nauseated,
                Sickened, Stunned,
            ],
            Self::LesserRestoration
            | Self::Restoration
            | Self::GreaterRestoration
            | Self::Regenerate => &[Exhausted, Fatigued],
            Self::RemoveBlindness => &[Blinded, Deafened],
            _ => &[],
        }
    }

    /// The hit points that heal, or a spell that acts as it, restores.
    pub fn heal_points(self, caster_level: i32) -> i32 {
        (10 * caster_level).min(if self == Self::MassHeal { 250 } else { 150 })
    }

    pub fn regenerate_dice(caster_level: i32) -> Dice {
        Dice::new(4, 8, caster_level.min(35))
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
            Self::CureModerateWounds | Self::LesserRestoration => 3,
            Self::CureSeriousWounds
            | Self::RemoveCurse
            | Self::RemoveDisease
            | Self::RemoveBlindness => 5,
            Self::CureCriticalWounds | Self::Restoration | Self::NeutralizePoison => 7,
            Self::BreakEnchantment | Self::RaiseDead => 9,
            Self::Heal => 11,
            Self::Regenerate | Self::GreaterRestoration | Self::Resurrection => 13,
            Self::MassHeal | Self::Wish | Self::Miracle | Self::TrueResurrection => 17,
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
    /// The level of Contagion on this list. Tracks has a lower one than the core rules.
    pub fn contagion_level(self, ruleset: RulesetId) -> i32 {
        let divine = if ruleset == RulesetId::Srd { 3 } else { 1 };
        divine + i32::from(matches!(self, Self::Wizard | Self::Sorcerer))
    }

    /// The DC of Accelerate Disease, one level higher, before the caster's modifier.
    pub fn accelerate_dc(self) -> i32 {
        10 + self.contagion_level(RulesetId::Tracks) + 1
    }

    pub fn ability(self) -> Ability {
        match self {
            Self::Wizard => Ability::Int,
            Self::Sorcerer => Ability::Cha,
            _ => Ability::Wis,
        }
    }
}
