//! The hands through which rules touch a patient: every change made here is logged as it happens.

mod dice;
mod effects;
mod harm;
mod purse;

use std::fmt::Display;

pub use harm::Healing;

use super::{
    Alarm, Attendant, CaseInfo, CheckSpec, Covers, Ending, Entry, Event, Exposure, Knowledge,
    RunContext, Staff, Visibility,
};
use crate::creature::{Cause, Corpse, Creature, Roll, Save};
use crate::dice::Stream;
use crate::rules::CaseParams;
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::{Text, Word};

/// One patient, open to change. `C` is the case in hand, or `()` for the creature as a whole.
pub struct CaseContext<'a, C = CaseInHand<'a>> {
    pub staff: &'a Staff,
    creature: &'a mut Creature,
    case: C,
    dice: &'a mut Stream,
    shared: &'a mut RunContext,
    pending: &'a mut Pending,
    cause: &'a Cause,
    /// Whether the players may know what is felt here.
    open: bool,
    folded: bool,
}

pub type CreatureContext<'a> = CaseContext<'a, ()>;

pub struct CaseInHand<'a> {
    info: &'a mut CaseInfo,
    governs: Covers,
    ending: Option<Ending>,
}

/// What has been done to a patient that others have yet to hear of.
#[derive(Debug, Default)]
pub struct Pending {
    /// Whether anything has, so that the patient's cases should look again.
    pub changed: bool,
    /// For the patient's other cases.
    pub damage: Option<DamageTaken>,
    /// For those who are near.
    pub area: Option<AreaEffect>,
    /// The GM's figure for the first time that a new case rolls, which is its incubation.
    pub incubation: Option<Duration>,
}

/// Hit points lost at one go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DamageTaken {
    pub points: i32,
    /// How many of them were cold damage.
    pub cold: i32,
}

/// Something that a scene does to those near the patient.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AreaEffect {
    /// So many are exposed, picked at random among those who could catch it and who are not
    /// under the order that guards against it.
    Infects { count: i32, guard: Word },
    /// Each takes this much damage, and is exposed at most once a day.
    Burns(i32),
}

/// A case and its host, to read only.
#[derive(Debug, Clone, Copy)]
pub struct CaseView<'a> {
    pub now: Instant,
    pub creature: &'a Creature,
    pub staff: &'a Staff,
    pub info: &'a CaseInfo,
    pub cause: &'a Cause,
}

impl CaseView<'_> {
    pub fn dc(&self) -> i32 {
        self.info.params.dc
    }

    /// The host's save against the case's DC.
    pub fn save(&self, save: Save, why: &'static str) -> CheckSpec {
        self.save_against(save, self.dc(), why)
    }

    pub fn save_against(&self, save: Save, dc: i32, why: &'static str) -> CheckSpec {
        let check = CheckSpec::save(self.creature, save, self.cause, dc, why);
        // The other saves are against a symptom, such as a fall, and not against the disease.
        if save != Save::Fort {
            return check;
        }
        let against_disease = self.creature.adjustment(Roll::Disease, self.cause);
        check.with_edge(self.creature).plus("against disease", against_disease)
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
    pub fn exposed(&self, check: CheckSpec, exposure: &Exposure) -> CheckSpec {
        check
            .plus("resistance to infection", self.creature.adjustment(Roll::Exposure, self.cause))
            .plus("circumstance", exposure.bonus)
            .called(exposure.total)
    }
}

impl<'a> CreatureContext<'a> {
    pub fn of(
        creature: &'a mut Creature,
        dice: &'a mut Stream,
        staff: &'a Staff,
        shared: &'a mut RunContext,
        pending: &'a mut Pending,
    ) -> Self {
        Self {
            creature,
            staff,
            case: (),
            dice,
            shared,
            pending,
            cause: &None,
            open: true,
            folded: false,
        }
    }

    /// Narrows to one case, whose dice these should be.
    pub fn with_case(
        self,
        cause: &'a Cause,
        info: &'a mut CaseInfo,
        governs: Covers,
    ) -> CaseContext<'a> {
        let Self { creature, staff, dice, shared, pending, .. } = self;
        let open = info.knowledge.is_open();
        let case = CaseInHand { info, governs, ending: None };
        CaseContext { creature, staff, case, dice, shared, pending, cause, open, folded: false }
    }

    /// Keeps everything from the players, and asks them for no dice.
    pub fn in_secret(self) -> Self {
        Self { open: false, ..self }
    }
}

