//! Lists the solutions of a problem, and its fastest plan.

use rustc_hash::FxHashSet;

use super::anytime::{Anytime, AnytimeOptions};
use super::portfolio::{Engine, portfolio};
use super::{Method, Plan, Problem};
use crate::base::diagnostic::Diagnostic;
use crate::level::rules::{Outcome, Rules, Step};
use crate::planner::search::{
    Budget, Explorer, GuidedSearch, Halt, MoveSet, Purpose, Ranking, Route, Symbolic, exhaustive_solutions,
};
use crate::planner::task::{StateSpace, Task};

/// To replay a step with the interpreter, and to word it, takes about this effort, and this much more for each unit
/// that the planner takes for it.
const EFFORT_TO_REPLAY: [usize; 2] = [100, 40];
/// To set up the search for one plan, and to keep it, takes about this effort for each of its steps.
const EFFORT_TO_RANK_A_STEP: usize = 64;
/// Once it has spent this, a search looks only for the solutions that are needed.
const EFFORT_FOR_THE_UNNEEDED: u64 = 1 << 26;

#[derive(Clone, Copy, Default)]
pub(crate) struct Request {
    pub limit: Option<usize>,
    /// Only plans that cost at most this many times the fastest are counted.
    pub within: Option<f64>,
}

impl Request {
    /// Returns the most that a plan may cost, if there is a most.
    pub(super) fn bound(&self, fastest: u64) -> Option<u64> {
        /// 1.15 × 20 is a hair under 23 in binary.
        const SLACK: f64 = 1.0 + 1e-12;
        self.within.map(|factor| (fastest as f64 * factor * SLACK) as u64)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// The moves are in the order of their text.
    pub moves: Vec<Step>,
    pub plan: Plan,
}

impl Solution {
    /// Takes a plan that wins, with all of its moves, for a solution.
    pub fn of(rules: &Rules, plan: Plan) -> Self {
        let mut moves = Vec::from_iter(plan.steps.iter().filter(|step| step.is_move(rules)).cloned());
        moves.sort_by_cached_key(|step| step.text(rules));
        moves.dedup();
        Self { moves, plan }
    }
}

/// What is known besides the solutions whose rank is certain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub solvable: Option<bool>,
    pub fastest: Option<Plan>,
    /// This says whether it is proved that there is no other solution.
    pub complete: bool,
    /// This says how many solutions there are, which can be known long before their plans are.
    pub count: Option<usize>,
    pub halt: Option<Halt>,
    /// These two are what an anytime search has to show at a limit. The first is given only where `fastest` is not.
    pub cheapest_found: Option<Plan>,
    pub unproved: Vec<Solution>,
}

/// Hands each solution to `found` as soon as its rank is certain. `task` is that of `problem`.
pub(crate) fn list_solutions(
    problem: &Problem,
    task: &Task,
    request: Request,
    budget: &Budget,
    found: &mut dyn FnMut(Solution),
) -> Result<Listing, Diagnostic> {
    list_anytime(problem, task, (request, None), budget, found)
}

/// Works as [`list_solutions`] does. With `options`, it spends part of its effort on having a good answer whenever a
/// limit comes.
pub(crate) fn list_anytime(
    problem: &Problem,
    task: &Task,
    (request, options): (Request, Option<AnytimeOptions>),
    budget: &Budget,
    found: &mut dyn FnMut(Solution),
) -> Result<Listing, Diagnostic> {
    let space = StateSpace::new(task);
    let plan = |route: &Route| problem.replayed(task, route, Some(Outcome::Won));
    let solution = |route: &Route| {
        let moves = MoveSet::used_by(&space, &route.operators);
        let moves = moves.members().map(|member| task.operators[space.moves[member]].step.clone()).collect();
        plan(route).map(|plan| Solution { moves, plan })
    };
    let mut release = |route: &Route| {
        let [each, factor] = EFFORT_TO_REPLAY;
        budget.spend(each * route.operators.len() + factor * space.effort_of(&route.operators))?;
        found(solution(route)?);
        Ok(())
    };
    let mut search = Search {
        space: &space,
        budget,
        request,
        method: problem.method(),
        ranking: Ranking::new(request.limit.unwrap_or(usize::MAX), budget, &mut release),
        anytime: options.map(|options| Anytime::new(&space, budget, options)),
        solvable: None,
        fastest: None,
        cheapest: None,
        count: None,
    };
    let end = search.run().and_then(|is_whole| search.ranking.release_below(u64::MAX).map(|()| is_whole));
    let Search { ranking, anytime, solvable, fastest, cheapest, count, .. } = search;
    let mut listing = Listing {
        solvable,
        complete: matches!(end, Ok(true)) && ranking.holds_none_back(),
        count,
        fastest: fastest.or(cheapest).as_ref().map(plan).transpose()?,
        halt: end.err().map(|halt| problem.limit_of(halt)).transpose()?,
        ..Listing::default()
    };
    if let Some(anytime) = anytime.filter(|_| listing.halt.is_some()) {
        let (cheapest, unproved) = anytime.best_known(&ranking, request);
        listing.cheapest_found = cheapest.filter(|_| listing.fastest.is_none()).map(plan).transpose()?;
        listing.unproved = unproved.into_iter().map(solution).collect::<Result<_, _>>()?;
    }
    Ok(listing)
}

