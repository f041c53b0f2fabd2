//! What holds under every ruleset.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

mod cards;
mod casts;
mod clock;
mod concealment;
mod contagion;
mod dice;
mod fuzz;
mod hints;
mod history;
mod incubation;
mod late;
mod limits;
mod outlook;
mod overruling;
mod plans;
mod properties;
mod routes;
mod secrecy;
mod several;
mod sheet;
mod shown;
mod soak;
mod story;
mod towns;
mod typed;
