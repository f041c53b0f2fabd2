//! Casts a day: preparing, spending, refilling and assigning them.

use itertools::Itertools;
use plaguebook::campaign::RunOptions;
use plaguebook::creature::Ability;
use plaguebook::forecast::{Fate, Sampling, Scenario};
use plaguebook::games::GameId;
use plaguebook::rules::Event;
use plaguebook::rulesets::RulesetId;
use plaguebook::view::{gm, json};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::secrecy::seen;
use crate::support::{FIGHTER, Table, assert_near};

/// Pat the fighter, Mirel the cleric and then these lines, with no contagion.
pub fn party(ruleset: &str, lines: &[&str]) -> Table {
    let mut table = Table::with(ruleset, FIGHTER);
    table.run("add Mirel level=5 heal=9", "").run("contagion off", "");
    lines.iter().for_each(|line| _ = table.run(line, ""));
    table
}

fn casts(table: &Table, name: &str) -> Value {
    let status = json::status(&gm::Scene::of(table.campaign.state()));
    let mut creatures = status["creatures"].as_array().unwrap().iter();
    creatures.find(|it| it["name"] == name).unwrap()["casts"].clone()
}

fn left(table: &Table, spell: &str) -> Value {
    casts(table, "Mirel")[spell]["left"].clone()
}

fn ill(table: &Table) -> Vec<&str> {
    let ill = table.campaign.state().roster.iter().filter(|it| !it.cases().is_empty());
    ill.map(|it| it.creature.name().as_str()).collect()
}

/// Every spell and treatment in the log.
fn done(table: &Table) -> Vec<&'static str> {
    let word = |event: &Event| match event {
        Event::Done(id, _) => Some(id.word().0),
        _ => None,
    };
    table.events().into_iter().filter_map(word).collect()
}

/// Serfs with a fever that shows, and that stays as it is.
fn village(count: usize, lines: &[&str]) -> Table {
    let add = format!("add Serf count={count} hp=30 group=Mill known=yes");
    let ill = [&add, "infect @Mill filth-fever stage=1", "hold @Mill"];
    party("staged", &[&ill[..], lines].concat())
}

#[test]
fn a_cast_is_spent_and_comes_back_in_the_morning() {
    let mut table = party("srd", &["prepare Mirel remove disease 2"]);
    assert_eq!(casts(&table, "Mirel"), json!({"remove-disease": {"left": 2, "daily": 2}}));
    assert_eq!(casts(&table, "Pat"), json!({}));
    table.run("cast Pat remove-disease by=Mirel", "").run("cast Pat remove-disease by=Mirel", "");
    assert!(table.refused("cast Pat remove-disease by=Mirel").contains("no remove disease left"));
    table.run("cast Pat remove-disease by=Mirel free", "").run("cast Pat remove-disease", "");
    table.run("cast Pat bless by=Mirel", "").run("prepare Mirel remove-disease 3", "");
    assert_eq!(left(table.run("advance 23h59m", ""), "remove-disease"), 1);
    assert_eq!(left(table.run("advance 1m", ""), "remove-disease"), 3);
    assert_eq!(casts(table.run("prepare Mirel remove-disease 0", ""), "Mirel"), json!({}));
}

#[test]
fn one_cast_on_a_crowd_reaches_only_as_many_as_are_left_and_the_worst_first() {
    let lines =
        ["prepare Mirel remove-disease 2", "harm \"Serf 77\" con 4", "harm \"Serf 99\" con 2"];
    let mut table = village(120, &lines);
    let ill = ill(table.run("cast @Mill remove-disease by=Mirel", ""));
    assert_eq!(ill.len(), 118);
    assert!(!ill.contains(&"Serf 77") && !ill.contains(&"Serf 99"));
}

#[test]
fn a_spell_for_many_is_one_cast() {
    let mut table = village(5, &["prepare Mirel heroes-feast 2"]);
    let mut assigned = table.clone();
    table.run("cast @Mill heroes-feast by=Mirel", "");
    assigned.run("assign Mirel heroes-feast @Mill", "").run("advance 1d", "");
    for table in [table, assigned] {
        assert_eq!((ill(&table).len(), left(&table, "heroes-feast")), (0, json!(1)));
    }
}

