//! The approaches that the designer has named, as an answer shows them.

use serde::Serialize;

use super::solve::Wording;
use crate::planner::analysis::ApproachGroup;
use crate::project::Plan;

/// One of the level's `approaches`, with the solutions whose plans take it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approach {
    /// The approach with no name gathers the unintended solutions, which fit no other.
    pub name: Option<String>,
    /// The solutions with these numbers, from 1, take it. The cheapest is first.
    pub solutions: Vec<usize>,
    /// This says whether any plan wins by it, be it a solution's or not. It is `None` if a limit came first.
    pub possible: Option<bool>,
    /// This is the cheapest plan that was found to win by it.
    #[serde(flatten)]
    pub plan: Option<Plan>,
    /// No solution is missing from the list that `solutions` points into.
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
