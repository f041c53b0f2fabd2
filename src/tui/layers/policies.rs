//! What could be ordered in a town, side by side by the lives that it saves.

use std::collections::BTreeSet;
use std::sync::Arc;

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Flow, Layer};
use crate::campaign::Command;
use crate::creature::CreatureId;
use crate::forecast::Census;
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::forecaster::Question;
use crate::tui::input::{Cursor, Input};
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::roster::Group;
use crate::view::town::measures::{self, Measure};
use crate::view::town::pane::{self, HORIZON};
use crate::view::{Ink, Phrase};

const FIGURE: usize = 13;

/// The rows keep their order as the figures sharpen, so that Enter never meets a different one.
struct Policies {
    title: Phrase,
    /// The first changes nothing.
    measures: Vec<(Measure, Arc<Question>)>,
    /// A quarantine saves those outside it and a carer is at risk, so everyone counts.
    everyone: BTreeSet<CreatureId>,
    cursor: Cursor,
}

pub fn open(screen: &MainScreen, group: &Group) -> Box<dyn Layer> {
    let everyone: BTreeSet<_> = screen.state().creatures().map(|creature| creature.id).collect();
    let measures = measures::untried(screen.state(), group).into_iter().map(|measure| {
        let question =
            screen.question(everyone.iter().copied().collect(), measure.commands.clone());
        (measure, question)
    });
    let title = Phrase::dotted([Phrase::new(Ink::Strong, "Forecast"), Phrase::plain(&group.name)]);
    Box::new(Policies { title, measures: measures.collect(), everyone, cursor: Cursor::default() })
}

fn right(ink: Ink, text: impl std::fmt::Display) -> Phrase {
    Phrase::new(ink, format_args!("{text:>FIGURE$}"))
}

impl Layer for Policies {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match (input.motion(&screen.keys), input.action(&screen.keys)) {
            (Some(motion), _) => self.cursor.go(motion, self.measures.len()),
            (_, Some(Action::Open)) => {
                return match &self.measures[self.cursor.at].0.commands[..] {
                    [] => Flow::Done,
                    commands => screen.run(Command::Several(commands.to_vec())),
                };
            }
            (_, Some(Action::Back | Action::Forecast | Action::Quit)) => return Flow::Back,
            (_, Some(Action::Players)) => return Flow::Perform(Action::Players),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen) {
        let area = canvas.frame(bounds, self.title.clone(), true);
        let area = Rect { width: area.width.min(110), ..area };
        let list_height = cells(self.measures.len()).min(area.height / 2);
        let rows = [1, list_height, 2].map(Constraint::Length);
        let [head, list, caption, plot] =
            Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)])).areas(area);
        let censuses: Vec<_> =
            self.measures.iter().map(|(_, it)| screen.forecaster.ask_of_many(it)).collect();
        let saved = |census: &Census| {
            Some((censuses[0].as_ref()?.dead.mean() - census.dead.mean()).round() as i64)
        };
        let most = censuses.iter().flatten().filter_map(saved).max();
        let label_width = usize::from(area.width).saturating_sub(3 * FIGURE).min(44);
        let titles = ["lives saved", "dead", "infected"].map(|title| right(Ink::Faint, title));
        canvas.write(head, Phrase::default().fitted(label_width).then(Phrase::joined(titles, "")));

        let window = self.cursor.window(self.measures.len(), list.height);
        let lines = window.clone().map(|place| {
            let label = Phrase::plain(&self.measures[place].0.label).fitted(label_width);
            let Some(census) = &censuses[place] else {
                return label.then(right(Ink::Faint, "…"));
            };
            let lives = match saved(census) {
                Some(_) if place == 0 => right(Ink::Faint, ""),
                None => right(Ink::Faint, "…"),
                Some(lives @ 1..) if Some(lives) == most => {
                    right(Ink::Good, format!("best: {lives}"))
                }
                Some(lives @ 1..) => right(Ink::Good, lives),
                Some(lives) => right(Ink::Faint, lives),
            };
            label
                .then(lives)
                .then(right(Ink::Bad, pane::range(&census.dead)))
                .then(right(Ink::Warning, pane::range(&census.infected)))
        });
        canvas.write_lines(list, lines);
        canvas.highlight(row(list, self.cursor.at.saturating_sub(window.start)));
        canvas.more(row(caption, 0), self.measures.len() - window.end);

        let Some(census) = &censuses[self.cursor.at] else { return };
        let basis = format!(
            "The whole roster in {HORIZON} days. A range holds eight in ten of {} runs.",
            census.runs()
        );
        canvas.write(row(caption, 1), Phrase::new(Ink::Faint, basis));
        let height = usize::from(plot.height).saturating_sub(1).min(16);
        let past = screen.curve(&self.everyone);
        canvas.write_lines(plot, pane::curve(&past, Some(census), plot.width.into(), height));
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        let key = |action, does| hint(screen.keys.hint(action), does);
        vec![key(Action::Open, "adopt"), hint("↑↓", "compare"), key(Action::Back, "back")]
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
