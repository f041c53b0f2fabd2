//! One campaign's file, held for writing.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::text::{read_bytes, replace};
use super::{Backups, Error, Result, format};
use crate::campaign::Snapshot;
use crate::limits;
use crate::time::Instant;

/// Reads a campaign without taking its lock. Saves are atomic, so it is never caught half written.
pub fn read_campaign(path: &Path) -> Result<Snapshot> {
    parse(path, &read_bytes(path, limits::CAMPAIGN_BYTES)?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Snapshot> {
    format::decode(bytes)
        .map_err(|flaw| Error::unreadable(path, flaw, Backups::of(path).newest_good()))
}

/// Enough to tell one content from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Fingerprint(usize, u32);

fn fingerprint(bytes: &[u8]) -> Fingerprint {
    Fingerprint(bytes.len(), crc32fast::hash(bytes))
}

/// The right to write a campaign, which lasts until this is dropped.
#[derive(Debug)]
pub struct CampaignFile {
    path: PathBuf,
    /// Of what this program last read or wrote, to tell when another has been at the file.
    known: Option<Fingerprint>,
    /// The time that the file has reached, unless a backup is known to hold the same.
    unbacked: Option<Instant>,
    /// On a file beside the campaign, since each save replaces the campaign's own.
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
        let sidecar = path.with_added_extension("lock");
        // Windows will not lock a file that is open only to append.
        let lock = File::options()
            .read(true)
            .create(true)
            .append(true)
            .open(sidecar)
            .map_err(Error::io("write beside", &path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(Error::Locked(path)),
            Err(TryLockError::Error(cause)) => return Err(Error::io("lock", &path)(cause)),
        }
        let file = Self { path, known: None, unbacked: None, lock };
        file.sweep();
        Ok(file)
    }

    /// Writes a campaign where there is no file yet.
    pub fn create(path: &Path, snapshot: &Snapshot) -> Result<Self> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::Exists(path.into()));
        }
        let mut file = Self::lock(path)?;
        file.save(snapshot).map(|()| file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn load(&mut self) -> Result<Snapshot> {
        let bytes = read_bytes(&self.path, limits::CAMPAIGN_BYTES)?;
        let snapshot = parse(&self.path, &bytes)?;
        self.known = Some(fingerprint(&bytes));
        self.unbacked = Some(snapshot.state.now());
        Ok(snapshot)
    }

    fn on_disk(&self) -> Result<Option<Vec<u8>>> {
        self.path.exists().then(|| read_bytes(&self.path, limits::CAMPAIGN_BYTES)).transpose()
    }

    /// Saves, unless another program has changed the file.
    pub fn save(&mut self, snapshot: &Snapshot) -> Result<()> {
        let text = format::encode(snapshot)?;
        if let Some(present) = self.on_disk()? {
            if Some(fingerprint(&present)) != self.known {
                return Err(Error::Changed(self.path.clone()));
            }
            if present == text.as_bytes() {
                return Ok(());
            }
            if let Some(then) = self.unbacked {
                Backups::of(&self.path).add_if_new(&present, then);
            }
        }
        self.write(text.as_bytes(), snapshot)
    }

    /// Saves over whatever the file holds, having first put that among the backups.
    pub fn replace(&mut self, snapshot: &Snapshot) -> Result<()> {
        if let Some(present) = self.on_disk()? {
            Backups::of(&self.path).keep(&present)?;
        }
        self.write(format::encode(snapshot)?.as_bytes(), snapshot)
    }

    /// Puts a state that is about to be abandoned among the backups.
    pub fn set_aside(&self, snapshot: &Snapshot) -> Result<()> {
        Backups::of(&self.path).keep(format::encode(snapshot)?.as_bytes())
    }

    pub fn restore(&mut self, backup: u64) -> Result<Snapshot> {
        let snapshot = Backups::of(&self.path).read(backup)?;
        self.replace(&snapshot).map(|()| snapshot)
    }

    fn write(&mut self, bytes: &[u8], snapshot: &Snapshot) -> Result<()> {
        replace(&self.path, bytes).map_err(Error::io("save", &self.path))?;
        self.known = Some(fingerprint(bytes));
        // The save has succeeded, so a backup that fails is only tried again next time.
        let now = snapshot.state.now();
        self.unbacked = Backups::of(&self.path).add(bytes, now).is_err().then_some(now);
        Ok(())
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
