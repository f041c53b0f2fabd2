//! Disease files: the template, the manual's example, and their faults.

use plaguebook::library::{Library, template};
use plaguebook::rulesets::RulesetId;

use crate::support::{homebrew_faults, manual_example};

#[test]
fn the_template_and_the_manual_are_sound() {
    let template = template(RulesetId::Pf2);
    let is_option = |line: &&str| line.starts_with("        ") && line.contains(": ");
    let with_options: Vec<_> = (template.lines())
        .map(|line| {
            if is_option(&line) && line.trim().starts_with("//") {
                line.replacen("// ", "", 1)
            } else {
                line.into()
            }
        })
        .collect();
    for text in [
        template,
        &with_options.join("\n"),
        manual_example(include_str!("../../../docs/rules/pf2.md")),
    ] {
        Library::read_disease(text).unwrap();
    }
}

#[test]
fn a_fault_names_its_field_and_its_cause() {
    for (rules, fault) in [
        ("stages: []", "rules.stages: needs 1 to 12"),
        ("stages: [(effects: [Valued(Clumsy, 1)])]", "stages[0].say: needs a line"),
        (r#"stages: [(effects: [Condition(Drained)], say: "Ow")]"#, "write Valued(Drained, 1)"),
        (r#"stages: [(effects: [Valued(Fatigued, 2)], say: "Ow")]"#, "takes no value"),
        (r#"stages: [(effects: [Condition(Shaken)], say: "Ow")]"#, "Shaken"),
        ("stages: [(then: Stage(1))]", "stages[0].then: must name a stage"),
        ("stages: [(then: Stage(3)), ()]", "stages[0].then: must name a stage"),
        (r#"stages: [(lasts: "0 rounds")]"#, "stages[0].lasts: an interval"),
        (r#"recurs: (from: 2, every: "1 day"), stages: [()]"#, "recurs.from: must be from 1 to 1"),
        ("rises_from: 1, stages: [()]", "rises_from: needs"),
    ] {
        let faults = homebrew_faults(&format!("Pf2({rules})"));
        assert!(faults.contains(fault), "{rules}: {faults}");
    }
}
