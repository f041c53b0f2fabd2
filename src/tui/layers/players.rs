//! The screen that can be turned to face the players. It is given their projection, and draws
//! nothing from the table.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Flow, Layer};
use crate::campaign::Snapshot;
use crate::tui::LOG_SLICE;
use crate::tui::canvas::{Canvas, cells, lower_edge};
use crate::tui::input::Input;
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::players::{self, Scene, SeenLine};
use crate::view::{Ink, Phrase, Row};

/// More lines of the log than any screen has room for.
const RECENT: usize = 60;

struct Players {
    scene: Scene,
    /// Newest first.
    recent: Vec<SeenLine>,
    /// The lines of the log before this one have yet to be read.
    unread: usize,
    /// The first creature on view.
    scroll: usize,
}

pub fn open(snapshot: &Snapshot) -> Box<dyn Layer> {
    let (scene, unread) = (Scene::of(&snapshot.state), snapshot.log.len());
    let mut players = Players { scene, recent: Vec::new(), unread, scroll: 0 };
    players.read_on(snapshot);
    Box::new(players)
}

impl Players {
    /// The public lines may lie far back, so they are gathered a slice at a time.
    fn read_on(&mut self, snapshot: &Snapshot) -> bool {
        let (slice, wanted) =
            (self.unread.saturating_sub(LOG_SLICE)..self.unread, RECENT - self.recent.len());
        self.unread = if wanted > 0 { slice.start } else { 0 };
        self.recent.extend(players::lines_among(snapshot, slice.clone()).rev().take(wanted));
        !slice.is_empty()
    }
}

impl Layer for Players {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        if let Some(motion) = input.motion(&screen.keys) {
            self.scroll =
                motion.from(self.scroll, 5).min(self.scene.creatures.len().saturating_sub(1));
        }
        // No stray key may show the GM's screen to the table.
        if input.action(&screen.keys) == Some(Action::Players) { Flow::Back } else { Flow::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let width = usize::from(bounds.width).saturating_sub(4);
        let seen = self.scene.creatures.iter().skip(self.scroll);
        let lines = seen.flat_map(|seen| Row::lines(&seen.rows(), width).collect::<Vec<_>>());
        let lines: Vec<_> = lines.take(bounds.height.into()).collect();
        let height =
            cells(lines.len() + 2).clamp(bounds.height / 3, bounds.height - bounds.height / 4);
        let [upper, lower] =
            Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(bounds);

        let title =
            [Phrase::new(Ink::Strong, &self.scene.campaign), Phrase::plain(&self.scene.date)];
        let area = canvas.frame(upper, Phrase::dotted(title), false);
        if lines.len() > area.height.into() {
            canvas.write_right(lower_edge(upper), Phrase::new(Ink::Faint, " ↓ more "));
        }
        canvas.write_lines(area, lines);

        let area = canvas.frame(lower, Phrase::new(Ink::Strong, "Lately"), false);
        let lines = self.recent.iter().flat_map(|SeenLine { line, .. }| {
            line.sentence()
                .hung(Phrase::new(Ink::Faint, format_args!("{}  ", line.when)), width)
                .into_iter()
                .rev()
        });
        let lines: Vec<_> = lines.take(area.height.into()).collect();
        canvas.write_lines(area, lines.into_iter().rev());
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        vec![
            Phrase::new(Ink::Faint, "The players' view."),
            hint(screen.keys.hint(Action::Players), "leaves it"),
        ]
    }

    fn work(&mut self, screen: &MainScreen) -> bool {
        self.read_on(screen.snapshot())
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
