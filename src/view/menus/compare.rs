//! The ways that a case could be handled, each ready to forecast and to adopt.

use strum::VariantArray;

use super::Subject;
use crate::campaign::{Case, Command, CreatureCommand, Order, Patient, State};
use crate::creature::{Regimen, Routine};
use crate::forecast::Scenario;
use crate::rules::{Act, Measure, Tone, Treatment, Verdict};
use crate::words::spaced;

const CARERS: usize = 4;

#[derive(Debug, Clone)]
pub struct Plan {
    pub label: String,
    pub scenario: Scenario,
    /// What adopts it.
    pub commands: Vec<Command>,
}

pub fn plans(state: &State, patient: &Patient, case: &Case) -> Vec<Plan> {
    let (id, orders) = (patient.creature.id, &patient.creature.orders);
    let subject = Subject::new(state, &[id]);
    let now = Scenario::running(state, patient, case.disease.id());
    let ordered = |label: String, orders: &[Order]| Plan {
        label,
        scenario: orders
            .iter()
            .fold(now.clone(), |scenario, order| scenario.ordering(*order, state)),
        commands: orders
            .iter()
            .map(|order| Command::to([id], CreatureCommand::Order(*order)))
            .collect(),
    };
    let helps = |measure, by| matches!(subject.verdict(measure, by), Verdict::Fits(offer) if offer.tone <= Tone::Neutral);

    let mut plans = vec![ordered("as now".into(), &[])];
    let rest = Vec::from_iter((!patient.creature.is_resting()).then_some(Order::Rest(true)));
    plans.extend(rest.first().map(|_| ordered("bed rest".into(), &rest)));
    // Most rulesets let a carer help only a patient in bed.
    let in_bed = if rest.is_empty() { "" } else { "bed rest and " };
    for carer in subject.healers(CARERS, |healer| healer.heal) {
        if orders.carer != Some(carer) && helps(Measure::Care, Some(carer)) {
            let label = format!("{in_bed}care by {}", state.helper_name(carer));
            plans.push(ordered(label, &[&rest[..], &[Order::Care(Some(carer))]].concat()));
        }
    }
    plans.extend(orders.carer.map(|_| ordered("no carer".into(), &[Order::Care(None)])));
    if subject.takes_a_course() {
        for doctor in subject.healers(CARERS, |doctor| doctor.medicine) {
            let regimen = orders
                .regimen
                .map_or(Regimen::under(doctor), |course| Regimen { doctor, ..course });
            if orders.regimen != Some(regimen) {
                let label = format!("a course under {}", state.helper_name(doctor));
                plans.push(ordered(label, &[Order::Course(Some(regimen))]));
            }
        }
        plans.extend(orders.regimen.map(|_| ordered("no course".into(), &[Order::Course(None)])));
        plans.push(ordered("comfortable living".into(), &[Order::Comfortable]));
    }
    for routine in [
        Routine::Poultice,
        Routine::HomeRemedy,
        Routine::Cloth,
        Routine::Bath,
        Routine::MagicalFeeding,
    ] {
        let (daily, order) = (format!("{} daily", spaced(routine)), Order::Routine(routine, true));
        let Verdict::Fits(offer) = subject.verdict(Measure::Routine(routine), None) else {
            continue;
        };
        match offer.tone {
            _ if orders.has(routine) => {}
            Tone::Helps => plans.push(ordered(daily, &[order])),
            // It takes a carer to apply one.
            _ if routine == Routine::Poultice => {
                plans.extend(subject.healers(1, |healer| healer.heal).into_iter().map(|carer| {
                    let label = format!("{daily}, by {}", state.helper_name(carer));
                    ordered(label, &[Order::Care(Some(carer)), order])
                }));
            }
            _ => {}
        }
    }
    for &treatment in Treatment::VARIANTS {
        let measure = Measure::Treat(treatment);
        for by in subject.givers(treatment, 1).into_iter().filter(|by| helps(measure, *by)) {
            let helper = by.or(orders.carer).and_then(|helper| state.attendant(helper));
            plans.push(Plan {
                label: subject.label(measure, by),
                scenario: now.clone().trying(Act { by: helper, ..measure.into() }),
                commands: vec![Command::to([id], CreatureCommand::act(measure, by))],
            });
        }
    }
    plans
}
