//! d20 rolls against a DC: one type to pose them, one to decide them, one to record them.

use arrayvec::ArrayVec;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Ability, Cause, Creature, Edge, Roll, Rulebook, Save, Terms};
use crate::dice::{Degree, RollMode};
use crate::words::{Text, is_default};

/// What is being rolled.
#[derive(Debug, Clone, PartialEq, Eq, strum::Display, Serialize, Deserialize, JsonSchema)]
pub enum CheckKind {
    Fort,
    Reflex,
    Will,
    Heal,
    #[strum(to_string = "Caster level")]
    CasterLevel,
    Str,
    Con,
    /// A save that its game has another name for.
    #[strum(to_string = "{0}")]
    Save(Text),
    /// A roll that only one game or ruleset has.
    #[strum(to_string = "{0}")]
    Other(Text),
}

impl From<Save> for CheckKind {
    fn from(save: Save) -> Self {
        match save {
            Save::Fort => Self::Fort,
            Save::Ref => Self::Reflex,
            Save::Will => Self::Will,
        }
    }
}

impl CheckKind {
    pub const fn other(name: &'static str) -> Self {
        Self::Other(Text::new_static(name))
    }

    /// Its name in JSON, which other programs depend on however the log words it.
    pub fn key(&self) -> String {
        match self {
            Self::Save(name) | Self::Other(name) => heck::AsUpperCamelCase(name).to_string(),
            fixed => format!("{fixed:?}"),
        }
    }

    pub fn is_save(&self) -> bool {
        matches!(self, Self::Fort | Self::Reflex | Self::Will | Self::Save(_))
    }

    /// The same roll, as a game calls it.
    pub fn in_terms(self, terms: &Terms) -> Self {
        let save = match self {
            Self::Fort => Save::Fort,
            Self::Reflex => Save::Ref,
            Self::Will => Save::Will,
            Self::Heal if terms.healing != Terms::CLASSIC.healing => {
                return Self::other(terms.healing);
            }
            _ => return self,
        };
        match terms.save(save) {
            Some(name) if Some(name) != Terms::CLASSIC.save(save) => {
                Self::Save(Text::new_static(name))
            }
            _ => self,
        }
    }
}

/// A check that is yet to be rolled. The same value gives a menu its chance and the engine its roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckSpec {
    pub kind: CheckKind,
    pub dc: i32,
    /// The total bonus, named modifiers included.
    pub bonus: i32,
    pub why: &'static str,
    pub(super) game: Rulebook,
    pub(super) modifiers: ArrayVec<(&'static str, i32), 6>,
    /// Someone other than the patient, and whether their player rolls it.
    pub(super) by: Option<(Option<Text>, bool)>,
    pub(super) assumed: bool,
    pub(super) mode: RollMode,
    pub(super) total: Option<i32>,
    /// What each degree counts as.
    counts_as: [Degree; 4],
}

impl CheckSpec {
    /// A roll by the patient. `why` finishes the sentence in the log: "to recover".
    pub fn new(
        patient: &Creature,
        kind: CheckKind,
        bonus: i32,
        dc: i32,
        why: &'static str,
    ) -> Self {
        Self::under(patient.game, kind, bonus, dc, why)
    }

    pub(super) fn under(
        game: Rulebook,
        kind: CheckKind,
        bonus: i32,
        dc: i32,
        why: &'static str,
    ) -> Self {
        let (modifiers, by, assumed, mode, total) = Default::default();
        let kind = kind.in_terms(game.terms());
        Self {
            kind,
            dc,
            bonus,
            why,
            game,
            modifiers,
            by,
            assumed,
            mode,
            total,
            counts_as: Degree::ALL,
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
        Self::new(creature, save.into(), creature.save_sparing(save, sparing), dc, why)
            .rolled(creature.game.roll_mode(creature, save.into()))
            .assumed(creature.sheet.typed_save(save).is_none())
    }

    /// A plain Str or Con check.
    pub fn ability(creature: &Creature, ability: Ability, dc: i32, why: &'static str) -> Self {
        let kind = if ability == Ability::Str { CheckKind::Str } else { CheckKind::Con };
        let bonus = creature.modifier(ability) + creature.adjustment(Roll::AbilityChecks, &None);
        Self::new(creature, kind, bonus, dc, why)
            .rolled(creature.game.roll_mode(creature, Roll::AbilityChecks))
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

    /// Adds advantage or disadvantage to whatever the roll has already.
    pub fn rolled(self, mode: RollMode) -> Self {
        Self { mode: self.mode.and(mode), ..self }
    }

    /// Adds what the sheet always has against disease.
    pub fn with_edge(self, creature: &Creature) -> Self {
        match creature.sheet.edge {
            Some(Edge::Bonus(bonus)) => self.plus("edge against disease", bonus),
            Some(Edge::Advantage) => self.rolled(RollMode::BETTER_OF_TWO),
            None => self,
        }
    }

    /// Its game's name for its two dice, if it has two.
    pub fn two_dice(&self) -> Option<&'static str> {
        self.game.two_dice(self.mode)
    }

    pub fn mode(&self) -> RollMode {
        self.mode
    }

    /// Changes what a degree counts as, after the die and any earlier change have had their say.
    pub fn regraded(self, change: impl Fn(Degree) -> Degree) -> Self {
        Self { counts_as: self.counts_as.map(change), ..self }
    }

    pub fn against(self, dc: i32) -> Self {
        Self { dc, ..self }
    }

    pub fn because(self, why: &'static str) -> Self {
        Self { why, ..self }
    }

    /// Takes a total that a player called out in place of a roll.
    pub fn called(self, total: Option<i32>) -> Self {
        Self { total, ..self }
    }

    /// Marks a bonus that rests on a default.
    pub fn assumed(self, assumed: bool) -> Self {
        Self { assumed, ..self }
    }

    pub fn outcome(&self, face: i32) -> Outcome {
        self.graded(Some(face), face + self.bonus)
    }

    pub(super) fn graded(&self, natural: Option<i32>, total: i32) -> Outcome {
        let margin = total - self.dc;
        let degree = self.game.degree(self.kind.is_save(), natural, margin);
        Outcome { degree: self.counts_as[degree as usize], margin, natural }
    }

    /// The chance to pass, from 0 to 1.
    pub fn chance(&self) -> f64 {
        self.chance_of(|outcome| outcome.passed())
    }

    pub fn chance_of(&self, wanted: impl Fn(Outcome) -> bool) -> f64 {
        let faces = (1..=20).filter(|&face| wanted(self.outcome(face)));
        let pairs: i32 = faces.map(|face| self.mode.pairs(face)).sum();
        f64::from(pairs) / 400.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub degree: Degree,
    /// The total less the DC. A natural 1 or 20 on a save can disagree with it.
    pub margin: i32,
    /// The die's face, unless a total was called or the GM overruled the roll.
    pub natural: Option<i32>,
}

impl Outcome {
    pub fn passed(self) -> bool {
        self.degree.passed()
    }
}

/// A check as the log keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRecord {
    pub kind: CheckKind,
    pub why: Text,
    /// For a called total, whatever the bonus leaves of it.
    pub die: i32,
    pub bonus: i32,
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub degree: Degree,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: RollMode,
    /// Of two dice that the program threw, the one that did not count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: Option<i32>,
}

impl CheckRecord {
    pub fn passed(&self) -> bool {
        self.degree.passed()
    }
}

/// Where a result came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Source {
    #[default]
    Rolled,
    Called,
    Rerolled,
    Overruled,
}
