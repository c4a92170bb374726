//! Explores the delete relaxation from a state: what can be reached there, and at what cost.

use super::{BucketQueue, Formula, GOAL, NOBODY, RelaxedTask, Task, Test, Var};

const UNREACHED: u64 = u64::MAX;

/// How the costs of things that are all needed come together.
#[derive(Clone, Copy)]
pub(crate) enum Combine {
    Max,
    Sum,
}

pub(crate) struct RelaxedExploration {
    relaxed: RelaxedTask,
    operators: usize,
    /// For each rule, this says how many needs it waits for, and their cost so far, or in the end its own.
    visits: Vec<(u32, u64)>,
    /// For each proposition, this holds its cost, and the rule that gives it for that.
    reached: Vec<(u64, u32)>,
    queue: BucketQueue,
}

impl RelaxedExploration {
    pub fn new(task: &Task) -> Self {
        let (visits, reached, queue) = Default::default();
        Self { relaxed: RelaxedTask::new(task), operators: task.operators.len(), visits, reached, queue }
    }

    /// Explores all that the relaxation reaches from the start of `task`, with no regard for costs.
    pub fn from_start(task: &Task) -> Self {
        let mut exploration = Self::new(task);
        exploration.explore(&|var| task.start[var], &|_| Some(0), Combine::Max, true);
        exploration
    }

    pub fn size(&self) -> usize {
        self.relaxed.owners.len() + 2 * self.relaxed.tests.len()
    }

    /// Returns the cost of the goal from a state, where `weight` gives that of each operator that may be used. Unless
    /// `to_the_end`, it stops at the goal, and what has not been reached by then is not known.
    pub fn explore(
        &mut self,
        value: &impl Fn(Var) -> i32,
        weight: &impl Fn(usize) -> Option<u64>,
        combine: Combine,
        to_the_end: bool,
    ) -> Option<u64> {
        let Self { relaxed, visits, reached, queue, .. } = self;
        visits.clear();
        visits.extend(relaxed.needs.iter().map(|needs| (needs.len() as u32, 0)));
        reached.clear();
        reached.resize(relaxed.tests.len(), (UNREACHED, NOBODY));
        queue.clear();
        relaxed.each_true(value, |proposition| {
            reached[proposition as usize].0 = 0;
            queue.push(0, proposition);
        });
        while let Some((cost, proposition)) = queue.pop().filter(|&(_, next)| to_the_end || next != GOAL) {
            if reached[proposition as usize].0 < cost {
                continue;
            }
            for &rule in &relaxed.needed_by[proposition as usize] {
                let (waiting, total) = &mut visits[rule as usize];
                *waiting -= 1;
                *total = match combine {
                    Combine::Max => cost,
                    Combine::Sum => total.saturating_add(cost),
                };
                if *waiting > 0 {
                    continue;
                }
                let owner = relaxed.owners[rule as usize];
                let own = if owner == NOBODY { Some(0) } else { weight(owner as usize) };
                *total = own.map_or(UNREACHED, |own| total.saturating_add(own).min(UNREACHED - 1));
                for &given in &relaxed.adds[rule as usize] {
                    if *total < reached[given as usize].0 {
                        reached[given as usize] = (*total, rule);
                        queue.push(*total, given);
                    }
                }
            }
        }
        Some(reached[GOAL as usize].0).filter(|&cost| cost != UNREACHED)
    }

    pub fn reaches_goal(&self) -> bool {
        self.reached[GOAL as usize].0 != UNREACHED
    }

    /// Returns whether the tests that the last exploration reached are enough to make `formula` true.
    pub fn reaches(&self, formula: &Formula) -> bool {
        formula.rewritten(&|test| Formula::constant(self.reaches_test(test))).is(true)
    }

    pub fn reaches_operator(&self, operator: usize) -> bool {
        self.cost_of_operator(operator).is_some()
    }

    pub fn cost_of_operator(&self, operator: usize) -> Option<u64> {
        let (waiting, cost) = self.visits[operator];
        (waiting == 0 && cost != UNREACHED).then_some(cost)
    }

    pub fn reaches_reaction(&self, reaction: usize) -> bool {
        self.visits[self.operators + reaction].0 == 0
    }

    /// Returns whether the last exploration made `test` true. One that nothing depends on counts as reached.
    pub fn reaches_test(&self, test: Test) -> bool {
        self.relaxed.proposition(test).is_none_or(|proposition| self.reached[proposition as usize].0 != UNREACHED)
    }

    /// Returns the operators on the cheapest supports of the goal, which the last exploration reached.
    pub fn relaxed_plan(&self) -> Vec<usize> {
        let mut seen = vec![false; self.reached.len()];
        let (mut open, mut plan) = (vec![GOAL], Vec::new());
        while let Some(proposition) = open.pop() {
            let rule = self.reached[proposition as usize].1;
            if rule != NOBODY && !std::mem::replace(&mut seen[proposition as usize], true) {
                let owner = self.relaxed.owners[rule as usize];
                plan.extend((owner != NOBODY).then_some(owner as usize));
                open.extend(&self.relaxed.needs[rule as usize]);
            }
        }
        plan.sort_unstable();
        plan.dedup();
        plan
    }
}
