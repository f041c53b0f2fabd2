//! The past, reached from later calls.

use std::fs;
use std::path::Path;

use plaguebook::store::{Backups, CampaignFile, HistoryFile};

use crate::desk::{Desk, HROALD, holds, lacks};

fn actions(desk: &Desk) -> Vec<(u64, String)> {
    let listed = desk.json(&["history"]);
    let action = |it: &serde_json::Value| {
        (it["number"].as_u64().unwrap(), it["label"].as_str().unwrap().into())
    };
    listed.as_array().unwrap().iter().map(action).collect()
}

fn last_label(desk: &Desk) -> String {
    actions(desk).pop().unwrap().1
}

#[test]
fn each_line_is_an_action_in_words_that_a_later_call_can_undo() {
    let desk = Desk::fevered();
    desk.ok(&["do", "add Pippa", "remove Pippa"]);
    let labels = [
        "added Hroald",
        "exposed Hroald to filth fever",
        "3 days: Hroald worsens",
        "added Pippa",
        "removed Pippa",
    ];
    assert_eq!(actions(&desk), Vec::from_iter((1..).zip(labels.map(String::from))));
    let advance = &desk.json(&["history"])[2];
    assert_eq!(advance["elapsed_seconds"], 3 * 86_400);
    assert!(advance["saved_at"].as_str().unwrap().parse::<jiff::Timestamp>().is_ok());

    holds(&desk.ok(&["do", "undo"]), &["Undid: removed Pippa."]);
    assert_eq!(desk.names(), ["Hroald", "Pippa"]);
    holds(&desk.ok(&["history"]), &["*     4", "removed Pippa (taken back)"]);
    holds(&desk.ok(&["do", "redo"]), &["Redid: removed Pippa."]);
    assert_eq!(desk.names(), ["Hroald"]);
}

#[test]
fn a_roll_of_an_earlier_call_is_flipped() {
    let desk = Desk::new();
    desk.ok(&["do", HROALD, "expose Hroald filth fever", "--dice", "d20=20"]);
    holds(&desk.ok(&["do", "flip"]), &["catches filth fever"]);
}

#[test]
fn a_rewind_prints_no_old_lines_and_can_be_undone() {
    let desk = Desk::fevered();
    let whole = desk.saved();
    holds(&desk.ok(&["do", "rewind day 2"]), &["Rewound to day 2", "Day 2, 08:00"]);
    desk.ok(&["do", "rewind 1"]);
    lacks(&desk.ok(&["do", "undo", "undo"]), &["filth fever"]);
    assert_eq!(desk.saved(), whole);
}

#[test]
fn a_refused_call_leaves_no_action() {
    let desk = Desk::fevered();
    let before = actions(&desk);
    desk.refused(&["do", "add Pippa", "advance nonsense"]);
    assert_eq!(actions(&desk), before);
}

#[test]
fn a_hand_edit_is_one_more_step_and_a_change_of_layout_is_none() {
    let desk = Desk::fevered();
    fs::write(desk.campaign(), desk.saved().replace('\n', "\r\n")).unwrap();
    assert_eq!(actions(&desk).len(), 3);
    fs::write(desk.campaign(), desk.saved().replace("Hroald", "Harald")).unwrap();
    holds(&last_label(&desk), &["changed outside"]);
    holds(&desk.refused(&["do", "flip"]), &["no roll to change"]);
    desk.ok(&["do", "undo"]);
    assert_eq!(desk.names(), ["Hroald"]);
    desk.ok(&["do", "rewind 4"]);
    assert_eq!(desk.names(), ["Harald"]);
}

#[test]
fn a_lost_or_torn_history_is_told_once_and_no_number_comes_again() {
    let tear = |path: &Path| {
        let bytes = fs::read(path).unwrap();
        fs::write(path, &bytes[..bytes.len() - 200]).unwrap();
    };
    let lose = |path: &Path| fs::remove_file(path).unwrap();
    for (mishap, said) in [(lose as fn(&Path), "history begins here"), (tear, "damaged")] {
        let desk = Desk::fevered();
        mishap(&HistoryFile::path_of(&desk.campaign()));
        holds(&desk.run(&["do", "add Pippa"]).err, &["abbey.ron.history", said]);
        assert!(actions(&desk).pop().unwrap().0 > 3);
        assert_eq!(desk.run(&["do", "undo"]).err, "");
        assert_eq!(desk.json(&["status"])["elapsed_seconds"], 3 * 86_400);
    }
}

#[test]
fn a_history_or_backups_that_cannot_be_written_are_reported_and_the_campaign_is_saved() {
    let desk = Desk::fevered();
    let (history, backups) =
        (HistoryFile::path_of(&desk.campaign()), Backups::of(&desk.campaign()));
    fs::remove_file(&history).unwrap();
    fs::create_dir(&history).unwrap();
    fs::remove_dir_all(backups.folder()).unwrap();
    fs::write(backups.folder(), "").unwrap();
    holds(&desk.run(&["do", "add Pippa"]).err, &["its history is not", "no backup could be made"]);
    assert_eq!(desk.names(), ["Hroald", "Pippa"]);
}

#[test]
fn a_history_from_a_newer_version_is_left_alone() {
    let (desk, newer) = (Desk::fevered(), "plaguebook history 99\nanything\n");
    fs::write(HistoryFile::path_of(&desk.campaign()), newer).unwrap();
    holds(&desk.run(&["do", "add Pippa"]).err, &["newer Plaguebook"]);
    assert_eq!(desk.names(), ["Hroald", "Pippa"]);
    assert_eq!(fs::read_to_string(HistoryFile::path_of(&desk.campaign())).unwrap(), newer);
}

