//! Orders the derived predicates, so that each is negated only once it is wholly known.

use std::collections::BTreeMap;

use pathfinding::directed::strongly_connected_components::strongly_connected_components;

use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::level::rules::{Condition, Derivation, Fact, Relation, RelationId, Test};

const MAX_DERIVED: usize = 2000;

/// A use names a derived predicate that another rests on, and says whether it is negated there, and where.
type Use = (RelationId, bool, Span);

fn uses(relations: &[Relation], condition: &Condition, is_negated: bool, found: &mut Vec<Use>) {
    match condition {
        Condition::Test(test) => match &test.value {
            Test::Fact(Fact::Holds(phrase)) if relations[phrase.relation.0 as usize].stratum.is_some() => {
                found.push((phrase.relation, is_negated, test.span.clone()));
            }
            _ => {}
        },
        Condition::Not(inner) => uses(relations, inner, !is_negated, found),
        Condition::Exists(_, inner) => uses(relations, inner, is_negated, found),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| uses(relations, part, is_negated, found))
        }
    }
}

/// Predicates share a stratum only if they rest on each other.
pub(super) fn stratify(relations: &mut [Relation], derivations: &[Derivation], report: &mut Report) {
    let mut used = BTreeMap::<RelationId, Vec<Use>>::new();
    derivations.iter().for_each(|one| uses(relations, &one.when, false, used.entry(one.relation).or_default()));
    if used.len() > MAX_DERIVED {
        return report.add(Diagnostic::too_large(format!("a domain may have {MAX_DERIVED} derived predicates")));
    }
    let below = |relation: &RelationId| used.get(relation).into_iter().flatten().map(|(other, ..)| *other);
    let components = strongly_connected_components(&Vec::from_iter(used.keys().copied()), below);
    let mut strata = BTreeMap::new();
    // The order of the components is not promised, so each waits until all that it rests on has its stratum.
    for _ in 0..components.len() {
        for component in components.iter().filter(|component| !strata.contains_key(&component[0])).collect::<Vec<_>>() {
            let lower = component
                .iter()
                .flat_map(below)
                .filter(|other| !component.contains(other))
                .map(|other| Some(strata.get(&other)? + 1));
            let stratum = lower.collect::<Option<Vec<u32>>>().map(|lower| lower.into_iter().max().unwrap_or(0));
            strata.extend(component.iter().filter_map(|&relation| Some((relation, stratum?))));
        }
    }
    for (relation, all) in &used {
        relations[relation.0 as usize].stratum = strata.get(relation).copied();
        if let Some((.., span)) =
            all.iter().find(|(other, is_negated, _)| *is_negated && strata.get(other) == strata.get(relation))
        {
            let name = &relations[relation.0 as usize].name;
            report.add(
                Diagnostic::error(format!("`{name}` is derived from its own negation, and so has no meaning")).at(span),
            );
        }
    }
}
