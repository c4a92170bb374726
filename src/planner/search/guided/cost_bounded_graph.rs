//! The states and steps of all the plans within a cost, and the smallest sets of moves among those plans.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::level::rules::Outcome;
use crate::planner::search::moves::is_subset;
use crate::planner::search::state_registry::{NodeId, ROOT, StateRegistry};
use crate::planner::search::{Budget, Halt, MoveSet, Route};
use crate::planner::task::{Lists, StateSpace};

const WON: u32 = 0;
const UNREACHED: u64 = u64::MAX;
const NO_MOVE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Edge {
    operator: u32,
    /// This state is at the other end of the edge.
    state: u32,
}

pub(crate) struct CostBoundedGraph<'a> {
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    max_cost: u64,
    start: u32,
    /// Each state has its edges, in the order of their operators.
    edges: Lists<Edge>,
    /// For each state, this holds the weight of the best way on.
    to_go: Vec<u64>,
}

/// The moves that the graph has, numbered anew to keep their sets short.
struct Moves {
    /// Each operator has the number of its move here, and `members` maps those numbers back.
    numbers: Vec<u32>,
    members: Vec<usize>,
    words: usize,
}

impl Moves {
    fn add(&self, operator: u32, set: &mut [u64]) {
        let number = self.numbers[operator as usize];
        if number != NO_MOVE {
            set[number as usize / 64] |= 1 << (number % 64);
        }
    }
}

impl<'a> CostBoundedGraph<'a> {
    /// `registry` has expanded every state of those plans, unless play is over at the start.
    pub(super) fn new(
        space: &'a StateSpace<'a>,
        budget: &'a Budget<'a>,
        registry: Option<&StateRegistry>,
        max_cost: u64,
    ) -> Result<Self, Halt> {
        // State 1 is the start if play goes on there, and each later one is the node before its number.
        let (mut edges, count) = (Lists::default(), registry.map_or(0, StateRegistry::len));
        let start = if space.start().1 == Outcome::Won { WON } else { ROOT + 1 };
        let (mut applicable, mut next, mut scratch) =
            (Vec::new(), vec![0; space.transition.words], vec![0; space.transition.words]);
        edges.push([]);
        for (registry, node) in
            registry.into_iter().flat_map(|registry| (0..count as NodeId).map(move |node| (registry, node)))
        {
            let mut own = Vec::new();
            if registry.is_closed(node) {
                space.applicable(registry.state(node), &mut applicable);
                budget.spend(4 + 4 * applicable.len() + space.lookups() / 4 + space.effort_of(&applicable))?;
                for &operator in &applicable {
                    next.copy_from_slice(registry.state(node));
                    let state = match space.take(operator, &mut next, &mut scratch)? {
                        Outcome::Won => Some(WON),
                        Outcome::GameOver => None,
                        Outcome::Playing => registry
                            .find(&next)
                            .filter(|&other| other != node && registry.is_closed(other))
                            .map(|other| other + 1),
                    };
                    own.extend(state.map(|state| Edge { operator: operator as u32, state }));
                }
            }
            edges.push(own);
            budget.hold(24 * (edges.items() + edges.len()))?;
        }
        edges.push([]);
        let mut graph = Self { space, budget, max_cost, start, edges, to_go: Vec::new() };
        graph.measure();
        let so_far = |state: usize| {
            registry.filter(|_| (1..=count).contains(&state)).map_or(0, |registry| registry.cost(state as NodeId - 1))
        };
        let mut within = Lists::default();
        for (state, own) in graph.edges.iter().enumerate() {
            within.push(own.iter().copied().filter(|&edge| graph.cost_after(so_far(state).into(), edge).is_some()));
        }
        Ok(Self { edges: within, ..graph })
    }

    fn reversed(&self) -> Lists<Edge> {
        let pairs = (0..)
            .zip(self.edges.iter())
            .flat_map(|(state, own)| own.iter().map(move |edge| (edge.state as usize, Edge { state, ..*edge })));
        Lists::grouped(self.edges.len(), pairs)
    }

    fn measure(&mut self) {
        let (sources, mut open) = (self.reversed(), BinaryHeap::from([Reverse((0, WON))]));
        self.to_go = vec![UNREACHED; self.edges.len()];
        self.to_go[WON as usize] = 0;
        while let Some(Reverse((weight, state))) = open.pop() {
            for edge in if self.to_go[state as usize] == weight { &sources[state as usize] } else { &[] } {
                let further = weight.saturating_add(self.space.weights[edge.operator as usize]);
                if further < self.to_go[edge.state as usize] {
                    self.to_go[edge.state as usize] = further;
                    open.push(Reverse((further, edge.state)));
                }
            }
        }
    }

    /// Returns the cost after `edge`, or `None` if no plan that goes on so is cheap enough.
    fn cost_after(&self, cost: u64, edge: Edge) -> Option<u64> {
        let (cost, rest) =
            (cost + u64::from(self.space.task.operators[edge.operator as usize].cost), self.to_go[edge.state as usize]);
        (rest != UNREACHED && cost + self.space.cost(rest) <= self.max_cost).then_some(cost)
    }

