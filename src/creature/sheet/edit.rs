//! Reading and writing a sheet as text, a field at a time.

use std::fmt::Display;

use super::value::{
    as_modifier, edge, immunity, is_npc, label, mean_die, resistance, score, score_or_modifier,
    some_of,
};
use super::{Field, OwnKind, OwnValue, Sheet, Slot};

use crate::words::{Malformed, Text, number, yes_or_no};
use crate::{limits, text};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FieldError {
    pub field: &'static str,
    pub cause: Malformed,
}

/// A value that is known to suit its field. An empty one restores the default.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    field: Field,
    value: Text,
}

impl Edit {
    pub fn new(field: Field, value: &str) -> Result<Self, FieldError> {
        Sheet::default().set(field, value)?;
        Ok(Self { field, value: value.trim().into() })
    }

    pub fn field(&self) -> Field {
        self.field
    }

    pub fn value(&self) -> &str {
        &self.value
    }
}

fn bonus(typed: &str) -> Result<i32, Malformed> {
    number(typed, -99..=999)
}

impl Sheet {
    pub fn with(edits: &[Edit]) -> Self {
        let mut sheet = Self::default();
        edits.iter().for_each(|edit| sheet.apply(edit));
        sheet
    }

    pub fn apply(&mut self, edit: &Edit) {
        let written = self.set(edit.field, &edit.value);
        debug_assert!(written.is_ok(), "an Edit is checked when it is made");
    }

    pub fn set(&mut self, field: Field, typed: &str) -> Result<(), FieldError> {
        fn set<T>(
            slot: &mut Option<T>,
            typed: &str,
            read: impl Fn(&str) -> Result<T, Malformed>,
        ) -> Result<(), Malformed> {
            *slot = (!typed.is_empty()).then(|| read(typed)).transpose()?;
            Ok(())
        }
        let typed = typed.trim();
        let written = match field.slot {
            Slot::Name => label(typed).map(|name| self.name = name),
            Slot::Npc => set(&mut self.npc, typed, is_npc),
            Slot::Level => set(&mut self.level, typed, |typed| number(typed, 1..=999)),
            Slot::Hp => set(&mut self.hp, typed, |typed| number(typed, 1..=limits::NUMBER)),
            Slot::Score(ability) => set(&mut self.scores[ability as usize], typed, score),
            Slot::Modifier(ability) => {
                set(&mut self.scores[ability as usize], typed, score_or_modifier)
            }
            Slot::Save(save) => set(&mut self.saves[save as usize], typed, bonus),
            Slot::Heal => set(&mut self.heal, typed, bonus),
            Slot::CasterLevel => set(&mut self.cl, typed, |typed| number(typed, 0..=999)),
            Slot::Immune => set(&mut self.immune, typed, immunity),
            Slot::Kind => set(&mut self.kind, typed, label),
            Slot::Group => set(&mut self.group, typed, label),
            Slot::Watch => set(&mut self.watch, typed, yes_or_no),
            Slot::Known => set(&mut self.known, typed, yes_or_no),
            Slot::Rolls => set(&mut self.rolls, typed, yes_or_no),
            Slot::Edge => set(&mut self.edge, typed, edge),
            Slot::Own(kind) => self.set_own(field, kind, typed),
        };
        written.map_err(|cause| FieldError { field: field.word, cause })
    }

    fn set_own(&mut self, field: Field, kind: OwnKind, typed: &str) -> Result<(), Malformed> {
        let plain = |number| (number, text!("{number}"));
        let value = match kind {
            _ if typed.is_empty() => None,
            OwnKind::Bonus | OwnKind::Skill(_) => Some(plain(bonus(typed)?)),
            OwnKind::Pool(_) => Some(plain(number(typed, 0..=limits::NUMBER)?)),
            OwnKind::Resistance => {
                Some(resistance(typed)?.0.map_or((i32::MAX, text!("immune")), plain))
            }
            OwnKind::Words(known) => Some(some_of(typed, known)?),
            OwnKind::Die => Some((mean_die(typed)?, label(typed)?)),
        };
        self.own.retain(|own| own.field.word != field.word);
        let place = self.own.partition_point(|own| own.field.word < field.word);
        self.own.splice(place..place, value.map(|(number, text)| OwnValue { field, number, text }));
        Ok(())
    }

    /// The field as the GM would type it, or `None` where the default stands.
    pub fn read(&self, field: Field) -> Option<Text> {
        fn shown(value: Option<impl Display>) -> Option<Text> {
            value.map(|value| text!("{value}"))
        }
        let flag = |flag: Option<bool>| shown(flag.map(|on| if on { "yes" } else { "no" }));
        match field.slot {
            Slot::Name => Some(self.name.clone()),
            Slot::Npc => flag(self.npc),
            Slot::Level => shown(self.level),
            Slot::Hp => shown(self.hp),
            Slot::Score(ability) => shown(self.scores[ability as usize]),
            Slot::Modifier(ability) => self.scores[ability as usize].map(as_modifier),
            Slot::Save(save) => shown(self.saves[save as usize]),
            Slot::Heal => shown(self.heal),
            Slot::CasterLevel => shown(self.cl),
            Slot::Immune => shown(self.immune),
            Slot::Kind => self.kind.clone(),
            Slot::Group => self.group.clone(),
            Slot::Watch => flag(self.watch),
            Slot::Known => flag(self.known),
            Slot::Rolls => flag(self.rolls),
            Slot::Edge => shown(self.edge),
            Slot::Own(_) => self.own_value(field).map(|own| own.text.clone()),
        }
    }
}
