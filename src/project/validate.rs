//! Holds a plan from elsewhere against the rules.

use std::fmt;
use std::path::Path;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Project;
use super::written::{Refusal, readings};
use crate::diagnostic::{Diagnostic, Error, Span};
use crate::name::counted;
use crate::narration::Words;
use crate::pddl;
use crate::rules::{Outcome, Rules, State, Step};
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

/// So many times may the check go back to read an ambiguous step in another way.
const MOST_RETRIES: usize = 10_000;

/// How one reading of a plan stands after some of its steps.
struct Progress {
    state: State,
    steps: usize,
    cost: u64,
}

impl Project {
    /// Plays the plan in a file, which has a step on each line, with or without brackets.
    ///
    /// If a step can be read in several ways, as a walk that does not say which door it takes can, the plan is valid if
    /// any reading wins.
    pub fn validate(&self, plan: impl AsRef<Path>) -> Result<Validation, Error> {
        let (rules, path) = (&self.level.rules, plan.as_ref());
        let texts = pddl::plan_steps(&path.display().to_string(), &yaml::read_file(path)?)?;
        let start = Progress { state: rules.settled_start()?, steps: 0, cost: 0 };
        let mut check = PlanCheck { rules, texts: &texts, untried: Vec::new(), seen: FxHashSet::default() };
        let mut furthest = check.follow(start)?;
        for _ in 0..MOST_RETRIES {
            let Some(other) = check.untried.pop().filter(|_| !furthest.valid) else { return Ok(furthest) };
            let validation = check.follow(other)?;
            if validation.valid || validation.steps > furthest.steps {
                furthest = validation;
            }
        }
        let error = Diagnostic::error(format!("the steps of {} can be read in too many ways", path.display()));
        Err(error.hint("end each walk with the door that it takes, and give each action a name of its own").into())
    }
}

struct PlanCheck<'c> {
    rules: &'c Rules,
    texts: &'c [Span],
    untried: Vec<Progress>,
    /// What the readings that were put aside have led to, with the number of steps.
    seen: FxHashSet<(usize, State)>,
}

impl PlanCheck<'_> {
    /// Takes the cheapest reading of each step that is left, and puts the others aside.
    fn follow(&mut self, mut now: Progress) -> Result<Validation, Diagnostic> {
        let rules = self.rules;
        let advanced = |mut progress: Progress, step: &Step| {
            rules.advance(&mut progress.state, step)?;
            let (steps, cost) = (progress.steps + 1, progress.cost + u64::from(step.cost(rules)));
            Ok::<_, Diagnostic>(Progress { steps, cost, ..progress })
        };
        while let Some(text) = self.texts.get(now.steps) {
            let steps = match readings(rules, &now.state, text, None) {
                Ok(steps) => steps,
                Err(Refusal::Unknown(error)) => return Ok(now.failed(Some(text), error.message(), None)),
                Err(Refusal::Impossible { why, need, .. }) => return Ok(now.failed(Some(text), &why, need.as_ref())),
            };
            for step in steps[1..].iter().rev() {
                let other = advanced(Progress { state: now.state.clone(), ..now }, step)?;
                if self.seen.insert((other.steps, other.state.clone())) {
                    self.untried.push(other);
                }
            }
            now = advanced(now, &steps[0])?;
        }
        let unmet = rules.goal.conjuncts().iter().find(|part| !rules.holds(&now.state, part, &mut Vec::new()));
        Ok(match (rules.outcome(&now.state), unmet) {
            (Outcome::Won, _) => Validation { valid: true, steps: now.steps, cost: now.cost, failure: None },
            (Outcome::Playing, Some(part)) => {
                let reason = format!("the goal needs `{}`", Words::by_name(rules).condition(part, &[]));
                now.failed(None, &reason, part.span())
            }
            _ => now.failed(None, "the game is over", None),
        })
    }
}

impl Progress {
    fn failed(&self, step: Option<&Span>, reason: &str, need: Option<&Span>) -> Validation {
        let failure = Failure {
            step: step.map(|step| step.text().to_owned()),
            line: step.map(Span::line),
            reason: reason.to_owned(),
            written_at: need.map(|need| format!("{need:?}")),
        };
        Validation { valid: false, steps: self.steps, cost: self.cost, failure: Some(failure) }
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
