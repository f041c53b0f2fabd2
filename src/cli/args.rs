//! The calls and their flags. The doc lines are the `--help` text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::dice::Loaded;
use crate::rulesets::RulesetId;
use crate::words::{Unknown, pick};
use crate::{limits, rulesets};

/// Runs diseases for a tabletop game master. With no command, it opens the full screen.
#[derive(Debug, Parser)]
#[command(name = "plaguebook", version)]
pub struct Cli {
    #[command(flatten)]
    pub(super) which: Which,
    #[command(subcommand)]
    pub(super) call: Option<Call>,
}

#[derive(Debug, Args)]
pub struct Which {
    /// The campaign to use [default: the last one used]
    #[arg(long, global = true, value_name = "NAME", conflicts_with = "file")]
    pub campaign: Option<String>,
    /// A campaign file to use, wherever it is
    #[arg(long, global = true, value_name = "PATH")]
    pub file: Option<PathBuf>,
}

fn ruleset(typed: &str) -> Result<RulesetId, Unknown> {
    pick("ruleset", typed)
}

#[derive(Debug, Subcommand)]
pub enum Call {
    /// Open a throwaway campaign in mid-story
    Demo {
        /// Any ruleset of the game to show [default: a 3.5 campaign]
        #[arg(long, value_name = "NAME", value_parser = ruleset)]
        ruleset: Option<RulesetId>,
    },
    /// Print the licences of the program and of its rules data
    #[command(alias = "licenses")]
    Licences,
    /// Make a campaign, and make it the current one
    New {
        name: String,
        /// Fixes the campaign's dice
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// The ruleset that bare disease names follow, which also settles the game
        #[arg(long, value_name = "NAME", value_parser = ruleset)]
        ruleset: Option<RulesetId>,
    },
    /// Run command lines, all or none, then save and print the events
    Do {
        /// Lines such as 'advance 3d'; - reads them from stdin
        #[arg(required = true)]
        lines: Vec<String>,
        /// Results to use before any are rolled, such as 'd20=11,12 d3=1'
        #[arg(long, value_name = "QUEUES")]
        dice: Option<Loaded>,
        /// Print JSON Lines
        #[arg(long)]
        json: bool,
    },
    /// Show the roster and its cases
    Status(Form),
    /// Print the log
    Log {
        #[command(flatten)]
        form: Form,
        /// Also print the rolls behind each quiet day of treatment
        #[arg(long)]
        rolls: bool,
    },
    /// List or search the diseases
    List {
        query: Vec<String>,
        /// Only this ruleset's
        #[arg(long, value_name = "NAME", value_parser = ruleset)]
        ruleset: Option<RulesetId>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the card of a disease, spell, condition or ruleset
    Card {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Work out what a fresh exposure would do
    Forecast(Forecast),
    /// Work out the odds from the campaign as it stands, with all its orders
    Outlook(Outlook),
    /// Add or update creatures from a CSV or TSV file
    Import { roster: PathBuf },
    /// Write out a recap, a bulletin, the log, the roster or cards
    Export(Export),
    /// Start a homebrew disease file, and print its path
    Brew {
        /// A disease to copy, a ruleset for its template, or `random` for a rolled one
        from: String,
        /// What to call it
        #[arg(long)]
        name: Option<String>,
    },
    /// Check homebrew disease, calendar and config files
    Check {
        /// [default: all of your own]
        files: Vec<PathBuf>,
    },
    /// List the campaigns
    Campaigns,
    /// List every action, with the number that `rewind` takes
    History {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the campaign's backups
    Backups,
    /// Put a backup in the campaign's place, having backed up what it replaces
    Restore {
        /// Its number in `plaguebook backups`
        backup: u64,
    },
    /// Print every path in use
    Paths,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Form {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Only what the players may know
    #[arg(long)]
    pub players: bool,
}

#[derive(Debug, Args)]
pub struct Forecast {
    #[arg(required = true)]
    pub disease: Vec<String>,
    /// Sheet fields, such as 'level=5 con=14 fort=6' [default: a commoner]
    #[arg(long, value_name = "FIELDS", default_value = "", hide_default_value = true)]
    pub patient: String,
    /// Bed rest from the first symptom
    #[arg(long)]
    pub rest: bool,
    /// A healer with this bonus, from the first symptom
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(i32).range(-99..=999))]
    pub carer: Option<i32>,
    /// In place of the disease's own DC
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..=999))]
    pub dc: Option<i32>,
    /// The carrier's challenge rating
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(0..=999))]
    pub cr: Option<i32>,
    /// Which variety of the disease, where its ruleset tells them apart
    #[arg(long, value_name = "N", visible_aliases = rulesets::varieties().map(|it| it.word.0))]
    pub variety: Option<String>,
    /// How many courses to play out
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..=limits::RUNS))]
    pub runs: u64,
    /// The horizon, past which a case counts as ongoing
    #[arg(long, value_name = "N", default_value_t = 365, value_parser = value_parser!(i32).range(1..=limits::DAYS))]
    pub days: i32,
    /// The same seed gives the same answer, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Outlook {
    /// A name, @group, all, or a comma list of them
    #[arg(required = true)]
    pub who: Vec<String>,
    /// How far ahead to look
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(i32).range(1..=limits::DAYS))]
    pub days: i32,
    /// How many times to play it out
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u64).range(1..=limits::RUNS))]
    pub runs: u64,
    /// The same seed gives the same answer, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// A command line to run on a copy first; give it again for more
    #[arg(long = "try", value_name = "LINE")]
    pub tried: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Export {
    pub what: Exportable,
    /// For cards: which ones [default: every disease]
    pub names: Vec<String>,
    /// For a recap or the log: the first day of the campaign to include
    #[arg(long, value_name = "DAY", default_value_t = 1)]
    pub since: i64,
    /// For a recap, a bulletin or the log: only what the players may know
    #[arg(long)]
    pub players: bool,
    /// Write to this file, and not to stdout
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    pub force: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Exportable {
    /// The story so far, in Markdown
    Recap,
    /// The week's news of each outbreak, in Markdown
    Bulletin,
    /// Every line, as CSV
    Log,
    /// The sheets, as CSV that import reads back
    Roster,
    /// Reference cards, in Markdown
    Cards,
}
