//! Forecasts against exact chains, worked out here from the rules.

use std::collections::BTreeMap;

use plaguebook::forecast::{Fate, Nursing};
use plaguebook::library::Library;
use plaguebook::rules::Exposure;
use plaguebook::rulesets::RulesetId;

use crate::support::{assert_near, odds};

const RUNS: u64 = 6000;
const CON: i32 = 10;
const FORT: i32 = 2;
const SHEET: &str = "level=3 hp=20 con=10 fort=2";

/// A disease that damages Con, as the chain needs it.
#[derive(Clone, Copy)]
struct Chain {
    dc: i32,
    die: i32,
    cure: u8,
    /// Whether the failed first save deals the damage.
    sudden: bool,
    saves: usize,
    /// On saves after a failure.
    sickened: i32,
    /// The chance of +4 on each save, once there are symptoms.
    tended: f64,
}

const DAILY: Chain =
    Chain { dc: 0, die: 0, cure: 2, sudden: false, saves: 200, sickened: 0, tended: 0.0 };

fn chance(bonus: i32, dc: i32) -> f64 {
    f64::from((21 + bonus - dc).clamp(1, 19)) / 20.0
}

/// The chance that a case kills. A state is the damage, the run, and whether the last save failed.
fn deaths(chain: Chain) -> f64 {
    let mut dead = 0.0;
    let mut hit = |next: &mut BTreeMap<_, f64>, damage: i32, share: f64| {
        for total in damage + 1..=damage + chain.die {
            let slot =
                if total >= CON { &mut dead } else { next.entry((total, 0, true)).or_default() };
            *slot += share / f64::from(chain.die);
        }
    };
    let mut states = BTreeMap::new();
    if chain.sudden {
        hit(&mut states, 0, 1.0);
    } else {
        states.insert((0, 0, false), 1.0);
    }
    for _ in 0..chain.saves {
        let mut next = BTreeMap::new();
        for ((damage, run, failed), share) in states {
            let bonus = FORT - damage / 2 + if failed { chain.sickened } else { 0 };
            let tended = if damage > 0 { chain.tended } else { 0.0 };
            let pass =
                tended * chance(bonus + 4, chain.dc) + (1.0 - tended) * chance(bonus, chain.dc);
            if run + 1 < chain.cure {
                *next.entry((damage, run + 1, false)).or_default() += share * pass;
            }
            hit(&mut next, damage, share * (1.0 - pass));
        }
        states = next;
    }
    dead
}

#[test]
fn forecasts_match_the_exact_chains() {
    let plague = Chain { dc: 17, die: 4, ..DAILY };
    for (disease, carer, chain) in [
        ("filth-fever", None, Chain { dc: 12, die: 3, ..DAILY }),
        ("bubonic-plague", None, plague),
        // Heal +7 beats 17 on an 11 or more.
        ("bubonic-plague", Some(7), Chain { tended: 0.5, ..plague }),
        ("enteric-fever", None, Chain { dc: 15, die: 4, sickened: -2, ..DAILY }),
        ("necrotic-boils", None, Chain { dc: 11, die: 4, cure: 1, ..DAILY }),
        (
            "basidirond-spores",
            None,
            Chain { dc: 16, die: 2, cure: 1, sudden: true, saves: 6, ..DAILY },
        ),
    ] {
        let nursing = Nursing { rest: false, carer };
        let tally = odds(&format!("pf1/{disease}"), SHEET, Exposure::default(), nursing, RUNS, 365);
        assert_near(disease, tally.infected(), 100.0 * (1.0 - chance(FORT, chain.dc)), RUNS, 0.0);
        assert_near(disease, tally.of(Fate::Dead), 100.0 * deaths(chain), RUNS, 0.0);
    }
}

#[test]
fn every_disease_runs_to_its_end_or_its_horizon() {
    let diseases = Library::builtin().diseases().filter(|it| it.rules.ruleset() == RulesetId::Pf1);
    let mut count = 0;
    for disease in diseases {
        let forced = Exposure { forced: true, ..Exposure::default() };
        let tally = odds(
            &disease.id().0,
            "level=9 hp=70 con=16 fort=30",
            forced,
            Nursing::default(),
            20,
            730,
        );
        // Only what no save cures outlasts a Fort of +30.
        let yields = disease.rules.counts_saves();
        assert!(!yields || tally.of(Fate::Recovered) == 1.0, "{}", disease.name);
        count += 1;
    }
    assert_eq!(count, 103);
}
