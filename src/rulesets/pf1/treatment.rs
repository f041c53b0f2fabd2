//! What healers, remedies, spells and scenes do to a case.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{CONDITION, Scene, Treatment};
use super::infection::Origin;
use super::other_cure::OtherCure;
use super::state::{Step, TREATMENT};
use super::{CaseState, Definition};
use crate::creature::{ActiveEffect, Condition, CreatureId, Effect, Until};
use crate::games::d35::Spell;
use crate::games::d35::condition::EXHAUSTED;
use crate::games::pf1::{self, OwnSpell, Remedy};
use crate::rules::{
    ActionRequest, Attendant, CaseContext, CaseView, CheckSpec, Common, Ending, MINUTES, Tone,
    Verdict,
};
use crate::text;
use crate::time::{Duration, Instant};

/// What a Heal check over the DC adds to a save, and what diagnose disease adds to Heal.
pub(super) const BONUS: i32 = 4;

/// The help that a case has had.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Care {
    /// How the Heal check for the next save went, if it has been rolled ahead.
    pub treated: Option<bool>,
    /// Until when saves are rolled twice.
    pub antiplague: Option<Instant>,
    /// Who has cast diagnose disease on it. `None` is anyone off the roster.
    diagnosed_by: Vec<Option<CreatureId>>,
    /// Until when delay disease has already stopped its clock.
    pub delayed: Option<Instant>,
    /// The chances in a hundred that arsenic has built up.
    pub arsenic: u8,
}

fn id_of(helper: &Attendant) -> Option<CreatureId> {
    helper.creature().map(|creature| creature.id)
}

impl Care {
    pub fn heal_check(
        &self,
        by: &Attendant,
        dc: i32,
        why: &'static str,
        view: &CaseView,
    ) -> CheckSpec {
        let knows = self.diagnosed_by.contains(&id_of(by));
        by.heal_check(dc, why)
            .plus("healer's kit", pf1::kit_bonus(view.creature))
            .plus("diagnose disease", if knows { BONUS } else { 0 })
    }

    /// The check to treat the disease, which must exceed its DC.
    pub fn tending(&self, by: &Attendant, view: &CaseView) -> CheckSpec {
        self.heal_check(by, view.dc() + 1, "to beat the disease's DC", view)
    }
}

/// What an action comes to for a case.
enum Answer<'a> {
    Cure(Option<CheckSpec>),
    BreakCurse(CheckSpec),
    Other(&'a OtherCure),
    Tend(CheckSpec),
    Antiplague,
    Diagnose,
    Delay(CheckSpec),
    Dose,
    Infest,
    /// It does nothing here beyond lifting conditions.
    Relieve,
    /// It acts through the creature or its orders, or not at all.
    Told(Verdict),
}

impl CaseState {
    pub(super) fn can_be_tended(&self, rules: &Definition) -> bool {
        self.has_saves(rules) && rules.gap_after(self.rolled).unwrap_or(rules.every) >= TREATMENT
    }

    /// What treatment adds to the save that is now due. A carer rolls for it if nobody has.
    pub(super) fn treatment_bonus(&mut self, rules: &Definition, cx: &mut CaseContext) -> i32 {
        let passed = match (self.care.treated.take(), &cx.staff.carer) {
            (Some(passed), _) => passed,
            (None, Some(carer)) if self.can_be_tended(rules) => {
                cx.check(self.care.tending(carer, &cx.view())).passed()
            }
            _ => false,
        };
        if passed { BONUS } else { 0 }
    }

    pub(super) fn magic_dc(&self, view: &CaseView) -> i32 {
        view.dc() + if self.origin == Origin::GreaterContagion { 5 } else { 0 }
    }

