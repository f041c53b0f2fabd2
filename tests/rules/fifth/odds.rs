//! Forecasts against chains worked out from the rules.

use plaguebook::forecast::{Fate, Nursing, Tally};
use plaguebook::library::Library;
use plaguebook::rules::Exposure;
use plaguebook::rulesets::RulesetId;

use super::SHEET;
use crate::support::{assert_near, odds};

const RUNS: u64 = 8_000;

fn forecast(disease: &str, runs: u64) -> Tally {
    odds(disease, SHEET, Exposure::default(), Nursing::default(), runs, 365)
}

/// The chance that a d20 and this bonus reach the DC.
fn passes(bonus: i32, dc: i32) -> f64 {
    f64::from((21 + bonus - dc).clamp(0, 20)) / 20.0
}

/// The chance that a walk from level 1 reaches 6 before 0, given each level's chance to step down.
fn ruin(down: impl Fn(i32) -> f64) -> f64 {
    let ratios = (1..=5).scan(1.0, |product, level| {
        *product *= down(level) / (1.0 - down(level));
        Some(*product)
    });
    1.0 / (1.0 + ratios.sum::<f64>())
}

#[test]
fn sewer_plague_is_a_walk_between_cure_and_death() {
    let original = ruin(|level| passes(2, 11).powi(if level >= 3 { 2 } else { 1 }));
    let revised = ruin(|level| passes(2 - 2 * level, 11));
    for (disease, dead) in [("5e/sewer-plague", original), ("5e-2024/sewer-plague", revised)] {
        let tally = forecast(disease, RUNS);
        assert_near(disease, tally.infected(), 40.0, RUNS, 0.0);
        assert_near(disease, tally.of(Fate::Dead), 100.0 * dead, RUNS, 0.0);
    }
}

#[test]
fn an_otyugh_kills_when_the_failures_add_up_to_the_maximum() {
    let mut dies = vec![1.0];
    for left in 1..=38usize {
        let after: f64 = (1..=10).map(|lost| dies[left.saturating_sub(lost)]).sum();
        dies.push((1.0 - passes(2, 15)) * after / 10.0);
    }
    for disease in ["5e/otyugh-disease", "5e-2024/otyugh-bite"] {
        assert_near(disease, forecast(disease, RUNS).of(Fate::Dead), 100.0 * dies[38], RUNS, 0.0);
    }
}

#[test]
fn contagion_takes_hold_on_three_failures_in_five() {
    let holds = |pass: f64| (1.0 - pass).powi(3) * (1.0 + 3.0 * pass + 6.0 * pass * pass);
    for (disease, pass) in [("5e/seizure", passes(2, 17)), ("5e/slimy-doom", passes(2, 17).powi(2))]
    {
        assert_near(disease, forecast(disease, RUNS).reached(2), 100.0 * holds(pass), RUNS, 0.0);
    }
}

#[test]
fn cackle_fever_maddens_on_three_failures_before_the_dc_is_gone() {
    fn maddens(dc: i32, failures: i32) -> f64 {
        if dc <= 0 || failures == 3 {
            return f64::from(failures == 3);
        }
        let eased: f64 = (1..=6).map(|fall| maddens(dc - fall, failures)).sum();
        passes(2, dc) * eased / 6.0 + (1.0 - passes(2, dc)) * maddens(dc, failures + 1)
    }
    let marked = forecast("5e/cackle-fever", RUNS).lasting_harm();
    assert_near("madness", marked, 100.0 * maddens(13, 0), RUNS, 0.0);
}

#[test]
fn untreated_only_what_has_no_end_goes_on() {
    let endless = ["sight-rot", "aboleth-disease", "aboleth-curse"];
    let fatal = ["mummy-rot", "giant-rat-disease", "death-dog-disease"];
    let shipped = Library::builtin().diseases().filter(|disease| {
        matches!(disease.rules.ruleset(), RulesetId::Fifth | RulesetId::Fifth2024)
    });
    let ids: Vec<_> = shipped.map(|disease| disease.id()).collect();
    assert_eq!(ids.len(), 24);
    for id in ids {
        let tally = forecast(&id.0, 100);
        assert_eq!(tally.of(Fate::Ongoing), f64::from(endless.contains(&id.slug())), "{id:?}");
        assert_eq!(tally.of(Fate::Dead) == 1.0, fatal.contains(&id.slug()), "{id:?}");
    }
}
