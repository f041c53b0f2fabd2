//! Magic against a case.

use super::definition::{Definition, Then};
use super::saving::level;
use super::state::{Arrival, CaseState};
use super::treatment::CURSE_FIRST;
use crate::games::pf2::magic::{self, Counteract, rank_of};
use crate::games::pf2::{Spell, remedy};
use crate::rules::{ActionRequest, CaseContext, CaseView, Ending, Verdict};
use crate::text;

/// The ranks from which cleanse affliction counteracts.
const AGAINST_DISEASE: i32 = 3;
const AGAINST_CURSES: i32 = 4;

/// What one casting can do to a case.
struct Casting {
    drops_a_stage: bool,
    attempt: Option<Counteract>,
}

impl Casting {
    fn of(spell: Spell, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Self {
        let cleanses = spell == Spell::CleanseAffliction;
        let counteracts = match state.cursed {
            true => cleanses && magic::rank(act) >= AGAINST_CURSES,
            false => magic::rank(act) >= AGAINST_DISEASE,
        };
        Self {
            drops_a_stage: cleanses && !state.cleansed && state.stage() > 1,
            attempt: counteracts.then(|| Counteract::spell(act, view.creature, view.dc())),
        }
    }
}

fn offer(attempt: &Counteract, does: &str, view: &CaseView) -> Verdict {
    let chance = attempt.chance(rank_of(level(view)));
    Verdict::helps(text!("rank {}: {does}", attempt.rank)).on(&attempt.check).with_chance(chance)
}

impl Definition {
    pub(super) fn judge_spell(
        &self,
        spell: Spell,
        state: &CaseState,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Verdict {
        match spell {
            Spell::CleanseAffliction | Spell::RemoveDisease => {}
            Spell::Resurrect => return Verdict::Unrelated,
            Spell::SoundBody | Spell::SureFooting | Spell::ClearMind => {
                return Verdict::unfit(act.spec.about);
            }
        }
        let Casting { drops_a_stage, attempt } = Casting::of(spell, state, act, view);
        match (attempt, drops_a_stage, state.cursed) {
            (Some(attempt), true, true) => {
                offer(&attempt, "a stage less, and may lift the curse", view)
            }
            (Some(attempt), true, false) => offer(&attempt, "a stage less, and may cure", view),
            (Some(attempt), false, true) => offer(&attempt, "lifts the curse", view),
            (Some(attempt), false, false) => offer(&attempt, "cures", view),
            (None, true, _) => {
                Verdict::helps(text!("rank {}: a stage less, once", magic::rank(act)))
            }
            (None, false, true) => Verdict::unfit(CURSE_FIRST),
            (None, false, false) if state.cleansed => {
                Verdict::unfit("drops a stage only once, and needs rank 3 to cure")
            }
            (None, false, false) => {
                Verdict::unfit("has no stage to drop, and needs rank 3 to cure")
            }
        }
    }

    pub(super) fn cast(
        &self,
        spell: Spell,
        state: &mut CaseState,
        act: &ActionRequest,
        cx: &mut CaseContext,
    ) {
        let Casting { drops_a_stage, attempt } = Casting::of(spell, state, act, &cx.view());
        if drops_a_stage {
            state.cleansed = true;
            let restful =
                |number: &u8| self.stage(*number).is_some_and(|it| it.then == Then::Saves);
            let lower = (1..state.stage()).rfind(restful).unwrap_or(1);
            self.arrive(lower, Arrival::Harmless, state, cx);
        }
        if let Some(attempt) = attempt
            && !cx.is_over()
        {
            self.counteract(&attempt, state, cx);
        }
    }

    pub(super) fn judge_panacea(&self, state: &CaseState, view: &CaseView) -> Verdict {
        if !remedy::can_swallow(view.creature) {
            return remedy::cannot_swallow();
        }
        let does = if state.cursed { "lifts the curse, and then may cure" } else { "cures" };
        offer(&Counteract::panacea(view.creature, view.dc()), does, view)
    }

    pub(super) fn panacea(&self, state: &mut CaseState, cx: &mut CaseContext) {
        let (attempt, was_cursed) = (Counteract::panacea(cx.creature(), cx.dc()), state.cursed);
        self.counteract(&attempt, state, cx);
        if was_cursed && !state.cursed {
            self.counteract(&attempt, state, cx);
        }
    }

    /// Tries the curse if there is one, and otherwise the disease.
    fn counteract(&self, attempt: &Counteract, state: &mut CaseState, cx: &mut CaseContext) {
        let why = if state.cursed { "against the curse" } else { "against the disease" };
        let (degree, rank) =
            (cx.check(attempt.check.clone().because(why)).degree, rank_of(level(&cx.view())));
        let ends = attempt.ends(degree, rank);
        if ends != degree.passed() {
            let result = if ends { "enough even so" } else { "too weak even so" };
            cx.remark(format_args!(
                "has a rank {rank} affliction, so rank {} is {result}",
                attempt.rank
            ));
        }
        if ends && std::mem::take(&mut state.cursed) {
            cx.remark("is free of the curse, and has an ordinary disease");
            self.impose(state, cx);
        } else if ends {
            cx.end(Ending::Cured);
        }
    }
}
