//! One A* search that can be paused. An estimate may depend on the way to a state, so a cheaper way opens it again.

use std::collections::BTreeMap;

use super::{LmCut, Patterns, StubbornSets, Symmetries};
use crate::level::rules::Outcome;
use crate::planner::search::nodes::{Arrival, IN_CACHE, NodeId, Nodes};
use crate::planner::search::{Budget, Halt, Holding};
use crate::planner::task::Space;

/// What the searches share.
pub(super) struct Aids<'a> {
    pub space: &'a Space<'a>,
    pub budget: &'a Budget<'a>,
    pub patterns: Patterns,
    pub symmetries: Option<Symmetries>,
    pub stubborn: Option<StubbornSets>,
    pub holding: Holding,
    /// The bytes of the holding that are not those of the search whose turn it is.
    pub held_elsewhere: usize,
    /// By operator.
    costs: Vec<u32>,
    /// What a state that is not won still costs at least.
    least_cost: u32,
}

impl<'a> Aids<'a> {
    pub fn new(space: &'a Space<'a>, budget: &'a Budget<'a>) -> Self {
        let (costs, patterns) = (Vec::from_iter(space.task.operators.iter().map(|one| one.cost)), Patterns::default());
        let least_cost = costs.iter().copied().min().unwrap_or(0);
        let holding = budget.holding();
        Self {
            space,
            budget,
            holding,
            patterns,
            symmetries: None,
            stubborn: None,
            held_elsewhere: 0,
            costs,
            least_cost,
        }
    }

    fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        Some(self.patterns.estimate(&self.space.player, state)?.max(self.least_cost))
    }
}

pub(super) struct Frontier {
    pub nodes: Nodes,
    /// By the least that a plan through a node costs, and then by how much of that is still to come.
    open: BTreeMap<(u32, u32), Vec<NodeId>>,
    cuts: Option<LmCut>,
    /// The last step of the cheapest plan so far.
    best: Option<Arrival>,
    pub effort: u64,
    /// Each bound that it has come to, with its effort until then.
    milestones: Vec<(u32, u64)>,
}

/// Working space.
struct Buffers {
    applicable: Vec<usize>,
    states: [Vec<u64>; 4],
}

impl Frontier {
    pub fn new(aids: &mut Aids, cuts: Option<LmCut>) -> Result<Self, Halt> {
        let (start, (open, best, effort, milestones)) = (aids.space.start().0, Default::default());
        let nodes = Nodes::new(start.len(), aids.symmetries.is_some());
        let (mut frontier, mut key) = (Self { nodes, open, cuts, best, effort, milestones }, start.clone());
        if let Some(symmetries) = &mut aids.symmetries {
            symmetries.reduce(&aids.space.player, &mut key);
        }
        let root = frontier.nodes.add([&key, &start], Arrival::default(), None)?;
        aids.estimate(&start).into_iter().for_each(|rest| frontier.open(root, rest, 0));
        Ok(frontier)
    }

    pub fn has_cuts(&self) -> bool {
        self.cuts.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.nodes.len() * 4 + self.cuts.as_ref().map_or(0, LmCut::bytes)
    }

    pub fn best_plan(&self) -> Option<Vec<usize>> {
        self.best.map(|last| self.nodes.way_to(last.parent, last.operator))
    }

    /// With `most`, whether it has seen every plan that costs no more. Otherwise, whether it has the cheapest.
    pub fn is_finished(&self, most: Option<u32>) -> bool {
        self.open.first_key_value().is_none_or(|(&(bound, _), _)| match most {
            Some(most) => bound > most,
            None => self.best.is_some_and(|best| best.cost <= bound),
        })
    }

    /// Whether it has the better record at the highest bound that both have worked on.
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

    /// Some of the states that are due next.
    pub fn samples(&self, count: usize) -> Vec<Vec<u64>> {
        let due = Vec::from_iter(self.open.values().flatten().take(256 * count));
        due.iter().step_by(1 + due.len() / count).map(|&&node| self.nodes.state(node).to_vec()).collect()
    }