#[test]
fn the_history_can_be_listed_while_the_campaign_is_open() {
    let desk = Desk::fevered();
    let _open = CampaignFile::lock(&desk.campaign()).unwrap();
    assert_eq!(last_label(&desk), "3 days: Hroald worsens");
}

#[test]
fn a_copied_folder_keeps_its_history_and_its_backups() {
    let (desk, copy) = (Desk::fevered(), Desk::empty());
    let old = ["2-20200106T200000Z-day-1", "3-20200113T200000Z-day-2", "4-day-3-at-08.00"];
    old.iter().for_each(|name| {
        desk.write(&format!("campaigns/abbey.ron.backups/{name}.ron"), desk.saved())
    });
    for folder in ["campaigns", "campaigns/abbey.ron.backups"] {
        let files =
            desk.path(folder).read_dir().unwrap().flatten().filter(|it| it.path().is_file());
        for file in files {
            copy.write(
                &format!("{folder}/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
    }
    (0..8).for_each(|_| _ = copy.ok(&["do", "advance 1d"]));
    assert!(
        old.iter()
            .all(|name| copy.path(&format!("campaigns/abbey.ron.backups/{name}.ron")).exists())
    );
    copy.ok(&["do", "rewind 2"]);
    assert_eq!(copy.json(&["status"])["elapsed_seconds"], 0);
}

#[test]
fn a_format_1_campaign_and_its_backups_are_kept_for_good() {
    let (desk, old) = (Desk::empty(), include_str!("../formats/1/campaigns/format-one.ron"));
    desk.write("campaigns/abbey.ron", old);
    (1..=9).for_each(|n| desk.write(&format!("campaigns/abbey.ron.backups/{n}-day-{n}.ron"), old));
    assert_eq!(desk.run(&["history"]).err, "");
    assert_eq!(desk.saved(), old, "looking changes nothing");
    (0..8).for_each(|_| _ = desk.ok(&["do", "advance 1h"]));
    let backups = Backups::of(&desk.campaign()).list();
    let kept = backups.iter().filter(|backup| fs::read_to_string(&backup.path).unwrap() == old);
    assert_eq!(Vec::from_iter(kept.map(|backup| backup.number)), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
    holds(&desk.ok(&["backups"]), &["10  before the upgrade"]);
    holds(&desk.ok(&["restore", "1"]), &["Restored backup 1"]);
}

#[test]
fn a_format_1_campaign_is_not_written_over_until_it_has_a_backup() {
    let (desk, old) = (Desk::empty(), include_str!("../formats/1/campaigns/format-one.ron"));
    desk.write("campaigns/abbey.ron", old);
    desk.write("campaigns/abbey.ron.backups", "");
    holds(&desk.refused(&["do", "advance 1h"]), &["abbey.ron.backups"]);
    assert_eq!(desk.saved(), old);
}

#[test]
fn an_action_costs_the_history_no_more_for_a_large_roster() {
    let cost = |roster: &str| {
        let desk = Desk::new();
        desk.ok(&["do", HROALD, roster]);
        let size = || HistoryFile::path_of(&desk.campaign()).metadata().unwrap().len();
        let before = size();
        desk.ok(&["do", &"rest Hroald\nrest Hroald off\n".repeat(200)]);
        size() - before
    };
    let (few, many) = (cost("add Serf count=2"), cost("add Serf count=1000"));
    assert!(many < few * 5 / 4, "{few} bytes, against {many}");
}

#[test]
fn a_deleted_campaign_offers_its_last_state_and_carries_on_with_its_history() {
    let desk = Desk::fevered();
    let whole = desk.saved();
    desk.ok(&["new", "Crypt"]);
    fs::remove_file(desk.campaign()).unwrap();
    holds(&desk.ok(&["--campaign", "abbey", "backups"]), &["2  day 4 at 08:00 after “3 days"]);
    holds(&desk.refused(&["--campaign", "abbey", "do", "add Pippa"]), &["missing", "restore 2"]);
    desk.ok(&["--campaign", "abbey", "restore", "2"]);
    assert_eq!(desk.saved(), whole);
    holds(&desk.ok(&["--campaign", "abbey", "do", "undo"]), &["Undid: 3 days"]);
}

#[test]
fn looking_at_backups_or_restoring_them_destroys_none() {
    let desk = Desk::new();
    (0..8).for_each(|_| _ = desk.ok(&["do", "advance 1d"]));
    let backups = Backups::of(&desk.campaign()).list();
    for backup in backups.iter().cycle().take(14) {
        let path = backup.path.to_str().unwrap();
        desk.ok(&["--file", path, "status"]);
        holds(&desk.refused(&["--file", path, "do", "add Pippa"]), &["is a backup"]);
        desk.ok(&["restore", &backup.number.to_string()]);
    }
    assert!(backups.iter().all(|backup| backup.path.exists()));
    holds(&last_label(&desk), &["restored backup"]);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_at_any_point_of_a_save_loses_no_saved_action() {
    let desk = Desk::fevered();
    let mut names = vec!["Hroald".to_owned()];
    for blocks in 1..40 {
        let script =
            format!(r#"trap '' XFSZ; ulimit -f {blocks}; exec "$0" do 'add Monk{blocks}'"#);
        let ran = desk.program("sh").args(["-c", &script, crate::desk::BINARY]).output().unwrap();
        names.extend(ran.status.success().then(|| format!("Monk{blocks}")));
        assert_eq!(desk.names(), names);
        // With room again, whatever the history lacks is taken in.
        desk.ok(&["history"]);
    }
    assert!((2..39).contains(&names.len()), "some saves fail and some do not");
    while names.len() > 1 {
        desk.ok(&["do", "undo"]);
        names.pop();
        assert_eq!(desk.names(), names);
    }
}
