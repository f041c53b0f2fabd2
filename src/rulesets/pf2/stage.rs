//! Arriving at a stage, and what it does to the host.

use arrayvec::ArrayVec;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::definition::{Bleed, Definition, Lock, Mending, Stage, Then};
use super::state::{Arrival, CaseState, Step};
use crate::creature::{Bar, Effect, Hurt, Immunity, Lift, Until};
use crate::dice::Dice;
use crate::games::pf2::condition::{self, BLINDED, DEAFENED, DRAINED, SICKENED, UNCONSCIOUS};
use crate::games::pf2::{dying, remedy};
use crate::rules::{Alarm, CaseContext, Ending};
use crate::text;
use crate::time::Duration;
use crate::words::Text;

pub(super) const MOST_EFFECTS: usize = 10;
pub(super) const MOST_LOCKS: usize = 5;

/// Room for a stage's effects, two lists of locks, the senses, a curse and halved healing.
type Imposed = ArrayVec<Effect, { MOST_EFFECTS + 2 * MOST_LOCKS + 4 + 3 }>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray, Serialize, Deserialize, JsonSchema)]
pub(super) enum Sense {
    Taste,
    Smell,
    Hearing,
    Sight,
}

impl Sense {
    fn loss(self) -> Effect {
        match self {
            Self::Taste => Effect::Note(Text::new_static("cannot taste")),
            Self::Smell => Effect::Note(Text::new_static("cannot smell")),
            Self::Hearing => Effect::Condition(DEAFENED),
            Self::Sight => Effect::Condition(BLINDED),
        }
    }
}

/// Leaves something that no rest or cure takes away.
pub(super) fn mark(effect: Effect, cx: &mut CaseContext) {
    let until = Until::Lifted(Lift::Regenerate);
    if !cx.creature().active_effects.iter().any(|it| it.until == until && it.effect == effect) {
        cx.add_effect(effect, until);
    }
}

impl Definition {
    /// Reaches a stage, whether going up, going down or repeating.
    pub(super) fn arrive(
        &self,
        number: u8,
        arrival: Arrival,
        state: &mut CaseState,
        cx: &mut CaseContext,
    ) {
        let Some(stage) = self.stage(number) else { return };
        let before = state.stage();
        if before == 0 {
            state.ends = self.maximum.map(|maximum| cx.now() + maximum);
        }
        (state.step, state.retched) = (Step::Stage(number, Duration::ZERO), 0);
        if number == before {
            cx.enter(number, format_args!("stage {number} again"));
        } else {
            state.passed = false;
            cx.enter(number, format_args!("stage {number}"));
            stage.say.iter().for_each(|say| cx.show(say));
        }
        if stage.then != Then::Dies {
            remedy::first_dose(cx);
            lose_senses(stage, state, cx);
            self.impose(state, cx);
            afflict(stage, number != before, cx);
        }
        if arrival != Arrival::Harmless {
            wound(stage, arrival, cx);
        }
        if !cx.is_over() {
            self.go_on(stage, state, cx);
        }
    }

    fn go_on(&self, stage: &Stage, state: &mut CaseState, cx: &mut CaseContext) {
        if let Some(spawn) = &stage.spawns {
            cx.tell(format_args!("brings forth {spawn}"));
        }
        match &stage.then {
            Then::Saves => {
                let mut length = cx.time("the stage", &stage.lasts);
                // A save a minute that can neither fail nor cure would only flood the log.
                if state.cursed && state.stage() == 1 && !self.can_fail(state, &cx.view()) {
                    length = length.max(Duration::DAY);
                }
                (state.step, state.due) = (Step::Stage(state.stage(), length), cx.now() + length);
                state.halted = state.halted.map(|_| cx.now());
            }
            Then::Dies => cx.kill(),
            Then::Ends => cx.end(Ending::Spent),
            Then::Becomes(form) => {
                mark(Effect::Note(text!("is {form}")), cx);
                cx.immunise(Immunity::Lifelong);
                cx.end(Ending::Spent);
            }
            Then::Stage(next) => self.arrive(*next, Arrival::Full, state, cx),
        }
    }

