//! Heuristics and search engines over a `Task`. Knows nothing of levels.

mod astar;
mod budget;
mod exhaustive;
mod graph;
mod greedy;
mod heuristics;
mod labels;
mod moves;
mod ranking;

use crate::task::{Relaxation, Space};

pub(crate) use budget::{Budget, Halt};
pub(crate) use exhaustive::exhaustive_solutions;
use graph::{Graph, StateMap};
pub(crate) use moves::MoveSet;
pub(crate) use ranking::{Found, Ranking};

/// A sequence of operators from the start of a task.
///
/// Of the sequences that would do, every engine gives the same one: the cheapest, then the shortest, then the first
/// by the order of operators. That depends on the level alone, so no reduction can change it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub cost: u64,
    pub operators: Vec<usize>,
}

impl Route {
    fn new(space: &Space, operators: Vec<usize>) -> Self {
        Self { cost: operators.iter().map(|&index| u64::from(space.task.operators[index].cost)).sum(), operators }
    }
}

/// Searches state by state. All its searches share one graph, so a state is expanded once.
pub(crate) struct Explorer<'a> {
    space: &'a Space<'a>,
    budget: &'a Budget<'a>,
    graph: Graph<'a>,
    relaxation: Relaxation,
    /// Working space of the search in progress.
    marks: StateMap,
}

impl<'a> Explorer<'a> {
    pub fn new(space: &'a Space<'a>, budget: &'a Budget<'a>) -> Self {
        let (graph, relaxation) = (Graph::new(space, budget), Relaxation::new(space.task));
        Self { space, budget, graph, relaxation, marks: StateMap::default() }
    }
}
