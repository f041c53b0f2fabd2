//! A patient as the players believe them to be.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Case, Patient};
use crate::creature::{Cause, Hurt};
use crate::games::GameId;
use crate::rules::Knowledge;
use crate::time::Instant;

impl Case {
    pub fn is_concealed(&self) -> bool {
        self.info.knowledge == Knowledge::Concealed
    }
}

impl Patient {
    /// Whether the GM is keeping a case, or what one has done, from the players.
    pub fn deceives(&self) -> bool {
        self.apparent.is_some() || self.cases.iter().any(Case::is_concealed)
    }

    /// The patient who would be here if the concealed cases had never been.
    pub fn apparent(&self, now: Instant) -> Cow<'_, Self> {
        match &self.apparent {
            Some(apparent) => Cow::Borrowed(apparent),
            None if self.deceives() => Cow::Owned(self.without_concealed(now)),
            None => Cow::Borrowed(self),
        }
    }

    /// The same, less the cases that show nothing at present: all that the players can know.
    pub fn without_secrets(&self, now: Instant) -> Self {
        let mut patient = self.apparent(now).into_owned();
        // A case that has only gone quiet dealt its harm in the open, so that stays.
        for case in patient.cases.extract_if(.., |case| !case.info.knowledge.is_open()) {
            let cause = case.disease.cause();
            patient.creature.active_effects.retain(|active| active.cause != *cause);
        }
        patient
    }

    pub(in crate::campaign) fn without_concealed(&self, now: Instant) -> Self {
        let mut patient = Self { apparent: None, ..self.clone() };
        for case in self.cases.iter().filter(|case| case.is_concealed()) {
            patient.erase(case.disease.cause(), now);
        }
        patient
    }

    /// Gives fresh dice to the patient, and the same ones to their apparent self.
    pub(in crate::campaign) fn reseed_both(&mut self, seed: u64) {
        self.reseed(seed);
        let Some(apparent) = &mut self.apparent else { return };
        apparent.reseed(seed);
        for case in &mut apparent.cases {
            if let Some(real) = self.cases.iter().find(|it| it.disease.id() == case.disease.id()) {
                case.dice = real.dice.clone();
            }
        }
    }

    /// Takes out a case and all that it has done.
    pub(in crate::campaign) fn erase(&mut self, cause: &Cause, now: Instant) {
        self.cases.retain(|case| case.disease.cause() != cause);
        let creature = &mut self.creature;
        let (ceiling, open_wounds) = (creature.max_hp(), creature.healable_wounds());
        creature.active_effects.retain(|active| active.cause != *cause);
        // Hit points that were clipped by a fallen maximum come back with it.
        if creature.max_hp() > ceiling {
            creature.harm.remove(Hurt::Hp, creature.healable_wounds() - open_wounds, |_| true);
        }
        creature.harm.retain(|loss| loss.cause != *cause);
        self.set_own_timers(GameId::of(self.creature.game).rules(), now);
    }

    /// Whether nothing is left to tell the two apart, now or as time goes on.
    pub(in crate::campaign) fn looks_like(&self, other: &Self) -> bool {
        let (one, another) = (&self.creature, &other.creature);
        (&one.harm, &one.active_effects, &one.corpse)
            == (&another.harm, &another.active_effects, &another.corpse)
            && one.hp() == another.hp()
            && (&self.cases, self.timers) == (&other.cases, other.timers)
    }

    /// Keeps the `apparent` patient with the `real` one, unless they are the same.
    pub(in crate::campaign) fn remember_apparent(
        real: &mut Arc<Self>,
        apparent: Arc<Self>,
        now: Instant,
    ) {
        if Arc::ptr_eq(real, &apparent) {
            return;
        }
        let real = Arc::make_mut(real);
        real.apparent = None;
        let apparent = apparent.without_concealed(now);
        real.apparent = (apparent != *real).then(|| Box::new(apparent));
    }
}
