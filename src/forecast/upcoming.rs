//! A save as it will stand when it falls due, which may not be as it would stand now.

use crate::campaign::{Case, Patient, Solo, State};
use crate::rules::{DiceOverrides, Event, Next, RunContext};
use crate::time::Duration;

/// Timers that are run in search of the save. Only a cycle of rounds could bring more.
const MOST_STEPS: u32 = 500;

/// `next`, with the bonus and DC that its roll will have if nothing is done until then.
///
/// A penalty may run out first, or Con come back, so a copy of the patient is played up to the
/// roll, on the patient's own dice.
pub fn upcoming(state: &State, patient: &Patient, case: &Case, next: &Next) -> Next {
    let mut next = next.clone();
    let Some(check) = &mut next.check else { return next };
    let shared = RunContext::new(
        state.settings.game.rules(),
        state.now(),
        state.settings.encounter,
        DiceOverrides::default(),
    );
    let mut staff = state.staff(&patient.creature);
    if next.before_care {
        staff.carer = None;
    }
    let mut copy = Solo::new(patient.clone(), staff, shared);
    if next.at - state.now() >= Duration::HOUR {
        copy.attend(|px| px.with_each_case(|illness, cx| illness.end_encounter(cx)));
    }
    while copy.steps() < MOST_STEPS && copy.step(next.at) {
        let lines = copy.shared().entries.replace(Vec::new()).unwrap_or_default();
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
