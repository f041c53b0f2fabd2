//! Where a Tracks case stands, and what standing there does to its host.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fight::Fight;
use super::{Definition, Symptom};
use crate::creature::{Creature, Effect, Roll, Until};
use crate::games::d35::condition;
use crate::rules::{Agenda, CaseContext, Ending};
use crate::time::Instant;
use crate::words::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseState {
    pub(super) stage: u8,
    /// The last cycle, or the infection.
    pub(super) cycled: Instant,
    /// The Hit Dice for which the stage's effects were worked out.
    pub(super) hit_dice: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cursed: bool,
    /// The mummy that gave it is within 60 ft.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) near: bool,
    /// The next cycle save cannot worsen it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) slowed: bool,
    /// The host was dominated on the last cycle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) dominated: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unfed_since: Option<Instant>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fight: Fight,
    pub(super) agenda: Agenda<Timer>,
}

/// In the order that they run when due together.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(super) enum Timer {
    Chill,
    /// The delayed effects of a failed roll, by its symptom's place among those in force.
    NextTurn(usize),
    Cycle,
}

/// "1 per 2 Hit Dice", which is never less than 1.
pub(super) fn half_hit_dice(host: &Creature) -> i32 {
    (host.sheet.level() / 2).max(1)
}

impl CaseState {
    /// A case that has yet to [`enter`](Self::enter) its first stage.
    pub(super) fn new(rules: &Definition, now: Instant) -> Self {
        Self {
            stage: 0,
            cycled: now,
            hit_dice: 0,
            cursed: rules.cursed,
            near: false,
            slowed: false,
            dominated: false,
            unfed_since: None,
            fight: Fight::default(),
            agenda: Agenda::default(),
        }
    }

    /// Moves to a stage, up or down, and sets off nothing that comes with a cycle.
    pub(super) fn enter(&mut self, rules: &Definition, number: u8, cx: &mut CaseContext) {
        let before = std::mem::replace(&mut self.stage, number);
        if before == number {
            return;
        }
        let warning = match (rules.is_final(number), rules.cycles_at(number)) {
            (true, _) => ", past all help",
            (_, false) => ", where only a spell can help",
            _ => "",
        };
        cx.enter(number, format_args!("stage {number}{warning}"));
        if number < before {
            cx.tell("takes a turn for the better");
        }
        if before == 0 || rules.place(before) != rules.place(number) {
            cx.show(&rules.stage(number).say);
        }
        self.impose(rules, cx);
        for gone in rules.symptoms(before).filter(|symptom| !rules.has(number, symptom)) {
            self.ease(gone, cx);
        }
        if rules.has(number, &Symptom::Starvation) {
            self.unfed_since.get_or_insert(cx.now());
        }
        if !rules.cycles_at(number) {
            self.agenda.cancel(Timer::Cycle);
        } else if self.agenda.due(Timer::Cycle).is_none() {
            self.restart_cycle(rules, cx.now());
        }
    }

    /// One stage better, which from the first is the end of the case.
    pub(super) fn improve(&mut self, rules: &Definition, ending: Ending, cx: &mut CaseContext) {
        match self.stage {
            ..=1 => cx.end(ending),
            stage => self.enter(rules, stage - 1, cx),
        }
    }

    /// Takes away what a symptom has left running, now that the stage no longer has it.
    fn ease(&mut self, symptom: &Symptom, cx: &mut CaseContext) {
        match symptom {
            Symptom::Chill => self.agenda.cancel(Timer::Chill),
            Symptom::Starvation => self.unfed_since = None,
            Symptom::Compulsion => self.dominated = false,
            _ => {}
        }
        let left = symptom.leaves();
        cx.lift_own(|held| held.until != Until::Stage && left.contains(&held.effect));
    }

    pub(super) fn impose(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.hit_dice = cx.creature().sheet.level();
        let mut effects =
            Effect::layered(rules.in_force(self.stage).iter().flat_map(|stage| &stage.effects));
        let mut withered = 0;
        for symptom in rules.symptoms(self.stage) {
            match symptom {
                Symptom::Withering => withered += half_hit_dice(cx.creature()),
                Symptom::Fatigue => effects.push(Effect::Condition(condition::FATIGUED)),
                Symptom::Flames => {
                    effects.push(Effect::Modifier(Roll::FireResistance, self.stage.into()));
                }
                _ => {}
            }
        }
        effects.extend((withered > 0).then_some(Effect::MaxHp(withered)));
        cx.impose(&effects);
    }
}
