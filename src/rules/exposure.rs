//! The circumstances in which a creature meets a disease.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Carrier, RulesetInfo};
use crate::params::{Args, Holds, Param};
use crate::time::Duration;
use crate::words::{Text, Word, is_default};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exposure {
    pub dc: Option<i32>,
    /// The carrier's challenge rating, or its Hit Dice.
    pub cr: Option<i32>,
    /// The carrier's Con modifier, or Cha if it has no Con.
    pub modifier: Option<i32>,
    /// Which variety of the disease, where its ruleset tells them apart.
    pub variety: Option<u8>,
    pub source: Option<Text>,
    /// It comes from a carrier on the card, or from a case that did.
    pub carried: bool,
    /// Added to the save.
    pub bonus: i32,
    /// The save's total, as a player called it out.
    pub total: Option<i32>,
    /// The save is taken as failed.
    pub forced: bool,
    /// A forced save fails as badly as a real one might, and not in the mildest way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sampled: bool,
    /// Where to start, with no incubation.
    pub stage: Option<u8>,
    pub manner: Manner,
    /// How long ago it happened, where the GM enters it late.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ago: Option<Duration>,
    /// In place of the roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub incubation: Option<Duration>,
}

impl Exposure {
    pub const FROM: Param = Param::new("from", "carrier", Holds::Text);
    pub const TOTAL: Param =
        Param::new("total", "save's total, if the player called it out", Holds::BONUS);
    pub const STAGE: Param =
        Param::new("stage", "stage to start at, with no incubation", Holds::Number(0, 99));
    pub const AGO: Param = Param::new("ago", "time since it happened", Holds::Duration);
    pub const INCUBATION: Param =
        Param::new("incubation", "incubation, in place of a roll", Holds::Duration);
    pub const CR: Param = Param::new("cr", "carrier's challenge rating", Holds::Number(0, 999));
    /// Stands for [`Self::CR`] in a game whose diseases have levels.
    pub const LEVEL: Param =
        Param::new("disease-level", "level of the disease", Holds::Number(-1, 99));
    pub const MODIFIER: Param = Param::new("mod", "carrier's Con modifier", Holds::Number(-99, 99));

    /// The option that names one of a ruleset's [`Manner`]s.
    pub const fn how(manners: &'static [&'static str]) -> Param {
        Param::new("how", "manner of it", Holds::Choice(manners))
    }

    /// The options of an exposure under any ruleset. One that is `forced` has no save.
    pub fn common(forced: bool) -> impl Iterator<Item = Param> + Clone {
        let saving: &[Param] = if forced {
            &[Self::STAGE]
        } else {
            const { &[Self::TOTAL, Param::BONUS.about("bonus to the save")] }
        };
        let own = [
            Param::DC.about("DC, in place of the disease's own"),
            Self::FROM,
            Self::AGO,
            Self::INCUBATION,
        ];
        saving.iter().copied().chain(own)
    }

    /// Those, and the ruleset's own.
    pub fn params(ruleset: &RulesetInfo, forced: bool) -> impl Iterator<Item = Param> + Clone {
        Self::common(forced).chain(ruleset.variety).chain(ruleset.exposure.iter().copied())
    }

    pub fn from_args(args: &Args, ruleset: &RulesetInfo, forced: bool) -> Self {
        let small = |param| args.number(param).and_then(|number| u8::try_from(number).ok());
        Self {
            dc: args.number(Param::DC),
            cr: args.number(Self::CR).or(args.number(Self::LEVEL)),
            modifier: args.number(Self::MODIFIER),
            variety: ruleset.variety.and_then(small),
            source: args.text(Self::FROM).cloned(),
            carried: false,
            bonus: args.number(Param::BONUS).unwrap_or(0),
            total: args.number(Self::TOTAL),
            forced,
            sampled: false,
            stage: small(Self::STAGE),
            manner: args.word(Self::how(&[])).map(Manner).unwrap_or_default(),
            ago: args.duration(Self::AGO),
            incubation: args.duration(Self::INCUBATION),
        }
    }

    pub fn from_carrier(carrier: &Carrier) -> Self {
        let Carrier { name, dc, cr, modifier, .. } = carrier.clone();
        Self { dc, cr, modifier, source: Some(name), carried: true, ..Self::default() }
    }

    /// `base` + half the carrier's challenge rating + its modifier, if either of those is given.
    pub fn carriers_dc(&self, base: i32, usual_cr: Option<i32>) -> Option<i32> {
        let dc = base + self.cr.or(usual_cr).unwrap_or(0) / 2 + self.modifier.unwrap_or(0);
        (self.cr.is_some() || self.modifier.is_some()).then_some(dc.max(1))
    }

    /// The exposure that a running case gives to others.
    pub fn from_case(params: CaseParams, source: Text) -> Self {
        let CaseParams { dc, cr, variety, carried, .. } = params;
        Self { dc: Some(dc), cr, variety, carried, source: Some(source), ..Self::default() }
    }
}

/// A circumstance of an exposure. A ruleset may declare more of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manner(pub Word);

impl Manner {
    pub const ORDINARY: Self = Self(Word("ordinary"));
    /// Inflicted by a spell.
    pub const SPELL: Self = Self(Word("spell"));
    /// Met while nursing a patient.
    pub const TENDING: Self = Self(Word("tending"));
}

impl Default for Manner {
    fn default() -> Self {
        Self::ORDINARY
    }
}

/// The exposure that a spell makes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Inflicted {
    pub exposure: Exposure,
    /// The DC of the saves after the first, if not the disease's own.
    pub later_dc: Option<i32>,
}

/// What sets one case apart from another of the same disease. Contagion passes it on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseParams {
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cr: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variety: Option<u8>,
    /// The passed saves that end it, where the GM has changed its severity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub successes: Option<u8>,
    /// It runs by the rules that the disease keeps for its carriers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: bool,
    /// It spreads, whether or not the disease does as a rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub catching: bool,
}

impl CaseParams {
    /// Stands for the DC of something that allows no save.
    pub const NO_DC: i32 = 1;

    pub fn dc(dc: i32) -> Self {
        Self { dc, ..Self::default() }
    }
}
