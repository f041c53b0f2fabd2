//! Coating a weapon, wielding it, and wounding with it.

use super::Simulation;
use crate::campaign::{Refusal, Weapon};
use crate::rules::{Coating, Exposure, Route};
use crate::text;

impl Simulation<'_> {
    pub(super) fn weapon(&mut self, index: usize, deed: &Weapon) -> Result<(), Refusal> {
        let bearer = self.living(index)?;
        let coating = self.state.roster[index].coating.clone();
        match (deed, coating) {
            (Weapon::Coat { diseases, weapon, sure, missile }, _) => {
                let diseases = diseases.iter().map(|id| self.library.get(id));
                let mut diseases = diseases.collect::<Result<Vec<_>, _>>()?;
                diseases.retain(|disease| Coating::suits(&disease.routes));
                if diseases.is_empty() {
                    return Err(Refusal::Needs(
                        "only an injury or contact disease can coat a weapon",
                    ));
                }
                diseases.iter().for_each(|disease| self.state.settings.learn_name(disease));
                self.attend(index, |px| {
                    let mut cx = px.context();
                    let face = if diseases.len() > 1 { cx.die(diseases.len() as u32) } else { 1 };
                    let disease = diseases[face as usize - 1];
                    let risky = !missile && disease.routes.contains(&Route::Contact);
                    let (id, name) = (disease.id().clone(), disease.name_in_prose());
                    let coating = Coating::smear(weapon.clone(), id, &name, risky, *sure, &mut cx);
                    px.patient.coating = Some(Box::new(coating));
                });
            }
            (_, None) => return Err(Refusal::about(bearer, "has no coated weapon")),
            (Weapon::Wield, Some(coating)) => self.wield(index, *coating)?,
            (Weapon::Hit(targets), Some(coating)) => {
                let disease = self.library.get(&coating.disease)?;
                let source = Some(text!("{}'s {}", bearer.name(), coating.weapon));
                let exposure = Exposure { source, ..Exposure::default() };
                let params = self.params(disease, &exposure);
                self.each(targets, |run, target| {
                    run.living(target)?;
                    run.attend(target, |px| match coating.live {
                        true => _ = px.expose(disease, &exposure, params),
                        false => px.context().remark("is not exposed: the smear holds no disease"),
                    });
                    Ok(())
                })?;
                if !coating.wielded {
                    self.wield(index, *coating)?;
                }
            }
            (Weapon::Preserve(longer), Some(mut coating)) => {
                coating.until += *longer;
                self.clerical(
                    Some(index),
                    format_args!("keeps the {} foul for {longer} more", coating.weapon),
                );
                self.attend(index, |px| px.patient.coating = Some(coating));
            }
            (Weapon::Clean, Some(coating)) => {
                self.clerical(Some(index), format_args!("cleans the {}", coating.weapon));
                self.attend(index, |px| px.patient.coating = None);
            }
        }
        Ok(())
    }

    fn wield(&mut self, index: usize, mut coating: Coating) -> Result<(), Refusal> {
        let disease = self.library.get(&coating.disease)?;
        let exposure =
            Exposure { source: Some(text!("a coated {}", coating.weapon)), ..Exposure::default() };
        let params = self.params(disease, &exposure);
        self.attend(index, |px| {
            if coating.wield(&mut px.context()) {
                px.expose(disease, &exposure, params);
            } else {
                px.context().remark(format_args!("wields the {} without harm", coating.weapon));
            }
            px.patient.coating = Some(Box::new(coating));
        });
        Ok(())
    }
}
