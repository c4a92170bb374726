//! Holds a plan from elsewhere against the rules.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::Project;
use crate::diagnostic::{Diagnostic, Error, Span};
use crate::name::counted;
use crate::narration::{Words, possible};
use crate::pddl;
use crate::rules::{Outcome, Rules, State};
use crate::yaml;

/// The answer to [`Project::validate`]. It serialises as `validate --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// Whether every step is possible, and the last leaves the goal reached.
    pub valid: bool,
    /// How many steps could be taken.
    pub steps: usize,
    /// What those cost.
    pub cost: u64,
    /// The first thing that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// Why a plan is not valid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The step that is not possible, or `None` if the plan falls short of the goal.
    pub step: Option<String>,
    /// Its line in the plan, from 1.
    pub line: Option<usize>,
    /// The first need that fails, or another cause.
    pub reason: String,
    /// Where that need is written, as a file and a line.
    pub written_at: Option<String>,
}

/// A reason, and where the need is written.
type Fault = (String, Option<Span>);

impl Project {
    /// Plays the plan in a file, which has a step on each line, with or without brackets.
    pub fn validate(&self, plan: impl AsRef<Path>) -> Result<Validation, Error> {
        let (rules, path) = (&self.level.rules, plan.as_ref());
        let (mut state, mut validation) =
            (rules.settled_start()?, Validation { valid: false, steps: 0, cost: 0, failure: None });
        let failure = |step: Option<&Span>, (reason, need): Fault| Failure {
            step: step.map(|step| step.text().to_owned()),
            line: step.map(Span::line),
            reason,
            written_at: need.map(|need| format!("{need:?}")),
        };
        for step in pddl::plan_steps(&path.display().to_string(), &yaml::read_file(path)?)? {
            match take(rules, &mut state, &step)? {
                Ok(cost) => {
                    (validation.steps, validation.cost) = (validation.steps + 1, validation.cost + u64::from(cost))
                }
                Err(fault) => return Ok(Validation { failure: Some(failure(Some(&step), fault)), ..validation }),
            }
        }
        let unmet = rules.goal.conjuncts().iter().find(|part| !rules.holds(&state, part, &mut Vec::new()));
        let fault = match (rules.outcome(&state), unmet) {
            (Outcome::Won, _) => None,
            (Outcome::Playing, Some(part)) => {
                Some((format!("the goal needs `{}`", Words::by_name(rules).condition(part, &[])), part.span().cloned()))
            }
            _ => Some(("the game is over".to_owned(), None)),
        };
        Ok(Validation { valid: fault.is_none(), failure: fault.map(|fault| failure(None, fault)), ..validation })
    }
}

/// Gives what the step costs.
fn take(rules: &Rules, state: &mut State, text: &Span) -> Result<Result<u32, Fault>, Diagnostic> {
    let steps = match rules.steps_written(text.text(), text) {
        Ok(steps) => steps,
        Err(error) => return Ok(Err((error.message().to_owned(), None))),
    };
    match possible(rules, state, &steps) {
        Ok(step) => rules.advance(state, step).map(|()| Ok(step.cost(rules))),
        Err((why, need)) => Ok(Err((why, need.cloned()))),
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
