//! Walks conditions and effects, to change their terms and parameters in place.

use super::{Amount, Condition, Effect, Fact, Parameter, Phrase, Term, Test};

/// Says what is to become of a term and of a parameter. The other methods find each one, however deeply it is nested.
pub(crate) trait Visitor {
    fn term(&self, _term: &mut Term) {}

    fn parameter(&self, parameter: &mut Parameter);

    fn parameters(&self, parameters: &mut [Parameter]) {
        parameters.iter_mut().for_each(|parameter| self.parameter(parameter));
    }

    fn phrase(&self, phrase: &mut Phrase) {
        phrase.terms.iter_mut().for_each(|term| self.term(term));
    }

    fn amount(&self, amount: &mut Amount) {
        if let Amount::Number(number) = amount {
            self.phrase(number);
        }
    }

    fn fact(&self, fact: &mut Fact) {
        match fact {
            Fact::In { what: a, room: b } | Fact::Has { holder: a, what: b } | Fact::Near { what: a, other: b } => {
                [a, b].into_iter().for_each(|term| self.term(term));
            }
            Fact::Holds(phrase) => self.phrase(phrase),
        }
    }

    fn condition(&self, condition: &mut Condition) {
        match condition {
            Condition::Test(test) => match &mut test.value {
                Test::Fact(fact) => self.fact(fact),
                Test::Same(a, b) => [a, b].into_iter().for_each(|term| self.term(term)),
                Test::OfKind(term, _) => self.term(term),
                Test::Compare(number, _, amount) => {
                    self.phrase(number);
                    self.amount(amount);
                }
            },
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter_mut().for_each(|part| self.condition(part)),
            Condition::Exists(parameters, inner) => {
                self.parameters(parameters);
                self.condition(inner);
            }
        }
    }

    fn effects(&self, effects: &mut [Effect]) {
        for effect in effects {
            match effect {
                Effect::Add(fact) | Effect::Remove(fact) => self.fact(fact),
                Effect::Assign(number, _, amount) => {
                    self.phrase(number);
                    self.amount(amount);
                }
                Effect::Each { parameters, condition, then } => {
                    self.parameters(parameters);
                    self.condition(condition);
                    self.effects(then);
                }
            }
        }
    }
}
