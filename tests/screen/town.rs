//! A plague in a town: its news, its pane, its log and its orders.

use std::collections::BTreeSet;

use plaguebook::creature::Ability;
use plaguebook::view::markdown::{bulletin, recap};

use crate::seat::{HROALD, OSRIC, Seat};
use crate::support::Table;

const TOWN: [&str; 4] = [
    "add Tanner count=12 group=Tannery households=4 known=yes",
    "add Shepherd count=10 group=Hill households=5 known=yes",
    "nest Tannery in=Millbrook",
    "nest Hill in=Millbrook",
];

fn millbrook(lines: &[&str]) -> Table {
    let mut table = Table::new(1);
    TOWN.iter().chain(lines).for_each(|line| _ = table.run(line, ""));
    table
}

fn seated(lines: &[&str]) -> Seat {
    Seat::with(&[&TOWN, &[OSRIC][..], lines].concat())
}

#[track_caller]
fn holds(page: &str, words: &str) {
    assert!(page.contains(words), "“{words}” is not in\n{page}");
}

#[test]
fn a_bulletin_has_the_sick_and_the_dead_and_no_secret() {
    let sick = ["contagion off", "infect \"Tanner 1\",\"Tanner 2\" srd/filth-fever", "advance 3d"];
    let mut table = millbrook(&sick);
    table.run("kill \"Tanner 3\"", "");
    let pages = |table: &Table| {
        let snapshot = table.campaign.snapshot();
        [bulletin(snapshot, true), recap(snapshot, 1, true)]
    };
    let before = pages(&table);
    holds(&before[0], "This week 2 fell ill");
    holds(&before[0], "and 1 died.");
    holds(&before[0], "Hill has no sick.");
    holds(&before[0], "Of 22 people, ");
    assert!(!before.concat().to_lowercase().contains("filth"));

    table.run("infect @Hill srd/mindfire", "");
    assert_eq!(pages(&table), before, "the incubating are news");
    holds(&bulletin(table.campaign.snapshot(), false), "Mindfire: 10 infected, 0 with symptoms");
    table.run("hide @Hill", "").run("advance 1d", "");
    holds(&pages(&table)[0], "Hill has no sick.");
    holds(&pages(&table)[0], "This week 2 fell ill");
    table.run("reveal @Hill", "");
    holds(&pages(&table)[0], "This week 12 fell ill");
    table.run("hide @Hill", "");
    holds(&pages(&table)[0], "This week 2 fell ill");
}

#[test]
fn the_players_hear_nothing_of_a_place_that_they_do_not_know() {
    let table = millbrook(&["set @Millbrook known=no", "infect @Hill srd/mindfire", "advance 1d"]);
    let snapshot = table.campaign.snapshot();
    holds(&bulletin(snapshot, true), "There is no news of sickness.");
    holds(&bulletin(snapshot, false), "Hill has 10 sick. Tannery has no sick.");
    assert!(!recap(snapshot, 1, true).contains("Of 22 people"));
}

#[test]
fn a_recap_sums_a_crowd_up_and_still_names_the_party() {
    let table = millbrook(&[HROALD, "infect all srd/mindfire", "advance 20d"]);
    for for_players in [true, false] {
        let page = recap(table.campaign.snapshot(), 1, for_players);
        holds(&page, "Day 1 to Day 7: 22 fell ill");
        holds(&page, "**Hroald**");
        assert!(!page.contains("Tanner 1"), "{page}");
    }
}

#[test]
fn a_town_reads_as_its_wards_and_takes_a_line_a_day() {
    let mut seat = seated(&["contagion off", "infect @Hill srd/mindfire"]);
    seat.press("g")
        .settle()
        .shows("▾ Millbrook (22) 10 ill")
        .shows(" ▸ Hill (10) 10 ill")
        .hides("Shepherd 2");
    seat.shows("12 well · 10 ill").shows("day 1 of the outbreak").shows("Hill: 10 newly infected");
    seat.shows("as things stand: 0").shows("░").hides("Without the party's");
    seat.press("<enter>")
        .shows("▸ Millbrook")
        .hides("▸ Hill")
        .shows("Millbrook: 10 newly infected");
    seat.press("<enter>jj<enter>").settle().shows("Shepherd 10 ").hides("newly infected");
    seat.press("dp").settle().shows("This week 10 fell ill").hides("Shepherd 1").hides("indfire");
}

#[test]
fn a_policy_is_adopted_in_one_action_and_switched_in_the_orders() {
    let mut seat = seated(&["infect \"Tanner 1\" srd/mindfire"]);
    let ordered = |seat: &Seat| {
        let places = &seat.state().settings.places;
        let policies = places.policies("Hill");
        (
            places.named("Hill").unwrap().quarantined,
            policies.isolate,
            policies.rest,
            policies.carers.len(),
        )
    };
    seat.press("gf").settle().shows("lives saved").shows("care by Osric").shows("200 runs");
    seat.press("G<enter>").settle().shows("Without the party's orders: ");
    assert_eq!(ordered(&seat), (true, true, true, 1));
    seat.press("u");
    assert_eq!(ordered(&seat), (false, false, false, 0));
    seat.press("opolicy: isolate<enter>").shows("[x] policy: isolate");
    assert_eq!(ordered(&seat), (false, true, false, 0));
}

#[test]
fn one_sick_fighter_brings_nothing_of_a_town() {
    let mut seat = Seat::with(&[HROALD, "infect Hroald srd/mindfire"]);
    seat.press("g").settle().hides("as things stand").hides("outbreak");
    seat.press("o").hides("quarantine").hides("policy");
    seat.press("<esc>f").hides("lives saved");
}

#[test]
fn the_add_form_settles_a_crowd_in_households_of_varied_people() {
    let mut seat = Seat::with(&[]);
    seat.press("aCottar<up><up>5<enter>")
        .shows("need a count")
        .press("40<enter>")
        .shows("need a group");
    seat.press("Mill<enter>");
    let state = seat.state();
    assert_eq!(state.household(0), Some(vec![0, 1, 2, 3, 4]));
    let cons: BTreeSet<_> = state.creatures().filter_map(|it| it.score(Ability::Con)).collect();
    assert_eq!(cons, [8, 10, 12].into());
    assert!(seat.press("u").state().roster.is_empty());
}
