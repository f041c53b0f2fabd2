//! Sheets out of text that was written for something else.

pub mod roster;
pub mod stat_block;
