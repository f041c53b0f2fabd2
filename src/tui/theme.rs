//! Inks into terminal styles. No theme paints the background.

use ratatui::style::{Color, Style};

use crate::tui::ThemeName;
use crate::view::Ink;

pub fn style(theme: ThemeName, ink: Ink) -> Style {
    let plain = Style::new();
    // Each colour is given for any background, for a dark one and for a light one.
    let (style, [any, dark, light]) = match ink {
        Ink::Plain => return plain,
        Ink::Faint => return plain.dim(),
        Ink::Strong => return plain.bold(),
        Ink::Good => (plain, [35, 114, 28]),
        Ink::Bad => (plain.bold(), [167, 203, 124]),
        Ink::Warning => (plain, [172, 221, 130]),
        Ink::Key => (plain.bold(), [32, 75, 25]),
        Ink::Speech => (plain.italic(), [31, 116, 23]),
        Ink::Secret => (plain, [134, 183, 91]),
    };
    match theme {
        ThemeName::Terminal => style.fg(Color::Indexed(any)),
        ThemeName::Dark => style.fg(Color::Indexed(dark)),
        ThemeName::Light => style.fg(Color::Indexed(light)),
        ThemeName::Plain => style,
    }
}
