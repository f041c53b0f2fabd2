//! One line to type, with a word on what it would do.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::{Flow, Layer, popup_width};
use crate::campaign::{Advance, Command};
use crate::time::Lookalike;
use crate::tui::canvas::{Canvas, cells, row};
use crate::tui::input::{Input, TextField};
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::{Ink, Phrase, clock};

type Submit = Box<dyn Fn(&mut MainScreen, &str) -> Flow>;
type Preview = Box<dyn Fn(&MainScreen, &str) -> Vec<Phrase>>;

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
        submit: impl Fn(&mut MainScreen, &str) -> Flow + 'static,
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
        preview: impl Fn(&MainScreen, &str) -> Vec<Phrase> + 'static,
    ) -> Box<Self> {
        self.preview = Box::new(preview);
        self
    }

    pub fn advised(self: Box<Self>, advice: &'static str) -> Box<Self> {
        self.previewed(move |_, _| vec![Phrase::new(Ink::Faint, advice)])
    }
}

impl Layer for Prompt {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match input.bare() {
            Some(KeyCode::Esc) => Flow::Back,
            Some(KeyCode::Enter) => (self.submit)(screen, self.field.text().trim()),
            _ => {
                self.field.edit(input);
                Flow::Stay
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen) {
        let width = popup_width(bounds).min(68);
        let preview = (self.preview)(screen, self.field.text().trim());
        let lines: Vec<_> = preview.into_iter().flat_map(|part| part.wrapped(width)).collect();
        let (_, area) = canvas.popup(bounds, (width, 1 + lines.len()), self.title.clone());
        canvas.field(row(area, 0), Phrase::new(Ink::Key, &self.label), &self.field, "");
        let rest = Rect { y: area.y + 1, height: cells(lines.len()), ..area };
        canvas.write_lines(rest.intersection(area), lines);
    }

    fn hints(&self, _: &MainScreen) -> Vec<Phrase> {
        vec![hint("Enter", "go ahead"), hint("Esc", "cancel")]
    }
}

pub fn skip() -> Box<dyn Layer> {
    let read = |screen: &MainScreen, typed: &str| screen.parse(&format!("advance {typed}"));
    let submit = move |screen: &mut MainScreen, typed: &str| match read(screen, typed) {
        Ok(command) => screen.run(command),
        Err(why) => screen.refuse(why),
    };
    let preview = move |screen: &MainScreen, typed: &str| {
        let (settings, now) = (&screen.state().settings, screen.state().now());
        let lands = match read(screen, typed) {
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
    let submit = |screen: &mut MainScreen, typed: &str| match screen.parse(&format!("note {typed}"))
    {
        Ok(command) => screen.run(command),
        Err(_) if typed.is_empty() => Flow::Back,
        Err(why) => screen.refuse(why),
    };
    Prompt::new(Phrase::new(Ink::Strong, "Note"), "›", submit)
        .advised("For your eyes only. The announce command writes one for the players.")
}
