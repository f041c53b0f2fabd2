//! The history screen, and picking up where play left off.

use std::fs;

use plaguebook::store::{Backups, HistoryFile, Home};
use plaguebook::tui::Screen;

use crate::seat::{HROALD, OSRIC, Seat, home_with};

fn next_week(seat: Seat) -> Seat {
    let (folder, closed) = seat.leave();
    closed.unwrap();
    let mut seat = Seat::at(folder, Screen::Campaign(None));
    seat.settle();
    seat
}

#[test]
fn a_removal_is_undone_in_a_later_sitting() {
    let mut seat = Seat::with(&[HROALD, OSRIC]);
    seat.press("<delete>").hides("42/42");
    next_week(seat).press("u").shows("Undid: removed Hroald").shows("42/42");
}

#[test]
fn the_history_previews_an_action_and_enter_goes_there() {
    let mut seat = Seat::with(&[HROALD, OSRIC]);
    seat.press("d<delete>");
    let mut seat = next_week(seat);
    seat.press("3dH").shows("removed Hroald").shows("▸3 Day 5 08:00 3 days").hides("42/42");
    assert_eq!(
        seat.text().lines().filter(|line| line.contains(", ") && line.contains(" 20")).count(),
        2
    );
    seat.press("kk").settle().shows("After 1").shows("42/42");
    assert_eq!(seat.state().now().day(), 5);
    seat.press("<enter>").shows("Rewound to action 1").shows("Day 2, 08:00").shows("42/42");
    seat.press("H").shows("↶ removed Hroald").press("<esc>u").shows("Day 5, 08:00");
}

#[test]
fn opening_shows_the_last_digest_the_pause_and_what_is_due() {
    let mut seat = Seat::with(&[HROALD, "infect Hroald srd/shakes"]);
    seat.press("9d").shows("Paused: Hroald").press("b");
    let mut seat = next_week(seat);
    seat.resize(120, 36).shows("── previously").shows("› Hroald").shows("† next: Hroald");
    seat.shows("Paused: Hroald shows first symptoms").press("<enter>").hides("previously");
    assert!(seat.state().now().day() > 2);
}

#[test]
fn a_backup_that_cannot_be_made_stays_in_the_header() {
    let mut seat = Seat::with(&[HROALD]);
    let backups = Backups::of(&seat.file());
    fs::write(backups.folder(), "").unwrap();
    seat.press("d").settle().shows("no backup could be made");
    seat.press("d").settle().shows("saved, but no backup").hides("could be made");
    fs::remove_file(backups.folder()).unwrap();
    seat.press("d").settle().shows("✓ saved");
    assert_eq!(backups.list().len(), 1);
}

#[test]
fn a_history_deleted_during_play_is_written_again() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("d").settle();
    fs::remove_file(HistoryFile::path_of(&seat.file())).unwrap();
    seat.press("d");
    next_week(seat).press("2u").shows("Day 1, 08:00");
}

#[test]
fn a_missing_campaign_is_put_back_from_the_menu() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("3dCnew<enter>Salt Road<enter><enter>srd<enter>Ctest<enter>");
    let file = seat.file();
    let (folder, _) = seat.leave();
    fs::remove_file(file).unwrap();
    let mut seat = Seat::at(folder, Screen::Campaign(None));
    seat.press("put back<enter>").shows("Hroald").shows("Day 4, 08:00");
}

#[test]
fn a_backup_opens_to_be_looked_at_and_is_not_changed() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("d").settle();
    let backup = Backups::of(&seat.file()).list().remove(0).path;
    let (before, (folder, _)) = (fs::read(&backup).unwrap(), seat.leave());
    let mut seat = Seat::at(folder, Screen::Campaign(Some(backup.clone())));
    seat.shows("This is a backup").press("d").settle();
    assert_eq!(fs::read(backup).unwrap(), before);
}

#[test]
fn a_config_that_bound_the_historys_key_keeps_it() {
    let folder = home_with(&[HROALD]);
    fs::write(Home::at(folder.path()).config(), r#"(keys: { "hour": ["H"] })"#).unwrap();
    let mut seat = Seat::at(folder, Screen::Campaign(None));
    seat.press("H").shows("09:00").press(":history<enter>").shows("╭ History");
}
