//! Makes names that any planner takes: ASCII, starting with a letter, and each used for one thing.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::level::pddl::plain;
use crate::level::rules::{Place, Rules};
use crate::planner::task::{Meaning, Variable};

/// The names of one sort.
#[derive(Default)]
struct Register {
    /// What a name stands for maps to that name.
    given: BTreeMap<String, String>,
    taken: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Names {
    constants: Register,
    predicates: Register,
    actions: Register,
    arities: BTreeMap<String, usize>,
}

impl Register {
    fn fresh(&mut self, text: &str) -> String {
        let name = plain(text);
        let mut names = [name.clone()].into_iter().chain((2_usize..).map(|nth| format!("{name}-{nth}")));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    /// `meaning` tells apart things that are written alike.
    fn of(&mut self, meaning: String, text: &str) -> String {
        self.given.get(&meaning).cloned().unwrap_or_else(|| {
            let name = self.fresh(text);
            self.given.entry(meaning).or_insert(name).clone()
        })
    }
}

impl Names {
    pub fn action(&mut self, text: &str) -> String {
        self.actions.fresh(text)
    }

    /// Returns a name for a new predicate.
    pub fn predicate(&mut self, text: &str, arity: usize) -> String {
        let name = self.predicates.fresh(text);
        self.arities.insert(name.clone(), arity);
        name
    }

    /// Returns a new fact with no arguments.
    pub fn flag(&mut self, text: &str) -> String {
        format!("({})", self.predicate(text, 0))
    }

    fn atom(&mut self, rules: &Rules, predicate: &str, entities: &[EntityId], number: Option<i32>) -> String {
        let names =
            entities.iter().map(|&entity| (rules.entity(entity).name.clone(), rules.entity(entity).name.clone()));
        let arguments = names.chain(number.map(|number| (format!("number {number}"), format!("n{number}"))));
        let arguments = Vec::from_iter(arguments.map(|(meaning, text)| self.constants.of(meaning, &text)));
        let name = self.predicates.of(format!("{predicate} {}", arguments.len()), predicate);
        self.arities.insert(name.clone(), arguments.len());
        format!("({name} {})", arguments.join(" "))
    }

    /// Returns an atom for each value of the variable.
    pub fn atoms(
        &mut self,
        rules: &Rules,
        variable: &Variable,
        most: usize,
    ) -> Result<Vec<Option<String>>, Diagnostic> {
        let atom = match &variable.meaning {
            Meaning::Value(atom) => atom,
            Meaning::OneOf(_) => unreachable!("the task has not been packed"),
            Meaning::Place(what, places) => {
                return Ok(Vec::from_iter(places.iter().map(|place| match *place {
                    Place::Room(room) => Some(self.atom(rules, "in", &[*what, room], None)),
                    Place::HeldBy(holder) => Some(self.atom(rules, "has", &[holder, *what], None)),
                    Place::OffStage => Some(self.atom(rules, "off stage", &[*what], None)),
                })));
            }
        };
        let relation = rules.relation(atom.relation);
        if variable.size() > most {
            let error = Diagnostic::too_large(format!(
                "PDDL cannot express the number `{}`: it has over {most} values",
                relation.name
            ));
            return Err(error.hint("each value becomes a fact, so narrow its range under `numbers`"));
        }
        let atom = |value: i32| {
            (relation.range.is_some() || value == 1)
                .then(|| self.atom(rules, &relation.name, &atom.entities, relation.range.map(|_| value)))
        };
        Ok((variable.low..=variable.high).map(atom).collect())
    }

    pub fn declarations(&self) -> String {
        let signature = |(name, &arity): (&String, &usize)| {
            format!("\n    ({name}{})", String::from_iter((1..=arity).map(|nth| format!(" ?x{nth}"))))
        };
        let constants = String::from_iter(self.constants.taken.iter().map(|name| format!(" {name}")));
        format!("  (:constants{constants})\n  (:predicates{})\n", String::from_iter(self.arities.iter().map(signature)))
    }
}
