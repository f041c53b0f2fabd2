//! One case: its onset, its saves, and what each failure brings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::definition::BASE_DC;
use super::window::{self, Windows};
use super::{Definition, Frequency, Symptom};
use crate::creature::{Hurt, Until};
use crate::dice::Dice;
use crate::rules::{Agenda, CaseContext, CaseView, CheckSpec, Ending, Exposure};
use crate::time::{Duration, Instant};
use crate::words::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseState {
    #[serde(skip_serializing_if = "is_default")]
    first_save: FirstSave,
    /// The hour of the disease's day at which [`Timer::Bout`] rings.
    #[serde(skip_serializing_if = "is_default")]
    hour: u8,
    /// The passed saves that count toward the cure.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) passes: u8,
    pub(super) agenda: Agenda<Timer>,
}

/// What the exposure settled about the save that waits for the onset.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct FirstSave {
    bonus: i16,
    total: Option<i16>,
    forced: bool,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum Timer {
    Onset,
    Healing,
    /// A later step of a [`Symptom::Sequence`]: its list, its place there, and the step.
    Step(List, usize, usize),
    /// A save, or an hour that may bring one.
    Bout,
}

/// One of a definition's two lists of symptoms.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum List {
    AtOnset,
    OnFailure,
}

impl Definition {
    fn symptoms(&self, list: List) -> &[Symptom] {
        match list {
            List::AtOnset => &self.at_onset,
            List::OnFailure => &self.on_failure,
        }
    }

    /// Rolls a save, and first the disease's own die if it has one.
    fn contest(&self, mut check: CheckSpec, cx: &mut CaseContext) -> bool {
        if self.against.is_opposed() {
            let roll = cx.roll("opposing roll", &Dice::new(1, 20, check.dc - BASE_DC));
            // The disease wins a tie.
            check.dc = roll + 1;
        }
        cx.check(check).passed()
    }
}

impl CaseState {
    pub(super) fn pending(exposure: &Exposure, onset: Instant) -> Self {
        let narrow = |figure: i32| figure.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let first_save = FirstSave {
            bonus: narrow(exposure.bonus),
            total: exposure.total.map(narrow),
            forced: exposure.forced,
        };
        let mut state = Self { first_save, ..Self::default() };
        state.agenda.set(Timer::Onset, onset);
        state
    }

    pub(super) fn is_pending(&self) -> bool {
        self.agenda.due(Timer::Onset).is_some()
    }

    pub(super) fn is_doomed(&self) -> bool {
        self.first_save.forced
    }

    /// The save that comes next, against the case's DC.
    pub(super) fn check(&self, rules: &Definition, view: &CaseView) -> CheckSpec {
        if self.is_pending() {
            self.first_test(rules, view)
        } else {
            view.save(rules.save, "against a bout")
        }
    }

    fn first_test(&self, rules: &Definition, view: &CaseView) -> CheckSpec {
        let FirstSave { bonus, total, .. } = self.first_save;
        let (bonus, total) = (bonus.into(), total.map(Into::into));
        let exposure = Exposure { bonus, total, ..Exposure::default() };
        view.exposed(view.save(rules.save, "against infection"), &exposure)
    }

    /// The latest that the next bout's save can come.
    pub(super) fn deadline(&self, rules: &Definition) -> Option<Instant> {
        let left = match rules.frequency {
            Frequency::PerDay(saves) => Windows(saves).left(self.hour),
            Frequency::Every(_) => 0,
        };
        self.agenda.due(Timer::Bout).map(|at| at + Duration::HOUR * left.into())
    }

    pub(super) fn ring(&mut self, rules: &Definition, timer: Timer, cx: &mut CaseContext) {
        match (timer, rules.frequency) {
            (Timer::Onset, _) => self.begin(rules, cx),
            (Timer::Healing, _) => {
                self.agenda.set(Timer::Healing, cx.now() + Duration::DAY);
                if cx.governs().abilities {
                    cx.mend_abilities(1);
                }
            }
            (Timer::Step(list, place, step), _) => self.step(rules, list, place, step, cx),
            (Timer::Bout, Frequency::PerDay(saves)) => self.pass_hour(rules, Windows(saves), cx),
            (Timer::Bout, Frequency::Every(_)) => self.save_afresh(rules, cx),
        }
    }

