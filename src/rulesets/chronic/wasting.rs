//! The active stages: what each takes, what leaving it gives back, and what stays after the cure.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{ESSENCE, ESSENCE_POOL, SP, SP_POOL};
use super::{Definition, Toll};
use crate::creature::{Creature, Effect, Immunity, Lift, Until};
use crate::dice::Dice;
use crate::rules::{CaseContext, CaseView};
use crate::text;
use crate::words::{Text, is_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Wasting {
    /// The maximum hit points that each stage so far has taken, so its length is the stage.
    #[serde(skip_serializing_if = "is_default")]
    losses: Vec<i32>,
    /// Failures at the last stage, each of which repeats its toll and raises the DC.
    #[serde(skip_serializing_if = "is_default")]
    pub creep: i32,
    /// Where among the disease's parts the pain has settled.
    #[serde(skip_serializing_if = "is_default")]
    part: Option<usize>,
    /// Those that the sheet had when the toll was last laid on it.
    #[serde(skip_serializing_if = "is_default")]
    pools: Pools,
}

/// Which of the two optional maxima a sheet has to lose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Pools {
    sp: bool,
    essence: bool,
}

impl Pools {
    fn of(creature: &Creature) -> Self {
        Self {
            sp: creature.sheet.number(SP).is_some(),
            essence: creature.sheet.number(ESSENCE).is_some(),
        }
    }

    fn losses(self, sp: i32, essence: i32) -> impl Iterator<Item = Effect> {
        let sp = (self.sp && sp > 0).then_some(Effect::Pool(Text::new_static(SP_POOL), sp));
        sp.into_iter().chain(
            (self.essence && essence > 0)
                .then_some(Effect::Pool(Text::new_static(ESSENCE_POOL), essence)),
        )
    }
}

impl Wasting {
    pub fn stage(&self) -> u8 {
        self.losses.len() as u8
    }

    /// The maximum hit points lost in all.
    pub fn hp(&self) -> i32 {
        self.losses.iter().sum()
    }

    /// A failed status roll.
    pub fn worsen(&mut self, rules: &Definition, cx: &mut CaseContext) {
        match rules.stage(self.stage()).filter(|_| self.stage() == rules.last_stage()) {
            Some(last) => {
                self.creep += 1;
                cx.remark("wastes further, and the next status roll is harder by 1");
                let loss = roll_hp(&last.toll, cx).min(cx.creature().max_hp());
                self.losses.last_mut().into_iter().for_each(|taken| *taken += loss);
                self.impose(rules, cx);
            }
            None => self.move_to(rules, self.stage() + 1, cx),
        }
    }

    /// Takes the toll of each stage entered, or gives back that of each one left.
    pub fn move_to(&mut self, rules: &Definition, number: u8, cx: &mut CaseContext) {
        if number < self.stage() {
            self.creep = 0;
            self.losses.truncate(number.into());
        }
        let Some(stage) = rules.stage(number) else {
            cx.enter(0, "latent");
            // Out of sight first, since no true recovery tells of its penalties going.
            cx.subside();
            return self.impose(rules, cx);
        };
        cx.enter(number, format_args!("stage {number}"));
        cx.show(&stage.toll.say);
        // No more is recorded than there was to lose, so that no more is given back.
        let mut left = cx.creature().max_hp();
        for entered in rules.stages.iter().take(number.into()).skip(self.losses.len()) {
            let loss = roll_hp(&entered.toll, cx).min(left);
            left -= loss;
            self.losses.push(loss);
            self.part = self.part.or_else(|| roll_part(rules, &entered.toll, cx));
        }
        self.impose(rules, cx);
    }

    /// Lays the toll afresh on a sheet that has been given spell points or Essence, or lost them.
    pub fn follow_sheet(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if self.stage() > 0 && self.pools != Pools::of(cx.creature()) {
            self.impose(rules, cx);
        }
    }

    fn impose(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.pools = Pools::of(cx.creature());
        let tolls = rules.stages.iter().take(self.losses.len()).map(|stage| &stage.toll);
        let total = |points: fn(&Toll) -> i32| {
            let repeated = tolls.clone().next_back().map_or(0, points).saturating_mul(self.creep);
            tolls.clone().map(points).fold(repeated, i32::saturating_add)
        };
        let mut effects: Vec<_> =
            tolls.clone().flat_map(|toll| marks(rules, toll, self.part)).collect();
        effects.extend((self.hp() > 0).then(|| Effect::MaxHpToNone(self.hp())));
        effects.extend(self.pools.losses(total(|toll| toll.sp), total(|toll| toll.essence)));
        cx.impose(&effects);
    }

    /// The maximum hit points that greater restoration would leave, and the points of
    /// wasting that it would undo to get there, if there are any.
    pub fn restoration(&self, rules: &Definition, view: &CaseView) -> Option<(i32, i32)> {
        let mut whole = view.creature.clone();
        whole.active_effects.retain(|a| a.until != Until::Stage || a.cause != *view.cause);
        let target = rules.dying.restored.min(whole.max_hp());
        let undone = self.hp() - (whole.max_hp() - target);
        (undone > 0).then_some((target, undone))
    }

    /// Undoes the latest losses first.
    pub fn restore(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let Some((_, mut undone)) = self.restoration(rules, &cx.view()) else { return };
        for loss in self.losses.iter_mut().rev() {
            let back = undone.min(*loss);
            *loss -= back;
            undone -= back;
        }
        self.impose(rules, cx);
    }

    /// What a cure leaves: immunity, and the legacy of every stage ever reached.
    pub fn bequeath(&self, rules: &Definition, cx: &mut CaseContext) {
        cx.immunise(Immunity::Lifelong);
        cx.remark("is immune for life");

        let reached = rules.stages.iter().take(cx.info().worst.into());
        let legacies = reached.filter_map(|stage| stage.legacy.as_ref());
        if let Some(worst) = legacies.clone().next_back() {
            // Scars are plain to see even after a hidden latency, but they are no first symptom.
            cx.show_aftermath(&worst.say);
        }
        let (mut effects, mut part, mut hp) = (Vec::new(), self.part, 0);
        for legacy in legacies.clone() {
            hp += roll_hp(legacy, cx);
            part = part.or_else(|| roll_part(rules, legacy, cx));
            effects.extend(marks(rules, legacy, part));
        }
        let total = |points: fn(&Toll) -> i32| legacies.clone().map(points).sum();
        effects.extend((hp > 0).then_some(Effect::MaxHp(hp)));
        effects.extend(Pools::of(cx.creature()).losses(total(|t| t.sp), total(|t| t.essence)));
        for effect in effects {
            cx.add_effect(effect, Until::Lifted(Lift::GreaterRestoration));
        }
    }
}

fn roll_hp(toll: &Toll, cx: &mut CaseContext) -> i32 {
    toll.hp.as_ref().map_or(0, |dice| cx.roll("max hp lost", dice))
}

fn roll_part(rules: &Definition, toll: &Toll, cx: &mut CaseContext) -> Option<usize> {
    let face = |_| cx.roll("part of the body", &Dice::d(rules.parts.len() as u32));
    toll.in_part.as_ref().map(face).map(|face| face as usize - 1)
}

/// All of a toll that is not counted in points.
fn marks(rules: &Definition, toll: &Toll, part: Option<usize>) -> impl Iterator<Item = Effect> {
    let pain = toll.in_part.as_ref().zip(part.and_then(|part| rules.parts.get(part)));
    let pain = pain.map(|(what, part)| Effect::Note(text!("{what} in the {part}")));
    toll.effects.iter().cloned().chain(pain)
}
