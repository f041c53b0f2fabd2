//! The rules of 5E that hold whatever the disease, in both editions.

mod actions;
pub mod condition;
mod cure;
mod dying;
mod figures;
mod mark;
mod mending;
pub mod rest;
mod revival;
mod sheet;

pub use actions::{AGAINST, Order, Scene, Spell, Treatment, WEAKENS};
pub use cure::Cure;
pub use figures::{DEADLY_EXHAUSTION, exhaustion};
pub use mark::Mark;
pub use sheet::SPELL_DC;

use crate::creature::{Creature, Effect, Hurt, Lift, Until};
use crate::params::Param;
use crate::rules::{
    ActionRequest, ActionSet, ActionSpec, Covers, CreatureContext, Exposure, Game, Inflicted,
    Manner, PatientView, Verdict, Vocabulary, WholePatient,
};
use crate::time::Duration;

/// The game, in one of its two editions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    /// 2014.
    Original,
    /// 2024.
    Revised,
}

const HARMS: &[(&str, Hurt)] =
    &[("hp", Hurt::Hp), ("exhaustion", Hurt::Exhaustion), ("max-hp", Hurt::Maximum)];

impl Game for Edition {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            actions: actions::of(*self),
            fields: sheet::FIELDS,
            conditions: condition::ALL,
            harms: HARMS,
        }
    }

    fn awaits_morning(&self, creature: &Creature, _: Covers) -> bool {
        rest::matters(*self, creature)
    }

    /// A case limits a long rest by the marks that it leaves, so none takes the rest over.
    fn rest_for_a_day(&self, _: Covers, cx: &mut CreatureContext) {
        rest::morning(*self, cx);
    }

    fn vigil(&self) -> Option<&'static ActionSpec> {
        Some(Scene::NoLongRest.spec())
    }

    fn awaits_hour(&self, creature: &Creature) -> bool {
        dying::is_pending(creature)
    }

    fn short_wait(&self, creature: &Creature) -> Duration {
        if dying::is_dying(creature) { Duration::ROUND } else { Duration::HOUR }
    }

    fn rest_for_an_hour(&self, cx: &mut CreatureContext) {
        dying::linger(cx);
    }

    fn give_condition(&self, effect: Effect, lasts: Option<Duration>, cx: &mut CreatureContext) {
        match (effect, lasts) {
            (effect, _) if effect.condition() == Some(condition::EXHAUSTION) => {
                let levels = if let Effect::Valued(_, levels) = effect { levels } else { 1 };
                cx.harm_by(Hurt::Exhaustion, levels);
                if lasts.is_some() {
                    cx.remark("keeps it until a rest or magic lifts it, and not for a set time");
                }
            }
            (effect, Some(lasts)) => cx.add_effect_for(effect, lasts),
            (effect @ Effect::Condition(condition::BLINDED), None) => {
                cx.add_effect(effect, Until::Lifted(Lift::RemoveBlindness));
            }
            (effect, None) => cx.add_effect(effect, Until::Removed),
        }
    }

    fn inflict(&self, act: &ActionRequest, _: u8) -> Result<Inflicted, &'static str> {
        let casters = || act.by.as_ref()?.creature()?.sheet.number(SPELL_DC);
        let dc = act.args.number(Param::DC).or_else(casters);
        let manner = act.args.word(WEAKENS).map_or(Manner::SPELL, Manner);
        Ok(Inflicted { exposure: Exposure { dc, manner, ..Exposure::default() }, later_dc: dc })
    }

    fn judge(&self, act: &ActionRequest, patient: &PatientView) -> Verdict {
        let creature = patient.creature;
        match (&creature.corpse, act.among::<Spell>()) {
            (Some(corpse), Some(spell)) => revival::judge(spell, corpse, patient.now),
            (Some(_), None) => Verdict::Unrelated,
            (None, Some(spell)) if spell.reach().is_some() => Verdict::unfit("is for the dead"),
            (None, _) => match (act.among(), act.among()) {
                (Some(Treatment::Stabilise), _) => dying::judge_aid(act, creature),
                (_, Some(Scene::NoLongRest)) => rest::judge_vigil(creature),
                (_, Some(Scene::HitDice)) => rest::judge_hit_dice(act, creature),
                _ if act.among::<Order>().is_some() => rest::judge_order(*self, act),
                _ => mending::judge(*self, act, patient),
            },
        }
    }

    fn apply(&self, act: &ActionRequest, patient: &mut dyn WholePatient) {
        match (act.among::<Spell>(), act.among(), act.among()) {
            (Some(spell), ..) if !patient.view().creature.is_alive() => {
                revival::cast(spell, patient)
            }
            (_, Some(Treatment::Stabilise), _) => dying::aid(act, &mut patient.context()),
            (.., Some(Scene::NoLongRest)) => Mark::Vigil.set(1, &mut patient.context()),
            (.., Some(Scene::HitDice)) => rest::spend_hit_dice(act, &mut patient.context()),
            _ => mending::apply(*self, act, patient),
        }
    }
}
