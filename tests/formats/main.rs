//! Files as released versions wrote them. They are never edited: every later version must open them.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

mod fixtures;
mod migration;
mod recording;
mod schema;
mod words;

use std::path::Path;

use itertools::Itertools;
use plaguebook::campaign::Snapshot;
use plaguebook::library::Library;
use plaguebook::rules::Knowledge;
use plaguebook::store::{Home, format, homebrew};
use plaguebook::time::Duration;
use plaguebook::tui::Config;
use plaguebook::words::{Word, capitalised};
use support::Table;

const RULESETS: [&str; 6] = ["srd", "staged", "tracks", "onset", "virulence", "chronic"];

fn home() -> Home {
    Home::at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1"))
}

fn text() -> String {
    std::fs::read_to_string(home().campaigns().join("format-one.ron")).unwrap()
}

fn campaign() -> Snapshot {
    format::decode(text().as_bytes()).unwrap()
}

#[test]
fn the_campaign_opens_with_a_running_case_of_each_ruleset_of_its_day() {
    let table = Table { campaign: campaign().into(), library: Library::builtin().clone() };
    // The figures are those of the script beside it, from which it was made.
    for ruleset in RULESETS {
        let patient =
            table.patient(&if ruleset == "srd" { "SRD".into() } else { capitalised(ruleset) });
        assert_eq!(patient.cases()[0].disease.id().ruleset(), ruleset);
        assert_eq!((patient.creature.sheet.level(), patient.creature.sheet.hp()), (9, 90));
    }
    assert_eq!(table.elapsed(), Duration::days(20) + Duration::HOUR);
    assert_eq!(table.patient("Staged").cases()[0].info.knowledge, Knowledge::Diagnosed);
    assert!(table.patient("Onset").coating.is_some());
    assert!(table.patient("Chronic").creature.orders.has(Word("course")));
    assert!(!table.patient("Corpse").creature.is_alive());
}

#[test]
fn every_line_of_its_log_is_read() {
    let parsed_whole = format::decode(format!("{}\n", text()).as_bytes()).unwrap();
    let rows = text()
        .lines()
        .skip_while(|line| *line != "  log: [")
        .filter(|line| line.starts_with("    ("))
        .count();
    assert_eq!(parsed_whole.log.len(), rows);
    assert!(parsed_whole == campaign());
}

#[test]
fn it_plays_on_and_saves() {
    let mut table = Table { campaign: campaign().into(), library: Library::builtin().clone() };
    table.run("advance 30d", "");
    let played = table.campaign.snapshot();
    assert!(played.log.len() > campaign().log.len());
    assert!(format::decode(format::encode(played).unwrap().as_bytes()).unwrap() == *played);
}

#[test]
fn the_homebrew_calendar_and_config_files_open() {
    let (library, faults) = homebrew::load(&home());
    assert!(faults.is_empty(), "{faults:?}");
    let own = library.entries().iter().filter(|entry| entry.file.is_some());
    let rulesets = own.map(|entry| entry.disease.id().ruleset()).sorted().dedup();
    assert!(rulesets.eq(RULESETS.into_iter().sorted()));
    assert_eq!(library.calendars().len(), Library::builtin().calendars().len() + 1);
    assert_ne!(Config::load(&home().config()).unwrap(), Config::default());
}
