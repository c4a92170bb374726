//! The delete relaxation of a task, as a graph of ANDs and ORs in which a test, once true, stays true.
//! Reactions may fire or not, and `fail` is ignored, so whatever real play reaches is reached here at no greater cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Effect, Formula, Task, Test, Update, Var};

const UNREACHED: u64 = u64::MAX;

/// How the costs of things that are all needed come together.
#[derive(Clone, Copy)]
pub(crate) enum Combine {
    Max,
    Sum,
}

#[derive(Default)]
struct Node {
    /// How many of its inputs it waits for: all, or one.
    wanted: u32,
    is_all: bool,
    inputs: Vec<usize>,
    outputs: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Visit {
    waiting: u32,
    cost: u64,
    /// The input that completed it.
    supporter: usize,
}

/// Its first nodes are the operators, then the reactions, the clock and the goal.
pub(crate) struct Relaxation {
    nodes: Vec<Node>,
    operators: usize,
    goal: usize,
    tests: Vec<(Test, usize)>,
    test_nodes: FxHashMap<Test, usize>,
    unconditional: Vec<usize>,
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Relaxation {
    pub fn new(task: &Task) -> Self {
        let operators = task.operators.len();
        let clock = operators + task.reactions.len();
        let mut graph = Self {
            nodes: (0..clock + 2).map(|node| Node { is_all: node != clock, ..Node::default() }).collect(),
            operators,
            goal: clock + 1,
            tests: Vec::new(),
            test_nodes: FxHashMap::default(),
            unconditional: Vec::new(),
            visits: Vec::new(),
            queue: BinaryHeap::new(),
        };
        let mut writes = FxHashMap::default();
        let rules = task.operators.iter().map(|operator| (&operator.needs, &operator.effects));
        let rules = rules.chain(task.reactions.iter().map(|reaction| (&reaction.when, &reaction.effects)));
        for (node, (needs, effects)) in rules.enumerate() {
            graph.require(node, needs);
            graph.add_effects(node, effects, &mut writes);
        }
        if !task.clock.is_empty() {
            (0..operators).for_each(|operator| graph.link(operator, clock));
            graph.add_effects(clock, &task.clock, &mut writes);
        }
        graph.require(graph.goal, &task.goal);
        let mut tests_of = vec![Vec::new(); task.variables.len()];
        for &(test, node) in &graph.tests {
            test.variables().for_each(|var| tests_of[var].push((test, node)));
        }
        for ((var, update), write) in writes {
            for &(test, node) in &tests_of[var] {
                if update.may_achieve(var, &task.variables[var], test) {
                    graph.link(write, node);
                }
            }
        }
        graph.nodes.iter_mut().for_each(|node| node.wanted = if node.is_all { node.inputs.len() as u32 } else { 1 });
        graph.unconditional = (0..graph.nodes.len()).filter(|&node| graph.nodes[node].wanted == 0).collect();
        graph
    }

    fn add_node(&mut self, is_all: bool) -> usize {
        self.nodes.push(Node { is_all, ..Node::default() });
        self.nodes.len() - 1
    }

    fn link(&mut self, input: usize, output: usize) {
        self.nodes[input].outputs.push(output);
        self.nodes[output].inputs.push(input);
    }

    fn require(&mut self, node: usize, formula: &Formula) {
        for part in formula.conjuncts() {
            let input = self.formula(part);
            self.link(input, node);
        }
    }

    fn formula(&mut self, formula: &Formula) -> usize {
        match formula {
            Formula::Test(test) => self.test_nodes.get(test).copied().unwrap_or_else(|| {
                let node = self.add_node(false);
                self.test_nodes.insert(*test, node);
                self.tests.push((*test, node));
                node
            }),
            Formula::All(parts) | Formula::Any(parts) => {
                let node = self.add_node(matches!(formula, Formula::All(_)));
                for part in parts {
                    let input = self.formula(part);
                    self.link(input, node);
                }
                node
            }
        }
    }

    fn add_effects(&mut self, cause: usize, effects: &[Effect], writes: &mut FxHashMap<(Var, Update), usize>) {
        for effect in effects {
            let mut source = cause;
            if !effect.condition.is(true) {
                source = self.add_node(true);
                self.link(cause, source);
                self.require(source, &effect.condition);
            }
            let write = *writes.entry((effect.var, effect.update)).or_insert_with(|| self.add_node(false));
            self.link(source, write);
        }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The cost of the goal from a state, where `weight` gives that of each operator that may be used.
    /// Unless `to_the_end`, it stops at the goal, and what has not been reached by then is not known.
    pub fn explore(
        &mut self,
        value: &impl Fn(Var) -> i32,
        weight: &impl Fn(usize) -> Option<u64>,
        combine: Combine,
        to_the_end: bool,
    ) -> Option<u64> {
        let Self { nodes, visits, queue, operators, goal, .. } = self;
        visits.clear();
        visits.extend(nodes.iter().map(|node| Visit { waiting: node.wanted, cost: 0, supporter: usize::MAX }));
        queue.clear();
        let complete = |node: usize, visit: &mut Visit, queue: &mut BinaryHeap<_>| {
            visit.waiting = 0;
            match if node < *operators { weight(node) } else { Some(0) } {
                Some(weight) => {
                    visit.cost = visit.cost.saturating_add(weight).min(UNREACHED - 1);
                    queue.push(Reverse((visit.cost, node)));
                }
                None => visit.cost = UNREACHED,
            }
        };
        let holding = self.tests.iter().filter(|(test, _)| test.holds(value)).map(|(_, node)| node);
        holding.chain(&self.unconditional).for_each(|&node| complete(node, &mut visits[node], queue));
        while let Some(Reverse((cost, node))) = queue.pop() {
            if node == *goal && !to_the_end {
                break;
            }
            for &output in &nodes[node].outputs {
                let visit = &mut visits[output];
                if visit.waiting == 0 {
                    continue;
                }
                visit.cost = match combine {
                    Combine::Max => cost,
                    Combine::Sum => visit.cost.saturating_add(cost),
                };
                (visit.waiting, visit.supporter) = (visit.waiting - 1, node);
                if visit.waiting == 0 {
                    complete(output, visit, queue);
                }
            }
        }
        self.is_reached(self.goal).then(|| self.visits[self.goal].cost)
    }

    fn is_reached(&self, node: usize) -> bool {
        self.visits[node].waiting == 0 && self.visits[node].cost != UNREACHED
    }

    pub fn reaches_operator(&self, operator: usize) -> bool {
        self.is_reached(operator)
    }

    pub fn cost_of_operator(&self, operator: usize) -> Option<u64> {
        self.is_reached(operator).then(|| self.visits[operator].cost)
    }

    pub fn reaches_reaction(&self, reaction: usize) -> bool {
        self.is_reached(self.operators + reaction)
    }

    /// Whether the last exploration made `test` true. One that nothing depends on counts as reached.
    pub fn reaches_test(&self, test: Test) -> bool {
        self.test_nodes.get(&test).is_none_or(|&node| self.is_reached(node))
    }

    /// The operators on the cheapest supports of the goal, which the last exploration reached.
    pub fn relaxed_plan(&self) -> Vec<usize> {
        let mut seen = vec![false; self.nodes.len()];
        let (mut open, mut plan) = (vec![self.goal], Vec::new());
        while let Some(node) = open.pop() {
            if std::mem::replace(&mut seen[node], true) {
                continue;
            }
            plan.extend((node < self.operators).then_some(node));
            let supporter = self.visits[node].supporter;
            if self.nodes[node].is_all {
                open.extend(&self.nodes[node].inputs);
            } else if supporter != usize::MAX {
                open.push(supporter);
            }
        }
        plan
    }
}
