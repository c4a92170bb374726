//! Proves a level sound, or explains and cures its faults. It decides in what order the analyses run, and with what
//! effort.

mod causes;
mod criteria;
mod posed;
mod repairs;
mod result;

use super::analysis::{
    self, ApproachSearch, Census, Judgement, Lint, LintKind, Method, Plan, Problem, Request, optional, unless_limited,
};
use super::search::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::level::rules::Expectation;

pub(crate) use criteria::Criteria;
pub(crate) use posed::PosedLevel;
pub use repairs::{Edit, Repair};
pub(crate) use repairs::{Original, Texts};
pub use result::Cause;
pub(crate) use result::{CheckResult, SoftLock};

/// The solutions are listed only for the lints and approaches, so a level with more than this goes without those lints.
const MAX_SOLUTIONS: usize = 20_000;
const LISTING_EFFORT: u64 = 1 << 30;
/// Each stage that may not come to an end gets at most this at first, so that those after it have their turn.
const STAGE_EFFORT: u64 = 1 << 29;

/// Checks `level`, and tries its cures on `original`. `on_win` hears the cost of the first plan that is found.
pub(crate) fn check(
    level: &PosedLevel,
    original: &Original,
    method: Method,
    budget: &Budget,
    on_win: &dyn Fn(u64),
) -> Result<CheckResult, Diagnostic> {
    let (problem, as_written) = (Problem::new(&level.rules, method)?, level.problem_as_written(method)?);
    let mut checker = Checker {
        level,
        problem: &problem,
        as_written: as_written.as_ref().unwrap_or(&problem),
        approaches: ApproachSearch::new(&level.rules, &level.intent, method),
        budget,
        found: CheckResult { judgements: vec![None; level.intent.expectations.len()], ..CheckResult::default() },
    };
    let halt = checker.run(original, on_win).err().map(|halt| problem.limit_of(halt)).transpose()?;
    checker.pool_what_is_known_of_approaches();
    let approaches = if checker.found.best.is_some() { checker.approaches.groups(Some(true)) } else { Vec::new() };
    Ok(CheckResult { halt, approaches, ..checker.found })
}

struct Checker<'c> {
    level: &'c PosedLevel,
    problem: &'c Problem<'c>,
    /// The expectations are about this problem, whatever the question is.
    as_written: &'c Problem<'c>,
    approaches: ApproachSearch<'c>,
    budget: &'c Budget<'c>,
    found: CheckResult,
}

