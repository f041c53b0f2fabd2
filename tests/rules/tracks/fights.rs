//! What wounds and scenes set off.

use plaguebook::creature::Roll;
use plaguebook::games::d35::condition;
use plaguebook::rules::CheckKind;

use super::ill;
use crate::support::{FIGHTER, Table};

const VETERAN: &str = "level=5 hp=40 will=1";

#[test]
fn cackle_fever_fires_once_past_a_quarter_and_once_past_half() {
    let mut table = ill(VETERAN, "cackle-fever stage=3");
    assert_eq!(table.run("damage Pat 10", "").checks().len(), 0);
    assert!(table.run("damage Pat 1", "d20=11").bears("laughing"));
    assert_eq!(table.run("heal Pat 11", "").run("damage Pat 9", "").checks().len(), 1);
    assert!(!table.run("damage Pat 1", "d20=12").is(condition::CONFUSED));
    assert_eq!(table.run("damage Pat 5", "").checks().len(), 2);
    assert!(!table.run("advance 1r", "").bears("laughing"));
}

#[test]
fn one_hit_may_fire_both_and_a_new_encounter_counts_afresh() {
    let mut table = ill(VETERAN, "cackle-fever stage=3");
    assert!(table.run("damage Pat 21", "d20=20,2").is(condition::CONFUSED));
    table.run("advance 10m", "").run("damage Pat 10", "");
    assert_eq!(table.checks().len(), 2);
    table.run("damage Pat 1", "d20=20");
}

#[test]
fn damage_between_encounters_does_not_add_up() {
    let mut table = ill("level=1 hp=20 fort=30", "mummy-rot stage=2");
    table.run("infect Pat cackle-fever stage=2", "");
    table.run("save Pat mummy-rot", "d20=9 d6=6").run("save Pat mummy-rot", "d20=9 d6=6");
    assert_eq!((table.pat().hp(), table.checks().len()), (14, 2));
    assert!(table.run("save Pat mummy-rot", "d20=1,2 d6=6").bears("laughing"));
}

#[test]
fn demon_fever_starts_a_quarter_of_the_way_to_a_frenzy() {
    let mut table = ill(VETERAN, "demon-fever dc=13");
    assert_eq!(table.run("damage Pat 10", "").checks().len(), 0);
    table.run("damage Pat 1", "d20=12");
    assert_eq!((table.modifier_to(Roll::Damage), table.bears("pounce")), (5, true));
    assert_eq!((table.mentions("nearest ally"), table.pat().hp()), (0, 29));
    assert_eq!(table.run("advance 1r", "").modifier_to(Roll::Damage), 0);
}

#[test]
fn the_head_start_ends_with_the_encounter_of_infection() {
    let mut table = ill(VETERAN, "demon-fever dc=13");
    assert_eq!(table.run("advance 1h", "").run("damage Pat 20", "").checks().len(), 0);
    assert_eq!(
        table.run("damage Pat 1", "d20=11").mentions("must make a full attack on the nearest ally"),
        1
    );
}

#[test]
fn a_blow_that_fells_the_victim_brings_no_frenzy() {
    for (points, checks) in [(40, 1), (41, 0)] {
        let mut table = ill(VETERAN, "demon-fever");
        table.run(&format!("damage Pat {points}"), "");
        assert_eq!((table.checks().len(), table.mentions("frenzy")), (checks, checks));
    }
}

#[test]
fn felling_a_foe_calls_for_a_save_only_from_stage_2() {
    let mut table = ill(VETERAN, "demon-fever");
    assert!(table.refused("scene Pat felled").contains("before stage 2"));
    table.run("overrule Pat stage=2", "").run("scene Pat felled", "d20=14");
    assert_eq!(table.run("scene Pat felled", "d20=13").mentions("coup de grace"), 1);
}

#[test]
fn the_chill_deals_the_dc_each_round_until_a_save_and_never_stacks() {
    let mut table = ill("level=20 hp=200 will=12", "devil-chills stage=4");
    table.run("damage Pat 1", "d20=15").run("advance 1r", "");
    assert_eq!(table.pat().hp(), 199);
    table.run("damage Pat 1", "d20=14").run("damage Pat 1", "");
    table.run("advance 5r", "d20=14,15");
    assert_eq!((table.pat().hp(), table.checks().len()), (147, 4));
}

#[test]
fn the_chill_stops_below_stage_4() {
    let mut table = ill(FIGHTER, "devil-chills stage=4");
    table.run("damage Pat 1", "d20=2").run("cast Pat improve-disease-recovery", "");
    assert_eq!(table.run("advance 5r", "").pat().hp(), 41);
}

#[test]
fn mindfire_punishes_a_full_round_at_the_dc_that_rest_does_not_lower() {
    let mut table = ill(FIGHTER, "mindfire stage=4");
    table.run("rest Pat", "");
    assert_eq!(table.run("scene Pat exertion", "d20=5").mentions("retching"), 0);
    assert_eq!(table.run("scene Pat exertion", "d20=4").mentions("retching"), 1);
    assert_eq!(table.pat().hp(), 38);
}

