//! Finds the solutions in the order of their cost, by A* over labels: a state with the set of moves made so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, OVER, StateId, StateMap, WON};
use super::heuristics::{BLIND_STATES, Heuristic};
use super::moves::is_subset;
use super::{Explorer, Halt, MoveSet, Ranking};

const DEAD_END: u64 = u64::MAX;

#[derive(Clone, Copy)]
struct Label {
    /// This says where its moves start in `Labels::sets`.
    set: usize,
    weight: u64,
    /// This is the label settled before it at the same state.
    previous: Option<u32>,
}

struct Labels {
    words: usize,
    sets: Vec<u64>,
    settled: Vec<Label>,
    /// For each state, this holds its latest settled label.
    latest: StateMap,
    estimates: StateMap,
    /// An entry is a bound on the whole plan's weight, and then the label's weight, set and state.
    open: BinaryHeap<Reverse<(u64, u64, usize, StateId)>>,
}

impl Labels {
    fn set(&self, set: usize) -> &[u64] {
        &self.sets[set..set + self.words]
    }

    /// Returns whether the state has been reached as cheaply with no other moves. Adds the labels compared to `effort`.
    fn is_dominated(&self, state: StateId, set: usize, weight: u64, effort: &mut usize) -> bool {
        let latest = self.latest.get(state).map(|index| &self.settled[index as usize]);
        std::iter::successors(latest, |label| label.previous.map(|index| &self.settled[index as usize])).any(|label| {
            *effort += 1;
            label.weight <= weight && is_subset(self.set(label.set), self.set(set))
        })
    }

    fn bytes(&self) -> usize {
        self.sets.len() * 8 + (self.settled.len() + self.open.len()) * 40
    }
}

impl Explorer<'_> {
    /// Ranks the solutions among plans that weigh at most `bound`. Returns whether it has seen all of them.
    pub fn solutions(&mut self, bound: u64, ranking: &mut Ranking) -> Result<bool, Halt> {
        let (none, every) = (MoveSet::of(self.space, []), MoveSet::every(self.space));
        if self.graph.root == WON && !ranking.has_any() {
            self.add_solution_within(none.clone(), bound, ranking)?;
        }
        let mut labels = Labels {
            words: none.words().len(),
            sets: none.words().to_vec(),
            settled: Vec::new(),
            latest: StateMap::default(),
            estimates: StateMap::default(),
            open: BinaryHeap::from([Reverse((0, 0, 0, self.graph.root))]),
        };
        while let Some(Reverse((total, weight, set, state))) = labels.open.pop() {
            ranking.release_below(self.space.cost(total))?;
            if ranking.is_satisfied() {
                return Ok(false);
            }
            let mut effort = 16 * ranking.known.len();
            let holds_a_solution = ranking.known.iter().any(|known| is_subset(known.words(), labels.set(set)));
            if !holds_a_solution && !labels.is_dominated(state, set, weight, &mut effort) {
                let label = Label { set, weight, previous: labels.latest.get(state).map(|index| index as u32) };
                labels.latest.set(state, labels.settled.len() as u64);
                labels.settled.push(label);
                for index in self.graph.expand(state)? {
                    let edge = self.graph.edges[index];
                    let Some(next) = self.follow(&mut labels, label, edge, bound, &mut effort) else { continue };
                    if edge.target == WON {
                        self.add_solution_within(MoveSet::from_words(labels.set(next.set)), bound, ranking)?;
                        continue;
                    }
                    let rest = self.cached_estimate(&mut labels, edge, &every)?;
                    let total = total.max(next.weight.saturating_add(rest));
                    if rest != DEAD_END && total <= bound {
                        labels.open.push(Reverse((total, next.weight, next.set, edge.target)));
                    }
                }
                self.graph.held_elsewhere = labels.bytes();
                self.graph.check_memory()?;
            }
            self.budget.spend(12 + effort / 8)?;
        }
        Ok(true)
    }

    /// Returns the label that an edge leads to, unless it is of no use.
    fn follow(&self, labels: &mut Labels, from: Label, edge: Edge, bound: u64, effort: &mut usize) -> Option<Label> {
        let weight = from.weight.saturating_add(self.space.weights[edge.operator()]);
        if edge.target == OVER || weight > bound {
            return None;
        }
        let (mut set, end) = (from.set, labels.sets.len());
        if let Some(member) = self.space.move_of[edge.operator()] {
            labels.sets.extend_from_within(set..set + labels.words);
            labels.sets[end + member / 64] |= 1 << (member % 64);
            set = end;
        }
        if labels.is_dominated(edge.target, set, weight, effort) {
            labels.sets.truncate(end);
            return None;
        }
        Some(Label { set, weight, previous: None })
    }

    fn cached_estimate(&mut self, labels: &mut Labels, edge: Edge, every: &MoveSet) -> Result<u64, Halt> {
        if let Some(known) = labels.estimates.get(edge.target) {
            return Ok(known);
        }
        if labels.settled.len() < BLIND_STATES || self.space.move_of[edge.operator()].is_none() {
            return Ok(0);
        }
        let estimate = self.estimate(Heuristic::Max, edge.target, every)?.unwrap_or(DEAD_END);
        labels.estimates.set(edge.target, estimate);
        Ok(estimate)
    }

    /// Drops from winning `moves` all that can be dropped, and ranks what is left, unless they hold a known solution.
    pub fn add_solution_within(&mut self, mut moves: MoveSet, bound: u64, ranking: &mut Ranking) -> Result<(), Halt> {
        self.budget.spend(2 * ranking.known.len())?;
        if ranking.known.iter().any(|known| is_subset(known.words(), moves.words())) {
            return Ok(());
        }
        for member in Vec::from_iter(moves.members()) {
            if !moves.contains(member) {
                continue;
            }
            moves.remove(member);
            let route = match self.estimate(Heuristic::Add, self.graph.root, &moves)? {
                None => None,
                Some(_) if bound == u64::MAX => self.any_route(&moves)?,
                Some(_) => self.cheapest(&moves, bound)?,
            };
            match route {
                Some(route) => moves = MoveSet::used_by(self.space, &route.operators),
                None => moves.insert(member),
            }
        }
        if let Some(route) = self.cheapest(&moves, bound)? {
            ranking.add(moves, route)?;
        }
        Ok(())
    }
}
