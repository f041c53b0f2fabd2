//! The ill of an outbreak day by day: columns for the past, and a band for the forecast.

use crate::forecast::Census;
use crate::view::chart::EIGHTHS;
use crate::view::{Ink, Phrase};

/// A space that wrapping leaves alone.
pub(super) const BLANK: char = '\u{a0}';

/// `past` ends with today. The rows are followed by an axis.
pub fn draw(
    past: &[u32],
    ahead: Option<&Census>,
    days: usize,
    width: usize,
    height: usize,
) -> Vec<Phrase> {
    let days_ahead = ahead.into_iter().flat_map(|census| &census.by_day);
    let bands: Vec<_> = days_ahead.map(|day| day.ill.band().into_inner()).collect();
    let top = past.iter().copied().chain(bands.iter().map(|band| band.1)).max().unwrap_or(0).max(1);
    let gutter = format!("{top} ill").len();
    let columns = width.saturating_sub(gutter + 2).max(2);
    let behind = (columns * past.len()).div_ceil(past.len() + days).clamp(1, columns - 1);
    let eighths = |count: u32| (count as usize * height * 8).div_ceil(top as usize);
    // A column stands for the worst of its days.
    let stretch = |column: usize, columns: usize, len: usize| {
        let first = column * len / columns;
        first..((column + 1) * len / columns).max(first + 1).min(len)
    };
    let pad = |text: String| format!("{text:>gutter$} ").replace(' ', &BLANK.to_string());
    let row = |row: usize| {
        let label = if row + 1 == height { format!("{top} ill") } else { String::new() };
        let mut line = Phrase::new(Ink::Faint, pad(label)).and(Ink::Faint, '┤');
        for column in 0..behind {
            let most = past[stretch(column, behind, past.len())].iter().max().map_or(0, |it| *it);
            line = match eighths(most).saturating_sub(row * 8).min(8) {
                0 => line.and(Ink::Faint, BLANK),
                fill => line.and(Ink::Warning, EIGHTHS[fill]),
            };
        }
        for column in 0..columns - behind {
            let bands = &bands[stretch(column, columns - behind, bands.len())];
            let reaches =
                |&(low, high): &(u32, u32)| eighths(high) > row * 8 && eighths(low) <= row * 8 + 8;
            line = line.and(Ink::Faint, if bands.iter().any(reaches) { '░' } else { BLANK });
        }
        line
    };
    let end = format!("{BLANK}+{days}{BLANK}days");
    let after = (columns - behind).checked_sub("today".len() + end.chars().count());
    let rule = match after {
        Some(after) => format!("{}┴today{}{end}", "─".repeat(behind - 1), "─".repeat(after)),
        None => format!("{:─>behind$}{}", "today┴", "─".repeat(columns - behind)),
    };
    let axis = Phrase::new(Ink::Faint, format_args!("{}└{rule}", pad("0".into())));
    (0..height).rev().map(row).chain([axis]).map(|line| line.cut(width)).collect()
}
