//! Pattern databases: the exact costs of winning in small views of the task, each of which has only a few variables.
//! The costs of the operators are shared out among the views, so that their estimates can be added.

mod choice;
mod cost_partitioning;
mod projection;

use super::super::{Budget, Halt};
use crate::planner::task::{Space, TransitionFunction};
use choice::Chooser;
use cost_partitioning::{DEAD_END, Sum};
use projection::Projection;

const MAX_SUMS: usize = 10;
/// The entries that the views may hold at first. They get one more for each so much effort.
const LEAST_ROOM: usize = 200_000;
const EFFORT_AN_ENTRY: u64 = 64;

#[derive(Default)]
pub(super) struct Patterns {
    chooser: Option<Chooser>,
    views: Vec<Projection>,
    /// The estimate is the greatest of these.
    sums: Vec<Sum>,
    /// By view: the state that the last estimate was for.
    states: Vec<u32>,
    /// Working space.
    values: Vec<u32>,
    effort_each: usize,
    /// What the last improvement took.
    pub effort: u64,
}

impl Patterns {
    pub const LEAST_EFFORT: u64 = 1 << 16;

    pub fn bytes(&self) -> usize {
        8 * self.views.iter().map(Projection::size).sum::<usize>() + self.sums.iter().map(Sum::bytes).sum::<usize>()
    }

    pub fn effort_each(&self) -> usize {
        self.effort_each
    }

    /// `None` proves that the state cannot be won.
    #[inline]
    pub fn estimate(&mut self, player: &TransitionFunction, state: &[u64]) -> Option<u32> {
        if self.sums.is_empty() {
            return Some(0);
        }
        player.unpack_above_lowest(state, &mut self.values);
        for (own, view) in self.states.iter_mut().zip(&self.views) {
            *own = view.state_of(&self.values);
        }
        let most = self.sums.iter().map(|sum| sum.at(&self.states)).max().unwrap_or(0);
        (most < DEAD_END).then(|| most.min(u64::from(u32::MAX)) as u32)
    }

    /// Adds views, and sums that suit the `samples`. Gives whether the estimate of any has risen.
    pub fn improve(&mut self, space: &Space, budget: &Budget, samples: &[Vec<u64>], effort: u64) -> Result<bool, Halt> {
        let began = budget.spent();
        let improved =
            self.add_views(space, budget, effort / 2).and_then(|()| self.add_sums(space, budget, samples, effort / 2));
        self.drop_idle_views();
        self.effort = budget.spent() - began;
        improved
    }

    fn add_views(&mut self, space: &Space, budget: &Budget, effort: u64) -> Result<(), Halt> {
        let (end, chooser) = (budget.spent() + effort, self.chooser.get_or_insert_with(|| Chooser::new(space.task)));
        let (room, mut held) =
            (LEAST_ROOM + (effort / EFFORT_AN_ENTRY) as usize, self.views.iter().map(Projection::size).sum::<usize>());
        // What is new gets some room in any case, as it may oust the old.
        held = held.min(room * 3 / 4);
        let mut misses = 0;
        while budget.spent() < end && held < room && misses < 8 {
            match chooser.next(space, budget, (effort as usize / 32).min(room / 4))? {
                Some(view) if self.views.iter().all(|other| other.variables != view.variables) => {
                    held += view.size();
                    self.views.push(view);
                }
                _ => misses += 1,
            }
        }
        Ok(())
    }

    fn add_sums(&mut self, space: &Space, budget: &Budget, samples: &[Vec<u64>], effort: u64) -> Result<bool, Halt> {
        let end = budget.spent() + effort;
        let costs = space.task.operators.iter().map(|operator| i64::from(operator.cost));
        let costs = Vec::from_iter(costs.chain(std::iter::repeat_n(0, space.task.reactions.len() + 1)));
        let samples = Vec::from_iter(samples.iter().map(|state| {
            space.player.unpack_above_lowest(state, &mut self.values);
            Vec::from_iter(self.views.iter().map(|view| view.state_of(&self.values)))
        }));
        let values = |sum: &Sum| Vec::from_iter(samples.iter().map(|states| sum.at(states).min(DEAD_END)));
        let (mut known, mut has_improved) = (Vec::from_iter(self.sums.iter().map(values)), false);
        let merits = cost_partitioning::Merits::new(&self.views, &costs, budget)?;
        // A stride that shares no factor with the count spreads the few tries over the samples.
        for sample in (0..samples.len().min(MAX_SUMS)).map(|nth| nth * 31 % samples.len()) {
            let sum = Sum::new(&self.views, &merits.order_for(&samples[sample]), &costs, budget)?;
            let own = values(&sum);
            if known.is_empty() || lead(&own, known.iter()) > 0 {
                has_improved |= own.iter().any(|&value| value > 0);
                self.sums.push(sum);
                known.push(own);
            }
            if budget.spent() > end {
                break;
            }
        }
        while self.sums.len() > 1 {
            let lead_of = |one: usize| lead(&known[one], known.iter().take(one).chain(&known[one + 1..]));
            let least = (0..known.len()).map(|one| (lead_of(one), one)).min();
            let Some((_, least)) = least.filter(|&(lead, _)| lead == 0 || known.len() > MAX_SUMS) else { break };
            self.sums.remove(least);
            known.remove(least);
        }
        Ok(has_improved)
    }

    fn drop_idle_views(&mut self) {
        let mut is_used = vec![false; self.views.len()];
        self.sums.iter().flat_map(|sum| &sum.tables).for_each(|(view, _)| is_used[*view] = true);
        let places = Vec::from_iter(
            is_used.iter().scan(0, |next, &is_used| Some(std::mem::replace(next, *next + usize::from(is_used)))),
        );
        self.sums.iter_mut().flat_map(|sum| &mut sum.tables).for_each(|(view, _)| *view = places[*view]);
        let mut is_used = is_used.into_iter();
        self.views.retain(|_| is_used.next() == Some(true));
        self.states.resize(self.views.len(), 0);
        let lookups =
            self.views.iter().map(|view| view.variables.len() + 2).chain(self.sums.iter().map(|sum| sum.tables.len()));
        self.effort_each = (lookups.sum::<usize>() + self.values.len()) / 6;
    }
}

/// At how many samples `own` is above all the `others`.
fn lead<'v>(own: &[u64], others: impl Iterator<Item = &'v Vec<u64>> + Clone) -> usize {
    (0..own.len()).filter(|&sample| others.clone().all(|other| other[sample] < own[sample])).count()
}
