//! What the reports of 0.1 do not show: orders, names, backups, and faults in an old file.

use std::fs;

use itertools::Itertools;
use plaguebook::campaign::Snapshot;
use plaguebook::library::Library;
use plaguebook::store::format::{self, Flaw};
use plaguebook::store::{Home, homebrew};
use tempfile::TempDir;

use crate::fixtures::{Copy, read, root};
use crate::support::Table;

fn text(name: &str) -> String {
    read(format!("scripted/{name}/campaign.ron"))
}

fn open(name: &str) -> Snapshot {
    format::decode(text(name).as_bytes()).unwrap()
}

#[test]
fn sheets_and_orders_are_as_if_typed_today() {
    for name in ["chronic", "virulence"] {
        let mut table = Table::new(1);
        let script = read(format!("scripted/{name}/script.txt"));
        for line in script.lines().flat_map(|line| line.split("; ")) {
            let verb = line.split(' ').next().unwrap();
            if ["add", "order", "isolate", "care", "course", "immunity"].contains(&verb) {
                table.run(line, "");
            }
        }
        for (old, new) in open(name).state.roster.iter().zip_eq(&table.campaign.state().roster) {
            let (old, new) = (&old.creature, &new.creature);
            let mut orders = old.orders.clone();
            orders.resting_since = None;
            assert_eq!((&old.sheet, &orders), (&new.sheet, &new.orders));
            assert!(new.immunities.iter().all(|immunity| old.immunities.contains(immunity)));
        }
    }
}

#[test]
fn every_disease_that_is_spoken_of_has_a_name() {
    let saved = format::encode(&open("secrets")).unwrap();
    let names = saved.lines().find(|line| line.contains("disease_names")).unwrap();
    // One is only in the log, one is on a weapon, and the last was homebrew that nobody now has.
    for name in ["influenza", "shakes", "st aldrics dance"] {
        assert!(names.contains(&format!(": {name:?}")), "{names}");
    }
}

#[test]
fn old_homebrew_reads_as_the_campaign_s_copy_of_it() {
    let (library, _) = homebrew::load(&Home::at(&root()));
    let table = Table { campaign: open("spells").into(), library: Library::builtin().clone() };
    let copy = &table.patient("Dancer").cases()[0].disease;
    assert_eq!(library.get(copy.id()).unwrap(), copy);
}

fn line_of(text: &str, words: &str) -> usize {
    1 + text.lines().position(|line| line.contains(words)).unwrap()
}

#[test]
fn a_fault_in_old_homebrew_is_given_its_own_line() {
    for (sound, faulty) in [
        ("Int, // the", "Wits, // the"),
        ("Sp(3), /*", "Sp(3000), /*"),
        ("Advised(17)", "Advised(high)"),
        ("say:", "sai:"),
        ("Adviser(-3),", "Adviser(-3) Sp(1),"),
    ] {
        let (folder, text) = (TempDir::new().unwrap(), read("diseases/every-effect.ron"));
        let (path, text) = (folder.path().join("dance.ron"), text.replace(sound, faulty));
        fs::write(&path, &text).unwrap();
        let faults =
            homebrew::check(&Home::at(folder.path()), std::slice::from_ref(&path), |_| None);
        let fault = faults[0].1[0].to_string();
        assert!(fault.contains(&format!("line {}:", line_of(&text, faulty))), "{faulty}: {fault}");
        assert_eq!(read(path), text);
    }
}

/// Over many lines, with comments, and with every `Some` that an author might add.
fn edited_by_hand(text: &str) -> String {
    let text = text.replace(", orders: (", ", // orders\n orders : (\n");
    let text = text.replace(", routines: [", ",\nroutines: [\n").replace("sheet: (", "sheet: (\n");
    text.replace("level: 9", "level: Some(9),\ncl: None")
        .replace("budget: 900", "budget: Some(900)")
}

#[test]
fn a_campaign_that_was_edited_by_hand_opens_the_same() {
    let edited = edited_by_hand(&text("chronic"));
    assert!(format::decode(edited.as_bytes()).unwrap() == open("chronic"));
}

#[test]
fn a_fault_in_an_old_campaign_is_given_its_own_line() {
    for (sound, faulty) in [("since:", "sinse:"), ("trial: Alchemy", "trial: Cookery")] {
        let text = edited_by_hand(&text("chronic")).replacen(sound, faulty, 1);
        let Err(Flaw::Damaged(fault)) = format::decode(text.as_bytes()) else { panic!("{faulty}") };
        assert_eq!(fault.line, line_of(&text, faulty), "{fault}");
    }
}

#[test]
fn an_old_campaign_that_is_cut_short_is_refused() {
    let text = text("secrets");
    for end in (0..text.rfind(')').unwrap()).step_by(97) {
        assert!(matches!(format::decode(&text.as_bytes()[..end]), Err(Flaw::Damaged(_))), "{end}");
    }
}

#[test]
fn an_old_backup_is_restored() {
    let copy = Copy::of("scripted/coma");
    let backups = copy.path().with_added_extension("backups");
    fs::create_dir(&backups).unwrap();
    fs::write(backups.join("7-day-2-at-11.00.ron"), text("secrets")).unwrap();
    copy.call(&["restore", "7"]);
    assert!(format::decode(read(copy.path()).as_bytes()).unwrap() == open("secrets"));
}
