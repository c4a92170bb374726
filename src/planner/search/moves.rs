//! Sets of moves, as bits.

use crate::planner::task::StateSpace;

/// Its members are indices into `StateSpace::moves`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MoveSet(Vec<u64>);

impl MoveSet {
    pub fn of(space: &StateSpace, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; space.moves.len() / 64 + 1]);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    pub fn every(space: &StateSpace) -> Self {
        Self::of(space, 0..space.moves.len())
    }

    pub fn used_by(space: &StateSpace, operators: &[usize]) -> Self {
        Self::of(space, operators.iter().filter_map(|&operator| space.move_of[operator]))
    }

    pub(super) fn from_words(words: &[u64]) -> Self {
        Self(words.to_vec())
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    pub fn is_within(&self, other: &Self) -> bool {
        is_subset(&self.0, &other.0)
    }

    /// Returns whether the operator is one of these moves, or no move at all.
    pub fn allows(&self, space: &StateSpace, operator: usize) -> bool {
        space.move_of[operator].is_none_or(|member| self.contains(member))
    }

    /// Returns the members in rising order.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len() * 64).filter(|&member| self.contains(member))
    }
}

#[inline]
pub(super) fn is_subset(small: &[u64], large: &[u64]) -> bool {
    small.iter().zip(large).all(|(small, large)| small & !large == 0)
}
