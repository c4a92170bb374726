//! Derives facts as they would be if something were gone.
//!
//! A derivation may be recursive, so it cannot be written out where it is used. Each derived relation gets a twin in its place,
//! whose first parameter is what is gone. The planner grounds a twin only when a question asks for it.

use super::building::{all, any, exists, not, test};
use super::{Condition, Derivation, Domain, Fact, Parameter, Phrase, Relation, RelationId, Rules, Term, Test};
use crate::base::name::EntityId;

impl Rules {
    /// Adds the twin of each derived relation. The entities must be in their final order.
    pub fn add_counterfactuals(&mut self) {
        for index in 0..self.relations.len() {
            let Relation { name, stratum: stratum @ Some(_), .. } = &self.relations[index] else { continue };
            let twin = Relation { stratum: *stratum, ..Relation::plain(format!("{name}-without")) };
            self.relations[index].counterfactual = Some(RelationId(self.relations.len() as u32));
            self.relations.push(twin);
        }
        let members = Vec::from_iter((0..self.entities.len() as u32).map(EntityId));
        let gone = Parameter { name: "gone".to_owned(), domain: Domain { members, outer: Vec::new() } };
        let twins = Vec::from_iter(self.derivations.iter().filter_map(|derivation| {
            Some(Derivation {
                relation: self.relation(derivation.relation).counterfactual?,
                parameters: [std::slice::from_ref(&gone), &derivation.parameters].concat(),
                when: self.without(&derivation.when.clone().nested(1), Term::Parameter(0)),
            })
        }));
        self.derivations.extend(twins);
    }

    /// Returns what a phrase names. A bare one names nothing, although a hero stands in as its subject.
    pub(super) fn named_in<'p>(&self, phrase: &'p Phrase) -> &'p [Term] {
        if self.relation(phrase.relation).is_bare { &[] } else { &phrase.terms }
    }

    /// Returns the fact that says whether a derived one could be derived with `gone` gone, or `None` if it is not derived.
    pub(super) fn counterfactual(&self, phrase: &Phrase, gone: Term) -> Option<Test> {
        let relation = self.relation(phrase.relation).counterfactual?;
        Some(Test::Fact(Fact::Holds(Phrase { relation, terms: [&[gone], self.named_in(phrase)].concat() })))
    }

    /// Rewrites the condition of a derivation, whose only facts are relations.
    fn without(&self, condition: &Condition, gone: Term) -> Condition {
        match condition {
            Condition::Test(own) => {
                let Test::Fact(Fact::Holds(phrase)) = &own.value else { return condition.clone() };
                let names_it = any(self.named_in(phrase).iter().map(|&term| test(Test::Same(term, gone), &own.span)));
                let holds = self.counterfactual(phrase, gone).unwrap_or_else(|| own.value.clone());
                all([not(names_it), test(holds, &own.span)])
            }
            Condition::Not(inner) => not(self.without(inner, gone)),
            Condition::All(parts) => all(parts.iter().map(|part| self.without(part, gone))),
            Condition::Any(parts) => any(parts.iter().map(|part| self.without(part, gone))),
            Condition::Exists(parameters, inner) => exists(parameters, self.without(inner, gone)),
        }
    }
}