impl<C> CaseContext<'_, C> {
    pub fn creature(&self) -> &Creature {
        self.creature
    }

    /// The same context, for the game's rules, which know of no case.
    fn for_game(&mut self) -> CreatureContext<'_> {
        CaseContext {
            creature: self.creature,
            staff: self.staff,
            case: (),
            dice: self.dice,
            shared: self.shared,
            pending: self.pending,
            cause: self.cause,
            open: self.open,
            folded: self.folded,
        }
    }

    /// Changes the creature's corpse, if it has one.
    pub fn change_corpse(&mut self, change: impl FnOnce(&mut Corpse)) {
        if let Some(corpse) = &mut self.creature.corpse {
            change(corpse);
        }
    }

    pub fn now(&self) -> Instant {
        self.shared.now
    }

    /// The disease that harm dealt here is put down to.
    pub fn cause(&self) -> &Cause {
        self.cause
    }

    /// Takes a closure so that a forecast, which keeps no log, pays nothing.
    pub fn log(&mut self, event: impl FnOnce() -> Event) {
        self.pending.changed = true;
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
    pub fn reach(&mut self, area: AreaEffect) {
        self.pending.area = Some(area);
    }
}

impl CaseContext<'_> {
    pub fn info(&self) -> &CaseInfo {
        self.case.info
    }

    /// The daily healing that is this case's to give, since no older case covers it.
    pub fn governs(&self) -> Covers {
        self.case.governs
    }

    /// How the case has ended, if it just has.
    pub fn ending(&self) -> Option<Ending> {
        self.case.ending
    }

    pub fn change_params(&mut self, change: impl FnOnce(&mut CaseParams)) {
        change(&mut self.case.info.params);
    }

    /// Gives the line for what an illness has left behind, which is no first symptom.
    pub fn show_aftermath(&mut self, say: &Text) {
        self.case.info.symptoms = Some(say.clone());
        self.show(say);
    }

    pub fn view(&self) -> CaseView<'_> {
        let (creature, info) = (&*self.creature, &*self.case.info);
        CaseView { now: self.now(), creature, staff: self.staff, info, cause: self.cause }
    }

    pub fn dc(&self) -> i32 {
        self.case.info.params.dc
    }

    /// Rolls a plain save against the case's DC.
    pub fn save(&mut self, save: Save, why: &'static str) -> bool {
        self.check(self.view().save(save, why)).passed()
    }

    /// Rolls the carer's Heal check against the case's DC, if there is a carer.
    pub fn carer_saves(&mut self) -> bool {
        let check = self.staff.carer.as_ref().map(|carer| self.view().care(carer));
        check.is_some_and(|check| self.check(check).passed())
    }

    /// Rolls the usual exposure save, and says whether the disease is caught.
    pub fn catches(&mut self, exposure: &Exposure) -> bool {
        let caught = exposure.forced || !self.check(self.view().exposure_save(exposure)).passed();
        if caught {
            self.infected();
        }
        caught
    }

    pub fn infected(&mut self) {
        let source = self.case.info.source.clone();
        self.log(|| Event::Infected(source));
    }

    /// Records a move to `stage`, up or down.
    pub fn enter(&mut self, stage: u8, name: impl Display) {
        self.log(|| Event::Stage(stage, text!("{name}")));
        if stage > self.case.info.worst {
            self.case.info.worst = stage;
            self.alarm(Alarm::Worse);
        }
    }

    /// Gives the line to read aloud. The first one brings a hidden case into the open, so it
    /// comes before any harm that the players should hear of.
    pub fn show(&mut self, say: &Text) {
        if self.case.info.symptoms.replace(say.clone()).is_none() {
            self.alarm(Alarm::Symptoms);
        }
        if self.case.info.knowledge == Knowledge::Hidden {
            self.case.info.knowledge = Knowledge::Showing;
            self.open = true;
        }
        self.log(|| Event::Say(say.clone()));
    }

    /// The symptoms go but the case stays, so an undiagnosed one drops out of the players' sight.
    pub fn subside(&mut self) {
        if self.case.info.symptoms.take().is_some()
            && self.case.info.knowledge == Knowledge::Showing
        {
            self.log(|| Event::Subsided);
            self.case.info.knowledge = Knowledge::Hidden;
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
