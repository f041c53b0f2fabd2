//! The odds for many creatures at once, from playing the whole campaign on with all its orders.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Census, Sampling};
use crate::campaign::{Command, Patient, Refusal, Rehearsal, State};
use crate::creature::{CreatureId, DiseaseId};
use crate::dice::Stream;
use crate::library::Library;
use crate::rules::{Ending, Phase};

/// A campaign and a question about it. It holds copies, so the campaign's dice are never touched.
#[derive(Debug, Clone)]
pub struct Outlook {
    state: State,
    library: Arc<Library>,
    who: Vec<CreatureId>,
    /// What each run does first, on its own dice.
    tried: Vec<Command>,
    /// One way that those may go.
    sample: Rehearsal,
}

impl Outlook {
    /// For everyone on the roster.
    pub fn new(state: &State, library: impl Into<Arc<Library>>) -> Self {
        let who = state.creatures().map(|creature| creature.id).collect();
        let (library, sample) = (library.into(), Rehearsal::new(state, Stream::branch(0, 0)));
        Self { state: state.clone(), library, who, tried: Vec::new(), sample }
    }

    /// The same, counting only these. The rest of the roster still plays its part.
    pub fn of(self, who: impl IntoIterator<Item = CreatureId>) -> Self {
        Self { who: who.into_iter().collect(), ..self }
    }

    /// The same, with a command run first.
    pub fn trying(mut self, command: Command) -> Result<Self, Refusal> {
        self.sample.run(&command, &self.library)?;
        self.tried.push(command);
        Ok(self)
    }

    /// The campaign after what is tried, against which to read a further line.
    pub fn state(&self) -> &State {
        self.sample.state()
    }

    /// Plays the numbered runs on all cores. Each is seeded from its number, so the census is
    /// the same however they are shared out.
    pub fn tally(&self, sampling: Sampling, runs: Range<u64>) -> Census {
        let empty = || Census::new(sampling.days, self.who.len());
        let runs = runs.into_par_iter().fold(empty, |census, run| self.play(sampling, run, census));
        runs.reduce(empty, Census::merged)
    }

    /// The same, on this thread alone.
    pub fn tally_here(&self, sampling: Sampling, runs: Range<u64>) -> Census {
        let empty = Census::new(sampling.days, self.who.len());
        runs.fold(empty, |census, run| self.play(sampling, run, census))
    }

    fn play(&self, sampling: Sampling, run: u64, mut census: Census) -> Census {
        let mut rehearsal = Rehearsal::new(&self.state, Stream::branch(sampling.seed, run));
        for command in &self.tried {
            // What a run's own dice have made unfit is simply not done.
            _ = rehearsal.run(command, &self.library);
        }
        let state = rehearsal.state();
        let abroad = abroad(state);
        let places = self.who.iter().filter_map(|&id| state.index_of(id));
        let mut counted = places.map(|index| (index, false)).collect_vec();
        let (mut days, mut ill, mut dead) = (census.by_day.iter_mut(), 0, 0);
        let mut undecided = 0;
        rehearsal.play(sampling.days, &self.library, |state, has_changed| {
            if has_changed {
                (ill, dead, undecided) = (0, 0, 0);
                for (index, caught) in &mut counted {
                    let patient = &state.roster[*index];
                    let is_ill = !patient.cases().is_empty();
                    *caught = *caught || has_caught(patient, &abroad);
                    ill += u32::from(is_ill);
                    undecided += u32::from(is_ill && !*caught);
                    dead += u32::from(!patient.creature.is_alive());
                }
            }
            if let Some(day) = days.next() {
                day.ill.add(ill);
                day.dead.add(dead);
            }
        });
        census
            .infected
            .add(counted.iter().filter(|(_, caught)| *caught).count() as u32 + undecided);
        census.dead.add(dead);
        census
    }
}

/// The diseases that are running in anyone, or that lie in a corpse or a well.
fn abroad(state: &State) -> BTreeSet<DiseaseId> {
    let cases = state.roster.iter().flat_map(|it| it.cases()).map(|case| case.disease.id());
    let corpses = state.creatures().filter_map(|it| it.corpse.as_ref()?.cause.as_ref());
    let wells = state.settings.places.all().iter().filter_map(|place| place.well.as_ref());
    let all: BTreeSet<_> = cases.chain(corpses).chain(wells.map(|well| &well.disease)).collect();
    all.into_iter().cloned().collect()
}

fn has_caught(patient: &Patient, abroad: &BTreeSet<DiseaseId>) -> bool {
    patient.cases().iter().any(|case| case.status().phase != Phase::Pending)
        || patient.records().iter().any(|record| {
            record.last.is_some_and(|(_, ending, _)| ending != Ending::Resisted)
                && abroad.contains(&record.disease)
        })
}
