//! The figures that a game works out from a creature's sheet, harm and effects.

use std::fmt::{self, Debug};
use std::ops::Deref;

use super::{
    Ability, Cause, Condition, Creature, Effect, Energy, Hurt, Roll, Save, Terms, modifier,
};
use crate::dice::{Degree, RollMode};

/// The part of a game that needs no dice and changes nothing but its own bookkeeping.
pub trait Arithmetic: Sync {
    /// The game's name in files and on the command line.
    fn word(&self) -> &'static str;

    fn terms(&self) -> &'static Terms {
        &Terms::CLASSIC
    }

    /// A save as the sheet has it, or as the game has it where the sheet gives none.
    fn printed_save(&self, creature: &Creature, save: Save) -> i32 {
        creature.sheet.save(save)
    }

    /// The score as the player should now write it.
    fn score(&self, creature: &Creature, ability: Ability) -> Option<i32>;

    fn modifier(&self, creature: &Creature, ability: Ability) -> i32;

    /// The damage to an ability that is kept beside its score, in a game that does not take it off.
    fn damage_apart(&self, _creature: &Creature, _ability: Ability) -> Option<i32> {
        None
    }

    /// What effects add to a roll, by the game's own stacking.
    ///
    /// A disease's passing effects spare its own saves, so those of `sparing` are left out.
    fn adjustment(&self, creature: &Creature, roll: Roll, sparing: &Cause) -> i32;

    fn roll_mode(&self, _creature: &Creature, _roll: Roll) -> RollMode {
        RollMode::PLAIN
    }

    /// What the game calls a roll of two dice, worded to follow "with".
    fn two_dice(&self, mode: RollMode) -> Option<&'static str> {
        match mode {
            RollMode::BETTER_OF_TWO => Some("the better of two"),
            RollMode::WORSE_OF_TWO => Some("the worse of two"),
            _ => None,
        }
    }

    /// How a check went, from the die's face and the total less the DC. A called total has no face.
    fn degree(&self, is_save: bool, face: Option<i32>, margin: i32) -> Degree;

    /// Hit points in a fight.
    fn hp(&self, creature: &Creature) -> i32;

    /// Hit points with all [`Hurt::Sickness`] counted.
    fn hp_in_full(&self, creature: &Creature) -> i32;

    fn max_hp(&self, creature: &Creature) -> i32;

    /// The fewest hit points at which the creature lives.
    fn least_hp(&self, creature: &Creature) -> i32;

    /// The wounds that healing has room to close under the present maximum.
    fn healable_wounds(&self, creature: &Creature) -> i32;

    /// What a hit of this kind really deals.
    fn taken(&self, creature: &Creature, energy: Energy, dealt: i32) -> i32;

    /// The same, for a hit of no stated kind.
    fn taken_plain(&self, _creature: &Creature, dealt: i32) -> i32 {
        dealt
    }

    /// Records harm, and says whether it kills.
    fn suffer(&self, creature: &mut Creature, hurt: Hurt, points: i32, cause: &Cause) -> bool;

    /// Turns hit points above a fallen maximum into wounds, so that they must be healed back.
    fn clip_hp(&self, creature: &mut Creature);

    /// Each condition once and in order, with its value if it has one. Those that follow from
    /// scores and hit points are among them.
    fn conditions(&self, creature: &Creature) -> Vec<(Condition, Option<i32>)>;

    /// Whether a living creature is awake and able to tend someone.
    fn can_act(&self, creature: &Creature) -> bool;

    /// Every modifier in force, conditions included, as one figure for each thing modified.
    fn totals(&self, creature: &Creature) -> Vec<Effect>;
}

/// The arithmetic that a creature or a check goes by.
#[derive(Clone, Copy)]
pub struct Rulebook(pub &'static dyn Arithmetic);

impl Deref for Rulebook {
    type Target = dyn Arithmetic;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        self.word() == other.word()
    }
}

impl Eq for Rulebook {}

impl Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl Creature {
    pub fn score(&self, ability: Ability) -> Option<i32> {
        self.game.score(self, ability)
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        self.game.modifier(self, ability)
    }

    /// The most damage or drain that an ability can still take.
    pub fn room_for(&self, hurt: Hurt, ability: Ability) -> i32 {
        match (self.game.damage_apart(self, ability), hurt) {
            (Some(_), Hurt::Damage(_)) => i32::MAX,
            (Some(_), _) => self.score(ability).unwrap_or(0),
            (None, _) => self.natural(ability).unwrap_or(0),
        }
    }

    /// How far the modifier has moved from the one already in the sheet's totals.
    pub fn shift(&self, ability: Ability) -> i32 {
        self.modifier(ability) - modifier(self.sheet.score(ability))
    }

    pub fn adjustment(&self, roll: Roll, sparing: &Cause) -> i32 {
        self.game.adjustment(self, roll, sparing)
    }

    pub fn save(&self, save: Save) -> i32 {
        self.save_sparing(save, &None)
    }

    pub fn save_sparing(&self, save: Save, sparing: &Cause) -> i32 {
        self.game.printed_save(self, save)
            + self.shift(save.ability())
            + self.adjustment(save.into(), sparing)
    }

    /// A skill's current total, from the one on the sheet.
    pub fn skill(&self, printed: i32, ability: Ability) -> i32 {
        printed + self.shift(ability) + self.adjustment(Roll::Skills, &None)
    }

    pub fn hp(&self) -> i32 {
        self.game.hp(self)
    }

    pub fn hp_in_full(&self) -> i32 {
        self.game.hp_in_full(self)
    }

    pub fn max_hp(&self) -> i32 {
        self.game.max_hp(self)
    }

    pub fn healable_wounds(&self) -> i32 {
        self.game.healable_wounds(self)
    }

    pub fn clip_hp(&mut self) {
        self.game.0.clip_hp(self);
    }

    pub fn conditions(&self) -> Vec<(Condition, Option<i32>)> {
        self.game.conditions(self)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.conditions().iter().any(|(borne, _)| *borne == condition)
    }

    /// Alive, awake and able to tend someone.
    pub fn can_act(&self) -> bool {
        self.is_alive() && self.game.can_act(self)
    }

    pub fn totals(&self) -> Vec<Effect> {
        self.game.totals(self)
    }
}
