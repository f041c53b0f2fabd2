//! The recovery stage: what the illness leaves behind, and the climb back to health.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::active::bar_healing;
use super::count::Count;
use super::infection::with_resistance;
use super::toll::Toll;
use super::{CaseState, Definition, Stage, Strain, Timer, harm};
use crate::creature::{Ability, Effect, Hurt, Immunity, Lift, Roll, Until};
use crate::dice::Dice;
use crate::rules::{CaseContext, CaseView, Ending};
use crate::text;
use crate::time::{Duration, Span};
use crate::words::Text;

const SPELL_OF_REST: Span = Span::new(Dice::new(1, 6, 6), Duration::HOUR);
pub const SCAR: Dice = Dice::d(4);
pub const INTIMIDATE_PER_POINT: i32 = 2;
const UNTIL_RESTORED: Until = Until::Lifted(Lift::Restoration);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Convalescence {
    /// The disease damage that may be left when it ends: half of what it began with.
    pub bearable: Count,
    /// A healer has had today's try.
    pub treated: bool,
    /// The roll for scars has been made, and a relapse does not bring another.
    scars_rolled: bool,
    /// The line about mending has been read, which a coma puts off.
    told: bool,
}

/// Recovery lasts until weakness is under this.
pub fn weakness_limit(view: &CaseView) -> i32 {
    view.creature.modifier(Ability::Con).max(1)
}

fn roll_immunity(cx: &mut CaseContext) {
    let strain = Strain::of(&cx.view());
    let target = 15 - cx.dc().max(strain.number());
    let beats = cx.fold(|cx| {
        [("immunity", 8), ("resistance", 12)].map(|(to, die)| cx.roll(to, &Dice::d(die)) > target)
    });
    let gained = match beats {
        [true, true] => Immunity::Complete,
        [true, false] => Immunity::Variety(strain.into()),
        [false, true] => Immunity::Resistance(strain.into()),
        [false, false] => {
            return cx.remark(format_args!("fails to beat {target} for immunity"));
        }
    };
    cx.remark(format_args!(
        "beats {target} for immunity: {}",
        gained.words(super::actions::STRAIN.word.0)
    ));
    cx.immunise(gained);
}

fn lasting_loss(ability: Ability) -> Effect {
    Effect::Note(text!("sapped of 1 {ability}"))
}

/// Returns a point that the final save cost, if there is one. Scars are beyond a healer.
pub fn undo_lasting_loss(cx: &mut CaseContext) -> bool {
    let marked = harm::MENDING_ORDER.into_iter().find(|&it| cx.remove_quietly(&lasting_loss(it)));
    marked.is_some_and(|ability| cx.heal_own(Hurt::Drain(ability), 1) > 0)
}

fn roll_scars(rules: &Definition, cx: &mut CaseContext) {
    let chance = rules.scar_chance();
    if chance == 0 {
        return;
    }
    if cx.fold(|cx| cx.roll("scarring", &Dice::d(100))) > chance {
        return cx.remark(format_args!("escapes a {chance}% chance of scars"));
    }
    let seen = if rules.local_scar { "a scar where the wound was" } else { "scarred by illness" };
    let mark = Effect::Note(Text::new_static(seen));
    if !cx.creature().has(&mark) {
        cx.add_effect(mark, Until::Removed);
    }
    if rules.local_scar {
        return;
    }
    let spare = cx.creature().natural(Ability::Cha).unwrap_or(0) - 1;
    let rolled = cx.roll("the scars", &SCAR);
    let lost = cx.harm_by(Hurt::Drain(Ability::Cha), rolled.min(spare));
    if lost > 0 {
        let bonus = Effect::Skill(Text::new_static("Intimidate"), INTIMIDATE_PER_POINT * lost);
        cx.add_effect(bonus, UNTIL_RESTORED);
    }
}

impl CaseState {
    /// Ends the active stage.
    pub(super) fn recover(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.stage = Stage::Recovery;
        self.wait(Timer::Day, Duration::DAY, cx);
        cx.enter(1, "recovery");
        (self.convalescence.treated, self.convalescence.told) = (false, false);
        self.tell_of_mending(rules, cx);
        self.set_contagious(false, cx);
        bar_healing(false, cx);
        self.convalescence.bearable = (harm::sickness(&cx.view()) / 2).into();
        let days = self.struggle.days;
        self.weakness = (days.get() / 2).into();
        cx.remark(format_args!("has weakness {}: half of {days} active days", self.weakness));
        roll_immunity(cx);
        for ability in std::mem::take(&mut self.struggle.damaged) {
            self.risk_lasting_loss(ability, cx);
        }
        // A point that has become permanent has not been regained.
        self.fever.note_harm(cx);
        if !std::mem::replace(&mut self.convalescence.scars_rolled, true) {
            roll_scars(rules, cx);
        }
    }

