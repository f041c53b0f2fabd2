//! What opens over the table. Layers stack, the top one takes the keys, and Esc backs out of it.

pub mod campaigns;
pub mod choices;
pub mod compare;
pub mod die;
pub mod expose;
mod form;
pub mod library;
mod menu;
pub mod page;
pub mod palette;
pub mod players;
pub mod prompt;
pub mod search;
pub mod sheet;
mod shelf;
pub mod transfer;

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::input::Input;
use super::table::Table;
use crate::view::Phrase;
use crate::view::actions::Action;

pub trait Layer {
    fn input(&mut self, input: &Input, table: &mut Table) -> Flow;

    fn draw(&mut self, canvas: &mut Canvas, screen: Rect, table: &Table);

    /// For the footer, the most useful first.
    fn hints(&self, table: &Table) -> Vec<Phrase>;

    /// Does a slice of any long task, and says whether there was one.
    fn work(&mut self, _: &Table) -> bool {
        false
    }

    /// Whether nothing beneath it is drawn.
    fn fills_screen(&self) -> bool {
        false
    }
}

/// Where an input leads.
pub enum Flow {
    Stay,
    /// To the layer below.
    Back,
    /// To the table.
    Done,
    Open(Box<dyn Layer>),
    /// Opens a layer in place of this one.
    Swap(Box<dyn Layer>),
    /// To the table, and on to an action there.
    Perform(Action),
    /// To the user's editor, with a homebrew file.
    Edit(PathBuf),
    Quit,
}

/// Columns inside a popup: most of a small screen, and a readable measure on a large one.
fn popup_width(screen: Rect) -> usize {
    usize::from(screen.width).saturating_sub(8).min(96)
}
