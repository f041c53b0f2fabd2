//! Orders and acts, with the helpers that they name looked up on the roster.

use super::Simulation;
use crate::campaign::{Order, Refusal};
use crate::creature::{CreatureId, Effect, Helper, Routine};
use crate::dice::Dice;
use crate::rules::{Act, Attendant, Event, Measure, Spell, Treatment};
use crate::text;
use crate::time::Duration;

/// The most patients that one carer can tend.
const WARD_SIZE: usize = 6;

impl Simulation<'_> {
    pub(super) fn attendant(&self, helper: Helper) -> Result<Attendant, Refusal> {
        self.state.attendant(helper).ok_or_else(|| {
            Refusal::About(self.state.helper_name(helper), "is in no state to help".into())
        })
    }

    pub(super) fn order(&mut self, who: &[CreatureId], order: Order) -> Result<(), Refusal> {
        if let Order::Care(Some(Helper::Member(carer))) = order {
            let others = self.state.tended_by(carer).filter(|patient| !who.contains(&patient.id));
            let living = who
                .iter()
                .filter_map(|&id| self.state.patient(id))
                .filter(|p| p.creature.is_alive());
            if others.count() + living.count() > WARD_SIZE {
                let most = text!("can tend at most {WARD_SIZE} patients");
                return Err(Refusal::About(self.state.name_of(carer).into(), most));
            }
        }
        let news = match order {
            Order::Rest(true) => text!("is put on bed rest"),
            Order::Rest(false) => text!("gets up from bed rest"),
            Order::Care(Some(carer)) => text!("is tended by {}", self.state.helper_name(carer)),
            Order::Care(None) => text!("has no carer"),
            Order::Course(Some(regimen)) => {
                text!(
                    "starts a course of {} under {}",
                    regimen.drug,
                    self.state.helper_name(regimen.doctor)
                )
            }
            Order::Course(None) => text!("stops the course of treatment"),
            Order::Routine(routine, on) => routine.news(on).into(),
            Order::Comfortable => text!("lives in comfort"),
            Order::Squalid => text!("lives in squalor"),
        };
        self.each(who, |run, index| {
            // A corpse may be contagious too.
            if !matches!(order, Order::Routine(Routine::Isolation, _)) {
                run.living(index)?;
            }
            run.clerical(Some(index), &news);
            if order == Order::Care(Some(Helper::Member(run.creature(index).id))) {
                run.clerical(Some(index), "heals no faster for it: long-term care takes another");
            }
            run.open(index, |px| px.order(order));
            run.attend(index, |_| ());
            Ok(())
        })
    }

    pub(super) fn act(
        &mut self,
        who: &[CreatureId],
        act: &Act,
        by: Option<Helper>,
        near: Option<&[CreatureId]>,
    ) -> Result<(), Refusal> {
        let mut act =
            Act { by: by.map(|helper| self.attendant(helper)).transpose()?, ..act.clone() };
        if let Some(Helper::Member(id)) = by {
            let caster = self.creature(self.index_of(id)?);
            act.caster_level.get_or_insert(caster.sheet.caster_level());
            if act.measure == Measure::Cast(Spell::AccelerateDisease) {
                let dc = act.list.accelerate_dc() + caster.modifier(act.list.ability());
                act.dc.get_or_insert(dc);
            }
        }
        match act.measure {
            Measure::Treat(Treatment::Prophylaxis) => return self.advise(who, &act),
            Measure::Cast(Spell::Contagion) => {
                return Err(Refusal::Needs("contagion needs disease=NAME"));
            }
            _ => {}
        }
        self.each(who, |run, index| {
            let mut act = act.clone();
            if let (Measure::Treat(_), None) = (act.measure, &act.by) {
                act.by = run.state.staff(run.creature(index)).carer;
            }
            run.attend(index, |px| px.act(&act))?;
            match run.shared.reach.take() {
                Some(reach) => run.reach(index, reach, act.measure, near),
                None => Ok(()),
            }
        })
    }

    /// One Heal roll for everyone advised. Its DC depends on the strain, so it is judged at exposure.
    fn advise(&mut self, who: &[CreatureId], act: &Act) -> Result<(), Refusal> {
        let healer =
            act.by.as_ref().ok_or(Refusal::Needs("prophylaxis needs by=NAME or heal=N"))?;
        let mut total = None;
        self.each(who, |run, index| {
            run.living(index)?;
            run.attend(index, |px| {
                let mut cx = px.context();
                cx.log(|| Event::Done(act.measure, healer.name()));
                let total =
                    *total.get_or_insert_with(|| cx.roll("Heal", &Dice::new(1, 20, healer.heal)));
                cx.lift(|old| matches!(old.effect, Effect::Advised(_) | Effect::Adviser(_)));
                let advice = if healer.is(cx.creature) { Effect::Adviser } else { Effect::Advised };
                cx.add_effect_for(advice(total), Duration::WEEK);
            });
            Ok(())
        })
    }
}
