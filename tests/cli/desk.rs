//! A home folder of the test's own, and the binary run inside it.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_plaguebook");
pub const HROALD: &str = "add Hroald level=5 hp=42 con=14 fort=6";

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The message of a call that must have been refused.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!(self.code, Some(1), "{self:?}");
        self.err
    }
}

impl Desk {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a seeded Staged campaign called Abbey, and nobody in it.
    pub fn new() -> Self {
        let desk = Self::empty();
        desk.ok(&["new", "Abbey", "--seed", "1", "--ruleset", "staged"]);
        desk
    }

    /// Hroald at the second stage of filth fever, on day 4, having lost 2 Con.
    pub fn fevered() -> Self {
        let desk = Self::new();
        let lines = ["do", HROALD, "expose Hroald filth fever", "advance 3d"];
        desk.ok(&[&lines[..], &["--dice", "d20=2,2,3 d3=1,2 d4=4"]].concat());
        desk
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    pub fn campaign(&self) -> PathBuf {
        self.path("campaigns/abbey.ron")
    }

    /// The campaign file's text.
    pub fn saved(&self) -> String {
        fs::read_to_string(self.campaign()).unwrap()
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    pub fn program(&self, program: impl AsRef<Path>) -> std::process::Command {
        let mut command = std::process::Command::new(program.as_ref());
        command.env("PLAGUEBOOK_HOME", self.root()).current_dir(self.root());
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::from_std(self.program(BINARY));
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// The output of a call that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, Some(0), "{args:?}: {ran:?}");
        ran.out
    }

    #[track_caller]
    pub fn refused(&self, args: &[&str]) -> String {
        self.run(args).refusal()
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[args, &["--json"]].concat())).unwrap()
    }

    pub fn creatures(&self) -> Vec<Value> {
        self.json(&["status"])["creatures"].as_array().unwrap().clone()
    }

    pub fn names(&self) -> Vec<String> {
        self.creatures().iter().map(|one| one["name"].as_str().unwrap().into()).collect()
    }
}

#[track_caller]
pub fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[track_caller]
pub fn lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} in:\n{text}");
    }
}

/// `text` as editors and spreadsheets save it.
pub fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        ("UTF-8", text.into()),
        ("CRLF", crlf.clone().into()),
        ("BOM", marked.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&crlf).0.into()),
    ]
}
