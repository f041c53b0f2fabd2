//! Treatments, spells, scenes and orders for one patient.

use super::{Case, Patient, PatientContext};
use crate::campaign::{Order, Refusal};
use crate::creature::{Body, Creature, Revival, Until};
use crate::games::GameId;
use crate::params::Args;
use crate::rules::{
    ActionKind, ActionRequest, ActionSet, CaseView, CheckSpec, Common, Event, MINUTES, PatientView,
    Staff, Tone, Verdict,
};
use crate::rulesets::RulesetId;
use crate::text;
use crate::time::{Duration, Instant};
use crate::words::{Text, Word, counted};

/// The ruleset of the creature's game that declared an action, if one did.
fn owner(act: &ActionRequest, creature: &Creature) -> Option<RulesetId> {
    let declares =
        |ruleset: &RulesetId| ruleset.info().vocabulary.actions().any(|it| it.id == act.spec.id);
    RulesetId::in_game(GameId::of(creature.game)).find(declares)
}

/// The check that the campaign's game adds to a spell, for a case under another game's ruleset.
fn foreign_check(act: &ActionRequest, verdict: &Verdict, view: &CaseView) -> Option<CheckSpec> {
    let game = GameId::of(view.creature.game);
    let is_native = RulesetId::of(view.cause.as_ref()?)?.games()[0] == game;
    match verdict {
        Verdict::Fits(offer) if !is_native && offer.dc.is_none() => {
            game.rules().foreign_check(act, view)
        }
        _ => None,
    }
}

impl Patient {
    pub(super) fn view(&self, now: Instant) -> PatientView<'_> {
        let diseases = self.cases().iter().map(|case| &case.disease);
        let keeping = diseases.filter(|disease| disease.rules.ruleset().info().keeps_conditions);
        PatientView {
            now,
            creature: &self.creature,
            keeping_conditions: keeping.map(|it| it.cause()).collect(),
        }
    }

    /// What an action would do here: the most telling of what its cases and the creature itself say.
    pub fn verdict(&self, act: &ActionRequest, staff: &Staff, now: Instant) -> Verdict {
        let of_cases = self.cases().iter().map(|case| {
            let view = case.view(&self.creature, staff, now);
            let verdict = case.illness.judge(act, &view);
            match foreign_check(act, &verdict, &view) {
                Some(check) => verdict.on(&check),
                None => verdict,
            }
        });
        // Heal always helps a little, so what a case still needs must outrank that.
        let rank = |(of_case, verdict): &(bool, Verdict)| match (verdict, of_case) {
            (Verdict::Fits(offer), _) if offer.tone == Tone::Kills => 0,
            (Verdict::Fits(_), true) => 1,
            (Verdict::Unfit(_), true) => 2,
            (Verdict::Fits(_) | Verdict::Unfit(_), false) => 3,
            (Verdict::Unrelated, _) => 4,
        };
        let verdicts =
            of_cases.map(|verdict| (true, verdict)).chain([(false, self.own_verdict(act, now))]);
        let verdict = verdicts.min_by_key(rank).map_or(Verdict::Unrelated, |(_, verdict)| verdict);
        match self.obstruction(act, staff, now) {
            Some((_, check)) => verdict.on(&check),
            None => verdict,
        }
    }

    /// What it would do to the creature, apart from its cases.
    fn own_verdict(&self, act: &ActionRequest, now: Instant) -> Verdict {
        match (act.among(), owner(act, &self.creature)) {
            (Some(common), _) => self.common_verdict(common),
            (_, Some(ruleset)) if self.creature.is_alive() || act.kind() != ActionKind::Spell => {
                ruleset.judge_alone(act, &self.creature)
            }
            (_, Some(_)) => Verdict::unfit("does nothing for the dead"),
            (_, None) => GameId::of(self.creature.game).rules().judge(act, &self.view(now)),
        }
    }

    fn common_verdict(&self, action: Common) -> Verdict {
        let needs_rest =
            self.creature.active_effects.iter().any(|it| matches!(it.until, Until::Rested { .. }));
        match (action, &self.creature.corpse) {
            (Common::Rested, None) if needs_rest => {
                Verdict::helps("ends whatever waits on a short rest")
            }
            (Common::SoulFreed, Some(corpse)) if corpse.revival == Revival::SoulHeld => {
                Verdict::helps("allows raising")
            }
            (Common::Burned | Common::Rotted | Common::Destroyed, Some(_)) => {
                Verdict::fits(Tone::Neutral, "no spread, no rising, no relapse")
            }
            _ => Verdict::Unrelated,
        }
    }

    /// The hardest check that a case puts in an action's way, with the place of that case.
    fn obstruction(
        &self,
        act: &ActionRequest,
        staff: &Staff,
        now: Instant,
    ) -> Option<(usize, CheckSpec)> {
        let checks = self.cases().iter().enumerate().rev().filter_map(|(place, case)| {
            Some((place, case.illness.obstructs(act, &case.view(&self.creature, staff, now))?))
        });
        checks.max_by_key(|(_, check)| check.dc)
    }
}

