//! Forecasts against figures from an independent model.

use plaguebook::campaign::{Patient, PatientContext};
use plaguebook::creature::{Creature, CreatureId};
use plaguebook::forecast::{Fate, Nursing, Sampling, Scenario, Tally};
use plaguebook::games::GameId;
use plaguebook::library::Library;
use plaguebook::rules::{Exposure, Manner, Phase, RunContext, Staff};
use plaguebook::time::Instant;
use plaguebook::words::Word;

use super::ill;
use crate::support::{COMMONER, FIGHTER, assert_near, odds, sheet};

const RUNS: u64 = 2000;
/// The two patients with hit points enough that rot cannot kill them.
const TOUGH_COMMONER: &str = "hp=999 fort=0";
const TOUGH_FIGHTER: &str = "hp=999 fort=6";

fn forecast(disease: &str, dc: i32, who: &str, rest: bool, days: i32) -> Tally {
    let exposure = Exposure { dc: Some(dc), ..Exposure::default() };
    odds(&format!("tracks/{disease}"), who, exposure, Nursing { rest, carer: None }, RUNS, days)
}

/// Within four standard errors of a length that deviates by under twice its mean.
#[track_caller]
fn assert_lasts(what: &str, tally: &Tally, days: f64) {
    let (mean, allowed) = (tally.mean_days().unwrap(), 8.0 / (RUNS as f64).sqrt());
    assert!((mean / days - 1.0).abs() < allowed, "{what}: {mean} days, not {days}");
}

