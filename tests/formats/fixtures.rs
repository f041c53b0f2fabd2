//! Campaigns that 0.1 wrote, held to what 0.1 said of them.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use itertools::Itertools;
use plaguebook::store::format;
use plaguebook::words::slug;
use serde_json::Value;
use tempfile::TempDir;

use crate::words::{CHECKS, EFFECTS, EVENTS, ORDERS, SCENES, SPELLS, TREATMENTS};

/// Each file of expected values, and the call that printed it.
pub const REPORTS: [(&str, &[&str]); 5] = [
    ("status.json", &["status", "--json"]),
    ("log.jsonl", &["log", "--json"]),
    ("players-status.json", &["status", "--json", "--players"]),
    ("players-log.jsonl", &["log", "--json", "--players"]),
    ("roster.csv", &["export", "roster"]),
];

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1")
}

pub fn within(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).sorted().collect()
}

pub fn values(json: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(json).into_iter().map(Result::unwrap).collect()
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// A copy of a fixture's campaign, in a home with none of the homebrew that it was played with.
pub struct Copy(TempDir);

impl Copy {
    pub fn of(folder: impl AsRef<Path>) -> Self {
        let copy = Self(TempDir::new().unwrap());
        fs::write(copy.path(), read(folder.as_ref().join("campaign.ron"))).unwrap();
        copy
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("campaign.ron")
    }

    pub fn call(&self, args: &[&str]) -> String {
        let mut program = Command::new(env!("CARGO_BIN_EXE_plaguebook"));
        program.env("PLAGUEBOOK_HOME", self.0.path()).arg("--file").arg(self.path());
        String::from_utf8(program.args(args).assert().success().get_output().stdout.clone())
            .unwrap()
    }
}

/// 0.1 spelt a disease's name from its id, with no capital, apostrophe or hyphen.
fn without_spelling(text: &str) -> String {
    let word = |word: &str| match word.contains(char::is_numeric) {
        true => word.into(),
        false => word.to_lowercase().replace(['\'', '’'], "").replace('-', " "),
    };
    text.split(' ').map(word).join(" ")
}

/// Fails unless `now` says all that `then` did. It may have more keys.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, then) in then {
                assert_kept(then, now.get(key).unwrap_or(&Value::Null), &format!("{place}.{key}"));
            }
        }
        (Value::Array(then), Value::Array(now)) if place.ends_with(".effects") => {
            let sorted = |list: &[Value]| list.iter().map(Value::to_string).sorted().collect_vec();
            assert_eq!(sorted(now), sorted(then), "{place}");
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                assert_kept(then, now, &format!("{place}[{index}]"));
            }
        }
        (Value::String(then), Value::String(now)) if place.ends_with(".text") => {
            assert_eq!(without_spelling(now), without_spelling(then), "{place}");
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// Undoes the changes to a creature's figures that the changelog announces.
fn as_in_0_1(now: &mut Value, then: &Value, has_concealed_case: bool) {
    if now["hp"] == 0 {
        now["conditions"].as_array_mut().unwrap().retain(|condition| condition != "disabled");
    }
    // The players no longer see hit points go with a maximum that was lowered in secret.
    if has_concealed_case && now["hp"].as_i64() > then["hp"].as_i64() {
        now["hp"] = then["hp"].clone();
    }
}

fn csv_cells(text: &str) -> Value {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let heads = reader.headers().unwrap().clone();
    let row = |row: csv::StringRecord| Value::from_iter(heads.iter().zip(&row));
    reader.records().map(Result::unwrap).map(row).collect()
}

fn assert_reports(folder: &Path, copy: &Copy) {
    let status = values(read(folder.join("status.json")).as_bytes()).remove(0);
    let is_deceived = |name: &Value| {
        let mut creatures = status["creatures"].as_array().unwrap().iter();
        let cases = &creatures.find(|creature| creature["name"] == *name).unwrap()["cases"];
        cases.as_array().unwrap().iter().any(|case| case["knowledge"] == "concealed")
    };
    for (file, args) in REPORTS {
        let [then, mut now] = [read(folder.join(file)), copy.call(args)].map(|text| match file {
            "roster.csv" => csv_cells(&text),
            _ => values(text.as_bytes()).into(),
        });
        let creatures = now.pointer_mut("/0/creatures").and_then(Value::as_array_mut);
        for (index, now) in creatures.into_iter().flatten().enumerate() {
            let deceived = args.contains(&"--players") && is_deceived(&now["name"]);
            as_in_0_1(now, &then[0]["creatures"][index], deceived);
        }
        assert_kept(&then, &now, &folder.join(file).to_string_lossy());
    }
}

/// It says what 0.1 said, is left alone by reading, loses nothing in a save, and plays on.
pub fn opens_whole(folder: &Path) {
    let (copy, old) = (Copy::of(folder), read(folder.join("campaign.ron")));
    assert_reports(folder, &copy);
    assert!(read(copy.path()) == old);

    let opened = format::decode(old.as_bytes()).unwrap();
    let saved = format::encode(&opened).unwrap();
    assert!(format::decode(format!("{saved}\n").as_bytes()).unwrap() == opened);

    copy.call(&["do", "advance 10d"]);
    let played = format::decode(read(copy.path()).as_bytes()).unwrap();
    assert!(played.log.iter().take(opened.log.len()).eq(opened.log.iter()));
}

#[test]
fn each_scripted_campaign_opens_whole() {
    within("scripted").iter().for_each(|folder| opens_whole(folder));
}

#[test]
fn each_random_story_opens_whole() {
    within("random").iter().for_each(|folder| opens_whole(folder));
}

#[test]
fn the_scripted_campaigns_hold_the_whole_vocabulary() {
    let all = |file| within("scripted").iter().map(|folder| read(folder.join(file))).join("");
    let (campaigns, scripts) = (all("campaign.ron"), all("script.txt"));
    let in_files = |word: &str| word.split('-').map(plaguebook::words::capitalised).join("");
    let routines =
        campaigns.split("routines: [").skip(1).map(|rest| rest.split(']').next().unwrap());
    let routines = routines.flat_map(|list| list.split(", ")).collect_vec();
    let mut missing = ORDERS
        .split_whitespace()
        .map(in_files)
        .filter(|it| !routines.contains(&&**it))
        .collect_vec();
    let mut require = |words: &str, forms: &[&str]| {
        for word in words.split_whitespace().map(in_files) {
            if !forms.iter().any(|form| campaigns.contains(&form.replace('*', &word))) {
                missing.push(word);
            }
        }
    };
    require(TREATMENTS, &["Done(Treat(*)"]);
    require(SPELLS, &["Done(Cast(*)"]);
    // 0.1 logged only what came of these.
    let (unlogged, logged): (Vec<_>, Vec<_>) = SCENES
        .split_whitespace()
        .partition(|scene| ["rested", "moved", "death-points"].contains(scene));
    require(&logged.join(" "), &["Done(Scene(*)"]);
    require(EVENTS, &["Public, *(", "Secret, *(", "Public, *)", "Secret, *)"]);
    require(EFFECTS, &["effect: *(", "effect: *,"]);
    require(CHECKS, &["trial: *,"]);
    require("Concealed Showing Diagnosed", &["knowledge: *"]);
    require("Burned Rotted Destroyed Slime Risen", &["body: *"]);
    require("Member Bonus", &["doctor: *("]);
    require("Member Bonus", &["brewer: *("]);
    let others =
        ["held:", "hushed:", "coating:", "departed:", "rises: (", "Strain(", "(DeathPoints"];
    missing.extend(others.into_iter().filter(|it| !campaigns.contains(it)).map(String::from));
    let was_run = |scene: &&str| {
        scripts.lines().any(|line| line.starts_with("scene") && slug(line).contains(*scene))
    };
    missing.extend(unlogged.into_iter().filter(|scene| !was_run(scene)).map(String::from));
    assert!(missing.is_empty(), "{missing:?}");
}
