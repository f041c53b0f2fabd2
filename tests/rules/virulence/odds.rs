//! Whole courses, many times over, against the figures of an independent model of the rules.

use std::sync::Arc;

use plaguebook::campaign::{Order, Patient, PatientContext};
use plaguebook::creature::{Condition, Creature, CreatureId, Effect, Sheet};
use plaguebook::games::GameId;
use plaguebook::library::{Disease, Library};
use plaguebook::rules::{ActionRequest, Attendant, CaseParams, Exposure, Gauge, RunContext, Staff};
use plaguebook::time::{Duration, Instant};
use rayon::prelude::*;

use super::{COMMON, COMMONER, FIGHTER, grippe, sapping};
use crate::support::{action, assert_near, sheet};

/// A multiple of 120, so that every strain meets every d12 equally often.
const RUNS: u64 = 1_200;

#[derive(Clone, Copy)]
struct Study {
    /// Without one, each of the ten in turn.
    strain: Option<u8>,
    /// Of a common disease, to its DC.
    modifier: i32,
    /// In place of a common disease, 1d4 Con at DC 14.
    saps_con: bool,
    rest: bool,
    bath: bool,
    healer: Option<i32>,
    recovery_care: bool,
}

const RESTING: Study = Study {
    strain: None,
    modifier: 0,
    saps_con: false,
    rest: true,
    bath: false,
    healer: None,
    recovery_care: false,
};

/// How one course went.
struct CaseState {
    dead: bool,
    coma: bool,
    active: Duration,
    whole: Duration,
}

impl Study {
    fn healer(self, bonus: i32) -> Self {
        Self { healer: Some(bonus), ..self }
    }

    fn params(self, run: u64) -> CaseParams {
        // Of a d12, 1 and 2 stand and the rest lose 2.
        let (d12, d10) = ((run / 10 % 12 + 1) as u8, (run % 10 + 1) as u8);
        let rolled = if self.saps_con { if d12 > 2 { d12 - 2 } else { d12 } } else { d10 };
        let strain = self.strain.unwrap_or(rolled);
        let common = 20 - i32::from(d12) + i32::from(strain) + self.modifier;
        CaseParams {
            variety: Some(strain),
            ..CaseParams::dc(if self.saps_con { 14 } else { common })
        }
    }

    fn play(self, sheet: &Sheet, disease: &Arc<Disease>, run: u64) -> CaseState {
        let mut patient =
            Patient::new(Creature::new(CreatureId(0), GameId::D35.rulebook(), sheet.clone()), run);
        let staff = Staff {
            carer: self.healer.map(|bonus| Attendant::bare(GameId::D35.rulebook(), bonus)),
            ..Staff::default()
        };
        let mut shared = RunContext::silent(GameId::D35.rules(), Instant::START, false);
        let mut px = PatientContext::new(&mut patient, &staff, &mut shared);
        px.order(&Order::switch(action("rest"), self.rest));
        px.order(&Order::switch(action("bath"), self.bath));
        let exposure = Exposure { forced: true, stage: Some(1), ..Exposure::default() };
        px.expose(disease, &exposure, self.params(run));
        px.settle();

        let (mut coma, mut active, mut last_active) = (false, Duration::ZERO, Instant::START);
        while let Some(case) = px.patient.cases().first() {
            coma |= px.patient.creature.has(&Effect::Condition(Condition::COMATOSE));
            let due = px.patient.next_due().unwrap();
            assert!(due - Instant::START < Duration::YEAR * 2, "run {run} does not end");
            // This disease is contagious exactly while it is active.
            if case.status().spread.is_some() {
                (active, last_active) = (active + (due - px.shared.now), due);
            }
            px.shared.now = due;
            px.step();
            let day_is_done =
                due >= last_active + Duration::DAY && px.patient.next_due() != Some(due);
            if self.recovery_care && day_is_done {
                speed_recovery(&mut px);
            }
        }
        let dead = !patient.creature.is_alive();
        CaseState { dead, coma, active, whole: shared.now - Instant::START }
    }

