//! Moves a condition or an effect that names no outer parameter into the scope of some.

use super::{Amount, Condition, Effect, Fact, Parameter, Phrase, Term, Test};

fn shift_terms(terms: Vec<&mut Term>, by: usize) {
    for term in terms {
        if let Term::Parameter(slot) = term {
            *slot += by;
        }
    }
}

fn shift_parameters(parameters: &mut [Parameter], by: usize) {
    parameters.iter_mut().flat_map(|parameter| &mut parameter.domain.outer).for_each(|slot| *slot += by);
}

impl Condition {
    /// As it reads below `outer` parameters.
    pub fn nested(mut self, outer: usize) -> Self {
        self.shift(outer);
        self
    }

    fn shift(&mut self, by: usize) {
        match self {
            Condition::Test(test) => shift_terms(test.value.terms_mut(), by),
            Condition::Not(inner) => inner.shift(by),
            Condition::All(parts) | Condition::Any(parts) => parts.iter_mut().for_each(|part| part.shift(by)),
            Condition::Exists(parameters, inner) => {
                shift_parameters(parameters, by);
                inner.shift(by);
            }
        }
    }
}

impl Effect {
    /// As it reads below `outer` parameters.
    pub fn nested(mut self, outer: usize) -> Self {
        self.shift(outer);
        self
    }

    fn shift(&mut self, by: usize) {
        match self {
            Effect::Add(fact) | Effect::Remove(fact) => shift_terms(fact.terms_mut(), by),
            Effect::Assign(number, _, amount) => shift_terms(terms_of_both(number, amount), by),
            Effect::Each { parameters, condition, then } => {
                shift_parameters(parameters, by);
                condition.shift(by);
                then.iter_mut().for_each(|effect| effect.shift(by));
            }
        }
    }
}

impl Fact {
    fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Fact::In { what: a, room: b } | Fact::Has { holder: a, what: b } | Fact::Near { what: a, other: b } => {
                vec![a, b]
            }
            Fact::Holds(phrase) => phrase.terms.iter_mut().collect(),
        }
    }
}

impl Test {
    pub(super) fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Test::Fact(fact) => fact.terms_mut(),
            Test::Same(a, b) => vec![a, b],
            Test::OfKind(term, _) => vec![term],
            Test::Compare(number, _, amount) => terms_of_both(number, amount),
        }
    }
}

fn terms_of_both<'t>(number: &'t mut Phrase, amount: &'t mut Amount) -> Vec<&'t mut Term> {
    let more = if let Amount::Number(other) = amount { &mut other.terms[..] } else { &mut [] };
    number.terms.iter_mut().chain(more).collect()
}
