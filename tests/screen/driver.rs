//! The real app with no terminal, driven by strings of keys such as `xfilth<enter>3d`.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{Event, KeyEvent};
use plaguebook::store::Home;
use plaguebook::tui::keys::Key;
use plaguebook::tui::{App, Message, Screen};
use ratatui::Terminal;
use ratatui::backend::Backend;

pub struct Driver<B: Backend> {
    pub app: App,
    pub terminal: Terminal<B>,
    inbox: Receiver<Message>,
}

/// Each character is a key, and `<name>` is one by its name in the config file.
pub fn keys(mut typed: &str) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(first) = typed.chars().next() {
        let named = typed.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let (name, rest) = named.unwrap_or(typed.split_at(first.len_utf8()));
        let Key(code, modifiers) = Key::parse(name).unwrap();
        events.push(Event::Key(KeyEvent::new(code, modifiers)));
        typed = rest;
    }
    events
}

impl<B: Backend> Driver<B> {
    pub fn open(home: Home, screen: Screen, terminal: Terminal<B>) -> Self {
        let (post, inbox) = mpsc::channel();
        let mut driver = Self { app: App::open(home, screen, post).unwrap(), terminal, inbox };
        driver.draw();
        driver
    }

    pub fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    pub fn send(&mut self, event: Event) {
        self.answer(event);
        self.app.work();
    }

    /// One event, and the frame that answers it.
    pub fn answer(&mut self, event: Event) {
        self.inbox.try_iter().for_each(|message| self.app.handle(message));
        self.app.handle(Message::Input(event));
        self.draw();
    }

    pub fn press(&mut self, typed: &str) -> &mut Self {
        keys(typed).into_iter().for_each(|event| self.send(event));
        self
    }

    /// Waits for the next report of a save or a forecast, and draws it.
    pub fn wait(&mut self) {
        self.app.work();
        self.app.handle(self.inbox.recv_timeout(Duration::from_secs(120)).unwrap());
        self.draw();
    }

    /// Waits until searches, saves and forecasts are all done.
    pub fn settle(&mut self) -> &mut Self {
        while self.app.work() {}
        self.draw();
        while self.app.is_waiting() {
            self.wait();
        }
        // A forecast may have finished since the last frame.
        self.draw();
        self
    }
}
