//! Odds, from running the real rules many times on a copy of one patient.

mod casts;
mod census;
mod outlook;
mod premise;
mod tally;
mod upcoming;

use std::ops::Range;
use std::sync::Arc;

pub use census::{Census, Counts, Day};
pub use outlook::Outlook;
use rayon::prelude::*;
pub use tally::{Fate, Tally};
pub use upcoming::upcoming;

use crate::campaign::{Case, Order, Patient, PatientContext, Record, Solo, State, Supply};
use crate::creature::{Creature, CreatureId, DiseaseId, Helper, Hurt, Sheet, Until};
use crate::dice::Stream;
use crate::games::GameId;
use crate::library::Disease;
use crate::rules::{
    ActionKind, ActionRequest, ActionSet, ActionSpec, Attendant, CaseParams, Common, Ending,
    Exposure, Phase, RunContext, Staff,
};
use crate::rulesets::RulesetId;
use crate::time::{Duration, Instant};

/// Runs that one thread takes at a time.
const BATCH: u64 = 256;

/// A patient and a question about them. It holds copies, so the campaign's dice are never touched.
#[derive(Debug, Clone, PartialEq)]
pub struct Scenario {
    patient: Patient,
    staff: Staff,
    now: Instant,
    subject: Subject,
    /// A scene that is played as each run begins, such as one that a premise calls for.
    opening: Option<&'static ActionSpec>,
    /// The casts that are spent on the patient each morning, their own among them.
    supplies: Vec<Supply>,
    /// Whether what is left of today's casts is spent first.
    casts_today: bool,
}

#[derive(Debug, Clone, PartialEq)]
enum Subject {
    /// A running case, and what to try on it first.
    Running(DiseaseId, Vec<ActionRequest>),
    Fresh(Arc<Disease>, Exposure, Nursing),
}

/// Care that begins at the first symptom.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Nursing {
    pub rest: bool,
    /// The skill of a carer, who is also the doctor where a disease needs one.
    pub carer: Option<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sampling {
    pub seed: u64,
    /// A case still running after this many days counts as ongoing.
    pub days: i32,
}

impl Sampling {
    pub const YEAR: Self = Self { seed: 0, days: 365 };
}

impl Scenario {
    /// A case from its present state, under its present orders.
    pub fn running(state: &State, patient: &Patient, disease: &DiseaseId) -> Self {
        Self::of(state, patient, Subject::Running(disease.clone(), Vec::new()))
    }

    /// A member of the roster, newly exposed.
    pub fn exposing(
        state: &State,
        patient: &Patient,
        disease: Arc<Disease>,
        exposure: Exposure,
    ) -> Self {
        Self::of(state, patient, Subject::Fresh(disease, exposure, Nursing::default()))
    }

    /// Someone in good health, newly exposed.
    pub fn stranger(
        sheet: Sheet,
        disease: Arc<Disease>,
        exposure: Exposure,
        nursing: Nursing,
    ) -> Self {
        let game = disease.rules.ruleset().games()[0].rulebook();
        let patient = Patient::new(Creature::new(CreatureId(0), game, sheet), 0);
        let subject = Subject::Fresh(disease, exposure, nursing);
        Self {
            patient,
            staff: Staff::default(),
            now: Instant::START,
            subject,
            opening: None,
            supplies: Vec::new(),
            casts_today: false,
        }
    }

    fn of(state: &State, patient: &Patient, subject: Subject) -> Self {
        Self {
            patient: patient.without_casts(),
            supplies: state.supplies(patient),
            casts_today: false,
            staff: state.staff(&patient.creature),
            now: state.now(),
            subject,
            opening: None,
        }
    }

    /// The same, with an order given first.
    pub fn ordering(mut self, order: &Order, state: &State) -> Self {
        let mut shared = RunContext::silent(state.settings.game.rules(), self.now, false);
        PatientContext::new(&mut self.patient, &self.staff, &mut shared).order(order);
        Self { staff: state.staff(&self.patient.creature), ..self }
    }

