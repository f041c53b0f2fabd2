//! Files: where they live, and how they are read and written without losing anything.

mod backups;
mod campaign_file;

mod error;
pub mod export;
pub mod format;
mod history;
mod home;
pub mod homebrew;
mod legacy;
mod saver;
mod text;

pub use backups::{Backup, Backups};
pub use campaign_file::{CampaignFile, newest_good, read_campaign};
pub use error::Error;
pub use history::{HistoryFile, local_time};
pub use home::Home;
pub use saver::{Saved, Saver};
pub use text::{read_roster, read_stdin, read_text, write_new};

pub type Result<T> = std::result::Result<T, Error>;

/// What belongs to a campaign lies beside its file, or beside the target of a link to it.
fn beside(campaign: &std::path::Path, extension: &str) -> std::path::PathBuf {
    campaign.canonicalize().unwrap_or_else(|_| campaign.into()).with_added_extension(extension)
}

/// When a file was last changed, if that can be told.
pub fn modified(path: &std::path::Path) -> Option<std::time::SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
