//! The folders where campaigns, homebrew and settings live.

use std::fs;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use itertools::Itertools;

use super::{CampaignFile, Error, Result, newest_good};
use crate::campaign::{Campaign, Snapshot};
use crate::limits;
use crate::words::{Malformed, Unknown, slug};

#[derive(Debug, Clone)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
}

impl Home {
    /// The name of the campaign that is made when there is none.
    pub const FIRST_CAMPAIGN: &str = "My campaign";

    /// `PLAGUEBOOK_HOME`, or else the user's data and config directories.
    pub fn find() -> Result<Self> {
        if let Some(folder) =
            std::env::var_os("PLAGUEBOOK_HOME").filter(|folder| !folder.is_empty())
        {
            return Ok(Self::at(folder.as_ref()));
        }
        let folders = ProjectDirs::from("", "", "plaguebook").ok_or(Error::Homeless)?;
        Ok(Self { data: folders.data_dir().into(), config: folders.config_dir().into() })
    }

    pub fn at(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into() }
    }

    pub fn data(&self) -> &Path {
        &self.data
    }

    pub fn campaigns(&self) -> PathBuf {
        self.data.join("campaigns")
    }

    pub fn diseases(&self) -> PathBuf {
        self.data.join("diseases")
    }

    pub fn calendars(&self) -> PathBuf {
        self.data.join("calendars")
    }

    pub fn config(&self) -> PathBuf {
        self.config.join("config.ron")
    }

    fn bookmark(&self) -> PathBuf {
        self.data.join("current")
    }

    /// The campaign files, the last played first.
    pub fn list(&self) -> Vec<PathBuf> {
        let played = |path: &PathBuf| super::modified(path);
        ron_files(&self.campaigns()).into_iter().sorted_by_cached_key(played).rev().collect()
    }

    /// The campaigns whose files have gone, and left a history or backups.
    pub fn lost(&self) -> Vec<PathBuf> {
        let is_kept =
            |path: &PathBuf| path.extension().is_some_and(|it| it == "history" || it == "backups");
        let campaigns =
            visible(&self.campaigns()).filter(is_kept).map(|path| path.with_extension(""));
        campaigns.filter(|path| is_ron(path) && path.symlink_metadata().is_err()).dedup().collect()
    }

    pub fn named(&self, name: &str) -> Result<PathBuf> {
        let paths = [self.list(), self.lost()].concat();
        let found = paths.iter().find(|path| slug(&Self::name_of(path)) == slug(name));
        Ok(found.cloned().ok_or_else(|| {
            Unknown::among("campaign", name, paths.iter().map(|path| Self::name_of(path)))
        })?)
    }

    /// What `--campaign` calls the file.
    pub fn name_of(path: &Path) -> String {
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn marked(&self) -> Option<PathBuf> {
        let name = fs::read_to_string(self.bookmark()).ok()?;
        Some(self.campaigns().join(name.trim())).filter(|path| is_ron(path))
    }

    /// The campaign last used, if there is any, even if its file has since gone missing.
    pub fn current(&self) -> Option<PathBuf> {
        self.marked().or_else(|| self.list().into_iter().next())
    }

    /// The current campaign, to play. No other may stand in for one that is missing.
    pub fn resume(&self) -> Result<Option<PathBuf>> {
        match self.current() {
            Some(path) if path.symlink_metadata().is_err() => {
                Err(Error::Missing { backup: newest_good(&path), path })
            }
            current => Ok(current),
        }
    }

    /// Makes a campaign in the campaigns folder the current one.
    pub fn remember(&self, path: &Path) {
        let ours = path.parent() == Some(&self.campaigns());
        // Truncating a file is slow enough to delay the first frame.
        if let Some(name) =
            path.file_name().filter(|_| ours && self.marked().as_deref() != Some(path))
        {
            // Without the bookmark the last played is opened, which is nearly always the same.
            _ = fs::write(self.bookmark(), name.as_encoded_bytes());
        }
    }

    /// Opens a campaign for writing. A path with no file yet begins one, saved with its first action.
    pub fn open(&self, path: &Path) -> Result<(CampaignFile, Campaign)> {
        let mut file = CampaignFile::lock(path)?;
        let campaign = match file.load() {
            Err(Error::Io { .. }) if !path.exists() => {
                file.begin(Campaign::new(&Self::name_of(path), rand::random()).snapshot().clone())?
            }
            loaded => loaded?,
        };
        self.remember(path);
        Ok((file, campaign))
    }

    /// Gives a new campaign its file, and makes it the current one.
    pub fn create(&self, snapshot: &Snapshot) -> Result<CampaignFile> {
        let name = &snapshot.state.settings.name;
        if slug(name).is_empty() || name.chars().count() > limits::NAME {
            return Err(Malformed::new(
                name,
                crate::text!("a name of 1 to {} letters", limits::NAME),
            )
            .into());
        }
        if self.named(name).is_ok_and(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::NameTaken(name.clone()));
        }
        let path = self.campaigns().join(format!("{}.ron", slug(name)));
        fs::create_dir_all(self.campaigns()).map_err(Error::io("make", &self.campaigns()))?;
        CampaignFile::create(&path, snapshot).inspect(|_| self.remember(&path))
    }
}

/// What a folder shows, by name. A folder that is not there shows nothing.
pub(super) fn visible(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| !Home::name_of(path).starts_with('.')).sorted()
}

pub(super) fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

pub(super) fn ron_files(folder: &Path) -> Vec<PathBuf> {
    visible(folder).filter(|path| is_ron(path)).collect()
}
