//! A problem grounded from `Rules`: numbered variables, operators and reactions. Knows nothing of files or pictures.
//! It shares no evaluation with the interpreter, so that each checks the other.

mod formula;
mod ground;
mod play;
mod prune;
mod relaxation;
mod space;
mod statics;
mod triggers;

use std::sync::Arc;

use crate::name::EntityId;
use crate::rules::{Key, Place, Step};

pub(crate) use formula::{Effect, Formula, Test, Update};
pub(crate) use ground::ground;
pub(crate) use play::{Looping, Player};
pub(crate) use relaxation::{Combine, Relaxation};
pub(crate) use space::Space;

/// An index into [`Task::variables`].
pub(crate) type Var = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Task {
    pub variables: Vec<Variable>,
    /// By variable, once the reactions to the start have finished.
    pub start: Vec<i32>,
    /// In the order that breaks ties between plans: actions before walks, then by text.
    pub operators: Vec<Operator>,
    /// The `every-step` effects.
    pub clock: Vec<Effect>,
    /// In the order in which they are tried.
    pub reactions: Vec<Reaction>,
    pub goal: Formula,
    pub fail: Formula,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub meaning: Meaning,
    pub low: i32,
    pub high: i32,
    /// To write it is no reason for a reaction to fire.
    pub is_record: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Where something is: the value is an index into the list.
    Place(EntityId, Vec<Place>),
    /// A fact as 0 or 1, or a number.
    Value(Key),
}

impl Meaning {
    pub fn subject(&self) -> EntityId {
        match self {
            Meaning::Place(entity, _) => *entity,
            Meaning::Value(key) => key.entities[0],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Operator {
    pub step: Step,
    pub text: Arc<str>,
    pub cost: u32,
    pub is_move: bool,
    pub needs: Formula,
    /// Removals first, then as written.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub(crate) struct Reaction {
    /// Its index among the reactions of the rules.
    pub rule: usize,
    pub when: Formula,
    pub effects: Vec<Effect>,
}

impl Task {
    fn effects(&self) -> impl Iterator<Item = &Effect> {
        let of_operators = self.operators.iter().flat_map(|operator| &operator.effects);
        of_operators.chain(&self.clock).chain(self.reactions.iter().flat_map(|reaction| &reaction.effects))
    }
}
