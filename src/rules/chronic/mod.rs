//! Chronic: a wasting disease that lies latent, worsens by the fortnight, and yields only to
//! months of daily treatment.

mod card;
mod course;
mod definition;
mod early;
mod factors;
mod remedy;
mod report;
mod treatment;
mod wasting;

use std::ops::RangeInclusive;

pub use course::Course;
pub use definition::{Definition, Dying, Early, RestGate, Stage, Therapy, Toll, Turn};

use super::{
    Act, Bedside, CardRow, Chart, Ending, Exposure, Faults, Manner, Phase, Report, Ruleset,
    Standing, Terms, Verdict,
};
use crate::creature::Routine;
use crate::dice::Dice;
use crate::time::{Duration, Instant};

impl Definition {
    /// Why an exposure comes to nothing, if it does. No check keeps the disease out.
    fn escape(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<&'static str> {
        match exposure.manner {
            _ if exposure.forced => None,
            Manner::Spell => None,
            Manner::Endemic => {
                let carries = |one_in: u16| cx.roll("latent on a 1", &Dice::d(one_in.into())) == 1;
                (!self.endemic.is_some_and(carries)).then_some("does not carry it")
            }
            _ => cx.creature.orders.has(Routine::Masks).then_some("is kept safe by a mask"),
        }
    }
}

impl Ruleset for Definition {
    type Course = Course;

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        card::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        0..=self.last_stage()
    }

    fn terms(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> Terms {
        Terms::dc(exposure.dc.unwrap_or(self.dc))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
        if let Some(why) = self.escape(exposure, cx) {
            cx.remark(why);
            return None;
        }
        let mut course = Course::new(&cx.chart());
        match exposure.stage.or((exposure.manner == Manner::Endemic).then_some(0)) {
            Some(stage) => {
                cx.infected();
                course.move_to(self, stage, cx);
            }
            None => course.incubate(self, exposure, cx),
        }
        Some(course)
    }

    // It spreads only when the GM calls an outbreak, since nobody who is exposed escapes.
    fn standing(&self, course: &Course) -> Standing<'_> {
        let phase = if course.is_ill(self) { Phase::Active } else { Phase::Incubating };
        Standing { stage: course.stage(), phase, ..Standing::default() }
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
        course.delay(by);
    }

    fn save_now(&self, course: &mut Course, cx: &mut Bedside) -> Result<(), &'static str> {
        course.respite().map_or(Ok(()), Err)?;
        course.roll_afresh(self, cx);
        Ok(())
    }

    fn set_stage(&self, course: &mut Course, stage: u8, cx: &mut Bedside) {
        course.move_to(self, stage, cx);
    }

    fn judge(&self, course: &Course, act: &Act, chart: &Chart) -> Verdict {
        remedy::judge(self, course, act, chart)
    }

    fn apply(&self, course: &mut Course, act: &Act, cx: &mut Bedside) {
        remedy::apply(self, course, act, cx);
    }

    fn report(&self, course: &Course, chart: &Chart) -> Report {
        report::report(self, course, chart)
    }

    fn review(&self, course: &mut Course, cx: &mut Bedside) {
        course.review(self, cx);
    }

    fn conclude(&self, course: &Course, ending: Ending, cx: &mut Bedside) {
        if ending == Ending::Cured {
            course.wasting.bequeath(self, cx);
        }
    }
}
