//! The places and the roster put together: who is where, and what lies between them.

use itertools::Itertools;

use super::{Pace, Policies, State};
use crate::words::Text;

/// One place, with all that it takes from those around it.
#[derive(Debug, Clone)]
pub struct Area {
    pub outer: Option<usize>,
    pub has_wards: bool,
    pub links: Vec<usize>,
    /// Places on the roster, in order, at any depth.
    pub everyone: Vec<usize>,
    pub pace: Pace,
    pub policies: Policies,
    /// The nearest quarantined area that it is or lies within.
    enclosure: Option<usize>,
}

/// Worked out afresh for each command. Its areas are in the order of the campaign's places.
#[derive(Debug, Clone, Default)]
pub struct Atlas {
    pub areas: Vec<Area>,
    by_member: Vec<Option<usize>>,
    pub has_policies: bool,
}

impl Atlas {
    pub fn of(state: &State) -> Self {
        let places = &state.settings.places;
        if places.all().is_empty() {
            return Self::default();
        }
        let mut areas = Vec::new();
        for place in places.all() {
            let sealed = places.outwards(&place.name).find(|place| place.quarantined);
            areas.push(Area {
                outer: place.within.as_ref().and_then(|outer| places.position(outer)),
                has_wards: false,
                links: place.links.iter().filter_map(|name| places.position(name)).collect(),
                everyone: Vec::new(),
                pace: places.pace(&place.name),
                policies: places.policies(&place.name),
                enclosure: sealed.and_then(|place| places.position(&place.name)),
            });
        }
        for outer in areas.iter().filter_map(|area| area.outer).collect_vec() {
            areas[outer].has_wards = true;
        }
        let has_policies = areas.iter().any(|area| area.policies != Policies::default());
        let mut atlas = Self { areas, by_member: vec![None; state.roster.len()], has_policies };
        for (area, place) in places.all().iter().enumerate() {
            let Some(group) = state.groups().named(&place.name) else { continue };
            group.members.iter().for_each(|&member| atlas.by_member[member] = Some(area));
            for outer in atlas.outwards(area).collect_vec() {
                atlas.areas[outer].everyone.extend(&group.members);
            }
        }
        atlas.areas.iter_mut().for_each(|area| area.everyone.sort());
        atlas
    }

    /// The area of the creature at this place on the roster, if anything was said of its group.
    pub fn area_of(&self, index: usize) -> Option<usize> {
        *self.by_member.get(index)?
    }

    /// An area, and then each that it lies within.
    pub fn outwards(&self, area: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(area), |&area| self.areas[area].outer).take(self.areas.len())
    }

    pub fn holds(&self, area: usize, index: usize) -> bool {
        self.area_of(index).is_some_and(|own| self.outwards(own).contains(&area))
    }

    /// Whether the edge of a quarantine lies between two creatures.
    pub fn parts(&self, one: usize, other: usize) -> bool {
        let enclosure = |index| self.areas[self.area_of(index)?].enclosure;
        enclosure(one) != enclosure(other)
    }

    pub fn policies(&self, index: usize) -> Option<&Policies> {
        self.area_of(index).map(|area| &self.areas[area].policies)
    }
}

impl State {
    /// The name of every group and every town.
    pub fn group_names(&self) -> impl Iterator<Item = &Text> + Clone {
        let places = self.settings.places.all().iter().map(|place| &place.name);
        let towns = places.filter(|name| self.groups().named(name).is_none());
        self.groups().iter().map(|group| &group.name).chain(towns)
    }

    /// How a group or a town spells its name, if there is one so called.
    pub fn group_name(&self, typed: &str) -> Option<&Text> {
        let group = self.groups().named(typed).map(|group| &group.name);
        group.or_else(|| Some(&self.settings.places.named(typed)?.name))
    }

    /// The places on the roster of everyone within a group, at any depth, in order.
    pub fn everyone_in(&self, name: &str) -> Vec<usize> {
        let places = &self.settings.places;
        let inner = places.all().iter().filter(|place| places.is_within(&place.name, name));
        let names = inner.map(|place| place.name.as_str());
        let names = names.chain(places.named(name).is_none().then_some(name));
        let groups = names.filter_map(|name| self.groups().named(name));
        groups.flat_map(|group| &group.members).copied().sorted().collect()
    }

    /// Those under one roof with a creature that was added in a household, itself among them.
    pub fn household(&self, index: usize) -> Option<Vec<usize>> {
        let place = self.settings.places.position(&self.groups().of(index).name)?;
        self.household_in(place, index)
    }

    pub(in crate::campaign) fn household_in(
        &self,
        place: usize,
        index: usize,
    ) -> Option<Vec<usize>> {
        let ids = self.settings.places.all()[place].household(self.roster[index].creature.id)?;
        // The roster is in order of id, so a household stands together on it.
        let is_kin = |other: &usize| ids.contains(&self.roster[*other].creature.id.0.into());
        let first = (0..index).rev().take_while(is_kin).last().unwrap_or(index);
        let kin = (first..self.roster.len()).take_while(is_kin);
        let groups = self.groups();
        Some(kin.filter(|&other| groups.id_of(other) == groups.id_of(index)).collect())
    }
}
