//! A* with h-add, for many short searches of one task from different states, as a character makes them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::action_elimination::without_redundant_steps;
use crate::level::rules::Outcome;
use crate::planner::task::{Combine, RelaxedExploration, StateSpace, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoPlan {
    /// It is proved that there is none.
    Impossible,
    GaveUp,
}

pub(crate) struct AdditiveAStar<'t> {
    pub space: StateSpace<'t>,
    relaxation: RelaxedExploration,
}

struct Node {
    state: Vec<u64>,
    weight: u64,
    /// This is the node before, and the operator from there.
    from: Option<(usize, usize)>,
}

impl<'t> AdditiveAStar<'t> {
    pub fn new(task: &'t Task) -> Self {
        Self { space: StateSpace::new(task), relaxation: RelaxedExploration::new(task) }
    }

    /// Returns plans that are as good as each other, and differ in their last operator. It gives up after `most`
    /// states, or once `is_stopped`.
    pub fn plans(
        &mut self,
        start: &[u64],
        banned: &[usize],
        most: usize,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Vec<Vec<usize>>, NoPlan> {
        if self.space.transition.holds(start, &self.space.task.goal) {
            return Ok(vec![Vec::new()]);
        }
        let rest = self.estimate(start, banned).ok_or(NoPlan::Impossible)?;
        let (mut nodes, mut open) =
            (vec![Node { state: start.to_vec(), weight: 0, from: None }], BinaryHeap::from([Reverse((rest, rest, 0))]));
        let (mut seen, mut applicable, mut scratch) =
            (FxHashSet::from_iter([start.to_vec()]), Vec::new(), start.to_vec());
        while let Some(Reverse((_, _, node))) = open.pop() {
            if nodes.len() > most || is_stopped() {
                return Err(NoPlan::GaveUp);
            }
            let mut last_steps = Vec::new();
            self.space.applicable(&nodes[node].state, &mut applicable);
            for &operator in applicable.iter().filter(|operator| !banned.contains(operator)) {
                let (mut state, weight) =
                    (nodes[node].state.clone(), nodes[node].weight.saturating_add(self.space.weights[operator]));
                match self.space.take(operator, &mut state, &mut scratch) {
                    Ok(Outcome::Won) => last_steps.push(operator),
                    Ok(Outcome::Playing) if last_steps.is_empty() && seen.insert(state.clone()) => {
                        let Some(rest) = self.estimate(&state, banned) else { continue };
                        open.push(Reverse((weight.saturating_add(rest), rest, nodes.len())));
                        nodes.push(Node { state, weight, from: Some((node, operator)) });
                    }
                    _ => {}
                }
            }
            if let Some(lightest) = last_steps.iter().map(|&operator| self.space.weights[operator]).min() {
                let steps = std::iter::successors(nodes[node].from, |&(before, _)| nodes[before].from);
                let mut way = Vec::from_iter(steps.map(|(_, operator)| operator));
                way.reverse();
                last_steps.retain(|&operator| self.space.weights[operator] == lightest);
                return Ok(last_steps
                    .into_iter()
                    .map(|last| without_redundant_steps(&self.space, start, [&way[..], &[last]].concat()))
                    .collect());
            }
        }
        Err(NoPlan::Impossible)
    }

    fn estimate(&mut self, state: &[u64], banned: &[usize]) -> Option<u64> {
        let space = &self.space;
        let weight = |operator: usize| (!banned.contains(&operator)).then(|| space.weights[operator]);
        self.relaxation.explore(&|var| space.transition.get(state, var), &weight, Combine::Sum, false)
    }
}
