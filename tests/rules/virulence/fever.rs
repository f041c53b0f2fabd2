//! Fever, coma, and ways of cooling a patient.

use plaguebook::creature::Ability::{Con, Dex, Int, Str, Wis};
use plaguebook::creature::{Condition, Hurt};
use plaguebook::rules::CheckKind;

use super::{COMMON, COMMONER, FIGHTER, Onset, sapping};
use crate::support::Table;

/// Degrees of first fever as the article prints them: 2d8 of 3 to 16 down, strains 1 to 10 across.
const PRINTED: [[f64; 10]; 14] = [
    [1.25, 0.75, 0.25, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00],
    [1.50, 1.00, 0.50, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00],
    [1.75, 1.25, 0.75, 0.25, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00],
    [2.00, 1.50, 1.00, 0.50, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00],
    [2.25, 1.75, 1.25, 0.75, 0.25, 0.00, 0.00, 0.00, 0.00, 0.00],
    [2.50, 2.00, 1.50, 1.00, 0.50, 0.00, 0.00, 0.00, 0.00, 0.00],
    [2.75, 2.25, 1.75, 1.25, 0.75, 0.25, 0.00, 0.00, 0.00, 0.00],
    [3.00, 2.50, 2.00, 1.50, 1.00, 0.50, 0.00, 0.00, 0.00, 0.00],
    [3.25, 2.75, 2.25, 1.75, 1.25, 0.75, 0.25, 0.00, 0.00, 0.00],
    [3.50, 3.00, 2.50, 2.00, 1.50, 1.00, 0.50, 0.00, 0.00, 0.00],
    [3.75, 3.25, 2.75, 2.25, 1.75, 1.25, 0.75, 0.25, 0.00, 0.00],
    [4.00, 3.50, 3.00, 2.50, 2.00, 1.50, 1.00, 0.50, 0.00, 0.00],
    [4.25, 3.75, 3.25, 2.75, 2.25, 1.75, 1.25, 0.75, 0.25, 0.00],
    [4.50, 4.00, 3.50, 3.00, 2.50, 2.00, 1.50, 1.00, 0.50, 0.00],
];

/// The row for a 2d8 of 2, by the article's formula. Its printed row fits no roll.
const LOWEST: [f64; 10] = [1.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

#[test]
fn the_first_fever_matches_the_printed_table() {
    for (fever, row) in (2..).zip([LOWEST].into_iter().chain(PRINTED)) {
        for (strain, degrees) in (1..).zip(row) {
            let table = Onset { fever, ..Onset::of(strain, 15) }.strikes(FIGHTER, COMMON);
            assert_eq!(f64::from(table.fever()) / 4.0, degrees, "2d8 = {fever}, strain {strain}");
        }
    }
}

#[test]
fn the_first_fever_halves_while_failed_saves_add_to_it() {
    let mut table = Onset { fever: 8, ..Onset::of(3, 15) }.strikes(COMMONER, COMMON);
    assert_eq!(table.fever(), 6);
    assert_eq!([(); 3].map(|()| table.day("d20=2").fever()), [4, 3, 3]);
}

#[test]
fn every_ten_hit_points_lost_or_regained_move_it_a_quarter() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    // 9 lost, then 18, then 21 with 10 regained, then 24 with 20 regained.
    let days = ["d20=1 d2=2", "d20=1 d2=2", "d20=20 d2=1", "d20=20 d2=1"];
    assert_eq!(days.map(|dice| table.day(dice).fever()), [1, 3, 3, 2]);
}

