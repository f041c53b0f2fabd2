//! One campaign's file, held for writing, with its history and its backups.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::backups::Reason;
use super::history::Standing;
use super::text::{read_bytes, replace};
use super::{Backups, Error, HistoryFile, Result, format};
use crate::campaign::{Archive, Campaign, Present, Snapshot, Step};
use crate::words::Text;
use crate::{limits, text};

const OUTSIDE: &str = "the file was changed outside Plaguebook";

/// Reads a campaign without taking its lock. Saves are atomic, so it is never caught half written.
pub fn read_campaign(path: &Path) -> Result<Snapshot> {
    if let Some(missing) = missing(path, || newest_good(path)) {
        return Err(missing);
    }
    format::decode(&read_bytes(path, limits::CAMPAIGN_BYTES)?)
        .map_err(|flaw| Error::unreadable(path, flaw, newest_good(path)))
}

/// For a campaign whose file has gone, and left something to put back.
fn missing(path: &Path, newest_good: impl FnOnce() -> Option<u64>) -> Option<Error> {
    let backup = if path.symlink_metadata().is_err() { newest_good() } else { None };
    backup.is_some().then(|| Error::Missing { path: path.into(), backup })
}

/// The backup to put in place of a missing or damaged campaign.
pub fn newest_good(path: &Path) -> Option<u64> {
    let file = HistoryFile::path_of(path).exists().then(|| CampaignFile::lock(path));
    match file {
        Some(Ok(file)) => file.newest_good(),
        _ => Backups::of(path).newest_good(),
    }
}

/// Enough to tell one content from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint(usize, u32);

fn fingerprint(bytes: &[u8]) -> Fingerprint {
    Fingerprint(bytes.len(), crc32fast::hash(bytes))
}

/// The right to write a campaign, which lasts until this is dropped.
#[derive(Debug)]
pub struct CampaignFile {
    path: PathBuf,
    /// Of what this program last read or wrote, to tell when another has been at the file.
    known: Option<Fingerprint>,
    /// None if it is from a newer version.
    history: Option<Arc<HistoryFile>>,
    /// Where play has got to, whether or not that was saved.
    standing: Option<Standing>,
    /// The step that the file was opened at, until there is a backup of this sitting.
    unbacked: Option<Step>,
    warnings: Vec<Error>,
    /// On a file beside the campaign, since each save replaces the campaign's own. It holds the
    /// next action's number, so that none comes again even if the history is lost.
    lock: File,
}

impl Drop for CampaignFile {
    /// Closing is not enough: a child process that is just starting shares the lock.
    fn drop(&mut self) {
        _ = self.lock.unlock();
    }
}

