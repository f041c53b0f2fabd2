//! A save as it will stand when it falls due, which may not be as it would stand now.

use crate::campaign::{Case, Patient, PatientContext, State};
use crate::rules::{DiceOverrides, Event, Next, RunContext};
use crate::time::Duration;

/// Timers that are run in search of the save. Only a cycle of rounds could bring more.
const MOST_STEPS: usize = 500;

/// `next`, with the bonus and DC that its roll will have if nothing is done until then.
///
/// A penalty may run out first, or Con come back, so a copy of the patient is played up to the
/// roll, on the patient's own dice.
pub fn upcoming(state: &State, patient: &Patient, case: &Case, next: &Next) -> Next {
    let mut next = next.clone();
    let Some(check) = &mut next.check else { return next };
    let (mut copy, staff) = (patient.clone(), state.staff(&patient.creature));
    let mut shared = RunContext::new(
        state.settings.game.rules(),
        state.now(),
        state.settings.encounter,
        DiceOverrides::default(),
    );
    let mut px = PatientContext::new(&mut copy, &staff, &mut shared);
    if next.at - state.now() >= Duration::HOUR {
        px.with_each_case(|illness, cx| illness.end_encounter(cx));
    }
    for _ in 0..MOST_STEPS {
        let Some(due) = px.patient.next_due().filter(|due| *due <= next.at) else { break };
        px.shared.now = px.shared.now.max(due);
        px.step();
        let lines = px.shared.entries.replace(Vec::new()).unwrap_or_default();
        let mut own = lines.into_iter().filter(|line| line.disease == *case.disease.cause());
        let rolled = own.find_map(|line| match line.event {
            Event::Check(rolled)
                if rolled.kind == check.kind
                    && (check.why.is_empty() || rolled.why == check.why) =>
            {
                Some(rolled)
            }
            _ => None,
        });
        if let Some(rolled) = rolled {
            (check.bonus, check.dc) = (rolled.bonus, rolled.dc);
            break;
        }
    }
    next
}
