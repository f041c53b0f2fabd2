//! What a failure does to the patient, and what the patient bears between saves.

use arrayvec::ArrayVec;

use super::blow::Blow;
use super::definition::{AtZero, Climax, Table};
use super::state::{Step, TREATMENT, Timer};
use super::{CaseState, Definition, MOST_BORNE};
use crate::creature::{Ability, Bar, Creature, Effect, Hurt, Lift, Revival, Until};
use crate::dice::Dice;
use crate::games::d35::condition::{BLINDED, EXHAUSTED, FATIGUED, PARALYZED};
use crate::games::pf1::{self, REMOVED_SICKNESS};
use crate::rules::{Alarm, CaseContext, CaseView, Ending, Event};
use crate::time::Duration;
use crate::words::Text;

impl CaseState {
    /// Deals the effect of a failed save.
    pub(super) fn fail(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.failures = self.failures.saturating_add(1);
        (self.failing, self.eased) = (true, false);
        self.lifted.retain(|(_, until)| until.is_some());
        if self.failures == 1 {
            lock_healing(rules, cx);
        }
        match &rules.again {
            _ if cx.info().symptoms.is_none() => cx.show(&rules.say),
            _ if self.failures == 1 => {}
            // Saves that come every round would bury the log in the one line.
            Some(again) if self.failures == 2 || rules.every >= TREATMENT => cx.show(again),
            _ => {}
        }
        self.land_all(rules, rules.blows(self.failures), cx);
        if let Some(table) = &rules.table {
            self.roll_on(table, rules, cx);
        }
        if let Some(worsens) = &rules.worsens
            && let Some(next) = worsens.steps.get(usize::from(self.worsened.0))
        {
            self.worsened.1 = self.worsened.1.saturating_add(1);
            if self.worsened.1 >= worsens.failures {
                self.worsened = (self.worsened.0 + 1, 0);
                self.land(rules, next, &mut None, cx);
            }
        }
    }

    pub(super) fn land_all(&self, rules: &Definition, blows: &[Blow], cx: &mut CaseContext) {
        // One save against drain serves for every ability.
        let mut drains = None;
        blows.iter().for_each(|blow| self.land(rules, blow, &mut drains, cx));
    }

    fn land(
        &self,
        rules: &Definition,
        blow: &Blow,
        drains: &mut Option<bool>,
        cx: &mut CaseContext,
    ) {
        match blow {
            _ if cx.is_over() => {}
            Blow::Damage(ability, dice) => self.damage(rules, *ability, dice, drains, cx),
            Blow::Drain(ability, dice) => self.deal(Hurt::Drain(*ability), dice, cx),
            Blow::Wounds(dice) => self.deal(Hurt::Hp, dice, cx),
            Blow::Nonlethal(dice) => self.deal(Hurt::Nonlethal, dice, cx),
            Blow::Slows(feet) if feet * i32::from(self.failures) >= pf1::speed(cx.creature()) => {
                mark(&Effect::Condition(PARALYZED), Lift::Regenerate, cx);
            }
            Blow::For(effect, lasts) => cx.add_effect_for(effect.clone(), *lasts),
            Blow::UntilCured(effect) => cx.add_effect(effect.clone(), Until::Cure),
            Blow::Lasting(effect, lift) => mark(effect, *lift, cx),
            Blow::Chance(percent, blow) => {
                if cx.roll("the chance", &Dice::d(100)) <= i32::from(*percent) {
                    self.land(rules, blow, drains, cx);
                }
            }
            // These follow from the case's state.
            Blow::Condition(_) | Blow::Penalty(..) | Blow::Bears(_) => {}
            Blow::Stacks(..) | Blow::Slows(_) => {}
        }
    }

    fn deal(&self, hurt: Hurt, dice: &Dice, cx: &mut CaseContext) {
        if self.parasites > 1 {
            let each = cx.roll("each parasite's harm", dice);
            cx.harm_by(hurt, each.saturating_mul(self.parasites));
        } else {
            cx.harm(hurt, dice);
        }
    }