    /// Lays on whatever lasts as long as the stage.
    pub(super) fn impose(&self, state: &CaseState, cx: &mut CaseContext) {
        let Some(stage) = self.stage(state.stage()) else { return cx.impose(&[]) };
        let mut imposed = Imposed::new();
        imposed.extend(stage.effects.iter().filter_map(|effect| match condition::valued(effect) {
            Some((SICKENED, value)) => {
                (value > state.retched).then(|| Effect::Valued(SICKENED, value - state.retched))
            }
            Some((borne, _)) if condition::lingers(borne) => None,
            _ => Some(effect.clone()),
        }));
        imposed.extend(state.senses.iter().take(stage.senses.into()).map(|sense| sense.loss()));
        match stage.healing {
            Mending::Usual => {}
            Mending::Halved => imposed.extend([Effect::SlowHealing(2), Effect::WeakCures(2)]),
            Mending::Stopped => imposed.push(Effect::Bars(Bar::HitPoints)),
        }
        let curse = state.cursed.then_some(Lock::Damage);
        imposed.extend(self.locks_at(state.stage()).chain(curse).filter_map(|lock| match lock {
            Lock::Damage => Some(Effect::Bars(Bar::OwnWounds)),
            Lock::ColdDamageFrom(stage) if cx.info().worst >= stage => {
                Some(Effect::Bars(Bar::OwnWounds))
            }
            Lock::Condition(locked) if condition::lingers(locked) => {
                Some(Effect::Bars(Bar::Easing(locked)))
            }
            _ => None,
        }));
        cx.impose(&imposed);
    }
}

fn lose_senses(stage: &Stage, state: &mut CaseState, cx: &mut CaseContext) {
    while state.senses.len() < stage.senses.into() {
        let left = Sense::VARIANTS.iter().filter(|sense| !state.senses.contains(sense));
        let place = match left.clone().count() {
            1 => 1,
            count => cx.roll("the sense lost", &Dice::d(count as u32)),
        };
        let Some(&lost) = { left }.nth(place as usize - 1) else { return };
        state.senses.push(lost);
    }
}

/// Gives what does not end with the stage.
fn afflict(stage: &Stage, is_new: bool, cx: &mut CaseContext) {
    for (borne, value) in stage.effects.iter().filter_map(condition::valued) {
        if condition::lingers(borne) {
            condition::raise(borne, value, cx);
        } else if is_new && borne == UNCONSCIOUS {
            cx.alarm(Alarm::Collapse);
        }
    }
    if stage.drains > 0 {
        condition::raise(DRAINED, cx.creature().value_of(DRAINED) + stage.drains, cx);
    }
    stage.briefly.iter().for_each(|(effect, lasts)| cx.add_effect_for(effect.clone(), *lasts));
    stage.for_good.iter().for_each(|effect| mark(effect.clone(), cx));
}

fn wound(stage: &Stage, arrival: Arrival, cx: &mut CaseContext) {
    if cx.is_over() {
        return;
    }
    match (&stage.damage[..], arrival) {
        ([], _) => {}
        ([(dice, _)], Arrival::Full) => _ = cx.harm(Hurt::Hp, dice),
        // Damage of several types is one blow, and so brings dying on only once.
        (damage, _) => {
            let rolled: i32 = damage.iter().map(|(dice, _)| cx.roll("damage", dice)).sum();
            cx.harm_by(Hurt::Hp, if arrival == Arrival::Halved { rolled / 2 } else { rolled });
        }
    }
    let bleeds = match &stage.bleed {
        Some(Bleed { dice, every: None }) if !cx.is_over() => {
            dying::bleed(dice, cx);
            true
        }
        _ => false,
    };
    if bleeds || !stage.damage.is_empty() {
        dying::roll_out(cx);
    }
}
