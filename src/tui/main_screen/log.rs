//! The log pane. It is read from the bottom up, so only the lines on screen are ever worded.

use std::collections::BTreeSet;

use ratatui::layout::Rect;

use super::filter::LogFilter;
use super::gather::{Folds, Gathering};
use crate::campaign::{Done, Log, Snapshot};
use crate::rules::Visibility;
use crate::tui::canvas::{Canvas, cells, lower_edge, row};
use crate::view::digest::Digest;
use crate::view::log::Line;
use crate::view::{Ink, Phrase, clock};

/// From this width on, a secret line says so in full.
const ROOMY: usize = 100;
const NAME_WIDTH: usize = 12;

/// A paragraph of the digest.
enum Summary {
    Heading(Phrase),
    Secret(Phrase),
    Told(Phrase),
}

/// Its items are the log's entries, and then the digest's paragraphs.
#[derive(Default)]
pub struct LogPane {
    pub filter: LogFilter,
    /// It gives way to a filter, which shows every line that passes.
    gathering: Gathering,
    digest: Vec<Summary>,
    /// The folded lines that the GM has opened.
    opened: BTreeSet<usize>,
    /// The lowest item on view and the selected one; the newest, where they are `None`.
    bottom: Option<usize>,
    cursor: Option<usize>,
    /// How many items were on view.
    on_view: usize,
}

impl LogPane {
    /// Goes to the end, where the digest of `done` now stands.
    pub fn show(&mut self, snapshot: &Snapshot, done: &Done) {
        self.digest = summarise(snapshot, done);
        self.opened.clear();
        self.restart(snapshot);
    }

    /// Shows the digest that play left off with, and what is due next.
    pub fn recall(&mut self, snapshot: &Snapshot, done: Option<&Done>, next: Option<Phrase>) {
        let Digest { secret, tell } =
            done.map(|done| Digest::of(snapshot, done)).unwrap_or_default();
        let points = tell.into_iter().map(Summary::Told);
        self.digest = points.chain(secret.into_iter().chain(next).map(Summary::Secret)).collect();
        if !self.digest.is_empty() {
            self.digest.insert(0, Summary::Heading(Phrase::new(Ink::Strong, "previously")));
        }
    }

    pub fn restart(&mut self, snapshot: &Snapshot) {
        (self.bottom, self.cursor) = (None, None);
        self.filter.restart(snapshot);
    }

    /// Follows a change to the log, or to what is folded on the roster.
    pub fn gather(&mut self, folds: Folds, log: &Log) {
        self.gathering = Gathering::new(folds, log);
        (self.bottom, self.cursor) = (None, None);
    }

    /// Reads another slice, and says whether there was one.
    pub fn work(&mut self, snapshot: &Snapshot) -> bool {
        self.filter.work(snapshot) | self.gathering.work(&snapshot.log)
    }

    fn sums_up(&self, item: usize) -> bool {
        !self.filter.is_on() && self.gathering.sums_up(item)
    }

    fn end(&self, log: &Log) -> usize {
        log.len() + self.digest.len()
    }

    /// The items on show among `range`, oldest first.
    fn items(
        &self,
        log: &Log,
        range: std::ops::Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let (hits, rest) = match (self.filter.is_on(), self.gathering.is_on()) {
            (true, _) => (self.filter.hits(), 0..0),
            (_, true) => (self.gathering.kept(), range.start.max(log.len())..range.end),
            _ => (&[][..], range.clone()),
        };
        let from = |item: usize| hits.partition_point(|hit| *hit >= item);
        let hits = &hits[from(range.end.max(range.start))..from(range.start)];
        let items = hits.iter().rev().copied().chain(rest);
        let all = self.filter.is_searching();
        items.filter(move |item| {
            all || !is_folded(log, *item) || self.opened.contains(item) || self.sums_up(*item)
        })
    }

