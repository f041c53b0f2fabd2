//! The least that a ruleset can be, with one word of each kind. Only the unit tests have it.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::actions;
use crate::creature::{Field, OwnKind};
use crate::params::{Holds, Param};
use crate::rules::{
    ActionRequest, ActionSet, ActionSpec, CardRow, CaseContext, CaseParams, CaseStatus, CaseView,
    Ending, Exposure, Faults, NO_SAVE_YET, Phase, Report, Ruleset, RulesetInfo, Verdict,
    Vocabulary,
};
use crate::time::{Duration, Instant};

const LUNGS: Field =
    Field::own("lungs", "Hiccups that each gulp stills; 1 by default", OwnKind::Bonus);
const GULPS: Param = Param::new("gulps", "gulps of water", Holds::Number(1, 9)).required();

actions! {
    enum Own {
        Water = ActionSpec::treatment("cold-water", "A drink from the far rim").takes(&[GULPS]),
        Hush = ActionSpec::order("hush", "No talking").logged("is hushed", "may talk").verb(),
        Fright = ActionSpec::scene("fright", "got a fright"),
    }
}

/// Hiccups, which grow by one an hour in anyone who talks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Definition {
    hiccups: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseState {
    left: i32,
    next: Instant,
}

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: Vocabulary { actions: &[Own::SPECS], fields: &[LUNGS], ..Vocabulary::NONE },
        exposure: &[Exposure::how(&["ordinary", "laughing"])],
        ..RulesetInfo::new("toy", "Toy", "Hiccups")
    };

    fn validate(&self, faults: &mut Faults) {
        faults.require(self.hiccups > 0, "hiccups", "must be at least 1");
    }

    fn card(&self) -> Vec<CardRow> {
        vec![CardRow::new("Hiccups", self.hiccups)]
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=1
    }

    fn params(&self, _: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        CaseParams::dc(10)
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        cx.catches(exposure)
            .then(|| CaseState { left: self.hiccups, next: cx.now() + Duration::HOUR })
    }

    fn status(&self, _: &CaseState) -> CaseStatus<'_> {
        CaseStatus { stage: 1, phase: Phase::Active, ..CaseStatus::default() }
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        Some(state.next)
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.left += i32::from(!cx.creature().orders.has(Own::Hush));
        state.next = cx.now() + Duration::HOUR;
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.next += by;
    }

    fn save_now(&self, _: &mut CaseState, _: &mut CaseContext) -> Result<(), &'static str> {
        Err(NO_SAVE_YET)
    }

    fn set_stage(&self, _: &mut CaseState, _: u8, _: &mut CaseContext) {}

    fn judge(&self, _: &CaseState, act: &ActionRequest, _: &CaseView) -> Verdict {
        match act.among() {
            Some(Own::Water | Own::Hush) => Verdict::helps("eases them"),
            Some(Own::Fright) => Verdict::helps("ends them"),
            None => Verdict::Unrelated,
        }
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        let lungs = cx.creature().sheet.number(LUNGS).unwrap_or(1);
        state.left -= act.args.number(GULPS).map_or(state.left, |gulps| gulps * lungs);
        if state.left <= 0 {
            cx.end(Ending::Cured);
        }
    }

    fn report(&self, _: &CaseState, _: &CaseView) -> Report {
        Report { track: vec!["hiccups".into()], ..Report::default() }
    }
}
