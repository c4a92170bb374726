//! Greedy best-first search, for any plan at all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{OVER, WON};
use super::heuristics::{BLIND_STATES, Heuristic};
use super::{Explorer, Halt, MoveSet, Route};

impl Explorer<'_> {
    /// Returns some winning route that uses only the moves `allowed`, if there is one.
    pub fn any_route(&mut self, allowed: &MoveSet) -> Result<Option<Route>, Halt> {
        let root = self.graph.root;
        // The mark of a state is the one before it and the operator between them.
        self.marks.clear();
        self.marks.set(root, 0);
        let mut open = BinaryHeap::from([Reverse((u64::MAX, root))]);
        while let Some(Reverse((mut rest, state))) = open.pop().filter(|_| self.marks.get(WON).is_none()) {
            // A state waits with the estimate of the one before, and gets its own only if its turn comes.
            if self.marks.len() > BLIND_STATES {
                let Some(estimate) = self.estimate(Heuristic::RelaxedPlan, state, allowed)? else { continue };
                rest = estimate;
            }
            for index in self.graph.expand(state)? {
                let edge = self.graph.edges[index];
                if edge.target != OVER
                    && self.marks.get(edge.target).is_none()
                    && allowed.allows(self.space, edge.operator())
                {
                    self.marks.set(edge.target, u64::from(state) << 32 | edge.operator() as u64);
                    open.push(Reverse((rest, edge.target)));
                }
            }
        }
        let (mut state, mut operators) = (WON, Vec::new());
        while state != root {
            let Some(mark) = self.marks.get(state) else { return Ok(None) };
            operators.push(mark as u32 as usize);
            state = (mark >> 32) as u32;
        }
        operators.reverse();
        Ok(Some(Route::new(self.space, operators)))
    }
}
