//! The GM's word over the rules.

use std::fmt::Display;

use itertools::Itertools;

use super::Simulation;
use super::expose::check_stage;
use crate::campaign::{Overrule, PatientContext, Refusal};
use crate::creature::{ActiveEffect, Condition, DiseaseId, Effect, Hurt, Until};
use crate::games::d35::condition;
use crate::rules::{Ending, Event, Revive, Visibility};
use crate::time::Duration;
use crate::{rulesets, text};

impl Simulation<'_> {
    pub(super) fn overrule(&mut self, index: usize, overrule: &Overrule) -> Result<(), Refusal> {
        if let Overrule::Revive = overrule {
            if self.creature(index).is_alive() {
                return Err(Refusal::about(self.creature(index), "is not dead"));
            }
            self.rule(index, "lives again", |px| px.revive(Revive::Overruled));
            return Ok(());
        }
        let creature = self.living(index)?;
        match overrule {
            Overrule::Case { disease, stage, dc, successes, incubation } => {
                let places = self.cases(index, disease.as_ref())?;
                let &[place] = &places[..] else {
                    return Err(Refusal::about(creature, "has several cases; name the disease"));
                };
                let of_case = &self.state.roster[index].cases()[place].disease;
                check_stage(of_case, *stage)?;
                if successes.is_some() && !of_case.rules.counts_saves() {
                    let why = "has a case that no count of saves ends, so it has no severity";
                    return Err(Refusal::about(creature, why));
                }
                if let Some(length) = *incubation
                    && !self.attend(index, |px| px.set_incubation(place, length))
                {
                    return Err(Refusal::about(
                        self.creature(index),
                        "has a case that is not incubating",
                    ));
                }
                let changes = [
                    stage.map(|stage| text!("stage {stage}")),
                    dc.map(|dc| text!("DC {dc}")),
                    successes.map(|count| text!("{count} successes to recover")),
                    incubation.map(|length| text!("incubation {length}")),
                ];
                let what = changes.iter().flatten().join(", ");
                self.rule_cases(index, disease.as_ref(), &what, |px, place| {
                    let params = &mut px.patient.cases[place].info.params;
                    (params.dc, params.successes) =
                        (dc.unwrap_or(params.dc), successes.or(params.successes));
                    if let Some(stage) = *stage {
                        px.with_case(place, |illness, cx| illness.set_stage(stage, cx));
                    }
                })?;
            }
            Overrule::End(disease) => {
                self.rule_cases(index, disease.as_ref(), "the case ends", |px, place| {
                    px.with_case(place, |_, cx| cx.end(Ending::Dismissed));
                })?
            }
            Overrule::Hold(disease, on) => {
                let what = if *on { "the case is held where it is" } else { "the case runs again" };
                self.rule_cases(index, disease.as_ref(), what, |px, place| {
                    px.patient.cases[place].held = on.then_some(px.shared.now);
                })?;
            }
            &Overrule::Harm(hurt, points @ 0..) => {
                self.rule(index, format_args!("{points} {hurt} given"), |px| {
                    px.context().harm_by(hurt, points);
                    px.pending.damage = None;
                });
            }
            &Overrule::Harm(hurt, points) => {
                if creature.harm.total(hurt) == 0 {
                    return Err(Refusal::about(creature, text!("has no {hurt}")));
                }
                self.rule(index, format_args!("{} {hurt} taken away", -points), |px| {
                    let healed = px.patient.creature.harm.remove(hurt, -points, |_| true);
                    px.context().log(|| Event::Healed(hurt, healed));
                });
            }
            Overrule::Condition(effect, lasts) => {
                let game = self.shared.game;
                self.rule(index, effect, |px| {
                    game.give_condition(effect.clone(), *lasts, &mut px.context())
                });
            }
            Overrule::Lift(Some(Effect::Condition(Condition::EXHAUSTION))) => {
                let levels = creature.harm.total(Hurt::Exhaustion).max(1);
                self.overrule(index, &Overrule::Harm(Hurt::Exhaustion, -levels))?;
            }
            Overrule::Lift(effect) => self.lift(index, effect.as_ref())?,
            Overrule::Immunity(disease, immunity) => {
                let what = immunity
                    .map_or("no immunity".into(), |it| it.words(rulesets::variety_word(disease)));
                if let Ok(known) = self.library.get(disease) {
                    self.state.settings.learn_name(known);
                }
                let name = self.state.settings.disease_name(disease);
                self.rule(index, format_args!("{name}: {what}"), |px| {
                    let immunities = &mut px.patient.creature.immunities;
                    immunities.retain(|(to, _)| to != disease);
                    immunities.extend(immunity.map(|immunity| (disease.clone(), immunity)));
                });
            }
            Overrule::Kill => self.rule(index, "dies", |px| px.context().kill()),
            Overrule::Revive => {}
        }
        Ok(())
    }

    fn lift(&mut self, index: usize, effect: Option<&Effect>) -> Result<(), Refusal> {
        let matches = |active: &ActiveEffect| match effect {
            Some(Effect::Condition(condition)) => active.effect.condition() == Some(*condition),
            Some(effect) => active.effect == *effect,
            None => active.until != Until::Stage,
        };
        let creature = self.creature(index);
        if !creature.active_effects.iter().any(matches) {
            return Err(Refusal::about(creature, "has no such effect"));
        }
        let what =
            effect.map_or(text!("every passing or lasting effect"), |effect| text!("“{effect}”"));
        self.rule(index, format_args!("{what} lifted"), |px| {
            // A stage would only lay its effect again, so that one is held off while the stage lasts.
            let forever = px.shared.now + Duration::LONGEST;
            let staged =
                px.patient.creature.active_effects.iter_mut().filter(|a| a.until == Until::Stage);
            staged.filter(|a| matches(a)).for_each(|a| a.suppressed = Some(forever));
            px.lift(|a| a.until != Until::Stage && matches(a));
            if effect == Some(&Effect::Condition(condition::EXHAUSTED)) {
                // The fatigue that would have followed it goes too.
                let fatigued = Effect::Condition(condition::FATIGUED);
                let awaits_rest = |a: &ActiveEffect| matches!(a.until, Until::Rested { .. });
                px.lift(|a| a.effect == fatigued && a.cause.is_none() && awaits_rest(a));
            }
        });
        Ok(())
    }

    fn rule(&mut self, index: usize, what: impl Display, change: impl FnOnce(&mut PatientContext)) {
        self.log(
            Some(self.creature(index).id),
            Visibility::Secret,
            Event::Overruled(text!("{what}")),
        );
        self.attend(index, change);
    }

    fn rule_cases(
        &mut self,
        index: usize,
        disease: Option<&DiseaseId>,
        what: &str,
        change: impl Fn(&mut PatientContext, usize),
    ) -> Result<(), Refusal> {
        let places = self.cases(index, disease)?;
        self.attend(index, |px| {
            for place in places {
                px.with_case(place, |_, cx| cx.log(|| Event::Overruled(what.into())));
                change(px, place);
            }
        });
        Ok(())
    }
}
