//! Makes fixtures with the program of 0.1, which `PLAGUEBOOK_0_1` must name.
//!
//! A fixture is a folder: a script, the campaign that 0.1 made of it, and what 0.1 said of that.
//! Each line of a script is one call, with `;` between its commands and any dice after `|`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use itertools::Itertools;
use plaguebook::dice::Stream;
use tempfile::TempDir;

use crate::fixtures::{self, REPORTS, root};
use crate::words::{ORDERS, SCENES, SPELLS, TREATMENTS};

struct Recorder {
    home: TempDir,
    script: String,
}

impl Recorder {
    fn new(seed: u64) -> Self {
        let recorder = Self { home: TempDir::new().unwrap(), script: String::new() };
        for folder in ["diseases", "calendars"] {
            let copy = recorder.home.path().join(folder);
            fs::create_dir(&copy).unwrap();
            for file in fixtures::within(folder) {
                fs::copy(&file, copy.join(file.file_name().unwrap())).unwrap();
            }
        }
        assert!(recorder.call(&["new", "Story", "--seed", &seed.to_string()]).status.success());
        recorder
    }

    fn call(&self, args: &[&str]) -> Output {
        let program = std::env::var_os("PLAGUEBOOK_0_1").expect("PLAGUEBOOK_0_1 is not set");
        Command::new(program).env("PLAGUEBOOK_HOME", self.home.path()).args(args).output().unwrap()
    }

    /// Whether the line went through.
    fn enter(&mut self, line: &str) -> bool {
        let (commands, dice) = line.split_once(" | ").map_or((line, None), |(a, b)| (a, Some(b)));
        let dice = dice.into_iter().flat_map(|dice| ["--dice", dice]);
        let args = ["do"].into_iter().chain(commands.split("; ")).chain(dice).collect_vec();
        let went_through = self.call(&args).status.success();
        if went_through {
            self.script.extend([line, "\n"]);
        }
        went_through
    }

    fn store(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("script.txt"), &self.script).unwrap();
        let campaign = self.home.path().join("campaigns/story.ron");
        fs::copy(campaign, folder.join("campaign.ron")).unwrap();
        for (file, args) in REPORTS {
            fs::write(folder.join(file), self.call(args).stdout).unwrap();
        }
    }
}

const CAST: &str = "add Ana level=9 hp=80 con=18 fort=9 will=4 heal=12 sp=30 essence=100 alchemy=9; \
    add Bo level=5 hp=42 con=14 fort=6 ref=2 cold=5; add Cy hp=6 int=7 immune=mundane; \
    add Di level=20 hp=300 con=30 fort=5 int=- heal=20 kind=plant cold=immune; \
    add Ed npc=yes level=3 hp=20 fort=3 known=yes group=Party";

/// Each with its weight. Words in capitals are filled in at random, and `a|b` is one or other.
const LINES: &[(usize, &str)] = &[
    (8, "infect WHO DISEASE ||dc=N|strain=SMALL|how=near"),
    (8, "infect WHO DISEASE stage=SMALL"),
    (3, "expose WHO DISEASE |bonus=N|total=N|cr=N|how=held-breath|how=endemic"),
    (12, "advance SMALLr|SMALLm|Nh|SMALLd|SMALLd|next|morning"),
    (12, "treat ONE TREATMENT |by=ONE|heal=N"),
    (4, "cast WHO SPELL |by=ONE|cl=N|amount=N"),
    (12, "scene ONE SCENE ||N"),
    (2, "save WHO |fort|ref|will |dc=N ||;_flip|;_reroll"),
    (2, "rest|isolate WHO ||off"),
    (2, "care WHO by=ONE|heal=N|off"),
    (3, "order WHO ORDER|ORDER|comfortable|squalid ||off"),
    (2, "course WHO by=ONE|heal=N |drug=penicillin |budget=N |brewer=ONE|brewer=N"),
    (3, "damage|damage|heal|hp WHO N"),
    (2, "coat ONE filth|DISEASE |sure|missile"),
    (1, "strike ONE ONE"),
    (2, "diagnose WHO by=ONE|heal=N"),
    (2, "reveal WHO |symptoms"),
    (3, "hide ONE"),
    (2, "overrule ONE stage=SMALL|dc=N|severity=mild"),
    (3, "end|hold|hold ONE"),
    (2, "harm WHO con|int|str|dex-drain|con-drain|hp|disease|nonlethal|death-points SMALL|-N"),
    (1, "condition WHO blinded|fatigued|shaken|stunned |off|for=Nh"),
    (1, "immunity WHO DISEASE |strain=SMALL"),
    (3, "kill|revive|revive|remove ONE"),
    (1, "set WHO level=N|hp=N|con=N|fort=N|wis=-|group=Mill|immune=all|hit-die=4d6+d10|end=N"),
    (1, "contagion on|off"),
    (1, "calendar gregorian|days"),
    (1, "note|announce the bell tolls"),
];

