//! A throwaway campaign in mid-story, played from a script through the real rules.

use color_eyre::eyre::{Result, WrapErr};

use crate::campaign::parse::{Scope, parse};
use crate::campaign::{Campaign, RunOptions};
use crate::games::GameId;
use crate::library;
use crate::library::Library;

const SEED: u64 = 1;

pub fn campaign(game: GameId, library: &Library) -> Result<Campaign> {
    let mut campaign = Campaign::new("The Drowned Abbey", SEED);
    for line in
        library::demo(game).lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let command = parse(line, Scope { state: campaign.state(), library, selected: &[] })?;
        campaign.execute(&command, library, RunOptions::default()).wrap_err(line)?;
    }
    // The story so far is not the visitor's to undo.
    Ok(campaign.snapshot().clone().into())
}
