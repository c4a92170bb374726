//! The answers straight from their definitions: every state, by the interpreter, with no grounding and no heuristic.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::level::rules::{Outcome, Rules, State, Step};

const MAX_STATES: usize = 1500;

pub type Moves = BTreeSet<String>;

pub struct Edge {
    pub from: usize,
    pub step: Step,
    pub to: usize,
    /// These are the reactions that it sets off.
    pub fired: Vec<usize>,
}

pub struct Oracle<'r> {
    rules: &'r Rules,
    pub states: Vec<State>,
    pub outcomes: Vec<Outcome>,
    /// The states are in breadth-first order.
    pub edges: Vec<Edge>,
}

impl<'r> Oracle<'r> {
    /// Returns `None` for a level that is too big, or whose reactions loop.
    pub fn new(rules: &'r Rules) -> Option<Self> {
        Self::starting_in(rules, rules.start().ok()?.settled().clone())
    }

    /// Works as [`Self::new`] does, from a state whose reactions have finished.
    pub fn starting_in(rules: &'r Rules, start: State) -> Option<Self> {
        let mut states = vec![start];
        let mut ids = HashMap::from([(states[0].clone(), 0)]);
        let (steps, mut oracle) =
            (rules.player_steps(), Self { rules, states: Vec::new(), outcomes: Vec::new(), edges: Vec::new() });
        while let Some(state) = states.get(oracle.outcomes.len()).cloned() {
            let (from, outcome) = (oracle.outcomes.len(), rules.outcome(&state));
            oracle.outcomes.push(outcome);
            for step in steps.iter().filter(|step| outcome == Outcome::Playing && rules.allows(&state, step)) {
                let turn = rules.take(&state, step).ok()?;
                let (next, fired) = (turn.settled().clone(), turn.firings.iter().map(|one| one.reaction).collect());
                let to = *ids.entry(next.clone()).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                });
                oracle.edges.push(Edge { from, step: step.clone(), to, fired });
            }
            (states.len() < MAX_STATES).then_some(())?;
        }
        Some(Self { states, ..oracle })
    }

    fn move_of(&self, edge: &Edge) -> Option<String> {
        edge.step.is_move(self.rules).then(|| edge.step.text(self.rules))
    }

    /// Returns the cost of the cheapest win by the edges that `allows`.
    pub fn cheapest(&self, allows: impl Fn(&Edge) -> bool) -> Option<u64> {
        let edges: Vec<&Edge> = self.edges.iter().filter(|edge| allows(edge)).collect();
        let mut costs = vec![None; self.outcomes.len()];
        costs[0] = Some(0);
        loop {
            let before = costs.clone();
            for edge in &edges {
                let cost = costs[edge.from].map(|cost| cost + u64::from(edge.step.cost(self.rules)));
                costs[edge.to] = costs[edge.to].into_iter().chain(cost).min();
            }
            if before == costs {
                return costs
                    .iter()
                    .zip(&self.outcomes)
                    .filter(|(_, end)| **end == Outcome::Won)
                    .filter_map(|(cost, _)| *cost)
                    .min();
            }
        }
    }

    /// Maps the text of each soft-lock to the number of steps in its shortest witness.
    pub fn soft_locks(&self) -> BTreeMap<String, usize> {
        let mut winnable = Vec::from_iter(self.outcomes.iter().map(|outcome| *outcome == Outcome::Won));
        while let Some(edge) = self.edges.iter().rfind(|edge| winnable[edge.to] && !winnable[edge.from]) {
            winnable[edge.from] = true;
        }
        let (mut depths, mut locks) = (BTreeMap::from([(0, 0)]), BTreeMap::new());
        for edge in &self.edges {
            let depth = depths[&edge.from] + 1;
            depths.entry(edge.to).or_insert(depth);
            if winnable[edge.from] && !winnable[edge.to] && self.outcomes[edge.to] == Outcome::Playing {
                locks.entry(edge.step.text(self.rules)).or_insert(depth);
            }
        }
        locks
    }

    /// Returns the cost of the cheapest win that takes an edge which `is_wanted`.
    pub fn cheapest_by_way_of(&self, is_wanted: impl Fn(&Edge) -> bool) -> Option<u64> {
        let count = self.outcomes.len();
        let twice = |edge: &Edge| {
            let to = if is_wanted(edge) { count + edge.to } else { edge.to };
            [(edge.from, to), (count + edge.from, count + edge.to)].map(|(from, to)| Edge {
                from,
                step: edge.step.clone(),
                to,
                fired: Vec::new(),
            })
        };
        let outcomes = [vec![Outcome::Playing; count], self.outcomes.clone()].concat();
        Oracle { rules: self.rules, states: Vec::new(), outcomes, edges: self.edges.iter().flat_map(twice).collect() }
            .cheapest(|_| true)
    }

    /// Returns the solutions, sorted and each with its cost. It tries every set of moves, smallest first, and returns
    /// `None` if there are too many.
    pub fn solutions(&self, most_cost: u64) -> Option<Vec<(u64, Moves)>> {
        let all = Vec::from_iter(BTreeSet::from_iter(self.edges.iter().filter_map(|edge| self.move_of(edge))));
        let bit = |edge: &Edge| self.move_of(edge).map_or(0, |text| 1 << all.binary_search(&text).unwrap());
        (all.len() <= 11).then_some(())?;
        let bits: BTreeMap<&Step, u32> = self.edges.iter().map(|edge| (&edge.step, bit(edge))).collect();
        let mut found: Vec<(u64, u32)> = Vec::new();
        // A subset is a smaller number, so it comes first.
        for set in 0..1_u32 << all.len() {
            if found.iter().all(|(_, known)| known & !set != 0) {
                found.extend(
                    self.cheapest(|edge| bits[&edge.step] & !set == 0)
                        .filter(|&cost| cost <= most_cost)
                        .map(|cost| (cost, set)),
                );
            }
        }
        let members = |set: u32| (0..all.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| all[bit].clone()).collect();
        Some(Vec::from_iter(BTreeSet::from_iter(found.into_iter().map(|(cost, set)| (cost, members(set))))))
    }
}
