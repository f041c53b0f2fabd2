//! The manual's examples work as printed.

use std::fs;
use std::path::{Path, PathBuf};

use plaguebook::creature::Effect;
use plaguebook::games::GameId;
use plaguebook::library::notation;
use plaguebook::rulesets;
use plaguebook::words::Word;

use crate::desk::{Desk, holds};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

fn pages(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| pages(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|e| e == "md").then(|| path.into())),
    }
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).map(String::from).collect()
}

#[test]
fn every_ron_example_loads() {
    let (desk, mut loaded) = (Desk::empty(), 0);
    for page in pages(&docs()) {
        for block in blocks(&page, "ron") {
            desk.write("example.ron", block);
            let ran = desk.run(&["check", "example.ron"]);
            assert_eq!(ran.code, Some(0), "{}: {}", page.display(), ran.err);
            loaded += 1;
        }
    }
    assert!(loaded >= 3, "a disease, a calendar and a config at the least");
}

#[test]
fn the_roster_example_imports() {
    let desk = Desk::new();
    desk.write("party.csv", blocks(&docs().join("files.md"), "csv").concat());
    assert_eq!(desk.run(&["import", "party.csv"]).err, "");
    assert_eq!(desk.names(), ["Hroald", "Osric"]);
}

#[test]
fn the_listed_effects_are_real_and_no_condition_is_missing() {
    let page = fs::read_to_string(docs().join("homebrew.md")).unwrap();
    let (_, effects) = page.split_once("## Effects").unwrap();
    for row in effects.lines().filter_map(|line| line.strip_prefix("| `")) {
        let (effect, _) = row.split_once('`').unwrap();
        assert_eq!(notation::read::<Effect>(effect).err(), None, "{effect}");
    }
    for condition in rulesets::catalog(GameId::D35).conditions() {
        holds(effects, &[&format!("`{}`", Word(condition.word()).in_files())]);
    }
}
