//! Estimates of the weight still to go, from the delete relaxation.

use super::graph::{StateId, WON};
use super::{Explorer, Halt, MoveSet};
use crate::planner::task::Combine;

/// An estimate costs as much as many expansions, so a search is blind until it has seen this many states.
pub(super) const BLIND_STATES: usize = 1000;

#[derive(Clone, Copy)]
pub(super) enum Heuristic {
    /// This is h-max, the cost of the costliest thing needed. It never overestimates.
    Max,
    /// This is h-add, the sum over the things needed, as in HSP.
    Add,
    /// This is h-FF, the weight of the relaxed plan that `Add` supports.
    RelaxedPlan,
}

impl Explorer<'_> {
    /// Returns the estimate for a state. `None` proves that it cannot be won with the moves `allowed`.
    pub(super) fn estimate(
        &mut self,
        heuristic: Heuristic,
        id: StateId,
        allowed: &MoveSet,
    ) -> Result<Option<u64>, Halt> {
        self.estimate_beside(heuristic, id, allowed, None)
    }

    /// Counts the moves in `free` as weighing nothing.
    pub(super) fn estimate_beside(
        &mut self,
        heuristic: Heuristic,
        id: StateId,
        allowed: &MoveSet,
        free: Option<&MoveSet>,
    ) -> Result<Option<u64>, Halt> {
        if id == WON {
            return Ok(Some(0));
        }
        self.budget.spend(3 * self.relaxation.size())?;
        let (space, state) = (self.space, self.graph.state(id));
        let is_free =
            |operator: usize| free.zip(space.move_of[operator]).is_some_and(|(free, member)| free.contains(member));
        let weight = |operator: usize| {
            allowed.allows(space, operator).then(|| if is_free(operator) { 0 } else { space.weights[operator] })
        };
        let combine = if let Heuristic::Max = heuristic { Combine::Max } else { Combine::Sum };
        let estimate = self.relaxation.explore(&|var| space.transition.get(state, var), &weight, combine, false);
        Ok(match heuristic {
            Heuristic::RelaxedPlan if estimate.is_some() => {
                let plan = self.relaxation.relaxed_plan();
                Some(plan.into_iter().map(|operator| space.weights[operator]).fold(0, u64::saturating_add))
            }
            _ => estimate,
        })
    }
}
