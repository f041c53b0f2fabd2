//! Cures, which do something different in each stage.

use plaguebook::creature::Ability::{Con, Int, Str};

use super::{COMMON, FIGHTER, Onset, well};

#[test]
fn spare_healing_puts_off_the_symptoms_but_not_the_contagion() {
    let mut table = well(FIGHTER, COMMON);
    table.run("infect Pat grippe", "").run("damage Pat 3", "");
    assert_eq!(table.run("cast Pat cure light wounds amount=8", "").pat().hp(), 42);
    assert!(table.run("advance 12h", "").contagious());
    assert_eq!(table.run("advance 16h59m", "").stage(), Some(0));
    assert_eq!(table.run("advance 1m", "").stage(), Some(1));
}

#[test]
fn half_of_a_cure_goes_to_the_disease() {
    let mut table = Onset { countdown: 9, ..Onset::of(9, 15) }.strikes(FIGHTER, COMMON);
    table.day("d20=1 d4=4").day("d20=20 d4=4 d6=4");
    assert_eq!((table.sickness(), table.relief().0, table.figure("countdown")), (12, 6, 5));
    for (amount, after) in [(9, (8, 1, 5)), (15, (5, 0, 6))] {
        let mut table = table.clone();
        table.run(&format!("cast Pat cure moderate wounds amount={amount}"), "");
        assert_eq!((table.sickness(), table.relief().0, table.figure("countdown")), after);
    }
}

#[test]
fn a_cure_costs_relief_even_when_a_failed_save_bars_its_healing() {
    let mut table = Onset::of(7, 15).strikes(FIGHTER, COMMON);
    table.day("d20=20 d2=1 d6=4").day("d20=1 d2=2").run("cast Pat cure light wounds amount=8", "");
    assert_eq!((table.sickness(), table.relief().0), (9, 2));
}

#[test]
fn spare_healing_in_recovery_restores_abilities_by_the_hit_die() {
    let mut table = Onset::of(3, 15).strikes("level=12 hp=70 con=15 hit-die=8d6+4d10", COMMON);
    table.days(4, "d20=20 d6=1").run("cast Pat remove disease", "");
    for harm in ["hp 5", "int 1", "con 1", "str 4"] {
        table.run(&format!("harm Pat {harm}"), "");
    }
    table.run("cast Pat cure critical wounds amount=27", "");
    assert_eq!([Int, Con, Str].map(|ability| table.pat().harm.lost(ability)), [0, 0, 3]);
    assert_eq!(table.pat().hp(), 70);
}

#[test]
fn remove_disease_and_heal_end_an_incubation_or_begin_recovery() {
    for spell in ["cast Pat remove disease", "cast Pat heal"] {
        let mut table = well(FIGHTER, COMMON);
        assert_eq!(table.run("infect Pat grippe", "").run(spell, "").stage(), None);
        assert_eq!(table.immunities(), []);
        let mut table = Onset::of(3, 15).strikes(FIGHTER, COMMON);
        assert_eq!(table.days(4, "d20=1").run(spell, "").step(), "recovery");
    }
}
