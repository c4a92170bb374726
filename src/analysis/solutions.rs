//! Lists the solutions of a problem, and its fastest plan.

use rustc_hash::FxHashSet;

use super::engines::{Engine, race};
use super::problem::best_route;
use super::{Method, Plan, Problem};
use crate::diagnostic::Diagnostic;
use crate::rules::{Outcome, Step};
use crate::search::{
    Budget, Explorer, Found, Guide, Halt, MoveSet, Purpose, Ranking, Route, Symbolic, exhaustive_solutions,
};
use crate::task::{Space, Task};

#[derive(Clone, Copy, Default)]
pub(crate) struct Request {
    pub limit: Option<usize>,
    /// Counts only plans that cost at most this many times the fastest.
    pub within: Option<f64>,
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
/// `task` is that of `problem`.
pub(crate) fn list_solutions(
    problem: &Problem,
    task: &Task,
    request: Request,
    budget: &Budget,
    found: &mut dyn FnMut(Solution),
) -> Result<Listing, Diagnostic> {
    let space = Space::new(task);
    let mut fault = None;
    let mut release = |Found { moves, route }| match problem.replayed(task, &route, Some(Outcome::Won)) {
        Ok(plan) => {
            let moves = moves.into_iter().map(|member| task.operators[space.moves[member]].step.clone());
            found(Solution { moves: moves.collect(), plan });
        }
        Err(error) => fault = Some(error),
    };
    let ranking = Ranking::new(request.limit.unwrap_or(usize::MAX), &mut release);
    let mut search =
        Search { space: &space, budget, request, method: problem.method(), ranking, solvable: None, fastest: None };
    let end = search.run();
    let halt = end.as_ref().err().map(|halt| problem.limit_of(halt.clone())).transpose()?;
    search.ranking.release_below(u64::MAX);
    let listing = Listing {
        solvable: search.solvable,
        complete: matches!(end, Ok(true)) && search.ranking.holds_none_back(),
        fastest: search.fastest.map(|route| problem.replayed(task, &route, Some(Outcome::Won))).transpose()?,
        halt,
    };
    fault.map_or(Ok(listing), Err)
}

struct Search<'a> {
    space: &'a Space<'a>,
    budget: &'a Budget<'a>,
    request: Request,
    method: Method,
    ranking: Ranking<'a>,
    solvable: Option<bool>,
    fastest: Option<Route>,
}

impl Search<'_> {
    /// Gives whether every solution has been found.
    fn run(&mut self) -> Result<bool, Halt> {
        let (space, budget) = (self.space, self.budget);
        let (mut explorer, mut symbolic_answer) = (Explorer::new(space, budget), None);
        let (mut guide, mut seen_up_to) = (Guide::new(space, budget, Purpose::EveryPlan), None);
        let engines: &[Engine] = match self.request {
            Request { within: Some(_), .. } => &[Engine::Guided, Engine::Survey, Engine::Symbolic, Engine::Heuristic],
            Request { limit: Some(_), .. } => &[Engine::Survey, Engine::Symbolic, Engine::Guided, Engine::Heuristic],
            _ => &[Engine::Survey, Engine::Symbolic, Engine::Heuristic],
        };
        race(self.method, engines, budget, |engine| {
            if engine == Engine::Guided {
                let is_needless = symbolic_answer.is_some() && self.request.within.is_none();
                return if is_needless {
                    Err(Halt::Unsuited)
                } else {
                    self.by_corridors(&mut guide, &mut explorer, &mut seen_up_to)
                };
            }
            if engine == Engine::Symbolic && symbolic_answer.is_none() && space.start().1 == Outcome::Playing {
                symbolic_answer = Some(Symbolic::run(space, budget, true, |symbolic| symbolic.solutions())?);
            }
            self.take_turn(engine, &mut explorer, symbolic_answer.as_ref()).inspect_err(|halt| explorer.recover(halt))
        })
    }

    /// `seen_up_to` is the cost up to which it has ranked every solution on its earlier turns.
    fn by_corridors(
        &mut self,
        guide: &mut Guide,
        explorer: &mut Explorer,
        seen_up_to: &mut Option<u64>,
    ) -> Result<bool, Halt> {
        let Some(cheapest) = guide.cheapest()? else {
            self.solvable = Some(false);
            return Ok(true);
        };
        self.solvable = Some(true);
        if self.fastest.is_none() {
            self.fastest = best_route(guide)?;
        }
        if let Some(bound) = self.bound().filter(|_| self.request.within.is_some()) {
            let known = FxHashSet::from_iter(self.ranking.known().iter().cloned());
            guide.corridor(self.space.cost(bound))?.each_solution(&mut |moves| {
                let route = if known.contains(&moves) {
                    None
                } else {
                    explorer.cheapest_knowing(Some(&moves), &moves, bound)?
                };
                route.into_iter().for_each(|route| self.ranking.add(moves.clone(), route));
                Ok(())
            })?;
            return Ok(true);
        }
        while !self.ranking.is_satisfied() {
            // It can never tell that the list is whole.
            if seen_up_to.is_some() && !guide.has_more() {
                return Err(Halt::Unsuited);
            }
            let most = seen_up_to.map_or(cheapest.cost, |seen| seen + 1 + seen / 32);
            guide
                .corridor(most)?
                .each_solution(&mut |moves| explorer.add_solution_within(moves, u64::MAX, &mut self.ranking))?;
            self.ranking.release_below(most + 1);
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
            Engine::Survey if symbolic.is_some() && self.request.within.is_none() => return Err(Halt::Unsuited),
            Engine::Survey => explorer.survey()?,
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
            self.solvable = Some(self.fastest.is_some());
        }
        // Regions and diagrams know nothing of costs, so with `within` they just help the heuristic engine along.
        match (self.bound(), engine, symbolic) {
            (None, ..) => {}
            (Some(bound), ..) if is_plain => exhaustive_solutions(explorer, bound, &mut self.ranking)?,
            (Some(u64::MAX), Engine::Symbolic, Some((solutions, _))) => self.rank(explorer, solutions)?,
            (Some(u64::MAX), Engine::Survey, _) => {
                let solutions = explorer.solutions_by_regions()?;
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
            explorer
                .cheapest_knowing(Some(moves), moves, u64::MAX)?
                .into_iter()
                .for_each(|route| self.ranking.add(moves.clone(), route));
        }
        Ok(())
    }

    /// The most that a plan may weigh, if there is any plan.
    fn bound(&self) -> Option<u64> {
        /// 1.15 × 20 is a hair under 23 in binary.
        const SLACK: f64 = 1.0 + 1e-12;
        let cost = self.fastest.as_ref()?.cost;
        Some(self.request.within.map_or(u64::MAX, |factor| self.space.heaviest((cost as f64 * factor * SLACK) as u64)))
    }
}
