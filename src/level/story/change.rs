//! Finds what differs between two states.

use std::collections::BTreeSet;

use crate::base::name::EntityId;
use crate::level::rules::{Atom, Place, Rules, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Moved { what: EntityId, from: Place, to: Place },
    Fact { atom: Atom, holds: bool },
    Number { atom: Atom, from: i32, to: i32 },
}

impl Change {
    pub fn undo(&self, rules: &Rules, state: &mut State) {
        match self {
            Change::Moved { what, from, .. } => state.places[what.index()] = *from,
            Change::Fact { atom, holds } => state.set(rules, atom.clone(), i64::from(!holds)),
            Change::Number { atom, from, .. } => state.set(rules, atom.clone(), i64::from(*from)),
        }
    }

    /// Returns whom or what the change is about.
    pub fn subject(&self) -> EntityId {
        match self {
            Change::Moved { what, .. } => *what,
            Change::Fact { atom, .. } | Change::Number { atom, .. } => atom.entities[0],
        }
    }
}

pub(crate) fn between(rules: &Rules, before: &State, after: &State) -> Vec<Change> {
    let places = (0..).map(EntityId).zip(before.places.iter().zip(&after.places));
    let moves =
        places.filter(|(_, (from, to))| from != to).map(|(what, (&from, &to))| Change::Moved { what, from, to });
    let atoms: BTreeSet<&Atom> = before.values.keys().chain(after.values.keys()).collect();
    // A fact that says where something is has been told as a move, and so has a thing's being counted.
    let atoms = atoms.into_iter().filter(|atom| rules.placed_by(atom).is_none() && !rules.is_collected(atom.relation));
    let values = atoms.filter_map(|atom| {
        let (from, to) = (before.value(rules, atom), after.value(rules, atom));
        (from != to).then(|| match rules.relation(atom.relation).range {
            Some(_) => Change::Number { atom: atom.clone(), from, to },
            None => Change::Fact { atom: atom.clone(), holds: to != 0 },
        })
    });
    moves.chain(values).collect()
}
