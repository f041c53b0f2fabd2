//! Advancing time: everything due happens, in order, once.

use itertools::Itertools;
use plaguebook::campaign::RunOptions;
use plaguebook::rules::{Alarm, Event};
use plaguebook::time::{Duration, Instant};

use crate::support::{Table, assert_same};

/// Someone who will outlast any test, and for whom mummy rot never ends.
fn rotting() -> Table {
    let mut table = Table::with("srd", "con=999 hp=9999");
    table.run("infect Pat mummy rot", "");
    table
}

#[test]
fn a_skip_across_an_onset_and_seven_saves_rolls_seven_in_order() {
    let mut table = rotting();
    table.run("advance 8d", "d20=2,3,4,5,6,7,8");
    let saves = table.campaign.log().iter().filter_map(|(_, entry)| match &entry.event {
        Event::Check(check) => Some(((entry.at - Instant::START) / Duration::DAY, check.die)),
        _ => None,
    });
    assert_eq!(saves.collect_vec(), (2..=8).map(|day| (day, day)).collect_vec());
}

#[test]
fn twelve_advances_of_18_hours_are_nine_of_a_day_under_every_disease() {
    for disease in Table::new(0).library.diseases() {
        let mut by_days = Table::facing(disease, "level=9 hp=90 con=16 fort=3");
        by_days.run(&format!("infect Pat {}", disease.id()), "").run("encounter end", "");
        let mut by_hours = by_days.clone();
        (0..9).for_each(|_| _ = by_days.run("advance 1d", ""));
        (0..12).for_each(|_| _ = by_hours.run("advance 18h", ""));
        assert_same(by_days.campaign.snapshot(), by_hours.campaign.snapshot());
    }
}

#[test]
fn resting_six_takes_one_night_and_heals_each_once() {
    let mut table = Table::with("srd", "hp=20");
    table.run("add Kin count=5 hp=20", "").run("damage all 9", "").run("rest all", "");
    assert_eq!(table.run("advance morning", "").elapsed(), Duration::DAY);
    assert!(table.campaign.state().creatures().all(|creature| creature.hp() == 13));
}

#[test]
fn ties_go_by_the_roster_and_then_by_the_age_of_the_case() {
    let mut table = Table::with("staged", "");
    table.run("add Kim", "").run("infect Kim red ache stage=2 dc=3", "");
    table
        .run("infect Pat red ache stage=2 dc=1", "")
        .run("infect Pat filth fever stage=1 dc=2", "");
    let dcs = table.run("advance 1d", "").checks().iter().map(|check| check.dc).collect_vec();
    assert_eq!(dcs, [1, 2, 3]);
}

#[test]
fn next_goes_to_the_next_line_in_the_log() {
    assert_eq!(rotting().run("advance 5h", "").run("advance next", "").elapsed(), Duration::DAY);
    assert!(Table::with("srd", "").refused("advance next").contains("nothing is due"));
}

#[test]
fn ten_minutes_end_an_encounter_and_nine_do_not() {
    let mut table = Table::with("srd", "hp=20");
    assert!(
        table.run("damage Pat 1", "").run("advance 9m", "").campaign.state().settings.encounter
    );
    assert!(!table.run("advance 10m", "").campaign.state().settings.encounter);
}

#[test]
fn an_advance_on_the_screen_stops_for_the_watched_alone() {
    let pause = |table: &mut Table| {
        let done =
            table.attempt("advance 1w", RunOptions { pauses: true, ..RunOptions::default() });
        (done.unwrap().pause.map(|pause| pause.alarm), table.elapsed())
    };
    assert_eq!(pause(&mut rotting()), (Some(Alarm::Symptoms), Duration::DAY));
    assert_eq!(pause(rotting().run("set Pat watch=no", "")), (None, Duration::WEEK));
}
