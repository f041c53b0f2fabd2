//! From exposure to latency.

use plaguebook::creature::Ability::Str;
use plaguebook::creature::Condition;
use plaguebook::games::d35::condition::{FATIGUED, SICKENED};
use plaguebook::rules::{CheckKind, Knowledge};
use plaguebook::time::Duration;
use plaguebook::view::players;

use super::{assert_figure, coughing, report, step, table};

#[test]
fn a_failed_check_runs_the_timeline_on_its_printed_days() {
    let mut table = table();
    table.run("rest Pat", "").run("expose Pat tuberculosis", "d20=13,4,6");
    let mut today = 0;
    for (day, conditions) in [
        (29, &[][..]),
        (30, &[FATIGUED]),
        (32, &[FATIGUED]),
        (33, &[Condition::new("chilled"), FATIGUED]),
        (37, &[Condition::new("chilled"), FATIGUED]),
        (38, &[Condition::new("chilled"), FATIGUED, SICKENED]),
        (48, &[Condition::new("chilled"), FATIGUED, SICKENED]),
        (49, &[Condition::new("chilled"), FATIGUED]),
        (50, &[FATIGUED]),
        (52, &[FATIGUED]),
    ] {
        table.run(&format!("advance {}d", day - std::mem::replace(&mut today, day)), "");
        assert_eq!((table.conditions(), step(&table)), (conditions.into(), "early".into()));
    }
    table.run("advance 1d", "");
    assert_eq!((table.conditions(), step(&table)), (vec![], "latent".into()));
}

#[test]
fn a_passed_check_is_silent_and_needs_no_rest_but_turns_latent_on_the_same_day() {
    let mut table = table();
    table.run("expose Pat tuberculosis", "d20=14,4,6");
    assert_eq!(step(table.run("advance 52d", "")), "early");
    assert_eq!(step(table.run("advance 1d", "")), "latent");
    assert_eq!(table.case().info.knowledge, Knowledge::Hidden);
    table.run("advance next", "d20=20");
    assert_eq!((table.elapsed(), table.checks().len()), (Duration::days(67), 2));
}

#[test]
fn the_exposure_check_has_no_factors_and_no_natural_twenty() {
    let mut table = table();
    table.run("set Pat end=5", "").run("order Pat comfortable", "");
    let check = table.run("expose Pat tuberculosis", "d20=20").checks()[0].clone();
    assert_eq!(
        (check.kind.clone(), check.bonus, check.dc, check.passed()),
        (CheckKind::Other("END".into()), 5, 26, false)
    );
}

#[test]
fn endurance_falls_back_on_fort() {
    let mut table = table();
    table.run("set Pat end= fort=7", "").run("expose Pat tuberculosis bonus=2", "");
    assert_eq!(table.checks()[0].bonus, 9);
}

#[test]
fn a_day_out_of_bed_starts_the_five_again() {
    let mut table = coughing();
    table.run("rest Pat", "").run("advance 16d", "");
    assert_figure(&table, "days in bed", "2/5");
    table.run("rest Pat off", "").run("advance 1d", "").run("rest Pat", "").run("advance 4d", "");
    assert_figure(&table, "day", "19");
    assert_figure(&table, "days in bed", "4/5");
    assert_figure(table.run("advance 1d", ""), "day", "20");
}

#[test]
fn the_pane_counts_the_days_in_bed_that_are_still_to_come() {
    let mut table = coughing();
    table.run("advance 16d", "").run("rest Pat", "").run("advance 2d", "");
    let wait = report(&table).next.unwrap().at - table.campaign.state().now();
    assert_eq!(wait, Duration::days(3));
}

#[test]
fn without_rest_it_waits_for_ever_with_no_clock_running() {
    let mut table = coughing();
    assert!(table.run("advance 10y", "").is(SICKENED));
    assert_eq!(table.case().next_due(), None);
    assert!(!table.run("rest Pat", "").run("advance 5d", "").is(SICKENED));
}

#[test]
fn good_days_count_three_pass_the_rest_and_put_off_latency() {
    let mut table = coughing();
    table.run("course Pat heal=20", "");
    for day in [4, 7, 10, 13, 16, 19, 22] {
        assert_figure(table.run("advance 1d", ""), "day", &day.to_string());
    }
    assert_eq!(table.run("advance 1d", "").conditions(), []);
    assert_figure(&table, "credit", "8/30");
    assert_eq!(step(table.run("advance 21d", "")), "early");
    assert_eq!(table.run("advance 1d", "").stage(), None);
}

#[test]
fn treatment_before_the_symptoms_earns_credit_but_does_not_bring_them_on() {
    let mut table = table();
    table.run("infect Pat tuberculosis", "d20=1,1").run("course Pat heal=20", "");
    assert!(!table.run("advance 21d", "").is(FATIGUED));
    assert_figure(table.run("advance 1d", ""), "day", "1");
    assert_figure(&table, "credit", "22/30");
}

#[test]
fn an_early_relapse_is_latent_at_once() {
    let mut table = coughing();
    table.run("course Pat heal=20", "").run("advance 2d", "").run("course Pat off", "");
    assert_eq!(step(table.run("advance 1d", "d4=4")), "early");
    assert_eq!(step(table.run("advance 1d", "")), "latent");
    assert_eq!(table.conditions(), []);
    assert!(table.checks().iter().all(|check| check.kind != CheckKind::Other("END".into())));
}

#[test]
fn its_conditions_are_only_labels() {
    let mut table = coughing();
    table.run("advance 8d", "");
    assert_eq!((table.score(Str), table.pat().totals()), (10, vec![]));
}

#[test]
fn to_the_players_latency_looks_like_recovery() {
    let mut table = coughing();
    table.run("rest Pat", "").run("advance 23d", "").run("advance 14d", "d20=20");
    let lines = players::lines(table.campaign.snapshot()).map(|seen| seen.line.to_string());
    let lines: Vec<_> = lines.collect();
    assert!(lines.last().unwrap().ends_with("is over the illness"));
    assert!(!lines.concat().to_lowercase().contains("tuberculosis"));
    assert_eq!(players::Scene::of(table.campaign.state()).creatures[0].cases, []);
}

#[test]
fn a_hold_stops_the_timeline() {
    let mut table = coughing();
    table.run("hold Pat", "").run("advance 30d", "").run("hold Pat off", "");
    assert_figure(table.run("advance 3d", ""), "day", "4");
}