    /// Ability damage. Any side save is rolled before it lands.
    fn damage(
        &self,
        rules: &Definition,
        ability: Ability,
        dice: &Dice,
        drains: &mut Option<bool>,
        cx: &mut CaseContext,
    ) {
        let [floored, may_drain, must_drain] = [&rules.floor, &rules.drain_save, &rules.part_drain]
            .map(|list| list.contains(&ability));
        if !(floored || may_drain || must_drain || rules.blinds_from.is_some()) {
            return self.deal(Hurt::Damage(ability), dice, cx);
        }
        let mut points = cx.roll("the damage", dice).saturating_mul(self.parasites.max(1));
        if floored {
            points = points.min(cx.creature().natural(ability).unwrap_or(0) - 1);
        }
        if points <= 0 {
            return;
        }
        let fails =
            |why, cx: &mut CaseContext| !cx.check(self.fort(rules, &cx.view(), why)).passed();
        let blind = Effect::Condition(BLINDED);
        let blinds = rules.blinds_from.is_some_and(|least| points >= least)
            && !cx.creature().has(&blind)
            && fails("against blindness", cx);
        let drain =
            must_drain || may_drain && *drains.get_or_insert_with(|| fails("against drain", cx));
        cx.harm_by(Hurt::Damage(ability), points - i32::from(drain));
        cx.harm_by(Hurt::Drain(ability), drain.into());
        if blinds {
            mark(&blind, Lift::RemoveBlindness, cx);
        }
    }

    fn roll_on(&mut self, table: &Table, rules: &Definition, cx: &mut CaseContext) {
        let (count, had) = (table.rows.len(), self.rows_had);
        let left = (0..count).filter(|row| had & 1 << row == 0);
        if cx.is_over() || left.clone().next().is_none() {
            return self.land_all(rules, &table.then, cx);
        }
        let rolled = cx.roll("the table", &Dice::d(count as u32 + 1)) as usize - 1;
        let single = left.clone().find(|&row| row >= rolled);
        for row in left.filter(|&row| single.is_none_or(|single| single == row)) {
            self.rows_had |= 1 << row;
            self.land(rules, &table.rows[row], &mut None, cx);
        }
    }

    /// Everything that the case has its patient bear, before any relief.
    pub(super) fn borne<'a>(
        &'a self,
        rules: &'a Definition,
        view: &CaseView,
    ) -> impl Iterator<Item = Effect> + use<'a> {
        let latest = if self.failing || rules.addiction { rules.blows(self.failures) } else { &[] };
        let stacked = if self.failures > 0 { &rules.effect[..] } else { &[] };
        let step = rules
            .worsens
            .as_ref()
            .and_then(|worsens| worsens.steps.get(usize::from(self.worsened.0).checked_sub(1)?));
        let damaged = (rules.while_damaged.iter())
            .find(|holds| view.creature.is_damaged_by(view.cause, holds.ability));
        let stung = if self.stung { rules.on_hurt.as_ref() } else { None };
        (latest.iter().chain(step).filter_map(Blow::held))
            .chain(stacked.iter().filter_map(|blow| blow.stacked(self.failures)))
            .chain(damaged.into_iter().flat_map(|holds| &holds.effects).chain(stung).cloned())
    }

    /// Brings the patient's effects up to date with the case.
    pub(super) fn review(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if self.step != Step::Ill {
            return;
        }
        let mut effects = ArrayVec::<Effect, MOST_BORNE>::new();
        if self.habit.high.is_none() && !cx.creature().has(&REMOVED_SICKNESS) {
            let is_lifted =
                |effect: &Effect| self.lifted.iter().any(|(it, _)| effect.condition() == Some(*it));
            let ease = |effect| match effect {
                Effect::Condition(EXHAUSTED) if self.eased => Effect::Condition(FATIGUED),
                other => other,
            };
            let borne = self.borne(rules, &cx.view()).map(ease).filter(|it| !is_lifted(it));
            borne.take(MOST_BORNE).for_each(|effect| effects.push(effect));
        }
        cx.impose(&effects);
        if let Some(zero) = &rules.at_zero
            && self.failures > 0
            && zero.is_reached(cx.creature())
        {
            self.climax(zero, cx);
        }
    }

    fn climax(&mut self, zero: &AtZero, cx: &mut CaseContext) {
        self.agenda.cancel(Timer::Course);
        cx.alarm(Alarm::Collapse);
        match &zero.then {
            Climax::Becomes(form) => {
                self.step = Step::Transformed;
                cx.tell(format_args!("becomes {form}"));
            }
            Climax::Bursts(dice) => {
                cx.tell("is torn open from within");
                cx.harm(Hurt::Hp, dice);
                cx.end(Ending::Spent);
            }
            Climax::SeemsDead { lasts, .. } => {
                self.step = Step::SeemsDead;
                self.agenda.set(Timer::Course, cx.now() + *lasts);
                cx.add_effect(Effect::Note(Text::new_static("shows no sign of life")), Until::Cure);
            }
        }
    }

    pub(super) fn wake(&self, rules: &Definition, cx: &mut CaseContext) {
        cx.remove_quietly(&Effect::Bars(Bar::OwnDamage));
        if let Some(zero) = &rules.at_zero {
            cx.heal(Hurt::Damage(zero.ability), i32::MAX);
        }
        cx.end(Ending::Spent);
    }

    /// Rolls the save that a wound calls for.
    pub(super) fn struck(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if rules.on_hurt.is_some() && self.step == Step::Ill && !self.stung {
            self.stung = !cx.check(self.fort(rules, &cx.view(), "against the pain")).passed();
            if self.stung {
                cx.open_encounter();
            }
        }
    }
}

