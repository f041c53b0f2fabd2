//! One line to type, with a word on what it would do.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::{Flow, Layer, popup_width};
use crate::campaign::{Advance, Command};
use crate::time::Lookalike;
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Input, TextField};
use crate::tui::table::Table;
use crate::tui::table::footer::hint;
use crate::view::{Ink, Phrase, clock};

type Submit = Box<dyn Fn(&mut Table, &str) -> Flow>;
type Preview = Box<dyn Fn(&Table, &str) -> Vec<Phrase>>;

pub struct Prompt {
    title: Phrase,
    label: String,
    field: TextField,
    preview: Preview,
    submit: Submit,
}

impl Prompt {
    pub fn new(
        title: Phrase,
        label: &str,
        submit: impl Fn(&mut Table, &str) -> Flow + 'static,
    ) -> Box<Self> {
        Box::new(Self {
            title,
            label: format!("{label} "),
            field: TextField::default(),
            preview: Box::new(|_, _| Vec::new()),
            submit: Box::new(submit),
        })
    }

    pub fn filled(mut self: Box<Self>, text: &str) -> Box<Self> {
        self.field = TextField::new(text);
        self
    }

    pub fn previewed(
        mut self: Box<Self>,
        preview: impl Fn(&Table, &str) -> Vec<Phrase> + 'static,
    ) -> Box<Self> {
        self.preview = Box::new(preview);
        self
    }

    pub fn advised(self: Box<Self>, advice: &'static str) -> Box<Self> {
        self.previewed(move |_, _| vec![Phrase::new(Ink::Faint, advice)])
    }
}

impl Layer for Prompt {
    fn input(&mut self, input: &Input, table: &mut Table) -> Flow {
        match input.bare() {
            Some(KeyCode::Esc) => Flow::Back,
            Some(KeyCode::Enter) => (self.submit)(table, self.field.text().trim()),
            _ => {
                self.field.edit(input);
                Flow::Stay
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, screen: Rect, table: &Table) {
        let width = popup_width(screen).min(68);
        let preview = (self.preview)(table, self.field.text().trim());
        let lines: Vec<_> = preview.into_iter().flat_map(|part| part.wrapped(width)).collect();
        let (_, area) = canvas.popup(screen, (width, 1 + lines.len()), self.title.clone());
        canvas.field(row(area, 0), Phrase::new(Ink::Key, &self.label), &self.field, "");
        let rest = Rect { y: area.y + 1, height: cells(lines.len()), ..area };
        canvas.write_lines(rest.intersection(area), lines);
    }

    fn hints(&self, _: &Table) -> Vec<Phrase> {
        vec![hint("Enter", "go ahead"), hint("Esc", "cancel")]
    }
}

pub fn skip() -> Box<dyn Layer> {
    let read = |table: &Table, typed: &str| table.parse(&format!("advance {typed}"));
    let submit = move |table: &mut Table, typed: &str| match read(table, typed) {
        Ok(command) => table.run(command),
        Err(why) => table.refuse(why),
    };
    let preview = move |table: &Table, typed: &str| {
        let (settings, now) = (&table.state().settings, table.state().now());
        let lands = match read(table, typed) {
            Ok(Command::Advance(Advance::By(length))) => now + length,
            Ok(Command::Advance(Advance::To(time))) => now.next(time),
            _ => {
                return vec![Phrase::new(
                    Ink::Faint,
                    "3d, 8h, 10m, 2w, 1d12h; or 14:30, noon, midnight",
                )];
            }
        };
        let date = Phrase::plain("lands on ").and(Ink::Strong, clock::in_full(settings, lands));
        let date = date.and(Ink::Faint, format_args!(", {}", clock::wait(now, lands)));
        let reading = Lookalike::of(typed).map(|duration| Phrase::new(Ink::Faint, duration));
        [date].into_iter().chain(reading).collect()
    };
    Prompt::new(Phrase::new(Ink::Strong, "Advance"), "By or to", submit).previewed(preview)
}

pub fn note() -> Box<dyn Layer> {
    let submit = |table: &mut Table, typed: &str| match table.parse(&format!("note {typed}")) {
        Ok(command) => table.run(command),
        Err(_) if typed.is_empty() => Flow::Back,
        Err(why) => table.refuse(why),
    };
    Prompt::new(Phrase::new(Ink::Strong, "Note"), "›", submit)
        .advised("For your eyes only. The announce command writes one for the players.")
}
