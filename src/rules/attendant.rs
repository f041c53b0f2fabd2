//! Those who help a patient.

use super::{CheckKind, CheckSpec};
use crate::creature::{Ability, Creature, Field, Helper, OwnKind, Roll, Rulebook, Slot};
use crate::words::Text;

/// Whoever is helping a patient, as they stand now.
#[derive(Debug, Clone, PartialEq)]
pub struct Attendant {
    /// `None` for someone off the roster.
    creature: Option<Box<Creature>>,
    game: Rulebook,
    pub heal: i32,
}

impl Attendant {
    /// Someone off the roster, with this bonus in whatever they are asked to do.
    pub fn bare(game: Rulebook, bonus: i32) -> Self {
        Self { creature: None, game, heal: bonus }
    }

    pub fn of(creature: &Creature) -> Self {
        let heal = creature.skill(creature.sheet.heal(), Ability::Wis);
        Self { creature: Some(Box::new(creature.clone())), game: creature.game, heal }
    }

    pub fn is(&self, creature: &Creature) -> bool {
        self.creature.as_ref().is_some_and(|own| own.id == creature.id)
    }

    pub fn name(&self) -> Option<Text> {
        self.creature.as_ref().map(|creature| creature.name().clone())
    }

    /// The sheet that the figures come from, for one who is on the roster.
    pub fn creature(&self) -> Option<&Creature> {
        self.creature.as_deref()
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        self.creature.as_ref().map_or(0, |creature| creature.modifier(ability))
    }

    /// The total of a skill that the sheet gives apart from Heal.
    pub fn trained(&self, skill: Field) -> Option<i32> {
        let (creature, Slot::Own(OwnKind::Skill(ability))) = (self.creature()?, skill.slot) else {
            return None;
        };
        Some(creature.skill(creature.sheet.number(skill)?, ability))
    }

    /// The same, with Heal standing in where the sheet gives none.
    pub fn skill(&self, skill: Field) -> i32 {
        self.trained(skill).unwrap_or(self.heal)
    }

    /// A roll by this attendant.
    pub fn check(&self, kind: CheckKind, bonus: i32, dc: i32, why: &'static str) -> CheckSpec {
        let rolls_own = self.creature().is_some_and(|creature| creature.sheet.rolls_own());
        let mut check = CheckSpec::under(self.game, kind, bonus, dc, why);
        check.by = Some((self.name(), rolls_own));
        check
    }

    pub fn heal_check(&self, dc: i32, why: &'static str) -> CheckSpec {
        let assumed = self.creature().is_some_and(|creature| creature.sheet.assumes_heal());
        let mode = self.creature().map(|healer| self.game.roll_mode(healer, Roll::Skills));
        self.check(CheckKind::Heal, self.heal, dc, why)
            .assumed(assumed)
            .rolled(mode.unwrap_or_default())
    }
}

/// Those named in a patient's orders who are fit to help now.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Staff {
    pub carer: Option<Attendant>,
    /// The members of the roster whom other orders call on.
    pub others: Vec<Attendant>,
}

impl Staff {
    /// One who is named in an order for `patient`, unless they are in no state to help.
    pub fn attendant(
        &self,
        helper: Helper,
        patient: &Creature,
    ) -> Option<std::borrow::Cow<'_, Attendant>> {
        use std::borrow::Cow;
        match helper {
            Helper::Bonus(bonus) => Some(Cow::Owned(Attendant::bare(patient.game, bonus))),
            Helper::Member(id) => {
                let is_named = |other: &&Attendant| other.creature().is_some_and(|it| it.id == id);
                self.others.iter().find(is_named).map(Cow::Borrowed)
            }
        }
    }
}
