//! Takes a quick look at which moves of a plan no plan can do without.

use crate::level::rules::Step;
use crate::planner::task::{Combine, RelaxedExploration, Task};

const EFFORT: usize = 1 << 17;

/// Returns those of `moves` without which even the relaxation fails. There may be more, and none is given if it would
/// take long.
pub(crate) fn unavoidable(task: &Task, moves: &[Step]) -> Vec<Step> {
    if task.operators.len() * moves.len() > EFFORT {
        return Vec::new();
    }
    let mut relaxation = RelaxedExploration::new(task);
    let is_needed = |step: &&Step| {
        let cost = |operator: usize| (task.operators[operator].step != **step).then_some(0);
        relaxation.explore(&|var| task.start[var], &cost, Combine::Max, false).is_none()
    };
    moves.iter().filter(is_needed).cloned().collect()
}
