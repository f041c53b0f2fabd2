//! Who needs help first.

use std::cmp::Reverse;

use strum::VariantArray;

use super::Patient;
use crate::creature::{Ability, Effect};

/// How near a patient is to death, going by what can be seen. The greater is in more danger.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Danger {
    is_ill: bool,
    is_down: bool,
    reserve: Reverse<u32>,
    dc: i32,
}

impl Patient {
    pub fn danger(&self) -> Danger {
        let creature = &self.creature;
        let known = self.cases().iter().filter(|case| case.info.knowledge.is_open());
        let share =
            |left: i32, whole: i32| f64::from(left.max(0) + 1) / f64::from(whole.max(0) + 1);
        let course = known.clone().map(|case| {
            let last = i32::from(*case.disease.rules.stages().end());
            share(last - i32::from(case.status().stage), last)
        });
        let abilities = Ability::VARIANTS.iter().filter_map(|&ability| {
            Some(share(creature.score(ability)?, creature.sheet.score(ability)?))
        });
        let burdens = creature.effects().map(|effect| match effect {
            Effect::Valued(_, value) => f64::from(*value),
            _ => 0.0,
        });
        // Con counts by the points that are left, since it kills at none whatever it once was.
        let reserve = course.fold(1.0, f64::min)
            * share(creature.hp_in_full(), creature.sheet.hp())
            * f64::from(creature.score(Ability::Con).unwrap_or(10).max(0))
            * abilities.fold(1.0, f64::min)
            / (1.0 + burdens.sum::<f64>());
        let dc = known.map(|case| case.info.params.dc).max();
        Danger {
            is_ill: dc.is_some(),
            is_down: !creature.can_act(),
            reserve: Reverse((reserve * 1e4) as u32),
            dc: dc.unwrap_or(0),
        }
    }
}
