//! A creature's current numbers, gathered so that two moments can be compared.

use itertools::Itertools;
use strum::VariantArray;

use super::{Ink, Phrase};
use crate::creature::{Ability, Condition, Creature, Effect, Hurt, Roll, Save};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figures {
    pub hp: i32,
    pub max_hp: i32,
    pub nonlethal: i32,
    pub scores: [Option<i32>; 6],
    pub saves: [i32; 3],
    pub max_sp: Option<i32>,
    pub max_essence: Option<i32>,
    pub conditions: Vec<Condition>,
    /// Penalties in total, and whatever else is felt that no figure above shows.
    pub effects: Vec<String>,
}

impl Figures {
    pub fn of(creature: &Creature) -> Self {
        let worded = |effect: &&Effect| {
            matches!(effect, Effect::Note(_) | Effect::ColdVulnerable | Effect::EnduresElements)
        };
        // The saves below hold their modifiers already.
        let unshown = |total: &&Effect| match total {
            Effect::Modifier(Roll::Saves | Roll::Fort | Roll::Reflex | Roll::Will, _) => false,
            _ => total.is_felt(),
        };
        let totals = creature.totals();
        let effects = totals.iter().filter(unshown).chain(creature.effects().filter(worded));
        Self {
            hp: creature.hp(),
            max_hp: creature.max_hp(),
            nonlethal: creature.harm.total(Hurt::Nonlethal) + creature.harm.total(Hurt::Starvation),
            scores: std::array::from_fn(|index| creature.score(Ability::VARIANTS[index])),
            saves: std::array::from_fn(|index| creature.save(Save::VARIANTS[index])),
            max_sp: creature.max_sp(),
            max_essence: creature.max_essence(),
            conditions: creature.conditions(),
            effects: effects.map(ToString::to_string).unique().collect(),
        }
    }

    /// The figures of the same sheet in perfect health.
    pub fn healthy(creature: &Creature) -> Self {
        Self::of(&creature.in_health())
    }

    /// Everything but current hit points that differs from `before`, as a player would write it down.
    pub fn changes(&self, before: &Self) -> Vec<Phrase> {
        let mut changes = Vec::new();
        let mut note =
            |name: &dyn std::fmt::Display, was: Option<i32>, is: Option<i32>, signed: bool| {
                if let Some((was, is)) = was.zip(is).filter(|(was, is)| was != is) {
                    let figure =
                        if signed { format!("{was:+}→{is:+}") } else { format!("{was}→{is}") };
                    changes.push(Phrase::new(
                        if is < was { Ink::Bad } else { Ink::Good },
                        format_args!("{name} {figure}"),
                    ));
                }
            };
        for (index, ability) in Ability::VARIANTS.iter().enumerate() {
            note(ability, before.scores[index], self.scores[index], false);
        }
        for (index, save) in Save::VARIANTS.iter().enumerate() {
            note(save, Some(before.saves[index]), Some(self.saves[index]), true);
        }
        note(&"max hp", Some(before.max_hp), Some(self.max_hp), false);
        note(&"max SP", before.max_sp, self.max_sp, false);
        note(&"max Essence", before.max_essence, self.max_essence, false);
        if self.nonlethal != before.nonlethal {
            changes.push(Phrase::new(Ink::Warning, format_args!("{} nonlethal", self.nonlethal)));
        }
        let (were, are) = (before.states(), self.states());
        changes
            .extend(are.iter().filter(|s| !were.contains(s)).map(|s| Phrase::new(Ink::Warning, s)));
        let lifted = before.conditions.iter().filter(|was| !self.conditions.contains(was));
        // A penalty that has only changed its size is not also reported as gone.
        let ended = before.effects.iter();
        let ended = ended.filter(|was| self.effects.iter().all(|is| subject(is) != subject(was)));
        let (penalties, others): (Vec<_>, Vec<_>) = ended.partition(|was| was.starts_with('-'));
        let gone = [
            ("no longer", lifted.format(" or ").to_string()),
            ("no more penalty to", penalties.into_iter().map(|was| subject(was)).join(" or ")),
            ("an end to:", others.into_iter().join("; ")),
        ];
        let gone = gone.into_iter().filter(|(_, states)| !states.is_empty());
        changes.extend(
            gone.map(|(words, states)| Phrase::new(Ink::Good, format_args!("{words} {states}"))),
        );
        changes
    }

    fn states(&self) -> Vec<String> {
        self.conditions
            .iter()
            .map(ToString::to_string)
            .chain(self.effects.iter().cloned())
            .collect()
    }
}

/// What a modifier applies to: the "attack" of "-2 attack".
fn subject(effect: &str) -> &str {
    effect.trim_start_matches(|c: char| "+- ".contains(c) || c.is_ascii_digit())
}
