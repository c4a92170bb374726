//! Plan neighbourhood graph search, for tasks with too many states to visit: it expands only those near a winning
//! route. That part of the graph can show a cheaper route, and can prove soft-locks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use super::action_elimination::{MAX_STEPS_TO_SHORTEN, without_redundant_steps};
use super::graph::{OVER, START, StateId, WON};
use super::heuristics::Heuristic;
use super::{Budget, Explorer, Halt, MoveSet, Route};
use crate::planner::task::StateSpace;

/// Each neighbourhood has this many states at first, and grows by this factor.
const FIRST_SIZE: usize = 1 << 10;
const GROWTH: usize = 4;
const LARGEST_TO_IMPROVE: usize = 1 << 18;
/// A state that the relaxation does not rule out is proved lost only if it leads to no more states than this.
const MAX_DEAD_END: usize = 48;
/// A step is tried as a soft-lock in one state for every so many of the neighbourhood.
const STATES_A_TRY: usize = 512;

/// Makes a winning route cheaper. It keeps what it has gained if it halts.
pub(crate) fn improve(space: &StateSpace, budget: &Budget, route: &mut Route) -> Result<(), Halt> {
    let (mut explorer, mut size) = (Explorer::new(space, budget), FIRST_SIZE);
    budget.spend(16 * explorer.relaxation.size())?;
    while size <= LARGEST_TO_IMPROVE {
        let is_whole = explorer.expand_around(std::slice::from_ref(route), size)?;
        match explorer.cheapest_expanded()?.filter(|found| found.rank() < route.rank()) {
            Some(cheaper) => *route = cheaper,
            None if is_whole => break,
            None => {
                size *= GROWTH;
                continue;
            }
        }
        let steps = route.operators.len();
        if steps <= MAX_STEPS_TO_SHORTEN {
            budget.spend(steps * (steps + space.effort_of(&route.operators)) / 4)?;
            *route = Route::new(space, without_redundant_steps(space, &space.start().0, route.operators.clone()));
        }
    }
    Ok(())
}

/// Adds to `found`, by operator, a witness of each soft-lock that it can prove near the winning `routes`. It looks ever
/// further until it halts, or has seen every state.
pub(crate) fn soft_locks_near(
    space: &StateSpace,
    budget: &Budget,
    routes: &[Route],
    found: &mut BTreeMap<usize, Route>,
) -> Result<(), Halt> {
    let (mut explorer, every) = (Explorer::new(space, budget), MoveSet::every(space));
    let (mut is_tried, mut size) = (Vec::new(), FIRST_SIZE);
    loop {
        let is_whole = explorer.expand_around(routes, size)?;
        budget.spend(4 * explorer.graph.edges.len())?;
        let (winnable, (order, parents)) = (explorer.find_winnable(), explorer.breadth_first());
        let mut tries = vec![0; space.task.operators.len()];
        is_tried.resize(winnable.len(), None);
        for state in order.into_iter().filter(|&state| winnable[state as usize]) {
            for index in explorer.graph.expand(state)? {
                let edge = explorer.graph.edges[index];
                let (operator, target) = (edge.operator(), edge.target as usize);
                if edge.target == OVER || winnable[target] || found.contains_key(&operator) {
                    continue;
                }
                if !is_whole && is_tried[target].is_none() && tries[operator] < size / STATES_A_TRY {
                    tries[operator] += 1;
                    is_tried[target] = Some(explorer.is_surely_lost(edge.target, &winnable, &every)?);
                }
                if is_whole || is_tried[target] == Some(true) {
                    found.insert(operator, explorer.route_by(&parents, state, operator));
                }
            }
        }
        if is_whole {
            return Ok(());
        }
        size *= GROWTH;
    }
}

impl Explorer<'_> {
    /// Expands the states of `routes`, and `size` more: first those that take the fewest moves to reach from them, as
    /// walking is what a route most often wastes. Returns whether there are no others.
    fn expand_around(&mut self, routes: &[Route], size: usize) -> Result<bool, Halt> {
        let (mut near, mut further) = (VecDeque::new(), VecDeque::new());
        for route in routes {
            let mut state = self.graph.root;
            for &operator in &route.operators {
                near.push_back(state);
                let edges = self.graph.expand(state)?;
                let edge = self.graph.edges[edges].iter().find(|edge| edge.operator() == operator);
                state = edge.map_or(OVER, |edge| edge.target);
            }
        }
        let size = size + near.len();
        self.marks.clear();
        while self.marks.len() < size {
            if near.is_empty() {
                std::mem::swap(&mut near, &mut further);
            }
            let Some(state) = near.pop_front() else { return Ok(true) };
            if self.marks.get(state).is_some() {
                continue;
            }
            self.marks.set(state, 0);
            let edges = self.graph.expand(state)?;
            self.budget.spend(2 * edges.len())?;
            for edge in &self.graph.edges[edges] {
                let queue = if self.space.move_of[edge.operator()].is_some() { &mut further } else { &mut near };
                queue.extend(self.marks.get(edge.target).is_none().then_some(edge.target));
            }
        }
        Ok(false)
    }

    /// Runs Dijkstra's search along the edges that are known.
    fn cheapest_expanded(&mut self) -> Result<Option<Route>, Halt> {
        let (mut parents, mut open) = (vec![None; self.graph.len()], BinaryHeap::from([Reverse((0_u64, START))]));
        self.marks.clear();
        self.marks.set(START, 0);
        while let Some(Reverse((weight, state))) = open.pop().filter(|Reverse((_, state))| *state != WON) {
            let edges = if self.marks.get(state) == Some(weight) { self.graph.edges_of(state) } else { &[] };
            self.budget.spend(12 + 2 * edges.len())?;
            for edge in edges {
                let next = weight.saturating_add(self.space.weights[edge.operator()]);
                if self.marks.get(edge.target).is_none_or(|known| next < known) {
                    self.marks.set(edge.target, next);
                    parents[edge.target as usize] = Some((state, edge.operator() as u32));
                    open.push(Reverse((next, edge.target)));
                }
            }
        }
        Ok(parents[WON as usize].map(|(state, last)| self.route_by(&parents, state, last as usize)))
    }

    /// Returns true only if `state` is proved lost. `winnable` marks some of the states that can be won.
    fn is_surely_lost(&mut self, state: StateId, winnable: &[bool], every: &MoveSet) -> Result<bool, Halt> {
        if self.estimate(Heuristic::Max, state, every)?.is_none() {
            return Ok(true);
        }
        let mut open = vec![state];
        self.marks.clear();
        self.marks.set(state, 0);
        while let Some(state) = open.pop() {
            if winnable.get(state as usize) == Some(&true) || self.marks.len() > MAX_DEAD_END {
                return Ok(false);
            }
            for index in self.graph.expand(state)? {
                let target = self.graph.edges[index].target;
                if self.marks.get(target).is_none() {
                    self.marks.set(target, 0);
                    open.push(target);
                }
            }
        }
        Ok(true)
    }
}
