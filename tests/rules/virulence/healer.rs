//! Healers, before, during and after the illness.

use plaguebook::creature::Ability::Dex;
use plaguebook::creature::Hurt;

use super::{COMMON, FIGHTER, Onset, sapping, well};
use crate::support::Table;

#[test]
fn prophylaxis_adds_its_margin_and_the_healer_adds_wis_too() {
    for (face, others, healer) in [(20, 3, 5), (12, 0, 0)] {
        let mut table = well("fort=0", COMMON);
        table.run("add Doc heal=8 wis=14 fort=0", "");
        table.run("treat Pat,Doc prophylaxis by=Doc", &format!("d20={face}"));
        assert_eq!(table.run("expose Pat grippe strain=5", "").latest_check().bonus, others);
        assert_eq!(table.run("expose Doc grippe strain=5", "").latest_check().bonus, healer);
    }
}

#[test]
fn a_carer_rolls_precautions_and_a_save_on_each_day_of_contact() {
    let mut table = Onset::of(5, 15).strikes(FIGHTER, COMMON);
    table.run("add Doc heal=8 wis=14 fort=0", "").run("care Pat by=Doc", "");
    assert_eq!(table.run("advance 1h", "d20=20,10").latest_check().bonus, 5);
    assert!(table.patient("Doc").cases().is_empty());
    assert_eq!(table.day("d20=20,20,16,10").latest_check().bonus, 0);
    assert_eq!(table.patient("Doc").cases().len(), 1);
}

#[test]
fn care_in_incubation_sways_the_first_save_alone_even_for_the_worse() {
    let mut table = well(FIGHTER, COMMON);
    table.run("infect Pat grippe strain=5", "").run("treat Pat incubation care heal=5", "d20=10");
    assert!(table.refused("treat Pat incubation care heal=5").contains("once"));
    let check = table.day("").day("d20=11").latest_check();
    assert_eq!((check.die + check.bonus, check.passed()), (14, false));
    assert_eq!(table.next_save_bonus(), 8);
}

fn tended(strain: i32, dc: i32, rules: &str) -> Table {
    let mut table = Onset::of(strain, dc).strikes(FIGHTER, rules);
    table.run("care Pat heal=8", "");
    table
}

#[test]
fn a_healer_s_roll_stands_in_for_a_save_in_all_but_fever_and_synergy() {
    let mut table = tended(3, 18, COMMON);
    table.day("d20=4,12 d6=2");
    assert_eq!((table.relief().0, table.fever(), table.next_save_bonus()), (4, 1, 8));
}

#[test]
fn two_passes_give_synergy_once_and_take_a_day_off() {
    let mut table = tended(3, 18, COMMON);
    table.day("d20=10,10 d6=2");
    assert_eq!((table.fever(), table.next_save_bonus(), table.figure("countdown")), (0, 10, 8));
    assert_eq!(table.day("d20=10,9").next_save_bonus(), 8);
}

