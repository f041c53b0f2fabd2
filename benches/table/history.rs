//! A campaign with 50,000 actions behind it, against the same campaign with none.

use std::path::Path;
use std::time::Duration;

use plaguebook::campaign::RunOptions;
use plaguebook::dice::Stream;
use plaguebook::store::{HistoryFile, Home};
use plaguebook::tui::Screen;
use tempfile::TempDir;

use crate::campaigns;
use crate::driver::{self, Driver};
use crate::pty::{Pty, plaguebook, size};
use crate::screen::{peak_memory, terminal};
use crate::support::Table;
use crate::timing::{Samples, head, ms, row, time};

const ACTIONS: usize = 50_000;

fn opened(home: &Path) -> (plaguebook::store::CampaignFile, Table) {
    let home = Home::at(home);
    let (file, campaign) = home.open(&home.current().unwrap()).unwrap();
    (file, Table { campaign, ..Table::new(0) })
}

fn megabytes(path: &Path) -> String {
    format!("{:.1}", path.metadata().unwrap().len() as f64 / 1e6)
}

/// The same play as the other benchmarks', with every action kept.
fn played() -> (TempDir, Table) {
    let home = campaigns::home(campaigns::cast(30).campaign.snapshot());
    let ((mut file, mut table), mut dice) = (opened(home.path()), Stream::new(4));
    while table.campaign.step().number < ACTIONS {
        campaigns::play_a_day(&mut table, &mut dice);
    }
    file.save(table.campaign.present()).unwrap();
    (home, table.clone())
}

pub fn long() {
    let (home, table) = played();
    let homes = [campaigns::home(table.campaign.snapshot()), home];
    let lines = format!("30 creatures, {} lines", table.campaign.log().len());
    head(&[&lines, "No history", "50,000 actions"]);
    let paths = homes.each_ref().map(|home| Home::at(home.path()).current().unwrap());
    row("The campaign file, MB", paths.each_ref().map(|path| megabytes(path)));
    row(
        "The history file, MB",
        paths.each_ref().map(|path| megabytes(&HistoryFile::path_of(path))),
    );
    let first_frame = |home: &TempDir| {
        let launch = || {
            let mut pty = Pty::spawn(plaguebook(home.path()), size(120, 36));
            pty.expect("? help");
            pty
        };
        Samples::of(15, || time(launch)).median()
    };
    row("Launch to first frame, ms", homes.each_ref().map(first_frame));

    // Each from a fresh opening, so that nothing of the history is in memory.
    let (dice, days) = (&mut Stream::new(1), table.campaign.state().now().day() as u32);
    let mut cold = |name, from: &str, line: &dyn Fn(&mut Stream) -> String| {
        let samples = Samples::of(20, || {
            let (mut file, mut table) = opened(homes[1].path());
            if !from.is_empty() {
                file.save(table.run(from, "").campaign.present()).unwrap();
                drop(file);
                (file, table) = opened(homes[1].path());
            }
            let line = line(dice);
            let took = time(|| table.attempt(&line, RunOptions::default()).unwrap());
            if !from.is_empty() {
                file.save(table.run(&format!("rewind {ACTIONS}"), "").campaign.present()).unwrap();
            }
            took
        });
        row(name, ["-".into(), format!("{} / {}", samples.median(), ms(samples.percentile(100)))]);
    };
    let any = |dice: &mut Stream| format!("rewind {}", dice.die(ACTIONS as u32));
    cold("Undo into the last sitting, ms: median / worst", "", &|_| "undo".into());
    cold("Rewind to any action", "", &any);
    cold("Rewind to any day", "", &|dice| format!("rewind day {}", dice.die(days)));
    cold("From the first action to any other", "rewind 1", &any);

    let mut seats = homes
        .each_ref()
        .map(|home| Driver::open(Home::at(home.path()), Screen::Campaign(None), terminal()));
    let keys = [
        ("Advance a day", "", "d", "u"),
        ("Undo a day", "d", "u", ""),
        ("Open the history", "", "H", "<esc>"),
    ];
    for (name, before, key, after) in keys {
        let cells = seats.each_mut().map(|seat| {
            let samples = Samples::of(40, || {
                seat.press(before).settle();
                let took = time(|| seat.answer(driver::keys(key).remove(0)));
                seat.press(after);
                took
            });
            samples.median()
        });
        row(&format!("{name}, ms from key to frame"), cells);
    }
}

pub fn crowd() {
    let home = campaigns::home(
        Table::new(1).run("add Serf count=3000 group=Town", "").campaign.snapshot(),
    );
    let mut pty = Pty::spawn(plaguebook(home.path()), size(120, 36));
    pty.expect("? help");
    // As fast as the screen takes them, so that the saver falls behind.
    for _ in 0..500 {
        pty.send("b");
        while pty.read(Duration::from_millis(5)) {}
    }
    pty.send("d").expect("Day 2").expect("✓ saved");
    let history = HistoryFile::path_of(&Home::at(home.path()).current().unwrap());
    head(&["500 orders to 3,000 creatures", "MB"]);
    row("Peak memory on the screen", [peak_memory(&pty).unwrap_or("-".into())]);
    row("The history file", [megabytes(&history)]);
}
