//! Proves the facts that follow from others. A state does not hold them: they are proved when they are asked for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Atom, Condition, Parameter, RelationId, Rules, State};
use crate::base::name::EntityId;

/// A derivation is one reason for a relation to hold of its parameters.
#[derive(Clone, Debug)]
pub(crate) struct Derivation {
    pub relation: RelationId,
    pub parameters: Vec<Parameter>,
    pub when: Condition,
}

/// Caches what has been proved or refuted in one state.
#[derive(Default)]
pub(super) struct Proofs {
    known: FxHashMap<Atom, bool>,
    pass: Option<Pass>,
}

/// A pass is one try at a proof, in which a fact that is met again counts as false.
struct Pass {
    stratum: Option<u32>,
    met: FxHashSet<Atom>,
    has_proved_any: bool,
}

impl Rules {
    /// Returns the derivations that may give `atom`, each with its binding.
    pub fn derivations_of<'r>(&'r self, atom: &Atom) -> impl Iterator<Item = (&'r Condition, Vec<EntityId>)> {
        let fits = move |one: &&Derivation| {
            let mut pairs = one.parameters.iter().zip(&atom.entities);
            one.relation == atom.relation
                && pairs.all(|(slot, entity)| slot.domain.members.binary_search(entity).is_ok())
        };
        self.derivations.iter().filter(fits).map(|one| (&one.when, atom.entities[..one.parameters.len()].to_vec()))
    }

    pub(super) fn derives(&self, state: &State, atom: Atom, proofs: &mut Proofs) -> bool {
        const STACK_BYTES: usize = 1 << 18;
        if let Some(&truth) = proofs.known.get(&atom) {
            return truth;
        }
        let stratum = self.relation(atom.relation).stratum;
        let Some(pass) = proofs.pass.as_mut().filter(|pass| pass.stratum == stratum) else {
            return self.decide(state, &atom, proofs);
        };
        let is_proved = pass.met.insert(atom.clone())
            && stacker::maybe_grow(STACK_BYTES, 8 * STACK_BYTES, || {
                self.derivations_of(&atom).any(|(when, mut binding)| self.proves(state, when, &mut binding, proofs))
            });
        if let Some(pass) = proofs.pass.as_mut().filter(|_| is_proved) {
            pass.has_proved_any = true;
            proofs.known.insert(atom, true);
        }
        is_proved
    }

    /// A pass that proves nothing new shows that all it has met is false.
    fn decide(&self, state: &State, atom: &Atom, proofs: &mut Proofs) -> bool {
        let (outer, stratum) = (proofs.pass.take(), self.relation(atom.relation).stratum);
        while !proofs.known.contains_key(atom) {
            proofs.pass = Some(Pass { stratum, met: FxHashSet::default(), has_proved_any: false });
            self.derives(state, atom.clone(), proofs);
            let refuted = proofs.pass.take().filter(|pass| !pass.has_proved_any).into_iter().flat_map(|pass| pass.met);
            proofs.known.extend(refuted.map(|atom| (atom, false)));
        }
        proofs.pass = outer;
        proofs.known[atom]
    }
}