#[test]
fn mindfires_nausea_takes_the_next_round_and_no_other() {
    let mut table = ill(FIGHTER, "mindfire stage=4");
    assert!(!table.run("scene Pat exertion", "d20=1").is(condition::NAUSEATED));
    assert!(table.run("advance 1r", "").is(condition::NAUSEATED));
    assert!(!table.run("advance 1r", "").is(condition::NAUSEATED));
}

#[test]
fn red_ache_turns_protection_from_cold_into_a_capped_weakness() {
    for (cold, taken, once_cured) in [("0", 30, 20), ("25", 25, 0), ("immune", 20, 0)] {
        let mut table = ill(&format!("hp=100 cold={cold}"), "red-ache stage=6");
        assert_eq!(table.run("damage Pat 20 cold", "").pat().hp(), 100 - taken);
        let before = table.run("cast Pat remove-disease", "").pat().hp();
        assert_eq!(before - table.run("damage Pat 20 cold", "").pat().hp(), once_cured);
    }
}

#[test]
fn red_ache_must_slow_by_halves() {
    let hp_after = |moves: &[i32]| {
        let mut table = ill(FIGHTER, "red-ache stage=6");
        moves.iter().for_each(|feet| _ = table.run(&format!("scene Pat moved {feet}"), ""));
        table.pat().hp()
    };
    assert_eq!(hp_after(&[30, 15, 10, 5, 0]), 42);
    assert_eq!(hp_after(&[30, 10]), 42 - 18);
    assert_eq!(hp_after(&[15, 5]), 42 - 9);
    let mut table = ill(FIGHTER, "red-ache stage=2");
    assert!(table.refused("scene Pat moved").contains("feet"));
    assert_eq!(table.run("scene Pat moved 10 last=30", "").pat().hp(), 42 - 18);
}

#[test]
fn red_aches_momentum_is_gone_after_a_round_with_no_move() {
    for (wait, hp) in [("1r", 42 - 18), ("2r", 42)] {
        let mut table = ill(FIGHTER, "red-ache stage=2");
        table.run("scene Pat moved 30", "").run(&format!("advance {wait}"), "");
        assert_eq!(table.run("scene Pat moved 5", "").pat().hp(), hp, "{wait}");
    }
}

#[test]
fn the_flames_burn_others_and_objects_and_expose_once_a_day() {
    let mut table = ill(FIGHTER, "red-ache stage=6");
    table.run("add Bo hp=20", "").run("add Cy hp=20", "");
    table.run("scene Pat aura near=Bo", "d20=19").run("scene Pat aura near=Bo", "");
    let hp = |table: &Table, name| table.patient(name).creature.hp();
    assert_eq!(["Pat", "Bo", "Cy"].map(|name| hp(&table, name)), [42, 8, 20]);
    assert_eq!(table.checks().len(), 1);
    assert_eq!((table.mentions("1 to leather"), table.mentions("wood")), (2, 0));
}

#[test]
fn fire_resistance_comes_off_another_victims_flames() {
    let mut table = ill(FIGHTER, "red-ache stage=3");
    table.run("add Bo hp=20", "").run("infect Bo red-ache stage=8", "");
    table.run("scene Pat aura", "").run("scene Bo aura", "");
    assert_eq!(["Pat", "Bo"].map(|name| table.patient(name).creature.hp()), [42 - 5, 20]);
}

#[test]
fn each_material_burns_from_its_own_stage() {
    for (stage, material) in
        [(4, "glass"), (6, "leather"), (12, "wood"), (18, "stone"), (22, "metals")]
    {
        let burns = |stage| {
            let mut table = ill(FIGHTER, &format!("red-ache stage={stage}"));
            table.run("scene Pat aura", "").mentions(material)
        };
        assert_eq!((burns(stage - 1), burns(stage)), (0, 1), "{material}");
    }
}

#[test]
fn slimy_doom_trips_and_disarms() {
    let mut table = ill(FIGHTER, "slimy-doom stage=3");
    table.run("scene Pat hurried", "d20=15").run("scene Pat struck bonus=8", "d20=8");
    assert_eq!(table.mentions("falls prone"), 0);
    table.run("scene Pat hurried", "d20=14").run("scene Pat struck bonus=-5", "d20=20");
    assert_eq!(table.mentions("falls prone"), 2);
    assert_eq!(table.run("scene Pat impact", "d20=10").mentions("drops"), 1);
    let rolls: Vec<_> = table.checks().iter().map(|check| (check.kind.clone(), check.dc)).collect();
    assert_eq!(rolls[3..], [(CheckKind::Other("Balance".into()), 16), (CheckKind::Reflex, 11)]);
}

#[test]
fn shakes_brings_fits_that_worsen_with_the_stage() {
    let mut table = ill(FIGHTER, "shakes");
    assert_eq!(table.run("scene Pat episode", "d4=2").modifier_to(Roll::Reflex), -2);
    table.run("advance 2m", "").run("overrule Pat stage=2", "");
    assert_eq!(table.run("scene Pat episode", "d4=1,1 d20=4").modifier_to(Roll::Reflex), -4);
    assert_eq!(table.checks()[0].dc, 10);
}
