//! The ways to handle a case, side by side by their odds.

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{Flow, Layer};
use crate::campaign::{Command, Patient, State};
use crate::creature::CreatureId;
use crate::forecast::{Fate, Sampling, Tally};
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Cursor, Input};
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::menus::{Plan, Prospect, Ranking, Reach, plans};
use crate::view::{Ink, Phrase, chart, odds};
use crate::words::{Text, capitalised, counted};

const FIGURE: usize = 9;
const LENGTH: usize = 10;
const LABEL: usize = 60;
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
    patient: Text,
    plans: Vec<Plan>,
    /// The days that the patient must last.
    deadline: Option<usize>,
    /// The places of the plans, as they were last drawn.
    shown: Vec<usize>,
    /// The plan that the GM has moved to, which the cursor follows as the odds sharpen.
    chosen: Option<usize>,
    cursor: Cursor,
}

/// A `count` typed before the key is the deadline.
pub fn open<'a>(
    state: &State,
    patients: impl Iterator<Item = &'a Patient>,
    count: i32,
) -> Box<dyn Layer> {
    let cases = patients
        .flat_map(|patient| (0..patient.cases().len()).map(|case| (patient.creature.id, case)));
    let mut compare = Compare { cases: cases.take(CASES).collect(), ..Compare::default() };
    compare.set_deadline(if count > 1 { count as usize } else { 0 });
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
        (self.plans, self.patient) = (plans(state, patient, case), patient.creature.name().clone());
        (self.shown, self.chosen, self.cursor) = Default::default();
    }

    fn set_deadline(&mut self, days: usize) {
        self.deadline = (days > 0).then(|| days.min(Sampling::YEAR.days as usize));
        self.chosen = None;
    }

    fn selected(&self) -> Option<&Plan> {
        self.shown.get(self.cursor.at).map(|&place| &self.plans[place])
    }

    fn adopt(&self, screen: &mut MainScreen) -> Flow {
        match self.selected() {
            Some(plan) if plan.reach == Reach::Elsewhere => {
                screen.refuse("that takes a caster who is not on the roster")
            }
            Some(plan) if !plan.commands.is_empty() => {
                screen.run(Command::Several(plan.commands.clone()))
            }
            _ => Flow::Done,
        }
    }

    fn heading(&self) -> Phrase {
        let deadline = self
            .deadline
            .map(|days| Phrase::plain(format_args!("alive in {}", counted(days as i64, "day"))));
        Phrase::dotted([self.title.clone()].into_iter().chain(deadline))
    }

    fn banner(&self, ranking: &Ranking) -> Option<Phrase> {
        let lingers = ranking.rows.iter().any(|(place, tally)| {
            self.plans[*place].reach == Reach::AtHand
                && tally.as_ref().is_some_and(|it| it.saved(self.deadline) >= 0.5)
        });
        let does = if lingers { "cures" } else { "saves" };
        let more = match ranking.outlook {
            Prospect::Hopeful => return None,
            Prospect::NeedsMore => "The “if” rows would.",
            Prospect::Hopeless => "Nor would a daily spell.",
        };
        Some(Phrase::new(
            Ink::Bad,
            format_args!("Nothing that they have {does} {}. {more}", self.patient),
        ))
    }

    /// The titles, and then a line for each row.
    fn table(&self, ranking: &Ranking, width: u16) -> Vec<Phrase> {
        let known = || ranking.rows.iter().filter_map(|(_, tally)| tally.as_ref());
        let mut columns: Vec<Column> = Vec::new();
        if let Some(days) = self.deadline {
            columns.push(Column::share("alive", Ink::Strong, move |tally| tally.saved(Some(days))));
        }
        for (place, (title, ink, share)) in COLUMNS.into_iter().enumerate() {
            if place < 2 || known().any(|tally| share(tally) > 0.0) {
                columns.push(Column::share(title, ink, share));
            }
        }
        columns.push(Column::words("lasts", |tally| odds::length(tally).unwrap_or_default()));
        if known().any(|tally| tally.cost() > 0.0) {
            columns.push(Column::words("cost", odds::cost));
        }
        let figures: usize = columns.iter().map(|column| column.width).sum();
        let label_width = usize::from(width).saturating_sub(figures).min(LABEL);
        let titles = columns.iter().fold(Phrase::default().fitted(label_width), |line, column| {
            line.then(right(Ink::Faint, column.title, column.width))
        });
        let lines = ranking.rows.iter().map(|(place, tally)| {
            let plan = &self.plans[*place];
            let ink = if plan.reach == Reach::AtHand { Ink::Plain } else { Ink::Warning };
            let label = Phrase::new(ink, &plan.label).fitted(label_width);
            match tally {
                Some(tally) => {
                    columns.iter().fold(label, |line, column| line.then((column.cell)(tally)))
                }
                None => label.then(right(Ink::Faint, "…", FIGURE)),
            }
        });
        [titles].into_iter().chain(lines).collect()
    }
}

