//! The top line: which campaign, when it is, what comes next, and whether all is saved.

use ratatui::layout::{Margin, Rect};

use super::MainScreen;
use crate::tui::canvas::Canvas;
use crate::tui::session::Status;
use crate::view::{Ink, Phrase, clock};

pub fn draw(canvas: &mut Canvas, area: Rect, screen: &MainScreen) {
    let area = area.inner(Margin::new(1, 0));
    let (settings, width) = (&screen.state().settings, usize::from(area.width));
    let status = match screen.session.status() {
        Status::Saved => Phrase::new(Ink::Good, "✓").and(Ink::Faint, " saved"),
        Status::Lacking(lack) => Phrase::new(Ink::Warning, format_args!("saved, but {lack}")),
        Status::Saving => Phrase::new(Ink::Faint, "saving…"),
        Status::Failed(why) => Phrase::new(Ink::Bad, format_args!("✗ not saved: {}", why.brief())),
        Status::Throwaway(what) => Phrase::new(Ink::Faint, what),
    }
    .cut(width / 2);
    let date = Phrase::new(Ink::Strong, clock::in_full(settings, settings.now));
    let encounter = Phrase::new(Ink::Warning, if settings.encounter { "encounter" } else { "" });
    let news = [date, encounter, screen.panes.next_up.clone().unwrap_or_default()];
    let news = Phrase::joined(news, "   ");

    // The names give way first.
    let room = width.saturating_sub(status.width() + 2);
    let spare = room.saturating_sub(news.width() + 3).max(width / 8);
    let name = Phrase::plain(&settings.name);
    let branded = Phrase::new(Ink::Faint, "Plaguebook · ").then(name.clone());
    let name = if width >= 100 && branded.width() <= spare { branded } else { name.cut(spare) };
    canvas.write(area, Phrase::joined([name, news], "   ").cut(room));
    canvas.write_right(area, status);
}
