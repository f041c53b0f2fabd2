//! The patients, and the groups that their sheets put them in.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use itertools::{EitherOrBoth, Itertools};

use super::names::Names;
use super::{Groups, Paged};
use crate::campaign::Patient;
use crate::creature::Edit;

/// In the order added, and so by id. Shared, so that undo and saving copy only who changed.
#[derive(Debug, Clone, Default)]
pub struct Roster {
    patients: Paged<Arc<Patient>>,
    /// Worked out when first asked for, and then handed on from state to state.
    groups: OnceLock<Arc<Groups>>,
    /// Likewise.
    names: OnceLock<Arc<Names>>,
}

impl Roster {
    pub fn groups(&self) -> &Arc<Groups> {
        self.groups.get_or_init(|| {
            let mut groups = Groups::default();
            self.iter().for_each(|patient| groups.admit(&patient.creature.sheet));
            groups.into()
        })
    }

    /// The place of the creature with this very name, whatever its capitals.
    pub fn named(&self, name: &str) -> Option<usize> {
        let names = self.names.get_or_init(|| {
            let mut names = Names::default();
            self.iter()
                .zip(0..)
                .for_each(|(patient, place)| names.insert(patient.creature.name(), place));
            names.into()
        });
        names.get(name)
    }

    /// Each patient who has gone (left), come (right) or been changed since the `earlier` roster.
    pub fn changes<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = EitherOrBoth<&'a Arc<Patient>>> {
        let [old, new] = earlier.unshared(self);
        old.merge_join_by(new, |old, new| old.creature.id.cmp(&new.creature.id))
            .filter(|pair| !matches!(pair, EitherOrBoth::Both(old, new) if Arc::ptr_eq(old, new)))
    }

    pub fn push(&mut self, patient: Arc<Patient>) {
        if let Some(groups) = self.groups.get_mut() {
            Arc::make_mut(groups).admit(&patient.creature.sheet);
        }
        if let Some(names) = self.names.get_mut() {
            Arc::make_mut(names).insert(patient.creature.name(), self.patients.len());
        }
        self.patients.push(patient);
    }

    pub fn retain(&mut self, keep: impl Fn(&Patient) -> bool) {
        *self = self.iter().filter(|patient| keep(patient)).cloned().collect();
    }

    pub(in crate::campaign) fn edit_sheet(&mut self, index: usize, edits: &[Edit]) {
        let sheet = Arc::make_mut(&mut self.patient_mut(index).creature.sheet);
        let (name, group) = (sheet.name.to_lowercase(), sheet.group().to_owned());
        edits.iter().for_each(|edit| sheet.apply(edit));
        let (renamed, moved) = (sheet.name.to_lowercase() != name, sheet.group() != group);
        if renamed {
            self.names.take();
        }
        if renamed || moved {
            self.groups.take();
        }
    }

    /// For any change but one of name or group, which is [`Self::edit_sheet`]'s.
    pub(in crate::campaign) fn patient_mut(&mut self, index: usize) -> &mut Patient {
        Arc::make_mut(self.slot_mut(index))
    }

    /// The same, with nothing copied yet.
    pub(in crate::campaign) fn slot_mut(&mut self, index: usize) -> &mut Arc<Patient> {
        &mut self.patients[index]
    }
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.patients == other.patients
    }
}

impl Deref for Roster {
    type Target = Paged<Arc<Patient>>;

    fn deref(&self) -> &Self::Target {
        &self.patients
    }
}

impl FromIterator<Arc<Patient>> for Roster {
    fn from_iter<I: IntoIterator<Item = Arc<Patient>>>(patients: I) -> Self {
        Self { patients: patients.into_iter().collect(), ..Self::default() }
    }
}

impl<'a> IntoIterator for &'a Roster {
    type Item = &'a Arc<Patient>;
    type IntoIter = <&'a Paged<Arc<Patient>> as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.patients.iter()
    }
}
