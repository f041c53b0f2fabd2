//! Slips with files, none of which may pass without a word.

use std::fs;

use crate::desk::{Desk, HROALD, holds};

const BOG: &str = r#"(name: "Bog", rules: Srd(dc: 12, incubation: "1d12h", damage: [(Con, "1")]))"#;

#[test]
fn a_file_that_an_editor_misnamed_is_reported() {
    for name in
        ["diseases/bog.ron.txt", "diseases/bog.txt", "calendars/x.RON.rtf", "config.ron.txt"]
    {
        let desk = Desk::new();
        desk.write(name, BOG);
        let file = name.rsplit('/').next().unwrap();
        holds(&desk.refused(&["check"]), &[file, "must end in .ron"]);
        holds(&desk.run(&["list"]).err, &[file]);
    }
    let desk = Desk::new();
    desk.write("diseases/ideas.txt", "something with eels");
    desk.write("diseases/bog.ron.bak", BOG);
    assert_eq!(desk.run(&["list"]).err, "");
}

#[test]
fn a_duration_that_looks_like_dice_is_spelt_out() {
    let desk = Desk::new();
    desk.write("bog.ron", BOG);
    let reading = "“1d12h” is read as 1 day 12 hours; dice are written “1d12 hours”";
    holds(&desk.run(&["check", "bog.ron"]).err, &["bog.ron: line 1", reading]);
    holds(&desk.run(&["do", "advance 1d12h"]).err, &[reading]);
}

#[test]
fn a_guessed_encoding_is_owned_up_to() {
    let desk = Desk::new();
    desk.write("party.csv", b"Name,Level\nZo\xeb,3\nAna,2\n");
    holds(&desk.run(&["import", "party.csv"]).err, &["windows-1252", "spelling of Zoë,", "UTF-8"]);
    desk.write("party.csv", "Name,Level\nZoë,3\n");
    assert_eq!(desk.run(&["import", "party.csv"]).err, "");
    desk.write("party.csv", b"\xef\xbb\xbfName,Level\nZo\xeb,3\n");
    holds(&desk.refused(&["import", "party.csv"]), &["line 2", "a letter that cannot be read"]);
}

#[test]
fn an_export_never_replaces_a_campaign() {
    let desk = Desk::fevered();
    let before = desk.saved();
    desk.write("copy.txt", &before);
    for target in ["campaigns/abbey.ron", "campaigns/abbey.ron.lock", "copy.txt"] {
        let why = desk.refused(&["export", "recap", "--output", target, "--force"]);
        holds(&why, &["export to another"]);
    }
    assert_eq!(desk.saved(), before);
}

#[test]
fn no_campaign_stands_in_for_a_missing_one() {
    let desk = Desk::fevered();
    let before = desk.saved();
    desk.ok(&["new", "Crypt"]);
    fs::remove_file(desk.path("campaigns/crypt.ron")).unwrap();
    holds(&desk.refused(&["do", "advance 1d"]), &["crypt.ron, is missing", "restore 1"]);
    holds(&desk.refused(&["status"]), &["is missing"]);
    desk.ok(&["restore", "1"]);
    desk.ok(&["do", HROALD]);
    assert_eq!(desk.saved(), before);
}