    fn answer<'a>(
        &self,
        rules: &'a Definition,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Answer<'a> {
        let spell = act.among::<Spell>();
        let other = rules.other_cures.iter().find(|cure| cure.action() == act.spec.id);
        let is_cure = other.is_some() || spell.is_some_and(Spell::cures);
        let check = || pf1::needs_check(act, view.creature, self.magic_dc(view));
        let unfit = |why| Answer::Told(Verdict::unfit(why));
        match (spell, other) {
            (Some(Spell::Wish | Spell::Miracle), _) => Answer::Cure(None),
            _ if is_cure && self.step == Step::Transformed => {
                unfit("comes too late: it takes wish or miracle")
            }
            _ if is_cure && self.cursed => unfit("needs remove curse first"),
            (_, Some(other)) => Answer::Other(other),
            _ if is_cure && (rules.infestation || rules.dc.is_none()) => Answer::Cure(None),
            _ if is_cure => Answer::Cure(check()),
            (Some(spell), _) if spell.breaks_curses() && rules.curse => match check() {
                Some(check) if self.cursed => Answer::BreakCurse(check),
                _ => unfit("is not needed: the curse is lifted"),
            },
            _ => self.lesser_answer(rules, act, view),
        }
    }

    fn lesser_answer<'a>(
        &self,
        rules: &Definition,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Answer<'a> {
        let (saves, told) = (self.has_saves(rules), Answer::Told);
        let is_care = act.among() == Some(Common::Care);
        if saves && (is_care || act.among() == Some(Treatment::Tend)) {
            return match act.by.as_ref().map(|by| self.care.tending(by, view)) {
                _ if !self.can_be_tended(rules) => {
                    told(Verdict::unfit("is too slow: it takes 10 minutes"))
                }
                Some(check) if is_care => {
                    told(Verdict::helps("rolls Heal for +4 on each save").on(&check))
                }
                _ if self.care.treated.is_some() => {
                    told(Verdict::unfit("has been tried for the next save"))
                }
                Some(check) => Answer::Tend(check),
                None => told(Verdict::unfit("needs someone to make the Heal check")),
            };
        }
        match (act.among(), act.among(), act.among()) {
            (Some(Remedy::Antiplague), ..)
                if saves && !view.creature.orders.has(Remedy::DailyAntiplague) =>
            {
                Answer::Antiplague
            }
            (Some(Remedy::DailyAntiplague), ..) if saves => {
                told(Verdict::helps("rolls each save twice"))
            }
            (_, Some(OwnSpell::DiagnoseDisease), _) => Answer::Diagnose,
            (_, Some(OwnSpell::DelayDisease), _) if self.agenda.next_due().is_some() => {
                let check = act.caster_check(view.creature, self.magic_dc(view));
                Answer::Delay(check.because("to delay the disease"))
            }
            (_, Some(OwnSpell::RemoveSickness), _) => {
                told(Verdict::helps("+4 on saves, and no conditions, for 10 minutes a level"))
            }
            (.., Some(Scene::Dose)) if rules.addiction && saves => Answer::Dose,
            (.., Some(Scene::Infested)) if self.parasites > 0 => Answer::Infest,
            _ => Answer::Relieve,
        }
    }

    /// The case's own conditions that an action lifts.
    fn relieved(act: &ActionRequest, view: &CaseView) -> Vec<Condition> {
        let is_mercy = act.among() == Some(Scene::Mercy);
        let named = |it: Condition| act.args.word(CONDITION).is_none_or(|word| word.0 == it.word());
        let own = view.creature.active_effects.iter().filter(|active| {
            matches!(active.until, Until::Stage | Until::Cure) && active.cause == *view.cause
        });
        let conditions =
            own.filter_map(|active| active.effect.condition()).unique_by(|it| it.word());
        conditions.filter(|&it| if is_mercy { named(it) } else { pf1::ends(act, it) }).collect()
    }

    pub(super) fn judge(
        &self,
        rules: &Definition,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Verdict {
        match self.answer(rules, act, view) {
            Answer::Cure(None) => Verdict::helps("cures"),
            Answer::Cure(Some(check)) => Verdict::helps("cures").on(&check),
            Answer::BreakCurse(check) => Verdict::helps("allows a cure").on(&check),
            Answer::Other(cure) => cure.judge(self, act, view),
            Answer::Tend(check) => Verdict::helps("+4 on the next save").on(&check),
            Answer::Antiplague => Verdict::helps("rolls a day's saves twice"),
            Answer::Diagnose => Verdict::helps("names it, and gives the caster +4 on Heal"),
            Answer::Delay(check) => Verdict::helps("stops its clock for a day").on(&check),
            Answer::Dose => {
                let dc = self.habit.dc_after_dose(view);
                Verdict::fits(
                    Tone::Harms,
                    text!("lifts the penalty; the saves start over at DC {dc}"),
                )
            }
            Answer::Infest => Verdict::fits(Tone::Harms, "each deals the damage"),
            Answer::Told(verdict) if Self::relieved(act, view).is_empty() => verdict,
            Answer::Told(_) | Answer::Relieve => {
                let is_mercy = act.among() == Some(Scene::Mercy);
                let lasts = if is_mercy { "for an hour" } else { "until the next failure" };
                match Self::relieved(act, view).iter().join(" and ") {
                    none if none.is_empty() => Verdict::Unrelated,
                    names => Verdict::helps(text!("lifts {names} {lasts}")),
                }
            }
        }
    }

    pub(super) fn apply(&mut self, rules: &Definition, act: &ActionRequest, cx: &mut CaseContext) {
        match self.answer(rules, act, &cx.view()) {
            Answer::Cure(check) => {
                if check.is_none_or(|check| cx.check(check).passed()) {
                    cx.end(Ending::Cured);
                }
            }
            Answer::BreakCurse(check) => {
                self.cursed = !cx.check(check).passed();
                if !self.cursed {
                    cx.remark("is free of the curse, and can now be cured");
                }
            }
            Answer::Other(cure) => cure.apply(self, act, cx),
            Answer::Tend(check) => self.care.treated = Some(cx.check(check).passed()),
            Answer::Antiplague => self.care.antiplague = Some(cx.now() + Duration::DAY),
            Answer::Diagnose => {
                let caster = act.by.as_ref().and_then(id_of);
                if !self.care.diagnosed_by.contains(&caster) {
                    self.care.diagnosed_by.push(caster);
                }
            }
            Answer::Delay(check) => self.suspend(check, cx),
            Answer::Dose => {
                let works_for = Duration::MINUTE * act.args.number(MINUTES).unwrap_or(60);
                self.dose(rules, works_for, cx);
            }
            Answer::Infest => {
                let more = rules.parasites.as_ref().map_or(0, |it| cx.roll("the parasites", it));
                self.parasites = self.parasites.saturating_add(more);
            }
            Answer::Relieve | Answer::Told(_) => {}
        }
        if !cx.is_over() {
            self.relieve(act, cx);
        }
    }

    fn suspend(&mut self, check: CheckSpec, cx: &mut CaseContext) {
        if cx.check(check).passed() {
            let until = cx.now() + Duration::DAY;
            let from = self.care.delayed.replace(until).unwrap_or(cx.now()).max(cx.now());
            self.agenda.delay(until - from);
            self.time_relief();
            cx.remark("has the disease suspended for a day");
        }
    }

    fn relieve(&mut self, act: &ActionRequest, cx: &mut CaseContext) {
        let until = (act.among() == Some(Scene::Mercy)).then(|| cx.now() + Duration::HOUR);
        for condition in Self::relieved(act, &cx.view()) {
            let effect = Effect::Condition(condition);
            let is_lasting = |it: &ActiveEffect| it.until == Until::Cure && it.effect == effect;
            match until {
                Some(until) => cx.suppress_own(until, is_lasting),
                None => _ = cx.lift_own(is_lasting),
            }
            if condition == EXHAUSTED && act.among() == Some(Spell::LesserRestoration) {
                self.eased = true;
            } else {
                self.lifted.push((condition, until));
            }
        }
        self.time_relief();
    }
}
