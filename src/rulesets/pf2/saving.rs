//! The saves: what bears on them, and where each degree leads.

use super::definition::{Definition, Trait};
use super::state::{Arrival, CaseState, Step};
use crate::creature::{Creature, Effect, Save};
use crate::dice::Degree;
use crate::games::pf2::{Feat, condition, remedy};
use crate::rules::{CaseContext, CaseView, CheckSpec, Ending, Exposure};
use crate::text;
use crate::time::{Duration, Span};
use crate::words::{Word, slug, spaced};

const IMMUNE: Word = Word("immune");
const INOCULATED: Word = Word("inoculated");
const INOCULATION: i32 = 2;

/// The level that a case counts as.
pub(super) fn level(view: &CaseView) -> i32 {
    view.info.params.cr.unwrap_or(0)
}

/// The figure that an earlier case of the same disease left under this word.
fn left_behind(view: &CaseView, word: Word) -> Option<i32> {
    let own = view.creature.active_effects.iter().filter(|active| active.cause == *view.cause);
    own.filter(|active| active.suppressed.is_none()).find_map(|active| match active.effect {
        Effect::Token(found, figure, _) if found == word => Some(figure),
        _ => None,
    })
}

fn leave_behind(word: Word, figure: i32, words: &str, lasts: Duration, cx: &mut CaseContext) {
    let name = cx.cause().as_ref().map(|disease| spaced(disease.slug())).unwrap_or_default();
    cx.add_effect_for(Effect::Token(word, figure, text!("{words} {name}")), lasts);
}

