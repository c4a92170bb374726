//! A*, for the cheapest plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{OVER, StateId, WON};
use super::heuristics::{BLIND_STATES, Heuristic};
use super::{Explorer, Halt, MoveSet, Route};

impl Explorer<'_> {
    /// Returns the best winning route that uses only the moves `allowed`, unless it weighs more than `bound`.
    pub fn cheapest(&mut self, allowed: &MoveSet, bound: u64) -> Result<Option<Route>, Halt> {
        self.cheapest_knowing(None, allowed, bound)
    }

    /// Works as [`Self::cheapest`] does, knowing that every winning route has all the moves `necessary`. The estimate
    /// is then the full weight of those that a route has yet to make, plus h-max for the rest. That sees what a
    /// relaxation cannot: that a key must be found for each door.
    pub fn cheapest_knowing(
        &mut self,
        necessary: Option<&MoveSet>,
        allowed: &MoveSet,
        mut bound: u64,
    ) -> Result<Option<Route>, Halt> {
        let space = self.space;
        let owed_weight = |owed: &MoveSet| {
            owed.members().map(|member| space.weights[space.moves[member]]).fold(0, u64::saturating_add)
        };
        let mut debts = Vec::from_iter(necessary.map(|owed| (owed.clone(), owed_weight(owed))));
        let root = self.graph.root;
        self.marks.clear();
        self.marks.set(root, 0);
        let mut open = BinaryHeap::from([Reverse((0, 0, root, 0))]);
        // It goes on through ties with the best plan, so that every state on any best plan has its true weight.
        while let Some(Reverse((total, weight, state, debt))) =
            open.pop().filter(|Reverse((total, ..))| *total <= bound)
        {
            if self.marks.get(state) != Some(weight) {
                continue;
            }
            for index in self.graph.expand(state)? {
                let edge = self.graph.edges[index];
                let next = weight.saturating_add(self.space.weights[edge.operator()]);
                let is_better = next <= bound && self.marks.get(edge.target).is_none_or(|known| next < known);
                if !is_better
                    || edge.target == OVER
                    || self.winnable.get(edge.target as usize) == Some(&false)
                    || !allowed.allows(self.space, edge.operator())
                {
                    continue;
                }
                self.marks.set(edge.target, next);
                if edge.target == WON {
                    bound = next;
                    continue;
                }
                let (member, mut debt) = (space.move_of[edge.operator()], debt);
                if let Some(((owed, weight), paid)) =
                    debts.get(debt).zip(member).filter(|((owed, _), paid)| owed.contains(*paid))
                {
                    let mut less = (owed.clone(), weight - space.weights[edge.operator()]);
                    less.0.remove(paid);
                    debt = debts.len();
                    debts.push(less);
                }
                // Walking changes little, so it keeps the bound of the state before.
                let is_estimated = self.winnable.is_empty()
                    && self.marks.len() > BLIND_STATES
                    && (member.is_some() || necessary.is_some());
                let rest = if is_estimated {
                    self.estimate_beside(Heuristic::Max, edge.target, allowed, necessary)?
                } else {
                    Some(0)
                };
                let least = next.saturating_add(debts.get(debt).map_or(0, |debt| debt.1));
                open.extend(rest.map(|rest| Reverse((total.max(least.saturating_add(rest)), next, edge.target, debt))));
            }
        }
        if self.marks.get(WON).is_none() {
            return Ok(None);
        }
        self.first_tight_route(allowed, &|_, state| state == WON)
    }

    /// Returns the first route, by the order of operators, that reaches each state at the weight marked for it and
    /// stops at one that `is_end` accepts, given that weight. It spoils the marks.
    pub(super) fn first_tight_route(
        &mut self,
        allowed: &MoveSet,
        is_end: &dyn Fn(u64, StateId) -> bool,
    ) -> Result<Option<Route>, Halt> {
        let root = self.graph.root;
        if is_end(0, root) {
            return Ok(Some(Route::default()));
        }
        let mut path = vec![(0_u64, self.graph.expand(root)?)];
        let mut operators = Vec::new();
        while let Some((weight, edges)) = path.last_mut() {
            let Some(edge) = edges.next().map(|index| self.graph.edges[index]) else {
                path.pop();
                operators.pop();
                continue;
            };
            let next = weight.saturating_add(self.space.weights[edge.operator()]);
            if self.marks.get(edge.target) == Some(next) && allowed.allows(self.space, edge.operator()) {
                operators.push(edge.operator());
                if is_end(next, edge.target) {
                    return Ok(Some(Route::new(self.space, operators)));
                }
                // No step weighs nothing, so no other route comes in here again.
                self.marks.set(edge.target, 0);
                path.push((next, self.graph.expand(edge.target)?));
            }
        }
        Ok(None)
    }
}
