//! One A* search that can be paused. An estimate may depend on the way to a state, so a cheaper way opens it again.

use std::collections::BTreeMap;

use super::{LmCut, PatternDatabases, StubbornSets, Symmetries};
use crate::level::rules::Outcome;
use crate::planner::search::state_registry::{Arrival, IN_CACHE, NodeId, StateRegistry};
use crate::planner::search::{Budget, Halt, Reservation};
use crate::planner::task::StateSpace;

/// What the searches share.
pub(super) struct SearchContext<'a> {
    pub space: &'a StateSpace<'a>,
    pub budget: &'a Budget<'a>,
    pub databases: PatternDatabases,
    pub symmetries: Option<Symmetries>,
    pub stubborn: Option<StubbornSets>,
    pub reservation: Reservation,
    /// So many bytes of the reservation are not those of the search whose turn it is.
    pub held_elsewhere: usize,
    /// Each operator has a cost.
    costs: Vec<u32>,
    /// A state that is not won still costs at least this.
    least_cost: u32,
}

impl<'a> SearchContext<'a> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>) -> Self {
        let (costs, databases) =
            (Vec::from_iter(space.task.operators.iter().map(|one| one.cost)), PatternDatabases::default());
        let least_cost = costs.iter().copied().min().unwrap_or(0);
        let reservation = budget.reserve();
        Self {
            space,
            budget,
            reservation,
            databases,
            symmetries: None,
            stubborn: None,
            held_elsewhere: 0,
            costs,
            least_cost,
        }
    }

    fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        Some(self.databases.estimate(&self.space.transition, state)?.max(self.least_cost))
    }
}

pub(super) struct AStar {
    pub registry: StateRegistry,
    /// The open list is ordered by f, the least that a plan through a node costs, and then by h, the part of that still
    /// to come.
    open: BTreeMap<(u32, u32), Vec<NodeId>>,
    lm_cut: Option<LmCut>,
    /// This is the last step of the cheapest plan so far.
    best: Option<Arrival>,
    pub effort: u64,
    /// This lists each f-bound that the search has come to, with its effort until then.
    milestones: Vec<(u32, u64)>,
}

struct Buffers {
    applicable: Vec<usize>,
    states: [Vec<u64>; 4],
}

impl AStar {
    pub fn new(context: &mut SearchContext, lm_cut: Option<LmCut>) -> Result<Self, Halt> {
        let (start, (open, best, effort, milestones)) = (context.space.start().0, Default::default());
        let registry = StateRegistry::new(start.len(), context.symmetries.is_some());
        let (mut search, mut key) = (Self { registry, open, lm_cut, best, effort, milestones }, start.clone());
        if let Some(symmetries) = &mut context.symmetries {
            symmetries.canonicalise(&context.space.transition, &mut key);
        }
        let root = search.registry.add([&key, &start], Arrival::default(), None)?;
        context.estimate(&start).into_iter().for_each(|rest| search.open(root, rest, 0));
        Ok(search)
    }

    pub fn has_lm_cut(&self) -> bool {
        self.lm_cut.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.registry.bytes() + self.registry.len() * 4 + self.lm_cut.as_ref().map_or(0, LmCut::bytes)
    }

    pub fn best_plan(&self) -> Option<Vec<usize>> {
        self.best.map(|last| self.registry.trace_path(last.parent, last.operator))
    }

    /// With `max_cost`, returns whether the search has seen every plan that costs no more. Otherwise, returns whether
    /// it has the cheapest.
    pub fn is_finished(&self, max_cost: Option<u32>) -> bool {
        self.open.first_key_value().is_none_or(|(&(bound, _), _)| match max_cost {
            Some(max_cost) => bound > max_cost,
            None => self.best.is_some_and(|best| best.cost <= bound),
        })
    }

