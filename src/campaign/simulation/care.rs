//! Orders and actions, with the helpers that they name looked up on the roster.

use super::Simulation;
use crate::campaign::{Order, Refusal};
use crate::creature::{CreatureId, DiseaseId, Helper};
use crate::params::{Args, Need, Param};
use crate::rules::{ActionKind, ActionRequest, ActionSet, Attendant, Common};
use crate::text;
use crate::words::counted;

impl Simulation<'_> {
    pub(super) fn attendant(&self, helper: Helper) -> Result<Attendant, Refusal> {
        self.state.attendant(helper).ok_or_else(|| {
            Refusal::About(self.state.helper_name(helper), "is in no state to help".into())
        })
    }

    /// What the log says of an order.
    pub(super) fn news_of(&self, Order { spec, args }: &Order) -> String {
        match args {
            Some(args) => format!("{}{}", spec.order.starts, self.state.particulars(" ", args)),
            None => spec.order.stops.into(),
        }
    }

    pub(super) fn order(&mut self, who: &[CreatureId], order: &Order) -> Result<(), Refusal> {
        let (common, doer) = (Common::of(order.spec.id), order.args.as_ref().and_then(Args::doer));
        let carer = match doer {
            Some(Helper::Member(carer)) if common == Some(Common::Care) => Some(carer),
            _ => None,
        };
        if let Some(carer) = carer {
            let others = self.state.tended_by(carer).filter(|patient| !who.contains(&patient.id));
            let living = who
                .iter()
                .filter_map(|&id| self.state.patient(id))
                .filter(|p| p.creature.is_alive());
            let most = self
                .state
                .patient(carer)
                .map_or(0, |it| self.shared.game.most_tended(&it.creature));
            if others.count() + living.count() > most {
                let most = text!("can tend at most {}", counted(most as i64, "patient"));
                return Err(Refusal::About(self.state.name_of(carer).into(), most));
            }
        }
        let news = self.news_of(order);
        self.each(who, |run, index| {
            // A corpse may be contagious too.
            if common != Some(Common::Isolation) {
                run.living(index)?;
            }
            run.clerical(Some(index), &news);
            if carer == Some(run.creature(index).id) && !run.shared.game.allows_self_care() {
                run.clerical(Some(index), "heals no faster for it: long-term care takes another");
            }
            run.open(index, |px| px.order(order));
            run.attend(index, |_| ());
            Ok(())
        })
    }

    pub(super) fn act(&mut self, who: &[CreatureId], act: &ActionRequest) -> Result<(), Refusal> {
        if let Some(missing) = act
            .spec
            .params
            .iter()
            .find(|it| it.need == Need::Required && act.args.get(**it).is_none())
        {
            return Err(Refusal::Lacks(act.spec.to_string().into(), missing.about));
        }
        let by = act.args.doer().map(|helper| self.attendant(helper)).transpose()?;
        let mut act = ActionRequest { by: by.clone(), ..act.clone() };
        let fixed = act.spec.inflicts.map(|id| DiseaseId(id.into()));
        if let Some(disease) = act.args.disease(Param::DISEASE).or(fixed.as_ref()) {
            return self.inflict(who, disease, &act);
        }
        self.each(who, |run, index| {
            if by.is_none() && act.kind() == ActionKind::Treatment {
                act.by = run.state.staff(run.creature(index)).carer;
            }
            let area = run.attend(index, |px| px.act(&mut act).map(|()| px.pending.area))?;
            area.map_or(Ok(()), |area| run.reach(index, area, &act))
        })
    }
}
