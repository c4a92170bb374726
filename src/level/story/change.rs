//! What differs between two states.

use std::collections::BTreeSet;

use crate::base::name::EntityId;
use crate::level::rules::{Atom, Place, Rules, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Moved { what: EntityId, from: Place, to: Place },
    Fact { key: Atom, holds: bool },
    Number { key: Atom, from: i32, to: i32 },
}

impl Change {
    pub fn undo(&self, rules: &Rules, state: &mut State) {
        match self {
            Change::Moved { what, from, .. } => state.places[what.index()] = *from,
            Change::Fact { key, holds } => state.set(rules, key.clone(), i64::from(!holds)),
            Change::Number { key, from, .. } => state.set(rules, key.clone(), i64::from(*from)),
        }
    }

    /// Whom or what the change is about.
    pub fn subject(&self) -> EntityId {
        match self {
            Change::Moved { what, .. } => *what,
            Change::Fact { key, .. } | Change::Number { key, .. } => key.entities[0],
        }
    }
}

pub(crate) fn between(rules: &Rules, before: &State, after: &State) -> Vec<Change> {
    let places = (0..).map(EntityId).zip(before.places.iter().zip(&after.places));
    let moves =
        places.filter(|(_, (from, to))| from != to).map(|(what, (&from, &to))| Change::Moved { what, from, to });
    let keys: BTreeSet<&Atom> = before.values.keys().chain(after.values.keys()).collect();
    // A fact that says where something is has been told as a move, and so has a thing's being counted.
    let keys = keys.into_iter().filter(|key| rules.placed_by(key).is_none() && !rules.is_collected(key.relation));
    let values = keys.filter_map(|key| {
        let (from, to) = (before.value(rules, key), after.value(rules, key));
        (from != to).then(|| match rules.relation(key.relation).range {
            Some(_) => Change::Number { key: key.clone(), from, to },
            None => Change::Fact { key: key.clone(), holds: to != 0 },
        })
    });
    moves.chain(values).collect()
}
