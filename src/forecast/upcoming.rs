//! A save as it will stand when it falls due, which may not be as it would stand now.

use crate::campaign::{Case, Patient, PatientContext, State};
use crate::rules::{DiceOverrides, Event, Next, Ruleset, RunContext};
use crate::time::Duration;

/// Timers that are run in search of the save. Only a cycle of rounds could bring more.
const MOST_STEPS: usize = 500;

/// `next`, with the bonus and DC that its roll will have if nothing is done until then.
///
/// A penalty may run out first, or Con come back, so a copy of the patient is played up to the
/// roll, on the patient's own dice.
pub fn upcoming(state: &State, patient: &Patient, case: &Case, next: &Next) -> Next {
    let mut next = next.clone();
    let Some(test) = &mut next.test else { return next };
    let (mut copy, staff) = (patient.clone(), state.staff(&patient.creature));
    let mut shared =
        RunContext::new(state.now(), state.settings.encounter, DiceOverrides::default());
    let mut px = PatientContext { patient: &mut copy, staff: &staff, shared: &mut shared };
    if next.at - state.now() >= Duration::HOUR {
        px.with_each_case(|rules, state, cx| rules.end_encounter(state, cx));
    }
    for _ in 0..MOST_STEPS {
        let Some(due) = px.patient.next_due().filter(|due| *due <= next.at) else { break };
        px.shared.now = px.shared.now.max(due);
        px.step();
        let lines = px.shared.entries.replace(Vec::new()).unwrap_or_default();
        let mut own = lines.into_iter().filter(|line| line.disease == *case.disease.cause());
        let rolled = own.find_map(|line| match line.event {
            Event::Check(check)
                if check.trial == test.trial && (test.why.is_empty() || check.why == test.why) =>
            {
                Some(check)
            }
            _ => None,
        });
        if let Some(check) = rolled {
            (test.bonus, test.dc) = (check.bonus, check.dc);
            break;
        }
    }
    next
}
