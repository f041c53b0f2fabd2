//! Checking a definition, and saying in which field it is wrong.

use std::fmt::Display;

use super::{ActionId, ActionKind, Catalog, Damage};
use crate::creature::{Condition, Effect};
use crate::dice::Dice;
use crate::time::Duration;
use crate::words::{Word, slug, unknown_in_file};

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
    /// The words that the file may use.
    catalog: Option<&'static Catalog>,
}

/// Text with a hyphen around every word, so that only whole words match.
fn fenced(text: &str) -> String {
    format!("-{}-", slug(text))
}

impl Faults {
    /// For a file of the library, which is held to its wording as well as to its figures.
    pub fn of_file(name: &str, catalog: &'static Catalog) -> Self {
        let secret = (!slug(name).is_empty()).then(|| fenced(name));
        Self { secret, catalog: Some(catalog), ..Self::default() }
    }

    pub fn verdict(self) -> Result<(), Vec<Fault>> {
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

    fn word(&mut self, field: &str, word: Word, known: impl Iterator<Item = Word>) {
        let known: Vec<_> = known.map(Word::in_files).collect();
        let word = word.in_files();
        if !known.contains(&word) {
            self.require(false, field, unknown_in_file("word", &word, &known));
        }
    }

    pub fn action(&mut self, field: &str, action: ActionId) {
        self.require(action.kind() != ActionKind::Order, field, "cannot be a standing order");
        if let Some(catalog) = self.catalog {
            self.word(field, action.word(), catalog.actions(action.kind()).map(|it| it.id.word()));
        }
    }

    pub fn condition(&mut self, field: &str, condition: Condition) {
        if let Some(catalog) = self.catalog {
            let known = catalog.conditions().iter().map(|known| Word(known.word()));
            self.word(field, Word(condition.word()), known);
        }
    }

    pub fn effects(&mut self, field: &str, effects: &[Effect]) {
        for (index, effect) in effects.iter().enumerate() {
            let field = format!("{field}[{index}]");
            if let Effect::Note(text)
            | Effect::Skill(text, _)
            | Effect::Lowers(.., text)
            | Effect::Pool(text, _) = effect
            {
                self.shown(&field, text);
            }
            if let Some(condition) = effect.condition() {
                self.condition(&field, condition);
            }
            match *effect {
                Effect::SlowHealing(by) | Effect::WeakCures(by) => self.range(&field, by, 1..=999),
                Effect::Modifier(_, n) | Effect::Skill(_, n) => self.range(&field, n, -999..=999),
                Effect::Token(_, n, _) => self.range(&field, n, -999..=999),
                Effect::Valued(_, n) => self.range(&field, n, 1..=99),
                Effect::Lowers(_, n, _)
                | Effect::MaxHp(n)
                | Effect::MaxHpToNone(n)
                | Effect::Pool(_, n) => self.range(&field, n, 0..=999),
                _ => {}
            }
        }
    }
}
