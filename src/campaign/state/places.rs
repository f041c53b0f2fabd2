//! What the GM has said of groups: how they lie, how they live, and the orders that stand there.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::creature::{CreatureId, DiseaseId};
use crate::rules::CaseParams;
use crate::time::Instant;
use crate::words::{Text, is_default, same};

/// How much the people of a group mix.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum::Display,
    strum::VariantArray,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    Crowded,
    Village,
    Scattered,
}

/// A group, by the name on its members' sheets. A town of wards may have no members of its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    pub name: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<Text>,
    /// Each link is kept at both of its ends.
    #[serde(skip_serializing_if = "is_default")]
    pub links: Vec<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub pace: Option<Pace>,
    #[serde(skip_serializing_if = "is_default")]
    pub households: Vec<Households>,
    #[serde(skip_serializing_if = "is_default")]
    pub quarantined: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub policies: Policies,
    #[serde(skip_serializing_if = "is_default")]
    pub well: Option<Well>,
}

/// What is done for whoever shows symptoms.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Policies {
    #[serde(skip_serializing_if = "is_default")]
    pub isolate: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub rest: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub carers: Vec<CreatureId>,
}

/// Creatures who were added together, shared out in order among homes of even size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Households {
    pub first: CreatureId,
    pub people: u32,
    pub homes: u32,
}

/// A source that exposes everyone in a place daily.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Well {
    pub disease: DiseaseId,
    pub params: CaseParams,
    pub next: Instant,
}

impl Households {
    /// The ids of those who were put under one roof with this creature.
    fn around(self, id: CreatureId) -> Option<Range<u64>> {
        let (first, people) = (u64::from(self.first.0), u64::from(self.people));
        let homes = u64::from(self.homes.max(1));
        let nth = u64::from(id.0).checked_sub(first).filter(|nth| *nth < people)?;
        let start = |home: u64| first + (home * people).div_ceil(homes);
        let home = nth * homes / people;
        Some(start(home)..start(home + 1))
    }
}

impl Place {
    pub(in crate::campaign) fn household(&self, id: CreatureId) -> Option<Range<u64>> {
        self.households.iter().find_map(|households| households.around(id))
    }
}

/// Only the groups of which something has been said, in the order that it was first said.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Places(Vec<Place>);

impl Places {
    pub fn all(&self) -> &[Place] {
        &self.0
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|place| same(&place.name, name))
    }

    pub fn named(&self, name: &str) -> Option<&Place> {
        self.position(name).map(|place| &self.0[place])
    }

    /// The place of this name, and then each that it lies within.
    pub fn outwards(&self, name: &str) -> impl Iterator<Item = &Place> {
        let outer = |place: &&Place| self.named(place.within.as_ref()?);
        // A file that was edited by hand may nest in a ring.
        std::iter::successors(self.named(name), outer).take(self.0.len())
    }

    /// Whether the first place is the second, or lies within it at any depth.
    pub fn is_within(&self, inner: &str, outer: &str) -> bool {
        self.outwards(inner).any(|place| same(&place.name, outer))
    }

    /// Whether a group's members have anyone to meet but each other.
    pub fn has_neighbours(&self, name: &str) -> bool {
        self.0.iter().any(|place| {
            place.within.as_ref().is_some_and(|outer| same(outer, name))
                || same(&place.name, name) && (place.within.is_some() || !place.links.is_empty())
        })
    }

    /// The pace that was set for a group or for the nearest place around it. Failing that, a
    /// settlement of households is a village, and any other group is crowded.
    pub fn pace(&self, name: &str) -> Pace {
        let is_settled =
            |place: &Place| !place.households.is_empty() && self.is_within(&place.name, name);
        let usual = || if self.0.iter().any(is_settled) { Pace::Village } else { Pace::Crowded };
        self.outwards(name).find_map(|place| place.pace).unwrap_or_else(usual)
    }

    /// A group's own policies, together with those of every place around it.
    pub fn policies(&self, name: &str) -> Policies {
        self.outwards(name).fold(Policies::default(), |mut all, Place { policies, .. }| {
            all.isolate |= policies.isolate;
            all.rest |= policies.rest;
            all.carers.extend(&policies.carers);
            all
        })
    }

    /// The place of this name, which is made if need be.
    pub(in crate::campaign) fn entry(&mut self, name: &str) -> &mut Place {
        let place = self.position(name).unwrap_or_else(|| {
            self.0.push(Place { name: name.into(), ..Place::default() });
            self.0.len() - 1
        });
        &mut self.0[place]
    }

    pub(in crate::campaign) fn all_mut(&mut self) -> &mut [Place] {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn households_take_in_everyone_once_and_differ_by_one_at_most() {
        let households = Households { first: CreatureId(3), people: 23, homes: 5 };
        let mut homes: Vec<_> =
            (0..40).filter_map(|id| households.around(CreatureId(id))).collect();
        assert_eq!(homes.len(), 23);
        homes.dedup();
        assert_eq!(homes, [3..8, 8..13, 13..17, 17..22, 22..26]);
    }
}
