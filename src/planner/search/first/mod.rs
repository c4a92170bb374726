//! Any plan, fast: greedy best-first search that estimates a state only when its turn comes.
//!
//! Several queues take turns: by the relaxed plan and by the landmarks still to reach, each once for all steps and once for
//! those of the relaxed plan, and one that prefers states unlike any before. Costs are ignored, which finds plans sooner.

mod landmarks;
mod novelty;
mod open_list;
mod relaxed_plan;

use super::nodes::{Arrival, NodeId, Nodes, ROOT};
use super::trimming::{LONGEST_TRIMMED, trimmed};
use super::{Budget, Guide, Halt, Holding, Purpose, Route};
use crate::level::rules::Outcome;
use crate::planner::task::{Relaxed, Space};
use landmarks::Landmarks;
use novelty::Novelty;
use open_list::OpenList;
use relaxed_plan::RelaxedPlans;

/// So many more turns go to the queues of preferred steps, whenever an estimate is the best yet.
const BOOST: i64 = 1000;
const FIRST_ROUND: u64 = 1 << 19;
/// A* gets one part in so many of the effort, as it is far quicker to exhaust a small task. It rests while it holds more
/// than the greedy search does, and these bytes besides.
const SHARE_OF_A_STAR: u64 = 4;
const BYTES_OF_A_STAR: usize = 8 << 20;
/// It waits for a round with this much effort, as it takes long to prepare for a big task.
const EFFORT_AN_OPERATOR: u64 = 1000;

/// It keeps its work if its effort runs out.
pub(crate) struct FirstPlan<'a> {
    space: &'a Space<'a>,
    budget: &'a Budget<'a>,
    memory: Holding,
    relaxed: Relaxed,
    plans: RelaxedPlans,
    landmarks: Landmarks,
    novelty: Novelty,
    nodes: Nodes,
    /// The first two are for preferred steps.
    queues: [OpenList; 5],
    /// The operators that the queues point into.
    steps: Vec<u32>,
    /// The lowest estimate of each kind so far.
    records: [usize; 2],
    /// Working space.
    holding: Vec<u32>,
    applicable: Vec<usize>,
    guide: Option<Guide<'a>>,
    round: u64,
}

impl<'a> FirstPlan<'a> {
    pub fn new(space: &'a Space<'a>, budget: &'a Budget<'a>) -> Self {
        let (relaxed, (queues, holding, applicable)) = (Relaxed::new(space.task), Default::default());
        let landmarks = Landmarks::new(space.task, &relaxed);
        Self {
            plans: RelaxedPlans::new(&relaxed, space.task.operators.len()),
            novelty: Novelty::new(relaxed.tests.len(), landmarks.len()),
            nodes: Nodes::new(space.player.words, false),
            records: [usize::MAX; 2],
            guide: Some(Guide::new(space, budget, Purpose::OnePlan)),
            round: FIRST_ROUND,
            space,
            budget,
            memory: budget.holding(),
            relaxed,
            landmarks,
            queues,
            steps: Vec::new(),
            holding,
            applicable,
        }
    }

    /// `None` proves that there is no plan.
    pub fn find(&mut self) -> Result<Option<Route>, Halt> {
        let (budget, (start, outcome)) = (self.budget, self.space.start());
        if outcome != Outcome::Playing {
            return Ok((outcome == Outcome::Won).then(Route::default));
        }
        if self.nodes.len() == 0 {
            self.nodes.add([&start; 2], Arrival::default(), None)?;
            self.expand(ROOT, &start);
        }
        loop {
            if let Some(plan) = budget.attempt(self.round, || self.search())? {
                let tidy = |plan: Vec<usize>| {
                    if plan.len() > LONGEST_TRIMMED { plan } else { trimmed(self.space, &start, plan) }
                };
                return Ok(plan.map(|plan| Route::new(self.space, tidy(plan))));
            }
            let is_worth_preparing = self.round > EFFORT_AN_OPERATOR * self.space.task.operators.len() as u64;
            let room = self.bytes() + BYTES_OF_A_STAR;
            if let Some(guide) = self.guide.as_mut().filter(|guide| guide.bytes() < room && is_worth_preparing) {
                match budget.attempt(self.round / SHARE_OF_A_STAR, || guide.cheapest()) {
                    Ok(Some(route)) => return Ok(route),
                    Err(Halt::Memory | Halt::Unsuited) => self.guide = None,
                    result => drop(result?),
                }
            }
            self.round += self.round / 2;
        }
    }

