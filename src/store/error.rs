//! What can go wrong with a file, each with the place and what to do next.

use std::io;
use std::path::{Path, PathBuf};

use super::format::{Flaw, VERSION};
use crate::import::roster::RosterError;
use crate::library::Problem;
use crate::words::{Malformed, Text, Unknown};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {verb} {}: {cause}", path.display())]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of {} MB", .0.display(), .1 >> 20)]
    TooLarge(PathBuf, u64),
    #[error("{} is damaged at {problem}. It has been left as it is{}", path.display(), offer(*backup))]
    Damaged { path: PathBuf, problem: Box<Problem>, backup: Option<u64> },
    #[error(
        "{} is in format {version}, from a newer Plaguebook; this one reads format {VERSION}. \
         It has been left as it is, so upgrade to open it{}",
        path.display(),
        offer(*backup)
    )]
    Newer { path: PathBuf, version: u32, backup: Option<u64> },
    #[error("{} is open in another Plaguebook; close that one first (status and log still work)", .0.display())]
    Locked(PathBuf),
    #[error("another program has changed {}, so it was not overwritten", .0.display())]
    Changed(PathBuf),
    #[error("{} exists already, and was not overwritten", .0.display())]
    Exists(PathBuf),
    #[error("{} is a campaign or is named like one of Plaguebook's own files; export to another", .0.display())]
    Protected(PathBuf),
    #[error("{}: its name must end in .ron, with nothing after that; save it as plain text under such a name", .0.display())]
    Misnamed(PathBuf),
    #[error(
        "the campaign's file, {}, is missing{}. Choose another with --campaign NAME, \
         or start one with `plaguebook new NAME`",
        path.display(),
        offer(*backup)
    )]
    Missing { path: PathBuf, backup: Option<u64> },
    #[error("{}: {}", .0.display(), .1)]
    Faulty(PathBuf, Problem),
    #[error("{}: row {} of the log cannot be read: {}", .0.display(), .1.line, .1.cause)]
    Row(PathBuf, Problem),
    #[error("{}: {}; nothing was imported", .0.display(), .1)]
    Roster(PathBuf, Box<RosterError>),
    #[error("there is already a campaign called {0}")]
    NameTaken(Text),
    #[error("there is no backup {0}; `plaguebook backups` lists them")]
    NoBackup(u64),
    #[error("there is no home folder to keep campaigns in; set PLAGUEBOOK_HOME")]
    Homeless,
    #[error("the campaign cannot be written out: {0}")]
    Encode(#[from] ron::Error),
    #[error("the history cannot be written out: {0}")]
    Pack(#[from] postcard::Error),
    #[error("{} is a backup, which can be looked at or restored but not played", .0.display())]
    IsBackup(PathBuf),
    #[error("{} was not found, so the history begins here", .0.display())]
    NoHistory(PathBuf),
    #[error("part of {} is lost or damaged; the campaign is whole, and the rest of its history is kept", .0.display())]
    DamagedHistory(PathBuf),
    #[error("{} is from a newer Plaguebook and is left alone, so nothing done now can be undone after quitting", .0.display())]
    NewerHistory(PathBuf),
    #[error("the campaign is saved, but its history is not: {0}")]
    Unrecorded(Box<Error>),
    #[error("the campaign is saved, but no backup could be made: {0}")]
    Unbacked(Box<Error>),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Malformed(#[from] Malformed),
}

fn offer(backup: Option<u64>) -> String {
    let offer = |number| {
        format!(
            "; its newest good state is backup {number}, which `plaguebook restore {number}` puts back"
        )
    };
    backup.map(offer).unwrap_or_default()
}

impl Error {
    /// For `map_err`.
    pub(super) fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { verb, path: path.into(), cause }
    }

    pub(super) fn unreadable(path: &Path, flaw: Flaw, backup: Option<u64>) -> Self {
        match flaw {
            Flaw::Damaged(problem) => {
                Self::Damaged { path: path.into(), problem: Box::new(problem), backup }
            }
            Flaw::Newer(version) => Self::Newer { path: path.into(), version, backup },
        }
    }

    /// The cause alone, for a header with little room.
    pub fn brief(&self) -> String {
        match self {
            Self::Io { cause, .. } => cause.kind().to_string(),
            Self::Changed(_) => "file changed elsewhere".into(),
            Self::Unrecorded(_) => "no history".into(),
            Self::Unbacked(_) => "no backup".into(),
            other => other.to_string(),
        }
    }
}
