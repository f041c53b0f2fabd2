//! Casts a day: preparing, spending and refilling them.
//!
//! Who gets a cast is always decided on the players' side of a [`Pair`] and then done on both, so
//! a hidden case can neither draw a cast nor take one from somebody else.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::round::{Dose, Round, Supply, help};
use super::{Pair, Simulation};
use crate::campaign::{Casting, Command, CreatureCommand, Refusal};
use crate::creature::{CreatureId, Helper};
use crate::params::{Args, Need, Param};
use crate::rules::{ActionId, ActionKind, ActionRequest, ActionSpec, Tone};
use crate::text;
use crate::time::TimeOfDay;

impl Pair<'_> {
    /// Refills the casters and runs their assignments, if their morning has come.
    pub(super) fn wake_casters(&mut self) -> Result<(), Refusal> {
        let now = self.real.shared.now;
        if ![&self.real, self.public()].iter().any(|run| run.queue.are_casters_next(now)) {
            return Ok(());
        }
        self.both(|run| {
            run.refill();
            Ok(())
        })?;
        self.make_round(None)
    }

    /// Spends what is left of the assigned casts, on everyone or `only` on these.
    pub(super) fn make_round(&mut self, only: Option<&[CreatureId]>) -> Result<(), Refusal> {
        let mut round = self.apparent.as_mut().unwrap_or(&mut self.real).round(only);
        while let Some(dose) = round.next(self.public()) {
            self.both(|run| {
                run.give(&dose);
                if run.is_overworked() { Err(Refusal::TooMuchWork) } else { Ok(()) }
            })?;
        }
        Ok(())
    }
}

