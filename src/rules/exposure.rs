//! The circumstances in which a creature meets a disease.

use serde::{Deserialize, Serialize};

use super::Carrier;
use crate::words::{Text, is_default};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Exposure {
    pub dc: Option<i32>,
    /// The carrier's challenge rating, or its Hit Dice.
    pub cr: Option<i32>,
    /// The carrier's Con modifier, or Cha if it has no Con.
    pub modifier: Option<i32>,
    pub strain: Option<u8>,
    pub source: Option<Text>,
    /// It comes from a carrier on the card, or from a case that did.
    pub carried: bool,
    /// Added to the save.
    pub bonus: i32,
    /// The save's total, as a player called it out.
    pub total: Option<i32>,
    /// The save is taken as failed.
    pub forced: bool,
    /// Where to start, with no incubation.
    pub stage: Option<u8>,
    pub manner: Manner,
}

impl Exposure {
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
    pub fn from_case(terms: CaseParams, source: Text) -> Self {
        let CaseParams { dc, cr, strain, carried, .. } = terms;
        Self { dc: Some(dc), cr, strain, carried, source: Some(source), ..Self::default() }
    }
}

/// A circumstance that some ruleset treats specially, and the others ignore.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Manner {
    #[default]
    Ordinary,
    /// Inflicted by a spell.
    Spell,
    /// Met while nursing a patient.
    Tending,
    /// One round in foul air, breath held.
    HeldBreath,
    /// A stranger who may have carried it for years.
    Endemic,
    /// The carrier stays close by.
    Near,
}

/// What sets one case apart from another of the same disease. Contagion passes it on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseParams {
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cr: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub strain: Option<u8>,
    /// The passed saves that end it, where the GM has changed its severity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub successes: Option<u8>,
    /// It runs by the rules that the disease keeps for its carriers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: bool,
}

impl CaseParams {
    pub fn dc(dc: i32) -> Self {
        Self { dc, ..Self::default() }
    }
}
