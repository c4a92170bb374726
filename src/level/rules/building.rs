//! Builds conditions, folding away the parts that are always or never true.

use super::{Condition, Parameter, Term, Test};
use crate::base::diagnostic::{Span, Spanned};
use crate::base::name::EntityId;

impl Condition {
    pub fn constant(truth: bool) -> Self {
        if truth { Condition::All(Vec::new()) } else { Condition::Any(Vec::new()) }
    }

    /// Returns whether the condition is the constant `truth`.
    pub fn is(&self, truth: bool) -> bool {
        matches!((self, truth), (Condition::All(parts), true) | (Condition::Any(parts), false) if parts.is_empty())
    }
}

pub(super) fn test(value: Test, span: &Span) -> Condition {
    Condition::Test(Spanned { value, span: span.clone() })
}

pub(super) fn not(condition: Condition) -> Condition {
    match condition {
        constant if constant.is(true) || constant.is(false) => Condition::constant(constant.is(false)),
        other => Condition::Not(Box::new(other)),
    }
}

pub(super) fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
    let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is(true)));
    if parts.iter().any(|part| part.is(false)) { Condition::constant(false) } else { Condition::All(parts) }
}

pub(super) fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
    let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is(false)));
    if parts.iter().any(|part| part.is(true)) { Condition::constant(true) } else { Condition::Any(parts) }
}

pub(super) fn exists(parameters: &[Parameter], inner: Condition) -> Condition {
    if parameters.is_empty() || inner.is(false) {
        inner
    } else {
        Condition::Exists(parameters.to_vec(), Box::new(inner))
    }
}

/// A scope says what each of the parameters around a condition or an effect may stand for.
#[derive(Clone, Default)]
pub(crate) struct Scope(Vec<Vec<EntityId>>);

impl Scope {
    /// Returns the scope of a door's or a room's rules, whose walker is one of `heroes`.
    pub fn of_walker(heroes: &[EntityId]) -> Self {
        Self(vec![heroes.to_vec()])
    }

    pub fn with(&self, parameters: &[Parameter]) -> Self {
        let members = |Parameter { domain, .. }: &Parameter| {
            Vec::from_iter(domain.members.iter().chain(domain.outer.iter().flat_map(|&slot| &self.0[slot])).copied())
        };
        Self(self.0.iter().cloned().chain(parameters.iter().map(members)).collect())
    }

    pub fn members<'s>(&'s self, term: &'s Term) -> &'s [EntityId] {
        match term {
            Term::Entity(entity) => std::slice::from_ref(entity),
            Term::Parameter(slot) => &self.0[*slot],
        }
    }
}
