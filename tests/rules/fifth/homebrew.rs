//! Files that a GM writes.

use plaguebook::library::{Library, template};
use plaguebook::rulesets::RulesetId;

use super::{SHEET, tired};
use crate::support::{Table, homebrew_faults, manual_example};

#[test]
fn the_templates_are_sound_with_every_line_in_use() {
    for ruleset in [RulesetId::Fifth, RulesetId::Fifth2024] {
        let fields = ["fit:", "spreads:", "ointment:", "lasts:", "immune_for:"];
        let mut text = template(ruleset).to_owned();
        assert_eq!(Library::read_disease(&text).unwrap().rules.ruleset(), ruleset);
        fields.iter().for_each(|field| text = text.replace(&format!("// {field}"), field));
        Library::read_disease(&text).unwrap();
    }
}

#[test]
fn the_manuals_example_runs() {
    let mut table = Table::with("5e", SHEET);
    table
        .library
        .add_disease(manual_example(include_str!("../../../docs/rules/fifth.md")), None)
        .unwrap();
    table.run("expose Pat marsh shivers", "d20=10").run("advance 3d", "d20=10,11");
    assert_eq!((table.stage(), tired(&table)), (Some(1), 1));
    assert_eq!(table.run("advance 1d", "d20=11").stage(), None);
}

#[test]
fn parts_that_could_never_run_are_faults() {
    for (fields, fault) in [
        ("saves: true", "rules.clock: is needed"),
        ("clock: Dawn", "rules.clock: needs saves"),
        (r#"clock: Every("0 rounds"), saves: true"#, "at least 1 round"),
        ("recovery: Passes(2)", "rules.recovery: needs saves"),
        ("clock: Dawn, saves: true, recovery: ExhaustionGone", "needs exhaustion"),
        (r#"clock: Dawn, saves: true, recovery: DcFalls("1d4-1")"#, "1 or more"),
        ("spreads: InFits", "needs a fit"),
        ("catch: SaveHalves", "needs a strike"),
        ("effects: [Condition(Exhaustion)]", "a field of its own"),
        ("effects: [Condition(Sickened)]", "rules.effects[0]"),
    ] {
        let found = homebrew_faults(&format!(r#"Fifth(dc: 12, say: "You ache.", {fields})"#));
        assert!(found.contains(fault), "{fields}: {found}");
    }
}
