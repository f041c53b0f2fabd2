//! Medicine, elixirs and the knife.

use super::definition::{Definition, Operation};
use super::saving::level;
use super::stage::mark;
use super::state::{CaseState, Step, Treated};
use crate::creature::{Effect, Hurt};
use crate::dice::Degree;
use crate::games::pf2::remedy::{self, Antiplague};
use crate::games::pf2::{Feat, dying};
use crate::rules::{ActionRequest, Attendant, CaseContext, CaseView, CheckSpec, Ending, Verdict};
use crate::time::Duration;
use crate::words::Text;

const TREATMENT_TAKES: Duration = Duration::minutes(8 * 60);
/// The highest level of disease that major antiplague can cure.
const MAJOR_ANTIPLAGUE_CURES: i32 = 14;

const NEEDS_A_HEALER: &str = "needs a healer: by=NAME or heal=N";
pub(super) const CURSE_FIRST: &str = "fails until cleanse affliction of rank 4 lifts the curse";

impl CaseState {
    fn has_time_for_treatment(&self) -> bool {
        match self.step {
            Step::Stage(_, length) => length >= TREATMENT_TAKES,
            Step::Onset(..) => true,
            Step::Dormant => false,
        }
    }

    pub(super) fn awaits_treatment(&self) -> bool {
        self.treated.is_none() && self.has_time_for_treatment()
    }

    pub(super) fn judge_treatment(&self, act: &ActionRequest, view: &CaseView) -> Verdict {
        match &act.by {
            _ if self.step == Step::Dormant => Verdict::Unrelated,
            _ if self.treated.is_some() => Verdict::unfit("has been tried since the last save"),
            _ if !self.has_time_for_treatment() => {
                Verdict::unfit("takes 8 hours, and this stage is shorter")
            }
            None => Verdict::unfit(NEEDS_A_HEALER),
            Some(healer) => Verdict::helps("+2 or +4 to the next save")
                .on(&remedy::treat_disease(healer, view.dc())),
        }
    }

    pub(super) fn treat(&mut self, healer: &Attendant, cx: &mut CaseContext) {
        let degree = cx.check(remedy::treat_disease(healer, cx.dc())).degree;
        let robust = degree.passed()
            && (Feat::RobustRecovery.of_helper(healer) || Feat::RobustRecovery.of(cx.creature()));
        let bonus = match degree {
            Degree::CriticalSuccess => 4,
            Degree::Success if robust => 4,
            Degree::Success => 2,
            Degree::Failure => 0,
            Degree::CriticalFailure => -2,
        };
        self.treated = Some(Treated { bonus, robust });
        self.inoculated |= degree.passed() && Feat::Inoculation.of_helper(healer);
    }

    pub(super) fn judge_medic(&self, act: &ActionRequest, view: &CaseView) -> Verdict {
        match &act.by {
            None => Verdict::unfit(NEEDS_A_HEALER),
            Some(healer) if healer.creature().is_some_and(|it| !Feat::LegendaryMedic.of(it)) => {
                Verdict::unfit("needs legendary-medic among the healer's feats")
            }
            _ if self.cursed => Verdict::unfit(CURSE_FIRST),
            _ if self.attended.is_some_and(|at| view.now - at < Duration::DAY) => {
                Verdict::unfit("can be tried only once a day")
            }
            Some(healer) => Verdict::helps("cures").on(&cure_check(healer, view.dc())),
        }
    }

    pub(super) fn attend(&mut self, healer: &Attendant, cx: &mut CaseContext) {
        self.attended = Some(cx.now());
        if cx.check(cure_check(healer, cx.dc())).passed() {
            cx.end(Ending::Cured);
        }
    }
}

fn cure_check(healer: &Attendant, dc: i32) -> CheckSpec {
    remedy::medicine(healer, dc, "to cure")
}

impl Definition {
    /// A carer treats the patient before each save, unless someone already has.
    pub(super) fn standing_care(&self, state: &mut CaseState, cx: &mut CaseContext) {
        if let Some(carer) = &cx.staff.carer
            && state.awaits_treatment()
        {
            state.treat(carer, cx);
        }
    }

    /// Any dose that cannot cure this case is the game's to give.
    pub(super) fn judge_antiplague(
        &self,
        state: &CaseState,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Verdict {
        let cures = Antiplague::of(&act.args) == Antiplague::Major
            && level(view) <= MAJOR_ANTIPLAGUE_CURES
            && !state.cursed
            && remedy::can_swallow(view.creature);
        if !cures {
            return Verdict::Unrelated;
        }
        let mut dosed = view.creature.clone();
        dosed.active_effects.push(Antiplague::Major.dose(view.now));
        let check = self.plain_check(state, &CaseView { creature: &dosed, ..*view }, "");
        Verdict::helps("a save at once, which cures").on(&check)
    }

    pub(super) fn major_antiplague(&self, state: &mut CaseState, cx: &mut CaseContext) {
        Antiplague::Major.drink(cx);
        let check = self.plain_check(state, &cx.view(), "to be cured");
        state.treated = None;
        if cx.check(check).passed() {
            cx.end(Ending::Cured);
        }
    }

    pub(super) fn judge_amputation(&self, state: &CaseState) -> Verdict {
        match self.operation {
            Some(Operation::Amputation { .. }) if state.cursed => Verdict::unfit(CURSE_FIRST),
            Some(Operation::Amputation { before: None }) => {
                Verdict::helps("cures, at the cost of a limb")
            }
            Some(Operation::Amputation { before: Some(late) }) if state.stage() < late => {
                Verdict::helps_before(late, "cures")
            }
            Some(Operation::Amputation { .. }) => Verdict::unfit("comes too late"),
            _ => Verdict::Unrelated,
        }
    }

    pub(super) fn judge_surgery(&self, state: &CaseState, act: &ActionRequest) -> Verdict {
        match (&self.operation, &act.by) {
            (Some(Operation::Surgery { .. }), _) if state.cursed => Verdict::unfit(CURSE_FIRST),
            (Some(Operation::Surgery { .. }), None) => Verdict::unfit(NEEDS_A_HEALER),
            (Some(Operation::Surgery { dc, damage }), Some(surgeon)) => {
                Verdict::helps(crate::text!("cures, and deals {damage}"))
                    .on(&cure_check(surgeon, *dc))
            }
            _ => Verdict::Unrelated,
        }
    }

    pub(super) fn operate(&self, surgeon: Option<&Attendant>, cx: &mut CaseContext) {
        match (&self.operation, surgeon) {
            (Some(Operation::Amputation { .. }), _) => {
                mark(Effect::Note(Text::new_static("has lost a limb")), cx);
                cx.end(Ending::Cured);
            }
            (Some(Operation::Surgery { dc, damage }), Some(surgeon)) => {
                let cures = cx.check(cure_check(surgeon, *dc)).passed();
                cx.harm(Hurt::Hp, damage);
                dying::roll_out(cx);
                if cures {
                    cx.end(Ending::Cured);
                }
            }
            _ => {}
        }
    }
}
