//! Groups taken whole: a town and its wards, the course of its outbreak, and what can be done.

pub mod casebook;
mod curve;
pub mod measures;
pub mod pane;
pub mod tree;
pub mod villagers;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::roster::LARGE;
use crate::campaign::{Log, Patient, State};
use crate::creature::{CreatureId, Sheet};
use crate::words::Text;

/// An outermost group, with everyone within it at any depth.
#[derive(Debug, Clone)]
pub struct Town<'a> {
    pub name: &'a Text,
    pub people: Vec<&'a Patient>,
    /// The places directly within it.
    pub wards: Vec<(&'a Text, Vec<&'a Patient>)>,
}

/// Whether there are too many to tell of one by one. The watched are always told of.
pub fn is_crowd<'a>(people: impl Iterator<Item = &'a Patient>) -> bool {
    people.filter(|patient| !patient.creature.sheet.is_watched()).nth(LARGE).is_some()
}

impl<'a> Town<'a> {
    /// Every town, as if it held only those who `count`.
    pub fn all(state: &'a State, count: impl Fn(&Sheet) -> bool) -> Vec<Self> {
        let (mut towns, mut by_name) = (Vec::<Self>::new(), HashMap::new());
        for group in state.groups().iter() {
            let members = group.members.iter().map(|&index| &*state.roster[index]);
            let people: Vec<_> = members.filter(|it| count(&it.creature.sheet)).collect();
            let around = state.settings.places.outwards(&group.name);
            let mut around: Vec<_> = around.map(|place| &place.name).collect();
            if people.is_empty() || group.is_loner && around.is_empty() {
                continue;
            }
            let name = around.pop().unwrap_or(&group.name);
            let place = *by_name.entry(name).or_insert_with(|| {
                towns.push(Self { name, people: Vec::new(), wards: Vec::new() });
                towns.len() - 1
            });
            let town = &mut towns[place];
            town.people.extend(&people);
            let Some(ward) = around.pop() else { continue };
            match town.wards.iter_mut().find(|(name, _)| *name == ward) {
                Some((_, others)) => others.extend(people),
                None => town.wards.push((ward, people)),
            }
        }
        towns
    }

    pub fn crowds(state: &'a State, count: impl Fn(&Sheet) -> bool) -> Vec<Self> {
        let mut towns = Self::all(state, count);
        towns.retain(|town| is_crowd(town.people.iter().copied()));
        towns
    }

    pub fn ids(&self) -> BTreeSet<CreatureId> {
        self.people.iter().map(|patient| patient.creature.id).collect()
    }
}

/// Those for whom the news of their crowd stands in.
pub fn summed_up(crowds: &[Town]) -> BTreeSet<CreatureId> {
    let people = crowds.iter().flat_map(|town| &town.people).map(|patient| &patient.creature);
    people.filter(|it| !it.sheet.is_watched()).map(|it| it.id).collect()
}

/// The numbers of the lines `among` these that are about none of `left_out`.
pub fn lines_without(
    log: &Log,
    among: Range<usize>,
    left_out: &BTreeSet<CreatureId>,
) -> impl DoubleEndedIterator<Item = usize> {
    let kept =
        log.range(among).filter(|(_, entry)| entry.who.is_none_or(|who| !left_out.contains(&who)));
    kept.map(|(line, _)| line)
}
