//! Whatever goes wrong with a file, nothing is lost and the message says why.

use std::fs;
use std::sync::mpsc;

use plaguebook::campaign::{Command, RunOptions};
use plaguebook::library::Library;
use plaguebook::store::{Backups, CampaignFile, Error, Saver, read_campaign};

use crate::desk::{Desk, HROALD, encodings, holds};

/// Every call that opens the campaign refuses it, and leaves its bytes alone.
#[track_caller]
fn is_left_alone(desk: &Desk, bytes: &[u8], said: &[&str]) {
    fs::write(desk.campaign(), bytes).unwrap();
    for call in [&["status"][..], &["do", "add Pippa"]] {
        let message = desk.refused(call);
        holds(&message, said);
        holds(&message, &["abbey.ron"]);
    }
    assert_eq!(fs::read(desk.campaign()).unwrap(), bytes);
}

#[test]
fn a_truncated_file_is_left_alone_and_a_backup_puts_it_right() {
    let desk = Desk::fevered();
    let whole = desk.saved();
    let end = whole.rfind(')').unwrap();
    for length in [0, 1, whole.find("roster").unwrap(), end - 40, end] {
        let said = ["damaged at line", "plaguebook restore 2"];
        is_left_alone(&desk, &whole.as_bytes()[..length], &said);
    }
    desk.ok(&["restore", "2"]);
    assert_eq!(desk.saved(), whole);
}

