//! What the players may know, and when.

use std::sync::Arc;

use itertools::Itertools;
use plaguebook::campaign::{RunOptions, Snapshot};
use plaguebook::rules::{Event, Knowledge};
use plaguebook::store::export::Export;
use plaguebook::view::digest::Digest;
use plaguebook::view::players::{self, Scene};
use plaguebook::view::{json, markdown};

use crate::story::{Story, stories};
use crate::support::{FIGHTER, Table};

/// Every form in which the players are shown a campaign.
pub fn seen(snapshot: &Snapshot) -> String {
    let scene = Scene::of(&snapshot.state);
    let rows = scene.creatures.iter().flat_map(|seen| seen.rows()).map(|row| row.body.to_string());
    let files = [
        json::players_status(&scene).to_string(),
        markdown::recap(snapshot, 0, true),
        markdown::bulletin(snapshot, true),
        Export::log(snapshot, 0, true).text().into(),
    ];
    rows.chain(players::lines(snapshot).map(|seen| seen.line.to_string())).chain(files).join("\n")
}

fn seen_at(table: &Table) -> String {
    seen(table.campaign.snapshot()).to_lowercase()
}

#[test]
fn players_see_the_same_bytes_with_every_secret_erased() {
    for story in stories(80) {
        let whole = story.table.campaign.snapshot();
        let mut erased = whole.clone();
        let known = whole.state.roster.iter().filter(|patient| patient.creature.sheet.is_known());
        let stripped = known.map(|patient| {
            let mut patient = patient.without_secrets(whole.state.now());
            patient.coating = None;
            Arc::new(patient)
        });
        erased.state.roster = stripped.collect();
        erased.state.settings.seed = 0;
        let lines = whole.log.iter().map(|(_, entry)| entry);
        erased.log = lines.filter(|entry| whole.is_public(entry)).cloned().collect();
        assert_eq!(seen(whole), seen(&erased));
    }
}

#[test]
fn until_its_first_symptom_a_case_looks_exactly_like_health() {
    let mut unseen_steps = 0;
    for seed in 0..150 {
        let mut story = Story::told(seed, 0);
        let mut healthy = story.table.clone();
        let exposure = story.fill("expose|infect Ana,Bo DISEASE");
        story.enter(&exposure).unwrap();
        while !story.table.events().iter().any(|event| matches!(event, Event::Say(_))) {
            assert_eq!(seen_at(&story.table), seen_at(&healthy));
            unseen_steps += 1;
            if story.table.elapsed().seconds() > 4 * 24 * 3600 {
                break;
            }
            let forms =
                ["advance Nh", "damage Bo SMALL", "rest all", "save Bo", "diagnose Bo heal=N"];
            let form = forms[story.die(forms.len() as u32) as usize - 1];
            let line = story.fill(form);
            story.enter(&line).ok();
            healthy.attempt(&line, RunOptions::default()).ok();
        }
    }
    assert!(unseen_steps > 300, "{unseen_steps}");
}

#[test]
fn no_undiagnosed_name_and_no_dc_or_timer_reaches_the_players() {
    const UNITS: [&str; 6] = ["round", "minute", "hour", "day", "week", "month"];
    for seed in 0..if crate::story::soaking() { 1_000 } else { 60 } {
        let mut story = Story::told(seed, 0);
        let mut told = Vec::new();
        for _ in 0..50 {
            let line = story.invent();
            let names_it =
                ["reveal", "diagnose", "detect-poison"].iter().any(|it| line.contains(it));
            if let Some(done) = (!names_it).then(|| story.enter(&line).ok()).flatten() {
                told.extend(Digest::of(story.table.campaign.snapshot(), &done).tell);
            }
        }
        let snapshot = story.table.campaign.snapshot();
        let rows = Scene::of(&snapshot.state).creatures.into_iter().flat_map(|seen| seen.rows());
        // A spell is cast in the open, whatever its name has in it.
        let lines = players::lines(snapshot).map(|seen| seen.line.what);
        let lines = lines
            .chain(told)
            .chain(rows.map(|row| row.body))
            .map(|line| line.to_string().to_lowercase());
        // Whole words, since antiplague does not name the plague.
        let words = |text: &str| format!("-{}-", plaguebook::words::slug(text));
        let diseases = story.table.library.diseases_of(snapshot.state.settings.game);
        let names = diseases.map(|disease| words(&disease.name)).collect_vec();
        for line in lines.unique() {
            let spelt = words(&line);
            assert!(!names.iter().any(|name| spelt.contains(name)), "a name: {line}");
            for (first, second) in line.split(' ').tuple_windows() {
                let timer = first.parse::<u32>().is_ok()
                    && UNITS.iter().any(|unit| second.starts_with(unit));
                let dc =
                    first.trim_start_matches('(') == "dc" && second.starts_with(char::is_numeric);
                // A flat check is a penalty that the player rolls for, and no save's DC.
                let dc = dc && !line.contains("flat check");
                assert!(!timer && !dc, "a DC or a timer: {line}");
            }
        }
    }
}

