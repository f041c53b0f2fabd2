//! The hands through which rules touch a patient: every change made here is logged as it happens.

mod afflict;
mod dice;
mod harm;

use std::fmt::Display;

pub use harm::Healing;

use super::{
    Alarm, Attendant, Covers, Desk, Ending, Entry, Event, Exposure, Facts, Knowledge, Sight, Spill,
    Staff, Test,
};
use crate::creature::{Cause, Corpse, Creature, Roll, Save};
use crate::dice::Stream;
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::Text;

/// One patient, open to change. `C` is the case in hand, or `()` for the creature as a whole.
#[derive(Debug)]
pub struct Bedside<'a, C = Visit<'a>> {
    pub creature: &'a mut Creature,
    pub staff: &'a Staff,
    pub case: C,
    dice: &'a mut Stream,
    desk: &'a mut Desk,
    cause: &'a Cause,
    /// Whether the players may know what is felt here.
    open: bool,
    folded: bool,
}

#[derive(Debug)]
pub struct Visit<'a> {
    pub facts: &'a mut Facts,
    /// The daily healing that is this case's to give, since no older case covers it.
    pub governs: Covers,
    pub ending: Option<Ending>,
}

/// A case and its host, to read only.
#[derive(Debug, Clone, Copy)]
pub struct Chart<'a> {
    pub now: Instant,
    pub creature: &'a Creature,
    pub staff: &'a Staff,
    pub facts: &'a Facts,
    pub cause: &'a Cause,
}

impl Chart<'_> {
    pub fn dc(&self) -> i32 {
        self.facts.terms.dc
    }

    /// The host's save against the case's DC.
    pub fn save(&self, save: Save, why: &'static str) -> Test {
        self.save_against(save, self.dc(), why)
    }

    pub fn save_against(&self, save: Save, dc: i32, why: &'static str) -> Test {
        Test::save(self.creature, save, self.cause, dc, why)
    }

    /// The Heal check with which a carer backs up a save.
    pub fn care(&self, carer: &Attendant) -> Test {
        carer.heal_check(self.dc(), "to treat the illness")
    }

    /// The Fort save against catching the disease.
    pub fn exposure_save(&self, exposure: &Exposure) -> Test {
        self.exposed(self.save(Save::Fort, "against infection"), exposure)
    }

    /// Any test against catching the disease, with all that bears on an exposure.
    pub fn exposed(&self, test: Test, exposure: &Exposure) -> Test {
        test.plus("resistance to infection", self.creature.adjustment(Roll::Exposure, self.cause))
            .plus("circumstance", exposure.bonus)
            .called(exposure.total)
    }
}

impl<'a> Bedside<'a, ()> {
    pub fn of(
        creature: &'a mut Creature,
        dice: &'a mut Stream,
        staff: &'a Staff,
        desk: &'a mut Desk,
    ) -> Self {
        Self { creature, staff, case: (), dice, desk, cause: &None, open: true, folded: false }
    }

    /// Narrows to one case, whose dice these should be.
    pub fn visit(self, cause: &'a Cause, facts: &'a mut Facts, governs: Covers) -> Bedside<'a> {
        let Self { creature, staff, dice, desk, .. } = self;
        let open = facts.knowledge.is_open();
        let case = Visit { facts, governs, ending: None };
        Bedside { creature, staff, case, dice, desk, cause, open, folded: false }
    }

    /// Keeps everything from the players, and asks them for no dice.
    pub fn in_secret(self) -> Self {
        Self { open: false, ..self }
    }
}

impl<C> Bedside<'_, C> {
    pub fn now(&self) -> Instant {
        self.desk.now
    }

    /// The disease that harm dealt here is put down to.
    pub fn cause(&self) -> &Cause {
        self.cause
    }

    /// Takes a closure so that a forecast, which keeps no log, pays nothing.
    pub fn log(&mut self, event: impl FnOnce() -> Event) {
        let Some(entries) = &mut self.desk.entries else { return };
        let event = event();
        // A death cannot be kept quiet, whatever caused it.
        let plain = event == Event::Died;
        // Meeting someone later does not tell the players what came before.
        let witnessed = self.creature.sheet.is_known();
        let sight = match witnessed && event.is_felt() && (self.open || plain) {
            true => Sight::Public,
            false if self.folded => Sight::Folded,
            false => Sight::Secret,
        };
        let (at, who) = (self.desk.now, Some(self.creature.id));
        let disease = if plain { None } else { self.cause.clone() };
        entries.push(Entry { at, who, disease, sight, event });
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
        let graver = self.desk.alarm.is_none_or(|(raised, _)| alarm > raised);
        if graver && self.creature.sheet.is_watched() {
            self.desk.alarm = Some((alarm, self.creature.id));
        }
    }

    /// Announces death after `left`, and returns when that is.
    pub fn countdown(&mut self, left: Duration) -> Instant {
        self.log(|| Event::Countdown(left));
        self.alarm(Alarm::Countdown);
        self.now() + left
    }

    pub fn in_encounter(&self) -> bool {
        self.desk.encounter
    }

    pub fn open_encounter(&mut self) {
        self.desk.encounter = true;
    }

    /// Reaches those near the patient. Only a scene may do so.
    pub fn spill(&mut self, spill: Spill) {
        self.desk.spill = Some(spill);
    }
}

impl Bedside<'_> {
    pub fn chart(&self) -> Chart<'_> {
        let (creature, facts) = (&*self.creature, &*self.case.facts);
        Chart { now: self.now(), creature, staff: self.staff, facts, cause: self.cause }
    }

    pub fn dc(&self) -> i32 {
        self.case.facts.terms.dc
    }

    /// Rolls a plain save against the case's DC.
    pub fn save(&mut self, save: Save, why: &'static str) -> bool {
        self.check(self.chart().save(save, why)).passed
    }

    /// Rolls the carer's Heal check against the case's DC, if there is a carer.
    pub fn carer_saves(&mut self) -> bool {
        let test = self.staff.carer.as_ref().map(|carer| self.chart().care(carer));
        test.is_some_and(|test| self.check(test).passed)
    }

    /// Rolls the usual exposure save, and says whether the disease is caught.
    pub fn catches(&mut self, exposure: &Exposure) -> bool {
        let caught = exposure.forced || !self.check(self.chart().exposure_save(exposure)).passed;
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
