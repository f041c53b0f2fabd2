//! Wards, households, quarantine, policies and wells.

use itertools::Itertools;
use plaguebook::campaign::{Pace, Patient};
use plaguebook::creature::Helper;
use plaguebook::games::GameId;
use plaguebook::rulesets::RulesetId;
use strum::VariantArray;

use crate::support::{Table, assert_same};

pub fn played(seed: u64, lines: &[&str]) -> Table {
    let mut table = Table::new(seed);
    lines.iter().for_each(|line| _ = table.run(line, ""));
    table
}

fn names(table: &Table, wanted: impl Fn(&Patient) -> bool) -> Vec<String> {
    let roster = table.campaign.state().roster.iter();
    roster.filter(|it| wanted(it)).map(|it| it.creature.name().to_string()).collect()
}

/// How many of those with this name have been exposed to anything.
fn met(table: &Table, stem: &str) -> usize {
    names(table, |it| it.creature.name().starts_with(stem) && !it.records().is_empty()).len()
}

fn tended(table: &Table, carer: &str) -> Vec<String> {
    let carer = Some(Helper::Member(table.patient(carer).creature.id));
    names(table, |it| it.creature.orders.carer == carer)
}

/// Two wards of a town and a farm, with influenza in the first.
fn town(more: &[&str]) -> Table {
    let lines = [
        "add Tanner count=60 group=Tannery",
        "add Miller count=60 group=Hill",
        "add Farmer count=30 group=Farm",
        "nest Tannery in=Town",
        "nest Hill in=Town",
        "infect \"Tanner 1,Tanner 2,Tanner 3\" influenza",
    ];
    played(1, &[&lines, more].concat())
}

#[test]
fn a_town_is_everyone_within_it_at_any_depth() {
    let mut table = town(&["nest Town in=Shire", "rest @shire"]);
    assert_eq!(names(&table, |it| it.creature.is_resting()).len(), 120);
    assert_eq!(table.refused("nest Shire in=Hill"), "Shire cannot lie within itself");
    table.run("nest Hill off", "").run("rest @Town off", "");
    assert_eq!(names(&table, |it| it.creature.is_resting()).len(), 60);
}

#[test]
fn a_disease_crosses_to_a_ward_and_over_a_link_but_no_further() {
    let nested = town(&["advance 30d"]);
    assert!(met(&nested, "Miller") > 0);
    assert_eq!(met(&nested, "Farmer"), 0);
    assert!(met(&town(&["link Farm Town", "advance 30d"]), "Farmer") > 0);
    assert_eq!(met(&town(&["link Farm Town", "link Town Farm off", "advance 30d"]), "Farmer"), 0);
}

#[test]
fn a_household_is_met_at_once_and_its_ward_seldom() {
    let lines =
        ["add Cottar count=200 group=Vale households=5", "infect \"Cottar 7\" influenza stage=1"];
    let mut table = played(2, &lines);
    table.run("advance 10m", "");
    let exposed = names(&table, |it| !it.records().is_empty());
    assert!((6..=10).all(|n| exposed.contains(&format!("Cottar {n}"))), "{exposed:?}");
    assert!(exposed.len() <= 6, "{exposed:?}");
    assert!(table.refused("add Cottar count=9 households=3").contains("group=GROUP is missing"));
}

#[test]
fn quarantine_holds_from_either_side_and_leaves_the_inside_alone() {
    for sealed in ["quarantine Tannery", "quarantine @Hill"] {
        let table = town(&[sealed, "advance 30d"]);
        assert_eq!(met(&table, "Miller"), 0);
        assert!(met(&table, "Tanner") > 30);
    }
    let walled = town(&["link Farm Hill", "quarantine Town", "advance 30d"]);
    assert!(met(&walled, "Miller") > 0 && met(&walled, "Farmer") == 0);
    assert!(met(&town(&["quarantine Hill", "quarantine Hill off", "advance 30d"]), "Miller") > 0);
}

#[test]
fn a_carer_who_crosses_a_quarantine_is_at_risk() {
    let table =
        town(&["add Mirel", "quarantine Tannery", "policy @Town care by=Mirel", "advance 5d"]);
    assert_eq!(met(&table, "Mirel"), 1);
}

#[test]
fn a_crowded_pace_is_what_a_flat_group_had() {
    let lines = ["add Boy count=40 group=School", "infect \"Boy 1\" influenza"];
    let [mut flat, mut paced] = [played(3, &lines), played(3, &lines)];
    flat.run("advance 2w", "");
    paced.run("pace School crowded", "").run("advance 2w", "");
    assert!(met(&flat, "Boy") > 20);
    assert!(flat.campaign.state().roster == paced.campaign.state().roster);
}

