//! The real binary, driven as a GM or a script would drive it.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod calls;
mod desk;
mod exports;
mod games;
mod history;
mod homebrew;
mod manual;
mod mishaps;
mod outlook;
mod rosters;
mod saving;
mod shelf;
