//! Factors, status rolls, the stages and the last days.

use plaguebook::creature::{Condition, Effect};
use plaguebook::games::d35::condition::{DAZED, FATIGUED, HELPLESS, SICKENED, STAGGERED};

use super::{assert_figure, at_stage, coughing, maxima, report, step, table};
use crate::support::Table;

fn last_roll(table: &Table) -> (i32, i32, bool) {
    let check = table.checks().pop().unwrap();
    (check.die + check.bonus, check.dc, check.passed())
}

#[test]
fn each_factor_counts_once_but_every_death_point_and_condition_counts() {
    let mut table = at_stage(3);
    for (line, balance) in [
        ("advance 1h", "+0"),
        ("order Pat comfortable", "+4"),
        ("rest Pat", "+5"),
        ("order Pat squalid", "-2"),
        ("scene Pat death-points 2", "-4"),
        ("condition Pat sickened", "-5"),
        ("condition Pat paralyzed", "-6"),
        ("condition Pat shaken", "-6"),
    ] {
        assert_figure(table.run(line, ""), "factors", balance);
    }
    assert_eq!(last_roll(table.run("save Pat", "d20=10")), (16, 29, false));
}

#[test]
fn a_roll_comes_every_fortnight_and_a_tie_holds_the_stage() {
    let mut table = at_stage(0);
    assert_eq!(table.run("advance 13d", "").checks().len(), 0);
    assert_eq!(table.run("advance 1d", "d20=14").stage(), Some(0));
    table.run("advance 14d", "d20=13 d4=2");
    assert_eq!((table.stage(), maxima(&table)), (Some(1), (38, 25, 100)));
    assert_eq!(last_roll(table.run("advance 14d", "d20=15")), (27, 27, true));
}

#[test]
fn the_stages_add_up() {
    let mut table = table();
    table.run("infect Pat tuberculosis stage=5", "d4=1,2,3,4,4,1,1 d6=3");
    assert_eq!(maxima(&table), (24, 5, 80));
    assert_eq!(
        table.conditions(),
        [Condition::new("chilled"), DAZED, FATIGUED, HELPLESS, SICKENED, STAGGERED]
    );
    assert!(table.pat().has(&Effect::Note("agony in the left arm".into())));
}

#[test]
fn a_sheet_loses_only_the_maxima_that_it_has() {
    let mut table = Table::with("chronic", "hp=40");
    table.run("infect Pat tuberculosis stage=2", "");
    assert!(!table.pat().effects().any(|e| matches!(e, Effect::Pool(..))));
    assert_eq!(
        table.run("set Pat sp=30", "").pat().pools().next().map(|(.., most)| most),
        Some(20)
    );
}

#[test]
fn a_hard_day_ends_in_one_extra_roll_and_leaves_the_fortnight_alone() {
    let mut table = at_stage(2);
    for order in ["sunlight", "good-food", "damp"] {
        table.run(&format!("order Pat {order}"), "");
    }
    table.run("scene Pat death-points 1", "").run("advance 2h", "");
    table.run("scene Pat death-points 1", "").run("advance 13h", "");
    assert_eq!(table.checks().len(), 0);
    assert_eq!(last_roll(table.run("advance 1h", "d20=16 d4=3")), (27, 28, false));
    assert_eq!((table.stage(), table.is(SICKENED), maxima(&table)), (Some(3), true, (35, 15, 90)));
    assert_eq!(table.run("advance 13d7h", "").checks().len(), 1);
    assert_eq!(table.run("advance 1h", "").checks().len(), 2);
}

#[test]
fn only_a_prompt_rest_that_is_warm_and_fed_spares_the_extra_roll() {
    for (orders, wait, rolls) in
        [("comfortable", "1h", 0), ("comfortable", "61m", 1), ("warm-air", "1m", 1)]
    {
        let mut table = at_stage(0);
        table.run(&format!("order Pat {orders}"), "").run("condition Pat chilled", "");
        table.run(&format!("advance {wait}"), "").run("rest Pat", "").run("advance 3d", "");
        assert_eq!(table.checks().len(), rolls, "{orders} after {wait}");
    }
}