impl Simulation<'_> {
    pub(super) fn casting(&mut self, who: &[CreatureId], casting: &Casting) -> Result<(), Refusal> {
        match casting {
            Casting::Prepare(spell, daily) => {
                let spell = self.preparable(*spell)?;
                if (1..spell.cost()).contains(daily) {
                    let why = text!("is counted in points, and one use takes {}", spell.cost());
                    return Err(Refusal::About(text!("{spell}"), why));
                }
                self.each(who, |run, index| run.prepare(index, spell, *daily))
            }
            Casting::Assign { spell, to, args } => {
                let spell = self.preparable(*spell)?;
                self.each(who, |run, index| run.assign(index, spell, to, args.as_ref()))
            }
            Casting::SpendNow => {
                self.make_round(Some(who));
                Ok(())
            }
        }
    }

    fn preparable(&self, id: ActionId) -> Result<&'static ActionSpec, Refusal> {
        let found = self.state.settings.catalog().preparable().find(|spell| spell.id == id);
        found.ok_or(Refusal::Needs("only a spell or a pool of this game can be prepared"))
    }

    fn prepare(&mut self, index: usize, spell: &ActionSpec, daily: u16) -> Result<(), Refusal> {
        let news = match (daily, spell.pool) {
            (0, _) => text!("no longer prepares {spell}"),
            (_, Some(_)) => text!("has {daily} points of {spell} a day"),
            (_, None) => text!("prepares {spell}, {daily} a day"),
        };
        if daily > 0 {
            self.living(index)?;
        }
        self.state.roster.patient_mut(index).casts.prepare(spell.id, daily, self.shared.now);
        self.clerical(Some(index), news);
        Ok(())
    }

    fn assign(
        &mut self,
        index: usize,
        spell: &ActionSpec,
        to: &[CreatureId],
        args: Option<&Args>,
    ) -> Result<(), Refusal> {
        if self.state.roster[index].prepared(spell).is_none() {
            let how = text!("has not prepared {spell}; `prepare` gives the casts a day");
            return Err(Refusal::about(self.creature(index), how));
        }
        if let Some(args) = args {
            if spell.always == Some(Tone::Harms) {
                return Err(Refusal::About(text!("{spell}"), "helps nobody".into()));
            }
            let mut required = spell.params.iter().filter(|it| it.need == Need::Required);
            if let Some(missing) = required.find(|it| !args.has(**it)) {
                return Err(Refusal::Lacks(text!("{spell}"), missing.about));
            }
        }
        self.state.roster.patient_mut(index).casts.assign(spell.id, to, args, self.shared.now);
        let whom = match to {
            [] => return Err(Refusal::Nobody),
            [one] => self.state.name_of(*one).into(),
            many => text!("the neediest of {}", many.len()),
        };
        let will = if args.is_some() { "will spend" } else { "no longer spends" };
        self.clerical(Some(index), format_args!("{will} {spell} on {whom} each morning"));
        Ok(())
    }

    /// The place of whoever pays for an act on this patient out of their casts a day.
    fn payer(&self, patient: CreatureId, act: &ActionRequest) -> Option<usize> {
        if act.args.has(Param::FREE) || !act.spec.is_preparable() {
            return None;
        }
        let doer = match act.args.doer() {
            None if act.kind() == ActionKind::Treatment => {
                self.state.patient(patient)?.creature.orders.carer
            }
            doer => doer,
        };
        let Helper::Member(doer) = doer? else { return None };
        let index = self.state.index_of(doer)?;
        self.state.roster[index].prepared(act.spec).map(|_| index)
    }

    fn left(&self, caster: usize, spell: &ActionSpec) -> u16 {
        self.state.roster[caster].prepared(spell).map_or(0, |prepared| prepared.left())
    }

    /// For a cast on more creatures than there are casts left, the same on those whom it would
    /// help, neediest first.
    pub(super) fn rationed(&self, command: &Command) -> Option<Command> {
        let Command::For(who, deed) = command else { return None };
        let CreatureCommand::Act(act) = &**deed else { return None };
        let caster = self.payer(*who.first()?, act)?;
        let uses = self.left(caster, act.spec) / act.spec.cost();
        if act.spec.for_many || who.len() <= uses.into() {
            return None;
        }
        let (id, now) = (self.creature(caster).id, self.shared.now);
        let act = ActionRequest { by: self.state.attendant(Helper::Member(id)), ..act.clone() };
        let helped = who.iter().filter_map(|&id| {
            let patient = self.state.patient(id)?.as_known(now);
            help(&patient, &act, &self.state.staff(&patient.creature), now)?;
            Some((Reverse(patient.danger()), id))
        });
        let helped = helped.sorted().map(|(_, id)| id).collect_vec();
        (!helped.is_empty()).then(|| Command::For(helped, deed.clone()))
    }

    /// Carries out an act, and spends a cast for each creature if its doer has prepared it.
    pub(super) fn act_and_pay(
        &mut self,
        who: &[CreatureId],
        act: &ActionRequest,
    ) -> Result<(), Refusal> {
        if who.iter().all(|&id| self.payer(id, act).is_none()) {
            return self.act(who, act);
        }
        let (spell, mut paid) = (act.spec, Vec::new());
        self.each(who, |run, index| {
            let id = run.creature(index).id;
            let is_covered = spell.for_many && !paid.is_empty();
            let payer = if is_covered { None } else { run.payer(id, act) };
            if let Some(caster) = payer.filter(|&caster| run.left(caster, spell) < spell.cost()) {
                let why = text!("has no {spell} left today; add `free` for a scroll or the like");
                return Err(Refusal::about(run.creature(caster), why));
            }
            run.act(&[id], act)?;
            if let Some(caster) = payer {
                run.state.roster.patient_mut(caster).casts.spend(spell, run.shared.now);
                paid.push(caster);
            }
            Ok(())
        })?;
        for caster in paid.into_iter().unique() {
            let left = self.left(caster, spell);
            self.clerical(Some(caster), format_args!("has {left} {spell} left today"));
        }
        Ok(())
    }

    pub(super) fn refill(&mut self) {
        let now = self.shared.now;
        self.queue.rest_casters();
        for index in 0..self.state.roster.len() {
            if self.state.roster[index].casts.morning().is_some_and(|at| at <= now) {
                self.state.roster.patient_mut(index).casts.refill(now);
            }
            self.queue.wake_casters(self.state.roster[index].casts.morning());
        }
        self.visitors.iter_mut().for_each(Supply::refill);
        self.time_visitors();
    }

    pub(super) fn time_visitors(&mut self) {
        let morning = self.shared.now.next(TimeOfDay::MORNING);
        self.queue.wake_casters((!self.visitors.is_empty()).then_some(morning));
    }

    fn round(&mut self, only: Option<&[CreatureId]>) -> Round {
        let assigned = self.state.prepared().filter(|(.., it)| !it.assigned().is_empty());
        let mut supplies = Vec::from_iter(assigned.map(|(caster, spell, prepared)| {
            let patients = match only {
                None => prepared.assigned().clone(),
                Some(only) => {
                    let wanted = only.iter().copied().filter(|&id| prepared.is_assigned_to(id));
                    Arc::new(wanted.sorted().collect())
                }
            };
            (Supply::of(caster, spell, prepared), patients)
        }));
        for visitor in &mut self.visitors {
            let patient = &self.state.roster[0].creature;
            // A patient who is their own caster stops when they can no longer act.
            if patient.can_act() || visitor.caster().is_none_or(|it| it.id != patient.id) {
                supplies.push((visitor.draw(), Arc::new(vec![patient.id])));
            }
        }
        Round::new(self, supplies)
    }

    pub(super) fn make_round(&mut self, only: Option<&[CreatureId]>) {
        let mut round = self.round(only);
        while let Some(dose) = round.next(self) {
            self.give(&dose);
        }
    }

    fn give(&mut self, Dose { patient, act, spends }: &Dose) {
        let (mut act, now) = (act.clone(), self.shared.now);
        let caster = match act.args.doer() {
            Some(Helper::Member(id)) => self.state.index_of(id),
            _ => None,
        };
        if let Some(caster) = caster {
            act.by = self.state.attendant(Helper::Member(self.creature(caster).id)).or(act.by);
            if *spends {
                self.state.roster.patient_mut(caster).casts.spend(act.spec, now);
            }
        }
        // The cast is spent even where a hidden case makes it unfit, as the players expect.
        self.attend(*patient, |px| _ = px.act(&mut act));
        self.enqueue(*patient);
        self.steps += 1;
        if self.shared.entries.is_none() && !self.cast.contains(&act.spec.id) {
            self.cast.push(act.spec.id);
        }
    }
}
