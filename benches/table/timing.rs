//! Samples, and Markdown tables of them. The targets are set at the 99th percentile, which the
//! usual benchmark libraries do not report.

use std::fmt::Display;
use std::time::{Duration, Instant};

use itertools::Itertools;

pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    let made = std::hint::black_box(work());
    let took = began.elapsed();
    drop(made);
    took
}

pub struct Samples(Vec<Duration>);

impl FromIterator<Duration> for Samples {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        Self(times.into_iter().sorted().collect())
    }
}

impl Samples {
    pub fn of(count: usize, sample: impl FnMut() -> Duration) -> Self {
        std::iter::repeat_with(sample).take(count).collect()
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        self.0[(self.0.len() * percent).div_ceil(100) - 1]
    }

    pub fn median(&self) -> String {
        ms(self.percentile(50))
    }
}

pub fn ms(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1000.0;
    format!("{ms:.*}", if ms < 1.0 { 2 } else { usize::from(ms < 100.0) })
}

pub fn head(titles: &[&str]) {
    row(titles[0], &titles[1..]);
    row("---", titles[1..].iter().map(|_| "--:"));
}

pub fn row(label: &str, cells: impl IntoIterator<Item: Display>) {
    println!("| {label} | {} |", cells.into_iter().format(" | "));
}
