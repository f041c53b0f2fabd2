//! Each module uses only those that `lib.rs` lists before it, as the architecture page says.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<String> {
    match path.read_dir() {
        Ok(files) => files.flat_map(|file| sources(&file.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(fs::read_to_string(path.with_extension("rs"))),
    }
}

#[test]
fn modules_depend_only_upwards() {
    let src = crate::root().join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    let store = modules.iter().position(|module| *module == "store").unwrap();
    for (place, module) in modules.iter().enumerate() {
        let later = modules[place + 1..].iter().map(|later| format!("crate::{later}"));
        let world = ["std::fs", "std::io", "std::time", "std::env", "ratatui"].map(String::from);
        let code = sources(&src.join(module)).concat();
        assert!(!code.is_empty(), "{module} was not found");
        for banned in later.chain(world.into_iter().filter(|_| place < store)) {
            assert!(!code.contains(&banned), "{module} uses {banned}");
        }
    }
}

/// The files under `src` that hold any of the words, in upper or lower case.
fn naming(words: &[&str]) -> Vec<PathBuf> {
    fn walk(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(files) => files.flat_map(|file| walk(file.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }
    let src = crate::root().join("src");
    let holds = |path: &PathBuf| {
        let code = fs::read_to_string(path).unwrap().to_lowercase();
        words.iter().any(|word| code.contains(word))
    };
    let found = walk(src.clone()).into_iter().filter(holds);
    found.map(|path| path.strip_prefix(&src).unwrap().into()).collect()
}

#[track_caller]
fn assert_only_in(words: &[&str], places: &[&str]) {
    let found = naming(words);
    assert!(!found.is_empty(), "{words:?} are nowhere");
    for path in found {
        assert!(
            places.iter().any(|place| path.starts_with(place)),
            "{}: {words:?}",
            path.display()
        );
    }
}

#[test]
fn a_rulesets_words_stay_in_its_folder() {
    let chronic = ["chronic", "essence", "death points", "death-points", "penicillin", "brewer"];
    assert_only_in(&chronic, &["rulesets/chronic", "rulesets/mod.rs", "store/legacy"]);
    let virulence = ["virulence", "antipyretic", "prophylaxis", "ice-bath", "\"strain\""];
    assert_only_in(&virulence, &["rulesets/virulence", "rulesets/mod.rs", "store/legacy"]);
}

#[test]
fn only_the_players_projection_works_out_what_they_see() {
    assert_only_in(&["without_secrets(", ".apparent("], &["campaign", "view/players"]);
}
