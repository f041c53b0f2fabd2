//! Bringing back the dead, and what comes back with them.

use strum::VariantArray;

use super::{Case, PatientContext};
use crate::creature::{Ability, Corpse, Hurt};
use crate::rules::{Event, Exposure, Revive};

impl Case {
    /// A magical disease or a curse, which the lesser ways of raising the dead leave in place.
    pub fn outlasts_death(&self) -> bool {
        self.disease.supernatural || self.illness.is_cursed()
    }
}

impl PatientContext<'_> {
    pub fn revive(&mut self, how: Revive) {
        let Some(corpse) = self.patient.creature.corpse.take() else { return };
        let cases = std::mem::take(&mut self.patient.cases);
        for case in &cases {
            // Dying of it is not getting over it.
            self.patient.record_mut(case.disease.id()).safe_until = None;
        }
        self.restore_life(how);
        if how == Revive::Overruled {
            return;
        }
        for case in cases {
            let killed = corpse.cause == *case.disease.cause();
            let stays = how == Revive::Barely && case.outlasts_death();
            let params = case.info.params;
            let relapse = Exposure::from_case(params, "a relapse".into());
            if killed && corpse.relapses {
                self.expose(&case.disease, &relapse, params);
            } else if stays && killed && !case.disease.rules.ruleset().info().resumes_after_death {
                self.expose(&case.disease, &Exposure { forced: true, ..relapse }, params);
            } else if stays {
                self.resume(case, &corpse);
            }
        }
    }

    /// Gives full health, or else a hit point a level and every score at 1 or more.
    fn restore_life(&mut self, how: Revive) {
        let creature = &mut self.patient.creature;
        if how == Revive::Whole {
            (creature.harm, creature.active_effects) = Default::default();
        } else {
            Ability::VARIANTS.iter().for_each(|&ability| creature.spare_last_point(ability));
            creature.harm.retain(|loss| matches!(loss.hurt, Hurt::Damage(_) | Hurt::Drain(_)));
            creature.clip_hp();
            creature.harm.add(Hurt::Hp, (creature.hp() - creature.sheet.level()).max(0), &None);
        }
        self.context().log(|| Event::Revived);
    }

    /// Takes a case up where death left it.
    fn resume(&mut self, mut case: Case, corpse: &Corpse) {
        if case.held.is_none() {
            case.illness.delay(self.shared.now - corpse.since);
        }
        (case.fatal, case.spreads, case.mingles) = (false, None, None);
        let effects = corpse.dormant.iter().filter(|effect| effect.cause == *case.disease.cause());
        self.patient.creature.active_effects.extend(effects.cloned());
        self.patient.record_mut(case.disease.id()).last = None;
        self.patient.cases.push(case);
        self.with_case(self.patient.cases.len() - 1, |_, cx| {
            cx.remark("is still afflicted: raise dead leaves a magical disease");
        });
    }
}