    pub(super) fn tell_of_mending(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let due = self.stage != Stage::Active && !self.mind.is_comatose();
        if due && !std::mem::replace(&mut self.convalescence.told, true) {
            cx.show(&rules.mending);
        }
    }

    fn risk_lasting_loss(&mut self, ability: Ability, cx: &mut CaseContext) {
        let view = cx.view();
        let damage = harm::own(&view, Hurt::Damage(ability));
        let can_spare = damage > 0 || view.creature.natural(ability) > Some(1);
        if self.weakness.get() <= damage || !can_spare {
            return;
        }
        let why = match ability {
            Ability::Str => "against a lasting loss of Str",
            Ability::Dex => "against a lasting loss of Dex",
            Ability::Con => "against a lasting loss of Con",
            Ability::Int => "against a lasting loss of Int",
            Ability::Wis => "against a lasting loss of Wis",
            Ability::Cha => "against a lasting loss of Cha",
        };
        let check = with_resistance(self.fort(&view, view.dc(), why), &view);
        if !self.roll_fort(check, cx) {
            cx.drain_instead(ability, 1);
            cx.add_effect(lasting_loss(ability), UNTIL_RESTORED);
        }
    }

    pub(super) fn shift_weakness(&mut self, by: i32, why: &str, cx: &mut CaseContext) {
        let before = self.weakness;
        self.weakness += by;
        if self.weakness != before {
            cx.remark(format_args!("has weakness {}: {by:+} for {why}", self.weakness));
        }
    }

    pub(super) fn recovery_day(&mut self, cx: &mut CaseContext) {
        self.wait(Timer::Day, Duration::DAY, cx);
        self.convalescence.treated = false;
        harm::mend_daily_point(cx);
        cx.fold(|cx| {
            self.shift_weakness(-1, "the day", cx);
            self.reckon(cx);
            self.halve_fever(cx);
            self.nurse(cx);
        });
        self.take_temperature(cx);
    }

    /// The end of an unbroken spell of rest.
    pub(super) fn sleep_it_off(&mut self, cx: &mut CaseContext) {
        if cx.heals_naturally() {
            cx.heal_own(Hurt::Sickness, cx.creature().modifier(Ability::Con).max(0));
        }
    }

    /// Keeps a spell of rest running while it can do good, and ends the case when it is time.
    pub(super) fn convalesce(&mut self, cx: &mut CaseContext) {
        if self.stage == Stage::Recovery && self.is_well(&cx.view()) {
            self.leave_sickbed(cx);
        }
        if self.stage == Stage::Lingering && !self.mind.is_comatose() {
            cx.end(Ending::Recovered);
        }
        let view = cx.view();
        let mending = self.stage == Stage::Recovery
            && self.rests(&view)
            && harm::sickness(&view) > 0
            && view.creature.modifier(Ability::Con) > 0;
        if !mending {
            self.agenda.cancel(Timer::Rest);
        } else if !self.awaits(Timer::Rest) {
            let length = cx.fold(|cx| cx.time("a spell of rest", &SPELL_OF_REST));
            self.wait(Timer::Rest, length, cx);
        }
    }

    fn is_well(&self, view: &CaseView) -> bool {
        self.weakness.get() < weakness_limit(view)
            && harm::sickness(view) <= self.convalescence.bearable.get()
            && harm::ability_damage(view) == 0
            && Toll::of(self.fever.underlying(), view.creature).points == 0
    }

    /// Begins the immunity stage, in which only a coma is left to run.
    fn leave_sickbed(&mut self, cx: &mut CaseContext) {
        self.end_bath(cx);
        // What weakness is left goes on fading by a point a day, with no case to count it.
        let first = self.agenda.due(Timer::Day).unwrap_or(cx.now());
        // A point that is due to go this very moment is not worth laying.
        let days = i32::from(first <= cx.now())..self.weakness.get();
        if !days.is_empty() {
            let left = days.len();
            cx.remark(format_args!("is left with -{left} against infection, fading by 1 a day"));
        }
        for day in days {
            let until = Until::Time(first + Duration::DAY * day);
            cx.add_quietly(Effect::Modifier(Roll::Exposure, -1), until);
        }
        let (waking, mind, convalescence) =
            (self.agenda.due(Timer::Coma), self.mind, self.convalescence);
        *self = Self { stage: Stage::Lingering, mind, convalescence, ..Self::default() };
        if let Some(at) = waking {
            self.agenda.set(Timer::Coma, at);
            cx.remark("is over the disease, but has yet to wake");
            self.feel(cx);
        }
    }
}
