//! Weapons coated with something foul.

use crate::support::Table;

fn armed(coating: &str, dice: &str) -> Table {
    let mut table = super::table();
    table.run("add Orc npc=yes", "").run(&format!("coat Pat {coating}"), dice);
    table
}

fn wound(table: &mut Table) -> Option<String> {
    table.run("strike Pat Orc", "");
    table.patient("Orc").cases().first().map(|case| case.disease.id().to_string())
}

#[test]
fn filth_carries_one_of_two_diseases_on_fifty_or_less() {
    assert_eq!(wound(&mut armed("filth", "d2=1 d100=50")).unwrap(), "onset/cholera");
    assert_eq!(wound(&mut armed("filth", "d2=2 d100=50")).unwrap(), "onset/dysentery");
    assert_eq!(wound(&mut armed("filth", "d2=1 d100=51")), None);
}

#[test]
fn a_known_source_is_certain_and_hits_do_not_use_it_up() {
    let mut table = armed("zombie sure", "");
    table.run("strike Pat Orc", "d20=2,19").run("strike Pat Orc", "d20=19,2");
    assert_eq!(table.patient("Orc").cases()[0].disease.name, "Grave rot");
}

#[test]
fn a_coating_goes_inert_at_forty_eight_hours_unless_preserved() {
    let mut table = armed("filth sure", "");
    table.run("advance 47h59m", "");
    assert!(wound(&mut table.clone()).is_some());
    let mut preserved = table.clone();
    assert!(wound(preserved.run("preserve Pat 1d", "").run("advance 1d", "")).is_some());
    assert!(table.run("advance 1m", "").refused("strike Pat Orc").contains("no coated weapon"));
}

#[test]
fn a_contact_disease_exposes_its_wielder_on_ten_or_less_once_an_encounter() {
    let mut table = armed("cold sure weapon=sword", "");
    table.run("wield Pat", "d100=11");
    assert_eq!(table.run("wield Pat", "").stage(), None);
    table.run("encounter end", "").run("wield Pat", "d100=10");
    assert_eq!(table.stage(), Some(0));
}

#[test]
fn arrows_and_injury_diseases_never_put_the_wielder_at_risk() {
    for coating in ["cold sure missile", "filth sure"] {
        let mut table = armed(coating, "");
        table.run("wield Pat", "");
        assert!(!table.events().iter().any(|event| event.is_roll()), "{coating}");
    }
}

#[test]
fn an_airborne_disease_cannot_coat_a_weapon() {
    assert!(super::table().refused("coat Pat influenza").contains("injury or contact"));
}
