//! Tuberculosis against its tables, typed out again.

use plaguebook::library::Library;
use plaguebook::rules::Ruleset;
use plaguebook::rulesets::Rules;
use plaguebook::rulesets::chronic::{Definition, Therapy, Toll};

fn tuberculosis() -> &'static Definition {
    let disease = Library::builtin().find("chronic/tuberculosis", None).unwrap();
    let Rules::Chronic(rules) = &disease.rules else { panic!("another ruleset") };
    rules
}

fn losses(toll: &Toll) -> String {
    format!("{} {} {}", toll.hp.as_ref().unwrap(), toll.sp, toll.essence)
}

#[test]
fn every_treatment_is_as_written() {
    let rules = tuberculosis();
    let active = rules.stages.iter().map(|stage| stage.treatment);
    let therapies = [rules.early.treatment, rules.latent].into_iter().chain(active);
    let row = |t: Therapy| (t.dc, t.brew_dc, t.cost, t.doses, t.days, t.setback);
    let expected = [
        (20, 15, 20, 1, 30, 4),
        (22, 15, 25, 2, 60, 8),
        (24, 16, 30, 2, 30, 8),
        (26, 16, 35, 2, 45, 8),
        (28, 17, 40, 3, 60, 8),
        (31, 18, 45, 3, 75, 8),
        (34, 19, 50, 3, 90, 8),
        (38, 20, 50, 4, 120, 8),
    ];
    assert_eq!(Vec::from_iter(therapies.map(row)), expected);
}

#[test]
fn every_loss_is_as_written() {
    let stages = tuberculosis().stages.iter();
    let tolls = stages
        .clone()
        .map(|s| format!("{} {}", losses(&s.toll), itertools::join(&s.toll.effects, " ")));
    let expected = [
        "1d4 5 0 chilled dazed",
        "1d4 5 5 fatigued",
        "1d4 5 5 sickened",
        "2d4 5 5 staggered",
        "2d4 5 5 helpless",
        "3d4 5 5 ",
    ];
    assert_eq!(Vec::from_iter(tolls), expected);
    let legacies = stages.map(|stage| stage.legacy.as_ref().map(losses).unwrap_or_default());
    assert_eq!(Vec::from_iter(legacies), ["", "", "", "1d4 5 0", "1d4 5 5", "2d4 5 10"]);
}

#[test]
fn the_card_states_what_runs() {
    let card = itertools::join(tuberculosis().card().iter().map(|row| &row.text), "\n");
    for fact in [
        "END DC 26",
        "2d20+20 days",
        "every 14 days",
        "over 71%",
        "over 82%",
        "1d4 people",
        "1 of 10",
    ] {
        assert!(card.contains(fact), "{fact}");
    }
}
