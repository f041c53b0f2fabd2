//! The ways that a case could be handled, each ready to forecast and to adopt.

use super::Subject;
use crate::campaign::{Case, Command, CreatureCommand, Order, Patient, State};
use crate::creature::Field;
use crate::forecast::Scenario;
use crate::rules::{ActionKind, ActionRequest, ActionSet, ActionSpec, Common, Tone, Verdict};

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
            .fold(now.clone(), |scenario, order| scenario.ordering(order, state)),
        commands: orders
            .iter()
            .map(|order| Command::to([id], CreatureCommand::Order(order.clone())))
            .collect(),
    };
    let tone = |spec, by| match subject.verdict(spec, by) {
        Verdict::Fits(offer) => Some(offer.tone),
        _ => None,
    };
    let helps = |spec, by| tone(spec, by).is_some_and(|tone| tone <= Tone::Neutral);
    let care = Common::Care.spec();

    let mut plans = vec![ordered("as now".into(), &[])];
    let rest = Vec::from_iter(
        (!patient.creature.is_resting()).then(|| Order::switch(Common::Rest.spec(), true)),
    );
    plans.extend(rest.first().map(|_| ordered("bed rest".into(), &rest)));
    // Most rulesets let a carer help only a patient in bed.
    let in_bed = if rest.is_empty() { "" } else { "bed rest and " };
    for carer in subject.healers(CARERS, Field::HEAL) {
        if orders.carer != Some(carer) && helps(care, Some(carer)) {
            let label = format!("{in_bed}care by {}", state.helper_name(carer));
            plans.push(ordered(label, &[&rest[..], &[Order::by(care, carer)]].concat()));
        }
    }
    plans.extend(orders.carer.map(|_| ordered("no carer".into(), &[Order::switch(care, false)])));
    for spec in subject.courses() {
        let present = subject.particulars(spec);
        for helper in subject.healers(CARERS, spec.skill.unwrap_or(Field::HEAL)) {
            let args = Some(present.clone().unwrap_or_default().by(Some(helper)));
            if args != present {
                plans.push(ordered(subject.label(spec, Some(helper)), &[Order { spec, args }]));
            }
        }
        plans.extend(
            present.map(|_| ordered(format!("no {}", spec.role()), &[Order::switch(spec, false)])),
        );
    }
    let simple =
        subject.catalog.actions(ActionKind::Order).filter(|it| it.suggested && it.skill.is_none());
    for spec in simple.filter(|spec| !subject.any_under(spec)) {
        let (order, best) = (Order::switch(spec, true), subject.healers(1, Field::HEAL).pop());
        match (tone(spec, None), best) {
            (Some(_), _) if !spec.order.stands_for.is_empty() => {
                plans.push(ordered(spec.to_string(), &[order]))
            }
            (Some(Tone::Helps), _) => plans.push(ordered(format!("{spec} daily"), &[order])),
            // It may take a carer to carry it out.
            (Some(_), Some(carer)) if tone(spec, best) == Some(Tone::Helps) => {
                let label = format!("{spec} daily, by {}", state.helper_name(carer));
                plans.push(ordered(label, &[Order::by(care, carer), order]));
            }
            _ => {}
        }
    }
    let bears_on_case = |spec: &&'static ActionSpec| {
        let (staff, act) = (state.staff(&patient.creature), ActionRequest::from(*spec));
        case.illness.judge(&act, &case.view(&patient.creature, &staff, state.now()))
            != Verdict::Unrelated
    };
    for spec in subject.catalog.actions(ActionKind::Treatment).filter(bears_on_case) {
        for by in subject.givers(spec, 1).into_iter().filter(|by| helps(spec, *by)) {
            let helper = by.or(orders.carer).and_then(|helper| state.attendant(helper));
            plans.push(Plan {
                label: subject.label(spec, by),
                scenario: now.clone().trying(ActionRequest { by: helper, ..spec.into() }),
                commands: vec![Command::to([id], CreatureCommand::act(spec, by))],
            });
        }
    }
    plans
}