#[test]
fn a_policy_takes_in_later_cases_from_the_first_symptom_to_the_last() {
    let mut table =
        played(4, &["add Ann", "add Bo", "policy @Party isolate", "policy @Party rest"]);
    let apart =
        |table: &Table| names(table, |it| it.creature.orders.isolated && it.creature.is_resting());
    assert!(
        apart(table.run("infect Ann influenza incubation=2d", "").run("advance 47h", ""))
            .is_empty()
    );
    assert_eq!(apart(table.run("advance 1h", "")), ["Ann"]);
    assert_eq!(met(table.run("advance 1d", ""), "Bo"), 0);
    let orders = &table.run("end Ann", "").patient("Ann").creature.orders;
    assert_eq!(*orders, Default::default());
}

#[test]
fn the_gms_own_orders_outrank_a_policy() {
    let lines = [
        "add Ann",
        "add Bo",
        "add Cy",
        "isolate Ann",
        "policy Party isolate",
        "infect all influenza stage=1",
    ];
    let mut table = played(5, &lines);
    let apart = |table: &Table| names(table, |it| it.creature.orders.isolated);
    assert_eq!(apart(table.run("isolate Bo off", "").run("advance 1h", "")), ["Ann", "Cy"]);
    assert_eq!(apart(table.run("policy @Party isolate off", "")), ["Ann"]);
}

#[test]
fn a_policy_passes_over_a_hidden_case() {
    let lines = [
        "add Ann",
        "add Bo",
        "infect Ann influenza",
        "hide Ann",
        "policy @Party isolate",
        "policy @Party care by=Bo",
    ];
    let mut table = played(6, &lines);
    table.run("contagion off", "").run("advance 3d", "");
    assert!(table.patient("Ann").cases()[0].info.symptoms.is_some());
    assert_eq!(table.patient("Ann").creature.orders, Default::default());
    assert_eq!(tended(table.run("reveal Ann", ""), "Bo"), ["Ann"]);
}

#[test]
fn carers_take_the_worst_first_up_to_their_limit() {
    let lines = [
        "contagion off",
        "add Mirel",
        "add Serf count=9 hp=90 con=30 group=Mill",
        "infect @Mill staged/shakes stage=1",
        "overrule \"Serf 8,Serf 9\" stage=2",
        "hold @Mill",
        "policy @Mill care by=Mirel",
    ];
    let mut table = played(7, &lines);
    let first = tended(&table, "Mirel");
    assert!(first.len() == 6 && first.ends_with(&["Serf 8".into(), "Serf 9".into()]), "{first:?}");

    // One who worsens is taken on the next morning, and a free place is filled at once.
    let waiting = (1..=7).map(|n| format!("Serf {n}")).find(|it| !first.contains(it)).unwrap();
    table.run("advance 1h", "").run(&format!("overrule \"{waiting}\" stage=2"), "");
    assert_eq!(tended(&table, "Mirel"), first);
    assert!(tended(table.run("advance 23h", ""), "Mirel").contains(&waiting));
    let after = tended(table.run("advance 1h", "").run("end \"Serf 9\"", ""), "Mirel");
    assert!(after.len() == 6 && !after.contains(&"Serf 9".into()), "{after:?}");
    assert!(tended(table.run("kill Mirel", ""), "Mirel").is_empty());
}

#[test]
fn a_fouled_well_exposes_daily_until_it_is_cleaned() {
    let lines =
        ["contagion off", "add Serf count=3 fort=99 group=Mill", "nest Mill in=Town", "add Ann"];
    let mut table = played(8, &lines);
    table
        .run("foul Town with=srd/filth-fever dc=30", "")
        .run("advance 3d", "d20=2,2,2,2,2,2,2,2,2");
    assert_eq!(table.checks().iter().map(|check| check.dc).collect_vec(), [30; 9]);
    assert_eq!(table.run("foul Town off", "").run("advance 3d", "").checks().len(), 9);
    assert_eq!(table.refused("foul Town off"), "Town has no fouled well");
}

#[test]
fn a_town_under_orders_tells_one_story_in_every_game_however_time_is_cut() {
    for &game in GameId::VARIANTS {
        let own = RulesetId::in_game(game).find(|ruleset| ruleset.game() == game).unwrap();
        let mut whole = played(9, &[&format!("prefer {own}"), "add Mirel level=9 hp=90 heal=9"]);
        let disease = whole.library.diseases_of(game).next().unwrap().id().clone();
        for line in [
            "add Tanner count=30 group=Tannery households=4",
            "nest Tannery in=Town",
            "policy @Town care by=Mirel",
            "policy @Town rest",
            &format!("foul Town with={disease}"),
        ] {
            whole.run(line, "");
        }
        let mut cut = whole.clone();
        whole.run("advance 14d", "");
        (0..48).for_each(|_| _ = cut.run("advance 7h", ""));
        assert_same(whole.campaign.snapshot(), cut.campaign.snapshot());
        assert_eq!(met(&whole, "Tanner"), 30, "{game:?}");
    }
}

#[test]
fn a_group_may_have_the_name_of_a_pace() {
    let table = played(1, &["add Cottar count=9 group=Village", "pace Village scattered"]);
    assert_eq!(table.campaign.state().settings.places.pace("Village"), Pace::Scattered);
}
