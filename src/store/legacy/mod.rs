//! Format 1, as Plaguebook 0.1 wrote it. Only the readers of files use this.
//!
//! There is no copy of the old types. The text is respelt in memory, with every line left where it
//! was, and is then read as any other. So the words here are frozen: they are those of 0.1.

mod campaign;
mod effects;
mod log;
mod patient;
mod syntax;

pub use campaign::upgrade_campaign;
pub use effects::upgrade_disease;
