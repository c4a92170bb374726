//! Finds a single plan: any, or one of the cheapest. Of several that would do, it may be any.

use super::engines::{Engine, race};
use super::problem::fastest_route;
use super::{Method, Plan, Problem};
use crate::rules::{Outcome, Step};
use crate::search::{Budget, FirstPlan, Guide, Halt, Purpose, Route};
use crate::task::{Space, Task};

/// `task` is that of `problem`. `None` proves that it cannot be won.
pub(crate) fn one_plan(
    problem: &Problem,
    task: &Task,
    is_cheapest: bool,
    budget: &Budget,
) -> Result<Option<Plan>, Halt> {
    let route = match problem.method() {
        Method::Auto | Method::Heuristic => guided_route(task, problem.method(), is_cheapest, budget),
        method => fastest_route(task, method, budget),
    };
    Ok(route?.map(|route| problem.replayed(task, &route, Some(Outcome::Won))).transpose()?)
}

fn guided_route(task: &Task, method: Method, is_cheapest: bool, budget: &Budget) -> Result<Option<Route>, Halt> {
    let space = Space::new(task);
    let (mut guide, mut first) = (Guide::new(&space, budget, Purpose::OnePlan), None);
    // The symbolic engine orders its diagrams along the map, and is of little use without one.
    let has_map = task.operators.iter().any(|operator| matches!(operator.step, Step::Walk { .. }));
    let engines =
        if has_map && method == Method::Auto { &[Engine::Guided, Engine::Symbolic][..] } else { &[Engine::Guided] };
    race(Method::Auto, engines, budget, |engine| match engine {
        Engine::Symbolic => fastest_route(task, Method::Symbolic, budget),
        _ if !is_cheapest => first.get_or_insert_with(|| FirstPlan::new(&space, budget)).find(),
        _ => match guide.cheapest() {
            // The costs are too great for it.
            Err(Halt::Unsuited) => fastest_route(task, method, budget),
            route => route,
        },
    })
}
