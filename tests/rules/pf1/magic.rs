//! Spells.

use plaguebook::creature::Ability::{Con, Dex};
use plaguebook::creature::Body;
use plaguebook::games::d35::condition::{FATIGUED, SICKENED};
use plaguebook::rules::{Ending, Knowledge};
use plaguebook::time::Duration;

use super::{last_check, struck_by, table};

#[test]
fn heal_needs_no_check_but_cures_nothing_under_a_curse() {
    let mut table = struck_by("filth-fever", "d3=2,2");
    table.run("cast Pat heal", "");
    assert_eq!((table.ending(), table.lost(Con)), (Some(Ending::Cured), (0, 0)));
    assert!(table.checks().is_empty());

    let mut table = struck_by("mummy-rot", "d6=2,2");
    assert_eq!(table.run("cast Pat heal", "d20=9").stage(), Some(1));
    assert_eq!(table.lost(Con), (0, 0));
    assert_eq!(table.run("cast Pat wish", "").stage(), None);
}

#[test]
fn the_feast_needs_the_check_and_lifts_sickness_either_way() {
    let mut table = struck_by("chillbane-fever", "d4=1");
    table.run("cast Pat heroes-feast", "d20=5");
    assert_eq!((last_check(&table), table.conditions()), ((16, 17), vec![FATIGUED]));
    assert_eq!(table.run("cast Pat heroes-feast", "d20=6").stage(), None);
}

#[test]
fn diagnose_disease_names_it_and_helps_only_its_caster() {
    let mut table = table();
    table.run("add Doc heal=3", "").run("infect Pat shakes", "");
    table.run("cast Pat diagnose-disease by=Doc", "");
    assert_eq!(table.case().info.knowledge, Knowledge::Diagnosed);
    assert_eq!(last_check(table.clone().run("treat Pat treat-disease heal=3", "d20=7")).0, 10);
    assert_eq!(last_check(table.run("treat Pat treat-disease by=Doc", "d20=7")).0, 14);
}

#[test]
fn delay_disease_makes_an_exposure_wait() {
    let mut table = table();
    table.run("cast Pat delay-disease", "").run("advance 4h", "").run("expose Pat shakes", "");
    assert!(table.checks().is_empty());
    let mut passed = table.clone();
    assert_eq!(passed.run("advance 20h", "d20=8").ending(), Some(Ending::Resisted));
    assert_eq!(table.run("advance 20h", "d20=7").next(), ("saves", Duration::days(2)));
}

#[test]
fn delay_disease_suspends_a_case_on_a_check_and_does_not_add_up() {
    let mut table = struck_by("shakes", "d8=1");
    assert_eq!(table.run("cast Pat delay-disease cl=3", "d20=9").next().1, Duration::DAY);
    assert_eq!(table.run("cast Pat delay-disease cl=3", "d20=10").next().1, Duration::days(2));
    assert_eq!(table.run("cast Pat delay-disease cl=3", "d20=10").next().1, Duration::days(2));
}

#[test]
fn remove_sickness_holds_off_conditions_and_helps_saves() {
    let mut table = struck_by("chillbane-fever", "d4=1");
    table.run("advance 23h50m", "").run("cast Pat remove-sickness cl=2", "");
    assert_eq!(table.conditions(), []);
    assert_eq!(last_check(table.run("advance 10m", "d20=7 d4=1")), (16, 17));
    assert_eq!(table.conditions(), []);
    assert_eq!(table.run("advance 10m", "").conditions(), [FATIGUED, SICKENED]);
}

#[test]
fn a_mercy_lifts_a_condition_for_an_hour() {
    let mut table = struck_by("chillbane-fever", "d4=1");
    assert_eq!(table.run("scene Pat mercy condition=sickened", "").conditions(), [FATIGUED]);
    assert_eq!(table.run("advance 1h", "").conditions(), [FATIGUED, SICKENED]);
}

#[test]
fn saves_never_cure_greater_contagion_and_magic_needs_five_more() {
    let mut table = table();
    table.run("cast Pat greater-contagion disease=shakes", "d20=9 d8=1");
    assert_eq!(last_check(&table), (14, 15));
    table.run("advance 3d", "d20=20,20,20").run("cast Pat remove-disease cl=5", "d20=12");
    assert_eq!((last_check(&table), table.stage()), ((17, 18), Some(1)));
}

#[test]
fn a_plague_storm_adds_two_diseases_and_two_to_the_dc() {
    let mut table = table();
    assert!(table.refused("cast Pat contagion disease=devil-chills").contains("plague storm"));
    table.run("cast Pat plague-storm disease=devil-chills dc=20", "d20=14 d4=1");
    assert_eq!(table.case().info.params.dc, 16);
}

#[test]
fn an_epidemic_spreads_at_the_diseases_dc_and_its_first_victim_lingers() {
    let mut table = table();
    table.run("cast Pat epidemic disease=shakes dc=20", "d20=2 d8=4").run("add Kin fort=0", "");
    table.run("advance 10m", "d20=12");
    assert_eq!(last_check(&table), (12, 13));
    table.run("remove Kin", "").run("advance 2d", "d20=20,20");
    assert!(table.case().status().spread.is_some());
    table.run("advance 1d", "");
    assert_eq!((table.ending(), table.lost(Dex).0), (Some(Ending::Recovered), 3));
}

#[test]
fn a_second_victim_of_an_epidemic_passes_it_on_too() {
    let mut table = table();
    table.run("cast Pat epidemic disease=shakes", "d20=2 d8=4").run("add Kin", "");
    table.run("advance 10m", "d20=2").run("remove Pat", "").run("advance 1d", "d20=2 d8=1");
    assert!(table.patient("Kin").cases()[0].status().spread.is_some());
}

#[test]
fn the_dust_of_mummy_rot_needs_resurrection() {
    let mut table = struck_by("mummy-rot", "d6=6,1");
    table.run("advance 2d", "d20=1,1 d6=6,1,6");
    assert_eq!(table.corpse().body, Body::Dust);
    assert!(table.refused("cast Pat raise-dead").contains("too weak"));
    assert!(table.run("cast Pat resurrection", "").pat().is_alive());
}

#[test]
fn raise_dead_cures_an_ordinary_disease_and_leaves_a_curse() {
    let mut table = struck_by("mummy-rot", "d6=1,1");
    table.run("infect Pat shakes", "").run("damage Pat 99", "").run("cast Pat raise-dead", "");
    let names: Vec<_> = table.patient("Pat").cases().iter().map(|it| &it.disease.name).collect();
    assert_eq!(names, ["Mummy rot"]);
}