#[test]
fn an_assignment_goes_to_the_neediest_each_morning_and_only_where_it_helps() {
    let orders = ["prepare Mirel remove-disease 2", "assign Mirel remove-disease all"];
    let mut table = village(3, &orders);
    table.run("harm \"Serf 3\" con 4", "").run("harm \"Serf 2\" con 3", "");
    assert_eq!(ill(&table).len(), 3);
    assert_eq!(ill(table.run("advance 1d", "")), ["Serf 1"]);
    assert_eq!(left(table.run("advance 1d", ""), "remove-disease"), 1);
    assert_eq!(done(table.run("advance 9d", "")).len(), 3);
}

#[test]
fn an_assignment_can_begin_today_and_be_called_off() {
    let mut table = village(3, &["prepare Mirel remove-disease 1"]);
    assert_eq!(ill(table.run("assign Mirel remove disease @Mill now", "")).len(), 2);
    table.run("assign Mirel remove-disease \"Serf 2\" off", "");
    assert_eq!(ill(table.run("advance 5d", "")), ["Serf 2"]);
}

#[test]
fn the_curse_goes_first_whoever_casts_it() {
    let mut table = party(
        "srd",
        &[
            "set Pat con=40 cha=40",
            "add Zed level=20",
            "prepare Mirel remove-disease 1",
            "prepare Zed remove-curse 1",
            "assign Mirel remove-disease Pat",
            "infect Pat mummy-rot from=mummy",
            "advance 2d",
        ],
    );
    assert!(done(&table).is_empty(), "a cure that cannot work is kept");
    // Caster level 20 cannot fail DC 20.
    table.run("assign Zed remove-curse Pat", "").run("advance 1d", "");
    assert_eq!((done(&table), table.stage()), (vec!["remove-curse", "remove-disease"], None));
}

#[test]
fn restorations_follow_the_need_from_cast_to_cast() {
    let mut table = party(
        "srd",
        &["add Bo con=14", "harm Pat con 8", "harm Bo con 6", "prepare Mirel lesser-restoration 2"],
    );
    table.run("assign Mirel lesser-restoration all now", "d4=4,4");
    let con = |name| table.patient(name).creature.score(Ability::Con);
    assert_eq!((con("Pat"), con("Bo")), (Some(10), Some(12)));
}

#[test]
fn a_caster_who_cannot_act_casts_nothing() {
    let orders = ["prepare Mirel remove-disease 1", "assign Mirel remove-disease all"];
    let mut table = village(1, &orders);
    table.run("condition Mirel unconscious for=36h", "");
    table.refused("cast @Mill remove-disease by=Mirel");
    assert_eq!(ill(table.run("advance 1d", "")).len(), 1);
    assert_eq!(ill(table.run("advance 1d", "")).len(), 0);
}

#[test]
fn a_case_that_nobody_knows_of_draws_no_cast() {
    let mut table = party(
        "srd",
        &[
            "prepare Mirel remove-disease 1",
            "assign Mirel remove-disease all",
            "infect Pat filth-fever incubation=10d",
        ],
    );
    assert!(done(table.run("advance 9d", "")).is_empty());
    assert_eq!(done(table.run("advance 2d", "")), ["remove-disease"]);
}

#[test]
fn a_hidden_case_neither_draws_a_cast_nor_takes_one_from_another() {
    let mut twin = village(
        2,
        &[
            "prepare Mirel remove-disease 1",
            "prepare Mirel lesser-restoration 3",
            "assign Mirel remove-disease all",
            "assign Mirel lesser-restoration all",
            "set Pat con=30 hp=200",
        ],
    );
    let mut table = twin.clone();
    table.run("infect Pat srd/slimy-doom", "").run("hide Pat", "");
    for _ in 0..2 {
        let [one, other] =
            [&mut table, &mut twin].map(|it| seen(it.run("advance 1d", "").campaign.snapshot()));
        assert_eq!(one, other);
        assert_eq!(casts(&table, "Mirel"), casts(&twin, "Mirel"));
    }
    assert_eq!(ill(&table), ["Pat"]);
    assert!(table.lost(Ability::Con).0 > 0);
}

