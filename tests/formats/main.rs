//! Files as released versions wrote them. They are never edited: every later version must open them.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;

use itertools::Itertools;
use plaguebook::campaign::Snapshot;
use plaguebook::library::Library;
use plaguebook::rules::Knowledge;
use plaguebook::rulesets::RulesetId;
use plaguebook::store::{Config, Home, format, homebrew};
use plaguebook::time::Duration;
use plaguebook::words::Word;
use strum::VariantArray;
use support::Table;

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
#[ignore = "format 1 needs its migration"]
fn the_campaign_opens_with_a_running_case_of_every_ruleset() {
    let table = Table { campaign: campaign().into(), library: Library::builtin().clone() };
    // The figures are those of the script beside it, from which it was made.
    for ruleset in RulesetId::VARIANTS {
        let patient = table.patient(&ruleset.title());
        assert_eq!(patient.cases()[0].disease.rules.ruleset(), *ruleset);
        assert_eq!((patient.creature.sheet.level(), patient.creature.sheet.hp()), (9, 90));
    }
    assert_eq!(table.elapsed(), Duration::days(20) + Duration::HOUR);
    assert_eq!(table.patient("Staged").cases()[0].info.knowledge, Knowledge::Diagnosed);
    assert!(table.patient("Onset").coating.is_some());
    assert!(table.patient("Chronic").creature.orders.has(Word("course")));
    assert!(!table.patient("Corpse").creature.is_alive());
}

#[test]
#[ignore = "format 1 needs its migration"]
fn every_line_of_its_log_is_read() {
    // Without its checksum the file is parsed whole, and a line that no longer reads is an error.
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
#[ignore = "format 1 needs its migration"]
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
    let systems = own.map(|entry| entry.disease.rules.ruleset()).sorted().dedup().collect_vec();
    assert_eq!(systems, RulesetId::VARIANTS);
    assert_eq!(library.calendars().len(), Library::builtin().calendars().len() + 1);
    assert_ne!(Config::load(&home().config()).unwrap(), Config::default());
}
