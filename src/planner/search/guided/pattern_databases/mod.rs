//! Pattern databases hold the exact costs of winning in projections of the task, each of which has only a few
//! variables. The costs of the operators are partitioned among the projections, so that their estimates can be added.

mod cost_partitioning;
mod pattern_generation;
mod projection;

use super::super::{Budget, Halt};
use crate::planner::task::{StateSpace, TransitionFunction};
use cost_partitioning::{CostPartition, DEAD_END};
use pattern_generation::PatternGenerator;
use projection::Projection;

const MAX_PARTITIONS: usize = 10;
/// The projections may hold so many entries at first. They get one more for each so much effort.
const MIN_ROOM: usize = 200_000;
const EFFORT_AN_ENTRY: u64 = 64;

#[derive(Default)]
pub(super) struct PatternDatabases {
    generator: Option<PatternGenerator>,
    projections: Vec<Projection>,
    /// The estimate is the greatest that any of these gives.
    partitions: Vec<CostPartition>,
    /// Each projection has the abstract state that the last estimate was for.
    states: Vec<u32>,
    values: Vec<u32>,
    effort_each: usize,
    /// The last improvement took this effort.
    pub effort: u64,
}

impl PatternDatabases {
    pub const MIN_EFFORT: u64 = 1 << 16;

    pub fn bytes(&self) -> usize {
        8 * self.projections.iter().map(Projection::size).sum::<usize>()
            + self.partitions.iter().map(CostPartition::bytes).sum::<usize>()
    }

    pub fn effort_each(&self) -> usize {
        self.effort_each
    }

    /// Returns the estimate for a state. `None` proves that it cannot be won.
    #[inline]
    pub fn estimate(&mut self, transition: &TransitionFunction, state: &[u64]) -> Option<u32> {
        if self.partitions.is_empty() {
            return Some(0);
        }
        transition.unpack_above_lowest(state, &mut self.values);
        for (own, projection) in self.states.iter_mut().zip(&self.projections) {
            *own = projection.state_of(&self.values);
        }
        let most = self.partitions.iter().map(|partition| partition.at(&self.states)).max().unwrap_or(0);
        (most < DEAD_END).then(|| most.min(u64::from(u32::MAX)) as u32)
    }

    /// Adds projections, and cost partitions that suit the `samples`. Returns whether the estimate of any sample has
    /// risen.
    pub fn improve(
        &mut self,
        space: &StateSpace,
        budget: &Budget,
        samples: &[Vec<u64>],
        effort: u64,
    ) -> Result<bool, Halt> {
        let began = budget.spent();
        let improved = self
            .add_projections(space, budget, effort / 2)
            .and_then(|()| self.add_partitions(space, budget, samples, effort / 2));
        self.drop_idle_projections();
        self.effort = budget.spent() - began;
        improved
    }

    fn add_projections(&mut self, space: &StateSpace, budget: &Budget, effort: u64) -> Result<(), Halt> {
        let (end, generator) =
            (budget.spent() + effort, self.generator.get_or_insert_with(|| PatternGenerator::new(space.task)));
        let (room, mut held) = (
            MIN_ROOM + (effort / EFFORT_AN_ENTRY) as usize,
            self.projections.iter().map(Projection::size).sum::<usize>(),
        );
        // What is new gets some room in any case, as it may oust the old.
        held = held.min(room * 3 / 4);
        let mut misses = 0;
        while budget.spent() < end && held < room && misses < 8 {
            match generator.next(space, budget, (effort as usize / 32).min(room / 4))? {
                Some(projection) if self.projections.iter().all(|other| other.variables != projection.variables) => {
                    held += projection.size();
                    self.projections.push(projection);
                }
                _ => misses += 1,
            }
        }
        Ok(())
    }

    fn add_partitions(
        &mut self,
        space: &StateSpace,
        budget: &Budget,
        samples: &[Vec<u64>],
        effort: u64,
    ) -> Result<bool, Halt> {
        let end = budget.spent() + effort;
        let costs = space.task.operators.iter().map(|operator| i64::from(operator.cost));
        let costs = Vec::from_iter(costs.chain(std::iter::repeat_n(0, space.task.reactions.len() + 1)));
        let samples = Vec::from_iter(samples.iter().map(|state| {
            space.transition.unpack_above_lowest(state, &mut self.values);
            Vec::from_iter(self.projections.iter().map(|projection| projection.state_of(&self.values)))
        }));
        let values =
            |partition: &CostPartition| Vec::from_iter(samples.iter().map(|states| partition.at(states).min(DEAD_END)));
        let (mut known, mut has_improved) = (Vec::from_iter(self.partitions.iter().map(values)), false);
        let greedy_order = cost_partitioning::GreedyOrder::new(&self.projections, &costs, budget)?;
        // A stride that shares no factor with the count spreads the few tries over the samples.
        for sample in (0..samples.len().min(MAX_PARTITIONS)).map(|nth| nth * 31 % samples.len()) {
            let partition =
                CostPartition::new(&self.projections, &greedy_order.order_for(&samples[sample]), &costs, budget)?;
            let own = values(&partition);
            if known.is_empty() || lead(&own, known.iter()) > 0 {
                has_improved |= own.iter().any(|&value| value > 0);
                self.partitions.push(partition);
                known.push(own);
            }
            if budget.spent() > end {
                break;
            }
        }
        while self.partitions.len() > 1 {
            let lead_of = |one: usize| lead(&known[one], known.iter().take(one).chain(&known[one + 1..]));
            let least = (0..known.len()).map(|one| (lead_of(one), one)).min();
            let Some((_, least)) = least.filter(|&(lead, _)| lead == 0 || known.len() > MAX_PARTITIONS) else { break };
            self.partitions.remove(least);
            known.remove(least);
        }
        Ok(has_improved)
    }

    fn drop_idle_projections(&mut self) {
        let mut is_used = vec![false; self.projections.len()];
        self.partitions
            .iter()
            .flat_map(|partition| &partition.tables)
            .for_each(|(projection, _)| is_used[*projection] = true);
        let places = Vec::from_iter(
            is_used.iter().scan(0, |next, &is_used| Some(std::mem::replace(next, *next + usize::from(is_used)))),
        );
        self.partitions
            .iter_mut()
            .flat_map(|partition| &mut partition.tables)
            .for_each(|(projection, _)| *projection = places[*projection]);
        let mut is_used = is_used.into_iter();
        self.projections.retain(|_| is_used.next() == Some(true));
        self.states.resize(self.projections.len(), 0);
        let lookups = self
            .projections
            .iter()
            .map(|projection| projection.variables.len() + 2)
            .chain(self.partitions.iter().map(|partition| partition.tables.len()));
        self.effort_each = (lookups.sum::<usize>() + self.values.len()) / 6;
    }
}

/// Returns at how many samples `own` is above all the `others`.
fn lead<'v>(own: &[u64], others: impl Iterator<Item = &'v Vec<u64>> + Clone) -> usize {
    (0..own.len()).filter(|&sample| others.clone().all(|other| other[sample] < own[sample])).count()
}
