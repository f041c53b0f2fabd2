//! Whole copies of a campaign, thinned by the dates in their names.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::text::read_bytes;
use super::{Error, Result, beside, format, local_time};
use crate::campaign::{Snapshot, Step};
use crate::limits;
use crate::words::spaced;

/// The latest routine backups are kept, and the latest of those that something replaced.
const LATEST: usize = 5;
const REPLACED: usize = 10;
/// So is the first of each recent hour, day, week and month of play: its seconds, and how many.
const PERIODS: [(i64, usize); 4] = [(3600, 5), (86_400, 7), (604_800, 6), (2_592_000, 12)];

const EXTENSION: &str = "backups";
const DATE: &str = "%Y%m%dT%H%M%SZ";
const REPLACED_LABEL: &str = "replaced";
const UPGRADE_LABEL: &str = "before-the-upgrade";
/// Bytes of an action's label that go into a name.
const HINT: usize = 48;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Backup {
    pub number: u64,
    /// What the file's name says of it: `day-12-at-08.30-after-removed-Pippa`, or `replaced`.
    pub label: String,
    /// In seconds since 1970. The names that 0.1 gave have no date.
    pub made: Option<i64>,
    pub path: PathBuf,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let (number, rest) = path.file_name()?.to_str()?.strip_suffix(".ron")?.split_once('-')?;
        let dated = rest.split_once('-').and_then(|(date, label)| {
            let made = TimeZone::UTC.to_timestamp(DateTime::strptime(DATE, date).ok()?).ok()?;
            Some((Some(made.as_second()), label))
        });
        let (made, label) = dated.unwrap_or((None, rest));
        Some(Self { number: number.parse().ok()?, label: label.into(), made, path })
    }

    /// "day 12 at 08:30 after “removed Pippa”, kept Mon 4 Jan 2027, 19:30".
    pub fn describe(&self) -> String {
        let when = self.made.map_or("by version 0.1".into(), local_time);
        let what = match self.label.split_once("-after-") {
            Some((clock, action)) => format!("{clock} after “{action}”"),
            None => self.label.clone(),
        };
        format!("{}, kept {when}", spaced(what).replace('.', ":"))
    }
}

/// Why a copy is made, which decides how long it is kept.
pub(super) enum Reason<'a> {
    /// It holds the campaign as this step left it.
    Routine(&'a Step),
    Replaced,
    /// It is the last in an older format, and is kept for good.
    Upgrade,
}

impl Reason<'_> {
    fn label(&self) -> String {
        match self {
            Self::Routine(Step { clock, label, .. }) => {
                let words = label.split(|letter: char| !letter.is_alphanumeric());
                let hint = words.filter(|word| !word.is_empty()).join("-");
                let hint = hint[..hint.floor_char_boundary(HINT)].trim_end_matches('-');
                // Windows allows no colon in a file's name.
                format!("day-{}-at-{}-after-{hint}", clock.day(), clock.time_of_day())
                    .replace(':', ".")
            }
            Self::Replaced => REPLACED_LABEL.into(),
            Self::Upgrade => UPGRADE_LABEL.into(),
        }
    }
}

/// The folder of backups beside one campaign file.
#[derive(Debug, Clone)]
pub struct Backups(PathBuf);

impl Backups {
    pub fn of(campaign: &Path) -> Self {
        Self(beside(campaign, EXTENSION))
    }

    /// Whether a file is one of some campaign's backups.
    pub fn holds(path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        path.parent().and_then(Path::extension).is_some_and(|extension| extension == EXTENSION)
            && Backup::at(path).is_some()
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

    pub(super) fn newest_good(&self) -> Option<u64> {
        self.list().iter().map(|backup| backup.number).find(|&number| self.read(number).is_ok())
    }

    /// Makes a copy, unless the newest is the same already, and returns its number.
    pub(super) fn add(&self, bytes: &[u8], reason: Reason) -> Result<u64> {
        let (newest, label) = (self.list().into_iter().next(), reason.label());
        if let Some(newest) = &newest
            && (newest.label == label || matches!(reason, Reason::Routine(_)))
            && newest.path.metadata().is_ok_and(|metadata| metadata.len() == bytes.len() as u64)
            && fs::read(&newest.path).is_ok_and(|theirs| theirs == bytes)
        {
            return Ok(newest.number);
        }
        let number = newest.map_or(1, |newest| newest.number.saturating_add(1));
        let path = self.0.join(format!("{number}-{}-{label}.ron", Timestamp::now().strftime(DATE)));
        // Always the one name, so that crashes leave no pile of them. The campaign's lock guards it.
        let partial = self.0.join("partial");
        fs::create_dir_all(&self.0)
            .and_then(|()| File::create(&partial))
            .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&partial, &path))
            .inspect_err(|_| _ = fs::remove_file(&partial))
            .map_err(Error::io("write in", &self.0))?;
        Ok(number)
    }

    pub(super) fn thin(&self) {
        spare(&self.list()).for_each(|old| _ = fs::remove_file(&old.path));
    }
}

/// Those that need not be kept. One with no date, or from before an upgrade, always is.
fn spare(newest_first: &[Backup]) -> impl Iterator<Item = &Backup> {
    let dated = newest_first.iter().filter(|it| it.made.is_some() && it.label != UPGRADE_LABEL);
    let (replaced, routine): (Vec<_>, Vec<_>) = dated.partition(|it| it.label == REPLACED_LABEL);
    let firsts = PERIODS.iter().flat_map(|&(seconds, count)| {
        let period = move |backup: &Backup| backup.made.map(|made| made / seconds);
        let periods = routine.chunk_by(move |one, other| period(one) == period(other));
        periods.take(count).filter_map(|backups| Some(backups.last()?.number))
    });
    let firsts = firsts.collect_vec();
    let routine = routine.into_iter().skip(LATEST).filter(move |it| !firsts.contains(&it.number));
    routine.chain(replaced.into_iter().skip(REPLACED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_backup_of_each_recent_period_outlasts_any_number_of_later_ones() {
        // One every half hour for 60 days, thinned as it goes.
        let mut kept: Vec<Backup> = Vec::new();
        for number in 0..60 * 48 {
            let (label, made) = ("day-1".into(), Some(number as i64 * 1800));
            kept.insert(0, Backup { number, label, made, path: PathBuf::new() });
            let gone = spare(&kept).map(|backup| backup.number).collect_vec();
            kept.retain(|backup| !gone.contains(&backup.number));
        }
        let latest = 2875..2880;
        let hours = (1435..1440).map(|hour| hour * 2);
        let days = (53..60).chain([21, 28, 35, 42, 49, 56]).chain([0, 30]).map(|day| day * 48);
        let wanted = latest.chain(hours).chain(days).sorted().dedup().collect_vec();
        assert_eq!(kept.iter().rev().map(|backup| backup.number).collect_vec(), wanted);
    }
}
