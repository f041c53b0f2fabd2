//! The daily course: doses, the doctor's check, credit and relapse.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{ALCHEMY, Drug, MEDICINE, Regimen};
use super::state::Timer;
use super::{CaseState, Definition, Therapy, factors};
use crate::dice::Dice;
use crate::rules::{Attendant, CaseContext, CaseView, CheckKind, CheckSpec, Ending};
use crate::time::Duration;
use crate::words::is_default;

/// What the doctor's one retry adds to the DC.
pub const RETRY: i32 = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ledger {
    /// A good day has stopped the status rolls, and no relapse has started them again.
    #[serde(skip_serializing_if = "is_default")]
    pub open: bool,
    /// Good days toward the next step down, less setbacks.
    #[serde(skip_serializing_if = "is_default")]
    pub credit: i32,
    /// Silver, over the whole case.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: i32,
    /// The log has already said why nothing is being tried.
    #[serde(skip_serializing_if = "is_default")]
    excused: bool,
}

impl Ledger {
    pub fn close(&mut self) {
        (self.open, self.credit) = (false, 0);
    }
}

/// Why a day of treatment came to nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Miss {
    #[strum(to_string = "no doctor attends")]
    NoDoctor,
    #[strum(to_string = "nobody can brew the doses")]
    NoBrewer,
    #[strum(to_string = "the money has run out")]
    NoMoney,
    #[strum(to_string = "the doctor fails twice")]
    Botched,
}

/// A day of treatment that can be attempted. The same value gives a menu its chance and the
/// engine its rolls.
#[derive(Debug)]
pub struct Round<'a> {
    therapy: &'a Therapy,
    pub doctor: CheckSpec,
    /// `None` where a ready-made drug replaces the doses.
    brew: Option<CheckSpec>,
    budget: Option<i32>,
}

impl<'a> Round<'a> {
    pub(super) fn plan(
        therapy: &'a Therapy,
        regimen: Regimen,
        doctor: Option<&Attendant>,
        spent: i32,
        view: &CaseView,
    ) -> Result<Self, Miss> {
        let (doctor, dc) = (doctor.ok_or(Miss::NoDoctor)?, therapy.dc - factors::balance(view));
        let check = doctor.check(
            CheckKind::other("Medicine"),
            doctor.skill(MEDICINE),
            dc,
            "to treat the illness",
        );
        let mut round = Self { therapy, doctor: check, brew: None, budget: regimen.budget };
        if regimen.drug == Drug::Herbs && therapy.doses > 0 {
            let brew = match regimen.brewer {
                Some(brewer) => view
                    .staff
                    .attendant(brewer, view.creature)
                    .map(|it| brewing(&it, therapy.brew_dc)),
                None => Some(brewing(doctor, therapy.brew_dc)),
            };
            round.brew = Some(brew.filter(|brew| brew.outcome(20).passed()).ok_or(Miss::NoBrewer)?);
            round.afford(therapy.doses, spent)?;
        }
        Ok(round)
    }

    /// No dose is begun unless all that the day still needs could be paid for.
    fn afford(&self, doses: i32, spent: i32) -> Result<(), Miss> {
        let least = spent.saturating_add(doses * self.therapy.cost);
        if self.budget.is_none_or(|budget| least <= budget) { Ok(()) } else { Err(Miss::NoMoney) }
    }

    fn retry(&self) -> CheckSpec {
        self.doctor.clone().against(self.doctor.dc + RETRY).because("on a second try")
    }

    /// The chance of a good day, while the money lasts.
    pub fn chance(&self) -> f64 {
        1.0 - (1.0 - self.doctor.chance()) * (1.0 - self.retry().chance())
    }

    /// The mean cost in silver, spoiled doses included.
    pub fn cost(&self) -> f64 {
        let unspoiled = f64::from(self.therapy.doses * self.therapy.cost);
        self.brew.as_ref().map_or(0.0, |brew| unspoiled / brew.chance())
    }

    fn run(&self, spent: &mut i32, cx: &mut CaseContext) -> Result<(), Miss> {
        if let Some(brew) = &self.brew {
            let mut wanted = self.therapy.doses;
            while wanted > 0 {
                self.afford(wanted, *spent)?;
                *spent = spent.saturating_add(self.therapy.cost);
                cx.pay(self.therapy.cost);
                wanted -= i32::from(cx.check(brew.clone()).passed());
            }
        }
        let (base, dc) = (self.therapy.dc, self.doctor.dc);
        if dc != base {
            cx.remark(format_args!("is treated at DC {base}, {:+} for factors", dc - base));
        }
        let passed = cx.check(self.doctor.clone()).passed() || cx.check(self.retry()).passed();
        if passed { Ok(()) } else { Err(Miss::Botched) }
    }
}

