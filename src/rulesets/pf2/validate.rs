//! What a PF2 disease file may not say.

use super::definition::{Definition, Lock, Operation, Spreading, Stage, Then};
use super::stage::{MOST_EFFECTS, MOST_LOCKS, Sense};
use crate::creature::Effect;
use crate::games::pf2::condition::{self, DYING};
use crate::rules::Faults;
use strum::VariantArray;

const MOST_STAGES: usize = 12;

impl Definition {
    pub(super) fn find_faults(&self, faults: &mut Faults) {
        faults.range("level", self.level.unwrap_or(0), -1..=99);
        faults.dc("dc", self.dc.unwrap_or(1));
        faults.stages(self.stages.len(), MOST_STAGES);
        for (field, length) in [("maximum", self.maximum), ("immune_for", self.immune_for)] {
            length.into_iter().for_each(|length| faults.interval(field, length));
        }
        self.lock_faults(&self.locks, faults);
        for (index, stage) in self.stages.iter().enumerate() {
            faults
                .within(format_args!("stages[{index}]"), |faults| self.stage_faults(stage, faults));
        }
        for (index, (_, by)) in self.kind_saves.iter().enumerate() {
            faults.range(&format!("kind_saves[{index}]"), *by, -99..=99);
        }
        faults.range("cold_save", self.cold_save.unwrap_or(0), 0..=99);
        match &self.operation {
            Some(Operation::Amputation { before: Some(stage) }) => {
                self.stage_number("operation.before", *stage, faults);
            }
            Some(Operation::Surgery { dc, .. }) => faults.dc("operation.dc", *dc),
            _ => {}
        }
        if let Some(recurs) = &self.recurs {
            self.stage_number("recurs.from", recurs.from, faults);
            faults.interval("recurs.every", recurs.every.shortest());
        }
        if let Some(rising) = &self.rises {
            faults.within("rises", |faults| rising.validate(faults));
        }
        if let Some(stage) = self.rises_from {
            self.stage_number("rises_from", stage, faults);
            faults.require(self.rises.is_some(), "rises_from", "needs `rises`, to say as what");
        }
        if let Some(remains) = &self.remains {
            faults.range("remains.rank", remains.rank, 1..=10);
        }
    }

    fn stage_number(&self, field: &str, stage: u8, faults: &mut Faults) {
        faults.range(field, stage.into(), 1..=self.stages.len().max(1) as i32);
    }

    fn lock_faults(&self, locks: &[Lock], faults: &mut Faults) {
        faults.require(
            locks.len() <= MOST_LOCKS,
            "locks",
            format_args!("takes at most {MOST_LOCKS}"),
        );
        for (index, lock) in locks.iter().enumerate() {
            let field = format!("locks[{index}]");
            match *lock {
                Lock::Damage => {}
                Lock::ColdDamageFrom(stage) => self.stage_number(&field, stage, faults),
                Lock::Condition(condition) => faults.condition(&field, condition),
                Lock::SickenedAt(value) => faults.range(&field, value, 1..=99),
            }
        }
    }

    fn stage_faults(&self, stage: &Stage, faults: &mut Faults) {
        faults.interval("lasts", stage.lasts.shortest());
        for (index, (dice, _)) in stage.damage.iter().enumerate() {
            faults.harm(format_args!("damage[{index}]"), dice);
        }
        let few = stage.effects.len() <= MOST_EFFECTS;
        faults.require(few, "effects", format_args!("takes at most {MOST_EFFECTS}"));
        effect_faults("effects", &stage.effects, faults);
        effect_faults("for_good", &stage.for_good, faults);
        let (brief, lengths): (Vec<_>, Vec<_>) = stage.briefly.iter().cloned().unzip();
        effect_faults("briefly", &brief, faults);
        lengths.into_iter().for_each(|length| faults.interval("briefly", length));
        faults.range("drains", stage.drains, 0..=9);
        faults.range("senses", stage.senses.into(), 0..=Sense::VARIANTS.len() as i32);
        self.lock_faults(&stage.locks, faults);
        if let Some(bleed) = &stage.bleed {
            faults.harm("bleed.dice", &bleed.dice);
        }
        if let Some(reaction) = &stage.when_hurt {
            effect_faults("when_hurt.suffers", std::slice::from_ref(&reaction.suffers), faults);
            faults.interval("when_hurt.lasts", reaction.lasts);
        }
        if let Some(Spreading::Every(every)) = stage.spreads {
            faults.interval("spreads", every);
        }
        faults.shown("spawns", stage.spawns.as_deref().unwrap_or_default());
        match &stage.then {
            Then::Stage(next) => {
                let stays = self.stage(*next).is_some_and(|it| !matches!(it.then, Then::Stage(_)));
                faults.require(
                    stays,
                    "then",
                    "must name a stage that does not itself go to another",
                );
            }
            Then::Becomes(form) => faults.shown("then", form),
            _ => {}
        }
        if stage.say.is_some() || stage.has_symptoms() {
            faults.say("say", stage.say.as_deref().unwrap_or_default());
        }
    }
}

impl Stage {
    fn has_symptoms(&self) -> bool {
        self.effects.iter().chain(&self.for_good).any(Effect::is_felt)
            || !(self.damage.is_empty() && self.briefly.is_empty())
            || self.drains > 0
            || self.senses > 0
            || self.bleed.is_some()
            || self.spawns.is_some()
            || self.when_hurt.is_some()
            || matches!(self.then, Then::Becomes(_))
    }
}

fn effect_faults(field: &str, effects: &[Effect], faults: &mut Faults) {
    faults.effects(field, effects);
    for (index, effect) in effects.iter().enumerate() {
        let cause = match *effect {
            _ if effect.condition() == Some(DYING) => "comes only of damage".into(),
            Effect::Condition(it) if condition::takes_a_value(it) => {
                format!("{it} needs a value; write Valued({}, 1)", crate::words::capitalised(it))
            }
            Effect::Valued(it, _)
                if condition::ALL.contains(&it) && !condition::takes_a_value(it) =>
            {
                format!("{it} takes no value; write it in Condition(…)")
            }
            Effect::Lowers(..) => "PF2 has no ability damage; use a condition".into(),
            _ => continue,
        };
        faults.require(false, format_args!("{field}[{index}]"), cause);
    }
}
