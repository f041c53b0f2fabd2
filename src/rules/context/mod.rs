//! The hands through which rules touch a patient: every change made here is logged as it happens.

mod dice;
mod effects;
mod harm;

use std::fmt::Display;

pub use harm::Healing;

use super::{
    Alarm, AreaEffect, Attendant, CaseInfo, CheckSpec, Covers, Ending, Entry, Event, Exposure,
    Knowledge, RunContext, Staff, Visibility,
};
use crate::creature::{Cause, Corpse, Creature, Roll, Save};
use crate::dice::Stream;
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::Text;

/// One patient, open to change. `C` is the case in hand, or `()` for the creature as a whole.
#[derive(Debug)]
pub struct CaseContext<'a, C = CaseInHand<'a>> {
    pub creature: &'a mut Creature,
    pub staff: &'a Staff,
    pub case: C,
    dice: &'a mut Stream,
    shared: &'a mut RunContext,
    cause: &'a Cause,
    /// Whether the players may know what is felt here.
    open: bool,
    folded: bool,
}

#[derive(Debug)]
pub struct CaseInHand<'a> {
    pub facts: &'a mut CaseInfo,
    /// The daily healing that is this case's to give, since no older case covers it.
    pub governs: Covers,
    pub ending: Option<Ending>,
}

/// A case and its host, to read only.
#[derive(Debug, Clone, Copy)]
pub struct CaseView<'a> {
    pub now: Instant,
    pub creature: &'a Creature,
    pub staff: &'a Staff,
    pub facts: &'a CaseInfo,
    pub cause: &'a Cause,
}

impl CaseView<'_> {
    pub fn dc(&self) -> i32 {
        self.facts.terms.dc
    }

    /// The host's save against the case's DC.
    pub fn save(&self, save: Save, why: &'static str) -> CheckSpec {
        self.save_against(save, self.dc(), why)
    }

    pub fn save_against(&self, save: Save, dc: i32, why: &'static str) -> CheckSpec {
        CheckSpec::save(self.creature, save, self.cause, dc, why)
    }

    /// The Heal check with which a carer backs up a save.
    pub fn care(&self, carer: &Attendant) -> CheckSpec {
        carer.heal_check(self.dc(), "to treat the illness")
    }

    /// The Fort save against catching the disease.
    pub fn exposure_save(&self, exposure: &Exposure) -> CheckSpec {
        self.exposed(self.save(Save::Fort, "against infection"), exposure)
    }

    /// Any test against catching the disease, with all that bears on an exposure.
    pub fn exposed(&self, test: CheckSpec, exposure: &Exposure) -> CheckSpec {
        test.plus("resistance to infection", self.creature.adjustment(Roll::Exposure, self.cause))
            .plus("circumstance", exposure.bonus)
            .called(exposure.total)
    }
}

impl<'a> CaseContext<'a, ()> {
    pub fn of(
        creature: &'a mut Creature,
        dice: &'a mut Stream,
        staff: &'a Staff,
        shared: &'a mut RunContext,
    ) -> Self {
        Self { creature, staff, case: (), dice, shared, cause: &None, open: true, folded: false }
    }

    /// Narrows to one case, whose dice these should be.
    pub fn with_case(
        self,
        cause: &'a Cause,
        facts: &'a mut CaseInfo,
        governs: Covers,
    ) -> CaseContext<'a> {
        let Self { creature, staff, dice, shared, .. } = self;
        let open = facts.knowledge.is_open();
        let case = CaseInHand { facts, governs, ending: None };
        CaseContext { creature, staff, case, dice, shared, cause, open, folded: false }
    }

    /// Keeps everything from the players, and asks them for no dice.
    pub fn in_secret(self) -> Self {
        Self { open: false, ..self }
    }
}

