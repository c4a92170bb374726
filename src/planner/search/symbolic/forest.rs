//! Sets of states as multi-valued decision diagrams. Every path visits every level, so a node's depth is its level.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::planner::search::{Budget, Halt};

pub(super) type Node = u32;
/// A value, and the set of what may follow it.
pub(super) type Branch = (i32, Node);

pub(super) const EMPTY: Node = 0;
/// This is where every path ends.
pub(super) const END: Node = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Union,
    Intersection,
    Difference,
}

pub(super) struct Forest<'a> {
    budget: &'a Budget<'a>,
    branches: Vec<Branch>,
    /// Node n has the branches from `starts[n]` to `starts[n + 1]`, by rising value.
    starts: Vec<u32>,
    nodes: HashTable<Node>,
    combined: FxHashMap<(Operation, Node, Node), Node>,
    /// These are branches of the nodes that are being built, innermost last.
    pub pending: Vec<Branch>,
    /// So many results are cached, here and by the forest's users.
    remembered: usize,
}

impl<'a> Forest<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        let (branches, nodes, combined, pending) = Default::default();
        Self { budget, branches, starts: vec![0; 3], nodes, combined, pending, remembered: 0 }
    }

    pub fn span(&self, node: Node) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    pub fn branch(&self, index: usize) -> Branch {
        self.branches[index]
    }

    pub fn branches(&self, node: Node) -> &[Branch] {
        &self.branches[self.span(node)]
    }

    pub fn child(&self, node: Node, value: i32) -> Node {
        child_among(self.branches(node), value)
    }

    /// Counts results that a user keeps against the budget.
    pub fn note(&mut self, results: usize) -> Result<(), Halt> {
        self.remembered += results;
        // Looking a result up takes longer with each level of cache that the tables outgrow.
        let outgrown = [1 << 18, 1 << 20, 1 << 22].into_iter().filter(|&size| self.remembered > size).count();
        self.budget.spend((8 + 12 * outgrown) * results)?;
        self.budget.hold(self.branches.len() * 16 + self.starts.len() * 24 + self.remembered * 48)
    }

    /// Makes a node of the pending branches from `base` on, which it takes off.
    pub fn finish(&mut self, base: usize) -> Result<Node, Halt> {
        self.note(1)?;
        self.budget.spend(2 * (self.pending.len() - base))?;
        let Self { branches, starts, nodes, pending, .. } = self;
        if pending.len() == base {
            return Ok(EMPTY);
        }
        let of = |node: &Node| &branches[starts[*node as usize] as usize..starts[*node as usize + 1] as usize];
        let hash = FxBuildHasher.hash_one(&pending[base..]);
        if let Some(&node) = nodes.find(hash, |node| of(node) == &pending[base..]) {
            pending.truncate(base);
            return Ok(node);
        }
        let node = starts.len() as Node - 1;
        nodes.insert_unique(hash, node, |node| FxBuildHasher.hash_one(of(node)));
        branches.extend(pending.drain(base..));
        starts.push(u32::try_from(branches.len()).map_err(|_| Halt::Memory)?);
        Ok(node)
    }

    pub fn node(&mut self, branches: impl IntoIterator<Item = Branch>) -> Result<Node, Halt> {
        let base = self.pending.len();
        self.pending.extend(branches.into_iter().filter(|(_, child)| *child != EMPTY));
        self.finish(base)
    }

    /// Joins `child` to what the pending node at `base` has under `value`. Returns whether that grew.
    pub fn add(&mut self, base: usize, value: i32, child: Node) -> Result<bool, Halt> {
        match self.pending[base..].binary_search_by_key(&value, |branch| branch.0) {
            _ if child == EMPTY => Ok(false),
            Ok(offset) => {
                let old = self.pending[base + offset].1;
                self.pending[base + offset].1 = self.combine(Operation::Union, old, child)?;
                Ok(self.pending[base + offset].1 != old)
            }
            Err(offset) => {
                self.pending.insert(base + offset, (value, child));
                Ok(true)
            }
        }
    }

    pub fn combine(&mut self, operation: Operation, one: Node, other: Node) -> Result<Node, Halt> {
        let (one, other) =
            if operation == Operation::Difference { (one, other) } else { (one.min(other), one.max(other)) };
        match operation {
            Operation::Union if one == EMPTY || one == other => return Ok(other),
            Operation::Intersection if one == EMPTY || one == other => return Ok(one),
            Operation::Difference if one == other => return Ok(EMPTY),
            Operation::Difference if one == EMPTY || other == EMPTY => return Ok(one),
            _ => {}
        }
        if let Some(&known) = self.combined.get(&(operation, one, other)) {
            return Ok(known);
        }
        let (base, mut left, mut right) = (self.pending.len(), self.span(one), self.span(other));
        while let Some(value) =
            [&left, &right].into_iter().filter(|span| !span.is_empty()).map(|span| self.branches[span.start].0).min()
        {
            let [a, b] = [&mut left, &mut right].map(|span| {
                match span.start < span.end && self.branches[span.start].0 == value {
                    true => span.next().map_or(EMPTY, |index| self.branches[index].1),
                    false => EMPTY,
                }
            });
            let child = self.combine(operation, a, b)?;
            self.pending.extend((child != EMPTY).then_some((value, child)));
        }
        let node = self.finish(base)?;
        self.combined.insert((operation, one, other), node);
        Ok(node)
    }
}

pub(super) fn child_among(branches: &[Branch], value: i32) -> Node {
    branches.binary_search_by_key(&value, |branch| branch.0).map_or(EMPTY, |index| branches[index].1)
}
