//! Saturated cost partitioning: each projection in turn keeps only as much of each cost as its estimates need.

use super::Projection;
use crate::planner::search::{Budget, Halt};
use crate::planner::task::BucketQueue;

/// This is the cost of a state that cannot be won, or of a rule that no plan has.
pub(super) const INFINITE: i64 = i64::MAX / 4;
/// A sum of estimates reaches this only if one of the projections has no way to win.
pub(super) const DEAD_END: u64 = 1 << 48;
const DEAD_IN_TABLE: u32 = u32::MAX;

/// Estimates that can be added. Each of some projections has a table, with an estimate for each of its states.
pub(super) struct CostPartition {
    pub tables: Vec<(usize, Vec<u32>)>,
}

/// Orders the projections so that those come first which give high estimates and take little cost from the others.
pub(super) struct GreedyOrder {
    /// Each projection has its estimates at the full costs, and how much cost it would take that others want.
    projections: Vec<(Vec<i64>, f64)>,
}

impl Projection {
    /// Returns, for each state, the cost of winning, and the label and state that a cheapest path goes on with. `costs`
    /// has an entry for each rule.
    pub(super) fn solve(&self, costs: &[i64]) -> (Vec<i64>, Vec<(u32, u32)>) {
        let least = |rules: &[u32]| rules.iter().map(|&rule| costs[rule as usize]).min().unwrap_or(INFINITE);
        let (costs, mut queue) = (Vec::from_iter(self.rules_of.iter().map(least)), BucketQueue::default());
        let (mut distances, mut ways) = (vec![INFINITE; self.sources.len()], vec![(u32::MAX, 0); self.sources.len()]);
        for &goal in &self.goals {
            distances[goal as usize] = 0;
            queue.push(0, goal);
        }
        while let Some((distance, state)) = queue.pop() {
            if distances[state as usize] < distance as i64 {
                continue;
            }
            for &(source, label) in &self.sources[state as usize] {
                let further = distance as i64 + costs[label as usize];
                if further < distances[source as usize] {
                    (distances[source as usize], ways[source as usize]) = (further, (label, state));
                    queue.push(further as u64, source);
                }
            }
        }
        (distances, ways)
    }

    /// Returns, for each label, the least cost at which `distances` stay true. It may be negative, and is `-INFINITE`
    /// for one of no use.
    fn saturated_costs(&self, distances: &[i64]) -> Vec<i64> {
        let mut needed = Vec::from_iter(self.loops.iter().map(|&loops| if loops { 0 } else { -INFINITE }));
        for (sources, &after) in self.sources.iter().zip(distances).filter(|(_, after)| **after < INFINITE) {
            for &(source, label) in sources.iter().filter(|(source, _)| distances[*source as usize] < INFINITE) {
                needed[label as usize] = needed[label as usize].max(distances[source as usize] - after);
            }
        }
        needed
    }

    /// Returns each rule of the projection, with the entry of `by_label` for it.
    fn spread<'p>(&'p self, by_label: &'p [i64]) -> impl Iterator<Item = (usize, i64)> {
        self.rules_of
            .iter()
            .zip(by_label)
            .flat_map(|(rules, &value)| rules.iter().map(move |&rule| (rule as usize, value)))
    }

    pub(super) fn effort_to_solve(&self) -> usize {
        20 + 2 * self.sources.len() + (self.sources.items() + self.rules_of.items()) / 2
    }
}

impl CostPartition {
    pub fn new(projections: &[Projection], order: &[usize], costs: &[i64], budget: &Budget) -> Result<Self, Halt> {
        /// More than this is not handed on, so that no distance can overflow.
        const MAX_LEFT: i64 = 1 << 32;
        let (mut left, mut tables) = (costs.to_vec(), Vec::new());
        for &number in order {
            let projection = &projections[number];
            budget.spend(projection.effort_to_solve())?;
            let (distances, _) = projection.solve(&left);
            if distances.iter().all(|&distance| distance == 0) {
                continue;
            }
            for (rule, needed) in projection.spread(&projection.saturated_costs(&distances)) {
                left[rule] = if needed == -INFINITE || left[rule] == INFINITE {
                    INFINITE
                } else {
                    (left[rule] - needed).min(MAX_LEFT)
                };
            }
            let entry =
                |&distance: &i64| if distance == INFINITE { DEAD_IN_TABLE } else { distance.min(1 << 31) as u32 };
            tables.push((number, distances.iter().map(entry).collect()));
        }
        Ok(Self { tables })
    }

    /// Adds up the estimates. `states` has the abstract state of each projection.
    #[inline]
    pub fn at(&self, states: &[u32]) -> u64 {
        let entries = self.tables.iter().map(|(projection, table)| table[states[*projection] as usize]);
        entries.fold(0, |sum, entry| if entry == DEAD_IN_TABLE { DEAD_END } else { sum + u64::from(entry) })
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(|(_, table)| 4 * table.len()).sum()
    }
}

impl GreedyOrder {
    pub fn new(projections: &[Projection], costs: &[i64], budget: &Budget) -> Result<Self, Halt> {
        let (mut spare, mut solved) = (costs.to_vec(), Vec::new());
        for projection in projections {
            budget.spend(projection.effort_to_solve())?;
            let (distances, _) = projection.solve(costs);
            let needed = projection.saturated_costs(&distances);
            projection.spread(&needed).for_each(|(rule, needed)| spare[rule] -= needed.max(0));
            solved.push((distances, needed));
        }
        let rated = |(projection, (distances, needed)): (&Projection, (Vec<i64>, Vec<i64>))| {
            let taken = projection.spread(&needed).map(|(rule, needed)| needed.min(-spare[rule]).max(0) as f64);
            (distances, taken.sum::<f64>().max(1.0))
        };
        Ok(Self { projections: projections.iter().zip(solved).map(rated).collect() })
    }

    /// Returns the best order for a sample. `states` has its abstract state in each projection.
    pub fn order_for(&self, states: &[u32]) -> Vec<usize> {
        let score = |projection: usize| {
            self.projections[projection].0[states[projection] as usize] as f64 / self.projections[projection].1
        };
        let mut order = Vec::from_iter(0..self.projections.len());
        order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        order
    }
}
