//! What a disease file says, and what it may not.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::Effect;
use crate::dice::Dice;
use crate::games::fifth::{DEADLY_EXHAUSTION, condition};
use crate::rules::Faults;
use crate::time::{Duration, Span};
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Course {
    #[serde(default, skip_serializing_if = "is_default")]
    pub nature: Nature,
    /// Of the Con save to catch it, and of the later ones unless `later_dc` is given.
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub later_dc: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub catch: Catch,
    #[serde(default, skip_serializing_if = "is_default")]
    pub onset: Span,
    /// Damage dealt at onset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strike: Option<Strike>,
    /// Levels gained at onset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exhaustion: i32,
    /// Borne from onset until the cure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// The exposure names an ability, whose saves have disadvantage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weakens: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub healing: Healing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locks: Vec<Lock>,
    /// When it acts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<Clock>,
    /// Whether a Con save then holds off the toll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub toll: Vec<Toll>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub recovery: Recovery,
    /// What this many failed saves leave behind, until greater restoration.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after_failures: Option<(u8, Text)>,
    /// It ends by itself this long after onset.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Span>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit: Option<Fit>,
    /// Any damage stuns for a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stuns: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spreads: Spreads,
    /// The only kinds that catch it from a patient, if fewer than catch it at all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spreads_to: Vec<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ointment: Option<Ointment>,
    /// After onset, only a spell of this level or more cures it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub least_spell: Option<i32>,
    /// Lesser restoration and heal cure it, even in 2024.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restorable: bool,
    /// Whatever ends the poisoned condition ends it, but only after a passed save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clings: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub immune_for: Option<Duration>,
    /// A maximum of 0 hit points kills, as it always does in 2024.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kills_at_zero: bool,
    /// Those whom it kills crumble.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dust: bool,
    pub say: Text,
    /// Read out each time that it takes its toll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub again: Option<Text>,
}

/// Which cures answer to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Nature {
    /// In 2024, a magical contagion.
    #[default]
    Disease,
    Poison,
    Curse,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Catch {
    #[default]
    Save,
    NoSave,
    /// A pass escapes the disease, and takes half of its `strike`.
    SaveHalves,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub dice: Dice,
    /// The type of damage.
    pub kind: Text,
    /// It leaves at least 1 hit point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spares_last: bool,
    /// The maximum falls by as much.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lowers_max: bool,
}

/// How hit points come back while it lasts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Healing {
    #[default]
    Usual,
    /// Half from Hit Dice, and none from long rests.
    Poor,
    MagicOnly,
    UnderWater,
    Never,
}

/// What stays until the cure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Lock {
    /// The levels gained at onset, against rest and magic alike.
    Exhaustion,
    /// All exhaustion, against long rests.
    ExhaustionAtRest,
    /// What it takes from the maximum, against long rests.
    MaxHp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Clock {
    LongRest,
    Dawn,
    /// The end of each of the patient's turns.
    Turn,
    Every(Duration),
    /// The same, but only while the skin is dry.
    WhileDry(Duration),
}

/// What a failed save costs, or each turn of the clock where there is no save.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Toll {
    /// One level.
    Exhaustion,
    MaxHp(Dice),
    /// The dice, and the type of damage.
    Damage(Dice, Text),
    /// A further -1 to whatever needs sight. It starts at -1, and blinds at this many.
    Sight(u8),
}

/// How saves end it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Recovery {
    #[default]
    Never,
    /// This many passes, in a row or not.
    Passes(u8),
    /// This many passes before as many failures, which end the saves.
    Race(u8),
    /// Each pass lowers the DC, until it reaches 0.
    DcFalls(Dice),
    /// Each pass lifts a level of exhaustion, and one that leaves none cures.
    PassClearsExhaustion,
    /// The same, but it is cured however the last level goes.
    ExhaustionGone,
}

/// A save, or psychic damage and up to a minute of being incapacitated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fit {
    pub on: Trigger,
    pub damage: Dice,
    /// What the table sees, worded to follow the patient's name.
    pub seen: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Trigger {
    /// Damage, or any other great stress.
    Stress,
    /// Damage that is not psychic.
    Damage,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Spreads {
    #[default]
    Never,
    /// Within 10 feet, during a fit.
    InFits,
    /// Within 10 feet.
    Near,
    Touch,
}

/// A remedy from a herbalism kit, with the doses that cure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Ointment {
    /// Each holds off the next toll.
    Halts(u8),
    /// Each suppresses the disease for a day.
    Suppresses(u8),
}

impl Ointment {
    pub fn doses(self) -> u8 {
        let (Self::Halts(doses) | Self::Suppresses(doses)) = self;
        doses
    }
}

