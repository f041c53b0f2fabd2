//! Treatments, scenes and orders for one patient.

use super::{Case, Patient, PatientContext};
use crate::campaign::{Order, Refusal};
use crate::creature::{Body, Condition, Effect, Hurt, Lift, Revival, Routine, Until};
use crate::rules::{Act, Event, Measure, Ruleset, Scene, Staff, Tone, Verdict};
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::{Text, counted};

impl Patient {
    /// What an act would do here: the most telling of what its cases and the creature itself say.
    pub fn verdict(&self, act: &Act, staff: &Staff, now: Instant) -> Verdict {
        let of_cases = self.cases().iter().map(|case| {
            case.disease.rules.judge(&case.state, act, &case.view(&self.creature, staff, now))
        });
        let own = match act.measure {
            Measure::Cast(spell) => self.spell_verdict(spell, act, now),
            Measure::Scene(scene) => self.scene_verdict(scene),
            _ => Verdict::Unrelated,
        };
        // Heal always helps a little, so what a case still needs must outrank that.
        let rank = |(of_case, verdict): &(bool, Verdict)| match (verdict, of_case) {
            (Verdict::Fits(offer), _) if offer.tone == Tone::Kills => 0,
            (Verdict::Fits(_), true) => 1,
            (Verdict::Unfit(_), true) => 2,
            (Verdict::Fits(_) | Verdict::Unfit(_), false) => 3,
            (Verdict::Unrelated, _) => 4,
        };
        let verdicts = of_cases.map(|verdict| (true, verdict)).chain([(false, own)]);
        let verdict = verdicts.min_by_key(rank).map_or(Verdict::Unrelated, |(_, verdict)| verdict);
        match self.healing_check(act) {
            Some(test) => verdict.on(&test),
            None => verdict,
        }
    }

    fn scene_verdict(&self, scene: Scene) -> Verdict {
        let needs_rest =
            self.creature.afflictions.iter().any(|a| matches!(a.until, Until::Rested { .. }));
        match (scene, &self.creature.corpse) {
            (Scene::Rested, None) if needs_rest => {
                Verdict::helps("ends whatever waits on a short rest")
            }
            (Scene::Paralysis, None) => Verdict::fits(Tone::Harms, "until regenerate"),
            (Scene::DeathPoints, None) => Verdict::fits(Tone::Harms, "-1 each on Chronic rolls"),
            (Scene::SoulFreed, Some(corpse)) if corpse.revival == Revival::SoulHeld => {
                Verdict::helps("allows raising")
            }
            (Scene::Burned | Scene::Rotted | Scene::Destroyed, Some(_)) => {
                Verdict::fits(Tone::Neutral, "no spread, no rising, no relapse")
            }
            _ => Verdict::Unrelated,
        }
    }
}

impl PatientContext<'_> {
    /// Carries out a treatment, spell or scene, or says why it does not fit.
    pub fn act(&mut self, act: &Act) -> Result<(), Refusal> {
        if let Measure::Cast(spell) = act.measure {
            return self.cast(spell, act);
        }
        match self.patient.verdict(act, self.staff, self.shared.now) {
            Verdict::Fits(_) => {}
            Verdict::Unfit(why) => return Err(self.unfit(act, why)),
            Verdict::Unrelated => return Err(self.unfit(act, "has no bearing here")),
        }
        self.announce(act);
        if let Measure::Scene(scene) = act.measure {
            self.scene(scene, act.amount);
        }
        self.with_each_case(|rules, state, cx| {
            if let Verdict::Fits(_) = rules.judge(state, act, &cx.view()) {
                rules.apply(state, act, cx);
            }
        });
        Ok(())
    }

    pub(super) fn unfit(&self, act: &Act, why: impl Into<Text>) -> Refusal {
        let measure = match act.measure {
            Measure::Scene(_) => text!("“{}”", act.measure),
            measure => text!("{measure}"),
        };
        Refusal::Unfit(self.patient.creature.name().clone(), measure, why.into())
    }

    pub(super) fn announce(&mut self, act: &Act) {
        let by = act.by.as_ref().and_then(|by| by.name());
        // A treatment fits only where there is a case, so its mere use could give one away.
        let explains = |case: &Case| {
            let view = case.view(&self.patient.creature, self.staff, self.shared.now);
            case.facts.knowledge.is_open()
                && matches!(case.disease.rules.judge(&case.state, act, &view), Verdict::Fits(_))
        };
        let telling =
            matches!(act.measure, Measure::Treat(_)) && !self.patient.cases().iter().any(explains);
        let mut cx = if telling { self.context().in_secret() } else { self.context() };
        match (act.measure, act.amount) {
            (Measure::Scene(Scene::Rested), Some(minutes)) => {
                cx.remark(format_args!("sits and rests for {}", counted(minutes, "minute")))
            }
            // The lines that follow these give the number.
            (Measure::Scene(Scene::Moved | Scene::DeathPoints), _) => {}
            _ => cx.log(|| Event::Done(act.measure, by)),
        }
    }

    fn scene(&mut self, scene: Scene, amount: Option<i32>) {
        if !matches!(self.patient.scene_verdict(scene), Verdict::Fits(_)) {
            return;
        }
        let body = match scene {
            Scene::Burned => Some(Body::Burned),
            Scene::Rotted => Some(Body::Rotted),
            Scene::Destroyed => Some(Body::Destroyed),
            _ => None,
        };
        match (scene, body, &mut self.patient.creature.corpse) {
            (_, Some(body), Some(corpse)) => corpse.destroy(body),
            (Scene::SoulFreed, _, Some(corpse)) => corpse.revival = Revival::Possible,
            (Scene::Rested, ..) => {
                let taken = amount.map_or(Duration::DAY, |minutes| Duration::MINUTE * minutes);
                self.lift(|a| matches!(a.until, Until::Rested { needs, .. } if needs <= taken));
            }
            (Scene::Paralysis, ..) => {
                self.context().add_effect(
                    Effect::Condition(Condition::Paralyzed),
                    Until::Lifted(Lift::Regenerate),
                );
            }
            (Scene::DeathPoints, ..) => {
                _ = self.context().harm_by(Hurt::DeathPoints, amount.unwrap_or(1))
            }
            _ => {}
        }
    }

    /// Changes the orders. The staff must be looked up afresh before anything else is run.
    pub fn order(&mut self, order: Order) {
        let (orders, now) = (&mut self.patient.creature.orders, self.shared.now);
        match order {
            Order::Rest(on) => {
                orders.resting_since = on.then(|| orders.resting_since.unwrap_or(now))
            }
            Order::Care(carer) => (orders.carer, self.patient.chores.untended) = (carer, false),
            Order::Course(regimen) => orders.regimen = regimen,
            Order::Routine(routine, on) => orders.set(routine, on),
            Order::Comfortable | Order::Squalid => {
                for routine in Routine::COMFORTS.into_iter().chain(Routine::HARDSHIPS) {
                    orders.set(
                        routine,
                        Routine::COMFORTS.contains(&routine) == (order == Order::Comfortable),
                    );
                }
            }
        }
    }
}
