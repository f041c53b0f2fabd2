//! A day cut into windows, each of which holds exactly one save.
//!
//! Hours are counted from the failed onset save, and start again from 1 after 24.

const HOURS: u8 = 24;
/// The hourly chance in a hundred, for each save that a day holds.
const PERCENT_A_SAVE: u32 = 5;
/// The hour after a save is quiet, so the next die is two hours off.
pub const COOLDOWN: u8 = 2;

/// The hours of a disease with so many saves a day.
#[derive(Debug, Clone, Copy)]
pub struct Windows(pub u8);

impl Windows {
    /// The highest d100 that brings a window's save early.
    pub fn percent(self) -> u32 {
        PERCENT_A_SAVE * u32::from(self.0)
    }

    /// The hours from `hour` to the last of its window, when the save comes unbidden.
    pub fn left(self, hour: u8) -> u8 {
        let saves = u16::from(self.0);
        let mut ends = (1..=saves).map(|window| (window * u16::from(HOURS) / saves) as u8);
        ends.find_map(|end| end.checked_sub(hour)).unwrap_or(0)
    }

    /// The hours from a save at `hour` to the first that could bring another.
    pub fn respite(self, hour: u8) -> u8 {
        COOLDOWN.max(self.left(hour) + 1)
    }
}

/// The hour that comes `wait` after `hour`.
pub fn later(hour: u8, wait: u8) -> u8 {
    (hour % HOURS + wait + HOURS - 1) % HOURS + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_windows_round_down_and_fill_the_day() {
        let ends: Vec<_> = (1..=24).filter(|&hour| Windows(5).left(hour) == 0).collect();
        assert_eq!(ends, [4, 9, 14, 19, 24]);
    }

    #[test]
    fn hours_wrap_after_the_last() {
        assert_eq!([later(0, 2), later(23, 1), later(24, 2), later(1, 24)], [2, 24, 2, 1]);
    }
}
