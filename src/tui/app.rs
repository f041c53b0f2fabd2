//! The table, and the stack of layers open over it. It needs no terminal, so tests drive it whole.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use color_eyre::eyre::Result;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};

use super::canvas::Canvas;
use super::input::Input;
use super::layers::{self, Flow, Layer};
use super::library_cache::LibraryCache;
use super::main_screen::{MainScreen, footer};
use super::session::{Session, Status};
use super::{Message, demo};
use crate::campaign::Campaign;
use crate::store::{self, Backups, Home};
use crate::tui::{Config, Screen, ThemeName};

/// What only the owner of the terminal can do.
#[derive(Debug)]
pub(super) enum Errand {
    Quit,
    Edit(PathBuf),
}

pub struct App {
    screen: MainScreen,
    layers: Vec<Box<dyn Layer>>,
    pub(super) theme: ThemeName,
    errand: Option<Errand>,
}

impl App {
    /// Opens a campaign. Saves and forecasts report through `post`, for [`Self::handle`].
    pub fn open(home: Home, opening: Screen, post: Sender<Message>) -> Result<Self> {
        let mut library_cache = LibraryCache::load(&home);
        let config = home.config().exists().then(|| Config::load(&home.config()));
        let config =
            config.and_then(|read| read.map_err(|fault| library_cache.faults.push(fault)).ok());
        let Config { theme, keys } = config.unwrap_or_default();
        let mut layers = Vec::new();
        let missing = match (&opening, home.resume()) {
            (Screen::Campaign(None), Err(store::Error::Missing { path, .. })) => Some(path),
            _ => None,
        };
        let current =
            || if missing.is_some() { home.list().into_iter().next() } else { home.current() };
        let mut is_backup = false;
        let (campaign, file) = match opening {
            Screen::Demo(game) => (demo::campaign(game, &library_cache.library)?, None),
            Screen::Campaign(path) => match path.or_else(current) {
                Some(path) if Backups::holds(&path) => {
                    is_backup = true;
                    (store::read_campaign(&path)?.into(), None)
                }
                Some(path) => home.open(&path).map(|(file, campaign)| (campaign, Some(file)))?,
                None => {
                    layers.push(layers::campaigns::games());
                    let campaign = Campaign::new(Home::FIRST_CAMPAIGN, rand::random());
                    let mut file = home.create(campaign.snapshot())?;
                    (file.load()?, Some(file))
                }
            },
        };
        layers.extend(layers::page::faults(&library_cache.faults));
        let session = Session::new(campaign, file, post.clone());
        let mut screen = MainScreen::new(home, library_cache, keys, session, post);
        if let Some(path) = missing {
            // The menu takes the first keys, which were meant for the other campaign.
            layers.push(layers::campaigns::menu(&screen));
            screen.refuse(format_args!("the campaign last played, {}, is missing", path.display()));
        }
        if is_backup {
            screen.session.throwaway = "backup";
            screen.tell("This is a backup, and nothing done to it here is saved.");
        }
        Ok(Self { screen, layers, theme, errand: None })
    }

    pub fn campaign(&self) -> &Campaign {
        self.screen.session.campaign()
    }

    pub fn handle(&mut self, message: Message) {
        match message {
            Message::Input(event) => Input::of(event).iter().for_each(|input| self.input(input)),
            Message::Saved(saved) => {
                self.screen.session.hear(saved);
                self.screen.warn();
            }
            Message::Odds => {}
            Message::Stop => self.errand = Some(Errand::Quit),
        }
    }

    fn input(&mut self, input: &Input) {
        if input.is_control('c') {
            self.errand = Some(Errand::Quit);
        }
        if self.errand.is_some() {
            return;
        }
        self.screen.notice = None;
        let flow = match self.layers.last_mut() {
            Some(layer) => layer.input(input, &mut self.screen),
            None => self.screen.input(input),
        };
        self.follow(flow);
    }

    fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Stay => {}
            Flow::Back => _ = self.layers.pop(),
            Flow::Done => self.layers.clear(),
            Flow::Open(layer) => self.layers.push(layer),
            Flow::Swap(layer) => {
                self.layers.pop();
                self.layers.push(layer);
            }
            Flow::Perform(action) => {
                self.layers.clear();
                let flow = self.screen.perform(action, 1);
                self.follow(flow);
            }
            Flow::Edit(path) => self.errand = Some(Errand::Edit(path)),
            Flow::Quit => self.errand = Some(Errand::Quit),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let rows = [Constraint::Fill(1), Constraint::Length(1)];
        let (whole, [body, foot]) = (frame.area(), Layout::vertical(rows).areas(frame.area()));
        let mut canvas = Canvas::new(frame.buffer_mut(), self.theme);
        // A layer shows over the table or over the nearest whole-screen layer, and no others.
        let top = self.layers.len().checked_sub(1);
        let ground = self.layers.iter().rposition(|layer| layer.fills_screen());
        if ground.is_none() {
            self.screen.draw(&mut canvas, body);
        }
        for place in ground.into_iter().chain(top.filter(|top| Some(*top) != ground)) {
            canvas.cursor = None;
            self.layers[place].draw(&mut canvas, body, &self.screen);
        }
        match (self.screen.notice.clone(), self.layers.last()) {
            (Some(notice), _) => footer::draw_notice(&mut canvas, whole, notice),
            (None, Some(layer)) => footer::draw_hints(&mut canvas, foot, layer.hints(&self.screen)),
            (None, None) => footer::draw(&mut canvas, foot, &self.screen),
        }
        if let Some(cursor) = canvas.cursor {
            frame.set_cursor_position(cursor);
        }
        self.screen.forecaster.end_frame();
    }

    /// Follows each frame: starts saves and forecasts, does a slice of any long task, and says
    /// whether there was one.
    pub fn work(&mut self) -> bool {
        self.screen.work() | self.layers.last_mut().is_some_and(|layer| layer.work(&self.screen))
    }

    /// Whether a save or a forecast has yet to report.
    pub fn is_waiting(&self) -> bool {
        self.screen.forecaster.is_busy() || matches!(self.screen.session.status(), Status::Saving)
    }

    /// Whether the GM has asked to quit, or for an editor. Asking forgets it.
    pub fn wants_out(&mut self) -> bool {
        self.take_errand().is_some()
    }

    pub(super) fn take_errand(&mut self) -> Option<Errand> {
        self.errand.take()
    }

    /// Reads the library again after the editor has had one of its files.
    pub(super) fn edited(&mut self, path: &Path, outcome: io::Result<()>) {
        let faults = self.screen.reload_library();
        self.layers = vec![layers::library::at_file(&self.screen, path)];
        self.layers.extend(faults);
        if let Err(cause) = outcome {
            let path = path.display();
            self.screen
                .refuse(format_args!("the editor failed ({cause}); set EDITOR, or open {path}"));
        }
    }

    /// What the last save could not do beside the campaign.
    pub(super) fn lack(&self) -> Option<String> {
        let Status::Lacking(lack) = self.screen.session.status() else { return None };
        Some(format!("the campaign is saved, but with {lack}"))
    }

    /// Waits for the last save.
    pub fn close(self) -> Result<()> {
        self.screen.session.close()
    }
}
