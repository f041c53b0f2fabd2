//! Laying effects on a creature and lifting them.

use super::CaseContext;
use crate::creature::{ActiveEffect, Condition, Effect, Immunity, Until};
use crate::rules::{Alarm, Event};
use crate::time::Duration;

const FATIGUED: Effect = Effect::Condition(Condition::Fatigued);

impl<C> CaseContext<'_, C> {
    /// Adds an effect. Given again by the same cause, a passing one only has its end put off,
    /// while lasting marks add up.
    pub fn add_effect(&mut self, effect: Effect, until: Until) {
        let (now, resting) = (self.now(), self.creature.orders.resting_since);
        let collapses = effect == FATIGUED && self.is_tired_by_another();
        let stacks =
            matches!(until, Until::Lifted(_) | Until::Removed) && effect.condition().is_none();
        let same = self.creature.afflictions.iter_mut().find(|old| {
            let alike = std::mem::discriminant(&old.until) == std::mem::discriminant(&until);
            !stacks && alike && old.effect == effect && old.cause == *self.cause
        });
        match same {
            Some(old) if old.until.expiry(resting) >= until.expiry(resting) => return,
            Some(old) => old.until = until,
            None => {
                self.creature.afflictions.push(ActiveEffect::new(effect.clone(), until, self.cause))
            }
        }
        if effect.condition() == Some(Condition::Comatose) {
            self.alarm(Alarm::Coma);
        }
        let lasts = if let Until::Time(at) = until { Some(at - now) } else { None };
        self.log(|| Event::Gained(effect, lasts));
        if collapses {
            self.collapse();
        }
    }

    /// Whether fatigue from the cause in hand would be a second one.
    fn is_tired_by_another(&self) -> bool {
        let mut fatigues = self.creature.afflictions.iter().filter(|a| a.effect == FATIGUED);
        self.creature.has(&FATIGUED) && fatigues.all(|a| a.cause != *self.cause)
    }

    fn collapse(&mut self) {
        let until = Until::rested(self.now(), Duration::HOUR);
        self.add_effect(Effect::Condition(Condition::Exhausted), until);
    }

    /// Fatigue or exhaustion that only rest or magic ends. An hour's rest eases exhaustion.
    pub fn tire(&mut self, condition: Condition) {
        let exhausts = condition == Condition::Exhausted;
        let eased = if exhausts { self.now() + Duration::HOUR } else { self.now() };
        self.add_effect(FATIGUED, Until::refreshed(eased));
        if exhausts {
            self.collapse();
        }
    }

    pub fn add_effect_for(&mut self, effect: Effect, lasts: Duration) {
        self.add_effect(effect, Until::Time(self.now() + lasts));
    }

    /// Removes the afflictions that match, and says whether there were any.
    pub fn lift(&mut self, matches: impl Fn(&ActiveEffect) -> bool) -> bool {
        let before = self.creature.afflictions.len();
        while let Some(index) = self.creature.afflictions.iter().position(&matches) {
            let gone = self.creature.afflictions.remove(index);
            if !self.creature.has(&gone.effect) {
                self.log(|| Event::Lost(gone.effect));
            }
        }
        self.creature.afflictions.len() < before
    }

    /// The same, among those of the disease in hand.
    pub fn lift_own(&mut self, matches: impl Fn(&ActiveEffect) -> bool) -> bool {
        let own = self.cause;
        self.lift(|active| active.cause == *own && matches(active))
    }

    /// Brings back the matching afflictions whose suppression has run out.
    pub fn resume(&mut self, matches: impl Fn(&ActiveEffect) -> bool) {
        let now = self.now();
        let is_due = |active: &ActiveEffect| active.resumes_by(now) && matches(active);
        while let Some(index) = self.creature.afflictions.iter().position(is_due) {
            let effect = self.creature.afflictions[index].effect.clone();
            if !self.creature.has(&effect) {
                self.log(|| Event::Gained(effect, None));
            }
            self.creature.afflictions[index].suppressed = None;
        }
    }

    /// The same, for all those of the disease in hand.
    pub fn resume_own(&mut self) {
        let own = self.cause;
        self.resume(|active| active.cause == *own);
    }
}

impl CaseContext<'_> {
    /// Leaves the host with an immunity to this disease.
    pub fn immunise(&mut self, immunity: Immunity) {
        let gained = self.cause.clone().map(|disease| (disease, immunity));
        let new = gained.filter(|gained| !self.creature.immunities.contains(gained));
        self.creature.immunities.extend(new);
    }

    /// Replaces what the case's present state does to its host. It costs little, and logs
    /// nothing, when that has not changed.
    pub fn impose(&mut self, effects: &[Effect]) {
        let cause = self.cause;
        let standing = |a: &ActiveEffect| a.until == Until::Stage && a.cause == *cause;
        let old = self.creature.afflictions.iter().filter(|a| standing(a)).map(|a| &a.effect);
        if old.clone().eq(effects) {
            return;
        }
        let felt = effects.iter().filter(|effect| effect.is_felt());
        let noticed = !old.clone().filter(|effect| effect.is_felt()).eq(felt.clone());
        let is_coma = |effect: &Effect| effect.condition() == Some(Condition::Comatose);
        if effects.iter().any(is_coma) && !old.clone().any(is_coma) {
            self.alarm(Alarm::Coma);
        }
        let collapses = effects.contains(&FATIGUED) && self.is_tired_by_another();
        self.creature.afflictions.retain(|active| !standing(active));
        let laid =
            effects.iter().map(|effect| ActiveEffect::new(effect.clone(), Until::Stage, cause));
        self.creature.afflictions.extend(laid);
        if noticed {
            self.log(|| Event::Effects(felt.cloned().collect()));
        }
        if collapses {
            self.collapse();
        }
    }
}