    fn courses(self, fields: &str) -> Vec<CaseState> {
        let rules = if self.saps_con { sapping(r#"(Con, "1d4")"#) } else { COMMON.into() };
        let disease = Arc::new(Library::read_disease(&grippe(&rules)).unwrap());
        let sheet = sheet(fields);
        (0..RUNS).into_par_iter().map(|run| self.play(&sheet, &disease, run)).collect()
    }

    /// Holds the commoner and then the fighter to: dead %, coma %, and the survivors' mean days
    /// active and in all.
    #[track_caller]
    fn gives(self, commoner: [f64; 4], fighter: [f64; 4]) {
        for (fields, [dead, coma, active, whole]) in [(COMMONER, commoner), (FIGHTER, fighter)] {
            let courses = self.courses(fields);
            assert_share(&format!("{fields}, dead"), &courses, |course| course.dead, dead);
            assert_share(&format!("{fields}, coma"), &courses, |course| course.coma, coma);
            assert_days(&format!("{fields}, active"), &courses, |course| course.active, active);
            assert_days(&format!("{fields}, in all"), &courses, |course| course.whole, whole);
        }
    }
}

/// Care for hit points while they are what keeps the patient in bed, and else for weakness.
fn speed_recovery(px: &mut PatientContext) {
    let Some(case) = px.patient.cases().first() else { return };
    let gauges = case.report(&px.patient.creature, px.staff, px.shared.now).gauges;
    let hurt = gauges.iter().any(|gauge| matches!(gauge, Gauge::Figure("to heal", _)));
    let care = if hurt { "recovery care" } else { "strength care" };
    if px.act(&mut ActionRequest { by: px.staff.carer.clone(), ..action(care).into() }).is_ok() {
        px.settle();
    }
}

#[track_caller]
fn assert_share(what: &str, courses: &[CaseState], counts: fn(&CaseState) -> bool, percent: f64) {
    let share = courses.iter().filter(|course| counts(course)).count() as f64 / RUNS as f64;
    assert_near(what, share, percent, RUNS, 1.0);
}

/// Within four standard errors, and the half day to which the reference is rounded.
#[track_caller]
fn assert_days(
    what: &str,
    courses: &[CaseState],
    length: fn(&CaseState) -> Duration,
    expected: f64,
) {
    let in_days = |course| length(course).seconds() as f64 / Duration::DAY.seconds() as f64;
    let days: Vec<_> = courses.iter().filter(|course| !course.dead).map(in_days).collect();
    let count = days.len() as f64;
    let mean = days.iter().sum::<f64>() / count;
    let error = days.iter().map(|day| (day - mean).powi(2)).sum::<f64>().sqrt() / count;
    assert!((mean - expected).abs() <= 4.0 * error + 0.5, "{what}: {mean:.1} days, not {expected}");
}

#[test]
fn a_random_common_disease_with_no_healer() {
    Study { rest: false, ..RESTING }.gives([80.0, 17.0, 20.0, 30.0], [18.0, 2.1, 11.0, 16.0]);
    RESTING.gives([73.0, 13.0, 20.0, 29.0], [10.5, 0.5, 10.0, 14.0]);
    Study { bath: true, ..RESTING }.gives([64.0, 1.1, 21.0, 31.0], [10.5, 0.2, 10.0, 14.0]);
}

#[test]
fn a_weak_healer_is_worse_than_none() {
    RESTING.healer(2).gives([85.0, 1.2, 14.0, 21.0], [26.0, 1.1, 10.0, 13.0]);
}

#[test]
fn a_good_healer_saves_commoners() {
    let bathed = Study { bath: true, ..RESTING };
    RESTING.healer(8).gives([58.0, 4.3, 13.0, 19.0], [10.8, 0.4, 8.0, 11.0]);
    bathed.healer(8).gives([57.0, 1.1, 13.0, 20.0], [10.9, 0.2, 8.0, 11.0]);
    bathed.healer(15).gives([29.0, 1.1, 11.0, 16.0], [1.2, 0.2, 7.0, 9.0]);
}

#[test]
fn daily_care_in_recovery_costs_lives() {
    let fussed = Study { bath: true, recovery_care: true, ..RESTING.healer(8) };
    fussed.gives([67.0, 1.3, 13.0, 15.0], [17.0, 0.2, 8.0, 9.0]);
}

#[test]
fn mild_diseases() {
    let mild = Study { modifier: -8, ..RESTING };
    mild.gives([48.0, 1.6, 15.0, 22.0], [0.9, 0.1, 7.0, 10.0]);
    Study { strain: Some(3), ..mild }.gives([0.6, 1.8, 17.0, 25.0], [0.0, 0.0, 9.0, 12.0]);
}

#[test]
fn a_disease_that_saps_con() {
    let wasting = Study { saps_con: true, ..RESTING };
    wasting.gives([98.0, 1.7, 15.0, 23.0], [12.0, 0.5, 9.0, 13.0]);
    wasting.healer(8).gives([31.0, 1.7, 11.0, 16.0], [0.2, 0.2, 6.0, 8.0]);
}

#[test]
fn each_strain_by_itself() {
    let dead = [33.0, 34.0, 23.0, 50.0, 89.0, 97.0, 99.7, 99.0, 99.0, 96.0];
    let coma = [47.0, 39.0, 41.0, 6.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    let fighters_dead = [0.0, 0.0, 0.0, 0.0, 1.0, 7.0, 28.0, 34.0, 27.0, 7.0];
    for (strain, (dead, coma, fighters_dead)) in
        (1..).zip(itertools::izip!(dead, coma, fighters_dead))
    {
        let study = Study { strain: Some(strain), ..RESTING };
        let (commoners, fighters) = (study.courses(COMMONER), study.courses(FIGHTER));
        assert_share(&format!("strain {strain}, dead"), &commoners, |course| course.dead, dead);
        assert_share(&format!("strain {strain}, coma"), &commoners, |course| course.coma, coma);
        assert_share(&format!("strain {strain}, fighters"), &fighters, |c| c.dead, fighters_dead);
    }
}
