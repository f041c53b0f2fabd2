//! Which treatments and orders fit a case, at what odds, and who carries each out.

use super::actions::{Order, Scene, Treatment};
use super::active::{BED_REST, REMEDY, REMEDY_ACTS};
use super::cooling::{CLOTH, DRUG_ACTS, Water, drug_check};
use super::fever::Degrees;
use super::healer::{Aim, can_relapse, daily_check, incubation_check, is_botch, speeds_recovery};
use super::{CaseState, Definition, Stage, Timer};
use crate::rules::{ActionRequest, Attendant, CaseContext, CaseView, Common, Tone, Verdict};
use crate::text;
use crate::words::percent;

/// A choice helps if it is likelier to do good than harm.
fn tone(good: f64, harm: f64) -> Tone {
    if good >= harm { Tone::Helps } else { Tone::Harms }
}

fn home_remedy() -> Verdict {
    Verdict::fits(Tone::Neutral, text!("may add {REMEDY} to the daily save"))
        .with_chance(f64::from(REMEDY_ACTS) / 100.0)
}

fn cloth() -> Verdict {
    Verdict::helps(text!("{} off after an hour, while it is damp", Degrees(CLOTH)))
}

fn daily_care(carer: &Attendant, view: &CaseView) -> Verdict {
    let check = daily_check(carer, view);
    let botch = check.chance_of(is_botch);
    let does = match botch > 0.0 {
        true => text!("{} botch; backs up saves in bed", percent(botch)),
        false => text!("backs up saves in bed"),
    };
    Verdict::fits(tone(check.chance(), botch), does).on(&check)
}

impl CaseState {
    pub(super) fn judge(&self, act: &ActionRequest, view: &CaseView) -> Verdict {
        let healer = act.by.as_ref();
        if let Some(spell) = act.among() {
            return self.judge_spell(spell, view);
        }
        if let Some(treatment) = act.among() {
            return self.judge_treatment(treatment, healer, view);
        }
        if let Some(order) = act.among() {
            return self.judge_order(order, view);
        }
        match act.among() {
            None if act.among() == Some(Scene::Woken) && self.mind.is_comatose() => {
                Verdict::helps("ends the coma")
            }
            Some(Common::Rest) if self.stage == Stage::Recovery => {
                Verdict::helps("doubles healing, and heals the Con bonus every 1d6+6 hours")
            }
            Some(Common::Rest) if self.has_saves_ahead() => {
                Verdict::helps(text!("{BED_REST:+} to save, doubles healing, lets a carer roll"))
                    .on(&self.daily_save(view, true))
            }
            Some(Common::Care) if self.has_saves_ahead() => {
                healer.map_or(Verdict::Unrelated, |carer| daily_care(carer, view))
            }
            Some(Common::Care) if self.stage == Stage::Recovery => {
                Verdict::helps("nurses the fever, and rolls recovery care only when told to")
            }

            _ => Verdict::Unrelated,
        }
    }

    fn has_saves_ahead(&self) -> bool {
        matches!(self.stage, Stage::Incubation | Stage::Active)
    }

    fn judge_order(&self, order: Order, view: &CaseView) -> Verdict {
        let fever_ahead = self.has_saves_ahead() || self.is_ill();
        let focus = |gain: &str| {
            let verdict = Verdict::helps(text!("{gain} if patient and carer pass"));
            match self.carer(view).map(|carer| daily_check(carer, view).chance()) {
                Some(care) => verdict.with_chance(care * self.daily_save(view, true).chance()),
                None => verdict,
            }
        };
        match order {
            Order::MagicalFeeding if self.mind.is_comatose() => Verdict::helps("no starving"),
            Order::MagicalFeeding if self.stage == Stage::Active => {
                Verdict::fits(Tone::Neutral, "matters only in a coma")
            }
            Order::Cloth if fever_ahead => cloth(),
            Order::Bath if fever_ahead => {
                Verdict::helps(text!("{} off each day", Degrees(Water::Tepid.full_cooling())))
            }
            _ if !self.has_saves_ahead() => Verdict::Unrelated,
            Order::HomeRemedy => home_remedy(),
            Order::FocusWounds => focus("1d6 hp"),
            Order::FocusAbilities => focus("an ability point"),
            Order::FocusDays => focus("a day off"),
            _ => Verdict::Unrelated,
        }
    }

    fn judge_treatment(
        &self,
        treatment: Treatment,
        healer: Option<&Attendant>,
        view: &CaseView,
    ) -> Verdict {
        match treatment {
            Treatment::HomeRemedy if self.stage != Stage::Active => {
                Verdict::unfit("is for the active stage")
            }
            Treatment::HomeRemedy
                if self.edge.remedy || view.creature.orders.has(Order::HomeRemedy) =>
            {
                Verdict::unfit("is already taken for the next save")
            }
            Treatment::HomeRemedy => home_remedy(),
            Treatment::EndBath if self.cooling.bath.is_some() => {
                Verdict::fits(Tone::Neutral, "keeps the cooling so far")
            }
            Treatment::Cloth | Treatment::Bath | Treatment::IceBath | Treatment::Antipyretic => {
                self.judge_cooling(treatment, healer, view)
            }
            Treatment::IncubationCare | Treatment::RecoveryCare | Treatment::StrengthCare => {
                self.judge_care(treatment, healer, view)
            }
            _ => Verdict::Unrelated,
        }
    }

