//! The ways to handle a case, side by side by their odds.

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{Flow, Layer};
use crate::campaign::{Command, Patient, State};
use crate::creature::CreatureId;
use crate::forecast::{Fate, Tally};
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Cursor, Input};
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::menus::{Plan, plans};
use crate::view::{Ink, Phrase, chart, odds};

const FIGURE: usize = 9;
const LENGTH: usize = 10;
/// Of many cases, those that Tab steps through.
const CASES: usize = 100;

type Share = fn(&Tally) -> f64;

/// The first two always show, and the others where some course leads to them.
const COLUMNS: [(&str, Ink, Share); 5] = [
    ("recovers", Ink::Good, |tally| tally.of(Fate::Recovered)),
    ("dies", Ink::Bad, |tally| tally.of(Fate::Dead)),
    ("changed", Ink::Bad, |tally| tally.of(Fate::Transformed)),
    ("marked", Ink::Warning, Tally::lasting_harm),
    ("ill yet", Ink::Warning, |tally| tally.of(Fate::Ongoing)),
];

#[derive(Default)]
struct Compare {
    /// Each patient and the place of a case, the one on show first.
    cases: Vec<(CreatureId, usize)>,
    title: Phrase,
    plans: Vec<Plan>,
    cursor: Cursor,
}

pub fn open<'a>(state: &State, patients: impl Iterator<Item = &'a Patient>) -> Box<dyn Layer> {
    let cases = patients
        .flat_map(|patient| (0..patient.cases().len()).map(|case| (patient.creature.id, case)));
    let mut compare = Compare { cases: cases.take(CASES).collect(), ..Compare::default() };
    compare.load(state);
    Box::new(compare)
}

fn right(ink: Ink, text: impl std::fmt::Display, width: usize) -> Phrase {
    Phrase::new(ink, format_args!("{text:>width$}"))
}

impl Compare {
    fn load(&mut self, state: &State) {
        let Some((patient, case)) = self.cases.first().and_then(|&(who, case)| {
            state.patient(who).and_then(|patient| Some((patient, patient.cases().get(case)?)))
        }) else {
            return;
        };
        let names = [patient.creature.name(), &case.disease.name].map(Phrase::plain);
        self.title =
            Phrase::dotted([Phrase::new(Ink::Strong, "Forecast")].into_iter().chain(names));
        (self.plans, self.cursor) = (plans(state, patient, case), Cursor::default());
    }

    fn adopt(&self, screen: &mut MainScreen) -> Flow {
        match self.plans.get(self.cursor.at).map(|plan| &plan.commands[..]) {
            None | Some([]) => Flow::Done,
            Some(commands) => screen.run(Command::Several(commands.to_vec())),
        }
    }
}

impl Layer for Compare {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match (input.motion(&screen.keys), input.action(&screen.keys)) {
            (Some(motion), _) => self.cursor.go(motion, self.plans.len()),
            _ if input.bare() == Some(KeyCode::Tab) && self.cases.len() > 1 => {
                self.cases.rotate_left(1);
                self.load(screen.state());
            }
            (_, Some(Action::Open)) => return self.adopt(screen),
            (_, Some(Action::Back | Action::Forecast | Action::Quit)) => return Flow::Back,
            (_, Some(Action::Players)) => return Flow::Perform(Action::Players),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen) {
        let area = canvas.frame(bounds, self.title.clone(), true);
        let area = Rect { width: area.width.min(110), ..area };
        let list_height = cells(self.plans.len()).min(area.height / 2);
        let rows = [
            Constraint::Length(1),
            Constraint::Length(list_height),
            Constraint::Length(2),
            Constraint::Fill(1),
        ];
        let [head, list, caption, plot] = Layout::vertical(rows).areas(area);

        let tallies: Vec<_> =
            self.plans.iter().map(|plan| screen.forecaster.ask(&plan.scenario)).collect();
        let known = || tallies.iter().flatten();
        let columns = COLUMNS.iter().enumerate();
        let columns = columns
            .filter(|(place, (.., share))| *place < 2 || known().any(|tally| share(tally) > 0.0));
        let columns: Vec<_> = columns.map(|(_, column)| column).collect();
        let label_width =
            usize::from(area.width).saturating_sub(columns.len() * FIGURE + LENGTH).min(44);
        let titles =
            columns.iter().fold(Phrase::default().fitted(label_width), |line, (title, ..)| {
                line.then(right(Ink::Faint, title, FIGURE))
            });
        canvas.write(head, titles.then(right(Ink::Faint, "lasts", LENGTH)));
        let window = self.cursor.window(self.plans.len(), list.height);
        let lines = window.clone().map(|place| {
            let label = Phrase::plain(&self.plans[place].label).fitted(label_width);
            let Some(tally) = &tallies[place] else {
                return label.then(right(Ink::Faint, "…", FIGURE));
            };
            let figures = columns.iter().fold(label, |line, (_, ink, share)| {
                let ink = if share(tally) > 0.0 { *ink } else { Ink::Faint };
                line.then(right(ink, odds::percent(tally, share(tally)), FIGURE))
            });
            figures.then(right(Ink::Plain, odds::length(tally).unwrap_or_default(), LENGTH))
        });
        canvas.write_lines(list, lines);
        canvas.highlight(row(list, self.cursor.at.saturating_sub(window.start)));
        canvas.more(row(caption, 0), self.plans.len() - window.end);

        let Some(Some(tally)) = tallies.get(self.cursor.at) else { return };
        let marked = known().any(|tally| tally.lasting_harm() > 0.0);
        let key = if marked { "; the marked live with lasting harm" } else { "" };
        let basis = format_args!("{} runs of up to {}{key}", tally.runs, odds::horizon(tally));
        canvas.write(row(caption, 1), Phrase::new(Ink::Faint, basis));
        let height = usize::from(plot.height).saturating_sub(2).min(20);
        canvas.write_lines(
            plot,
            chart::outcomes(tally, odds::span(tally), plot.width.into(), height),
        );
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        let key = |action, does| hint(screen.keys.hint(action), does);
        let next = (self.cases.len() > 1).then(|| hint("Tab", "next case"));
        [key(Action::Open, "adopt"), hint("↑↓", "compare"), key(Action::Back, "back")]
            .into_iter()
            .chain(next)
            .collect()
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
