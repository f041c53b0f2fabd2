//! Who shares quarters with whom.

use std::ops::Index;

use super::Paged;
use super::names::Names;
use crate::creature::Sheet;
use crate::words::{Text, same};

/// A group's place among the [`Groups`] of one roster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupId(usize);

#[derive(Debug, Clone)]
pub struct Group {
    /// As its first member's sheet spells it.
    pub name: Text,
    /// Places on the roster, in order.
    pub members: Paged<usize>,
    /// It is only a creature that keeps to itself, under that creature's name.
    pub is_loner: bool,
}

/// Every creature is in exactly one group. Capitals do not tell two groups apart.
#[derive(Debug, Clone, Default)]
pub struct Groups {
    all: Paged<Group>,
    by_name: Names,
    by_member: Paged<GroupId>,
}

impl Groups {
    /// In the order that they first appear on the roster.
    pub fn iter(&self) -> impl Iterator<Item = &Group> + Clone {
        self.all.iter()
    }

    pub fn named(&self, name: &str) -> Option<&Group> {
        self.by_name.get(name).map(|place| &self.all[place])
    }

    /// The group of the creature at this place on the roster.
    pub fn id_of(&self, index: usize) -> GroupId {
        self.by_member[index]
    }

    pub fn of(&self, index: usize) -> &Group {
        &self[self.id_of(index)]
    }

    /// Takes in the creature who is next on the roster.
    pub(super) fn admit(&mut self, sheet: &Sheet) {
        let name = sheet.group();
        // Members are mostly added together, which spares a lookup for each.
        let last = self.by_member.last().filter(|&&last| self[last].name == name);
        let known = last.copied().or_else(|| self.by_name.get(name).map(GroupId));
        let id = known.unwrap_or(GroupId(self.all.len()));
        if known.is_none() {
            self.by_name.insert(name, id.0);
            self.all.push(Group { name: name.into(), members: Paged::default(), is_loner: false });
        }
        let group = &mut self.all[id.0];
        group.is_loner = group.members.is_empty() && same(&sheet.name, name);
        group.members.push(self.by_member.len());
        self.by_member.push(id);
    }
}

impl Index<GroupId> for Groups {
    type Output = Group;

    fn index(&self, id: GroupId) -> &Group {
        &self.all[id.0]
    }
}
