//! The save that moves a case along its track, and what comes with each one.

use super::{CaseState, Definition, Symptom, Timer};
use crate::creature::{Effect, Hurt, Save, Until};
use crate::dice::Dice;
use crate::games::d35::condition;
use crate::rules::{Attendant, CaseContext, CaseView, CheckKind, CheckSpec, Ending, Outcome};
use crate::time::{Duration, Instant};
use crate::words::Text;

/// The margin by which a save improves the case.
pub(super) const IMPROVES_BY: i32 = 5;
/// What bed rest takes off the DC.
pub(super) const REST_EASES: i32 = 2;

pub(super) const ENTANGLED: Effect = Effect::Condition(condition::ENTANGLED);
pub(super) const DRAWN: Effect = Effect::Note(Text::new_static("compelled to seek the master"));
const DOMINATED: Effect = Effect::Condition(condition::DOMINATED);
const HALF_HEALING: Effect = Effect::WeakCures(2);

/// Worst first, so that the better of two is their maximum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Worse,
    Hold,
    Better,
}

impl Step {
    fn of(kind: &CheckKind, outcome: Outcome) -> Self {
        let natural_20 = *kind == CheckKind::Fort && outcome.natural == Some(20);
        match outcome.passed() {
            false => Self::Worse,
            true if natural_20 || outcome.margin >= IMPROVES_BY => Self::Better,
            true => Self::Hold,
        }
    }
}

impl Symptom {
    /// The effects that it may have laid on a past cycle.
    pub(super) fn leaves(&self) -> &'static [Effect] {
        match self {
            Self::WeakHealing => const { &[HALF_HEALING] },
            Self::Ropes => const { &[ENTANGLED] },
            Self::Compulsion => const { &[DOMINATED, DRAWN] },
            _ => &[],
        }
    }
}

impl CaseState {
    pub(super) fn cycle_length(&self, rules: &Definition) -> Duration {
        rules.near_cycle.filter(|_| self.near).unwrap_or(rules.cycle)
    }

    /// Whether a cycle is long enough for bed rest and a carer to count.
    pub(super) fn allows_nursing(&self, rules: &Definition) -> bool {
        self.cycle_length(rules) > Duration::ROUND
    }

    pub(super) fn skips_cycle(&self) -> bool {
        self.dominated && self.near
    }

    pub(super) fn restart_cycle(&mut self, rules: &Definition, now: Instant) {
        (self.cycled, self.dominated) = (now, false);
        self.agenda.set(Timer::Cycle, now + self.cycle_length(rules));
    }

    /// Changes the length of the cycle under way. Cycles that it makes overdue are not made up.
    pub(super) fn set_near(&mut self, rules: &Definition, near: bool, cx: &mut CaseContext) {
        if std::mem::replace(&mut self.near, near) != near && rules.cycles_at(self.stage) {
            let length = self.cycle_length(rules);
            self.agenda.set(Timer::Cycle, (self.cycled + length).max(cx.now() + Duration::ROUND));
            cx.remark(format_args!("now saves every {length}"));
        }
    }

    pub(super) fn cycle_save(&self, rules: &Definition, view: &CaseView) -> CheckSpec {
        if view.creature.is_resting() && self.allows_nursing(rules) {
            view.save_against(Save::Fort, view.dc() - REST_EASES, "for the cycle, on bed rest")
        } else {
            view.save(Save::Fort, "for the cycle")
        }
    }

    pub(super) fn cycle_care(
        &self,
        rules: &Definition,
        view: &CaseView,
        by: &Attendant,
    ) -> CheckSpec {
        by.heal_check(self.cycle_save(rules, view).dc, "to treat the illness")
    }

    /// The host's save and then the carer's check, of which the better counts.
    fn cycle_tests(
        &self,
        rules: &Definition,
        view: &CaseView,
    ) -> impl Iterator<Item = CheckSpec> + use<> {
        let carer = view.staff.carer.as_ref().filter(|_| self.allows_nursing(rules));
        let care = carer.map(|carer| self.cycle_care(rules, view, carer));
        std::iter::once(self.cycle_save(rules, view)).chain(care)
    }

    /// What a curse and Slow Disease make of a rolled step.
    fn bound(&self, step: Step) -> Step {
        match step {
            Step::Worse if self.slowed => Step::Hold,
            Step::Better if self.cursed => Step::Hold,
            _ => step,
        }
    }

    /// The chance that the next cycle comes out no better than `step`.
    pub(super) fn chance_up_to(&self, step: Step, rules: &Definition, view: &CaseView) -> f64 {
        let chance =
            |check: CheckSpec| check.chance_of(|o| self.bound(Step::of(&check.kind, o)) <= step);
        self.cycle_tests(rules, view).map(chance).product()
    }

    pub(super) fn cycle(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.restart_cycle(rules, cx.now());
        let tests = self.cycle_tests(rules, &cx.view());
        let steps = tests.map(|check| Step::of(&check.kind.clone(), cx.check(check)));
        let rolled = steps.max().unwrap_or(Step::Hold);
        let step = self.bound(rolled);
        let slowed = std::mem::take(&mut self.slowed);
        match step {
            Step::Better => self.improve(rules, Ending::Recovered, cx),
            Step::Worse if self.stage < rules.last_stage() => self.enter(rules, self.stage + 1, cx),
            Step::Hold if rolled == Step::Better => cx.remark("cannot improve under the curse"),
            Step::Hold if rolled == Step::Worse => cx.remark("is kept from worsening by the spell"),
            Step::Hold | Step::Worse => {}
        }
        if slowed && rolled != Step::Worse && !cx.is_over() {
            cx.remark("has used up slow disease");
        }
        self.flare(rules, rules.symptoms(self.stage), step != Step::Worse, cx);
    }

    /// Sets off those of `symptoms` that come with a cycle, whose save was `passed` or not.
    pub(super) fn flare<'a>(
        &mut self,
        rules: &Definition,
        symptoms: impl IntoIterator<Item = &'a Symptom>,
        passed: bool,
        cx: &mut CaseContext,
    ) {
        for symptom in symptoms {
            match symptom {
                _ if cx.is_over() || !rules.cycles_at(self.stage) => return,
                Symptom::Rot => rot(passed, cx),
                Symptom::WeakHealing => {
                    cx.add_effect_for(HALF_HEALING, Duration::ROUND);
                    cx.tell("gets only half of any healing this round");
                }
                Symptom::Ropes => cx.add_effect(ENTANGLED, Until::Cure),
                Symptom::Compulsion => self.compel(rules, cx),
                _ => {}
            }
        }
    }

    fn compel(&mut self, rules: &Definition, cx: &mut CaseContext) {
        if !cx.save(Save::Will, "against the compulsion") {
            self.dominated = self.near;
            let (effect, lasts) =
                if self.near { (DOMINATED, Duration::ROUND) } else { (DRAWN, rules.cycle) };
            cx.add_effect_for(effect, lasts);
        }
    }
}

/// The carrier's challenge rating.
pub(super) fn challenge(view: &CaseView) -> i32 {
    view.info.params.cr.unwrap_or(0).clamp(0, 999)
}

pub(super) fn rot_dice(view: &CaseView) -> Dice {
    Dice::new((challenge(view) / 4).max(1).unsigned_abs(), 6, 0)
}

fn rot(halved: bool, cx: &mut CaseContext) {
    let dice = rot_dice(&cx.view());
    if halved {
        let rolled = cx.roll("the rot, halved by the save", &dice);
        cx.harm_by(Hurt::Hp, (rolled / 2).max(1));
    } else {
        cx.harm(Hurt::Hp, &dice);
    }
}
