//! Enumerates bindings, giving up on one as soon as a part of its condition can never hold.

use std::borrow::Cow;

use super::Grounder;
use crate::base::name::EntityId;
use crate::level::rules::{Condition, Parameter, Term};
use crate::planner::task::Formula;

pub(super) struct Enumeration<'a> {
    pub parameters: Cow<'a, [Parameter]>,
    /// If this is not empty, each parameter may have the only thing that it is to stand for.
    pub fixed: Vec<Option<EntityId>>,
    /// This is the slot of the first parameter.
    first: usize,
    /// These are the conjuncts, each with the number of slots that must be bound to ground it.
    conjuncts: Vec<(usize, &'a Condition)>,
    grounded: Vec<Formula>,
}

impl<'a> Enumeration<'a> {
    pub fn new(parameters: Cow<'a, [Parameter]>, condition: &'a Condition, first: usize) -> Self {
        let slots = |part: &Condition| slots_read(part, first + parameters.len()).max(first);
        let conjuncts = Vec::from_iter(condition.conjuncts().iter().map(|part| (slots(part), part)));
        Self { parameters, fixed: Vec::new(), first, grounded: vec![Formula::default(); conjuncts.len()], conjuncts }
    }
}

impl Grounder<'_> {
    /// Visits, in the order of the format, each binding for which `condition` may hold, with its ground form.
    pub(super) fn each_binding(
        &mut self,
        parameters: &[Parameter],
        condition: &Condition,
        visit: &mut dyn FnMut(&mut Self, Formula),
    ) {
        self.extend_binding(&mut Enumeration::new(parameters.into(), condition, self.binding.len()), visit);
    }

    pub(super) fn extend_binding(&mut self, all: &mut Enumeration, visit: &mut dyn FnMut(&mut Self, Formula)) {
        let bound = self.binding.len();
        self.work += 1;
        for (&(slots, conjunct), grounded) in all.conjuncts.iter().zip(&mut all.grounded) {
            if slots == bound {
                // The parameters of a `some` inside it are numbered on from ours, also from those that it does not
                // read.
                self.binding.resize(all.first + all.parameters.len(), self.rules.heroes[0]);
                *grounded = self.condition(conjunct);
                self.binding.truncate(bound);
                if grounded.is(false) {
                    return;
                }
            }
        }
        let place = bound - all.first;
        let Some(Parameter { domain, .. }) = all.parameters.get(place) else {
            return visit(self, Formula::all(all.grounded.iter().cloned()));
        };
        if let Some(&Some(only)) = all.fixed.get(place) {
            return self.try_candidate(only, all, visit);
        }
        let mut candidates = domain.members.clone();
        if !domain.outer.is_empty() {
            candidates.extend(domain.outer.iter().map(|&slot| self.binding[slot]));
            candidates.sort_unstable();
            candidates.dedup();
        }
        candidates.into_iter().for_each(|candidate| self.try_candidate(candidate, all, visit));
    }

    fn try_candidate(&mut self, candidate: EntityId, all: &mut Enumeration, visit: &mut dyn FnMut(&mut Self, Formula)) {
        let is_free = self.rules.may_repeat(candidate) || !self.binding[all.first..].contains(&candidate);
        if is_free && !self.is_too_big() {
            self.binding.push(candidate);
            self.extend_binding(all, visit);
            self.binding.pop();
        }
    }
}

/// Returns one more than the last slot below `end` that `condition` reads.
fn slots_read(condition: &Condition, end: usize) -> usize {
    let of_slot = |slot: usize| if slot < end { slot + 1 } else { 0 };
    let of_terms = |terms: &[Term]| {
        terms.iter().map(|term| if let Term::Parameter(slot) = term { of_slot(*slot) } else { 0 }).max().unwrap_or(0)
    };
    match condition {
        Condition::Test(test) => of_terms(&test.value.terms()),
        Condition::Not(inner) => slots_read(inner, end),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().map(|part| slots_read(part, end)).max().unwrap_or(0)
        }
        Condition::Exists(parameters, inner) => {
            let outer = parameters.iter().flat_map(|parameter| &parameter.domain.outer);
            outer.map(|&slot| of_slot(slot)).fold(slots_read(inner, end), usize::max)
        }
    }
}
