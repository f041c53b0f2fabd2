//! The table screen: the campaign, the three panes on it, and the one way that it changes.

mod detail;
mod filter;
pub mod footer;
mod gather;
mod header;
mod log;
mod perform;
mod recall;
pub mod roster;
mod town;

use std::fmt::Display;
use std::sync::mpsc::Sender;

use detail::DetailPane;
use log::LogPane;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use recall::Recall;
use roster::RosterPane;
use town::Annals;

use super::Message;
use super::canvas::{Canvas, cells};
use super::forecaster::Forecaster;
use super::layers::{Flow, Layer, die, page};
use super::library_cache::LibraryCache;
use super::session::Session;
use crate::campaign::parse::{ParseError, Scope, parse};
use crate::campaign::{Command, Done, Patient, Pause, Refusal, RunOptions, Snapshot, State};
use crate::creature::{CreatureId, DiseaseId};
use crate::rules::{Answer, DiceOverrides};
use crate::store::Home;
use crate::tui::keys::Keymap;
use crate::view::{Ink, Phrase, clock, history};
use crate::words::capitalised;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Pane {
    #[default]
    Roster,
    Detail,
    Log,
}

const PANES: [Pane; 3] = [Pane::Roster, Pane::Detail, Pane::Log];

/// Lines past which the roster and the detail leave the rest of a tall screen to the log.
const ROOMY_PANES: u16 = 26;

pub struct MainScreen {
    pub home: Home,
    pub library_cache: LibraryCache,
    pub keys: Keymap,
    pub session: Session,
    pub forecaster: Forecaster,
    /// Shown in place of the footer until the next key.
    pub notice: Option<Phrase>,
    pub last_exposure: Option<DiseaseId>,
    /// Lines run from the palette, the latest first.
    pub typed_lines: Vec<String>,
    panes: Panes,
}

/// What is on view, which starts afresh with each campaign.
#[derive(Default)]
struct Panes {
    roster: RosterPane,
    detail: DetailPane,
    log: LogPane,
    annals: Annals,
    focus: Pane,
    /// Where each was last drawn, for the mouse.
    areas: [Rect; 3],
    pause: Option<Pause>,
    next_up: Option<Phrase>,
    recall: Recall,
    /// The digits typed before a key.
    count: Option<i32>,
}

impl MainScreen {
    pub fn new(
        home: Home,
        library_cache: LibraryCache,
        keys: Keymap,
        session: Session,
        post: Sender<Message>,
    ) -> Self {
        let mut screen = Self {
            home,
            library_cache,
            keys,
            session,
            forecaster: Forecaster::spawn(post),
            notice: None,
            last_exposure: None,
            typed_lines: Vec::new(),
            panes: Panes::default(),
        };
        screen.refresh();
        screen.gather();
        screen.warn();
        screen
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.session.campaign().snapshot()
    }

    pub fn state(&self) -> &State {
        &self.snapshot().state
    }

    /// Reads the user's files again, and gives the page that lists their faults, if any.
    pub fn reload_library(&mut self) -> Option<Box<dyn Layer>> {
        self.library_cache = LibraryCache::load(&self.home);
        page::faults(&self.library_cache.faults)
    }

    /// The marked creatures, or else the selected one or group.
    pub fn targets(&self) -> Vec<CreatureId> {
        self.panes.roster.targets(self.state()).collect()
    }

    fn patients(&self) -> impl Iterator<Item = &Patient> {
        self.panes.roster.targets(self.state()).filter_map(|id| self.state().patient(id))
    }

    /// The one target for whom odds are given.
    pub fn example(&self) -> Option<&Patient> {
        self.patients().find(|patient| patient.creature.is_alive())
    }

    pub fn tell(&mut self, news: impl Display) {
        self.notice = Some(Phrase::new(Ink::Good, news));
    }

    /// Says why not, and leaves whatever is open as it is.
    pub fn refuse(&mut self, why: impl Display) -> Flow {
        self.notice = Some(Phrase::new(Ink::Bad, "✗ ").and(Ink::Plain, capitalised(why)));
        Flow::Stay
    }

    pub fn parse(&self, line: &str) -> Result<Command, ParseError> {
        parse(
            line,
            Scope {
                state: self.state(),
                library: &self.library_cache.library,
                selected: &self.targets(),
            },
        )
    }

    pub fn run(&mut self, command: Command) -> Flow {
        self.run_with(command, Vec::new())
    }

