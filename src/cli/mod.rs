//! The command line: a thin front end over the same commands and views as the screen.

mod args;
mod campaign;
mod files;
mod forecast;
mod history;
mod outlook;
mod print;
mod shelf;

use std::cell::OnceCell;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

pub use args::Cli;
use args::{Call, Which};
use clap::CommandFactory;
use color_eyre::eyre::Result;

use crate::campaign::{Campaign, Snapshot, State};
use crate::library::{Library, Licence};
use crate::rulesets::RulesetId;
use crate::store::{self, CampaignFile, Home, homebrew};
use crate::tui::{self, Screen};
use crate::words::plain;

impl Cli {
    /// Carries out the call, and reports any failure.
    pub fn run(self) -> ExitCode {
        let Err(error) = self.call() else { return ExitCode::SUCCESS };
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        warn(error);
        ExitCode::FAILURE
    }

    fn call(self) -> Result<()> {
        let place = Place { home: Home::find()?, which: self.which, state: OnceCell::new() };
        let call = match self.call {
            None => return tui::run(place.home.clone(), Screen::Campaign(place.chosen()?)),
            Some(Call::Demo { ruleset }) => {
                return tui::run(
                    place.home,
                    Screen::Demo(ruleset.map(RulesetId::game).unwrap_or_default()),
                );
            }
            Some(call) => call,
        };
        let out = &mut BufWriter::new(io::stdout().lock());
        match call {
            Call::New { name, seed, ruleset } => campaign::new(&place, &name, seed, ruleset, out)?,
            Call::Do { lines, dice, json } => {
                campaign::run(&place, &lines, dice.unwrap_or_default(), json, out)?
            }
            Call::Status(form) => campaign::status(&place.read()?, form, out)?,
            Call::Log { form, rolls } => campaign::log(&place.read_whole()?, form, rolls, out)?,
            Call::List { query, ruleset, json } => {
                shelf::list(&place, &query.join(" "), ruleset, json, out)?
            }
            Call::Card { name } => shelf::card(&place, &name.join(" "), out)?,
            Call::Brew { from, name } => shelf::brew(&place, &from, name.as_deref(), out)?,
            Call::Check { files } => shelf::check(&place, &files, out)?,
            Call::Forecast(request) => forecast::run(&place, &request, out)?,
            Call::Outlook(request) => outlook::run(&place, &request, out)?,
            Call::Import { roster } => files::import(&place, &roster, out)?,
            Call::Export(request) => files::export(&place, &request, out)?,
            Call::Campaigns => files::campaigns(&place, out)?,
            Call::History { json } => history::list(&place, json, out)?,
            Call::Backups => files::backups(&place, out)?,
            Call::Restore { backup } => files::restore(&place, backup, out)?,
            Call::Paths => files::paths(&place, out)?,
            Call::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "plaguebook", &mut script);
                out.write_all(&script)?;
            }
            Call::Licences => write!(out, "{}", Licence::notices())?,
            Call::Demo { .. } => {}
        }
        Ok(out.flush()?)
    }
}

/// A message on stderr. If even that is closed there is nobody left to tell.
fn warn(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "plaguebook: {}", plain(&message.to_string()));
}

fn save(file: &mut CampaignFile, campaign: &Campaign) -> store::Result<()> {
    file.save(campaign.present()).map(|()| file.warnings().into_iter().for_each(warn))
}

/// The user's folders, and which campaign the call is about.
struct Place {
    home: Home,
    which: Which,
    /// The campaign as lookups in the library have read it.
    state: OnceCell<State>,
}

impl Place {
    /// The campaign that the call names, if it names one.
    fn chosen(&self) -> store::Result<Option<PathBuf>> {
        let named = self.which.campaign.as_ref().map(|name| self.home.named(name)).transpose()?;
        Ok(named.or_else(|| self.which.file.clone()))
    }

    fn existing(&self) -> store::Result<Option<PathBuf>> {
        Ok(self.chosen()?.or_else(|| self.home.current()))
    }

    fn path(&self) -> store::Result<PathBuf> {
        let chosen = self.chosen()?;
        match if chosen.is_some() { chosen } else { self.home.resume()? } {
            Some(path) => Ok(path),
            None => Ok(self
                .home
                .create(Campaign::new(Home::FIRST_CAMPAIGN, rand::random()).snapshot())?
                .path()
                .into()),
        }
    }

    fn read(&self) -> store::Result<Snapshot> {
        store::read_campaign(&self.path()?)
    }

    /// The same, for a call that reads the whole log, in which no row may be passed over.
    fn read_whole(&self) -> store::Result<Snapshot> {
        let (snapshot, path) = (self.read()?, self.path()?);
        match snapshot.log.check(0..snapshot.log.len()) {
            Ok(()) => Ok(snapshot),
            Err(problem) => Err(store::Error::Row(path, problem)),
        }
    }

    fn open(&self) -> store::Result<(CampaignFile, Campaign)> {
        let path = self.path()?;
        let mut opened = self.home.open(&path)?;
        opened.0.warnings().into_iter().for_each(warn);
        if !path.exists() {
            warn(format_args!("there is no {}, so this is a new campaign", path.display()));
        }
        Ok(opened)
    }

    /// The library, with any homebrew that was left out reported.
    fn library(&self) -> Library {
        let (library, faults) = homebrew::load(&self.home);
        faults.iter().for_each(|fault| warn(format_args!("skipped {fault}")));
        library
    }
}
