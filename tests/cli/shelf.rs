//! The library and the forecast.

use serde_json::json;

use crate::desk::{Desk, Ran, holds};

#[test]
fn the_list_is_searched_by_name_nickname_and_carrier() {
    let desk = Desk::empty();
    let searches = [
        ("flth", "staged/filth-fever"),
        ("otyugh", "staged/filth-fever"),
        ("shrieks", "staged/cackle-fever"),
    ];
    for (query, id) in searches {
        let first = &desk.json(&["list", query, "--ruleset", "staged"])[0];
        assert_eq!((&first["id"], &first["ruleset"]), (&json!(id), &json!("staged")));
    }
    assert_eq!(desk.json(&["list", "zzzz"]), json!([]));
}

#[test]
fn a_shared_name_is_settled_by_the_preferred_ruleset_or_refused() {
    let both = ["staged/filth-fever", "srd/filth-fever"];
    holds(&Desk::empty().refused(&["card", "filth fever"]), &both);
    holds(&Desk::new().ok(&["card", "filth", "fever"]), &["(Staged)", "DC 12", "1d3 days"]);
    holds(&Desk::new().refused(&["card", "filht fever"]), &["did you mean “Filth fever”"]);
}

#[test]
fn spells_conditions_and_rulesets_have_cards_too() {
    let desk = Desk::empty();
    holds(&desk.ok(&["card", "remove-disease"]), &["Remove disease (Spell)"]);
    holds(&desk.ok(&["card", "Fatigued"]), &["(Condition)"]);
    holds(&desk.ok(&["card", "staged"]), &["The Staged rules"]);
    holds(&desk.refused(&["card", "remove disese"]), &["did you mean “Remove disease”"]);
}

#[test]
fn a_forecast_gives_fractions_that_follow_from_the_save() {
    let call = ["forecast", "staged/filth-fever", "--patient", "level=5 con=14 fort=6"];
    let odds = Desk::empty().json(&[&call[..], &["--runs", "4000", "--days", "90"]].concat());
    let share = |key: &str| odds[key].as_f64().unwrap();
    assert_eq!((&odds["runs"], &odds["days"]), (&json!(4000), &json!(90)));
    // At +6, DC 12 is missed on 1 to 5.
    assert!((share("infected") - 0.25).abs() < 0.03);
    let fates: f64 = ["recovered", "dead", "transformed", "ongoing"].map(share).iter().sum();
    assert!((fates - 1.0).abs() < 1e-9);
    assert_eq!(odds["reached"].as_array().unwrap().len(), 3);
    assert_eq!(odds["reached"][0], 1.0);
    assert!(share("mean_days") > 2.0, "the incubation alone averages two days");
}

#[test]
fn a_seed_gives_one_forecast_on_any_number_of_threads() {
    let desk = Desk::empty();
    let forecast = |seed, threads| {
        let call = ["forecast", "srd/shakes", "--rest", "--carer", "5", "--runs", "3000"];
        let mut command = desk.command(&call);
        Ran::of(command.args(["--json", "--seed", seed]).env("RAYON_NUM_THREADS", threads)).out
    };
    assert_eq!(forecast("7", "1"), forecast("7", "3"));
    assert_ne!(forecast("7", "1"), forecast("8", "1"));
}

#[test]
fn a_forecast_states_its_horizon_and_leaves_the_campaign_alone() {
    let desk = Desk::fevered();
    let before = desk.saved();
    let table = desk.ok(&["forecast", "filth", "fever", "--runs", "500", "--days", "20"]);
    holds(&table, &["500 runs", "20 days", "Recovers", "Dies"]);
    holds(&desk.refused(&["forecast", "shakes", "--patient", "frot=2"]), &["did you mean “fort”"]);
    assert_eq!(desk.saved(), before);
}

#[test]
fn a_forecast_of_tuberculosis_is_given_with_bed_rest_and_without() {
    let (desk, call) = (Desk::empty(), ["forecast", "tuberculosis", "--runs", "100"]);
    holds(&desk.ok(&call), &["Assumes no bed rest, no carer", "without bed rest:", "on bed rest:"]);
    let (up, abed) = (desk.json(&call), desk.json(&[&call[..], &["--rest"]].concat()));
    assert_eq!((&up["assumes"], &up["dead"]), (&json!("without bed rest"), &json!(0.0)));
    assert_eq!(up["otherwise"]["dead"], abed["dead"]);
    assert_eq!(abed["otherwise"]["dead"], up["dead"]);
}
