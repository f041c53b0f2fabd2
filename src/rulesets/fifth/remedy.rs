//! Cures, ointment, recuperating and the other things that the table does about a case.

use super::state::{CaseState, Timer};
use super::{Clock, Healing, Nature, Ointment, Rules, Spreads, Trigger};
use crate::actions;
use crate::creature::{Creature, Save};
use crate::games::fifth::{self as game, AGAINST, Cure, Edition, Spell};
use crate::params::Param;
use crate::rules::{
    ActionKind, ActionRequest, ActionSet, ActionSpec, CaseContext, CaseView, CheckSpec, Common,
    Ending, Knowledge, Tone, Verdict, Vocabulary,
};
use crate::text;
use crate::time::Duration;
use crate::words::slug;

pub(super) const VOCABULARY: Vocabulary =
    Vocabulary { actions: &[Treatment::SPECS, Order::SPECS, Scene::SPECS], ..Vocabulary::NONE };

const RECUPERATION: Duration = Duration::days(3);
const RECUPERATION_DC: i32 = 15;

actions! {
    enum Treatment {
        Ointment = ActionSpec::treatment("ointment", "A dose, made in an hour with a herbalism kit"),
    }
}

actions! {
    pub(super) enum Order {
        Ointment = ActionSpec::order("ointment", "A dose every day")
            .called("daily ointment")
            .logged("is to have ointment every day", "has no more ointment"),
        Dry = ActionSpec::order("dry", "The skin is left to dry")
            .called("dry skin")
            .logged("is left to dry", "is kept wet")
            .stops(&["submerged"]),
        Submerged = ActionSpec::order("submerged", "Lives under water")
            .called("under water")
            .logged("goes under water", "comes out of the water")
            .stops(&["dry"]),
        Mend = ActionSpec::order("mend", "In 2014, recuperating ends a limit on healing")
            .called("recuperating to heal")
            .logged("recuperates in order to heal", "recuperates for advantage"),
    }
}

actions! {
    enum Scene {
        Stress = ActionSpec::scene("episode", "came under great stress").also(&["stress"]).takes(&[Param::NEAR]),
    }
}

