//! The plain 3.5 rules, and each footnote of their table.

mod magic;
mod monsters;

use itertools::Itertools;
use plaguebook::creature::Ability::{Con, Dex, Int, Str};
use plaguebook::forecast::Nursing;
use plaguebook::games::GameId;
use plaguebook::games::d35::condition;
use plaguebook::library::{Library, template};
use plaguebook::rules::{Cure, Damage, Ending, Exposure};
use plaguebook::rulesets::{Rules, RulesetId};
use plaguebook::time::Duration;

use crate::support::{COMMONER, FIGHTER, Table, homebrew_faults, manual_example, odds};

/// A commoner at the onset of `disease`, whose first damage has landed.
#[track_caller]
fn stricken(disease: &str, dice: &str) -> Table {
    let mut table = Table::with("srd", COMMONER);
    table.run(&format!("infect Pat {disease} stage=1"), dice);
    table
}

#[test]
fn the_damage_lands_with_no_save_when_incubation_ends() {
    let mut table = Table::with("srd", FIGHTER);
    assert_eq!(table.clone().run("expose Pat filth fever", "d20=6").stage(), None);
    table.run("expose Pat filth fever", "d20=5 d3=2").run("advance 47h", "");
    assert_eq!((table.stage(), table.score(Con)), (Some(0), 14));
    table.run("advance 1h", "d3=1,3");
    assert_eq!((table.stage(), table.score(Dex), table.score(Con)), (Some(1), 11, 11));
    assert_eq!(table.checks().len(), 1);
}

#[test]
fn it_takes_two_passes_in_a_row() {
    let mut table = stricken("mindfire", "d4=4");
    table.run("advance 3d", "d20=12,11,12 d4=2");
    assert_eq!((table.stage(), table.score(Int)), (Some(1), 10 - 4 - 2 + 3));
    assert_eq!(table.run("advance 1d", "d20=12").ending(), Some(Ending::Recovered));
}

#[test]
fn healing_comes_once_a_day_just_before_the_save() {
    let mut table = Table::with("srd", COMMONER);
    table.run("advance 4h", "").run("infect Pat mummy rot stage=1", "d6=2");
    assert_eq!(table.run("advance 23h", "").score(Con), 8);
    table.run("rest Pat", "").run("advance 1h", "d20=20");
    assert_eq!((table.score(Con), table.checks()[0].bonus), (10, 0));
}

#[test]
fn a_carer_outranks_a_natural_1_but_only_on_bed_rest() {
    let mut table = stricken("mindfire", "d4=1");
    table.run("harm Pat int -1", "").run("care Pat heal=4", "");
    assert_eq!(table.clone().run("advance 1d", "d20=1 d4=3").score(Int), 7);
    table.run("rest Pat", "").run("advance 2d", "d20=1,8,1,8");
    assert_eq!((table.ending(), table.score(Int)), (Some(Ending::Recovered), 10));
}

#[test]
fn a_hit_of_two_from_blinding_sickness_calls_for_a_save_against_blindness() {
    assert!(stricken("blinding sickness", "d4=1").checks().is_empty());
    assert!(!stricken("blinding sickness", "d4=2 d20=16").is(condition::BLINDED));
    let mut table = stricken("blinding sickness", "d4=2 d20=15");
    assert!(table.run("cast Pat remove disease", "").run("advance 1y", "").is(condition::BLINDED));
}

#[test]
fn demon_fever_and_slimy_doom_drain_a_point_unless_a_second_save_passes() {
    assert_eq!(stricken("demon fever", "d6=2 d20=19").lost(Con), (2, 0));
    assert_eq!(stricken("demon fever", "d6=2 d20=18").lost(Con), (1, 1));
    let mut table = stricken("slimy doom", "d4=1 d20=2");
    assert_eq!(table.run("advance 1d", "d20=2,2 d4=3").lost(Con), (2, 2));
}

#[test]
fn a_side_save_never_counts_toward_recovery() {
    let mut table = stricken("slimy doom", "d4=1 d20=20");
    assert_eq!(table.run("advance 3d", "d20=20,2,20,20 d4=1").stage(), Some(1));
    assert_eq!(table.run("advance 1d", "d20=20").ending(), Some(Ending::Recovered));
}

#[test]
fn devil_chills_takes_three_in_a_row() {
    let mut table = stricken("devil chills", "d4=4");
    assert_eq!(table.run("advance 2d", "d20=14,14").stage(), Some(1));
    table.run("advance 1d", "d20=14");
    assert_eq!((table.ending(), table.score(Str)), (Some(Ending::Recovered), 9));
}

#[test]
fn no_run_of_saves_ends_mummy_rot() {
    let mut table = stricken("mummy rot", "d6=5");
    table.run("advance 5d", "d20=20,20,20,20,20");
    assert_eq!((table.stage(), table.score(Con)), (Some(1), 10));
    assert_eq!(table.run("cast Pat remove disease", "").ending(), Some(Ending::Cured));
}

