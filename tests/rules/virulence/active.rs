//! The active stage: the daily save, its damage, and the two ways out.

use plaguebook::creature::Ability::{Cha, Con, Dex, Int, Str, Wis};
use plaguebook::creature::Save;

use super::{COMMON, COMMONER, FIGHTER, Onset, sapping, throw};

#[test]
fn the_countdown_takes_the_lower_of_the_total_and_what_it_leaves() {
    let stat = sapping(r#"(Dex, "1")"#);
    for (strain, countdown, rules, days) in
        [(5, 30, COMMON, 10), (5, 30, &stat, 25), (5, 18, COMMON, 16), (10, 12, COMMON, 1)]
    {
        let table = Onset { countdown, ..Onset::of(strain, 15) }.strikes(FIGHTER, rules);
        assert_eq!(table.figure("countdown"), days);
    }
}

#[test]
fn each_strain_has_its_own_die() {
    let dice = [(4, 1), (3, 1), (0, 0), (2, 1), (3, 2), (4, 3), (2, 3), (3, 4), (4, 5), (3, 5)];
    for (strain, (sides, most)) in (1..).zip(dice) {
        let onset = Onset { countdown: 3 * (12 - strain), ..Onset::of(strain, 15) };
        let face = if sides == 0 { String::new() } else { format!("d{sides}={sides}") };
        let mut table = onset.strikes(FIGHTER, COMMON);
        assert_eq!(table.day(&format!("d20=1 {face}")).sickness(), 3 * most, "strain {strain}");
    }
}

#[test]
fn damage_scales_with_level_and_half_of_it_is_virtual() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    table.day("d20=5 d2=2");
    assert_eq!((table.sickness(), table.pat().hp_in_full(), table.pat().hp()), (9, 33, 37));
    assert_eq!((table.fever(), table.figure("countdown")), (1, 9));
    table.day("d20=12 d2=2 d6=3");
    assert_eq!((table.sickness(), table.relief().0), (3, 5));
}

#[test]
fn a_negative_roll_heals_even_on_a_failed_save() {
    let mut table = Onset::of(1, 15).strikes(FIGHTER, COMMON);
    table.run("rest Pat off", "").days(4, "d20=1 d4=4").day("d20=20 d4=3").day("d20=1 d4=4");
    assert_eq!(table.sickness(), 10);
    assert_eq!(table.run("rest Pat", "").day("d20=2 d4=1").sickness(), 4);
}

#[test]
fn a_failed_save_bars_the_healing_of_disease_damage_alone() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    table.run("damage Pat 12", "").day("d20=5 d2=1");
    assert_eq!((table.sickness(), table.pat().hp_in_full()), (6, 42 - 6 - 2));
    assert_eq!(table.run("heal Pat 20", "").pat().hp_in_full(), 42 - 6);
}

#[test]
fn relief_must_exceed_its_target() {
    let mut table = Onset { countdown: 6, ..Onset::of(10, 20) }.strikes(FIGHTER, COMMON);
    table.day("d20=15 d3=1 d6=6").day("d20=15 d3=1 d6=5");
    assert!(table.clone().day("d20=15 d3=1 d6=4").has_line("You mend."));
    table.day("d20=15 d3=1 d6=3");
    assert_eq!((table.step(), table.relief()), ("active".into(), (20, 20)));
    assert_eq!(table.figure("countdown"), 1);
}

#[test]
fn relief_never_falls_for_a_poor_con() {
    let mut table = Onset::of(3, 15).strikes("con=4", COMMON);
    assert_eq!(table.day("d20=20 d6=6").day("d20=20 d6=1").relief().0, 3);
}

#[test]
fn the_countdown_ends_it_without_a_single_pass() {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, COMMON);
    assert_eq!(table.days(9, "d20=1").step(), "active");
    assert_eq!(table.day("d20=1").step(), "recovery");
}

#[test]
fn con_damage_moves_fort_hit_points_and_the_countdown() {
    let mut table = Onset::of(3, 14).strikes(FIGHTER, &sapping(r#"(Con, "3")"#));
    let countdown = table.figure("countdown");
    table.day("d20=2");
    assert_eq!((table.score(Con), table.pat().save(Save::Fort), table.pat().max_hp()), (12, 5, 37));
    assert_eq!((table.figure("countdown"), table.fever()), (countdown + 1, 2));
}

#[test]
fn ability_damage_on_the_last_day_rerolls_the_countdown_and_keeps_relief() {
    let onset = Onset { countdown: 54, ..Onset::of(3, 4) };
    let mut table = onset.strikes(FIGHTER, &sapping(r#"(Dex, "1")"#));
    assert_eq!(table.day("d20=20 d6=1").figure("countdown"), 1);
    table.run("overrule Pat dc=14", "").day(&format!("d20=2 {}", throw(9, 6, 36)));
    assert_eq!((table.score(Dex), table.figure("countdown"), table.relief().0), (10, 30, 3));
}

#[test]
fn one_ability_point_returns_a_day_with_the_mind_first() {
    let all = r#"(Str, "1"), (Dex, "1"), (Con, "1"), (Wis, "1"), (Cha, "1"), (Int, "1")"#;
    let mut table = Onset::of(3, 15).strikes(FIGHTER, &sapping(all));
    let order = [Int, Cha, Wis, Con, Dex, Str];
    for day in 0..6 {
        table.day(if day == 0 { "d20=1" } else { "d20=20 d6=1" });
        let lost = order.map(|ability| table.pat().harm.lost(ability));
        assert_eq!(lost, std::array::from_fn(|place| i32::from(place > day)));
    }
}

#[test]
fn both_halves_of_the_damage_count_towards_death() {
    let table = Onset::of(8, 15).strikes(COMMONER, COMMON);
    assert!(table.clone().day("d20=1 d3=2").pat().is_alive());
    assert!(!table.clone().day("d20=1 d3=3").pat().is_alive());
}

#[test]
fn any_ability_at_zero_kills_before_the_daily_point_returns() {
    for (damage, alive) in [(9, true), (10, false)] {
        let mut table =
            Onset::of(3, 15).strikes(FIGHTER, &sapping(&format!(r#"(Cha, "{damage}")"#)));
        assert_eq!(table.day("d20=1").pat().is_alive(), alive);
    }
}

#[test]
fn a_home_remedy_acts_half_the_time_for_better_or_worse() {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, COMMON);
    table.run("treat Pat home remedy", "");
    assert!(table.refused("treat Pat home remedy").contains("already"));
    assert_eq!(table.day("d100=50 d6=1 d20=1").latest_check().bonus, 8 - 2);
    assert_eq!(table.day("d20=1").latest_check().bonus, 8);
    table.run("order Pat home remedy", "");
    assert_eq!(table.day("d100=51 d20=1").latest_check().bonus, 8);
    assert_eq!(table.day("d100=1 d6=6 d20=1").latest_check().bonus, 8 + 3);
}

#[test]
fn disease_damage_from_the_gm_is_the_cases_own() {
    let mut table = Onset::of(7, 20).strikes(FIGHTER, COMMON);
    assert_eq!(table.run("harm Pat disease 20", "").fever(), 2);
    assert_eq!(table.day("d20=1 d2=1").run("heal Pat 10", "").sickness(), 26);
    assert!(table.clone().run("harm Pat disease 15", "").pat().is_alive());
    assert!(table.clone().run("harm Pat disease 16", "").corpse().cause.is_some());
    assert_eq!(table.run("cast Pat remove disease", "").figure("to heal"), 13);
}
