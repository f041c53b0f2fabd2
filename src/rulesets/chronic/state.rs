//! One case: its state, its timers, and the status rolls that move it on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Definition;
use super::actions::Regimen;
use super::early::Timeline;
use super::factors::{self, Burdens};
use super::treatment::Ledger;
use super::wasting::Wasting;
use crate::rules::{Agenda, CaseContext, CaseView, CheckSpec};
use crate::time::{Duration, Instant, TimeOfDay};
use crate::words::is_default;

/// How soon after a strain a rest still counts as taken at once: time to finish a fight.
const AT_ONCE: Duration = Duration::HOUR;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseState {
    /// Present until the case turns latent.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) early: Option<Timeline>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) wasting: Wasting,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ledger: Ledger,
    /// As last seen, so that a new one is noticed.
    #[serde(skip_serializing_if = "is_default")]
    burdens: Burdens,
    /// The day's first new burden, while [`Timer::Strain`] is set.
    #[serde(skip_serializing_if = "is_default")]
    strained: Option<Instant>,
    #[serde(skip_serializing_if = "is_default")]
    last_roll: Option<Instant>,
    pub(super) agenda: Agenda<Timer>,
}

/// Treatment comes first, since a good day replaces a day of the timeline and stops status rolls.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum Timer {
    /// The end of a day of treatment.
    Treatment,
    /// The next day of the early illness.
    Timeline,
    Status,
    /// The extra status roll that ends a hard day.
    Strain,
    Death,
}

impl CaseState {
    /// A case with no clock running yet. Burdens that the patient already bears are no strain.
    pub(super) fn new(view: &CaseView) -> Self {
        Self { burdens: Burdens::of(view), ..Self::default() }
    }

    pub(super) fn stage(&self) -> u8 {
        self.wasting.stage()
    }

    pub(super) fn is_dying(&self) -> bool {
        self.agenda.due(Timer::Death).is_some()
    }

    /// Whether there are symptoms, and so a cough to pass it on.
    pub(super) fn is_ill(&self, rules: &Definition) -> bool {
        self.stage() > 0 || self.early.is_some_and(|timeline| timeline.turn(&rules.early).is_some())
    }

    /// Why the case makes no status rolls, if it makes none.
    pub(super) fn respite(&self) -> Option<&'static str> {
        if self.early.is_some() {
            Some("makes no status rolls until the disease is latent")
        } else if self.is_dying() {
            Some("is dying, and past status rolls")
        } else if self.ledger.open {
            Some("makes no status rolls while the treatment holds")
        } else {
            None
        }
    }

    pub(super) fn ring(&mut self, rules: &Definition, timer: Timer, cx: &mut CaseContext) {
        match timer {
            Timer::Treatment => self.treat(rules, cx),
            Timer::Timeline => self.pass_day(rules, cx),
            Timer::Status => self.roll_afresh(rules, cx),
            Timer::Strain => {
                self.strained = None;
                if !self.has_rolled_in_day(cx.now()) {
                    self.roll_status(rules, cx);
                }
            }
            Timer::Death => cx.kill(),
        }
    }

    /// Whether the day that `ends` then has had its status roll, of which there is one at most.
    fn has_rolled_in_day(&self, ends: Instant) -> bool {
        self.last_roll.is_some_and(|at| at + Duration::DAY > ends)
    }

    pub(super) fn delay(&mut self, by: Duration) {
        self.agenda.delay(by);
        self.early.iter_mut().for_each(|timeline| timeline.delay(by));
        self.strained.iter_mut().chain(&mut self.last_roll).for_each(|at| *at += by);
    }

    pub(super) fn status_test(&self, view: &CaseView) -> CheckSpec {
        let dc = view.dc() + i32::from(self.stage()) + self.wasting.creep;
        factors::endurance(view.creature, dc, "to hold the disease back")
            .plus("factors", factors::balance(view))
    }

    /// Makes a status roll now, and counts the next one from here.
    pub(super) fn roll_afresh(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.agenda.set(Timer::Status, cx.now() + rules.every);
        self.roll_status(rules, cx);
    }

    fn roll_status(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.last_roll = Some(cx.now());
        let (dc, stage, creep) = (cx.dc(), self.stage(), self.wasting.creep);
        cx.fold(|cx| {
            match (stage, creep) {
                (0, _) => {}
                (_, 0) => cx.remark(format_args!("faces DC {dc}, +{stage} for the stage")),
                _ => cx.remark(format_args!(
                    "faces DC {dc}, +{stage} for the stage, +{creep} for failures there"
                )),
            }
            factors::itemise(cx);
        });
        if !cx.check(self.status_test(&cx.view())).passed() {
            self.wasting.worsen(rules, cx);
        }
    }

    /// Goes straight to latency or an active stage, whose treatment starts from nothing.
    pub(super) fn move_to(&mut self, rules: &Definition, stage: u8, cx: &mut CaseContext) {
        self.early = None;
        self.ledger.credit = 0;
        self.agenda.cancel(Timer::Timeline);
        self.agenda.cancel(Timer::Status);
        self.wasting.move_to(rules, stage, cx);
    }

    /// Starts and stops each clock as the patient's state and orders now call for.
    pub(super) fn review(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.wasting.follow_sheet(rules, cx);
        self.watch_for_the_end(rules, cx);
        self.watch_rest(rules, cx);
        let treated = Regimen::ordered(cx.creature()).is_some() || self.ledger.open;
        self.agenda.keep(Timer::Treatment, treated && !self.is_dying(), cx.now() + Duration::DAY);
        self.agenda.keep(Timer::Status, self.respite().is_none(), cx.now() + rules.every);
        self.watch_burdens(cx);
    }

    fn watch_for_the_end(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let spent = self.wasting.hp() > 0 && cx.creature().max_hp() == 0;
        if spent && !self.is_dying() {
            self.ledger.close();
            cx.show(&rules.dying.say);
            self.agenda.set(Timer::Death, cx.countdown(rules.dying.lasts));
        } else if !spent && self.is_dying() {
            self.agenda.cancel(Timer::Death);
            cx.remark("is no longer dying, and can be treated again");
            rules.stage(self.stage()).iter().for_each(|stage| cx.show(&stage.toll.say));
        }
    }

    fn watch_burdens(&mut self, cx: &mut CaseContext) {
        let (now, burdens) = (cx.now(), Burdens::of(&cx.view()));
        let grew = burdens.adds_to(std::mem::replace(&mut self.burdens, burdens));
        let sheltered = factors::is_sheltered(cx.creature());
        let tonight = now.next(TimeOfDay::MIDNIGHT);
        match self.strained {
            _ if self.respite().is_some() => self.strained = None,
            _ if self.has_rolled_in_day(tonight) => {
                self.strained = None;
                if grew && !sheltered {
                    cx.remark("has made today's status roll, and owes no other");
                }
            }
            None if grew && !sheltered => {
                self.strained = Some(now);
                cx.remark("owes a status roll tonight, unless put to bed at once, warm and fed");
            }
            Some(since) if sheltered && now <= since + AT_ONCE => {
                self.strained = None;
                cx.remark("rests in time, and is spared tonight's status roll");
            }
            _ => {}
        }
        self.agenda.keep(Timer::Strain, self.strained.is_some(), tonight);
    }
}
