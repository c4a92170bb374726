//! Anytime search for solutions: from one winning route, it finds cheaper and different ones, and proves nothing of
//! them. A candidate is a route from which no move could be dropped with a modest effort.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::action_elimination::winning_part;
use super::graph::START;
use super::heuristics::Heuristic;
use super::{Budget, Explorer, Halt, LazyGreedy, MoveSet, Route, improve};
use crate::level::rules::Outcome;
use crate::planner::task::{StateSpace, Task};

/// The search for different routes stops at so many, or after so many searches.
const ENOUGH: usize = 24;
const MAX_SEARCHES: usize = 200;
/// These are the efforts of asking whether some moves are enough to win, of a search for a different route, and of
/// improving one.
const EFFORT_TO_DROP: u64 = 1 << 23;
const EFFORT_TO_DIFFER: u64 = 1 << 25;
const EFFORT_TO_IMPROVE: u64 = 1 << 26;
/// To copy a task and make it ready for a search takes about this effort for each operator.
const EFFORT_AN_OPERATOR: usize = 600;

/// A route that is on its way to being a candidate.
struct Draft {
    route: Route,
    /// The search for the route was allowed these moves.
    allowed: MoveSet,
    /// These moves of the route could not be dropped.
    kept: MoveSet,
    is_polished: bool,
}

/// The search for candidates. It keeps its work if its effort runs out.
pub(crate) struct Candidates<'a> {
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    /// This is the cheapest route so far. It may have moves that only save cost.
    pub cheapest: Option<Route>,
    is_improved: bool,
    pub found: Vec<Route>,
    drafts: VecDeque<Draft>,
    /// These sets of moves have yet to be searched within. Each lacks a move of some candidate.
    to_search: VecDeque<MoveSet>,
    searched: FxHashSet<MoveSet>,
}

