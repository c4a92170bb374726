//! What can be seen from where.

use super::World;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Entity, Place};

/// Things can hold each other in a ring.
const MAX_NESTING: usize = 16;

/// How things really stand in a run.
#[derive(Clone)]
pub(crate) struct Truth {
    pub state: Vec<u64>,
    /// Whoever moves something in `state` works this out again.
    pub sight: Sight,
}

/// Where each entity can be seen.
#[derive(Clone)]
pub(crate) struct Sight(Vec<Seen>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seen {
    In(EntityId),
    /// The entity is in this room, inside something that hides it.
    ShutIn(EntityId),
    /// The entity is a door between these rooms.
    Between([EntityId; 2]),
    /// The entity has no place, as the weather has none.
    Everywhere,
    Nowhere,
}

impl Seen {
    pub fn is_from(self, viewer: Seen) -> bool {
        match (self, viewer) {
            (Seen::Everywhere, _) => true,
            (Seen::In(room), Seen::In(here) | Seen::ShutIn(here)) => room == here,
            (Seen::Between(rooms), Seen::In(here) | Seen::ShutIn(here)) => rooms.contains(&here),
            _ => false,
        }
    }

    pub fn room(self) -> Option<EntityId> {
        match self {
            Seen::In(room) | Seen::ShutIn(room) => Some(room),
            _ => None,
        }
    }
}

impl Sight {
    pub fn of(&self, entity: EntityId) -> Seen {
        self.0[entity.index()]
    }

    pub fn shows(&self, entity: EntityId, viewer: EntityId) -> bool {
        entity == viewer || self.of(entity).is_from(self.of(viewer))
    }
}

impl World<'_> {
    pub fn sight(&self, state: &[u64]) -> Sight {
        Sight(self.level.setting.ids().map(|entity| self.seen(state, entity)).collect())
    }

    pub fn seen(&self, state: &[u64], entity: EntityId) -> Seen {
        let rules = self.level.rules;
        match rules.entity(entity) {
            own if own.sort == Sort::Room => Seen::In(entity),
            Entity { door: Some(door), .. } => Seen::Between([rules.doors[*door].from, rules.doors[*door].to]),
            _ => self.seen_at(state, entity, self.place(state, entity)),
        }
    }

    /// Returns how `entity` would be seen if it were at `place`.
    pub fn seen_at(&self, state: &[u64], mut entity: EntityId, mut place: Place) -> Seen {
        let mut is_shut_in = false;
        for _ in 0..MAX_NESTING {
            match place {
                Place::Room(room) => return if is_shut_in { Seen::ShutIn(room) } else { Seen::In(room) },
                Place::HeldBy(holder) => {
                    is_shut_in |= self.objects[holder.index()].is_opaque;
                    (entity, place) = (holder, self.place(state, holder));
                }
                Place::OffStage => {
                    let object = &self.objects[entity.index()];
                    // With no rooms, the whole cast is together.
                    let is_about =
                        if object.character.is_some() { self.distances.is_empty() } else { object.place.is_none() };
                    return if is_about && !is_shut_in { Seen::Everywhere } else { Seen::Nowhere };
                }
            }
        }
        Seen::Nowhere
    }
}
