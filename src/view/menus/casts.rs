//! The rows that casts a day add to the menus.

use std::cmp::Reverse;
use std::rc::Rc;

use super::{Choice, OnChoice, Subject};
use crate::campaign::{Casting, Command, CreatureCommand, Patient, Prepared};
use crate::creature::{Creature, Helper};
use crate::params::Need;
use crate::rules::{ActionKind, ActionSpec, Tone, Verdict};
use crate::view::{Ink, Phrase};

/// Whether a spell could be cast for a patient's good with nobody asked for particulars.
pub(super) fn can_assign(spell: &ActionSpec) -> bool {
    spell.always != Some(Tone::Harms) && spell.params.iter().all(|it| it.need != Need::Required)
}

impl<'a> Subject<'a> {
    /// Of those who have a caster level on their sheet or something prepared, the highest.
    pub(super) fn best_caster(&self) -> Option<&'a Patient> {
        let casters = self.state.roster.iter().filter(|patient| {
            let sheet = &patient.creature.sheet;
            let has_spells = patient.casts().any(|(spell, _)| spell.pool.is_none());
            (has_spells || sheet.is_watched() && !sheet.assumes_caster_level())
                && patient.creature.can_act()
        });
        casters.min_by_key(|it| Reverse(it.creature.sheet.caster_level())).map(|it| &**it)
    }

    pub(super) fn has_prepared(&self, caster: &Creature, spell: &ActionSpec) -> bool {
        self.prepared.iter().any(|(one, own, _)| (one.id, own.id) == (caster.id, spell.id))
    }

    /// A row for each caster who has prepared the spell or the pool, with what is left of it.
    pub(super) fn prepared_casts(&self, spell: &'static ActionSpec) -> Vec<Choice> {
        let own = self.prepared.iter().filter(|(_, own, _)| own.id == spell.id);
        let row = |&(caster, _, prepared): &(&Creature, _, &Prepared)| {
            let by = Some(Helper::Member(caster.id));
            let row = Choice::judged(
                self.label(spell, by),
                self.verdict(spell, by),
                self.perform(spell, by),
            );
            let left = format!("{} of {} left", prepared.left(), prepared.daily);
            let tone = if prepared.left() < spell.cost() { None } else { row.tone };
            Choice { note: Phrase::dotted([Phrase::new(Ink::Strong, left), row.note]), tone, ..row }
        };
        own.map(row).collect()
    }

    /// For one creature, the way to its casts a day.
    pub(super) fn preparing(&self) -> Option<Choice> {
        let [caster] = self.patients[..] else { return None };
        let note = format_args!("casts a day for {}", caster.creature.name());
        Some(Choice::new("prepare a spell…", note, OnChoice::Line("prepare . ".into())))
    }

    /// A switch for each spell that could be spent on these patients every morning. One that the
    /// best caster has the level for is prepared along the way.
    pub(super) fn assignments(&self) -> Vec<Choice> {
        let (best, mut choices) = (self.best_caster(), Vec::new());
        for spell in self.catalog.preparable().filter(|spell| can_assign(spell)) {
            let own = self.prepared.iter().filter(|(_, own, _)| own.id == spell.id);
            choices.extend(own.map(|&(caster, _, it)| self.assignment(caster, spell, Some(it))));
            let able = best.filter(|caster| {
                spell.id.kind() == ActionKind::Spell
                    && spell.least_level <= caster.creature.sheet.caster_level()
                    && caster.prepared(spell).is_none()
                    && self.patients.iter().any(|it| !it.cases().is_empty())
                    && self.verdict(spell, None) != Verdict::Unrelated
            });
            choices.extend(able.map(|caster| self.assignment(&caster.creature, spell, None)));
        }
        choices
    }

    fn assignment(
        &self,
        caster: &Creature,
        spell: &'static ActionSpec,
        prepared: Option<&Prepared>,
    ) -> Choice {
        let on = prepared.is_some_and(|it| self.who.iter().all(|&id| it.is_assigned_to(id)));
        let (id, who, is_new) = (caster.id, self.who.clone(), prepared.is_none());
        let args = prepared.map(|it| it.args.clone()).unwrap_or_default();
        let make = move |typed: Option<i32>| {
            let daily = typed.map(|daily| daily.clamp(0, 999) as u16);
            let daily = if is_new { daily.or(Some(1)) } else { daily };
            let args = (!on || daily.is_some()).then(|| args.clone());
            let assign = Casting::Assign { spell: spell.id, to: who.to_vec(), args };
            let steps = match daily {
                Some(0) => vec![Casting::Prepare(spell.id, 0)],
                Some(daily) => vec![Casting::Prepare(spell.id, daily), assign],
                None => vec![assign],
            };
            let commands =
                steps.into_iter().map(|it| Command::to([id], CreatureCommand::Casts(it)));
            Command::Several(commands.collect())
        };
        let what = if spell.pool.is_some() { "points a day" } else { "casts a day" };
        let action = OnChoice::Number { what, optional: true, make: Rc::new(make) };
        let label = format!("[{}] {spell} daily, by {}", if on { 'x' } else { ' ' }, caster.name());
        let row = Choice::judged(label, self.verdict(spell, Some(Helper::Member(id))), action);
        let daily = prepared.map_or("prepares 1".into(), |it| format!("{} a day", it.daily));
        // A cure that must wait on a curse is as well assigned today.
        let note = Phrase::dotted([Phrase::new(Ink::Faint, daily), row.note]);
        Choice { note, tone: Some(Tone::Neutral), ..row }
    }
}
