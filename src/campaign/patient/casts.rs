//! What a caster can cast in a day, and whom it is promised to.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Patient;
use crate::creature::CreatureId;
use crate::games::GameId;
use crate::params::Args;
use crate::rules::{ActionId, ActionSpec};
use crate::rulesets;
use crate::time::{Instant, TimeOfDay};
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::campaign) struct Casts {
    prepared: Vec<Prepared>,
    /// The next morning, while there is anything to refill or to spend.
    #[serde(skip_serializing_if = "is_default")]
    morning: Option<Instant>,
}

/// One spell, counted in casts, or one pool, counted in points.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prepared {
    spell: ActionId,
    pub daily: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    spent: u16,
    /// In order of id.
    #[serde(default, skip_serializing_if = "is_default")]
    assigned: Arc<Vec<CreatureId>>,
    /// The particulars with which the assignment casts it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub args: Args,
}

impl Prepared {
    pub fn left(&self) -> u16 {
        self.daily.saturating_sub(self.spent)
    }

    pub fn assigned(&self) -> &Arc<Vec<CreatureId>> {
        &self.assigned
    }

    pub fn is_assigned_to(&self, patient: CreatureId) -> bool {
        self.assigned.binary_search(&patient).is_ok()
    }
}

impl Casts {
    pub fn morning(&self) -> Option<Instant> {
        self.morning
    }

    /// What has been cast today stays spent, so preparing again is no refill.
    pub fn prepare(&mut self, spell: ActionId, daily: u16, now: Instant) {
        if self.prepared.iter().all(|it| it.spell != spell) {
            let (spent, assigned, args) = Default::default();
            self.prepared.push(Prepared { spell, daily, spent, assigned, args });
        }
        self.change(spell, now, |prepared| prepared.daily = daily);
    }

    pub fn spend(&mut self, spell: &ActionSpec, now: Instant) {
        self.change(spell.id, now, |it| it.spent = it.spent.saturating_add(spell.cost()));
    }

    /// Adds patients to the assignment with these particulars, or with `None` takes them off it.
    pub fn assign(
        &mut self,
        spell: ActionId,
        to: &[CreatureId],
        args: Option<&Args>,
        now: Instant,
    ) {
        let mut to = to.to_vec();
        to.sort();
        self.change(spell, now, |prepared| {
            let assigned = Arc::make_mut(&mut prepared.assigned);
            assigned.retain(|id| to.binary_search(id).is_err());
            if let Some(args) = args {
                assigned.extend(&to);
                assigned.sort();
                prepared.args = args.clone();
            }
        });
    }

    pub fn refill(&mut self, now: Instant) {
        self.prepared.iter_mut().for_each(|prepared| prepared.spent = 0);
        self.set_timer(now);
    }

    fn change(&mut self, spell: ActionId, now: Instant, change: impl FnOnce(&mut Prepared)) {
        if let Some(prepared) = self.prepared.iter_mut().find(|it| it.spell == spell) {
            change(prepared);
        }
        self.prepared.retain(|prepared| prepared.daily > 0);
        self.set_timer(now);
    }

    fn set_timer(&mut self, now: Instant) {
        let waits = self.prepared.iter().any(|it| it.spent > 0 || !it.assigned.is_empty());
        self.morning = waits.then(|| now.next(TimeOfDay::MORNING));
    }
}

impl Patient {
    /// Each spell and pool that is prepared, in the order that they were.
    pub fn casts(&self) -> impl Iterator<Item = (&'static ActionSpec, &Prepared)> + Clone {
        self.casts.prepared.iter().filter_map(|prepared| {
            let catalog = rulesets::catalog(GameId::of(self.creature.game));
            Some((catalog.action(prepared.spell)?, prepared))
        })
    }

    pub fn prepared(&self, spell: &ActionSpec) -> Option<&Prepared> {
        self.casts.prepared.iter().find(|prepared| prepared.spell == spell.id)
    }

    /// The same patient with nothing prepared.
    pub fn without_casts(&self) -> Self {
        Self { casts: Casts::default(), ..self.clone() }
    }

    /// The patient as a caster sees them: without any case that nobody knows of.
    pub(in crate::campaign) fn as_known(&self, now: Instant) -> Cow<'_, Self> {
        if self.cases.iter().all(|case| case.info.knowledge.is_open()) {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.without_concealed(now).without_secrets(now))
    }
}
