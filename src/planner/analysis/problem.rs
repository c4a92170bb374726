//! Grounds a level into a task, and turns operators back into steps by replaying them.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::portfolio::{Engine, Method, portfolio};
use crate::base::diagnostic::Diagnostic;
use crate::level::rules::{Outcome, Rules, Scale, State, Step};
use crate::planner::search::{Budget, Explorer, GuidedSearch, Halt, MoveSet, Purpose, Route, Symbolic};
use crate::planner::task::{Looping, StateSpace, Task, ground, ground_if_small, ground_reachable};

/// Steps from the start of the level, which the interpreter has replayed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub cost: u64,
    pub steps: Vec<Step>,
}

impl Plan {
    /// Returns its steps as operators of `task`, without those that were pruned from it.
    pub(super) fn operators_in(&self, task: &Task) -> Vec<usize> {
        let indices = FxHashMap::from_iter(task.operators.iter().enumerate().map(|(index, one)| (&one.step, index)));
        self.steps.iter().filter_map(|step| indices.get(step).copied()).collect()
    }
}

/// What a search for the fastest plan learns on its way.
#[derive(Default)]
pub(super) struct SearchHints {
    pub has_needed_symbolic: Cell<bool>,
    /// This route is proved to cost the least, though another may win the tie.
    pub cheapest: Cell<Option<Route>>,
}

pub(crate) struct Problem<'r> {
    pub rules: &'r Rules,
    method: Cell<Method>,
    pub(super) hints: SearchHints,
    /// This is the start, as the interpreter has it.
    pub start: State,
    /// This task has all that can be done, whether it matters or not.
    pub whole: Task,
}

impl<'r> Problem<'r> {
    pub fn new(rules: &'r Rules, method: Method) -> Result<Self, Diagnostic> {
        let whole = match rules.scale {
            // Steps that are never possible only serve to explain, and a benchmark can have countless ones.
            Scale::Benchmark => ground_if_small(rules).map_or_else(|| ground_reachable(rules), Ok),
            Scale::Designed => ground(rules),
        };
        Self::of(rules, method, whole?)
    }

    /// Makes a problem that is only to be solved, and so can do without the steps that are never possible.
    pub fn to_solve(rules: &'r Rules, method: Method) -> Result<Self, Diagnostic> {
        Self::of(rules, method, if method == Method::Exhaustive { ground(rules) } else { ground_reachable(rules) }?)
    }

    fn of(rules: &'r Rules, method: Method, mut whole: Task) -> Result<Self, Diagnostic> {
        whole.advance(&[]).map_err(|Looping(cycle)| rules.looping(cycle))?;
        Ok(Self {
            rules,
            method: Cell::new(method),
            hints: SearchHints::default(),
            start: rules.settled_start()?,
            whole,
        })
    }

    pub fn method(&self) -> Method {
        self.method.get()
    }

    /// Spares later searches the portfolio, once a level has shown what suits it. Give them a bounded effort.
    pub fn settle_on(&self, method: Method) {
        self.method.update(|now| if now == Method::Auto { method } else { now });
    }

    /// Returns the part of the task that matters, unless the method is to look at everything.
    pub fn task(&self) -> Task {
        self.part_of(self.whole.clone())
    }

    /// Returns what [`Self::task`] does, for a search that is the last. It spares a copy, and leaves the problem only
    /// fit to replay.
    pub fn take_task(&mut self) -> Task {
        let whole = std::mem::take(&mut self.whole);
        self.part_of(whole)
    }

    fn part_of(&self, whole: Task) -> Task {
        if self.method() == Method::Exhaustive { whole } else { whole.pruned() }
    }

    /// Returns the steps of a route through `task`, once the interpreter agrees that they can be taken, and lead to any
    /// `outcome` that is given.
    pub fn replayed(&self, task: &Task, route: &Route, outcome: Option<Outcome>) -> Result<Plan, Diagnostic> {
        let steps: Vec<Step> = route.operators.iter().map(|&index| task.operators[index].step.clone()).collect();
        let cost = steps.iter().map(|step| u64::from(step.cost(self.rules))).sum();
        if self.rules.replay(&self.start, &steps).is_ok_and(|end| outcome.is_none_or(|outcome| outcome == end))
            && cost == route.cost
        {
            return Ok(Plan { cost, steps });
        }
        let texts: Vec<String> = steps.iter().map(|step| step.text(self.rules)).collect();
        Err(Diagnostic::internal(format!("the planner and the interpreter disagree about: {}", texts.join("; ")))
            .hint("this is a fault in levelboard, not in the level: please report it, with the level"))
    }

    /// Returns the fastest plan. `None` proves that the level cannot be won.
    pub fn fastest(&self, budget: &Budget) -> Result<Option<Plan>, Halt> {
        let task = self.task();
        let route = search_for_fastest(&task, self.method(), budget, &self.hints)?;
        Ok(route.map(|route| self.replayed(&task, &route, Some(Outcome::Won))).transpose()?)
    }

    /// Sets apart the halts that are errors in the level, or in levelboard, from those that are limits.
    pub fn limit_of(&self, halt: Halt) -> Result<Halt, Diagnostic> {
        match halt {
            Halt::Looping(Looping(cycle)) => Err(self.rules.looping(cycle)),
            Halt::Fault(error) => Err(*error),
            limit => Ok(limit),
        }
    }
}

pub(super) fn fastest_route(task: &Task, method: Method, budget: &Budget) -> Result<Option<Route>, Halt> {
    search_for_fastest(task, method, budget, &SearchHints::default())
}

fn search_for_fastest(
    task: &Task,
    method: Method,
    budget: &Budget,
    hints: &SearchHints,
) -> Result<Option<Route>, Halt> {
    let space = StateSpace::new(task);
    let (mut explorer, every) = (Explorer::new(&space, budget), MoveSet::every(&space));
    let (mut necessary, mut guided) = (None, None::<GuidedSearch>);
    portfolio(method, &[Engine::Heuristic, Engine::Explicit, Engine::Symbolic], budget, |engine| {
        match engine {
            // A task that needs a second turn is worth the strong estimates.
            Engine::Heuristic if necessary.is_none() => {
                match guided.as_mut().map(|guided| best_route(guided, &hints.cheapest)) {
                    None | Some(Err(Halt::Unsuited)) => {
                        guided = Some(GuidedSearch::new(&space, budget, Purpose::EveryPlan))
                    }
                    Some(route) => return route,
                }
            }
            Engine::Explicit if necessary.is_some() => return Err(Halt::Unsuited),
            Engine::Explicit => explorer.expand_all().inspect_err(|halt| explorer.recover(halt))?,
            Engine::Symbolic if necessary.is_none() && space.start().1 == Outcome::Playing => {
                let Some(moves) = Symbolic::run(&space, budget, true, |symbolic| symbolic.necessary_to_win())? else {
                    return Ok(None);
                };
                necessary = Some(moves);
                hints.has_needed_symbolic.set(true);
            }
            _ => {}
        }
        explorer.cheapest_knowing(necessary.as_ref(), &every, u64::MAX).inspect_err(|halt| explorer.recover(halt))
    })
}

/// Returns the route that every engine gives. To break the tie can take far longer than to find a `cheapest` one.
fn best_route(guided: &mut GuidedSearch, cheapest: &Cell<Option<Route>>) -> Result<Option<Route>, Halt> {
    let Some(route) = guided.cheapest()? else { return Ok(None) };
    cheapest.set(Some(route.clone()));
    Ok(guided.plans_within(route.cost)?.best_route())
}
