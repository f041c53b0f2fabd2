//! Saving on a thread of its own, so that no key waits for the disk.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{CampaignFile, Result};
use crate::campaign::Snapshot;

const RETRY: Duration = Duration::from_secs(2);

/// How the save of one numbered edition went.
#[derive(Debug)]
pub struct Saved {
    pub edition: u64,
    pub outcome: Result<()>,
}

#[derive(Debug)]
pub struct Saver {
    inbox: Sender<(u64, Snapshot)>,
    thread: JoinHandle<(CampaignFile, Result<()>)>,
}

impl Saver {
    pub fn spawn(mut file: CampaignFile, report: impl Fn(Saved) + Send + 'static) -> Self {
        let (inbox, editions) = mpsc::channel::<(u64, Snapshot)>();
        let thread = thread::spawn(move || {
            let mut unsaved = None;
            loop {
                let next = match unsaved {
                    Some(_) => editions.recv_timeout(RETRY),
                    None => editions.recv().map_err(RecvTimeoutError::from),
                };
                if next == Err(RecvTimeoutError::Disconnected) {
                    let last_try = unsaved.map_or(Ok(()), |(_, snapshot)| file.save(&snapshot));
                    return (file, last_try);
                }
                // Only the newest matters, however many keys were pressed during the last write.
                let Some((edition, snapshot)) =
                    editions.try_iter().last().or(next.ok()).or(unsaved.take())
                else {
                    continue;
                };
                let outcome = file.save(&snapshot);
                unsaved = outcome.is_err().then_some((edition, snapshot));
                report(Saved { edition, outcome });
            }
        });
        Self { inbox, thread }
    }

    pub fn save(&self, edition: u64, snapshot: Snapshot) {
        // The thread outlives the sender unless it has panicked, which `finish` passes on.
        _ = self.inbox.send((edition, snapshot));
    }

    /// Waits for the last save, and hands the file back with how that went.
    pub fn finish(self) -> (CampaignFile, Result<()>) {
        drop(self.inbox);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
