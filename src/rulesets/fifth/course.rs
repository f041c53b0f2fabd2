//! A case from exposure to its end.

use strum::VariantArray;

use super::definition::Ladder;
use super::remedy::Order;
use super::state::{CaseState, Surroundings, Timer};
use super::{Catch, Clock, Healing, Lock, Nature, Ointment, Recovery, Rules, Strike, Toll};
use crate::creature::{
    Ability, Bar, Body, Creature, Effect, Hurt, Lift, Revival, Save, Tests, Until,
};
use crate::dice::{Dice, RollMode};
use crate::games::fifth::{self as game, Edition, Mark, condition, exhaustion, rest};
use crate::params::Param;
use crate::rules::{CaseContext, CaseView, CheckSpec, Ending, Event, Exposure, NO_SAVE_YET};
use crate::text;
use crate::time::{Duration, Instant, TimeOfDay};
use crate::words::{self, Text};

/// An exposure carries the ability as its manner.
pub(super) const WEAKENS: Param =
    Param { word: Exposure::how(&[]).word, ..game::WEAKENS }.also("ability");

pub(super) const SIGHT: &str = "to attacks and checks by sight";

impl Clock {
    fn hour(self) -> Option<TimeOfDay> {
        match self {
            Self::LongRest => Some(TimeOfDay::MORNING),
            Self::Dawn => Some(TimeOfDay::DAWN),
            _ => None,
        }
    }

    fn next(self, now: Instant) -> Instant {
        match self {
            Self::LongRest => now.next(TimeOfDay::MORNING),
            Self::Dawn => now.next(TimeOfDay::DAWN),
            Self::Turn => now + Duration::ROUND,
            Self::Every(gap) | Self::WhileDry(gap) => now + gap,
        }
    }
}