    /// The same, with a treatment or spell tried first.
    pub fn trying(mut self, act: ActionRequest) -> Self {
        if let Subject::Running(_, first) = &mut self.subject {
            first.push(act);
        }
        self
    }

    /// Why the exposure could do nothing, if it could not.
    pub fn shield(&self) -> Option<&'static str> {
        let Subject::Fresh(disease, exposure, _) = &self.subject else { return None };
        let params = CaseParams { variety: exposure.variety, ..Default::default() };
        self.patient.shield(disease, params, exposure.manner)
    }

    /// Plays the numbered runs on all cores. Each is seeded from its number, so the tally is
    /// the same however they are shared out.
    pub fn tally(&self, sampling: Sampling, runs: Range<u64>) -> Tally {
        let batches = (runs.end - runs.start).div_ceil(BATCH);
        (0..batches)
            .into_par_iter()
            .map(|batch| runs.start + batch * BATCH)
            .map(|first| self.tally_here(sampling, first..runs.end.min(first + BATCH)))
            .reduce(|| Tally::new(sampling.days), Tally::merged)
    }

    /// The same, on this thread alone.
    pub fn tally_here(&self, sampling: Sampling, runs: Range<u64>) -> Tally {
        let own = self.unshared();
        let mut tally = Tally::new(sampling.days);
        let mut run = Playthrough::new(&own);
        for number in runs {
            own.play(&mut run, Stream::branch(sampling.seed, number), &mut tally);
        }
        tally
    }

    /// A copy whose reference counts no other thread is fighting over.
    fn unshared(&self) -> Self {
        let mut own = self.clone();
        own.patient.creature.sheet = Arc::new(Sheet::clone(&self.patient.creature.sheet));
        if let Subject::Fresh(disease, ..) = &mut own.subject {
            Arc::make_mut(disease).rules.unshare();
        }
        own
    }

    fn play(&self, run: &mut Playthrough, seed: u64, tally: &mut Tally) {
        let horizon = self.now + Duration::DAY * tally.days;
        run.restart(self, seed);
        let (id, nursing, caught) = match &self.subject {
            Subject::Running(id, first) => {
                run.solo.attend(|px| {
                    px.with_each_case(|illness, cx| illness.end_encounter(cx));
                    // An act that a run's own dice have made unfit is simply not done.
                    first.iter().for_each(|act| _ = px.act(&mut act.clone()));
                });
                if self.casts_today {
                    run.solo.spend_casts();
                }
                (id, Nursing::default(), true)
            }
            Subject::Fresh(disease, exposure, nursing) => {
                let caught = run.catch(disease, exposure, horizon);
                if !caught {
                    tally.steps += u64::from(run.solo.steps());
                    run.restart(self, !seed);
                    let failed = Exposure { forced: true, sampled: true, ..exposure.clone() };
                    if !run.catch(disease, &failed, horizon) {
                        return tally.add(false, Fate::Recovered, 0, Duration::ZERO, false);
                    }
                }
                (disease.id(), *nursing, caught)
            }
        };
        if let Some(scene) = self.opening {
            run.solo.attend(|px| _ = px.act(&mut scene.into()));
        }
        if nursing != Nursing::default() {
            run.until(id, horizon, |case| case.info.symptoms.is_some());
            run.nurse(nursing, id);
        }
        run.until(id, horizon, |case| {
            matches!(case.status().phase, Phase::Transformed | Phase::Dormant)
        });

        tally.silver += std::mem::take(&mut run.solo.shared().silver);
        let patient = run.solo.patient();
        tally.steps += u64::from(run.solo.steps());
        let case = patient.case_of(id).map(|place| &patient.cases()[place]);
        let fate = match case.map(|case| case.status().phase) {
            _ if !patient.creature.is_alive() => Fate::Dead,
            None | Some(Phase::Dormant) => Fate::Recovered,
            Some(Phase::Transformed) => Fate::Transformed,
            Some(_) => Fate::Ongoing,
        };
        let ended = || patient.record(id)?.last.map(|(.., worst)| worst);
        let worst = case.map(|case| case.info.worst).or_else(ended).unwrap_or(0);
        let marked = fate != Fate::Dead && marks(&patient.creature) > marks(&self.patient.creature);
        tally.add(caught, fate, worst, run.solo.now() - self.now, marked);
    }
}

