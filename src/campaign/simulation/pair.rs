//! Running one command on the campaign as it is, and on the campaign as the players believe it.
//!
//! While the GM keeps a case hidden, a second roster without that case takes every command and
//! every tick in step with the real one. All that the players are shown comes from the second,
//! so no rule has to know how to keep a secret.

use std::sync::Arc;

use itertools::Itertools;

use super::Simulation;
use crate::campaign::history::Action;
use crate::campaign::{Casting, Command, CreatureCommand, Patient, Pause, Refusal, State};
use crate::dice::Loaded;
use crate::library::Library;
use crate::rules::{Entry, Visibility};

pub struct Pair<'a> {
    pub(super) real: Simulation<'a>,
    /// Only while the players' belief differs from the truth.
    pub(super) apparent: Option<Simulation<'a>>,
    /// The lines of both as one log, and how many of each have gone into it.
    merged: Vec<Entry>,
    real_read: usize,
    apparent_read: usize,
    action: &'a Action,
}

impl<'a> Pair<'a> {
    pub fn new(action: &'a Action, library: &'a Library) -> Self {
        let hides = action.command.parts().into_iter().any(|command| {
            matches!(command, Command::For(_, deed) if matches!(**deed, CreatureCommand::Hide(_)))
        });
        // A newcomer is the same on both sides, and so a script of them need not read the roster.
        let adds = matches!(action.command, Command::Add { .. });
        let deceives = hides || !adds && action.before.roster.iter().any(|it| it.deceives());
        let mut real = Simulation::new(action, action.before.clone(), library);
        let apparent = deceives.then(|| Simulation::new(action, action.before.apparent(), library));
        real.shared.overhears = deceives;
        Self { real, apparent, merged: Vec::new(), real_read: 0, apparent_read: 0, action }
    }

    /// For `state`, in place of the action's own. It keeps a log only if it needs one to hold
    /// the two sides together.
    pub(super) fn rehearsing(action: &'a Action, state: State, library: &'a Library) -> Self {
        let deceives = state.roster.iter().any(|it| it.deceives());
        let apparent = deceives.then(|| Simulation::new(action, state.apparent(), library));
        let mut real = Simulation::new(action, state, library);
        real.shared.entries = deceives.then(Vec::new);
        Self { real, apparent, ..Self::new(action, library) }
    }

    /// Drops the log so far, and with it the count of work done.
    pub(super) fn forget(&mut self) {
        for run in self.apparent.iter_mut().chain([&mut self.real]) {
            run.shared.entries.iter_mut().for_each(Vec::clear);
            run.steps = 0;
        }
        (self.merged, self.real_read, self.apparent_read) = (Vec::new(), 0, 0);
    }

    /// Runs the action's commands in turn, as far as the first that pauses.
    pub fn command(&mut self) -> Result<Option<Pause>, Refusal> {
        for command in self.action.command.parts() {
            if let Some(pause) = self.part(command)? {
                return Ok(Some(pause));
            }
        }
        Ok(None)
    }

    fn part(&mut self, command: &Command) -> Result<Option<Pause>, Refusal> {
        if let Command::Advance(advance) = *command {
            return self.advance(advance);
        }
        if let Command::For(who, deed) = command
            && **deed == CreatureCommand::Casts(Casting::SpendNow)
        {
            self.make_round(Some(who))?;
            return self.catch_up(command).map(|()| None);
        }
        let rationed = self.public().rationed(command);
        let command = rationed.as_ref().unwrap_or(command);
        // The truth as it stood, if the players see the command work.
        let mut untouched = None;
        if let Some(apparent) = &mut self.apparent {
            let before = apparent.clone();
            match apparent.command(command) {
                Ok(()) => untouched = Some(self.real.clone()),
                Err(_) => *apparent = before,
            }
            self.real.shared.heard.clone_from(&apparent.shared.heard);
        }
        match (self.real.command(command), untouched) {
            // To refuse what the players can see would fit is to tell them something.
            (Err(Refusal::Unfit(..)), Some(untouched)) => self.real = untouched,
            (outcome, _) => outcome?,
        }
        self.reconcile();
        self.catch_up(command).map(|()| None)
    }