#[test]
fn a_monk_catches_only_the_supernatural_and_a_paladin_nothing() {
    let supernatural = ["demon-fever", "devil-chills", "mummy-rot"];
    for disease in
        Library::builtin().diseases().filter(|it| it.rules.ruleset().game() == GameId::D35)
    {
        let line = format!("infect Pat {}", disease.id());
        let catches = |sheet| Table::with("srd", sheet).run(&line, "").stage().is_some();
        assert_eq!(
            catches("immune=mundane"),
            supernatural.contains(&disease.id().slug()) || disease.id().0 == "srd/ghoul-fever",
            "{}",
            disease.id()
        );
        assert!(!catches("immune=all") && !catches("con=-"));
    }
}

#[test]
fn the_mean_length_of_a_case_is_that_of_waiting_for_two_passes_in_a_row() {
    // Mindfire spares Con, so every save passes with the same chance.
    let pass: f64 = 9.0 / 20.0;
    let expected = 1.0 + (1.0 + pass) / pass.powi(2);
    let tally =
        odds("srd/mindfire", COMMONER, Exposure::default(), Nursing::default(), 20_000, 365);
    assert!((tally.mean_days().unwrap() - expected).abs() < 0.2, "{:?}", tally.mean_days());
}

#[test]
fn the_diseases_ship_with_the_tables_figures() {
    let expected = [
        "Blinding sickness | ingested | 16 | 1d3 days | 1d4 Str | blinds from 2",
        "Cackle fever | inhaled | 16 | 1 day | 1d6 Wis",
        "Demon fever | injury | 18 | 1 day | 1d6 Con | drains",
        "Devil chills | injury | 14 | 1d4 days | 1d4 Str | InARow(3)",
        "Filth fever | injury | 12 | 1d3 days | 1d3 Dex and 1d3 Con",
        "Ghoul fever | injury | 12 | 1 day | 1d3 Con and 1d3 Dex",
        "Mindfire | inhaled | 12 | 1 day | 1d4 Int",
        "Mummy rot | contact | 20 | 1 day | 1d6 Con | MagicOnly",
        "Red ache | injury | 15 | 1d3 days | 1d6 Str",
        "Shakes | contact | 13 | 1 day | 1d8 Dex",
        "Slimy doom | contact | 14 | 1 day | 1d4 Con | drains",
    ];
    let rows = Library::builtin().diseases().filter_map(|disease| {
        let Rules::Srd(rules) = &disease.rules else { return None };
        assert_eq!(rules.every, Duration::DAY);
        let (route, damage) = (disease.routes.iter().join(", "), Damage::list(&rules.damage));
        let figures =
            format!("{} | {route} | {} | {} | {damage}", disease.name, rules.dc, rules.incubation);
        let notes = [
            rules.blinds_from.map(|least| format!("blinds from {least}")),
            rules.drains.then(|| "drains".into()),
            (rules.cure != Cure::InARow(2)).then(|| format!("{:?}", rules.cure)),
        ];
        Some([figures].into_iter().chain(notes.into_iter().flatten()).join(" | "))
    });
    assert_eq!(rows.collect_vec(), expected);
}

#[test]
fn a_pf1_disease_has_its_own_onset_frequency_and_cure() {
    let mut table = Table::with("srd", COMMONER);
    let file = r#"(name: "Ague", rules: Srd(dc: 12, incubation: "2d4 weeks", every: "1 week",
        damage: [(Cha, "1")], effects: [Condition(Fatigued)], cure: InARow(1), say: "Brr."))"#;
    table.library.add_disease(file, None).unwrap();
    table.run("infect Pat ague", "d4=1,1").run("advance 20d", "");
    assert!(table.is(condition::FATIGUED) && table.checks().is_empty());
    table.run("advance 1d", "d20=12");
    assert_eq!((table.ending(), table.effects()), (Some(Ending::Recovered), String::new()));
}

#[test]
fn homebrew_that_could_not_run_is_refused_by_field() {
    let faults =
        homebrew_faults(r#"Srd(dc: 0, every: "0", damage: [], cure: InARow(0), say: "a")"#);
    for field in ["rules.dc", "rules.every", "rules.cure"] {
        assert!(faults.contains(field), "{faults}");
    }
}

#[test]
fn the_template_and_the_manuals_example_run() {
    for file in
        [template(RulesetId::Srd), manual_example(include_str!("../../../docs/rules/srd.md"))]
    {
        let mut table = Table::with("srd", COMMONER);
        let id = table.library.add_disease(file, None).unwrap().disease.id().clone();
        table.run(&format!("infect Pat {id}"), "").run("advance 1y", "");
        assert!(table.ending().is_some());
    }
}
