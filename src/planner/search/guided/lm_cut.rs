//! The LM-cut heuristic finds landmarks: sets of operators of which every plan needs one. Each is counted at a part of
//! their costs.
//!
//! A landmark stays needed until one of its operators is taken. So a node inherits the landmarks of its ancestors, and
//! looks only for further ones, which takes a round or two where starting afresh takes one for each step of the plan.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::planner::search::state_registry::{NodeId, StateRegistry};
use crate::planner::task::{BucketQueue, GOAL, Lists, NOBODY, RelaxedTask, Task, TransitionFunction, Var};

const UNREACHED: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX;
/// This entry ends the list of a node's own landmarks.
const END: (u32, u32) = (0, 0);

#[derive(Clone, Copy)]
struct Rule {
    /// The rule still waits for so many needs.
    waiting: u32,
    /// This is the rule's costliest need, and `base` is the cost of that.
    supporter: u32,
    base: u32,
    /// This is an index into `left`.
    owner: u32,
}

/// Where a proposition lies in one round.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Unknown,
    /// The goal follows from it at no cost.
    Goal,
    /// `Before` is reached without passing the goal's side. `Beyond` is not, or that is still being found out.
    Before,
    Beyond,
}

pub(super) struct LmCut {
    relaxed: RelaxedTask,
    /// Each operator has the relaxed rules that it owns.
    rules_of: Lists,
    costs: Vec<u32>,
    /// Each operator has the cost that no landmark has counted yet. A last zero is for the rules of no operator.
    left: Vec<u32>,
    /// Landmarks have counted some of the cost of these operators.
    counted: Vec<u32>,
    /// Each landmark is a sorted set of operators, and is kept once.
    landmarks: Lists,
    known: HashTable<u32>,
    /// For each node, this says where its own landmarks start in `found`, each with its cost.
    firsts: Vec<u32>,
    found: Vec<(u32, u32)>,
    /// For each operator, this holds the last estimate on whose way it was taken.
    taken_for: Vec<u32>,
    estimates: u32,
    unvisited: Vec<Rule>,
    rules: Vec<Rule>,
    /// For each proposition, this holds h-max under the costs that are left.
    reached: Vec<u32>,
    sides: Vec<Side>,
    queue: BucketQueue,
    lists: [Vec<u32>; 3],
    touches: usize,
}

impl LmCut {
    /// Returns `None` if its sums might overflow.
    pub fn new(task: &Task) -> Option<Self> {
        let (relaxed, costs) =
            (RelaxedTask::new(task), Vec::from_iter(task.operators.iter().map(|operator| operator.cost)));
        let (max_cost, sum) =
            (costs.iter().copied().max().unwrap_or(0), costs.iter().map(|&cost| u64::from(cost)).sum::<u64>());
        (sum.max(u64::from(max_cost) * relaxed.tests.len() as u64) < u64::from(u32::MAX)).then_some(())?;
        let owned = (0..)
            .zip(&relaxed.owners)
            .filter(|(_, owner)| **owner != NOBODY)
            .map(|(rule, &owner)| (owner as usize, rule));
        let unvisited = |(needs, &owner): (&[u32], &u32)| Rule {
            waiting: needs.len() as u32,
            supporter: NOBODY,
            base: 0,
            owner: owner.min(costs.len() as u32),
        };
        let unvisited = Vec::from_iter(relaxed.needs.iter().zip(&relaxed.owners).map(unvisited));
        let (counted, landmarks, known, firsts, queue, lists) = Default::default();
        Some(Self {
            rules_of: Lists::grouped(costs.len(), owned),
            left: [&costs[..], &[0]].concat(),
            found: vec![END],
            taken_for: vec![0; costs.len()],
            estimates: 0,
            rules: unvisited.clone(),
            reached: vec![UNREACHED; relaxed.tests.len()],
            sides: vec![Side::Unknown; relaxed.tests.len()],
            touches: 0,
            relaxed,
            costs,
            counted,
            landmarks,
            known,
            firsts,
            unvisited,
            queue,
            lists,
        })
    }

    pub fn bytes(&self) -> usize {
        4 * self.landmarks.items() + 16 * self.landmarks.len() + 4 * self.firsts.len() + 8 * self.found.len()
    }

