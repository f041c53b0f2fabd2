//! How a disease is caught decides how it spreads, and what keeps it out.

use crate::support::{FIGHTER, Table};

/// Whether Pat's active case exposes a companion within the hour.
fn spreads(table: &mut Table, disease: &str) -> bool {
    table.run("add Kin fort=99", "").run(&format!("infect Pat {disease} stage=1"), "");
    !table.run("advance 1h", "").patient("Kin").records().is_empty()
}

#[test]
fn virulence_passes_by_air_food_and_touch_but_not_by_wound_or_curse() {
    let catching = ["blinding-sickness", "cackle-fever", "mindfire", "shakes", "slimy-doom"];
    let not = ["demon-fever", "devil-chills", "filth-fever", "red-ache", "mummy-rot"];
    for disease in catching.into_iter().chain(not) {
        let spread = spreads(&mut Table::with("virulence", FIGHTER), disease);
        assert_eq!(spread, catching.contains(&disease), "{disease}");
    }
}

#[test]
fn a_file_that_says_when_it_is_contagious_outranks_its_route() {
    for (rules, expected) in [("", false), ("contagious: (active: Whole)", true)] {
        let file = format!(
            r#"(name: "Ague", routes: [Injury], rules: Virulence(dc: Fixed(9), say: "Ow.", {rules}))"#
        );
        let mut table = Table::with("virulence", FIGHTER);
        table.library.add_disease(&file, None).unwrap();
        assert_eq!(spreads(&mut table, "virulence/ague"), expected, "{rules}");
    }
}

#[test]
fn held_breath_keeps_out_only_what_is_inhaled() {
    for (disease, kept_out) in
        [("influenza", true), ("plague", true), ("cholera", false), ("common-cold", false)]
    {
        let mut table = Table::with("onset", FIGHTER);
        let dice = if kept_out { "d100=1" } else { "" };
        table.run(&format!("expose Pat {disease} how=held-breath"), dice);
        assert_eq!(table.stage().is_none(), kept_out, "{disease}");
        assert_eq!(table.remarked("not inhaled"), !kept_out, "{disease}");
    }
}
