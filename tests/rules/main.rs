//! Each ruleset against its worked cases and reference odds.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

mod chronic;
mod onset;
mod srd;
mod staged;
mod tracks;
mod virulence;