    /// Returns how much of the last estimate is for landmarks that this operator ends.
    pub fn counted_for(&self, operator: usize) -> u32 {
        self.costs[operator] - self.left[operator]
    }

    /// Returns the estimate for a node. `None` proves that it cannot be won.
    pub fn estimate(
        &mut self,
        transition: &TransitionFunction,
        registry: &StateRegistry,
        node: NodeId,
        effort: &mut usize,
    ) -> Option<u32> {
        self.firsts.resize(registry.len(), UNSEEN);
        let (mut total, first, state) = (self.inherit(registry, node), self.found.len(), registry.state(node));
        if self.firsts[node as usize] == UNSEEN {
            self.explore(&|var| transition.get(state, var));
            while !matches!(self.reached[GOAL as usize], 0 | UNREACHED) {
                total += self.cut();
            }
            self.firsts[node as usize] = if self.found.len() > first { first as u32 } else { 0 };
            self.found.extend((self.found.len() > first).then_some(END));
            *effort += std::mem::take(&mut self.touches) / 4;
            return (self.reached[GOAL as usize] == 0).then_some(total);
        }
        Some(total)
    }

    /// Counts the landmarks that are known for the node.
    fn inherit(&mut self, registry: &StateRegistry, node: NodeId) -> u32 {
        self.counted.drain(..).for_each(|operator| self.left[operator as usize] = self.costs[operator as usize]);
        self.estimates += 1;
        let (mut total, mut ancestor) = (0, Some(node));
        while let Some(node) = ancestor {
            let own = self.found.get(self.firsts[node as usize] as usize..).unwrap_or_default();
            for &(landmark, cost) in own.iter().take_while(|entry| **entry != END) {
                let operators = &self.landmarks[landmark as usize];
                self.touches += 2 + operators.len();
                if operators.iter().all(|&operator| self.taken_for[operator as usize] != self.estimates) {
                    operators.iter().for_each(|&operator| self.left[operator as usize] -= cost);
                    self.counted.extend(operators);
                    total += cost;
                }
            }
            self.touches += 4;
            ancestor = registry.origin(node).map(|(parent, operator)| {
                self.taken_for[operator] = self.estimates;
                parent
            });
        }
        total
    }

    fn explore(&mut self, value: &impl Fn(Var) -> i32) {
        let Self { relaxed, rules, reached, queue, left, touches, .. } = self;
        rules.copy_from_slice(&self.unvisited);
        reached.fill(UNREACHED);
        relaxed.each_true(value, |proposition| offer(reached, queue, &[proposition], 0));
        *touches += rules.len() / 2;
        while let Some((cost, proposition)) = queue.pop() {
            if u64::from(reached[proposition as usize]) < cost {
                continue;
            }
            let needing = &relaxed.needed_by[proposition as usize];
            *touches += 8 + needing.len();
            for &number in needing {
                let rule = &mut rules[number as usize];
                rule.waiting -= 1;
                if rule.waiting == 0 {
                    (rule.supporter, rule.base) = (proposition, cost as u32);
                    *touches += 4;
                    offer(reached, queue, &relaxed.adds[number as usize], rule.base + left[rule.owner as usize]);
                }
            }
        }
    }

    /// Finds one more landmark, takes its cost from its operators, and returns that cost.
    fn cut(&mut self) -> u32 {
        let [mut marked, mut operators, mut trail] = std::mem::take(&mut self.lists);
        marked.push(GOAL);
        self.sides[GOAL as usize] = Side::Goal;
        let mut next = 0;
        // For now `operators` holds the rules that lead to the goal's side at some cost.
        while let Some(&proposition) = marked.get(next) {
            self.touches += 2 * self.relaxed.added_by[proposition as usize].len();
            for &number in &self.relaxed.added_by[proposition as usize] {
                let Rule { waiting: 0, supporter, owner, .. } = self.rules[number as usize] else { continue };
                if self.left[owner as usize] > 0 {
                    operators.push(number);
                } else if std::mem::replace(&mut self.sides[supporter as usize], Side::Goal) != Side::Goal {
                    marked.push(supporter);
                }
            }
            next += 1;
        }
        operators.retain_mut(|number| {
            let Rule { supporter, owner, .. } = self.rules[*number as usize];
            *number = owner;
            self.is_before(supporter, &mut marked, &mut trail)
        });
        marked.drain(..).for_each(|proposition| self.sides[proposition as usize] = Side::Unknown);
        operators.sort_unstable();
        operators.dedup();
        let cost =
            operators.iter().map(|&operator| self.left[operator as usize]).min().expect("the goal costs something");
        operators.iter().for_each(|&operator| self.left[operator as usize] -= cost);
        self.counted.extend(&operators);
        let landmark = self.keep(&operators);
        self.found.push((landmark, cost));
        self.cheapen(&operators);
        operators.clear();
        self.lists = [marked, operators, trail];
        cost
    }

