//! Exposure, precautions and incubation.

use super::actions::Treatment;
use super::{CaseState, Definition, Share, Stage, Strain, Timer};
use crate::creature::{Ability, Creature, Effect, Immunity};
use crate::dice::Dice;
use crate::params::{Arg, Holds, Param};
use crate::rules::{
    ActionRequest, Attendant, CaseContext, CaseView, CheckSpec, CreatureContext, Exposure, Manner,
    Tone, Verdict,
};
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::Word;

const CARRIER_DICE: Dice = Dice::new(2, 100, 0);
const CARRIER_ROLL: i32 = 200;
const RESISTANCE: i32 = 2;
/// The tokens of one who follows a healer's advice, and of the healer who gave it.
const ADVISED: Word = Word("advised");
const ADVISER: Word = Word("adviser");
/// Where the one Heal roll for everyone advised is kept.
const ADVICE: Param = Param::new("advice", "Heal total", Holds::BONUS);

pub fn expose(rules: &Definition, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
    let (strain, dc) = (Strain::of(&cx.view()), cx.dc());
    let meet = |cx: &mut CaseContext| cx.remark(format_args!("meets strain {strain}, at DC {dc}"));
    // Only a strain that has just been rolled is news.
    if exposure.variety.or(rules.strain).is_some() {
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
    let mut check = with_resistance(view.exposure_save(exposure), &view);
    check.dc = dc;
    cx.check(check.plus("prophylaxis", precautions)).passed()
}

pub fn judge_advice(act: &ActionRequest, creature: &Creature) -> Verdict {
    match (act.among(), &act.by) {
        _ if !creature.is_alive() => Verdict::Unrelated,
        (Some(Treatment::Prophylaxis), None) => Verdict::unfit("needs by=NAME or heal=N"),
        (Some(Treatment::Prophylaxis), _) => {
            Verdict::fits(Tone::Neutral, "a week's bonus against Virulence diseases")
        }
        _ => Verdict::Unrelated,
    }
}

/// The roll's DC depends on the strain, so it is judged only at an exposure.
pub fn advise(act: &mut ActionRequest, cx: &mut CreatureContext) {
    let (Some(Treatment::Prophylaxis), Some(healer)) = (act.among(), &act.by) else { return };
    let total =
        act.args.number(ADVICE).unwrap_or_else(|| cx.roll("Heal", &Dice::new(1, 20, healer.heal)));
    let token = match healer.is(cx.creature()) {
        true => {
            Effect::Token(ADVISER, total, text!("takes a healer's own precautions (Heal {total})"))
        }
        false => {
            Effect::Token(ADVISED, total, text!("follows a healer's precautions (Heal {total})"))
        }
    };
    cx.lift(|old| matches!(old.effect, Effect::Token(ADVISED | ADVISER, ..)));
    cx.add_effect_for(token, Duration::WEEK);
    act.args = std::mem::take(&mut act.args).with(ADVICE, Arg::Number(total));
}

/// The best of the advice that the creature follows. A carer's own is rolled afresh each day.
fn precautions(manner: Manner, cx: &mut CaseContext) -> i32 {
    let (dc, wis) = (Strain::of(&cx.view()).prophylaxis_dc(), cx.creature().modifier(Ability::Wis));
    let today = (manner == Manner::TENDING)
        .then(|| cx.check(Attendant::of(cx.creature()).heal_check(dc, "to take precautions")))
        .map(|outcome| (outcome.margin, wis));
    let standing = cx.creature().effects().filter_map(|effect| match effect {
        Effect::Token(ADVISED, total, _) => Some((total - dc, 0)),
        Effect::Token(ADVISER, total, _) if today.is_none() => Some((total - dc, wis)),
        _ => None,
    });
    let sound = standing.chain(today).filter(|(margin, _)| *margin >= 0);
    sound.map(|(margin, wis)| margin + wis).max().unwrap_or(0)
}

/// Whether a past bout of this disease has left something that is `wanted`.
pub fn has_immunity(view: &CaseView, wanted: impl Fn(Immunity) -> bool) -> bool {
    view.cause.iter().any(|disease| view.creature.immunities_to(disease).any(&wanted))
}

pub fn with_resistance(check: CheckSpec, view: &CaseView) -> CheckSpec {
    let resistance = Immunity::Resistance(Strain::of(view).into());
    let resists = has_immunity(view, |immunity| immunity == resistance);
    check.plus("resistance to the strain", if resists { RESISTANCE } else { 0 })
}

pub fn half(span: Duration) -> Duration {
    Duration::from_seconds(span.seconds() / 2)
}

impl CaseState {
    pub(super) fn move_onset(&mut self, rules: &Definition, to: Instant, cx: &CaseContext) -> bool {
        let since = cx.info().since;
        let contagious = match rules.contagion().incubation {
            Share::Half => cx.now().max(since + half(to - since)),
            Share::Whole | Share::Never => to,
        };
        self.agenda.shift(Timer::ContagionBegins, contagious);
        self.agenda.shift(Timer::Onset, to)
    }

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
