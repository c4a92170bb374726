//! The approaches that the designer has named, as an answer shows them.

use serde::Serialize;

use super::solve::Wording;
use crate::planner::analysis::ApproachGroup;
use crate::project::Plan;

/// One of the level's `approaches`, with the solutions whose plans take it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approach {
    /// Its name. `None` gathers the unintended solutions, which fit no approach.
    pub name: Option<String>,
    /// Their numbers, from 1, cheapest first.
    pub solutions: Vec<usize>,
    /// Whether any plan wins by it, be it a solution's or not. `None` if a limit came first.
    pub possible: Option<bool>,
    /// The cheapest that was found to win by it.
    #[serde(flatten)]
    pub plan: Option<Plan>,
    /// Whether no solution is missing from the list that `solutions` points into.
    #[serde(skip)]
    pub(super) is_of_whole_list: bool,
}

impl Approach {
    pub(super) fn all_of(groups: Vec<ApproachGroup>, is_of_whole_list: bool, wording: &mut Wording) -> Vec<Self> {
        let approach = |ApproachGroup { name, solutions, possible, plan }| Self {
            name,
            solutions,
            possible,
            plan: plan.map(|plan| wording.plan(plan)),
            is_of_whole_list,
        };
        groups.into_iter().map(approach).collect()
    }
}
