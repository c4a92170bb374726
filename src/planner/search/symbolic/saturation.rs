//! Closes sets of states under the events, forward or backward, by saturation: from the bottom level up, each node is
//! brought to its own fixed point before the one above it is touched.

use rustc_hash::{FxHashMap, FxHashSet};

use super::events::{Chain, Events, NO_LINK};
use super::forest::{EMPTY, END, Forest, Node, Operation, child_among};
use super::paths::admits;
use crate::planner::search::Halt;

pub(super) struct Saturation<'a> {
    pub forest: Forest<'a>,
    pub events: &'a Events,
    fired: FxHashMap<(Node, Chain), Node>,
    /// The key is the set led to, the set to stay within, the chain, and whether the result is closed.
    traced: FxHashMap<(Node, Node, Chain, bool), Node>,
}

impl<'a> Saturation<'a> {
    pub fn new(forest: Forest<'a>, events: &'a Events) -> Self {
        Self { forest, events, fired: FxHashMap::default(), traced: FxHashMap::default() }
    }

    /// Returns all that can be reached from the states that have one of `values` at each level.
    pub fn reachable(&mut self, values: &dyn Fn(usize) -> Vec<i32>) -> Result<Node, Halt> {
        (0..self.events.levels.len()).rev().try_fold(END, |below, level| {
            let base = self.forest.pending.len();
            self.forest.pending.extend(values(level).into_iter().map(|value| (value, below)));
            self.close(level, base)
        })
    }

    /// Finishes the pending node at `base`, whose children are closed already.
    fn close(&mut self, level: usize, base: usize) -> Result<Node, Halt> {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for link in self.events.starting_at[level].iter().map(|&chain| &self.events.links[chain as usize]) {
                let mut index = base;
                while let Some(&(value, child)) = self.forest.pending.get(index) {
                    if admits(&link.guard, value) {
                        let next = self.fire(level + 1, child, link.next)?;
                        has_grown |= self.forest.add(base, link.shift.of(value), next)?;
                    }
                    index += 1;
                }
            }
        }
        self.forest.finish(base)
    }

    /// Returns the closure of where `chain` leads from a closed set.
    fn fire(&mut self, level: usize, node: Node, chain: Chain) -> Result<Node, Halt> {
        if chain == NO_LINK {
            return Ok(node);
        }
        if let Some(&known) = self.fired.get(&(node, chain)) {
            return Ok(known);
        }
        let (base, link) = (self.forest.pending.len(), &self.events.links[chain as usize]);
        for index in self.forest.span(node) {
            let (value, child) = self.forest.branch(index);
            let (value, next) = match link.level == level {
                true if !admits(&link.guard, value) => continue,
                true => (link.shift.of(value), self.fire(level + 1, child, link.next)?),
                false => (value, self.fire(level + 1, child, chain)?),
            };
            self.forest.add(base, value, next)?;
        }
        let result = self.close(level, base)?;
        self.fired.insert((node, chain), result);
        Ok(result)
    }

    /// Returns the states of `within` that `chain` leads into `target` from.
    pub fn sources(&mut self, target: Node, within: Node, chain: Chain) -> Result<Node, Halt> {
        self.trace(0, target, within, chain, false)
    }

    /// Returns, for each of `chains`, whether it has any [`Self::sources`]. The levels above a chain are walked only
    /// once.
    pub fn have_sources(&mut self, target: Node, within: Node, chains: &[Chain]) -> Result<Vec<bool>, Halt> {
        let mut pairs = vec![FxHashSet::from_iter([(target, within)])];
        for level in 0..self.events.levels.len() {
            let forest = &self.forest;
            let below = |&(target, within): &(Node, Node)| {
                forest.branches(within).iter().map(move |&(value, child)| (forest.child(target, value), child))
            };
            pairs.push(pairs[level].iter().flat_map(below).filter(|pair| pair.0 != EMPTY).collect());
            self.forest.note(pairs[level].len())?;
        }
        let mut has_sources = |&chain: &Chain| {
            let level = self.events.links.get(chain as usize).map_or(0, |link| link.level);
            pairs[level].iter().try_fold(false, |is_so, &(target, within)| {
                Ok(is_so || self.trace(level, target, within, chain, false)? != EMPTY)
            })
        };
        chains.iter().map(&mut has_sources).collect()
    }

    /// Returns the states of `within` from which `target` can be reached, without leaving `within`.
    pub fn leading_to(&mut self, target: Node, within: Node) -> Result<Node, Halt> {
        self.trace(0, target, within, NO_LINK, true)
    }

    fn trace(&mut self, level: usize, target: Node, within: Node, chain: Chain, closes: bool) -> Result<Node, Halt> {
        if target == EMPTY || within == EMPTY || chain == NO_LINK && (!closes || target == within) {
            return self.forest.combine(Operation::Intersection, target, within);
        }
        if let Some(&known) = self.traced.get(&(target, within, chain, closes)) {
            return Ok(known);
        }
        let base = self.forest.pending.len();
        let link = self.events.links.get(chain as usize).filter(|link| link.level == level);
        for index in self.forest.span(within) {
            let (value, child) = self.forest.branch(index);
            let (then, rest) = match link {
                Some(link) if !admits(&link.guard, value) => continue,
                Some(link) => (link.shift.of(value), link.next),
                None => (value, chain),
            };
            let before = self.trace(level + 1, self.forest.child(target, then), child, rest, closes)?;
            self.forest.add(base, value, before)?;
        }
        let mut has_grown = closes;
        while std::mem::take(&mut has_grown) {
            for link in self.events.starting_at[level].iter().map(|&chain| &self.events.links[chain as usize]) {
                for index in self.forest.span(within) {
                    let (value, child) = self.forest.branch(index);
                    if admits(&link.guard, value) {
                        let then = child_among(&self.forest.pending[base..], link.shift.of(value));
                        let before = self.trace(level + 1, then, child, link.next, true)?;
                        has_grown |= self.forest.add(base, value, before)?;
                    }
                }
            }
        }
        let result = self.forest.finish(base)?;
        self.traced.insert((target, within, chain, closes), result);
        Ok(result)
    }
}
