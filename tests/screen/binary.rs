//! The real program on a real terminal.

use std::time::Duration;

use plaguebook::dice::Stream;
use plaguebook::store::{Home, read_campaign};

use crate::pty::{Pty, plaguebook, size};
use crate::seat::{HROALD, home_with};

fn open(home: &tempfile::TempDir) -> Pty {
    Pty::spawn(plaguebook(home.path()), size(80, 24))
}

#[track_caller]
fn assert_restored(pty: &Pty) {
    let screen = pty.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn an_evening_is_played_and_found_again_next_week() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = open(&home);
    pty.expect("Which game")
        .send("\r")
        .expect("disease rules")
        .send("\r")
        .expect("a adds a creature");
    pty.send("aHroald\t\t5\t42\t16\t12\t30\t\t\t\t6\r").expect("42/42");
    // The player calls out a 3, so the bite takes hold whatever the campaign's seed.
    pty.send("xfilth").expect("Hroald catches it").send("\x1b[C\t3\r").expect("hidden");
    // It incubates for at most three days.
    pty.send("4d").expect("shows first symptoms").expect("tell the players");
    // A healer at -20 cannot make the Heal check.
    pty.send("tpoultice -20\r").expect("fails to clean");
    pty.send("Nthe rats came from the crypt\r").expect("the crypt").send("q");
    assert!(pty.finish().success());
    assert_restored(&pty);

    let mut pty = open(&home);
    pty.expect("Filth fever · undiagnosed").expect("the crypt");
    pty.send("cremove dis\r").expect("is cured of filth fever").send("q");
    assert!(pty.finish().success());
    let saved = read_campaign(&Home::at(home.path()).current().unwrap()).unwrap();
    assert!(saved.state.roster[0].cases().is_empty());
}

#[test]
fn a_paste_that_arrives_as_keys_runs_nothing_and_a_held_key_still_does() {
    let block = include_str!("../import/samples/paste-unbracketed.txt");
    for line_end in ["\r", "\n"] {
        let home = home_with(&[HROALD]);
        let mut pty = open(&home);
        pty.expect("Hroald").burst(&block.replace('\n', line_end));
        pty.expect("Filled in").expect("Wren Ashby").send("\r").expect("16/16");
        pty.burst("ddd").expect("Day 4,").send("q");
        assert!(pty.finish().success());
        let saved = read_campaign(&Home::at(home.path()).current().unwrap()).unwrap().state;
        assert_eq!((saved.roster.len(), saved.now().day()), (2, 4));
    }
}

#[test]
fn no_color_leaves_out_colour_but_not_the_selection() {
    let home = home_with(&[HROALD, "infect Hroald filth-fever stage=2"]);
    let mut command = plaguebook(home.path());
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command, size(80, 24));
    let screen = pty.expect("? help").parser.screen();
    let cells = || (0..24).flat_map(|row| (0..80).filter_map(move |col| screen.cell(row, col)));
    assert!(cells().all(|cell| cell.fgcolor() == vt100::Color::Default));
    assert!(cells().any(|cell| cell.inverse()) && cells().any(|cell| cell.bold()));
}

#[test]
fn a_second_instance_is_refused() {
    let home = home_with(&[HROALD]);
    let mut first = open(&home);
    first.expect("Hroald");
    let mut second = open(&home);
    assert_eq!(second.finish().exit_code(), 1);
    assert!(second.text().replace('\n', "").contains("open in another Plaguebook"));
}

#[test]
fn a_terminal_of_one_cell_is_survived() {
    let home = home_with(&[HROALD]);
    let mut pty = open(&home);
    pty.expect("Hroald").master.resize(size(1, 1)).unwrap();
    pty.send("d").read(Duration::from_millis(200));
    pty.master.resize(size(80, 24)).unwrap();
    pty.send("d").expect("Day 3, 08:00").send("q");
    assert!(pty.finish().success());
}

