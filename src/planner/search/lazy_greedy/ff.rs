//! The FF estimate, with every step at a cost of 1. Nearly all the time of a greedy search goes here.

use crate::planner::task::{BucketQueue, GOAL, NOBODY, RelaxedTask};

const UNREACHED: u32 = u32::MAX;
/// Sums stop growing here, so that they cannot overflow.
const MAX_COST: u32 = 1 << 24;

pub(super) struct FfHeuristic {
    /// For each rule, this says how many needs it waits for, and its cost so far.
    unvisited: Vec<(u32, u32)>,
    rules: Vec<(u32, u32)>,
    /// For each proposition, this holds its cost, and the rule that gives it for that.
    reached: Vec<(u32, u32)>,
    /// For each operator, this holds the number of the last plan that had it.
    last_in: Vec<u32>,
    plans: u32,
    queue: BucketQueue,
    open: Vec<u32>,
}

impl FfHeuristic {
    pub fn new(relaxed: &RelaxedTask, operators: usize) -> Self {
        let rules = relaxed
            .needs
            .iter()
            .zip(&relaxed.owners)
            .map(|(needs, &owner)| (needs.len() as u32, u32::from(owner != NOBODY)));
        let (rules, reached, (queue, open)) =
            (Vec::from_iter(rules), vec![(0, 0); relaxed.tests.len()], Default::default());
        Self { unvisited: rules.clone(), rules, reached, last_in: vec![0; operators], plans: 0, queue, open }
    }

    /// Returns whether the last plan has this operator.
    pub fn has(&self, operator: usize) -> bool {
        self.last_in[operator] == self.plans
    }

    /// Returns the length of a relaxed plan from a state in which `propositions` hold. `None` proves that it cannot be
    /// won.
    pub fn length(&mut self, relaxed: &RelaxedTask, propositions: &[u32], effort: &mut usize) -> Option<usize> {
        self.explore(relaxed, propositions, effort)?;
        self.plans += 1;
        self.open.push(GOAL);
        let mut length = 0;
        while let Some(proposition) = self.open.pop() {
            let rule = std::mem::replace(&mut self.reached[proposition as usize].1, NOBODY);
            if rule != NOBODY {
                let last_in = self.last_in.get_mut(relaxed.owners[rule as usize] as usize);
                length +=
                    usize::from(last_in.is_some_and(|last_in| std::mem::replace(last_in, self.plans) != self.plans));
                self.open.extend(&relaxed.needs[rule as usize]);
            }
        }
        Some(length)
    }

    fn explore(&mut self, relaxed: &RelaxedTask, propositions: &[u32], effort: &mut usize) -> Option<()> {
        let Self { rules, reached, queue, .. } = self;
        rules.copy_from_slice(&self.unvisited);
        reached.fill((UNREACHED, NOBODY));
        queue.clear();
        for &proposition in propositions {
            reached[proposition as usize].0 = 0;
            queue.push(0, proposition);
        }
        let mut touches = rules.len() / 4;
        while let Some((cost, proposition)) = queue.pop().filter(|(_, proposition)| *proposition != GOAL) {
            let cost = cost as u32;
            if reached[proposition as usize].0 < cost {
                continue;
            }
            touches += 8 + 2 * relaxed.needed_by[proposition as usize].len();
            for &rule in &relaxed.needed_by[proposition as usize] {
                let (waiting, total) = &mut rules[rule as usize];
                (*waiting, *total) = (*waiting - 1, (*total + cost).min(MAX_COST));
                if *waiting == 0 {
                    for &given in &relaxed.adds[rule as usize] {
                        if *total < reached[given as usize].0 {
                            reached[given as usize] = (*total, rule);
                            queue.push((*total).into(), given);
                        }
                    }
                }
            }
        }
        *effort += touches / 4;
        (reached[GOAL as usize].0 != UNREACHED).then_some(())
    }
}
