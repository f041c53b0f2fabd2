//! What a healer does in each stage, for better and for worse.

use super::actions::Order;
use super::infection::{has_immunity, resists};
use super::recovery::undo_lasting_loss;
use super::{CaseState, Definition, Strain, harm};
use crate::creature::{Hurt, Immunity};
use crate::dice::{Dice, RollMode};
use crate::rules::{Attendant, CaseContext, CaseView, CheckSpec, Exposure, Healing, Outcome};

/// A miss by this much does harm.
const BOTCH: i32 = 10;
const RECOVERY_DC: i32 = 10;
const D6: Dice = Dice::d(6);
const D20: Dice = Dice::d(20);

/// How the carer's roll went on an active day.
#[derive(Debug, Clone, Copy, Default)]
pub struct Care {
    pub helped: bool,
    pub botched: bool,
}

/// Where a carer's spare skill goes on an active day.
enum Focus {
    Wounds,
    Abilities,
    Days,
}

/// What care in recovery is meant to mend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    HitPoints,
    Weakness,
}

/// Healers who treat themselves take the worse of two rolls.
pub fn heal_check(healer: &Attendant, view: &CaseView, dc: i32, why: &'static str) -> CheckSpec {
    healer
        .heal_check(dc, why)
        .rolled(RollMode { disadvantage: healer.is(view.creature), ..RollMode::PLAIN })
}

pub fn incubation_check(healer: &Attendant, view: &CaseView) -> CheckSpec {
    heal_check(healer, view, Strain::of(view).incubation_care_dc(), "to head off the illness")
}

pub fn daily_check(healer: &Attendant, view: &CaseView) -> CheckSpec {
    heal_check(healer, view, view.dc(), "to treat the illness")
}

pub fn is_botch(outcome: Outcome) -> bool {
    outcome.margin <= -BOTCH
}

/// In recovery, and only there, a natural 20 or 1 decides a Heal check.
pub fn speeds_recovery(outcome: Outcome) -> bool {
    outcome.natural == Some(20) || outcome.passed() && outcome.natural != Some(1)
}

pub fn can_relapse(view: &CaseView) -> bool {
    !has_immunity(view, |immunity| match immunity {
        Immunity::Lifelong | Immunity::Complete => true,
        Immunity::Variety(strain) => Strain::new(strain) == Strain::of(view),
        Immunity::Resistance(_) => false,
    })
}

/// The damage and the weakness from a natural 1 that missed by `miss` before it imploded.
fn implode(mut miss: i32, cx: &mut CaseContext) -> (i32, i32) {
    loop {
        let face = cx.roll("the implosion", &D20);
        miss += face;
        if face < 20 {
            break;
        }
    }
    match miss {
        1.. => (miss, miss),
        _ => (cx.roll("the damage", &D20), cx.roll("the weakness", &D20)),
    }
}