    /// Returns whether supporters lead from the state to a proposition without passing the goal's side. All on that
    /// side cost at least what the goal does, so the search back from it ends at anything cheaper.
    fn is_before(&mut self, proposition: u32, marked: &mut Vec<u32>, trail: &mut Vec<u32>) -> bool {
        let limit = self.reached[GOAL as usize];
        match self.sides[proposition as usize] {
            Side::Unknown if self.reached[proposition as usize] >= limit => {}
            side => return matches!(side, Side::Unknown | Side::Before),
        }
        trail.clear();
        trail.push(proposition);
        self.sides[proposition as usize] = Side::Beyond;
        let mut next = 0;
        while let Some(&later) = trail.get(next) {
            for &number in &self.relaxed.added_by[later as usize] {
                self.touches += 2;
                let Rule { waiting: 0, supporter, base, .. } = self.rules[number as usize] else { continue };
                if base < limit || self.sides[supporter as usize] == Side::Before {
                    trail.iter().for_each(|&met| self.sides[met as usize] = Side::Unknown);
                    self.sides[proposition as usize] = Side::Before;
                    marked.push(proposition);
                    return true;
                }
                if self.sides[supporter as usize] == Side::Unknown {
                    self.sides[supporter as usize] = Side::Beyond;
                    trail.push(supporter);
                }
            }
            next += 1;
        }
        marked.append(trail);
        false
    }

    fn keep(&mut self, operators: &[u32]) -> u32 {
        let Self { landmarks, known, .. } = self;
        let hash = FxBuildHasher.hash_one(operators);
        known.find(hash, |&one| landmarks[one as usize] == *operators).copied().unwrap_or_else(|| {
            let number = landmarks.len() as u32;
            known.insert_unique(hash, number, |&one| FxBuildHasher.hash_one(&landmarks[one as usize]));
            landmarks.push(operators.iter().copied());
            number
        })
    }

    /// Brings h-max up to date, once `operators` have become cheaper.
    fn cheapen(&mut self, operators: &[u32]) {
        let Self { relaxed, rules, reached, queue, left, touches, rules_of, .. } = self;
        for &number in operators.iter().flat_map(|&operator| &rules_of[operator as usize]) {
            let Rule { waiting: 0, base, owner, .. } = rules[number as usize] else { continue };
            *touches += 12;
            offer(reached, queue, &relaxed.adds[number as usize], base + left[owner as usize]);
        }
        while let Some((cost, proposition)) = queue.pop() {
            if u64::from(reached[proposition as usize]) < cost {
                continue;
            }
            *touches += 8 + relaxed.needed_by[proposition as usize].len();
            for &number in &relaxed.needed_by[proposition as usize] {
                let rule = &mut rules[number as usize];
                if rule.supporter != proposition {
                    continue;
                }
                rule.base = cost as u32;
                for &need in &relaxed.needs[number as usize] {
                    if reached[need as usize] > rule.base {
                        (rule.supporter, rule.base) = (need, reached[need as usize]);
                    }
                }
                *touches += 8;
                offer(reached, queue, &relaxed.adds[number as usize], rule.base + left[rule.owner as usize]);
            }
        }
    }
}

#[inline]
fn offer(reached: &mut [u32], queue: &mut BucketQueue, propositions: &[u32], cost: u32) {
    for &proposition in propositions {
        if cost < reached[proposition as usize] {
            reached[proposition as usize] = cost;
            queue.push(cost.into(), proposition);
        }
    }
}