impl Rules<'_> {
    fn limits_healing(self, state: &CaseState) -> bool {
        self.edition == Edition::Original && self.healing != Healing::Usual && !state.heals
    }

    fn rests_to_heal(self, state: &CaseState, creature: &Creature) -> bool {
        self.limits_healing(state) && creature.orders.has(Order::Mend)
    }

    /// Whether it has saves, days from now, that advantage would help with.
    fn has_slow_saves(self) -> bool {
        self.nature != Nature::Curse
            && (self.saves && self.clock != Some(Clock::Turn) || self.fit.is_some())
    }

    pub(super) fn count_bed_rest(self, state: &mut CaseState, cx: &CaseContext) {
        let creature = cx.creature();
        let since = match creature.orders.resting_since {
            Some(since) if self.has_slow_saves() || self.rests_to_heal(state, creature) => {
                Some(since)
            }
            _ => None,
        };
        if std::mem::replace(&mut state.resting_since, since) == since {
            return;
        }
        match since {
            Some(since) => {
                let spells = (cx.now() - since) / RECUPERATION + 1;
                state.agenda.set(Timer::Recuperate, since + RECUPERATION * spells);
            }
            None => state.agenda.cancel(Timer::Recuperate),
        }
    }

    pub(super) fn recuperation(self, view: &CaseView) -> CheckSpec {
        CheckSpec::save(view.creature, Save::Fort, &None, RECUPERATION_DC, "to recuperate")
    }

    pub(super) fn recuperate(self, state: &mut CaseState, cx: &mut CaseContext) {
        state.agenda.set(Timer::Recuperate, cx.now() + RECUPERATION);
        if !cx.governs().abilities || !cx.check(self.recuperation(&cx.view())).passed() {
            return;
        }
        if self.rests_to_heal(state, cx.creature()) {
            state.heals = true;
            self.lay_effects(state, cx);
            cx.tell("can heal again");
        } else {
            state.agenda.set(Timer::Vigour, cx.now() + Duration::DAY);
            cx.remark("has advantage against it for a day");
        }
    }

    pub(super) fn dose(self, state: &mut CaseState, cx: &mut CaseContext) {
        let Some(ointment) = self.ointment else { return };
        state.doses = state.doses.saturating_add(1);
        cx.tally("doses", state.doses.into(), ointment.doses().into());
        match ointment {
            Ointment::Halts(doses) if state.doses >= doses => cx.end(Ending::Cured),
            Ointment::Halts(_) => state.dosed = true,
            Ointment::Suppresses(_) => state.agenda.set(Timer::Dose, cx.now() + Duration::DAY),
        }
    }

    pub(super) fn judge(self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        if let Some(cure) = Cure::of(act, self.edition) {
            let is_named =
                |typed| view.cause.as_ref().is_some_and(|id| id.slug().starts_with(&slug(typed)));
            return match act.args.text(AGAINST) {
                Some(typed) if !is_named(typed) => Verdict::unfit(text!("is meant for “{typed}”")),
                _ => self.judge_cure(state, &cure, act, view),
            };
        }
        match (act.among(), act.among(), act.among()) {
            (Some(Spell::DetectPoisonAndDisease), ..) if self.nature != Nature::Curse => match view
                .info
                .knowledge
            {
                Knowledge::Diagnosed => Verdict::unfit("tells nothing new"),
                Knowledge::Concealed => Verdict::unfit("finds it, but you are keeping it hidden"),
                Knowledge::Hidden | Knowledge::Showing => Verdict::fits(Tone::Neutral, "names it"),
            },
            (_, Some(Treatment::Ointment), _) => self.judge_dose(state),
            (.., Some(Scene::Stress)) => self.judge_stress(state, view),
            _ => self.judge_order(state, act, view),
        }
    }

    fn judge_cure(
        self,
        state: &CaseState,
        cure: &Cure,
        act: &ActionRequest,
        view: &CaseView,
    ) -> Verdict {
        let ends = match self.nature {
            Nature::Curse => cure.curses,
            Nature::Poison => cure.ends_poison(),
            Nature::Disease => {
                cure.diseases
                    || self.restorable && cure.restorable
                    || self.clings && cure.ends_poison()
            }
        };
        // A spell says why it fails. A treatment that did so would be refused its other uses.
        let explains = act.kind() == ActionKind::Spell;
        match self.least_spell {
            Some(least) if ends && !state.is_incubating() && cure.level < least => match explains {
                true => Verdict::unfit(text!("needs a spell of level {least} or more by now")),
                false => Verdict::Unrelated,
            },
            _ if ends && self.clings => {
                Verdict::helps("cures, on a Con save").on(&self.later_save(state, view, ""))
            }
            _ if ends => Verdict::helps("cures"),
            _ if !explains || !(cure.diseases || cure.restorable) => Verdict::Unrelated,
            _ => Verdict::unfit(match self.nature {
                Nature::Curse => "does not lift a curse",
                Nature::Poison => "does not end a poison",
                Nature::Disease => "does not end this contagion",
            }),
        }
    }

    fn judge_dose(self, state: &CaseState) -> Verdict {
        match self.ointment {
            None => Verdict::Unrelated,
            Some(_) if state.is_incubating() => Verdict::unfit("does nothing before the symptoms"),
            Some(_) if state.dosed || state.is_running(Timer::Dose) => {
                Verdict::unfit("must wait: the last dose is still working")
            }
            Some(Ointment::Halts(doses)) if state.doses + 1 >= doses => Verdict::helps("cures"),
            Some(Ointment::Halts(doses)) => {
                Verdict::helps(text!("stops the next worsening; {doses} doses cure"))
            }
            Some(Ointment::Suppresses(doses)) => {
                Verdict::helps(text!("suppresses it for a day; {doses} days cure"))
            }
        }
    }

    fn judge_stress(self, state: &CaseState, view: &CaseView) -> Verdict {
        match &self.fit {
            Some(fit) if fit.on == Trigger::Stress && state.is_felt() && state.fit_rounds == 0 => {
                let does = text!("a save, or a fit and {} psychic", fit.damage);
                Verdict::fits(Tone::Harms, does).on(&self.later_save(state, view, ""))
            }
            Some(_) if state.fit_rounds > 0 && self.spreads == Spreads::InFits => {
                Verdict::fits(Tone::Harms, "the fit exposes those near")
            }
            _ => Verdict::Unrelated,
        }
    }

    fn judge_order(self, state: &CaseState, act: &ActionRequest, view: &CaseView) -> Verdict {
        let recuperates = |does| Verdict::helps(does).on(&self.recuperation(view));
        match (act.among(), act.among(), act.among()) {
            (Some(Common::Rest), ..) if self.has_slow_saves() => {
                recuperates("every third day, a save for a day's advantage")
            }
            (_, Some(Order::Mend), _) if self.limits_healing(state) => {
                recuperates("on bed rest, a save every third day to heal again")
            }
            (_, Some(Order::Ointment), _) => match self.ointment {
                Some(ointment) => Verdict::helps(text!("{} doses cure", ointment.doses())),
                None => Verdict::Unrelated,
            },
            (_, Some(Order::Dry), _) => match self.clock {
                Some(Clock::WhileDry(gap)) => {
                    Verdict::fits(Tone::Harms, text!("{} {}", self.toll_words(), gap.every()))
                }
                _ => Verdict::Unrelated,
            },
            (_, Some(Order::Submerged), _) if self.healing == Healing::UnderWater => {
                Verdict::helps("allows healing")
            }
            (.., Some(game::Order::Periapt))
                if self.edition == Edition::Original && self.nature == Nature::Disease =>
            {
                Verdict::helps("suppresses it")
            }
            _ => Verdict::Unrelated,
        }
    }

    pub(super) fn apply(self, state: &mut CaseState, act: &ActionRequest, cx: &mut CaseContext) {
        match (act.among(), act.among(), act.among()) {
            (Some(Spell::DetectPoisonAndDisease), ..) => cx.identify(),
            (_, Some(Treatment::Ointment), _) => self.dose(state, cx),
            (.., Some(Scene::Stress)) => self.risk_fit(state, cx),
            _ if self.clings
                && !cx
                    .check(self.later_save(state, &cx.view(), "to let the cure work"))
                    .passed() =>
            {
                cx.tell(format_args!("is untouched by {}", act.spec));
            }
            _ => cx.end(Ending::Cured),
        }
    }
}
