//! Linked lists of small numbers, which only grow until all are cleared.

use std::mem::replace;

use super::index::prefetch_around;

#[derive(Default)]
pub struct Lists {
    /// For each list, its first item plus one, or 0.
    first: Vec<u32>,
    /// For each item, the next one plus one, or 0.
    next: Vec<u32>,
}

impl Lists {
    /// Makes `count` lists, with room for the items below `items`. All lists must be empty.
    pub fn resize(&mut self, count: usize, items: usize) {
        self.first.resize(count, 0);
        self.next.resize(items, 0);
    }

    /// Empties all lists, given those that may have been used.
    pub fn clear(&mut self, used: impl Iterator<Item = usize>) {
        if used.size_hint().0 < self.first.len() / 32 {
            used.for_each(|list| self.first[list] = 0);
        } else {
            self.first.fill(0);
        }
    }

    /// Puts an item that is in no list at the front of one.
    #[inline(always)]
    pub fn push(&mut self, list: usize, item: u32) {
        let second = replace(&mut self.first[list], item + 1);
        match self.next.get_mut(item as usize) {
            Some(next) => *next = second,
            None => self.extend_to(item, second),
        }
    }

    #[cold]
    fn extend_to(&mut self, item: u32, second: u32) {
        self.next.resize(item as usize + item as usize / 8 + 16, 0);
        self.next[item as usize] = second;
    }

    #[inline(always)]
    pub fn items(&self, list: usize) -> impl Iterator<Item = u32> {
        let mut next = self.first[list];
        std::iter::from_fn(move || {
            let item = next.checked_sub(1)?;
            next = self.next[item as usize];
            Some(item)
        })
    }

    /// Fetches the start of a list, and of those that are `stride` before and after it.
    #[inline(always)]
    pub fn prefetch_around(&self, list: usize, stride: usize) {
        prefetch_around(&self.first, list, stride);
    }
}
