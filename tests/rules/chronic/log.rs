//! What the log tells the GM, and what it keeps from the players.

use plaguebook::rules::Tone;
use plaguebook::time::Duration;
use plaguebook::view::players;

use super::{at_stage, coughing, report};
use crate::tone;

#[test]
fn a_status_roll_shows_its_dc_and_its_factors() {
    let mut table = at_stage(2);
    for line in ["rest Pat", "order Pat damp", "scene Pat death-points 2", "condition Pat chilled"]
    {
        table.run(line, "");
    }
    table.run("save Pat", "d20=20");
    assert!(table.remarked("faces DC 26, +2 for the stage"));
    assert!(table.remarked("+1 bed rest, -1 damp, -2 Death Points, -1 chilled"));
}

#[test]
fn a_wasted_day_shows_its_dc_and_its_cost() {
    let mut table = at_stage(1);
    table.run("rest Pat", "").run("course Pat heal=10", "").run("advance 1d", "d20=20,20,1,1");
    assert!(table.remarked("is treated at DC 24, -1 for factors"));
    assert!(table.remarked("the doctor fails twice: 0 of 30, 60 sc spent"));
}

#[test]
fn no_extra_roll_is_promised_on_a_day_that_had_one() {
    let mut table = at_stage(0);
    table.run("advance 14d", "d20=20").run("scene Pat death-points 1", "");
    assert!(table.remarked("owes no other") && !table.remarked("owes a status roll"));
    let wait = report(&table).next.unwrap().at - table.campaign.state().now();
    assert_eq!(wait, Duration::DAY * 14);
}

#[test]
fn symptoms_that_subside_tell_the_players_no_more_than_a_cure_does() {
    for order in ["rest Pat", "course Pat heal=30"] {
        let mut table = coughing();
        table.run(order, "").run("advance 23d", "");
        let lines: Vec<_> = players::lines(table.campaign.snapshot()).collect();
        let last = lines.last().unwrap().at;
        let told = lines.iter().filter(|seen| seen.at == last).map(|s| s.line.what.to_string());
        assert_eq!(told.collect::<Vec<_>>(), ["is over the illness"], "{order}");
    }
}

#[test]
fn rest_in_the_early_illness_is_a_danger_until_there_is_a_doctor() {
    let mut table = coughing();
    assert_eq!(tone(&table, "rest"), Some(Tone::Harms));
    assert_eq!(tone(table.run("course Pat heal=10", ""), "rest"), Some(Tone::Helps));
    assert_eq!(tone(&at_stage(1), "rest"), Some(Tone::Helps));
}
