//! The full screen, at 120x36.

use std::io::{self, Sink};
use std::time::Duration;

use plaguebook::campaign::RunOptions;
use plaguebook::store::Home;
use plaguebook::tui::Screen;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Paragraph};
use ratatui::{Terminal, TerminalOptions, Viewport};
use tempfile::TempDir;

use crate::campaigns::{self, TITLES};
use crate::driver::{self, Driver};
use crate::pty::{Pty, plaguebook, size};
use crate::support::Table;
use crate::timing::{Samples, head, ms, row, time};

type Backend = CrosstermBackend<Sink>;

/// Frames are drawn, compared and encoded as for a terminal, and then thrown away.
pub fn terminal() -> Terminal<Backend> {
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, 120, 36)) };
    Terminal::with_options(CrosstermBackend::new(io::sink()), options).unwrap()
}

fn seats() -> [(Driver<Backend>, TempDir); 3] {
    campaigns::all().map(|snapshot| {
        let home = campaigns::home(&snapshot);
        (Driver::open(Home::at(home.path()), Screen::Campaign(None), terminal()), home)
    })
}

/// The process's peak resident memory, where the system tells it.
pub fn peak_memory(pty: &Pty) -> Option<String> {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", pty.child.process_id()?)).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    let kilobytes: f64 = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(format!("{:.1}", kilobytes / 1024.0))
}

pub fn start() {
    let homes = campaigns::all().map(|snapshot| campaigns::home(&snapshot));
    let spawn = |home: &TempDir| Pty::spawn(plaguebook(home.path()), size(120, 36));
    let until = |words: &str, home: &TempDir, arguments: &[&str]| {
        let mut command = plaguebook(home.path());
        command.args(arguments);
        let launch = || {
            let mut pty = Pty::spawn(command.clone(), size(120, 36));
            pty.expect(words);
            pty
        };
        Samples::of(30, || time(launch)).median()
    };
    head(&["The real binary in a pty", TITLES[0], TITLES[1], TITLES[2]]);
    row(
        "Floor: launch to `--version`, ms",
        homes.each_ref().map(|home| until("plaguebook", home, &["-V"])),
    );
    row("Launch to first frame, ms", homes.each_ref().map(|home| until("? help", home, &[])));
    let played = |home| {
        let mut pty = spawn(home);
        for keys in ["d", "d", "l", "l", "h", "u", "f", "f"] {
            pty.send(keys);
            while pty.read(Duration::from_millis(300)) {}
        }
        peak_memory(&pty).unwrap_or("-".into())
    };
    row("Peak memory in play, MB", homes.each_ref().map(played));
}

pub fn keys() {
    // What leads up to the key, the key that is timed, and what puts things back.
    let keys = [
        ("Move the selection", "", "j", "k"),
        ("Scroll the log", "<backtab>", "<pageup>", "<esc>"),
        ("Advance an hour", "", "h", "u"),
        ("Advance a day", "", "d", "u"),
        ("Undo a day", "d", "u", ""),
        ("Bed rest", "", "b", "u"),
        ("Open the edit form", "", "e", "<esc>"),
        ("Open the expose picker", "", "x", "<esc>"),
        ("Type in it", "x", "f", "<esc>"),
        ("The same among PF1's 157", ":prefer pf1<enter>x", "f", "<esc>u"),
        ("Expose", "xmindfire", "<enter>", "u"),
        ("Open the treatments", "", "t", "<esc>"),
        ("Open the spells", "", "c", "<esc>"),
        ("Open the orders", "", "o", "<esc>"),
        ("Open the forecast", "", "f", "<esc>"),
        ("Open the library", "", "l", "<esc>"),
        ("Open the players' view", "", "p", "p"),
        ("Type in the palette", ":", "r", "<esc>"),
        ("Type in a log search", "/", "z", "<esc>"),
    ];
    head(&["Key to frame, ms: median / 99th", TITLES[0], TITLES[1], TITLES[2]]);
    let spread =
        |samples: Samples| format!("{} / {}", samples.median(), ms(samples.percentile(99)));
    let (mut bare, mut frames) = (terminal(), 0..);
    let floor = spread(Samples::of(300, || {
        let text = format!("frame {:?}", frames.next());
        time(|| {
            bare.draw(|frame| {
                frame.render_widget(Paragraph::new(text).block(Block::bordered()), frame.area())
            })
            .map(drop)
        })
    }));
    row("Floor: a bare ratatui frame", [&floor; 3]);
    let mut seats = seats();
    for (name, before, key, after) in keys {
        let cells = seats.each_mut().map(|(seat, _)| {
            spread(Samples::of(200, || {
                seat.press(before);
                // Faster than any hand, and saves and forecasts still run behind it.
                std::thread::sleep(Duration::from_millis(2));
                let event = driver::keys(key).remove(0);
                let took = time(|| seat.answer(event));
                seat.app.work();
                seat.press(after).press("gj");
                took
            }))
        });
        row(name, cells);
    }
    for (name, length) in [("an hour", "1h"), ("a day", "morning")] {
        let cells = seats.each_ref().map(|(seat, _)| {
            let mut table = Table { campaign: seat.app.campaign().clone(), ..Table::new(0) };
            let line = format!("advance {length}");
            spread(Samples::of(200, || {
                let took = time(|| {
                    table.attempt(&line, RunOptions { pauses: true, ..RunOptions::default() })
                });
                table.run("undo", "");
                took
            }))
        });
        row(&format!("The engine's share of {name}"), cells);
    }
}

pub fn tasks() {
    head(&["From the key until done, ms", TITLES[0], TITLES[1], TITLES[2]]);
    let mut seats = seats();
    for (seat, home) in &mut seats {
        let path = home.path().join("out");
        seat.press(&format!(":export<enter>roster<enter><ctrl-u>{}<enter>", path.display()));
    }
    let first_odds = seats.each_mut().map(|(seat, _)| {
        let sample = || {
            seat.press("g").settle();
            std::thread::sleep(Duration::from_millis(50));
            time(|| seat.press("j").wait())
        };
        Samples::of(9, sample).median()
    });
    row("First odds in the pane", first_odds);
    let mut task = |name, before: &str, key: &str, after: &str| {
        let cells = seats.each_mut().map(|(seat, home)| {
            let before = before.replace("FILE", &home.path().join("out").to_string_lossy());
            let sample = || {
                seat.press(&before).settle();
                let took = time(|| _ = seat.press(key).settle());
                seat.press(after).settle();
                took
            };
            Samples::of(9, sample).median()
        });
        row(name, cells);
    };
    task("Save, synced to disk", "gN.", "<enter>", "u");
    task("Search the whole log", "/", "z", "<esc>");
    task("Filter the log", "", "F", "<esc>");
    task("Odds in the pane at full precision", "g", "j", "g");
    task("Export a recap", ":export<enter>recap GM", "<enter>", "<esc>");
    task("Export the log", ":export<enter>log", "<enter>", "<esc>");
    task("Import the roster, and save", ":import FILE", "<enter>", "u");
}
