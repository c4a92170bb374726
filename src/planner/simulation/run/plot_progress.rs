//! How far a plot has come.

use std::collections::VecDeque;

use crate::planner::simulation::planning::{Proposal, goals_served};
use crate::planner::simulation::world::World;

#[derive(Clone, Default)]
pub(super) struct PlotProgress {
    /// These operators are left of the stage, each with the goal that it serves.
    pub steps: VecDeque<(usize, Option<usize>)>,
    /// The last stage had these goals, which chance may have left unmet.
    adopted: Vec<usize>,
    /// These goals have been inferred, which happens to each only once.
    inferred: Vec<usize>,
}

impl PlotProgress {
    /// Returns the goals that the rules infer in `state`, and those left from before, the most important first. No goal
    /// that is `dormant` is inferred.
    pub fn inferred_goals(&self, world: &World, state: &[u64], dormant: &[usize]) -> Vec<usize> {
        let (all, inferences) = (&world.goals, &world.level.spec.inferences);
        let is_new = |goal: &usize| {
            !self.inferred.contains(goal) && !dormant.contains(goal) && world.holds(state, all[*goal].when)
        };
        let new = inferences.iter().flat_map(|&schema| all.of_schema(schema)).filter(is_new);
        let left = self.adopted.iter().copied().filter(|&goal| inferences.contains(&all[goal].schema_index));
        let mut goals = Vec::from_iter(left.chain(new).filter(|&goal| world.is_open(state, goal)));
        goals.sort_by_key(|&goal| -all.importance(goal));
        goals
    }

    pub fn adopt(&mut self, world: &World, proposal: &Proposal, plan: &[usize]) {
        self.steps = plan.iter().copied().zip(goals_served(world, plan, &proposal.goals)).collect();
        self.adopted.clone_from(&proposal.goals);
        self.inferred.extend(proposal.goals.iter().chain(&proposal.abandoned));
    }

    /// A stage is also over if chance, feelings or an intervention have spoilt the rest of it.
    pub fn is_stage_over(&self, world: &World, state: &[u64]) -> bool {
        self.steps.is_empty() || world.after(state, self.steps.iter().map(|(operator, _)| *operator)).is_none()
    }
}
