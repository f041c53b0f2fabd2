//! Copies of a campaign's past saves, thinned as they age.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use itertools::Itertools;

use super::text::read_bytes;
use super::{Error, Result, format};
use crate::campaign::Snapshot;
use crate::limits;
use crate::time::{Duration, Instant};
use crate::words::spaced;

/// Kept: the latest saves, the last of each recent hour and day of play, and what restores replaced.
const LATEST: usize = 5;
const HOURS: usize = 5;
const DAYS: usize = 7;
const REPLACED: usize = 3;

const REPLACED_LABEL: &str = "replaced";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Backup {
    pub number: u64,
    /// What the file's name says of it: `day-12-at-08.30`, or `replaced`.
    pub label: String,
    pub made: SystemTime,
    pub path: PathBuf,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let (number, label) = path.file_name()?.to_str()?.strip_suffix(".ron")?.split_once('-')?;
        let made = super::modified(&path)?;
        Some(Self { number: number.parse().ok()?, label: label.into(), made, path })
    }

    /// "day 12 at 08:30, saved 5 min ago".
    pub fn describe(&self) -> String {
        let age = self.made.elapsed().map_or(0, |age| age.as_secs() / 60);
        let age = match Duration::minutes(age as i64) {
            Duration::ZERO => "just now".into(),
            age => format!("{} ago", age.brief()),
        };
        format!("{}, saved {age}", spaced(&self.label).replace('.', ":"))
    }
}

/// The folder of backups beside one campaign file.
#[derive(Debug, Clone)]
pub struct Backups(PathBuf);

impl Backups {
    pub fn of(campaign: &Path) -> Self {
        Self(
            fs::canonicalize(campaign)
                .unwrap_or_else(|_| campaign.into())
                .with_added_extension("backups"),
        )
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Backup> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        files
            .filter_map(|file| Backup::at(file.path()))
            .sorted_by_key(|backup| backup.number)
            .rev()
            .collect()
    }

    pub fn read(&self, number: u64) -> Result<Snapshot> {
        let backup = self
            .list()
            .into_iter()
            .find(|backup| backup.number == number)
            .ok_or(Error::NoBackup(number))?;
        let bytes = read_bytes(&backup.path, limits::CAMPAIGN_BYTES)?;
        format::decode(&bytes).map_err(|flaw| Error::unreadable(&backup.path, flaw, None))
    }

    pub fn newest_good(&self) -> Option<u64> {
        self.list().iter().map(|backup| backup.number).find(|&number| self.read(number).is_ok())
    }

    /// A routine copy. It is not synced, since the campaign itself just was.
    pub(super) fn add(&self, bytes: &[u8], now: Instant) -> Result<()> {
        // Windows allows no colon in a file's name.
        let label = format!("day-{}-at-{}", now.day(), now.time_of_day()).replace(':', ".");
        self.write(&label, |mut file| file.write_all(bytes))
    }

    /// Makes up for a file that was edited by hand, brought from elsewhere, or saved just
    /// before a crash.
    pub(super) fn add_if_new(&self, bytes: &[u8], now: Instant) {
        let newest = self.list().into_iter().next().and_then(|backup| fs::read(backup.path).ok());
        if newest.is_none_or(|newest| newest != bytes) {
            // Not worth failing a save for.
            _ = if format::is_unedited(bytes) { self.add(bytes, now) } else { self.keep(bytes) };
        }
    }

    /// A copy of something about to be replaced, which routine copies never crowd out.
    pub(super) fn keep(&self, bytes: &[u8]) -> Result<()> {
        self.write(REPLACED_LABEL, |mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
    }

    fn write(&self, label: &str, fill: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
        let number = self.list().first().map_or(1, |newest| newest.number.saturating_add(1));
        let path = self.0.join(format!("{number}-{label}.ron"));
        // Always the one name, so that crashes leave no pile of them. The campaign's lock guards it.
        let partial = self.0.join("partial");
        fs::create_dir_all(&self.0)
            .and_then(|()| fill(File::create(&partial)?))
            .and_then(|()| fs::rename(&partial, &path))
            .inspect_err(|_| _ = fs::remove_file(&partial))
            .map_err(Error::io("write", &path))?;
        let backups = self.list();
        let kept = worth_keeping(&backups);
        backups
            .iter()
            .filter(|backup| !kept.contains(&backup.number))
            .for_each(|old| _ = fs::remove_file(&old.path));
        Ok(())
    }
}

fn worth_keeping(newest_first: &[Backup]) -> Vec<u64> {
    let (replaced, routine): (Vec<_>, Vec<_>) =
        newest_first.iter().partition(|backup| backup.label == REPLACED_LABEL);
    let last_of_each = |seconds: u64, periods| {
        let period = move |backup: &&&Backup| {
            backup.made.duration_since(UNIX_EPOCH).map_or(0, |t| t.as_secs() / seconds)
        };
        routine.iter().unique_by(period).take(periods)
    };
    let kept = routine
        .iter()
        .take(LATEST)
        .chain(last_of_each(3600, HOURS))
        .chain(last_of_each(86_400, DAYS));
    kept.chain(replaced.iter().take(REPLACED)).map(|backup| backup.number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_year_of_saves_thins_to_recent_saves_hours_and_days() {
        // One save every half hour, the newest at 23:30.
        let backups: Vec<_> = (0..17_520)
            .rev()
            .map(|number| {
                let made = UNIX_EPOCH + std::time::Duration::from_secs(number * 1800);
                Backup { number, label: "day-1".into(), made, path: PathBuf::new() }
            })
            .collect();
        let ages: Vec<_> =
            worth_keeping(&backups).iter().map(|number| 17_519 - number).sorted().dedup().collect();
        assert_eq!(ages, [0, 1, 2, 3, 4, 6, 8, 48, 96, 144, 192, 240, 288]);
    }
}
