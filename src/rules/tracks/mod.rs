//! Tracks: one save a cycle moves a case up or down a track of stages whose effects pile up.

mod course;
mod cycle;
mod definition;
mod describe;
mod fight;
mod remedy;
mod symptom;

use std::ops::RangeInclusive;

pub use course::Course;
use course::Timer;
pub use definition::{Contagion, Definition, Last, Stage};
pub use symptom::{Defence, Risk, Symptom, When};

use super::{
    Act, Bedside, Blow, CardRow, Chart, Covers, Ending, Exposure, Faults, Manner, Phase, Report,
    Ruleset, Spread, Standing, Terms, Verdict,
};
use crate::time::{Duration, Instant};

/// A monster's DC before its challenge rating and its Con modifier.
const BASE_DC: i32 = 7;

impl Ruleset for Definition {
    type Course = Course;

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=self.last_stage()
    }

    fn terms(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> Terms {
        let dc = exposure.dc.or(exposure.carriers_dc(BASE_DC, self.cr)).unwrap_or(self.dc);
        Terms { cr: exposure.cr.or(self.cr), ..Terms::dc(dc) }
    }

    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
        cx.catches(exposure).then(|| {
            let mut course = Course::new(self, cx.now());
            // Only the carrier gives it, so one caught in a fight is caught at the carrier's side.
            let fresh = exposure.source.is_some() || exposure.stage.is_none();
            let in_fight = cx.in_encounter() && exposure.manner == Manner::Ordinary && fresh;
            course.near =
                self.near_cycle.is_some() && (in_fight || exposure.manner == Manner::Near);
            course.enter(self, exposure.stage.unwrap_or(1), cx);
            course.fight.head_start = self.head_start(course.stage);
            // Both last only as long as the encounter does, so there has to be one to end.
            if course.near || course.fight.head_start > 0 {
                cx.open_encounter();
            }
            if exposure.stage.is_none() {
                course.flare(self, &self.stage(1).symptoms, false, cx);
            }
            course
        })
    }

    fn standing(&self, course: &Course) -> Standing<'_> {
        let contagion = self.stage(course.stage).contagious.as_ref();
        Standing {
            stage: course.stage,
            phase: if self.cycles_at(course.stage) { Phase::Active } else { Phase::Transformed },
            covers: Covers::NOTHING,
            spread: contagion.map(|c| Spread { every: c.every, respite: c.respite.as_ref() }),
        }
    }

    fn next_due(&self, course: &Course) -> Option<Instant> {
        course.agenda.next_due()
    }

    fn tick(&self, course: &mut Course, cx: &mut Bedside) {
        match course.agenda.pop() {
            Some(Timer::Chill) => course.freeze(cx),
            Some(Timer::NextTurn(place)) => {
                if let Some(Symptom::Risk(risk)) = self.symptoms(course.stage).nth(place) {
                    risk.afflict(cx);
                }
            }
            Some(Timer::Cycle) if course.skips_cycle() => course.restart_cycle(self, cx.now()),
            Some(Timer::Cycle) => course.cycle(self, cx),
            None => {}
        }
    }

    fn delay(&self, course: &mut Course, by: Duration) {
        course.cycled += by;
        course.agenda.delay(by);
    }

    fn save_now(&self, course: &mut Course, cx: &mut Bedside) -> Result<(), &'static str> {
        if !self.cycles_at(course.stage) {
            return Err("is at a stage that allows no save");
        }
        course.cycle(self, cx);
        Ok(())
    }

    fn set_stage(&self, course: &mut Course, stage: u8, cx: &mut Bedside) {
        course.enter(self, stage, cx);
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
        if course.hit_dice != cx.creature.sheet.level() {
            course.impose(self, cx);
        }
    }

    fn struck(&self, course: &mut Course, blow: Blow, cx: &mut Bedside) {
        course.wound(self, blow.points, cx);
    }

    fn end_encounter(&self, course: &mut Course, cx: &mut Bedside) {
        course.fight = Default::default();
        course.set_near(self, false, cx);
    }

    fn conclude(&self, course: &Course, ending: Ending, cx: &mut Bedside) {
        if ending != Ending::Died {
            return;
        }
        if let Some(Symptom::Rises(rising)) =
            self.symptoms(course.stage).rfind(|symptom| matches!(symptom, Symptom::Rises(_)))
        {
            rising.schedule(cx);
        }
    }
}
