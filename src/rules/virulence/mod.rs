//! Mike Bourke's Virulence: strains, a daily race between harm and Relief, fever, coma and healers.

mod active;
mod coma;
mod cooling;
mod count;
mod course;
mod definition;
mod describe;
mod fever;
mod generate;
mod harm;
mod healer;
mod infection;
mod magic;
mod measures;
mod recovery;
mod strain;
mod toll;

use std::ops::RangeInclusive;

pub use course::Course;
use course::{Stage, Timer};
pub use definition::{Contagion, Dc, Definition, Share};
pub use generate::generate;
use strain::Strain;

use super::{
    Act, Bedside, Blow, CardRow, Chart, Covers, Ending, Exposure, Faults, Phase, Report, Ruleset,
    Spread, Standing, Terms, Verdict,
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
        1..=1
    }

    fn terms(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> Terms {
        let given = exposure.strain.or(self.strain).map(Strain::new);
        let strain = given.unwrap_or_else(|| Strain::roll(self.saps_abilities(), die));
        let dc = exposure.dc.unwrap_or(self.dc.of(strain));
        Terms { strain: Some(strain.into()), ..Terms::dc(dc) }
    }

    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
        infection::expose(self, exposure, cx)
    }

    fn standing(&self, course: &Course) -> Standing<'_> {
        let (stage, phase, covers) = match course.stage {
            Stage::Incubation | Stage::Carrier => (0, Phase::Incubating, Covers::NOTHING),
            Stage::Active => (1, Phase::Active, Covers::ALL),
            Stage::Recovery => (1, Phase::Active, Covers::ABILITIES),
            Stage::Lingering => (0, Phase::Lingering, Covers::NOTHING),
        };
        let spread = (course.contagious && self.spreads()).then_some(Spread::DAILY);
        Standing { stage, phase, covers, spread }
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
        let timer = match course.stage {
            Stage::Active => Timer::Day,
            _ if course.mind.is_comatose() => Timer::Coma,
            Stage::Incubation => return Err(super::NO_SAVE_YET),
            Stage::Carrier => return Err("only carries it, and has no save to roll"),
            Stage::Recovery | Stage::Lingering => {
                return Err("is recovering, with no save to roll");
            }
        };
        course.ring(self, timer, cx);
        Ok(())
    }

    fn set_stage(&self, course: &mut Course, _: u8, cx: &mut Bedside) {
        if course.stage != Stage::Active {
            course.fall_ill(self, cx);
        }
    }

    fn judge(&self, course: &Course, act: &Act, chart: &Chart) -> Verdict {
        course.judge(act, chart)
    }

    fn apply(&self, course: &mut Course, act: &Act, cx: &mut Bedside) {
        course.apply(self, act, cx);
    }

    fn report(&self, course: &Course, chart: &Chart) -> Report {
        describe::report(self, course, chart)
    }

    fn review(&self, course: &mut Course, cx: &mut Bedside) {
        course.review(self, cx);
    }

    fn struck(&self, course: &mut Course, blow: Blow, cx: &mut Bedside) {
        course.cool(blow.cold, "from the cold", cx);
        course.agenda.cancel(Timer::Rest);
    }

    fn absorb_cure(&self, course: &mut Course, points: i32, cx: &mut Bedside) -> i32 {
        course.absorb_cure(points, cx)
    }

    fn conclude(&self, _: &Course, ending: Ending, cx: &mut Bedside) {
        if ending != Ending::Died {
            coma::feed(cx);
        } else if let Some(corpse) = cx.victim() {
            corpse.contagious = self.contagion().corpse;
        }
    }
}