impl Definition {
    /// A save against the disease, with any one `circumstance` bonus of the moment.
    pub(super) fn check(
        &self,
        state: &CaseState,
        view: &CaseView,
        circumstance: (&'static str, i32),
        why: &'static str,
    ) -> CheckSpec {
        let creature = view.creature;
        let mut check = view.save(self.save, why);
        if self.save != Save::Fort {
            check = check.with_edge(creature);
        }
        let (item, bonus) = remedy::item_bonus(creature, self.save);
        let divine = match Feat::DivineHealth.of(creature) {
            true => 2,
            false => Feat::DivineAura.of(creature).into(),
        };
        check = check.plus(item, bonus).plus("Divine Health", divine);

        let kinds = self.kind_saves.iter().filter(|(kind, _)| creature.sheet.is_kind(kind));
        let circumstances = [
            circumstance,
            ("Treat Disease", state.treated.map_or(0, |treated| treated.bonus)),
            ("Inoculation", left_behind(view, INOCULATED).unwrap_or(0)),
            ("for its kind", condition::stacked(kinds.map(|(_, by)| *by))),
        ];
        let best = circumstances.iter().filter(|(_, by)| *by > 0).max_by_key(|(_, by)| *by);
        let worst = circumstances.iter().filter(|(_, by)| *by < 0).min_by_key(|(_, by)| *by);
        for &(name, by) in best.into_iter().chain(worst) {
            check = check.plus(name, by);
        }

        if self.is(Trait::Incapacitation) && creature.sheet.level() > level(view) {
            check = check.regraded(|degree| degree.shifted(1));
        }
        let greater = self.is_greater_juggernaut(creature);
        let improves = greater
            || self.save == Save::Fort && Feat::Juggernaut.of(creature)
            || Feat::DivineHealth.of(creature)
            || state.treated.is_some_and(|treated| treated.robust);
        check.regraded(|degree| match degree {
            Degree::Success if improves => Degree::CriticalSuccess,
            Degree::CriticalFailure if greater => Degree::Failure,
            _ => degree,
        })
    }

    pub(super) fn plain_check(
        &self,
        state: &CaseState,
        view: &CaseView,
        why: &'static str,
    ) -> CheckSpec {
        self.check(state, view, ("", 0), why)
    }

    pub(super) fn can_fail(&self, state: &CaseState, view: &CaseView) -> bool {
        !self.plain_check(state, view, "").outcome(1).passed()
    }

    fn is_greater_juggernaut(&self, creature: &Creature) -> bool {
        self.save == Save::Fort && Feat::GreaterJuggernaut.of(creature)
    }

    fn arrival(&self, degree: Degree, creature: &Creature) -> Arrival {
        let halved = !degree.passed() && self.is_greater_juggernaut(creature);
        if halved { Arrival::Halved } else { Arrival::Full }
    }

    /// The stage that a degree leads to, where 0 is recovery.
    pub(super) fn leads(&self, degree: Degree, state: &CaseState, creature: &Creature) -> u8 {
        let fast = i32::from(Feat::FastRecovery.of(creature));
        let change = match (degree, self.is(Trait::Virulent)) {
            (Degree::CriticalFailure, _) => 2,
            (Degree::Failure, _) => 1,
            (Degree::Success, false) | (Degree::CriticalSuccess, true) => -1 - fast,
            (Degree::CriticalSuccess, false) => -2 - fast,
            (Degree::Success, true) => -fast.max(state.passed.into()),
        };
        (i32::from(state.stage()) + change).clamp(state.cursed.into(), self.last().into()) as u8
    }

    /// Runs an exposure.
    pub(super) fn meet(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        let mut state = CaseState::new(self.curse, cx.now());
        if !exposure.forced && left_behind(&cx.view(), IMMUNE).is_some() {
            cx.remark("is immune to it for now");
            return None;
        }
        if self.dc.or(exposure.dc).is_none() {
            let dc = cx.dc();
            cx.remark(format_args!("faces DC {dc}, since the caster's was not given with dc="));
        }
        let view = cx.view();
        let check = view.exposed(self.plain_check(&state, &view, "against infection"), exposure);
        let degree = match (exposure.forced, exposure.sampled) {
            (false, _) => cx.check(check).degree,
            (true, false) => Degree::Failure,
            (true, true) => some_failure(&check, cx),
        };
        if degree.passed() {
            self.protect(cx);
            return None;
        }
        cx.infected();
        let arrival = if exposure.forced && !exposure.sampled {
            Arrival::Full
        } else {
            self.arrival(degree, cx.creature())
        };
        let first = exposure.stage.unwrap_or(self.first_stage(degree));
        let onset = match exposure.stage {
            Some(_) => Duration::ZERO,
            None => cx.time("onset", self.onset_for(exposure)),
        };
        match onset {
            Duration::ZERO => self.arrive(first, arrival, &mut state, cx),
            _ => (state.step, state.due) = (Step::Onset(first, arrival), cx.now() + onset),
        }
        Some(state)
    }

    pub(super) fn first_stage(&self, degree: Degree) -> u8 {
        if degree == Degree::CriticalFailure { self.last().min(2) } else { 1 }
    }

    fn onset_for(&self, exposure: &Exposure) -> &Span {
        // "Rust scarab 2" on the roster is a rust scarab.
        let source =
            exposure.source.as_deref().unwrap_or_default().trim_end_matches(char::is_numeric);
        let special = self.onset_from.iter().find(|(carrier, _)| slug(carrier) == slug(source));
        special.map_or(&self.onset, |(_, onset)| onset)
    }

    /// The save at the end of a stage.
    pub(super) fn roll_save(&self, state: &mut CaseState, cx: &mut CaseContext) {
        self.standing_care(state, cx);
        let degree = cx.check(self.plain_check(state, &cx.view(), "to recover")).degree;
        self.follow(degree, state, cx);
    }

    pub(super) fn follow(&self, degree: Degree, state: &mut CaseState, cx: &mut CaseContext) {
        let next = self.leads(degree, state, cx.creature());
        let is_first = self.is(Trait::Virulent) && degree == Degree::Success && !state.passed;
        (state.passed, state.treated) = (is_first && next == state.stage(), None);
        if state.passed {
            cx.tally("successes in a row", 1, 2);
        }
        match next {
            0 => self.recover(state, cx),
            _ => self.arrive(next, self.arrival(degree, cx.creature()), state, cx),
        }
    }

    pub(super) fn recover(&self, state: &mut CaseState, cx: &mut CaseContext) {
        match &self.recurs {
            Some(recurs) if cx.info().worst >= recurs.from => {
                let wait = cx.time("the wait to recur", &recurs.every);
                *state = CaseState::new(state.cursed, cx.now() + wait);
                state.step = Step::Dormant;
                self.impose(state, cx);
                cx.remark(format_args!("is over it, but faces it again in {wait}"));
            }
            _ => cx.end(Ending::Recovered),
        }
    }

    /// A dormant case calls for its first save again.
    pub(super) fn recur(&self, state: &mut CaseState, cx: &mut CaseContext) {
        match cx.check(self.plain_check(state, &cx.view(), "against a relapse")).degree {
            degree if degree.passed() => self.recover(state, cx),
            degree => {
                let arrival = self.arrival(degree, cx.creature());
                self.arrive(self.first_stage(degree), arrival, state, cx);
            }
        }
    }

    pub(super) fn protect(&self, cx: &mut CaseContext) {
        if let Some(lasts) = self.immune_for {
            leave_behind(IMMUNE, 1, "immune to", lasts, cx);
        }
    }
}

pub(super) fn inoculate(cx: &mut CaseContext) {
    leave_behind(INOCULATED, INOCULATION, "inoculated against", Duration::WEEK, cx);
}

/// One of the two kinds of failure, as often as the check gives each.
fn some_failure(check: &CheckSpec, cx: &mut CaseContext) -> Degree {
    let pairs = |degree| (check.chance_of(|it| it.degree == degree) * 400.0).round() as u32;
    let (critical, plain) = (pairs(Degree::CriticalFailure), pairs(Degree::Failure));
    let is_critical = critical > 0 && cx.die(critical + plain) <= critical;
    if is_critical { Degree::CriticalFailure } else { Degree::Failure }
}
