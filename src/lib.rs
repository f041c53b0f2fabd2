//! Runs diseases for a tabletop game master.
//!
//! Every change to a [`Campaign`](campaign::Campaign) is a command through one door. The full
//! screen and the command line only build commands, and word what comes back.
//!
//! ```
//! use plaguebook::campaign::parse::{Scope, parse};
//! use plaguebook::campaign::{Campaign, RunOptions};
//! use plaguebook::library::Library;
//!
//! let library = Library::builtin();
//! let mut campaign = Campaign::new("The Drowned Abbey", 7);
//! for line in ["add Hroald con=14 fort=6", "infect Hroald staged/filth-fever", "advance 12h"] {
//!     let command = parse(line, Scope { state: campaign.state(), library, selected: &[] })?;
//!     campaign.execute(&command, library, RunOptions::default())?;
//! }
//!
//! // Filth fever incubates for at least a day, so the players know nothing yet.
//! let hroald = &campaign.state().roster[0];
//! assert_eq!(hroald.cases()[0].status().stage, 0);
//! assert!(plaguebook::view::players::Scene::of(campaign.state()).creatures[0].cases.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In order of dependency: each module uses only those above it.

pub mod limits;
pub mod words;

pub mod dice;
pub mod time;

pub mod ids;

pub mod params;

pub mod creature;

pub mod rules;

pub mod games;

pub mod rulesets;

pub mod library;

pub mod campaign;

pub mod forecast;

pub mod view;

pub mod import;

pub mod store;

pub mod tui;

pub mod cli;

pub mod manual;

#[cfg(test)]
mod toy_tests;
