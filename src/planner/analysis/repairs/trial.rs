//! Reads a changed level, and finds whether it passes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Tried;
use super::candidates::Candidate;
use super::draft::{Draft, Texts};
use crate::level::rules::{Intent, Rules, Step};
use crate::level::story::{Cause, Story};
use crate::planner::analysis::engines::optional;
use crate::planner::analysis::setup::{EFFORT_TO_GROUND_AN_OPERATOR, EFFORT_TO_READ_A_BYTE};
use crate::planner::analysis::{Plan, Problem, Request, census, judge, list_solutions};
use crate::planner::search::{Budget, Halt};

/// The effort for the searches of one trial.
const EFFORT: u64 = 1 << 25;
/// Solutions are compared only up to so many.
const MAX_COMPARED: usize = 200;

/// The level to be cured, as it is written.
pub(crate) struct Original<'o> {
    /// With no question asked of them.
    pub rules: &'o Rules,
    /// The size of all its files.
    pub bytes: usize,
    /// Reads it again with other texts for some of its files. `None` if it then does not load.
    pub revise: &'o dyn Fn(&Texts) -> Option<Revised>,
}

/// A changed level, on the terms of the same question.
pub(crate) struct Revised {
    /// For replaying a witness.
    pub played: Rules,
    /// For searching.
    pub rules: Rules,
    /// For the expectations, if a question makes `rules` differ from them.
    pub as_written: Option<Rules>,
    pub intent: Intent,
}

/// What is so of a changed level that can be won.
#[derive(Clone)]
pub(super) struct Trial {
    /// By its step: whether each is accepted.
    pub soft_locks: BTreeMap<String, bool>,
    pub passes: bool,
    pub fastest: u64,
    /// `None` if they were not wanted, or are too many.
    pub solutions: Option<Vec<Vec<Step>>>,
}

impl Trial {
    /// How many of its soft-locks are not accepted.
    pub fn failures(&self) -> usize {
        self.soft_locks.values().filter(|is_accepted| !**is_accepted).count()
    }

    pub fn fails_by(&self, step: &str) -> bool {
        self.soft_locks.get(step) == Some(&false)
    }
}

pub(super) struct Trials<'t> {
    pub problem: &'t Problem<'t>,
    pub original: &'t Original<'t>,
    pub budget: &'t Budget<'t>,
    lists_solutions: bool,
    /// Several causes may suggest one change.
    done: FxHashMap<Texts, Option<Trial>>,
}

impl<'t> Trials<'t> {
    pub fn new(problem: &'t Problem, original: &'t Original, lists_solutions: bool, budget: &'t Budget) -> Self {
        Self { problem, original, budget, lists_solutions, done: FxHashMap::default() }
    }

    pub fn effort_to_set_up(&self) -> u64 {
        let grounding = EFFORT_TO_GROUND_AN_OPERATOR * self.problem.whole.operators.len();
        2 * (EFFORT_TO_READ_A_BYTE * self.original.bytes + grounding) as u64
    }

    /// Tries `draft` with one more change. `None` if that cannot be made, or the level then does not load, cannot be won,
    /// or takes too long to check.
    pub fn run(&mut self, draft: &Draft, change: &Candidate) -> Result<Option<Tried>, Halt> {
        let reading = EFFORT_TO_READ_A_BYTE * self.original.bytes;
        self.budget.spend(reading)?;
        let Some(draft) = draft.with(self.original.rules, change) else { return Ok(None) };
        if !self.done.contains_key(&draft.texts) {
            self.budget.spend(reading)?;
            let trial = match (self.original.revise)(&draft.texts).map(|revised| self.check(&revised)) {
                // Some slips in a level, such as reactions that loop, show only in play.
                None | Some(Err(Halt::Fault(_))) => None,
                Some(trial) => trial?,
            };
            self.done.insert(draft.texts.clone(), trial);
        }
        Ok(self.done[&draft.texts].clone().map(|trial| Tried { draft, trial }))
    }

    fn check(&self, revised: &Revised) -> Result<Option<Trial>, Halt> {
        let (budget, intent) = (self.budget, &revised.intent);
        let grounding = EFFORT_TO_GROUND_AN_OPERATOR * self.problem.whole.operators.len();
        budget.spend(grounding)?;
        let problem = Problem::new(&revised.rules, self.problem.method())?;
        budget.spend(grounding)?;
        let census = optional(budget, EFFORT, || census(&problem, !intent.accepted.is_empty(), budget))?;
        let Some(census) = census.filter(|census| census.is_solvable) else { return Ok(None) };
        let mut soft_locks = BTreeMap::new();
        for (step, witness) in census.soft_locks {
            soft_locks.insert(step, witness.map_or(Ok(false), |witness| is_accepted(revised, &witness))?);
        }
        let mut passes = soft_locks.values().all(|&is_accepted| is_accepted);
        let as_written = revised.as_written.as_ref().filter(|_| passes && !intent.expectations.is_empty());
        let as_written = as_written.map(|rules| Problem::new(rules, problem.method())).transpose()?;
        for expected in &intent.expectations {
            if passes {
                budget.spend(grounding)?;
                let judgement = optional(budget, EFFORT, || {
                    judge(as_written.as_ref().unwrap_or(&problem), intent, &expected.value, budget)
                })?;
                passes = judgement.is_some_and(|judgement| judgement.holds);
            }
        }
        let outline = outline(&problem, self.lists_solutions, budget)?;
        Ok(outline.map(|(fastest, solutions)| Trial { soft_locks, passes, fastest, solutions }))
    }
}

fn is_accepted(Revised { played, intent, .. }: &Revised, witness: &Plan) -> Result<bool, Halt> {
    let story = Story::replay(played, &witness.steps)?;
    let last_step = story.events.iter().rposition(|event| matches!(event.cause, Cause::Step(_)));
    Ok(last_step.is_some_and(|last| intent.accepted.iter().any(|pattern| story.event_fits(played, last, pattern))))
}

/// The cost of the fastest plan, and the moves of each solution, if they are wanted and few.
type Outline = (u64, Option<Vec<Vec<Step>>>);

/// `None` if the level cannot be won, or its fastest plan takes too long to find.
pub(super) fn outline(problem: &Problem, lists_solutions: bool, budget: &Budget) -> Result<Option<Outline>, Halt> {
    let Some(fastest) = optional(budget, EFFORT, || problem.fastest(budget))?.flatten() else { return Ok(None) };
    let list = || {
        let (mut solutions, request) = (Vec::new(), Request { limit: Some(MAX_COMPARED), within: None });
        let listing =
            list_solutions(problem, &problem.task(), request, budget, &mut |solution| solutions.push(solution.moves))?;
        listing.halt.map_or(Ok(listing.complete.then_some(solutions)), Err)
    };
    Ok(Some((fastest.cost, if lists_solutions { optional(budget, EFFORT, list)?.flatten() } else { None })))
}