    /// Returns whether it has the better record at the highest bound that both have worked on.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        let bound = |search: &Self| search.milestones.last().map_or(0, |(bound, _)| *bound);
        let effort_for =
            |search: &Self, wanted: u32| search.milestones.iter().find(|(bound, _)| *bound >= wanted).map(|one| one.1);
        let common = bound(self).min(bound(other));
        match [self, other].map(|search| effort_for(search, common.saturating_add(1))) {
            [Some(own), None] if own <= other.effort => true,
            [None, Some(theirs)] if theirs <= self.effort => false,
            _ => effort_for(self, common) < effort_for(other, common),
        }
    }

    /// Returns some of the states that are due next.
    pub fn samples(&self, count: usize) -> Vec<Vec<u64>> {
        let due = Vec::from_iter(self.open.values().flatten().take(256 * count));
        due.iter().step_by(1 + due.len() / count).map(|&&node| self.registry.state(node).to_vec()).collect()
    }

    pub fn estimate_again(&mut self, context: &mut SearchContext) {
        for ((bound, _), nodes) in std::mem::take(&mut self.open) {
            for node in nodes {
                let rest =
                    if self.registry.is_replaced(node) { None } else { context.estimate(self.registry.state(node)) };
                rest.into_iter().for_each(|rest| self.open(node, rest, bound));
            }
        }
    }

    /// Puts a node on the open list. `bound` is known already for plans through it.
    #[inline]
    fn open(&mut self, node: NodeId, rest: u32, bound: u32) {
        let cost = self.registry.cost(node);
        let bound = bound.max(cost.saturating_add(rest));
        self.open.entry((bound, bound - cost)).or_default().push(node);
    }

    pub fn advance(&mut self, context: &mut SearchContext, max_cost: Option<u32>, effort: u64) -> Result<(), Halt> {
        let mut buffers =
            Buffers { applicable: Vec::new(), states: [(); 4].map(|()| vec![0; context.space.transition.words]) };
        let end = self.effort + effort;
        while self.effort < end && !self.is_finished(max_cost) {
            let Some(mut first) = self.open.first_entry() else { break };
            let (bound, node) = (first.key().0, first.get_mut().pop());
            if first.get().is_empty() {
                first.remove();
            }
            if self.milestones.last().is_none_or(|(last, _)| *last < bound) {
                self.milestones.push((bound, self.effort));
            }
            let Some(node) = node.filter(|&node| !self.registry.is_replaced(node)) else { continue };
            let effort = self.visit(context, node, bound, &mut buffers)?;
            self.effort += effort as u64;
            context.reservation.resize(self.bytes() + context.held_elsewhere)?;
            context.budget.spend(effort)?;
        }
        Ok(())
    }

    /// Expands a node, unless LM-cut shows that its turn has not come. Returns the effort.
    fn visit(
        &mut self,
        context: &mut SearchContext,
        node: NodeId,
        bound: u32,
        buffers: &mut Buffers,
    ) -> Result<usize, Halt> {
        let (space, cost, mut effort) = (context.space, self.registry.cost(node), 4);
        let mut by_lm_cut = 0;
        if let Some(lm_cut) = &mut self.lm_cut {
            let Some(rest) = lm_cut.estimate(&space.transition, &self.registry, node, &mut effort) else {
                return Ok(effort);
            };
            if cost.saturating_add(rest) > bound {
                self.open(node, rest, bound);
                return Ok(effort);
            }
            by_lm_cut = rest;
        }
        let Buffers { applicable, states: [state, next, key, scratch] } = buffers;
        state.copy_from_slice(self.registry.state(node));
        space.applicable_in_any_order(state, applicable);
        if let Some(stubborn) = &mut context.stubborn {
            effort += stubborn.prune(space, state, applicable);
            context.stubborn.take_if(|stubborn| !stubborn.pays());
        }
        self.registry.close(node);
        let outgrown = [IN_CACHE, IN_CACHE << 4].into_iter().filter(|&size| self.registry.len() > size).count();
        effort +=
            space.lookups() / 4 + space.effort_of(applicable) + applicable.len() * (2 + state.len() / 2 + 3 * outgrown);
        for &operator in &*applicable {
            next.copy_from_slice(state);
            let cost =
                cost.checked_add(context.costs[operator]).filter(|&cost| cost < u32::MAX).ok_or(Halt::Unsuited)?;
            let arrival = Arrival { parent: node, operator, cost };
            match space.take(operator, next, scratch)? {
                Outcome::Won if self.best.is_none_or(|best| cost < best.cost) => self.best = Some(arrival),
                Outcome::Won | Outcome::GameOver => {}
                Outcome::Playing => {
                    let key = context.symmetries.as_mut().map_or(&*next, |symmetries| {
                        key.copy_from_slice(next);
                        effort += symmetries.canonicalise(&space.transition, key);
                        key
                    });
                    let old = self.registry.find(key);
                    if old.is_some_and(|old| self.registry.cost(old) <= cost) {
                        continue;
                    }
                    effort += 10 + context.databases.effort_each();
                    let Some(rest) = context.estimate(next) else { continue };
                    let inherited = self.lm_cut.as_ref().map_or(0, |lm_cut| by_lm_cut - lm_cut.counted_for(operator));
                    let child = self.registry.add([key, next], arrival, old)?;
                    self.open(child, rest.max(inherited), bound);
                }
            }
        }
        Ok(effort)
    }
}
