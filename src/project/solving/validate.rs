//! Holds a plan from elsewhere against the rules.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::base::diagnostic::{Error, Span};
use crate::base::name::counted;
use crate::base::text_file;
use crate::level::pddl;
use crate::level::rules::Outcome;
use crate::level::wording::Words;
use crate::project::Project;
use crate::project::written_steps::{Refusal, read_plan};

/// The answer to [`Project::validate`]. It serialises as `validate --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// This is true if every step is possible, and the last leaves the goal reached.
    pub valid: bool,
    /// This many steps could be taken.
    pub steps: usize,
    /// The steps that could be taken cost this much.
    pub cost: u64,
    /// This is the first thing that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// The reason why a plan is not valid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// This step is not possible. It is `None` if the plan falls short of the goal.
    pub step: Option<String>,
    /// The step is on this line of the plan, from 1.
    pub line: Option<usize>,
    /// The reason is the first need that fails, or another cause.
    pub reason: String,
    /// That need is written in this file and on this line.
    pub written_at: Option<String>,
}

impl Project {
    /// Plays the plan in a file, which has a step on each line, with or without brackets.
    ///
    /// If a step can be read in several ways, as a walk that does not say which door it takes can, the plan is valid if
    /// any reading wins.
    pub fn validate(&self, plan: impl AsRef<Path>) -> Result<Validation, Error> {
        let (rules, path) = (&self.level.rules, plan.as_ref());
        let texts = pddl::plan_steps(&path.display().to_string(), &text_file::read_file(path)?)?;
        let reading = read_plan(rules, &texts)?;
        let failure = |reason: &str, need: Option<&Span>| {
            let step = texts.get(reading.steps.len());
            Some(Failure {
                step: step.map(|step| step.text().to_owned()),
                line: step.map(Span::line),
                reason: reason.to_owned(),
                written_at: need.map(|need| format!("{need:?}")),
            })
        };
        let unmet = rules.goal.conjuncts().iter().find(|part| !rules.holds(&reading.state, part, &mut Vec::new()));
        let failure = match (&reading.refusal, rules.outcome(&reading.state), unmet) {
            (Some(Refusal::Unknown(error)), ..) => failure(error.message(), None),
            (Some(Refusal::Impossible { why, need, .. }), ..) => failure(why, need.as_ref()),
            (None, Outcome::Won, _) => None,
            (None, Outcome::Playing, Some(part)) => {
                failure(&format!("the goal needs `{}`", Words::by_name(rules).condition(part, &[])), part.span())
            }
            _ => failure("the game is over", None),
        };
        Ok(Validation { valid: failure.is_none(), steps: reading.steps.len(), cost: reading.cost(rules), failure })
    }
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { steps, cost, .. } = self;
        let Some(Failure { step, line, reason, written_at }) = &self.failure else {
            return write!(f, "The plan is valid. It has {}, and costs {cost}.", counted(*steps, "step"));
        };
        let source = written_at.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        match step.as_ref().zip(*line) {
            Some((step, line)) => write!(
                f,
                "The plan is not valid. Step {}, `{step}` at line {line}, is not possible: {reason}{source}.",
                steps + 1
            ),
            None => write!(f, "The plan is not valid. Every step is possible, but at its end {reason}{source}."),
        }
    }
}
