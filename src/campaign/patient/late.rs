//! A patient's side of a case that is entered after it began.

use super::{Patient, PatientContext};
use crate::creature::{ActiveEffect, Creature, DiseaseId, Hurt, Until};

fn lasts(active: &ActiveEffect) -> bool {
    matches!(active.until, Until::Lifted(_))
}

impl Patient {
    /// The patient with only what time does not change: the sheet, drain and lasting marks.
    /// The rest has already lived through the past days, and must not live through them again.
    pub(in crate::campaign) fn timeless(&self) -> Self {
        let mut patient = self.clone();
        (patient.cases, patient.coating, patient.timers, patient.casts) = Default::default();
        let creature = &mut patient.creature;
        (creature.orders, creature.spared_hp) = Default::default();
        creature.harm.retain(|loss| matches!(loss.hurt, Hurt::Drain(_)));
        creature.active_effects.retain(lasts);
        patient
    }
}

impl PatientContext<'_> {
    /// Takes on all that a case of `disease` did to the patient's [`Patient::timeless`] self.
    pub(in crate::campaign) fn take_on(&mut self, past: Patient, disease: &DiseaseId) {
        let patient = &mut *self.patient;
        let base = patient.timeless().creature;
        (patient.records, patient.dice) = (past.records, past.dice);
        patient.timers.morning = patient.timers.morning.or(past.timers.morning);
        patient.timers.hourly = patient.timers.hourly.or(past.timers.hourly);
        for case in past.cases {
            let place = patient.cases.partition_point(|it| it.info.since <= case.info.since);
            patient.cases.insert(place, case);
        }
        let fatal = combine(&mut patient.creature, past.creature, &base);
        if fatal {
            match patient.case_of(disease) {
                Some(place) => self.with_case(place, |_, cx| cx.kill()),
                None => self.context().kill(),
            }
        }
    }
}

/// Adds to a creature whatever turned `base` into `past`, and says whether the sum kills.
fn combine(creature: &mut Creature, mut past: Creature, base: &Creature) -> bool {
    if (&creature.harm, &creature.active_effects) == (&base.harm, &base.active_effects) {
        *creature = past;
        return false;
    }
    for loss in base.harm.iter() {
        past.harm.remove(loss.hurt, loss.points, |cause| *cause == loss.cause);
    }
    // Harm comes before effects, since it already holds what a lowered maximum has cost.
    let (spared, mut fatal) = (creature.spared_hp + past.spared_hp, false);
    for loss in past.harm.iter() {
        let points = match loss.hurt {
            Hurt::Damage(ability) | Hurt::Drain(ability) => {
                loss.points.min(creature.room_for(loss.hurt, ability))
            }
            _ => loss.points,
        };
        fatal |= creature.game.0.suffer(creature, loss.hurt, points, &loss.cause);
    }
    creature.spared_hp = creature.spared_hp.max(spared);
    past.active_effects.retain(|active| !base.active_effects.contains(active));
    creature.active_effects.extend(past.active_effects);
    (creature.immunities, creature.corpse) = (past.immunities, past.corpse);
    fatal
}
