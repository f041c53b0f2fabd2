//! A GM's seat: the app on a screen in memory, over a home folder of its own.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use plaguebook::campaign::{Patient, State};
use plaguebook::games::GameId;
use plaguebook::store::Home;
use plaguebook::tui::Screen;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::driver::Driver;
use crate::support::Table;

pub const HROALD: &str = "add Hroald level=5 hp=42 fort=6 will=1 str=16 dex=12 con=14";
pub const OSRIC: &str = "add Osric level=5 hp=31 fort=5 will=7 wis=16 heal=11";

pub struct Seat {
    driver: Driver<TestBackend>,
    pub folder: TempDir,
}

/// A home whose one campaign prefers Staged and has had these lines run.
pub fn home_with(lines: &[&str]) -> TempDir {
    let mut table = Table::new(1);
    ["prefer staged"].iter().chain(lines).for_each(|line| _ = table.run(line, ""));
    let folder = TempDir::new().unwrap();
    Home::at(folder.path()).create(table.campaign.snapshot()).unwrap();
    folder
}

impl Seat {
    pub fn at(folder: TempDir, screen: Screen) -> Self {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { driver: Driver::open(Home::at(folder.path()), screen, terminal), folder }
    }

    pub fn with(lines: &[&str]) -> Self {
        Self::at(home_with(lines), Screen::Campaign(None))
    }

    pub fn demo() -> Self {
        Self::at(TempDir::new().unwrap(), Screen::Demo(GameId::D35))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.driver.press(keys);
        self
    }

    pub fn settle(&mut self) -> &mut Self {
        self.driver.settle();
        self
    }

    pub fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let mut text = String::new();
        for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
            let mut line = String::new();
            // A wide letter covers the cell after its own.
            while let Some(cell) = row.get(line.width()) {
                line += if cell.symbol().width() == 0 { " " } else { cell.symbol() };
            }
            text += &(line.trim_end().replace('\u{a0}', " ") + "\n");
        }
        text
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "“{words}” is not in\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "“{words}” is in\n{}", self.text());
        self
    }

    pub fn state(&self) -> &State {
        self.app.campaign().state()
    }

    #[track_caller]
    pub fn patient(&self, name: &str) -> &Patient {
        self.state().roster.iter().find(|patient| patient.creature.name() == name).unwrap()
    }

    pub fn file(&self) -> PathBuf {
        Home::at(self.folder.path()).current().unwrap()
    }

    /// Quits as a signal would, and gives back the home folder with how the last save went.
    pub fn leave(self) -> (TempDir, color_eyre::Result<()>) {
        (self.folder, self.driver.app.close())
    }
}

impl Deref for Seat {
    type Target = Driver<TestBackend>;

    fn deref(&self) -> &Self::Target {
        &self.driver
    }
}

impl DerefMut for Seat {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.driver
    }
}