    /// Returns the route that every engine gives.
    pub fn best_route(&self) -> Option<Route> {
        let (mut state, mut operators) = (self.start as usize, Vec::new());
        while state != WON as usize {
            let weight = |edge: &Edge| {
                self.to_go[edge.state as usize].saturating_add(self.space.weights[edge.operator as usize])
            };
            let edge = self.edges[state].iter().find(|edge| weight(edge) == self.to_go[state])?;
            operators.push(edge.operator as usize);
            state = edge.state as usize;
        }
        Some(Route::new(self.space, operators))
    }

    fn moves(&self) -> Moves {
        let (mut numbers, mut members) = (vec![NO_MOVE; self.space.move_of.len()], Vec::new());
        for operator in self.edges.iter().flatten().map(|edge| edge.operator as usize) {
            if let Some(member) = self.space.move_of[operator].filter(|_| numbers[operator] == NO_MOVE) {
                numbers[operator] = members.len() as u32;
                members.push(member);
            }
        }
        Moves { numbers, words: members.len() / 64 + 1, members }
    }

    /// Returns, for each state in turn, the set of the moves that every path from it to the goal has.
    fn owed(&self, moves: &Moves) -> Result<Vec<u64>, Halt> {
        let (words, sources) = (moves.words, self.reversed());
        self.budget.hold(self.edges.len() * words * 8)?;
        let (mut owed, mut set) = (vec![u64::MAX; self.edges.len() * words], vec![0; words]);
        owed[..words].fill(0);
        // The states nearest to the goal go first, and so most need only one turn.
        let (mut open, mut is_open) = (BinaryHeap::from([Reverse((0, WON))]), vec![false; self.edges.len()]);
        while let Some(Reverse((_, state))) = open.pop() {
            is_open[state as usize] = false;
            self.budget.spend(4 + sources[state as usize].len() * (1 + words / 4))?;
            for edge in &sources[state as usize] {
                set.copy_from_slice(&owed[state as usize * words..][..words]);
                moves.add(edge.operator, &mut set);
                let own = &mut owed[edge.state as usize * words..][..words];
                let is_first = own.iter().all(|word| *word == u64::MAX);
                if is_first || !is_subset(own, &set) {
                    own.iter_mut().zip(&set).for_each(|(word, other)| *word &= other);
                    let is_new = !std::mem::replace(&mut is_open[edge.state as usize], true);
                    open.extend(is_new.then_some(Reverse((self.to_go[edge.state as usize], edge.state))));
                }
            }
        }
        Ok(owed)
    }

    /// Hands on each set of moves that wins within the cost, and has no subset that does.
    ///
    /// A path counts as already having the moves that it cannot avoid later. That makes most paths hold a known
    /// solution early, or match another. The smallest sets go first, so one that wins is minimal.
    pub fn each_solution(&self, found: &mut dyn FnMut(MoveSet) -> Result<(), Halt>) -> Result<(), Halt> {
        if self.to_go[self.start as usize] == UNREACHED {
            return Ok(());
        }
        let moves = self.moves();
        let (words, owed) = (moves.words, self.owed(&moves)?);
        let size = |set: &[u64]| set.iter().map(|word| word.count_ones()).sum::<u32>();
        // Each state has the paths that have been followed from it, each as its cost and then its set.
        let (mut followed, mut solutions): (Vec<Vec<u64>>, Vec<u64>) = (vec![Vec::new(); self.edges.len()], Vec::new());
        let mut sets = owed[self.start as usize * words..][..words].to_vec();
        let (mut open, mut set, mut held) =
            (BinaryHeap::from([Reverse((size(&sets), 0, self.start, 0))]), sets.clone(), 0);
        let is_outdone = |ways: &[u64], cost: u64, set: &[u64]| {
            ways.chunks_exact(1 + words).any(|way| way[0] <= cost && is_subset(&way[1..], set))
        };
        while let Some(Reverse((_, cost, state, first))) = open.pop() {
            set.copy_from_slice(&sets[first..first + words]);
            self.budget.spend(8 + (solutions.len() + followed[state as usize].len()) / 8)?;
            if is_outdone(&followed[state as usize], cost, &set)
                || solutions.chunks_exact(words).any(|known| is_subset(known, &set))
            {
                continue;
            }
            if state == WON {
                solutions.extend(&set);
                let members =
                    moves.members.iter().enumerate().filter(|(number, _)| set[number / 64] >> (number % 64) & 1 == 1);
                found(MoveSet::of(self.space, members.map(|(_, member)| *member)))?;
                continue;
            }
            followed[state as usize].extend([cost].iter().chain(&set));
            for &edge in &self.edges[state as usize] {
                let Some(cost) = self.cost_after(cost, edge) else { continue };
                let end = sets.len();
                sets.extend(set.iter().zip(&owed[edge.state as usize * words..]).map(|(own, owed)| own | owed));
                moves.add(edge.operator, &mut sets[end..]);
                let (is_kept, is_same) =
                    (!is_outdone(&followed[edge.state as usize], cost, &sets[end..]), sets[end..] == set);
                open.extend(
                    is_kept.then(|| Reverse((size(&sets[end..]), cost, edge.state, if is_same { first } else { end }))),
                );
                sets.truncate(if is_kept && !is_same { end + words } else { end });
            }
            held += 16 * (1 + words);
            self.budget.hold(held + 8 * (sets.len() + owed.len()) + 32 * open.len())?;
        }
        Ok(())
    }
}