#[test]
fn there_is_no_extra_roll_while_early_or_treated_or_on_a_day_that_had_one() {
    let (mut treated, mut rolled) = (at_stage(0), at_stage(0));
    treated.run("course Pat heal=30", "").run("advance 1d", "");
    rolled.run("advance 14d", "d20=20");
    for mut table in [coughing(), treated, rolled] {
        let before = table.checks().len();
        table.run("scene Pat death-points 1", "").run("advance 20h", "");
        assert_eq!(table.checks().len(), before);
    }
}

#[test]
fn burdens_from_before_the_case_force_no_roll() {
    let mut table = table();
    table.run("condition Pat fatigued", "").run("infect Pat tuberculosis stage=0", "");
    assert_eq!(table.run("advance 2d", "").checks().len(), 0);
}

/// Pat at stage 6, newly down to no hit points at all.
fn dying() -> Table {
    let mut table = at_stage(6);
    table.run("set Pat hp=30", "").run("order Pat comfortable", "").run("rest Pat", "");
    for (dice, roll, max_hp) in [
        ("d20=14 d4=1,2,4", (31, 32, false), 13),
        ("d20=15 d4=4,4,4", (32, 33, false), 1),
        ("d20=1 d4=1,2,2", (18, 34, false), 0),
    ] {
        table.run("advance 14d", dice);
        assert_eq!((last_roll(&table), table.pat().max_hp()), (roll, max_hp));
    }
    table
}

#[test]
fn the_last_stage_repeats_until_nothing_is_left_and_death_takes_a_fortnight() {
    let mut table = dying();
    assert_eq!((maxima(&table), table.pat().hp(), step(&table)), ((0, 0, 60), 0, "dying".into()));
    assert!(report(&table).reminders[0].contains("Suffocating"));
    assert!(table.refused("save Pat").contains("dying"));
    table.run("course Pat heal=50", "").run("advance 13d23h", "");
    assert_eq!((table.pat().is_alive(), table.checks().len()), (true, 3));
    assert!(!table.run("advance 1h", "").pat().is_alive());
}

#[test]
fn greater_restoration_gives_ten_hit_points_and_reopens_treatment() {
    let mut table = dying();
    table.run("course Pat heal=50", "").run("advance 13d", "");
    table.run("cast Pat greater restoration", "");
    assert_eq!((table.pat().max_hp(), table.stage()), (10, Some(6)));
    assert_figure(table.run("advance 2d", ""), "credit", "2/120");
}

#[test]
fn greater_restoration_never_lowers_and_never_passes_the_sheet() {
    assert_eq!(at_stage(6).run("cast Pat greater restoration", "").pat().max_hp(), 30);
    let mut table = at_stage(6);
    assert_eq!(step(table.run("set Pat hp=4", "")), "dying");
    assert_eq!(table.run("cast Pat greater restoration", "").pat().max_hp(), 4);
}

#[test]
fn stepping_down_from_the_last_stage_clears_its_repeats() {
    let mut table = dying();
    table.run("overrule Pat stage=5", "");
    assert_eq!((maxima(&table), step(&table)), ((23, 5, 80), "stage 5".into()));
    assert_eq!(last_roll(table.run("save Pat", "d20=14")), (31, 31, true));
}

#[test]
fn ten_years_of_latency_hold_only_their_status_rolls() {
    let mut table = at_stage(0);
    table.run("set Pat end=25", "").run("advance 3650d", "");
    assert_eq!((table.stage(), table.checks().len()), (Some(0), 3650 / 14));
}

#[test]
fn the_way_time_is_cut_up_does_not_matter() {
    for seed in 0..12 {
        let mut whole = Table::new(seed);
        for line in
            ["add Pat hp=40 end=12", "expose Pat tuberculosis", "rest Pat", "course Pat heal=9"]
        {
            whole.run(line, "");
        }
        let mut cut = whole.clone();
        whole.run("advance 210d", "");
        (0..120).for_each(|_| _ = cut.run("advance 42h", ""));
        assert_eq!((whole.campaign.state(), whole.events()), (cut.campaign.state(), cut.events()));
    }
}
