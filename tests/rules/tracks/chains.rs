//! The engine against the exact solution of a track as a birth-and-death chain.

use std::cmp::Ordering;

use plaguebook::forecast::{Fate, Nursing};
use plaguebook::rules::Exposure;

use super::ill;
use crate::support::{assert_near, odds};

/// A disease, with its last stage and its cycles in a day.
type Track = (&'static str, u8, f64);

const BLINDING: Track = ("tracks/blinding-sickness", 4, 3.0);
const FILTH: Track = ("tracks/filth-fever", 5, 1.0);

/// Fort bonus, DC, the chance of ever reaching the last stage, and the mean cycles to a cure.
const CHAINS: [(Track, i32, i32, f64, f64); 18] = [
    (BLINDING, 0, 10, 27.0 / 65.0, 325.0 / 12.0),
    (BLINDING, 0, 11, 8.0 / 15.0, 60.0),
    (BLINDING, 0, 13, 64.0 / 85.0, 1700.0 / 3.0),
    (BLINDING, 0, 16, 3375.0 / 3616.0, 72320.0),
    (BLINDING, 2, 13, 8.0 / 15.0, 60.0),
    (BLINDING, 6, 13, 8.0 / 65.0, 1300.0 / 243.0),
    (BLINDING, 6, 16, 27.0 / 65.0, 325.0 / 12.0),
    (BLINDING, 10, 13, 8.0 / 2595.0, 51900.0 / 28561.0),
    (BLINDING, 15, 10, 1.0 / 7240.0, 144800.0 / 130321.0),
    // Without the penalty to its own saves, +0 against DC 10 would give 0.384 and 44 cycles.
    (FILTH, 0, 10, 22.0 / 49.0, 803.0 / 6.0),
    (FILTH, 0, 8, 168.0 / 773.0, 365.0 / 21.0),
    (FILTH, 0, 12, 52.0 / 77.0, 10190.0 / 3.0),
    (FILTH, 0, 14, 9555.0 / 11138.0, 409640.0),
    (FILTH, 2, 10, 168.0 / 773.0, 365.0 / 21.0),
    (FILTH, 6, 8, 2.0 / 6127.0, 11065.0 / 7098.0),
    (FILTH, 6, 10, 4.0 / 427.0, 866.0 / 363.0),
    (FILTH, 6, 12, 14.0 / 219.0, 1057.0 / 216.0),
    (FILTH, 6, 16, 22.0 / 49.0, 803.0 / 6.0),
];

/// The chances to worsen and to improve, from playing all twenty faces of the die.
fn moves(disease: &str, stage: u8, fort: i32, dc: i32) -> (f64, f64) {
    let table = ill(&format!("fort={fort}"), &format!("{disease} stage={stage} dc={dc}"));
    let after = |face| table.clone().stage_after("save Pat", &format!("d20={face}"));
    let ways: Vec<_> = (1..=20).map(|face| after(face).cmp(&Some(stage))).collect();
    let share = |way| ways.iter().filter(|other| **other == way).count() as f64 / 20.0;
    (share(Ordering::Greater), share(Ordering::Less))
}

#[test]
fn every_face_of_the_die_adds_up_to_the_exact_chain() {
    for ((disease, last, _), fort, dc, reaches, cycles) in CHAINS {
        // `rise` is the product, over the stages passed so far, of worsening against improving.
        let (mut rise, mut falls, mut mean) = (1.0, 0.0, 0.0);
        for stage in 1..=last {
            let (worse, better) = moves(disease, stage, fort, dc);
            falls += 1.0 / rise;
            mean += rise / better;
            rise *= worse / better;
        }
        for (found, exact) in [(1.0 / falls, reaches), (mean, cycles)] {
            let row = format!("{disease} at {fort:+} against DC {dc}");
            assert!((found / exact - 1.0).abs() < 1e-9, "{row}: {found}, not {exact}");
        }
    }
}

#[test]
fn seeded_runs_of_the_clock_match_the_exact_chain() {
    const RUNS: u64 = 3000;
    for ((disease, last, per_day), fort, dc, reaches, cycles) in CHAINS {
        if cycles > 150.0 {
            continue;
        }
        let (sheet, row) = (format!("fort={fort}"), format!("{disease} at {fort:+}, DC {dc}"));
        let exposure = Exposure { dc: Some(dc), ..Exposure::default() };
        let tally = odds(disease, &sheet, exposure, Nursing::default(), RUNS, 10_000);
        assert_eq!(tally.of(Fate::Recovered), 1.0, "{row}");
        assert_near(&row, tally.reached(last), reaches * 100.0, RUNS, 0.05);
        // The length of a case deviates by under twice its mean, so this is four standard errors.
        let (mean, allowed) = (tally.mean_days().unwrap() * per_day, 8.0 / (RUNS as f64).sqrt());
        assert!((mean / cycles - 1.0).abs() < allowed, "{row}: {mean} cycles, not {cycles}");
    }
}