#[cfg(unix)]
mod unix {
    use std::process::Command;

    use plaguebook::store::CampaignFile;

    use super::*;
    use crate::support::Table;

    fn signal(pty: &Pty, name: &str) {
        let pid = pty.child.process_id().unwrap();
        let kill = Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).status();
        assert!(kill.unwrap().success());
    }

    fn saved_day(home: &tempfile::TempDir) -> i64 {
        read_campaign(&Home::at(home.path()).current().unwrap()).unwrap().state.now().day()
    }

    #[test]
    fn a_signal_saves_and_restores_the_terminal() {
        for name in ["TERM", "HUP", "INT"] {
            let home = home_with(&[HROALD]);
            let mut pty = open(&home);
            pty.expect("Hroald").send("d").expect("Day 2,");
            signal(&pty, name);
            assert!(pty.finish().success());
            assert_restored(&pty);
            assert_eq!(saved_day(&home), 2);
        }
    }

    #[test]
    fn closing_the_terminal_ends_the_process() {
        use std::io::Read;

        let home = home_with(&[HROALD]);
        let pair = portable_pty::native_pty_system().openpty(size(80, 24)).unwrap();
        let mut child = pair.slave.spawn_command(plaguebook(home.path())).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 1000]).unwrap();
        drop(pair);
        let ended = (0..6000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            child.try_wait().unwrap()
        });
        assert_eq!(ended.expect("it is still running").signal(), None);
    }

    #[test]
    fn a_kill_at_any_moment_loses_nothing_that_was_shown_as_saved() {
        let kills = if std::env::var_os("PLAGUEBOOK_SOAK").is_some() { 200 } else { 12 };
        let home = home_with(&["add Villager count=30 group=Mill", "infect @Mill srd/shakes"]);
        let dice = &mut Stream::new(7);
        for kill in 0..kills {
            let mut shown_saved = saved_day(&home);
            let mut pty = open(&home);
            pty.expect("✓ saved");
            // On a busy machine no save might otherwise be quick enough to be put to the test.
            if kill % 3 == 0 {
                shown_saved += 1;
                pty.send("d");
                pty.expect(&format!("Test   Day {shown_saved},"));
                pty.expect("✓ saved");
            }
            for _ in 0..dice.die(12) {
                pty.send("d");
                while pty.read(Duration::from_micros(dice.die(8000).into())) {}
                let header = pty.text().lines().next().unwrap().to_owned();
                let day = header.split_once("Day ").and_then(|(_, rest)| rest.split_once(','));
                if let Some((day, _)) = day.filter(|_| header.contains("✓ saved")) {
                    shown_saved = day.parse().unwrap();
                }
            }
            signal(&pty, "KILL");
            pty.finish();
            assert!(saved_day(&home) >= shown_saved);
        }
        let reached = saved_day(&home);
        assert!(reached > 1);
        // Each day was one action, and every one of them can still be undone.
        let path = Home::at(home.path()).current().unwrap();
        let campaign = CampaignFile::lock(&path).unwrap().load().unwrap();
        let mut table = Table { campaign, ..Table::new(0) };
        for day in (1..reached).rev() {
            assert_eq!(table.run("undo", "").campaign.state().now().day(), day);
        }
    }

    #[test]
    fn a_card_is_copied_edited_and_reloaded() {
        let home = home_with(&[HROALD]);
        let editor = home.path().join("editor.sh");
        std::fs::write(
            &editor,
            r#"sed 's/Filth fever 2/Gutter ague/' "$1" >"$1.new"; mv "$1.new" "$1""#,
        )
        .unwrap();
        let mut command = plaguebook(home.path());
        command.env("VISUAL", format!("sh {}", editor.display()));
        let mut pty = Pty::spawn(command, size(80, 24));
        pty.expect("Hroald").send("l/filth fever\re").expect("Gutter ague · Staged");
        pty.send("x").expect("gutter ague");
    }
}
