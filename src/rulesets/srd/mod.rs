//! The plain 3.5 rules: damage at onset, then a save a day until two pass in a row.

mod describe;

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{Body, Effect, Lift, Revival, Save, Until};
use crate::games::d35::{Spell, condition};
use crate::rules::{
    ActionRequest, Agenda, CardRow, CaseContext, CaseInfo, CaseParams, CaseStatus, CaseView,
    CheckSpec, Common, Covers, Cure, Damage, Ending, Event, Exposure, Faults, NO_SAVE_YET, Phase,
    Report, Rising, Ruleset, RulesetInfo, Verdict,
};
use crate::time::{Duration, Instant, Span};
use crate::words::{Text, is_default};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub dc: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub incubation: Span,
    #[serde(default = "crate::rules::daily")]
    pub every: Duration,
    pub damage: Vec<Damage>,
    /// Borne from onset until the cure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cure: Cure,
    /// A hit of this many points calls for a save against blindness.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blinds_from: Option<i32>,
    /// Each hit calls for a save, or one point of it is drain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drains: bool,
    /// The caster level DC of a curse, which bars any cure and resists healing spells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub curse: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fate: Fate,
    pub say: Text,
    /// The rules that replace these for a case caught from a carrier on the card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_carriers: Option<Box<Definition>>,
}