impl PatientContext<'_> {
    /// Carries out a treatment, spell or scene, or says why it does not fit.
    pub fn act(&mut self, act: &mut ActionRequest) -> Result<(), Refusal> {
        let own = self.patient.own_verdict(act, self.shared.now);
        if act.kind() == ActionKind::Spell {
            return self.cast(act, own);
        }
        match self.patient.verdict(act, self.staff, self.shared.now) {
            Verdict::Fits(_) => {}
            Verdict::Unfit(why) => return Err(self.unfit(act, why)),
            Verdict::Unrelated => return Err(self.unfit(act, "has no bearing here")),
        }
        let fits_alone = matches!(own, Verdict::Fits(_));
        self.announce(act, fits_alone);
        if self.spends_on_one_case(act) {
            return Ok(());
        }
        match (act.among(), owner(act, &self.patient.creature)) {
            _ if !fits_alone => {}
            (Some(common), _) => self.play_common(common, act),
            (_, Some(ruleset)) => _ = ruleset.apply_alone(act, &mut self.context()),
            (_, None) => self.shared.game.apply(act, self),
        }
        self.with_each_case(|illness, cx| {
            if let Verdict::Fits(_) = illness.judge(act, &cx.view()) {
                illness.apply(act, cx);
            }
        });
        Ok(())
    }

    /// A spell on the living is never refused for doing nothing: the log says why it did not.
    fn cast(&mut self, act: &mut ActionRequest, own: Verdict) -> Result<(), Refusal> {
        if let Verdict::Unfit(why) = own {
            return Err(self.unfit(act, why));
        }
        self.announce(act, true);
        if self.patient.creature.is_alive() {
            let resisted = owner(act, &self.patient.creature)
                .is_some_and(|it| !it.apply_alone(act, &mut self.context()));
            if resisted || self.is_obstructed(act) || self.spends_on_one_case(act) {
                return Ok(());
            }
            let spell = act.spec;
            self.with_each_case(|illness, cx| match illness.judge(act, &cx.view()) {
                fits @ Verdict::Fits(_) => {
                    let check = foreign_check(act, &fits, &cx.view());
                    if check.is_none_or(|check| cx.check(check).passed()) {
                        illness.apply(act, cx);
                    }
                }
                Verdict::Unfit(why) => cx.remark(format_args!("is not helped: {spell} {why}")),
                Verdict::Unrelated if own == Verdict::Unrelated => {
                    cx.remark(format_args!("is no different: {spell} does not touch this disease"));
                }
                Verdict::Unrelated => {}
            });
            // A cure comes first, since a running disease may bar the healing that follows.
            self.settle();
        }
        self.shared.game.apply(act, self);
        Ok(())
    }

    /// Gives an action that does one thing only to a case that it fits, and says whether there was
    /// one. A case that the players know of comes first.
    fn spends_on_one_case(&mut self, act: &ActionRequest) -> bool {
        if !act.spec.once {
            return false;
        }
        let fitting = self.patient.cases().iter().enumerate().filter(|(_, case)| {
            let view = case.view(&self.patient.creature, self.staff, self.shared.now);
            matches!(case.illness.judge(act, &view), Verdict::Fits(_))
        });
        let Some((place, _)) = fitting.min_by_key(|(_, case)| !case.info.knowledge.is_open())
        else {
            return false;
        };
        self.with_case(place, |illness, cx| illness.apply(act, cx));
        true
    }

    fn is_obstructed(&mut self, act: &ActionRequest) -> bool {
        let Some((place, check)) = self.patient.obstruction(act, self.staff, self.shared.now)
        else {
            return false;
        };
        self.with_case(place, |_, cx| {
            let lost = !cx.check(check).passed();
            if lost {
                cx.tell(format_args!("is untouched by {}", act.spec));
            }
            lost
        })
    }

    fn unfit(&self, act: &ActionRequest, why: impl Into<Text>) -> Refusal {
        let action = match act.kind() {
            ActionKind::Scene => text!("“{}”", act.spec),
            _ => text!("{}", act.spec),
        };
        Refusal::Unfit(self.patient.creature.name().clone(), action, why.into())
    }

    fn announce(&mut self, act: &ActionRequest, fits_alone: bool) {
        if act.spec.quiet {
            return;
        }
        // A treatment that fits only a case could give a hidden one away by its mere use.
        let explains = |case: &Case| {
            let view = case.view(&self.patient.creature, self.staff, self.shared.now);
            case.info.knowledge.is_open()
                && matches!(case.illness.judge(act, &view), Verdict::Fits(_))
        };
        let in_the_open = fits_alone || self.patient.cases().iter().any(explains);
        let mut cx = if in_the_open { self.context() } else { self.context().in_secret() };
        cx.log(|| Event::Done(act.spec.id, act.by.as_ref().and_then(|by| by.name())));
    }

    fn play_common(&mut self, scene: Common, act: &ActionRequest) {
        let body = match scene {
            Common::Burned => Body::Burned,
            Common::Rotted => Body::Rotted,
            Common::Destroyed => Body::Destroyed,
            Common::SoulFreed => {
                return self.context().change_corpse(|corpse| corpse.revival = Revival::Possible);
            }
            Common::Rested => return self.rest_briefly(act.args.number(MINUTES)),
            Common::Rest | Common::Care | Common::Isolation => return,
        };
        self.context().change_corpse(|corpse| corpse.destroy(body));
    }

    fn rest_briefly(&mut self, minutes: Option<i32>) {
        let length = minutes.map_or("a while".into(), |minutes| counted(minutes, "minute"));
        self.context().remark(format_args!("sits and rests for {length}"));
        let taken = minutes.map_or(Duration::DAY, |minutes| Duration::MINUTE * minutes);
        self.lift(|it| matches!(it.until, Until::Rested { needs, .. } if needs <= taken));
    }

    /// Changes the orders. The staff must be looked up afresh before anything else is run.
    pub fn order(&mut self, Order { spec, args }: &Order) {
        let (orders, now) = (&mut self.patient.creature.orders, self.shared.now);
        match Common::of(spec.id) {
            Some(Common::Rest) => {
                orders.resting_since = args.is_some().then(|| orders.resting_since.unwrap_or(now));
            }
            Some(Common::Care) => {
                orders.carer = args.as_ref().and_then(Args::doer);
                self.patient.timers.untended = false;
            }
            Some(Common::Isolation) => orders.isolated = args.is_some(),
            _ => {
                if args.is_some() {
                    spec.order.rivals.iter().for_each(|rival| orders.set(Word(rival), None));
                }
                match spec.order.stands_for {
                    [] => orders.set(spec.id.word(), args.clone()),
                    parts => parts.iter().for_each(|part| orders.set(Word(part), args.clone())),
                }
            }
        }
    }
}
