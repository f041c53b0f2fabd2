//! A list whose copies share their pages, so that an action does not pay for the whole roster.
//!
//! It is not a persistent tree because the scheduler reads by index all the time.

use std::iter::{Chain, FlatMap};
use std::ops::{Index, IndexMut};
use std::slice::Iter;
use std::sync::Arc;

const PAGE: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct Paged<T> {
    full: Vec<Arc<[T]>>,
    /// Less than a page, and this copy's own.
    rest: Vec<T>,
}

type Items<'a, T> = Chain<FlatMap<Iter<'a, Arc<[T]>>, &'a [T], fn(&Arc<[T]>) -> &[T]>, Iter<'a, T>>;

impl<T> Paged<T> {
    pub fn len(&self) -> usize {
        self.full.len() * PAGE + self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn last(&self) -> Option<&T> {
        self.rest.last().or_else(|| self.full.last()?.last())
    }

    pub fn iter(&self) -> Items<'_, T> {
        let items: fn(&Arc<[T]>) -> &[T] = |page| page;
        self.full.iter().flat_map(items).chain(&self.rest)
    }

    /// All but the first pages that both lists share, of this list and then of the other.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> [impl Iterator<Item = &'a T>; 2] {
        let pairs = self.full.iter().zip(&other.full);
        let shared = pairs.take_while(|(ours, theirs)| Arc::ptr_eq(ours, theirs)).count();
        [self, other]
            .map(|it| it.full[shared..].iter().flat_map(|page| page.iter()).chain(&it.rest))
    }

    /// Finds a key in a list that is sorted by it.
    pub fn position_of<K: Ord>(&self, wanted: &K, key: impl Fn(&T) -> K) -> Option<usize> {
        let before = self.full.partition_point(|page| key(&page[PAGE - 1]) < *wanted);
        let page = self.full.get(before).map_or(&self.rest[..], |page| page);
        Some(before * PAGE + page.binary_search_by_key(wanted, key).ok()?)
    }

    pub fn push(&mut self, item: T) {
        self.rest.push(item);
        if self.rest.len() == PAGE {
            self.full.push(std::mem::take(&mut self.rest).into());
        }
    }
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { full: Vec::new(), rest: Vec::new() }
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        match self.full.get(index / PAGE) {
            Some(page) => &page[index % PAGE],
            None => &self.rest[index - self.full.len() * PAGE],
        }
    }
}

impl<T: Clone> IndexMut<usize> for Paged<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let paged = self.full.len() * PAGE;
        match self.full.get_mut(index / PAGE) {
            Some(page) => &mut Arc::make_mut(page)[index % PAGE],
            None => &mut self.rest[index - paged],
        }
    }
}

impl<T> FromIterator<T> for Paged<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

impl<'a, T> IntoIterator for &'a Paged<T> {
    type Item = &'a T;
    type IntoIter = Items<'a, T>;

    fn into_iter(self) -> Items<'a, T> {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_as_a_plain_list_at_every_length() {
        for len in [0, 1, PAGE - 1, PAGE, PAGE + 1, 3 * PAGE] {
            let plain: Vec<usize> = (0..len).map(|index| 2 * index).collect();
            let list: Paged<usize> = plain.iter().copied().collect();
            assert!(list.iter().eq(&plain));
            assert_eq!((list.len(), list.last()), (len, plain.last()));
            assert!((0..len).all(|index| list[index] == plain[index]));
            for key in 0..=2 * len {
                assert_eq!(list.position_of(&key, |it| *it), plain.binary_search(&key).ok());
            }
        }
    }

    #[test]
    fn a_change_leaves_a_copy_alone_and_shares_the_pages_before_it() {
        let old: Paged<usize> = (0..3 * PAGE).collect();
        let mut new = old.clone();
        new[2 * PAGE] = 0;
        new.push(7);
        assert!(old.iter().copied().eq(0..3 * PAGE));
        assert_eq!(old.unshared(&new).map(Iterator::count), [PAGE, PAGE + 1]);
    }
}
