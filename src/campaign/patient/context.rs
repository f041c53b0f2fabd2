//! Opening and closing cases, and keeping a patient consistent after each change.

use std::sync::Arc;

use super::{Case, Patient};
use crate::creature::{ActiveEffect, Immunity, Until};
use crate::dice::Stream;
use crate::library::Disease;
use crate::rules::{
    CaseContext, CaseInfo, CaseParams, Covers, CreatureContext, Ending, Event, Exposure, Knowledge,
    Manner, PatientView, Pending, Revive, RunContext, Staff, WholePatient,
};
use crate::rulesets::Illness;
use crate::time::Duration;

/// How long contagion passes by someone who has got over a disease, so that outbreaks burn out.
const GRACE: Duration = Duration::MONTH;
/// Rounds of review after which homebrew diseases that keep undoing each other are left as they are.
const MOST_REVIEWS: usize = 16;

/// One patient with all that is needed to run the rules on them. The campaign and the
/// forecast both work through this, so there is one implementation of every rule.
pub struct PatientContext<'a> {
    pub patient: &'a mut Patient,
    pub staff: &'a Staff,
    pub shared: &'a mut RunContext,
    pub(in crate::campaign) pending: Pending,
}

impl Patient {
    /// Why an exposure on these terms could do nothing, if it could not.
    pub fn shield(
        &self,
        disease: &Disease,
        params: CaseParams,
        manner: Manner,
    ) -> Option<&'static str> {
        let blocks = |immunity| match immunity {
            Immunity::Lifelong => true,
            Immunity::Complete => manner != Manner::SPELL,
            Immunity::Variety(variety) => params.variety == Some(variety),
            Immunity::Resistance(_) => false,
        };
        if !self.creature.is_alive() {
            Some("is dead")
        } else if self.case_of(disease.id()).is_some() {
            Some("has it already, so nothing changes")
        } else if self.creature.immunities_to(disease.id()).any(blocks) {
            Some("is immune to it")
        } else {
            disease.cannot_take(&self.creature)
        }
    }
}

impl<'a> PatientContext<'a> {
    pub fn new(patient: &'a mut Patient, staff: &'a Staff, shared: &'a mut RunContext) -> Self {
        Self { patient, staff, shared, pending: Pending::default() }
    }

