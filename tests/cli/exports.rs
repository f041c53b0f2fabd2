//! Recaps, logs, rosters and cards on their way out.

use std::fs;

use crate::desk::{Desk, holds, lacks};

const AWKWARD: [&str; 7] =
    ["=1+1", "*x*", "-2+3", "'=A1", "<b>Tom</b>", "Hroald, the Bold; 2nd", "王小明"];

fn awkward() -> Desk {
    let desk = Desk::new();
    for name in AWKWARD {
        desk.ok(&["do", &format!("add \"{name}\"")]);
    }
    desk.ok(&["do", "add \"\x1b[31mRed\"", "announce \x1b]0;title\x07", "infect all srd/shakes"]);
    desk
}

#[test]
fn a_bulletin_names_a_disease_to_the_players_only_once_they_know_it() {
    let desk = Desk::new();
    desk.ok(&[
        "do",
        "add Cottar count=9 group=Mill known=yes",
        "infect @Mill srd/mindfire",
        "advance 1d",
    ]);
    let players = || desk.ok(&["export", "bulletin", "--players"]);
    holds(&players(), &["This week 9 fell ill."]);
    lacks(&players(), &["Mindfire"]);
    holds(&desk.ok(&["export", "bulletin"]), &["For the GM alone: Mindfire: 9 infected"]);
    desk.ok(&["do", "reveal @Mill"]);
    holds(&players(), &["Diagnosed among the sick: Mindfire."]);
}

#[test]
fn an_exported_roster_imports_to_the_same_sheets() {
    let (from, to) = (awkward(), Desk::new());
    let every_field = "add Ash npc=yes level=12 hp=90 str=8 dex=9 con=- int=11 wis=12 cha=13 \
        fort=-1 ref=2 will=3 heal=4 cl=5 hit-die=8d6+4d10 immune=mundane kind=humanoid,elf \
        cold=immune end=6 medicine=7 alchemy=8 sp=9 essence=10 group=Grove watch=yes known=yes \
        rolls=yes";
    from.ok(&["do", every_field]);
    let file = to.path("roster.csv");
    from.ok(&["export", "roster", "--output", file.to_str().unwrap()]);
    assert_eq!(to.run(&["import", "roster.csv"]).err, "");
    assert_eq!(to.names()[..AWKWARD.len()], AWKWARD);
    let sheets = to.ok(&["export", "roster"]);
    assert_eq!(sheets, from.ok(&["export", "roster"]));
    holds(
        &sheets.replace('"', ""),
        &[
            "Ash,yes,12,90,8,9,-,11,12,13,-1,2,3,4,5,8d6+4d10,mundane,humanoid,elf,immune,6,7,8,9,10",
        ],
    );
}

#[test]
fn no_cell_is_a_formula() {
    let desk = awkward();
    for what in ["roster", "log"] {
        let table = desk.ok(&["export", what]);
        holds(&table, &["'=1+1"]);
        for row in csv::Reader::from_reader(table.as_bytes()).records() {
            let row = row.unwrap();
            assert!(!row.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{row:?}");
        }
    }
}

#[test]
fn no_name_is_markup() {
    let recap = awkward().ok(&["export", "recap"]);
    holds(&recap, &[r"\*x\*", r"\<b\>Tom", r"- \-2+3"]);
    lacks(&recap, &["*x*", "<b>"]);
}

#[test]
fn no_output_steers_the_terminal() {
    let desk = awkward();
    let brewed = desk.ok(&["brew", "srd/shakes", "--name", "\x1b[31mRed rot"]);
    desk.write("party.csv", "Name,\x1b[2JNotes\nPippa,x\n");
    let calls: [&[&str]; 16] = [
        &["do", "infect all srd/31mred-rot", "advance 2d", "reveal all srd/31mred-rot"],
        &["do", "rest \x1b[2J"],
        &["status"],
        &["status", "--players"],
        &["log"],
        &["log", "--players"],
        &["list"],
        &["card", "srd/31mred-rot"],
        &["forecast", "srd/31mred-rot", "--runs", "10"],
        &["import", "party.csv"],
        &["export", "recap"],
        &["export", "log"],
        &["export", "roster"],
        &["export", "cards"],
        &["new", "\x1b[2JAbbey"],
        &["status"],
    ];
    lacks(&brewed, &["\x1b"]);
    for call in calls {
        let ran = desk.run(call);
        assert_eq!(ran.code == Some(0), call != ["do", "rest \x1b[2J"], "{call:?}: {ran:?}");
        lacks(&(ran.out + &ran.err), &["\x1b", "\x07"]);
    }
}

#[test]
fn a_recap_begins_on_the_given_day() {
    let desk = Desk::fevered();
    holds(&desk.ok(&["export", "recap"]), &["# Abbey", "## Day 1", "catches filth fever"]);
    let late = desk.ok(&["export", "recap", "--since", "4"]);
    holds(&late, &["## Day 4", "2 Con damage"]);
    lacks(&late, &["## Day 3", "catches"]);
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let desk = Desk::new();
    desk.write("cards.md", "mine");
    let call = ["export", "cards", "filth fever", "srd/shakes", "-o", "cards.md"];
    let cards = || fs::read_to_string(desk.path("cards.md")).unwrap();
    holds(&desk.refused(&call), &["cards.md", "--force"]);
    assert_eq!(cards(), "mine");
    desk.ok(&[&call[..], &["--force"]].concat());
    holds(&cards(), &["## Filth fever (Staged)", "## Shakes (SRD)"]);
}

#[test]
fn what_cannot_be_made_safe_for_players_is_refused() {
    let desk = Desk::fevered();
    for what in ["roster", "cards"] {
        holds(&desk.refused(&["export", what, "--players"]), &["recap or the log"]);
    }
}
