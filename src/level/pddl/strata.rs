//! Orders the derived predicates, so that each is negated only once it is wholly known.

use std::collections::BTreeMap;

use pathfinding::directed::strongly_connected_components::strongly_connected_components;

use super::Reader;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::level::rules::{Condition, Fact, RelationId, Rules, Test};

const MAX_DERIVED: usize = 2000;

/// A derived predicate that another rests on, whether it is negated there, and where.
type Use = (RelationId, bool, Span);

fn uses(rules: &Rules, condition: &Condition, is_negated: bool, found: &mut Vec<Use>) {
    match condition {
        Condition::Test(test) => match &test.value {
            Test::Fact(Fact::Holds(phrase)) if rules.relation(phrase.relation).stratum.is_some() => {
                found.push((phrase.relation, is_negated, test.span.clone()));
            }
            _ => {}
        },
        Condition::Not(inner) => uses(rules, inner, !is_negated, found),
        Condition::Exists(_, inner) => uses(rules, inner, is_negated, found),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| uses(rules, part, is_negated, found))
        }
    }
}

impl Reader {
    /// Predicates share a stratum only if they rest on each other.
    pub(super) fn stratify(&mut self) {
        let mut used = BTreeMap::<RelationId, Vec<Use>>::new();
        self.rules
            .derivations
            .iter()
            .for_each(|one| uses(&self.rules, &one.when, false, used.entry(one.relation).or_default()));
        if used.len() > MAX_DERIVED {
            return self
                .report
                .add(Diagnostic::too_large(format!("a domain may have {MAX_DERIVED} derived predicates")));
        }
        let below = |relation: &RelationId| used.get(relation).into_iter().flatten().map(|(other, ..)| *other);
        let rings = strongly_connected_components(&Vec::from_iter(used.keys().copied()), below);
        let mut strata = BTreeMap::new();
        // The order of the rings is not promised, so each waits until all that it rests on has its stratum.
        for _ in 0..rings.len() {
            for ring in rings.iter().filter(|ring| !strata.contains_key(&ring[0])).collect::<Vec<_>>() {
                let lower = ring
                    .iter()
                    .flat_map(below)
                    .filter(|other| !ring.contains(other))
                    .map(|other| Some(strata.get(&other)? + 1));
                let stratum = lower.collect::<Option<Vec<u32>>>().map(|lower| lower.into_iter().max().unwrap_or(0));
                strata.extend(ring.iter().filter_map(|&relation| Some((relation, stratum?))));
            }
        }
        for (relation, all) in &used {
            self.rules.relations[relation.0 as usize].stratum = strata.get(relation).copied();
            if let Some((.., span)) =
                all.iter().find(|(other, is_negated, _)| *is_negated && strata.get(other) == strata.get(relation))
            {
                let name = &self.rules.relation(*relation).name;
                self.report.add(
                    Diagnostic::error(format!("`{name}` is derived from its own negation, and so has no meaning"))
                        .at(span),
                );
            }
        }
    }
}
