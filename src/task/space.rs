//! A task made ready for search: which operators apply in a packed state, where they lead, and what they weigh.

use std::collections::BTreeMap;

use super::triggers::{Sequel, Triggers};
use super::{Formula, Looping, Player, Task, Test, Var};
use crate::rules::Outcome;

pub(crate) struct Space<'t> {
    pub task: &'t Task,
    pub player: Player<'t>,
    /// By operator.
    pub sequels: Vec<Sequel>,
    /// The operators that are moves, in the order of their text.
    pub moves: Vec<usize>,
    /// By operator: its index in `moves`.
    pub move_of: Vec<Option<usize>>,
    /// By operator: its cost in the high bits and 1 in the low ones, so that of two plans of one cost the shorter is
    /// lighter.
    pub weights: Vec<u64>,
    step_bits: u32,
    /// For a variable, by its value above the lowest: the operators that need this value.
    index: Vec<(Var, Vec<Vec<usize>>)>,
    unindexed: Vec<usize>,
}

impl<'t> Space<'t> {
    pub fn new(task: &'t Task) -> Self {
        let operators = &task.operators;
        let triggers = Triggers::new(task);
        let mut moves: Vec<usize> = (0..operators.len()).filter(|&index| operators[index].is_move).collect();
        moves.sort_by_key(|&index| &operators[index].text);
        let mut move_of = vec![None; operators.len()];
        moves.iter().enumerate().for_each(|(rank, &index)| move_of[index] = Some(rank));
        // Half of the bits that the dearest step leaves count steps, and half leave room for the sum of costs.
        let dearest = operators.iter().map(|operator| operator.cost).max().unwrap_or(0);
        let step_bits = (u64::from(dearest).leading_zeros() - 2) / 2;
        let mut index: BTreeMap<Var, Vec<Vec<usize>>> = BTreeMap::new();
        let mut unindexed = Vec::new();
        for (number, operator) in operators.iter().enumerate() {
            let Some((var, values)) = most_telling_need(task, &operator.needs) else {
                unindexed.push(number);
                continue;
            };
            let variable = &task.variables[var];
            let size = variable.high.abs_diff(variable.low) as usize + 1;
            let buckets = index.entry(var).or_insert_with(|| vec![Vec::new(); size]);
            values.into_iter().for_each(|value| buckets[value.abs_diff(variable.low) as usize].push(number));
        }
        Self {
            task,
            player: Player::new(task),
            sequels: operators.iter().map(|operator| triggers.sequel(operator)).collect(),
            moves,
            move_of,
            weights: operators.iter().map(|operator| u64::from(operator.cost) << step_bits | 1).collect(),
            step_bits,
            index: index.into_iter().collect(),
            unindexed,
        }
    }

    pub fn start(&self) -> (Vec<u64>, Outcome) {
        let state = self.player.pack(&self.task.start);
        let outcome = self.outcome(&state, true, true);
        (state, outcome)
    }

    /// The cost of a plan of this weight.
    pub fn cost(&self, weight: u64) -> u64 {
        weight >> self.step_bits
    }

    /// The most that a plan of this cost can weigh.
    pub fn heaviest(&self, cost: u64) -> u64 {
        cost.saturating_add(1).saturating_mul(1 << self.step_bits) - 1
    }

    /// How many places [`Self::applicable`] looks in.
    pub fn lookups(&self) -> usize {
        self.index.len() + self.unindexed.len()
    }

    /// Puts the operators whose needs hold into `found`, in order.
    pub fn applicable(&self, state: &[u64], found: &mut Vec<usize>) {
        found.clear();
        let indexed = self.index.iter().map(|(var, buckets)| {
            &buckets[self.player.get(state, *var).abs_diff(self.task.variables[*var].low) as usize]
        });
        for bucket in indexed.chain([&self.unindexed]) {
            found.extend(bucket.iter().filter(|&&index| self.player.holds(state, &self.task.operators[index].needs)));
        }
        found.sort_unstable();
    }

    /// Applies an applicable operator to a state in which play goes on.
    pub fn take(&self, operator: usize, state: &mut [u64], scratch: &mut [u64]) -> Result<Outcome, Looping> {
        let sequel = &self.sequels[operator];
        self.player.take(&self.task.operators[operator], &sequel.reactions, state, scratch)?;
        Ok(self.outcome(state, sequel.may_fail, sequel.may_win))
    }

    fn outcome(&self, state: &[u64], may_fail: bool, may_win: bool) -> Outcome {
        if may_fail && self.player.holds(state, &self.task.fail) {
            Outcome::GameOver
        } else if may_win && self.player.holds(state, &self.task.goal) {
            Outcome::Won
        } else {
            Outcome::Playing
        }
    }
}

/// The variable of which `needs` allows the smallest share of values, and those values.
fn most_telling_need(task: &Task, needs: &Formula) -> Option<(Var, Vec<i32>)> {
    const MAX_BUCKETS: u32 = 1 << 16;
    let size = |var: Var| task.variables[var].high.abs_diff(task.variables[var].low).saturating_add(1);
    let pinned = needs.conjuncts().iter().filter_map(pinned_values).filter(|(var, _)| size(*var) <= MAX_BUCKETS);
    let (var, mut values) = pinned.max_by_key(|(var, values)| size(*var) as usize * 16 / values.len())?;
    values.retain(|value| (task.variables[var].low..=task.variables[var].high).contains(value));
    values.sort_unstable();
    values.dedup();
    Some((var, values))
}

/// A variable that must have one of a few values for `formula` to hold.
fn pinned_values(formula: &Formula) -> Option<(Var, Vec<i32>)> {
    match formula {
        &Formula::Test(Test::Range { var, low, high, inside: true }) if low == high => Some((var, vec![low])),
        Formula::Test(_) => None,
        Formula::All(parts) => parts.iter().find_map(pinned_values),
        Formula::Any(parts) => {
            let (var, mut values) = pinned_values(parts.first()?)?;
            for part in &parts[1..] {
                values.extend(pinned_values(part).filter(|(other, _)| *other == var)?.1);
            }
            Some((var, values))
        }
    }
}