/// Points of drain and marks that only magic removes.
fn marks(creature: &Creature) -> i32 {
    let drain = creature
        .harm
        .iter()
        .filter(|loss| matches!(loss.hurt, Hurt::Drain(_)))
        .map(|loss| loss.points);
    let lasting = creature.active_effects.iter().filter(|a| matches!(a.until, Until::Lifted(_)));
    drain.sum::<i32>() + lasting.count() as i32
}

/// One run in progress.
struct Playthrough {
    solo: Solo,
    seed: u64,
}

impl Playthrough {
    fn new(Scenario { patient, staff, now, .. }: &Scenario) -> Self {
        let shared = RunContext::silent(GameId::of(patient.creature.game).rules(), *now, false);
        Self { solo: Solo::new(patient.clone(), staff.clone(), shared), seed: 0 }
    }

    fn restart(&mut self, scenario: &Scenario, seed: u64) {
        self.solo.restart(&scenario.patient, &scenario.staff, scenario.now, seed);
        self.solo.assign(&scenario.supplies);
        self.seed = seed;
    }

    /// Exposes the patient, and says whether the disease took hold.
    fn catch(&mut self, disease: &Arc<Disease>, exposure: &Exposure, horizon: Instant) -> bool {
        let mut dice = Stream::new(self.seed.rotate_left(32));
        let params = disease.rules.params(exposure, &mut |sides| dice.die(sides));
        let mut began = false;
        self.solo.attend(|px| {
            began = px.expose(disease, exposure, params);
            if std::mem::take(&mut px.shared.encounter) {
                px.with_each_case(|illness, cx| illness.end_encounter(cx));
            }
        });
        self.until(disease.id(), horizon, |case| case.status().phase != Phase::Pending);
        let resisted = |record: &Record| matches!(record.last, Some((_, Ending::Resisted, _)));
        began
            && (self.solo.patient().case_of(disease.id()).is_some()
                || !self.solo.patient().record(disease.id()).is_some_and(resisted))
    }

    /// The carer also takes up any of the disease's own orders that need a skilled hand.
    fn nurse(&mut self, nursing: Nursing, disease: &DiseaseId) {
        let game = self.solo.patient().creature.game;
        if let Some(bonus) = nursing.carer {
            self.solo.staff_mut().carer = Some(Attendant::bare(game, bonus));
        }
        self.solo.attend(|px| {
            px.order(&Order::switch(Common::Rest.spec(), nursing.rest));
            let Some(carer) = nursing.carer.map(Helper::Bonus) else { return };
            let own =
                RulesetId::of(disease).into_iter().flat_map(|it| it.info().vocabulary.actions());
            let skilled = own.filter(|it| it.id.kind() == ActionKind::Order && it.skill.is_some());
            for order in [Common::Care.spec()].into_iter().chain(skilled) {
                px.order(&Order::by(order, carer));
            }
        });
    }

    /// Runs the clock until the case is over, or is `there`, or the horizon is passed.
    fn until(&mut self, id: &DiseaseId, horizon: Instant, there: impl Fn(&Case) -> bool) {
        let runs = |patient: &Patient| {
            patient.case_of(id).is_some_and(|place| !there(&patient.cases()[place]))
        };
        while runs(self.solo.patient()) && self.solo.step(horizon) {}
    }
}
