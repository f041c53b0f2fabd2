//! Onset: the first save waits for the first symptom, and later ones fall at unknown hours.

mod course;
mod definition;
mod describe;
mod relief;
mod window;

use std::ops::RangeInclusive;

pub use course::Course;
pub use definition::{Against, Definition, Frequency, Symptom, Vector};

use super::{
    Act, Bedside, CardRow, Chart, Covers, Cure, Ending, Exposure, Faults, Manner, Measure, Phase,
    Report, Ruleset, Spread, Standing, Terms, Verdict,
};
use crate::dice::Dice;
use crate::time::{Duration, Instant};

/// The highest d100 on which held breath keeps a disease out for a round.
const BREATH_HOLDS: i32 = 50;

impl Ruleset for Definition {
    type Course = Course;

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=1
    }

    fn counts_saves(&self) -> bool {
        self.cure != Cure::MagicOnly
    }

    fn terms(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> Terms {
        Terms::dc(self.against.dc(exposure))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
        let guarded = exposure.manner == Manner::HeldBreath && !exposure.forced;
        if guarded && !self.inhaled {
            cx.remark("gains nothing by holding breath, since it is not inhaled");
        } else if guarded && cx.roll("held breath", &Dice::d(100)) <= BREATH_HOLDS {
            cx.remark("breathes none of it this round");
            return None;
        }
        cx.remark("is exposed, with no save until the onset");
        let wait = match exposure.stage {
            Some(_) => Duration::ZERO,
            None => cx.time("onset", &self.onset),
        };
        Some(Course::pending(exposure, cx.now() + wait))
    }

    fn standing(&self, course: &Course) -> Standing<'_> {
        if course.is_pending() {
            return Standing { phase: Phase::Pending, ..Standing::default() };
        }
        let spread = self.spreads.map(|_| Spread::DAILY);
        Standing { stage: 1, phase: Phase::Active, covers: Covers::ABILITIES, spread }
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
        if course.is_pending() {
            return Err(super::NO_SAVE_YET);
        }
        course.save_afresh(self, cx);
        Ok(())
    }

    fn set_stage(&self, course: &mut Course, _: u8, cx: &mut Bedside) {
        if course.is_pending() {
            course.take_hold(self, cx);
        }
    }

    fn judge(&self, _: &Course, act: &Act, chart: &Chart) -> Verdict {
        match act.measure {
            Measure::Cast(spell) if spell.cures() => Verdict::helps("cures"),
            _ => relief::judge(act, chart),
        }
    }

    fn apply(&self, _: &mut Course, act: &Act, cx: &mut Bedside) {
        match act.measure {
            Measure::Cast(spell) if spell.cures() => cx.end(Ending::Cured),
            _ => relief::apply(act, cx),
        }
    }

    fn report(&self, course: &Course, chart: &Chart) -> Report {
        describe::report(self, course, chart)
    }

    fn conclude(&self, _: &Course, _: Ending, cx: &mut Bedside) {
        if let (Some(rising), Some(_)) = (&self.rises, cx.victim()) {
            rising.schedule(cx);
        }
    }
}
