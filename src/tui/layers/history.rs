//! Every action by sitting, beside the roster as the selected one left it.

use std::collections::BTreeSet;

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Flow, Layer};
use crate::campaign::{Command, Refusal, Rewind, State, Step};
use crate::store::local_time;
use crate::tui::canvas::{Canvas, row};
use crate::tui::input::{Cursor, Input, Motion};
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::tui::main_screen::roster::RosterPane;
use crate::view::history::{clock, in_effect, label};
use crate::view::{Ink, Phrase};

#[derive(Clone, Copy)]
enum Line {
    /// When it began.
    Sitting(i64),
    /// Its place among the steps.
    Step(usize),
}

type Preview = Result<(State, RosterPane), Refusal>;

struct History {
    steps: Vec<Step>,
    /// Oldest first.
    lines: Vec<Line>,
    present: usize,
    in_effect: BTreeSet<usize>,
    cursor: Cursor,
    /// The number of the step on show, which may lag a frame behind the selection.
    preview: Option<(usize, Preview)>,
}

pub fn open(screen: &MainScreen) -> Box<dyn Layer> {
    let campaign = screen.session.campaign();
    let (steps, present) = (campaign.steps(label), campaign.step().number);
    let (mut lines, mut cursor) = (Vec::new(), Cursor::default());
    for (place, step) in steps.iter().enumerate() {
        if let (true, Some(at)) = (step.opens_sitting, step.saved_at) {
            lines.push(Line::Sitting(at));
        }
        if step.number == present {
            cursor.at = lines.len();
        }
        lines.push(Line::Step(place));
    }
    let in_effect = in_effect(&steps, present);
    let mut history = History { steps, lines, present, in_effect, cursor, preview: None };
    history.work(screen);
    Box::new(history)
}

impl History {
    fn selected(&self) -> Option<&Step> {
        match self.lines.get(self.cursor.at)? {
            Line::Step(place) => self.steps.get(*place),
            Line::Sitting(_) => None,
        }
    }

    /// Moves, and passes over a heading.
    fn go(&mut self, motion: Motion) {
        let from = self.cursor.at;
        self.cursor.go(motion, self.lines.len());
        if self.selected().is_none() {
            let onward = if self.cursor.at < from && self.cursor.at > 0 { -1 } else { 1 };
            self.cursor.go(Motion::Lines(onward), self.lines.len());
        }
    }

    fn words(&self, line: Line) -> Phrase {
        let step = match line {
            Line::Sitting(at) => return Phrase::new(Ink::Strong, local_time(at)),
            Line::Step(place) => &self.steps[place],
        };
        let digits = self.steps.last().map_or(1, |last| last.number.to_string().len());
        let mark = if step.number == self.present { "▸" } else { " " };
        let lead = format_args!("{:>digits$} {} ", step.number, clock(step));
        let lead = Phrase::new(Ink::Key, mark).and(Ink::Faint, lead);
        match self.in_effect.contains(&step.number) {
            true => lead.and(Ink::Plain, &step.label),
            false => lead.and(Ink::Faint, format_args!("↶ {}", step.label)),
        }
    }
}

impl Layer for History {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match (input.motion(&screen.keys), input.action(&screen.keys)) {
            (Some(motion), _) => self.go(motion),
            (_, Some(Action::Open)) => {
                return match self.selected().map(|step| step.number) {
                    Some(number) if number != self.present => {
                        screen.run(Command::Rewind(Rewind::Action(number)))
                    }
                    _ => Flow::Done,
                };
            }
            (_, Some(Action::Back | Action::History | Action::Quit)) => return Flow::Back,
            (_, Some(Action::Players)) => return Flow::Perform(Action::Players),
            _ => {}
        }
        Flow::Stay
    }

    fn work(&mut self, screen: &MainScreen) -> bool {
        let Some(number) = self.selected().map(|step| step.number) else { return false };
        if self.preview.as_ref().is_some_and(|(shown, _)| *shown == number) {
            return false;
        }
        let preview = screen.session.campaign().state_at(number).map(|state| {
            let mut roster = RosterPane::default();
            roster.refresh(&state);
            (state, roster)
        });
        self.preview = Some((number, preview));
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let roster_width = (bounds.width / 8 * 3).clamp(30, 56).min(bounds.width / 2);
        let columns = [Constraint::Fill(1), Constraint::Length(roster_width)];
        let [list, side] = Layout::horizontal(columns).areas(bounds);
        let area = canvas.frame(list, Phrase::new(Ink::Strong, "History"), true);
        let window = self.cursor.window(self.lines.len(), area.height);
        canvas.write_lines(area, self.lines[window.clone()].iter().map(|line| self.words(*line)));
        canvas.highlight(row(area, self.cursor.at.saturating_sub(window.start)));
        canvas.more(list, self.lines.len() - window.end);

        let Some((number, preview)) = &mut self.preview else { return };
        let area =
            canvas.frame(side, Phrase::new(Ink::Strong, format_args!("After {number}")), false);
        match preview {
            Ok((state, roster)) => _ = roster.draw_lines(canvas, side, state),
            Err(why) => {
                canvas.write_lines(area, Phrase::new(Ink::Bad, why).wrapped(area.width.into()))
            }
        }
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        let key = |action, does| hint(screen.keys.hint(action), does);
        let legend = Phrase::new(Ink::Faint, "▸ now  ↶ taken back");
        vec![key(Action::Open, "go there"), hint("↑↓", "look"), key(Action::Back, "back"), legend]
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
