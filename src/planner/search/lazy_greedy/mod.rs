//! Lazy greedy best-first search finds any plan fast, as it estimates a state only when its turn comes.
//!
//! Several open lists alternate. Two go by the relaxed plan and two by the landmarks still to reach, each once for all
//! steps and once for the preferred steps of the relaxed plan. One more prefers novel states. Costs are ignored, which
//! finds plans sooner.

mod ff;
mod landmark_count;
mod novelty;
mod open_list;

use super::action_elimination::{MAX_STEPS_TO_SHORTEN, without_redundant_steps};
use super::state_registry::{Arrival, NodeId, ROOT, StateRegistry};
use super::{Budget, GuidedSearch, Halt, Purpose, Reservation, Route};
use crate::level::rules::Outcome;
use crate::planner::task::{RelaxedTask, StateSpace};
use ff::FfHeuristic;
use landmark_count::LandmarkCount;
use novelty::Novelty;
use open_list::OpenList;

/// So many more turns go to the open lists of preferred steps, whenever an estimate is the best yet.
const BOOST: i64 = 1000;
const FIRST_ROUND: u64 = 1 << 19;
/// A* gets one part in so many of the effort, as it is far quicker to exhaust a small task. It rests while it holds
/// more than the greedy search does, and these bytes besides.
const A_STAR_EFFORT_DIVISOR: u64 = 4;
const BYTES_OF_A_STAR: usize = 8 << 20;
/// A* waits for a round with this much effort for each operator, as it takes long to prepare for a big task.
const EFFORT_AN_OPERATOR: u64 = 1000;

/// The search keeps its work if its effort runs out.
pub(crate) struct LazyGreedy<'a> {
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    reservation: Reservation,
    relaxed: RelaxedTask,
    ff: FfHeuristic,
    landmarks: LandmarkCount,
    novelty: Novelty,
    registry: StateRegistry,
    /// The first two open lists are for preferred steps.
    open_lists: [OpenList; 5],
    /// The open lists point into these operators.
    steps: Vec<u32>,
    /// These are the lowest estimates of each kind so far.
    best_estimates: [usize; 2],
    propositions: Vec<u32>,
    applicable: Vec<usize>,
    guided: Option<GuidedSearch<'a>>,
    round: u64,
}

