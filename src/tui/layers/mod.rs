//! What opens over the table. Layers stack, the top one takes the keys, and Esc backs out of it.

pub mod campaigns;
pub mod choices;
pub mod compare;
pub mod die;
pub mod expose;
mod form;
pub mod history;
pub mod library;
mod menu;
pub mod page;
pub mod palette;
mod picker;
pub mod players;
pub mod policies;
pub mod prompt;
pub mod search;
pub mod sheet;
pub mod transfer;

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::input::Input;
use super::main_screen::MainScreen;
use crate::tui::keys::Action;
use crate::view::Phrase;

pub trait Layer {
    fn input(&mut self, input: &Input, screen: &mut MainScreen) -> Flow;

    fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, screen: &MainScreen);

    /// For the footer, the most useful first.
    fn hints(&self, screen: &MainScreen) -> Vec<Phrase>;

    /// Does a slice of any long task, and says whether there was one.
    fn work(&mut self, _: &MainScreen) -> bool {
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
fn popup_width(bounds: Rect) -> usize {
    usize::from(bounds.width).saturating_sub(8).min(96)
}