/// A brewer uses the better of two skills.
fn brewing(brewer: &Attendant, dc: i32) -> CheckSpec {
    let medicine = brewer.skill(MEDICINE);
    let (kind, bonus) = match brewer.trained(ALCHEMY) {
        Some(alchemy) if alchemy > medicine => (CheckKind::other("Alchemy"), alchemy),
        _ => (CheckKind::other("Medicine"), medicine),
    };
    brewer.check(kind, bonus, dc, "to brew a dose")
}

impl CaseState {
    pub(super) fn therapy<'a>(&self, rules: &'a Definition) -> &'a Therapy {
        match (self.early, rules.stage(self.stage())) {
            (Some(_), _) => &rules.early.treatment,
            (None, Some(stage)) => &stage.treatment,
            (None, None) => &rules.latent,
        }
    }

    /// The credit that finishes this stage, on the present medicine.
    pub(super) fn target(&self, rules: &Definition, view: &CaseView) -> i32 {
        let drug = Regimen::ordered(view.creature).map(|regimen| regimen.drug);
        self.therapy(rules).days_on(drug.unwrap_or_default())
    }

    /// Today's treatment under the standing orders.
    pub(super) fn round<'a>(
        &self,
        rules: &'a Definition,
        view: &CaseView,
    ) -> Result<Round<'a>, Miss> {
        let regimen = Regimen::ordered(view.creature).ok_or(Miss::NoDoctor)?;
        let doctor = view.staff.attendant(regimen.doctor, view.creature);
        Round::plan(self.therapy(rules), regimen, doctor.as_deref(), self.ledger.spent, view)
    }

    /// Settles a day of treatment, in one line of the log with its rolls folded under it.
    pub(super) fn treat(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.agenda.set(Timer::Treatment, cx.now() + Duration::DAY);
        let round = self.round(rules, &cx.view());
        // With no course open, a day on which nothing is tried changes nothing.
        let idle = round.is_err() && !self.ledger.open;
        if std::mem::replace(&mut self.ledger.excused, idle) && idle {
            return;
        }
        match round.and_then(|round| cx.fold(|cx| round.run(&mut self.ledger.spent, cx))) {
            Ok(()) => self.gain_ground(rules, cx),
            Err(miss) if !self.ledger.open => {
                self.account(rules, format_args!("gets no good of the treatment, as {miss}"), cx);
            }
            Err(miss) if self.ledger.credit == 0 => self.relapse(rules, miss, cx),
            Err(miss) => {
                let die = Dice::d(self.therapy(rules).setback.into());
                let lost = cx.fold(|cx| cx.roll("setback", &die)).min(self.ledger.credit);
                self.ledger.credit -= lost;
                self.account(rules, format_args!("loses {lost} credit, as {miss}"), cx);
            }
        }
    }

    fn account(&self, rules: &Definition, news: std::fmt::Arguments, cx: &mut CaseContext) {
        let (Ledger { credit, spent, .. }, target) = (self.ledger, self.target(rules, &cx.view()));
        cx.remark(format_args!("{news}: {credit} of {target}, {spent} sc spent"));
    }

    fn gain_ground(&mut self, rules: &Definition, cx: &mut CaseContext) {
        self.ledger.open = true;
        self.ledger.credit += 1;
        self.account(rules, format_args!("has a good day of treatment"), cx);
        match self.stage().checked_sub(1) {
            _ if self.ledger.credit < self.target(rules, &cx.view()) => self.hasten(rules, cx),
            Some(milder) => {
                cx.tell("turns a corner");
                self.move_to(rules, milder, cx);
            }
            None => cx.end(Ending::Cured),
        }
    }

    fn relapse(&mut self, rules: &Definition, miss: Miss, cx: &mut CaseContext) {
        self.ledger.close();
        self.account(rules, format_args!("has no credit left and relapses, as {miss}"), cx);
        match self.early {
            Some(_) => self.move_to(rules, 0, cx),
            None => self.roll_afresh(rules, cx),
        }
    }
}
