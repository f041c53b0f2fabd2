//! Spells, and who could cast those that take a caster level check.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Choice, Subject, by_worth};
use crate::campaign::CreatureCommand;
use crate::creature::{Creature, Helper};
use crate::params::Param;
use crate::rules::{ActionKind, ActionSpec, Offer, Verdict};

const CASTERS: usize = 3;

impl Subject<'_> {
    /// The best of those whose sheet makes them casters, or else of the watched who have the levels.
    fn casters(&self, spell: &'static ActionSpec) -> Vec<&Creature> {
        let able = self.state.creatures().filter(|creature| creature.can_act());
        let is_stated = |creature: &&Creature| match spell.skill {
            Some(skill) => creature.sheet.number(skill).is_some(),
            None => !creature.sheet.assumes_caster_level(),
        };
        let (stated, guessed): (Vec<_>, Vec<_>) = able
            .filter(|creature| match is_stated(creature) {
                true => creature.sheet.caster_level() > 0,
                false => creature.sheet.is_watched() && creature.sheet.level() >= spell.least_level,
            })
            .partition(is_stated);
        let casters = if stated.is_empty() { guessed } else { stated };
        let rank = |c: &&Creature| (Reverse((c.sheet.caster_level(), c.sheet.heal())), c.id);
        casters.into_iter().k_smallest_by_key(CASTERS, rank).collect()
    }

    /// With no caster the level is unknown, and so is the chance of a check.
    fn casting(&self, spell: &'static ActionSpec, caster: Option<&Creature>) -> Verdict {
        match self.verdict(spell, caster.map(|caster| Helper::Member(caster.id))) {
            Verdict::Fits(offer) if caster.is_none() && offer.dc.is_some() => {
                Verdict::Fits(Offer { chance: None, ..offer })
            }
            verdict => verdict,
        }
    }

    /// The spell in the hands of the best caster.
    pub(super) fn best_casting(&self, spell: &'static ActionSpec) -> Verdict {
        match self.casting(spell, None) {
            verdict if caster_matters(spell, &verdict) => {
                self.casting(spell, self.casters(spell).first().copied())
            }
            verdict => verdict,
        }
    }
}

fn caster_matters(spell: &ActionSpec, verdict: &Verdict) -> bool {
    spell.skill.is_some() || matches!(verdict, Verdict::Fits(offer) if offer.dc.is_some())
}

pub fn spells(subject: &Subject) -> Vec<Choice> {
    let (mut choices, mut unrelated) = (Vec::new(), Vec::new());
    for spell in subject.catalog.actions(ActionKind::Spell) {
        choices.extend(subject.prepared_casts(spell));
        let verdict = subject.casting(spell, None);
        if verdict == Verdict::Unrelated {
            unrelated.push(without_a_case(subject, spell));
        } else if caster_matters(spell, &verdict) {
            for caster in
                subject.casters(spell).into_iter().filter(|it| !subject.has_prepared(it, spell))
            {
                let by = Some(Helper::Member(caster.id));
                let cast = subject.run(CreatureCommand::act(spell, by));
                choices.push(Choice::judged(
                    subject.label(spell, by),
                    subject.casting(spell, Some(caster)),
                    cast,
                ));
            }
            let cast = subject.asking(spell.into(), Param::CASTER_LEVEL.required());
            choices.push(
                Choice::judged(format_args!("{spell}, at caster level"), verdict, cast).number(""),
            );
        } else {
            choices.push(Choice::judged(spell, verdict, subject.perform(spell, None)));
        }
    }
    by_worth(choices).into_iter().chain(unrelated).chain(subject.preparing()).collect()
}

/// A spell that no case or wound answers to: what it does all the same, or why it does nothing.
fn without_a_case(subject: &Subject, spell: &'static ActionSpec) -> Choice {
    let well = subject.patients.iter().all(|patient| patient.cases().is_empty());
    let note = match spell.about {
        "" if well => "there is no disease to work on",
        "" => "does not touch this disease",
        about => about,
    };
    Choice { tone: spell.always, ..Choice::new(spell, note, subject.perform(spell, None)) }
}
