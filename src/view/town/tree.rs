//! The roster's groups, with each ward under its town.

use std::collections::HashMap;

use itertools::Itertools;

use crate::campaign::State;
use crate::view::roster::{self, Group, LARGE};
use crate::words::Text;

#[derive(Debug, Clone)]
pub struct Branch {
    /// With everyone within it, at any depth.
    pub group: Group,
    /// Those who are in none of its wards.
    pub own: Vec<usize>,
    pub depth: usize,
    /// The place in the list of the branch that it lies within.
    pub outer: Option<usize>,
    /// Its own members, and its wards that are no larger than a household.
    small_parts: usize,
}

impl Branch {
    pub fn is_large(&self) -> bool {
        self.group.members.len() > LARGE
    }

    pub fn starts_folded(&self) -> bool {
        self.small_parts > LARGE
    }
}

/// Each branch is followed by those within it.
pub fn branches(state: &State) -> Vec<Branch> {
    let (mut all, mut paths) = (Vec::<Branch>::new(), Vec::<Vec<usize>>::new());
    let mut by_name: HashMap<(Option<usize>, &Text), usize> = HashMap::new();
    let mut plant = |all: &mut Vec<Branch>, name: &Text, outer: Option<usize>| {
        let mut path = outer.map(|outer| paths[outer].clone()).unwrap_or_default();
        let group = Group { name: name.clone(), members: Vec::new(), ill: 0, dead: 0 };
        all.push(Branch { group, own: Vec::new(), depth: path.len(), outer, small_parts: 0 });
        path.push(all.len() - 1);
        paths.push(path);
        all.len() - 1
    };
    for group in roster::groups(state) {
        let around = state.settings.places.outwards(&group.name).collect_vec();
        let mut line = Vec::new();
        for place in around.into_iter().rev() {
            let outer = line.last().copied();
            let known = by_name.entry((outer, &place.name));
            line.push(*known.or_insert_with(|| plant(&mut all, &place.name, outer)));
        }
        if line.is_empty() {
            line.push(plant(&mut all, &group.name, None));
        }
        for &place in &line {
            let whole = &mut all[place].group;
            whole.members.extend(&group.members);
            (whole.ill, whole.dead) = (whole.ill + group.ill, whole.dead + group.dead);
        }
        let own = &mut all[line[line.len() - 1]];
        (own.small_parts, own.own) = (group.members.len(), group.members);
    }
    for outer in all.iter().filter(|it| !it.is_large()).filter_map(|it| it.outer).collect_vec() {
        all[outer].small_parts += 1;
    }
    let mut sorted = paths.into_iter().zip(all).collect_vec();
    sorted.sort_by(|one, other| one.0.cmp(&other.0));
    let mut latest = Vec::new();
    let renumbered = sorted.into_iter().enumerate().map(|(place, (_, branch))| {
        latest.truncate(branch.depth);
        let outer = latest.last().copied();
        latest.push(place);
        Branch { outer, ..branch }
    });
    renumbered.collect()
}
