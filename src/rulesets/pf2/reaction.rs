//! What a case makes of a blow, a bite or a bout of retching.

use super::definition::{Definition, Lock, Reaction, Spreading, Wound};
use super::state::CaseState;
use crate::creature::{Effect, Hurt, Save};
use crate::dice::Degree;
use crate::games::pf2::condition::{self, FRIGHTENED, SICKENED};
use crate::rules::{AreaEffect, CaseContext, CaseView, CheckSpec, DamageTaken, Tone, Verdict};
use crate::text;
use crate::words::Word;

fn retching(view: &CaseView) -> CheckSpec {
    CheckSpec::save(view.creature, Save::Fort, &None, view.dc(), "to retch")
}

impl Definition {
    fn reaction(&self, state: &CaseState) -> Option<&Reaction> {
        self.stage(state.stage())?.when_hurt.as_ref()
    }

    pub(super) fn take_blow(&self, state: &mut CaseState, blow: DamageTaken, cx: &mut CaseContext) {
        if let Some(reaction) = self.reaction(state).filter(|reaction| reaction.by.is_empty()) {
            reaction.set_off(cx);
        }
        if blow.cold == 0 {
            return;
        }
        if self.locks_at(state.stage()).any(|lock| matches!(lock, Lock::ColdDamageFrom(_))) {
            cx.adopt_up_to(Hurt::Hp, blow.cold);
        }
        if let Some(bonus) = self.cold_save
            && state.stage() > 0
        {
            let check = self.check(state, &cx.view(), ("cold", bonus), "as the cold bites");
            let degree = cx.check(check).degree;
            if degree.passed() {
                self.follow(degree, state, cx);
            }
        }
    }

    pub(super) fn judge_wound(&self, wound: Wound, state: &CaseState) -> Verdict {
        match self.reaction(state) {
            Some(reaction) if reaction.by.contains(&wound) => {
                Verdict::fits(Tone::Harms, text!("{}", reaction.outcome()))
            }
            _ => Verdict::Unrelated,
        }
    }

    pub(super) fn take_wound(&self, state: &CaseState, cx: &mut CaseContext) {
        self.reaction(state).into_iter().for_each(|reaction| reaction.set_off(cx));
    }

    pub(super) fn judge_bite(&self, state: &CaseState) -> Verdict {
        match self.stage(state.stage()).and_then(|stage| stage.spreads) {
            Some(Spreading::Bite) => Verdict::fits(Tone::Harms, "exposes whoever was bitten"),
            _ => Verdict::Unrelated,
        }
    }

    /// The stage's sickened value, and the least that retching can leave of it.
    fn sickness(&self, state: &CaseState) -> Option<(i32, i32)> {
        let mut conditions =
            self.stage(state.stage())?.effects.iter().filter_map(condition::valued);
        let (_, value) = conditions.find(|(borne, _)| *borne == SICKENED)?;
        let floors = self.locks_at(state.stage()).map(|lock| match lock {
            Lock::Condition(SICKENED) => value,
            Lock::SickenedAt(least) => least.min(value),
            _ => 0,
        });
        Some((value, floors.max().unwrap_or(0)))
    }

    pub(super) fn judge_retching(&self, state: &CaseState, view: &CaseView) -> Verdict {
        match self.sickness(state) {
            Some((value, least)) if value - state.retched > least => {
                Verdict::helps("less sickened until the next save").on(&retching(view))
            }
            Some((_, 1..)) => Verdict::unfit("cannot ease it: the disease forbids that"),
            _ => Verdict::Unrelated,
        }
    }

    pub(super) fn retch(&self, state: &mut CaseState, cx: &mut CaseContext) {
        let Some((value, least)) = self.sickness(state) else { return };
        let eased = match cx.check(retching(&cx.view())).degree {
            Degree::CriticalSuccess => 2,
            Degree::Success => 1,
            Degree::Failure | Degree::CriticalFailure => 0,
        };
        state.retched = (state.retched + eased).min(value - least);
        self.impose(state, cx);
    }
}

pub(super) fn bite(cx: &mut CaseContext) {
    cx.reach(AreaEffect::Infects { count: i32::MAX, guard: Word("") });
}

impl Reaction {
    fn set_off(&self, cx: &mut CaseContext) {
        if self.save.is_some_and(|save| cx.save(save, "on being hurt")) {
            return;
        }
        match self.suffers {
            Effect::Valued(FRIGHTENED, value) => condition::raise(FRIGHTENED, value, cx),
            _ => cx.add_effect_for(self.suffers.clone(), self.lasts),
        }
        if let Some(feet) = self.within {
            let (effect, dc) = (&self.suffers, cx.dc());
            cx.remark(format_args!(
                "leaves those within {feet} feet {effect}, unless they pass Fort DC {dc}"
            ));
        }
    }

    /// "Will or confused for 1 round".
    pub(super) fn outcome(&self) -> String {
        let save = self.save.map(|save| format!("{save} or ")).unwrap_or_default();
        match self.suffers {
            Effect::Valued(FRIGHTENED, _) => format!("{save}{}", self.suffers),
            _ => format!("{save}{} for {}", self.suffers, self.lasts),
        }
    }
}
