//! Moves a condition or an effect that names no outer parameter into the scope of some.

use super::{Condition, Effect, Parameter, Term, Visitor};

/// Moves every reference to a parameter up by so many slots.
struct Shift(usize);

impl Visitor for Shift {
    fn term(&self, term: &mut Term) {
        if let Term::Parameter(slot) = term {
            *slot += self.0;
        }
    }

    fn parameter(&self, parameter: &mut Parameter) {
        parameter.domain.outer.iter_mut().for_each(|slot| *slot += self.0);
    }
}

impl Condition {
    /// Returns the condition as it reads below `outer` parameters.
    pub fn nested(mut self, outer: usize) -> Self {
        Shift(outer).condition(&mut self);
        self
    }
}

impl Effect {
    /// Returns the effect as it reads below `outer` parameters.
    pub fn nested(mut self, outer: usize) -> Self {
        Shift(outer).effects(std::slice::from_mut(&mut self));
        self
    }
}