/// A fighter with the first symptoms of filth fever.
fn feverish() -> Table {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat filth fever stage=1", "");
    table
}

#[test]
fn a_heal_check_against_the_dc_names_a_case_that_shows() {
    let mut table = feverish();
    assert!(seen_at(&table).contains("the bite has not closed"));
    assert!(!seen_at(table.run("diagnose Pat heal=4", "d20=7")).contains("filth"));
    assert!(seen_at(table.run("diagnose Pat heal=4", "d20=8")).contains("filth fever"));
    assert_eq!(table.case().info.knowledge, Knowledge::Diagnosed);
}

#[test]
fn the_best_healer_finds_nothing_during_incubation() {
    let mut table = Table::with("staged", FIGHTER);
    table.run("infect Pat filth fever", "").run("diagnose Pat heal=99", "");
    assert_eq!((table.case().info.knowledge, table.checks().len()), (Knowledge::Hidden, 0));
    assert!(table.refused("diagnose Pat").contains("by=NAME"));
}

#[test]
fn a_diagnosis_never_changes_the_course() {
    let (mut examined, mut ignored) = (feverish(), feverish());
    examined.run("diagnose Pat heal=-20", "").run("advance 1w", "");
    ignored.run("advance 1w", "");
    assert_eq!(examined.checks()[1..], ignored.checks());
}

#[test]
fn hiding_takes_back_all_that_was_seen_until_the_gm_reveals_it() {
    let mut healthy = Table::with("staged", FIGHTER);
    let mut table = feverish();
    table.run("reveal Pat", "").run("hide Pat", "").run("advance 1d", "d20=1");
    assert_eq!(table.stage(), Some(2));
    assert_eq!(seen_at(&table), seen_at(healthy.run("advance 1d", "")));

    let shown = seen_at(table.run("reveal Pat symptoms", ""));
    assert!(shown.contains("wet sheets") && !shown.contains("filth"), "{shown}");
    assert!(seen_at(table.run("reveal Pat", "")).contains("filth fever"));
}

#[test]
fn strangers_and_notes_stay_secret() {
    let mut table = feverish();
    table.run("add Miller npc=yes", "").run("infect Miller filth fever stage=2", "");
    table.run("note the well is foul", "").run("announce the bell tolls", "");
    let shown = seen_at(&table);
    assert!(shown.contains("bell") && !shown.contains("foul") && !shown.contains("miller"));
    assert!(seen_at(table.run("set Miller known=yes", "")).contains("miller"));
}

#[test]
fn removing_a_creature_changes_nothing_in_the_players_log() {
    let mut table = feverish();
    table.run("add Miller npc=yes", "").run("damage all 1", "");
    table.run("infect Pat red ache stage=1", "").run("hide Pat red ache", "");
    let log = |table: &Table| players::lines(table.campaign.snapshot()).collect_vec();
    let before = log(&table);
    assert_eq!((before.len(), log(table.run("remove all", ""))), (2, before));
}

#[test]
fn treating_a_hidden_case_is_secret_even_beside_one_that_shows() {
    let mut table = feverish();
    table.run("infect Pat ghoul fever", "").run("treat Pat holy-water", "d100=99");
    table.run("treat Pat poultice heal=0", "d20=1");
    assert!(!seen_at(&table).contains("holy water") && seen_at(&table).contains("poultice"));
}

#[test]
fn a_disease_can_be_named_after_a_recovery_or_a_death() {
    for (ending, line) in [
        ("cast Pat remove-disease", "reveal Pat"),
        ("cast Pat remove-disease", "reveal Pat red ache"),
        ("kill Pat", "reveal Pat"),
        ("kill Pat", "reveal Pat srd/red-ache"),
    ] {
        let mut table = Table::with("srd", "hp=30");
        table.run("infect Pat red-ache stage=1", "").run(ending, "");
        assert!(!seen(table.campaign.snapshot()).contains("Red ache"));
        table.refused("reveal Pat shakes");
        table.run(line, "");
        assert!(seen(table.campaign.snapshot()).contains("Red ache"), "{ending}; {line}");
    }
}

#[test]
fn naming_a_hidden_case_that_is_over_leaves_another_hidden() {
    let mut table = Table::with("srd", "hp=30");
    table.run("infect Pat red-ache", "").run("infect Pat shakes", "").run("hide Pat", "");
    table.run("advance 1d", "").run("end Pat red-ache", "").run("reveal Pat red-ache", "");
    let seen = seen(table.campaign.snapshot());
    assert!(seen.contains("Red ache") && !seen.contains("Dex damage"), "{seen}");
}
