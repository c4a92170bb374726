//! Finds a single plan: any, or one of the cheapest. Of several that would do, it may be any.

use super::portfolio::{Engine, optional, portfolio, unless_limited};
use super::problem::fastest_route;
use super::{Method, Plan, Problem};
use crate::level::rules::{Outcome, Step};
use crate::planner::search::{Budget, Candidates, GuidedSearch, Halt, LazyGreedy, Purpose, Route};
use crate::planner::task::{StateSpace, Task};

/// This is enough to find the fastest plan of a small level, which then needs no greedy search.
const EFFORT_AT_ONCE: u64 = 1 << 21;
const EFFORT_TO_TRY_GREEDILY: u64 = 1 << 24;
const EFFORT_TO_IMPROVE: u64 = 1 << 28;

/// The best plan that is known.
#[derive(Clone, Debug)]
pub(crate) struct BestPlan {
    pub plan: Plan,
    /// This says whether it is proved that no plan costs less.
    pub is_cheapest: bool,
}

/// Returns one plan of `task`, which is that of `problem`. `None` proves that it cannot be won.
pub(crate) fn one_plan(
    problem: &Problem,
    task: &Task,
    is_cheapest: bool,
    budget: &Budget,
) -> Result<Option<Plan>, Halt> {
    one_plan_or(problem, task, is_cheapest, budget, None)
}

/// Works as [`one_plan`] does. A long search for the cheapest also hands any plan to `meanwhile`, as soon as it has
/// one.
pub(crate) fn one_plan_or(
    problem: &Problem,
    task: &Task,
    is_cheapest: bool,
    budget: &Budget,
    mut meanwhile: Option<&mut dyn FnMut(Plan)>,
) -> Result<Option<Plan>, Halt> {
    let replayed = |route: Option<Route>| -> Result<Option<Plan>, Halt> {
        Ok(route.map(|route| problem.replayed(task, &route, Some(Outcome::Won))).transpose()?)
    };
    let method = problem.method();
    if !matches!(method, Method::Auto | Method::Heuristic) {
        return replayed(fastest_route(task, method, budget)?);
    }
    let space = StateSpace::new(task);
    let (mut guided, mut first) = (GuidedSearch::new(&space, budget, Purpose::OnePlan), None);
    // The symbolic engine orders its diagrams along the map, and is of little use without one.
    let has_map = task.operators.iter().any(|operator| matches!(operator.step, Step::Walk { .. }));
    let mut engines = vec![Engine::Guided];
    engines.extend((is_cheapest && meanwhile.is_some()).then_some(Engine::Greedy));
    engines.extend((has_map && method == Method::Auto).then_some(Engine::Symbolic));
    replayed(portfolio(Method::Auto, &engines, budget, |engine| match engine {
        Engine::Symbolic => fastest_route(task, Method::Symbolic, budget),
        Engine::Guided if is_cheapest => match guided.cheapest() {
            // The costs are too great for the guided search.
            Err(Halt::Unsuited) => fastest_route(task, method, budget),
            route => route,
        },
        Engine::Guided => any_route(&mut first, &space, budget),
        _ => {
            let Some(plan) = replayed(any_route(&mut first, &space, budget)?)? else { return Ok(None) };
            meanwhile.take().into_iter().zip([plan]).for_each(|(hear, plan)| hear(plan));
            Err(Halt::Unsuited)
        }
    })?)
}

/// Takes a turn of the greedy search, which is kept in `search` for as long as another turn would be of use.
pub(super) fn any_route<'a>(
    search: &mut Option<LazyGreedy<'a>>,
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
) -> Result<Option<Route>, Halt> {
    let result = search.get_or_insert_with(|| LazyGreedy::new(space, budget)).find();
    search.take_if(|_| !matches!(result, Err(Halt::Effort)));
    result
}

/// Returns whether `task` can be won. Where it can, a greedy search mostly shows that long before the fastest route is
/// found.
pub(super) fn has_route(task: &Task, method: Method, budget: &Budget) -> Result<bool, Halt> {
    let greedy = || LazyGreedy::new(&StateSpace::new(task), budget).find();
    let found = if method == Method::Auto { optional(budget, EFFORT_TO_TRY_GREEDILY, greedy)? } else { None };
    Ok(found.map_or_else(|| fastest_route(task, method, budget), Ok)?.is_some())
}

/// Returns the fastest plan if a small level gives it at once, and otherwise any. `None` proves that it cannot be won.
pub(crate) fn first_plan(problem: &Problem, budget: &Budget) -> Result<Option<BestPlan>, Halt> {
    let is_forced = problem.method() != Method::Auto;
    match budget.attempt(if is_forced { u64::MAX } else { EFFORT_AT_ONCE }, || problem.fastest(budget)) {
        Ok(Some(fastest)) => Ok(fastest.map(|plan| BestPlan { plan, is_cheapest: true })),
        Ok(None) | Err(Halt::Memory) => {
            Ok(one_plan(problem, &problem.task(), false, budget)?.map(|plan| BestPlan { plan, is_cheapest: false }))
        }
        Err(halt) => Err(halt),
    }
}

/// Finds a plan as [`first_plan`] does, and then improves it as far as `effort` allows.
pub(crate) fn good_plan(problem: &Problem, effort: u64, budget: &Budget) -> Result<Option<BestPlan>, Halt> {
    let mut best = first_plan(problem, budget)?;
    best.iter_mut().try_for_each(|best| best.improve(problem, effort, budget))?;
    Ok(best)
}

impl BestPlan {
    /// Searches with `effort` for the fastest plan, and failing that for a cheaper one. It may use all of the budget.
    pub fn improve(&mut self, problem: &Problem, effort: u64, budget: &Budget) -> Result<(), Halt> {
        unless_limited(budget.attempt_fraction(2, effort, || self.prove(problem, budget)))?;
        if self.is_cheapest {
            return Ok(());
        }
        let task = problem.task();
        let space = StateSpace::new(&task);
        let mut candidates = Candidates::new(&space, budget);
        candidates.offer(&self.plan.operators_in(&task));
        unless_limited(budget.attempt(EFFORT_TO_IMPROVE, || candidates.advance(false)))?;
        if let Some(route) = candidates.cheapest.filter(|route| route.cost < self.plan.cost) {
            self.plan = problem.replayed(&task, &route, Some(Outcome::Won))?;
        }
        Ok(())
    }

    /// Searches for the fastest plan. If it halts, it may still have found one that is proved to cost as little.
    pub fn prove(&mut self, problem: &Problem, budget: &Budget) -> Result<(), Halt> {
        if self.is_cheapest {
            return Ok(());
        }
        let cheapest = match (problem.fastest(budget), problem.hints.cheapest.take()) {
            (Err(halt), Some(route)) if halt.is_limit() => {
                Some(problem.replayed(&problem.task(), &route, Some(Outcome::Won))?)
            }
            (fastest, _) => fastest?,
        };
        cheapest.into_iter().for_each(|plan| *self = Self { plan, is_cheapest: true });
        Ok(())
    }
}