    /// Brings the onset now, with its save failed.
    pub(super) fn take_hold(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.agenda.cancel(Timer::Onset);
        self.first_save.forced = true;
        self.begin(rules, cx);
    }

    fn begin(&mut self, rules: &Definition, cx: &mut CaseContext) {
        // With nothing to feel before the save, a case that is thrown off is never noticed.
        let felt = !rules.at_onset.is_empty();
        if felt {
            cx.show(&rules.say);
            self.suffer(rules, List::AtOnset, cx);
        }
        if cx.is_over() {
            return;
        }
        if !self.is_doomed() && rules.contest(self.first_test(rules, &cx.view()), cx) {
            return cx.end(Ending::Resisted);
        }
        self.first_save = FirstSave::default();
        cx.infected();
        cx.enter(1, "the illness");
        if !felt {
            cx.show(&rules.say);
        }
        self.agenda.set(Timer::Healing, cx.now() + Duration::DAY);
        self.start_clock(rules, cx.now());
        // The first symptom has just been read out, and a bout's line would bury it.
        self.suffer(rules, List::OnFailure, cx);
    }

    fn start_clock(&mut self, rules: &Definition, now: Instant) {
        match rules.frequency {
            Frequency::PerDay(_) => {
                self.hour = 0;
                self.wait(window::COOLDOWN, now);
            }
            Frequency::Every(interval) => self.agenda.set(Timer::Bout, now + interval),
        }
    }

    fn wait(&mut self, hours: u8, now: Instant) {
        self.hour = window::later(self.hour, hours);
        self.agenda.set(Timer::Bout, now + Duration::HOUR * hours.into());
    }

    fn pass_hour(&mut self, rules: &Definition, windows: Windows, cx: &mut CaseContext) {
        if windows.left(self.hour) > 0 {
            let (face, most) = (cx.die(100), windows.percent());
            if face > most {
                return self.wait(1, cx.now());
            }
            cx.remark(format_args!("has a bout come early: d100 {face}, on {most} or less"));
        }
        self.wait(windows.respite(self.hour), cx.now());
        self.save(rules, cx);
    }

    /// Saves now, and counts the next one from here.
    pub(super) fn save_afresh(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.start_clock(rules, cx.now());
        self.save(rules, cx);
    }

    fn save(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let passed = rules.contest(self.check(rules, &cx.view()), cx);
        rules.cure.count(passed, &mut self.passes, cx);
        if passed {
            return;
        }
        if let Some(say) = &rules.say_on_failure {
            cx.show(say);
        }
        self.suffer(rules, List::OnFailure, cx);
    }

    fn suffer(&mut self, rules: &Definition, list: List, cx: &mut CaseContext) {
        for (place, symptom) in rules.symptoms(list).iter().enumerate() {
            match symptom {
                _ if cx.is_over() => return,
                Symptom::Damage(ability, dice) => _ = cx.harm(Hurt::Damage(*ability), dice),
                Symptom::Drain(ability, dice) => _ = cx.harm(Hurt::Drain(*ability), dice),
                Symptom::Hp(dice) => _ = cx.harm(Hurt::Hp, dice),
                Symptom::Nonlethal(dice) => _ = cx.harm(Hurt::Nonlethal, dice),
                Symptom::UntilCured(effect) => cx.add_effect(effect.clone(), Until::Cure),
                Symptom::Timed(effect, span) => {
                    let lasts = cx.time("symptom", span);
                    cx.add_effect_for(effect.clone(), lasts);
                }
                Symptom::Sequence(_) => self.step(rules, list, place, 0, cx),
            }
        }
    }

    fn step(
        &mut self,
        rules: &Definition,
        list: List,
        place: usize,
        step: usize,
        cx: &mut CaseContext,
    ) {
        let Some(Symptom::Sequence(steps)) = rules.symptoms(list).get(place) else { return };
        let Some((effect, span)) = steps.get(step) else { return };
        let lasts = cx.time("symptom", span);
        cx.add_effect_for(effect.clone(), lasts);
        if step + 1 < steps.len() {
            self.agenda.set(Timer::Step(list, place, step + 1), cx.now() + lasts);
        }
    }
}