    /// The item so many on from `start`, or `None` at the newest.
    fn step(&self, log: &Log, start: Option<usize>, by: isize) -> Option<usize> {
        let newest = self.items(log, 0..self.end(log)).next_back()?;
        let start = start.unwrap_or(newest);
        let reached = match by {
            isize::MAX => None,
            _ if by == -isize::MAX => self.items(log, 0..start).next(),
            ..0 => self.items(log, 0..start).rev().take(by.unsigned_abs()).last(),
            0.. => self.items(log, start + 1..self.end(log)).take(by.unsigned_abs()).last(),
        };
        let reached = reached.unwrap_or(if by > 0 { newest } else { start });
        (reached != newest).then_some(reached)
    }

    /// Moves the selection, or in an unfocused pane the view.
    pub fn go(&mut self, by: isize, log: &Log, focused: bool) {
        if !focused {
            self.bottom = self.step(log, self.bottom, by);
            self.cursor = self.bottom;
            return;
        }
        self.cursor = self.step(log, self.cursor, by);
        let lowest = self.step(log, self.cursor, self.on_view.saturating_sub(1) as isize);
        let place = |item: Option<usize>| item.unwrap_or(usize::MAX);
        let kept = std::cmp::min_by_key(self.bottom, lowest, |item| place(*item));
        self.bottom = std::cmp::max_by_key(kept, self.cursor, |item| place(*item));
    }

    /// Opens or closes the rolls tucked under the selected line, and says whether it has any.
    pub fn unfold(&mut self, log: &Log) -> bool {
        let newest = self.items(log, 0..self.end(log)).next_back();
        let Some(at) = self.cursor.or(newest).filter(|at| !self.sums_up(*at)) else { return false };
        let head = (at..).find(|item| !is_folded(log, *item)).unwrap_or(at);
        for tucked in (0..head).rev().take_while(|item| is_folded(log, *item)) {
            if !self.opened.remove(&tucked) {
                self.opened.insert(tucked);
            }
        }
        self.cursor = self.cursor.map(|_| head);
        self.bottom = self.bottom.map(|bottom| bottom.max(head));
        head > 0 && is_folded(log, head - 1)
    }

    /// The lines that the digest takes in a frame this wide, as far as any screen could show.
    pub fn digest_height(&self, width: u16) -> usize {
        let width = usize::from(width).saturating_sub(4);
        self.digest.iter().take(50).map(|summary| summary.lines(width).len()).sum()
    }

    /// When the view begins inside the digest, its top line says which part this is and that
    /// there is more.
    fn pinned_heading(&self, log: &Log, top: usize, next: usize) -> Option<Phrase> {
        if top <= log.len() || self.cursor == Some(top) {
            return None;
        }
        let heading =
            self.digest[..=next - log.len()].iter().rev().find_map(|summary| match summary {
                Summary::Heading(words) => Some(words.clone()),
                _ => None,
            })?;
        let own_line = matches!(self.digest[next - log.len()], Summary::Heading(_));
        let more = Phrase::new(Ink::Warning, "↑ more above");
        Some(if own_line { more } else { Phrase::dotted([heading, more]) })
    }

