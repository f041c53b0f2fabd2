//! Checking a definition, and saying in which field it is wrong.

use std::fmt::Display;

use super::Damage;
use crate::creature::Effect;
use crate::dice::Dice;
use crate::time::Duration;
use crate::words::slug;

/// Something wrong with a definition that parses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// A path such as `rules.stages[1].every`.
    pub field: String,
    pub cause: String,
}

/// Gathers [`Fault`]s, keeping track of the path to the field in hand.
#[derive(Debug, Default)]
pub struct Faults {
    path: Vec<String>,
    found: Vec<Fault>,
    /// The name that nothing shown to the players may hold.
    secret: Option<String>,
}

/// Text with a hyphen around every word, so that only whole words match.
fn fenced(text: &str) -> String {
    format!("-{}-", slug(text))
}

impl Faults {
    pub(super) fn keeping_secret(name: &str) -> Self {
        Self { secret: (!slug(name).is_empty()).then(|| fenced(name)), ..Self::default() }
    }

    pub(super) fn verdict(self) -> Result<(), Vec<Fault>> {
        if self.found.is_empty() { Ok(()) } else { Err(self.found) }
    }

    pub fn within(&mut self, field: impl Display, check: impl FnOnce(&mut Self)) {
        self.path.push(field.to_string());
        check(self);
        self.path.pop();
    }

    pub fn require(&mut self, holds: bool, field: impl Display, cause: impl Display) {
        if !holds {
            let field = itertools::join(self.path.iter().chain([&field.to_string()]), ".");
            self.found.push(Fault { field, cause: cause.to_string() });
        }
    }

    pub fn range(&mut self, field: &str, value: i32, range: std::ops::RangeInclusive<i32>) {
        let cause = format_args!("must be from {} to {}", range.start(), range.end());
        self.require(range.contains(&value), field, cause);
    }

    pub fn dc(&mut self, field: &str, dc: i32) {
        self.range(field, dc, 1..=999);
    }

    pub fn say(&mut self, field: &str, line: &str) {
        self.require(!line.trim().is_empty(), field, "needs a line to read to the player");
        self.shown(field, line);
    }

    /// Text that the players see before any diagnosis.
    pub fn shown(&mut self, field: impl Display, text: &str) {
        let tells = self.secret.as_ref().is_some_and(|name| fenced(text).contains(name));
        let cause = "names the disease, and the players see this before any diagnosis";
        self.require(!tells, field, cause);
    }

    pub fn harm(&mut self, field: impl Display, dice: &Dice) {
        self.require(*dice.range().end() > 0, field, "can never deal a point");
    }

    pub fn damage(&mut self, damage: &[Damage]) {
        for (index, Damage(_, dice)) in damage.iter().enumerate() {
            self.harm(format_args!("damage[{index}]"), dice);
        }
    }

    pub fn stages(&mut self, count: usize, most: usize) {
        self.require(
            (1..=most).contains(&count),
            "stages",
            format_args!("needs 1 to {most} stages"),
        );
    }

    /// A repeating timer must move the clock, or an advance would never end.
    pub fn interval(&mut self, field: &str, every: Duration) {
        self.require(every >= Duration::ROUND, field, "an interval must be at least 1 round");
    }

    pub fn effects(&mut self, field: &str, effects: &[Effect]) {
        for (index, effect) in effects.iter().enumerate() {
            let field = format!("{field}[{index}]");
            if let Effect::Note(text) | Effect::Skill(text, _) = effect {
                self.shown(&field, text);
            }
            match *effect {
                Effect::SlowHealing(by) | Effect::WeakCures(by) => self.range(&field, by, 1..=999),
                Effect::Modifier(_, n) | Effect::Skill(_, n) => self.range(&field, n, -999..=999),
                Effect::Advised(n) | Effect::Adviser(n) => self.range(&field, n, -999..=999),
                Effect::Fever(_, n) | Effect::MaxHp(n) | Effect::Wasting(n) => {
                    self.range(&field, n, 0..=999)
                }
                Effect::Sp(n) | Effect::Essence(n) => self.range(&field, n, 0..=999),
                _ => {}
            }
        }
    }
}