/// What a case's stages count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ladder {
    Exhaustion,
    /// The penalty to sight, up to this.
    Sight(u8),
    /// Still saving, and then fixed after this many failures.
    Race(u8),
    Flat,
}

impl Course {
    pub(super) fn blinds_at(&self) -> Option<u8> {
        self.toll.iter().find_map(|toll| if let Toll::Sight(at) = toll { Some(*at) } else { None })
    }

    pub(super) fn ladder(&self) -> Ladder {
        match (&self.recovery, self.blinds_at()) {
            (Recovery::Race(count), _) => Ladder::Race(*count),
            (_, Some(at)) => Ladder::Sight(at),
            _ if self.toll.contains(&Toll::Exhaustion) => Ladder::Exhaustion,
            _ => Ladder::Flat,
        }
    }

    pub(super) fn last_stage(&self) -> u8 {
        match self.ladder() {
            Ladder::Exhaustion => DEADLY_EXHAUSTION as u8 - 1,
            Ladder::Sight(at) => at,
            Ladder::Race(_) => 2,
            Ladder::Flat => 1,
        }
    }

    pub(super) fn validate(&self, faults: &mut Faults) {
        faults.dc("dc", self.dc);
        faults.dc("later_dc", self.later_dc.unwrap_or(1));
        faults.range("exhaustion", self.exhaustion, 0..=DEADLY_EXHAUSTION - 1);
        faults.range("least_spell", self.least_spell.unwrap_or(1), 1..=9);
        faults.effects("effects", &self.effects);
        let counted = self.effects.iter().any(|it| it.condition() == Some(condition::EXHAUSTION));
        faults.require(!counted, "effects", "exhaustion has a field of its own: exhaustion: 1");
        faults.say("say", &self.say);
        if let Some(again) = &self.again {
            faults.say("again", again);
        }
        if let Some(strike) = &self.strike {
            faults.harm("strike.dice", &strike.dice);
        }
        let halves = self.catch == Catch::SaveHalves;
        faults.require(
            !halves || self.strike.is_some(),
            "catch",
            "SaveHalves needs a strike to halve",
        );
        if let Some(fit) = &self.fit {
            faults.harm("fit.damage", &fit.damage);
            faults.say("fit.seen", &fit.seen);
        }
        let in_fits = self.spreads == Spreads::InFits;
        faults.require(!in_fits || self.fit.is_some(), "spreads", "InFits needs a fit");
        let fixed = self.locks.contains(&Lock::Exhaustion);
        faults.require(
            !fixed || self.exhaustion > 0,
            "locks",
            "Exhaustion needs exhaustion: 1 or more",
        );
        if let Some(ointment) = self.ointment {
            faults.range("ointment", ointment.doses().into(), 1..=99);
        }
        self.validate_clock(faults);
        self.validate_recovery(faults, fixed);
    }

    fn validate_clock(&self, faults: &mut Faults) {
        if let Some(Clock::Every(gap) | Clock::WhileDry(gap)) = self.clock {
            faults.interval("clock", gap);
        }
        let acts = self.saves || !self.toll.is_empty();
        faults.require(!acts || self.clock.is_some(), "clock", "is needed for saves or a toll");
        faults.require(acts || self.clock.is_none(), "clock", "needs saves: true, or a toll");
        for (index, toll) in self.toll.iter().enumerate() {
            let field = format!("toll[{index}]");
            match toll {
                Toll::MaxHp(dice) | Toll::Damage(dice, _) => faults.harm(field, dice),
                Toll::Sight(at) => faults.range(&field, (*at).into(), 2..=20),
                Toll::Exhaustion => {}
            }
        }
    }

    fn validate_recovery(&self, faults: &mut Faults, fixed: bool) {
        let never = self.recovery == Recovery::Never;
        faults.require(never || self.saves, "recovery", "needs saves: true");
        match &self.recovery {
            Recovery::Never => {}
            Recovery::Passes(count) | Recovery::Race(count) => {
                faults.range("recovery", (*count).into(), 1..=20);
            }
            Recovery::DcFalls(dice) => {
                faults.require(
                    *dice.range().start() > 0,
                    "recovery",
                    "must lower the DC by 1 or more",
                );
            }
            Recovery::PassClearsExhaustion | Recovery::ExhaustionGone => {
                faults.require(self.exhaustion > 0, "recovery", "needs exhaustion: 1 or more");
                faults.require(!fixed, "recovery", "can never come while exhaustion is locked");
            }
        }
        if let Some((count, mark)) = &self.after_failures {
            faults.require(self.saves, "after_failures", "needs saves: true");
            faults.range("after_failures", (*count).into(), 1..=99);
            faults.say("after_failures", mark);
        }
    }
}
