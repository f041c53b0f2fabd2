//! What the table is shown is what the rules go on to use.

use crate::support::understood;
use itertools::Itertools;
use plaguebook::campaign::{Refusal, RunOptions};
use plaguebook::forecast::{Fate, Nursing, Sampling, Scenario};
use plaguebook::library::Library;
use plaguebook::rules::{CheckKind, DiceOverrides, Exposure};
use plaguebook::view::detail::{Detail, Room};
use plaguebook::view::digest::Digest;
use plaguebook::view::menus::{Choice, OnChoice, Subject, spells};
use plaguebook::view::{Phrase, Row, log, odds, players, roster};

use crate::support::{self, COMMONER, FIGHTER, Table};

fn pane(table: &Table) -> String {
    let room = Room { width: 200, tall: true };
    let detail =
        Detail::of(table.campaign.state(), table.patient("Pat"), room, |_| Phrase::default());
    Row::lines(&detail.rows, room.width).join("\n")
}

fn gm_log(table: &Table) -> String {
    let snapshot = table.campaign.snapshot();
    snapshot.log.iter().map(|(_, entry)| log::Line::of(snapshot, entry)).join("\n")
}

#[track_caller]
fn holds(text: &str, words: &str) {
    assert!(text.contains(words), "no “{words}” in:\n{text}");
}

fn spell_menu(table: &Table) -> Vec<Choice> {
    spells(&Subject::new(table.campaign.state(), &[table.pat().id]))
}

#[test]
fn the_pane_gives_the_bonus_that_the_save_will_have_when_it_falls() {
    let mut table = Table::with("tracks", "level=5 fort=5");
    table.run("infect Pat demon-fever", "").run("condition Pat sickened for=1h", "");
    holds(&pane(&table), "Fort +5 vs DC 15");
    holds(&pane(&table), "+3 is for other Fort saves");
    assert_eq!(table.run("advance 1d", "").checks()[0].bonus, 5);
}

#[test]
fn the_next_fort_save_is_the_one_on_the_pane_under_every_ruleset() {
    let mut compared = 0;
    for (seed, disease) in (0..).zip(Library::builtin().diseases()) {
        let mut table = Table::new(seed);
        let ruleset = disease.rules.ruleset();
        table.run(&format!("prefer {ruleset}"), "");
        table
            .run(&understood(&format!("add Pat {FIGHTER}"), ruleset.game()), "")
            .run("advance 5h", "");
        table.run(&format!("infect Pat {} stage=1", disease.id()), "").run("rest Pat", "");
        let _ = table.attempt("harm Pat con 1", RunOptions::default());
        let _ = table.attempt("condition Pat shaken for=30m", RunOptions::default());
        let Some(next) = table.stage().and_then(|_| table.detail().next) else { continue };
        let (shown, before) = (pane(&table), table.checks().len());
        let wait = (next.at - table.campaign.state().now()).seconds() / 6;
        table.run(&format!("advance {wait}r"), "");
        let rolled = table.checks().into_iter().skip(before).find(|it| it.kind == CheckKind::Fort);
        if let Some((check, _)) = rolled.zip(next.check) {
            holds(&shown, &format!("Fort {:+} vs DC {} (", check.bonus, check.dc));
            compared += 1;
        }
    }
    assert!(compared > 30, "only {compared} saves");
}

/// Pat, of 42 hit points, on the eve of a day that deals (2 + 1) × 3 disease damage.
fn fevered() -> Table {
    let mut table = Table::with("virulence", FIGHTER);
    table.run("infect Pat winter-lung strain=7 stage=1", "d8=8,8");
    table
}

#[test]
fn the_roster_gives_the_hit_points_that_kill_and_the_players_hear_one_figure() {
    let mut table = fevered();
    let overrides =
        DiceOverrides { loaded: "d20=1 d2=2".parse().unwrap(), ..DiceOverrides::default() };
    let done = table.attempt("advance 1d", RunOptions { overrides, pauses: false }).unwrap();
    assert_eq!(roster::hit_points(table.patient("Pat")).to_string(), "33/42");
    holds(&gm_log(&table), "9 disease damage");

    let snapshot = table.campaign.snapshot();
    let read = players::lines(snapshot).map(|seen| seen.line.what).join("\n");
    for told in [read, Digest::of(snapshot, &done).tell.iter().join("\n")] {
        holds(&told, "takes 5 damage");
        assert!(!told.contains('9'), "{told}");
    }
}

