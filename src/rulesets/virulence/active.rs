//! The active stage: a save a day, until Relief or the countdown ends it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::Order;
use super::count::Count;
use super::infection::{half, with_resistance};
use super::{CaseState, Definition, Share, Stage, Strain, Timer, harm};
use crate::creature::{Ability, Bar, Effect, Hurt, Save, Until, modifier};
use crate::dice::Dice;
use crate::rules::{CaseContext, CaseView, CheckSpec};
use crate::time::Duration;

pub const BED_REST: i32 = 2;
pub const SYNERGY: i32 = 2;
pub const REMEDY: Dice = Dice::new(1, 6, -3);
/// The percentage of home remedies that do anything at all.
pub const REMEDY_ACTS: i32 = 50;
const NO_HEALING: Effect = Effect::Bars(Bar::Sickness);

/// How far the host has come towards either way out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Struggle {
    /// Active days, those before a relapse included.
    pub days: Count,
    pub relief: Count,
    pub countdown: Count,
    /// The steps of Con modifier lost to the disease that the countdown already allows for.
    con_steps: Count,
    /// The abilities that the disease has damaged.
    pub damaged: Vec<Ability>,
}

/// What waits to sway the next save.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Edge {
    /// The margin of a healer's care in incubation, for good or ill.
    pub early_care: Option<i16>,
    pub synergy: bool,
    pub remedy: bool,
}

fn con_steps(view: &CaseView) -> i32 {
    let (con, lost) =
        (view.creature.natural(Ability::Con), harm::own(view, Hurt::Damage(Ability::Con)));
    modifier(con.map(|con| con + lost)) - modifier(con)
}

/// Bars the healing of disease damage, or allows it. The day's save is record enough.
pub fn bar_healing(barred: bool, cx: &mut CaseContext) {
    cx.remove_quietly(&NO_HEALING);
    if barred {
        cx.add_quietly(NO_HEALING, Until::Cure);
    }
}

impl CaseState {
    /// Begins the active stage, or begins it again.
    pub(super) fn fall_ill(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.stage = Stage::Active;
        self.agenda.cancel(Timer::Onset);
        self.wait(Timer::Day, Duration::DAY, cx);
        cx.enter(1, "the active stage");
        cx.show(&rules.say);
        self.struggle.relief = Count::default();
        self.roll_countdown(rules, cx);
        self.set_contagious(rules.contagion().active != Share::Never, cx);
        if rules.contagion().active == Share::Half {
            let countdown = Duration::DAY * self.struggle.countdown.get();
            self.wait(Timer::ContagionEnds, half(countdown), cx);
        }
        self.kindle(cx);
        self.take_temperature(cx);
    }

    fn roll_countdown(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let dice = Strain::of(&cx.view()).countdown_dice();
        let total = cx.fold(|cx| cx.roll("the countdown", &dice));
        let rest = dice.range().end() - total;
        let con = cx.creature().modifier(Ability::Con);
        let dc = if rules.saps_abilities() { cx.dc() } else { 0 };
        let days = (total.min(rest) - con + dc).max(1);
        let dc =
            std::fmt::from_fn(|f| if dc > 0 { write!(f, ", {dc:+} for the DC") } else { Ok(()) });
        cx.remark(format_args!(
            "has a countdown of {days}: the lower of {total} and {rest}, {:+} for Con{dc}",
            -con
        ));
        self.struggle.countdown = days.into();
        self.struggle.con_steps = con_steps(&cx.view()).into();
    }

    pub(super) fn shift_countdown(&mut self, days: i32, why: &str, cx: &mut CaseContext) {
        self.struggle.countdown += days;
        let left = self.struggle.countdown;
        cx.remark(format_args!("has a countdown of {left}: {days:+} for {why}"));
    }

    pub(super) fn follow_con(&mut self, cx: &mut CaseContext) {
        let steps = con_steps(&cx.view());
        let change = steps - std::mem::replace(&mut self.struggle.con_steps, steps.into()).get();
        if change != 0 {
            self.shift_countdown(change, if change > 0 { "Con lost" } else { "Con regained" }, cx);
        }
    }

    /// A Fort save with any synergy that is waiting.
    pub(super) fn fort(&self, view: &CaseView, dc: i32, why: &'static str) -> CheckSpec {
        let synergy = if self.edge.synergy { SYNERGY } else { 0 };
        view.save_against(Save::Fort, dc, why).plus("synergy", synergy)
    }

    /// Rolls a save made by [`fort`](Self::fort), which uses the synergy up.
    pub(super) fn roll_fort(&mut self, check: CheckSpec, cx: &mut CaseContext) -> bool {
        self.edge.synergy = false;
        cx.check(check).passed()
    }

