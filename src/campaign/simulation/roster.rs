//! Adding, editing and removing creatures.

use std::sync::Arc;

use itertools::Itertools;

use super::Simulation;
use crate::campaign::{Departed, Patient, Refusal};
use crate::creature::{Ability, Creature, CreatureId, Edit, Field, Helper, Sheet};
use crate::dice::Stream;
use crate::words::Text;
use crate::{limits, text};

impl Simulation<'_> {
    fn enrol(&mut self, sheet: Sheet) -> Result<usize, Refusal> {
        if sheet.name.is_empty() {
            return Err(Refusal::Nameless);
        }
        if self.state.roster.len() >= limits::ROSTER {
            return Err(Refusal::RosterFull);
        }
        let settings = &mut self.state.settings;
        let id = CreatureId(settings.next_id);
        settings.next_id = id.0.checked_add(1).ok_or(Refusal::RosterFull)?;
        let seed = Stream::branch(settings.seed, id.0.into());
        self.state
            .roster
            .push(Arc::new(Patient::new(Creature::new(id, settings.game.rulebook(), sheet), seed)));
        Ok(self.state.roster.len() - 1)
    }

    /// Whoever was alone in a newcomer's group now has someone to infect.
    fn welcome(&mut self, sheet: Sheet) -> Result<usize, Refusal> {
        let index = self.enrol(sheet)?;
        let members = &self.state.groups().of(index).members;
        if members.len() == 2 {
            self.time_contagion(members[0]);
        }
        Ok(index)
    }

    pub(super) fn add(&mut self, edits: &[Edit], count: Option<usize>) -> Result<(), Refusal> {
        let mut sheet = Sheet::with(edits);
        let Some(count) = count else {
            if self.state.roster.named(&sheet.name).is_some() {
                return Err(Refusal::NameTaken(sheet.name));
            }
            let index = self.welcome(sheet)?;
            self.clerical(Some(index), "joins the roster");
            return Ok(());
        };
        if self.state.roster.len() + count > limits::ROSTER {
            return Err(Refusal::RosterFull);
        }
        if sheet.read(Field::NPC).is_none() {
            sheet.apply(&Edit::new(Field::NPC, "yes")?);
        }
        let stem =
            Some(sheet.name.clone()).filter(|name| !name.is_empty()).ok_or(Refusal::Nameless)?;
        // A second batch carries on from the first.
        let free = (1..)
            .map(|n| format!("{stem} {n}"))
            .filter(|name| self.state.roster.named(name).is_none());
        for name in free.take(count).collect_vec() {
            sheet.apply(&Edit::new(Field::NAME, &name)?);
            self.welcome(sheet.clone())?;
        }
        self.clerical(None, format_args!("{stem} ×{count} join the roster"));
        Ok(())
    }

    pub(super) fn import(&mut self, sheets: &[Vec<Edit>]) -> Result<(), Refusal> {
        let before = self.state.roster.len();
        for edits in sheets {
            let sheet = Sheet::with(edits);
            match self.state.roster.named(&sheet.name) {
                Some(index) => self.edit(index, edits),
                None => _ = self.enrol(sheet)?,
            }
        }
        let added = self.state.roster.len() - before;
        self.clerical(
            None,
            format_args!("Imported {added} new and {} updated", sheets.len() - added),
        );
        Ok(())
    }

    pub(super) fn set(&mut self, who: &[CreatureId], edits: &[Edit]) -> Result<(), Refusal> {
        if edits.iter().any(|edit| edit.field() == Field::NAME) {
            let name = Sheet::with(edits).name;
            let holder = self.state.roster.named(&name).map(|index| self.creature(index).id);
            if who.len() > 1 || holder.is_some_and(|holder| !who.contains(&holder)) {
                return Err(Refusal::NameTaken(name));
            }
        }
        let shown = |edit: &Edit| match edit.value() {
            "" => text!("{} by default", edit.field()),
            value => text!("{} {}", edit.field(), crate::words::plain(value)),
        };
        let changes: Text = edits.iter().map(shown).join(", ").into();
        self.each(who, |run, index| {
            run.edit(index, edits);
            run.clerical(Some(index), format_args!("has a new sheet: {changes}"));
            Ok(())
        })
    }

    fn edit(&mut self, index: usize, edits: &[Edit]) {
        self.state.roster.edit_sheet(index, edits);
        self.attend(index, |px| {
            let creature = &mut px.patient.creature;
            // A slip in a form must not kill, so harm that would empty a lowered Con is cut short.
            if creature.is_alive() {
                creature.spare_last_point(Ability::Con);
            }
        });
    }

    pub(super) fn remove(&mut self, who: &[CreatureId]) -> Result<(), Refusal> {
        let mut gone = Vec::new();
        self.each(who, |run, index| {
            run.clerical(Some(index), "leaves the roster");
            gone.push(Departed::from(&*run.state.roster[index]));
            Ok(())
        })?;
        gone.sort_by_key(|gone| gone.id);
        let is_gone = |id| gone.binary_search_by_key(&id, |gone| gone.id).is_ok();
        self.state.roster.retain(|patient| !is_gone(patient.creature.id));
        for index in 0..self.state.roster.len() {
            let orders = &self.creature(index).orders;
            let carer = matches!(orders.carer, Some(Helper::Member(id)) if is_gone(id));
            if carer || orders.members().any(is_gone) {
                self.state.roster.patient_mut(index).creature.orders.dismiss(is_gone);
                self.attend(index, |px| px.context().remark("has lost a helper"));
            }
        }
        self.dismiss_carers(is_gone);
        let departed = Arc::make_mut(&mut self.state.settings.departed);
        departed.extend(gone);
        departed.sort_by_key(|gone| gone.id);
        Ok(())
    }
}
