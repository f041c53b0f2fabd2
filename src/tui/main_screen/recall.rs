//! Showing where play left off. It reads the history, so it is done after the first frame.

use super::MainScreen;
use crate::campaign::{Done, Pause};
use crate::tui::LOG_SLICE;

#[derive(Default)]
pub enum Recall {
    #[default]
    Due,
    /// The last advance, and the first of its lines that has yet to be parsed.
    Reading(Option<Box<Done>>, usize),
    /// It has been shown, or the GM has played on.
    Over,
}

impl MainScreen {
    /// Does a slice of the work, and says whether there was any.
    pub(super) fn recall(&mut self) -> bool {
        let (campaign, panes) = (self.session.campaign(), &mut self.panes);
        match std::mem::replace(&mut panes.recall, Recall::Over) {
            Recall::Due if self.session.path().is_some() => {
                panes.pause = campaign.step().pause;
                if let Some(Pause { who, .. }) = panes.pause {
                    panes.roster.unfold_to(who, campaign.state());
                }
                let done = campaign.previously();
                let start = done.as_ref().map_or(campaign.log().len(), |done| done.lines.start);
                panes.recall = Recall::Reading(done.map(Box::new), start);
            }
            Recall::Reading(done, line) if line + LOG_SLICE < campaign.log().len() => {
                _ = campaign.log().check(line..line + LOG_SLICE);
                panes.recall = Recall::Reading(done, line + LOG_SLICE);
            }
            Recall::Reading(done, _) => {
                panes.log.recall(campaign.snapshot(), done.as_deref(), panes.next_up.clone());
            }
            Recall::Due | Recall::Over => return false,
        }
        true
    }
}
