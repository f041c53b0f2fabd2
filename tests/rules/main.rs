//! Each ruleset against its worked cases and reference odds.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

mod chronic;
mod fifth;
mod onset;
mod pf1;
mod pf2;
mod srd;
mod staged;
mod tracks;
mod virulence;

use plaguebook::rules::{Tone, Verdict};

/// How a menu would colour a choice for Pat, if it fits.
fn tone(table: &support::Table, action: &str) -> Option<Tone> {
    let state = table.campaign.state();
    match table.patient("Pat").verdict(
        &support::action(action).into(),
        &state.staff(table.pat()),
        state.now(),
    ) {
        Verdict::Fits(offer) => Some(offer.tone),
        _ => None,
    }
}
