//! Treatments, and the best of what would help.

use super::{Choice, Subject, by_worth, stakes};
use crate::creature::Helper;
use crate::params::Param;
use crate::rules::{ActionKind, ActionSet, ActionSpec, Common, Offer, Tone, Verdict};
use crate::view::{Ink, Phrase};
use itertools::Itertools;

impl Subject<'_> {
    /// Who might give a treatment: the carer, then the best others. `None` where it takes no skill.
    pub(super) fn givers(&self, treatment: &ActionSpec, most: usize) -> Vec<Option<Helper>> {
        let Some(skill) = treatment.skill else { return vec![None] };
        let carer = self.patients.first().and_then(|patient| patient.creature.orders.carer);
        let others = self.healers(most, skill).into_iter().filter(|other| Some(*other) != carer);
        carer.into_iter().chain(others).take(most).map(Some).collect()
    }

    pub(super) fn label(&self, spec: &ActionSpec, by: Option<Helper>) -> String {
        by.map_or(spec.to_string(), |by| format!("{spec}, by {}", self.state.helper_name(by)))
    }

    /// The rulesets' orders that need a skilled hand and bear on these patients.
    pub(super) fn courses(&self) -> impl Iterator<Item = &'static ActionSpec> {
        let skilled = self.catalog.actions(ActionKind::Order).filter(|order| order.skill.is_some());
        skilled.filter(|order| Common::of(order.id).is_none() && self.is_related(order))
    }
}

pub fn treatments(subject: &Subject) -> Vec<Choice> {
    let mut choices = Vec::new();
    for spec in subject.catalog.actions(ActionKind::Treatment) {
        choices.extend(subject.prepared_casts(spec));
        let offer = match subject.verdict(spec, Some(Helper::Bonus(0))) {
            Verdict::Unrelated => continue,
            unfit @ Verdict::Unfit(_) => {
                choices.push(Choice::judged(spec, unfit, subject.perform(spec, None)));
                continue;
            }
            Verdict::Fits(offer) => offer,
        };
        // Where no check hangs on who does it, the best hand is choice enough.
        for by in subject.givers(spec, if offer.dc.is_some() { 3 } else { 1 }) {
            if let fits @ Verdict::Fits(_) = subject.verdict(spec, by) {
                choices.push(Choice::judged(
                    subject.label(spec, by),
                    fits,
                    subject.perform(spec, by),
                ));
            }
        }
        if spec.skill.is_some() {
            let hired = subject.asking(spec.into(), Param::HEAL.about("healer's bonus").required());
            let verdict = Verdict::Fits(Offer { chance: None, ..offer });
            choices.push(
                Choice::judged(format_args!("{spec}, by a healer at"), verdict, hired).bonus(),
            );
        }
    }
    choices.extend(subject.courses().flat_map(|course| super::orders::helpers(subject, course)));
    by_worth(choices)
}

/// The best treatments and the humblest spells that would help, for the detail pane.
pub fn helps(subject: &Subject, in_full: bool) -> Phrase {
    let worded = |spec: &ActionSpec, verdict| {
        let Verdict::Fits(offer @ Offer { tone: Tone::Helps, .. }) = verdict else { return None };
        // Odds, and a window that is closing, are always worth their room.
        let does = (in_full || offer.closing).then(|| offer.does.to_string());
        let terms =
            [stakes(&offer)].into_iter().chain(does).filter(|term| !term.is_empty()).join("; ");
        let terms = if terms.is_empty() { terms } else { format!(" ({terms})") };
        Some(Phrase::plain(spec).and(Ink::Faint, terms))
    };
    let suggested = |kind| subject.catalog.actions(kind).filter(|spec| spec.suggested);
    let treatments = suggested(ActionKind::Treatment).filter(|spec| subject.is_related(spec));
    let treatments = treatments.filter_map(|spec| {
        worded(spec, subject.verdict(spec, subject.givers(spec, 1).pop().flatten()))
    });
    let courses = subject.courses().filter(|course| !subject.any_under(course)).map(Phrase::plain);
    // A game lists its spells from the humblest cure up, so only the first that helps is named.
    let general = subject.state.settings.game.rules().vocabulary();
    let (cures, aids): (Vec<_>, Vec<_>) =
        suggested(ActionKind::Spell).partition(|spell| general.actions().contains(spell));
    let casting = |spell| worded(spell, subject.best_casting(spell));
    let rest = Common::Rest.spec();
    let is_up = subject.patients.iter().any(|patient| !patient.creature.is_resting());
    let rests = is_up && worded(rest, subject.verdict(rest, None)).is_some();
    let parts = treatments
        .take(if in_full { 3 } else { 2 })
        .chain(courses)
        .chain(cures.into_iter().find_map(casting));
    Phrase::dotted(
        parts.chain(rests.then(|| Phrase::plain(rest))).chain(aids.into_iter().filter_map(casting)),
    )
}
