//! What a GM's own file can state, and what it is refused.

use plaguebook::creature::Ability::Con;
use plaguebook::creature::Body;
use plaguebook::games::d35::condition::{SHAKEN, STUNNED};
use plaguebook::library::{self, Library, notation};
use plaguebook::rules::CheckKind;
use plaguebook::rulesets::{RulesetId, StoredState};

use super::table;
use crate::support::Table;

fn manual_example() -> &'static str {
    include_str!("../../../docs/rules/onset.md").split("```").nth(1).unwrap()["ron".len()..].trim()
}

fn with(file: &str) -> Table {
    let mut table = table();
    table.library.add_disease(file, None).unwrap();
    table
}

fn template(old: &str, new: &str) -> String {
    let template = library::template(RulesetId::Onset);
    assert!(template.contains(old));
    template.replace(old, new)
}

#[test]
fn a_carrier_can_set_the_dc() {
    for (from, dc) in [("", 13), ("from=barrow-wight", 16)] {
        let mut table = with(manual_example());
        table.run(&format!("expose Pat barrow cough {from}"), "");
        assert_eq!(table.case().info.params.dc, dc);
    }
}

#[test]
fn conditions_can_follow_one_another_and_the_course_survives_a_file() {
    let mut table = with(manual_example());
    table.run("infect Pat barrow cough stage=1", "d4=1,3");
    let course = &table.case().illness.stored();
    assert_eq!(
        notation::read::<StoredState>(&notation::write(course, 1).unwrap()).unwrap(),
        *course
    );
    assert_eq!(table.run("advance 2r", "").conditions(), [STUNNED]);
    assert_eq!(table.run("advance 1r", "").conditions(), [SHAKEN]);
    assert_eq!(table.run("advance 2h", "").conditions(), []);
}

#[test]
fn a_slow_incurable_disease_keeps_its_damage_until_magic_ends_it() {
    let mut table = with(manual_example());
    table.run("infect Pat barrow cough stage=1", "d4=1").run("advance 9d", "d20=20,20,20");
    assert_eq!((table.stage(), table.checks().len(), table.score(Con)), (Some(1), 3, 9));
    table.run("cast Pat remove disease", "").run("advance 1d", "");
    assert_eq!((table.stage(), table.score(Con)), (None, 10));
}

#[test]
fn only_those_whom_it_kills_rise() {
    let body = |table: &Table| table.pat().corpse.as_ref().unwrap().body.clone();
    let mut table = with(manual_example());
    table.run("set Pat con=2", "").run("infect Pat barrow cough stage=1", "d4=1");
    assert_eq!(body(table.clone().run("kill Pat", "").run("advance 1d", "")), Body::Intact);
    table.run("save Pat", "d20=1 d4=1,2");
    assert_eq!(body(table.run("advance 119m", "")), Body::Intact);
    assert_eq!(body(table.run("advance 1m", "")), Body::Risen("a zombie".into()));
}

#[test]
fn every_frequency_gives_exactly_its_saves_each_day() {
    for saves in 1..=12 {
        let file = template("frequency: PerDay(1)", &format!("frequency: PerDay({saves})"));
        let mut table = with(&file.replace("cure: Saves(3)", "cure: MagicOnly"));
        table.run("infect Pat new disease stage=1", "");
        for day in 1..=10 {
            assert_eq!(table.run("advance 1d", "").checks().len(), day * saves);
        }
    }
}

#[test]
fn a_disease_can_call_for_another_save() {
    let mut table = with(&template("save: Fort", "save: Will"));
    table.run("set Pat will=5", "").run("expose Pat new disease", "d3=1");
    table.run("advance 1d", "d20=2").run("save Pat", "d20=2");
    assert!(
        table
            .checks()
            .iter()
            .all(|check| (check.kind.clone(), check.bonus) == (CheckKind::Will, 5))
    );
}

#[test]
fn what_could_not_run_is_refused_by_field() {
    for (old, new, field) in [
        ("against: Dc(14)", "against: Dc(0)", "rules.against"),
        ("against: Dc(14)", "against: Opposed(2147483647)", "rules.against"),
        ("frequency: PerDay(1)", "frequency: PerDay(0)", "rules.frequency"),
        ("frequency: PerDay(1)", "frequency: PerDay(13)", "rules.frequency"),
        ("frequency: PerDay(1)", "frequency: Every(\"0\")", "rules.frequency"),
        ("cure: Saves(3)", "cure: InARow(0)", "rules.cure"),
        ("\"10 minutes\"", "\"0\"", "rules.on_failure[1]"),
        ("Damage(Str, \"1d2\")", "Damage(Str, \"0\")", "rules.on_failure[0]"),
        ("Damage(Str, \"1d2\")", "Sequence([])", "rules.on_failure[0]"),
    ] {
        let problems = Library::read_disease(&template(old, new)).unwrap_err();
        assert_eq!(problems[0].field, field, "{new}");
    }
}
