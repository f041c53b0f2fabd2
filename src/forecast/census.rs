//! What the runs of an outlook came to, in a form that more runs can be added to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// How many runs gave each count of creatures.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Counts(BTreeMap<u32, u64>);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Day {
    /// The living who have a case, whether it shows or not.
    pub ill: Counts,
    pub dead: Counts,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Census {
    pub creatures: usize,
    /// Those who have had a disease that is abroad by the last day, from before today or not.
    pub infected: Counts,
    /// The toll on the last day, with those who are dead already.
    pub dead: Counts,
    /// The first is a day from now.
    pub by_day: Vec<Day>,
}

impl Counts {
    pub(super) fn add(&mut self, count: u32) {
        *self.0.entry(count).or_default() += 1;
    }

    fn absorb(&mut self, other: Self) {
        other.0.into_iter().for_each(|(count, runs)| *self.0.entry(count).or_default() += runs);
    }

    fn runs(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> f64 {
        let total: u64 = self.0.iter().map(|(count, runs)| u64::from(*count) * runs).sum();
        total as f64 / self.runs().max(1) as f64
    }

    /// The least count that this many runs in a hundred do not go over.
    pub fn percentile(&self, percent: u64) -> u32 {
        let (wanted, mut seen) = ((self.runs() * percent).div_ceil(100), 0);
        let reached = self.0.iter().find(|(_, runs)| {
            seen += **runs;
            seen >= wanted
        });
        reached.map_or(0, |(count, _)| *count)
    }

    /// Where the middle eight runs in ten fall.
    pub fn band(&self) -> RangeInclusive<u32> {
        self.percentile(10)..=self.percentile(90)
    }
}

impl Census {
    pub fn new(days: i32, creatures: usize) -> Self {
        let by_day = vec![Day::default(); days.max(0) as usize];
        Self { creatures, infected: Counts::default(), dead: Counts::default(), by_day }
    }

    pub fn runs(&self) -> u64 {
        self.dead.runs()
    }

    /// Both sets of runs, which must be of one outlook and one length.
    pub fn merged(mut self, other: Self) -> Self {
        self.infected.absorb(other.infected);
        self.dead.absorb(other.dead);
        for (day, other) in self.by_day.iter_mut().zip(other.by_day) {
            day.ill.absorb(other.ill);
            day.dead.absorb(other.dead);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_leaves_out_a_tenth_at_each_end() {
        let mut counts = Counts::default();
        (1..=100).for_each(|count| counts.add(count));
        assert_eq!((counts.band(), counts.percentile(50), counts.mean()), (10..=90, 50, 50.5));
    }
}
