//! d20 rolls against a DC: one type to pose them, one to decide them, one to record them.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::creature::{Ability, Cause, Creature, CreatureId, Roll, Save};
use crate::words::{Text, is_default};

/// What is being rolled. Only saves treat a natural 1 or 20 specially.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
pub enum CheckKind {
    Fort,
    Reflex,
    Will,
    Heal,
    #[strum(to_string = "Caster level")]
    CasterLevel,
    Str,
    Con,
    Balance,
    #[strum(to_string = "END")]
    End,
    Medicine,
    Alchemy,
}

impl From<Save> for CheckKind {
    fn from(save: Save) -> Self {
        [Self::Fort, Self::Reflex, Self::Will][save as usize]
    }
}

/// A check that is yet to be rolled. The same value gives a menu its chance and the engine its roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckSpec {
    pub trial: CheckKind,
    pub dc: i32,
    /// The total bonus, named modifiers included.
    pub bonus: i32,
    pub why: &'static str,
    pub(super) modifiers: ArrayVec<(&'static str, i32), 6>,
    /// Someone other than the patient, and whether their player rolls it.
    pub(super) by: Option<(Option<Text>, bool)>,
    pub(super) assumed: bool,
    pub(super) worse_of_two: bool,
    pub(super) total: Option<i32>,
}

impl CheckSpec {
    /// A roll by the patient. `why` finishes the sentence in the log: "to recover".
    pub fn new(trial: CheckKind, bonus: i32, dc: i32, why: &'static str) -> Self {
        let modifiers = ArrayVec::new();
        Self {
            trial,
            dc,
            bonus,
            why,
            modifiers,
            by: None,
            assumed: false,
            worse_of_two: false,
            total: None,
        }
    }

    /// A saving throw, leaving out the passing effects of `sparing`.
    pub fn save(
        creature: &Creature,
        save: Save,
        sparing: &Cause,
        dc: i32,
        why: &'static str,
    ) -> Self {
        Self::new(save.into(), creature.save_sparing(save, sparing), dc, why)
            .assumed(creature.sheet.typed_save(save).is_none())
    }

    /// A plain Str or Con check.
    pub fn ability(creature: &Creature, ability: Ability, dc: i32, why: &'static str) -> Self {
        let trial = if ability == Ability::Str { CheckKind::Str } else { CheckKind::Con };
        let bonus = creature.modifier(ability) + creature.adjustment(Roll::AbilityChecks, &None);
        Self::new(trial, bonus, dc, why)
    }

    /// Adds a modifier that the log will name.
    pub fn plus(mut self, name: &'static str, by: i32) -> Self {
        self.bonus += by;
        if by != 0 {
            // Past six the sum is still right, and only a name is lost.
            self.modifiers.try_push((name, by)).ok();
        }
        self
    }

    pub fn worse_of_two(self, worse_of_two: bool) -> Self {
        Self { worse_of_two, ..self }
    }

    /// Takes a total that a player called out in place of a roll.
    pub fn called(self, total: Option<i32>) -> Self {
        Self { total, ..self }
    }

    /// Marks a bonus that rests on a default.
    pub fn assumed(self, assumed: bool) -> Self {
        Self { assumed, ..self }
    }

    pub(super) fn outcome(&self, face: i32) -> Outcome {
        let margin = face + self.bonus - self.dc;
        let is_save = matches!(self.trial, CheckKind::Fort | CheckKind::Reflex | CheckKind::Will);
        let passed = if is_save && matches!(face, 1 | 20) { face == 20 } else { margin >= 0 };
        Outcome { passed, margin, natural: Some(face) }
    }

    /// The chance to pass, from 0 to 1.
    pub fn chance(&self) -> f64 {
        self.chance_of(|outcome| outcome.passed)
    }

    pub fn chance_of(&self, wanted: impl Fn(Outcome) -> bool) -> f64 {
        // Of 400 pairs of d20s, 41 - 2n have n as the lower.
        let weight = |face| if self.worse_of_two { 41 - 2 * face } else { 20 };
        let pairs: i32 = (1..=20).filter(|&face| wanted(self.outcome(face))).map(weight).sum();
        f64::from(pairs) / 400.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub passed: bool,
    /// The total less the DC. A natural 1 or 20 on a save can disagree with it.
    pub margin: i32,
    /// The die's face, unless a total was called or the GM overruled the roll.
    pub natural: Option<i32>,
}

/// A check as the log keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckRecord {
    pub trial: CheckKind,
    pub why: Text,
    /// For a called total, whatever the bonus leaves of it.
    pub die: i32,
    pub bonus: i32,
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed: bool,
    /// The named parts of the bonus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Box<[(Text, i32)]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// The bonus rests on a default, since the sheet gives none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assumed: bool,
}

/// Where a result came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    #[default]
    Rolled,
    Called,
    Rerolled,
    Overruled,
}

/// The figures of whoever is helping a patient, as they stand now.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Attendant {
    /// `None` for someone off the roster.
    pub who: Option<(CreatureId, Text)>,
    pub heal: i32,
    pub medicine: i32,
    pub alchemy: Option<i32>,
    rolls_own: bool,
    assumed: bool,
}

impl Attendant {
    pub fn bare(bonus: i32) -> Self {
        Self { heal: bonus, medicine: bonus, ..Self::default() }
    }

    pub fn of(creature: &Creature) -> Self {
        let sheet = &creature.sheet;
        let heal = creature.skill(sheet.heal(), Ability::Wis);
        Self {
            who: Some((creature.id, sheet.name.clone())),
            heal,
            medicine: sheet.medicine().map_or(heal, |skill| creature.skill(skill, Ability::Int)),
            alchemy: sheet.alchemy().map(|skill| creature.skill(skill, Ability::Int)),
            rolls_own: sheet.rolls_own(),
            assumed: sheet.assumes_heal(),
        }
    }

    pub fn is(&self, creature: &Creature) -> bool {
        self.who.as_ref().is_some_and(|(id, _)| *id == creature.id)
    }

    pub fn name(&self) -> Option<Text> {
        self.who.as_ref().map(|(_, name)| name.clone())
    }

    /// A roll by this attendant.
    pub fn test(&self, trial: CheckKind, bonus: i32, dc: i32, why: &'static str) -> CheckSpec {
        CheckSpec {
            by: Some((self.name(), self.rolls_own)),
            ..CheckSpec::new(trial, bonus, dc, why)
        }
    }

    pub fn heal_check(&self, dc: i32, why: &'static str) -> CheckSpec {
        self.test(CheckKind::Heal, self.heal, dc, why).assumed(self.assumed)
    }
}

/// Those named in a patient's orders who are fit to help now.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Staff {
    pub carer: Option<Attendant>,
    pub doctor: Option<Attendant>,
    /// The doctor, unless the regimen names someone else.
    pub brewer: Option<Attendant>,
}
