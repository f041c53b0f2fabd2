//! Not yet built.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Act, Bedside, CardRow, Chart, Exposure, Faults, Report, Ruleset, Standing, Terms, Verdict,
};
use crate::time::{Duration, Instant};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Definition {}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Course {}

impl Ruleset for Definition {
    type Course = Course;
    fn validate(&self, faults: &mut Faults) {
        faults.require(false, "", "this ruleset is not built yet");
    }
    fn card(&self) -> Vec<CardRow> {
        Vec::new()
    }
    fn stages(&self) -> RangeInclusive<u8> {
        1..=1
    }
    fn terms(&self, _: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> Terms {
        Terms::default()
    }
    fn expose(&self, _: &Exposure, _: &mut Bedside) -> Option<Course> {
        None
    }
    fn standing(&self, _: &Course) -> Standing<'_> {
        Standing::default()
    }
    fn next_due(&self, _: &Course) -> Option<Instant> {
        None
    }
    fn tick(&self, _: &mut Course, _: &mut Bedside) {}
    fn delay(&self, _: &mut Course, _: Duration) {}
    fn save_now(&self, _: &mut Course, _: &mut Bedside) -> Result<(), &'static str> {
        Ok(())
    }
    fn set_stage(&self, _: &mut Course, _: u8, _: &mut Bedside) {}
    fn judge(&self, _: &Course, _: &Act, _: &Chart) -> Verdict {
        Verdict::Unrelated
    }
    fn apply(&self, _: &mut Course, _: &Act, _: &mut Bedside) {}
    fn report(&self, _: &Course, _: &Chart) -> Report {
        Report::default()
    }
}

pub fn generate(name: &str, _die: &mut dyn FnMut(u32) -> u32) -> String {
    name.into()
}
