//! The GM's word over the rules.

use std::fmt::Display;

use itertools::Itertools;

use super::Run;
use super::expose::check_stage;
use crate::campaign::{Overrule, Refusal, Ward};
use crate::creature::{Affliction, Condition, DiseaseId, Effect, Lift, Until};
use crate::rules::{Ending, Event, Ruleset, Sight};
use crate::text;
use crate::time::Duration;

impl Run<'_> {
    pub(super) fn overrule(&mut self, index: usize, overrule: &Overrule) -> Result<(), Refusal> {
        if let Overrule::Revive = overrule {
            if self.creature(index).is_alive() {
                return Err(Refusal::about(self.creature(index), "is not dead"));
            }
            self.rule(index, "lives again", |ward| ward.revive());
            return Ok(());
        }
        let creature = self.living(index)?;
        match overrule {
            Overrule::Case { disease, stage, dc, successes } => {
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
                let changes = [
                    stage.map(|stage| text!("stage {stage}")),
                    dc.map(|dc| text!("DC {dc}")),
                    successes.map(|count| text!("{count} successes to recover")),
                ];
                let what = changes.iter().flatten().join(", ");
                self.rule_cases(index, disease.as_ref(), &what, |ward, place| {
                    let terms = &mut ward.patient.cases[place].facts.terms;
                    (terms.dc, terms.successes) =
                        (dc.unwrap_or(terms.dc), successes.or(terms.successes));
                    if let Some(stage) = *stage {
                        ward.visit(place, |rules, course, cx| rules.set_stage(course, stage, cx));
                    }
                })?;
            }
            Overrule::End(disease) => {
                self.rule_cases(index, disease.as_ref(), "the case ends", |ward, place| {
                    ward.visit(place, |_, _, cx| cx.end(Ending::Dismissed));
                })?
            }
            Overrule::Hold(disease, on) => {
                let what = if *on { "the case is held where it is" } else { "the case runs again" };
                self.rule_cases(index, disease.as_ref(), what, |ward, place| {
                    ward.patient.cases[place].held = on.then_some(ward.desk.now);
                })?;
            }
            &Overrule::Harm(hurt, points @ 0..) => {
                self.rule(index, format_args!("{points} {hurt} given"), |ward| {
                    ward.bedside().harm_by(hurt, points);
                    ward.desk.blow = None;
                });
            }
            &Overrule::Harm(hurt, points) => {
                if creature.harm.total(hurt) == 0 {
                    return Err(Refusal::about(creature, text!("has no {hurt}")));
                }
                self.rule(index, format_args!("{} {hurt} taken away", -points), |ward| {
                    let healed = ward.patient.creature.harm.remove(hurt, -points, |_| true);
                    ward.bedside().log(|| Event::Healed(hurt, healed));
                });
            }
            &Overrule::Condition(tired @ (Condition::Fatigued | Condition::Exhausted), None) => {
                self.rule(index, tired, |ward| ward.bedside().tire(tired));
            }
            &Overrule::Condition(condition, lasts) => {
                let until = match (lasts, condition) {
                    (Some(lasts), _) => Until::Time(self.desk.now + lasts),
                    (None, Condition::Blinded) => Until::Lifted(Lift::RemoveBlindness),
                    (None, _) => Until::Removed,
                };
                self.rule(index, condition, |ward| {
                    ward.bedside().afflict(Effect::Condition(condition), until)
                });
            }
            Overrule::Lift(effect) => self.lift(index, effect.as_ref())?,
            Overrule::Immunity(disease, immunity) => {
                let what = immunity.map_or(text!("no immunity"), |immunity| text!("{immunity}"));
                if let Ok(known) = self.library.get(disease) {
                    self.state.settings.learn_name(known);
                }
                let name = self.state.settings.disease_name(disease);
                self.rule(index, format_args!("{name}: {what}"), |ward| {
                    let immunities = &mut ward.patient.creature.immunities;
                    immunities.retain(|(to, _)| to != disease);
                    immunities.extend(immunity.map(|immunity| (disease.clone(), immunity)));
                });
            }
            Overrule::Kill => self.rule(index, "dies", |ward| ward.bedside().kill()),
            Overrule::Revive => {}
        }
        Ok(())
    }

    fn lift(&mut self, index: usize, effect: Option<&Effect>) -> Result<(), Refusal> {
        let matches = |affliction: &Affliction| match effect {
            Some(Effect::Condition(condition)) => affliction.effect.condition() == Some(*condition),
            Some(effect) => affliction.effect == *effect,
            None => affliction.until != Until::Stage,
        };
        let creature = self.creature(index);
        if !creature.afflictions.iter().any(matches) {
            return Err(Refusal::about(creature, "has no such effect"));
        }
        let what =
            effect.map_or(text!("every passing or lasting effect"), |effect| text!("“{effect}”"));
        self.rule(index, format_args!("{what} lifted"), |ward| {
            // A stage would only lay its effect again, so that one is held off while the stage lasts.
            let forever = ward.desk.now + Duration::LONGEST;
            let staged =
                ward.patient.creature.afflictions.iter_mut().filter(|a| a.until == Until::Stage);
            staged.filter(|a| matches(a)).for_each(|a| a.suppressed = Some(forever));
            ward.lift(|a| a.until != Until::Stage && matches(a));
            if effect == Some(&Effect::Condition(Condition::Exhausted)) {
                // The fatigue that would have followed it goes too.
                let fatigued = Effect::Condition(Condition::Fatigued);
                let awaits_rest = |a: &Affliction| matches!(a.until, Until::Rested { .. });
                ward.lift(|a| a.effect == fatigued && a.cause.is_none() && awaits_rest(a));
            }
        });
        Ok(())
    }

    fn rule(&mut self, index: usize, what: impl Display, change: impl FnOnce(&mut Ward)) {
        self.log(Some(self.creature(index).id), Sight::Secret, Event::Overruled(text!("{what}")));
        self.attend(index, change);
    }

    fn rule_cases(
        &mut self,
        index: usize,
        disease: Option<&DiseaseId>,
        what: &str,
        change: impl Fn(&mut Ward, usize),
    ) -> Result<(), Refusal> {
        let places = self.cases(index, disease)?;
        self.attend(index, |ward| {
            for place in places {
                ward.visit(place, |_, _, cx| cx.log(|| Event::Overruled(what.into())));
                change(ward, place);
            }
        });
        Ok(())
    }
}
