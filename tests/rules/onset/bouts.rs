//! When saves fall, and how they add up to a cure.

use plaguebook::creature::Ability::Str;
use plaguebook::creature::Hurt;
use plaguebook::games::d35::condition::{FATIGUED, SICKENED};
use plaguebook::rules::{Event, Gauge, Report, Staff};
use plaguebook::time::{Duration, Instant};

use super::{hours, ill, table};
use crate::support::Table;

fn save_hours(table: &Table) -> Vec<i32> {
    let saves = table.campaign.log().iter().filter(|(_, e)| matches!(e.event, Event::Check(_)));
    saves.map(|(_, entry)| (entry.at - Instant::START) / Duration::HOUR).collect()
}

fn report(table: &Table) -> Report {
    table.case().report(table.pat(), &Staff::default(), table.campaign.state().now())
}

/// Passes and failures in turn, for as long as the case lasts. Returns how many that took.
fn saves(table: &mut Table, passes: &[bool]) -> usize {
    let rolled = passes.iter().take_while(|&&pass| {
        let running = table.stage().is_some();
        if running {
            table.run("save Pat", if pass { "d20=19" } else { "d20=2" });
        }
        running
    });
    rolled.count()
}

#[test]
fn one_save_a_day_comes_on_five_percent_or_else_in_the_last_hour() {
    let mut table = ill("dysentery");
    table.run("advance 4h", "d100=50,50,5 d20=2");
    table.run("advance 44h", &format!("{} d20=2", hours(99, 23)));
    assert_eq!(save_hours(&table), [4, 48]);
}

#[test]
fn the_hour_after_a_save_is_skipped_and_a_window_fires_once() {
    let mut table = ill("influenza");
    table.run("advance 12h", &format!("{} d20=2", hours(11, 10)));
    table.run("advance 2h", "d100=10 d20=2").run("advance 10h", "");
    assert_eq!(save_hours(&table), [12, 14]);
}

#[test]
fn quiet_hours_leave_no_line() {
    let mut table = ill("grave rot");
    let lines = table.run("advance 1h", "").events().len();
    assert_eq!(table.run("advance 20h", &hours(6, 20)).events().len(), lines);
}

#[test]
fn each_kind_of_cure_counts_its_own_way() {
    let rolls = [true, false, true, true];
    for (disease, taken) in [("cold", 1), ("cholera", 4), ("dysentery", 4)] {
        let mut table = ill(disease);
        assert_eq!((saves(&mut table, &rolls), table.stage()), (taken, None), "{disease}");
    }
    let (mut influenza, mut dysentery) = (ill("influenza"), ill("dysentery"));
    saves(&mut influenza, &rolls);
    saves(&mut dysentery, &rolls[..3]);
    assert_eq!(report(&influenza).gauges[0], Gauge::Pips("successes", 3, 4));
    assert_eq!(report(&dysentery).gauges[0], Gauge::Pips("saves in a row", 1, 2));
}

#[test]
fn a_diseases_own_conditions_spare_its_saves() {
    let mut table = ill("dysentery");
    assert!(table.is(SICKENED));
    assert!(table.run("save Pat", "d20=14").checks()[0].passed());
}

#[test]
fn a_timed_condition_keeps_its_later_end_and_outlasts_the_cure() {
    let mut table = ill("dysentery");
    table.run("advance 1h", "").run("save Pat", "d20=2").run("cast Pat remove disease", "");
    assert!(!table.is(FATIGUED));
    assert!(table.run("advance 5h59m", "").is(SICKENED));
    assert!(!table.run("advance 1m", "").is(SICKENED));
}

#[test]
fn ability_damage_heals_a_point_a_day_from_onset_even_in_bed() {
    let mut table = table();
    table.run("advance 3h", "").run("infect Pat dysentery stage=1", "d2=2").run("rest Pat", "");
    table.run("advance 23h", &hours(99, 22));
    assert_eq!(table.pat().harm.total(Hurt::Damage(Str)), 2);
    table.run("advance 1h", "d20=19");
    assert_eq!(table.pat().harm.total(Hurt::Damage(Str)), 1);
}

#[test]
fn the_report_gives_the_end_of_the_window_and_the_odds() {
    let next = report(&ill("cholera")).next.unwrap();
    assert_eq!(next.at - Instant::START, Duration::HOUR * 12);
    assert_eq!(next.check.unwrap().dc, 15);

    // Of 400 pairs, 120 beat d20+4, and a natural 20 wins 5 more.
    let mut table = ill("grave rot");
    table.run("cast Pat restoration", "");
    assert_eq!(report(&table).gauges[1], Gauge::Figure("opposed", "by d20+4, 31% to pass".into()));
}

#[test]
fn the_way_time_is_cut_up_does_not_matter() {
    let (mut whole, mut hourly) = (ill("cholera"), ill("cholera"));
    whole.run("advance 5d", "");
    (0..120).for_each(|_| _ = hourly.run("advance 1h", ""));
    assert_eq!(whole.campaign.snapshot(), hourly.campaign.snapshot());
}

#[test]
fn a_broken_run_of_saves_is_logged() {
    let mut table = ill("dysentery");
    table.run("save Pat", "d20=1").run("save Pat", "d20=20").run("save Pat", "d20=1");
    let tallies = table.events().into_iter().filter_map(|event| match event {
        Event::Tally(_, passes, needed) => Some((*passes, *needed)),
        _ => None,
    });
    assert_eq!(tallies.collect::<Vec<_>>(), [(1, 2), (0, 2)]);
}

#[test]
fn the_gm_can_change_how_many_saves_one_case_needs() {
    // Cholera takes three, and a mild case two.
    let mut table = Table::with("onset", "con=30");
    table.run("infect Pat cholera stage=1", "").run("overrule Pat severity=mild", "");
    assert_eq!(table.run("save Pat", "d20=20").stage(), Some(1));
    assert_eq!(table.run("save Pat", "d20=20").stage(), None);
}
