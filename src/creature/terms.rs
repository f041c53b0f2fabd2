//! What a game calls the figures that every sheet can hold, and which of them it has.

use strum::VariantArray;

use super::{Ability, Field, Save, Slot};
use crate::words::slug;

#[derive(Debug, PartialEq, Eq)]
pub struct Terms {
    /// The saves that a sheet keeps, each with its name.
    pub saves: &'static [(Save, &'static str)],
    /// The same, each with its word on the command line and in JSON.
    pub save_words: &'static [(Save, &'static str)],
    /// The abilities that a sheet keeps.
    pub abilities: &'static [Ability],
    /// Whether an ability is written as its modifier, and not as a score.
    pub modifiers_only: bool,
    /// The skill of a healer.
    pub healing: &'static str,
    /// Whether nonlethal damage is counted apart from the rest.
    pub nonlethal: bool,
}

impl Terms {
    pub const CLASSIC: Self = Self {
        saves: &[(Save::Fort, "Fort"), (Save::Ref, "Ref"), (Save::Will, "Will")],
        save_words: &[(Save::Fort, "fort"), (Save::Ref, "ref"), (Save::Will, "will")],
        abilities: Ability::VARIANTS,
        modifiers_only: false,
        healing: "Heal",
        nonlethal: true,
    };

    pub fn save(&self, save: Save) -> Option<&'static str> {
        self.saves.iter().find(|(kept, _)| *kept == save).map(|(_, name)| *name)
    }

    /// What a form calls a field: the `con-save` of the field that every game knows as `fort`.
    pub fn label(&self, field: Field) -> String {
        let name = match field.slot {
            Slot::Save(save) => self.save(save),
            Slot::Heal => Some(self.healing),
            _ => None,
        };
        name.map_or(field.word.into(), slug)
    }
}
