//! The figures that the game and its diseases leave on a creature for one another to read.

use crate::creature::{Cause, Creature, Effect, Until};
use crate::rules::CaseContext;
use crate::text;
use crate::words::{Text, Word, counted};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Tonight brings no long rest.
    Vigil,
    /// Last night brought none.
    Unrested,
    SpentHitDice,
    DeathSavesPassed,
    DeathSavesFailed,
    /// At 0 hit points and no longer dying, with the hours left until waking.
    Stable,
    /// Long rests heal nothing, and Hit Dice half.
    PoorHealing,
    /// Levels of exhaustion that nothing removes.
    FixedExhaustion,
    RestKeepsExhaustion,
    /// A long rest does not restore what the mark's disease has taken from the maximum.
    RestKeepsMaximum,
    /// What the mark's disease has done is not felt.
    Dormant,
    /// The mark's disease cannot be caught.
    Immune,
    /// One patient's fits cannot pass it on.
    Respite,
}

impl Mark {
    fn word(self) -> Word {
        Word(match self {
            Self::Vigil => "vigil",
            Self::Unrested => "unrested",
            Self::SpentHitDice => "spent-hit-dice",
            Self::DeathSavesPassed => "death-saves-passed",
            Self::DeathSavesFailed => "death-saves-failed",
            Self::Stable => "stable",
            Self::PoorHealing => "poor-healing",
            Self::FixedExhaustion => "fixed-exhaustion",
            Self::RestKeepsExhaustion => "rest-keeps-exhaustion",
            Self::RestKeepsMaximum => "rest-keeps-maximum",
            Self::Dormant => "dormant",
            Self::Immune => "immune",
            Self::Respite => "respite",
        })
    }

    /// The mark as an effect, with this figure.
    pub fn effect(self, figure: i32) -> Effect {
        let words = match self {
            Self::Vigil => "no long rest tonight",
            Self::Unrested => "had no long rest",
            Self::SpentHitDice => return self.worded(figure, text!("Hit Dice spent: {figure}")),
            Self::DeathSavesPassed => {
                return self.worded(figure, text!("{} passed", counted(figure, "death save")));
            }
            Self::DeathSavesFailed => {
                return self.worded(figure, text!("{} failed", counted(figure, "death save")));
            }
            Self::Stable => "stable",
            Self::PoorHealing => "long rests heal no hp, Hit Dice half",
            Self::FixedExhaustion => "exhaustion stays until the cure",
            Self::RestKeepsExhaustion => "rest lifts no exhaustion",
            Self::RestKeepsMaximum => "rest restores no max hp",
            Self::Dormant => "illness suppressed",
            Self::Immune => "immune",
            Self::Respite => "safe from fits",
        };
        self.worded(figure, Text::new_static(words))
    }

    pub fn worded(self, figure: i32, words: Text) -> Effect {
        Effect::Token(self.word(), figure, words)
    }

    pub fn is(self, effect: &Effect) -> bool {
        matches!(effect, Effect::Token(word, ..) if *word == self.word())
    }

    pub fn is_on(self, creature: &Creature) -> bool {
        creature.effects().any(|effect| self.is(effect))
    }

    /// Whether this disease has left it.
    pub fn is_from(self, cause: &Cause, creature: &Creature) -> bool {
        let mut in_force = creature.active_effects.iter().filter(|it| it.suppressed.is_none());
        in_force.any(|active| self.is(&active.effect) && active.cause == *cause)
    }

    /// Its figures, added up.
    pub fn count(self, creature: &Creature) -> i32 {
        let figure = |effect: &Effect| match effect {
            Effect::Token(word, figure, _) if *word == self.word() => *figure,
            _ => 0,
        };
        creature.effects().map(figure).sum()
    }

    /// Gives the creature the mark with this figure, in place of any that it had.
    pub(super) fn set<C>(self, figure: i32, cx: &mut CaseContext<C>) {
        self.clear(cx);
        cx.add_quietly(self.effect(figure), Until::Removed);
    }

    pub(super) fn clear<C>(self, cx: &mut CaseContext<C>) {
        let old = cx.creature().effects().find(|effect| self.is(effect)).cloned();
        if let Some(old) = old {
            cx.remove_quietly(&old);
        }
    }
}
