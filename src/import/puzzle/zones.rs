//! Groups rooms into zones, which passages of some sort hold together.

use std::collections::BTreeMap;

use super::Puzzle;
use crate::import::plan::passages::Passage;
use crate::import::plan::{Plan, find_root};

impl Puzzle {
    /// Returns the zone of each room. Only the passages that `joins` accepts keep a zone together.
    pub(super) fn zones(&self, plan: &Plan, joins: impl Fn(&Passage) -> bool) -> Vec<usize> {
        let mut parents = Vec::from_iter(0..plan.rooms.len());
        for passage in self.passages.iter().filter(|passage| joins(passage)) {
            let roots = passage.ends.map(|room| find_root(&mut parents, room));
            parents[roots[0]] = roots[1];
        }
        (0..parents.len()).map(|room| find_root(&mut parents, room)).collect()
    }

    /// Leaves each lock with the causes that lie just before it, as the hero comes from the start.
    pub(super) fn keep_causes_near(&mut self, plan: &Plan) {
        let zones = self.zones(plan, |passage| !passage.is_one_way && passage.piece.is_none());
        let (distances, mut nearer) = (self.distances(plan, |passage| passage.piece.is_some()), BTreeMap::new());
        for passage @ &Passage { ends: [one, other], .. } in &self.passages {
            let room = if distances[other] < distances[one] && !passage.is_one_way { other } else { one };
            self.locks_of(passage).for_each(|lock| _ = nearer.entry(lock).or_insert(room));
        }
        let of_pieces = Vec::from_iter(self.pieces.iter().map(|piece| piece.room.map(|room| zones[room])));
        for (index, lock) in self.pieces.iter_mut().enumerate() {
            let zone = nearer.get(&index).map(|&room| zones[room]).or(of_pieces[index]);
            [&mut lock.causes, &mut lock.closers]
                .into_iter()
                .for_each(|own| own.retain(|&cause| of_pieces[cause] == zone));
        }
    }
}
