//! Spells on the dead.

use super::Spell;
use crate::creature::{Body, Corpse, Revival};
use crate::rules::{ActionRequest, PatientView, Revive, Verdict, WholePatient};
use crate::text;

pub fn judge(spell: Spell, act: &ActionRequest, corpse: &Corpse, patient: &PatientView) -> Verdict {
    let whole_enough = match corpse.body {
        Body::Intact => true,
        Body::Burned | Body::Rotted | Body::Risen(_) | Body::Slain(_) => spell != Spell::RaiseDead,
        Body::Dust | Body::Slime if corpse.revival == Revival::Resurrection => {
            spell != Spell::RaiseDead
        }
        Body::Destroyed | Body::Dust | Body::Slime | Body::Turned(_) => {
            spell == Spell::TrueResurrection
        }
    };
    let (level, reach) = (act.caster_level(), spell.reach(act.caster_level()));
    match corpse.revival {
        Revival::Cursed(dc) if spell.breaks_curses() => {
            Verdict::helps("allows true resurrection").on(&act.caster_check(patient.creature, dc))
        }
        _ if !spell.revives() => Verdict::unfit("does nothing for the dead"),
        _ if matches!(corpse.body, Body::Risen(_)) => Verdict::unfit(text!(
            "fails: the body has {}, and must be destroyed first",
            corpse.body
        )),
        Revival::Possible | Revival::Resurrection | Revival::TrueResurrection if !whole_enough => {
            Verdict::unfit(text!("is too weak for a body that is {}", corpse.body))
        }
        Revival::TrueResurrection if spell != Spell::TrueResurrection => {
            Verdict::unfit(text!("is too weak: the victim {}", corpse.revival))
        }
        Revival::Possible | Revival::Resurrection | Revival::TrueResurrection
            if patient.now - corpse.since > reach =>
        {
            Verdict::unfit(text!("reaches back only {reach} at caster level {level}"))
        }
        Revival::Possible if corpse.relapses => {
            Verdict::helps("revives, with a save against relapse")
        }
        Revival::Possible | Revival::Resurrection | Revival::TrueResurrection => {
            Verdict::helps("revives")
        }
        bar => Verdict::unfit(text!("fails: the victim {bar}")),
    }
}

pub fn cast(spell: Spell, act: &ActionRequest, patient: &mut dyn WholePatient) {
    let revival = patient.view().creature.corpse.as_ref().map(|corpse| corpse.revival);
    match (spell, revival) {
        (_, Some(Revival::Cursed(dc))) if spell.breaks_curses() => {
            let mut cx = patient.context();
            if cx.check(act.caster_check(cx.creature(), dc)).passed() {
                let freed = Revival::TrueResurrection;
                cx.change_corpse(|corpse| corpse.revival = freed);
                cx.remark(format_args!("is free of the curse, and {freed}"));
            }
        }
        (Spell::RaiseDead, _) => patient.revive(Revive::Barely),
        _ if spell.revives() => patient.revive(Revive::Whole),
        _ => {}
    }
}
