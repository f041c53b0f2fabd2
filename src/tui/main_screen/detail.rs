//! The detail pane: the selected creature or group.

use ratatui::layout::{Margin, Rect};

use super::MainScreen;
use super::footer::hint;
use super::roster::Pick;
use crate::forecast::Scenario;
use crate::tui::canvas::Canvas;
use crate::tui::input::Motion;
use crate::tui::keys::Action;
use crate::view::detail::{Detail, Room};
use crate::view::roster::Group;
use crate::view::town::pane;
use crate::view::{Ink, Phrase, Row, odds};

#[derive(Default)]
pub struct DetailPane {
    scroll: usize,
    /// Whom the scroll belongs to.
    of: Option<Pick>,
}

impl DetailPane {
    pub fn go(&mut self, motion: Motion, page: usize) {
        self.scroll = motion.from(self.scroll, page);
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        frame: Rect,
        detail: Detail,
        of: Option<Pick>,
        focused: bool,
    ) {
        if self.of != of {
            *self = Self { scroll: 0, of };
        }
        let area = canvas.frame(frame, detail.title, focused);
        // With the focus, or once scrolled, nothing is cut short.
        let vital = if focused || self.scroll > 0 { 0 } else { detail.vital };
        let lines = Row::abridged(&detail.rows, vital, area.width.into(), area.height.into());
        canvas.write_page(frame, area, lines, &mut self.scroll);
    }
}

pub fn content(screen: &MainScreen, frame: Rect) -> Detail {
    let (state, roster) = (screen.state(), &screen.panes.roster);
    let patient = match roster.picked() {
        Some(Pick::Creature(id)) => state.patient(id),
        _ => None,
    };
    match (patient, roster.group()) {
        (Some(patient), _) => {
            let width = usize::from(frame.width).saturating_sub(4);
            Detail::of(state, patient, Room { width, tall: frame.height > 18 }, |case| {
                let scenario = Scenario::running(state, patient, case.disease.id());
                odds::outlooks(&scenario, |scenario| screen.forecaster.ask(scenario))
            })
        }
        (None, Some(group)) if screen.town().is_some() => {
            let inside = frame.inner(Margin::new(2, 1));
            screen.town_detail(group, inside.width.into(), inside.height.into())
        }
        (None, Some(group)) => of_group(screen, group),
        (None, None) => welcome(screen),
    }
}

fn of_group(screen: &MainScreen, group: &Group) -> Detail {
    let patients = group.members.iter().map(|&index| &*screen.state().roster[index]);
    let diseases = pane::diseases(patients).into_iter().map(Row::from);
    let size = group.members.len();
    let well = Phrase::new(
        Ink::Good,
        format_args!("{} well", size.saturating_sub(group.ill + group.dead)),
    );
    let fold = hint(screen.keys.hint(Action::Open), "folds or unfolds the group.");
    let rows =
        [Phrase::joined([well, group.toll()], ", ").into()].into_iter().chain(diseases).chain([
            Row::default(),
            fold.and(Ink::Plain, " On this line, an action goes to the whole group.").into(),
        ]);
    Detail { title: Phrase::new(Ink::Strong, &group.name), rows: rows.collect(), vital: 0 }
}

fn welcome(screen: &MainScreen) -> Detail {
    let steps = [
        (
            Action::Add,
            "Add the party. Only a name is needed, and a pasted stat block fills in the rest.",
        ),
        (Action::Expose, "Expose someone. The save is rolled in secret."),
        (Action::Day, "Let a day pass, and read what to tell the players."),
        (Action::Undo, "Undo anything. Every action is saved."),
        (Action::Library, "Browse the diseases."),
    ];
    let step = |(action, words)| Row::new(&screen.keys.hint(action), Phrase::plain(words));
    Detail { title: Phrase::new(Ink::Strong, "To begin"), rows: steps.map(step).into(), vital: 0 }
}
