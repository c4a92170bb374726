//! Holds solutions, which turn up in any order, until the rank of each is certain.

use std::collections::BTreeMap;

use super::{MoveSet, Route};

/// A set of moves that is enough to win and from which none can be dropped, with its best route.
pub(crate) struct Found {
    /// Indices into `Space::moves`, rising.
    pub moves: Vec<usize>,
    pub route: Route,
}

/// It outlives the attempts of the engines, so that each goes on from what the others found.
pub(crate) struct Ranking<'a> {
    pub(super) known: Vec<MoveSet>,
    waiting: BTreeMap<(u64, Vec<usize>), Route>,
    wanted: usize,
    release: &'a mut dyn FnMut(Found),
}

impl<'a> Ranking<'a> {
    /// `release` gets the first `wanted` solutions, in their final order.
    pub fn new(wanted: usize, release: &'a mut dyn FnMut(Found)) -> Self {
        Self { known: Vec::new(), waiting: BTreeMap::new(), wanted, release }
    }

    pub fn known(&self) -> &[MoveSet] {
        &self.known
    }

    /// Takes a solution that is not yet known.
    pub fn add(&mut self, moves: MoveSet, route: Route) {
        self.waiting.insert((route.cost, moves.members().collect()), route);
        self.known.push(moves);
    }

    /// Releases those cheaper than `cost`, all of which must be known by now.
    pub fn release_below(&mut self, cost: u64) {
        while self.wanted > 0
            && let Some(first) = self.waiting.first_entry().filter(|first| first.key().0 < cost)
        {
            let ((_, moves), route) = first.remove_entry();
            (self.release)(Found { moves, route });
            self.wanted -= 1;
        }
    }

    pub fn is_satisfied(&self) -> bool {
        self.wanted == 0
    }

    pub fn holds_none_back(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_any(&self) -> bool {
        !self.known.is_empty()
    }
}
