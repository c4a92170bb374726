//! Greedy action elimination takes out of a plan the steps that serve nothing, as a search that may overestimate leaves
//! some.

use crate::level::rules::Outcome;
use crate::planner::task::StateSpace;

/// To shorten a plan takes time with the square of its length.
pub(super) const MAX_STEPS_TO_SHORTEN: usize = 4000;

/// Each step is left out, with all that needs it, if the rest still wins.
pub(super) fn without_redundant_steps(space: &StateSpace, start: &[u64], mut plan: Vec<usize>) -> Vec<usize> {
    let (mut state, mut scratch, mut index) = (start.to_vec(), start.to_vec(), 0);
    while index < plan.len() {
        if let Some(rest) = winning_part(space, &state, &plan[index + 1..]) {
            plan.splice(index.., rest);
        } else if space.take(plan[index], &mut state, &mut scratch).is_ok() {
            index += 1;
        } else {
            break;
        }
    }
    plan
}

/// Returns those of `operators` that can be taken in turn, if they win.
pub(super) fn winning_part(space: &StateSpace, start: &[u64], operators: &[usize]) -> Option<Vec<usize>> {
    let (mut state, mut scratch, mut taken) = (start.to_vec(), start.to_vec(), Vec::new());
    for &operator in operators {
        if space.allows(operator, &state) {
            taken.push(operator);
            match space.take(operator, &mut state, &mut scratch).ok()? {
                Outcome::Won => return Some(taken),
                Outcome::GameOver => return None,
                Outcome::Playing => {}
            }
        }
    }
    None
}
