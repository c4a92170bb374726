//! Counts things that are all alike, such as small keys. A hero who gets one has a higher number in its place.

use std::collections::BTreeMap;

use super::building::{all, any, test};
use super::{Amount, Comparison, Condition, Effect, Fact, Phrase, RelationId, Rules, Scope, Term, Test};
use crate::base::diagnostic::Span;
use crate::base::name::EntityId;

#[derive(Clone, Debug)]
pub(crate) struct Counting {
    /// Maps each counted thing to the number that counts it.
    pub numbers: BTreeMap<EntityId, RelationId>,
    /// This relation says of a hero and a thing that the thing went into their count. Only questions and endings read
    /// it, so that play does not have to tell the things apart.
    pub collected: RelationId,
}

impl Rules {
    pub fn number_counting(&self, thing: EntityId) -> Option<RelationId> {
        self.counting.as_ref()?.numbers.get(&thing).copied()
    }

    pub fn is_collected(&self, relation: RelationId) -> bool {
        self.counting.as_ref().is_some_and(|counting| counting.collected == relation)
    }

    /// Returns whether these are the effects that count a thing.
    pub(super) fn are_counting(&self, effects: &[Effect]) -> bool {
        effects.iter().any(|one| matches!(one, Effect::Add(Fact::Holds(phrase)) if self.is_collected(phrase.relation)))
    }

    /// Returns the condition that `thing` went into the `number` of `holder`, and that the number is not yet used up.
    pub(super) fn is_in_count(&self, holder: Term, thing: Term, number: RelationId, span: &Span) -> Condition {
        let Some(Counting { collected, .. }) = self.counting else { return Condition::constant(false) };
        let lowest = Amount::Constant(self.relation(number).clamp(i64::MIN));
        all([
            test(Test::Fact(Fact::Holds(Phrase { relation: collected, terms: vec![holder, thing] })), span),
            test(Test::Compare(Phrase { relation: number, terms: vec![holder] }, Comparison::Greater, lowest), span),
        ])
    }

    /// Rewrites `condition` so that a hero `has` a counted thing from when they get it until they have none left.
    pub fn with_counted_held(&self, condition: &Condition, scope: &Scope) -> Condition {
        let each = |parts: &[Condition]| parts.iter().map(|part| self.with_counted_held(part, scope)).collect();
        match condition {
            Condition::Test(own) => {
                let Test::Fact(Fact::Has { holder, what }) = own.value else { return condition.clone() };
                let mut numbers = scope.members(&what).iter().map(|&thing| self.number_counting(thing));
                match numbers.next().flatten().filter(|&first| numbers.all(|other| other == Some(first))) {
                    Some(number) => any([self.is_in_count(holder, what, number, &own.span), condition.clone()]),
                    None => condition.clone(),
                }
            }
            Condition::Not(inner) => Condition::Not(Box::new(self.with_counted_held(inner, scope))),
            Condition::All(parts) => Condition::All(each(parts)),
            Condition::Any(parts) => Condition::Any(each(parts)),
            Condition::Exists(parameters, inner) => {
                Condition::Exists(parameters.clone(), Box::new(self.with_counted_held(inner, &scope.with(parameters))))
            }
        }
    }
}
