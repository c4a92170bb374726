//! Projects states that carry which moves are allowed onto the sets of moves alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::forest::{EMPTY, END, Forest, Node, Operation};
use super::order::Level;
use crate::planner::search::{Budget, Halt};

/// Sets of moves, as a diagram with one level for each move. With any set, it holds all larger ones.
pub(super) struct Choices<'f, 'a> {
    forest: &'f mut Forest<'a>,
    /// The moves are in the order of their levels, from the top.
    moves: Vec<usize>,
    root: Node,
}

type Known = FxHashMap<Node, Node>;

impl<'f, 'a> Choices<'f, 'a> {
    /// Returns the sets of moves that `states` has any state for.
    pub fn of(forest: &'f mut Forest<'a>, levels: &[Level], states: Node) -> Result<Self, Halt> {
        let moves =
            levels.iter().filter_map(|level| if let Level::Allowed(member) = level { Some(*member) } else { None });
        Ok(Self { root: project(forest, levels, states, &mut Known::default())?, moves: moves.collect(), forest })
    }

    /// Returns the moves that are in every set.
    pub fn necessary(&self) -> Vec<usize> {
        let mut nodes = FxHashSet::from_iter([self.root]);
        let is_necessary = |_: &usize| {
            let branches = Vec::from_iter(nodes.drain().flat_map(|node| self.forest.branches(node)));
            nodes.extend(branches.iter().map(|branch| branch.1));
            branches.iter().all(|branch| branch.0 == 1)
        };
        self.moves.iter().copied().filter(is_necessary).collect()
    }

    /// Returns the sets from which no move can be dropped.
    pub fn minimal(self, budget: &Budget) -> Result<Vec<Vec<usize>>, Halt> {
        let root = minimal(self.forest, self.root, &mut Known::default())?;
        let (mut sets, mut stack, mut bytes) = (Vec::new(), vec![(root, 0, Vec::new())], 0);
        while let Some((node, depth, members)) = stack.pop() {
            for &(value, child) in self.forest.branches(node) {
                stack.push((child, depth + 1, [&members[..], &self.moves[depth..depth + value as usize]].concat()));
            }
            budget.spend(4)?;
            if node == END {
                bytes += 256 + members.len() * 48;
                budget.hold(bytes)?;
                sets.push(members);
            }
        }
        Ok(sets)
    }
}

fn project(forest: &mut Forest, levels: &[Level], node: Node, known: &mut Known) -> Result<Node, Halt> {
    if let Some(&result) = known.get(&node).or((node <= END).then_some(&node)) {
        return Ok(result);
    }
    let mut branches = forest.branches(node).to_vec();
    for (_, child) in &mut branches {
        *child = project(forest, &levels[1..], *child, known)?;
    }
    let result = match levels[0] {
        Level::Allowed(_) => forest.node(branches)?,
        _ => branches.into_iter().try_fold(EMPTY, |all, (_, child)| forest.combine(Operation::Union, all, child))?,
    };
    known.insert(node, result);
    Ok(result)
}

fn minimal(forest: &mut Forest, node: Node, known: &mut Known) -> Result<Node, Halt> {
    if let Some(&result) = known.get(&node).or((node <= END).then_some(&node)) {
        return Ok(result);
    }
    let [without, with] = [0, 1].map(|value| forest.child(node, value));
    let (least_without, least_with) = (minimal(forest, without, known)?, minimal(forest, with, known)?);
    let needing_it = forest.combine(Operation::Difference, least_with, without)?;
    let result = forest.node([(0, least_without), (1, needing_it)])?;
    known.insert(node, result);
    Ok(result)
}
