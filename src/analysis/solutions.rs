//! Lists the solutions of a problem, and its fastest plan.

use super::{Method, Plan, Problem};
use crate::diagnostic::Diagnostic;
use crate::rules::{Outcome, Step};
use crate::search::{Budget, Explorer, Found, Halt, MoveSet, Ranking, Route, exhaustive_solutions};
use crate::task::{Looping, Space};

#[derive(Clone, Copy, Default)]
pub(crate) struct Request {
    pub limit: Option<usize>,
    /// Counts only plans that cost at most this many times the fastest.
    pub within: Option<f64>,
    pub method: Method,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// In the order of their text.
    pub moves: Vec<Step>,
    pub plan: Plan,
}

/// What is known besides the solutions themselves.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub solvable: Option<bool>,
    pub fastest: Option<Plan>,
    /// Whether it is proved that there is no other solution.
    pub complete: bool,
    pub halt: Option<Halt>,
}

/// Hands each solution to `found` as soon as its rank is certain. At a limit, those of uncertain rank follow.
pub(crate) fn list_solutions(
    problem: &Problem,
    request: Request,
    budget: &Budget,
    found: &mut dyn FnMut(Solution),
) -> Result<Listing, Diagnostic> {
    let task = if request.method == Method::Exhaustive { problem.whole.clone() } else { problem.whole.pruned() };
    let space = Space::new(&task);
    let mut fault = None;
    let mut release = |Found { moves, route }| match problem.replayed(&task, &route, Outcome::Won) {
        Ok(plan) => {
            let moves = moves.into_iter().map(|member| task.operators[space.moves[member]].step.clone());
            found(Solution { moves: moves.collect(), plan });
        }
        Err(error) => fault = Some(error),
    };
    let ranking = Ranking::new(request.limit.unwrap_or(usize::MAX), &mut release);
    let mut search = Search { space: &space, budget, request, ranking, solvable: None, fastest: None };
    let end = search.run();
    if let Err(Halt::Looping(Looping(cycle))) = end {
        return Err(problem.rules.looping(cycle));
    }
    search.ranking.release_below(u64::MAX);
    let listing = Listing {
        solvable: search.solvable,
        complete: matches!(end, Ok(true)) && search.ranking.holds_none_back(),
        fastest: search.fastest.map(|route| problem.replayed(&task, &route, Outcome::Won)).transpose()?,
        halt: end.err(),
    };
    fault.map_or(Ok(listing), Err)
}

struct Search<'a> {
    space: &'a Space<'a>,
    budget: &'a Budget<'a>,
    request: Request,
    ranking: Ranking<'a>,
    solvable: Option<bool>,
    fastest: Option<Route>,
}

impl Search<'_> {
    /// Gives whether every solution has been found.
    fn run(&mut self) -> Result<bool, Halt> {
        let every = MoveSet::every(self.space);
        let mut explorer = Explorer::new(self.space, self.budget);
        let fastest = explorer.cheapest(&every, u64::MAX)?;
        let Some(bound) = self.note_fastest(fastest) else { return Ok(true) };
        if self.request.method == Method::Exhaustive {
            return exhaustive_solutions(&mut explorer, bound, &mut self.ranking).map(|()| true);
        }
        explorer.solutions(bound, &mut self.ranking)
    }

    /// Takes the verdict, and gives the most that a plan may weigh, if there is any plan.
    fn note_fastest(&mut self, fastest: Option<Route>) -> Option<u64> {
        /// 1.15 × 20 is a hair under 23 in binary.
        const SLACK: f64 = 1.0 + 1e-12;
        self.solvable = Some(fastest.is_some());
        self.fastest = fastest;
        let cost = self.fastest.as_ref()?.cost;
        Some(self.request.within.map_or(u64::MAX, |factor| self.space.heaviest((cost as f64 * factor * SLACK) as u64)))
    }
}
