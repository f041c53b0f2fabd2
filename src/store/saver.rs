//! Saving on a thread of its own, so that no key waits for the disk.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{CampaignFile, Error, Result};
use crate::campaign::Present;

const RETRY: Duration = Duration::from_secs(2);
/// A quiet time, after which the history is looked through so that its screen opens at once.
const LULL: Duration = Duration::from_millis(500);

/// How the save of one numbered edition went.
#[derive(Debug)]
pub struct Saved {
    pub edition: u64,
    pub outcome: Result<()>,
    /// What went wrong with the history or the backup of a save that itself went well.
    pub warnings: Vec<Error>,
}

#[derive(Debug)]
pub struct Saver {
    inbox: Sender<(u64, Present)>,
    thread: JoinHandle<(CampaignFile, Result<()>)>,
}

impl Saver {
    pub fn spawn(mut file: CampaignFile, report: impl Fn(Saved) + Send + 'static) -> Self {
        let (inbox, editions) = mpsc::channel::<(u64, Present)>();
        let thread = thread::spawn(move || {
            let (mut unsaved, mut is_warm) = (None, false);
            loop {
                let next = match unsaved {
                    Some(_) => editions.recv_timeout(RETRY),
                    None if !is_warm => editions.recv_timeout(LULL),
                    None => editions.recv().map_err(RecvTimeoutError::from),
                };
                if matches!(next, Err(RecvTimeoutError::Disconnected)) {
                    let last_try = unsaved.map_or(Ok(()), |(_, present)| file.save(&present));
                    return (file, last_try);
                }
                // Only the newest matters, however many keys were pressed during the last write.
                let Some((edition, present)) =
                    editions.try_iter().last().or(next.ok()).or(unsaved.take())
                else {
                    file.warm();
                    is_warm = true;
                    continue;
                };
                let outcome = file.save(&present);
                unsaved = outcome.is_err().then_some((edition, present));
                report(Saved { edition, outcome, warnings: file.warnings() });
            }
        });
        Self { inbox, thread }
    }

    pub fn save(&self, edition: u64, present: Present) {
        // The thread outlives the sender unless it has panicked, which `finish` passes on.
        _ = self.inbox.send((edition, present));
    }

    /// Waits for the last save, and hands the file back with how that went.
    pub fn finish(self) -> (CampaignFile, Result<()>) {
        drop(self.inbox);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
