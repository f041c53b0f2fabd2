//! The open campaign, and how much of it has reached the disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use color_eyre::eyre::{Result, bail};

use super::Message;
use crate::campaign::{Campaign, Command, Done, Refusal, RunOptions, Snapshot};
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
    /// None for the demo.
    file: Option<(PathBuf, Saver)>,
    post: Sender<Message>,
}

pub enum Status<'a> {
    Saved,
    Saving,
    Failed(&'a store::Error),
    Throwaway,
}

impl Session {
    pub fn new(campaign: Campaign, file: Option<CampaignFile>, post: Sender<Message>) -> Self {
        let mut session =
            Self { campaign, edition: 0, sent: 0, saved: 0, fault: None, file: None, post };
        file.into_iter().for_each(|file| session.hold(file));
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
            _ if self.file.is_none() => Status::Throwaway,
            Some(fault) => Status::Failed(fault),
            None if self.saved < self.edition => Status::Saving,
            None => Status::Saved,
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
            saver.save(self.edition, self.campaign.snapshot().clone());
            self.sent = self.edition;
        }
    }

    pub fn hear(&mut self, Saved { edition, outcome }: Saved) {
        if edition > self.saved {
            self.saved = if outcome.is_ok() { edition } else { self.saved };
            self.fault = outcome.err();
        }
    }

    /// Waits until the disk holds everything, or has refused to.
    pub fn flush(&mut self) {
        self.release().into_iter().for_each(|file| self.hold(file));
    }

    /// Carries on with another campaign, whose file holds it already.
    pub fn adopt(&mut self, file: CampaignFile, campaign: Campaign) {
        self.campaign = campaign;
        self.move_to(file);
    }

    /// Carries on in another file, which holds the campaign as it stands.
    pub fn move_to(&mut self, file: CampaignFile) {
        self.release();
        self.mark_saved();
        self.hold(file);
    }

    /// Saves over whatever another program has left in the file.
    pub fn overwrite(&mut self) -> store::Result<()> {
        let Some(mut file) = self.release() else { return Ok(()) };
        let outcome = file.replace(self.campaign.snapshot()).map(|()| self.mark_saved());
        self.hold(file);
        outcome
    }

    /// Takes up what `read` gets from the file. Anything unsaved goes among the backups first.
    pub fn revert(
        &mut self,
        read: impl FnOnce(&mut CampaignFile) -> store::Result<Snapshot>,
    ) -> store::Result<()> {
        let Some(mut file) = self.release() else { return Ok(()) };
        let kept = self.fault.as_ref().map(|_| file.set_aside(self.campaign.snapshot()));
        let outcome = kept.transpose().and_then(|_| read(&mut file)).map(|snapshot| {
            self.campaign = snapshot.into();
            self.mark_saved();
        });
        self.hold(file);
        outcome
    }

    /// Ends the session. What cannot be saved in its place is kept wherever it can be.
    pub fn close(mut self) -> Result<()> {
        let (Some(file), Some(fault)) = (self.release(), &self.fault) else { return Ok(()) };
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
    fn hold(&mut self, file: CampaignFile) {
        let (path, post) = (file.path().to_owned(), self.post.clone());
        self.file =
            Some((path, Saver::spawn(file, move |saved| _ = post.send(Message::Saved(saved)))));
        self.sent = self.saved;
    }

    /// Takes the file back from its saver, once that has finished.
    fn release(&mut self) -> Option<CampaignFile> {
        self.dispatch();
        let (file, outcome) = self.file.take()?.1.finish();
        self.hear(Saved { edition: self.edition, outcome });
        Some(file)
    }
}