    /// The daily save, short of a home remedy.
    pub(super) fn daily_save(&self, view: &CaseView, resting: bool) -> CheckSpec {
        with_resistance(self.fort(view, view.dc(), "against the illness"), view)
            .plus("bed rest", if resting { BED_REST } else { 0 })
            .plus("care in incubation", self.edge.early_care.map_or(0, i32::from))
    }

    fn roll_daily_save(&mut self, cx: &mut CaseContext) -> bool {
        let dosed = self.edge.remedy || cx.creature().orders.has(Order::HomeRemedy);
        let remedy = cx.fold(|cx| {
            let acts = dosed && cx.roll("whether the remedy acts", &Dice::d(100)) <= REMEDY_ACTS;
            if acts { cx.roll("the remedy", &REMEDY) } else { 0 }
        });
        let view = cx.view();
        let check = self.daily_save(&view, self.rests(&view)).plus("home remedy", remedy);
        self.edge = Edge::default();
        cx.check(check).passed()
    }

    pub(super) fn active_day(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.wait(Timer::Day, Duration::DAY, cx);
        self.struggle.days += 1;
        let last_day = self.struggle.countdown.get() <= 1;

        let saved = self.roll_daily_save(cx);
        let care = self.attend(cx);
        let passed = saved || care.helped;
        bar_healing(!passed, cx);

        let lost = strain_damage(passed, cx);
        let sapped = if passed { 0 } else { self.sap(rules, cx) };
        if lost + sapped > 0 {
            harm::die_if_spent(cx);
        }
        if care.botched && !cx.is_over() {
            self.botch(cx);
        }
        if cx.is_over() {
            return;
        }
        cx.fold(|cx| self.follow_con(cx));
        self.stoke(saved, lost, sapped, cx);

        if passed {
            self.gain_relief(rules, cx);
        }
        self.mend(passed, cx);
        if saved && care.helped {
            self.use_spare_skill(cx);
        }

        let target = rules.relief_target(Strain::of(&cx.view()), cx.dc());
        let (relieved, clean) = (self.struggle.relief.get() > target, sapped == 0);
        cx.fold(|cx| {
            self.reckon(cx);
            self.nurse(cx);
            if clean && !relieved {
                self.shift_countdown(-1, "the day", cx);
            }
        });
        self.take_temperature(cx);
        if relieved || clean && self.struggle.countdown.get() == 0 {
            self.recover(rules, cx);
        } else if last_day && !clean {
            self.roll_countdown(rules, cx);
        }
    }

    /// Deals the disease's ability damage, and returns the points that landed.
    fn sap(&mut self, rules: &Definition, cx: &mut CaseContext) -> i32 {
        let mut sapped = 0;
        for damage in &rules.damage {
            if cx.is_over() {
                break;
            }
            let (ability, points) = (damage.0, cx.damage(damage));
            if points > 0 {
                sapped += points;
                harm::die_if_drained(ability, cx);
                if !self.struggle.damaged.contains(&ability) {
                    self.struggle.damaged.push(ability);
                }
            }
        }
        sapped
    }

    fn gain_relief(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let dice = Dice::new(1, 6, cx.creature().modifier(Ability::Con));
        self.struggle.relief += cx.fold(|cx| cx.roll("Relief", &dice)).max(0);
        let target = rules.relief_target(Strain::of(&cx.view()), cx.dc());
        cx.tally("Relief", self.struggle.relief.get(), target);
    }

    fn mend(&self, passed: bool, cx: &mut CaseContext) {
        if cx.governs().hp {
            harm::mend_hp(self.rests(&cx.view()), !passed || self.cooling.is_on_ice(), cx);
        }
        harm::mend_daily_point(cx);
    }
}

/// Rolls the strain's die, which may heal, and returns the hit points lost.
fn strain_damage(passed: bool, cx: &mut CaseContext) -> i32 {
    let (die, times) = (Strain::of(&cx.view()).die(), harm::multiplier(cx.creature()));
    let change = cx.fold(|cx| {
        let face = cx.roll("the strain die", &die);
        let change = face * times;
        let halved = if passed && face > 0 { ", halved for the pass" } else { "" };
        if face != 0 && (times > 1 || !halved.is_empty()) {
            cx.remark(format_args!("faces {face} × {times} for level = {change}{halved}"));
        }
        change
    });
    if change < 0 {
        cx.shed_sickness(-change);
        return 0;
    }
    cx.harm_by(Hurt::Sickness, if passed { change / 2 } else { change })
}