#[test]
fn lay_on_hands_takes_five_points_a_disease() {
    let mut table = Table::with("5e", "level=3");
    for line in [
        "add Mirel level=3",
        "add Serf count=3 hp=30 group=Mill",
        "infect @Mill sewer-plague stage=1",
        "prepare Mirel lay on hands 12",
    ] {
        table.run(line, "");
    }
    assert!(table.refused("prepare Mirel lay-on-hands 3").contains("one use takes 5"));
    let mut assigned = table.clone();
    table.run("treat @Mill lay-on-hands by=Mirel", "");
    assigned.run("assign Mirel lay-on-hands @Mill now", "");
    for table in [table, assigned] {
        assert_eq!((ill(&table).len(), left(&table, "lay-on-hands")), (1, json!(2)));
    }
}

#[test]
fn a_great_casters_assignments_cure_in_every_game() {
    for &game in GameId::VARIANTS {
        let ruleset = RulesetId::in_game(game).find(|it| it.game() == game).unwrap();
        let mut table = Table::with(&ruleset.to_string(), "level=20 hp=300");
        table.run("add Mirel level=20", "");
        let cures = table.campaign.state().settings.catalog().preparable();
        for spell in cures.filter(|it| it.suggested).map(|it| it.id.word()) {
            table.run(&format!("prepare Mirel {spell} 5"), "");
            table.attempt(&format!("assign Mirel {spell} Pat"), RunOptions::default()).ok();
        }
        let shelf = table.library.diseases().filter(|it| it.rules.ruleset() == ruleset);
        let cured = shelf.map(|it| it.id().clone()).collect_vec().into_iter().any(|disease| {
            let mut table = table.clone();
            let caught =
                table.attempt(&format!("infect Pat {disease} stage=1"), RunOptions::default());
            caught.is_ok()
                && table.stage().is_some()
                && table.run("hold Pat", "").run("advance 1d", "").stage().is_none()
        });
        assert!(cured, "{game:?}");
    }
}

#[test]
fn a_bad_order_says_what_is_wrong() {
    let mut table = party("srd", &["prepare Mirel chill-metal 1"]);
    for (line, why) in [
        ("assign Mirel remove-curse Pat", "Mirel has not prepared remove curse"),
        ("assign Mirel chill-metal Pat amount=3", "helps nobody"),
        ("assign Mirel remove-curse", "whom it is for"),
        ("prepare Mirel remove-curse", "how many a day"),
        ("prepare Mirel remove-curse -1", "999"),
        ("prepare Mirel remove-cruse 1", "remove-curse"),
    ] {
        let said = table.refused(line);
        assert!(said.contains(why), "{line}: {said}");
    }
}

fn forecast(table: &Table, name: &str, runs: u64) -> plaguebook::forecast::Tally {
    let patient = table.patient(name);
    let scenario =
        Scenario::running(table.campaign.state(), patient, patient.cases()[0].disease.id());
    scenario.tally(Sampling::YEAR, 0..runs)
}

#[test]
fn a_forecast_counts_the_assigned_casts() {
    let table = party(
        "srd",
        &[
            "set Pat con=90 cha=90",
            "infect Pat mummy-rot from=mummy",
            "advance 1h",
            "prepare Mirel remove-curse 1",
            "prepare Mirel remove-disease 1",
            "assign Mirel remove-curse Pat",
            "assign Mirel remove-disease Pat",
        ],
    );
    // Caster level 5 makes DC 20 three times in ten, so three mornings give 1 - 0.7³.
    let tally = forecast(&table, "Pat", 2000);
    assert_near("cured in 3 days", tally.by_day(Fate::Recovered, 3), 65.7, 2000, 0.0);
}

#[test]
fn a_forecast_lets_the_needier_go_first() {
    let table = village(3, &["prepare Mirel remove-disease 1", "assign Mirel remove-disease all"]);
    let days = ["Serf 1", "Serf 2", "Serf 3"].map(|name| forecast(&table, name, 4).mean_days());
    assert_eq!(days, [Some(1.0), Some(2.0), Some(3.0)]);
}