    pub fn estimate_again(&mut self, aids: &mut Aids) {
        for ((bound, _), nodes) in std::mem::take(&mut self.open) {
            for node in nodes {
                let rest = if self.nodes.is_replaced(node) { None } else { aids.estimate(self.nodes.state(node)) };
                rest.into_iter().for_each(|rest| self.open(node, rest, bound));
            }
        }
    }

    /// `bound` is one that is known already for plans through it.
    #[inline]
    fn open(&mut self, node: NodeId, rest: u32, bound: u32) {
        let cost = self.nodes.cost(node);
        let bound = bound.max(cost.saturating_add(rest));
        self.open.entry((bound, bound - cost)).or_default().push(node);
    }

    pub fn advance(&mut self, aids: &mut Aids, most: Option<u32>, effort: u64) -> Result<(), Halt> {
        let mut buffers =
            Buffers { applicable: Vec::new(), states: [(); 4].map(|()| vec![0; aids.space.player.words]) };
        let end = self.effort + effort;
        while self.effort < end && !self.is_finished(most) {
            let Some(mut first) = self.open.first_entry() else { break };
            let (bound, node) = (first.key().0, first.get_mut().pop());
            if first.get().is_empty() {
                first.remove();
            }
            if self.milestones.last().is_none_or(|(last, _)| *last < bound) {
                self.milestones.push((bound, self.effort));
            }
            let Some(node) = node.filter(|&node| !self.nodes.is_replaced(node)) else { continue };
            let effort = self.visit(aids, node, bound, &mut buffers)?;
            self.effort += effort as u64;
            aids.holding.resize(self.bytes() + aids.held_elsewhere)?;
            aids.budget.spend(effort)?;
        }
        Ok(())
    }

    /// Expands a node, unless LM-cut shows that its turn has not come. Gives the effort.
    fn visit(&mut self, aids: &mut Aids, node: NodeId, bound: u32, buffers: &mut Buffers) -> Result<usize, Halt> {
        let (space, cost, mut effort) = (aids.space, self.nodes.cost(node), 4);
        let mut by_cuts = 0;
        if let Some(cuts) = &mut self.cuts {
            let Some(rest) = cuts.estimate(&space.player, &self.nodes, node, &mut effort) else { return Ok(effort) };
            if cost.saturating_add(rest) > bound {
                self.open(node, rest, bound);
                return Ok(effort);
            }
            by_cuts = rest;
        }
        let Buffers { applicable, states: [state, next, key, scratch] } = buffers;
        state.copy_from_slice(self.nodes.state(node));
        space.applicable_in_any_order(state, applicable);
        if let Some(stubborn) = &mut aids.stubborn {
            effort += stubborn.prune(space, state, applicable);
            aids.stubborn.take_if(|stubborn| !stubborn.pays());
        }
        self.nodes.close(node);
        let outgrown = [IN_CACHE, IN_CACHE << 4].into_iter().filter(|&size| self.nodes.len() > size).count();
        effort +=
            space.lookups() / 4 + space.effort_of(applicable) + applicable.len() * (2 + state.len() / 2 + 3 * outgrown);
        for &operator in &*applicable {
            next.copy_from_slice(state);
            let cost = cost.checked_add(aids.costs[operator]).filter(|&cost| cost < u32::MAX).ok_or(Halt::Unsuited)?;
            let arrival = Arrival { parent: node, operator, cost };
            match space.take(operator, next, scratch)? {
                Outcome::Won if self.best.is_none_or(|best| cost < best.cost) => self.best = Some(arrival),
                Outcome::Won | Outcome::GameOver => {}
                Outcome::Playing => {
                    let key = aids.symmetries.as_mut().map_or(&*next, |symmetries| {
                        key.copy_from_slice(next);
                        effort += symmetries.reduce(&space.player, key);
                        key
                    });
                    let old = self.nodes.find(key);
                    if old.is_some_and(|old| self.nodes.cost(old) <= cost) {
                        continue;
                    }
                    effort += 10 + aids.patterns.effort_each();
                    let Some(rest) = aids.estimate(next) else { continue };
                    let inherited = self.cuts.as_ref().map_or(0, |cuts| by_cuts - cuts.counted_for(operator));
                    let child = self.nodes.add([key, next], arrival, old)?;
                    self.open(child, rest.max(inherited), bound);
                }
            }
        }
        Ok(effort)
    }
}
