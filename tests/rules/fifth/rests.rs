//! Long rests, limits on healing, and life at 0 hit points.

use plaguebook::creature::Condition;
use plaguebook::time::Duration;

use super::{EDITIONS, SHEET, hp, stricken, tired};
use crate::support::Table;

#[test]
fn a_long_rest_heals_all_and_lifts_a_level_and_in_2024_restores_the_maximum() {
    for (edition, most) in EDITIONS.into_iter().zip([33, 38]) {
        let mut table = Table::with(edition, SHEET);
        table
            .run("damage Pat 20", "")
            .run("harm Pat exhaustion 2", "")
            .run("harm Pat max-hp 5", "");
        table.run("advance 1d", "");
        assert_eq!((hp(&table), tired(&table)), ((most, most), 1), "{edition}");
    }
}

#[test]
fn exhaustion_given_as_a_condition_adds_up_and_comes_off_whole() {
    let mut table = Table::with("5e", SHEET);
    assert_eq!(
        tired(table.run("condition Pat exhaustion", "").run("condition Pat exhaustion", "")),
        2
    );
    assert_eq!(tired(table.run("condition Pat exhaustion off", "")), 0);
    table.refused("condition Pat exhaustion off");
    table.refused("save Pat will dc=10");
}

#[test]
fn only_2014_asks_for_food_and_drink() {
    for (edition, left) in EDITIONS.into_iter().zip([1, 0]) {
        let mut table = Table::with(edition, SHEET);
        table.run("harm Pat exhaustion 1", "").run("order Pat unfed", "");
        assert_eq!(tired(table.run("advance 1d", "")), left);
    }
}

#[test]
fn a_night_without_a_long_rest_brings_no_healing_and_no_save() {
    let mut table = stricken("5e-2024", "otyugh bite");
    table.run("damage Pat 5", "").run("scene Pat no-long-rest", "");
    assert_eq!(table.next(), ("saves", Duration::days(2)));
    assert_eq!((hp(table.run("advance 1d", "")).0, table.checks().len()), (33, 0));
    assert_eq!(
        table.clone().run("order Pat sleepless", "").run("advance 5d", "").checks().len(),
        0
    );
    assert_eq!(hp(table.run("advance 1d", "d20=2 d10=3")), (35, 35));
    assert_eq!(hp(table.run("advance 1d", "d20=2 d10=3")), (32, 32));
}

#[test]
fn a_held_case_goes_back_to_its_hour() {
    let mut table = stricken("5e", "sewer plague");
    table.run("hold Pat", "").run("advance 5h", "").run("hold Pat off", "");
    assert_eq!(table.next(), ("saves", Duration::days(2)));
}

#[test]
fn hit_dice_heal_half_under_sewer_plague_and_come_back_by_the_edition() {
    for (edition, regained) in EDITIONS.into_iter().zip([2, 5]) {
        let mut table = stricken(edition, "sewer plague");
        table.run("damage Pat 30", "");
        assert_eq!(hp(table.run("scene Pat hit-dice 5", "d8=1,2,3,4,5")).0, 8 + 7);
        table.refused("scene Pat hit-dice 1");
        assert_eq!(hp(table.run("advance 1d", "d20=1")).0, 15);
        table.refused(&format!("scene Pat hit-dice {}", regained + 1));
        table.run(&format!("scene Pat hit-dice {regained} amount=4"), "");
        assert_eq!(hp(&table).0, 17);
    }
}

#[test]
fn each_limit_on_healing_lets_through_what_it_should() {
    for (disease, by_magic) in [("giant rat disease", 5), ("mummy rot", 0), ("aboleth disease", 0)]
    {
        let mut table = stricken("5e", disease);
        table.run("damage Pat 30", "").run("scene Pat hit-dice 1", "").run("advance 1d", "");
        assert_eq!(hp(table.run("heal Pat 5", "")).0, 8 + by_magic, "{disease}");
    }
    let mut table = stricken("5e", "aboleth disease");
    assert_eq!(hp(table.run("advance 1h", "")).0, 38);
    assert_eq!(hp(table.run("order Pat dry", "").run("advance 20m", "d12=5,6")).0, 27);
    assert_eq!(hp(table.run("order Pat submerged", "").run("advance 1d", "")).0, 38);
}

#[test]
fn recuperating_may_end_a_limit_on_healing_in_2014() {
    let mut table = stricken("5e", "giant rat disease");
    table.run("damage Pat 30", "").run("rest Pat", "").run("order Pat mend", "");
    assert_eq!(hp(table.run("advance 3d", "d20=13 d6=1,1,1")), (8, 35));
    assert_eq!(hp(table.run("advance 1d", "d6=1")), (34, 34));
}

#[test]
fn recuperating_is_rolled_once_for_two_diseases() {
    let mut table = stricken("5e", "death dog disease");
    table.run("infect Pat cackle fever stage=1", "").run("set Pat hp=200 fort=-20", "");
    table.run("rest Pat", "").run("advance 6d", "");
    assert_eq!(table.checks().iter().filter(|it| it.why == "to recuperate").count(), 2);
}

#[test]
fn death_saves_steady_kill_or_wake() {
    let mut down = Table::with("5e", SHEET);
    assert!(down.run("damage Pat 50", "").is(Condition::UNCONSCIOUS));
    assert!(!down.clone().run("advance 2r", "d20=1,9").pat().is_alive());
    assert_eq!(hp(down.clone().run("advance 1m", "d20=9,20")).0, 1);
    assert!(!down.clone().run("advance 2r", "d20=9,9").run("damage Pat 1", "").pat().is_alive());
    assert_eq!(down.clone().run("advance 1r", "d20=9").run("heal Pat 2", "").effects(), "");
    assert_eq!(down.clone().run("treat Pat stabilise heal=0", "d20=10 d4=1").effects(), "stable");
    down.run("advance 5r", "d20=10,9,10,9,10 d4=3");
    assert_eq!(hp(down.run("advance 179m", "")).0, 0);
    assert_eq!(hp(down.run("advance 1m", "")).0, 1);
    assert!(!Table::with("5e", SHEET).run("damage Pat 76", "").pat().is_alive());
}

#[test]
fn the_sheet_speaks_of_a_con_save_and_medicine() {
    let mut table = Table::with("5e", "con=14 medicine=3");
    table.run("harm Pat exhaustion 1", "").run("save Pat con dc=3", "d20=1");
    let save = table.checks()[0].clone();
    assert_eq!((save.kind.to_string(), save.bonus, save.passed()), ("Con save".into(), 2, true));
    table
        .run("add Kim", "")
        .run("infect Kim sight rot stage=1", "")
        .run("diagnose Kim by=Pat", "d20=20,3");
    let check = table.checks()[1];
    assert_eq!((check.kind.to_string(), check.die, check.bonus), ("Medicine".into(), 3, 3));
    let scene = plaguebook::view::gm::Scene::of(table.campaign.state());
    let json = plaguebook::view::json::status(&scene);
    assert_eq!(json["creatures"][0]["saves"], serde_json::json!({ "con": 2 }));
    assert!(json["creatures"][0].get("nonlethal").is_none());
}