impl<'a> Candidates<'a> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>) -> Self {
        let (cheapest, is_improved, found, drafts, to_search, searched) = Default::default();
        Self { space, budget, cheapest, is_improved, found, drafts, to_search, searched }
    }

    /// Takes in those of `operators` that can be taken in turn, if they win.
    pub fn offer(&mut self, operators: &[usize]) {
        let (start, outcome) = self.space.start();
        let winning =
            if outcome == Outcome::Won { Some(Vec::new()) } else { winning_part(self.space, &start, operators) };
        if let Some(operators) = winning {
            self.draft(Route::new(self.space, operators), MoveSet::every(self.space));
        }
    }

    fn draft(&mut self, route: Route, allowed: MoveSet) {
        self.note(&route);
        self.drafts.push_back(Draft { route, allowed, kept: MoveSet::of(self.space, []), is_polished: false });
    }

    fn note(&mut self, route: &Route) {
        if self.cheapest.as_ref().is_none_or(|cheapest| route.rank() < cheapest.rank()) {
            (self.cheapest, self.is_improved) = (Some(route.clone()), false);
        }
    }

    /// Returns the routes that are not yet candidates.
    pub fn drafts(&self) -> impl Iterator<Item = &Route> {
        self.drafts.iter().map(|draft| &draft.route)
    }

    /// Works until there is nothing left to do. Unless `is_varied`, it only refines the routes that were offered.
    pub fn advance(&mut self, is_varied: bool) -> Result<(), Halt> {
        loop {
            if let Some(mut draft) = self.drafts.pop_front() {
                let refined = self.refine(&mut draft);
                self.note(&draft.route);
                if let Err(halt) = refined {
                    self.drafts.push_front(draft);
                    return Err(halt);
                }
                self.accept(draft);
            } else if let Some(mut route) = self.cheapest.clone().filter(|_| !self.is_improved) {
                let (every, before) = (MoveSet::every(self.space), route.rank());
                let ended = self.modestly(EFFORT_TO_IMPROVE, || improve(self.space, self.budget, &mut route));
                if route.rank() < before {
                    self.draft(route, every);
                }
                ended?;
                self.is_improved = true;
            } else if let Some(allowed) = self.to_search.front().cloned().filter(|_| is_varied && self.wants_more()) {
                if let Some(route) = self.route_within(&allowed, EFFORT_TO_DIFFER)? {
                    self.draft(route, allowed.clone());
                }
                self.to_search.pop_front();
                self.searched.insert(allowed);
            } else {
                return Ok(());
            }
        }
    }

    fn wants_more(&self) -> bool {
        self.found.len() < ENOUGH && self.searched.len() < MAX_SEARCHES
    }

    /// Drops the moves that it can, and finds a cheap route with the rest. It does that before as well, so that even a
    /// short turn gains something.
    fn refine(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        self.polish(draft)?;
        let mut explorer = Explorer::new(self.space, self.budget);
        self.budget.spend(16 * explorer.relaxation.size())?;
        let mut moves = MoveSet::used_by(self.space, &draft.route.operators);
        for member in Vec::from_iter(moves.members().filter(|&member| !draft.kept.contains(member))) {
            if !moves.contains(member) {
                continue;
            }
            moves.remove(member);
            let may_win = explorer.estimate(Heuristic::Max, START, &moves)?.is_some();
            match if may_win { self.route_within(&moves, EFFORT_TO_DROP)? } else { None } {
                Some(route) => (draft.route, draft.is_polished) = (route, false),
                None => draft.kept.insert(member),
            }
            moves = MoveSet::used_by(self.space, &draft.route.operators);
        }
        self.polish(draft)
    }

    /// Makes the route as cheap as it can with the same moves. The very best is the plan that they have in a complete
    /// list.
    fn polish(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        if draft.is_polished {
            return Ok(());
        }
        let (task, kept) = self.part_with(&MoveSet::used_by(self.space, &draft.route.operators))?;
        let (space, budget) = (StateSpace::new(&task), self.budget);
        let places = draft.route.operators.iter().filter_map(|operator| kept.binary_search(operator).ok());
        let (mut route, every) = (Route::new(&space, places.collect()), MoveSet::every(&space));
        let ended = self.modestly(EFFORT_TO_DROP, || Explorer::new(&space, budget).cheapest(&every, u64::MAX));
        let ended = ended.and_then(|best| match best.flatten() {
            Some(best) => {
                route = best;
                Ok(())
            }
            None => self.modestly(EFFORT_TO_IMPROVE, || improve(&space, budget, &mut route)).map(drop),
        });
        draft.route = Route::new(self.space, route.operators.iter().map(|&index| kept[index]).collect());
        draft.is_polished = ended.is_ok();
        self.note(&draft.route);
        ended
    }

    fn accept(&mut self, Draft { route, allowed, .. }: Draft) {
        let moves = MoveSet::used_by(self.space, &route.operators);
        let same = self.found.iter_mut().find(|other| MoveSet::used_by(self.space, &other.operators) == moves);
        if let Some(other) = same {
            if route.rank() < other.rank() {
                *other = route;
            }
            return;
        }
        // The last moves tend to be the ways of winning, and the first ones only prepare for them.
        for member in route.operators.iter().rev().filter_map(|&operator| self.space.move_of[operator]) {
            let mut fewer = allowed.clone();
            fewer.remove(member);
            if !self.searched.contains(&fewer) && !self.to_search.contains(&fewer) {
                self.to_search.push_back(fewer);
            }
        }
        self.found.push(route);
    }

    /// Returns the task with only the moves `allowed`, and the index in the whole task of each of its operators.
    fn part_with(&self, allowed: &MoveSet) -> Result<(Task, Vec<usize>), Halt> {
        let (whole, mut task) = (self.space, self.space.task.clone());
        self.budget.spend(EFFORT_AN_OPERATOR * task.operators.len())?;
        let kept = Vec::from_iter((0..task.operators.len()).filter(|&index| allowed.allows(whole, index)));
        let mut indices = 0..;
        task.operators.retain(|_| indices.next().is_some_and(|index| allowed.allows(whole, index)));
        Ok((task, kept))
    }

    /// Searches greedily for a route with only the moves `allowed`. `None` proves nothing.
    fn route_within(&self, allowed: &MoveSet, effort: u64) -> Result<Option<Route>, Halt> {
        let (task, kept) = self.part_with(allowed)?;
        let space = StateSpace::new(&task);
        let route = self.modestly(effort, || LazyGreedy::new(&space, self.budget).find())?.flatten();
        Ok(route.map(|route| Route::new(self.space, route.operators.iter().map(|&index| kept[index]).collect())))
    }

    /// Returns `None` if `work` takes more than `effort`, or more than the memory that is free.
    fn modestly<T>(&self, effort: u64, work: impl FnOnce() -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        match self.budget.attempt(effort, work) {
            Err(Halt::Memory) => Ok(None),
            result => result,
        }
    }
}