#[test]
fn spare_skill_goes_where_it_is_needed_or_ordered() {
    let mut table = tended(8, 15, &sapping(r#"(Dex, "4")"#));
    table.day("d20=1,1 d3=3").day("d20=1,1 d3=3");
    let after = |order: &str, dice: &str| {
        let mut table = table.clone();
        let countdown = table.figure("countdown");
        table.run(order, "").day(&format!("d20=20,20 {dice}"));
        (table.sickness(), table.pat().harm.lost(Dex), countdown - table.figure("countdown"))
    };
    // 24 disease damage and 6 Dex, before a day that heals 10 and 1.
    assert_eq!(after("rest Pat", "d3=1"), (17, 4, 1));
    assert_eq!(after("order Pat focus wounds", "d3=1 d6=1,5"), (12, 5, 1));
    assert_eq!(after("order Pat focus days", "d3=1"), (17, 5, 2));
    assert_eq!(after("set Pat hp=34", "d3=1 d6=1,5"), (12, 5, 1));
}

#[test]
fn a_miss_by_ten_wounds_and_adds_a_day() {
    for (dice, hp, countdown) in [("d20=4,2 d6=4", 38, 10), ("d20=4,3", 42, 9)] {
        let mut table = tended(3, 20, COMMON);
        table.day(dice);
        assert_eq!((table.pat().hp(), table.figure("countdown")), (hp, countdown));
    }
}

#[test]
fn a_carer_rolls_only_for_a_patient_who_rests() {
    let mut table = tended(3, 18, COMMON);
    table.run("rest Pat off", "").day("d20=4");
    assert_eq!((table.checks().len(), table.latest_check().bonus), (1, 6));
}

#[test]
fn treating_oneself_takes_the_worse_of_two_rolls() {
    let mut table = Onset::of(3, 15).strikes(FIGHTER, COMMON);
    assert_eq!(table.run("care Pat by=Pat", "").day("d20=1,19,7").latest_check().die, 7);
}

/// The fighter in recovery from strain 5 at DC 12, with 12 disease damage and weakness 5.
fn convalescent(immunity: &str) -> Table {
    let mut table = Onset { countdown: 21, ..Onset::of(5, 12) }.strikes(FIGHTER, COMMON);
    table.days(8, "d20=20 d3=1 d6=1").days(2, "d20=1 d3=3");
    table.run("cast Pat remove disease", immunity);
    assert_eq!((table.sickness(), table.figure("weakness")), (12, 5));
    table
}

const IMMUNE: &str = "d8=8 d12=12";

#[test]
fn care_in_recovery_mends_one_thing_once_a_day() {
    let mut table = convalescent(IMMUNE);
    assert_eq!(table.clone().run("treat Pat recovery care heal=4", "d20=13 d6=4").sickness(), 8);
    table.run("treat Pat strength care heal=4", "d20=13 d6=2");
    assert_eq!((table.latest_check().dc, table.figure("weakness")), (17, 3));
    assert!(table.refused("treat Pat recovery care heal=4").contains("once a day"));
}

#[test]
fn a_natural_20_in_recovery_mends_both_and_even_a_permanent_loss() {
    let mut table = Onset::of(3, 12).strikes(FIGHTER, &sapping(r#"(Dex, "1")"#));
    table.days(8, "d20=1").run("cast Pat remove disease", "d20=1").run("damage Pat 5", "");
    assert_eq!(table.pat().harm.total(Hurt::Drain(Dex)), 1);
    table.run("treat Pat recovery care heal=-9", "d20=20 d6=3,1");
    assert_eq!((table.score(Dex), table.pat().hp(), table.figure("weakness")), (10, 40, 3));
}

#[test]
fn failed_care_harms_weakens_and_may_bring_a_milder_relapse() {
    let mut table = convalescent("d8=1 d12=1");
    let mut spared = table.clone();
    spared.run("treat Pat recovery care heal=4", "d20=6,13");
    assert_eq!((spared.pat().harm.total(Hurt::Hp), spared.figure("weakness")), (3, 9));

    table.run("treat Pat recovery care heal=4", "d20=6,9");
    let (save, params) = (table.latest_check(), table.case().info.params);
    assert_eq!((save.die + save.bonus, save.dc), (6, 10));
    assert_eq!((params.variety, params.dc), (Some(3), 10));
    assert_eq!((table.relief(), table.sickness()), ((0, 41), 12));

    table.days(2, "d20=1").run("cast Pat remove disease", "");
    assert_eq!(table.figure("weakness"), 6);
    table.run("treat Pat strength care heal=20", "d20=10");
}

#[test]
fn a_natural_1_implodes_and_always_does_harm() {
    for (heal, dice, damage, weakness) in
        [(4, "d20=1,6", 18, 23), (20, "d20=1,2,7,3", 7, 8), (20, "d20=1,20,2", 18, 23)]
    {
        let mut table = convalescent(IMMUNE);
        table.run(&format!("treat Pat recovery care heal={heal}"), dice);
        let harm = (table.pat().harm.total(Hurt::Hp), table.figure("weakness"));
        assert_eq!(harm, (damage, weakness));
    }
}

#[test]
fn failed_care_can_kill() {
    let mut table = convalescent(IMMUNE);
    assert!(!table.run("treat Pat recovery care heal=4", "d20=1,18").pat().is_alive());
}

#[test]
fn care_for_the_wrong_stage_says_why() {
    let mut table = tended(3, 15, COMMON);
    assert!(table.refused("treat Pat recovery care").contains("must wait for recovery"));
    assert!(table.refused("treat Pat incubation care").contains("too late"));
    assert!(table.refused("treat Pat ice bath").contains("no fever"));
}
