//! Campaigns, backups, imports, exports and settings, from inside the screen.

use std::fs;

use plaguebook::library::template;
use plaguebook::rulesets::RulesetId;
use plaguebook::store::{Backups, Home, read_campaign};
use plaguebook::tui::Screen;

use crate::seat::{HROALD, Seat, home_with};

#[test]
fn campaigns_are_started_and_switched() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("dCnew<enter>Salt Road<enter><enter>srd<enter>").shows("Salt Road").hides("Hroald");
    seat.press("aMara<enter>Ctest<enter>").shows("Hroald").shows("Day 2");
    seat.press("Csalt<enter>").shows("Mara");
}

#[test]
fn a_backup_is_restored_and_what_it_replaced_is_kept() {
    let mut seat = Seat::with(&[HROALD]);
    seat.press("d").settle().press("d").settle();
    assert_eq!(Backups::of(&seat.file()).list().len(), 1, "one for the sitting");
    seat.press(":backups<enter>day 1<enter>").shows("Day 1, 08:00");
    assert_eq!(read_campaign(&seat.file()).unwrap().state.now().day(), 1);
    seat.press(":backups<enter>replaced<enter>").shows("Day 3, 08:00");
}

/// A seat on day 2 whose file another program has rewritten.
fn in_conflict() -> Seat {
    let mut seat = Seat::with(&[HROALD]);
    let theirs = home_with(&["add Stranger"]);
    fs::copy(Home::at(theirs.path()).current().unwrap(), seat.file()).unwrap();
    seat.press("d").settle().shows("not saved: file changed elsewhere");
    seat
}

#[test]
fn quitting_with_a_failed_save_offers_another_place() {
    let mut seat = in_conflict();
    seat.press("q").shows("The campaign is not saved");
    assert!(!seat.app.wants_out());
    let spare = seat.folder.path().join("spare.ron");
    seat.press(&format!("another place<enter><ctrl-u>{}<enter>", spare.display()));
    assert!(seat.app.wants_out());
    assert_eq!(read_campaign(&spare).unwrap().state.now().day(), 2);
    assert!(fs::read_to_string(seat.file()).unwrap().contains("Stranger"));
    let (folder, _) = seat.leave();
    Seat::at(folder, Screen::Campaign(Some(spare))).press("u").shows("Day 1, 08:00");
}

#[test]
fn either_side_of_a_conflict_can_be_kept_and_the_other_is_backed_up() {
    for (choice, kept, backed_up) in
        [("keep what", "Hroald", "Stranger"), ("keep the other", "Stranger", "Hroald")]
    {
        let mut seat = in_conflict();
        seat.press(&format!("q{choice}<enter>"));
        assert!(seat.app.wants_out());
        assert!(fs::read_to_string(seat.file()).unwrap().contains(kept));
        let backups = Backups::of(&seat.file()).list();
        let newest = backups.iter().find(|backup| backup.label == "replaced").unwrap();
        assert!(fs::read_to_string(&newest.path).unwrap().contains(backed_up));
        assert_eq!(seat.press("<esc>u").state().roster[0].creature.name(), backed_up);
    }
}

#[test]
fn a_forced_exit_keeps_unsaved_play_among_the_backups() {
    let seat = in_conflict();
    let backups = Backups::of(&seat.file());
    let (_folder, outcome) = seat.leave();
    assert!(outcome.unwrap_err().to_string().contains("plaguebook backups"));
    assert_eq!(backups.read(backups.list()[0].number).unwrap().state.now().day(), 2);
}

#[test]
fn a_roster_goes_out_and_comes_back_and_nothing_is_overwritten_unasked() {
    let mut seat = Seat::with(&[HROALD]);
    let sheet = seat.patient("Hroald").creature.sheet.clone();
    let path = seat.folder.path().join("my party.csv");
    fs::write(&path, "precious").unwrap();
    seat.press(&format!(":export roster<enter>roster<enter><ctrl-u>{}<enter>", path.display()));
    seat.shows("Are you sure?").press("<enter>");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    seat.press("<enter>yes<enter>").shows("Wrote").press("<delete>");
    seat.press(&format!(":import {}<enter>", path.display())).shows("Added 1 creature");
    assert_eq!(seat.patient("Hroald").creature.sheet, sheet);
}

#[test]
fn the_config_rebinds_a_key_and_the_footer_follows() {
    let folder = home_with(&[HROALD]);
    fs::write(Home::at(folder.path()).config(), r#"(keys: { "day": ["z"] })"#).unwrap();
    let mut seat = Seat::at(folder, Screen::Campaign(None));
    seat.shows("z day").press("d").shows("Day 1,").press("z").shows("Day 2,");
}

#[test]
fn faulty_files_are_named_and_the_defaults_stand() {
    let folder = home_with(&[HROALD]);
    let home = Home::at(folder.path());
    fs::write(home.config(), "(keys: {\n\"day\": [\"x\"] })").unwrap();
    fs::create_dir(home.diseases()).unwrap();
    fs::write(home.diseases().join("pox.ron"), "(nmae: \"Pox\")").unwrap();
    let mut seat = Seat::at(folder, Screen::Campaign(None));
    seat.resize(200, 50).shows("pox.ron").shows("line 2").shows("clashes");
    seat.press("<esc>d").shows("Day 2,");
}

#[test]
fn a_failed_save_is_mended_without_quitting() {
    let mut seat = in_conflict();
    seat.shows("! mend the save")
        .press("!keep what<enter>")
        .shows("✓ saved")
        .hides("mend the save");
    assert!(!seat.app.wants_out());
}

#[test]
fn a_file_changed_in_another_window_is_read_again() {
    let mut seat = Seat::with(&[HROALD]);
    let path = Home::at(seat.folder.path()).diseases().join("pox.ron");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, "(name: ").unwrap();
    seat.press("l").shows("left out").press("e");
    assert!(seat.app.wants_out());
    seat.press("<esc>la").shows("mend pox.ron").press("<esc><esc>");

    fs::remove_file(&path).unwrap();
    fs::write(path.with_file_name("mended.ron"), template(RulesetId::Srd)).unwrap();
    seat.press("xnew dis").shows("New disease");
}

#[test]
fn the_library_keeps_the_card_of_a_deleted_disease_while_a_case_runs() {
    let mut table = crate::support::Table::with("srd", "");
    let file = r#"(name: "Bog rot", rules: Srd(dc: 14, incubation: "1 day", damage: [(Dex, "1")], say: "Ow."))"#;
    table.library.add_disease(file, None).unwrap();
    let folder = tempfile::TempDir::new().unwrap();
    Home::at(folder.path())
        .create(table.run("infect Pat bog rot", "").campaign.snapshot())
        .unwrap();
    let mut seat = Seat::at(folder, Screen::Campaign(None));
    seat.press("l").shows("DC 14").shows("Its file is gone");
}
