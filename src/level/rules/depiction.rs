//! A depiction says how a predicate of PDDL shows in pictures. It follows the facts, and no rule ever reads it.

use super::{Atom, Fact, Phrase, Place, Relation, RelationId, Rules, State, Term};
use crate::base::name::{EntityId, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depiction {
    /// `what` is in the room `at`, or is held by it. Parameters count the fact's arguments.
    Place { what: Term, at: Term },
    /// Another relation comes true when this one does, or with `is_opposite`, when this one ceases to be.
    Fact { relation: RelationId, is_opposite: bool },
}

impl Rules {
    /// Returns the entity whose place an atom depicts, and that place.
    pub fn placed_by(&self, atom: &Atom) -> Option<(EntityId, Place)> {
        let Depiction::Place { what, at } = self.relation(atom.relation).depiction? else { return None };
        let [what, at] = [what, at].map(|term| term.resolve(&atom.entities));
        let place = match self.entity(at).sort {
            Sort::Room => Place::Room(at),
            Sort::Character | Sort::Thing => Place::HeldBy(at),
            Sort::Door => return None,
        };
        (what != at && self.entity(what).sort.is_movable()).then_some((what, place))
    }

    /// Returns whether a relation exists only to depict another.
    pub fn is_depiction(&self, shown: RelationId) -> bool {
        self.relations
            .iter()
            .any(|other| matches!(other.depiction, Some(Depiction::Fact { relation, .. }) if relation == shown))
    }

    /// Returns the facts of which any one says that `who` is in `room`.
    pub fn ways_to_be_in(&self, who: EntityId, room: EntityId) -> Vec<Fact> {
        let [who, room] = [who, room].map(Term::Entity);
        if self.semantics.built_in_places {
            return vec![Fact::In { what: who, room }];
        }
        let fact = |(relation, own): (RelationId, &Relation)| {
            let terms = match own.depiction? {
                Depiction::Place { what: Term::Parameter(0), at: Term::Parameter(1) } => vec![who, room],
                Depiction::Place { what: Term::Parameter(1), at: Term::Parameter(0) } => vec![room, who],
                Depiction::Place { what, at: Term::Parameter(0) } if what == who => vec![room],
                _ => return None,
            };
            Some(Fact::Holds(Phrase { relation, terms }))
        };
        (0..).map(RelationId).zip(&self.relations).filter_map(fact).collect()
    }

    /// Updates the depiction of an atom that is about to become true or, unless it `holds`, false.
    pub(super) fn depict(&self, state: &mut State, atom: &Atom, holds: bool) {
        if let Some(Depiction::Fact { relation, is_opposite }) = self.relation(atom.relation).depiction {
            state.set(self, Atom { relation, entities: atom.entities.clone() }, (holds != is_opposite).into());
        }
        match self.placed_by(atom) {
            Some((what, place)) if holds => state.places[what.index()] = place,
            Some((what, place)) if state.place(what) == place => {
                // PDDL lets a thing be in two places at once.
                let mut others =
                    state.values.keys().filter(|other| *other != atom).filter_map(|other| self.placed_by(other));
                let other = others.find(|(other, _)| *other == what);
                state.places[what.index()] = other.map_or(self.entity(what).start, |(_, place)| place);
            }
            _ => {}
        }
    }
}