    /// Does the same to both, the players' side first, so that the truth can overhear their dice.
    pub(super) fn both(
        &mut self,
        mut change: impl FnMut(&mut Simulation) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if let Some(apparent) = &mut self.apparent {
            change(apparent)?;
            self.real.shared.heard.clone_from(&apparent.shared.heard);
        }
        change(&mut self.real)?;
        self.reconcile();
        Ok(())
    }

    /// The side that the players are on.
    pub(super) fn public(&self) -> &Simulation<'a> {
        self.apparent.as_ref().unwrap_or(&self.real)
    }

    /// Compares whoever has new lines on the two sides, and adds those lines to the one log.
    fn reconcile(&mut self) {
        let Some(apparent) = &mut self.apparent else { return };
        let lines = self.real.lines_from(self.real_read).iter();
        let touched = lines.chain(apparent.lines_from(self.apparent_read));
        let touched = touched.filter_map(|entry| entry.who).unique().collect_vec();
        let (mut phantoms, mut unmasked) = (Vec::new(), std::mem::take(&mut self.real.unmasked));
        for index in touched.into_iter().filter_map(|id| apparent.state.index_of(id)).collect_vec()
        {
            let id = self.real.creature(index).id;
            if unmasked.contains(&id) {
                apparent.become_real(index, &self.real.state.roster[index]);
            }
            phantoms.extend(self.real.match_new_cases(apparent, index).map(|cause| (id, cause)));
            if self.real.compare(apparent, index) {
                unmasked.push(id);
            }
        }
        let is_unmasked = |entry: &Entry| entry.who.is_some_and(|who| unmasked.contains(&who));
        let is_phantom = |entry: &Entry| {
            phantoms.iter().any(|(id, cause)| entry.who == Some(*id) && entry.disease == *cause)
        };
        let told = apparent.lines_from(self.apparent_read).iter().filter(|entry| {
            entry.visibility == Visibility::Public && !is_unmasked(entry) && !is_phantom(entry)
        });
        let stands = |entry: &Entry| is_unmasked(entry) || self.real.announced.contains(entry);
        self.merged.extend(merge(self.real.lines_from(self.real_read), told, stands));
        (self.real_read, self.apparent_read) = (self.real.shared.lines(), apparent.shared.lines());
    }

    pub fn finish(mut self) -> Result<(State, Vec<Entry>, Loaded), Refusal> {
        if let Some(question) = &self.public().shared.question {
            return Err(Refusal::NeedsDie(question.clone()));
        }
        self.real.record_rulings();
        self.reconcile();
        let (mut state, entries, unused) = self.real.finish();
        let Some(apparent) = self.apparent else { return Ok((state, entries, unused)) };
        for (index, apparent) in apparent.state.roster.iter().enumerate() {
            Patient::remember_apparent(
                state.roster.slot_mut(index),
                apparent.clone(),
                state.settings.now,
            );
        }
        Ok((state, self.merged, unused))
    }
}

impl Simulation<'_> {
    fn lines_from(&self, start: usize) -> &[Entry] {
        self.shared.entries.as_ref().map_or(&[], |entries| &entries[start..])
    }

    /// Sets one creature's apparent self afresh from the truth.
    pub(super) fn become_real(&mut self, index: usize, real: &Patient) {
        *self.state.roster.slot_mut(index) = Arc::new(real.without_concealed(self.shared.now));
        self.enqueue(index);
    }
}

/// The real lines, of which only those that the players were also `told` stay public, with
/// whatever else they were told set in among them in its own order.
fn merge<'e>(
    real: &[Entry],
    told: impl Iterator<Item = &'e Entry>,
    stands: impl Fn(&Entry) -> bool,
) -> Vec<Entry> {
    let withheld = |entry: &Entry| match entry.visibility {
        Visibility::Public if !stands(entry) => {
            Entry { visibility: Visibility::Secret, ..entry.clone() }
        }
        _ => entry.clone(),
    };
    let (mut merged, mut rest) = (Vec::new(), real);
    for line in told {
        match rest.iter().position(|entry| entry == line) {
            Some(place) => {
                merged.extend(rest[..place].iter().map(withheld));
                merged.push(line.clone());
                rest = &rest[place + 1..];
            }
            None => merged.push(Entry { visibility: Visibility::Apparent, ..line.clone() }),
        }
    }
    merged.extend(rest.iter().map(withheld));
    merged
}
