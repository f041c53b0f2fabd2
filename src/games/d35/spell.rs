//! The spells that touch disease, and what kind of thing each does.

use strum::VariantArray;

use super::condition::{
    BLINDED, CONFUSED, DAZED, DAZZLED, DEAFENED, EXHAUSTED, FATIGUED, NAUSEATED, SICKENED, STUNNED,
};
use crate::actions;
use crate::creature::{Ability, Condition, Lift};
use crate::dice::Dice;
use crate::params::{Holds, Param};
use crate::rules::{ActionRequest, ActionSpec, Exposure, Inflicted, Manner, Tone};
use crate::time::Duration;

pub(super) const AMOUNT: Param = Param::new("amount", "points rolled", Holds::POINTS);
pub(super) const ABILITY: Param =
    Param::new("ability", "ability", Holds::Choice(&["str", "dex", "con", "int", "wis", "cha"]));
const SLOT: Param = Param::new("slot", "spell level", Holds::Number(1, 99));
const ROLLED: &[Param] = &[AMOUNT.usual()];
const BY_LEVEL: &[Param] = &[Param::CASTER_LEVEL.usual(), AMOUNT];

const NO_WOUND: &str = "there is no wound that it can close";
const NOTHING_TO_RESTORE: &str = "there is nothing that it can restore";

const fn spell(word: &'static str, least_level: i32) -> ActionSpec {
    ActionSpec::spell(word, least_level)
}

actions! {
    pub enum Spell {
        RemoveCurse = spell("remove-curse", 5).idle("there is no curse to break").takes(&[Param::CASTER_LEVEL.usual()]).suggested(),
        Bless = spell("bless", 1).suggested(),
        NeutralizePoison = spell("neutralize-poison", 7).idle("there is no poison at work").suggested(),
        RemoveDisease = spell("remove-disease", 5).also(&["cure-disease"]).suggested(),
        Heal = spell("heal", 11).takes(BY_LEVEL).suggested(),
        BreakEnchantment = spell("break-enchantment", 9).idle("there is no curse to break").takes(&[Param::CASTER_LEVEL.usual()]),
        CureLightWounds = spell("cure-light-wounds", 1).idle(NO_WOUND).takes(ROLLED),
        CureModerateWounds = spell("cure-moderate-wounds", 3).idle(NO_WOUND).takes(ROLLED),
        CureSeriousWounds = spell("cure-serious-wounds", 5).idle(NO_WOUND).takes(ROLLED),
        CureCriticalWounds = spell("cure-critical-wounds", 7).idle(NO_WOUND).takes(ROLLED),
        LesserRestoration = spell("lesser-restoration", 3).idle(NOTHING_TO_RESTORE).takes(&[AMOUNT.usual(), ABILITY]),
        Restoration = spell("restoration", 7).idle(NOTHING_TO_RESTORE).takes(&[ABILITY]),
        GreaterRestoration = spell("greater-restoration", 13).idle(NOTHING_TO_RESTORE).suggested(),
        RemoveBlindness = spell("remove-blindness", 5).idle("there is no blindness to lift").also(&["remove-blindness-deafness"]),
        Regenerate = spell("regenerate", 13).idle("there is nothing to regrow").takes(ROLLED),
        EndureElements = spell("endure-elements", 1)
            .always(Tone::Neutral, "a day of comfort in heat and cold")
            ,
        ProtectionFromDisease =
            spell("protection-from-disease", 1)
            .always(Tone::Neutral, "a day's bonus against infection")
            .takes(&[AMOUNT.about("bonus").required().also("bonus")]),
        ChillMetal = spell("chill-metal", 1)
            .always(Tone::Harms, "deals cold damage")
            .takes(&[AMOUNT.about("cold damage").required()]),
        Contagion = spell("contagion", 1)
            .always(Tone::Harms, "inflicts a disease")
            .takes(&[Param::DISEASE, SLOT, Casters::PARAM, Param::DC]),
        HeroesFeast = spell("heroes-feast", 11).for_many(),
        LimitedWish = spell("limited-wish", 13),
        MassHeal = spell("mass-heal", 17).for_many().takes(BY_LEVEL),
        Wish = spell("wish", 17).takes(BY_LEVEL),
        Miracle = spell("miracle", 17).takes(BY_LEVEL),
        RaiseDead = spell("raise-dead", 9).takes(&[Param::CASTER_LEVEL.usual()]),
        Resurrection = spell("resurrection", 13),
        TrueResurrection = spell("true-resurrection", 17),
    }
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
        match self {
            _ if self.heals() => &[
                BLINDED, CONFUSED, DAZED, DAZZLED, DEAFENED, EXHAUSTED, FATIGUED, NAUSEATED,
                SICKENED, STUNNED,
            ],
            Self::LesserRestoration
            | Self::Restoration
            | Self::GreaterRestoration
            | Self::Regenerate => &[EXHAUSTED, FATIGUED],
            Self::RemoveBlindness => &[BLINDED, DEAFENED],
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, VariantArray)]
pub enum Casters {
    #[default]
    Cleric,
    Druid,
    Blackguard,
    Wizard,
    Sorcerer,
}

impl Casters {
    pub const PARAM: Param = Param::new(
        "class",
        "caster's class",
        Holds::Choice(&["cleric", "druid", "blackguard", "wizard", "sorcerer"]),
    );

    fn of(act: &ActionRequest) -> Self {
        act.args.choice(Self::PARAM).unwrap_or_default()
    }

    /// The level at which the act's caster has a spell that a cleric has at `divine`.
    pub fn level(act: &ActionRequest, divine: i32) -> i32 {
        divine + i32::from(matches!(Self::of(act), Self::Wizard | Self::Sorcerer))
    }

    /// The DC of the act's spell in this slot, unless the GM has given one.
    pub fn dc(act: &ActionRequest, slot: i32) -> i32 {
        let ability = match Self::of(act) {
            Self::Wizard => Ability::Int,
            Self::Sorcerer => Ability::Cha,
            _ => Ability::Wis,
        };
        let modifier = act.by.as_ref().map_or(0, |caster| caster.modifier(ability));
        act.args.number(Param::DC).unwrap_or(10 + slot + modifier)
    }
}

/// What contagion does as a cleric's spell of this `level`: a stage more for each level over it.
pub fn contagion(
    act: &ActionRequest,
    level: i32,
    last_stage: u8,
) -> Result<Inflicted, &'static str> {
    let level = Casters::level(act, level);
    let slot = act.args.number(SLOT).unwrap_or(level);
    if slot < level {
        return Err("that slot is under the spell's level for the class");
    }
    let (dc, stage) = (Casters::dc(act, slot), (1 + slot - level).min(last_stage.into()) as u8);
    let exposure =
        Exposure { dc: Some(dc), stage: Some(stage), manner: Manner::SPELL, ..Exposure::default() };
    Ok(Inflicted { exposure, later_dc: Some(dc) })
}
