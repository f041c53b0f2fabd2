//! Homebrew files.

use plaguebook::creature::Ability::Str;
use plaguebook::library::Library;
use plaguebook::rules::Ending;
use plaguebook::time::Duration;

use super::PAT;
use crate::support::{Table, homebrew_faults, manual_example};

/// Pat, at a table whose library has a disease called ague with these rules.
pub fn facing(rules: &str) -> Table {
    let mut table = Table::with("pf1", PAT);
    table.library.add_disease(&format!(r#"(name: "Ague", rules: {rules})"#), None).unwrap();
    table
}

#[test]
fn the_manuals_example_is_a_disease() {
    Library::read_disease(manual_example(include_str!("../../../docs/rules/pf1.md"))).unwrap();
}

#[test]
fn with_no_frequency_the_effect_comes_once() {
    let mut table = facing(r#"Pf1(dc: 10, times: 0, effect: [Damage(Str, "2")], say: "Oh.")"#);
    table.run("expose Pat ague", "d20=2");
    assert_eq!((table.ending(), table.lost(Str)), (Some(Ending::Spent), (2, 0)));
}

#[test]
fn a_curse_that_has_killed_carries_on_after_raise_dead() {
    let mut table = facing(r#"Pf1(dc: 10, effect: [Damage(Con, "20")], curse: true, say: "Oh.")"#);
    table.run("infect Pat ague", "").run("advance 2d", "").run("cast Pat raise-dead", "");
    assert_eq!(table.next(), ("saves", Duration::days(3)));
}

#[test]
fn faults_name_the_field_and_the_cause() {
    let hit = r#"effect: [Damage(Str, "1")], say: "Oh.""#;
    for (fields, fault) in [
        (hit.to_owned(), "“dc” is missing"),
        (format!("dc: None, {hit}"), "cure: must be MagicOnly"),
        (format!(r#"dc: 9, then: ("1 day", 2), {hit}"#), "then: is never reached"),
        (format!("dc: 9, drain_save: [Con], {hit}"), "drain_save: names an ability"),
        (
            format!("dc: 9, on_natural_1: [Condition(Blinded)], {hit}"),
            "on_natural_1[0]: has no end",
        ),
        (format!("dc: 9, other_cures: [Spell(Blite)], {hit}"), "Blight"),
        (format!("dc: 9, spreads: (dc: 9), {hit}"), "spreads: needs"),
        (r#"dc: 9, effect: [], say: "Oh.""#.into(), "effect: needs something"),
        (r#"dc: 9, effect: [Condition(Sickend)], say: "Oh.""#.into(), "Sickened"),
        (format!(r#"dc: 9, again: "The ague!", {hit}"#), "again: names the disease"),
    ] {
        let faults = homebrew_faults(&format!("Pf1({fields})"));
        assert!(faults.contains(fault), "{faults}");
    }
}
