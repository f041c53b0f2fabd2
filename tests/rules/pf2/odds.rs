//! Forecasts against exact chains, and every disease to its end.

use std::collections::BTreeMap;

use plaguebook::forecast::{Fate, Nursing};
use plaguebook::library::Library;
use plaguebook::rules::Exposure;
use plaguebook::rulesets::RulesetId;

use crate::support::{assert_near, odds};

const RUNS: u64 = 20_000;

/// The chances of a critical failure, a failure, a success and a critical success.
fn degrees(bonus: i32, dc: i32) -> [f64; 4] {
    let mut chances = [0.0; 4];
    for face in 1..=20 {
        let total = face + bonus;
        let by_total = [dc - 9, dc, dc + 10].iter().filter(|least| total >= **least).count() as i32;
        let natural = i32::from(face == 20) - i32::from(face == 1);
        chances[(by_total + natural).clamp(0, 3) as usize] += 0.05;
    }
    chances
}

/// A disease whose last stage is death, and whose others last a day or more.
struct Chain {
    dc: i32,
    virulent: bool,
    /// Each living stage's sickened and drained values.
    stages: &'static [(i32, i32)],
}

impl Chain {
    /// The chance to catch it, and then the chance to die of it.
    fn solve(&self, fort: i32, medicine: Option<i32>) -> (f64, f64) {
        let [badly, plainly, ..] = degrees(fort, self.dc);
        let caught = badly + plainly;
        let care = medicine.map_or([0.0, 1.0, 0.0, 0.0], |bonus| degrees(bonus, self.dc));
        // The stage just reached, the drained value brought to it, and a first success.
        let mut open =
            BTreeMap::from([((1, 0, false), plainly / caught), ((2, 0, false), badly / caught)]);
        let mut dead = 0.0;
        for _ in 0..365 {
            for ((stage, drained, passed), share) in std::mem::take(&mut open) {
                let Some(&(sickened, drains)) = self.stages.get(stage as usize - 1) else {
                    dead += share;
                    continue;
                };
                let rested = (drains.max(drained) - 1).max(0);
                let changes =
                    if self.virulent { [2, 1, -i32::from(passed), -1] } else { [2, 1, -1, -2] };
                for (treated, worth) in care.into_iter().zip([-2, 0, 2, 4]) {
                    let save = degrees(fort - sickened.max(rested) + worth, self.dc);
                    for (chance, change) in save.into_iter().zip(changes) {
                        if stage + change > 0 {
                            *open.entry((stage + change, rested, change == 0)).or_default() +=
                                share * treated * chance;
                        }
                    }
                }
            }
        }
        (caught, dead)
    }
}

#[test]
fn forecasts_match_exact_chains() {
    let scarlet = Chain { dc: 13, virulent: false, stages: &[(1, 0), (2, 0), (3, 0)] };
    let choking = Chain { dc: 22, virulent: false, stages: &[(0, 0), (0, 1), (0, 2)] };
    let ancients =
        Chain { dc: 29, virulent: true, stages: &[(0, 1), (0, 2), (0, 3), (0, 3), (0, 0)] };
    for (disease, chain, fort, carer) in [
        ("pf2/scarlet-fever", &scarlet, 4, None),
        ("pf2/scarlet-fever", &scarlet, 2, Some(6)),
        ("pf2/choking-death", &choking, 10, None),
        ("pf2/choking-death", &choking, 6, None),
        ("pf2/plague-of-ancients", &ancients, 22, None),
    ] {
        let (caught, dead) = chain.solve(fort, carer);
        let (sheet, nursing) =
            (format!("level=5 hp=60 fort={fort}"), Nursing { rest: false, carer });
        let tally = odds(disease, &sheet, Exposure::default(), nursing, RUNS, 365);
        assert_near(disease, tally.infected(), caught * 100.0, RUNS, 0.0);
        assert_near(disease, tally.of(Fate::Dead), dead * 100.0, RUNS, 0.0);
    }
}

#[test]
fn every_disease_runs_to_its_end_or_its_horizon() {
    let library = Library::builtin();
    let diseases = library.diseases().filter(|disease| disease.rules.ruleset() == RulesetId::Pf2);
    let diseases: Vec<_> = diseases.collect();
    assert_eq!(diseases.len(), 81);
    for disease in diseases {
        // A save of +10 against DC 20 passes more often than not, so only a curse cannot be shaken.
        let exposure = Exposure { dc: Some(20), ..Exposure::default() };
        let sheet = "level=10 hp=150 fort=10 will=10";
        let tally = odds(&disease.id().0, sheet, exposure, Nursing::default(), 100, 60);
        let cursed = disease.rules.card().iter().any(|row| row.label == "Curse");
        assert_eq!(tally.of(Fate::Recovered) == 0.0, cursed, "{}", disease.name);
    }
}
