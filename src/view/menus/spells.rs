//! Spells, and who could cast those that take a caster level check.

use std::cmp::Reverse;

use itertools::Itertools;
use strum::VariantArray;

use super::{Choice, OnChoice, Subject, by_worth};
use crate::campaign::CreatureCommand;
use crate::creature::{Creature, Helper, Revival};
use crate::rules::{Act, Attendant, Measure, Offer, Spell, Tone, Verdict};
use crate::view::{Ink, Phrase};

const CASTERS: usize = 3;

impl Subject<'_> {
    /// The best of those with a `cl` on their sheet, or else of the watched who have the levels.
    fn casters(&self, spell: Spell) -> Vec<&Creature> {
        let able = self.state.creatures().filter(|creature| creature.can_act());
        let (guessed, stated): (Vec<_>, Vec<_>) = able
            .filter(|creature| match creature.sheet.assumes_caster_level() {
                true => {
                    creature.sheet.is_watched()
                        && creature.sheet.level() >= spell.least_caster_level()
                }
                false => creature.sheet.caster_level() > 0,
            })
            .partition(|creature| creature.sheet.assumes_caster_level());
        let casters = if stated.is_empty() { guessed } else { stated };
        let rank = |c: &&Creature| (Reverse((c.sheet.caster_level(), c.sheet.heal())), c.id);
        casters.into_iter().k_smallest_by_key(CASTERS, rank).collect()
    }

    /// With no caster the level is unknown, and so is the chance of a check.
    fn casting(&self, spell: Spell, caster: Option<&Creature>) -> Verdict {
        let act = Act {
            by: caster.map(Attendant::of),
            caster_level: caster.map(|caster| caster.sheet.caster_level()),
            ..Measure::Cast(spell).into()
        };
        let curse = self.patients.iter().find_map(|patient| {
            match patient.creature.corpse.as_ref()?.revival {
                Revival::Cursed(dc) if spell.breaks_curses() => Some(act.caster_check(dc)),
                _ => None,
            }
        });
        match curse.iter().fold(self.verdict_on(&act), Verdict::on) {
            Verdict::Fits(offer) if caster.is_none() && offer.dc.is_some() => {
                Verdict::Fits(Offer { chance: None, ..offer })
            }
            verdict => verdict,
        }
    }

    /// The spell in the hands of the best caster.
    pub(super) fn best_casting(&self, spell: Spell) -> Verdict {
        match self.casting(spell, None) {
            verdict if takes_a_check(&verdict) => {
                self.casting(spell, self.casters(spell).first().copied())
            }
            verdict => verdict,
        }
    }
}

fn takes_a_check(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Fits(offer) if offer.dc.is_some())
}

pub fn spells(subject: &Subject) -> Vec<Choice> {
    let (mut choices, mut unrelated) = (Vec::new(), Vec::new());
    for &spell in Spell::VARIANTS {
        let (measure, verdict) = (Measure::Cast(spell), subject.casting(spell, None));
        let checked = takes_a_check(&verdict);
        let action = action(subject, spell, checked);
        if verdict == Verdict::Unrelated {
            unrelated.push(without_a_case(subject, spell, action));
        } else if checked {
            for caster in subject.casters(spell) {
                let by = Some(Helper::Member(caster.id));
                let (verdict, cast) =
                    (subject.casting(spell, Some(caster)), CreatureCommand::act(measure, by));
                choices.push(Choice::judged(
                    subject.label(measure, by),
                    verdict,
                    subject.run(cast),
                ));
            }
            choices.push(Choice::judged(
                format_args!("{measure}, at caster level N"),
                verdict,
                action,
            ));
        } else {
            choices.push(Choice::judged(measure, verdict, action));
        }
    }
    by_worth(choices).into_iter().chain(unrelated).collect()
}

fn action(subject: &Subject, spell: Spell, checked: bool) -> OnChoice {
    let measure = Measure::Cast(spell);
    let with = |what, optional, set: fn(&mut Act, Option<i32>)| {
        subject.numbered(what, optional, move |number| {
            let mut act = Act::from(measure);
            set(&mut act, number);
            CreatureCommand::Act { act, by: None, near: None }
        })
    };
    match spell {
        Spell::Contagion => OnChoice::Line("cast . contagion disease=".into()),
        Spell::AccelerateDisease => with("save DC", false, |act, dc| act.dc = dc),
        Spell::ChillMetal => with("cold damage", false, |act, points| act.amount = points),
        Spell::ProtectionFromDisease => with("bonus", false, |act, bonus| act.amount = bonus),
        _ if checked => with("caster level", false, |act, level| act.caster_level = level),
        _ if spell.cure_dice(0).is_some() || spell == Spell::LesserRestoration => {
            with("points rolled", true, |act, points| act.amount = points)
        }
        _ if spell.breaks_curses()
            || spell.heals()
            || matches!(spell, Spell::RaiseDead | Spell::Regenerate) =>
        {
            with("caster level", true, |act, level| act.caster_level = level)
        }
        _ => subject.run(CreatureCommand::act(measure, None)),
    }
}

/// A spell that no case or wound answers to: what it does all the same, or why it does nothing.
fn without_a_case(subject: &Subject, spell: Spell, action: OnChoice) -> Choice {
    let well = subject.patients.iter().all(|patient| patient.cases().is_empty());
    let (tone, note) = match spell {
        Spell::Contagion => (Some(Tone::Harms), "inflicts a disease"),
        Spell::ChillMetal => (Some(Tone::Harms), "deals cold damage"),
        Spell::EndureElements => (Some(Tone::Neutral), "matters only in a Virulence fever"),
        Spell::ProtectionFromDisease => (Some(Tone::Neutral), "a day's bonus against infection"),
        Spell::RemoveBlindness => (None, "there is no blindness to lift"),
        Spell::Regenerate => (None, "there is nothing to regrow"),
        Spell::NeutralizePoison => (None, "there is no poison at work"),
        Spell::LesserRestoration | Spell::Restoration | Spell::GreaterRestoration => {
            (None, "there is nothing that it can restore")
        }
        _ if spell.cure_dice(0).is_some() => (None, "there is no wound that it can close"),
        _ if spell.breaks_curses() => (None, "there is no curse to break"),
        _ if well => (None, "there is no disease to work on"),
        _ => (None, "does not touch this disease"),
    };
    let label = Measure::Cast(spell).to_string();
    Choice { label, note: Phrase::new(Ink::Faint, note), tone, action }
}
