//! Text to read and dismiss: the keys, and the faults in the user's files.

use itertools::Itertools;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::{Flow, Layer};
use crate::store;
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::table::Table;
use crate::tui::table::footer::hint;
use crate::view::actions::{Action, Keymap};
use crate::view::{Ink, Phrase};

/// Columns that one line of help takes.
const HELP_COLUMN: usize = 54;

struct Page {
    title: &'static str,
    /// Lays the text out in so many columns.
    lines: Box<dyn Fn(usize) -> Vec<Phrase>>,
    scroll: usize,
    height: usize,
}

fn page(title: &'static str, lines: impl Fn(usize) -> Vec<Phrase> + 'static) -> Box<dyn Layer> {
    Box::new(Page { title, lines: Box::new(lines), scroll: 0, height: 0 })
}

pub fn help(keys: &Keymap) -> Box<dyn Layer> {
    let line = |&action: &Action| {
        let bound = keys.keys(action).join(" ");
        let bound = if bound.is_empty() { keys.hint(action) } else { bound };
        Phrase::new(Ink::Key, bound).fitted(10).and(Ink::Plain, action.about())
    };
    let lines = Action::VARIANTS.iter().map(line).collect_vec();
    page("Keys", move |width| {
        let rows = lines.len().div_ceil((width / HELP_COLUMN).clamp(1, 2));
        let beside = |row: usize| lines.get(row + rows).cloned().unwrap_or_default();
        (0..rows)
            .map(|row| lines[row].clone().fitted(HELP_COLUMN.min(width)).then(beside(row)))
            .collect()
    })
}

pub fn faults(faults: &[store::Error]) -> Option<Box<dyn Layer>> {
    let faults = faults.iter().map(Phrase::plain).collect_vec();
    let advice =
        "Everything else works. Mend each file in your editor; `plaguebook check` tests them.";
    (!faults.is_empty()).then(|| {
        page("These files were left out", move |width| {
            let listed = faults
                .iter()
                .flat_map(|fault| fault.clone().hung(Phrase::new(Ink::Bad, "✗ "), width));
            listed.chain(Phrase::new(Ink::Faint, advice).wrapped(width)).collect()
        })
    })
}

impl Layer for Page {
    fn input(&mut self, input: &Input, table: &mut Table) -> Flow {
        match (input.motion(&table.keys), input.action(&table.keys)) {
            (Some(motion), _) => self.scroll = motion.from(self.scroll, self.height),
            (_, Some(Action::Mark)) => self.scroll += self.height,
            (_, Some(_)) => return Flow::Back,
            (None, None) => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, screen: Rect, _: &Table) {
        let lines = (self.lines)(usize::from(screen.width).saturating_sub(8).min(2 * HELP_COLUMN));
        let size = (lines.iter().map(Phrase::width).max().unwrap_or(0), lines.len());
        let (frame, area) = canvas.popup(screen, size, Phrase::new(Ink::Strong, self.title));
        self.height = area.height.into();
        canvas.write_page(frame, area, lines, &mut self.scroll);
    }

    fn hints(&self, table: &Table) -> Vec<Phrase> {
        vec![hint("↑↓ PgDn", "scroll"), hint(table.keys.hint(Action::Back), "back")]
    }
}