#[test]
fn a_month_of_each_disease() {
    /// DC, patient, and the percentages infected, reaching each later stage, and cured.
    type Row = (&'static str, i32, &'static str, f64, &'static [f64], f64);
    let rows: [Row; 20] = [
        ("blinding-sickness", 13, COMMONER, 60.0, &[80.0, 76.2, 75.3], 32.4),
        ("blinding-sickness", 13, FIGHTER, 30.0, &[40.0, 21.1, 12.3], 100.0),
        ("cackle-fever", 13, COMMONER, 60.0, &[80.0, 76.2, 75.3], 40.1),
        ("cackle-fever", 13, FIGHTER, 30.0, &[40.0, 21.1, 12.3], 100.0),
        ("demon-fever", 15, COMMONER, 70.0, &[93.3], 14.4),
        ("demon-fever", 15, FIGHTER, 40.0, &[53.3], 98.7),
        ("devil-chills", 25, COMMONER, 95.0, &[95.0, 94.8, 94.7], 5.3),
        ("devil-chills", 25, FIGHTER, 90.0, &[94.7, 94.5, 94.5], 5.6),
        ("filth-fever", 8, COMMONER, 35.0, &[46.7, 31.8, 24.9, 21.7], 83.1),
        ("filth-fever", 8, FIGHTER, 5.0, &[6.7, 0.9, 0.1, 0.0], 100.0),
        ("filth-fever", 10, COMMONER, 45.0, &[60.0, 50.0, 46.2, 44.9], 57.3),
        ("filth-fever", 10, FIGHTER, 15.0, &[20.0, 6.2, 2.2, 0.9], 99.9),
        ("mindfire", 9, COMMONER, 40.0, &[53.3, 40.7, 36.4], 73.7),
        ("mindfire", 9, FIGHTER, 10.0, &[13.3, 3.0, 1.0], 100.0),
        ("red-ache", 12, COMMONER, 55.0, &[73.3, 66.9], 36.3),
        ("red-ache", 12, FIGHTER, 25.0, &[33.3, 14.3], 98.8),
        ("shakes", 10, COMMONER, 45.0, &[60.0, 47.4], 82.1),
        ("shakes", 10, FIGHTER, 15.0, &[20.0, 4.8], 100.0),
        ("slimy-doom", 11, COMMONER, 50.0, &[66.7, 57.1, 53.3], 46.7),
        ("slimy-doom", 11, FIGHTER, 20.0, &[26.7, 8.8, 3.1], 96.9),
    ];
    for (disease, dc, who, infected, reached, cured) in rows {
        let (tally, row) = (forecast(disease, dc, who, false, 30), format!("{disease} in {who}"));
        assert_near(&row, tally.infected(), infected, RUNS, 0.0);
        assert_near(&row, tally.of(Fate::Recovered), cured, RUNS, 0.15);
        for (stage, &percent) in (2..).zip(reached) {
            assert_near(&format!("{row}, stage {stage}"), tally.reached(stage), percent, RUNS, 0.2);
        }
    }
}

#[test]
fn bed_rest_shortens_a_case_unless_a_curse_bars_recovery() {
    let rows = [
        ("blinding-sickness", 13, FIGHTER, 1.8, 0.94),
        ("cackle-fever", 13, FIGHTER, 0.89, 0.47),
        ("demon-fever", 15, FIGHTER, 6.1, 3.7),
        ("filth-fever", 8, COMMONER, 17.4, 4.9),
        ("mindfire", 9, COMMONER, 27.2, 7.5),
        ("mummy-rot", 11, TOUGH_COMMONER, 10.0, 12.5),
        ("mummy-rot", 11, TOUGH_FIGHTER, 25.0, 50.0),
        ("red-ache", 12, FIGHTER, 4.0, 2.2),
        ("shakes", 10, COMMONER, 15.8, 6.6),
        ("slimy-doom", 11, COMMONER, 0.19, 0.17),
    ];
    for (disease, dc, who, up, in_bed) in rows {
        assert_lasts(disease, &forecast(disease, dc, who, false, 5000), up);
        assert_lasts(disease, &forecast(disease, dc, who, true, 5000), in_bed);
    }
}

#[test]
fn lifting_the_curse_gives_a_way_out() {
    for (who, enslaved, days) in [(TOUGH_COMMONER, 50.8, 8.2), (TOUGH_FIGHTER, 0.4, 2.8)] {
        let mut table = ill(who, "mummy-rot");
        table.run("cast Pat break-enchantment", "");
        let (state, id) = (table.campaign.state(), table.case().disease.id());
        let tally =
            Scenario::running(state, table.patient("Pat"), id).tally(Sampling::YEAR, 0..RUNS);
        assert_near(who, tally.of(Fate::Transformed), enslaved, RUNS, 0.05);
        assert_lasts(who, &tally, days);
    }
}

#[test]
fn far_from_the_mummy_rot_kills_most_commoners_and_no_fighters() {
    for (who, dead) in [(COMMONER, 60.0), (FIGHTER, 0.0)] {
        let tally = forecast("mummy-rot", 11, who, false, 365);
        assert_near(who, tally.of(Fate::Dead), dead, RUNS, 0.5);
        assert_near(who, tally.of(Fate::Transformed), 100.0 - dead, RUNS, 0.5);
    }
}

/// A forecast ends the encounter first, so this runs one patient's clock by hand.
#[test]
fn beside_the_mummy_rot_kills_a_fifth_of_fighters() {
    let disease = Library::builtin().find("tracks/mummy-rot", None).unwrap();
    let exposure = Exposure { forced: true, manner: Manner(Word("near")), ..Exposure::default() };
    let params = disease.rules.params(&exposure, &mut |sides| sides);
    for (who, dead) in [(COMMONER, 93.0), (FIGHTER, 21.0)] {
        let creature = Creature::new(CreatureId(0), GameId::D35.rulebook(), sheet(who));
        let dies = |seed: &u64| {
            let patient = &mut Patient::new(creature.clone(), *seed);
            let shared = &mut RunContext::silent(GameId::D35.rules(), Instant::START, true);
            let staff = Staff::default();
            let mut px = PatientContext::new(patient, &staff, shared);
            px.expose(disease, &exposure, params);
            while px.patient.cases().iter().any(|case| case.status().phase == Phase::Active) {
                px.shared.now = px.patient.next_due().unwrap();
                px.step();
            }
            !px.patient.creature.is_alive()
        };
        assert_near(who, (0..RUNS).filter(dies).count() as f64 / RUNS as f64, dead, RUNS, 0.5);
    }
}
