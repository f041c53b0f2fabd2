//! Counting how runs came out. Whole numbers only, so that the order of adding cannot matter.

use crate::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// Outlived the disease, scarred or not.
    Recovered,
    Dead,
    /// At a one-way stage.
    Transformed,
    Ongoing,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    pub days: i32,
    pub runs: u64,
    /// Timers that fell due, which measures the work done without reading a clock.
    pub steps: u64,
    /// Paid for treatment, over all the runs.
    pub(super) silver: i64,
    infected: u64,
    marked: u64,
    fates: [u64; 4],
    /// Runs by their worst stage.
    worst: Vec<u64>,
    /// The length of all the runs that ended.
    seconds: u128,
    /// The runs that ended on each day, by fate.
    ends: Vec<[u64; 3]>,
}

/// The slot at `index`, with the list grown to reach it.
fn slot<T: Default + Clone>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize(index + 1, T::default());
    }
    &mut list[index]
}

impl Tally {
    pub fn new(days: i32) -> Self {
        let (worst, ends) = Default::default();
        Self {
            days,
            runs: 0,
            steps: 0,
            silver: 0,
            infected: 0,
            marked: 0,
            fates: [0; 4],
            worst,
            seconds: 0,
            ends,
        }
    }

    pub(super) fn add(
        &mut self,
        infected: bool,
        fate: Fate,
        worst: u8,
        length: Duration,
        marked: bool,
    ) {
        self.runs += 1;
        self.infected += u64::from(infected);
        self.marked += u64::from(marked);
        self.fates[fate as usize] += 1;
        *slot(&mut self.worst, worst.into()) += 1;
        if fate != Fate::Ongoing {
            self.seconds += length.seconds() as u128;
            let day = (length.seconds() as u64).div_ceil(Duration::DAY.seconds() as u64);
            slot(&mut self.ends, day as usize)[fate as usize] += 1;
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.steps += other.steps;
        self.silver += other.silver;
        self.infected += other.infected;
        self.marked += other.marked;
        self.seconds += other.seconds;
        self.fates.iter_mut().zip(other.fates).for_each(|(sum, more)| *sum += more);
        for (stage, more) in other.worst.into_iter().enumerate() {
            *slot(&mut self.worst, stage) += more;
        }
        for (day, ends) in other.ends.into_iter().enumerate() {
            slot(&mut self.ends, day).iter_mut().zip(ends).for_each(|(sum, more)| *sum += more);
        }
        self
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.runs.max(1) as f64
    }

    /// How often the exposure infected. Every other figure counts only infected runs.
    pub fn infected(&self) -> f64 {
        self.share(self.infected)
    }

    pub fn of(&self, fate: Fate) -> f64 {
        self.share(self.fates[fate as usize])
    }

    /// Alive, with new drain or a mark that only magic removes.
    pub fn lasting_harm(&self) -> f64 {
        self.share(self.marked)
    }

    pub fn reached(&self, stage: u8) -> f64 {
        self.share(self.worst.iter().skip(stage.into()).sum())
    }

    /// Over the runs that ended, if any did.
    pub fn mean_days(&self) -> Option<f64> {
        let ended = self.runs - self.fates[Fate::Ongoing as usize];
        (ended > 0).then(|| self.seconds as f64 / ended as f64 / Duration::DAY.seconds() as f64)
    }

    /// The share that had met `fate` within so many days.
    pub fn by_day(&self, fate: Fate, days: usize) -> f64 {
        self.share(self.ends.iter().take(days + 1).filter_map(|ends| ends.get(fate as usize)).sum())
    }

    /// The share that is neither dead nor transformed after so many days, or at the end.
    pub fn saved(&self, days: Option<usize>) -> f64 {
        let ends = self.ends.iter().take(days.map_or(usize::MAX, |days| days + 1));
        let lost = ends.map(|ends| ends[Fate::Dead as usize] + ends[Fate::Transformed as usize]);
        self.share(self.runs - lost.sum::<u64>())
    }

    /// The mean cost of treatment, in silver.
    pub fn cost(&self) -> f64 {
        self.silver as f64 / self.runs.max(1) as f64
    }

    /// The days within which `part` of the runs that ended had done so.
    pub fn days_until(&self, part: f64) -> usize {
        let wanted = part * self.ends.iter().flatten().sum::<u64>() as f64;
        let mut so_far = self.ends.iter().scan(0, |sum, ends| {
            *sum += ends.iter().sum::<u64>();
            Some(*sum)
        });
        so_far.position(|sum| sum as f64 >= wanted).unwrap_or(0)
    }

    /// The most by which any share is likely to be off: two standard errors at their widest.
    pub fn margin(&self) -> f64 {
        1.0 / (self.runs.max(1) as f64).sqrt()
    }
}
