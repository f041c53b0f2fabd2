//! The screen that can be turned to face the players. It is given their projection, and draws
//! nothing from the table.

use std::collections::BTreeSet;
use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Flow, Layer};
use crate::campaign::Snapshot;
use crate::creature::CreatureId;
use crate::tui::canvas::{Canvas, cells, lower_edge};
use crate::tui::input::Input;
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::tui::{COUNTED_SLICE, LOG_SLICE};
use crate::view::players::{self, Bulletin, Hearsay, Scene, Seen, SeenLine};
use crate::view::{Ink, Phrase, Row, town};

/// More lines of the log than any screen has room for.
const RECENT: usize = 60;

struct Players {
    scene: Scene,
    /// Newest first.
    recent: Vec<SeenLine>,
    /// The lines of the log before this one have yet to be read.
    unread: usize,
    /// Those who have no rows of their own.
    crowd: BTreeSet<CreatureId>,
    hearsay: Hearsay,
    /// The lines of the log that the hearsay has yet to take in.
    unheard: Range<usize>,
    bulletins: Vec<Bulletin>,
    /// The first bulletin or creature on view.
    scroll: usize,
}

pub fn open(snapshot: &Snapshot) -> Box<dyn Layer> {
    let (scene, unread) = (Scene::apart_from_crowds(&snapshot.state), snapshot.log.len());
    let crowd = town::summed_up(&players::crowds(&snapshot.state));
    let unheard = if crowd.is_empty() { 0..0 } else { 0..unread };
    let (recent, hearsay, bulletins) = Default::default();
    let mut players =
        Players { scene, recent, unread, crowd, hearsay, unheard, bulletins, scroll: 0 };
    players.listen(snapshot);
    players.read_on(snapshot);
    Box::new(players)
}

impl Players {
    /// Takes in another slice for the bulletins, and writes them after the last.
    fn listen(&mut self, snapshot: &Snapshot) -> bool {
        if self.unheard.is_empty() {
            return false;
        }
        let end = self.unheard.end.min(self.unheard.start + COUNTED_SLICE);
        self.hearsay.read(snapshot, std::mem::replace(&mut self.unheard.start, end)..end);
        if self.unheard.is_empty() {
            let (state, hearsay) = (&snapshot.state, &self.hearsay);
            self.bulletins =
                players::crowds(state).iter().map(|it| Bulletin::of(state, it, hearsay)).collect();
        }
        true
    }

    /// The public lines may lie far back, so they are gathered a slice at a time.
    fn read_on(&mut self, snapshot: &Snapshot) -> bool {
        let (slice, wanted) =
            (self.unread.saturating_sub(LOG_SLICE)..self.unread, RECENT - self.recent.len());
        self.unread = if wanted > 0 { slice.start } else { 0 };
        self.recent.extend(
            players::lines_without(snapshot, slice.clone(), &self.crowd).rev().take(wanted),
        );
        !slice.is_empty()
    }
}

impl Layer for Players {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        if let Some(motion) = input.motion(&screen.keys) {
            let last = (self.bulletins.len() + self.scene.creatures.len()).saturating_sub(1);
            self.scroll = motion.from(self.scroll, 5).min(last);
        }
        // No stray key may show the GM's screen to the table.
        if input.action(&screen.keys) == Some(Action::Players) { Flow::Back } else { Flow::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let width = usize::from(bounds.width).saturating_sub(4);
        let news = self.bulletins.iter().map(|bulletin| bulletin.rows(bulletin.lines()));
        let seen = news.chain(self.scene.creatures.iter().map(Seen::rows)).skip(self.scroll);
        let lines = seen.flat_map(|rows| Row::lines(&rows, width).collect::<Vec<_>>());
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
        self.listen(screen.snapshot()) | self.read_on(screen.snapshot())
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
