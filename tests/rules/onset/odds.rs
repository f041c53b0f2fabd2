//! Forecasts against figures worked out from the rules.

use plaguebook::forecast::{Fate, Nursing};
use plaguebook::rules::{Exposure, Manner};
use plaguebook::words::Word;

use crate::support::{COMMONER, assert_near, odds};

const RUNS: u64 = 8_000;

#[test]
fn an_exposure_takes_hold_as_often_as_the_onset_save_fails() {
    for (disease, manner, percent) in [
        ("onset/common-cold", Manner::ORDINARY, 50.0),
        ("onset/influenza", Manner(Word("held-breath")), 65.0 / 2.0),
        ("onset/grave-rot", Manner::ORDINARY, 68.75),
    ] {
        let exposure = Exposure { manner, ..Exposure::default() };
        let tally = odds(disease, COMMONER, exposure, Nursing::default(), RUNS, 365);
        assert_near(disease, tally.infected(), percent, RUNS, 0.0);
    }
}

#[test]
fn a_cold_loses_half_its_patients_each_day() {
    let exposure = Exposure { forced: true, stage: Some(1), ..Exposure::default() };
    let tally = odds("onset/common-cold", COMMONER, exposure, Nursing::default(), RUNS, 365);
    for (days, percent) in [(1, 50.0), (2, 75.0), (3, 87.5), (365, 100.0)] {
        assert_near("recovered", tally.by_day(Fate::Recovered, days), percent, RUNS, 0.0);
    }
}
