//! The forecast against an independent model of the same rules, 100,000 runs a row.

use plaguebook::forecast::{Fate, Nursing};
use plaguebook::rules::Exposure;

use crate::support::{COMMONER, FIGHTER, assert_near, odds};

const RUNS: u64 = 10_000;

/// The percentages infected, at stage 2, at stage 3, dead and left with lasting harm; then mean days.
const REFERENCE: [(&str, &str, [f64; 5], f64); 20] = [
    ("blinding-sickness", COMMONER, [75.0, 98.9, 0.0, 0.0, 76.9], 11.2),
    ("blinding-sickness", FIGHTER, [45.0, 82.6, 0.0, 0.0, 18.3], 8.7),
    ("cackle-fever", COMMONER, [75.0, 99.2, 83.0, 83.0, 0.0], 6.3),
    ("cackle-fever", FIGHTER, [45.0, 86.2, 18.4, 18.4, 0.0], 5.9),
    ("demon-fever", COMMONER, [85.0, 100.0, 67.3, 99.6, 0.2], 4.9),
    ("demon-fever", FIGHTER, [55.0, 95.9, 50.6, 69.9, 13.5], 6.7),
    ("devil-chills", COMMONER, [65.0, 94.3, 75.2, 0.0, 61.2], 11.1),
    ("devil-chills", FIGHTER, [35.0, 67.8, 4.5, 0.0, 1.9], 7.1),
    ("filth-fever", COMMONER, [55.0, 79.6, 31.6, 34.9, 0.0], 6.3),
    ("filth-fever", FIGHTER, [25.0, 43.9, 4.3, 4.3, 0.0], 4.7),
    ("ghoul-fever", COMMONER, [70.0, 98.6, 66.8, 98.6, 0.0], 5.3),
    ("ghoul-fever", FIGHTER, [40.0, 81.7, 58.6, 81.7, 0.0], 6.5),
    ("mummy-rot", COMMONER, [75.0, 100.0, 92.4, 100.0, 0.0], 5.0),
    ("mummy-rot", FIGHTER, [45.0, 100.0, 100.0, 100.0, 0.0], 5.6),
    ("red-ache", COMMONER, [70.0, 97.4, 0.0, 0.0, 0.0], 12.0),
    ("red-ache", FIGHTER, [40.0, 78.6, 0.0, 0.0, 0.0], 7.0),
    ("shakes", COMMONER, [60.0, 86.1, 74.2, 0.0, 61.7], 11.0),
    ("shakes", FIGHTER, [30.0, 24.1, 9.1, 0.0, 3.6], 6.7),
    ("slimy-doom", COMMONER, [85.0, 100.0, 69.5, 99.9, 0.1], 2.9),
    ("slimy-doom", FIGHTER, [55.0, 96.1, 58.9, 79.1, 20.9], 4.2),
];

#[test]
fn every_disease_treats_a_commoner_and_a_fighter_as_the_model_does() {
    for (disease, who, percents, days) in REFERENCE {
        let id = format!("staged/{disease}");
        let tally = odds(&id, who, Exposure::default(), Nursing::default(), RUNS, 365);
        let shares = [
            ("infected", tally.infected()),
            ("stage 2", tally.reached(2)),
            ("stage 3", tally.reached(3)),
            ("dead", tally.of(Fate::Dead)),
            ("lasting harm", tally.lasting_harm()),
        ];
        for ((what, share), percent) in shares.into_iter().zip(percents) {
            assert_near(&format!("{disease}, {who}: {what}"), share, percent, RUNS, 0.3);
        }
        let mean = tally.mean_days().unwrap();
        assert!((mean - days).abs() < 0.05 + days / 50.0, "{disease}, {who}: {mean:.2} days");
        assert_eq!(tally.of(Fate::Ongoing), 0.0);
    }
}
