//! Sheets out of pasted and exported text.

#![allow(clippy::unwrap_used)]

mod rosters;
mod stat_blocks;
