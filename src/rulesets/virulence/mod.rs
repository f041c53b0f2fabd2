//! Mike Bourke's Virulence: strains, a daily race between harm and Relief, fever, coma and healers.

mod actions;
mod active;
mod coma;
mod cooling;
mod count;
mod definition;
mod describe;
mod fever;
mod generate;
mod harm;
mod healer;
mod infection;
mod magic;
mod measures;
mod recovery;
mod state;
mod strain;
mod toll;

use crate::rules::NO_SAVE_YET;
use std::ops::RangeInclusive;

pub use definition::{Contagion, Dc, Definition, Share};
pub use generate::generate;
pub use state::CaseState;
use state::{Stage, Timer};
use strain::Strain;

use crate::creature::Creature;
use crate::rules::{
    ActionRequest, CardRow, CaseContext, CaseParams, CaseStatus, CaseView, Covers, CreatureContext,
    DamageTaken, Ending, Exposure, Faults, Phase, Report, Route, Ruleset, RulesetInfo, Spread,
    Transmission, Verdict,
};
use crate::time::{Duration, Instant};

impl Ruleset for Definition {
    type CaseState = CaseState;

    const INFO: RulesetInfo = RulesetInfo {
        vocabulary: actions::VOCABULARY,
        exposure: &[Exposure::how(&["ordinary", "spell", "tending"])],
        variety: Some(actions::STRAIN),
        kills_by_sickness: true,
        generator: Some(generate),
        ..RulesetInfo::new(
            "virulence",
            "Virulence",
            "Strains, fever, coma and healers, day by day; harsh",
        )
    };

    fn validate(&self, faults: &mut Faults) {
        self.check(faults);
    }

    /// A supernatural disease that comes by touch is its carrier's curse, which a victim cannot lay
    /// on others.
    fn learn_routes(&mut self, routes: Transmission) {
        self.passes_by_company = routes.allows(Route::Inhaled)
            || routes.allows(Route::Ingested)
            || routes.allows(Route::Contact) && !routes.supernatural;
    }

    fn card(&self) -> Vec<CardRow> {
        describe::card(self)
    }

    fn stages(&self) -> RangeInclusive<u8> {
        1..=1
    }

    fn params(&self, exposure: &Exposure, die: &mut dyn FnMut(u32) -> u32) -> CaseParams {
        let given = exposure.variety.or(self.strain).map(Strain::new);
        let strain = given.unwrap_or_else(|| Strain::roll(self.saps_abilities(), die));
        let dc = exposure.dc.unwrap_or(self.dc.of(strain));
        CaseParams { variety: Some(strain.into()), ..CaseParams::dc(dc) }
    }

    fn expose(&self, exposure: &Exposure, cx: &mut CaseContext) -> Option<CaseState> {
        infection::expose(self, exposure, cx)
    }

    fn status(&self, state: &CaseState) -> CaseStatus<'_> {
        let (stage, phase, covers) = match state.stage {
            Stage::Incubation | Stage::Carrier => (0, Phase::Incubating, Covers::NOTHING),
            Stage::Active => (1, Phase::Active, Covers::ALL),
            Stage::Recovery => (1, Phase::Active, Covers::ABILITIES),
            Stage::Lingering => (0, Phase::Lingering, Covers::NOTHING),
        };
        let spread = (state.contagious && self.spreads()).then_some(Spread::DAILY);
        CaseStatus { stage, phase, covers, spread }
    }

    fn next_due(&self, state: &CaseState) -> Option<Instant> {
        state.agenda.next_due()
    }

    fn tick(&self, state: &mut CaseState, cx: &mut CaseContext) {
        if let Some(timer) = state.agenda.pop() {
            state.ring(self, timer, cx);
        }
    }

    fn delay(&self, state: &mut CaseState, by: Duration) {
        state.agenda.delay(by);
    }

    fn move_onset(&self, state: &mut CaseState, to: Instant, cx: &mut CaseContext) -> bool {
        state.move_onset(self, to, cx)
    }

    fn save_now(&self, state: &mut CaseState, cx: &mut CaseContext) -> Result<(), &'static str> {
        let timer = match state.stage {
            Stage::Active => Timer::Day,
            _ if state.mind.is_comatose() => Timer::Coma,
            Stage::Incubation => return Err(NO_SAVE_YET),
            Stage::Carrier => return Err("only carries it, and has no save to roll"),
            Stage::Recovery | Stage::Lingering => {
                return Err("is recovering, with no save to roll");
            }
        };
        state.ring(self, timer, cx);
        Ok(())
    }

    fn set_stage(&self, state: &mut CaseState, _: u8, cx: &mut CaseContext) {
        if state.stage != Stage::Active {
            state.fall_ill(self, cx);
        }
    }

    fn judge_alone(act: &ActionRequest, creature: &Creature) -> Verdict {
        infection::judge_advice(act, creature)
    }

    fn apply_alone(act: &mut ActionRequest, cx: &mut CreatureContext) -> bool {
        infection::advise(act, cx);
        true
    }

    fn judge(&self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        state.judge(act, view)
    }

    fn apply(&self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        state.apply(self, act, cx);
    }

    fn report(&self, state: &CaseState, view: &CaseView) -> Report {
        describe::report(self, state, view)
    }

    fn review(&self, state: &mut CaseState, cx: &mut CaseContext) {
        state.review(self, cx);
    }

    fn struck(&self, state: &mut CaseState, taken: DamageTaken, cx: &mut CaseContext) {
        state.cool(taken.cold, "from the cold", cx);
        state.agenda.cancel(Timer::Rest);
    }

    fn absorb_cure(&self, state: &mut CaseState, points: i32, cx: &mut CaseContext) -> i32 {
        state.absorb_cure(points, cx)
    }

    fn conclude(&self, _: &CaseState, ending: Ending, cx: &mut CaseContext) {
        if ending != Ending::Died {
            coma::feed(cx);
        } else if let Some(corpse) = cx.victim() {
            corpse.contagious = self.contagion().corpse;
        }
    }
}
