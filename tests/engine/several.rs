//! Several commands as one action.

use plaguebook::campaign::parse::{Scope, parse};
use plaguebook::campaign::{Command, RunOptions};

use crate::support::{FIGHTER, Table};

fn together(table: &mut Table, lines: &[&str]) -> bool {
    let scope = Scope { state: table.campaign.state(), library: &table.library, selected: &[] };
    let command = Command::Several(lines.iter().map(|line| parse(line, scope).unwrap()).collect());
    table.campaign.execute(&command, &table.library, RunOptions::default()).is_ok()
}

#[test]
fn they_do_what_they_would_one_by_one_and_are_one_undo() {
    let lines =
        ["hide Pat", "rest Pat", "care Pat heal=5", "advance 3d", "cast Pat remove-disease"];
    let mut table = Table::with("srd", FIGHTER);
    table.run("infect Pat shakes", "");
    let (before, mut singly) = (table.campaign.snapshot().clone(), table.clone());
    lines.iter().for_each(|line| _ = singly.run(line, ""));
    assert!(together(&mut table, &lines));
    assert_eq!(table.campaign.snapshot(), singly.campaign.snapshot());
    assert_eq!(*table.run("undo", "").campaign.snapshot(), before);
}

#[test]
fn one_refusal_refuses_them_all() {
    let mut table = Table::with("srd", FIGHTER);
    let before = table.campaign.snapshot().clone();
    assert!(!together(&mut table, &["rest Pat", "save Pat"]));
    assert!(!together(&mut table, &["rest Pat", "undo"]));
    assert_eq!(*table.campaign.snapshot(), before);
}
