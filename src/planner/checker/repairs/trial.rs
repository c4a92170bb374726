//! Reads a changed level, and finds whether it passes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Tried;
use super::candidates::Candidate;
use super::draft::{Draft, Texts};
use crate::level::rules::{Rules, Step};
use crate::planner::analysis::setup::{EFFORT_TO_GROUND_AN_OPERATOR, EFFORT_TO_READ_A_BYTE};
use crate::planner::analysis::{Problem, Request, census, judge, list_solutions, optional};
use crate::planner::checker::{Criteria, PosedLevel};
use crate::planner::search::{Budget, Halt};

/// This is the effort for the searches of one trial.
const EFFORT: u64 = 1 << 25;
/// Solutions are compared only up to so many.
const MAX_COMPARED: usize = 200;

/// The level to be cured, as it is written.
pub(crate) struct Original<'o> {
    /// No question has been asked of these rules.
    pub rules: &'o Rules,
    /// This is the size of all its files.
    pub bytes: usize,
    /// This reads the level again with other texts for some of its files, and returns `None` if it then does not load.
    pub revise: &'o dyn Fn(&Texts) -> Option<PosedLevel>,
}

/// What is so of a changed level that can be won.
#[derive(Clone)]
pub(super) struct Trial {
    /// The step of each soft-lock maps to whether the level accepts it.
    pub soft_locks: BTreeMap<String, bool>,
    pub passes: bool,
    pub fastest: u64,
    /// The solutions are `None` if they were not wanted, or are too many.
    pub solutions: Option<Vec<Vec<Step>>>,
}

impl Trial {
    /// Returns how many of its soft-locks are not accepted.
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
    /// Trials are remembered, as several causes may suggest one change.
    done: FxHashMap<Texts, Option<Trial>>,
}

impl<'t> Trials<'t> {
    pub fn new(problem: &'t Problem, original: &'t Original, lists_solutions: bool, budget: &'t Budget) -> Self {
        Self { problem, original, budget, lists_solutions, done: FxHashMap::default() }
    }

    fn effort_to_read(&self) -> usize {
        EFFORT_TO_READ_A_BYTE * self.original.bytes
    }

    fn effort_to_ground(&self) -> usize {
        EFFORT_TO_GROUND_AN_OPERATOR * self.problem.whole.operators.len()
    }

    pub fn effort_to_set_up(&self) -> u64 {
        2 * (self.effort_to_read() + self.effort_to_ground()) as u64
    }

    /// Tries `draft` with one more change. Returns `None` if that cannot be made, or the level then does not load,
    /// cannot be won, or takes too long to check.
    pub fn run(&mut self, draft: &Draft, change: &Candidate) -> Result<Option<Tried>, Halt> {
        self.budget.spend(self.effort_to_read())?;
        let Some(draft) = draft.with(self.original.rules, change) else { return Ok(None) };
        if !self.done.contains_key(&draft.texts) {
            self.budget.spend(self.effort_to_read())?;
            let trial = match (self.original.revise)(&draft.texts).map(|revised| self.check(&revised)) {
                // Some slips in a level, such as reactions that loop, show only in play.
                None | Some(Err(Halt::Fault(_))) => None,
                Some(trial) => trial?,
            };
            self.done.insert(draft.texts.clone(), trial);
        }
        Ok(self.done[&draft.texts].clone().map(|trial| Tried { draft, trial }))
    }

    fn check(&self, revised: &PosedLevel) -> Result<Option<Trial>, Halt> {
        let budget = self.budget;
        budget.spend(self.effort_to_ground())?;
        let problem = Problem::new(&revised.rules, self.problem.method())?;
        budget.spend(self.effort_to_ground())?;
        let census = optional(budget, EFFORT, || census(&problem, !revised.intent.accepted.is_empty(), budget))?;
        let Some(census) = census.filter(|census| census.is_solvable) else { return Ok(None) };
        let mut soft_locks = BTreeMap::new();
        for (step, witness) in census.soft_locks {
            let acceptances = witness.map(|witness| revised.acceptances(&witness)).transpose()?;
            soft_locks.insert(step, acceptances.is_some_and(|patterns| !patterns.is_empty()));
        }
        let has_unaccepted_soft_lock = soft_locks.values().any(|is_accepted| !is_accepted);
        let expectations_hold = if has_unaccepted_soft_lock { None } else { self.judge_all(revised, &problem)? };
        let criteria = Criteria {
            is_wrongly_unsolvable: false,
            has_unaccepted_soft_lock,
            has_broken_expectation: expectations_hold == Some(false),
            is_complete: expectations_hold.is_some(),
        };
        let (passes, outline) = (criteria.passes() == Some(true), outline(&problem, self.lists_solutions, budget)?);
        Ok(outline.map(|(fastest, solutions)| Trial { soft_locks, passes, fastest, solutions }))
    }

    /// Returns whether all the expectations hold, or `None` as soon as one takes too long to judge.
    fn judge_all(&self, revised: &PosedLevel, problem: &Problem) -> Result<Option<bool>, Halt> {
        let (budget, intent) = (self.budget, &revised.intent);
        let as_written = revised.problem_as_written(problem.method())?;
        for expected in &intent.expectations {
            budget.spend(self.effort_to_ground())?;
            let judge = || judge(as_written.as_ref().unwrap_or(problem), intent, &expected.value, budget);
            let holds = optional(budget, EFFORT, judge)?.map(|judgement| judgement.holds);
            if holds != Some(true) {
                return Ok(holds);
            }
        }
        Ok(Some(true))
    }
}

/// The cost of the fastest plan, and the moves of each solution, if they are wanted and few.
type Outline = (u64, Option<Vec<Vec<Step>>>);

/// Returns `None` if the level cannot be won, or its fastest plan takes too long to find.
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