struct Column {
    title: &'static str,
    width: usize,
    cell: Box<dyn Fn(&Tally) -> Phrase>,
}

impl Column {
    fn share(title: &'static str, ink: Ink, share: impl Fn(&Tally) -> f64 + 'static) -> Self {
        let width = title.len().max(5) + 1;
        let cell = move |tally: &Tally| {
            let ink = if share(tally) > 0.0 { ink } else { Ink::Faint };
            right(ink, odds::percent(tally, share(tally)), width)
        };
        Self { title, width, cell: Box::new(cell) }
    }

    fn words(title: &'static str, words: fn(&Tally) -> String) -> Self {
        Self {
            title,
            width: LENGTH,
            cell: Box::new(move |tally| right(Ink::Plain, words(tally), LENGTH)),
        }
    }
}

impl Layer for Compare {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        let days = self.deadline.unwrap_or(0);
        if let Some(KeyCode::Char(digit @ '0'..='9')) = input.bare() {
            self.set_deadline(days * 10 + usize::from(digit as u8 - b'0'));
            return Flow::Stay;
        }
        match (input.motion(&screen.keys), input.action(&screen.keys)) {
            _ if input.bare() == Some(KeyCode::Backspace) => self.set_deadline(days / 10),
            (Some(motion), _) => {
                self.cursor.go(motion, self.shown.len());
                self.chosen = self.shown.get(self.cursor.at).copied();
            }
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
        let ranking = Ranking::of(&self.plans, self.deadline, |it| screen.forecaster.ask(it));
        self.shown = ranking.rows.iter().map(|(place, _)| *place).collect();
        self.cursor.at = self.shown.iter().position(|&it| Some(it) == self.chosen).unwrap_or(0);

        let area = canvas.frame(bounds, self.heading(), true);
        let area = Rect { width: area.width.min(110), ..area };
        let banner = self.banner(&ranking);
        let rows = [
            Constraint::Length(banner.is_some().into()),
            Constraint::Length(1),
            Constraint::Length(cells(self.shown.len()).min(area.height / 2)),
            Constraint::Length(4),
            Constraint::Fill(1),
        ];
        let [top, head, list, caption, plot] = Layout::vertical(rows).areas(area);
        canvas.write_lines(top, banner);
        let table = self.table(&ranking, area.width);
        let window = self.cursor.window(self.shown.len(), list.height);
        canvas.write(head, table[0].clone());
        canvas.write_lines(list, table[1..][window.clone()].to_vec());
        canvas.highlight(row(list, self.cursor.at.saturating_sub(window.start)));
        canvas.more(row(caption, 0), self.shown.len() - window.end);

        let Some((place, Some(tally))) = ranking.rows.get(self.cursor.at) else { return };
        let marked =
            ranking.rows.iter().flat_map(|(_, tally)| tally).any(|it| it.lasting_harm() > 0.0);
        let key = if marked { "; the marked live with lasting harm" } else { "" };
        let basis = format_args!("{} runs of up to {}{key}", tally.runs, odds::horizon(tally));
        let detail =
            Phrase::plain(capitalised(&self.plans[*place].detail)).wrapped(area.width.into());
        let lines = detail.into_iter().take(2).chain([Phrase::new(Ink::Faint, basis)]);
        for (place, line) in lines.enumerate() {
            canvas.write(row(caption, place + 1), line);
        }
        let height = usize::from(plot.height).saturating_sub(2).min(20);
        canvas.write_lines(
            plot,
            chart::outcomes(tally, odds::span(tally), plot.width.into(), height),
        );
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        let key = |action, does| hint(screen.keys.hint(action), does);
        let next = (self.cases.len() > 1).then(|| hint("Tab", "next case"));
        [
            key(Action::Open, "adopt"),
            hint("↑↓", "compare"),
            hint("0-9", "days to last"),
            key(Action::Back, "back"),
        ]
        .into_iter()
        .chain(next)
        .collect()
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
