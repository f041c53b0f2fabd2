//! The full screen: a key becomes an action, an action a command, and the state a frame.

mod app;
mod burst;
mod canvas;
mod config;
mod demo;
mod forecaster;
mod input;
pub mod keys;
mod layers;
mod library_cache;
mod main_screen;
mod session;
mod terminal;
mod theme;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

pub use app::App;
use app::Errand;
use color_eyre::eyre::{Result, ensure};
pub use config::{Config, ThemeName};
use crossterm::event::Event;
use terminal::Console;

use crate::games::GameId;
use crate::store::{Home, Saved};

/// Lines of the log that a long task reads between two frames.
const LOG_SLICE: usize = 384;
/// The same, where the lines are only counted and never worded.
const COUNTED_SLICE: usize = 8 * LOG_SLICE;

/// What the screen opens on.
#[derive(Debug)]
pub enum Screen {
    /// The campaign at this path, or else the current one.
    Campaign(Option<PathBuf>),
    Demo(GameId),
}

/// Everything that can wake the screen.
#[derive(Debug)]
pub enum Message {
    Input(Event),
    Saved(Saved),
    /// A forecast has grown sharper.
    Odds,
    /// The terminal is gone, or the process has been told to end.
    Stop,
}

/// Runs the screen until the GM quits.
pub fn run(home: Home, screen: Screen) -> Result<()> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "the full screen needs a terminal; without one use `plaguebook do`, `status` and `log` \
         (see `plaguebook --help`)"
    );
    let (post, inbox) = mpsc::channel();
    let mut app = App::open(home, screen, post.clone())?;
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        app.theme = ThemeName::Plain;
    }
    let shown = show(&mut app, &post, &inbox);
    // Whatever became of the terminal, the campaign is put away first.
    inbox.try_iter().filter(|it| matches!(it, Message::Saved(_))).for_each(|it| app.handle(it));
    if let Some(lack) = app.lack() {
        _ = writeln!(io::stderr(), "plaguebook: {lack}");
    }
    app.close()?;
    Ok(shown?)
}

fn show(app: &mut App, post: &Sender<Message>, inbox: &Receiver<Message>) -> io::Result<()> {
    terminal::forward_signals(post.clone())?;
    let mut console = Console::enter()?;
    let gate = terminal::forward_input(post.clone());
    loop {
        console.draw(|frame| app.draw(frame))?;
        // With nothing left to do, the loop sleeps here.
        let first = if app.work() { None } else { inbox.recv().ok() };
        let mut typed = false;
        for message in first.into_iter().chain(inbox.try_iter()) {
            typed |= matches!(message, Message::Input(_));
            app.handle(message);
        }
        match app.take_errand() {
            Some(Errand::Quit) => return Ok(()),
            Some(Errand::Edit(path)) => {
                drop(console);
                let outcome = edit::edit_file(&path);
                console = Console::enter()?;
                app.edited(&path, outcome);
            }
            None => {}
        }
        if typed {
            _ = gate.send(());
        }
    }
}
