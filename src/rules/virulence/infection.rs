//! Exposure, precautions and incubation.

use super::{CaseState, Definition, Share, Stage, Strain, Timer};
use crate::creature::{Ability, Effect, Immunity};
use crate::dice::Dice;
use crate::rules::{Attendant, CaseContext, CaseView, CheckSpec, Exposure, Manner};
use crate::time::Duration;

const CARRIER_DICE: Dice = Dice::new(2, 100, 0);
const CARRIER_ROLL: i32 = 200;
const RESISTANCE: i32 = 2;

pub fn expose(rules: &Definition, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
    let (strain, dc) = (Strain::of(&cx.view()), cx.dc());
    let meet = |cx: &mut CaseContext| cx.remark(format_args!("meets strain {strain}, at DC {dc}"));
    // Only a strain that has just been rolled is news.
    if exposure.strain.or(rules.strain).is_some() {
        cx.fold(meet)
    } else {
        meet(cx)
    }
    if !exposure.forced && resists(exposure, dc, cx) {
        return None;
    }
    let mut state = CaseState::default();
    let carries = exposure.stage.is_none()
        && cx.fold(|cx| cx.roll("the chance to be a carrier", &CARRIER_DICE)) == CARRIER_ROLL;
    cx.infected();
    if exposure.stage.is_some() {
        state.fall_ill(rules, cx);
    } else if carries {
        state.stage = Stage::Carrier;
        cx.remark("is a carrier, and will never fall ill of it");
        state.set_contagious(rules.spreads(), cx);
    } else {
        state.incubate(rules, cx);
    }
    Some(state)
}

/// Rolls the save against catching it, with every precaution counted.
pub fn resists(exposure: &Exposure, dc: i32, cx: &mut CaseContext) -> bool {
    let precautions = precautions(exposure.manner, cx);
    let view = cx.view();
    let mut test = with_resistance(view.exposure_save(exposure), &view);
    test.dc = dc;
    cx.check(test.plus("prophylaxis", precautions)).passed
}

/// The best of the advice that the creature follows. A carer's own is rolled afresh each day.
fn precautions(manner: Manner, cx: &mut CaseContext) -> i32 {
    let (dc, wis) = (Strain::of(&cx.view()).prophylaxis_dc(), cx.creature.modifier(Ability::Wis));
    let today = (manner == Manner::Tending)
        .then(|| cx.check(Attendant::of(cx.creature).heal_check(dc, "to take precautions")))
        .map(|outcome| (outcome.margin, wis));
    let standing = cx.creature.effects().filter_map(|effect| match effect {
        Effect::Advised(total) => Some((total - dc, 0)),
        Effect::Adviser(total) if today.is_none() => Some((total - dc, wis)),
        _ => None,
    });
    let sound = standing.chain(today).filter(|(margin, _)| *margin >= 0);
    sound.map(|(margin, wis)| margin + wis).max().unwrap_or(0)
}

/// Whether a past bout of this disease has left something that is `wanted`.
pub fn has_immunity(view: &CaseView, wanted: impl Fn(Immunity) -> bool) -> bool {
    view.cause.iter().any(|disease| view.creature.immunities_to(disease).any(&wanted))
}

pub fn with_resistance(test: CheckSpec, view: &CaseView) -> CheckSpec {
    let resistance = Immunity::Resistance(Strain::of(view).into());
    let resists = has_immunity(view, |immunity| immunity == resistance);
    test.plus("resistance to the strain", if resists { RESISTANCE } else { 0 })
}

pub fn half(span: Duration) -> Duration {
    Duration::from_seconds(span.seconds() / 2)
}

impl CaseState {
    fn incubate(&mut self, rules: &Definition, cx: &mut CaseContext) {
        let length = cx.time("incubation", &rules.incubation);
        self.wait(Timer::Onset, length, cx);
        match (rules.contagion().incubation, rules.contagion().active) {
            (Share::Whole, _) => self.set_contagious(true, cx),
            (Share::Half, _) => self.wait(Timer::ContagionBegins, half(length), cx),
            (Share::Never, Share::Never) => {}
            // Timed apart from the onset, since cures put off one and not the other.
            (Share::Never, _) => self.wait(Timer::ContagionBegins, length, cx),
        }
    }
}
