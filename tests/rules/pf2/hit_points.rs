//! Drain, locked damage, rest and dying.

use plaguebook::creature::Body;

use super::{at_noon, bonus, conditions, hp, stricken};

#[test]
fn only_a_rise_in_drained_costs_hit_points() {
    let mut table = at_noon("");
    table.run("expose Pat choking death", "d20=2").run("advance 1d", "");
    assert_eq!(
        (table.stage(), conditions(&table), hp(&table)),
        (Some(2), "drained 1".into(), (55, 55))
    );
    assert_eq!(hp(table.run("advance 20h", "")), (60, 60));
    assert_eq!(hp(table.run("advance 4h", "d20=11")), (50, 50));
    assert_eq!(hp(table.run("advance 20h", "")), (55, 55));
    table.run("advance 4h", "d20=13");
    assert_eq!((table.stage(), bonus(&table), hp(&table)), (Some(2), 9, (55, 55)));
}

#[test]
fn drain_comes_off_a_wounded_total_and_is_not_given_back() {
    let mut table = at_noon("");
    table.run("damage Pat 20", "").run("infect Pat choking death stage=3", "");
    assert_eq!(hp(&table), (30, 50));
    assert_eq!(hp(table.run("condition Pat drained off", "")), (30, 60));
}

#[test]
fn locked_drain_grows_until_it_takes_the_whole_maximum() {
    let mut table = stricken("abyssal plague", 1, "");
    table.run("advance 5d", "d20=2,2,2,2,2");
    assert_eq!((conditions(&table), hp(&table)), ("drained 11".into(), (5, 5)));
    assert!(!table.run("advance 1d", "d20=2").pat().is_alive());
}

#[test]
fn locked_damage_outlasts_other_wounds() {
    let mut table = stricken("zombie rot", 2, "d6=4");
    table.run("advance 1d", "d20=7 d6=5").run("damage Pat 12", "");
    assert_eq!(hp(&table).0, 39);
    let mut held = table.clone();
    assert_eq!(hp(held.run("hold Pat", "").run("advance 1d", "")).0, 49);
    assert_eq!(hp(held.run("advance 1d", "").run("heal Pat 9", "")).0, 51);
    table.run("advance 1d", "d20=1");
    assert_eq!(table.corpse().body, Body::Risen("a plague zombie".into()));
}

#[test]
fn rest_is_doubled_by_a_whole_day_in_bed_and_by_fast_recovery() {
    let mut table = at_noon("");
    table.run("damage Pat 55", "").run("rest Pat", "");
    assert_eq!(hp(table.run("advance 1d", "")).0, 15);
    assert_eq!(hp(table.run("advance 1d", "")).0, 35);
    let mut table = at_noon("con=-1 feats=fast-recovery");
    table.run("damage Pat 30", "").run("infect Pat sewer haze stage=3", "").run("advance 20h", "");
    assert_eq!(hp(&table), (30 - 15 + 10, 55));
}

#[test]
fn a_stage_can_halve_or_stop_all_healing() {
    let healed = |stage| hp(stricken("ghoul fever", stage, "d6=6,6").run("heal Pat 8", "")).0;
    assert_eq!((healed(2), healed(4)), (52, 48));
}

#[test]
fn a_stage_that_fells_the_patient_rolls_the_recovery_checks() {
    let mut table = at_noon("");
    table.run("damage Pat 58", "");
    let rot = "infect Pat zombie rot stage=2";
    // Dying 1, 2, 1 and 0, against DC 11, 12 and 11.
    let mut lives = table.clone();
    lives.run(rot, "d6=5 d20=10,12,11");
    assert_eq!((conditions(&lives), hp(&lives).0), ("unconscious, wounded 1".into(), 0));
    assert_eq!(hp(lives.run("heal Pat 60", "")).0, 55);
    assert!(!table.clone().run(rot, "d6=5 d20=10,2").pat().is_alive());
    table.run("care Pat heal=0", "").run(rot, "d6=5");
    assert_eq!((table.pat().is_alive(), table.checks().len()), (true, 0));
}

#[test]
fn a_fall_in_a_fight_waits_for_the_table() {
    let mut table = at_noon("");
    assert_eq!(conditions(table.run("damage Pat 70", "")), "dying 1, unconscious");
    assert_eq!(conditions(table.run("damage Pat 1", "")), "dying 2, unconscious");
    assert!(!table.clone().run("advance 1h", "d20=2").pat().is_alive());
    assert_eq!(conditions(table.run("heal Pat 3", "")), "wounded 1");
    assert_eq!(conditions(table.run("damage Pat 3", "")), "dying 2, unconscious, wounded 1");
    assert!(at_noon("").run("damage Pat 119", "").pat().is_alive());
    assert!(!at_noon("").run("damage Pat 120", "").pat().is_alive());
}

#[test]
fn the_gm_gives_a_condition_its_value() {
    let mut table = at_noon("");
    assert_eq!(hp(table.run("condition Pat drained value=3", "")), (45, 45));
    assert_eq!(hp(table.run("condition Pat drained", "")), (45, 55));
    assert_eq!(
        conditions(table.run("advance 1d", "").run("condition Pat clumsy value=2 for=1h", "")),
        "clumsy 2"
    );
    assert!(table.refused("condition Pat fatigued value=2").contains("takes a value"));
    assert_eq!(hp(table.clone().run("condition Pat dying value=2", "")).0, 0);
    assert!(!table.run("condition Pat doomed value=4", "").pat().is_alive());
}

#[test]
fn doomed_brings_death_nearer() {
    let mut table = stricken("pallid plague", 5, "d8=1,1,1,1");
    assert!(!table.run("damage Pat 46", "").pat().is_alive());
}

#[test]
fn a_single_bleed_is_rolled_out_and_a_recurring_one_is_not() {
    assert_eq!(hp(&stricken("swamp fever", 3, "d8=3,4 d20=14,15")).0, 53);
    let table = stricken("bubonic plague", 3, "");
    assert_eq!(hp(&table).0, 60);
    assert!(table.detail().reminders[0].contains("1d6 persistent bleed every 1d20 minutes"));
}
