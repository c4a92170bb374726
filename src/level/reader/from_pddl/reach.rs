//! Finds which objects can ever fill each argument of a predicate and each parameter, which reveals undeclared types.

use crate::base::name::EntityId;
use crate::level::rules::{Action, Condition, Depiction, Effect, Fact, Phrase, Rules, Term, Test};

/// A set says for each entity whether it is a member.
type Set = Vec<bool>;

pub(super) struct Reach {
    /// The sets are indexed by relation and then by argument.
    arguments: Vec<Vec<Set>>,
    /// The sets are indexed by action and then by parameter.
    parameters: Vec<Vec<Set>>,
}

/// Returns the facts that a condition needs outright, as its own conjuncts.
pub(super) fn needed(condition: &Condition) -> impl Iterator<Item = &Phrase> {
    condition.conjuncts().iter().filter_map(|part| match part {
        Condition::Test(test) => {
            if let Test::Fact(Fact::Holds(phrase)) = &test.value {
                Some(phrase)
            } else {
                None
            }
        }
        _ => None,
    })
}

/// Returns the facts that effects make true, or else false, unconditionally.
pub(super) fn written(effects: &[Effect], truth: bool) -> impl Iterator<Item = &Phrase> {
    effects.iter().filter_map(move |effect| match effect {
        Effect::Add(Fact::Holds(phrase)) if truth => Some(phrase),
        Effect::Remove(Fact::Holds(phrase)) if !truth => Some(phrase),
        _ => None,
    })
}

fn members(set: &Set) -> impl Iterator<Item = EntityId> + Clone {
    (0..).map(EntityId).zip(set).filter(|(_, is_in)| **is_in).map(|(id, _)| id)
}

impl Reach {
    pub fn new(rules: &Rules) -> Self {
        let mut reach = Self { arguments: vec![Vec::new(); rules.relations.len()], parameters: Vec::new() };
        reach.note(rules, &rules.facts, &mut Vec::new());
        // Types settle at once, and the guesses can do without the rare objects that come later.
        for _ in 0..4 {
            reach.parameters = rules.actions.iter().map(|action| reach.narrowed(rules, action)).collect();
            for (action, mut scope) in rules.actions.iter().zip(reach.parameters.clone()) {
                reach.note(rules, &action.effects, &mut scope);
            }
        }
        reach
    }

    fn narrowed(&self, rules: &Rules, action: &Action) -> Vec<Set> {
        let set = |(slot, parameter): (usize, &crate::level::rules::Parameter)| {
            let mut set = vec![false; rules.entities.len()];
            parameter.domain.members.iter().for_each(|member| set[member.index()] = true);
            for phrase in needed(&action.needs).filter(|phrase| rules.relation(phrase.relation).stratum.is_none()) {
                for column in (0..phrase.terms.len()).filter(|&column| phrase.terms[column] == Term::Parameter(slot)) {
                    let known = self.arguments[phrase.relation.0 as usize].get(column);
                    set.iter_mut()
                        .enumerate()
                        .for_each(|(entity, is_in)| *is_in &= known.is_some_and(|known| known[entity]));
                }
            }
            set
        };
        action.parameters.iter().enumerate().map(set).collect()
    }

    fn note(&mut self, rules: &Rules, effects: &[Effect], scope: &mut Vec<Set>) {
        for effect in effects {
            match effect {
                Effect::Add(Fact::Holds(phrase)) => {
                    let columns = &mut self.arguments[phrase.relation.0 as usize];
                    columns.resize_with(phrase.terms.len(), || vec![false; rules.entities.len()]);
                    for (column, term) in columns.iter_mut().zip(&phrase.terms) {
                        match *term {
                            Term::Entity(entity) => column[entity.index()] = true,
                            Term::Parameter(slot) => {
                                column.iter_mut().zip(&scope[slot]).for_each(|(own, more)| *own |= more)
                            }
                        }
                    }
                }
                // What a quantifier ranges over is mostly narrowed by its condition, so it adds nothing here.
                Effect::Each { parameters, then, .. } => {
                    scope.extend(parameters.iter().map(|_| Set::new()));
                    self.note(rules, then, scope);
                    scope.truncate(scope.len() - parameters.len());
                }
                _ => {}
            }
        }
    }

    pub fn arity(&self, relation: usize) -> usize {
        self.arguments[relation].len()
    }

    pub fn in_argument(&self, relation: usize, column: usize) -> impl Iterator<Item = EntityId> {
        self.arguments[relation].get(column).into_iter().flat_map(members)
    }

    pub fn for_term(&self, action: usize, term: Term) -> Vec<EntityId> {
        match term {
            Term::Entity(entity) => vec![entity],
            Term::Parameter(slot) => members(&self.parameters[action][slot]).collect(),
        }
    }

    pub fn is_parameter(&self, entity: usize) -> bool {
        self.parameters.iter().flatten().any(|set| set[entity])
    }

    /// Returns, for each entity, whether a fact ever says where it is.
    pub fn placed(&self, rules: &Rules) -> Set {
        let mut is_placed = vec![false; rules.entities.len()];
        for (relation, own) in rules.relations.iter().enumerate() {
            match own.depiction {
                Some(Depiction::Place { what: Term::Parameter(column), .. }) => {
                    self.in_argument(relation, column).for_each(|one| is_placed[one.index()] = true)
                }
                Some(Depiction::Place { what: Term::Entity(one), .. }) => is_placed[one.index()] = true,
                _ => {}
            }
        }
        is_placed
    }
}
