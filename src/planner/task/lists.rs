//! Many short lists in one block of memory.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Lists<T = u32> {
    /// This says where each list begins, and then where the last one ends.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}

impl<T> Lists<T> {
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Returns the sum of the lengths of the lists.
    pub fn items(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Makes `count` lists, from items that each come with the number of theirs. Each list keeps the order of `pairs`.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0_u32; count + 1];
        pairs.clone().for_each(|(list, _)| bounds[list + 1] += 1);
        (0..count).for_each(|list| bounds[list + 1] += bounds[list]);
        let (mut items, mut free) = (vec![T::default(); bounds[count] as usize], bounds.clone());
        pairs.for_each(|(list, item)| {
            items[free[list] as usize] = item;
            free[list] += 1;
        });
        Self { bounds, items }
    }
}

impl Lists {
    /// Returns, for each item below `count`, the lists that have it.
    pub fn inverse(&self, count: usize) -> Self {
        Self::grouped(
            count,
            (0..).zip(self.iter()).flat_map(|(list, items)| items.iter().map(move |&item| (item as usize, list))),
        )
    }
}
