//! A campaign's game, through the command line.

use itertools::Itertools;
use serde_json::json;

use crate::desk::{Desk, holds};

const SHEET: &str = "add Pat level=5 hp=42 con=14 fort=6 heal=3";

fn playing(ruleset: &str) -> Desk {
    let desk = Desk::empty();
    desk.ok(&["new", "Abbey", "--seed", "1", "--ruleset", ruleset]);
    desk.ok(&["do", SHEET]);
    desk
}

#[test]
fn five_fields_mean_the_same_in_every_game_and_survive_an_export() {
    for ruleset in ["srd", "pf1", "pf2", "5e", "5e-2024"] {
        let desk = playing(ruleset);
        let (before, roster) = (desk.creatures(), desk.ok(&["export", "roster"]));
        holds(&roster, &["level", "hp", "con", "fort", "heal"]);
        assert_eq!(before[0]["max_hp"], 42, "{ruleset}");
        desk.write("party.csv", roster);
        desk.ok(&["do", "remove Pat"]);
        desk.ok(&["import", "party.csv"]);
        assert_eq!(desk.creatures(), before, "{ruleset}");
    }
}

#[test]
fn a_bare_name_is_the_campaigns_own_games_and_another_games_disease_is_refused() {
    for (ruleset, name) in
        [("pf1", "filth-fever"), ("5e", "sewer-plague"), ("5e-2024", "sewer-plague")]
    {
        let desk = playing(ruleset);
        desk.ok(&["do", &format!("infect Pat {name}")]);
        assert_eq!(desk.creatures()[0]["cases"][0]["disease"], format!("{ruleset}/{name}"));
        holds(&desk.refused(&["do", "infect Pat pf2/choking-death"]), &["does not run in"]);
        desk.ok(&["forecast", "pf2/choking-death", "--runs", "10"]);
    }
}

#[test]
fn only_a_3_5_campaign_can_change_its_game_with_creatures_in_it() {
    let desk = playing("staged");
    desk.ok(&["do", "infect Pat filth fever", "harm Pat con 3"]);
    // Con 14 to 11 is two points of modifier in 3.5, and 3 damage is one whole pair in PF1.
    assert_eq!(desk.creatures()[0]["saves"]["fort"], 4);
    holds(&desk.refused(&["do", "prefer pf2"]), &["new campaign"]);
    desk.ok(&["do", "prefer pf1"]);
    let pat = &desk.creatures()[0];
    assert_eq!(
        (&pat["saves"]["fort"], &pat["cases"][0]["disease"]),
        (&json!(5), &json!("staged/filth-fever"))
    );
    desk.ok(&["do", "undo"]);
    assert_eq!(desk.creatures()[0]["saves"]["fort"], 4);
}

#[test]
fn the_list_has_every_games_diseases() {
    let list = Desk::empty().json(&["list"]);
    let counts = list.as_array().unwrap().iter().map(|it| it["games"].to_string()).counts();
    let count = |games: &[&str]| counts[&json!(games).to_string()];
    assert_eq!((count(&["d35", "pf1"]), count(&["pf1"]), count(&["pf2"])), (54, 103, 81));
    assert_eq!(count(&["5e"]) + count(&["5e-2024"]), 24);
}

#[test]
fn an_edge_counts_against_disease_in_every_game() {
    for (ruleset, disease) in [
        ("srd", "filth fever"),
        ("pf1", "filth fever"),
        ("pf2", "choking death"),
        ("5e", "sewer plague"),
    ] {
        let (desk, expose) = (playing(ruleset), format!("expose Pat {disease} dc=18"));
        // 10 + 6 fails by 2.
        desk.ok(&["do", "--dice", "d20=10", "set Pat edge=+2", &expose]);
        desk.ok(&["do", "--dice", "d20=2,12", "set Pat edge=advantage", &expose]);
        assert_eq!(desk.creatures()[0]["cases"], json!([]), "{ruleset}");
        desk.ok(&["do", "--dice", "d20=10", "set Pat edge=", &expose]);
        assert_ne!(desk.creatures()[0]["cases"], json!([]), "{ruleset}");
    }
}

#[test]
fn every_notice_is_printed_whole() {
    let printed = Desk::empty().ok(&["licences"]);
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("licences");
    for file in std::fs::read_dir(folder).unwrap() {
        holds(&printed, &[&std::fs::read_to_string(file.unwrap().path()).unwrap()]);
    }
    holds(&printed, &["MIT License", "is not Open Game Content", "Plaguebook Copyright 2027"]);
}
