//! The plain 3.5 rules: damage at onset, then a save a day until two pass in a row.

mod describe;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Act, Agenda, Bedside, CardRow, Chart, Covers, Cure, Damage, Ending, Exposure, Faults, Measure,
    Phase, Report, Ruleset, Standing, Terms, Verdict,
};
use crate::creature::{Condition, Effect, Lift, Save, Until};
use crate::time::{Duration, Instant, Span};
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub incubation: Span,
    #[serde(default = "super::daily")]
    pub every: Duration,
    pub damage: Vec<Damage>,
    /// Borne from onset until the cure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cure: Cure,
    /// A hit of this many points calls for a save against blindness.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blinds_from: Option<i32>,
    /// Each hit calls for a save, or one point of it is drain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drains: bool,
    pub say: Text,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    /// The passed saves that count toward the cure.
    passes: u8,
    agenda: Agenda<Timer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Timer {
    Onset,
    Healing,
    Save,
}

impl Course {
    fn is_incubating(&self) -> bool {
        self.agenda.due(Timer::Onset).is_some()
    }
}

impl Definition {
    fn begin(&self, course: &mut Course, cx: &mut Bedside) {
        *course = Course::default();
        course.agenda.set(Timer::Healing, cx.now() + Duration::DAY);
        course.agenda.set(Timer::Save, cx.now() + self.every);
        cx.enter(1, "symptoms begin");
        cx.show(&self.say);
        cx.impose(&self.effects);
        self.strike(cx);
    }

    fn strike(&self, cx: &mut Bedside) {
        for damage in &self.damage {
            let points = cx.damage(damage);
            if cx.is_over() {
                return;
            }
            let blind = Effect::Condition(Condition::Blinded);
            let blinding = self.blinds_from.is_some_and(|least| points >= least);
            if blinding && !cx.creature.has(&blind) && !cx.save(Save::Fort, "against blindness") {
                cx.afflict(blind, Until::Lifted(Lift::RemoveBlindness));
            }
            if self.drains && points > 0 && !cx.save(Save::Fort, "against drain") {
                cx.drain_instead(damage.0, 1);
            }
        }
    }

    fn save(&self, course: &mut Course, cx: &mut Bedside) {
        course.agenda.set(Timer::Save, cx.now() + self.every);
        let own = cx.save(Save::Fort, "to recover");
        let tended = cx.creature.is_resting() && cx.carer_saves();
        self.cure.count(own || tended, &mut course.passes, cx);
        if !(own || tended) {
            self.strike(cx);
        }
    }
}

impl Ruleset for Definition {
    type Course = Course;

    fn validate(&self, faults: &mut Faults) {
        faults.dc("dc", self.dc);
        faults.interval("every", self.every);
        faults.effects("effects", &self.effects);
        faults.damage(&self.damage);
        faults.say("say", &self.say);
        self.cure.validate(faults);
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
        Terms::dc(exposure.dc.unwrap_or(self.dc))
    }

    fn expose(&self, exposure: &Exposure, cx: &mut Bedside) -> Option<Course> {
        cx.catches(exposure).then(|| {
            let mut course = Course::default();
            match exposure.stage {
                Some(_) => self.begin(&mut course, cx),
                None => course
                    .agenda
                    .set(Timer::Onset, cx.now() + cx.time("incubation", &self.incubation)),
            }
            course
        })
    }

    fn standing(&self, course: &Course) -> Standing<'_> {
        match course.is_incubating() {
            true => Standing::default(),
            false => Standing { stage: 1, phase: Phase::Active, covers: Covers::ALL, spread: None },
        }
    }

    fn next_due(&self, course: &Course) -> Option<Instant> {
        course.agenda.next_due()
    }

    fn tick(&self, course: &mut Course, cx: &mut Bedside) {
        match course.agenda.pop() {
            Some(Timer::Onset) => self.begin(course, cx),
            Some(Timer::Healing) => {
                course.agenda.set(Timer::Healing, cx.now() + Duration::DAY);
                cx.heal_for_a_day(cx.case.governs);
            }
            Some(Timer::Save) => self.save(course, cx),
            None => {}
        }
    }

    fn delay(&self, course: &mut Course, by: Duration) {
        course.agenda.delay(by);
    }

    fn save_now(&self, course: &mut Course, cx: &mut Bedside) -> Result<(), &'static str> {
        if course.is_incubating() {
            return Err(super::NO_SAVE_YET);
        }
        self.save(course, cx);
        Ok(())
    }

    fn set_stage(&self, course: &mut Course, _: u8, cx: &mut Bedside) {
        if course.is_incubating() {
            self.begin(course, cx);
        }
    }

    fn judge(&self, _: &Course, act: &Act, chart: &Chart) -> Verdict {
        match (act.measure, &act.by) {
            (Measure::Cast(spell), _) if spell.cures() => Verdict::helps("cures"),
            (Measure::Rest, _) => Verdict::helps("doubles healing, and lets a carer roll"),
            (Measure::Care, Some(carer)) => {
                Verdict::helps("rolls Heal at each save, on bed rest").on(&chart.care(carer))
            }
            _ => Verdict::Unrelated,
        }
    }

    fn apply(&self, _: &mut Course, _: &Act, cx: &mut Bedside) {
        cx.end(Ending::Cured);
    }

    fn report(&self, course: &Course, chart: &Chart) -> Report {
        describe::report(self, course, chart)
    }
}
