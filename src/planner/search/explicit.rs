//! Visits every state, and finds which of them can still be won.

use std::collections::BTreeMap;

use super::graph::{OVER, START, StateId, WON};
use super::{Explorer, Halt, Route};
use crate::planner::task::Formula;

impl Explorer<'_> {
    /// Returns every state in breadth-first order, and for each state, the state and operator that it is first met
    /// from.
    pub(super) fn breadth_first(&self) -> (Vec<StateId>, Vec<Option<(StateId, u32)>>) {
        let (mut order, mut parents) = (vec![self.graph.root], vec![None; self.graph.len()]);
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            for edge in self.graph.edges_of(state).iter().filter(|edge| edge.target != START) {
                if parents[edge.target as usize].is_none() {
                    parents[edge.target as usize] = Some((state, edge.operator() as u32));
                    order.push(edge.target);
                }
            }
            next += 1;
        }
        (order, parents)
    }

    /// Returns the route to `state` that `parents` give, and then `last`.
    pub(super) fn route_by(&self, parents: &[Option<(StateId, u32)>], state: StateId, last: usize) -> Route {
        let back = std::iter::successors(Some((state, last as u32)), |(state, _)| parents[*state as usize]);
        let mut operators = Vec::from_iter(back.map(|(_, operator)| operator as usize));
        operators.reverse();
        Route::new(self.space, operators)
    }

    /// Expands every state, and notes which can be won.
    pub fn expand_all(&mut self) -> Result<(), Halt> {
        let mut state = if self.graph.root == START && self.winnable.is_empty() { 0 } else { self.graph.len() };
        while state < self.graph.len() {
            self.graph.expand(state as StateId)?;
            state += 1;
        }
        if self.winnable.is_empty() {
            self.winnable = self.find_winnable();
        }
        Ok(())
    }

    /// Returns, for each state, whether the edges that are known lead from it to a win.
    pub(super) fn find_winnable(&self) -> Vec<bool> {
        let mut ends = vec![0_u32; self.graph.len() + 1];
        self.graph.edges.iter().for_each(|edge| ends[edge.target as usize + 1] += 1);
        (1..ends.len()).for_each(|state| ends[state] += ends[state - 1]);
        let (mut sources, mut free) = (vec![0; self.graph.edges.len()], ends.clone());
        for state in 0..self.graph.len() as StateId {
            for edge in self.graph.edges_of(state) {
                let slot = &mut free[edge.target as usize];
                sources[*slot as usize] = state;
                *slot += 1;
            }
        }
        let (mut winnable, mut open) = (vec![false; self.graph.len()], vec![WON]);
        winnable[WON as usize] = true;
        while let Some(state) = open.pop() {
            let before = &sources[ends[state as usize] as usize..ends[state as usize + 1] as usize];
            open.extend(before.iter().filter(|&&source| !std::mem::replace(&mut winnable[source as usize], true)));
        }
        winnable
    }

    /// Returns, for each operator that is a soft-lock, the shortest route that ends with it being one. `None` means
    /// that the task cannot be won.
    pub fn soft_locks(&mut self) -> Result<Option<Vec<Route>>, Halt> {
        self.expand_all()?;
        let ((order, parents), winnable) = (self.breadth_first(), &self.winnable);
        let mut first: BTreeMap<usize, StateId> = BTreeMap::new();
        for &state in order.iter().filter(|&&state| winnable[state as usize]) {
            for edge in
                self.graph.edges_of(state).iter().filter(|edge| edge.target != OVER && !winnable[edge.target as usize])
            {
                first.entry(edge.operator()).or_insert(state);
            }
        }
        let route = |(operator, state): (usize, StateId)| self.route_by(&parents, state, operator);
        Ok(winnable[self.graph.root as usize].then(|| first.into_iter().map(route).collect()))
    }

    /// Returns the operators that apply in any state met so far.
    pub fn operators_taken(&self) -> Vec<usize> {
        let mut is_taken = vec![false; self.space.task.operators.len()];
        self.graph.edges.iter().for_each(|edge| is_taken[edge.operator()] = true);
        (0..is_taken.len()).filter(|&operator| is_taken[operator]).collect()
    }

    /// Returns whether `formula` holds in any state met so far in which play goes on.
    pub fn ever(&self, formula: &Formula) -> Result<bool, Halt> {
        let mut states = (0..self.graph.len() as StateId).filter(|&state| state != WON && state != OVER);
        let found = states.find(|&state| self.space.transition.holds(self.graph.state(state), formula));
        self.budget.spend(found.map_or(self.graph.len(), |state| state as usize) * formula.effort() / 2)?;
        Ok(found.is_some())
    }

    /// Returns the route that always takes the first operator, until play ends. Play must be doomed to end.
    pub fn first_way_on(&self) -> Vec<usize> {
        let first = |state: StateId| self.graph.edges_of(state).first().copied();
        std::iter::successors(first(self.graph.root), |edge| first(edge.target)).map(|edge| edge.operator()).collect()
    }

    /// Returns whether every way on from the start, however long, ends in game over.
    pub fn is_doomed(&mut self) -> Result<bool, Halt> {
        const ON_THE_WAY: u64 = 0;
        const DOOMED: u64 = 1;
        self.marks.clear();
        self.marks.set(OVER, DOOMED);
        let (mut way, mut next) = (Vec::new(), Some(self.graph.root));
        loop {
            match next.map(|state| (state, self.marks.get(state))) {
                Some((_, Some(ON_THE_WAY))) => return Ok(false),
                Some((state, None)) => {
                    self.marks.set(state, ON_THE_WAY);
                    way.push((state, self.graph.expand(state)?));
                    if way.last().is_some_and(|(_, edges)| edges.is_empty()) {
                        return Ok(false);
                    }
                }
                Some(_) => {}
                None => way.pop().into_iter().for_each(|(state, _)| self.marks.set(state, DOOMED)),
            }
            let Some((_, edges)) = way.last_mut() else { return Ok(true) };
            next = edges.next().map(|index| self.graph.edges[index].target);
        }
    }
}
