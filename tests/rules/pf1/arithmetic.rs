//! Harm, conditions and healing.

use plaguebook::creature::Ability::{Con, Dex, Str};
use plaguebook::creature::{Condition, Hurt, Save};
use plaguebook::games::d35::condition::{EXHAUSTED, FATIGUED, SICKENED, STAGGERED};

use super::{PAT, last_check, struck_by, table};
use crate::support::Table;

#[test]
fn an_odd_point_of_damage_costs_nothing_but_an_odd_point_of_drain_may() {
    let mut table = table();
    assert_eq!(table.run("harm Pat con 1", "").pat().max_hp(), 40);
    assert_eq!(table.run("harm Pat con-drain 1", "").pat().max_hp(), 35);
}

#[test]
fn damage_past_the_score_must_be_healed_back() {
    let mut table = table();
    table.run("harm Pat str 14", "").run("advance 2d", "");
    assert_eq!(table.conditions(), [Condition::UNCONSCIOUS]);
    assert!(table.run("advance 1d", "").pat().can_act());
}

#[test]
fn wounds_kill_at_minus_the_con_score() {
    let mut table = table();
    assert!(table.run("damage Pat 53", "").pat().is_alive());
    assert!(!table.clone().run("harm Pat con-drain 1", "").pat().is_alive());
    assert!(!table.run("damage Pat 1", "").pat().is_alive());
}

#[test]
fn nonlethal_damage_staggers_then_turns_lethal() {
    let mut table = table();
    assert_eq!(table.run("harm Pat nonlethal 40", "").conditions(), [STAGGERED]);
    table.run("harm Pat nonlethal 3", "");
    assert_eq!((table.pat().nonlethal(), table.pat().hp()), (40, 37));
    assert!(table.is(Condition::UNCONSCIOUS));
}

#[test]
fn fear_counts_once() {
    let mut table = table();
    table.run("condition Pat shaken", "").run("condition Pat frightened", "");
    assert_eq!(table.pat().save(Save::Fort), 3);
}

#[test]
fn rest_heals_other_damage_and_magic_takes_the_locked_part_first() {
    let mut table = table();
    table.run("harm Pat str 4", "").run("infect Pat red-ache stage=1", "d6=3");
    assert_eq!(table.run("advance 1d", "d20=20").lost(Str).0, 6);
    table.run("cast Pat lesser-restoration", "d4=2");
    assert_eq!(table.pat().harm.from(&None, Hurt::Damage(Str)), 3);
    table.run("rest Pat", "").run("advance 2d", "d20=2,20 d6=1");
    assert_eq!(table.lost(Str).0, 2);
}

#[test]
fn a_cases_nonlethal_damage_does_not_heal_by_the_hour() {
    let mut table = struck_by("pf1/dysentery", "d6=4");
    assert_eq!(table.run("advance 5h", "").pat().nonlethal(), 4);
    table.run("cast Pat remove-disease", "d20=20").run("advance 1h", "");
    assert_eq!(table.pat().nonlethal(), 0);
}

#[test]
fn conditions_follow_the_latest_save_and_fatigue_never_doubles() {
    let mut table = struck_by("chillbane-fever", "d4=1");
    table.run("rest Pat", "").run("advance 1d", "d20=13 d4=1");
    assert_eq!(last_check(&table), (16, 17));
    assert_eq!(table.conditions(), [FATIGUED, SICKENED]);
    assert_eq!(table.run("cast Pat restoration", "").conditions(), [SICKENED]);
    assert_eq!(table.run("advance 1d", "d20=2 d4=1").conditions(), [FATIGUED, SICKENED]);
    assert_eq!(table.run("advance 1d", "d20=20").conditions(), []);
}

#[test]
fn lesser_restoration_eases_a_cases_exhaustion_until_the_next_failure() {
    let mut table = struck_by("glacier-plague", "d6=2");
    assert_eq!(table.pat().shift(Dex), -4);
    assert_eq!(table.run("cast Pat lesser-restoration", "d4=2").conditions(), [FATIGUED]);
    assert_eq!(table.run("advance 1d", "d20=2 d6=1").conditions(), [EXHAUSTED]);
}

#[test]
fn antiplague_helps_an_exposure_for_an_hour_and_as_an_order_doubles_every_save() {
    let mut table = table();
    table.run("treat Pat antiplague", "").run("expose Pat filth-fever", "d20=2");
    assert_eq!((last_check(&table), table.stage()), ((12, 12), None));
    table.run("advance 1h", "").run("expose Pat filth-fever", "d20=2 d3=1");
    table.run("order Pat antiplague", "").run("advance 2d", "d20=2,7,7,2");
    assert_eq!((table.stage(), table.lost(Con)), (None, (0, 0)));
}

#[test]
fn one_heal_check_serves_one_save_and_a_kit_helps_it() {
    let mut table = struck_by("shakes", "d8=1");
    table.run("order Pat healers-kit", "").run("treat Pat treat-disease heal=2", "d20=10");
    assert!(table.refused("treat Pat treat-disease heal=2").contains("has been tried"));
    assert_eq!(last_check(table.run("advance 1d", "d20=4")), (13, 13));
    assert_eq!(last_check(table.run("advance 1d", "d20=4 d8=1")), (9, 13));
}

#[test]
fn saves_a_round_apart_leave_no_time_for_a_carer() {
    let mut table = struck_by("basidirond-spores", "d2=1");
    assert!(table.refused("treat Pat treat-disease heal=9").contains("10 minutes"));
    table.run("care Pat heal=30", "").run("advance 1r", "d20=2 d2=1");
    assert_eq!(table.checks().len(), 1);
}

#[test]
fn a_standing_edge_reaches_every_save() {
    let mut table = Table::with("pf1", &format!("{PAT} edge=+2"));
    assert_eq!(last_check(table.run("expose Pat shakes", "d20=5")), (12, 13));
    assert_eq!(last_check(table.run("advance 1d", "d20=6")), (13, 13));
}