impl CampaignFile {
    /// Takes the lock, whether or not the campaign exists yet.
    pub fn lock(path: &Path) -> Result<Self> {
        // Two links to one campaign must meet at one lock.
        let path = match path.symlink_metadata() {
            Ok(_) => fs::canonicalize(path),
            Err(_) => std::path::absolute(path),
        }
        .map_err(Error::io("open", path))?;
        if path.is_dir() {
            return Err(Error::io("open", &path)(ErrorKind::IsADirectory.into()));
        }
        if Backups::holds(&path) {
            return Err(Error::IsBackup(path));
        }
        let sidecar = path.with_added_extension("lock");
        let mut lock = File::options()
            .read(true)
            .create(true)
            .write(true)
            .truncate(false)
            .open(sidecar)
            .map_err(Error::io("write beside", &path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(Error::Locked(path)),
            Err(TryLockError::Error(cause)) => return Err(Error::io("lock", &path)(cause)),
        }
        let mut next_number = String::new();
        _ = lock.read_to_string(&mut next_number);
        let lowest = next_number.trim().parse::<u32>().unwrap_or(0) as usize;
        let (history, warnings) = match HistoryFile::open(&path, lowest) {
            Ok(history) => (Some(history), Vec::new()),
            Err(newer) => (None, vec![newer]),
        };
        let (known, standing, unbacked) = (None, None, None);
        let file = Self { path, known, history, standing, unbacked, warnings, lock };
        file.sweep();
        Ok(file)
    }

    /// Writes a campaign where there is no file yet.
    pub fn create(path: &Path, snapshot: &Snapshot) -> Result<Self> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::Exists(path.into()));
        }
        let mut file = Self::lock(path)?;
        let campaign = file.begin(snapshot.clone())?;
        file.save(campaign.present()).map(|()| file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What has gone wrong beside the campaign since this was last asked.
    pub fn warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.warnings)
    }

    /// What is wrong with as much of the history as has been read.
    pub fn history_damage(&self) -> Option<Error> {
        self.history.as_ref()?.damage(false)
    }

    pub fn begin_sitting(&self) {
        self.history.iter().for_each(|history| history.begin_sitting());
    }

    pub(super) fn warm(&self) {
        self.history.iter().for_each(|history| history.warm());
    }

    /// Starts a campaign that has no file yet. Its first save makes one.
    pub fn begin(&mut self, snapshot: Snapshot) -> Result<Campaign> {
        self.adopt(snapshot, None, "the campaign begins".into())
    }

    fn adopt(
        &mut self,
        snapshot: Snapshot,
        after: Option<Standing>,
        label: Text,
    ) -> Result<Campaign> {
        let campaign = match &self.history {
            Some(history) => history.adopt(snapshot, after, label)?,
            None => snapshot.into(),
        };
        self.standing = Some(campaign.present().into());
        Ok(campaign)
    }

    /// Takes what the file has come to hold as the next step, and writes that to the history.
    fn take_up(&mut self, snapshot: Snapshot, label: Text) -> Result<Campaign> {
        let after = self.standing.or_else(|| self.history.as_ref()?.last_played());
        let campaign = self.adopt(snapshot, after, label)?;
        self.record(self.standing.zip(self.known), || Ok(())).map(|()| campaign)
    }

    /// Reads the campaign. If it is not as it was last saved, that becomes one more step.
    pub fn load(&mut self) -> Result<Campaign> {
        if let Some(missing) = missing(&self.path, || self.newest_good()) {
            return Err(missing);
        }
        let bytes = read_bytes(&self.path, limits::CAMPAIGN_BYTES)?;
        let snapshot = format::decode(&bytes)
            .map_err(|flaw| Error::unreadable(&self.path, flaw, self.newest_good()))?;
        let (known, mut label, mut resumed) = (fingerprint(&bytes), OUTSIDE, None);
        self.known = Some(known);
        if let (Some(history), None) = (&self.history, self.standing) {
            let damage = history.damage(true);
            if history.is_empty() {
                label = "the history begins";
            }
            if !HistoryFile::path_of(&self.path).exists() {
                let had_one = !is_older(&bytes) && !snapshot.log.is_empty();
                self.warnings
                    .extend(had_one.then(|| Error::NoHistory(HistoryFile::path_of(&self.path))));
            } else if damage.is_some() {
                self.warnings.extend(damage);
            } else {
                resumed = history.resume(&snapshot, known);
            }
        }
        let campaign = resumed.map_or_else(|| self.take_up(snapshot, label.into()), Ok)?;
        self.standing = Some(campaign.present().into());
        self.unbacked = Some(campaign.step().clone());
        Ok(campaign)
    }

    /// The history is later than any backup, so its last state is made one.
    fn newest_good(&self) -> Option<u64> {
        let backups = Backups::of(&self.path);
        let from_history = || {
            let since = backups.list().first().and_then(|newest| newest.made);
            let (step, snapshot) = self.history.as_ref()?.newest_good(since)?;
            backups.add(format::encode(&snapshot).ok()?.as_bytes(), Reason::Routine(&step)).ok()
        };
        from_history().or_else(|| backups.newest_good())
    }

    fn on_disk(&self) -> Result<Option<Vec<u8>>> {
        self.path.exists().then(|| read_bytes(&self.path, limits::CAMPAIGN_BYTES)).transpose()
    }

    /// Saves, unless another program has changed the file.
    pub fn save(&mut self, present: &Present) -> Result<()> {
        self.standing = Some(present.into());
        let text = format::encode(&present.moment.snapshot)?;
        let (new, mut unbacked) = (fingerprint(text.as_bytes()), None);
        let old = self.on_disk()?;
        if old.as_ref().is_some_and(|old| Some(fingerprint(old)) != self.known) {
            return Err(Error::Changed(self.path.clone()));
        }
        let changes = old.as_deref() != Some(text.as_bytes());
        if let (Some(old), Some(step), true) = (old, &self.unbacked, changes) {
            let backups = Backups::of(&self.path);
            match is_older(&old) {
                // The older version could not read what replaces it.
                true => _ = backups.add(&old, Reason::Upgrade)?,
                false => unbacked = backups.add(&old, Reason::Routine(step)).err(),
            }
            backups.thin();
        }
        let path = self.path.clone();
        self.record(Some((present.into(), new)), || match changes {
            true => replace(&path, text.as_bytes()).map_err(Error::io("save", &path)),
            false => Ok(()),
        })?;
        self.known = Some(new);
        if changes {
            let step = || self.history.as_ref()?.step(present.moment.step.number);
            self.unbacked = if unbacked.is_some() { step() } else { None };
        }
        self.warnings.extend(unbacked.map(|fault| Error::Unbacked(fault.into())));
        Ok(())
    }

    /// Writes the history, and then the campaign.
    fn record(
        &mut self,
        saving: Option<(Standing, Fingerprint)>,
        write: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let Some(history) = &self.history else { return write() };
        let next_number = history.next_number();
        let (outcome, fault) = history.save(saving, write);
        outcome?;
        self.warnings.retain(|warning| !matches!(warning, Error::Unrecorded(_)));
        self.warnings.extend(fault.map(|fault| Error::Unrecorded(fault.into())));
        _ = self.lock.rewind().and_then(|()| writeln!(self.lock, "{next_number}"));
        Ok(())
    }

    /// Saves over whatever the file holds, having made that a backup, and a step if it can be read.
    pub fn replace(&mut self, snapshot: Snapshot, label: Text) -> Result<Campaign> {
        if let Some(old) = self.on_disk()? {
            let reason = if is_older(&old) { Reason::Upgrade } else { Reason::Replaced };
            Backups::of(&self.path).add(&old, reason)?;
            if Some(fingerprint(&old)) != self.known && format::decode(&old).is_ok() {
                // Until the write has gone through, the file must still count as another's.
                let known = self.known;
                let loaded = self.load();
                self.known = known;
                loaded?;
            }
        }
        let text = format::encode(&snapshot)?;
        replace(&self.path, text.as_bytes()).map_err(Error::io("save", &self.path))?;
        (self.known, self.unbacked) = (Some(fingerprint(text.as_bytes())), None);
        self.take_up(snapshot, label)
    }

    pub fn restore(&mut self, backup: u64) -> Result<Campaign> {
        self.replace(Backups::of(&self.path).read(backup)?, text!("restored backup {backup}"))
    }

    /// Puts a state that could not be saved among the backups, and its steps in the history.
    pub fn set_aside(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.record(None, || Ok(()))?;
        Backups::of(&self.path)
            .add(format::encode(snapshot)?.as_bytes(), Reason::Replaced)
            .map(drop)
    }

    /// Saves to a new file and takes the history there, to carry on in it.
    pub fn save_as(&self, path: &Path, present: &Present) -> Result<Self> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::Exists(path.into()));
        }
        let mut file = Self::lock(path)?;
        file.history.clone_from(&self.history);
        let move_to = |path| self.history.iter().for_each(|history| history.move_to(path));
        move_to(path);
        file.save(present).inspect_err(|_| move_to(&self.path)).map(|()| file)
    }

    /// Removes what a save that was killed halfway left behind: `.NAME.` and six random letters.
    fn sweep(&self) {
        let (Some(folder), Some(name)) = (self.path.parent(), self.path.file_name()) else {
            return;
        };
        let prefix = format!(".{}.", name.to_string_lossy());
        let is_leftover = |name: &str| {
            name.strip_prefix(&prefix).is_some_and(|tail| {
                // A word such as `backup` is somebody's own choice.
                let is_word = tail.chars().all(|c| c.is_ascii_lowercase());
                tail.len() == 6 && tail.chars().all(|c| c.is_ascii_alphanumeric()) && !is_word
            })
        };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_leftover) {
                _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// Whether a campaign file is in a format from before this one.
fn is_older(bytes: &[u8]) -> bool {
    format::version_of(bytes).is_some_and(|version| version < format::VERSION)
}
