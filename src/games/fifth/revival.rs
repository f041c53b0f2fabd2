//! Spells on the dead.

use super::{DEADLY_EXHAUSTION, Spell};
use crate::creature::{Body, Corpse, Hurt};
use crate::rules::{Revive, Verdict, WholePatient};
use crate::text;
use crate::time::Instant;

pub fn judge(spell: Spell, corpse: &Corpse, now: Instant) -> Verdict {
    let Some(reach) = spell.reach() else { return Verdict::unfit("does nothing for the dead") };
    let whole_enough = match corpse.body {
        Body::Intact => true,
        Body::Burned | Body::Rotted | Body::Slain(_) => spell != Spell::RaiseDead,
        Body::Destroyed | Body::Dust | Body::Slime | Body::Turned(_) => {
            spell == Spell::TrueResurrection
        }
        Body::Risen(_) => false,
    };
    if !whole_enough {
        Verdict::unfit(text!("is too weak for a body that is {}", corpse.body))
    } else if now - corpse.since > reach {
        Verdict::unfit(text!("reaches back only {reach}"))
    } else if spell == Spell::TrueResurrection {
        Verdict::helps("revives, free of every disease and curse")
    } else {
        Verdict::helps("revives, with any magical disease or curse")
    }
}

pub fn cast(spell: Spell, patient: &mut dyn WholePatient) {
    if spell == Spell::TrueResurrection {
        return patient.revive(Revive::Whole);
    }
    let tired = patient.view().creature.harm.total(Hurt::Exhaustion).min(DEADLY_EXHAUSTION);
    patient.revive(Revive::Barely);
    let whole = patient.view().creature.sheet.hp();
    patient.context().restate_harm(|harm| {
        let hp = if spell == Spell::RaiseDead { 1 } else { whole };
        harm.retain(|loss| loss.hurt != Hurt::Hp);
        harm.add(Hurt::Hp, whole - hp, &None);
        harm.add(Hurt::Exhaustion, tired - 1, &None);
    });
}
