//! Laying effects on a creature and lifting them.

use super::CaseContext;
use crate::creature::{ActiveEffect, Condition, Effect, Immunity, Until};
use crate::rules::{Alarm, Event, Knowledge};
use crate::time::{Duration, Instant};

impl<C> CaseContext<'_, C> {
    /// Adds an effect. Given again by the same cause, a passing one only has its end put off,
    /// while lasting marks add up.
    pub fn add_effect(&mut self, effect: Effect, until: Until) {
        let (now, resting) = (self.now(), self.creature.orders.resting_since);
        let compound = self.compound(&effect);
        let stacks =
            matches!(until, Until::Lifted(_) | Until::Removed) && effect.condition().is_none();
        let same = self.creature.active_effects.iter_mut().find(|old| {
            let alike = std::mem::discriminant(&old.until) == std::mem::discriminant(&until);
            !stacks && alike && old.effect == effect && old.cause == *self.cause
        });
        match same {
            Some(old) if old.until.expiry(resting) >= until.expiry(resting) => return,
            Some(old) => old.until = until,
            None => self.creature.active_effects.push(ActiveEffect::new(
                effect.clone(),
                until,
                self.cause,
            )),
        }
        if effect.condition() == Some(Condition::COMATOSE) {
            self.alarm(Alarm::Coma);
        }
        let lasts = if let Until::Time(at) = until { Some(at - now) } else { None };
        self.log(|| Event::Gained(effect, lasts));
        if let Some((effect, until)) = compound {
            self.add_effect(effect, until);
        }
    }

    fn compound(&self, effect: &Effect) -> Option<(Effect, Until)> {
        self.shared.game.compounds(self.creature, effect, self.cause, self.now())
    }

    /// Adds one more of an effect, with no line in the log.
    pub fn add_quietly(&mut self, effect: Effect, until: Until) {
        self.pending.changed = true;
        self.creature.active_effects.push(ActiveEffect::new(effect, until, self.cause));
    }

    /// Takes away one of the disease's own, with no line in the log, and says whether there was one.
    pub fn remove_quietly(&mut self, effect: &Effect) -> bool {
        let effects = &mut self.creature.active_effects;
        let place = effects.iter().position(|it| it.effect == *effect && it.cause == *self.cause);
        self.pending.changed |= place.is_some();
        place.map(|place| effects.remove(place)).is_some()
    }

    /// Holds off the matching effects of the disease in hand, while their own clocks run on.
    pub fn suppress_own(&mut self, until: Instant, matches: impl Fn(&ActiveEffect) -> bool) {
        for index in 0..self.creature.active_effects.len() {
            let active = &mut self.creature.active_effects[index];
            if active.cause != *self.cause || !matches(active) {
                continue;
            }
            let (was_felt, effect) =
                (active.suppressed.replace(until).is_none(), active.effect.clone());
            if was_felt && !self.creature.has(&effect) {
                self.log(|| Event::Lost(effect));
            }
        }
    }

    pub fn add_effect_for(&mut self, effect: Effect, lasts: Duration) {
        self.add_effect(effect, Until::Time(self.now() + lasts));
    }

    /// Removes the afflictions that match, and says whether there were any.
    pub fn lift(&mut self, matches: impl Fn(&ActiveEffect) -> bool) -> bool {
        let before = self.creature.active_effects.len();
        while let Some(index) = self.creature.active_effects.iter().position(&matches) {
            let gone = self.creature.active_effects.remove(index);
            if !self.creature.has(&gone.effect) {
                self.log(|| Event::Lost(gone.effect));
            }
        }
        self.creature.active_effects.len() < before
    }

    /// The same, among those of the disease in hand.
    pub fn lift_own(&mut self, matches: impl Fn(&ActiveEffect) -> bool) -> bool {
        let own = self.cause;
        self.lift(|active| active.cause == *own && matches(active))
    }

    /// Takes `by` off the value of each copy of a condition that `may` be eased. One with no value
    /// left, or none to begin with, ends.
    pub fn ease(&mut self, condition: Condition, by: i32, may: impl Fn(&ActiveEffect) -> bool) {
        let before = self.creature.value_of(condition);
        self.creature.active_effects.retain_mut(|active| {
            if active.effect.condition() != Some(condition) || !may(active) {
                return true;
            }
            let Effect::Valued(_, value) = &mut active.effect else { return false };
            *value -= by;
            *value > 0
        });
        match self.creature.value_of(condition) {
            same if same == before => {}
            0 => self.log(|| Event::Lost(Effect::Condition(condition))),
            value => self.log(|| Event::Gained(Effect::Valued(condition, value), None)),
        }
    }

    /// Brings back the matching afflictions whose suppression has run out.
    pub fn resume(&mut self, matches: impl Fn(&ActiveEffect) -> bool) {
        let now = self.now();
        let is_due = |active: &ActiveEffect| active.resumes_by(now) && matches(active);
        while let Some(index) = self.creature.active_effects.iter().position(is_due) {
            let effect = self.creature.active_effects[index].effect.clone();
            if !self.creature.has(&effect) {
                self.log(|| Event::Gained(effect, None));
            }
            self.creature.active_effects[index].suppressed = None;
        }
    }

    /// The same, for all those of the disease in hand.
    pub fn resume_own(&mut self) {
        let own = self.cause;
        self.resume(|active| active.cause == *own);
    }
}

impl CaseContext<'_> {
    /// Tells the players what the disease is.
    pub fn identify(&mut self) {
        (self.case.info.knowledge, self.open) = (Knowledge::Diagnosed, true);
    }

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
        let old = self.creature.active_effects.iter().filter(|a| standing(a)).map(|a| &a.effect);
        if old.clone().eq(effects) {
            return;
        }
        let felt = effects.iter().filter(|effect| effect.is_felt());
        let noticed = !old.clone().filter(|effect| effect.is_felt()).eq(felt.clone());
        let is_coma = |effect: &Effect| effect.condition() == Some(Condition::COMATOSE);
        if effects.iter().any(is_coma) && !old.clone().any(is_coma) {
            self.alarm(Alarm::Coma);
        }
        let compound = effects.iter().find_map(|effect| self.compound(effect));
        self.pending.changed = true;
        self.creature.active_effects.retain(|active| !standing(active));
        let laid =
            effects.iter().map(|effect| ActiveEffect::new(effect.clone(), Until::Stage, cause));
        self.creature.active_effects.extend(laid);
        if noticed {
            self.log(|| Event::Effects(felt.cloned().collect()));
        }
        if let Some((effect, until)) = compound {
            self.add_effect(effect, until);
        }
    }
}