impl AtZero {
    fn is_reached(&self, host: &Creature) -> bool {
        let left = host.sheet.score(self.ability).map(|score| score - host.harm.lost(self.ability));
        left.is_some_and(|left| left < 0 || left == 0 && !self.past)
            && self.only.as_ref().is_none_or(|kind| host.sheet.is_kind(kind))
    }
}

/// Keeps rest, and in some diseases magic too, from mending what the case does.
fn lock_healing(rules: &Definition, cx: &mut CaseContext) {
    if rules.addiction {
        return;
    }
    cx.add_quietly(Effect::Bars(Bar::OwnRest), Until::Cure);
    if !rules.no_heal {
        return;
    }
    let bars = rules.first.iter().chain(&rules.effect).filter_map(|blow| match blow {
        Blow::Damage(..) => Some(Bar::OwnDamage),
        Blow::Drain(..) => Some(Bar::OwnDrain),
        Blow::Wounds(_) | Blow::Nonlethal(_) => Some(Bar::OwnWounds),
        _ => None,
    });
    for bar in bars {
        cx.add_effect(Effect::Bars(bar), Until::Cure);
    }
}

/// Leaves a lasting mark, once.
fn mark(effect: &Effect, lift: Lift, cx: &mut CaseContext) {
    let until = Until::Lifted(lift);
    let mut marks = cx.creature().active_effects.iter();
    if !cx.is_over() && !marks.any(|it| it.effect == *effect && it.until == until) {
        cx.add_effect(effect.clone(), until);
    }
}

/// What outlasts the case: effects that wait on its damage, or the fate of its victim's body.
pub(super) fn aftermath(rules: &Definition, ending: Ending, cx: &mut CaseContext) {
    if let Some(holds) = &rules.while_damaged
        && !matches!(ending, Ending::Died | Ending::Dismissed)
        && cx.creature().is_damaged_by(cx.cause(), holds.ability)
    {
        for effect in &holds.effects {
            cx.add_quietly(effect.clone(), Until::Mended(holds.ability));
        }
    }
    let Some(corpse) = cx.victim() else { return };
    if let Some(remains) = rules.remains {
        corpse.destroy(remains.into());
        corpse.revival = Revival::Resurrection;
        return cx.log(|| Event::Remains(remains.into()));
    }
    if let Some(wait) = rules.spreads.as_ref().and_then(|spreads| spreads.corpse.as_ref()) {
        let (wait, now) = (cx.time("the wait to turn contagious", wait), cx.now());
        cx.change_corpse(|corpse| match wait {
            Duration::ZERO => corpse.contagious = true,
            _ => corpse.festers = Some(now + wait),
        });
    }
    if let Some(rising) = &rules.rises {
        rising.schedule(cx);
    }
}
