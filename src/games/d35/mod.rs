//! The 3.5 rules that hold under every disease ruleset.

mod casting;
pub mod condition;
pub(super) mod figures;
pub(super) mod rest;
mod revival;
mod spell;

pub use spell::{Casters, Spell, contagion};

use crate::actions;
use crate::creature::{Ability, Cause, Creature, Effect, Field, Hurt, Lift, OwnKind, Until};
use crate::rules::{
    ActionRequest, ActionSet, ActionSpec, Covers, CreatureContext, Game, Inflicted, PatientView,
    Tone, Verdict, Vocabulary, WholePatient,
};
use crate::time::{Duration, Instant};

#[derive(Debug)]
pub struct D35;

pub const HIT_DIE: Field =
    Field::own("hit-die", "Hit die, or a mix such as 8d6+4d10; 8 by default", OwnKind::Die);
pub const COLD: Field =
    Field::own("cold", "Cold resistance, or immune; 0 by default", OwnKind::Resistance)
        .also(&["coldresistance"]);

/// The level at which a cleric casts contagion.
pub(super) const CONTAGION_LEVEL: i32 = 3;

pub(super) const FIELDS: &[Field] = &[
    Field::LEVEL,
    Field::HP,
    Field::STR,
    Field::DEX,
    Field::CON,
    Field::INT,
    Field::WIS,
    Field::CHA,
    Field::FORT,
    Field::REF,
    Field::WILL,
    Field::HEAL,
    Field::CL,
    HIT_DIE,
    Field::IMMUNE,
    Field::KIND,
    COLD,
];

pub(super) const HARMS: &[(&str, Hurt)] = &[
    ("hp", Hurt::Hp),
    ("nonlethal", Hurt::Nonlethal),
    ("starvation", Hurt::Starvation),
    ("str", Hurt::Damage(Ability::Str)),
    ("dex", Hurt::Damage(Ability::Dex)),
    ("con", Hurt::Damage(Ability::Con)),
    ("int", Hurt::Damage(Ability::Int)),
    ("wis", Hurt::Damage(Ability::Wis)),
    ("cha", Hurt::Damage(Ability::Cha)),
    ("str-drain", Hurt::Drain(Ability::Str)),
    ("dex-drain", Hurt::Drain(Ability::Dex)),
    ("con-drain", Hurt::Drain(Ability::Con)),
    ("int-drain", Hurt::Drain(Ability::Int)),
    ("wis-drain", Hurt::Drain(Ability::Wis)),
    ("cha-drain", Hurt::Drain(Ability::Cha)),
];

actions! {
    pub(super) enum Scene {
        Paralysis = ActionSpec::scene("paralysis", "was left paralyzed"),
    }
}

/// The highest face of the creature's average hit die.
pub fn hit_die(creature: &Creature) -> i32 {
    creature.sheet.number(HIT_DIE).unwrap_or(8)
}

impl Game for D35 {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            actions: &[Spell::SPECS, Scene::SPECS],
            fields: FIELDS,
            conditions: condition::ALL,
            harms: HARMS,
        }
    }

    fn awaits_morning(&self, creature: &Creature, covers: Covers) -> bool {
        rest::would_heal(creature, covers)
    }

    fn rest_for_a_day(&self, covers: Covers, cx: &mut CreatureContext) {
        rest::day(covers, 0, cx);
    }

    fn awaits_hour(&self, creature: &Creature) -> bool {
        creature.rest_reaches(|hurt| hurt == Hurt::Nonlethal)
    }

    fn rest_for_an_hour(&self, cx: &mut CreatureContext) {
        if cx.heals_naturally() {
            cx.heal_by_rest(Hurt::Nonlethal, cx.creature().sheet.level());
        }
    }

    fn compounds(
        &self,
        creature: &Creature,
        effect: &Effect,
        cause: &Cause,
        now: Instant,
    ) -> Option<(Effect, Until)> {
        rest::second_fatigue(creature, effect, cause, now)
    }

    fn give_condition(&self, effect: Effect, lasts: Option<Duration>, cx: &mut CreatureContext) {
        match (lasts, effect.condition()) {
            (Some(lasts), _) => cx.add_effect_for(effect, lasts),
            (None, Some(tired @ (condition::FATIGUED | condition::EXHAUSTED))) => {
                rest::tire(tired, cx)
            }
            (None, Some(condition::BLINDED)) => {
                cx.add_effect(effect, Until::Lifted(Lift::RemoveBlindness));
            }
            (None, _) => cx.add_effect(effect, Until::Removed),
        }
    }

    fn inflict(&self, act: &ActionRequest, last_stage: u8) -> Result<Inflicted, &'static str> {
        // The spell's DC is for the first save alone.
        Ok(Inflicted { later_dc: None, ..contagion(act, CONTAGION_LEVEL, last_stage)? })
    }

    fn judge(&self, act: &ActionRequest, patient: &PatientView) -> Verdict {
        match (act.among::<Spell>(), act.among(), &patient.creature.corpse) {
            (Some(spell), _, Some(corpse)) => revival::judge(spell, act, corpse, patient),
            (Some(spell), _, None) => casting::judge(spell, patient),
            (_, Some(Scene::Paralysis), None) => Verdict::fits(Tone::Harms, "until regenerate"),
            _ => Verdict::Unrelated,
        }
    }

    fn apply(&self, act: &ActionRequest, patient: &mut dyn WholePatient) {
        match (act.among::<Spell>(), act.among()) {
            (Some(spell), _) if patient.view().creature.is_alive() => {
                casting::cast(spell, act, patient);
            }
            (Some(spell), _) => revival::cast(spell, act, patient),
            (_, Some(Scene::Paralysis)) => {
                let paralyzed = Effect::Condition(condition::PARALYZED);
                patient.context().add_effect(paralyzed, Until::Lifted(Lift::Regenerate));
            }
            _ => {}
        }
    }
}
