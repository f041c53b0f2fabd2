//! The six diseases against a table typed apart from their files.

use itertools::Itertools;
use plaguebook::creature::Save;
use plaguebook::library::{Disease, Library, notation};
use plaguebook::rules::Route;
use plaguebook::rulesets::Rules;

#[rustfmt::skip]
const TABLE: [[&str; 8]; 6] = [
    ["Cholera", "ingested injury", "Dc(15)", "2d12 hours", "fatigued until cured",
        "PerDay(2)", "1 Con; nauseated for 10 minutes", "Saves(3)"],
    ["Common cold", "contact", "Dc(11)", "1d2 days", "-1 checks to notice or sneak until cured",
        "PerDay(1)", "sickened for 1 hour", "Saves(1)"],
    ["Dysentery", "ingested injury", "Dc(14)", "1d3 days", "fatigued until cured",
        "PerDay(1)", "1d2 Str; sickened for 6 hours", "InARow(2)"],
    ["Grave rot", "injury", "Opposed(4)", "0 seconds", "",
        "PerDay(1)", "1d2 Con drain; shaken for 1 hour", "Saves(3)"],
    ["Influenza", "inhaled", "Dc(14)", "1d3 days", "fatigued until cured",
        "PerDay(2)", "1d3 nonlethal; disoriented for 10 minutes", "Saves(4)"],
    ["Plague", "injury inhaled", "Dc(17)", "1d4+1 days", "sickened until cured; 1d4 nonlethal",
        "PerDay(1)", "1d3 Con; exhausted for 2 hours", "InARow(2)"],
];

#[test]
fn every_figure_is_as_written() {
    let mut rows = Vec::new();
    for disease in Library::builtin().diseases() {
        let Rules::Onset(rules) = &disease.rules else { continue };
        rows.push([
            disease.name.to_string(),
            disease.routes.iter().join(" "),
            format!("{:?}", rules.against),
            rules.onset.to_string(),
            rules.at_onset.iter().join("; "),
            format!("{:?}", rules.frequency),
            rules.on_failure.iter().join("; "),
            format!("{:?}", rules.cure),
        ]);
        let catching = disease.routes.iter().any(|r| matches!(r, Route::Contact | Route::Inhaled));
        assert_eq!((rules.save, rules.spreads.is_some()), (Save::Fort, catching));
        assert!(disease.house_rulings[0].contains("original"));

        let copy: Disease = notation::read(&notation::write(&**disease, 3).unwrap()).unwrap();
        assert_eq!(copy.validated().unwrap(), **disease);
    }
    assert_eq!(rows, TABLE);
}

#[test]
fn the_card_states_what_runs() {
    let card = Library::builtin().find("onset/cholera", None).unwrap().rules.card();
    let row = |label: &str| card.iter().find(|row| row.label == label).unwrap().text.as_str();
    assert_eq!(
        ["Save", "Frequency", "Cure"].map(row),
        ["Fort DC 15", "2 saves a day, at 10% an hour", "3 saves"]
    );
}
