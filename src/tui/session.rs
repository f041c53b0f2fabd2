//! The open campaign, and how much of it has reached the disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use color_eyre::eyre::{Result, bail};
use itertools::Itertools;

use super::Message;
use crate::campaign::{Campaign, Command, Done, Refusal, RunOptions};
use crate::library::Library;
use crate::store::{self, CampaignFile, Saved, Saver};

pub struct Session {
    campaign: Campaign,
    /// Counts every change, across campaigns, so that a late report is never taken for a new one.
    edition: u64,
    /// The latest editions that the saver has been given, and has written.
    sent: u64,
    saved: u64,
    fault: Option<store::Error>,
    /// What the last save could not do beside the campaign, in brief.
    lack: Option<String>,
    /// What the GM has yet to be told of the history or the backups.
    warnings: Vec<store::Error>,
    /// None for the demo, or a backup that is being looked at.
    file: Option<(PathBuf, Saver)>,
    /// What to call a campaign that has none.
    pub throwaway: &'static str,
    post: Sender<Message>,
}

pub enum Status<'a> {
    Saved,
    /// Saved, but with this wrong.
    Lacking(&'a str),
    Saving,
    Failed(&'a store::Error),
    /// With what it is, since it has no file.
    Throwaway(&'static str),
}

impl Session {
    pub fn new(campaign: Campaign, file: Option<CampaignFile>, post: Sender<Message>) -> Self {
        let (edition, sent, saved, fault, lack, warnings) = Default::default();
        let mut session = Self {
            campaign,
            edition,
            sent,
            saved,
            fault,
            lack,
            warnings,
            file: None,
            throwaway: "demo",
            post,
        };
        if let Some(file) = file {
            file.begin_sitting();
            session.hold(file);
        }
        session
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn status(&self) -> Status<'_> {
        match &self.fault {
            _ if self.file.is_none() => Status::Throwaway(self.throwaway),
            Some(fault) => Status::Failed(fault),
            None if self.saved < self.edition => Status::Saving,
            None => self.lack.as_deref().map_or(Status::Saved, Status::Lacking),
        }
    }

    pub fn execute(
        &mut self,
        command: &Command,
        library: &Library,
        options: RunOptions,
    ) -> Result<Done, Refusal> {
        let done = self.campaign.execute(command, library, options)?;
        self.edition += 1;
        Ok(done)
    }

    /// Hands any change to the saver. Waking it is left until the frame is out.
    pub fn dispatch(&mut self) {
        if let Some((_, saver)) = self.file.as_ref().filter(|_| self.sent < self.edition) {
            saver.save(self.edition, self.campaign.present().clone());
            self.sent = self.edition;
        }
    }

    pub fn hear(&mut self, Saved { edition, outcome, warnings }: Saved) {
        let lack = warnings.first().map(store::Error::brief);
        // A lasting fault is told once, and the header goes on showing it.
        if lack != self.lack {
            self.warnings.extend(warnings);
        }
        self.lack = lack;
        self.settle(edition, outcome);
    }

    fn settle(&mut self, edition: u64, outcome: store::Result<()>) {
        if edition > self.saved {
            self.saved = if outcome.is_ok() { edition } else { self.saved };
            self.fault = outcome.err();
        }
    }

    pub fn take_warning(&mut self) -> Option<String> {
        (!self.warnings.is_empty()).then(|| self.warnings.drain(..).join(". "))
    }

    /// Waits until the disk holds everything, or has refused to.
    pub fn flush(&mut self) {
        self.release().into_iter().for_each(|file| self.hold(file));
    }

    /// Carries on with another campaign, whose file holds it already.
    pub fn adopt(&mut self, file: CampaignFile, campaign: Campaign) {
        self.release();
        (self.campaign, self.lack) = (campaign, None);
        self.mark_saved();
        file.begin_sitting();
        self.hold(file);
    }

    /// Carries on in a new file.
    pub fn save_as(&mut self, path: &Path) -> store::Result<()> {
        self.with_file(|session, file| {
            *file = file.save_as(path, session.campaign.present())?;
            Ok(())
        })
    }

    /// Saves over whatever another program has left in the file.
    pub fn overwrite(&mut self) -> store::Result<()> {
        self.with_file(|session, file| {
            let snapshot = session.campaign.snapshot().clone();
            session.campaign = file.replace(snapshot, "kept what was on screen".into())?;
            Ok(())
        })
    }

    /// Takes up what `read` gets from the file. Anything unsaved goes among the backups first.
    pub fn revert(
        &mut self,
        read: impl FnOnce(&mut CampaignFile) -> store::Result<Campaign>,
    ) -> store::Result<()> {
        self.with_file(|session, file| {
            if session.fault.is_some() {
                file.set_aside(session.campaign.snapshot())?;
            }
            session.campaign = read(file)?;
            Ok(())
        })
    }

    /// Borrows the file from the saver, for something that leaves it holding the campaign.
    fn with_file(
        &mut self,
        work: impl FnOnce(&mut Self, &mut CampaignFile) -> store::Result<()>,
    ) -> store::Result<()> {
        let Some(mut file) = self.release() else { return Ok(()) };
        let outcome = work(self, &mut file).map(|()| self.mark_saved());
        self.hold(file);
        outcome
    }

    /// Ends the session. What cannot be saved in its place is kept wherever it can be.
    pub fn close(mut self) -> Result<()> {
        let (Some(mut file), Some(fault)) = (self.release(), &self.fault) else { return Ok(()) };
        let snapshot = self.campaign.snapshot();
        if file.set_aside(snapshot).is_ok() {
            bail!("{fault}. Your latest play is the newest of `plaguebook backups`");
        }
        let spare = std::env::temp_dir().join(format!("plaguebook-{}.ron", rand::random::<u32>()));
        match CampaignFile::create(&spare, snapshot) {
            Ok(_) => bail!("{fault}. Your latest play is in {}", spare.display()),
            Err(also) => bail!("{fault}, and {also}. Play since the last save is lost"),
        }
    }

    fn mark_saved(&mut self) {
        (self.sent, self.saved, self.fault) = (self.edition, self.edition, None);
    }

    /// Hands the file to a saver, which goes on trying if the last one failed.
    fn hold(&mut self, mut file: CampaignFile) {
        self.warnings.extend(file.warnings());
        let (path, post) = (file.path().to_owned(), self.post.clone());
        self.file =
            Some((path, Saver::spawn(file, move |saved| _ = post.send(Message::Saved(saved)))));
        self.sent = self.saved;
    }

    /// Takes the file back from its saver, once that has finished.
    fn release(&mut self) -> Option<CampaignFile> {
        self.dispatch();
        let (file, outcome) = self.file.take()?.1.finish();
        self.settle(self.edition, outcome);
        Some(file)
    }
}