#[test]
fn an_ice_bath_shows_its_end_and_its_next_save() {
    let mut table = fevered();
    table.run("treat Pat ice-bath", "");
    holds(&pane(&table), "ice bath ends in 3 h");
    holds(&pane(&table), "Fort +6 vs DC 15 (60%) in 1 h");
    table.run("advance 90m", "d20=20");
    holds(&pane(&table), "Fort +6 vs DC 16 (55%) in 30 min");
    assert!(!pane(table.run("advance 90m", "d20=20,20")).contains("bath"));
}

#[test]
fn remove_curse_offers_the_partys_caster_and_asks_for_the_check() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("add Osric level=9 cl=9 rolls=yes", "").run("infect Pat mummy-rot stage=1", "");
    let menu = spell_menu(&table);
    let row = |label: &str| menu.iter().find(|choice| choice.label == label).unwrap();
    // At +9, DC 20 is made on 11 to 20.
    holds(&row("remove curse, by Osric").note.to_string(), "DC 20, 50%");
    assert!(!row("remove curse, at caster level N").note.to_string().contains('%'));
    holds(&pane(&table), "remove curse (DC 20, 50%");

    let OnChoice::Run(cast) = &row("remove curse, by Osric").action else { panic!("not a cast") };
    let overrides = DiceOverrides { asks: true, ..DiceOverrides::default() };
    let asked =
        table.campaign.execute(cast, &table.library, RunOptions { overrides, pauses: false });
    let Err(Refusal::NeedsDie(question)) = asked else { panic!("nobody was asked") };
    assert_eq!((&*question.roller, question.check.bonus), ("Osric", 9));
}

#[test]
fn every_spell_on_the_menu_says_what_it_does_or_why_not() {
    for disease in Library::builtin().diseases() {
        let mut table = Table::facing(disease, FIGHTER);
        table.run(&format!("infect Pat {}", disease.id()), "");
        for choice in spell_menu(&table) {
            assert!(!choice.note.is_empty(), "{} against {}", choice.label, disease.id());
        }
    }
}

#[test]
fn a_disease_is_called_by_its_name_even_after_its_file_has_gone() {
    let mut table = Table::with("virulence", FIGHTER);
    let file = r#"(name: "St. Orn's half-sleep", rules: Virulence(dc: Fixed(9), say: "Ow."))"#;
    table.library.add_disease(file, None).unwrap();
    table.run("infect Pat st-orns-half-sleep", "").run("infect Pat bellmans-plague", "");
    table.library = Library::builtin().clone();
    table.run("cast Pat heal", "").run("immunity Pat bellmans-plague", "");
    holds(&gm_log(&table), "is cured of St. Orn's half-sleep");
    holds(&gm_log(&table), "catches Bellman's plague");
    holds(&pane(&table), "Bellman's plague: immune");
    assert!(!gm_log(&table).contains("bellmans"));
}

#[test]
fn a_chart_spans_the_days_in_which_things_happen() {
    let span = |disease| {
        let tally =
            support::odds(disease, COMMONER, Exposure::default(), Nursing::default(), 500, 365);
        odds::span(&tally)
    };
    // Nobody who stays up gets over tuberculosis, or dies of it.
    assert_eq!(span("tuberculosis"), 365);
    // Ten points of Con at 1d6 a day.
    assert!((4..=14).contains(&span("srd/mummy-rot")));
}

#[test]
fn a_forecast_gives_both_sides_of_the_assumption_that_decides_it() {
    let sides = |case: &str| {
        let mut table = Table::with("tracks", COMMONER);
        table.run(&format!("infect Pat {case}"), "");
        let id = table.case().disease.id();
        let scenario = Scenario::running(table.campaign.state(), table.patient("Pat"), id);
        let play = |(premise, side): (_, Scenario)| (premise, side.tally(Sampling::YEAR, 0..100));
        scenario.premises().map(|sides| sides.map(play))
    };
    let [("without bed rest", up), ("on bed rest", abed)] = sides("tuberculosis").unwrap() else {
        panic!("rest is not the premise");
    };
    assert!(up.of(Fate::Dead) == 0.0 && abed.of(Fate::Dead) > 0.9);
    let [("far from the mummy", far), ("near the mummy", near)] = sides("mummy-rot").unwrap()
    else {
        panic!("the mummy is not the premise");
    };
    assert!(far.mean_days() > Some(2.0) && near.mean_days() < Some(0.01));
    assert!(sides("mindfire").is_none());
}
