//! Text to read and dismiss: the keys and commands, and the faults in the user's files.

use std::path::PathBuf;

use itertools::Itertools;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::{Flow, Layer};
use crate::campaign::parse::{Verb, verbs};
use crate::store;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::keys::Action;
use crate::tui::main_screen::MainScreen;
use crate::tui::main_screen::footer::hint;
use crate::view::{Ink, Phrase};

/// Columns that one line of help takes.
const HELP_COLUMN: usize = 54;

struct Page {
    title: &'static str,
    /// Lays the text out in so many columns.
    lines: Box<dyn Fn(usize) -> Vec<Phrase>>,
    /// The file that it is about, which a key opens.
    file: Option<PathBuf>,
    scroll: usize,
    height: usize,
}

fn page(
    title: &'static str,
    file: Option<PathBuf>,
    lines: impl Fn(usize) -> Vec<Phrase> + 'static,
) -> Box<dyn Layer> {
    Box::new(Page { title, file, lines: Box::new(lines), scroll: 0, height: 0 })
}

pub fn help(screen: &MainScreen) -> Box<dyn Layer> {
    let keys = &screen.keys;
    let line = |&action: &Action| {
        let bound = keys.keys(action).join(" ");
        let bound = if bound.is_empty() { keys.hint(action) } else { bound };
        Phrase::new(Ink::Key, bound).fitted(10).and(Ink::Plain, action.about())
    };
    let lines =
        Action::VARIANTS.iter().filter(|action| screen.offers(**action)).map(line).collect_vec();
    let command = |verb: Verb| {
        Phrase::new(Ink::Key, verb.usage()).and(Ink::Plain, format_args!("  {}", verb.about))
    };
    let commands = verbs(&screen.state().settings.offered()).map(command).collect_vec();
    let heading =
        Phrase::new(Ink::Strong, format_args!("Commands, after {}", keys.hint(Action::Palette)));
    page("Keys and commands", None, move |width| {
        let rows = lines.len().div_ceil((width / HELP_COLUMN).clamp(1, 2));
        let beside = |row: usize| lines.get(row + rows).cloned().unwrap_or_default();
        let keys = (0..rows)
            .map(|row| lines[row].clone().fitted(HELP_COLUMN.min(width)).then(beside(row)));
        let commands = commands.iter().flat_map(|line| line.clone().wrapped(width));
        keys.chain([Phrase::default(), heading.clone()]).chain(commands).collect()
    })
}

pub fn faulty_files(faults: &[store::Error]) -> impl Iterator<Item = PathBuf> {
    let paths = faults.iter().filter_map(|fault| match fault {
        store::Error::Faulty(path, _) => Some(path.clone()),
        _ => None,
    });
    paths.dedup()
}

pub fn faults(faults: &[store::Error]) -> Option<Box<dyn Layer>> {
    let file = faulty_files(faults).next();
    let faults = faults.iter().map(Phrase::plain).collect_vec();
    let advice = "Everything else works. A mended disease or calendar is read at once, and the config at the next start.";
    (!faults.is_empty()).then(|| {
        page("These files were left out", file, move |width| {
            let listed = faults
                .iter()
                .flat_map(|fault| fault.clone().hung(Phrase::new(Ink::Bad, "✗ "), width));
            listed.chain(Phrase::new(Ink::Faint, advice).wrapped(width)).collect()
        })
    })
}

impl Layer for Page {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow {
        match (input.motion(&screen.keys), input.action(&screen.keys)) {
            (Some(motion), _) => self.scroll = motion.from(self.scroll, self.height),
            (_, Some(Action::Edit)) => return self.file.clone().map_or(Flow::Back, Flow::Edit),
            (_, Some(Action::Mark)) => self.scroll += self.height,
            (_, Some(_)) => return Flow::Back,
            (None, None) => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, _: &MainScreen) {
        let lines = (self.lines)(usize::from(bounds.width).saturating_sub(8).min(2 * HELP_COLUMN));
        let size = (lines.iter().map(Phrase::width).max().unwrap_or(0), lines.len());
        let (frame, area) = canvas.popup(bounds, size, Phrase::new(Ink::Strong, self.title));
        self.height = area.height.into();
        canvas.write_page(frame, area, lines, &mut self.scroll);
    }

    fn hints(&self, screen: &MainScreen) -> Vec<Phrase> {
        let edit =
            self.file.as_ref().map(|_| hint(screen.keys.hint(Action::Edit), "edit the first"));
        let others = [hint("↑↓ PgDn", "scroll"), hint(screen.keys.hint(Action::Back), "back")];
        edit.into_iter().chain(others).collect()
    }
}
