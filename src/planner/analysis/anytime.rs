//! Finds what a search for solutions has to show if a limit comes: any plan first, and then cheaper and different ones.

use super::one_plan::any_route;
use super::{ApproachSearch, Request};
use crate::planner::search::{Budget, Candidates, Halt, LazyGreedy, MoveSet, Ranking, Route};
use crate::planner::task::StateSpace;

/// The unproved solutions are replayed and named after the limit has come, so there are only this many, with this many
/// steps between them.
const MAX_UNPROVED: usize = 100;
const MAX_UNPROVED_STEPS: usize = 10_000;
/// With this many true solutions at hand, it is not worth looking for different ones.
const ENOUGH_SOLUTIONS: usize = 24;

/// What is asked of an anytime search, beside the list.
pub(crate) struct AnytimeOptions<'w> {
    /// Solutions after this many are listed only if that is quick.
    pub needed: usize,
    pub approaches: &'w ApproachSearch<'w>,
    /// This is called with the cost of the first plan that is found.
    pub on_win: &'w dyn Fn(u64),
}

pub(super) struct Anytime<'a, 'w> {
    pub options: AnytimeOptions<'w>,
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    greedy: Option<LazyGreedy<'a>>,
    candidates: Candidates<'a>,
}

impl<'a, 'w> Anytime<'a, 'w> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>, options: AnytimeOptions<'w>) -> Self {
        Self { options, space, budget, greedy: None, candidates: Candidates::new(space, budget) }
    }

    pub fn has_plan(&self) -> bool {
        self.candidates.cheapest.is_some()
    }

    /// Returns whether the greedy search has had a turn, and wants another.
    pub fn may_find_plan(&self) -> bool {
        self.greedy.is_some()
    }

    /// Takes in a `route` that wins.
    pub fn offer(&mut self, route: &Route) {
        if !self.has_plan() {
            (self.options.on_win)(route.cost);
        }
        self.greedy = None;
        self.candidates.offer(&route.operators);
    }

    /// Searches for any plan. A result of false proves that there is none.
    pub fn find_any(&mut self) -> Result<bool, Halt> {
        let route = any_route(&mut self.greedy, self.space, self.budget)?;
        Ok(route.inspect(|route| self.offer(route)).is_some())
    }

    /// The plans of the approaches are the likeliest to lead to solutions that really differ.
    pub fn find_approaches(&mut self) -> Result<(), Halt> {
        let Self { space, candidates, .. } = self;
        self.options
            .approaches
            .advance(self.budget, &|_| true, &mut |plan| candidates.offer(&plan.operators_in(space.task)))
    }

    pub fn find_candidates(&mut self, ranking: &Ranking) -> Result<(), Halt> {
        self.candidates.advance(ranking.known().len() < ENOUGH_SOLUTIONS)
    }

    /// Returns the cheapest route of all, and those that are to follow the solutions that `ranking` has released.
    pub fn best_known<'r>(&'r self, ranking: &'r Ranking, request: Request) -> (Option<&'r Route>, Vec<&'r Route>) {
        let cheapest = self.candidates.cheapest.iter().chain(ranking.waiting().next()).min_by_key(|route| route.rank());
        let bound = cheapest.and_then(|route| request.bound(route.cost)).unwrap_or(u64::MAX);
        let moves = |route: &Route| MoveSet::used_by(self.space, &route.operators);
        // Every solution that costs less than the last one released is released, so such a route has a move too many.
        let guesses = self.candidates.found.iter().chain(self.candidates.drafts()).chain(&self.candidates.cheapest);
        let guesses = guesses.filter(|route| (ranking.floor..=bound).contains(&route.cost));
        let mut guesses = Vec::from_iter(guesses.map(|route| (moves(route), route)));
        guesses.sort_by_cached_key(|(moves, route)| (moves.members().count(), route.rank()));
        let (mut kept, mut routes) = (Vec::new(), Vec::from_iter(ranking.waiting().take(MAX_UNPROVED)));
        for (own, route) in guesses {
            if !kept.iter().chain(ranking.known()).any(|fewer: &MoveSet| fewer.is_within(&own)) {
                kept.push(own);
                routes.push(route);
            }
        }
        routes.sort_by_cached_key(|route| (route.cost, Vec::from_iter(moves(route).members())));
        let mut steps = 0;
        let fits = |route: &&Route| {
            steps += route.operators.len();
            steps == route.operators.len() || steps <= MAX_UNPROVED_STEPS
        };
        (cheapest, routes.into_iter().take(ranking.room().min(MAX_UNPROVED)).take_while(fits).collect())
    }
}