/// What becomes of those whom it kills.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Fate {
    #[default]
    Corpse,
    Dust,
    Rises(Rising),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseState {
    /// The passed saves that count toward the cure.
    passes: u8,
    agenda: Agenda<Timer>,
    /// The DC of the curse, until it is broken.
    #[serde(default, skip_serializing_if = "is_default")]
    curse: Option<i32>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
enum Timer {
    Onset,
    Healing,
    Save,
}

impl CaseState {
    fn is_incubating(&self) -> bool {
        self.agenda.due(Timer::Onset).is_some()
    }
}

impl Definition {
    /// The rules that a case runs by.
    fn of(&self, info: &CaseInfo) -> &Self {
        match &self.from_carriers {
            Some(rules) if info.params.carried => rules,
            _ => self,
        }
    }

    fn begin(&self, state: &mut CaseState, cx: &mut CaseContext) {
        *state = CaseState { curse: state.curse, ..CaseState::default() };
        state.agenda.set(Timer::Healing, cx.now() + Duration::DAY);
        state.agenda.set(Timer::Save, cx.now() + self.every);
        cx.enter(1, "symptoms begin");
        cx.show(&self.say);
        cx.impose(&self.effects);
        self.strike(cx);
    }

    fn strike(&self, cx: &mut CaseContext) {
        for damage in &self.damage {
            let points = cx.damage(damage);
            if cx.is_over() {
                return;
            }
            let blind = Effect::Condition(condition::BLINDED);
            let blinding = self.blinds_from.is_some_and(|least| points >= least);
            if blinding && !cx.creature().has(&blind) && !cx.save(Save::Fort, "against blindness") {
                cx.add_effect(blind, Until::Lifted(Lift::RemoveBlindness));
            }
            if self.drains && points > 0 && !cx.save(Save::Fort, "against drain") {
                cx.drain_instead(damage.0, 1);
            }
        }
    }

    fn save(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.agenda.set(Timer::Save, cx.now() + self.every);
        let own = cx.save(Save::Fort, "to recover");
        let tended = cx.creature().is_resting() && cx.carer_saves();
        if state.curse.is_none() {
            self.cure.count(own || tended, &mut state.passes, cx);
        }
        if !(own || tended) {
            self.strike(cx);
        }
    }
}

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        resumes_after_death: true,
        ..RulesetInfo::new("srd", "SRD", "The plain 3.5 rules: two saves in a row")
    };

    fn validate(&self, faults: &mut Faults) {
        faults.dc("dc", self.dc);
        faults.interval("every", self.every);
        faults.effects("effects", &self.effects);
        faults.damage(&self.damage);
        faults.say("say", &self.say);
        self.cure.validate(faults);
        faults.dc("curse", self.curse.unwrap_or(1));
        if let Fate::Rises(rising) = &self.fate {
            faults.within("fate", |faults| rising.validate(faults));
        }
        if let Some(rules) = &self.from_carriers {
            faults.within("from_carriers", |faults| {
                rules.validate(faults);
                let nested = rules.from_carriers.is_some();
                faults.require(!nested, "from_carriers", "cannot be given twice over");
            });
        }
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=1
    }

    fn counts_saves(&self) -> bool {
        self.cure != Cure::MagicOnly
    }

    fn params(&self, exposure: &Exposure, _: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        match &self.from_carriers {
            Some(rules) if exposure.carried => {
                CaseParams { carried: true, ..CaseParams::dc(exposure.dc.unwrap_or(rules.dc)) }
            }
            _ => CaseParams::dc(exposure.dc.unwrap_or(self.dc)),
        }
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        // A spell's DC is for this save alone, so it may not be the case's.
        let (view, dc) = (cx.view(), exposure.dc.unwrap_or(cx.dc()));
        let check = view.exposed(view.save_against(Save::Fort, dc, "against infection"), exposure);
        if !exposure.forced && cx.check(check).passed() {
            return None;
        }
        cx.infected();
        let rules = self.of(cx.info());
        let mut state = CaseState { curse: rules.curse, ..CaseState::default() };
        match exposure.stage {
            Some(_) => rules.begin(&mut state, cx),
            None => {
                state.agenda.set(Timer::Onset, cx.now() + cx.time("incubation", &rules.incubation))
            }
        }
        Some(state)
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        match state.is_incubating() {
            true => CaseStatus::default(),
            false => {
                CaseStatus { stage: 1, phase: Phase::Active, covers: Covers::ALL, spread: None }
            }
        }
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.agenda.next_due()
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        match state.agenda.pop() {
            Some(Timer::Onset) => self.of(cx.info()).begin(state, cx),
            Some(Timer::Healing) => {
                state.agenda.set(Timer::Healing, cx.now() + Duration::DAY);
                cx.heal_for_a_day(cx.governs());
            }
            Some(Timer::Save) => self.of(cx.info()).save(state, cx),
            None => {}
        }
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.agenda.delay(by);
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        if state.is_incubating() {
            return Err(NO_SAVE_YET);
        }
        self.of(cx.info()).save(state, cx);
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, _: u8, cx: &mut CaseContext) {
        if state.is_incubating() {
            self.of(cx.info()).begin(state, cx);
        }
    }

    fn is_cursed(&self, state: &CaseState) -> bool {
        state.curse.is_some()
    }

    fn obstructs(
        &self,
        state: &CaseState,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Option<CheckSpec> {
        let dc = state.curse?;
        act.among()
            .is_some_and(Spell::is_healing)
            .then(|| act.caster_check(view.creature, dc).because("to heal"))
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        match (act.among::<Spell>(), act.among(), &act.by) {
            (Some(spell), ..) if spell.cures() && state.curse.is_some() => {
                Verdict::unfit("needs remove curse or break enchantment first")
            }
            (Some(spell), ..) if spell.cures() => Verdict::helps("cures"),
            (Some(spell), ..) if spell.breaks_curses() => match state.curse {
                Some(dc) => Verdict::helps("allows healing and a cure")
                    .on(&act.caster_check(view.creature, dc)),
                None if self.of(view.info).curse.is_some() => {
                    Verdict::unfit("is not needed: the curse is lifted")
                }
                None => Verdict::Unrelated,
            },
            (_, Some(Common::Rest), _) => Verdict::helps("doubles healing, and lets a carer roll"),
            (_, Some(Common::Care), Some(carer)) => {
                Verdict::helps("rolls Heal at each save, on bed rest").on(&view.care(carer))
            }
            _ => Verdict::Unrelated,
        }
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        // While there is a curse, only a spell that breaks it fits.
        let Some(dc) = state.curse else { return cx.end(Ending::Cured) };
        if cx.check(act.caster_check(cx.creature(), dc)).passed() {
            state.curse = None;
            cx.remark("is free of the curse, and can now be cured");
        }
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        describe::report(self.of(view.info), state, view)
    }

    fn conclude(&self, _: &CaseState, _: Ending, cx: &mut CaseContext) {
        let fate = &self.of(cx.info()).fate;
        let Some(corpse) = cx.victim() else { return };
        match fate {
            Fate::Corpse => {}
            Fate::Dust => {
                corpse.destroy(Body::Dust);
                corpse.revival = Revival::TrueResurrection;
                cx.log(|| Event::Remains(Body::Dust));
            }
            Fate::Rises(rising) => rising.schedule(cx),
        }
    }
}
