//! Antiplague and the healer's kit.

use crate::actions;
use crate::creature::{Creature, Effect, Roll};
use crate::rules::{ActionRequest, ActionSpec, CreatureContext, PatientView, Tone, Verdict};
use crate::time::Duration;

const ANTIPLAGUE: Effect = Effect::Modifier(Roll::Exposure, 5);

actions! {
    pub enum Remedy {
        Antiplague = ActionSpec::treatment(
            "antiplague",
            "A vial: +5 against exposure for an hour, and a day of saves rolled twice if ill",
        ),
        DailyAntiplague = ActionSpec::order("antiplague", "A vial a day: a patient's saves are rolled twice")
            .called("daily antiplague")
            .logged("starts on a vial of antiplague a day", "stops taking antiplague")
            .suggested(),
        Kit = ActionSpec::order("healers-kit", "+2 on Heal checks for this patient")
            .called("a healer's kit")
            .logged("has a healer's kit at the bedside", "no longer has a healer's kit at hand"),
    }
}

/// What a healer's kit adds to Heal checks for this patient.
pub fn kit_bonus(patient: &Creature) -> i32 {
    if patient.orders.has(Remedy::Kit) { 2 } else { 0 }
}

pub fn judge(act: &ActionRequest, patient: &PatientView) -> Verdict {
    match act.among() {
        Some(Remedy::Antiplague) if patient.creature.is_alive() => {
            Verdict::fits(Tone::Neutral, "+5 against exposure for an hour")
        }
        Some(Remedy::Kit) if patient.creature.orders.carer.is_some() => {
            Verdict::helps("+2 on the carer's Heal checks")
        }
        _ => Verdict::Unrelated,
    }
}

pub fn apply(act: &ActionRequest, cx: &mut CreatureContext) {
    if act.among() == Some(Remedy::Antiplague) {
        cx.add_effect_for(ANTIPLAGUE, Duration::HOUR);
    }
}
