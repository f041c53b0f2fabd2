//! Mummy rot: its two cycles, its curse, and what each cycle brings.

use plaguebook::games::d35::condition::{DOMINATED, ENTANGLED, EXHAUSTED, FATIGUED};
use plaguebook::rules::Phase;

use super::ill;
use crate::support::{COMMONER, FIGHTER, Table};

#[test]
fn rot_lands_once_a_cycle_and_a_passed_save_halves_it_but_cannot_improve() {
    let mut table = ill(FIGHTER, "mummy-rot from=\"mummy lord\" how=near");
    assert_eq!(table.stage_after("advance 1r", "d20=5 d6=2,3,4"), Some(2));
    assert_eq!(table.pat().hp(), 33);
    assert_eq!(table.stage_after("advance 1r", "d20=20 d6=1,2,4"), Some(2));
    assert_eq!(table.pat().hp(), 30);
}

#[test]
fn rot_is_at_least_one_die_and_one_point() {
    let mut table = ill(FIGHTER, "mummy-rot stage=2 cr=1");
    assert_eq!(table.run("save Pat", "d20=15 d6=1").pat().hp(), 41);
}

#[test]
fn domination_skips_a_round_and_nothing_undoes_a_sand_slave() {
    let mut table = ill(FIGHTER, "mummy-rot stage=4 how=near");
    assert_eq!(table.stage_after("advance 1r", "d20=3,9 d6=4"), Some(5));
    assert!(table.is(ENTANGLED) && table.is(DOMINATED) && table.bears("cures heal 1/2"));
    assert_eq!(table.run("advance 1r", "").checks().len(), 2);
    assert!(table.is(ENTANGLED) && !table.is(DOMINATED) && !table.bears("cures heal 1/2"));
    assert_eq!(table.stage_after("advance 1r", "d20=2"), Some(6));
    assert_eq!((table.pat().hp(), table.conditions()), (38, vec![]));

    assert!(table.refused("scene Pat mummy-destroyed").contains("too late"));
    for spell in ["remove-curse", "remove-disease", "improve-disease-recovery", "heal"] {
        assert_eq!(table.stage_after(&format!("cast Pat {spell}"), ""), Some(6));
    }
    assert_eq!(table.run("advance 9d", "").checks().len(), 3);
    assert_eq!(table.case().status().phase, Phase::Transformed);
}

#[test]
fn a_skipped_cycle_keeps_slow_disease() {
    let mut table = ill(FIGHTER, "mummy-rot stage=5 how=near");
    table.run("advance 1r", "d20=10,2 d6=2").run("cast Pat slow-disease", "");
    assert_eq!(table.stage_after("advance 2r", "d20=1,20 d6=2"), Some(5));
}

#[test]
fn a_daily_cycle_compels_for_a_day_and_is_never_skipped() {
    let mut table = ill(FIGHTER, "mummy-rot stage=5 how=near");
    table.run("advance 1r", "d20=10,2 d6=2").run("advance 1d", "d20=10,2 d6=2");
    assert!(table.bears("compelled") && !table.is(DOMINATED));
    table.run("advance 1d", "d20=10,20 d6=2");
    assert!(!table.bears("compelled"));
}

#[test]
fn a_destroyed_mummy_resets_the_stage_and_leaves_the_curse() {
    let mut table = ill(FIGHTER, "mummy-rot stage=4");
    let steps = [
        ("cast Pat remove-disease", "", Some(4)),
        ("cast Pat improve-disease-recovery", "", Some(4)),
        ("scene Pat mummy-destroyed", "", Some(1)),
        ("advance 1d", "d20=18", Some(1)),
        ("cast Pat remove-curse", "", Some(1)),
        ("advance 1d", "d20=10", None),
    ];
    for (line, dice, stage) in steps {
        assert_eq!(table.stage_after(line, dice), stage, "{line}");
    }
    assert_eq!(table.checks().len(), 2);
}

