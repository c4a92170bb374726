//! An open list of the steps that are still to be tried. Of those with the lowest key, the oldest goes first.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use crate::planner::search::state_registry::NodeId;

/// A node's steps are a range in a list that all the open lists share.
#[derive(Default)]
pub(super) struct OpenList {
    by_key: BTreeMap<[usize; 3], VecDeque<(NodeId, Range<u32>)>>,
    /// The list has so many nodes.
    pub len: usize,
    /// The open list that has had the fewest turns has the next.
    pub turns: i64,
}

impl OpenList {
    pub fn push(&mut self, key: [usize; 3], node: NodeId, steps: Range<u32>) {
        if !steps.is_empty() {
            self.by_key.entry(key).or_default().push_back((node, steps));
            self.len += 1;
        }
    }

    pub fn pop(&mut self) -> Option<(NodeId, u32)> {
        let mut lowest = self.by_key.first_entry()?;
        let (node, steps) = lowest.get_mut().front_mut()?;
        let step = (*node, steps.next()?);
        self.turns += 1;
        self.len -= usize::from(lowest.get_mut().pop_front_if(|(_, steps)| steps.start == steps.end).is_some());
        if lowest.get().is_empty() {
            lowest.remove();
        }
        Some(step)
    }
}
