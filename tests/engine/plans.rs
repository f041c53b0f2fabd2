//! The plans for a patient: what is offered, in what order, and that adopting one does as it says.

use plaguebook::campaign::{Command, RunOptions};
use plaguebook::forecast::{Fate, Sampling, Tally};
use plaguebook::view::menus::{Plan, Prospect, Ranking, Reach, plans};

use crate::casts::party;
use crate::story::stories;
use crate::support::{Table, assert_near};

const MUMMY: [&str; 2] = ["infect Pat mummy-rot from=mummy", "advance 1m"];

fn ranked(table: &Table, deadline: Option<usize>, runs: u64) -> (Prospect, Vec<(Plan, Tally)>) {
    let plans = plans(table.campaign.state(), table.patient("Pat"), table.case());
    let ranking = Ranking::of(&plans, deadline, |it| Some(it.tally(Sampling::YEAR, 0..runs)));
    let rows = ranking.rows.into_iter().map(|(place, it)| (plans[place].clone(), it.unwrap()));
    (ranking.outlook, rows.collect())
}

fn adopt(table: &mut Table, plan: &Plan) -> Result<(), String> {
    let command = Command::Several(plan.commands.clone());
    let done = table.campaign.execute(&command, &table.library, RunOptions::default());
    done.map(drop).map_err(|why| why.to_string())
}

fn trek(lines: &[&str]) -> Table {
    party("staged", &[&MUMMY[..], lines].concat())
}

#[test]
fn two_spells_that_save_only_together_come_first() {
    let table = trek(&[
        "prepare Mirel remove-curse 2",
        "prepare Mirel remove-disease 1",
        "prepare Mirel raise-dead 1",
    ]);
    let (outlook, rows) = ranked(&table, Some(12), 100);
    assert_eq!(outlook, Prospect::Hopeful);
    assert!(rows[0].0.label.contains("remove curse + remove disease"), "{}", rows[0].0.label);
    let (_, alone) = rows.iter().find(|it| it.0.label == "remove curse 2 a day, by Mirel").unwrap();
    assert_eq!(alone.of(Fate::Recovered), 0.0);
    assert!(rows.iter().all(|(it, _)| it.reach == Reach::AtHand && !it.detail.contains("raise")));
}

#[test]
fn a_plans_odds_are_those_of_adopting_it_and_playing_on() {
    const PLAYS: u64 = 300;
    let table = trek(&["prepare Mirel remove-curse 1", "prepare Mirel remove-disease 1"]);
    let (_, rows) = ranked(&table, Some(12), 1000);
    let (plan, tally) = &rows[0];
    let lives = |&seed: &u64| {
        let mut snapshot = table.campaign.snapshot().clone();
        let mut pat = plaguebook::campaign::Patient::clone(table.patient("Pat"));
        pat.reseed(seed);
        let others = snapshot.state.roster.iter().skip(1).cloned();
        snapshot.state.roster = [pat.into()].into_iter().chain(others).collect();
        let mut played = Table { campaign: snapshot.into(), library: table.library.clone() };
        adopt(&mut played, plan).unwrap();
        played.run("advance 12d", "").pat().is_alive()
    };
    let share = (0..PLAYS).filter(lives).count() as f64 / PLAYS as f64;
    assert_near("alive", share, 100.0 * tally.saved(Some(12)), PLAYS, 3.0);
}

#[test]
fn a_deadline_counts_who_is_alive_by_then() {
    // The first stage alone lasts a day or more, and the rot never ends by itself.
    let table = trek(&[]);
    assert_eq!(ranked(&table, Some(1), 100).0, Prospect::Hopeful);
    assert_eq!(ranked(&table, Some(60), 100).0, Prospect::NeedsMore);
}

#[test]
fn when_nothing_at_hand_saves_him_it_says_what_would() {
    let (_, rows) = ranked(&trek(&[]), None, 100);
    let (plan, _) = &rows[0];
    assert_eq!((plan.reach, plan.commands.len()), (Reach::Elsewhere, 0));
    assert!(plan.label.contains("remove curse + remove disease"), "{}", plan.label);

    let mut table = trek(&["set Mirel cl=9", "prepare Mirel remove-curse 1"]);
    let (outlook, rows) = ranked(&table, None, 100);
    assert_eq!(
        (outlook, &*rows[0].0.label),
        (Prospect::NeedsMore, "if Mirel prepares remove disease")
    );
    adopt(&mut table, &rows[0].0).unwrap();
    assert_eq!(table.campaign.state().supplies(table.patient("Pat")).len(), 2);
    table.run("undo", "");
    assert!(table.campaign.state().supplies(table.patient("Pat")).is_empty());
}

#[test]
fn for_tuberculosis_doctor_comfort_and_rest_go_together_at_a_cost() {
    let lines = ["set Mirel medicine=18 alchemy=30", "infect Pat tuberculosis stage=1"];
    let (_, rows) = ranked(&party("chronic", &lines), None, 5);
    let has_all =
        |plan: &Plan| ["rest", "doctor", "comfort"].iter().all(|it| plan.label.contains(it));
    let (_, tally) = rows.iter().find(|(plan, _)| has_all(plan)).unwrap();
    // The shortest course is 30 days of one dose at 20 silver.
    assert!(tally.cost() >= 600.0, "{}", tally.cost());
    let (_, untreated) = rows.iter().find(|(plan, _)| plan.label == "as now").unwrap();
    assert_eq!(untreated.cost(), 0.0);
}

#[test]
fn every_plan_in_reach_can_be_adopted_in_any_campaign() {
    let mut adopted = 0;
    for story in stories(16) {
        let state = story.table.campaign.state();
        for patient in state.roster.iter().take(3) {
            for plan in patient.cases().iter().take(1).flat_map(|case| plans(state, patient, case))
            {
                match adopt(&mut story.table.clone(), &plan) {
                    Ok(()) => adopted += 1,
                    Err(why) => panic!("{}: {why}", plan.detail),
                }
            }
        }
    }
    assert!(adopted > 20, "{adopted}");
}

fn labels(table: &Table, reach: Reach) -> Vec<String> {
    let plans = plans(table.campaign.state(), table.patient("Pat"), table.case());
    plans.into_iter().filter(|plan| plan.reach == reach).map(|plan| plan.label).collect()
}

#[test]
fn a_prepared_spell_has_its_row_even_where_it_is_no_use() {
    let labels = labels(&trek(&["prepare Mirel lesser-restoration 1"]), Reach::AtHand);
    assert!(labels.contains(&"lesser restoration daily, by Mirel".into()), "{labels:?}");
}

#[test]
fn a_rare_remedy_is_not_taken_to_be_at_hand() {
    let mut table = Table::with("pf2", "level=5");
    table.run("infect Pat bubonic-plague stage=1", "");
    let at_hand = labels(&table, Reach::AtHand).join("; ");
    assert!(at_hand.contains("antiplague daily") && !at_hand.contains("panacea"), "{at_hand}");
    assert!(labels(&table, Reach::Unprepared).contains(&"if they had panacea".into()));
}

#[test]
fn a_carer_whose_hands_are_full_is_not_offered() {
    let mut table =
        party("srd", &["infect Pat filth-fever stage=1", "add Serf count=6 group=Mill"]);
    let offered = |table: &Table| labels(table, Reach::AtHand).join("; ").contains("care by Mirel");
    assert!(offered(&table));
    assert!(!offered(table.run("care @Mill by=Mirel", "")));
}
