//! How a disease passes within a group.

use itertools::Itertools;
use plaguebook::rules::Event;

use crate::support::Table;

/// Pat, contagious and held so, among `others` whom only a natural 1 infects.
fn household(others: usize) -> Table {
    let mut table = Table::with("staged", "");
    table.run(&format!("add Kin count={others} fort=99 group=Party"), "");
    table.run("infect Pat slimy doom stage=2 dc=25", "").run("hold Pat", "");
    table
}

fn exposures(table: &Table) -> usize {
    table.checks().iter().filter(|check| check.why == "against infection").count()
}

#[test]
fn a_household_saves_after_ten_minutes_and_then_daily() {
    let mut table = household(2);
    table.run("add Stranger npc=yes", "");
    assert_eq!(exposures(table.run("advance 9m", "")), 0);
    assert_eq!(exposures(table.run("advance 1m", "d20=2,2")), 2);
    assert_eq!(exposures(table.run("advance 2d", "d20=2,2,2,2")), 6);
}

#[test]
fn a_new_case_has_its_carriers_name_and_dc() {
    let mut table = household(1);
    let info = &table.run("advance 10m", "d20=1").patient("Kin 1").cases()[0].info;
    assert_eq!((info.source.as_deref(), info.params.dc), (Some("Pat"), 25));
}

#[test]
fn many_carriers_still_mean_one_save_a_window() {
    let mut table = household(2);
    table
        .run("advance 5h", "d20=2,2")
        .run("infect \"Kin 1\" slimy doom stage=2", "")
        .run("hold all", "");
    assert_eq!(exposures(table.run("advance 1d", "d20=2")), 3);
}

#[test]
fn isolation_protects_everyone_but_the_carer() {
    let mut table = household(3);
    assert_eq!(
        exposures(table.clone().run("isolate \"Kin 1\"", "").run("advance 1h", "d20=2,2")),
        2
    );
    assert_eq!(exposures(table.run("isolate Pat", "").run("advance 3d", "")), 0);
    table.run("add Nurse npc=yes fort=99", "").run("care Pat by=Nurse", "");
    assert_eq!(exposures(table.run("advance 1d", "d20=2")), 1);
}

#[test]
fn contagion_off_leaves_exposure_to_the_gm() {
    let mut table = household(3);
    assert_eq!(exposures(table.run("contagion off", "").run("advance 1w", "")), 0);
    assert_eq!(exposures(table.run("contagion on", "").run("advance 1h", "d20=2,2,2")), 3);
}

#[test]
fn whoever_gets_over_it_is_passed_by_for_thirty_days() {
    let mut table = household(1);
    table.run("advance 10m", "d20=1").run("cast Kin heal", "");
    assert_eq!(exposures(table.run("advance 29d23h", "")), 1);
    assert_eq!(exposures(table.run("advance 1h", "d20=2")), 2);
}

#[test]
fn in_a_crowd_a_carrier_meets_1d4_others_a_day() {
    assert_eq!(exposures(household(7).run("advance 10m", "d20=2,2,2,2,2,2,2")), 7);
    let mut table = household(8);
    assert_eq!(exposures(table.run("advance 10m", "d4=3 d20=2,2,2")), 3);
    assert_eq!(exposures(table.run("advance 1d", "d4=1 d20=2")), 4);
}

#[test]
fn remains_stay_contagious_until_burned_unless_kept_apart() {
    let mut table = household(1);
    let mut isolated = table.clone();
    isolated.run("isolate Pat", "");
    for table in [&mut table, &mut isolated] {
        table.run("harm Pat con 9", "").run("save Pat", "d20=1");
    }
    assert_eq!(exposures(isolated.run("advance 1w", "")), 0);
    assert_eq!(exposures(table.run("advance 1h", "d20=2")), 1);
    assert_eq!(exposures(table.run("scene Pat burned", "").run("advance 1w", "")), 1);
}

#[test]
fn an_outbreak_spreads_through_a_village_and_no_further() {
    let mut table = Table::with("onset", "");
    table.run("add Villager count=200 group=Millbrook", "");
    table.run("infect \"Villager 1\" influenza stage=1", "").run("advance 1mo", "");
    let caught = table.events().into_iter().filter(|event| matches!(event, Event::Infected(_)));
    assert!(caught.count() > 100);
    assert!(table.patient("Pat").records().is_empty());
}

#[test]
fn groups_follow_every_change_to_the_roster() {
    let groups = |table: &Table| {
        let state = table.campaign.state();
        let name = |&index: &usize| state.roster[index].creature.name().as_str();
        let groups = state.groups().iter();
        groups
            .map(|it| format!("{}: {}", it.name, it.members.iter().map(name).join(" ")))
            .join("; ")
    };
    let mut table = Table::new(1);
    for (line, expected) in [
        ("add Ann group=Mill", "Mill: Ann"),
        ("add Rat npc=yes", "Mill: Ann; Rat: Rat"),
        ("add Bo group=MILL", "Mill: Ann Bo; Rat: Rat"),
        ("set Rat name=Vole", "Mill: Ann Bo; Vole: Vole"),
        ("set Ann group=vole", "vole: Ann Vole; MILL: Bo"),
        ("remove Ann", "Vole: Vole; MILL: Bo"),
        ("add Rat", "Vole: Vole; MILL: Bo; Party: Rat"),
        ("undo", "Vole: Vole; MILL: Bo"),
    ] {
        assert_eq!(groups(table.run(line, "")), expected, "{line}");
    }
    assert!(table.refused("add VOLE").contains("already"));
}

#[test]
fn a_newcomer_meets_a_contagious_case_that_had_been_alone() {
    let mut table = Table::with("onset", "hp=99");
    table.run("infect Pat influenza stage=1", "").run("add Bo", "").run("advance 11m", "");
    assert_eq!(table.patient("Bo").cases().len(), 1);
}

#[test]
fn an_added_creature_shares_nearly_all_of_a_long_roster_with_the_state_before() {
    let mut table = Table::new(1);
    let before = table.run("add Villager count=5000 group=Town", "").campaign.state().clone();
    let after = table.run("add Reeve group=Town", "").campaign.state();
    assert_eq!(after.roster.changes(&before.roster).count(), 1);
    assert!(after.roster.unshared(&before.roster).into_iter().all(|rest| rest.count() <= 64));
}