impl<C> CaseContext<'_, C> {
    pub fn now(&self) -> Instant {
        self.shared.now
    }

    /// The disease that harm dealt here is put down to.
    pub fn cause(&self) -> &Cause {
        self.cause
    }

    /// Takes a closure so that a forecast, which keeps no log, pays nothing.
    pub fn log(&mut self, event: impl FnOnce() -> Event) {
        let Some(entries) = &mut self.shared.entries else { return };
        let event = event();
        // A death cannot be kept quiet, whatever caused it.
        let plain = event == Event::Died;
        // Meeting someone later does not tell the players what came before.
        let witnessed = self.creature.sheet.is_known();
        let visibility = match witnessed && event.is_felt() && (self.open || plain) {
            true => Visibility::Public,
            false if self.folded => Visibility::Folded,
            false => Visibility::Secret,
        };
        let (at, who) = (self.shared.now, Some(self.creature.id));
        let disease = if plain { None } else { self.cause.clone() };
        entries.push(Entry { id: Default::default(), at, who, disease, visibility, event });
    }

    /// Tucks the secret lines of `rolls` under whatever is logged next.
    pub fn fold<T>(&mut self, rolls: impl FnOnce(&mut Self) -> T) -> T {
        let was = std::mem::replace(&mut self.folded, true);
        let result = rolls(self);
        self.folded = was;
        result
    }

    /// A word to the GM, worded to follow the patient's name.
    pub fn remark(&mut self, remark: impl Display) {
        self.log(|| Event::Remark(text!("{remark}")));
    }

    /// Something in plain view, worded to follow the patient's name.
    /// The players read it, so it must hold no disease's name, DC or timer.
    pub fn tell(&mut self, seen: impl Display) {
        self.log(|| Event::Tell(text!("{seen}")));
    }

    pub fn tally(&mut self, name: &'static str, value: i32, target: i32) {
        self.log(|| Event::Tally(Text::new_static(name), value, target));
    }

    pub fn alarm(&mut self, alarm: Alarm) {
        let graver = self.shared.alarm.is_none_or(|(raised, _)| alarm > raised);
        if graver && self.creature.sheet.is_watched() {
            self.shared.alarm = Some((alarm, self.creature.id));
        }
    }

    /// Announces death after `left`, and returns when that is.
    pub fn countdown(&mut self, left: Duration) -> Instant {
        self.log(|| Event::Countdown(left));
        self.alarm(Alarm::Countdown);
        self.now() + left
    }

    pub fn in_encounter(&self) -> bool {
        self.shared.encounter
    }

    pub fn open_encounter(&mut self) {
        self.shared.encounter = true;
    }

    /// Reaches those near the patient. Only a scene may do so.
    pub fn reach(&mut self, reach: AreaEffect) {
        self.shared.reach = Some(reach);
    }
}

impl CaseContext<'_> {
    pub fn view(&self) -> CaseView<'_> {
        let (creature, facts) = (&*self.creature, &*self.case.facts);
        CaseView { now: self.now(), creature, staff: self.staff, facts, cause: self.cause }
    }

    pub fn dc(&self) -> i32 {
        self.case.facts.terms.dc
    }

    /// Rolls a plain save against the case's DC.
    pub fn save(&mut self, save: Save, why: &'static str) -> bool {
        self.check(self.view().save(save, why)).passed
    }

    /// Rolls the carer's Heal check against the case's DC, if there is a carer.
    pub fn carer_saves(&mut self) -> bool {
        let test = self.staff.carer.as_ref().map(|carer| self.view().care(carer));
        test.is_some_and(|test| self.check(test).passed)
    }

    /// Rolls the usual exposure save, and says whether the disease is caught.
    pub fn catches(&mut self, exposure: &Exposure) -> bool {
        let caught = exposure.forced || !self.check(self.view().exposure_save(exposure)).passed;
        if caught {
            self.infected();
        }
        caught
    }

    pub fn infected(&mut self) {
        let source = self.case.facts.source.clone();
        self.log(|| Event::Infected(source));
    }

    /// Records a move to `stage`, up or down.
    pub fn enter(&mut self, stage: u8, name: impl Display) {
        self.log(|| Event::Stage(stage, text!("{name}")));
        if stage > self.case.facts.worst {
            self.case.facts.worst = stage;
            self.alarm(Alarm::Worse);
        }
    }

    /// Gives the line to read aloud. The first one brings a hidden case into the open, so it
    /// comes before any harm that the players should hear of.
    pub fn show(&mut self, say: &Text) {
        if self.case.facts.symptoms.replace(say.clone()).is_none() {
            self.alarm(Alarm::Symptoms);
        }
        if self.case.facts.knowledge == Knowledge::Hidden {
            self.case.facts.knowledge = Knowledge::Showing;
            self.open = true;
        }
        self.log(|| Event::Say(say.clone()));
    }

    /// The symptoms go but the case stays, so an undiagnosed one drops out of the players' sight.
    pub fn subside(&mut self) {
        if self.case.facts.symptoms.take().is_some()
            && self.case.facts.knowledge == Knowledge::Showing
        {
            // It must read exactly like a recovery.
            self.log(|| Event::Tell(Text::new_static(Event::WELL_AGAIN)));
            self.case.facts.knowledge = Knowledge::Hidden;
            self.open = false;
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.case.ending.get_or_insert(ending);
    }

    /// Whether the case has ended or its host has died.
    pub fn is_over(&self) -> bool {
        self.case.ending.is_some() || !self.creature.is_alive()
    }

    /// The host's corpse, if this disease is what killed it.
    pub fn victim(&mut self) -> Option<&mut Corpse> {
        self.creature.corpse.as_deref_mut().filter(|corpse| corpse.cause == *self.cause)
    }
}
