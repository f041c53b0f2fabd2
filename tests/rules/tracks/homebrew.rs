//! Files that a GM writes.

use plaguebook::creature::Roll;
use plaguebook::games::d35::condition;
use plaguebook::library::{Library, template};
use plaguebook::rulesets::RulesetId;

use crate::support::{FIGHTER, Table};

/// Pat, at a table that knows the disease in `text`.
fn knowing(text: &str) -> Table {
    let mut table = Table::with("tracks", FIGHTER);
    table.library.add_disease(text, None).unwrap();
    table
}

#[test]
fn the_template_runs() {
    let mut table = knowing(template(RulesetId::Tracks));
    table.run("infect Pat new-disease", "");
    assert_eq!(table.stage_after("advance 2d", "d20=1,1"), Some(3));
    assert_eq!(table.modifier_to(Roll::Attack), -2);
}

#[test]
fn the_manuals_example_runs() {
    let manual = include_str!("../../../docs/rules/tracks.md");
    let (_, example) = manual.split_once("```ron").unwrap();
    let mut table = knowing(example.split_once("```").unwrap().0);
    table.run("infect Pat glass-lung stage=2", "");
    assert!(table.run("scene Pat hurried", "d20=1").is(condition::DAZED));
}

#[test]
fn a_first_stage_that_comes_with_a_cycle_also_comes_with_infection() {
    let rules = r#"dc: 10, cr: 8, stages: [(say: "Ow.", symptoms: [Rot])]"#;
    let mut table = knowing(&format!(r#"(name: "Pox", rules: Tracks({rules}))"#));
    assert_eq!(table.run("infect Pat pox", "d6=3,4").pat().hp(), 35);
}

#[test]
fn a_fault_names_its_field() {
    let stage = |fields: &str| format!(r#"dc: 10, stages: [(say: "Ow."), (say: "Ow.", {fields})]"#);
    let rules = |fields: &str| format!("{fields}, {}", stage(""));
    let faults = [
        ("dc: 10, stages: []".into(), "stages"),
        (r#"dc: 0, stages: [(say: "Ow.")]"#.into(), "dc"),
        (r#"dc: 10, last: Final, stages: [(say: "Ow.")]"#.into(), "last"),
        (rules(r#"cycle: "0 rounds""#), "cycle"),
        (rules(r#"cycle: "1d4 days""#), "cycle"),
        (rules(r#"near_cycle: "0 rounds""#), "near_cycle"),
        (rules("cr: -1"), "cr"),
        (rules("runs_to: 1"), "runs_to"),
        (rules("runs_to: 200"), "runs_to"),
        (rules("runs_to: 9, last: OneWay"), "last"),
        (stage("symptoms: [Rot]"), "stages[1].symptoms[0]"),
        (format!("cr: 5, last: OneWay, {}", stage("symptoms: [Rot]")), "stages[1].symptoms[0]"),
        (stage("symptoms: [Frenzy(over: 20, head_start: 30)]"), "stages[1].symptoms[0].head_start"),
        (
            stage(r#"symptoms: [Frenzy(over: 50, head_start: 5)], contagious: (to: "all")"#),
            "stages[1].symptoms[0]",
        ),
        (
            stage(r#"symptoms: [Risk(when: Loses(101), roll: Will, fails: "yelps")]"#),
            "stages[1].symptoms[0].when",
        ),
        (stage("symptoms: [Rises(forms: [])]"), "stages[1].symptoms[0].forms"),
        (stage(r#"contagious: (to: "all", every: "0 rounds")"#), "stages[1].contagious.every"),
        (stage(r#"contagious: (to: "all", respite: "1d hours")"#), "stages[1].contagious.respite"),
    ];
    for (rules, field) in faults {
        let text = format!(r#"(name: "Pox", rules: Tracks({rules}))"#);
        let problems = Library::read_disease(&text).expect_err(&rules);
        let fields: Vec<_> = problems.iter().map(|problem| problem.field.as_str()).collect();
        assert_eq!(fields, [format!("rules.{field}")], "{rules}");
    }
}
