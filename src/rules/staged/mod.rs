//! Staged: a disease worsens through written stages, and ends after a count of passed saves.

mod course;
mod definition;
mod describe;
mod ending;
mod remedy;

use std::ops::RangeInclusive;

pub use course::Course;
use course::Timer;
pub use definition::*;

use super::{
    Act, Bedside, CardRow, Chart, Covers, Ending, Exposure, Faults, Phase, Report, Ruleset, Spread,
    Standing, Terms, Verdict,
};
use crate::time::{Duration, Instant};

impl Ruleset for Definition {
    type Course = Course;

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=self.stages.len() as u8
    }

    fn counts_saves(&self) -> bool {
        self.stages.iter().any(|stage| stage.saves == Saves::Counted)
    }

    fn terms(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> Terms {
        Terms::dc(exposure.dc.unwrap_or_else(|| self.dc()))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
        cx.catches(exposure).then(|| {
            let mut course = Course::new(cx.creature);
            match exposure.stage {
                Some(stage) => self.set_stage(&mut course, stage, cx),
                None => course
                    .agenda
                    .set(Timer::Onset, cx.now() + cx.time("incubation", &self.incubation)),
            }
            course
        })
    }

    fn standing(&self, course: &Course) -> Standing<'_> {
        match course.stage {
            0 => Standing::default(),
            stage => Standing {
                stage,
                phase: Phase::Active,
                covers: Covers::ABILITIES,
                spread: self.contagious.then_some(Spread::DAILY),
            },
        }
    }

    fn next_due(&self, course: &Course) -> Option<Instant> {
        course.agenda.next_due()
    }

    fn tick(&self, course: &mut Course, cx: &mut Bedside) {
        if let Some(timer) = course.agenda.pop() {
            course.ring(self, timer, cx);
        }
    }

    fn delay(&self, course: &mut Course, by: Duration) {
        course.agenda.delay(by);
    }

    fn save_now(&self, course: &mut Course, cx: &mut Bedside) -> Result<(), &'static str> {
        match self.stage(course.stage).saves {
            _ if course.stage == 0 => return Err(super::NO_SAVE_YET),
            Saves::None => return Err("allows no save at this stage"),
            _ => course.ring(self, Timer::Interval, cx),
        }
        Ok(())
    }

    fn set_stage(&self, course: &mut Course, stage: u8, cx: &mut Bedside) {
        match (course.stage, stage) {
            (0, 1) => course.ring(self, Timer::Onset, cx),
            _ => course.enter(self, stage, cx),
        }
    }

    fn judge(&self, course: &Course, act: &Act, chart: &Chart) -> Verdict {
        remedy::judge(self, course, act, chart)
    }

    fn apply(&self, course: &mut Course, act: &Act, cx: &mut Bedside) {
        remedy::apply(self, course, act, cx);
    }

    fn report(&self, course: &Course, chart: &Chart) -> Report {
        describe::report(self, course, chart)
    }

    fn review(&self, course: &mut Course, cx: &mut Bedside) {
        course.review(self, cx);
    }

    fn conclude(&self, course: &Course, ending: Ending, cx: &mut Bedside) {
        match ending {
            Ending::Died => ending::leave_corpse(&self.fate, cx),
            Ending::Dismissed => {}
            _ => self.aftermath.iter().for_each(|aftermath| ending::leave(aftermath, course, cx)),
        }
    }
}