    /// Runs a command with the dice that the table has rolled so far, and asks for the next.
    pub fn run_with(&mut self, command: Command, answers: Vec<Answer>) -> Flow {
        let overrides =
            DiceOverrides { answers: answers.clone(), asks: true, ..DiceOverrides::default() };
        let left = self.session.campaign().present().moment.clone();
        match self.session.execute(
            &command,
            &self.library_cache.library,
            RunOptions { overrides, pauses: true },
        ) {
            Ok(done) => {
                let campaign = self.session.campaign();
                let news = history::retraced(&command, &left, campaign);
                // A pause that the GM has dismissed stays so.
                let is_dismissed = self.panes.pause.is_none() && done.pause.is_none();
                self.panes.pause = if is_dismissed { None } else { campaign.step().pause };
                self.show(&done);
                if let Some(news) = news {
                    self.tell(news);
                }
                Flow::Done
            }
            Err(Refusal::NeedsDie(question)) => {
                Flow::Swap(die::ask(self, command, answers, &question))
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn show(&mut self, done: &Done) {
        self.refresh();
        let snapshot = self.session.campaign().snapshot();
        let (state, roster) = (&snapshot.state, &mut self.panes.roster);
        let added = state.roster.iter().rev().map(|patient| patient.creature.id);
        let added: Vec<_> = added.take_while(|id| id.0 >= done.before.settings.next_id).collect();
        match (done.pause, &added[..]) {
            (Some(Pause { who, .. }), _) | (_, &[who]) => roster.unfold_to(who, state),
            (_, [.., first]) => roster.point_at(*first, state),
            _ => {}
        }
        self.panes.log.show(snapshot, done);
        self.panes.recall = Recall::Over;
        self.gather();
    }

    /// Passes on anything that has gone wrong with the history or the backups.
    pub fn warn(&mut self) {
        if let Some(warning) = self.session.take_warning() {
            self.notice = Some(Phrase::new(Ink::Warning, capitalised(warning)));
        }
    }

    fn refresh(&mut self) {
        let state = self.session.campaign().state();
        self.panes.roster.refresh(state);
        self.panes.next_up = clock::next_up(state);
        self.panes.annals.refresh(self.session.campaign().log());
    }

    /// Brings the log pane into line with what is folded on the roster.
    fn gather(&mut self) {
        let snapshot = self.session.campaign().snapshot();
        self.panes.log.gather(self.panes.roster.folds(&snapshot.state), &snapshot.log);
        self.panes.log.work(snapshot);
    }

    /// Starts the panes afresh, on a campaign that has replaced the last.
    pub fn begin_again(&mut self, news: impl Display) -> Flow {
        self.panes = Panes::default();
        self.refresh();
        self.gather();
        self.tell(news);
        self.warn();
        Flow::Done
    }

    pub fn search_log(&mut self, words: &str) {
        self.panes.log.filter.search(words);
        self.panes.log.restart(self.session.campaign().snapshot());
        self.panes.focus = if words.is_empty() { Pane::Roster } else { Pane::Log };
    }

    pub fn work(&mut self) -> bool {
        self.session.dispatch();
        self.forecaster.dispatch();
        self.library_cache.warm();
        let is_reading = self.town().is_some() && self.panes.annals.work();
        self.recall() | self.panes.log.work(self.session.campaign().snapshot()) | is_reading
    }

    fn pane_at(&self, at: Position) -> Option<Pane> {
        PANES.into_iter().find(|pane| self.panes.areas[*pane as usize].contains(at))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let body = area.height.saturating_sub(1);
        let log_height = match self.panes.focus {
            Pane::Log => body - body / 3,
            Pane::Detail => body / 5,
            // The log takes more room for as long as its digest needs it.
            Pane::Roster => {
                let usual = (body / 3).max(body.saturating_sub(ROOMY_PANES));
                let needed = cells(self.panes.log.digest_height(area.width) + 3);
                needed.min(body - body * 2 / 5).max(usual)
            }
        };
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(log_height)];
        let [head, upper, log] = Layout::vertical(rows).areas(area);
        let roster_width = (area.width / 8 * 3).clamp(30, 56).min(area.width / 2);
        let columns = [Constraint::Length(roster_width), Constraint::Fill(1)];
        let [roster, detail] = Layout::horizontal(columns).areas(upper);
        self.panes.areas = [roster, detail, log];

        header::draw(canvas, head, self);
        let content = detail::content(self, detail);
        let pause = self.panes.pause.map(|pause| footer::pause_words(self, pause));
        let (snapshot, panes) = (self.session.campaign().snapshot(), &mut self.panes);
        let focus = panes.focus;
        panes.roster.draw(canvas, roster, &snapshot.state, &self.keys, focus == Pane::Roster);
        panes.detail.draw(canvas, detail, content, panes.roster.picked(), focus == Pane::Detail);
        panes.log.draw(canvas, log, snapshot, pause, focus == Pane::Log);
    }
}