struct Author {
    dice: Stream,
    diseases: Vec<String>,
}

impl Author {
    fn pick<'a>(&mut self, among: impl IntoIterator<Item = &'a str>) -> String {
        let among = Vec::from_iter(among);
        among[self.dice.die(among.len() as u32) as usize - 1].into()
    }

    fn line(&mut self) -> String {
        let forms = LINES.iter().flat_map(|(weight, form)| std::iter::repeat_n(*form, *weight));
        let form = self.pick(forms);
        let mut fill = |choices: &str| {
            let choice = self.pick(choices.split('|'));
            let runs = choice.chars().chunk_by(char::is_ascii_uppercase);
            runs.into_iter().map(|(_, run)| self.blank(String::from_iter(run))).join("")
        };
        form.split(' ').map(&mut fill).filter(|word| !word.is_empty()).join(" ").replace('_', " ")
    }

    fn blank(&mut self, word: String) -> String {
        match &*word {
            "N" => self.dice.die(30).to_string(),
            "SMALL" => self.dice.die(3).to_string(),
            "ONE" => self.pick(["Ana", "Bo", "Cy", "Di", "Ed"]),
            "WHO" => self.pick(["Ana", "Bo", "Cy", "Di", "Ed", "Ana,Di", "all"]),
            "TREATMENT" => self.pick(TREATMENTS.split_whitespace()),
            "SPELL" => self.pick(SPELLS.split_whitespace()),
            "SCENE" => self.pick(SCENES.split_whitespace()),
            "ORDER" => self.pick(ORDERS.split_whitespace()),
            // The ruleset first, so that one with few diseases gets its share.
            "DISEASE" => {
                let ids = self.diseases.clone();
                let rulesets = ids.iter().filter_map(|id| id.split('/').next());
                let ruleset = self.pick(rulesets.unique());
                self.pick(ids.iter().map(String::as_str).filter(|id| id.starts_with(&ruleset)))
            }
            _ => word,
        }
    }
}

/// Has 0.1 play a story of 20 to 59 attempted lines, and returns the fixture's folder.
fn record_story(seed: u64, under: &Path) -> PathBuf {
    let mut recorder = Recorder::new(seed);
    let listed = fixtures::values(&recorder.call(&["list", "--json"]).stdout);
    let diseases = listed[0]
        .as_array()
        .unwrap()
        .iter()
        .map(|disease| disease["id"].as_str().unwrap().into())
        .collect();
    let mut author = Author { dice: Stream::new(!seed), diseases };
    assert!(recorder.enter(CAST));
    for _ in 0..20 + seed * 7 % 40 {
        recorder.enter(&author.line());
    }
    let folder = under.join(format!("seed-{seed}"));
    recorder.store(&folder);
    folder
}

#[test]
#[ignore = "needs the program of 0.1"]
fn record_the_fixtures() {
    for folder in fixtures::within("scripted") {
        let mut recorder = Recorder::new(1);
        for line in fs::read_to_string(folder.join("script.txt")).unwrap().lines() {
            assert!(recorder.enter(line), "{}: {line}", folder.display());
        }
        recorder.store(&folder);
    }
    (0..8).for_each(|seed| _ = record_story(seed, &root().join("random")));
}

#[test]
#[ignore = "needs the program of 0.1"]
fn hundreds_more_stories_open_whole() {
    let folder = TempDir::new().unwrap();
    (8..308).for_each(|seed| fixtures::opens_whole(&record_story(seed, folder.path())));
}
