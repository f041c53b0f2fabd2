//! Treatments, and the best of what would help.

use strum::VariantArray;

use super::{Choice, Subject, by_worth, stakes};
use crate::campaign::CreatureCommand;
use crate::creature::Helper;
use crate::rules::{Measure, Offer, Spell, Tone, Treatment, Verdict};
use crate::view::{Ink, Phrase};

impl Subject<'_> {
    /// Who might give a treatment: the carer, then the best others. `None` where it takes no skill.
    pub(super) fn givers(&self, treatment: Treatment, most: usize) -> Vec<Option<Helper>> {
        if !treatment.needs_healer() {
            return vec![None];
        }
        let carer = self.patients.first().and_then(|patient| patient.creature.orders.carer);
        let others = self
            .healers(most, |healer| healer.heal)
            .into_iter()
            .filter(|other| Some(*other) != carer);
        carer.into_iter().chain(others).take(most).map(Some).collect()
    }

    pub(super) fn label(&self, measure: Measure, by: Option<Helper>) -> String {
        by.map_or(measure.to_string(), |by| format!("{measure}, by {}", self.state.helper_name(by)))
    }
}

pub fn treatments(subject: &Subject) -> Vec<Choice> {
    let mut choices = Vec::new();
    for &treatment in Treatment::VARIANTS {
        let measure = Measure::Treat(treatment);
        let judge = |by| match treatment {
            Treatment::Prophylaxis => {
                Verdict::fits(Tone::Neutral, "a week's bonus against Virulence diseases")
            }
            _ => subject.verdict(measure, by),
        };
        let deed = move |by| CreatureCommand::act(measure, by);
        match judge(Some(Helper::Bonus(0))) {
            Verdict::Unrelated => {}
            unfit @ Verdict::Unfit(_) => {
                choices.push(Choice::judged(measure, unfit, subject.run(deed(None))))
            }
            Verdict::Fits(offer) => {
                let most = if treatment == Treatment::Prophylaxis { 1 } else { 3 };
                for by in subject.givers(treatment, most) {
                    choices.push(Choice::judged(
                        subject.label(measure, by),
                        judge(by),
                        subject.run(deed(by)),
                    ));
                }
                if treatment.needs_healer() {
                    let hired = subject
                        .with_number("Heal bonus", move |bonus| deed(Some(Helper::Bonus(bonus))));
                    let verdict = Verdict::Fits(Offer { chance: None, ..offer });
                    choices.push(Choice::judged(
                        format_args!("{measure}, by a healer at +N"),
                        verdict,
                        hired,
                    ));
                }
            }
        }
    }
    if subject.takes_a_course() {
        choices.extend(super::orders::doctors(subject));
    }
    by_worth(choices)
}

/// The best treatments and the humblest spells that would help, for the detail pane.
pub fn helps(subject: &Subject, in_full: bool) -> Phrase {
    let most = if in_full { 3 } else { 2 };
    let worded = |measure: Measure, by| {
        let verdict = match measure {
            Measure::Cast(spell) => subject.best_casting(spell),
            _ => subject.verdict(measure, by),
        };
        let Verdict::Fits(offer) = verdict else { return None };
        // A window that is closing is always worth its room.
        let terms =
            [stakes(&offer), offer.does.to_string()].into_iter().filter(|term| !term.is_empty());
        let terms = terms
            .filter(|term| in_full || term.starts_with("DC") || term.contains(char::is_numeric));
        let terms = itertools::join(terms, "; ");
        let terms = if terms.is_empty() { terms } else { format!(" ({terms})") };
        (offer.tone == Tone::Helps).then(|| Phrase::plain(measure).and(Ink::Faint, terms))
    };
    let treatments = Treatment::VARIANTS.iter().filter_map(|&treatment| {
        let measure = Measure::Treat(treatment);
        let related = subject.verdict(measure, Some(Helper::Bonus(0))) != Verdict::Unrelated;
        related.then(|| worded(measure, subject.givers(treatment, 1).pop().flatten())).flatten()
    });
    let cures = [
        Spell::RemoveCurse,
        Spell::Bless,
        Spell::NeutralizePoison,
        Spell::RemoveDisease,
        Spell::Heal,
        Spell::GreaterRestoration,
    ];
    let spell = cures.into_iter().find_map(|spell| worded(Measure::Cast(spell), None));
    let abed = subject.patients.iter().all(|patient| patient.creature.is_resting());
    let rest = worded(Measure::Rest, None).filter(|_| !abed).map(|_| Phrase::plain(Measure::Rest));
    let aid = worded(Measure::Cast(Spell::ImproveDiseaseRecovery), None);
    let untreated =
        subject.patients.iter().all(|patient| patient.creature.orders.regimen.is_none());
    let course =
        (untreated && subject.takes_a_course()).then(|| Phrase::plain("a doctor's course"));
    Phrase::dotted(treatments.take(most).chain(course).chain(spell).chain(rest).chain(aid))
}
