//! Finds which part of `fail` a step runs into.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::rules::Outcome;
use crate::planner::task::{Formula, StateSpace, Task};

/// The ending only adds a detail to a reason, so a look near the start is enough.
const MAX_STEPS: usize = 20_000;

/// Returns the first of the ways to fail that `holds`.
pub(super) fn met(task: &Task, holds: impl Fn(&Formula) -> bool) -> Option<&Formula> {
    let parts = if let Formula::Any(parts) = &task.fail { &parts[..] } else { std::slice::from_ref(&task.fail) };
    parts.iter().find(|part| matches!(part, Formula::Test(_) | Formula::All(_)) && holds(part))
}

/// Returns, for each operator, the soonest game over that it has been seen to cause.
pub(super) fn by_operator(task: &Task) -> FxHashMap<usize, &Formula> {
    let (space, mut endings) = (StateSpace::new(task), FxHashMap::default());
    let (start, outcome) = space.start();
    let (mut scratch, mut seen, mut operators, mut steps) = (start.clone(), FxHashSet::default(), Vec::new(), 0);
    let mut open = VecDeque::from_iter((outcome == Outcome::Playing).then_some(start));
    while let Some(state) = open.pop_front().filter(|_| steps < MAX_STEPS) {
        operators.clear();
        space.applicable(&state, &mut operators);
        steps += operators.len() * state.len().max(1);
        for &operator in &operators {
            let mut next = state.clone();
            match space.take(operator, &mut next, &mut scratch) {
                Ok(Outcome::Playing) if seen.insert(next.clone()) => open.push_back(next),
                Ok(Outcome::GameOver) if !endings.contains_key(&operator) => {
                    endings.extend(met(task, |part| space.transition.holds(&next, part)).map(|part| (operator, part)));
                }
                _ => {}
            }
        }
    }
    endings
}
