//! Heuristics and search engines over a `Task`. They know nothing of files or pictures.

mod action_elimination;
mod additive_astar;
mod astar;
mod budget;
mod candidates;
mod exhaustive;
mod explicit;
mod graph;
mod greedy;
mod guided;
mod heuristics;
mod labels;
mod lazy_greedy;
mod moves;
mod neighbourhood;
mod ranking;
mod regions;
mod state_registry;
mod symbolic;

use crate::planner::task::{RelaxedExploration, StateSpace, Task};

pub(crate) use additive_astar::{AdditiveAStar, NoPlan};
pub(crate) use budget::{Budget, Halt, Reservation};
pub(crate) use candidates::Candidates;
pub(crate) use exhaustive::exhaustive_solutions;
use graph::{GoalStep, StateGraph, StateMap};
pub(crate) use guided::{GuidedSearch, Purpose};
pub(crate) use lazy_greedy::LazyGreedy;
pub(crate) use moves::MoveSet;
pub(crate) use neighbourhood::{improve, soft_locks_near};
pub(crate) use ranking::Ranking;
pub(crate) use symbolic::Symbolic;

/// A sequence of operators from the start of a task.
///
/// Of the sequences that would do, every engine gives the same one: the cheapest, then the shortest, then the first
/// by the order of operators. That depends on the level alone, so no reduction can change it. Only a search for one
/// plan, or one that a limit stops, may give another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub cost: u64,
    pub operators: Vec<usize>,
}

impl Route {
    pub fn new(space: &StateSpace, operators: Vec<usize>) -> Self {
        Self { cost: operators.iter().map(|&index| u64::from(space.task.operators[index].cost)).sum(), operators }
    }

    /// Of two routes, the one with the lower rank is the cheaper, or else the shorter.
    pub fn rank(&self) -> (u64, usize) {
        (self.cost, self.operators.len())
    }
}

/// Searches state by state. All its searches share one graph, so a state is expanded once.
pub(crate) struct Explorer<'a> {
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    graph: StateGraph<'a>,
    relaxation: RelaxedExploration,
    /// The search in progress keeps a number for each state here.
    marks: StateMap,
    /// This says for each state whether it can be won. It is empty until every state is known.
    winnable: Vec<bool>,
}

impl<'a> Explorer<'a> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>) -> Self {
        let (graph, relaxation) = (StateGraph::new(space, budget), RelaxedExploration::new(space.task));
        Self { space, budget, graph, relaxation, marks: StateMap::default(), winnable: Vec::new() }
    }

    /// Forgets its states if they have filled the memory, to leave room for another engine.
    pub fn recover(&mut self, halt: &Halt) {
        if matches!(halt, Halt::Memory) {
            *self = Self::new(self.space, self.budget);
        }
    }

    /// Makes an explorer whose only way to win is to take `operator` in a state for which `accepts` is true.
    pub fn aiming_at(
        space: &'a StateSpace<'a>,
        budget: &'a Budget<'a>,
        operator: usize,
        accepts: &'a dyn Fn(&[u64]) -> bool,
    ) -> Self {
        let relaxation =
            RelaxedExploration::new(&Task { goal: space.task.operators[operator].needs.clone(), ..space.task.clone() });
        let mut graph = StateGraph::new(space, budget);
        graph.goal_step = Some(GoalStep { operator, accepts });
        Self { space, budget, graph, relaxation, marks: StateMap::default(), winnable: Vec::new() }
    }
}
