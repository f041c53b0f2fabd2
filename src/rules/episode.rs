//! Fits of trembling brought on by strain, which more than one ruleset uses.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CaseContext, CaseView, CheckSpec, Faults, Tone, Verdict};
use crate::creature::{Condition, Effect, Roll, Save, Until};
use crate::text;
use crate::time::{Duration, Span};
use crate::words::{Text, is_default};

const SPENT: Effect = Effect::Modifier(Roll::All, -4);
const SEIZED: Effect = Effect::Modifier(Roll::All, -10);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Episode {
    lasts: Span,
    /// To Dex checks, Dex skills and Reflex saves.
    #[serde(default, skip_serializing_if = "is_default")]
    penalty: i32,
    /// The rest that ends the penalty.
    rest: Duration,
    /// With a Fort DC it is a severe fit, whose penalty outlasts it.
    #[serde(default, skip_serializing_if = "is_default")]
    dc: Option<i32>,
}

impl Episode {
    pub fn validate(&self, faults: &mut Faults) {
        faults.range("penalty", self.penalty, -99..=0);
        faults.dc("dc", self.dc.unwrap_or(1));
    }

    fn check(&self, view: &CaseView) -> Option<CheckSpec> {
        self.dc.map(|dc| view.save_against(Save::Fort, dc, "to ride out the fit"))
    }

    pub fn judge(&self, view: &CaseView) -> Verdict {
        let verdict = Verdict::fits(Tone::Harms, text!("a fit of {}", self.lasts));
        match self.check(view) {
            Some(check) => verdict.on(&check),
            None => verdict,
        }
    }

    pub fn strike(&self, cx: &mut CaseContext) {
        let mut lasts = cx.time("the fit", &self.lasts);
        let outcome = self.check(&cx.view()).map(|check| cx.check(check));
        let failed = outcome.filter(|outcome| !outcome.passed());
        let seizure = failed.is_some_and(|outcome| outcome.margin < -5);
        if failed.is_some() && !seizure {
            lasts = lasts * 2;
        }
        let (now, over) = (cx.now(), cx.now() + lasts);
        let rested = |needs| Until::rested(over, needs);
        let until = match self.dc {
            Some(_) => rested(self.rest),
            None => Until::Rested { from: now, needs: self.rest, latest: over },
        };
        cx.tell(if seizure { "falls in a seizure" } else { "has a fit of trembling" });
        cx.remark(format_args!("is in the fit for {lasts}"));
        if self.penalty != 0 {
            cx.add_effect(
                Effect::Skill(Text::new_static("Dex checks and skills"), self.penalty),
                until,
            );
            cx.add_effect(Effect::Modifier(Roll::Reflex, self.penalty), until);
        }
        if seizure {
            cx.lift_own(|active| active.effect == SPENT);
            cx.add_effect_for(Effect::Condition(Condition::new("prone")), lasts);
            cx.add_effect_for(Effect::Note(Text::new_static("can take no actions")), lasts);
            cx.add_effect(SEIZED, rested(Duration::HOUR));
        } else if failed.is_some() {
            // The fit's own exhaustion, whose whole cost is the -4 below.
            cx.add_effect(
                Effect::Label(Condition::new("exhausted")),
                rested(Duration::minutes(30)),
            );
            if !cx.creature().has(&SEIZED) {
                cx.add_effect(SPENT, rested(Duration::minutes(30)));
            }
        }
    }
}

impl Display for Episode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lasts, penalty, rest, dc } = self;
        let trigger = if dc.is_some() { "Any strain or spellcasting" } else { "Real stress" };
        write!(f, "{trigger} brings a fit of {lasts}")?;
        if *penalty != 0 {
            let ends = if dc.is_some() { "until" } else { "cut short by" };
            write!(f, ": {penalty} Dex checks, Dex skills and Reflex, {ends} {rest} of rest")?;
        }
        match dc {
            Some(dc) => write!(
                f,
                ". Fort DC {dc}, or it lasts twice as long and leaves the victim exhausted, with \
                 -4 to every roll before a half hour's rest; missed by 6 or more, a seizure and -10 \
                 until an hour of rest."
            ),
            None => f.write_str("."),
        }
    }
}
