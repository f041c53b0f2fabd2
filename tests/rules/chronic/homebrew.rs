//! What a GM's own file can state, and what it is refused.

use plaguebook::creature::Ability::Str;
use plaguebook::library::{self, Library};
use plaguebook::rulesets::RulesetId;

use super::{assert_figure, step, table};
use crate::support::Table;

fn with_the_manuals_example() -> Table {
    let block = include_str!("../../../docs/rules/chronic.md").split("```").nth(1).unwrap();
    let mut table = table();
    table.library.add_disease(block["ron".len()..].trim(), None).unwrap();
    table
}

#[test]
fn a_disease_can_do_without_rest_doses_or_contagion() {
    let mut table = with_the_manuals_example();
    table.run("infect Pat stone lung", "d4=1").run("advance 1w", "");
    assert!(table.refused("scene Pat outbreak").contains("no bearing"));
    assert_eq!(step(table.run("advance 1w", "")), "latent");
    table.run("advance 30d", "d20=1 d6=5");
    assert_eq!((table.stage(), table.pat().max_hp(), table.score(Str)), (Some(1), 35, 8));
    table.run("course Pat heal=20", "").run("advance 3d", "d20=1,1,1");
    assert_figure(&table, "credit", "3/20");
}

#[test]
fn another_diseases_conditions_count_against_the_patient() {
    let mut table = with_the_manuals_example();
    table.run("infect Pat tuberculosis stage=0", "").run("infect Pat stone lung stage=1", "");
    assert_figure(&table, "factors", "-1");
}

#[test]
fn the_template_runs_to_its_end() {
    let mut table = table();
    table.library.add_disease(library::template(RulesetId::Chronic), None).unwrap();
    table.run("infect Pat new disease", "").run("rest Pat", "").run("advance 10y", "");
    assert!(!table.pat().is_alive());
}

#[test]
fn what_could_not_run_is_refused_by_field() {
    let template = library::template(RulesetId::Chronic);
    for (old, new, field) in [
        ("dc: 20", "dc: 0", "dc"),
        ("\"14 days\"", "\"0\"", "every"),
        ("endemic: 20", "endemic: 0", "endemic"),
        ("\"1d3\"", "\"0\"", "outbreak"),
        ("day: 1,", "day: 2,", "early.timeline"),
        ("day: 5,", "day: 1,", "early.timeline[1].day"),
        ("day: 5,", "day: 12,", "early.timeline[1].day"),
        ("from: 7", "from: 10", "early.rest"),
        ("from: 7", "from: 2147483647", "early.rest.from"),
        ("pace: 2", "pace: 0", "early.pace"),
        ("setback: 4", "setback: 0", "early.treatment.setback"),
        ("doses: 1, days: 20", "doses: 1, days: 0", "latent.days"),
        ("doses: 2, days: 30", "doses: 99, days: 30", "stages[1].treatment.doses"),
        ("\"2d4\"", "\"1d4-2\"", "stages[1].toll.hp"),
        ("parts: [", "// [", "stages[1].toll.in_part"),
        ("restored: 10", "restored: 0", "dying.restored"),
    ] {
        assert!(template.contains(old), "{old}");
        let problems = Library::read_disease(&template.replace(old, new)).unwrap_err();
        assert_eq!(problems[0].field, format!("rules.{field}"), "{new}");
    }
}
