//! Changing what the players know of a case.

use itertools::Itertools;

use super::Simulation;
use crate::campaign::{Case, Patient, PatientContext, Refusal};
use crate::creature::{Cause, DiseaseId, Helper};
use crate::rules::{Alarm, Ending, Entry, EntryId, Event, Knowledge, Visibility};
use crate::words::capitalised;

impl Simulation<'_> {
    /// A Heal check for each case with symptoms to go on.
    pub(super) fn diagnose(&mut self, index: usize, by: Option<Helper>) -> Result<(), Refusal> {
        let by = by.or(self.living(index)?.orders.carer);
        let healer =
            self.attendant(by.ok_or(Refusal::Needs("a diagnosis needs by=NAME or heal=N"))?)?;
        self.attend(index, |px| {
            let mut examined = false;
            for place in 0..px.patient.cases().len() {
                let info = &px.patient.cases()[place].info;
                if info.symptoms.is_some() && info.knowledge == Knowledge::Showing {
                    examined = true;
                    let check = healer.heal_check(info.params.dc, "to name the disease");
                    // On the creature's dice, so that looking never changes the course.
                    if px.context().check(check).passed() {
                        name(px, place);
                    }
                }
            }
            if !examined {
                px.context().remark("shows no symptoms that want a name");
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
        let (patient, start) = (&self.state.roster[index], self.start);
        let (id, deceives) = (patient.creature.id, patient.deceives());
        // A case can be named after it is over, and what a concealed one left behind be shown.
        let over = if named { ended(patient, disease) } else { Vec::new() };
        let (places, over) = match self.cases(index, disease) {
            Err(_) if !over.is_empty() || deceives && disease.is_none() => (Vec::new(), over),
            places => (places?, Vec::new()),
        };
        let cases = patient.cases();
        let others_stay_hidden = cases.iter().any(Case::is_concealed)
            && !places.iter().any(|&place| cases[place].is_concealed());
        if deceives && !others_stay_hidden {
            self.unmasked.push(id);
            self.attend(index, |px| px.context().log(|| Event::Unmasked));
        }
        over.into_iter().for_each(|disease| self.name_ended(index, disease));
        self.attend(index, |px| {
            for place in places {
                let case = &px.patient.cases[place];
                let (was, symptoms) = (case.info.knowledge, case.info.symptoms.clone());
                if named {
                    name(px, place);
                } else {
                    if was == Knowledge::Diagnosed {
                        redact(px, place, start);
                    }
                    let knowledge =
                        if symptoms.is_some() { Knowledge::Showing } else { Knowledge::Hidden };
                    px.patient.cases[place].info.knowledge = knowledge;
                }
                if let Some(say) = symptoms.filter(|_| !was.is_open()) {
                    px.with_case(place, |_, cx| cx.log(|| Event::Say(say)));
                }
            }
        });
        Ok(())
    }

    fn name_ended(&mut self, index: usize, disease: DiseaseId) {
        let name = capitalised(self.state.settings.disease_name(&disease));
        let creature = self.creature(index);
        let line = Entry {
            id: EntryId::default(),
            at: self.shared.now,
            who: Some(creature.id),
            disease: Some(disease),
            visibility: if creature.sheet.is_known() {
                Visibility::Public
            } else {
                Visibility::Secret
            },
            event: Event::Diagnosed(name.into()),
        };
        self.announced.push(line.clone());
        self.shared.entries.get_or_insert_default().push(line);
    }

    pub(super) fn hide(
        &mut self,
        index: usize,
        disease: Option<&DiseaseId>,
    ) -> Result<(), Refusal> {
        let (places, start) = (self.cases(index, disease)?, self.start);
        let mut unseen = Patient::clone(&self.state.roster[index]);
        places.iter().for_each(|&place| unseen.cases[place].info.knowledge = Knowledge::Concealed);
        if bearing(&unseen) != bearing(&unseen.without_concealed(self.shared.now)) {
            let why = "has collapsed from it, and that cannot be hidden";
            return Err(Refusal::about(&unseen.creature, why));
        }
        self.attend(index, |px| {
            for place in places {
                redact(px, place, start);
                px.patient.cases[place].info.knowledge = Knowledge::Concealed;
                px.with_case(place, |_, cx| cx.remark("has the case hidden from the players"));
            }
        });
        Ok(())
    }

    /// Deals with a case that has just begun in only one of a creature and its `apparent` self.
    /// Returns those that only the players would have had, which are taken out again.
    pub(super) fn match_new_cases(
        &mut self,
        apparent: &mut Simulation,
        index: usize,
    ) -> impl Iterator<Item = Cause> + use<> {
        let (now, began) = (self.shared.now, self.late.unwrap_or(self.shared.now));
        if apparent.state.roster[index].cases.iter().any(Case::is_concealed) {
            apparent.become_real(index, &apparent.state.roster[index].clone());
        }
        let (real, seen) = (&self.state.roster[index], &apparent.state.roster[index]);
        let begun_only_in = |one: &Patient, other: &Patient| -> Vec<Cause> {
            let new = one.cases.iter().filter(|case| [began, now].contains(&case.info.since));
            let new = new.filter(|case| !case.is_concealed()).map(|case| case.disease.cause());
            let is_shared = |cause| other.cases.iter().any(|case| case.disease.cause() == cause);
            new.filter(|&cause| !is_shared(cause)).cloned().collect()
        };
        let (unseen, phantoms) = (begun_only_in(real, seen), begun_only_in(seen, real));
        for cause in &phantoms {
            apparent.state.roster.patient_mut(index).erase(cause, now);
        }
        if !unseen.is_empty() {
            self.conceal_consequences(index, &unseen);
        }

        phantoms.into_iter()
    }

    /// Holds a creature against its `apparent` self, and says whether the truth has come out.
    pub(super) fn compare(&mut self, apparent: &mut Simulation, index: usize) -> bool {
        let (real, seen) = (&self.state.roster[index], &apparent.state.roster[index]);
        let given_away = bearing(real) != bearing(seen);
        if given_away {
            self.give_away(index, seen.creature.can_act());
        } else if !real.looks_like(seen) {
            return false;
        } else if real.dice != seen.dice {
            // The players' dice carry on, so that their next cure is the one they would have had.
            self.state.roster.patient_mut(index).dice = seen.dice.clone();
        }
        apparent.become_real(index, &self.state.roster[index]);
        given_away
    }

    /// A case that only a concealed one brought about is concealed in its turn.
    fn conceal_consequences(&mut self, index: usize, causes: &[Cause]) {
        self.open(index, |px| {
            for place in 0..px.patient.cases.len() {
                let case = &mut px.patient.cases[place];
                if causes.contains(case.disease.cause()) {
                    case.info.knowledge = Knowledge::Concealed;
                    let why = "has this case hidden too, since a hidden one brought it about";
                    px.with_case(place, |_, cx| cx.remark(why));
                }
            }
        });
    }

    /// A death or a collapse cannot be hidden, so the players see the creature as it is.
    fn give_away(&mut self, index: usize, seemed_well: bool) {
        self.open(index, |px| {
            for case in px.patient.cases.iter_mut().filter(|case| case.is_concealed()) {
                let shows = case.info.symptoms.is_some();
                case.info.knowledge = if shows { Knowledge::Showing } else { Knowledge::Hidden };
            }
            let mut cx = px.context();
            if cx.creature().is_alive() {
                if seemed_well {
                    cx.tell("collapses");
                    cx.alarm(Alarm::Collapse);
                }
                cx.log(|| Event::Unmasked);
            }
        });
    }
}

/// What nobody at the table could miss: whether a creature is alive, and on its feet.
fn bearing(patient: &Patient) -> (bool, bool) {
    (patient.creature.is_alive(), patient.creature.can_act())
}

/// The `wanted` disease if the patient has had it, or else what killed them, or what ended last.
fn ended(patient: &Patient, wanted: Option<&DiseaseId>) -> Vec<DiseaseId> {
    let killer = patient.creature.corpse.as_ref().and_then(|corpse| corpse.cause.as_ref());
    let past = patient.records().iter().filter_map(|record| Some((&record.disease, record.last?)));
    let chosen = past.filter(|(disease, (_, ending, _))| match wanted.or(killer) {
        Some(wanted) => wanted == *disease,
        None => *ending != Ending::Resisted,
    });
    let latest = chosen.max_set_by_key(|(_, (at, ..))| *at);
    latest.into_iter().map(|(disease, _)| disease.clone()).collect()
}

fn name(px: &mut PatientContext, place: usize) {
    let case = &mut px.patient.cases[place];
    case.info.knowledge = Knowledge::Diagnosed;
    let name = case.disease.name.clone();
    px.with_case(place, |_, cx| cx.log(|| Event::Diagnosed(name)));
}

/// Takes the case's lines before `line` out of the players' log.
fn redact(px: &mut PatientContext, place: usize, line: EntryId) {
    let case = &px.patient.cases[place];
    px.patient.redactions.add(case.disease.id(), case.info.since, line);
}
