//! State into words. Both front ends draw on this, so they cannot disagree.

pub mod card;
mod casts;
pub mod census;
pub mod chart;
pub mod clock;
pub mod detail;
pub mod digest;
mod figures;
pub mod gm;
pub mod history;
pub mod json;
pub mod log;
pub mod markdown;
pub mod menus;
pub mod odds;
mod phrase;
pub mod players;
pub mod roster;
pub mod town;

pub use figures::Figures;
pub use phrase::{Ink, Phrase, Row};
