//! Holds solutions, which turn up in any order, until the rank of each is certain.

use std::collections::BTreeMap;

use super::{Budget, Halt, MoveSet, Reservation, Route};

/// The ranking outlives the attempts of the engines, so that each goes on from what the others found.
pub(crate) struct Ranking<'a> {
    pub(super) known: Vec<MoveSet>,
    /// The solutions wait in the order of their cost, and then of their moves.
    waiting: BTreeMap<(u64, Vec<usize>), Route>,
    wanted: usize,
    released: usize,
    /// This is the cost of the last solution that was released.
    pub floor: u64,
    release: &'a mut dyn FnMut(&Route) -> Result<(), Halt>,
    reservation: Reservation,
    bytes: usize,
}

impl<'a> Ranking<'a> {
    /// `release` gets the first `wanted` solutions, in their final order. One for which it halts is held back.
    pub fn new(wanted: usize, budget: &Budget, release: &'a mut dyn FnMut(&Route) -> Result<(), Halt>) -> Self {
        let (known, waiting, released, floor, bytes) = Default::default();
        Self { known, waiting, wanted, released, floor, release, reservation: budget.reserve(), bytes }
    }

    pub fn known(&self) -> &[MoveSet] {
        &self.known
    }

    /// Takes a solution that is not yet known.
    pub fn add(&mut self, moves: MoveSet, route: Route) -> Result<(), Halt> {
        self.bytes += 256 + 16 * route.operators.len();
        self.waiting.insert((route.cost, moves.members().collect()), route);
        self.known.push(moves);
        self.reservation.resize(self.bytes)
    }

    /// Releases those cheaper than `cost`, all of which must be known by now.
    pub fn release_below(&mut self, cost: u64) -> Result<(), Halt> {
        while !self.is_satisfied()
            && let Some(first) = self.waiting.first_entry().filter(|first| first.key().0 < cost)
        {
            /// Once it is released, a solution is kept as steps, each with its text.
            const BYTES_A_STEP: usize = 80;
            self.bytes += BYTES_A_STEP * first.get().operators.len();
            self.reservation.resize(self.bytes)?;
            (self.release)(first.get())?;
            (self.released, self.floor) = (self.released + 1, first.remove().cost);
        }
        Ok(())
    }

    pub fn want_at_most(&mut self, wanted: usize) {
        self.wanted = self.wanted.min(wanted);
    }

    /// Returns how many more solutions are wanted.
    pub fn room(&self) -> usize {
        self.wanted.saturating_sub(self.released)
    }

    pub fn is_satisfied(&self) -> bool {
        self.room() == 0
    }

    /// Returns the routes of the solutions that are not yet released, in order.
    pub fn waiting(&self) -> impl Iterator<Item = &Route> {
        self.waiting.values()
    }

    pub fn holds_none_back(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_any(&self) -> bool {
        !self.known.is_empty()
    }
}