struct Search<'a, 'w> {
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    request: Request,
    method: Method,
    ranking: Ranking<'a>,
    anytime: Option<Anytime<'a, 'w>>,
    solvable: Option<bool>,
    fastest: Option<Route>,
    /// This route costs what the fastest does, and can be known long before the tie is broken.
    cheapest: Option<Route>,
    count: Option<usize>,
}

impl Search<'_, '_> {
    /// Returns whether every solution has been found.
    fn run(&mut self) -> Result<bool, Halt> {
        use Engine::{Approaches, Candidates, Explicit, Greedy, Guided, Heuristic, Symbolic as Diagrams};
        let (space, budget, began) = (self.space, self.budget, self.budget.spent());
        let (mut explorer, mut symbolic_answer) = (Explorer::new(space, budget), None);
        let (mut guided, mut seen_up_to) = (GuidedSearch::new(space, budget, Purpose::EveryPlan), None);
        let engines = match self.request.within {
            Some(_) => [Guided, Explicit, Diagrams, Greedy, Approaches, Candidates, Heuristic],
            None => [Explicit, Diagrams, Greedy, Approaches, Candidates, Guided, Heuristic],
        };
        portfolio(self.method, &engines, budget, |engine| {
            if let Some(anytime) = &self.anytime
                && budget.spent() - began > EFFORT_FOR_THE_UNNEEDED
            {
                self.ranking.want_at_most(anytime.options.needed);
                if self.ranking.is_satisfied() && self.fastest.is_some() {
                    return Ok(false);
                }
            }
            match engine {
                Greedy | Approaches | Candidates => return self.help(engine),
                Guided if symbolic_answer.is_some() && self.request.within.is_none() && self.cheapest.is_some() => {
                    return Err(Halt::Unsuited);
                }
                Guided => return self.by_rising_bounds(&mut guided, &mut explorer, &mut seen_up_to),
                Diagrams if symbolic_answer.is_none() && space.start().1 == Outcome::Playing => {
                    let (solutions, shared) = Symbolic::run(space, budget, true, |symbolic| symbolic.solutions())?;
                    self.note_count(&solutions);
                    symbolic_answer = Some((solutions, shared));
                }
                _ => {}
            }
            self.take_turn(engine, &mut explorer, symbolic_answer.as_ref()).inspect_err(|halt| explorer.recover(halt))
        })
    }

    /// Takes the turn of an engine that is there only in case a limit comes.
    fn help(&mut self, engine: Engine) -> Result<bool, Halt> {
        let Some(anytime) = &mut self.anytime else { return Err(Halt::Unsuited) };
        match engine {
            Engine::Greedy if anytime.has_plan() => {}
            Engine::Greedy => {
                self.solvable = Some(anytime.find_any()?);
                if self.solvable == Some(false) {
                    return Ok(true);
                }
            }
            // These wait for a plan, while the engine that finds one is in the portfolio.
            _ if !anytime.has_plan() => {
                return Err(if anytime.may_find_plan() { Halt::Effort } else { Halt::Unsuited });
            }
            Engine::Approaches => anytime.find_approaches()?,
            _ => anytime.find_candidates(&self.ranking)?,
        }
        Err(Halt::Unsuited)
    }

    /// Notes a `route` that is proved to cost the least. `None` means that there is proved to be no route.
    fn note_cheapest(&mut self, route: Option<Route>) {
        if let Some((anytime, route)) = self.anytime.as_mut().zip(route.as_ref()).filter(|_| self.cheapest.is_none()) {
            anytime.offer(route);
        }
        (self.solvable, self.cheapest) = (Some(route.is_some()), route);
    }

