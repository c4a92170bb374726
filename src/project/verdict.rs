//! What `check` finds.

use std::sync::Arc;

use serde::Serialize;

use super::solve::texts;
use super::{Approach, Plan, Stop};
use crate::level::rules::Step;
use crate::planner::analysis::{Ending, Lint, Reason, Repair};

/// The answer to [`Project::check`](super::Project::check). It serialises as `check --json` prints it, and displays
/// as `check` does.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The level's title.
    pub title: String,
    /// Its `revision`, if it has one, and a fingerprint of its text.
    pub revision: String,
    /// Whether it can be won, or `None` if a limit came first.
    pub solvable: Option<bool>,
    /// Whether it is proved that there is no other soft-lock, and every expectation is decided.
    pub complete: bool,
    /// The limit that cut the work short, if any did. If the verdict is complete, only explanations and lints lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// The actions whose first chance outcome is taken for granted. While there is one, nothing is decided.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumes: Vec<String>,
    /// A plan that is proved to be a cheapest one.
    pub fastest: Option<Plan>,
    /// The cheapest plan that was found, if a limit came before the fastest was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheapest_found: Option<Plan>,
    /// How many solutions there are, unless they were too many to list.
    pub solution_count: Option<usize>,
    /// The level's `approaches`, if it can be won. They have solutions only if every solution was listed.
    pub approaches: Vec<Approach>,
    /// By their text.
    pub soft_locks: Vec<SoftLock>,
    /// Why the level cannot be won; or else one for each group of soft-locks with one cause.
    pub causes: Vec<Cause>,
    /// What the level says under `expect`. They are judged for the level as it is written, whatever the question is.
    pub expectations: Vec<Expectation>,
    /// What is no fault, but may not be meant.
    pub lints: Vec<Lint>,
    #[serde(skip)]
    pub(super) is_meant_unsolvable: bool,
    /// Whether a question was asked.
    #[serde(skip)]
    pub(super) is_on_terms: bool,
    #[serde(skip)]
    pub(super) has_all_soft_locks: bool,
}

/// A step that can lead from a state that can be won to one that cannot, and is not yet game over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SoftLock {
    /// The text of the step.
    pub step: String,
    /// The line of its action or door.
    pub line: usize,
    /// The file of that line, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// A way from the start to take it so, ending with it. An independent interpreter has replayed it.
    /// It is a shortest one, unless a limit stopped the search for soft-locks.
    #[serde(serialize_with = "texts")]
    pub witness: Vec<Arc<str>>,
    /// How play goes on after the witness, if that is known.
    pub ending: Option<Ending>,
    /// Whether the level accepts it under `expect`.
    pub accepted: bool,
    /// Its index in [`Verdict::causes`], unless a limit came first.
    pub cause: Option<usize>,
    #[serde(skip)]
    pub(crate) steps: Vec<Step>,
}

/// Why a level cannot be won, from its start or after a soft-lock.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What is lost, and what needs it.
    pub summary: String,
    /// The chain from the goal to what can never be had. It is empty if there were too many states to say.
    pub reasons: Vec<Reason>,
    /// Small changes, any one of which cures it. The gentlest is first.
    pub repairs: Vec<Repair>,
}

/// One thing that the level says under `expect`, and whether it is so.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// What is expected, as a sentence.
    pub text: String,
    /// Where it is written.
    pub line: usize,
    /// The file of that line, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// `None` if a limit came first.
    pub holds: Option<bool>,
    /// What is so instead, if it is broken.
    pub finding: Option<String>,
    /// A plan that breaks it, if that is how it is broken.
    pub counter_example: Option<Plan>,
}

impl Verdict {
    /// Whether the level can be won, has no soft-lock that it does not accept, and meets its expectations.
    /// `None` if a limit came before any fault was found or ruled out, or if it [assumes](Self::assumes) anything.
    pub fn passes(&self) -> Option<bool> {
        let is_faulty = self.solvable == Some(false) && !self.is_meant_unsolvable
            || self.soft_locks.iter().any(|lock| !lock.accepted)
            || self.expectations.iter().any(|expectation| expectation.holds == Some(false));
        (is_faulty || self.complete).then_some(!is_faulty).filter(|_| self.assumes.is_empty())
    }
}
