//! Forecasts against the figures of an independent model of the rules.

use plaguebook::forecast::{Fate, Sampling, Scenario, Tally};
use plaguebook::rules::Exposure;

use crate::support::{Table, assert_near};

const RUNS: u64 = 500;
/// Four standard errors of a mean length, whose spread is up to about 0.6 of itself.
const LEEWAY: f64 = 0.11;

#[derive(Debug, Clone, Copy)]
enum Start {
    Exposure,
    FirstCough,
    Stage(u8),
}
use Start::{FirstCough, Stage};

/// Ten years in bed with 40 hit points, at factors of +5 if `comfortable` and otherwise 0.
fn tally(comfortable: bool, doctor: Option<i32>, start: Start, end: i32) -> Tally {
    let mut table = Table::with("chronic", &format!("hp=40 end={end}"));
    table
        .run("rest Pat", "")
        .run(if comfortable { "order Pat comfortable" } else { "order Pat damp" }, "");
    if let FirstCough = start {
        table.run("infect Pat tuberculosis", "d20=1,1").run("advance 22d", "");
    }
    doctor.iter().for_each(|bonus| _ = table.run(&format!("course Pat heal={bonus}"), ""));
    let disease = table.library.find("tuberculosis", None).unwrap().clone();
    let (state, patient) = (table.campaign.state(), table.patient("Pat"));
    let exposing = |stage| {
        Scenario::exposing(
            state,
            patient,
            disease.clone(),
            Exposure { stage, ..Exposure::default() },
        )
    };
    let scenario = match start {
        Start::Exposure => exposing(None),
        FirstCough => Scenario::running(state, patient, disease.id()),
        Stage(stage) => exposing(Some(stage)),
    };
    scenario.tally(Sampling { seed: 1, days: 3650 }, 0..RUNS)
}

#[test]
fn death_rates_and_lengths_agree_with_the_model() {
    // Each row ends with the percentage who die, the mean days to death, and those to a cure.
    for (comfortable, doctor, start, end, dead, to_death, to_cure) in [
        (false, None, Start::Exposure, 5, 100.0, 197.0, 0.0),
        (false, None, Start::Exposure, 20, 100.0, 375.0, 0.0),
        (false, None, Stage(1), 12, 100.0, 137.0, 0.0),
        (false, Some(10), FirstCough, 12, 53.0, 168.0, 120.0),
        (false, Some(10), Stage(1), 5, 100.0, 100.0, 0.0),
        (false, Some(10), Stage(1), 20, 100.0, 200.0, 0.0),
        (false, Some(20), FirstCough, 5, 0.0, 0.0, 30.0),
        (false, Some(20), Stage(1), 12, 0.0, 0.0, 100.0),
        (false, Some(20), Stage(4), 12, 100.0, 72.0, 0.0),
        (true, None, Start::Exposure, 12, 100.0, 289.0, 0.0),
        (true, None, Stage(1), 20, 100.0, 761.0, 0.0),
        (true, Some(10), FirstCough, 12, 0.1, 0.0, 37.0),
        (true, Some(10), Stage(1), 5, 76.0, 177.0, 293.0),
        (true, Some(10), Stage(1), 12, 63.0, 253.0, 321.0),
        (true, Some(10), Stage(1), 20, 13.0, 679.0, 419.0),
        (true, Some(10), Stage(4), 20, 100.0, 190.0, 0.0),
        (true, Some(20), Stage(1), 5, 0.0, 0.0, 90.0),
        (true, Some(20), Stage(4), 12, 4.0, 291.0, 343.0),
    ] {
        let what = format!("comfort {comfortable}, doctor {doctor:?}, {start:?}, END {end}");
        let tally = tally(comfortable, doctor, start, end);
        assert_near(&what, tally.of(Fate::Dead), dead, RUNS, 1.0);
        let (days, expected) =
            (tally.mean_days().unwrap(), (dead * to_death + (100.0 - dead) * to_cure) / 100.0);
        assert!(
            (days / expected - 1.0).abs() < LEEWAY,
            "{what}: {days:.0} days, not {expected:.0}"
        );
    }
}

#[test]
fn endurance_and_factors_of_25_keep_it_latent_for_ever() {
    let tally = tally(true, None, Start::Exposure, 20);
    assert_eq!((tally.infected(), tally.of(Fate::Ongoing), tally.reached(1)), (1.0, 1.0, 0.0));
}
