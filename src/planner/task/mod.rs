//! A problem grounded from `Rules`: numbered variables, operators and reactions. It knows nothing of files or pictures,
//! and shares no evaluation with the interpreter, so that each checks the other.

mod bucket_queue;
mod finite_domain;
mod formula;
mod ground;
mod lists;
mod mutex_groups;
mod prune;
mod relaxed_exploration;
mod relaxed_task;
mod state_space;
mod statics;
mod successor_generator;
mod transition;
mod triggers;

use std::sync::Arc;

use crate::base::name::EntityId;
use crate::level::rules::{Atom, Place, Step};

pub(crate) use bucket_queue::BucketQueue;
pub(crate) use formula::{Effect, Formula, Test, Update};
pub(crate) use ground::{ground, ground_if_small, ground_reachable};
pub(crate) use lists::Lists;
pub(crate) use relaxed_exploration::{Combine, RelaxedExploration};
pub(crate) use relaxed_task::{GOAL, NOBODY, RelaxedTask};
pub(crate) use state_space::StateSpace;
pub(crate) use transition::{Looping, TransitionFunction};

/// An index into [`Task::variables`].
pub(crate) type Var = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Task {
    pub variables: Vec<Variable>,
    /// Each variable has a starting value. A search needs the reactions to the start to have fired, by
    /// [`Task::advance`].
    pub start: Vec<i32>,
    /// The operators are in the order that breaks ties between plans: actions before walks, then by text.
    pub operators: Vec<Operator>,
    /// These are the `every-step` effects.
    pub clock: Vec<Effect>,
    /// The reactions are in the order in which they are tried.
    pub reactions: Vec<Reaction>,
    pub goal: Formula,
    pub fail: Formula,
    /// The axioms are sorted by stratum.
    pub axioms: Vec<Axiom>,
    /// No state has two values from one of these sets. Only the translation to finite domains finds any.
    pub mutexes: Vec<Vec<(Var, i32)>>,
}

/// A variable that is 1 where the state gives a reason for that, and else 0.
#[derive(Clone, Debug)]
pub(crate) struct Axiom {
    pub var: Var,
    pub when: Formula,
    /// `when` needs the variables of its own stratum only to be 1, and reads none of a higher one.
    pub stratum: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub meaning: Meaning,
    pub low: i32,
    pub high: i32,
    /// To write it is no reason for a reaction to fire.
    pub is_record: bool,
}

impl Variable {
    /// Returns how many values it has.
    pub fn size(&self) -> usize {
        self.high.abs_diff(self.low) as usize + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The variable says where something is, as an index into the list.
    Place(EntityId, Vec<Place>),
    /// The variable is a fact as 0 or 1, or a number.
    Value(Atom),
    /// The variable says which of some facts holds, as an index into the list. One past its end means none.
    OneOf(Vec<Atom>),
}

impl Meaning {
    pub fn subject(&self) -> EntityId {
        match self {
            Meaning::Place(entity, _) => *entity,
            Meaning::Value(atom) => atom.entities[0],
            Meaning::OneOf(atoms) => atoms[0].entities[0],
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
    /// Removals come first, and then the other effects as they are written.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub(crate) struct Reaction {
    /// This is the reaction's index among those of the rules.
    pub rule: usize,
    pub when: Formula,
    pub effects: Vec<Effect>,
}

impl Task {
    /// Returns the needs and effects of each operator, then of each reaction, and then of the clock.
    pub fn rules(&self) -> impl Iterator<Item = (&Formula, &[Effect])> + Clone {
        static ALWAYS: Formula = Formula::All(Vec::new());
        let operators = self.operators.iter().map(|operator| (&operator.needs, &operator.effects[..]));
        let reactions = self.reactions.iter().map(|reaction| (&reaction.when, &reaction.effects[..]));
        operators.chain(reactions).chain([(&ALWAYS, &self.clock[..])])
    }

    /// Returns, for each variable, whether an axiom derives it.
    pub fn derived(&self) -> Vec<bool> {
        let mut is_derived = vec![false; self.variables.len()];
        self.axioms.iter().for_each(|axiom| is_derived[axiom.var] = true);
        is_derived
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.rules().flat_map(|(_, effects)| effects)
    }
}
