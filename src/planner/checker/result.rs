//! The result of a check.

use serde::Serialize;

use super::Repair;
use crate::level::rules::Step;
use crate::planner::analysis::{ApproachGroup, BestPlan, Ending, Judgement, Lint, Plan, Reason};
use crate::planner::search::Halt;

/// All that a check has proved by the time that it ends or meets a limit.
#[derive(Default)]
pub(crate) struct CheckResult {
    /// This is `None` if a limit came first.
    pub solvable: Option<bool>,
    /// This is the limit that cut the check short, if any did.
    pub halt: Option<Halt>,
    pub best: Option<BestPlan>,
    /// The number of solutions is known only if all of them were listed.
    pub solution_count: Option<usize>,
    pub approaches: Vec<ApproachGroup>,
    /// The soft-locks are sorted by the text of their step.
    pub soft_locks: Vec<SoftLock>,
    pub has_all_soft_locks: bool,
    /// An unsolvable level has one cause. Any other has one for each group of soft-locks.
    pub causes: Vec<Cause>,
    /// Each of the level's expectations has an entry, which is `None` while it is undecided.
    pub judgements: Vec<Option<Judgement>>,
    pub lints: Vec<Lint>,
}

/// A step after which the level can no longer be won, though the game is not over.
pub(crate) struct SoftLock {
    /// This is a way from the start that ends with the step.
    pub witness: Plan,
    /// These are the indices of the level's accepted patterns that the step fits.
    pub acceptances: Vec<usize>,
    pub ending: Option<Ending>,
    /// This is its index in [`CheckResult::causes`], once it is diagnosed.
    pub cause: Option<usize>,
}

/// Why a level cannot be won, from its start or after a soft-lock.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// This says what is lost, and what needs it.
    pub summary: String,
    /// This is the chain from the goal to what can never be had. It is empty if there were too many states to say.
    pub reasons: Vec<Reason>,
    /// Any one of these small changes cures it. The gentlest is first.
    pub repairs: Vec<Repair>,
}

impl CheckResult {
    pub(super) fn is_all_judged(&self) -> bool {
        self.judgements.iter().all(Option::is_some)
    }

    /// Returns whether every soft-lock has been found and every expectation is decided.
    pub fn is_complete(&self) -> bool {
        self.has_all_soft_locks && self.is_all_judged()
    }
}

impl SoftLock {
    pub fn step(&self) -> &Step {
        &self.witness.steps[self.witness.steps.len() - 1]
    }

    pub fn is_accepted(&self) -> bool {
        !self.acceptances.is_empty()
    }
}