#[test]
fn damage_anywhere_is_placed_by_line() {
    let desk = Desk::fevered();
    let whole = desk.saved();
    for (right, wrong) in [
        ("Infected", "Infekted"),
        (r#""level": "5""#, r#""level": "-5""#),
        ("disease: 0", "disease: 7"),
    ] {
        let line = 1 + whole.lines().position(|line| line.contains(right)).unwrap();
        let damaged = whole.replacen(right, wrong, 1);
        is_left_alone(&desk, damaged.as_bytes(), &[&format!("line {line}:")]);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_alone() {
    let desk = Desk::fevered();
    let newer = desk.saved().replace("version: 2,", "version: 3,");
    for text in [newer.clone(), newer.replace("roster:", "weather: Rain, roster:")] {
        is_left_alone(&desk, text.as_bytes(), &["format 3", "newer"]);
    }
}

#[test]
fn a_file_edited_by_hand_opens_and_is_backed_up() {
    let desk = Desk::fevered();
    let (edited, log) = (desk.saved().replace("Hroald", "Harald"), desk.ok(&["log"]));
    for (_, bytes) in encodings(&edited).into_iter().take(3) {
        fs::write(desk.campaign(), &bytes).unwrap();
        assert_eq!(desk.ok(&["log"]), log.replace("Hroald", "Harald"));
        desk.ok(&["do", "add Pippa"]);
        let backups = Backups::of(&desk.campaign()).list();
        assert!(backups.iter().any(|backup| fs::read(&backup.path).unwrap() == bytes));
    }
}

#[test]
fn a_second_writer_is_refused_but_a_reader_is_not() {
    let desk = Desk::fevered();
    let first = CampaignFile::lock(&desk.campaign()).unwrap();
    for call in [["do", "add Pippa"], ["restore", "1"]] {
        holds(&desk.refused(&call), &["open in another Plaguebook"]);
    }
    assert_eq!(desk.names(), ["Hroald"]);
    holds(&desk.ok(&["log"]), &["filth fever"]);
    drop(first);
}

#[test]
fn writers_that_race_lose_nothing_that_they_reported() {
    let desk = &Desk::new();
    let added: Vec<_> = std::thread::scope(|scope| {
        let add = |n| scope.spawn(move || (n, desk.run(&["do", &format!("add Monk{n}")])));
        let calls: Vec<_> = (0..8).map(add).collect();
        let ran = calls.into_iter().map(|call| call.join().unwrap());
        ran.filter(|(_, ran)| ran.code == Some(0)).map(|(n, _)| format!("Monk{n}")).collect()
    });
    assert!(!added.is_empty());
    assert_eq!(itertools::sorted(desk.names()).collect::<Vec<_>>(), added);
}

#[test]
fn a_file_changed_while_open_is_not_overwritten_and_both_versions_survive() {
    let desk = Desk::fevered();
    let mut file = CampaignFile::lock(&desk.campaign()).unwrap();
    let ours = file.load().unwrap();
    let theirs = desk.saved().replace("Hroald", "Harald");
    fs::write(desk.campaign(), &theirs).unwrap();
    assert!(matches!(file.save(ours.present()), Err(Error::Changed(_))));
    assert_eq!(desk.saved(), theirs);

    file.replace(ours.snapshot().clone(), "kept ours".into()).unwrap();
    assert_eq!(desk.names(), ["Hroald"]);
    let backups = Backups::of(&desk.campaign()).list();
    assert!(backups.iter().any(|backup| fs::read_to_string(&backup.path).unwrap() == theirs));
}

#[test]
fn a_failed_save_is_reported_and_tried_again() {
    let desk = Desk::new();
    let mut file = CampaignFile::lock(&desk.campaign()).unwrap();
    let (mut campaign, original) = (file.load().unwrap(), desk.saved());
    campaign
        .execute(&Command::Contagion(false), Library::builtin(), RunOptions::default())
        .unwrap();
    fs::write(desk.campaign(), "half synced").unwrap();

    let (post, reports) = mpsc::channel();
    let saver = Saver::spawn(file, move |saved| _ = post.send(saved));
    saver.save(1, campaign.present().clone());
    assert!(reports.recv().unwrap().outcome.is_err());
    fs::write(desk.campaign(), original).unwrap();
    saver.finish().1.unwrap();
    assert_eq!(read_campaign(&desk.campaign()).unwrap(), *campaign.snapshot());
}

#[test]
fn backups_are_bounded_and_a_restore_can_be_taken_back() {
    let desk = Desk::new();
    desk.ok(&["do", HROALD]);
    (0..25).for_each(|_| _ = desk.ok(&["do", "advance 1d"]));
    let listed = desk.ok(&["backups"]);
    // The five latest, the first, and one more if the hour turned during the test.
    assert!((6..=7).contains(&listed.lines().count()), "{listed}");
    let number = |listed: &str, label| {
        let line = listed.lines().find(|line| line.contains(label)).unwrap();
        line.split_whitespace().next().unwrap().to_owned()
    };
    holds(&desk.ok(&["restore", &number(&listed, "day 23")]), &["Day 23"]);
    (0..6).for_each(|_| _ = desk.ok(&["do", "advance 1h"]));
    desk.ok(&["restore", &number(&desk.ok(&["backups"]), "replaced")]);
    assert_eq!(desk.json(&["status"])["elapsed_seconds"], 25 * 86_400);
    holds(&desk.refused(&["restore", "999"]), &["no backup 999"]);
}

#[test]
fn backups_of_one_day_are_told_apart_by_their_last_action() {
    let desk = Desk::new();
    for line in ["advance 90m", "add Pippa", "advance 1h"] {
        desk.ok(&["do", line]);
    }
    holds(
        &desk.ok(&["backups"]),
        &["day 1 at 09:30 after “1 hour", "day 1 at 09:30 after “added Pippa”"],
    );
}

#[test]
fn a_read_only_file_is_respected() {
    let desk = Desk::fevered();
    let mut permissions = desk.campaign().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.campaign(), permissions).unwrap();
    holds(&desk.refused(&["do", "add Pippa"]), &["cannot save", "read-only"]);
    assert_eq!(desk.names(), ["Hroald"]);
}

#[test]
fn what_a_killed_save_left_behind_is_swept_up() {
    let desk = Desk::new();
    let files = ["campaigns/.abbey.ron.aB3xYz", "campaigns/.abbey.ron.backup"];
    files.iter().for_each(|file| desk.write(file, "("));
    desk.ok(&["do", HROALD]);
    assert_eq!(files.map(|file| desk.path(file).exists()), [false, true]);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use plaguebook::store::CampaignFile;

    use crate::desk::{BINARY, Desk, Ran, holds};

    #[test]
    fn a_save_that_runs_out_of_room_changes_nothing() {
        let desk = Desk::fevered();
        let files = || desk.path("campaigns").read_dir().unwrap().count();
        let before = (desk.saved(), files());
        let mut cramped = desk.program("sh");
        cramped.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" do 'add Pippa'"#, BINARY]);
        let ran = Ran::of(&mut cramped.into());
        assert_eq!(ran.out, "");
        holds(&ran.refusal(), &["cannot save", "abbey.ron"]);
        assert_eq!((desk.saved(), files()), before);
    }

    #[test]
    fn a_folder_that_cannot_be_written_can_still_be_read() {
        const NOBODY: u32 = 65_534;
        let desk = Desk::fevered();
        let chmod = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        chmod(desk.path(""), 0o755);
        chmod(desk.campaign(), 0o644);
        chmod(desk.path("campaigns"), 0o555);
        let mut shell = desk.program(BINARY);
        // No permission stops root, and another user may not reach the build folder.
        if desk.root().metadata().unwrap().uid() == 0 {
            assert!(desk.program("cp").args([BINARY, "."]).status().unwrap().success());
            shell = desk.program(desk.path("plaguebook"));
            shell.uid(NOBODY);
        }
        shell.args(["do", "add Pippa"]);
        holds(&Ran::of(&mut shell.into()).refusal(), &["abbey.ron", "Permission denied"]);
        assert_eq!(desk.names(), ["Hroald"]);
        chmod(desk.path("campaigns"), 0o755);
    }

    #[test]
    fn a_symlink_is_written_through_and_shares_its_targets_lock() {
        let desk = Desk::fevered();
        let real = desk.path("synced.ron");
        fs::rename(desk.campaign(), &real).unwrap();
        fs::set_permissions(&real, Permissions::from_mode(0o600)).unwrap();
        symlink(&real, desk.campaign()).unwrap();
        desk.ok(&["do", "add Pippa"]);
        assert!(desk.campaign().is_symlink());
        assert_eq!(real.metadata().unwrap().mode() & 0o777, 0o600);
        holds(&desk.ok(&["--file", "synced.ron", "status"]), &["Pippa"]);

        let _held = CampaignFile::lock(&real).unwrap();
        holds(&desk.refused(&["do", "add Osric"]), &["open in another"]);
    }

    #[test]
    fn a_link_to_a_missing_drive_is_not_replaced_by_a_new_campaign() {
        let desk = Desk::new();
        fs::remove_file(desk.campaign()).unwrap();
        symlink(desk.path("unplugged/abbey.ron"), desk.campaign()).unwrap();
        holds(&desk.refused(&["do", "add Pippa"]), &["abbey.ron"]);
        assert!(desk.campaign().is_symlink());
    }
}
