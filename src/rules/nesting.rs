//! Moves a condition that names no outer parameter into the scope of some.

use super::{Amount, Condition, Fact, Term, Test};

impl Condition {
    /// As it reads below `outer` parameters.
    pub fn nested(mut self, outer: usize) -> Self {
        self.shift(outer);
        self
    }

    fn shift(&mut self, by: usize) {
        match self {
            Condition::Test(test) => {
                for term in test.value.terms_mut() {
                    if let Term::Parameter(slot) = term {
                        *slot += by;
                    }
                }
            }
            Condition::Not(inner) => inner.shift(by),
            Condition::All(parts) | Condition::Any(parts) => parts.iter_mut().for_each(|part| part.shift(by)),
            Condition::Exists(parameters, inner) => {
                parameters.iter_mut().flat_map(|parameter| &mut parameter.domain.outer).for_each(|slot| *slot += by);
                inner.shift(by);
            }
        }
    }
}

impl Test {
    pub(super) fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Test::Fact(
                Fact::In { what: a, room: b } | Fact::Has { holder: a, what: b } | Fact::Near { what: a, other: b },
            )
            | Test::Same(a, b) => vec![a, b],
            Test::OfKind(term, _) => vec![term],
            Test::Fact(Fact::Holds(phrase)) | Test::Compare(phrase, _, Amount::Constant(_)) => {
                phrase.terms.iter_mut().collect()
            }
            Test::Compare(left, _, Amount::Number(right)) => left.terms.iter_mut().chain(&mut right.terms).collect(),
        }
    }
}