    fn lines(&self, snapshot: &Snapshot, item: usize, width: usize) -> Vec<Phrase> {
        let log = &snapshot.log;
        let Some(entry) = log.get(item) else {
            return self.digest.get(item - log.len()).map(|s| s.lines(width)).unwrap_or_default();
        };
        let mut line = Line::of(snapshot, entry);
        if self.sums_up(item)
            && let Some((group, what)) = self.gathering.words(item)
        {
            line = Line { secret: true, who: format!("{group}:"), what, ..line };
        }
        let sight = match (line.secret, width >= ROOMY) {
            (true, true) => " secret ",
            (false, true) => "        ",
            (true, false) => " † ",
            (false, false) => "   ",
        };
        let fold = match item.checked_sub(1).filter(|above| is_folded(log, *above)) {
            _ if self.sums_up(item) => "",
            _ if entry.visibility == Visibility::Folded => "┆ ",
            Some(above) if self.opened.contains(&above) => "▴ ",
            Some(_) => "▸ ",
            None => "",
        };
        let lead = Phrase::new(Ink::Faint, &line.when).and(Ink::Secret, sight).and(Ink::Key, fold);
        let who = Phrase::new(Ink::Strong, &line.who).cut(NAME_WIDTH.max(width / 5));
        Phrase::joined([who, line.what], " ").hung(lead.cut(width / 2), width)
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        frame: Rect,
        snapshot: &Snapshot,
        pause: Option<Phrase>,
        focused: bool,
    ) {
        let title = Phrase::dotted([Phrase::new(Ink::Strong, "Log"), self.filter.describe()]);
        let area = canvas.frame(frame, title, focused);
        let (log, width, height) = (&snapshot.log, area.width.into(), area.height.into());
        if width < ROOMY && width > 60 && !self.filter.is_on() {
            let legend = Phrase::new(Ink::Secret, " †").and(Ink::Faint, " secret ");
            canvas.write_right(Rect { y: frame.y, ..row(area, 0) }, legend);
        }
        let end = self.bottom.map_or(self.end(log), |bottom| bottom + 1);
        let with_item =
            |item| self.lines(snapshot, item, width).into_iter().map(move |line| (item, line));
        let above = self.items(log, 0..end).rev().flat_map(|item| with_item(item).rev());
        let mut lines: Vec<_> = above.take(height).collect();
        lines.reverse();
        // Scrolled to the very top, the view fills up from below.
        let below = self.items(log, end..self.end(log)).flat_map(with_item);
        lines.extend(below.take(height - lines.len()));

        if let [(top, first), (next, _), ..] = &mut lines[..]
            && let Some(heading) = self.pinned_heading(log, *top, *next)
        {
            *first = Summary::Heading(heading).lines(width).remove(0);
        }
        let selected = self.cursor.or(lines.last().map(|(item, _)| *item)).filter(|_| focused);
        let on_view = lines.chunk_by(|one, next| one.0 == next.0).count();
        if lines.is_empty() {
            let empty =
                if self.filter.is_on() { "No line matches." } else { "Every roll will be here." };
            canvas.write(area, Phrase::new(Ink::Faint, empty));
        }
        for (place, (item, line)) in area.rows().zip(lines) {
            canvas.write(place, line);
            if Some(item) == selected {
                canvas.highlight(place);
            }
        }
        self.on_view = on_view;
        let edge = lower_edge(frame);
        if self.bottom.is_some() {
            canvas.write_right(edge, Phrase::new(Ink::Faint, " ↓ newer "));
        }
        if let Some(pause) = pause {
            let width = cells(pause.width() + 2).min(edge.width);
            canvas.label(edge, pause);
            canvas.highlight(Rect { width, ..edge });
        }
    }
}

fn is_folded(log: &Log, item: usize) -> bool {
    log.get(item).is_some_and(|entry| entry.visibility == Visibility::Folded)
}

fn summarise(snapshot: &Snapshot, done: &Done) -> Vec<Summary> {
    let Digest { secret, tell } = Digest::of(snapshot, done);
    let (settings, now) = (&snapshot.state.settings, snapshot.state.now());
    let heading = |ink, words| {
        let date = Phrase::new(Ink::Faint, clock::in_full(settings, now));
        Summary::Heading(Phrase::dotted([date, Phrase::new(ink, words)]))
    };
    let mut digest = Vec::new();
    if !secret.is_empty() {
        digest.push(heading(Ink::Secret, "for you alone"));
        digest.extend(secret.into_iter().map(Summary::Secret));
    }
    if !tell.is_empty() {
        digest.push(heading(Ink::Strong, "tell the players"));
        digest.extend(tell.into_iter().map(Summary::Told));
    }
    if digest.is_empty() && now > done.before.now() {
        digest.push(heading(Ink::Faint, "nothing to tell"));
    }
    digest
}

impl Summary {
    fn lines(&self, width: usize) -> Vec<Phrase> {
        match self {
            Self::Secret(point) => point.clone().hung(Phrase::new(Ink::Secret, "† "), width),
            Self::Told(point) => point.clone().hung(Phrase::new(Ink::Faint, "› "), width),
            Self::Heading(words) => {
                let rule = "─".repeat(width.saturating_sub(words.width() + 4));
                vec![
                    Phrase::new(Ink::Faint, "── ")
                        .then(words.clone())
                        .and(Ink::Faint, format_args!(" {rule}")),
                ]
            }
        }
    }
}