impl Rules<'_> {
    /// Whether a periapt of health keeps it off.
    pub(super) fn is_warded(self, creature: &Creature) -> bool {
        self.edition == Edition::Original
            && self.nature == Nature::Disease
            && creature.orders.has(game::Order::Periapt)
    }

    /// A Con save against it. The sheet's edge is against disease alone.
    fn con_save(self, view: &CaseView, dc: i32, why: &'static str) -> CheckSpec {
        let check = match self.nature {
            Nature::Disease => view.save_against(Save::Fort, dc, why),
            _ => CheckSpec::save(view.creature, Save::Fort, view.cause, dc, why),
        };
        let guarded = self.edition == Edition::Revised
            && self.is_poison()
            && view.creature.orders.has(game::Order::Periapt);
        check.rolled(RollMode { advantage: guarded, disadvantage: false })
    }

    pub(super) fn is_poison(self) -> bool {
        self.nature == Nature::Poison || self.clings
    }

    /// Any save after the first.
    pub(super) fn later_save(
        self,
        state: &CaseState,
        view: &CaseView,
        why: &'static str,
    ) -> CheckSpec {
        let advantage = state.is_running(Timer::Vigour);
        self.con_save(view, state.dc, why).rolled(RollMode { advantage, disadvantage: false })
    }

    pub(super) fn expose(self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        if let Some(why) = self.shield(exposure, &cx.view()) {
            cx.remark(why);
            return None;
        }
        if !exposure.forced && self.catch != Catch::NoSave {
            let view = cx.view();
            let check =
                view.exposed(self.con_save(&view, view.dc(), "against infection"), exposure);
            if cx.check(check).passed() {
                if let (Catch::SaveHalves, Some(strike)) = (self.catch, &self.strike) {
                    cx.show(&self.say);
                    strike.land(true, cx);
                }
                if let Some(respite) = self.respite(exposure) {
                    cx.add_effect_for(respite, Duration::DAY);
                }
                return None;
            }
        }
        cx.infected();
        let is_named = |ability: &Ability| words::same(&ability.to_string(), exposure.manner.0.0);
        let weakened = self.weakens.then(|| Ability::VARIANTS.iter().copied().find(is_named));
        let (dc, given_dc) = (self.later_dc.unwrap_or(cx.dc()), cx.dc());
        let mut state =
            CaseState { dc, given_dc, weakened: weakened.flatten(), ..CaseState::default() };
        match exposure.stage {
            Some(stage) => self.set_stage(&mut state, stage, cx),
            None => match cx.time("incubation", &self.onset) {
                Duration::ZERO => self.begin(&mut state, cx),
                wait => state.agenda.set(Timer::Onset, cx.now() + wait),
            },
        }
        Some(state)
    }

    fn shield(self, exposure: &Exposure, view: &CaseView) -> Option<&'static str> {
        let from_patient = exposure.source.is_some() && !exposure.carried;
        let is_open = || self.spreads_to.iter().any(|kind| view.creature.sheet.is_kind(kind));
        if Mark::Immune.is_from(view.cause, view.creature) {
            Some("is immune to it, having had it")
        } else if self.is_warded(view.creature) {
            Some("is kept safe by the periapt of health")
        } else if !exposure.forced
            && self.respite(exposure).is_some_and(|it| view.creature.has(&it))
        {
            Some("has withstood that patient's fits today")
        } else if from_patient && !self.spreads_to.is_empty() && !is_open() {
            Some("is not of a kind that catches it from a patient")
        } else {
            None
        }
    }

    fn begin(self, state: &mut CaseState, cx: &mut CaseContext) {
        state.agenda.cancel(Timer::Onset);
        (state.stage, state.dimmed) = (1, self.blinds_at().is_some().into());
        state.surroundings = self.surroundings(state, cx.creature());
        cx.enter(1, "symptoms begin");
        if state.is_felt() {
            cx.show(&self.say);
        }
        self.lay_effects(state, cx);
        cx.harm_by(Hurt::Exhaustion, self.exhaustion);
        if let Some(strike) = &self.strike {
            strike.land(false, cx);
        }
        if let Some(lasts) = &self.lasts {
            state.agenda.set(Timer::End, cx.now() + cx.time("duration", lasts));
        }
    }

    fn surroundings(self, state: &CaseState, creature: &Creature) -> Surroundings {
        Surroundings {
            suppressed: state.is_running(Timer::Dose) || self.is_warded(creature),
            submerged: self.healing == Healing::UnderWater && creature.orders.has(Order::Submerged),
        }
    }

    pub(super) fn lay_effects(self, state: &CaseState, cx: &mut CaseContext) {
        if state.surroundings.suppressed {
            return cx.impose(&[Mark::Dormant.effect(1)]);
        }
        let weakened = self.weakens.then(|| match state.weakened {
            Some(ability) => Effect::Disadvantage(ability, Tests::Saves),
            None => Effect::Note(Text::new_static("disadvantage on the chosen ability's saves")),
        });
        let sight = (state.dimmed > 0)
            .then(|| Effect::Skill(Text::new_static(SIGHT), -i32::from(state.dimmed)));
        let healing = match self.healing {
            _ if state.heals || state.surroundings.submerged => None,
            Healing::Usual => None,
            Healing::Poor => Some(Mark::PoorHealing.effect(1)),
            Healing::MagicOnly => Some(Effect::Bars(Bar::NaturalHealing)),
            Healing::UnderWater | Healing::Never => Some(Effect::Bars(Bar::HitPoints)),
        };
        let locks = self.locks.iter().map(|lock| match lock {
            Lock::Exhaustion => Mark::FixedExhaustion.effect(self.exhaustion),
            Lock::ExhaustionAtRest => Mark::RestKeepsExhaustion.effect(1),
            Lock::MaxHp => Mark::RestKeepsMaximum.effect(1),
        });
        let own = self.effects.iter().cloned().chain(weakened).chain(sight);
        cx.impose(&own.chain(healing).chain(locks).collect::<Vec<_>>());
    }

    /// The clock, if it has anything left to do as things stand.
    fn running_clock(self, state: &CaseState, creature: &Creature) -> Option<Clock> {
        let clock = self.clock?;
        let wet = matches!(clock, Clock::WhileDry(_)) && !creature.orders.has(Order::Dry);
        let spent = match self.ladder() {
            Ladder::Race(count) => state.failures >= count,
            Ladder::Sight(at) => {
                state.dimmed >= at
                    && !self.saves
                    && self.toll.len() == 1
                    && !creature.orders.has(Order::Ointment)
            }
            _ => false,
        };
        (state.is_felt() && !wet && !spent).then_some(clock)
    }

    pub(super) fn review(self, state: &mut CaseState, cx: &mut CaseContext) {
        if state.given_dc != cx.dc() {
            (state.dc, state.given_dc) = (cx.dc(), cx.dc());
        }
        if state.is_incubating() {
            return;
        }
        if matches!(self.ointment, Some(Ointment::Suppresses(_)))
            && cx.creature().orders.has(Order::Ointment)
            && !state.is_running(Timer::Dose)
        {
            self.dose(state, cx);
        }
        let surroundings = self.surroundings(state, cx.creature());
        if std::mem::replace(&mut state.surroundings, surroundings) != surroundings {
            if state.is_felt() && cx.info().symptoms.is_none() {
                cx.show(&self.say);
            }
            self.lay_effects(state, cx);
        }
        if state.is_felt() {
            let tired = exhaustion(cx.creature());
            let kills = self.kills_at_zero || self.edition == Edition::Revised;
            let withered = || {
                cx.creature().harm.from(cx.cause(), Hurt::Maximum) > 0
                    && cx.creature().max_hp() == 0
            };
            if tired == game::DEADLY_EXHAUSTION || kills && withered() {
                return cx.kill();
            }
            if tired == 0 && self.recovery == Recovery::ExhaustionGone {
                return cx.end(Ending::Recovered);
            }
            self.climb(state, cx);
        }
        self.wind_clock(state, cx);
        self.count_bed_rest(state, cx);
    }

    fn wind_clock(self, state: &mut CaseState, cx: &CaseContext) {
        match (self.running_clock(state, cx.creature()), state.agenda.due(Timer::Clock)) {
            (None, _) => state.agenda.cancel(Timer::Clock),
            (Some(clock), None) => state.agenda.set(Timer::Clock, clock.next(cx.now())),
            // A case that was held has been moved off its hour.
            (Some(clock), Some(due))
                if clock.hour().is_some_and(|hour| hour != due.time_of_day()) =>
            {
                state.agenda.set(Timer::Clock, clock.next(due));
            }
            _ => {}
        }
    }

    /// Keeps the stage in step with whatever it counts.
    fn climb(self, state: &mut CaseState, cx: &mut CaseContext) {
        let stage = match self.ladder() {
            Ladder::Exhaustion => exhaustion(cx.creature()).max(1) as u8,
            Ladder::Sight(_) => state.dimmed,
            Ladder::Race(count) => 1 + u8::from(state.failures >= count),
            Ladder::Flat => 1,
        };
        if std::mem::replace(&mut state.stage, stage) != stage {
            cx.enter(stage, self.ladder().step(stage));
        }
    }

    pub(super) fn tick(self, state: &mut CaseState, cx: &mut CaseContext) {
        match state.agenda.pop() {
            Some(Timer::Onset) => self.begin(state, cx),
            Some(Timer::End) => cx.end(Ending::Recovered),
            Some(Timer::Recuperate) => self.recuperate(state, cx),
            Some(Timer::Dose) if self.ointment.is_some_and(|it| state.doses >= it.doses()) => {
                cx.end(Ending::Cured)
            }
            Some(Timer::Fit) => self.ride_fit(state, cx),
            Some(Timer::Clock)
                if self.clock != Some(Clock::LongRest) || rest::was_taken(cx.creature()) =>
            {
                self.turn(state, cx);
            }
            Some(Timer::Clock | Timer::Dose | Timer::Vigour) | None => {}
        }
    }

    pub(super) fn save_now(
        self,
        state: &mut CaseState,
        cx: &mut CaseContext,
    ) -> Result<(), &'static str> {
        if state.is_incubating() {
            return Err(NO_SAVE_YET);
        }
        if !self.saves || !state.is_running(Timer::Clock) {
            return Err("has no save to roll against it");
        }
        state.agenda.cancel(Timer::Clock);
        self.turn(state, cx);
        if let Some(clock) = self.running_clock(state, cx.creature()) {
            state.agenda.set(Timer::Clock, clock.next(cx.now()));
        }
        Ok(())
    }

    /// One turn of the clock, which the next review winds again.
    fn turn(self, state: &mut CaseState, cx: &mut CaseContext) {
        if matches!(self.ointment, Some(Ointment::Halts(_)))
            && cx.creature().orders.has(Order::Ointment)
            && !state.dosed
        {
            self.dose(state, cx);
        }
        let halted = std::mem::take(&mut state.dosed);
        if cx.is_over() {
            return;
        }
        if self.saves {
            let why =
                if self.recovery == Recovery::Never { "to hold it off" } else { "to recover" };
            if cx.check(self.later_save(state, &cx.view(), why)).passed() {
                return self.pass(state, cx);
            }
            self.fail(state, cx);
        }
        if !halted {
            self.take_toll(state, cx);
        }
    }

    /// The passes that cure, where a count of them does.
    pub(super) fn passes_needed(self, view: &CaseView) -> Option<u8> {
        match self.recovery {
            Recovery::Passes(count) => Some(view.info.params.successes.unwrap_or(count)),
            Recovery::Race(count) => Some(count),
            _ => None,
        }
    }

    fn pass(self, state: &mut CaseState, cx: &mut CaseContext) {
        state.passes = state.passes.saturating_add(1);
        let cured = match (&self.recovery, self.passes_needed(&cx.view())) {
            (_, Some(needed)) => {
                if needed > 1 {
                    cx.tally("passes", state.passes.into(), needed.into());
                }
                state.passes >= needed
            }
            (Recovery::DcFalls(dice), _) => {
                state.dc = (state.dc - cx.roll("fall in the DC", dice)).max(0);
                state.dc == 0
            }
            (Recovery::PassClearsExhaustion | Recovery::ExhaustionGone, _) => {
                rest::shed_exhaustion(cx);
                exhaustion(cx.creature()) == 0
            }
            _ => false,
        };
        if cured {
            cx.end(Ending::Recovered);
        }
    }

    fn fail(self, state: &mut CaseState, cx: &mut CaseContext) {
        state.failures = state.failures.saturating_add(1);
        if let Recovery::Race(count) = self.recovery {
            cx.tally("failures", state.failures.into(), count.into());
        }
        if let Some((count, mark)) = &self.after_failures
            && state.failures <= *count
        {
            cx.tally("failures", state.failures.into(), (*count).into());
            if state.failures == *count {
                cx.add_effect(Effect::Note(mark.clone()), Until::Lifted(Lift::GreaterRestoration));
            }
        }
    }

    fn take_toll(self, state: &mut CaseState, cx: &mut CaseContext) {
        if let Some(again) = &self.again {
            cx.show(again);
        }
        for toll in &self.toll {
            match toll {
                Toll::Exhaustion => _ = cx.harm_by(Hurt::Exhaustion, 1),
                Toll::MaxHp(dice) => _ = cx.harm(Hurt::Maximum, dice),
                Toll::Damage(dice, _) => wound(dice, cx),
                Toll::Sight(at) if state.dimmed < *at => self.dim(state, state.dimmed + 1, cx),
                Toll::Sight(_) => {}
            }
        }
    }

    fn dim(self, state: &mut CaseState, penalty: u8, cx: &mut CaseContext) {
        state.dimmed = penalty;
        self.lay_effects(state, cx);
        if self.blinds_at() == Some(penalty) {
            cx.add_effect(
                Effect::Condition(condition::BLINDED),
                Until::Lifted(Lift::RemoveBlindness),
            );
        }
    }

    pub(super) fn set_stage(self, state: &mut CaseState, stage: u8, cx: &mut CaseContext) {
        let begins = state.is_incubating();
        if begins {
            self.begin(state, cx);
        }
        match self.ladder() {
            // Onset adds to any exhaustion that was there before.
            _ if begins && stage == 1 => {}
            Ladder::Exhaustion => match i32::from(stage) - exhaustion(cx.creature()) {
                more @ 0.. => _ = cx.harm_by(Hurt::Exhaustion, more),
                fewer => (fewer..0).for_each(|_| rest::shed_exhaustion(cx)),
            },
            Ladder::Sight(_) => self.dim(state, stage, cx),
            Ladder::Race(count) if stage > 1 => state.failures = count,
            Ladder::Race(count) if state.failures >= count => {
                (state.passes, state.failures) = (0, 0)
            }
            Ladder::Race(_) | Ladder::Flat => {}
        }
    }

    pub(super) fn conclude(self, ending: Ending, cx: &mut CaseContext) {
        if ending == Ending::Died {
            if self.dust
                && let Some(corpse) = cx.victim()
            {
                corpse.destroy(Body::Dust);
                corpse.revival = Revival::TrueResurrection;
                cx.log(|| Event::Remains(Body::Dust));
            }
            return;
        }
        cx.heal_own(Hurt::Maximum, i32::MAX);
        cx.lift_own(|active| matches!(active.until, Until::Time(_)));
        if self.is_warded(cx.creature()) {
            cx.heal_own(Hurt::Exhaustion, i32::MAX);
        }
        if let (Some(lasts), Some(disease)) = (self.immune_for, cx.cause())
            && ending != Ending::Dismissed
        {
            let words = text!("immune to {}", words::spaced(disease.slug()));
            cx.add_effect_for(Mark::Immune.worded(1, words), lasts);
        }
    }
}

/// Rolls and deals damage, which vulnerability doubles.
pub(super) fn wound(dice: &Dice, cx: &mut CaseContext) {
    if cx.creature().has(&Effect::Condition(condition::VULNERABLE)) {
        let rolled = cx.roll("damage", dice);
        cx.harm_by(Hurt::Hp, cx.creature().game.taken_plain(cx.creature(), rolled));
    } else {
        cx.harm(Hurt::Hp, dice);
    }
}

impl Strike {
    fn land(&self, halved: bool, cx: &mut CaseContext) {
        let rolled = cx.roll("damage", &self.dice);
        let creature = cx.creature();
        let dealt = creature.game.taken_plain(creature, if halved { rolled / 2 } else { rolled });
        let points = if self.spares_last { dealt.min(creature.hp() - 1) } else { dealt };
        let taken = cx.harm_by(Hurt::Hp, points);
        if self.lowers_max && !halved {
            cx.harm_by(Hurt::Maximum, taken);
        }
    }
}