    fn note_count(&mut self, solutions: &[MoveSet]) {
        self.count = self.request.within.is_none().then_some(solutions.len());
    }

    /// Ranks the solutions within ever higher bounds on the cost. Its earlier turns have ranked all up to `seen_up_to`.
    fn by_rising_bounds(
        &mut self,
        guided: &mut GuidedSearch,
        explorer: &mut Explorer,
        seen_up_to: &mut Option<u64>,
    ) -> Result<bool, Halt> {
        if self.cheapest.is_none() {
            self.note_cheapest(guided.cheapest()?);
        }
        let Some(least) = self.cheapest.as_ref().map(|route| route.cost) else { return Ok(true) };
        if self.fastest.is_none() {
            self.fastest = guided.plans_within(least)?.best_route();
        }
        if let Some(bound) = self.bound().filter(|_| self.request.within.is_some()) {
            let known = FxHashSet::from_iter(self.ranking.known().iter().cloned());
            guided.plans_within(self.space.cost(bound))?.each_solution(&mut |moves| {
                let route = if known.contains(&moves) {
                    None
                } else {
                    explorer.cheapest_knowing(Some(&moves), &moves, bound)?
                };
                route.map_or(Ok(()), |route| self.ranking.add(moves, route))
            })?;
            return Ok(true);
        }
        while !self.ranking.is_satisfied() {
            // The guided search can never tell that the list is whole.
            if seen_up_to.is_some() && !guided.has_more() {
                return Err(Halt::Unsuited);
            }
            let most = seen_up_to.map_or(least, |seen| seen + 1 + seen / 32);
            guided
                .plans_within(most)?
                .each_solution(&mut |moves| explorer.add_solution_within(moves, u64::MAX, &mut self.ranking))?;
            self.ranking.release_below(most + 1)?;
            *seen_up_to = Some(most);
        }
        Ok(false)
    }

    /// `symbolic` has the solutions and the moves that they share, once that engine has found them.
    fn take_turn(
        &mut self,
        engine: Engine,
        explorer: &mut Explorer,
        symbolic: Option<&(Vec<MoveSet>, MoveSet)>,
    ) -> Result<bool, Halt> {
        let is_plain = self.method == Method::Exhaustive;
        match engine {
            Engine::Explicit if symbolic.is_some() && self.request.within.is_none() => return Err(Halt::Unsuited),
            Engine::Explicit => explorer.expand_all()?,
            _ => {}
        }
        if self.solvable != Some(false) && self.fastest.is_none() {
            self.fastest = match symbolic {
                Some((solutions, _)) if solutions.is_empty() => None,
                _ => explorer.cheapest_knowing(
                    symbolic.map(|(_, shared)| shared),
                    &MoveSet::every(self.space),
                    u64::MAX,
                )?,
            };
            self.note_cheapest(self.fastest.clone());
        }
        // Regions and diagrams know nothing of costs, so with `within` they just help the heuristic engine along.
        match (self.bound(), engine, symbolic) {
            (None, ..) => {}
            (Some(bound), ..) if is_plain => exhaustive_solutions(explorer, bound, &mut self.ranking)?,
            (Some(u64::MAX), Engine::Symbolic, Some((solutions, _))) => self.rank(explorer, solutions)?,
            (Some(u64::MAX), Engine::Explicit, _) => {
                let solutions = explorer.solutions_by_regions()?;
                self.note_count(&solutions);
                self.rank(explorer, &solutions)?;
            }
            (Some(bound), ..) => return explorer.solutions(bound, &mut self.ranking),
        }
        Ok(true)
    }

    /// Finds the plan of each solution that has none yet.
    fn rank(&mut self, explorer: &mut Explorer, solutions: &[MoveSet]) -> Result<(), Halt> {
        let known = FxHashSet::from_iter(self.ranking.known().iter().cloned());
        for moves in solutions.iter().filter(|moves| !known.contains(moves)) {
            if let Some(route) = explorer.cheapest_knowing(Some(moves), moves, u64::MAX)? {
                let effort = EFFORT_TO_RANK_A_STEP * route.operators.len();
                self.ranking.add(moves.clone(), route)?;
                self.budget.spend(effort)?;
            }
        }
        Ok(())
    }

    /// Returns the most that a plan may weigh, if there is any plan.
    fn bound(&self) -> Option<u64> {
        Some(self.request.bound(self.fastest.as_ref()?.cost).map_or(u64::MAX, |cost| self.space.heaviest(cost)))
    }
}