    /// The creature as a whole, on its own dice.
    pub fn context(&mut self) -> CreatureContext<'_> {
        let Patient { creature, dice, .. } = &mut *self.patient;
        CreatureContext::of(creature, dice, self.staff, self.shared, &mut self.pending)
    }

    /// Runs `rule` on one case, and tells the other cases of any damage that it dealt.
    pub fn with_case<T>(
        &mut self,
        index: usize,
        rule: impl FnOnce(&mut Illness, &mut CaseContext) -> T,
    ) -> T {
        let result = self.with_case_alone(index, rule);
        self.pass_on_damage(Some(index));
        result
    }

    fn with_case_alone<T>(
        &mut self,
        index: usize,
        rule: impl FnOnce(&mut Illness, &mut CaseContext) -> T,
    ) -> T {
        let older = self.patient.cases[..index].iter();
        let governs = older.fold(Covers::ALL, |left, case| left.without(case.covers()));
        let case = &mut self.patient.cases[index];
        case.keep_holding(self.shared.now);
        let mut cx = CreatureContext::of(
            &mut self.patient.creature,
            &mut case.dice,
            self.staff,
            self.shared,
            &mut self.pending,
        )
        .with_case(case.disease.cause(), &mut case.info, governs);
        let was_named = cx.info().knowledge == Knowledge::Diagnosed;
        let result = rule(&mut case.illness, &mut cx);
        if !was_named && cx.info().knowledge == Knowledge::Diagnosed {
            cx.log(|| Event::Diagnosed(case.disease.name.clone()));
        }
        case.ending = case.ending.or(cx.ending());
        result
    }

    pub(super) fn is_running(&self, index: usize) -> bool {
        self.patient.creature.is_alive() && self.patient.cases[index].ending.is_none()
    }

    /// Runs `rule` on every case that is still running when its turn comes.
    pub fn with_each_case(&mut self, mut rule: impl FnMut(&mut Illness, &mut CaseContext)) {
        for index in 0..self.patient.cases.len() {
            if self.is_running(index) {
                self.with_case(index, &mut rule);
            }
        }
    }

    fn pass_on_damage(&mut self, dealer: Option<usize>) {
        let Some(taken) = self.pending.damage.take() else { return };
        for index in (0..self.patient.cases.len()).filter(|index| Some(*index) != dealer) {
            if self.is_running(index) {
                self.with_case_alone(index, |illness, cx| illness.struck(taken, cx));
            }
        }
        self.pending.damage = None;
    }

    /// Exposes the patient, and says whether a case began.
    pub fn expose(
        &mut self,
        disease: &Arc<Disease>,
        exposure: &Exposure,
        params: CaseParams,
    ) -> bool {
        let shield = self.patient.shield(disease, params, exposure.manner);
        // Dice that depend only on who, what and which time keep one case from shifting another's.
        let key =
            disease.id().0.bytes().fold(0u64, |key, byte| key.wrapping_mul(257) ^ u64::from(byte));
        let seed = Stream::branch(self.patient.seed, key);
        let mut number = 0;
        if shield.is_none() {
            let record = self.patient.record_mut(disease.id());
            record.exposures = record.exposures.wrapping_add(1);
            number = record.exposures.into();
        }
        let mut dice = Stream::new(Stream::branch(seed, number));
        let mut info = CaseInfo {
            since: self.shared.now,
            params,
            source: exposure.source.clone(),
            knowledge: Knowledge::Hidden,
            worst: 0,
            symptoms: None,
        };
        let mut cx = CreatureContext::of(
            &mut self.patient.creature,
            &mut dice,
            self.staff,
            self.shared,
            &mut self.pending,
        )
        .with_case(disease.cause(), &mut info, Covers::NOTHING);
        if let Some(why) = shield {
            cx.remark(why);
            return false;
        }
        let Some(illness) = disease.rules.expose(exposure, &mut cx) else { return false };
        let (disease, ending) = (disease.clone(), cx.ending());
        let case = Case {
            disease,
            info,
            illness,
            held: None,
            fatal: false,
            spreads: None,
            mingles: None,
            dice,
            ending,
        };
        self.patient.cases.push(case);
        self.pass_on_damage(Some(self.patient.cases.len() - 1));
        true
    }

    /// Lets every case catch up with what has just happened, and closes those that are over.
    pub fn settle(&mut self) {
        self.pass_on_damage(None);
        for _ in 0..MOST_REVIEWS {
            self.pending.changed = false;
            for index in 0..self.patient.cases.len() {
                if self.is_running(index) && self.patient.cases[index].held.is_none() {
                    self.with_case(index, |illness, cx| illness.review(cx));
                }
            }
            // One case has seen its own changes, but an older one must also see a younger one's.
            let unseen = self.pending.changed && self.patient.cases.len() > 1;
            if !(self.close_cases() || unseen) {
                break;
            }
        }
        let creature = &mut self.patient.creature;
        if creature.is_alive() {
            creature.clip_hp();
        } else {
            creature
                .active_effects
                .retain(|a| matches!(a.until, Until::Lifted(_) | Until::Removed));
            creature.orders.keep_only_isolation();
        }
        self.patient.set_own_timers(self.shared.game, self.shared.now);
    }

    fn close_cases(&mut self) -> bool {
        let mut closed = false;
        let mut index = 0;
        while let Some(case) = self.patient.cases.get(index) {
            let corpse = self.patient.creature.corpse.as_ref();
            let kept = corpse.is_some_and(|corpse| {
                corpse.cause == *case.disease.cause()
                    || case.ending.is_none() && case.outlasts_death()
            });
            if let Some(ending) =
                corpse.map(|_| Ending::Died).or(case.ending).filter(|_| !case.fatal)
            {
                self.close(index, ending);
                closed = true;
                self.patient.cases[index].fatal = kept;
                if !kept {
                    self.patient.cases.remove(index);
                    continue;
                }
            }
            index += 1;
        }
        closed
    }

    fn close(&mut self, index: usize, ending: Ending) {
        let outlasts = self.patient.cases[index].outlasts_death();
        let (creature, cause) =
            (&mut self.patient.creature, self.patient.cases[index].disease.cause());
        let is_own = |it: &mut ActiveEffect| {
            matches!(it.until, Until::Stage | Until::Cure) && it.cause == *cause
        };
        let own: Vec<_> = creature.active_effects.extract_if(.., is_own).collect();
        if outlasts && let Some(corpse) = &mut creature.corpse {
            corpse.dormant.extend(own);
        }
        self.with_case_alone(index, |illness, cx| {
            if ending != Ending::Died {
                cx.log(|| Event::Ended(ending));
            }
            illness.conclude(ending, cx);
        });
        let case = &mut self.patient.cases[index];
        case.ending = None;
        let (id, worst, now) = (case.disease.id().clone(), case.info.worst, self.shared.now);
        let record = self.patient.record_mut(&id);
        record.last = Some((now, ending, worst));
        record.safe_until = Some(now + GRACE);
    }
}

impl WholePatient for PatientContext<'_> {
    fn view(&self) -> PatientView<'_> {
        self.patient.view(self.shared.now)
    }

    fn context(&mut self) -> CreatureContext<'_> {
        self.context()
    }

    fn lift(&mut self, matches: &dyn Fn(&ActiveEffect) -> bool) -> bool {
        self.lift(matches)
    }

    fn absorb_cure(&mut self, mut points: i32) -> i32 {
        self.with_each_case(|illness, cx| points = illness.absorb_cure(points, cx));
        points
    }

    fn diagnose(&mut self) {
        for place in 0..self.patient.cases().len() {
            let case = &mut self.patient.cases[place];
            if matches!(case.info.knowledge, Knowledge::Hidden | Knowledge::Showing) {
                case.info.knowledge = Knowledge::Diagnosed;
                let name = case.disease.name.clone();
                self.with_case(place, |_, cx| cx.log(|| Event::Diagnosed(name)));
            }
        }
    }

    fn revive(&mut self, how: Revive) {
        self.revive(how);
    }
}