impl Checker<'_> {
    /// What decides the verdict comes first, and the quick parts of that before the slow, so that a limit costs as
    /// little as can be.
    fn run(&mut self, original: &Original, on_win: &dyn Fn(u64)) -> Result<(), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        self.found.best = analysis::first_plan(problem, budget)?;
        self.found.solvable = Some(self.found.best.is_some());
        let Some(best) = &mut self.found.best else { return self.run_unsolvable(original) };
        on_win(best.plan.cost);
        budget.limited(5, u64::MAX, || best.improve(problem, STAGE_EFFORT, budget))?;
        unless_limited(budget.attempt_fraction(8, STAGE_EFFORT, || self.judge_expectations()))?;
        let census = self.find_all_soft_locks();
        let judged = self.judge_expectations();
        let census = census?;
        judged?;
        problem.settle_on(census.method);
        self.found.diagnose_soft_locks(problem, budget)?;
        self.found.cure_soft_locks(problem, original, budget)?;
        self.found.lints = analysis::reach_lints(problem, &census.taken, budget)?;
        self.found.lints.extend(self.stale_acceptances());
        optional(budget, LISTING_EFFORT, || self.list_solutions())?;
        budget.attempt_fraction(2, u64::MAX, || self.approaches.finish(budget))?;
        self.found.best.iter_mut().try_for_each(|best| best.prove(problem, budget))
    }

    /// Runs the stages for a level that cannot be won, and so has no soft-locks.
    fn run_unsolvable(&mut self, original: &Original) -> Result<(), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        self.found.has_all_soft_locks = true;
        self.judge_expectations()?;
        self.found.explain_unsolvable(problem, original, budget)?;
        let lints = optional(budget, LISTING_EFFORT, || analysis::reach_lints(problem, &[], budget))?;
        self.found.lints = lints.unwrap_or_default();
        Ok(())
    }

    /// The undecided expectations divide the budget, so that a hard one does not keep the others from being judged.
    fn judge_expectations(&mut self) -> Result<(), Halt> {
        let (budget, intent, mut ended) = (self.budget, &self.level.intent, Ok(()));
        let pairs = self.found.judgements.iter_mut().zip(&intent.expectations);
        let open = Vec::from_iter(pairs.filter(|(known, _)| known.is_none()));
        for (left, (known, expected)) in (1..=open.len() as u32).rev().zip(open) {
            let judge = || analysis::judge(self.as_written, intent, &expected.value, budget);
            match budget.limited(left, u64::MAX, || budget.spend(0).and_then(|()| judge())) {
                Ok(judgement) => *known = Some(judgement),
                Err(halt) if halt.is_limit() => ended = Err(halt),
                Err(fault) => return Err(fault),
            }
        }
        ended
    }

    /// An expectation may ask what the search for an approach asks, and a limit may have let only one of them answer.
    fn pool_what_is_known_of_approaches(&mut self) {
        self.found.best.iter().for_each(|best| self.approaches.offer(&best.plan));
        if self.level.has_question() {
            return;
        }
        for (judgement, expected) in self.found.judgements.iter_mut().zip(&self.level.intent.expectations) {
            let Expectation::Approach(index, is_win_expected) = expected.value else { continue };
            match judgement {
                Some(judged) => self.approaches.decide(index, judged.counter_example.as_ref()),
                None => {
                    *judgement = self.approaches.decided(index).map(|plan| Judgement::of_win(plan, is_win_expected))
                }
            }
        }
    }

    /// If a first try is too short to find every soft-lock, it notes those that can be proved without a look at every
    /// state, before a second try takes what is left.
    fn find_all_soft_locks(&mut self) -> Result<Census, Halt> {
        let (problem, budget) = (self.problem, self.budget);
        let mut census = match budget.attempt_fraction(6, STAGE_EFFORT, || analysis::census(problem, true, budget)) {
            Ok(Some(census)) => census,
            Ok(None) => {
                self.find_soft_locks_near_plans()?;
                let parts = if self.found.is_all_judged() { 1 } else { 2 };
                budget.limited(parts, u64::MAX, || analysis::census(problem, true, budget))?
            }
            Err(Halt::Memory) => return self.find_soft_locks_near_plans().and(Err(Halt::Memory)),
            Err(halt) => return Err(halt),
        };
        self.set_soft_locks(std::mem::take(&mut census.soft_locks).into_values().flatten().collect())?;
        self.found.has_all_soft_locks = true;
        Ok(census)
    }

    fn find_soft_locks_near_plans(&mut self) -> Result<(), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        self.found.best.iter().for_each(|best| self.approaches.offer(&best.plan));
        unless_limited(budget.attempt_fraction(4, STAGE_EFFORT, || self.approaches.finish(budget)))?;
        let by_approaches = self.approaches.plans();
        let plans = Vec::from_iter(self.found.best.iter().map(|best| &best.plan).chain(&by_approaches));
        let witnesses = budget.limited(3, STAGE_EFFORT, || analysis::some_soft_locks(problem, &plans, budget))?;
        self.set_soft_locks(witnesses)?;
        unless_limited(budget.attempt_fraction(3, STAGE_EFFORT, || self.found.diagnose_soft_locks(problem, budget)))
            .map(drop)
    }

    /// Replaces the soft-locks that are known, and with them their causes.
    fn set_soft_locks(&mut self, witnesses: Vec<Plan>) -> Result<(), Diagnostic> {
        let soft_lock = |witness: Plan| {
            let acceptances = self.level.acceptances(&witness)?;
            Ok(SoftLock { witness, acceptances, ending: None, cause: None })
        };
        self.found.soft_locks = witnesses.into_iter().map(soft_lock).collect::<Result<_, Diagnostic>>()?;
        self.found.causes.clear();
        Ok(())
    }

    /// Under a question, a soft-lock may be missing that the level as it is written has, so nothing is stale then.
    fn stale_acceptances(&self) -> Option<Lint> {
        let is_used = |index: &usize| self.found.soft_locks.iter().any(|lock| lock.acceptances.contains(index));
        let patterns = self.level.intent.accepted.iter().enumerate();
        let stale = patterns.filter(|(index, _)| !self.level.has_question() && !is_used(index));
        let stale = stale.map(|(_, pattern)| (pattern.text.clone(), Some(&pattern.span))).collect();
        Lint::listing(LintKind::StaleAcceptance, "There is no soft-lock to accept for", stale)
    }

    /// Only a whole list of solutions is of use, for the lints and the approaches.
    fn list_solutions(&mut self) -> Result<(), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        let (mut solutions, request) = (Vec::new(), Request { limit: Some(MAX_SOLUTIONS), within: None });
        let listing =
            analysis::list_solutions(problem, &problem.task(), request, budget, &mut |one| solutions.push(one))?;
        if listing.complete {
            self.found.solution_count = Some(solutions.len());
            self.found.lints.extend(analysis::solution_lints(problem, &solutions, budget)?);
            solutions.iter().try_for_each(|one| self.approaches.note_solution(&one.plan).map(drop))?;
        }
        listing.halt.map_or(Ok(()), Err)
    }
}