impl CaseState {
    /// The carer, unless that is the patient in a coma.
    pub(super) fn carer<'a>(&self, view: &CaseView<'a>) -> Option<&'a Attendant> {
        let able = |carer: &&Attendant| !(self.mind.is_comatose() && carer.is(view.creature));
        view.staff.carer.as_ref().filter(able)
    }

    pub(super) fn treat_early(&mut self, healer: &Attendant, cx: &mut CaseContext) {
        let margin = cx.check(incubation_check(healer, &cx.view())).margin;
        self.edge.early_care = Some(margin.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        cx.remark(format_args!("will have {margin:+} on the first save"));
    }

    /// The roll that the carer will make today, which takes a resting patient.
    pub(super) fn carers_check(&self, view: &CaseView) -> Option<CheckSpec> {
        self.carer(view).filter(|_| self.rests(view)).map(|carer| daily_check(carer, view))
    }

    pub(super) fn attend(&self, cx: &mut CaseContext) -> Care {
        self.carers_check(&cx.view()).map_or(Care::default(), |check| {
            let outcome = cx.check(check);
            Care { helped: outcome.passed(), botched: is_botch(outcome) }
        })
    }

    pub(super) fn botch(&mut self, cx: &mut CaseContext) {
        self.shift_countdown(1, "a botched treatment", cx);
        harm::wound(cx.roll("the botch", &D6), cx);
    }

    /// For a day when patient and healer both passed. A focus with nothing to mend is passed over.
    pub(super) fn use_spare_skill(&mut self, cx: &mut CaseContext) {
        self.edge.synergy = true;
        let view = cx.view();
        let (sickness, sapped) = (harm::sickness(&view), harm::ability_damage(&view) > 0);
        let focus = |order| view.creature.orders.has(order);
        let choices = [
            (Focus::Days, focus(Order::FocusDays)),
            (Focus::Wounds, focus(Order::FocusWounds) && sickness > 0),
            (Focus::Abilities, focus(Order::FocusAbilities) && sapped),
            (Focus::Wounds, 2 * sickness >= view.creature.max_hp()),
            (Focus::Abilities, sapped),
        ];
        match choices.into_iter().find(|(_, called_for)| *called_for) {
            Some((Focus::Wounds, _)) => {
                let points = cx.roll("the healer's care", &D6);
                cx.heal_own(Hurt::Sickness, points);
            }
            Some((Focus::Abilities, _)) => _ = harm::mend_abilities(1, cx),
            Some((Focus::Days, _)) | None => self.shift_countdown(-1, "the healer's care", cx),
        }
    }

    /// What raises the DC of care in recovery: ability damage, disease damage per level, weakness.
    fn frailty(&self, view: &CaseView) -> [i32; 3] {
        let per_level = harm::sickness(view) / view.creature.sheet.level();
        [harm::ability_damage(view), per_level, self.weakness.get()]
    }

    pub(super) fn recovery_check(&self, healer: &Attendant, view: &CaseView) -> CheckSpec {
        let dc = RECOVERY_DC + self.frailty(view).iter().sum::<i32>();
        heal_check(healer, view, dc, "to speed recovery")
    }

    pub(super) fn treat_late(
        &mut self,
        rules: &Definition,
        healer: &Attendant,
        aim: Aim,
        cx: &mut CaseContext,
    ) {
        self.convalescence.treated = true;
        let [abilities, hp, weakness] = self.frailty(&cx.view());
        cx.fold(|cx| {
            cx.remark(format_args!(
                "needs DC {RECOVERY_DC}, +{abilities} for ability damage, \
                 +{hp} for disease damage per level, +{weakness} for weakness"
            ));
        });
        let outcome = cx.check(self.recovery_check(healer, &cx.view()));
        if speeds_recovery(outcome) {
            return self.speed_recovery(aim, outcome.natural == Some(20), cx);
        }
        let miss = -outcome.margin;
        let (damage, weakness) = if outcome.natural == Some(1) {
            cx.remark("suffers a critical failure of care");
            implode(miss, cx)
        } else {
            (miss / 2, miss - miss / 2)
        };
        harm::wound(damage, cx);
        if cx.is_over() {
            return;
        }
        self.shift_weakness(weakness, "the failed care", cx);
        self.feel(cx);
        if can_relapse(&cx.view()) {
            self.risk_relapse(rules, cx);
        }
    }

    fn speed_recovery(&mut self, aim: Aim, critical: bool, cx: &mut CaseContext) {
        if critical {
            cx.remark("has a critical success of care");
            if !undo_lasting_loss(cx) {
                harm::mend_abilities(1, cx);
            }
        }
        if critical || aim == Aim::HitPoints {
            let points = cx.roll("hit points", &D6);
            cx.heal_hp(points, Healing::Cure);
        }
        if critical || aim == Aim::Weakness {
            self.shift_weakness(-cx.roll("strength", &D6), "the healer's care", cx);
        }
    }

    fn risk_relapse(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let strain = Strain::of(&cx.view());
        let weakened = strain.weakened();
        let dc = (cx.dc() - strain.number() + weakened.number()).max(1);
        if !resists(&Exposure::default(), dc, cx) {
            cx.change_params(|params| (params.variety, params.dc) = (Some(weakened.into()), dc));
            cx.remark(format_args!("relapses, with strain {weakened} at DC {dc}"));
            self.fall_ill(rules, cx);
        }
    }
}
