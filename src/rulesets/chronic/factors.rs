//! How a patient lives, which sways both status rolls and treatment.

use arrayvec::ArrayVec;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{CHILLED, COMFORTS, DEATH_POINTS, END, HARDSHIPS, Order, SUFFOCATING};
use crate::creature::{Ability, Condition, Creature, Save};
use crate::games::d35::condition;
use crate::rules::{CaseContext, CaseView, CheckKind, CheckSpec};
use crate::words::{Word, spaced};

/// The conditions that count against a patient, unless the disease itself gave them.
pub const WEAKENING: [Condition; 5] =
    [CHILLED, condition::FATIGUED, condition::PARALYZED, condition::SICKENED, SUFFOCATING];

/// The factors whose coming forces an extra status roll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Burdens {
    death_points: i32,
    /// One bit for each of [`WEAKENING`].
    conditions: u8,
}

impl Burdens {
    pub fn of(view: &CaseView) -> Self {
        let active_effects = view.creature.active_effects.iter();
        let conditions = active_effects
            .filter(|active| active.suppressed.is_none())
            .filter_map(|active| {
                let condition = active.effect.condition()?;
                let place = WEAKENING.iter().position(|listed| *listed == condition)?;
                (active.cause != *view.cause).then_some(1 << place)
            })
            .fold(0, |set, bit| set | bit);
        Self { death_points: view.creature.harm.total(DEATH_POINTS), conditions }
    }

    pub fn adds_to(self, before: Self) -> bool {
        self.death_points > before.death_points || self.conditions & !before.conditions != 0
    }

    fn count(self) -> i32 {
        self.death_points + self.conditions.count_ones() as i32
    }
}

/// The factors in the patient's favour, less those against.
pub fn balance(view: &CaseView) -> i32 {
    let creature = view.creature;
    let sways = creature.orders.given().map(|(order, _)| sway(order));
    i32::from(creature.is_resting()) + sways.sum::<i32>() - Burdens::of(view).count()
}

/// Logs what the [`balance`] is made of, if anything.
pub fn itemise(cx: &mut CaseContext) {
    const MOST: usize = COMFORTS.len() + HARDSHIPS.len();
    let (resting, orders) = (cx.creature().is_resting(), &cx.creature().orders);
    let routines: ArrayVec<_, MOST> =
        orders.given().map(|(order, _)| order).filter(|order| sway(*order) != 0).collect();
    let Burdens { death_points, conditions } = Burdens::of(&cx.view());
    if !resting && routines.is_empty() && death_points == 0 && conditions == 0 {
        return;
    }
    cx.remark(std::fmt::from_fn(|f| {
        let borne = WEAKENING.iter().enumerate().filter(|(place, _)| conditions >> place & 1 == 1);
        let items = (resting.then(|| "+1 bed rest".to_owned()).into_iter())
            .chain(routines.iter().map(|&order| format!("{:+} {}", sway(order), spaced(order))))
            .chain((death_points > 0).then(|| format!("-{death_points} Death Points")))
            .chain(borne.map(|(_, condition)| format!("-1 {condition}")));
        write!(f, "has factors of {}", items.format(", "))
    }));
}

/// What a standing order adds to the [`balance`].
pub fn sway(order: Word) -> i32 {
    i32::from(COMFORTS.contains(&order.0)) - i32::from(HARDSHIPS.contains(&order.0))
}

/// Resting, warm, dry and fed.
pub fn is_sheltered(creature: &Creature) -> bool {
    let orders = &creature.orders;
    creature.is_resting() && orders.has(Order::WarmAir) && orders.has(Order::GoodFood)
}

/// An END check. It is no save, so a condition reaches it only as a factor.
pub fn endurance(creature: &Creature, dc: i32, why: &'static str) -> CheckSpec {
    let printed = creature.sheet.number(END).or(creature.sheet.typed_save(Save::Fort));
    let bonus = printed.unwrap_or(creature.sheet.save(Save::Fort)) + creature.shift(Ability::Con);
    CheckSpec::new(creature, CheckKind::other("END"), bonus, dc, why)
        .assumed(printed.is_none())
        .with_edge(creature)
}
