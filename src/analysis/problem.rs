//! A level as a task; and the way back from operators to steps, by replay.

use std::cell::Cell;

use super::engines::{Engine, Method, race};
use crate::diagnostic::Diagnostic;
use crate::rules::{Outcome, Rules, State, Step};
use crate::search::{Budget, Explorer, Guide, Halt, MoveSet, Purpose, Route, Symbolic};
use crate::task::{Looping, Space, Task, ground, ground_if_small, ground_reachable};

/// Steps from the start of the level, which the interpreter has replayed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub cost: u64,
    pub steps: Vec<Step>,
}

pub(crate) struct Problem<'r> {
    pub rules: &'r Rules,
    method: Cell<Method>,
    /// Whether it took the symbolic engine to find the fastest plan.
    pub(super) has_needed_symbolic: Cell<bool>,
    /// The start, as the interpreter has it.
    pub start: State,
    /// All that can be done, whether it matters or not.
    pub whole: Task,
}

impl<'r> Problem<'r> {
    pub fn new(rules: &'r Rules, method: Method) -> Result<Self, Diagnostic> {
        let whole = match rules.is_pddl {
            // Steps that are never possible only serve to explain, and PDDL can have countless ones.
            true => ground_if_small(rules).map_or_else(|| ground_reachable(rules), Ok),
            false => ground(rules),
        };
        Self::of(rules, method, whole?)
    }

    /// One that is only to be solved, and so can do without the steps that are never possible.
    pub fn to_solve(rules: &'r Rules, method: Method) -> Result<Self, Diagnostic> {
        Self::of(rules, method, if method == Method::Exhaustive { ground(rules) } else { ground_reachable(rules) }?)
    }

    fn of(rules: &'r Rules, method: Method, mut whole: Task) -> Result<Self, Diagnostic> {
        whole.advance(&[]).map_err(|Looping(cycle)| rules.looping(cycle))?;
        Ok(Self {
            rules,
            method: Cell::new(method),
            has_needed_symbolic: Cell::new(false),
            start: rules.settled_start()?,
            whole,
        })
    }

    pub fn method(&self) -> Method {
        self.method.get()
    }

    /// Spares later searches the race, once a level has shown what suits it. Give them a bounded effort.
    pub fn settle_on(&self, method: Method) {
        self.method.update(|now| if now == Method::Auto { method } else { now });
    }

    /// The part of it that matters, unless the method is to look at everything.
    pub fn task(&self) -> Task {
        self.part_of(self.whole.clone())
    }

    /// The same, for one search that is the last: it spares a copy, and leaves the problem only fit to replay.
    pub fn take_task(&mut self) -> Task {
        let whole = std::mem::take(&mut self.whole);
        self.part_of(whole)
    }

    fn part_of(&self, whole: Task) -> Task {
        if self.method() == Method::Exhaustive { whole } else { whole.pruned() }
    }

    /// The steps of a route through `task`, once the interpreter agrees that they can be taken, and lead to any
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
        Err(Diagnostic::error(format!("the planner and the interpreter disagree about: {}", texts.join("; ")))
            .hint("this is a fault in levelboard, not in the level: please report it, with the level"))
    }

    /// `None` proves that it cannot be won.
    pub fn fastest(&self, budget: &Budget) -> Result<Option<Plan>, Halt> {
        let task = self.task();
        let route = race_to_goal(&task, self.method(), budget, &self.has_needed_symbolic)?;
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
    race_to_goal(task, method, budget, &Cell::new(false))
}

fn race_to_goal(
    task: &Task,
    method: Method,
    budget: &Budget,
    used_symbolic: &Cell<bool>,
) -> Result<Option<Route>, Halt> {
    let space = Space::new(task);
    let (mut explorer, every) = (Explorer::new(&space, budget), MoveSet::every(&space));
    let (mut necessary, mut guide) = (None, None::<Guide>);
    race(method, &[Engine::Heuristic, Engine::Survey, Engine::Symbolic], budget, |engine| {
        match engine {
            // A task that needs a second turn is worth the strong estimates.
            Engine::Heuristic if necessary.is_none() => match guide.as_mut().map(best_route) {
                None | Some(Err(Halt::Unsuited)) => guide = Some(Guide::new(&space, budget, Purpose::EveryPlan)),
                Some(route) => return route,
            },
            Engine::Survey if necessary.is_some() => return Err(Halt::Unsuited),
            Engine::Survey => explorer.survey().inspect_err(|halt| explorer.recover(halt))?,
            Engine::Symbolic if necessary.is_none() && space.start().1 == Outcome::Playing => {
                let Some(moves) = Symbolic::run(&space, budget, true, |symbolic| symbolic.necessary_to_win())? else {
                    return Ok(None);
                };
                necessary = Some(moves);
                used_symbolic.set(true);
            }
            _ => {}
        }
        explorer.cheapest_knowing(necessary.as_ref(), &every, u64::MAX).inspect_err(|halt| explorer.recover(halt))
    })
}

/// The one that every engine gives.
pub(super) fn best_route(guide: &mut Guide) -> Result<Option<Route>, Halt> {
    let Some(route) = guide.cheapest()? else { return Ok(None) };
    Ok(guide.corridor(route.cost)?.best_route())
}
