//! Cures by knife, fire, poison or an unlikely spell.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CaseState;
use super::actions::Treatment;
use crate::creature::{Effect, Energy, Hurt, Lift, Until};
use crate::dice::Dice;
use crate::rules::{
    ActionId, ActionRequest, ActionSet, CaseContext, CaseView, CheckSpec, Ending, Faults, Verdict,
};
use crate::text;
use crate::time::Duration;
use crate::words::{Text, Word, is_default, spaced};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum OtherCure {
    /// A Heal check takes out one parasite, and deals the damage whether it passes or not.
    Surgery {
        dc: i32,
        damage: Dice,
        /// The damage is for each round since it was caught.
        #[serde(default, skip_serializing_if = "is_default")]
        each_round: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        takes: Option<Duration>,
    },
    Flame {
        damage: Dice,
        /// How soon after it is caught it must be done.
        #[serde(default, skip_serializing_if = "is_default")]
        within: Option<Duration>,
    },
    Amputation,
    /// Each dose adds so many chances in a hundred.
    Arsenic(u8),
    Spell(Word),
}

impl OtherCure {
    pub(super) fn action(&self) -> ActionId {
        match self {
            Self::Surgery { .. } => Treatment::Extraction.spec().id,
            Self::Flame { .. } => Treatment::Flame.spec().id,
            Self::Amputation => Treatment::Amputation.spec().id,
            Self::Arsenic(_) => Treatment::Arsenic.spec().id,
            Self::Spell(word) => ActionId::Cast(*word),
        }
    }

    pub(super) fn validate(&self, field: &str, faults: &mut Faults) {
        match self {
            Self::Surgery { dc, .. } => faults.dc(field, *dc),
            Self::Arsenic(percent) => faults.range(field, (*percent).into(), 1..=100),
            Self::Spell(_) => faults.action(field, self.action()),
            Self::Flame { .. } | Self::Amputation => {}
        }
    }

    pub(super) fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        match self {
            Self::Surgery { dc, damage, each_round, .. } => {
                let Some(check) = surgery(state, *dc, act, view) else {
                    return Verdict::unfit("needs someone to make the Heal check");
                };
                let does = if state.parasites > 1 { "takes one out" } else { "cures" };
                let each = if *each_round { " a round so far" } else { "" };
                Verdict::helps(text!("{does}; {damage} damage{each}")).on(&check)
            }
            Self::Flame { within: Some(within), .. } if view.now - view.info.since > *within => {
                Verdict::unfit(text!("comes too late: it works only within {within}"))
            }
            Self::Flame { damage, .. } => Verdict::helps(text!("cures; {damage} fire damage")),
            Self::Amputation => Verdict::helps("cures, at the cost of the limb"),
            Self::Arsenic(percent) => {
                let chance = f64::from(state.care.arsenic.saturating_add(*percent)) / 100.0;
                Verdict::helps("may cure; the poison is yours to roll").with_chance(chance.min(1.0))
            }
            Self::Spell(_) => Verdict::helps("cures"),
        }
    }

    pub(super) fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        let cured = match self {
            Self::Surgery { dc, damage, each_round, .. } => {
                let check = surgery(state, *dc, act, &cx.view());
                let passed = check.is_some_and(|check| cx.check(check).passed());
                let rounds = (cx.now() - cx.info().since).seconds() / Duration::ROUND.seconds();
                for _ in 0..if *each_round { rounds.clamp(1, 100) } else { 1 } {
                    cx.harm(Hurt::Hp, damage);
                }
                if passed && state.parasites > 1 {
                    state.parasites -= 1;
                    return cx.tell("has one of them cut out");
                }
                passed
            }
            Self::Flame { damage, .. } => {
                let dealt = cx.roll("the burn", damage);
                cx.hit(Energy::Fire, dealt);
                true
            }
            Self::Amputation => {
                let lost = Effect::Note(Text::new_static("has lost a limb"));
                cx.add_effect(lost, Until::Lifted(Lift::Regenerate));
                true
            }
            Self::Arsenic(percent) => {
                state.care.arsenic = state.care.arsenic.saturating_add(*percent);
                cx.roll("the chance of a cure", &Dice::d(100)) <= state.care.arsenic.into()
            }
            Self::Spell(_) => true,
        };
        if cured {
            cx.end(Ending::Cured);
        }
    }
}

fn surgery(state: &CaseState, dc: i32, act: &ActionRequest, view: &CaseView) -> Option<CheckSpec> {
    Some(state.care.heal_check(act.by.as_ref()?, dc, "to cut it out", view))
}

impl Display for OtherCure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Surgery { dc, damage, each_round, takes } => {
                write!(f, "Extraction, Heal DC {dc}")?;
                takes.iter().try_for_each(|takes| write!(f, " and {takes}"))?;
                let each = if *each_round { " for each round so far" } else { "" };
                write!(f, ": {damage} damage{each}, pass or fail.")
            }
            Self::Flame { damage, within: None } => write!(f, "Flame: {damage} damage."),
            Self::Flame { damage, within: Some(within) } => {
                write!(f, "Flame, within {within}: {damage} damage.")
            }
            Self::Amputation => f.write_str("Cutting off the limb."),
            Self::Arsenic(percent) => write!(f, "Arsenic: each dose survived adds {percent}%."),
            Self::Spell(word) => write!(f, "The spell {}.", spaced(word)),
        }
    }
}