    fn judge_cooling(
        &self,
        treatment: Treatment,
        healer: Option<&Attendant>,
        view: &CaseView,
    ) -> Verdict {
        let left = |water| self.cooling.left_in(water);
        match treatment {
            _ if self.fever.underlying() == 0 => Verdict::unfit("has no fever to work on"),
            _ if self.mind.is_comatose() && healer.is_none() => {
                Verdict::unfit("needs a carer, for a patient in a coma")
            }
            Treatment::Antipyretic if self.awaits(Timer::DrugWearsOff) => {
                Verdict::unfit("may be given once a day")
            }
            Treatment::Antipyretic => {
                let does = match healer.map(|by| percent(drug_check(by, view).chance())) {
                    Some(safe) => text!("{safe} safe; about 2°F off for a day"),
                    None => text!("about 2°F off for a day; side effects"),
                };
                Verdict::helps(does).with_chance(f64::from(DRUG_ACTS) / 100.0)
            }
            _ if self.cooling.bath.is_some() => Verdict::unfit("must wait for this bath to end"),
            Treatment::Cloth if Water::Tepid.full_cooling() - left(Water::Tepid) >= CLOTH => {
                Verdict::unfit("adds nothing to today's bath")
            }
            Treatment::Cloth if self.is_nursed(Order::Cloth, view) => {
                Verdict::unfit("is already kept damp")
            }
            Treatment::Cloth => cloth(),
            Treatment::Bath if left(Water::Tepid) == 0 => {
                Verdict::unfit("has done all that it can today")
            }
            Treatment::Bath => {
                Verdict::helps(text!("{} off over 3 hours", Degrees(left(Water::Tepid))))
            }
            _ if healer.is_some() && self.toll(view.creature).points == 0 => {
                Verdict::unfit("is more than a healer allows for a harmless fever")
            }
            _ => {
                let does = text!("{} off; hourly Fort or 1d6 cold", Degrees(left(Water::Ice)));
                Verdict::fits(Tone::Neutral, does).on(&self.cold_save(view, 0))
            }
        }
    }

    fn judge_care(
        &self,
        treatment: Treatment,
        healer: Option<&Attendant>,
        view: &CaseView,
    ) -> Verdict {
        let early = treatment == Treatment::IncubationCare;
        let why_not = match self.stage {
            Stage::Carrier => Some("does nothing for a carrier"),
            Stage::Lingering => Some("does nothing for a coma"),
            Stage::Incubation if early => self.edge.early_care.map(|_| "may be tried once"),
            _ if early => Some("comes too late, once symptoms have begun"),
            Stage::Recovery => self.convalescence.treated.then_some("may be tried once a day"),
            Stage::Incubation | Stage::Active => Some("must wait for recovery"),
        };
        match (why_not, healer) {
            (Some(why), _) => Verdict::unfit(why),
            (None, None) => Verdict::unfit("needs a healer: by=NAME or heal=N"),
            (None, Some(healer)) if early => {
                let check = incubation_check(healer, view);
                let tone = tone(check.chance(), 1.0 - check.chance());
                Verdict::fits(tone, "adds its margin to the first save, good or bad").on(&check)
            }
            (None, Some(healer)) => {
                let check = self.recovery_check(healer, view);
                let good = check.chance_of(speeds_recovery);
                let gain = if treatment == Treatment::RecoveryCare { "hp" } else { "off weakness" };
                let relapse = if can_relapse(view) { " or relapse" } else { "" };
                let does = text!("{} harm{relapse}; else 1d6 {gain}", percent(1.0 - good));
                Verdict::fits(tone(good, 1.0 - good), does).on(&check).with_chance(good)
            }
        }
    }

    pub(super) fn apply(&mut self, rules: &Definition, act: &ActionRequest, cx: &mut CaseContext) {
        match (act.among(), act.among(), act.among()) {
            (Some(spell), ..) => self.cast(rules, spell, cx),
            (_, Some(treatment), _) => self.treat(rules, treatment, act.by.as_ref(), cx),
            (.., Some(Scene::Woken)) => self.wake(cx),
            _ => {}
        }
    }

    fn treat(
        &mut self,
        rules: &Definition,
        treatment: Treatment,
        healer: Option<&Attendant>,
        cx: &mut CaseContext,
    ) {
        match (treatment, healer) {
            (Treatment::HomeRemedy, _) => self.edge.remedy = true,
            (Treatment::Cloth, _) => self.wet_cloth(cx),
            (Treatment::Bath, _) => self.draw_bath(Water::Tepid, healer.is_some(), cx),
            (Treatment::IceBath, _) => self.draw_bath(Water::Ice, healer.is_some(), cx),
            (Treatment::EndBath, _) => self.end_bath(cx),
            (Treatment::Antipyretic, _) => self.dose(healer, cx),
            (Treatment::IncubationCare, Some(by)) => self.treat_early(by, cx),
            (Treatment::RecoveryCare, Some(by)) => self.treat_late(rules, by, Aim::HitPoints, cx),
            (Treatment::StrengthCare, Some(by)) => self.treat_late(rules, by, Aim::Weakness, cx),
            _ => {}
        }
    }
}