impl<'a> LazyGreedy<'a> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>) -> Self {
        let (relaxed, (open_lists, propositions, applicable)) = (RelaxedTask::new(space.task), Default::default());
        let landmarks = LandmarkCount::new(space.task, &relaxed);
        Self {
            ff: FfHeuristic::new(&relaxed, space.task.operators.len()),
            novelty: Novelty::new(relaxed.tests.len(), landmarks.len()),
            registry: StateRegistry::new(space.transition.words, false),
            best_estimates: [usize::MAX; 2],
            guided: Some(GuidedSearch::new(space, budget, Purpose::OnePlan)),
            round: FIRST_ROUND,
            space,
            budget,
            reservation: budget.reserve(),
            relaxed,
            landmarks,
            open_lists,
            steps: Vec::new(),
            propositions,
            applicable,
        }
    }

    /// Returns any winning route. `None` proves that there is no plan.
    pub fn find(&mut self) -> Result<Option<Route>, Halt> {
        let (budget, (start, outcome)) = (self.budget, self.space.start());
        if outcome != Outcome::Playing {
            return Ok((outcome == Outcome::Won).then(Route::default));
        }
        if self.registry.len() == 0 {
            self.registry.add([&start; 2], Arrival::default(), None)?;
            self.expand(ROOT, &start);
        }
        loop {
            if let Some(plan) = budget.attempt(self.round, || self.search())? {
                let tidy = |plan: Vec<usize>| {
                    if plan.len() > MAX_STEPS_TO_SHORTEN {
                        plan
                    } else {
                        without_redundant_steps(self.space, &start, plan)
                    }
                };
                return Ok(plan.map(|plan| Route::new(self.space, tidy(plan))));
            }
            let is_worth_preparing = self.round > EFFORT_AN_OPERATOR * self.space.task.operators.len() as u64;
            let room = self.bytes() + BYTES_OF_A_STAR;
            if let Some(guided) = self.guided.as_mut().filter(|guided| guided.bytes() < room && is_worth_preparing) {
                match budget.attempt(self.round / A_STAR_EFFORT_DIVISOR, || guided.cheapest()) {
                    Ok(Some(route)) => return Ok(route),
                    Err(Halt::Memory | Halt::Unsuited) => self.guided = None,
                    result => drop(result?),
                }
            }
            self.round += self.round / 2;
        }
    }

    fn bytes(&self) -> usize {
        let waiting = self.open_lists.iter().map(|open_list| open_list.len).sum::<usize>();
        self.registry.bytes() + self.landmarks.bytes() + self.novelty.bytes() + 16 * waiting + 4 * self.steps.len()
    }

    fn search(&mut self) -> Result<Option<Vec<usize>>, Halt> {
        let (mut state, mut scratch) = (vec![0; self.space.transition.words], vec![0; self.space.transition.words]);
        loop {
            let next = self
                .open_lists
                .iter_mut()
                .filter(|open_list| open_list.len > 0)
                .min_by_key(|open_list| open_list.turns);
            let Some((parent, step)) = next.and_then(OpenList::pop) else { return Ok(None) };
            let operator = self.steps[step as usize] as usize;
            let mut effort = 6 + self.space.efforts[operator];
            state.copy_from_slice(self.registry.state(parent));
            match self.space.take(operator, &mut state, &mut scratch)? {
                Outcome::Won => return Ok(Some(self.registry.trace_path(parent, operator))),
                Outcome::Playing if self.registry.find(&state).is_none() => {
                    let node = self.registry.add([&state; 2], Arrival { parent, operator, cost: 0 }, None)?;
                    effort += self.expand(node, &state);
                    u32::try_from(2 * self.steps.len()).map_err(|_| Halt::Memory)?;
                    self.reservation.resize(self.bytes())?;
                }
                _ => {}
            }
            self.budget.spend(effort)?;
        }
    }

    /// Estimates a node and puts its steps on the open lists. Returns the effort.
    fn expand(&mut self, node: NodeId, state: &[u64]) -> usize {
        let Self { space, relaxed, propositions, applicable, open_lists, steps, .. } = self;
        propositions.clear();
        relaxed.each_true(&|var| space.transition.get(state, var), |proposition| propositions.push(proposition));
        let (origin, mut effort) = (self.registry.origin(node), 2 * propositions.len() + space.lookups() / 4);
        let to_reach = self.landmarks.count(origin.map(|(parent, _)| parent), propositions);
        let Some(length) = self.ff.length(relaxed, propositions, &mut effort) else { return effort };
        // Beside a parent of the same count, only what the step has brought can be new.
        let step =
            origin.filter(|&(parent, operator)| self.landmarks.counted(parent) == to_reach && space.is_plain(operator));
        let novelty =
            self.novelty.note(to_reach, propositions, step.map(|(_, operator)| &relaxed.adds[operator]), &mut effort);
        if length < self.best_estimates[0] || to_reach < self.best_estimates[1] {
            self.best_estimates = [length.min(self.best_estimates[0]), to_reach.min(self.best_estimates[1])];
            open_lists[..2].iter_mut().for_each(|open_list| open_list.turns -= BOOST);
        }
        space.applicable_in_any_order(state, applicable);
        // Many states share a count of landmarks, and the length tells which of them have come further.
        let keys =
            [[length, 0, 0], [to_reach, length, 0], [length, 0, 0], [to_reach, 0, 0], [novelty, to_reach, length]];
        let first = steps.len() as u32;
        steps.extend(applicable.iter().map(|&operator| operator as u32));
        let middle = steps.len() as u32;
        steps.extend(applicable.iter().filter(|&&operator| self.ff.has(operator)).map(|&operator| operator as u32));
        for (number, (open_list, key)) in open_lists.iter_mut().zip(keys).enumerate() {
            open_list.push(key, node, if number < 2 { middle..steps.len() as u32 } else { first..middle });
        }
        effort + 40 + applicable.len()
    }
}
