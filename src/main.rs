use std::process::ExitCode;

use clap::Parser;
use plaguebook::cli::Cli;

fn main() -> color_eyre::Result<ExitCode> {
    // First, so that the screen's own hook restores the terminal before a panic is reported.
    color_eyre::install()?;
    Ok(Cli::parse().run())
}
