//! Runs diseases for a tabletop game master.

// In order of dependency: each module uses only those above it.

pub mod limits;
pub mod words;

pub mod dice;
pub mod time;

pub mod creature;

pub mod rules;

pub mod library;

pub mod campaign;

pub mod forecast;

pub mod view;

pub mod store;

pub mod cli;
pub mod tui;
