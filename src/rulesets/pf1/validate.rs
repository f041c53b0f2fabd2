//! What can be wrong with a PF1 disease's file.

use super::blow::Blow;
use super::definition::{Climax, Definition};
use crate::creature::Ability;
use crate::rules::{Cure, Faults};

/// The most entries in any one list, which keeps a case's effects within [`super::MOST_BORNE`].
const LONGEST: usize = 12;

fn blows(field: &str, blows: &[Blow], can_hold: bool, faults: &mut Faults) {
    faults.require(blows.len() <= LONGEST, field, format_args!("can hold at most {LONGEST}"));
    for (index, blow) in blows.iter().enumerate() {
        blow.validate(&format!("{field}[{index}]"), can_hold, faults);
    }
}

impl Definition {
    pub(super) fn find_faults(&self, faults: &mut Faults) {
        self.check_course(faults);
        self.check_harm(faults);
        self.check_nature(faults);
        faults.say("say", &self.say);
        self.again.iter().for_each(|again| faults.say("again", again));
    }

    fn check_course(&self, faults: &mut Faults) {
        faults.dc("dc", self.dc.unwrap_or(1));
        faults.dc("later_dc", self.later_dc.unwrap_or(1));
        faults.interval("every", self.every);
        if let Some((every, _)) = self.then {
            faults.interval("then", every);
            faults.require(self.times.is_some(), "then", "is never reached without “times”");
        }
        self.cure.validate(faults);
        if self.dc.is_none() {
            faults.require(self.cure == Cure::MagicOnly, "cure", "must be MagicOnly with no DC");
            faults.require(
                !self.curse && !self.addiction,
                "dc",
                "is needed for a curse or addiction",
            );
        }
        for (index, from) in self.from.iter().enumerate() {
            faults.dc(&format!("from[{index}].later_dc"), from.later_dc.unwrap_or(1));
        }
        for (index, kind) in self.kinds.iter().enumerate() {
            faults.within(format_args!("kinds[{index}]"), |faults| {
                faults.range("saves", kind.saves, -99..=99);
                kind.cure.iter().for_each(|cure| cure.validate(faults));
            });
        }
    }

    fn check_harm(&self, faults: &mut Faults) {
        faults.require(!self.effect.is_empty(), "effect", "needs something that a failure does");
        blows("first", &self.first, true, faults);
        blows("effect", &self.effect, true, faults);
        blows("on_natural_1", &self.on_natural_1, false, faults);
        let is_damaged = |ability: &Ability| {
            let mut all = self.first.iter().chain(&self.effect);
            all.any(|blow| matches!(blow, Blow::Damage(hit, _) if hit == ability))
        };
        let lists = [
            ("floor", &self.floor),
            ("drain_save", &self.drain_save),
            ("part_drain", &self.part_drain),
        ];
        for (field, abilities) in lists {
            let cause = "names an ability that the disease never damages";
            faults.require(abilities.iter().all(is_damaged), field, cause);
        }
        faults.range("blinds_from", self.blinds_from.unwrap_or(1), 1..=999);
        faults.effects("on_hurt", self.on_hurt.as_slice());
        if let Some(holds) = &self.while_damaged {
            let (field, count) = ("while_damaged.effects", holds.effects.len());
            faults.require(
                (1..=LONGEST).contains(&count),
                field,
                format_args!("needs 1 to {LONGEST}"),
            );
            faults.effects(field, &holds.effects);
        }
        if let Some(zero) = &self.at_zero {
            faults.require(
                zero.ability != Ability::Con,
                "at_zero",
                "cannot be Con, which kills first",
            );
            match &zero.then {
                Climax::Becomes(form) => faults.say("at_zero.then", form),
                Climax::Bursts(dice) => faults.harm("at_zero.then", dice),
                Climax::SeemsDead { heal_dc, .. } => faults.dc("at_zero.then.heal_dc", *heal_dc),
            }
        }
        if let Some(worsens) = &self.worsens {
            faults.range("worsens.failures", worsens.failures.into(), 1..=99);
            faults.require(!worsens.steps.is_empty(), "worsens.steps", "needs a step");
            blows("worsens.steps", &worsens.steps, true, faults);
        }
        if let Some(table) = &self.table {
            faults.require(!table.rows.is_empty(), "table.rows", "needs a row");
            blows("table.rows", &table.rows, false, faults);
            blows("table.then", &table.then, false, faults);
        }
    }

    fn check_nature(&self, faults: &mut Faults) {
        if let Some(dice) = &self.parasites {
            let (least, most) = dice.range().into_inner();
            faults.require(least >= 1 && most <= 99, "parasites", "must come to from 1 to 99");
        }
        faults.dc("healing_dc", self.healing_dc.unwrap_or(1));
        for (index, cure) in self.other_cures.iter().enumerate() {
            cure.validate(&format!("other_cures[{index}]"), faults);
        }
        if let Some(spreads) = &self.spreads {
            let has_way = spreads.touch || spreads.corpse.is_some();
            faults.require(has_way, "spreads", "needs “touch” or “corpse”");
            faults.dc("spreads.dc", spreads.dc.unwrap_or(1));
        }
        if let Some(rising) = &self.rises {
            faults.within("rises", |faults| rising.validate(faults));
            faults.require(self.remains.is_none(), "remains", "leaves no body to rise");
        }
    }
}