#[test]
fn ongoing_fever_stops_at_fifteen_degrees() {
    let mut table = Onset::of(3, 15).strikes("str=99 int=99", &sapping(r#"(Str, "70")"#));
    // The day's point of Str takes half a degree off again.
    assert_eq!(table.day("d20=1").fever(), 60 - 2);
}

#[test]
fn fever_over_the_threshold_dulls_int_and_wis() {
    let dulled = |table: &Table| (10 - table.score(Int), 10 - table.score(Wis));
    let mut commoner = Onset::hot(12).strikes(COMMONER, COMMON);
    assert!(commoner.has_line("101.6°F"));
    assert_eq!(dulled(&commoner), (6, 3));
    assert_eq!(dulled(&Onset::hot(12).strikes(FIGHTER, COMMON)), (4, 2));
    assert_eq!(dulled(commoner.run("cast Pat endure elements", "")), (1, 0));
}

#[test]
fn wis_goes_faster_as_the_fever_climbs() {
    for (points, lost) in [(5, 2), (7, 4), (10, 7), (11, 8), (12, 10)] {
        assert_eq!(Onset::hot(6 + points).strikes("int=18 wis=18", COMMON).score(Wis), 18 - lost);
    }
}

fn comatose() -> Table {
    Onset::hot(17).strikes(COMMONER, COMMON)
}

#[test]
fn a_coma_costs_con_which_lowers_the_threshold_in_turn() {
    let table = comatose();
    assert_eq!([Int, Con, Wis, Str, Dex].map(|ability| table.score(ability)), [0, 8, 1, 9, 10]);
    assert_eq!(table.pat().max_hp(), 3);
    assert!(table.is(Condition::COMATOSE) && table.pat().is_alive());
}

#[test]
fn fever_alone_never_kills_but_damage_on_top_of_it_does() {
    let frail = "level=1 hp=4 con=3 int=3 wis=3 str=3 dex=3";
    let mut table = Onset::hot(18).strikes(frail, &sapping(r#"(Str, "1")"#));
    assert_eq!([Con, Wis, Str, Dex].map(|ability| table.score(ability)), [1; 4]);
    assert!(table.pat().is_alive());
    assert!(!table.day("d20=1 d4=3").pat().is_alive());
}

#[test]
fn the_con_that_fever_takes_never_costs_the_last_hit_point() {
    let mut table = comatose();
    table.run("damage Pat 3", "");
    assert_eq!((table.pat().hp(), table.pat().hp_in_full()), (1, 0));
    assert!(table.detail().reminders.iter().any(|reminder| reminder.contains("kills")));
}

/// Still in a coma, with the disease cured and a daily bath to clear the fever.
fn lingering() -> Table {
    let mut table = comatose();
    table.run("care Pat heal=0", "").run("order Pat bath", "").run("cast Pat remove disease", "");
    table
}

#[test]
fn a_coma_outlasts_the_disease_until_a_will_save() {
    let mut table = lingering();
    table.day("d20=14").day("d20=15").run("cast Pat heal", "");
    assert!(table.is(Condition::COMATOSE) && table.step() == "immunity");
    assert!(!table.has_line("You mend."));
    table.day("d20=16");
    assert_eq!(table.checks().iter().map(|check| check.dc).collect::<Vec<_>>(), [15, 16, 16]);
    assert!(!table.is(Condition::COMATOSE) && table.stage().is_none());
    assert!(table.has_line("drifted in and out") && table.has_line("You mend."));
}

#[test]
fn the_unfed_starve_from_the_fourth_day_and_the_harm_turns_real() {
    let mut table = lingering();
    table.days(3, "d20=1").day("d20=1,9 d6=3").day("d20=1,11").day("d20=1,11 d6=3");
    let hunger = table.checks().into_iter().filter(|check| check.kind == CheckKind::Con);
    assert_eq!(hunger.map(|check| check.dc).collect::<Vec<_>>(), [10, 11, 12]);
    assert_eq!((table.pat().harm.total(Hurt::Starvation), table.pat().hp()), (4, 2));
    table.run("care Pat off", "").run("hp Pat 4", "");
    assert!(!table.clone().day("d20=1,1 d6=4").pat().is_alive());
    assert_eq!(table.day("d20=20").pat().harm.total(Hurt::Starvation), 0);
}

#[test]
fn magical_feeding_stops_starvation() {
    let mut table = lingering();
    table.run("order Pat magical feeding", "").days(10, "d20=1");
    assert!(table.checks().iter().all(|check| check.kind == CheckKind::Will));
}

#[test]
fn whoever_is_woken_stays_awake_until_the_fever_rises_again() {
    for wake in ["scene Pat woken", "condition Pat comatose off"] {
        let mut table = comatose();
        table.run(wake, "").run("advance 1h", "");
        assert_eq!((table.is(Condition::COMATOSE), table.score(Int)), (false, 1), "{wake}");
        table.run("treat Pat cloth", "").run("advance 1h", "");
        assert!(!table.is(Condition::COMATOSE));
        assert!(table.run("advance 1h", "").is(Condition::COMATOSE));
    }
}

#[test]
fn the_comatose_are_nursed_only_by_a_carer() {
    let mut table = comatose();
    assert!(table.refused("treat Pat bath").contains("needs a carer"));
    assert_eq!(table.run("order Pat cloth", "").run("advance 2h", "").fever(), 17);
    assert_eq!(table.run("care Pat heal=0", "").run("advance 1h", "").fever(), 15);
}

#[test]
fn a_cloth_works_after_an_hour_and_only_while_it_is_kept_damp() {
    let mut table = Onset::hot(12).strikes(FIGHTER, COMMON);
    assert_eq!(table.run("order Pat cloth", "").run("advance 59m", "").fever(), 12);
    assert_eq!(table.run("advance 1m", "").fever(), 10);
    assert_eq!(table.run("advance 9h", "").fever(), 10);
    assert_eq!(table.run("order Pat cloth off", "").fever(), 12);
}

#[test]
fn a_tepid_bath_cools_in_steps_once_a_day_and_a_cloth_adds_nothing() {
    let mut table = Onset::hot(12).strikes(FIGHTER, COMMON);
    table.run("treat Pat bath", "");
    assert_eq!([(); 6].map(|()| table.run("advance 30m", "").fever()), [10, 10, 8, 8, 8, 6]);
    assert!(table.refused("treat Pat bath").contains("today"));
    assert_eq!(table.run("order Pat cloth", "").run("advance 2h", "").fever(), 6);
}

#[test]
fn ice_bites_in_full_once_the_fever_is_harmless() {
    let mut table = Onset::hot(16).strikes(FIGHTER, COMMON);
    table.run("treat Pat ice bath", "");
    let hours = ["d20=9", "d20=9 d6=5", "d20=10 d6=4"].map(|dice| {
        table.run("advance 1h", dice);
        (table.latest_check().dc, table.pat().hp(), table.fever())
    });
    assert_eq!(hours, [(15, 42, 13), (16, 39, 8), (17, 35, 1)]);
}

#[test]
fn a_healer_ends_an_ice_bath_when_it_has_done_its_work() {
    let mut table = Onset::hot(13).strikes(FIGHTER, COMMON);
    table.run("treat Pat ice bath heal=0", "").run("advance 3h", "d20=20");
    assert_eq!((table.checks().len(), table.fever()), (1, 8));
}

#[test]
fn any_cold_is_halved_by_a_fever_and_cools_it() {
    for cold in ["cast Pat chill metal amount=5", "damage Pat 5 cold"] {
        let mut table = Onset::hot(16).strikes(FIGHTER, COMMON);
        table.run(cold, "");
        assert_eq!((table.pat().hp(), table.fever()), (39, 13));
    }
}

#[test]
fn an_antipyretic_gives_its_divided_roll_halved_doubled_or_not_at_all() {
    for (luck, degrees) in [(30, 2), (31, 1), (45, 1), (46, 4), (50, 4), (51, 0)] {
        let mut table = Onset::hot(16).strikes(FIGHTER, COMMON);
        table.run("treat Pat antipyretic", &format!("d4=3,3,1,2,3 d100={luck}"));
        assert_eq!(table.run("advance 23h", "").fever(), 16 - 4 * degrees);
        assert!(table.has_line("side effects"));
        assert!(table.refused("treat Pat antipyretic").contains("once a day"));
        assert_eq!(table.run("advance 1h", "d20=20 d4=3").fever(), 8);
    }
}

#[test]
fn a_heal_check_rules_out_side_effects() {
    for (face, risky) in [(10, false), (9, true)] {
        let mut table = Onset::hot(16).strikes(FIGHTER, COMMON);
        table.run("treat Pat antipyretic heal=5", &format!("d20={face}"));
        assert_eq!(table.has_line("side effects"), risky);
    }
}
