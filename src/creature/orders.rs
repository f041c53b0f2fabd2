//! Standing orders, which hold until the GM changes them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CreatureId, Helper};
use crate::params::Args;
use crate::time::Instant;
use crate::words::{Word, is_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    #[serde(skip_serializing_if = "is_default")]
    pub resting_since: Option<Instant>,
    #[serde(skip_serializing_if = "is_default")]
    pub carer: Option<Helper>,
    #[serde(skip_serializing_if = "is_default")]
    pub isolated: bool,
    /// The orders that a game or a ruleset has declared, by word, each with its particulars.
    #[serde(skip_serializing_if = "is_default")]
    given: Vec<(Word, Args)>,
    #[serde(skip_serializing_if = "is_default")]
    pub by_policy: ByPolicy,
}

/// The orders that a group's policy gave and will take back, even if the GM has since changed them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ByPolicy {
    #[serde(skip_serializing_if = "is_default")]
    pub isolated: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub resting: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub carer: Option<CreatureId>,
}

impl ByPolicy {
    pub fn is_any(self) -> bool {
        self != Self::default()
    }
}

impl Orders {
    pub fn has(&self, order: impl Into<Word>) -> bool {
        self.get(order).is_some()
    }

    pub fn get(&self, order: impl Into<Word>) -> Option<&Args> {
        let order = order.into();
        self.given.iter().find(|(word, _)| *word == order).map(|(_, args)| args)
    }

    pub fn given(&self) -> impl Iterator<Item = (Word, &Args)> {
        self.given.iter().map(|(word, args)| (*word, args))
    }

    /// Starts an order, or with `None` stops it.
    pub fn set(&mut self, order: Word, args: Option<Args>) {
        self.given.retain(|(word, _)| *word != order);
        let place = self.given.partition_point(|(word, _)| *word < order);
        self.given.splice(place..place, args.map(|args| (order, args)));
    }

    /// Those on the roster whom the declared orders call on.
    pub fn members(&self) -> impl Iterator<Item = CreatureId> {
        self.given.iter().flat_map(|(_, args)| args.members())
    }

    /// Stops every order that calls on someone who `has_left`.
    pub fn dismiss(&mut self, has_left: impl Fn(CreatureId) -> bool) {
        self.carer.take_if(|carer| matches!(carer, Helper::Member(id) if has_left(*id)));
        self.given.retain(|(_, args)| !args.members().any(&has_left));
    }

    /// Ends every order but the one that still matters for a corpse.
    pub fn keep_only_isolation(&mut self) {
        let by_policy = ByPolicy { isolated: self.by_policy.isolated, ..ByPolicy::default() };
        *self = Self { isolated: self.isolated, by_policy, ..Self::default() };
    }
}
