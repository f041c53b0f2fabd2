//! The full screen, played by keys.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod binary;
mod driver;
mod files;
mod history;
mod mornings;
mod pastes;
mod play;
mod pty;
mod random;
mod seat;
mod secrets;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod town;
mod trek;
