//! Past a stated limit comes a refusal that names it.

use plaguebook::dice::Dice;
use plaguebook::limits;

use crate::support::{Table, homebrew_faults};

#[test]
fn a_line_past_a_limit_is_refused_with_the_limit() {
    let long_name = format!("add {}", "x".repeat(limits::NAME + 1));
    let long_line = format!("note {}", "x".repeat(limits::LINE));
    let mut table = Table::with("srd", "");
    for (line, limit) in [
        ("advance 9999999999d", "at most 36500 days"),
        ("advance 99999999999999999999999y", "at most 36500 days"),
        ("condition Pat shaken for=101y", "at most 36500 days"),
        ("add Serf count=99999999", "from 1 to 10000"),
        ("add Serf count=10000", "at most 10000 creatures"),
        ("damage Pat 99999999999", "from 0 to 100000"),
        ("infect Pat shakes dc=1000", "from 1 to 999"),
        (&long_name, "1 to 60 characters"),
        (&long_line, "at most 2000 characters"),
    ] {
        let why = table.refused(line);
        assert!(why.contains(limit), "{why}");
    }
}

#[test]
fn too_many_dice_are_refused_before_any_is_rolled() {
    assert!("999999999d6".parse::<Dice>().unwrap_err().to_string().contains("more than 1000 dice"));
    let faults = homebrew_faults(r#"Srd(dc: 1, damage: [(Con, "999999999d6")], say: "a")"#);
    assert!(faults.contains("more than 1000 dice"), "{faults}");
}

#[test]
fn a_campaign_has_a_last_day() {
    let mut table = Table::with("srd", "");
    (0..99).for_each(|_| _ = table.run("advance 100y", ""));
    assert!(table.refused("advance 100y").contains("at most 3650000 days"));
}

#[test]
fn an_advance_with_no_end_of_work_is_given_up() {
    let mut table = Table::with("srd", "");
    let file =
        r#"(name: "Ague", rules: Srd(dc: 9, every: "1r", damage: [], cure: MagicOnly, say: "a"))"#;
    table.library.add_disease(file, None).unwrap();
    assert!(table.run("infect Pat ague", "").refused("advance 100y").contains("shorter steps"));
}

#[test]
fn the_largest_figures_overflow_nothing() {
    for disease in Table::new(0).library.diseases() {
        for sheet in
            ["level=999 hp=100000 con=999 fort=-99 int=999", "level=999 hp=1 con=1 fort=999 int=1"]
        {
            let mut table = Table::facing(disease, sheet);
            let carrier =
                if disease.rules.ruleset().info().derives_dcs() { "cr=999 mod=99" } else { "" };
            table.run(&format!("infect Pat {} dc=999 {carrier}", disease.id()), "");
            for line in [
                "care Pat heal=-99",
                "rest Pat",
                "advance 3d",
                "cast Pat cure light wounds amount=100000",
                "scene Pat moved 0 last=100000",
                "advance 3mo",
                "damage Pat 100000 cold",
            ] {
                table.attempt(line, Default::default()).ok();
            }
            assert!(table.pat().hp() <= table.pat().max_hp());
        }
    }
}
