//! A creature's current numbers, gathered so that two moments can be compared.

use itertools::Itertools;
use strum::VariantArray;

use super::{Ink, Phrase};
use crate::creature::{Ability, Condition, Creature, Effect, Field, Roll, Save, Terms, modifier};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figures {
    /// Which of the figures below the game has, and what it calls them.
    pub terms: &'static Terms,
    pub hp: i32,
    pub max_hp: i32,
    pub nonlethal: i32,
    pub scores: [Option<i32>; 6],
    /// Each ability's damage, in a game that keeps it apart from the score.
    pub damage: [Option<i32>; 6],
    pub saves: [i32; 3],
    /// Each pool on the sheet, with its name and its maximum.
    pub pools: Vec<(Field, &'static str, i32)>,
    pub conditions: Vec<Effect>,
    /// Penalties in total, and whatever else is felt that no figure above shows.
    pub effects: Vec<Effect>,
}

impl Figures {
    pub fn of(creature: &Creature) -> Self {
        let worded = |effect: &&Effect| {
            matches!(
                effect,
                Effect::Note(_)
                    | Effect::Disadvantage(..)
                    | Effect::ColdVulnerable
                    | Effect::EnduresElements
            )
        };
        // The saves below hold their modifiers already.
        let unshown = |total: &&Effect| match total {
            Effect::Modifier(Roll::Saves | Roll::Fort | Roll::Reflex | Roll::Will, _) => false,
            _ => total.is_felt(),
        };
        let totals = creature.totals();
        let effects = totals.iter().filter(unshown).chain(creature.effects().filter(worded));
        Self {
            terms: creature.game.terms(),
            hp: creature.hp(),
            max_hp: creature.max_hp(),
            nonlethal: creature.nonlethal(),
            scores: std::array::from_fn(|index| creature.score(Ability::VARIANTS[index])),
            damage: std::array::from_fn(|index| {
                creature.game.damage_apart(creature, Ability::VARIANTS[index])
            }),
            saves: std::array::from_fn(|index| creature.save(Save::VARIANTS[index])),
            pools: creature.pools().collect(),
            conditions: creature.conditions().into_iter().map(Effect::from).collect(),
            effects: Effect::layered(effects),
        }
    }

    /// The figures of the same sheet in perfect health.
    pub fn healthy(creature: &Creature) -> Self {
        Self::of(&creature.in_health())
    }

    /// An ability as the game writes it: its score, or its modifier.
    pub fn ability(&self, ability: Ability) -> Option<i32> {
        let score = self.scores[ability as usize]?;
        Some(if self.terms.modifiers_only { modifier(Some(score)) } else { score })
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
        for &ability in self.terms.abilities {
            note(
                &ability,
                before.ability(ability),
                self.ability(ability),
                self.terms.modifiers_only,
            );
        }
        for &(save, name) in self.terms.saves {
            note(&name, Some(before.saves[save as usize]), Some(self.saves[save as usize]), true);
        }
        note(&"max hp", Some(before.max_hp), Some(self.max_hp), false);
        for ((_, name, was), (.., is)) in before.pools.iter().zip(&self.pools) {
            note(&format_args!("max {name}"), Some(*was), Some(*is), false);
        }
        let damage = Ability::VARIANTS.iter().zip(before.damage).zip(self.damage);
        let damage = damage.filter_map(|((ability, was), is)| match (was?, is?) {
            (was, is) if was == is => None,
            (0, is) => Some(Phrase::new(Ink::Bad, format_args!("{is} {ability} damage"))),
            (was, is) => {
                let ink = if is > was { Ink::Bad } else { Ink::Good };
                Some(Phrase::new(ink, format_args!("{ability} damage {was}→{is}")))
            }
        });
        changes.splice(0..0, damage);
        if self.nonlethal != before.nonlethal {
            changes.push(Phrase::new(Ink::Warning, format_args!("{} nonlethal", self.nonlethal)));
        }
        let gained = self.states().filter(|is| !before.states().contains(is));
        changes.extend(gained.map(|state| Phrase::new(Ink::Warning, state)));
        // A condition or a penalty that has only changed its size is not also reported as gone.
        let lifted = before.conditions.iter().filter_map(Effect::condition);
        let lifted =
            lifted.filter(|&was| self.conditions.iter().all(|is| is.condition() != Some(was)));
        let (nouns, adjectives): (Vec<_>, Vec<_>) =
            lifted.partition(|was| *was == Condition::EXHAUSTION);
        let remains =
            |was: &Effect| self.effects.iter().any(|is| is == was || is.modifies_same(was));
        let ended = before.effects.iter().filter(|was| !remains(was));
        let (penalties, others): (Vec<_>, Vec<_>) =
            ended.partition(|was| was.figure().is_some_and(|by| by < 0));
        let gone = [
            ("no longer", adjectives.iter().join(" or ")),
            ("no more", nouns.iter().join(" or ")),
            ("no more penalty to", penalties.into_iter().filter_map(Effect::modified).join(" or ")),
            ("an end to:", others.into_iter().join("; ")),
        ];
        let gone = gone.into_iter().filter(|(_, states)| !states.is_empty());
        changes.extend(
            gone.map(|(words, states)| Phrase::new(Ink::Good, format_args!("{words} {states}"))),
        );
        changes
    }

    fn states(&self) -> impl Iterator<Item = &Effect> {
        self.conditions.iter().chain(&self.effects)
    }
}
