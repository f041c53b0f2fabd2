//! What a game or a ruleset says of an action beforehand.

use super::CheckSpec;
use crate::text;
use crate::words::Text;

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// It has nothing to do with this disease.
    Unrelated,
    /// It could matter but does not now, and why: "needs remove curse first".
    Unfit(Text),
    Fits(Offer),
}

impl Verdict {
    pub fn unfit(why: impl Into<Text>) -> Self {
        Self::Unfit(why.into())
    }

    pub fn helps(does: impl Into<Text>) -> Self {
        Self::fits(Tone::Helps, does)
    }

    /// The same, but only before the case reaches `stage`.
    pub fn helps_before(stage: u8, does: &str) -> Self {
        Self::Fits(Offer {
            does: text!("{does}, but not from stage {stage}"),
            tone: Tone::Helps,
            dc: None,
            chance: None,
            closing: true,
        })
    }

    pub fn fits(tone: Tone, does: impl Into<Text>) -> Self {
        Self::Fits(Offer { does: does.into(), tone, dc: None, chance: None, closing: false })
    }

    /// Hangs the offer on a check.
    pub fn on(self, check: &CheckSpec) -> Self {
        match self {
            Self::Fits(offer) => {
                Self::Fits(Offer { dc: Some(check.dc), chance: Some(check.chance()), ..offer })
            }
            other => other,
        }
    }

    pub fn with_chance(self, chance: f64) -> Self {
        match self {
            Self::Fits(offer) => Self::Fits(Offer { chance: Some(chance), ..offer }),
            other => other,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// What it does, in a few words: "cures, until stage 3".
    pub does: Text,
    pub tone: Tone,
    pub dc: Option<i32>,
    pub chance: Option<f64>,
    /// Whether it will stop working as the case goes on.
    pub closing: bool,
}

/// In the order that menus list them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Helps,
    Neutral,
    Harms,
    /// The screen asks before doing it.
    Kills,
}
