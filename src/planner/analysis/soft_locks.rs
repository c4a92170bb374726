//! Finds the steps that make a level unwinnable without ending it.
//!
//! Pruning is sound here: a step that changes nothing which bears on winning cannot be a soft-lock, and is never on a
//! shortest way to one.

use std::collections::BTreeMap;

use super::portfolio::{Engine, portfolio, unless_limited};
use super::{Method, Plan, Problem};
use crate::level::rules::{Outcome, Step};
use crate::planner::search::{Budget, Explorer, Halt, MoveSet, Route, Symbolic, soft_locks_near};
use crate::planner::task::{StateSpace, Task};

/// What a look at every state shows.
#[derive(Default)]
pub(crate) struct Census {
    pub is_solvable: bool,
    /// The text of each soft-lock maps to its witness, if witnesses were asked for.
    pub soft_locks: BTreeMap<String, Option<Plan>>,
    /// Of the steps that matter, these can ever be taken. The list is filled only if witnesses were asked for.
    pub taken: Vec<Step>,
    /// This method found the answer.
    pub method: Method,
}

/// The soft-locks as operators with their witnesses, or `None` if the task cannot be won; and the operators that are
/// ever taken.
type Findings = (Option<Vec<(usize, Option<Route>)>>, Vec<usize>);

pub(crate) fn census(problem: &Problem, with_witnesses: bool, budget: &Budget) -> Result<Census, Halt> {
    let task = problem.task();
    let space = StateSpace::new(&task);
    if space.start().1 != Outcome::Playing {
        return Ok(Census { is_solvable: space.start().1 == Outcome::Won, ..Census::default() });
    }
    let mut explorer = Explorer::new(&space, budget);
    let mut method = Method::Auto;
    let engines = if problem.hints.has_needed_symbolic.get() {
        [Engine::Symbolic, Engine::Explicit]
    } else {
        [Engine::Explicit, Engine::Symbolic]
    };
    let (locks, taken) = portfolio(problem.method(), &engines, budget, |engine| {
        method = if engine == Engine::Symbolic { Method::Symbolic } else { Method::Auto };
        if engine == Engine::Symbolic {
            return Symbolic::run(&space, budget, false, |symbolic| {
                symbolically(problem, &task, symbolic, with_witnesses, budget)
            });
        }
        let routes = explorer.soft_locks().inspect_err(|halt| explorer.recover(halt))?;
        let last = |route: Route| (route.operators[route.operators.len() - 1], Some(route));
        Ok((routes.map(|routes| routes.into_iter().map(last).collect()), explorer.operators_taken()))
    })?;
    let mut census = Census { is_solvable: locks.is_some(), method, ..Census::default() };
    census.taken = taken.into_iter().map(|operator| task.operators[operator].step.clone()).collect();
    for (operator, route) in locks.unwrap_or_default() {
        let route = route.filter(|_| with_witnesses);
        let witness = route.map(|route| problem.replayed(&task, &route, Some(Outcome::Playing))).transpose()?;
        let known = census.soft_locks.entry(task.operators[operator].text.to_string()).or_default();
        // Two actions of a PDDL domain can share one text.
        *known = known.take().into_iter().chain(witness).min_by_key(|plan| plan.steps.len());
    }
    Ok(census)
}

/// Returns witnesses of the soft-locks that it can prove near some `winning` plans, until it meets a limit. There may
/// be other soft-locks, and shorter witnesses.
pub(crate) fn some_soft_locks(problem: &Problem, winning: &[&Plan], budget: &Budget) -> Result<Vec<Plan>, Halt> {
    let task = problem.task();
    let (space, mut found) = (StateSpace::new(&task), BTreeMap::new());
    let routes = Vec::from_iter(winning.iter().map(|plan| Route::new(&space, plan.operators_in(&task))));
    unless_limited(soft_locks_near(&space, budget, &routes, &mut found).map(Some))?;
    let witnesses = found.values().map(|route| problem.replayed(&task, route, Some(Outcome::Playing)));
    let mut witnesses = witnesses.collect::<Result<Vec<_>, _>>()?;
    let text = |witness: &Plan| witness.steps[witness.steps.len() - 1].text(problem.rules);
    witnesses.sort_by_cached_key(|witness| (text(witness), witness.steps.len()));
    witnesses.dedup_by_key(|witness| text(witness));
    Ok(witnesses)
}

fn symbolically(
    problem: &Problem,
    task: &Task,
    symbolic: &mut Symbolic,
    with_witnesses: bool,
    budget: &Budget,
) -> Result<Findings, Halt> {
    let soft_lock_states = symbolic.soft_lock_states()?;
    if !with_witnesses {
        return Ok((
            soft_lock_states
                .map(|soft_lock_states| soft_lock_states.into_keys().map(|operator| (operator, None)).collect()),
            Vec::new(),
        ));
    }
    let taken = symbolic.operators_taken()?;
    let Some(soft_lock_states) = soft_lock_states else { return Ok((None, taken)) };
    // With no costs, the best route is the shortest.
    let mut free = task.clone();
    free.operators.iter_mut().for_each(|operator| operator.cost = 0);
    let space = StateSpace::new(&free);
    let witness = |(operator, states)| {
        let accepts = |state: &[u64]| symbolic.contains(states, state);
        let (mut explorer, mut necessary) = (Explorer::aiming_at(&space, budget, operator, &accepts), None);
        let route = portfolio(problem.method(), &[Engine::Symbolic, Engine::Heuristic], budget, |engine| {
            if engine == Engine::Symbolic && necessary.is_none() {
                necessary = Some(Symbolic::run(&space, budget, true, |with_moves| with_moves.necessary_for(operator))?);
            }
            explorer.cheapest_knowing(necessary.as_ref(), &MoveSet::every(&space), u64::MAX)
        })?;
        let cost = |route: &Route| route.operators.iter().map(|&index| u64::from(task.operators[index].cost)).sum();
        Ok((operator, route.map(|route| Route { cost: cost(&route), ..route })))
    };
    Ok((Some(soft_lock_states.into_iter().map(witness).collect::<Result<_, Halt>>()?), taken))
}
