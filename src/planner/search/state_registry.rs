//! Registers the states that one search has met, each with the path that it came by. It keeps no edges, and so is far
//! smaller than a graph. A node never changes: a cheaper path to its state makes a new one.

use hashbrown::HashTable;

use super::Halt;

pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;
/// With more states than this, looking one up takes several times as long.
pub(super) const IN_CACHE: usize = 1 << 16;

const REPLACED: u32 = 1 << 31;
const EXPANDED: u32 = 1 << 30;

pub(super) struct StateRegistry {
    words: usize,
    stride: usize,
    /// Each node has its cost and its parent in one word, then its key, and then its state if that is another.
    records: Vec<u64>,
    /// For each node, this holds the operator that leads to it, and the flags.
    operators: Vec<u32>,
    /// This finds the cheapest node for each key.
    table: HashTable<NodeId>,
}

/// How a state was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub parent: NodeId,
    pub operator: usize,
    pub cost: u32,
}

/// States differ in a few bits anywhere in their words, and a plain product would carry those only upwards.
#[inline]
pub(super) fn hash_state(state: &[u64]) -> u64 {
    state.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

impl StateRegistry {
    /// With `has_keys`, states that share a key count as one.
    pub fn new(words: usize, has_keys: bool) -> Self {
        let (records, operators, table) = Default::default();
        Self { words, stride: 1 + words * (1 + usize::from(has_keys)), records, operators, table }
    }

    pub fn len(&self) -> usize {
        self.operators.len()
    }

    pub fn bytes(&self) -> usize {
        self.records.len() * 8 + self.len() * 4 + self.table.capacity() * 9
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> &[u64] {
        &self.records[(node as usize + 1) * self.stride - self.words..][..self.words]
    }

    #[inline]
    pub fn cost(&self, node: NodeId) -> u32 {
        (self.records[node as usize * self.stride] >> 32) as u32
    }

    /// Returns the node's parent, and the operator from there.
    #[inline]
    pub fn origin(&self, node: NodeId) -> Option<(NodeId, usize)> {
        let operator = self.operators[node as usize] & !(REPLACED | EXPANDED);
        (node != ROOT).then(|| (self.records[node as usize * self.stride] as NodeId, operator as usize))
    }

    /// Returns the operators that lead to `node`, and then `last`.
    pub fn trace_path(&self, node: NodeId, last: usize) -> Vec<usize> {
        let back = std::iter::successors(Some((node, last)), |&(node, _)| self.origin(node));
        let mut operators = Vec::from_iter(back.map(|(_, operator)| operator));
        operators.reverse();
        operators
    }

    #[inline]
    pub fn find(&self, key: &[u64]) -> Option<NodeId> {
        let has_key =
            |node: &NodeId| self.records[*node as usize * self.stride + 1..].iter().zip(key).all(|(a, b)| a == b);
        self.table.find(hash_state(key), has_key).copied()
    }

    /// Adds a node in the place of `old`, which is what `find` returned.
    #[inline]
    pub fn add(&mut self, [key, state]: [&[u64]; 2], arrival: Arrival, old: Option<NodeId>) -> Result<NodeId, Halt> {
        let Self { words, stride, records, operators, table } = self;
        let (node, hash) = (NodeId::try_from(operators.len()).map_err(|_| Halt::Memory)?, hash_state(key));
        records.push(u64::from(arrival.cost) << 32 | u64::from(arrival.parent));
        records.extend(key.iter().copied());
        if *stride > 1 + *words {
            records.extend(state.iter().copied());
        }
        operators.push(arrival.operator as u32);
        if let Some(entry) = old.and_then(|old| table.find_mut(hash, |other| *other == old)) {
            operators[std::mem::replace(entry, node) as usize] |= REPLACED;
        } else {
            table.insert_unique(hash, node, |other| hash_state(&records[*other as usize * *stride + 1..][..*words]));
        }
        Ok(node)
    }

    #[inline]
    pub fn is_replaced(&self, node: NodeId) -> bool {
        self.operators[node as usize] & REPLACED != 0
    }

    pub fn close(&mut self, node: NodeId) {
        self.operators[node as usize] |= EXPANDED;
    }

    /// Returns whether it has been expanded, and is still the cheapest of its state.
    pub fn is_closed(&self, node: NodeId) -> bool {
        self.operators[node as usize] & (REPLACED | EXPANDED) == EXPANDED
    }
}
