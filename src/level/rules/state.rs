//! Holds the whole state of a level unpacked, which is slow but easy to trust.

use std::collections::BTreeMap;

use super::{RelationId, Rules};
use crate::base::name::EntityId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    OffStage,
    Room(EntityId),
    HeldBy(EntityId),
}

/// An atom is a relation with its subject and objects bound.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Atom {
    pub relation: RelationId,
    pub entities: Vec<EntityId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The places are indexed by entity id.
    pub places: Vec<Place>,
    /// Only values that differ from their starting value are kept, so that equal states compare equal. A true fact is
    /// 1.
    pub values: BTreeMap<Atom, i32>,
}

impl State {
    pub fn place(&self, entity: EntityId) -> Place {
        self.places[entity.index()]
    }

    pub fn room_of(&self, entity: EntityId) -> Option<EntityId> {
        match self.place(entity) {
            Place::Room(room) => Some(room),
            _ => None,
        }
    }

    pub fn value(&self, rules: &Rules, atom: &Atom) -> i32 {
        self.values.get(atom).copied().unwrap_or_else(|| rules.relation(atom.relation).start())
    }

    /// Returns whether the two states differ in more than the records of questions.
    pub fn differs_from(&self, other: &State, rules: &Rules) -> bool {
        let counts = |(atom, _): &(&Atom, &i32)| !rules.relation(atom.relation).is_record;
        self.places != other.places || self.values.iter().filter(counts).ne(other.values.iter().filter(counts))
    }

    /// Sets a value, clamped to its range.
    pub fn set(&mut self, rules: &Rules, atom: Atom, value: i64) {
        let relation = rules.relation(atom.relation);
        match relation.clamp(value) {
            value if value == relation.start() => self.values.remove(&atom),
            value => self.values.insert(atom, value),
        };
    }
}
