//! The words that a game or a ruleset brings to a campaign, and the catalog of them all.

use itertools::Itertools;

use super::{ActionId, ActionKind, ActionSet, ActionSpec, Common};
use crate::creature::{Condition, Field, Hurt};
use crate::words::{Unknown, slug};

#[derive(Debug, Clone, Copy)]
pub struct Vocabulary {
    /// The [`ActionSet::SPECS`] of each of the owner's enums.
    pub actions: &'static [&'static [ActionSpec]],
    pub fields: &'static [Field],
    pub conditions: &'static [Condition],
    /// The kinds of harm that the GM may give, each with the word for it.
    pub harms: &'static [(&'static str, Hurt)],
}

impl Vocabulary {
    pub const NONE: Self = Self { actions: &[], fields: &[], conditions: &[], harms: &[] };

    pub fn actions(&self) -> impl Iterator<Item = &'static ActionSpec> + Clone + use<> {
        self.actions.iter().copied().flatten()
    }
}

/// The vocabularies of a game and some of its rulesets, together. Where two declare the same word,
/// the first stands.
#[derive(Debug, Clone)]
pub struct Catalog {
    actions: Vec<&'static ActionSpec>,
    fields: Vec<Field>,
    conditions: Vec<Condition>,
    harms: Vec<(&'static str, Hurt)>,
}

impl FromIterator<Vocabulary> for Catalog {
    fn from_iter<I: IntoIterator<Item = Vocabulary>>(owners: I) -> Self {
        let owners = owners.into_iter().collect_vec();
        let (orders, scenes): (Vec<_>, Vec<_>) =
            Common::SPECS.iter().partition(|spec| spec.id.kind() == ActionKind::Order);
        let own = owners.iter().flat_map(Vocabulary::actions);
        // A game may put a common action in its own words.
        let restated = |common: &'static ActionSpec| {
            own.clone().find(|it| it.id == common.id).unwrap_or(common)
        };
        let actions = orders.into_iter().map(restated).chain(own.clone()).chain(scenes);
        let own_fields = owners.iter().flat_map(|owner| owner.fields);
        let fields =
            Field::IDENTITY.iter().chain(own_fields).chain(Field::PLACE).chain([&Field::EDGE]);
        let conditions = owners.iter().flat_map(|owner| owner.conditions);
        let harms = owners.iter().flat_map(|owner| owner.harms);
        Self {
            actions: actions.unique_by(|spec| spec.id).collect(),
            fields: fields.unique_by(|field| field.word).copied().collect(),
            conditions: conditions.copied().sorted().dedup().collect(),
            harms: harms.unique_by(|(word, _)| word).copied().collect(),
        }
    }
}

impl Catalog {
    pub fn actions(&self, kind: ActionKind) -> impl Iterator<Item = &'static ActionSpec> + Clone {
        self.actions.iter().copied().filter(move |spec| spec.id.kind() == kind)
    }

    pub fn action(&self, id: ActionId) -> Option<&'static ActionSpec> {
        self.actions.iter().copied().find(|spec| spec.id == id)
    }

    /// The action that `typed` spells, whatever its case and spacing.
    pub fn find(&self, kind: ActionKind, typed: &str) -> Result<&'static ActionSpec, Unknown> {
        let wanted = slug(typed);
        let is_it =
            |spec: &&ActionSpec| spec.id.word().0 == wanted || spec.aliases.contains(&&*wanted);
        self.actions(kind).find(is_it).ok_or_else(|| {
            Unknown::among(kind.into(), typed, self.actions(kind).map(|spec| spec.id.word()))
        })
    }

    /// What a caster can have so much of a day: the pools, and then the spells.
    pub fn preparable(&self) -> impl Iterator<Item = &'static ActionSpec> + Clone {
        let pools = self.actions(ActionKind::Treatment).filter(|spec| spec.is_preparable());
        pools.chain(self.actions(ActionKind::Spell))
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The field that a heading or a word names.
    pub fn field(&self, typed: &str) -> Result<Field, Unknown> {
        let exact = self.fields.iter().copied().find(|field| field.word == typed);
        let named = exact.or_else(|| Field::named(typed, self.fields.iter().copied()));
        named.ok_or_else(|| Unknown::among("field", typed, &self.fields))
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    pub fn condition(&self, typed: &str) -> Result<Condition, Unknown> {
        let wanted = slug(typed);
        let found = self.conditions.iter().find(|condition| condition.word() == wanted);
        found.copied().ok_or_else(|| Unknown::among("condition", typed, &self.conditions))
    }

    pub fn harms(&self) -> &[(&'static str, Hurt)] {
        &self.harms
    }
}