#[test]
fn only_the_end_of_the_infecting_mummy_makes_the_cycle_daily() {
    let mut table = ill(FIGHTER, "mummy-rot stage=3 how=near");
    table.run("scene Pat mummy-destroyed", "").run("advance 1r", "d20=2 d6=1");
    assert_eq!(table.stage_after("scene Pat carrier-slain", ""), Some(1));
    assert_eq!(table.run("advance 9m", "").checks().len(), 1);
}

#[test]
fn a_mummy_that_walks_in_brings_no_overdue_rounds() {
    let mut table = ill(FIGHTER, "mummy-rot");
    table.run("advance 20h", "").run("scene Pat mummy-near", "");
    assert_eq!(table.checks().len(), 0);
    assert_eq!(table.run("advance 2r", "d20=9,9").checks().len(), 2);
    table.run("scene Pat mummy-far", "").run("advance 23h59m", "");
    assert_eq!(table.checks().len(), 2);
    table.run("advance 1m", "d20=9");
}

#[test]
fn a_long_advance_puts_the_mummy_far_away() {
    let mut table = ill(FIGHTER, "mummy-rot how=near");
    assert_eq!(table.run("advance 2d", "d20=9,9").checks().len(), 2);
}

#[test]
fn rest_and_care_do_nothing_on_a_cycle_of_one_round() {
    let mut table = ill(COMMONER, "mummy-rot how=near");
    table.run("rest Pat", "").run("care Pat heal=20", "");
    assert_eq!(table.stage_after("advance 1r", "d20=10 d6=1"), Some(2));
}

#[test]
fn the_already_fatigued_are_exhausted_until_they_rest() {
    assert!(!ill(FIGHTER, "mummy-rot").run("save Pat", "d20=2 d6=1").is(EXHAUSTED));
    let mut table = Table::with("tracks", FIGHTER);
    table.run("condition Pat fatigued for=10m", "").run("infect Pat mummy-rot", "");
    assert!(table.is(EXHAUSTED));
    table.run("rest Pat", "").run("advance 1h", "");
    assert_eq!(table.conditions(), [FATIGUED]);
}

#[test]
fn healing_is_halved_for_the_round_of_a_cycle() {
    let mut table = ill(FIGHTER, "mummy-rot stage=3");
    table.run("hp Pat 11", "").run("save Pat", "d20=10 d6=2");
    assert_eq!(table.run("heal Pat 9", "").pat().hp(), 14);
    assert_eq!(table.run("advance 1r", "").run("heal Pat 9", "").pat().hp(), 23);
}

#[test]
fn the_ropes_hold_until_a_strength_check_or_a_milder_stage() {
    let mut table = ill(FIGHTER, "mummy-rot stage=4");
    assert!(table.refused("scene Pat break-free").contains("nothing binds"));
    table.run("save Pat", "d20=10 d6=2").run("advance 1h", "");
    // Fatigue leaves Str 14, against DC 12 + 2.
    assert!(table.run("scene Pat break-free", "d20=11").is(ENTANGLED));
    assert!(!table.run("scene Pat break-free", "d20=12").is(ENTANGLED));
    assert!(table.run("save Pat", "d20=10 d6=2").is(ENTANGLED));
    assert!(!table.run("scene Pat mummy-destroyed", "").is(ENTANGLED));
}

#[test]
fn rot_can_kill_partway_along_the_track() {
    let mut table = ill(COMMONER, "mummy-rot stage=4 cr=15 how=near");
    table.run("advance 5r", "d20=2 d6=6,6,1");
    assert_eq!((table.pat().is_alive(), table.checks().len()), (false, 1));
}

#[test]
fn rot_caught_in_a_fight_starts_on_the_cycle_of_one_round() {
    for (before, case, wait) in [
        ("damage Pat 1", "from=mummy", 6),
        ("damage Pat 1", "", 6),
        ("damage Pat 1", "stage=2", 86_400),
        ("rest Pat", "from=mummy", 86_400),
    ] {
        let mut table = Table::with("tracks", FIGHTER);
        table.run(before, "").run(&format!("infect Pat mummy-rot {case}"), "");
        assert_eq!(table.next().1.seconds(), wait, "{before}, {case}");
    }
}
