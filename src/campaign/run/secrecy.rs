//! Changing what the players know of a case.

use super::Run;
use crate::campaign::{Refusal, Ward};
use crate::creature::{DiseaseId, Helper};
use crate::rules::{Event, Knowledge};

impl Run<'_> {
    /// A Heal check for each case with symptoms to go on.
    pub(super) fn diagnose(&mut self, index: usize, by: Option<Helper>) -> Result<(), Refusal> {
        let by = by.or(self.living(index)?.orders.carer);
        let healer =
            self.attendant(by.ok_or(Refusal::Needs("a diagnosis needs by=NAME or heal=N"))?)?;
        self.attend(index, |ward| {
            let mut examined = false;
            for place in 0..ward.patient.cases().len() {
                let facts = &ward.patient.cases()[place].facts;
                if facts.symptoms.is_some() && facts.knowledge != Knowledge::Diagnosed {
                    examined = true;
                    let test = healer.heal_check(facts.terms.dc, "to name the disease");
                    // On the creature's dice, so that looking never changes the course.
                    if ward.bedside().check(test).passed {
                        name(ward, place);
                    }
                }
            }
            if !examined {
                ward.bedside().remark("shows no symptoms that want a name");
            }
        });
        Ok(())
    }

    pub(super) fn reveal(
        &mut self,
        index: usize,
        disease: Option<&DiseaseId>,
        named: bool,
    ) -> Result<(), Refusal> {
        let places = self.cases(index, disease)?;
        let start = self.start;
        self.attend(index, |ward| {
            for place in places {
                let case = &ward.patient.cases[place];
                let (was, symptoms) = (case.facts.knowledge, case.facts.symptoms.clone());
                if named {
                    name(ward, place);
                } else {
                    if was == Knowledge::Diagnosed {
                        hush(ward, place, start);
                    }
                    let knowledge =
                        if symptoms.is_some() { Knowledge::Showing } else { Knowledge::Hidden };
                    ward.patient.cases[place].facts.knowledge = knowledge;
                }
                if let Some(say) = symptoms.filter(|_| !was.is_open()) {
                    ward.visit(place, |_, _, cx| cx.log(|| Event::Say(say)));
                }
            }
        });
        Ok(())
    }

    pub(super) fn hide(
        &mut self,
        index: usize,
        disease: Option<&DiseaseId>,
    ) -> Result<(), Refusal> {
        let (places, start) = (self.cases(index, disease)?, self.start);
        self.attend(index, |ward| {
            for place in places {
                hush(ward, place, start);
                ward.patient.cases[place].facts.knowledge = Knowledge::Concealed;
                ward.visit(place, |_, _, cx| cx.remark("has the case hidden from the players"));
            }
        });
        Ok(())
    }
}

fn name(ward: &mut Ward, place: usize) {
    let case = &mut ward.patient.cases[place];
    case.facts.knowledge = Knowledge::Diagnosed;
    let name = case.disease.name.clone();
    ward.visit(place, |_, _, cx| cx.log(|| Event::Diagnosed(name)));
}

/// Takes the case's lines before `line` out of the players' log.
fn hush(ward: &mut Ward, place: usize, line: usize) {
    let case = &ward.patient.cases[place];
    ward.patient.hushed.add(case.disease.id(), case.facts.since, line);
}
