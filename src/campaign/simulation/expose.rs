//! Exposures that the GM orders.

use std::sync::Arc;

use super::{Simulation, Solo};
use crate::campaign::{Case, Patient, Refusal};
use crate::creature::{Ability, Creature, CreatureId, DiseaseId, Sheet};
use crate::library::Disease;
use crate::rules::{
    ActionRequest, Attendant, CaseParams, Event, Exposure, Inflicted, RunContext, Staff,
};
use crate::text;
use crate::time::Duration;
use crate::words::{Unknown, slug};

impl Simulation<'_> {
    pub(super) fn expose(
        &mut self,
        who: &[CreatureId],
        id: &DiseaseId,
        exposure: &Exposure,
    ) -> Result<(), Refusal> {
        let disease = self.library.get(id)?;
        check_stage(disease, exposure.stage)?;
        let exposure = self.with_carrier(disease, exposure.clone())?;
        if exposure.incubation.is_some() {
            self.check_incubates(disease, &exposure)?;
        }
        if let Some(ago) = exposure.ago.filter(|ago| *ago > Duration::ZERO) {
            return self.expose_late(who, disease, &exposure, ago);
        }
        let params = self.params(disease, &exposure);
        self.each(who, |run, index| {
            run.living(index)?;
            run.attend(index, |px| px.expose_as_given(disease, &exposure, params));
            Ok(())
        })
    }

    /// Tries the disease on a stranger, so that the answer does not hang on anyone's save.
    fn check_incubates(&self, disease: &Arc<Disease>, exposure: &Exposure) -> Result<(), Refusal> {
        if exposure.stage.is_some() {
            return Err(Refusal::Needs("stage= skips the incubation, so leave out incubation="));
        }
        let game = self.state.settings.game;
        let stranger = Creature::new(CreatureId(0), game.rulebook(), Sheet::default());
        let shared = RunContext::silent(game.rules(), self.shared.now, false);
        let mut trial = Solo::new(Patient::new(stranger, 0), Staff::default(), shared);
        let forced = Exposure { forced: true, incubation: Some(Duration::DAY), ..exposure.clone() };
        let params = disease.rules.params(&forced, &mut |_| 1);
        trial.attend(|px| px.expose_as_given(disease, &forced, params));
        match trial.patient().cases().iter().all(Case::is_incubating) {
            true => Ok(()),
            false => Err(Refusal::About(disease.name.clone(), "has no incubation".into())),
        }
    }

    pub(super) fn params(&mut self, disease: &Disease, exposure: &Exposure) -> CaseParams {
        self.state.settings.learn_name(disease);
        let (dice, loaded) = (&mut self.state.settings.dice, &mut self.shared.overrides.loaded);
        disease.rules.params(exposure, &mut |sides| {
            let drawn = dice.die(sides);
            loaded.take(sides).unwrap_or(drawn)
        })
    }

    /// Fills in what the named carrier settles and the GM has not.
    fn with_carrier(&self, disease: &Disease, mut exposure: Exposure) -> Result<Exposure, Refusal> {
        let Some(named) = exposure.source.clone() else { return Ok(exposure) };
        let wanted = slug(&named);
        let member =
            self.state.roster.iter().find(|patient| slug(patient.creature.name()) == wanted);
        // "Ghoul 2" on the roster is a ghoul.
        let kind = match member {
            Some(_) => named.trim_end_matches(|c: char| c.is_ascii_digit()),
            None => &named,
        };
        let listed = disease.carriers.iter().find(|carrier| carrier.is_called(kind));
        let printed = !disease.rules.ruleset().info().derives_dcs();
        let case =
            member.and_then(|member| member.cases.iter().find(|c| c.disease.id() == disease.id()));
        let given = match (member, case, listed) {
            (Some(member), Some(case), _) => {
                Exposure::from_case(case.info.params, member.creature.name().clone())
            }
            (Some(member), None, Some(carrier)) if printed => Exposure {
                source: Some(member.creature.name().clone()),
                ..Exposure::from_carrier(carrier)
            },
            (Some(member), None, _) => {
                let creature = &member.creature;
                let has_con = creature.score(Ability::Con).is_some();
                Exposure {
                    cr: Some(creature.sheet.level()),
                    modifier: Some(creature.modifier(if has_con {
                        Ability::Con
                    } else {
                        Ability::Cha
                    })),
                    source: Some(creature.name().clone()),
                    ..Exposure::default()
                }
            }
            (None, _, Some(carrier)) => Exposure::from_carrier(carrier),
            (None, _, None) => {
                let known = disease.carriers.iter().flat_map(|carrier| carrier.names());
                let known = known.chain(self.state.creatures().map(|creature| creature.name()));
                return Err(Unknown::among("carrier", &named, known).into());
            }
        };
        // A typed variety or CR calls for its own DC.
        let retuned = exposure.variety.is_some() || !printed && exposure.cr.is_some();
        exposure.dc = exposure.dc.or(given.dc.filter(|_| !retuned));
        exposure.cr = exposure.cr.or(given.cr);
        exposure.modifier = exposure.modifier.or(given.modifier);
        exposure.variety = exposure.variety.or(given.variety);
        exposure.carried = given.carried;
        exposure.source = given.source;
        Ok(exposure)
    }

    /// A spell that inflicts a disease, whose one save is also the exposure's.
    pub(super) fn inflict(
        &mut self,
        who: &[CreatureId],
        id: &DiseaseId,
        act: &ActionRequest,
    ) -> Result<(), Refusal> {
        let disease = self.library.get(id)?;
        if !disease.conjurable && act.spec.inflicts.is_none() {
            let listed = self
                .library
                .diseases_of(self.state.settings.game)
                .filter(|disease| disease.conjurable);
            return Err(Unknown::among(
                "disease on the spell's list",
                &id.0,
                listed.map(|d| d.id()),
            )
            .into());
        }
        let ruleset = disease.rules.ruleset();
        let by_game = || self.shared.game.inflict(act, *disease.rules.stages().end());
        let Inflicted { exposure, later_dc } =
            disease.rules.inflict(act).unwrap_or_else(by_game).map_err(Refusal::Needs)?;
        let caster = act.by.as_ref().and_then(Attendant::name);
        let exposure =
            Exposure { source: Some(caster.clone().unwrap_or(text!("a spell"))), ..exposure };
        let params = self.params(disease, &Exposure { dc: later_dc, ..exposure.clone() });
        let (dc, stage) = (exposure.dc.unwrap_or(params.dc), exposure.stage.unwrap_or(1));
        let foreign = self.state.settings.preferred != Some(ruleset);
        self.each(who, |run, index| {
            run.living(index)?;
            run.attend(index, |px| {
                px.context().in_secret().log(|| Event::Done(act.spec.id, caster.clone()));
                if foreign {
                    let rules = ruleset.title();
                    px.context().remark(format_args!("faces the spell by the {rules} rules"));
                }
                match px.patient.case_of(id) {
                    None => _ = px.expose(disease, &exposure, params),
                    Some(place)
                        if !px.context().resists_spell(dc)
                            && px.patient.cases()[place].status().stage < stage =>
                    {
                        px.with_case(place, |illness, cx| illness.set_stage(stage, cx));
                    }
                    Some(_) => {}
                }
            });
            Ok(())
        })
    }
}

pub(super) fn check_stage(disease: &Arc<Disease>, stage: Option<u8>) -> Result<(), Refusal> {
    let stages = disease.rules.stages();
    match stage {
        Some(stage) if !stages.contains(&stage) => Err(Refusal::NoSuchStage {
            disease: disease.name.clone(),
            first: *stages.start(),
            last: *stages.end(),
        }),
        _ => Ok(()),
    }
}
