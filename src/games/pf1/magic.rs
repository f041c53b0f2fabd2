//! The spells that PF1 adds to those of 3.5, and what it changes in them.

use super::INSANE;
use crate::actions;
use crate::creature::{ActiveEffect, Condition, Creature, Effect, Roll, Until};
use crate::games::d35::condition::{NAUSEATED, PARALYZED, SICKENED};
use crate::games::d35::{Casters, Spell};
use crate::params::Param;
use crate::rules::{
    ActionRequest, ActionSpec, CheckSpec, CreatureContext, PatientView, Tone, Verdict, WholePatient,
};
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::{Text, Word};

/// Remove sickness's bonus on saves against disease.
pub const SICKNESS_BONUS: i32 = 4;
pub static REMOVED_SICKNESS: Effect =
    Effect::Token(Word("remove-sickness"), 0, Text::new_static("relief from sickness"));
static DELAYED: Effect =
    Effect::Token(Word("delay-disease"), 0, Text::new_static("a delay on new disease"));

const INFLICTS: &[Param] = &[Param::DISEASE, Casters::PARAM, Param::DC];
const BY_LEVEL: &[Param] = &[Param::CASTER_LEVEL.usual()];

actions! {
    pub enum OwnSpell {
        DiagnoseDisease = ActionSpec::spell("diagnose-disease", 1).always(Tone::Neutral, "names any disease"),
        DelayDisease = ActionSpec::spell("delay-disease", 3).always(Tone::Neutral, "a new exposure waits a day").takes(BY_LEVEL),
        RemoveSickness = ActionSpec::spell("remove-sickness", 1).always(Tone::Neutral, "+4 against disease for 10 minutes a level").takes(BY_LEVEL),
        RemoveParalysis = ActionSpec::spell("remove-paralysis", 3).idle("there is no paralysis to lift").suggested(),
        Blight = ActionSpec::spell("blight", 7).idle("there is no growth to wither"),
        GreaterContagion = ActionSpec::spell("greater-contagion", 9).always(Tone::Harms, "inflicts a disease that saves never cure").takes(INFLICTS),
        Epidemic = ActionSpec::spell("epidemic", 11).always(Tone::Harms, "inflicts a disease that spreads").takes(INFLICTS),
        PlagueStorm = ActionSpec::spell("plague-storm", 11).always(Tone::Harms, "inflicts a disease at +2 DC").takes(INFLICTS),
    }
}

impl OwnSpell {
    /// The level at which a cleric casts one that inflicts a disease.
    pub(super) fn level(self) -> Option<i32> {
        match self {
            Self::GreaterContagion => Some(5),
            Self::Epidemic | Self::PlagueStorm => Some(6),
            _ => None,
        }
    }
}

/// The caster level check that a spell must pass to remove a disease or a curse of this DC.
pub fn needs_check(act: &ActionRequest, patient: &Creature, dc: i32) -> Option<CheckSpec> {
    match act.among::<Spell>()? {
        spell if spell.removes_disease() => {
            Some(act.caster_check(patient, dc).because("to remove the disease"))
        }
        spell if spell.breaks_curses() => Some(act.caster_check(patient, dc)),
        _ => None,
    }
}

/// Whether a spell ends a condition.
pub fn ends(act: &ActionRequest, condition: Condition) -> bool {
    act.among::<Spell>().is_some_and(|spell| spell.ends().contains(&condition))
        || also_ends(act).contains(&condition)
}

/// The conditions that a spell ends here and not in 3.5.
fn also_ends(act: &ActionRequest) -> &'static [Condition] {
    match (act.among::<Spell>(), act.among()) {
        (Some(Spell::HeroesFeast), _) => &[NAUSEATED, SICKENED],
        (Some(spell), _) if spell.heals() || spell == Spell::GreaterRestoration => &[INSANE],
        (_, Some(OwnSpell::RemoveParalysis)) => &[PARALYZED],
        _ => &[],
    }
}

/// When delay disease runs out, for a creature that is under it.
pub fn delayed_until(creature: &Creature) -> Option<Instant> {
    creature.active_effects.iter().find(|active| active.effect == DELAYED)?.until.expiry(None)
}

fn freed(act: &ActionRequest, patient: &PatientView) -> Vec<ActiveEffect> {
    let is_ended = |active: &&ActiveEffect| {
        patient.free_condition(active).is_some_and(|it| also_ends(act).contains(&it))
    };
    patient.creature.active_effects.iter().filter(is_ended).cloned().collect()
}

pub fn judge(act: &ActionRequest, patient: &PatientView) -> Verdict {
    match (act.among::<OwnSpell>(), freed(act, patient).first()) {
        (Some(_), _) if !patient.creature.is_alive() => Verdict::unfit("does nothing for the dead"),
        (_, Some(ended)) if patient.creature.is_alive() => {
            Verdict::helps(text!("relieves “{}”", ended.effect))
        }
        (Some(OwnSpell::DiagnoseDisease), _) => Verdict::fits(Tone::Neutral, act.spec.about),
        _ => Verdict::Unrelated,
    }
}

pub fn cast(act: &ActionRequest, patient: &mut dyn WholePatient) {
    let ended = freed(act, &patient.view());
    patient.lift(&|active| ended.contains(active));
    match act.among() {
        Some(OwnSpell::DiagnoseDisease) => patient.diagnose(),
        Some(OwnSpell::DelayDisease) => {
            patient.context().add_effect_for(DELAYED.clone(), Duration::DAY);
        }
        Some(OwnSpell::RemoveSickness) => {
            let mut cx = patient.context();
            let until = cx.now() + Duration::minutes(10) * act.caster_level();
            cx.add_effect(REMOVED_SICKNESS.clone(), Until::Time(until));
            cx.add_effect(Effect::Modifier(Roll::Exposure, SICKNESS_BONUS), Until::Time(until));
            cx.suppress_own(until, |it| {
                matches!(it.effect.condition(), Some(NAUSEATED | SICKENED))
            });
        }
        _ => {}
    }
}

/// The price of coming back, which goes on the player's own sheet.
pub fn after_revival(act: &ActionRequest, cx: &mut CreatureContext) {
    match act.among() {
        Some(Spell::RaiseDead) => cx.tell("comes back with two permanent negative levels"),
        Some(Spell::Resurrection) => cx.tell("comes back with a permanent negative level"),
        _ => {}
    }
}