    fn bytes(&self) -> usize {
        let waiting = self.queues.iter().map(|queue| queue.len).sum::<usize>();
        self.nodes.bytes() + self.landmarks.bytes() + self.novelty.bytes() + 16 * waiting + 4 * self.steps.len()
    }

    fn search(&mut self) -> Result<Option<Vec<usize>>, Halt> {
        let (mut state, mut scratch) = (vec![0; self.space.player.words], vec![0; self.space.player.words]);
        loop {
            let next = self.queues.iter_mut().filter(|queue| queue.len > 0).min_by_key(|queue| queue.turns);
            let Some((parent, step)) = next.and_then(OpenList::pop) else { return Ok(None) };
            let operator = self.steps[step as usize] as usize;
            let mut effort = 6 + self.space.efforts[operator];
            state.copy_from_slice(self.nodes.state(parent));
            match self.space.take(operator, &mut state, &mut scratch)? {
                Outcome::Won => return Ok(Some(self.nodes.way_to(parent, operator))),
                Outcome::Playing if self.nodes.find(&state).is_none() => {
                    let node = self.nodes.add([&state; 2], Arrival { parent, operator, cost: 0 }, None)?;
                    effort += self.expand(node, &state);
                    u32::try_from(2 * self.steps.len()).map_err(|_| Halt::Memory)?;
                    self.memory.resize(self.bytes())?;
                }
                _ => {}
            }
            self.budget.spend(effort)?;
        }
    }

    /// Gives the effort.
    fn expand(&mut self, node: NodeId, state: &[u64]) -> usize {
        let Self { space, relaxed, holding, applicable, queues, steps, .. } = self;
        holding.clear();
        relaxed.each_true(&|var| space.player.get(state, var), |proposition| holding.push(proposition));
        let (origin, mut effort) = (self.nodes.origin(node), 2 * holding.len() + space.lookups() / 4);
        let to_reach = self.landmarks.count(origin.map(|(parent, _)| parent), holding);
        let Some(length) = self.plans.length(relaxed, holding, &mut effort) else { return effort };
        // Beside a parent of the same count, only what the step has brought can be new.
        let step =
            origin.filter(|&(parent, operator)| self.landmarks.counted(parent) == to_reach && space.is_plain(operator));
        let rarity =
            self.novelty.note(to_reach, holding, step.map(|(_, operator)| &relaxed.gives[operator]), &mut effort);
        if length < self.records[0] || to_reach < self.records[1] {
            self.records = [length.min(self.records[0]), to_reach.min(self.records[1])];
            queues[..2].iter_mut().for_each(|queue| queue.turns -= BOOST);
        }
        space.applicable_in_any_order(state, applicable);
        // Many states share a count of landmarks, and the length tells which of them have come further.
        let keys =
            [[length, 0, 0], [to_reach, length, 0], [length, 0, 0], [to_reach, 0, 0], [rarity, to_reach, length]];
        let first = steps.len() as u32;
        steps.extend(applicable.iter().map(|&operator| operator as u32));
        let middle = steps.len() as u32;
        steps.extend(applicable.iter().filter(|&&operator| self.plans.has(operator)).map(|&operator| operator as u32));
        for (number, (queue, key)) in queues.iter_mut().zip(keys).enumerate() {
            queue.push(key, node, if number < 2 { middle..steps.len() as u32 } else { first..middle });
        }
        effort + 40 + applicable.len()
    }
}
