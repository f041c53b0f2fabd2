//! The calls that move things in and out of files.

use std::io::Write;
use std::path::Path;

use color_eyre::eyre::{Result, bail};

use super::args::{self, Exportable};
use super::{Place, save, warn};
use crate::campaign::RunOptions;
use crate::library::Library;
use crate::store::export::Export;
use crate::store::{self, Backups, CampaignFile, HistoryFile, Home};
use crate::view::card::Card;
use crate::view::{clock, markdown};
use crate::words::plain;

pub fn import(place: &Place, path: &Path, out: &mut impl Write) -> Result<()> {
    let (mut file, mut campaign) = place.open()?;
    let roster = store::read_roster(path, campaign.state().settings.catalog().fields())?;
    let before = campaign.state().roster.len();
    campaign.execute(&roster.command(), Library::builtin(), RunOptions::default())?;
    save(&mut file, &campaign)?;
    roster.caveat().into_iter().for_each(warn);
    Ok(writeln!(out, "{}.", roster.outcome(campaign.state().roster.len() - before))?)
}

pub fn export(place: &Place, request: &args::Export, out: &mut impl Write) -> Result<()> {
    let args::Export { what, names, since, players, output, force } = request;
    if *players && matches!(what, Exportable::Roster | Exportable::Cards) {
        bail!("only a bulletin, a recap or the log can be made safe for players");
    }
    if let Some(name) = names.first().filter(|_| *what != Exportable::Cards) {
        bail!("to write to a file, give --output {name}");
    }
    let export = match what {
        Exportable::Recap => {
            Export::Markdown(markdown::recap(&place.read_whole()?, *since, *players))
        }
        Exportable::Bulletin => {
            Export::Markdown(markdown::bulletin(&place.read_whole()?, *players))
        }
        Exportable::Log => Export::log(&place.read_whole()?, *since, *players),
        Exportable::Roster => Export::roster(&place.read()?.state),
        Exportable::Cards => {
            let library = place.library();
            let cards: Vec<_> = match &names[..] {
                [] => library.entries().iter().map(Card::of_disease).collect(),
                _ => names.iter().map(|name| place.card(&library, name)).collect::<Result<_>>()?,
            };
            Export::Markdown(markdown::cards(&cards))
        }
    };
    match output {
        Some(path) => match export.write(path, *force) {
            Err(error @ store::Error::Exists(_)) if !force => bail!("{error}; --force replaces it"),
            written => written.map(|()| warn(format_args!("wrote {}", path.display())))?,
        },
        None => out.write_all(export.text().as_bytes())?,
    }
    Ok(())
}

pub fn campaigns(place: &Place, out: &mut impl Write) -> Result<()> {
    let current = place.home.current();
    place.home.resume().err().into_iter().for_each(warn);
    if current.is_none() {
        warn("there is no campaign yet; `plaguebook new NAME` makes one");
    }
    for path in place.home.list() {
        let mark = if Some(&path) == current.as_ref() { '*' } else { ' ' };
        writeln!(out, "{mark} {}", plain(&Home::name_of(&path)))?;
    }
    Ok(())
}

pub fn backups(place: &Place, out: &mut impl Write) -> Result<()> {
    let path = place.existing()?;
    // Finding it missing or damaged makes a backup of its newest good state.
    if let Some(Err(fault)) = path.as_deref().map(store::read_campaign) {
        warn(fault);
    }
    let backups = path.map(|path| Backups::of(&path).list()).unwrap_or_default();
    if backups.is_empty() {
        warn("there are no backups yet");
    }
    for backup in backups {
        writeln!(out, "{:>6}  {}", backup.number, plain(&backup.describe()))?;
    }
    Ok(())
}

pub fn restore(place: &Place, backup: u64, out: &mut impl Write) -> Result<()> {
    let path = place.existing()?.ok_or(store::Error::NoBackup(backup))?;
    let mut file = CampaignFile::lock(&path)?;
    let campaign = file.restore(backup)?;
    file.warnings().into_iter().for_each(warn);
    let state = campaign.state();
    let date = clock::in_full(&state.settings, state.now());
    Ok(writeln!(
        out,
        "Restored backup {backup}: it is {date}. What it replaced is now a backup too."
    )?)
}

pub fn paths(place: &Place, out: &mut impl Write) -> Result<()> {
    let (home, campaign) = (&place.home, place.existing()?);
    let paths = [
        ("data", Some(home.data().into())),
        ("campaigns", Some(home.campaigns())),
        ("campaign", campaign.clone()),
        ("history", campaign.as_deref().map(HistoryFile::path_of)),
        ("backups", campaign.map(|path| Backups::of(&path).folder().into())),
        ("diseases", Some(home.diseases())),
        ("calendars", Some(home.calendars())),
        ("config", Some(home.config())),
    ];
    for (name, path) in paths {
        path.iter().try_for_each(|path| writeln!(out, "{name:10} {}", path.display()))?;
    }
    Ok(())
}
