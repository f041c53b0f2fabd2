//! Small charts drawn in text.

use super::{Ink, Phrase};
use crate::forecast::{Fate, Tally};

pub(super) const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn bar(value: i32, target: i32, width: usize) -> Phrase {
    let filled = (i64::from(value.max(0)) * width as i64 / i64::from(target.max(1)))
        .min(width as i64) as usize;
    Phrase::new(Ink::Good, "█".repeat(filled)).and(Ink::Faint, "░".repeat(width - filled))
}

/// The latest readings as columns, top row first. Those over the threshold stand out, and a
/// dashed line marks it.
pub fn columns(readings: &[i32], threshold: i32, width: usize, height: usize) -> Vec<Phrase> {
    let shown = &readings[readings.len().saturating_sub(width)..];
    let top = shown.iter().copied().chain([threshold + 2, 1]).max().unwrap_or(1);
    let eighths = |value: i32| (value.max(0) as usize * height * 8).div_ceil(top as usize);
    let line = eighths(threshold).saturating_sub(1) / 8;
    let row = |row: usize| {
        let blank = if row == line && height > 1 { '╌' } else { ' ' };
        (0..width).fold(Phrase::default(), |phrase, day| {
            let reading = shown.get(day).copied();
            let fill =
                reading.map_or(0, |reading| eighths(reading).max(1).saturating_sub(row * 8).min(8));
            match fill {
                0 => phrase.and(Ink::Faint, blank),
                _ => phrase.and(
                    if reading > Some(threshold) { Ink::Bad } else { Ink::Good },
                    EIGHTHS[fill],
                ),
            }
        })
    };
    (0..height).rev().map(row).collect()
}

/// How the runs stand as the days pass: the recovered grow from the bottom and the lost from
/// the top. The rows are followed by an axis and a key.
pub fn outcomes(tally: &Tally, days: usize, width: usize, height: usize) -> Vec<Phrase> {
    const GUTTER: usize = 5;
    let columns = width.saturating_sub(GUTTER).max(1);
    let shares: Vec<_> = (1..=columns)
        .map(|column| column * days / columns)
        .map(|day| {
            [Fate::Recovered, Fate::Dead, Fate::Transformed].map(|fate| tally.by_day(fate, day))
        })
        .collect();
    let row = |row: usize| {
        let level = (row as f64 + 0.5) / height as f64;
        let label = match row {
            0 => "  0% ",
            _ if row == height - 1 => "100% ",
            _ => "     ",
        };
        shares.iter().fold(Phrase::new(Ink::Faint, label), |phrase, &[well, dead, changed]| {
            match level {
                _ if level < well => phrase.and(Ink::Good, '█'),
                _ if level > 1.0 - dead => phrase.and(Ink::Bad, '▚'),
                _ if level > 1.0 - dead - changed => phrase.and(Ink::Warning, '▒'),
                _ => phrase.and(Ink::Faint, '·'),
            }
        })
    };
    let end = format!("+{days} days");
    let axis = Phrase::new(
        Ink::Faint,
        format_args!("{:GUTTER$}now{end:>rest$}", "", rest = columns.saturating_sub(3)),
    );
    let mut key = Phrase::plain(" ".repeat(GUTTER))
        .and(Ink::Good, "█ recovered  ")
        .and(Ink::Faint, "· ill  ")
        .and(Ink::Bad, "▚ dead  ");
    if tally.of(Fate::Transformed) > 0.0 {
        key = key.and(Ink::Warning, "▒ transformed");
    }
    (0..height).rev().map(row).chain([axis, key]).collect()
}
